//! Aligning, distributing, dropping, grouping and selecting.

use maquette_model::glam::{DQuat, DVec3};
use maquette_model::{Value, names};

use super::yard::Yard;

#[test]
fn aligning_goes_by_the_faces_of_objects_and_is_one_step() {
    let yard = Yard::new();
    let ids =
        [yard.cube([0.0, 1.0, 0.3]), yard.slab([5.0, 2.0, 7.0], [3.0, 1.0, 1.0]), yard.add("core.light", [2.0; 3])];
    for (command, expected) in [
        ("arrange.align.x_min", [0.0, 1.0, -0.5]),
        ("arrange.align.x_centre", [3.0; 3]),
        ("arrange.align.x_max", [6.0, 5.0, 6.5]),
    ] {
        yard.run(command, &ids);
        assert_eq!(ids.map(|id| yard.position(id)[0]), expected, "{command}");
        assert_eq!(yard.position(ids[0])[1..], [1.0, 0.3]);
        yard.undo();
        assert_eq!(ids.map(|id| yard.position(id)[0]), [0.0, 5.0, 2.0]);
    }
    assert!(yard.refusal("arrange.align.y_min", &ids[..1]).contains("two or more"));
}

#[test]
fn a_locked_object_stays_and_the_others_line_up_with_it() {
    let yard = Yard::new();
    let ids = [yard.cube([0.0; 3]), yard.cube([0.0, 0.0, 4.0]), yard.cube([0.0, 0.0, 9.0])];
    yard.set(ids[1], names::LOCKED, true);
    yard.run("arrange.align.z_min", &ids);
    assert_eq!(ids.map(|id| yard.position(id)[2]), [4.0; 3]);
    for command in ["arrange.drop", "arrange.group", "gizmos.nudge.left", "gizmos.turn.left"] {
        assert!(yard.refusal(command, &ids[1..2]).contains("locked"), "{command}");
    }
}

#[test]
fn distributing_leaves_equal_gaps_whatever_the_order_of_selection() {
    let yard = Yard::new();
    let wide = yard.slab([2.0, 0.0, 0.0], [3.0, 1.0, 1.0]);
    let ids = [yard.cube([11.0, 0.0, 0.0]), wide, yard.cube([0.0; 3]), yard.cube([3.0, 0.0, 0.0])];
    yard.run("arrange.distribute.x", &ids);
    assert_eq!(ids.map(|id| yard.position(id)[0]), [11.0, 4.0, 0.0, 8.0]);
    assert!(yard.refusal("arrange.distribute.x", &ids[..2]).contains("three or more"));
}

#[test]
fn a_dropped_pile_stacks_on_the_floor_and_falls_through_volumes() {
    let yard = Yard::new();
    yard.slab([0.0, -2.0, 0.0], [10.0, 0.2, 10.0]);
    yard.add("core.volume", [0.0; 3]);
    let ids = [yard.cube([0.7, 9.0, 0.0]), yard.cube([0.0, 4.0, 0.0]), yard.cube([20.0, 4.0, 0.0])];
    yard.run("arrange.drop", &ids);
    assert_eq!(ids.map(|id| yard.position(id)), [[0.7, -0.4, 0.0], [0.0, -1.4, 0.0], [20.0, 0.5, 0.0]]);
    let state = yard.host.document().state();
    yard.run("arrange.drop", &ids);
    assert!(yard.host.document().state() == state, "what is at rest stays there");
    yard.undo();
    assert_eq!(ids.map(|id| yard.position(id)[1]), [9.0, 4.0, 4.0]);
}

#[test]
fn a_drop_finds_a_post_lifts_what_is_sunk_and_slips_past_a_neighbour() {
    let yard = Yard::new();
    yard.slab([0.0, -0.5, 0.0], [40.0, 1.0, 40.0]);
    yard.slab([0.3, 1.0, 0.2], [0.3, 2.0, 0.3]);
    yard.cube([11.0, 0.5, 0.0]);
    let top = yard.slab([0.0, 5.0, 0.0], [3.0, 0.2, 3.0]);
    let ids = [top, yard.cube([5.0, 0.0, 0.0]), yard.cube([10.0, 3.0, 0.0]), yard.add("core.light", [-5.0, 3.0, 0.0])];
    yard.run("arrange.drop", &ids);
    assert_eq!(ids.map(|id| yard.position(id)[1]), [2.1, 0.5, 0.5, 0.0]);
}

