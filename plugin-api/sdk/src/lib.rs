//! Safe Rust for writing Maquette plugins.
//!
//! A plugin is a `cdylib` that says what it adds:
//!
//! ```
//! use maquette_sdk::prelude::*;
//!
//! fn register(plugin: &mut Plugin) {
//!     plugin
//!         .object_type("dungeon.door")
//!         .placeable()
//!         .property(Property::number("travel_time", 1.0).range(0.1..=10.0).unit("s"))
//!         .property(Property::object("key").help("Leave empty for an unlocked door"))
//!         .visuals(|_door, draw| draw.mesh("models/door.glb"));
//! }
//!
//! export_plugin!("dungeon", register);
//! ```
//!
//! That door is in the Create menu, the tree and the properties panel. It moves with the gizmo, undoes, merges, and
//! saves in every format.
//!
//! `maquette plugin new NAME` writes such a crate, and `maquette --plugin-dir NAME/target/debug` loads it, again after
//! each build.
//!
//! # Where to start
//!
//! | To | See |
//! |---|---|
//! | add a type or a component | [`Plugin::object_type`], [`Plugin::component`], and [`Draw`] for its looks |
//! | read and edit the scene | [`Editor`] and [`Object`] |
//! | add a command or a check | [`Plugin::command`], [`Plugin::check`] |
//! | add a window | [`Plugin::window`] and [`Ui`] |
//! | add a gizmo or a tool | [`Plugin::tool`], [`Viewport`] and [`Gesture`] |
//! | read or write a kind of file | [`Plugin::format`], [`Plugin::loader`] |
//! | add a logic node, or a part of play mode | [`Plugin::node`], [`Plugin::system`] |
//! | work in the background | [`task`] |
//!
//! # Rules
//!
//! - Keep an object's state in its properties. Undo, saving, merging and reloading work from those alone.
//! - An [`Editor`] or an [`Object`] lasts only as long as the call that was given it. Keep an [`Id`](model::Id) instead.
//! - An error from a command rolls its edits back, and is shown to the designer. A panic also stops the plugin.
//! - Later versions add fields and variants. End a struct's literal with `..`, and a `match` with `_` where you may.

#![allow(unsafe_code)]

mod blob;
mod call;
pub mod canvas;
mod changes;
mod command;
mod draw;
mod edit;
mod editor;
mod error;
mod exporter;
mod format;
mod gesture;
pub mod graph;
mod letter_case;
mod loader;
mod object;
mod object_type;
pub mod pack;
pub mod play;
mod plugin;
mod problems;
pub mod project;
mod property_editor;
mod reading;
mod rig;
mod space;
mod system;
pub mod task;
mod tool;
mod ui;
mod warnings;
mod widget;
mod window;

pub use changes::Changes;
pub use command::{Command, CommandState};
pub use draw::{Draw, Scenery, Touch, fingerprint};
pub use editor::{Editor, Level};
pub use error::{Error, Result};
pub use exporter::Export;
pub use format::{Format, Output, SceneReader, SceneWriter};
pub use gesture::Gesture;
pub use letter_case::letter_case_warning;
pub use loader::{Loader, ModelFile};
pub use maquette_model as model;
pub use object::{Object, ObjectInfo, PropertyInfo};
pub use object_type::{ObjectType, OnSet};
pub use plugin::Plugin;
pub use problems::{Fix, Problem};
pub use reading::read_file;
pub use space::Bounds;
pub use tool::{Hit, Pointer, Tool, Viewport};
pub use ui::{DropZone, Ui};
pub use warnings::Warnings;
pub use widget::{Response, Widget};
pub use window::{Place, Window};

/// What most plugins need.
pub mod prelude {
    pub use maquette_model::glam::{DAffine3, DQuat, DVec2, DVec3};
    pub use maquette_model::{
        Arguments, Colour, Id, Kind, Pose, Property, Space, Text, Value, abilities, names, occasions, settings,
    };

    pub use crate::{
        Changes, CommandState, Draw, Editor, Error, Gesture, Level, Object, OnSet, Place, Plugin, Result, Ui, Viewport,
        Widget, export_plugin,
    };
}

/// For [`export_plugin!`] only.
#[doc(hidden)]
pub mod export {
    pub use maquette_abi::{MqContext, MqPlugin, MqStatus};

    pub use crate::plugin::entry::{Descriptor, start, text};
}

/// Makes the crate a plugin with this id, whose `register` function is called when it starts.
///
/// `export_plugin!("dungeon", register, after: ["core.objects"])` also names plugins that must start first.
#[macro_export]
macro_rules! export_plugin {
    ($id:literal, $register:path $(, after: [$($dependency:literal),* $(,)?])? $(,)?) => {
        /// The plugin's entry point. Each crate exports its own name, so that several can be linked into one program.
        #[unsafe(export_name = concat!("maquette_plugin_", env!("CARGO_CRATE_NAME")))]
        pub extern "C" fn maquette_plugin() -> *const $crate::export::MqPlugin {
            unsafe extern "C" fn __maquette_start(ctx: *mut $crate::export::MqContext) -> $crate::export::MqStatus {
                // SAFETY: the editor passes a valid context.
                unsafe { $crate::export::start(ctx, $register) }
            }
            // SAFETY: each dependency is made by `text`.
            static __MAQUETTE_DESCRIPTOR: $crate::export::Descriptor = unsafe { $crate::export::Descriptor::new(
                $id,
                env!("CARGO_PKG_VERSION"),
                &[$($($crate::export::text($dependency)),*)?],
                __maquette_start,
            ) };
            __MAQUETTE_DESCRIPTOR.as_ptr()
        }
    };
}
