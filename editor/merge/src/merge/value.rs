//! Merges inside a value that both sides changed: a map by key, and a blob by chunk and element.
//!
//! Each result is a pair, for when ours wins every clash and for when theirs does. Both hold all the changes that do
//! not clash, so resolving a conflict either way loses none of those. The two are equal if nothing clashes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use maquette_model::{Blob, Chunks, Text, Value};

use super::three_way;

/// `None` if the values have no parts in common to merge by.
pub(super) fn merge_parts(base: Option<&Value>, ours: Option<&Value>, theirs: Option<&Value>) -> Option<[Value; 2]> {
    match (ours?, theirs?) {
        (Value::Map(ours), Value::Map(theirs)) => {
            let base = match base {
                Some(Value::Map(base)) => Some(&**base),
                None => None,
                Some(_) => return None,
            };
            Some(by_key(base, ours, theirs).map(|entries| Value::Map(Arc::new(entries))))
        }
        (Value::Blob(ours), Value::Blob(theirs)) if ours.element_size == theirs.element_size => {
            let element_size = ours.element_size;
            let base = match base {
                Some(Value::Blob(base)) if base.element_size == element_size => Some(&base.chunks),
                Some(Value::Blob(base)) if base.chunks.is_empty() => None,
                None => None,
                Some(_) => return None,
            };
            let merged = by_chunk(base, &ours.chunks, &theirs.chunks, element_size as usize);
            Some(merged.map(|chunks| Value::Blob(Arc::new(Blob { element_size, chunks }))))
        }
        _ => None,
    }
}

type Entries = BTreeMap<Text, Value>;

fn by_key(base: Option<&Entries>, ours: &Entries, theirs: &Entries) -> [Entries; 2] {
    let mut merged = [BTreeMap::new(), BTreeMap::new()];
    for key in ours.keys().chain(theirs.keys()).collect::<BTreeSet<_>>() {
        let sides = [base, Some(ours), Some(theirs)].map(|entries| entries?.get(key));
        for (entries, item) in
            merged.iter_mut().zip(settle(sides, |[base, ours, theirs]| merge_parts(base, ours, theirs)))
        {
            entries.extend(item.map(|item| (key.clone(), item)));
        }
    }
    merged
}

fn by_chunk(base: Option<&Chunks>, ours: &Chunks, theirs: &Chunks, element_size: usize) -> [Chunks; 2] {
    let mut merged = [ours.clone(), ours.clone()];
    for (key, [ours, theirs]) in ours.differences(theirs) {
        let sides = [base.and_then(|base| base.get(&key)), ours, theirs];
        for (chunks, chunk) in merged.iter_mut().zip(settle(sides, |sides| by_element(sides, element_size))) {
            match chunk {
                Some(chunk) => chunks.insert(key, chunk),
                None => chunks.remove(&key),
            };
        }
    }
    merged
}

/// One part's base, ours and theirs, merged: inside it, if both sides changed it.
fn settle<V: PartialEq + Clone>(
    sides @ [base, ours, theirs]: [Option<&V>; 3],
    merge_inside: impl Fn([Option<&V>; 3]) -> Option<[V; 2]>,
) -> [Option<V>; 2] {
    match three_way(base, ours, theirs) {
        Some(changed) => [changed.cloned(), changed.cloned()],
        None => merge_inside(sides).map_or_else(|| [ours.cloned(), theirs.cloned()], |pair| pair.map(Some)),
    }
}

/// A missing chunk counts as zeros, so that two people can start painting in the same empty one.
fn by_element(chunks: [Option<&Arc<[u8]>>; 3], element_size: usize) -> Option<[Arc<[u8]>; 2]> {
    let length = chunks.iter().flatten().next()?.len();
    if chunks.iter().flatten().any(|chunk| chunk.len() != length) {
        return None;
    }
    let zeros = vec![0; length];
    let [base, ours, theirs] = chunks.map(|chunk| chunk.map_or(&zeros[..], |bytes| bytes).chunks(element_size));
    let mut merged = [Vec::with_capacity(length), Vec::with_capacity(length)];
    for ((base, ours), theirs) in base.zip(ours).zip(theirs) {
        let changed = three_way(base, ours, theirs);
        merged[0].extend_from_slice(changed.unwrap_or(ours));
        merged[1].extend_from_slice(changed.unwrap_or(theirs));
    }
    Some(merged.map(Arc::from))
}
