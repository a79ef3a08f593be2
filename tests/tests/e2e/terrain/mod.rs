//! Height fields.
