//! Autotiling.

use std::collections::{BTreeMap, BTreeSet};

use maquette_model::Id;
use maquette_model::glam::{DVec2, IVec2};
use maquette_tests::Sandbox;
use maquette_tiles::{Cell, Field, Marks, Source, Terrain, TerrainKind, TileId, schema};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::json;

use super::sheet::{Sheet, every_grid};

/// Every way of giving these terrains to the spots that a kind marks.
fn every(kind: TerrainKind, terrains: &[u8]) -> Vec<Marks> {
    let is_used = |spot: &usize| kind == TerrainKind::Mixed || (spot % 2 == 1) == (kind == TerrainKind::Corner);
    (0..8).filter(is_used).fold(vec![[0; 8]], |so_far, spot| {
        let with = |marks: Marks, terrain: u8| std::array::from_fn(|at| if at == spot { terrain } else { marks[at] });
        so_far.into_iter().flat_map(|marks| terrains.iter().map(move |&terrain| with(marks, terrain))).collect()
    })
}

fn blobs() -> Vec<Marks> {
    let is_blob = |marks: &Marks| [1, 3, 5, 7].iter().all(|&at| marks[at] <= marks[at - 1].min(marks[(at + 1) % 8]));
    every(TerrainKind::Mixed, &[0, 1]).into_iter().filter(is_blob).collect()
}

/// Sand borders both grass and water, which never meet.
fn shores() -> Vec<Marks> {
    [every(TerrainKind::Corner, &[1, 2]), every(TerrainKind::Corner, &[1, 3])].concat()
}

struct Ground<'a> {
    sheet: Sheet<'a>,
    set: Id,
    marks: BTreeMap<TileId, Marks>,
}

impl<'a> Ground<'a> {
    fn new(sheet: Sheet<'a>, kind: TerrainKind, tiles: &[Marks]) -> Self {
        let marks: BTreeMap<_, _> =
            (0..).zip(tiles).map(|(at, marks)| (TileId::at(at % 16, at / 16).unwrap(), *marks)).collect();
        let values = [
            ("kind", kind.to_value()),
            ("terrains", vec![Terrain::default(); 3].to_value()),
            ("marks", marks.to_value()),
        ];
        Self { sheet, set: sheet.host.create(schema::TERRAIN_SET, Some(sheet.tileset), &values).unwrap(), marks }
    }

    fn stroke(&self, terrain: u8, cells: &[[i32; 2]]) {
        self.sheet.paint("stroke", json!({"cells": cells, "terrain_set": self.set.to_string(), "terrain": terrain}));
    }

    fn rectangle(&self, terrain: u8, from: [i32; 2], to: [i32; 2]) {
        self.sheet.paint(
            "rectangle",
            json!({"from": from, "to": to, "terrain_set": self.set.to_string(), "terrain": terrain}),
        );
    }

    fn shown(&self) -> BTreeMap<[i32; 2], Marks> {
        self.sheet.cells().into_iter().map(|(at, cell)| (at, self.marks[&cell.tile()])).collect()
    }

    #[track_caller]
    fn assert_seamless(&self) {
        assert_eq!(self.seams(), BTreeSet::new(), "{:?}", self.sheet.grid());
    }

    /// The corners and edges on screen that the tiles which share them disagree about.
    fn seams(&self) -> BTreeSet<[i32; 2]> {
        let (grid, mut seen) = (self.sheet.grid(), BTreeMap::<[i32; 2], BTreeSet<u8>>::new());
        for (at, marks) in self.shown() {
            let corners = grid.outline(at.into());
            let edge = |side: usize| corners[side].midpoint(corners[(side + 1) % 4]);
            for (spot, mark) in marks.into_iter().enumerate() {
                let point = if spot % 2 == 0 { edge(spot / 2) } else { corners[spot.div_ceil(2) % 4] };
                seen.entry((point * 2.0).as_ivec2().into()).or_default().insert(mark);
            }
        }
        assert!(!seen.is_empty());
        seen.into_iter().filter(|(_, marks)| marks.len() > 1).map(|(point, _)| point).collect()
    }
}

