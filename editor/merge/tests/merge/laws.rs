//! What holds for any scenes, on seeded random ones small enough that edits often collide.

use maquette_merge::{describe, diff, in_order_of, merge, ops_between};
use maquette_model::conflict::{Conflict, PROPERTY};
use maquette_model::glam::DVec3;
use maquette_model::{Id, Op, Value, World};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::scenes::*;

const OBJECTS: u64 = 7;

/// Edits whose values merge whole.
fn plain_op() -> impl Strategy<Value = Op> {
    let (object, place, name) = (|| 1..=OBJECTS + 2, || 0..=OBJECTS, || select(&["health", "keys"][..]));
    prop_oneof![
        2 => (object(), place()).prop_map(|(object, inside)| create(object, inside)),
        3 => object().prop_map(delete),
        4 => (object(), name(), 8..12_i64).prop_map(|(object, name, value)| set(object, name, value)),
        1 => (object(), name()).prop_map(|(object, name)| unset(object, name)),
        5 => (object(), place(), 0..3_usize).prop_map(|(object, inside, at)| put(object, inside, at)),
        1 => (object(), select(&["door", "gate", "hatch"][..])).prop_map(|(object, to)| retype(object, to, 1)),
    ]
}

fn any_op() -> impl Strategy<Value = Op> {
    let object = || 1..=OBJECTS;
    prop_oneof![
        12 => plain_op(),
        3 => (object(), select(&["position", "scale"][..]), 0..3_u8)
            .prop_map(|(object, name, size)| set(object, name, DVec3::splat(size.into()))),
        2 => (object(), 0..2_i32, vec(0..3_u16, 2..4)).prop_map(|(object, x, cells)| set(object, "tiles", blob(&[(x, &cells)]))),
        1 => (object(), select(&["a", "b"][..]), any::<bool>())
            .prop_map(|(object, key, yes)| set(object, "keys", Value::map([(key, yes.into())]))),
        1 => (object(), 1..4_u32).prop_map(|(object, version)| retype(object, "door", version)),
        1 => (object(), 0..2_i64).prop_map(|(object, n)| set(object, PROPERTY, Conflict::write_all(&[clash("old", n, 2_i64)]))),
    ]
}

fn linking_op() -> impl Strategy<Value = Op> {
    let object = || 1..=OBJECTS + 2;
    prop_oneof![2 => plain_op(), 1 => (object(), object()).prop_map(|(from, to)| set(from, "link", id(to)))]
}

/// Applies those of `ops` that can be applied.
fn tried(world: &World, ops: &[Op]) -> World {
    let mut world = world.clone();
    ops.iter().for_each(|op| drop(world.apply(op.clone())));
    world
}

fn start(ops: &[Op]) -> World {
    tried(&scene((1..=OBJECTS).map(|serial| create(serial, 0))), ops)
}

