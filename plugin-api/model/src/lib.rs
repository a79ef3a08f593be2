//! Maquette's ids, values, records and world. No I/O and no UI.

mod adjustment;
pub mod asset;
mod blob;
mod builder;
pub mod component;
pub mod conflict;
mod declaration;
pub mod export;
mod fork;
pub mod geometry;
pub mod graph;
pub mod hud;
mod id;
mod id_table;
mod key;
pub mod limits;
pub mod merging;
mod op;
mod order;
mod parts;
mod pose;
pub mod prefab;
mod property;
mod record;
pub mod rig;
mod sink;
mod slots;
mod value;
pub mod visual;
mod world;

pub use adjustment::{Adjustment, Operation};
pub use blob::{Blob, ChunkDifference, ChunkIter, ChunkKey, Chunks};
pub use builder::{Repair, WorldBuilder};
pub use declaration::Declaration;
pub use fork::Handle;
pub use glam;
pub use id::{Id, IdSource, ObjectPath, ParseIdError};
pub use id_table::{IdList, IdPlaces, IdSet};
pub use key::Key;
pub use op::{EditError, Op};
pub use order::Order;
pub use parts::PartChange;
pub use pose::{Pose, Space};
pub use property::Property;
pub use record::{Properties, Record};
pub use sink::SceneSink;
pub use value::{Colour, Kind, Text, Value, ValueError};
pub use world::{Snapshot, World};

/// The property names that the editor itself reads. They are conventions that any type may follow.
pub mod names {
    /// Text shown in the scene tree.
    pub const NAME: &str = "name";
    /// A 3D vector in metres, relative to the parent.
    pub const POSITION: &str = "position";
    /// A quaternion, relative to the parent.
    pub const ROTATION: &str = "rotation";
    /// A 3D vector, relative to the parent.
    pub const SCALE: &str = "scale";
    /// A scene, whose objects appear inside this one. See [`crate::prefab`].
    pub const INSTANCE_OF: &str = "instance_of";
    /// A bool: the editor does not draw the object, what is inside it, or what has it as its layer.
    pub const HIDDEN: &str = "editor_hidden";
    /// A bool: the same objects cannot be picked or moved in a viewport.
    pub const LOCKED: &str = "editor_locked";
    /// A reference to the object that is its layer.
    pub const LAYER: &str = "editor_layer";
    /// A bool: exports leave out the object and what is inside it. A type may declare it, with a default of true.
    pub const EDITOR_ONLY: &str = "editor_only";
    /// A number: how many pixels of flat art make a metre, in the object and inside it. The 2D view's 100%.
    pub const PIXELS_PER_METRE: &str = "pixels_per_metre";
    /// A computed map of what `maquette info` should say. `warnings` is a list of texts. Any other entry is a map,
    /// which joins the report's list of that name, with the object's name added.
    pub const SUMMARY: &str = "editor_summary";
    /// How the name of a property starts if exports leave it out.
    pub const EDITOR_PREFIX: &str = "editor_";
}
