//! Marking terrains on the tiles of the palette.

use maquette_sdk::canvas::{Canvas, Ink};
use maquette_sdk::prelude::*;
use maquette_tiles::{Field, TerrainKind, TileId};

use super::Shown;
use super::edits::Edits;
use super::palette::Layout;
use super::terrains::{Chosen, chosen, take_up};
use crate::art::SHADOW;
use crate::terrain::{SPOTS, spots_of};

/// The part of a tile that a mark covers, from -1 to 1 along each of its sides.
fn patch(kind: TerrainKind, spot: usize) -> Vec<DVec2> {
    let (out, side) = (SPOTS[spot].as_dvec2(), SPOTS[spot].as_dvec2().perp());
    match (kind, spot % 2) {
        (TerrainKind::Corner, _) => {
            let arc = (0..=6).map(|step| DVec2::from_angle(f64::from(step * 15).to_radians()));
            arc.map(|way| out * (1.0 - way * 0.75)).chain([out]).collect()
        }
        (TerrainKind::Edge, _) => {
            vec![DVec2::ZERO, out * 0.4 + side * 0.4, out + side * 0.4, out - side * 0.4, (out - side) * 0.4]
        }
        (_, 0) => vec![DVec2::ZERO, (out + side) / 3.0, out + side / 3.0, out - side / 3.0, (out - side) / 3.0],
        _ => maquette_sdk::canvas::corners(out / 3.0, out).into(),
    }
}

/// Draws the marks on the tiles that are seen, and changes them as the pointer says. `last` is where it last marked.
pub fn mark(
    canvas: Canvas<'_>,
    shown: Shown<'_>,
    edits: &mut Edits,
    (layout, seen): (&Layout<'_>, &[TileId]),
    last: &mut Option<DVec2>,
) -> Result {
    let Some(Chosen { id, set, terrain }) = chosen(shown) else { return Ok(()) };
    // On any map but an orthogonal one, a cell's sides run slantwise across the foot of its tile.
    let slanted =
        shown.layer.map(|layer| layer.grid).filter(|grid| grid.orientation != maquette_tiles::Orientation::Orthogonal);
    let half =
        slanted.map_or(layout.cell, |grid| grid.cell_size() / grid.cell_size().x * layout.cell.x).min(layout.cell)
            / 2.0;
    let axes =
        if slanted.is_some() { [half / 2.0, half * DVec2::new(-0.5, 0.5)] } else { [half * DVec2::X, half * DVec2::Y] };
    let axes = maquette_sdk::model::glam::DMat2::from_cols(axes[0], axes[1]);
    let middle = |tile: TileId| layout.corner(tile) + DVec2::new(half.x, layout.cell.y - half.y);
    let fill = |tile: TileId, spot: usize, ink: Ink| {
        canvas.polygon(&patch(set.kind, spot).iter().map(|at| middle(tile) + axes * *at).collect::<Vec<_>>(), ink);
    };
    for (&tile, marks) in seen.iter().filter_map(|tile| Some((tile, set.marks.get(tile)?))) {
        for &spot in spots_of(set.kind) {
            let colour = usize::from(marks[spot]).checked_sub(1).and_then(|index| set.terrains.get(index));
            colour.inspect(|one| fill(tile, spot, Ink::line(SHADOW, 1.0).filled(one.colour.with_alpha(0.7))));
        }
    }
    let Some(pointer) = canvas.pointer().filter(|_| terrain > 0) else { return Ok(()) };
    let spots_under = |point: DVec2| {
        let tile = layout.tile_under(point)?;
        let distance =
            |spot: &&usize| (axes.inverse() * (point - middle(tile))).distance(SPOTS[**spot].as_dvec2() * 2.0 / 3.0);
        let nearest = spots_of(set.kind).iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        Some((tile, if pointer.ctrl { spots_of(set.kind) } else { std::slice::from_ref(nearest) }))
    };
    if let Some((tile, spots)) = spots_under(pointer.position) {
        spots.iter().for_each(|&spot| fill(tile, spot, Ink::line(Colour::WHITE, 1.5)));
    }
    let from = if pointer.pressed { Some(pointer.position) } else { *last };
    *last = from.filter(|_| pointer.down).map(|_| pointer.position);
    let Some(from) = from else { return Ok(()) };
    let (mut marks, steps) =
        (set.marks.clone(), ((pointer.position - from) / layout.cell * 8.0).length().clamp(1.0, 4096.0) as u32);
    let along = (0..=steps).map(|step| from.lerp(pointer.position, f64::from(step) / f64::from(steps)));
    for (tile, spots) in along.filter_map(spots_under) {
        spots.iter().for_each(|&spot| marks.entry(tile).or_default()[spot] = if pointer.right { 0 } else { terrain });
    }
    marks.retain(|_, marks| *marks != [0; 8]);
    let editor = canvas.editor();
    let write = || if marks == set.marks { Ok(()) } else { editor.object(id).set("marks", marks.to_value()) };
    edits.make(editor, "Mark terrain", pointer.down, write)?;
    shown.studio.choices().terrain.set(Some((id, terrain)));
    if pointer.down { Ok(()) } else { take_up(editor, shown) }
}