/// A base and two branches of it, each of which may have changed the declaration of doors.
fn branches<S: Strategy<Value = Op>>(op: fn() -> S, redeclares: f64) -> impl Strategy<Value = [World; 3]> {
    let branch = move || (vec(op(), 0..14), (0.0..1.0, 1..4_u32, select(&["health", "life"][..]), 9..12_i64));
    (vec(op(), 0..10), branch(), branch()).prop_map(move |(ops, ours, theirs)| {
        let base = start(&ops);
        let [ours, theirs] = [ours, theirs].map(|(ops, (chance, version, name, default))| {
            let mut world = tried(&base, &ops);
            if chance < redeclares {
                world.declare(declaration("door", version, &[(name, default)]));
            }
            world
        });
        [base, ours, theirs]
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 600,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_change_on_one_side_or_alike_on_both_is_the_result([base, x, _] in branches(any_op, 0.3)) {
        for (ours, theirs) in [(&x, &base), (&base, &x), (&x, &x)] {
            let result = merge(&base, ours, theirs).unwrap();
            prop_assert_eq!(result.conflicts, []);
            prop_assert_eq!(records(&result.world), records(&x));
            prop_assert_eq!(diff(&result.world, &x), []);
        }
    }

    #[test]
    fn disjoint_edits_commute_with_no_conflict(setup in vec(plain_op(), 0..10), ops in vec(any_op(), 0..30)) {
        // One side has the tree and health, and the other has every other value and adds objects at the root.
        let base = start(&setup);
        let (mut a, mut b) = (Vec::new(), vec![create(20, 0), create(21, 20)]);
        for op in ops.into_iter().filter(|op| base.contains(op.id())) {
            match &op {
                Op::Set { name, .. } if &**name != "health" => b.push(op),
                Op::Set { .. } | Op::Move { .. } => a.push(op),
                _ => {}
            }
        }
        let (x, y) = (tried(&base, &a), tried(&base, &b));
        for (ours, theirs) in [(&x, &y), (&y, &x)] {
            let result = merge(&base, ours, theirs).unwrap();
            prop_assert_eq!(result.conflicts, []);
            prop_assert_eq!(records(&result.world), records(&tried(&x, &b)));
        }
    }

    #[test]
    fn the_result_is_a_tree_that_holds_its_conflicts([base, ours, theirs] in branches(any_op, 0.3)) {
        let result = merge(&base, &ours, &theirs).unwrap();
        let world = &result.world;
        prop_assert_eq!(world.descendants(None).count(), world.len());
        for (id, conflict) in &result.conflicts {
            prop_assert!(held(world, *id).contains(conflict));
            prop_assert!(describe(world, *id, conflict, &|_| None).contains(&id.to_string()));
            if let Conflict::Parent { ours, theirs } = conflict {
                prop_assert!(world.record(*id).unwrap().parent == *ours && theirs.is_none_or(|id| world.contains(id)));
            }
        }
        prop_assert_eq!(records(&merge(&base, &ours, &theirs).unwrap().world), records(world));
    }

    #[test]
    fn nothing_that_either_side_did_is_missing([base, ours, theirs] in branches(plain_op, 0.0)) {
        let world = merge(&base, &ours, &theirs).unwrap().world;
        for record in ours.records().chain(theirs.records()) {
            let (was, now) = (base.record(record.id), world.record(record.id));
            let conflicts = now.map_or(Vec::new(), |now| held(&world, now.id));
            for (name, value) in record.properties.iter() {
                let is_held = conflicts.iter().any(|conflict| {
                    matches!(conflict, Conflict::Property { name: of, theirs, .. } if *of == name && theirs.as_ref() == Some(value))
                });
                let is_old = was.is_some_and(|was| was.properties.get(&name) == Some(value));
                let is_respelled = was.is_some_and(|was| was.type_id != record.type_id && base.value(was, &name) == Some(value));
                prop_assert!(is_old || is_respelled || is_held || world.value(now.unwrap(), &name) == Some(value));
            }
            let is_held = conflicts.iter().any(|held| matches!(held, Conflict::Parent { theirs, .. } if *theirs == record.parent));
            prop_assert!(was.is_some_and(|was| was.parent == record.parent) || is_held || now.unwrap().parent == record.parent);
            let is_held = conflicts.iter().any(|held| matches!(held, Conflict::Type { theirs, .. } if theirs.0 == record.type_id));
            prop_assert!(was.is_some_and(|was| was.type_id == record.type_id) || is_held || now.unwrap().type_id == record.type_id);
        }
        // A deletion either happened or is marked.
        for was in base.records().filter(|was| !ours.contains(was.id) || !theirs.contains(was.id)) {
            let mut above = world.lineage(Some(was.id)).flat_map(|record| held(&world, record.id));
            let is_marked = above.any(|held| matches!(held, Conflict::Deleted { .. }));
            prop_assert!(is_marked || !world.contains(was.id));
        }
    }

    #[test]
    fn every_value_in_effect_is_one_that_a_side_had([base, ours, theirs] in branches(plain_op, 0.7)) {
        let world = merge(&base, &ours, &theirs).unwrap().world;
        for record in world.records() {
            for name in ["health", "life"] {
                let sides = [&ours, &theirs].map(|side| side.record(record.id).map(|record| side.value(record, name)));
                let had: Vec<_> = sides.into_iter().flatten().collect();
                prop_assert!(had.contains(&world.value(record, name)) || had.contains(&None));
            }
        }
    }

    #[test]
    fn a_reference_that_a_side_made_to_an_object_that_it_has_still_leads_there([base, ours, theirs] in branches(linking_op, 0.0)) {
        let world = merge(&base, &ours, &theirs).unwrap().world;
        prop_assert_eq!(world.descendants(None).count(), world.len());
        let link = |world: &World, id| world.record(id)?.properties.get("link")?.to::<Id>();
        for side in [&ours, &theirs] {
            for from in side.records().map(|record| record.id).filter(|&from| link(side, from) != link(&base, from)) {
                prop_assert!(link(side, from).is_none_or(|to| !side.contains(to) || world.contains(to)));
            }
        }
    }

    #[test]
    fn borrowing_order_keys_keeps_the_order([_, earlier, later] in branches(plain_op, 0.0)) {
        let ids = |world: &World| Vec::from_iter(world.descendants(None).map(|record| record.id));
        prop_assert_eq!(ids(&in_order_of(&earlier, &later).unwrap()), ids(&later));
    }

    #[test]
    fn the_operations_between_two_scenes_are_exact([_, from, to] in branches(any_op, 0.0)) {
        let ops = ops_between(&from, &to);
        prop_assert_eq!(ops.len(), diff(&from, &to).len());
        prop_assert_eq!(records(&edited(&from, ops)), records(&to));
    }
}
