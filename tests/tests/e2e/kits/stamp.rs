//! The stamp.

use maquette_model::Value;
use maquette_model::glam::DVec3;
use serde_json::json;

use crate::blockout::bench::{Bench, labels};
use crate::window::designer::Designer;

/// A scene beside a tile with a small lip, a wall about its middle, and a wall that starts at its origin.
pub fn with_kit() -> Bench {
    let bench = Bench::default();
    for (name, [left, right], height, half_depth) in
        [("tile", [-2.02, 2.02], 0.1, 2.0), ("wall", [-2.0, 2.0], 3.0, 0.25), ("fence", [0.0, 4.0], 1.0, 0.25)]
    {
        let corners = [(left, -1.0), (left, 1.0), (right, 1.0), (right, -1.0)];
        let top: String = corners.map(|(x, z)| format!("v {x} {height} {}\n", z * half_depth)).concat();
        bench.sandbox.write(format!("{name}.obj"), format!("{top}v {left} 0 0\nf 1 2 3 4\nf 1 5 2\n"));
    }
    bench.host.save(Some(&bench.sandbox.path("level.mq.json")), maquette_host::Overwrite::Never).unwrap();
    bench
}

pub fn positions(bench: &Bench) -> Vec<[f64; 3]> {
    bench.objects().into_iter().map(|id| bench.position(id)).collect()
}

#[test]
fn a_drag_fills_a_rectangle_in_one_step_and_a_second_adds_only_what_is_missing() {
    let bench = with_kit();
    bench.run("kits.stamp", json!({"asset": "tile.obj"}));
    bench.drag([0.3, 0.0, -0.4], [4.5, 0.0, -4.2]);
    assert_eq!(positions(&bench), [[0.0; 3], [4.0, 0.0, 0.0], [0.0, 0.0, -4.0], [4.0, 0.0, -4.0]]);
    bench.order("kits.stamp.turn");
    assert_eq!(labels(bench.hover([0.0; 3])), ["Already there"]);
    bench.drag([-4.0, 0.0, 0.0], [4.0, 0.0, 0.0]);
    assert_eq!(positions(&bench)[4..], [[-4.0, 0.0, 0.0]]);
    (0..2).for_each(|_| bench.order("edit.undo"));
    assert_eq!(bench.objects(), []);
}

#[test]
fn the_stamp_in_hand_follows_copies_that_are_carried_away_deleted_and_brought_back() {
    let bench = with_kit();
    bench.run("kits.stamp", json!({"asset": "tile.obj"}));
    bench.drag([0.0; 3], [4.0, 0.0, 0.0]);
    bench.order("arrange.group");
    let taken = || [0.0, 8.0].map(|z| labels(bench.hover([0.0, 0.0, z])) == ["Already there"]);
    assert_eq!(taken(), [true, false]);
    let group = bench.selected();
    bench.set(group, "position", DVec3::from(bench.position(group)) + DVec3::Z * 8.0);
    assert_eq!(taken(), [false, true]);
    bench.order("edit.delete");
    assert_eq!(taken(), [false, false]);
    bench.order("edit.undo");
    assert_eq!(taken(), [false, true]);
}

#[test]
fn the_ghost_is_shown_but_is_no_object_and_goes_with_the_tool() {
    let bench = with_kit();
    bench.run("kits.stamp", json!({"asset": "wall.obj", "floor": 1}));
    bench.order("kits.stamp.turn");
    bench.hover([2.1, 1.0, 0.0]);
    let ghost = bench.host.stage().bounds().unwrap();
    assert!(ghost.max.abs_diff_eq(DVec3::new(2.25, 4.0, 2.0), 1e-4) && bench.objects().is_empty(), "{ghost:?}");
    bench.order("tool.none");
    assert!(bench.host.stage().bounds().is_none());
}

#[test]
fn a_wall_turns_to_follow_a_line_and_the_floor_rises_by_its_height() {
    let bench = with_kit();
    bench.run("kits.stamp", json!({"asset": "wall.obj"}));
    bench.hover([0.0; 3]);
    bench.order("kits.stamp.up");
    bench.drag([0.0, 3.0, 0.0], [0.7, 3.0, -8.0]);
    assert_eq!(positions(&bench), [0.0, -4.0, -8.0].map(|z| [0.0, 3.0, z]));
    assert_eq!(bench.extent(bench.selected()), [[-0.25, 3.0, -10.0], [0.25, 6.0, -6.0]]);
}

