//! Deletions and moves that meet other changes.

use maquette_merge::merge;
use maquette_model::conflict::{Conflict, Side};
use maquette_model::{Id, Order, World};

use crate::scenes::*;

/// Each object's serial and its parent's.
fn links(world: &World) -> Vec<(u64, u64)> {
    records(world).iter().map(|record| (record.id.serial(), record.parent.map_or(0, |id| id.serial()))).collect()
}

/// Each contested deletion's serial, who made it, and the serials that it spares.
fn deletions(conflicts: &[(Id, Conflict)]) -> Vec<(u64, Side, Vec<u64>)> {
    let deletion = |(id, conflict): &(Id, Conflict)| match conflict {
        Conflict::Deleted { by, spared } => {
            Some((id.serial(), *by, spared.iter().map(|one| one.id.serial()).collect()))
        }
        _ => None,
    };
    conflicts.iter().filter_map(deletion).collect()
}

fn house() -> World {
    scene([create(1, 0), create(2, 1), create(3, 2), create(4, 1), create(5, 0)])
}

#[test]
fn any_work_inside_a_deleted_subtree_keeps_all_of_it_and_marks_only_its_top() {
    let (base, gone) = (house(), edited(&house(), [3, 2, 4, 1].map(delete)));
    for work in [set(2, "health", 1_i64), retype(3, "gate", 1), create(6, 3), put(5, 2, 0), put(4, 2, 0)] {
        let spared = Vec::from_iter((work.id() == id(5)).then_some(5));
        let kept = edited(&base, [work]);
        for (ours, theirs, by) in [(&gone, &kept, Side::Ours), (&kept, &gone, Side::Theirs)] {
            let result = merge(&base, ours, theirs).unwrap();
            assert_eq!(links(&result.world), links(&kept));
            assert_eq!(deletions(&result.conflicts), [(1, by, spared.clone())]);
            assert_eq!(result.conflicts.len(), 1);
        }
    }
}

#[test]
fn a_deletion_wins_over_a_reordering() {
    let result = merged(&house(), [delete(4)], [put(4, 1, 0)]);
    assert!(result.conflicts.is_empty() && !result.world.contains(id(4)));
}

#[test]
fn a_child_taken_out_before_the_deletion_merges_cleanly() {
    let result = merged(&house(), [put(3, 0, 9), delete(2)], [set(3, "health", 1_i64)]);
    assert_eq!((links(&result.world), result.conflicts), (vec![(1, 0), (3, 0), (4, 1), (5, 0)], Vec::new()));
    assert_eq!(value(&result.world, 3, "health"), Some(1_i64.into()));
}

#[test]
fn crossed_parents_keep_our_tree_and_hold_both_sides_of_each_link() {
    let result = merged(&house(), [put(1, 5, 0)], [put(5, 3, 0)]);
    assert_eq!(links(&result.world), [(1, 5), (2, 1), (3, 2), (4, 1), (5, 0)]);
    let link = |ours, theirs| Conflict::Parent { ours: parent(ours), theirs: parent(theirs) };
    assert_eq!(result.conflicts, [(id(1), link(5, 0)), (id(5), link(0, 3))]);
}

#[test]
fn their_parent_in_a_conflict_is_kept_even_if_we_deleted_it() {
    let result = merged(&house(), [put(5, 2, 0), delete(4)], [put(5, 4, 0)]);
    let moved = Conflict::Parent { ours: parent(2), theirs: parent(4) };
    assert_eq!(deletions(&result.conflicts), [(4, Side::Ours, vec![5])]);
    assert_eq!(result.conflicts[1..], [(id(5), moved)]);
}

#[test]
fn reorderings_never_conflict_and_yield_to_a_move() {
    let result = merged(&house(), [put(4, 1, 0), put(3, 2, 7)], [put(4, 1, 1), put(3, 5, 8)]);
    assert_eq!(result.conflicts, []);
    assert_eq!([4, 3].map(|serial| result.world.record(id(serial)).unwrap().order.clone()), [0, 8].map(Order::nth));
}

#[test]
fn one_id_added_twice_conflicts_only_where_the_two_differ() {
    let ours = [create(6, 0), set(6, "name", "Trap"), set(6, "health", 1_i64)];
    let result = merged(&house(), ours, [create(6, 0), set(6, "name", "Trap")]);
    let health = Conflict::Property { name: "health".into(), ours: Some(1_i64.into()), theirs: None };
    assert_eq!(result.conflicts, [(id(6), health)]);
}

#[test]
fn a_deletion_inside_a_spared_object_is_a_conflict_of_its_own() {
    let result = merged(&house(), [delete(5), delete(3)], [put(2, 5, 0), set(3, "health", 1_i64)]);
    assert_eq!(deletions(&result.conflicts), [(3, Side::Ours, vec![]), (5, Side::Ours, vec![2])]);
}

#[test]
fn our_move_that_would_make_a_cycle_of_their_parent_is_a_conflict_too() {
    let result = merged(&house(), [put(4, 2, 0), put(5, 4, 0)], [put(4, 5, 0)]);
    let link = |ours, theirs| Conflict::Parent { ours: parent(ours), theirs: parent(theirs) };
    assert_eq!(result.conflicts, [(id(4), link(2, 5)), (id(5), link(4, 0))]);
}
