//! Animation sets, and playing their clips: the same in the editor, in plugins and in games.
//!
//! Nothing here touches a bone. An [`Animator`] decides which clips play and when their markers pass, and says so as
//! [cues](maquette_model::rig::Cue), which the editor or a game's renderer turns into a pose.

mod animator;
pub mod gltf;
mod locomotion;
mod nodes;
pub mod player;
mod set;
pub mod sheet;
mod shelf;

pub use animator::{Animator, Event, Mode, Play};
pub use locomotion::{Locomotion, Motion};
use maquette_pack::NodeType;
pub use set::{Clip, Direction, Marker, Set, companions, sheet_of};
pub use shelf::Shelf;

/// The property of an attachment that names its bone.
pub const BONE: &str = "animation.attachment/bone";

/// The actor of the Animation component, and the nodes that direct it.
pub fn pack() -> Vec<NodeType> {
    pack_with(&Shelf::default())
}

/// The same, taking sets from a shelf that the caller can stock.
pub fn pack_with(shelf: &Shelf) -> Vec<NodeType> {
    nodes::all().into_iter().chain([player::actor(shelf.clone())]).collect()
}