#[test]
fn an_outline_of_walls_is_a_closed_room_wherever_their_origin_is() {
    for asset in ["wall.obj", "fence.obj"] {
        for (depth, turns) in [(8, 0), (-8, 0), (8, 1), (-8, 3)] {
            let bench = with_kit();
            bench.run(
                "kits.stamp",
                json!({"asset": asset, "from": [0, 0, 0], "to": [12, 0, depth], "turns": turns, "fill": "outline"}),
            );
            let middle = |id| bench.extent(id).map(DVec3::from).iter().sum::<DVec3>() / 2.0;
            let mut middles: Vec<_> =
                bench.objects().into_iter().map(middle).map(|at| [at.x as i32, at.z.abs() as i32]).collect();
            middles.sort_unstable();
            assert_eq!(
                middles,
                [[0, 2], [0, 6], [2, 0], [2, 8], [6, 0], [6, 8], [10, 0], [10, 8], [12, 2], [12, 6]],
                "{asset}"
            );
        }
    }
}

#[test]
fn the_eraser_takes_only_unlocked_copies_of_the_piece_on_this_floor() {
    let bench = with_kit();
    for (asset, floor) in [("tile.obj", 3), ("wall.obj", 0), ("tile.obj", 0)] {
        bench.run("kits.stamp", json!({"asset": asset, "from": [0, 0, 0], "to": [8, 0, 0], "floor": floor}));
    }
    let all = bench.objects();
    bench.set(all[6], "editor_locked", true);
    bench.run("kits.stamp", json!({"asset": bench.sandbox.path("tile.obj"), "erase": true}));
    bench.drag([0.5, 0.0, 0.5], [4.5, 0.0, 1.0]);
    assert_eq!(bench.objects(), [&all[..7], &all[8..]].concat());
}

#[test]
fn the_piece_is_whatever_was_last_chosen_selected_or_picked_up() {
    let bench = with_kit();
    let stamped = |x: f64| {
        bench.click([x, 0.0, 0.0]);
        ["mesh", "scale"].map(|name| bench.get(bench.selected(), name))
    };
    let browse =
        |asset: &str| bench.host.set_setting("~assets.chosen", Some(&Value::list([Value::asset(asset)]))).unwrap();
    browse("wall.obj");
    let cube = bench.make("create.core.mesh", json!({"properties": {"scale": [2, 2, 2], "position": [0, 1, -6]}}));
    bench.order("tool.kits.stamp");
    assert_eq!(stamped(-8.0), [json!("builtin:cube"), json!([2.0, 2.0, 2.0])]);
    browse("tile.obj");
    assert_eq!(stamped(0.0), [json!("tile.obj"), json!([1.0, 1.0, 1.0])]);
    bench.hover(bench.position(cube));
    bench.order("kits.stamp.pick");
    assert_eq!((stamped(8.0)[0].clone(), bench.position(bench.selected())[1]), (json!("builtin:cube"), 1.0));
}

#[test]
fn a_prefab_is_stamped_by_its_own_size() {
    let (bench, maker) = (with_kit(), Bench::default());
    maker.shape("box", [0.0; 3], [3.0; 3]);
    maker.host.save(Some(&bench.sandbox.path("block.mq.json")), maquette_host::Overwrite::Never).unwrap();
    (0..2).for_each(|_| bench.run("kits.stamp", json!({"asset": "block.mq.json", "from": [0, 0, 0], "to": [6, 0, 0]})));
    let instances: Vec<_> = bench.host.document().world().children(None).map(|record| record.id).collect();
    assert_eq!(instances.into_iter().map(|id| bench.position(id)[0]).collect::<Vec<_>>(), [0.0, 3.0, 6.0]);
}

