//! Reads glTF and GLB models.
