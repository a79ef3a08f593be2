//! Projects and their assets.

mod fixes;
pub mod game;
mod materials;
mod moving;
mod pieces;
mod projects;
mod reloading;
mod thumbnails;
mod usages;
