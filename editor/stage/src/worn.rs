//! Shows a prop in another material.

use std::sync::Arc;

use foldhash::HashMap;

use crate::{Piece, Prop, Shape, Surface};

impl Prop {
    /// A copy with `surface` in place of each of its own. Pieces that shared a shape still do.
    pub fn wearing(&self, surface: &Surface) -> Self {
        let mut shapes = HashMap::default();
        let pieces = self.pieces().iter().filter_map(|piece| {
            let dress = || Shape::new(piece.shape.mesh().clone(), surface.clone()).map(Arc::new);
            let shape = shapes.entry(Arc::as_ptr(&piece.shape)).or_insert_with(dress).clone()?;
            Some(Piece { shape, ..piece.clone() })
        });
        self.with_pieces(pieces.collect())
    }
}
