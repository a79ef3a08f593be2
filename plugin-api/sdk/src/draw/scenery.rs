//! Describing what depends on the view, in pieces that the editor keeps.

use std::cell::Cell;
use std::hash::{DefaultHasher, Hash, Hasher};

use maquette_abi::MqScenicPiece;
use maquette_model::glam::{DAffine3, DVec3};
use maquette_model::visual::Sight;

use crate::Draw;
use crate::call::tables;

/// Lists one object's scenery for one view, in the object's own space.
#[derive(Clone, Copy)]
pub struct Scenery<'a> {
    pub(crate) draw: Draw<'a>,
    pub(crate) sight: Option<&'a Sight>,
    pub(crate) has_looked: &'a Cell<bool>,
}

/// Where a ray meets an object's scenery, in the object's own space.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Touch {
    /// Where.
    pub point: DVec3,
    /// Which way the surface faces there.
    pub normal: DVec3,
}

impl<'a> Scenery<'a> {
    /// The view, or `None` if everything is wanted at full detail, as for an export. A listing that does not
    /// call this serves every view.
    pub fn sight(self) -> Option<Sight> {
        self.has_looked.set(true);
        self.sight.copied()
    }

    /// Lists a piece. `body` runs only if the editor has not kept this object's piece of that key and version, so the
    /// version must cover all that it reads, other than the contents of asset files.
    pub fn piece(self, key: u64, version: u64, body: impl FnOnce(Draw<'_>)) {
        self.piece_at(key, version, DAffine3::IDENTITY, body);
    }

    /// The same, somewhere in the object. Moving it costs nothing, and it may be listed in several places.
    pub fn piece_at(self, key: u64, version: u64, object_from_piece: DAffine3, body: impl FnOnce(Draw<'_>)) {
        let (ctx, size) = (self.draw.0, size_of::<MqScenicPiece>() as u32);
        let object_from_piece = object_from_piece.to_cols_array();
        let listed = ctx.scoped(
            |ctx| {
                body(Draw(ctx));
                Ok(())
            },
            // SAFETY: the context is valid, and the piece outlasts the call.
            |body| unsafe {
                (tables().draw.piece)(ctx.raw, &MqScenicPiece { size, key, version, object_from_piece, body })
            },
        );
        if let Err(error) = listed {
            ctx.log(maquette_abi::MQ_LEVEL_ERROR, error.message());
        }
    }

    /// Takes visuals that are not kept, such as those that change with every frame.
    pub fn draw(self) -> Draw<'a> {
        self.draw
    }

    /// See [`Draw::time`].
    pub fn time(self) -> f64 {
        self.draw.time()
    }

    /// See [`Draw::changes_at`].
    pub fn changes_at(self, time: f64) {
        self.draw.changes_at(time);
    }
}

/// A key or a version that stands for `value`. It is not for saving.
pub fn fingerprint(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
