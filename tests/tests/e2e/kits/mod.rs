//! Stamping, scattering and paths.

mod paths;
mod scatter;
mod stamp;
