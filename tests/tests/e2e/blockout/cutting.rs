//! Cutting one shape from another.

use maquette_model::glam::{DQuat, DVec3};
use maquette_model::{Id, Space};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::json;

use super::bench::Bench;

fn cutter(bench: &Bench, from: [f64; 3], to: [f64; 3]) -> Id {
    bench.make("blockout.add", json!({"from": from, "to": to, "cut": true}))
}

#[test]
fn a_hole_follows_its_cutter_and_closes_when_that_is_deleted() {
    let bench = Bench::default();
    let wall = bench.shape("box", [0.0; 3], [6.0, 3.0, 1.0]);
    let door = bench.shape("box", [1.0, 0.0, 0.0], [2.0, 2.0, 1.0]);
    bench.order("blockout.cut");
    assert_eq!((bench.volume(wall), bench.host.triangles_of(door).len()), (16.0, 0));
    bench.set(door, "size", DVec3::new(2.0, 2.0, 1.0));
    assert_eq!(bench.volume(wall), 14.0);
    bench.set(door, "position", DVec3::new(5.0, 0.0, 0.0));
    assert_eq!(bench.volume(wall), 16.0);
    bench.set(wall, "position", DVec3::splat(7.0));
    assert_eq!(bench.volume(wall), 16.0);
    bench.order("edit.delete");
    assert_eq!(bench.volume(wall), 18.0);
    bench.order("edit.undo");
    assert_eq!(bench.volume(wall), 16.0);
}

#[test]
fn a_copy_of_a_cutter_makes_another_hole() {
    let bench = Bench::default();
    let wall = bench.shape("box", [0.0; 3], [6.0, 3.0, 1.0]);
    cutter(&bench, [1.0, 1.0, 0.0], [2.0, 2.0, 1.0]);
    let copy = bench.make("edit.duplicate", json!({}));
    assert_eq!(bench.volume(wall), 17.0);
    bench.set(copy, "position", DVec3::new(3.0, 1.0, 0.0));
    assert_eq!(bench.volume(wall), 16.0);
}

#[test]
fn a_cutter_in_a_prefab_cuts_the_wall_that_the_instance_is_inside() {
    let (bench, maker) = (Bench::default(), Bench::default());
    cutter(&maker, [0.0; 3], [1.0, 2.0, 1.0]);
    let prefab = bench.sandbox.path("door.mq.json");
    maker.host.save(Some(&prefab), maquette_host::Overwrite::Never).unwrap();
    let wall = bench.shape("box", [0.0; 3], [6.0, 3.0, 1.0]);
    let door = bench.host.create_from_asset(prefab.to_str().unwrap(), Some(wall)).unwrap();
    assert_eq!(bench.volume(wall), 16.0);
    bench.set(door, "position", DVec3::new(1.0, 2.0, 0.0));
    assert_eq!(bench.volume(wall), 17.0);
    bench.host.reparent(&[door], None, None).unwrap();
    assert_eq!(bench.volume(wall), 18.0);
}

#[test]
fn one_cutter_goes_through_two_walls_but_not_the_floor_that_it_stands_on() {
    let bench = Bench::default();
    let floor = bench.shape("box", [0.0, -1.0, 0.0], [4.0, 0.0, 2.0]);
    let walls = [0.0, 1.0].map(|z| bench.shape("box", [0.0, 0.0, z], [4.0, 3.0, z + 1.0]));
    let door = cutter(&bench, [1.0, 0.0, 0.0], [2.0, 2.0, 2.0]);
    assert_eq!((walls.map(|wall| bench.volume(wall)), bench.get(floor, "cut_by")), ([10.0; 2], json!([])));
    bench.set(door, "position", DVec3::new(1.0, 2.0, 0.0));
    assert_eq!(walls.map(|wall| bench.volume(wall)), [11.0; 2]);
    bench.order("blockout.uncut");
    assert_eq!([walls[0], walls[1], door].map(|id| bench.volume(id)), [12.0, 12.0, 4.0]);
}

#[test]
fn of_two_selected_shapes_the_last_cuts_only_the_other() {
    let bench = Bench::default();
    let [wall, other] = [(); 2].map(|()| bench.shape("box", [0.0; 3], [2.0; 3]));
    let notch = bench.shape("box", [1.0; 3], [3.0; 3]);
    bench.host.select(&[wall, notch]);
    bench.order("blockout.cut");
    assert_eq!([wall, other].map(|id| bench.volume(id)), [7.0, 8.0]);
    bench.order("edit.undo");
    assert_eq!([wall, notch].map(|id| bench.volume(id)), [8.0, 8.0]);
}

#[test]
fn a_mirrored_cutter_cuts_and_a_flattened_one_does_not() {
    let bench = Bench::default();
    let wall = bench.shape("box", [0.0; 3], [2.0; 3]);
    let notch = cutter(&bench, [1.0; 3], [2.0; 3]);
    for (scale, volume) in [(-0.5, 7.5), (0.0, 8.0)] {
        bench.host.set(&[notch], "scale", Some(DVec3::new(scale, 1.0, 1.0).into()), Space::Local).unwrap();
        assert_eq!(bench.volume(wall), volume);
    }
}

