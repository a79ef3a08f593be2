//! Maquette scenes as JSON, XML and binary. `docs/formats.md` specifies all three.
//!
//! ```
//! use maquette_codec::{Scene, json};
//!
//! let file = br#"{"format": "maquette-scene", "version": 1,
//!                 "objects": [{"@id": "1-1", "@type": "core.group", "name": "Cellar"}]}"#;
//! let mut scene = Scene::default();
//! json::read(file, &mut scene)?;
//! assert_eq!(scene.records[0].name(), "Cellar");
//! # Ok::<(), maquette_codec::ReadError>(())
//! ```

pub mod binary;
mod error;
mod format;
mod intake;
pub mod json;
mod limit;
mod output;
mod sink;
mod spelling;
pub mod text;
pub mod version;
pub mod xml;

pub use error::{Cause, Place, ReadError};
pub use format::Format;
pub use maquette_model::SceneSink;
pub use sink::Scene;
