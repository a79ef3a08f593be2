//! One side has a newer plugin.

use maquette_merge::{Merged, merge};
use maquette_model::conflict::Conflict;
use maquette_model::{Op, World};

use crate::scenes::*;

fn upgraded(base: &World, defaults: &[(&str, i64)], migration: impl IntoIterator<Item = Op>) -> World {
    let mut world = edited(base, base.records().map(|record| retype(record.id.serial(), "door", 2)));
    world.declare(declaration("door", 2, defaults));
    edited(&world, migration)
}

fn either_way(base: &World, a: &World, b: &World) -> [Merged; 2] {
    [merge(base, a, b).unwrap(), merge(base, b, a).unwrap()]
}

#[test]
fn a_new_default_changes_no_value_that_the_other_side_chose() {
    let base = scene([create(1, 0), create(2, 0), set(2, "health", 5_i64), create(3, 0), create(5, 0)]);
    let new = upgraded(&base, &[("health", 20)], [1, 3, 5].map(|serial| set(serial, "health", 10_i64)));
    let old = edited(&base, [set(1, "health", 7_i64), unset(2, "health"), create(4, 0), delete(5)]);
    for Merged { world, conflicts } in either_way(&base, &old, &new) {
        assert_eq!((conflicts, world.len()), (Vec::new(), 4));
        assert_eq!(world.declaration("door".into()), new.declaration("door".into()));
        assert_eq!(
            [1, 2, 3, 4].map(|serial| value(&world, serial, "health")),
            [7_i64, 10, 10, 10].map(|n| Some(n.into()))
        );
        assert_eq!([3, 4].map(|serial| world.record(id(serial)).unwrap().version), [2, 1]);
    }
}

#[test]
fn an_edit_to_a_renamed_property_waits_for_migration_or_conflicts() {
    let base = scene([create(1, 0), create(2, 0)]);
    let new = upgraded(&base, &[("life", 10)], [set(2, "name", "Exit")]);
    let old = edited(&base, [set(1, "health", 7_i64), set(2, "health", 7_i64)]);
    for Merged { world, conflicts } in either_way(&base, &old, &new) {
        assert_eq!((world.record(id(1)).unwrap().version, value(&world, 1, "health")), (1, Some(7_i64.into())));
        assert!(matches!(conflicts[..], [(at, Conflict::Property { name, .. })] if at == id(2) && &*name == "health"));
    }
}

#[test]
fn defaults_changed_differently_conflict_on_the_objects_that_rely_on_them() {
    let base = scene([create(1, 0), create(2, 0), set(2, "health", 5_i64)]);
    let [ours, theirs] = [20, 30].map(|health| upgraded(&base, &[("health", health)], []));
    let conflict = Conflict::Property { name: "health".into(), ours: None, theirs: Some(30_i64.into()) };
    assert_eq!(merge(&base, &ours, &theirs).unwrap().conflicts, [(id(1), conflict)]);
}