fn for_many<S: Strategy>(cases: u32, strategy: S, test: impl Fn(&Bench, S::Value)) {
    let config = Config { cases, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() };
    let bench = Bench::default();
    let case = |value| {
        let old = bench.objects();
        bench.host.edit(|document| document.delete(&old)).unwrap();
        test(&bench, value);
        Ok(())
    };
    TestRunner::new(config).run(&strategy, case).unwrap();
}

/// On so coarse a grid nearly every pair has faces in common.
fn corners() -> impl Strategy<Value = [[f64; 3]; 2]> {
    ([-1..4, -1..4, -1..4], [1..4, 1..4, 1..4]).prop_map(|(from, size): ([i32; 3], [i32; 3])| {
        [from.map(f64::from), std::array::from_fn(|axis| f64::from(from[axis] + size[axis]))]
    })
}

fn adopt(bench: &Bench, shape: Id, cutter: Id) {
    bench.set(cutter, "role", "cutter");
    bench.host.reparent(&[cutter], Some(shape), None).unwrap();
}

#[test]
fn flush_cuts_leave_exactly_the_cubes_that_no_cutter_covers() {
    for_many(60, (prop::collection::vec(corners(), 1..6), 0.0..6.0), |bench, (cutters, angle)| {
        let block = bench.shape("box", [0.0; 3], [4.0; 3]);
        cutters.iter().for_each(|&[from, to]| adopt(bench, block, bench.shape("box", from, to)));
        bench.set(block, "rotation", DQuat::from_rotation_y(angle));
        let middles = (0..64).map(|cube| [cube % 4, cube / 4 % 4, cube / 16].map(|at| f64::from(at) + 0.5));
        let covers =
            |[from, to]: &[[f64; 3]; 2], at: [f64; 3]| (0..3).all(|axis| (from[axis]..to[axis]).contains(&at[axis]));
        assert_eq!(
            bench.volume(block),
            middles.filter(|&at| !cutters.iter().any(|one| covers(one, at))).count() as f64
        );
    });
}

fn any_shape(shapes: &'static [&'static str]) -> impl Strategy<Value = (&'static str, [[f64; 3]; 2], DQuat)> {
    let eighths = (0..8).prop_map(|turns| DQuat::from_rotation_y(f64::from(turns) * std::f64::consts::FRAC_PI_4));
    let tumbled = [-2.0..2.0, -2.0..2.0, -2.0..2.0].prop_map(|axis| DQuat::from_scaled_axis(axis.into()));
    (prop::sample::select(shapes), corners(), prop_oneof![2 => Just(DQuat::IDENTITY), 1 => eighths, 1 => tumbled])
}

fn build(bench: &Bench, (shape, [from, to], rotation): (&str, [[f64; 3]; 2], DQuat)) -> Id {
    let id = bench.shape(shape, from.map(|at| at / 2.0 - 1.0), to);
    bench.set(id, "rotation", rotation);
    id
}

#[test]
fn two_shapes_take_the_same_volume_from_each_other() {
    const FILLED: &[&str] = &["box", "ramp", "stairs", "cylinder"];
    for_many(60, [any_shape(FILLED), any_shape(FILLED)], |bench, [first, second]| {
        let [one, other] = [[first, second], [second, first]].map(|pair| {
            let [shape, cutter] = pair.map(|plan| build(bench, plan));
            let whole = bench.volume(shape);
            adopt(bench, shape, cutter);
            whole - bench.volume(shape)
        });
        assert!((one - other).abs() < 1e-3, "{one} and {other}");
    });
}

#[test]
fn any_shape_stays_closed_and_never_grows_as_it_is_cut() {
    const ALL: &[&str] = &["box", "ramp", "stairs", "cylinder", "arch", "room"];
    for_many(60, (any_shape(ALL), prop::collection::vec(any_shape(ALL), 3)), |bench, (shape, cutters)| {
        let shape = build(bench, shape);
        cutters.into_iter().fold(bench.volume(shape), |before, cutter| {
            adopt(bench, shape, build(bench, cutter));
            let after = bench.volume(shape);
            assert!((0.0..before + 1e-3).contains(&after), "{before} became {after}");
            after
        });
    });
}

#[test]
fn deleting_a_cutter_of_two_walls_leaves_no_problem() {
    let bench = Bench::default();
    let walls = [0.0, 1.0].map(|z| bench.shape("box", [0.0, 0.0, z], [6.0, 3.0, z + 1.0]));
    cutter(&bench, [1.0, 0.0, 0.0], [2.0, 2.0, 2.0]);
    assert_eq!(walls.map(|wall| bench.volume(wall)), [16.0; 2]);
    bench.order("edit.delete");
    assert_eq!((walls.map(|wall| bench.volume(wall)), bench.host.problems()), ([18.0; 2], Vec::new()));
}