#[test]
fn a_tilted_object_lands_on_its_edge_and_a_level_one_on_the_top_of_a_slope() {
    let yard = Yard::new();
    let (slope, level, tilted) =
        (yard.slab([0.0; 3], [9.0, 0.0, 9.0]), yard.cube([0.0, 5.0, 0.0]), yard.cube([20.0, 5.0, 0.0]));
    yard.set(slope, "rotation", DQuat::from_rotation_z(0.5_f64.atan()));
    yard.set(tilted, "rotation", DQuat::from_rotation_z(45_f64.to_radians()));
    yard.run("arrange.drop", &[level, tilted]);
    assert_eq!([level, tilted].map(|id| yard.position(id)[1]), [0.75, (0.5_f64.sqrt() * 1e6).round() / 1e6]);
}

#[test]
fn a_group_takes_the_place_and_centre_of_its_members_and_ungrouping_gives_them_back() {
    let yard = Yard::new();
    let [first, a, b, last] = [-9.0, 1.2, 3.9, 9.0].map(|x| yard.cube([x, 0.0, 2.0]));
    let [group] = yard.run("arrange.group", &[b, a])[..] else { panic!("the group is not selected") };
    assert_eq!((yard.children(None), yard.children(Some(group))), (vec![first, group, last], vec![a, b]));
    assert_eq!([group, a, b].map(|id| yard.position(id)), [2.55, 1.2, 3.9].map(|x| [x, 0.0, 2.0]));

    yard.set(group, "scale", DVec3::new(-2.0, 2.0, 2.0));
    yard.set(group, "gold", 3);
    assert_eq!(yard.run("arrange.ungroup", &[group]), [a, b]);
    assert_eq!(yard.children(None), [first, a, b, last]);
    assert_eq!((yard.position(b), yard.get::<DVec3>(b, "scale")), ([-0.15, 0.0, 2.0], DVec3::new(-2.0, 2.0, 2.0)));
    assert!(yard.host.console().take().iter().any(|message| message.text.contains("(gold)")));
    yard.undo();
    assert_eq!(yard.children(Some(group)), [a, b]);
    assert!(yard.refusal("arrange.ungroup", &[a]).contains("select a group"));
}

#[test]
fn a_group_of_pieces_on_the_grid_is_on_the_grid_and_goes_into_what_holds_them_all() {
    let yard = Yard::new();
    let [room, shelf] = [(); 2].map(|()| yard.add("core.group", [0.0; 3]));
    let [a, b] = [yard.cube([0.0; 3]), yard.cube([2.2, 0.0, 0.0])];
    yard.host.reparent(&[shelf, a], Some(room), None).unwrap();
    yard.host.reparent(&[b], Some(shelf), None).unwrap();
    let group = yard.run("arrange.group", &[a, b])[0];
    assert_eq!((yard.children(Some(room)), yard.position(group)), (vec![shelf, group], [1.0, 0.0, 0.0]));
}

#[test]
fn selecting_alike_goes_by_model_or_kind_and_passes_over_what_is_locked_or_hidden() {
    let yard = Yard::new();
    let [cube, twin, ball, locked, hidden] = [(); 5].map(|()| yard.cube([0.0; 3]));
    let [trigger, other, water] = [(); 3].map(|()| yard.add("core.volume", [0.0; 3]));
    yard.set(ball, "mesh", Value::asset("builtin:sphere"));
    yard.set(locked, names::LOCKED, true);
    yard.set(hidden, names::HIDDEN, true);
    yard.set(water, "kind", "water");
    assert_eq!(yard.run("arrange.select.same_model", &[cube]), [twin, cube]);
    assert_eq!(yard.run("arrange.select.same_model", &[trigger]), [other, trigger]);
    assert_eq!(yard.run("arrange.select.same_type", &[cube]), [twin, ball, cube]);
    assert_eq!(yard.run("arrange.select.invert", &[cube, water]), [twin, ball, trigger, other]);
}

#[test]
fn the_selection_walks_the_tree_and_its_inverse_never_holds_it() {
    let yard = Yard::new();
    let [a, b, outside] = [(); 3].map(|()| yard.cube([0.0; 3]));
    let group = yard.run("arrange.group", &[a, b])[0];
    assert_eq!(yard.run("arrange.select.children", &[group, outside]), [a, b, outside]);
    assert_eq!(yard.run("arrange.select.parent", &[a, b, outside]), [group, outside]);
    assert_eq!(yard.run("arrange.select.invert", &[a]), [b, outside]);
    assert_eq!(yard.run("arrange.select.invert", &[group]), [outside]);
}
