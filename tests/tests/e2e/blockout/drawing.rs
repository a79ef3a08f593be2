//! Drawing and pushing shapes with the pointer.

use maquette_model::glam::{DQuat, DVec3};
use maquette_stage::Ray;
use serde_json::json;

use super::bench::{Bench, labels, rounded};
use crate::window::designer::Designer;

#[test]
fn a_footprint_and_a_height_make_a_box_on_the_grid_in_one_step() {
    let bench = Bench::default();
    bench.order("tool.blockout.draw");
    assert_eq!(labels(bench.pull([-0.1, 0.0, 0.1], [4.1, 0.0, 1.9])), ["4 m", "2 m"]);
    bench.hover([4.1, 0.0, 1.9]);
    assert_eq!(labels(bench.hover([4.1, 1.4, 1.9])), ["4 m", "1.5 m", "2 m"]);
    bench.click([4.1, 2.6, 1.9]);
    assert_eq!(bench.extent(bench.selected()), [[0.0; 3], [4.0, 2.5, 2.0]]);
    bench.order("edit.undo");
    assert_eq!(bench.objects(), []);
}

#[test]
fn ctrl_draws_off_the_grid_and_a_line_is_a_wall_of_the_last_height() {
    let mut bench = Bench::default();
    bench.order("tool.blockout.draw");
    bench.keys.ctrl = true;
    bench.drag([0.13, 0.0, 0.0], [1.27, 0.0, 1.0]);
    bench.click([1.27, 2.0, 1.0]);
    assert_eq!(bench.extent(bench.selected()), [[0.13, 0.0, 0.0], [1.27, 2.0, 1.0]]);
    bench.keys.ctrl = false;
    bench.drag([-4.0, 0.0, 5.0], [4.0, 0.0, 5.0]);
    bench.click([4.0, 0.0, 5.0]);
    assert_eq!(bench.extent(bench.selected()), [[-4.0, 0.0, 5.0], [4.0, 2.0, 5.5]]);
}

#[test]
fn a_shape_that_is_undone_while_it_rises_is_gone_and_a_click_draws_nothing() {
    let bench = Bench::default();
    bench.order("tool.blockout.draw");
    bench.drag([0.0; 3], [2.0, 0.0, 2.0]);
    assert_eq!(bench.objects().len(), 1);
    bench.order("edit.undo");
    bench.click([2.0, 2.0, 2.0]);
    assert_eq!((bench.objects(), bench.host.document().next_undo().is_some()), (vec![], false));
}

#[test]
fn a_ramp_rises_the_way_that_it_was_dragged() {
    for way in [DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z] {
        let mut bench = Bench::default();
        bench.look_from(DVec3::Y);
        bench.order("blockout.draw.ramp");
        let across = way.cross(DVec3::Y);
        bench.drag([0.0; 3], (way * 6.0 + across * 2.0).into());
        let down = Ray { origin: way * 5.0 + across + DVec3::Y * 9.0, direction: DVec3::NEG_Y };
        assert_eq!(rounded(bench.host.cast(down, &|_| true).unwrap().point.y), 2.5, "{way}");
    }
}

#[test]
fn a_side_view_draws_a_profile() {
    let mut bench = Bench::default();
    bench.look_from(DVec3::X);
    bench.order("blockout.draw.stairs");
    bench.drag([0.0, 0.0, 1.0], [0.0, 2.0, 5.0]);
    assert_eq!(
        (bench.extent(bench.selected()), bench.volume(bench.selected())),
        ([[0.0, 0.0, 1.0], [3.0, 2.0, 5.0]], 13.5)
    );
}

#[test]
fn pushing_into_a_wall_at_any_angle_cuts_a_doorway_and_pulling_out_adds_to_it() {
    for angle in [0.0, 30.0_f64] {
        let (bench, turn) = (Bench::default(), DQuat::from_rotation_y(angle.to_radians()));
        let wall = bench.shape("box", [0.0; 3], [6.0, 4.0, 0.5]);
        bench.set(wall, "rotation", turn);
        let on_wall = |x, y, z| (turn * DVec3::new(x, y, z)).to_array();
        bench.order("tool.blockout.draw");
        bench.drag(on_wall(1.0, 0.1, 0.5), on_wall(2.5, 2.0, 0.5));
        bench.click(on_wall(2.5, 2.0, 0.0));
        assert_eq!((bench.volume(wall), bench.get(bench.selected(), "role")), (10.5, json!("cutter")));
        bench.drag(on_wall(4.0, 1.0, 0.5), on_wall(5.0, 2.0, 0.5));
        bench.click(on_wall(5.0, 2.0, 2.5));
        assert_eq!((bench.volume(wall), bench.volume(bench.selected())), (10.5, 2.0));
    }
}

