//! Levels of detail, and what is drawn, picked and exported.

use std::collections::{BTreeSet, HashMap};

use maquette_host::Overwrite;
use maquette_model::geometry::Mesh;
use maquette_model::glam::{DVec2, DVec3, Vec3};
use maquette_stage::{Part, Ray};
use maquette_terrain::detail::Outlook;
use maquette_terrain::generator::{Recipe, Shape};
use maquette_terrain::{Grid, Ground, chunks_of};
use maquette_tests::Sandbox;
use serde_json::json;

use super::land::{Land, TERRAIN, assert_close};
use crate::blockout::bench::Bench;

#[test]
fn tiles_of_different_levels_share_every_edge_and_cover_the_ground_once() {
    let mut most_levels = 0;
    for (resolution, over, altitude) in [
        (513, [-230.0, -210.0], 0.0),
        (300, [140.0, 149.0], 1.0),
        (258, [120.0, -100.0], 9.0),
        (258, [-900.0, 0.0], 500.0),
        (2, [0.0, 0.0], 1.0),
    ] {
        let grid = Grid { resolution, size: (resolution - 1).into() };
        let recipe = Recipe { shape: Shape::Ridges, seed: 1, height: 40.0, feature_size: 60.0, roughness: 0.8 };
        let chunks: HashMap<_, _> = chunks_of(&recipe.generate(grid)).collect();
        let ground = Ground { grid, heights: &|key| chunks.get(&key).cloned() };
        let tiles = Outlook { over: DVec2::from(over), altitude, detail: 1.0 }.tiles(grid);
        let (mut open, mut area) = (BTreeSet::new(), 0.0);
        for mesh in tiles.iter().map(|&(tile, seams)| tile.mesh(ground, seams)) {
            for corners in mesh.indices.as_chunks::<3>().0 {
                let [a, b, c] = corners.map(|at| Vec3::from(mesh.positions[at as usize]));
                assert!((b - a).cross(c - a).y > 0.0, "a triangle does not face up");
                area += f64::from((b - a).cross(c - a).y) / 2.0;
                for [from, to] in [[a, b], [b, c], [c, a]].map(|ends| ends.map(|end| end.to_array().map(f32::to_bits)))
                {
                    assert!(open.remove(&(to, from)) || open.insert((from, to)));
                }
            }
        }
        let on_rim = |(from, to): &([u32; 3], [u32; 3])| {
            [0, 2]
                .iter()
                .any(|&axis| from[axis] == to[axis] && f32::from_bits(to[axis]).abs() == grid.size as f32 / 2.0)
        };
        assert_eq!(open.iter().filter(|edge| !on_rim(edge)).count(), 0, "cracks at {resolution} from {over:?}");
        assert_eq!(area, grid.size * grid.size);
        most_levels = most_levels.max(tiles.iter().map(|tile| tile.0.level).collect::<BTreeSet<_>>().len());
    }
    assert!(most_levels >= 3);
}

#[test]
fn a_vast_terrain_is_drawn_with_a_few_hundred_tiles() {
    let tiles =
        Outlook { over: DVec2::ZERO, altitude: 2.0, detail: 2.0 }.tiles(Grid { resolution: 4097, size: 4096.0 });
    assert!(tiles.len() < 400 && tiles.iter().any(|tile| tile.0.level == 0), "{}", tiles.len());
}

#[test]
fn a_pick_lands_on_the_ground_and_goes_through_water() {
    let land = Land::hilly(65);
    land.bench.set(land.id, "water", true);
    land.bench.set(land.id, "water_level", 20.0);
    for direction in [DVec3::NEG_Y, DVec3::new(0.5, -1.0, 0.2), DVec3::new(-1.0, -1.4, -1.0)] {
        let ray = Ray { origin: DVec3::new(1.3, 30.0, 2.9), direction: direction.normalize() };
        let hit = land.bench.host.pick(ray, &|_| true).unwrap();
        assert_close(hit.point.y, land.height(hit.point.x, hit.point.z), 1e-6);
        assert_close((hit.point - ray.origin).angle_between(direction), 0.0, 1e-6);
    }
    assert!(
        land.bench.host.pick(Ray { origin: DVec3::new(40.0, 30.0, 0.0), direction: DVec3::NEG_Y }, &|_| true).is_none()
    );
}

