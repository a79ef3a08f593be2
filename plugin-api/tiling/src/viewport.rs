//! A layer as a viewport shows it, for tools.

use maquette_sdk::model::glam::{DAffine2, IVec2};
use maquette_sdk::prelude::*;
use maquette_tiles::{Grid, Orientation};

use crate::Look;

/// Points across a cell below which the lines would hide the tiles.
const SMALLEST: f64 = 9.0;
const MOST_CELLS: i64 = 40_000;

/// Where a layer is drawn: its pose, and whatever parallax is shown.
pub fn world_from_layer(viewport: Viewport<'_>, layer: Id) -> DAffine3 {
    let layer = viewport.editor().object(layer);
    let (look, pose) = (Look::of(layer), layer.pose(Space::World).to_affine());
    if !look.scrolls() {
        return pose;
    }
    let world_from_view = viewport.view_from_world().inverse();
    let eye = pose.inverse().transform_point3(world_from_view.transform_point3(DVec3::ZERO));
    let forward = pose.inverse().transform_vector3(world_from_view.transform_vector3(DVec3::NEG_Z));
    let centre = (eye - forward * eye.z / forward.z).truncate();
    pose * DAffine3::from_translation(look.scroll_for(layer, Some(centre)))
}

/// Draws the cells of a map or layer, if the grid is on and the view has no perspective.
pub fn draw_grid(viewport: Viewport<'_>, layer: Id) {
    let editor = viewport.editor();
    if editor.setting("view.grid").and_then(|on| on.to()).unwrap_or(true) {
        draw(viewport, &Look::of(editor.object(layer)).grid, world_from_layer(viewport, layer));
    }
}

fn draw(viewport: Viewport<'_>, grid: &Grid, world_from_layer: DAffine3) -> Option<()> {
    (viewport.clip_from_view().w_axis.w != 0.0).then_some(())?;
    let world = |pixels: DVec2| world_from_layer.transform_point3(grid.to_metres(pixels));
    let [origin, x, y] = [DVec2::ZERO, DVec2::X, DVec2::Y].map(|pixels| viewport.project(world(pixels)));
    let screen_from_pixels = DAffine2::from_cols(x? - origin?, y? - origin?, origin?);
    let cell_points = (screen_from_pixels.matrix2.determinant().abs() * grid.cell_size().element_product()).sqrt();
    (cell_points >= SMALLEST).then_some(())?;
    let seen = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE]
        .map(|corner| screen_from_pixels.inverse().transform_point2(corner * viewport.size()));
    let (mut first, mut last) =
        grid.cells_in(seen.into_iter().reduce(DVec2::min)?, seen.into_iter().reduce(DVec2::max)?);
    if !grid.infinite {
        (first, last) = (first.max(IVec2::ZERO), last.min(grid.size.as_ivec2() - 1));
    }
    let count = (last - first + 1).as_i64vec2();
    (count.min_element() > 0 && (!grid.is_staggered() || count.element_product() <= MOST_CELLS)).then_some(())?;
    let (strength, width) = ((0.5 + (cell_points - SMALLEST) / 14.0).min(1.0), 1.0 / viewport.pixels_per_point());
    let beside = screen_from_pixels.matrix2.inverse() * DVec2::splat(width);
    // One of a dark line and a light one shows on any tile.
    let line = |from: DVec2, to: DVec2| {
        viewport.line(world(from), world(to), Colour([0.0, 0.0, 0.0, 0.35 * strength]), width);
        viewport.line(world(from + beside), world(to + beside), Colour::WHITE.with_alpha(0.16 * strength), width);
    };
    if grid.is_staggered() {
        for at in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| IVec2::new(x, y))) {
            let outline = grid.outline(at);
            // The other half of its sides are its neighbours'.
            outline.windows(2).take(outline.len() / 2).for_each(|side| line(side[0], side[1]));
        }
        return Some(());
    }
    let lift = if grid.orientation == Orientation::Isometric { grid.cell_size() * DVec2::X / 2.0 } else { DVec2::ZERO };
    let corner = |x: i32, y: i32| grid.corner(IVec2::new(x, y)) + lift;
    (first.x..=last.x + 1).take(4096).for_each(|x| line(corner(x, first.y), corner(x, last.y + 1)));
    (first.y..=last.y + 1).take(4096).for_each(|y| line(corner(first.x, y), corner(last.x + 1, y)));
    Some(())
}
