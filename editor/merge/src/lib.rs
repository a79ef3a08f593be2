//! Compares and merges scenes by object and property.
