//! Cells and points on each kind of grid.

use maquette_model::glam::DVec2;

use super::*;

fn grids() -> Vec<Grid> {
    let mut grids = Vec::new();
    for &orientation in Orientation::ALL {
        for &stagger_axis in StaggerAxis::ALL {
            for &stagger_index in StaggerIndex::ALL {
                let tile_size = UVec2::new(28, 20);
                grids.push(Grid {
                    orientation,
                    stagger_axis,
                    stagger_index,
                    tile_size,
                    hex_side: 8,
                    ..Grid::default()
                });
            }
        }
    }
    grids
}

fn places() -> impl Iterator<Item = IVec2> {
    (-3..4).flat_map(|y| (-3..4).map(move |x| IVec2::new(x, y)))
}

#[test]
fn every_point_just_inside_a_cells_outline_is_in_that_cell() {
    for (grid, at) in grids().into_iter().flat_map(|grid| places().map(move |at| (grid, at))) {
        for corner in grid.outline(at) {
            let inside = corner.lerp(grid.centre(at), 0.02);
            assert_eq!(grid.cell_at(inside), at, "{grid:?}");
            let (first, last) = grid.cells_in(inside, inside);
            assert!(first.cmple(at).all() && last.cmpge(at).all());
        }
    }
}

#[test]
fn a_cells_neighbours_are_those_across_its_sides() {
    for (grid, at) in grids().into_iter().flat_map(|grid| places().map(move |at| (grid, at))) {
        let outline = grid.outline(at);
        let beyond =
            |side: usize| grid.centre(at).lerp(outline[side].midpoint(outline[(side + 1) % outline.len()]), 1.1);
        let mut across: Vec<_> = (0..outline.len()).map(|side| grid.cell_at(beyond(side)).to_array()).collect();
        let mut listed: Vec<_> = grid.neighbours(at).iter().map(IVec2::to_array).collect();
        across.sort_unstable();
        listed.sort_unstable();
        assert_eq!(listed, across, "{grid:?}");
    }
}

#[test]
fn maps_are_as_large_as_tiled_draws_them() {
    let size = |orientation, size: [u32; 2], tile_size: [u32; 2]| {
        let (least, most) =
            Grid { orientation, size: size.into(), tile_size: tile_size.into(), hex_side: 6, ..Grid::default() }
                .bounds();
        (most - least).to_array()
    };
    assert_eq!(size(Orientation::Isometric, [25, 25], [64, 32]), [1600.0, 800.0]);
    assert_eq!(size(Orientation::Staggered, [25, 50], [64, 32]), [1632.0, 816.0]);
    assert_eq!(size(Orientation::Hexagonal, [10, 10], [14, 12]), [147.0, 93.0]);
}

#[test]
fn a_hexagons_two_flags_turn_it_by_sixths() {
    for (flags, degrees) in
        [(Cell::FLIP_DIAGONAL, 60.0), (Cell::TURN_120, 120.0), (Cell::FLIP_DIAGONAL | Cell::TURN_120, 180.0)]
    {
        let turned = tile(0, 0)
            .with_flags(flags)
            .flipped_from_tile(DVec2::splat(2.0), true)
            .transform_point2(DVec2::new(2.0, 1.0));
        assert!(turned.abs_diff_eq(DVec2::ONE + DVec2::from_angle(f64::to_radians(degrees)), 1e-9));
    }
}

#[test]
fn rows_of_cells_cross_chunks_and_zero_and_erased_chunks_are_not_stored() {
    let row: Vec<Cell> = (0..100).map(|at| tile(at, 3).with_flags(at << 28)).collect();
    let (mut cells, mut back, start) = (Cells::default(), vec![Cell::EMPTY; 100], IVec2::new(-45, -1));
    cells.set_row(start, &row);
    cells.get_row(start, &mut back);
    assert_eq!((back, cells.count(), cells.chunks().count()), (row, 100, 4));
    assert_eq!(cells.bounds(), Some((start, IVec2::new(54, -1))));
    cells.set_row(start, &[Cell::EMPTY; 100]);
    assert_eq!(cells.to_value(), Cells::default().to_value());
}