#[test]
fn it_exports_to_gltf_whole_or_as_finely_as_it_is_told() {
    let sandbox = Sandbox::default();
    let mut editor = sandbox.rpc();
    let id = editor.create(TERRAIN, "Land", json!({"resolution": 65, "size": 100, "water": true, "water_level": 9}));
    editor.command("terrain.generate", json!({"id": id, "seed": 5}));
    for (most, triangles) in [(1025, 64 * 64 * 2), (33, 32 * 32 * 2)] {
        editor.set(&id, "export_resolution", json!(most));
        editor.save_as("land.mq.json");
        sandbox.run(["convert", "land.mq.json", "land.glb"]).exits(0);
        let [scene, model] =
            ["land.mq.json", "land.glb"].map(|file| sandbox.run(["info", file, "--json"]).exits(0).json());
        assert!(scene["triangles"] == triangles && model["triangles"] == triangles, "{scene} {model}");
        assert!(model["bounds"]["max"][0] == 50.0 && model["bounds"]["max"][1].as_f64().unwrap() > 10.0, "{model}");
    }
}

fn drawn(bench: &Bench) -> Vec<((u64, u64), Vec<Mesh>)> {
    let stage = bench.host.stage_for(&bench.view, [800, 600]);
    let meshes = |part: &Part| match part {
        Part::Model { prop, .. } => prop.pieces().iter().map(|piece| piece.shape.mesh().clone()).collect(),
        _ => Vec::new(),
    };
    let patches = stage.scenery().patches().iter();
    patches.map(|patch| (patch.key, patch.object.parts.iter().flat_map(meshes).collect())).collect()
}

#[test]
fn a_stroke_remakes_only_its_tiles_and_leaves_none_stale() {
    let land = Land::hilly(129);
    let (first, path) = (drawn(&land.bench), land.bench.sandbox.path("land.mqb"));
    land.sculpt("raise", &[[16.0, 16.0]], json!({"radius": 5}));
    let is_new = |tile: &&((u64, u64), _)| first.iter().all(|old| old.0 != tile.0);
    assert_eq!((first.len(), drawn(&land.bench).iter().filter(is_new).count()), (16, 1));
    // This one changes no sample of the next tile, but it does turn that tile's normals.
    land.sculpt("raise", &[[-1.0, -16.0]], json!({"radius": 0.5, "strength": 1}));
    land.bench.run("terrain.paint", json!({"points": [[40, 0, -40]]}));
    land.sculpt("lower", &[[-40.0, 40.0]], json!({}));
    drawn(&land.bench);
    land.bench.order("edit.undo");
    land.bench.host.save(Some(&path), Overwrite::Never).unwrap();
    let fresh = Bench::default();
    fresh.host.open(&path).unwrap();
    let [kept, made] =
        [&land.bench, &fresh].map(|bench| drawn(bench).into_iter().map(|tile| tile.1).collect::<Vec<_>>());
    assert!(kept == made);
}

#[test]
fn its_bounds_follow_strokes_both_ways() {
    let land = Land::new(129);
    let span = || {
        let bounds = land.bench.host.stage().bounds_of([land.id]).unwrap();
        [bounds.min.y, bounds.max.y]
    };
    assert_eq!(span(), [0.0, 0.0]);
    for (level, expected) in [(9, [0.0, 9.0]), (4, [0.0, 4.0]), (-2, [-2.0, 0.0])] {
        land.sculpt("flatten", &[[60.0, -20.0]], json!({"level": level, "strength": 1, "falloff": 0}));
        assert_eq!(span(), expected);
    }
}

#[test]
fn an_object_drops_on_to_it() {
    let land = Land::new(33);
    land.sculpt("flatten", &[[5.0, 5.0]], json!({"level": 3, "strength": 1, "falloff": 0}));
    let cube = land.bench.host.create("core.mesh", None, &[("position", DVec3::new(5.0, 20.0, 5.0).into())]).unwrap();
    land.bench.host.select(&[cube]);
    land.bench.order("arrange.drop");
    assert_eq!(land.bench.position(cube), [5.0, 3.5, 5.0]);
}
