//! Paths, polygons and rectangles.

use maquette_model::Id;
use maquette_model::glam::DVec3;
use maquette_stage::Ray;
use serde_json::json;

use crate::blockout::bench::{Bench, rounded};

/// In the world.
fn points(bench: &Bench, id: Id) -> Vec<[f64; 3]> {
    let local: Vec<[f64; 3]> = serde_json::from_value(bench.get(id, "points")).unwrap();
    let world_from_local = bench.host.document().world().world_from_local(Some(id));
    local.into_iter().map(|point| world_from_local.transform_point3(point.into()).to_array().map(rounded)).collect()
}

const CORNER: [[f64; 3]; 3] = [[1.0, 0.0, 0.0], [7.0, 0.0, 0.0], [7.0, 0.0, 6.0]];

#[test]
fn clicks_draw_a_path_over_surfaces_and_the_first_point_closes_it() {
    let bench = Bench::default();
    bench.shape("box", [6.0, 0.0, -1.0], [8.0, 2.0, 1.0]);
    bench.order("tool.paths.draw");
    let route = [[1.0, 0.0, 0.0], [7.0, 2.0, 0.0], [7.0, 0.0, 6.0]];
    [route[0], route[1], [3.0, 0.0, 8.0]].into_iter().for_each(|point| bench.click(point));
    bench.order("paths.draw.remove");
    [route[2], route[0]].into_iter().for_each(|point| bench.click(point));
    assert_eq!((points(&bench, bench.selected()), bench.get(bench.selected(), "closed")), (route.into(), json!(true)));
}

#[test]
fn a_click_on_an_end_carries_a_path_on() {
    let bench = Bench::default();
    let id = bench.make("paths.add", json!({"points": CORNER}));
    bench.order("tool.paths.draw");
    [CORNER[0], [-3.0, 0.0, 0.0], [-3.0, 0.0, 0.0], [-3.0, 0.0, 5.0]].into_iter().for_each(|point| bench.click(point));
    assert_eq!(points(&bench, id), [&[[-3.0, 0.0, 0.0]], &CORNER[..]].concat());
}

#[test]
fn points_of_the_selected_path_are_dragged_raised_inserted_and_removed() {
    let mut bench = Bench::default();
    let id = bench.make("paths.add", json!({"points": CORNER}));
    bench.drag(CORNER[2], [7.1, 0.0, 7.9]);
    bench.drag([7.0, 0.0, 4.0], [9.0, 0.0, 4.0]);
    bench.keys.shift = true;
    bench.drag(CORNER[1], [7.0, 2.1, 0.0]);
    assert_eq!(points(&bench, id), [CORNER[0], [7.0, 2.0, 0.0], [9.0, 0.0, 4.0], [7.0, 0.0, 8.0]]);
    bench.keys.double = true;
    bench.click([7.0, 2.0, 0.0]);
    assert_eq!(points(&bench, id).len(), 3);
    (0..4).for_each(|_| bench.order("edit.undo"));
    assert_eq!(points(&bench, id), CORNER);
}

#[test]
fn a_rectangle_is_dragged_out_on_a_wall_and_stays_one_when_a_corner_crosses_over() {
    let bench = Bench::default();
    bench.shape("box", [-9.0, 0.0, -1.0], [9.0, 9.0, 0.0]);
    bench.order("paths.draw.rectangle");
    bench.drag([1.0, 1.0, 0.0], [5.0, 4.0, 0.0]);
    bench.drag([5.0, 4.0, 0.0], [-2.0, 3.0, 0.0]);
    assert_eq!(
        points(&bench, bench.selected()),
        [[-2.0, 3.0, 0.0], [-2.0, 1.0, 0.0], [1.0, 1.0, 0.0], [1.0, 3.0, 0.0]]
    );
}

#[test]
fn a_concave_polygon_is_picked_inside_its_outline_only() {
    let bench = Bench::default();
    bench.order("paths.draw.polygon");
    [[0.0, 0.0], [4.0, 4.0], [8.0, 0.0], [4.0, 8.0]].into_iter().for_each(|[x, z]| bench.click([x, 0.0, z]));
    let picked = |z| {
        bench
            .host
            .stage()
            .pick(Ray { origin: DVec3::new(4.0, 5.0, z), direction: DVec3::NEG_Y }, &|_| true)
            .map(|hit| hit.id)
    };
    assert_eq!([6.0, 2.0].map(picked), [Some(bench.selected()), None]);
}

#[test]
fn commands_edit_points_in_the_world_and_refuse_what_would_break_the_figure() {
    let bench = Bench::default();
    let id = bench.make("paths.add", json!({"shape": "polygon", "points": CORNER}));
    assert!(bench.refusal("paths.remove_point", json!({"index": 0})).contains("at least three points"));
    assert!(bench.refusal("paths.move_point", json!({"index": 3, "point": [0, 0, 0]})).contains("has 3 points"));
    bench.run("paths.insert_point", json!({"index": 3, "point": [1, 9, 6]}));
    bench.run("paths.remove_point", json!({"index": 1}));
    bench.order("paths.reverse");
    assert_eq!(points(&bench, id), [[1.0, 0.0, 6.0], CORNER[2], CORNER[0]]);
    bench.run("paths.add", json!({"shape": "rectangle", "points": [CORNER[2], CORNER[0]]}));
    assert_eq!(bench.get(bench.selected(), "size"), json!([6.0, 6.0]));
    assert!(bench.refusal("paths.remove_point", json!({"index": 0})).contains("no points that can be changed"));
}

#[test]
fn a_path_is_picked_along_its_line() {
    let bench = Bench::default();
    let id = bench.make("paths.add", json!({"points": CORNER}));
    let down = |x| Ray { origin: DVec3::new(x, 5.0, 3.0), direction: DVec3::NEG_Y };
    assert_eq!([7.1, 6.0].map(|x| bench.host.stage().pick(down(x), &|_| true).map(|hit| hit.id)), [Some(id), None]);
}
