//! Properties, maps and blobs that both sides changed.

use maquette_model::Value;
use maquette_model::conflict::{Conflict, PROPERTY};

use crate::scenes::*;

/// The working value and the conflicts after both sides change one property.
fn both(base: Value, ours: Value, theirs: Value) -> (Value, Vec<Conflict>) {
    let result = merged(&scene([create(1, 0), set(1, "p", base)]), [set(1, "p", ours)], [set(1, "p", theirs)]);
    (value(&result.world, 1, "p").unwrap(), held(&result.world, id(1)))
}

#[test]
fn strokes_in_the_same_chunk_merge_even_when_it_is_new_or_erased() {
    let base = blob(&[(0, &[1, 1]), (2, &[7, 0]), (3, &[9])]);
    let ours = blob(&[(0, &[2, 1]), (1, &[4, 0])]);
    let theirs = blob(&[(0, &[1, 3]), (1, &[0, 5]), (2, &[7, 8]), (3, &[9])]);
    assert_eq!(both(base, ours, theirs), (blob(&[(0, &[2, 3]), (1, &[4, 5]), (2, &[0, 8])]), Vec::new()));
}

#[test]
fn either_side_of_a_clash_in_one_element_keeps_the_other_strokes() {
    let [base, ours, theirs, our_way, their_way] =
        [[0, 0, 0], [1, 0x0001, 0], [0, 0x0100, 3], [1, 0x0001, 3], [1, 0x0100, 3]].map(|cells| blob(&[(0, &cells)]));
    assert_eq!(both(base, ours, theirs), (our_way.clone(), vec![clash("p", our_way, their_way)]));
}

#[test]
fn chunks_of_different_lengths_conflict_whole() {
    let (ours, theirs) = (blob(&[(0, &[1, 1, 2])]), blob(&[(0, &[3, 1])]));
    assert_eq!(both(blob(&[(0, &[1, 1])]), ours.clone(), theirs.clone()).1, [clash("p", ours, theirs)]);
}

#[test]
fn maps_merge_by_key_at_any_depth() {
    let map = |a: i64, b: i64| Value::map([("inner", Value::map([("a", a.into()), ("b", b.into())]))]);
    assert_eq!(both(map(0, 0), map(1, 0), map(0, 2)), (map(1, 2), Vec::new()));
    assert_eq!(both(map(0, 0), map(1, 0), map(3, 2)), (map(1, 2), vec![clash("p", map(1, 2), map(3, 2))]));
}

#[test]
fn an_override_that_equals_the_default_still_conflicts() {
    let result = merged(&scene([create(1, 0)]), [set(1, "health", 10_i64)], [set(1, "health", 5_i64)]);
    assert_eq!(result.conflicts, [(id(1), clash("health", 10_i64, 5_i64))]);
}

#[test]
fn earlier_conflicts_stay_until_a_side_resolves_them() {
    let [resolved, open, ours, theirs, new] = ["a", "b", "c", "d", "e"].map(|name| clash(name, 1_i64, 2_i64));
    let hold = |conflicts: &[&Conflict]| {
        set(1, PROPERTY, Conflict::write_all(&conflicts.iter().copied().cloned().collect::<Vec<_>>()))
    };
    let base = scene([create(1, 0), hold(&[&resolved, &open])]);
    let their_edits = [hold(&[&resolved, &open, &theirs]), set(1, "e", 2_i64)];
    let result = merged(&base, [hold(&[&open, &ours]), set(1, "e", 1_i64)], their_edits);
    assert_eq!(result.conflicts, [(id(1), new.clone())]);
    assert_eq!(held(&result.world, id(1)), [open, ours, theirs, new]);
}
