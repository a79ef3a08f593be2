//! Playing in two dimensions.
