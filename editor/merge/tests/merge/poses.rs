//! One side reparents an object, and the other moves it.

use maquette_merge::merge;
use maquette_model::conflict::Conflict;
use maquette_model::glam::{DQuat, DVec3};
use maquette_model::{Op, Pose, World};

use crate::scenes::*;

/// A crate (3) at the root, a turned and scaled shelf (1), and a cart (2).
fn store() -> World {
    let shelf = [set(1, "position", DVec3::X * 10.0), set(1, "rotation", DQuat::from_rotation_y(0.7))];
    let rest = [set(1, "scale", DVec3::splat(2.0)), set(2, "position", DVec3::Z * 5.0), set(3, "position", DVec3::Y)];
    scene([create(1, 0), create(2, 0), create(3, 0)].into_iter().chain(shelf).chain(rest))
}

/// Reparents as the editor does, keeping the world pose.
fn reparent(world: &World, serial: u64, inside: u64) -> Vec<Op> {
    let matrix = world.world_from_local(parent(inside)).inverse() * world.world_from_local(Some(id(serial)));
    let Pose { position, rotation, scale } = Pose::from_affine(matrix, Pose::IDENTITY).tidied();
    let pose = [set(serial, "position", position), set(serial, "rotation", rotation), set(serial, "scale", scale)];
    [put(serial, inside, 0)].into_iter().chain(pose).collect()
}

fn assert_placed_alike(a: &World, b: &World, serial: u64) {
    let [a, b] = [a, b].map(|world| world.world_from_local(Some(id(serial))));
    assert!(a.abs_diff_eq(b, 1e-9), "{a} is not {b}");
}

#[test]
fn a_moved_object_lands_where_it_was_moved_to_under_its_new_parent() {
    let base = store();
    let shelved = edited(&base, reparent(&base, 3, 1));
    let moved =
        edited(&base, [set(3, "position", DVec3::new(1.0, 2.0, 3.0)), set(3, "rotation", DQuat::from_rotation_x(1.0))]);
    for (ours, theirs) in [(&shelved, &moved), (&moved, &shelved)] {
        let result = merge(&base, ours, theirs).unwrap();
        assert_eq!((result.conflicts, result.world.record(id(3)).unwrap().parent), (Vec::new(), parent(1)));
        assert_placed_alike(&result.world, &moved, 3);
    }
}

#[test]
fn a_move_goes_along_with_a_new_parent_that_was_moved_afterwards() {
    let base = store();
    let ours = reparent(&base, 3, 2).into_iter().chain([set(2, "position", DVec3::Z * 6.0)]);
    let result = merged(&base, ours, [set(3, "position", DVec3::Y * 2.0)]);
    assert_eq!(result.conflicts, []);
    assert_eq!(result.world.world_from_local(Some(id(3))).translation, DVec3::new(0.0, 2.0, 1.0));
}

#[test]
fn two_real_moves_conflict_in_the_space_of_the_new_parent() {
    let base = store();
    let theirs = reparent(&base, 3, 2).into_iter().chain([set(3, "position", DVec3::X)]);
    let result = merged(&base, [set(3, "position", DVec3::Y * 2.0)], theirs);
    assert_eq!(result.conflicts, [(id(3), clash("position", DVec3::new(0.0, 2.0, -5.0), DVec3::X))]);
}

#[test]
fn contested_or_crossed_parents_leave_everything_where_it_was() {
    let base = store();
    for (ours, theirs) in [((3, 2), (3, 1)), ((3, 1), (1, 3))] {
        let result = merged(&base, reparent(&base, ours.0, ours.1), reparent(&base, theirs.0, theirs.1));
        assert!(!result.conflicts.is_empty());
        assert!(result.conflicts.iter().all(|(_, conflict)| matches!(conflict, Conflict::Parent { .. })), "{result:?}");
        (1..=3).for_each(|serial| assert_placed_alike(&result.world, &base, serial));
    }
}
