//! Draws tiles on a canvas, for the window and for ghosts.

use std::collections::BTreeMap;

use maquette_sdk::canvas::{Canvas, Patch, Picture, corners};
use maquette_sdk::model::visual::colour_keyed;
use maquette_sdk::prelude::*;
use maquette_tiles::{TileId, Tileset};

/// What marks the tiles and cells that are chosen.
pub const CHOSEN: Colour = Colour::hex(0xffb454);
pub const SHADOW: Colour = Colour::hex(0x101418).with_alpha(0.8);

/// Tiles of one tileset, to be drawn together.
pub struct Batch<'a> {
    tileset: &'a Tileset,
    patches: BTreeMap<&'a str, Vec<Patch>>,
}

impl<'a> Batch<'a> {
    pub fn new(tileset: &'a Tileset) -> Self {
        Self { tileset, patches: BTreeMap::new() }
    }

    /// `place` takes the tile's pixels to the canvas, or refuses one that is behind the camera.
    pub fn add(&mut self, tile: TileId, place: impl Fn(DVec2) -> Option<DVec2>) {
        let Some(picture) = self.tileset.picture(tile) else { return };
        let (corner, size) = (picture.corner.as_dvec2(), picture.size.as_dvec2());
        if let [Some(a), Some(b), Some(c), Some(d)] = corners(DVec2::ZERO, size).map(place) {
            self.patches.entry(picture.image).or_default().push(Patch::between([a, b, c, d]).of(corner, corner + size));
        }
    }

    /// As large as fits in a box, in its middle.
    pub fn add_within(&mut self, tile: TileId, corner: DVec2, room: DVec2) {
        let size = self.tileset.size_of(tile);
        let scale = (room / size).min_element();
        self.add(tile, |pixel| Some(corner + room / 2.0 + (pixel - size / 2.0) * scale));
    }

    pub fn draw(self, canvas: Canvas<'_>, tint: Colour) {
        let key = self.tileset.transparent.filter(|colour| colour.0[3] > 0.0);
        let key = key.map(|colour| [0, 1, 2].map(|channel| (colour.0[channel] * 255.0).round() as u8));
        for (image, patches) in self.patches {
            let asset = key.map_or_else(|| image.into(), |key| colour_keyed(image, key));
            canvas.image(Picture::asset(&asset).tint(tint), &patches);
        }
    }
}
