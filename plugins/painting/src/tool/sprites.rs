//! What the pointer does on an object layer: it places sprites, erases them, and picks their tiles up.

use maquette_drafting::overlay::REMOVING;
use maquette_sdk::canvas::corners;
use maquette_sdk::model::glam::IVec2;
use maquette_sdk::prelude::*;
use maquette_tiles::{Source, Sprite, schema};
use maquette_tiling::Scene;

use super::Hand;
use super::easel::GHOST;
use crate::art::Batch;
use crate::brush::{Brush, draw_lot};
use crate::making::place_sprite;
use crate::stamp::{Piece, Stamp};
use crate::studio::Mode;

pub fn update(hand: Hand<'_>) -> Result {
    if hand.pointer.right || hand.studio.mode.get() == Mode::Erase {
        return act_on_sprite(hand);
    }
    let pieces = match hand.studio.brush(hand.editor, hand.layer) {
        Some(Brush::Random(stamp, weights, seed)) if !weights.is_empty() => {
            vec![(IVec2::ZERO, stamp.pieces[draw_lot(&weights, seed, hand.cell)].1)]
        }
        Some(Brush::Stamp(stamp)) => stamp.pieces.iter().map(|&(at, piece)| (at - stamp.anchor, piece)).collect(),
        _ => Vec::new(),
    };
    let grid = hand.layer.grid;
    let slide = if hand.pointer.ctrl { (hand.pixel - grid.centre(hand.cell)).round() } else { DVec2::ZERO };
    let mut sprites = Vec::new();
    for (step, piece) in pieces {
        let Some(tileset) = piece.tileset.map(|id| maquette_tiling::tileset(hand.editor, id)) else { continue };
        let (size, mut batch) = (tileset.size_of(piece.cell.tile()), Batch::new(&tileset));
        // One stands where the same tile would in a tile layer, and a block keeps the shape that it has in its sheet.
        let bottom_left = grid.corner(hand.cell) + DVec2::Y * grid.cell_size().y + slide + step.as_dvec2() * size;
        let position = bottom_left - (DVec2::Y - tileset.alignment.anchor(grid.orientation)) * size;
        let sprite_from_tile = tileset.sprite_from_tile(grid.orientation, piece.cell, size);
        batch.add(piece.cell.tile(), |pixel| hand.easel.project(position + sprite_from_tile.transform_point2(pixel)));
        batch.draw(hand.easel.viewport.canvas(), GHOST);
        sprites.push((piece, position));
    }
    hand.hint(if sprites.is_empty() { "Pick a tile in the Tiles window" } else { "Ctrl: off the grid" });
    if !hand.pointer.pressed || sprites.is_empty() {
        return Ok(());
    }
    hand.studio.strokes.update(|count| count + 1);
    hand.editor.transact("Place sprite", || {
        let placed =
            sprites.into_iter().map(|(piece, position)| place_sprite(hand.editor, hand.layer, piece, position));
        hand.editor.select(&placed.collect::<Result<Vec<_>>>()?)
    })
}

fn act_on_sprite(hand: Hand<'_>) -> Result {
    let (scene, Hand { pointer, easel, .. }) = (Scene(hand.editor), hand);
    let hit = easel.viewport.pick(pointer.ray_origin, pointer.ray_direction).map(|hit| hit.object);
    let Some(id) = hit.filter(|id| scene.is(*id, schema::SPRITE) && scene.parent(*id) == Some(hand.layer.id)) else {
        return Ok(());
    };
    if pointer.right {
        let sprite: Sprite = scene.stored(id);
        let piece =
            sprite.tileset.map(|tileset| Piece { tileset: Some(tileset), cell: sprite.cell(maquette_tiles::Slot(1)) });
        piece.inspect(|piece| hand.studio.set_stamp(hand.layer.holds, Stamp::of(*piece)));
        return Ok(());
    }
    if let Some(bounds) = hand.editor.bounds(&[id]) {
        let [a, b, c, d] = corners(bounds.min.truncate(), bounds.max.truncate()).map(|at| at.extend(bounds.max.z));
        maquette_drafting::overlay::outline(easel.viewport, &[a, b, c, d], REMOVING);
    }
    if pointer.pressed { hand.editor.transact("Erase sprite", || hand.editor.delete(&[id])) } else { Ok(()) }
}