fn on_a_map(kind: TerrainKind, tiles: &[Marks], body: impl FnOnce(Ground<'_>)) {
    let sandbox = Sandbox::default();
    body(Ground::new(Sheet::new(&sandbox.host(), &sandbox, &json!({})), kind, tiles));
}

#[test]
fn the_same_terrain_gives_the_same_tiles_in_whatever_order_it_was_painted() {
    let (sandbox, mut dice) = (Sandbox::default(), TestRng::from_seed(RngAlgorithm::ChaCha, &[8; 32]));
    let (host, grids) = (sandbox.host(), every_grid());
    let mut roll = |sides: usize| dice.next_u32() as usize % sides;
    let corners = every(TerrainKind::Corner, &[0, 1, 2]);
    let sets = [
        (TerrainKind::Corner, [&corners[..], &corners[..]].concat(), 3),
        (TerrainKind::Corner, corners.iter().step_by(4).copied().collect(), 3),
        (TerrainKind::Corner, shores(), 4),
        (TerrainKind::Edge, every(TerrainKind::Edge, &[0, 1, 2]).into_iter().step_by(2).collect(), 3),
        (TerrainKind::Mixed, [blobs(), blobs()].concat(), 2),
    ];
    for (case, (kind, tiles, terrains)) in sets.iter().cycle().take(15).enumerate() {
        let first = Ground::new(Sheet::new(&host, &sandbox, &grids[case * 3 % grids.len()]), *kind, tiles);
        first.sheet.set(first.sheet.tileset, "may_flip_x", case % 2 == 0);
        let second = Ground { sheet: first.sheet.with_layer("layer"), set: first.set, marks: first.marks.clone() };
        // Each dab is a corner, or the edge to a neighbour, so that no two mark the same point.
        let dab = |at: IVec2| match kind {
            TerrainKind::Edge => vec![at.to_array(), diagonal_neighbour(&first, at).to_array()],
            _ => vec![at.to_array()],
        };
        let mut dabs: Vec<_> = (0..30).map(|at| (dab(IVec2::new(at % 6, at / 6)), roll(*terrains) as u8)).collect();
        dabs.retain(|(_, terrain)| *kind != TerrainKind::Mixed || *terrain != 0);
        dabs.iter().for_each(|(cells, terrain)| first.stroke(*terrain, cells));
        // The second is painted wrongly at first, and then mended in another order.
        dabs.iter().step_by(3).for_each(|(cells, _)| second.stroke(1 + roll(terrains - 1) as u8, cells));
        while !dabs.is_empty() {
            let (cells, terrain) = dabs.swap_remove(roll(dabs.len()));
            second.stroke(terrain, &cells);
        }
        assert!(first.sheet.cells().len() > 10);
        assert_eq!(first.sheet.cells(), second.sheet.cells(), "case {case}");
    }
}

/// The cell across the side of `at` that faces right, or down and to the right.
fn diagonal_neighbour(ground: &Ground<'_>, at: IVec2) -> IVec2 {
    let grid = ground.sheet.grid();
    if grid.is_staggered() {
        grid.cell_at(grid.centre(at) + grid.cell_size() * DVec2::new(0.5, 0.6))
    } else {
        at + IVec2::X
    }
}

#[test]
fn whole_sets_join_up_on_square_and_diamond_grids() {
    let sandbox = Sandbox::default();
    let host = sandbox.host();
    for grid in every_grid().iter().filter(|grid| grid["orientation"] != "hexagonal") {
        let sets = [TerrainKind::Corner, TerrainKind::Edge].map(|kind| (kind, every(kind, &[0, 1, 2])));
        for (kind, tiles) in sets.into_iter().chain([(TerrainKind::Mixed, blobs())]) {
            let ground = Ground::new(Sheet::new(&host, &sandbox, grid), kind, &tiles);
            ground.rectangle(1, [3, 3], [8, 9]);
            ground.stroke(if kind == TerrainKind::Mixed { 1 } else { 2 }, &[[2, 2], [12, 7], [4, 14]]);
            ground.stroke(0, &[[5, 2], [6, 12]]);
            ground.assert_seamless();
        }
    }
}

#[test]
fn a_corner_marks_four_tiles_and_erasing_it_leaves_nothing() {
    on_a_map(TerrainKind::Corner, &every(TerrainKind::Corner, &[0, 1]), |ground| {
        ground.stroke(1, &[[2, 2]]);
        let only = |spot: usize| std::array::from_fn(|at| u8::from(at == spot));
        assert_eq!(ground.shown(), [([1, 1], only(3)), ([2, 1], only(5)), ([1, 2], only(1)), ([2, 2], only(7))].into());
        assert_eq!(ground.sheet.host.document().world().custom(ground.sheet.layer).get("editor_wishes"), None);
        ground.stroke(0, &[[2, 2]]);
        assert_eq!(ground.shown(), [].into());
    });
}

#[test]
fn a_road_marks_only_the_edges_that_it_crosses() {
    on_a_map(TerrainKind::Edge, &every(TerrainKind::Edge, &[0, 1]), |ground| {
        ground.stroke(1, &[[0, 0], [1, 0], [1, 1]]);
        let wanted = [
            ([0, 0], [0, 0, 1, 0, 0, 0, 0, 0]),
            ([1, 0], [0, 0, 0, 0, 1, 0, 1, 0]),
            ([1, 1], [1, 0, 0, 0, 0, 0, 0, 0]),
        ];
        assert_eq!(ground.shown(), wanted.into());
    });
}

#[test]
fn terrains_that_no_tile_joins_get_a_third_between_them() {
    on_a_map(TerrainKind::Corner, &shores(), |ground| {
        ground.rectangle(2, [0, 0], [11, 11]);
        ground.stroke(3, &[[5, 5], [7, 6]]);
        ground.assert_seamless();
        assert_eq!(ground.shown()[&[4, 4]], [0, 1, 0, 3, 0, 1, 0, 1]);
        ground.stroke(2, &[[5, 5], [7, 6]]);
        assert_eq!(ground.shown()[&[4, 4]], [0, 2, 0, 2, 0, 2, 0, 2]);
    });
}

#[test]
fn a_missing_tile_is_stood_in_for_until_its_cell_needs_one_that_exists() {
    let diagonal = |marks: &Marks| marks[1] == marks[5] && marks[3] == marks[7] && marks[1] != marks[3];
    let tiles: Vec<_> = every(TerrainKind::Corner, &[0, 1]).into_iter().filter(|marks| !diagonal(marks)).collect();
    on_a_map(TerrainKind::Corner, &tiles, |ground| {
        [[2, 2], [3, 3]].iter().for_each(|corner| ground.stroke(1, &[*corner]));
        assert_eq!(ground.shown()[&[2, 2]].iter().sum::<u8>(), 3);
        ground.stroke(0, &[[3, 3]]);
        assert_eq!(ground.shown()[&[2, 2]], [0, 0, 0, 0, 0, 0, 0, 1]);
    });
}

#[test]
fn a_tileset_that_allows_it_turns_one_tile_for_four() {
    on_a_map(TerrainKind::Corner, &[[0, 0, 0, 1, 0, 0, 0, 0]], |ground| {
        ground.sheet.set(ground.sheet.tileset, "may_turn", true);
        ground.stroke(1, &[[1, 1]]);
        let (x, y, diagonal) = (Cell::FLIP_X, Cell::FLIP_Y, Cell::FLIP_DIAGONAL);
        let flags = [[0, 0], [1, 0], [1, 1], [0, 1]].map(|at| ground.sheet.cells()[&at].flags());
        assert_eq!(flags, [0, diagonal | x, x | y, diagonal | y]);
    });
}

#[test]
fn tiles_chosen_by_hand_stay_unless_their_marks_must_change() {
    on_a_map(
        TerrainKind::Corner,
        &[every(TerrainKind::Corner, &[0, 1]), vec![[0, 1, 0, 1, 0, 1, 0, 1]]].concat(),
        |ground| {
            ground.sheet.paint("rectangle", json!({"from": [0, 0], "to": [5, 5], "tile": [0, 1]}));
            ground.sheet.paint("stroke", json!({"cells": [[8, 8]], "tile": [9, 9]}));
            let before = ground.sheet.cells();
            ground.rectangle(1, [1, 1], [4, 4]);
            ground.stroke(0, &[[8, 8]]);
            assert_eq!(ground.sheet.cells(), before);
        },
    );
}

#[test]
#[ignore = "needs MAQUETTE_CORPUS"]
fn sets_from_tiled_join_up_with_what_tiled_painted() {
    for map in ["isometric/isometric_grass_and_water.tmx", "staggered/isometric_staggered_grass_and_water.tmx"] {
        let sandbox = Sandbox::default();
        let host = sandbox.host();
        host.open(&maquette_tests::corpus().join("tiled").join(map)).unwrap();
        let types = [schema::MAP, schema::TILE_LAYER, schema::TILESET, schema::TERRAIN_SET];
        let [map, layer, tileset, set] = types.map(|type_id| host.document().world().all(type_id)[0]);
        let marks = host.document().world().tileset(tileset).terrain_sets.remove(0).marks;
        let ground = Ground { sheet: Sheet { host: &host, map, layer, tileset }, set, marks };
        let (before, seams) = (ground.shown(), ground.seams());
        // Both maps have seams of their own, but far fewer than they would if marks were read the wrong way round.
        assert!(seams.len() < before.len() / 10, "{seams:?}");
        ground.rectangle(2, [6, 6], [14, 16]);
        ground.stroke(1, &[[5, 5], [12, 15], [16, 8]]);
        assert_eq!(ground.seams().difference(&seams).next(), None);
        assert!(ground.shown().iter().filter(|(at, marks)| before.get(*at) != Some(marks)).count() > 40);
    }
}