#[test]
fn what_cannot_be_stamped_is_explained() {
    let bench = with_kit();
    for (arguments, words) in [
        (json!({"from": [0, 0, 0]}), "give an `asset`"),
        (json!({"asset": "notes.txt"}), "notes.txt is not a model"),
        (json!({"asset": "gone.obj", "from": [0, 0, 0]}), "gone.obj has no size"),
        (json!({"asset": "tile.obj", "from": [0, 0, 0], "to": [1e9, 0, 1e9]}), "too many"),
        (json!({"asset": "tile.obj", "fill": "circle"}), "one of auto, line"),
    ] {
        let refusal = bench.refusal("kits.stamp", arguments);
        assert!(refusal.contains(words), "{refusal}");
    }
    assert_eq!(bench.objects(), []);
}

#[test]
fn while_the_stamp_is_held_its_keys_come_before_those_that_move_the_selection() {
    let mut designer = Designer::with_cubes(&["Crate", "Second", "Third", "Fourth"]);
    designer.click_at(designer.at([0.0; 3]));
    [egui::Key::K, egui::Key::PageUp, egui::Key::R].into_iter().for_each(|key| designer.press(key));
    designer.click_at(designer.at([0.0, 1.0, 0.0]));
    assert_eq!(["Crate", "cube"].map(|name| designer.position(name)), [[0.0; 3], [0.0, 1.0, 0.0]]);
    assert_ne!(designer.value("cube", "rotation"), designer.value("Crate", "rotation"));
}

#[test]
fn one_node_of_a_file_is_a_piece_of_its_own() {
    let bench = Bench::default();
    let nodes = json!([{"mesh": 0, "name": "Small"}, {"mesh": 0, "name": "Large", "scale": [2, 2, 2], "translation": [9, 0, 0]}]);
    // The triangle (0, 0, 0), (0, 0, 1), (1, 0, 0).
    let uri = "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAAAAAAAAAAAAAIA/AACAPwAAAAAAAAAA";
    let kit = json!({
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0, 1]}], "nodes": nodes,
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 0, 1]}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36, "uri": uri}],
    });
    let file = bench.sandbox.write("kit.gltf", kit.to_string());
    for node in [1, 0, 1] {
        bench.run(
            "kits.stamp",
            json!({"asset": format!("{}#node/{node}", file.display()), "from": [0, 0, 0], "to": [2, 0, 0]}),
        );
    }
    assert_eq!(positions(&bench).iter().map(|[x, ..]| *x).collect::<Vec<_>>(), [0.0, 2.0, 0.0, 1.0, 2.0]);
}

#[test]
fn a_room_dragged_over_a_floor_stands_on_its_edges() {
    let bench = with_kit();
    bench.run("kits.stamp", json!({"asset": "wall.obj", "fill": "outline"}));
    bench.drag([-2.2, 0.0, -1.9], [5.8, 0.0, 2.3]);
    let bounds = bench.host.bounds_of(&bench.objects()).unwrap();
    assert_eq!(bench.objects().len(), 6);
    assert!(bounds.min.abs_diff_eq(DVec3::new(-2.25, 0.0, -2.25), 1e-4), "{bounds:?}");
    assert!(bounds.max.abs_diff_eq(DVec3::new(6.25, 3.0, 2.25), 1e-4), "{bounds:?}");
}

#[test]
fn a_doorway_replaces_the_wall_that_it_is_stamped_on_and_nothing_else() {
    let bench = with_kit();
    bench.sandbox.write("doorway.obj", bench.sandbox.read("wall.obj"));
    for (asset, turns) in [("tile.obj", 0), ("wall.obj", 1), ("wall.obj", 0)] {
        bench.run("kits.stamp", json!({"asset": asset, "from": [0, 0, 0], "turns": turns}));
    }
    let before = bench.objects();
    bench.run("kits.stamp", json!({"asset": "doorway.obj"}));
    assert_eq!(labels(bench.hover([0.0; 3])), ["Replaces wall"]);
    bench.click([0.0; 3]);
    assert_eq!(bench.objects(), [before[0], before[1], bench.selected()]);
    bench.order("edit.undo");
    bench.run("kits.stamp", json!({"asset": "doorway.obj", "from": [0, 0, 0], "replace": false}));
    assert_eq!(bench.objects()[..3], before);
}
