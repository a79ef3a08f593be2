//! What a scene looks like, with no GL: shared meshes, their instances, lights and picking.

mod bitmap;
mod bounds;
mod chunks;
mod finish;
mod fixtures;
mod loaded;
mod object;
mod pick;
mod prop;
mod ranks;
mod rigging;
mod scenery;
mod skeleton;
mod skin;
mod stage;
mod view;
mod worn;

pub use bitmap::{Bitmap, ImageCache};
pub use bounds::Bounds;
pub use finish::{Depth, Finish, Ground, GroundLayer};
pub use fixtures::PlacedLight;
pub use loaded::{LoadedModel, ModelError};
pub use object::{Object, Overlay, Part};
pub use pick::{Hit, Ray};
pub use prop::{Map, Piece, Prop, Shape, Surface};
pub use rigging::Rigging;
pub use scenery::{Body, Patch, Scenery};
pub use skeleton::{Sample, Skeleton};
pub use skin::{Skin, SkinKey, Skins};
pub use stage::{Chunk, Stage};
pub use view::View;

/// A number that no stage or chunk has had before. Never zero.
fn fresh_revision() -> u64 {
    use std::sync::atomic::{AtomicU64, Ordering};
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