#[test]
fn a_face_is_pulled_onto_the_grid_and_never_through_the_far_side() {
    let bench = Bench::default();
    let id = bench.shape("box", [0.0; 3], [2.2, 2.0, 2.0]);
    bench.order("tool.blockout.push");
    bench.click([2.2, 0.5, 0.5]);
    assert_eq!(bench.extent(id)[1], [2.2, 2.0, 2.0]);
    bench.drag([2.2, 0.5, 0.5], [4.1, 0.5, 0.5]);
    assert_eq!(bench.extent(id)[1], [4.0, 2.0, 2.0]);
    bench.drag([0.5, 2.0, 1.5], [0.5, -5.0, 1.5]);
    assert_eq!(bench.extent(id), [[0.0; 3], [4.0, 0.5, 2.0]]);
    bench.order("edit.undo");
    assert_eq!(bench.extent(id)[1], [4.0, 2.0, 2.0]);
}

#[test]
fn the_side_of_a_hole_resizes_its_cutter() {
    let bench = Bench::default();
    let wall = bench.shape("box", [0.0; 3], [8.0, 3.0, 1.0]);
    bench.run("blockout.add", json!({"from": [3, 0, 0], "to": [6, 2, 1], "cut": true}));
    bench.order("edit.deselect");
    bench.order("tool.blockout.push");
    bench.drag([3.0, 0.5, 0.8], [1.0, 0.5, 0.8]);
    assert_eq!((bench.volume(wall), bench.position(bench.selected())), (14.0, [1.0, 0.0, 0.0]));
}

#[test]
fn from_above_the_nearest_side_is_pulled_or_extruded() {
    let mut bench = Bench::default();
    let id = bench.shape("box", [0.0; 3], [4.0; 3]);
    bench.look_from(DVec3::Y);
    bench.order("tool.blockout.push");
    bench.drag([0.2, 4.0, 1.0], [-1.8, 4.0, 1.0]);
    bench.order("blockout.push.extrude");
    bench.drag([1.0, 4.0, 3.8], [1.0, 4.0, 4.8]);
    assert_eq!(
        [id, bench.selected()].map(|id| bench.extent(id)),
        [[[-2.0, 0.0, 0.0], [4.0; 3]], [[-2.0, 0.0, 4.0], [4.0, 4.0, 5.0]]]
    );
}

#[test]
fn with_no_tool_shift_pulls_a_face_of_the_selected_shape_only() {
    let mut bench = Bench::default();
    let ids = [-6.0, 0.0].map(|x| bench.shape("box", [x, 0.0, 0.0], [x + 4.0, 4.0, 4.0]));
    bench.keys.shift = true;
    [-2.5, 3.5].into_iter().for_each(|x| bench.drag([x, 3.5, 4.0], [x, 3.5, 5.0]));
    assert_eq!(ids.map(|id| bench.volume(id)), [64.0, 80.0]);
}

#[test]
fn a_designer_draws_a_box_with_b_and_the_mouse() {
    let mut designer = Designer::with_cubes(&[]);
    designer.point_at(designer.at([0.0; 3]));
    designer.press(egui::Key::B);
    designer.drag(designer.at([-1.0, 0.0, -1.0]), designer.at([1.0, 0.0, 0.5]));
    designer.click_at(designer.at([1.0, 1.0, 0.5]));
    designer.press(egui::Key::Escape);
    assert_eq!(designer.value("Box", "size"), Some(DVec3::new(2.0, 1.0, 1.5).into()));
    assert_eq!(designer.host().active_tool(), None);
}

#[test]
fn the_grid_can_be_changed_with_the_tool_in_hand() {
    let mut designer = Designer::with_cubes(&[]);
    designer.choose(&["Draw shapes", "0.5 m", "2 m"]);
    assert_eq!(designer.host().setting("snap.grid"), Some(2.0.into()));
}

#[test]
fn a_shape_drawn_on_a_thin_floor_tile_stays_on_the_grid() {
    let bench = Bench::default();
    let tile = bench.host.create("core.mesh", None, &[]).unwrap();
    bench.set(tile, "scale", DVec3::new(20.0, 0.1, 20.0));
    bench.order("tool.blockout.draw");
    bench.drag([0.0, 0.05, 0.0], [4.0, 0.05, 2.0]);
    bench.click([4.0, 2.0, 2.0]);
    assert_eq!(bench.extent(bench.selected()), [[0.0; 3], [4.0, 2.0, 2.0]]);
}
