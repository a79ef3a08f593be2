//! The C ABI between Maquette and its plugins. The headers in `include` are generated from this crate.
//!
//! The rules, which hold for everything here:
//!
//! - A library exports one function whose name starts with `maquette_plugin`. It returns an [`MqPlugin`].
//! - Everything else is a table, asked for by name through [`MqContext`]. A table lives as long as the process.
//! - A struct that starts with `size` may grow at its end. Set `size` to the struct's size, and zero what you do not
//!   use. In an array of such structs, `size` is also the stride.
//! - Later editors may add flags and kinds. Pass over those that you do not know.
//! - Space is right-handed with Y up, in metres. A rotation is a quaternion: x, y, z, w.
//! - An icon is the name of a Phosphor icon, such as `treasure-chest`.
//! - Text is UTF-8, as a pointer and a length. A pointer may be null when its length is zero.
//! - Whatever is passed to a function is borrowed until it returns. Output of unknown size goes to a sink.
//! - A context is valid during the one callback that it was passed to, on that thread.
//! - A callback runs on the main thread unless it says otherwise. Nothing may unwind across the ABI.

#![expect(missing_docs, reason = "the header documents structs and functions; most fields need only their names")]

mod base;
mod blob;
mod canvas;
mod changes;
mod command;
mod draw;
mod edit;
mod editor;
mod export;
mod format;
mod geometry;
mod graph;
mod loader;
mod log;
mod object_type;
mod objects;
mod pack;
mod play;
mod pointer;
mod project;
mod property;
mod registry;
mod rig;
mod space;
mod task;
mod tool;
mod ui;
mod value;
mod window;

pub use base::*;
pub use blob::*;
pub use canvas::*;
pub use changes::*;
pub use command::*;
pub use draw::*;
pub use edit::*;
pub use editor::*;
pub use export::*;
pub use format::*;
pub use geometry::*;
pub use graph::*;
pub use loader::*;
pub use log::*;
pub use object_type::*;
pub use objects::*;
pub use pack::*;
pub use play::*;
pub use pointer::*;
pub use project::*;
pub use property::*;
pub use registry::*;
pub use rig::*;
pub use space::*;
pub use task::*;
pub use tool::*;
pub use ui::*;
pub use value::*;
pub use window::*;

/// A table of the editor's functions, and the name to ask for it by.
pub trait Table: 'static {
    /// Such as `mq.objects/1`.
    const NAME: &'static str;
}

macro_rules! tables {
    ($($table:ty = $name:literal,)*) => {
        $(impl Table for $table {
            const NAME: &'static str = $name;
        })*
    };
}

tables! {
    MqBlobTable = "mq.blob/1",
    MqCanvasTable = "mq.canvas/1",
    MqDrawTable = "mq.draw/1",
    MqEditTable = "mq.edit/1",
    MqEditorTable = "mq.editor/1",
    MqExportTable = "mq.export/1",
    MqFormatTable = "mq.format/1",
    MqGraphTable = "mq.graph/1",
    MqLoaderTable = "mq.loader/1",
    MqLogTable = "mq.log/1",
    MqObjectsTable = "mq.objects/1",
    MqPackTable = "mq.pack/1",
    MqPlayTable = "mq.play/1",
    MqProjectTable = "mq.project/1",
    MqRegistryTable = "mq.registry/1",
    MqRigTable = "mq.rig/1",
    MqSpaceTable = "mq.space/1",
    MqTaskTable = "mq.task/1",
    MqToolTable = "mq.tool/1",
    MqUiTable = "mq.ui/1",
}
