//! Tiled's maps, tilesets and templates, as XML, JSON and Lua.

mod element;
mod from_json;
mod from_xml;
pub mod kept;
mod numbers;
mod read;
mod words;
mod write;

pub use read::read;
pub use write::{Subject, Syntax, export, options};
