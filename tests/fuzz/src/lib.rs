//! What the fuzz targets demand of a reader, beyond that it returns.

pub mod checksums;
pub mod model;
pub mod scene;
pub mod tiles;
