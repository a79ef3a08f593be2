//! `Chunks` against the standard library's map.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use maquette_model::{Blob, ChunkKey, Chunks, Value};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

type Plain = BTreeMap<ChunkKey, Arc<[u8]>>;

fn key() -> impl Strategy<Value = ChunkKey> {
    let axis = || prop_oneof![12 => -4..4, 1 => Just(i32::MAX), 1 => Just(i32::MIN)];
    [axis(), axis(), axis()]
}

fn edits(most: usize) -> impl Strategy<Value = Vec<(ChunkKey, Option<Vec<u8>>)>> {
    vec((key(), proptest::option::weighted(0.7, vec(0..2_u8, 0..3))), 0..most)
}

fn edited((mut chunks, mut plain): (Chunks, Plain), edits: Vec<(ChunkKey, Option<Vec<u8>>)>) -> (Chunks, Plain) {
    for (key, bytes) in edits {
        match bytes.map(Arc::<[u8]>::from) {
            Some(bytes) => assert_eq!(chunks.insert(key, bytes.clone()), plain.insert(key, bytes)),
            None => assert_eq!(chunks.remove(&key), plain.remove(&key)),
        }
    }
    (chunks, plain)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn an_edited_copy_agrees_with_a_plain_map_and_leaves_the_original(
        first in edits(1500), then in edits(60), corners in vec([key(), key()], 20),
    ) {
        let old = edited(Default::default(), first);
        let new = edited(old.clone(), then);
        for (chunks, plain) in [&old, &new] {
            prop_assert!(chunks.iter().eq(plain));
            prop_assert!(plain.iter().all(|(key, bytes)| chunks.get(key) == Some(bytes)));
            prop_assert_eq!(chunks.byte_len(), plain.values().map(|bytes| bytes.len()).sum::<usize>());
        }
        let keys: BTreeSet<_> = old.1.keys().chain(new.1.keys()).collect();
        let pairs = keys.into_iter().map(|key| (*key, [old.1.get(key), new.1.get(key)]));
        prop_assert!(old.0.differences(&new.0).eq(pairs.filter(|(_, [was, now])| was != now)));
        prop_assert_eq!(old.0 == new.0, old.1 == new.1);
        prop_assert_eq!(&new.0, &new.1.clone().into_iter().collect::<Chunks>());
        for [a, b] in corners {
            let ordered = ([0, 1, 2].map(|axis| a[axis].min(b[axis])), [0, 1, 2].map(|axis| a[axis].max(b[axis])));
            for (least, most) in [(a, b), ordered] {
                let inside = new.1.keys().filter(|key| (0..3).all(|axis| (least[axis]..=most[axis]).contains(&key[axis])));
                prop_assert!(new.0.stamps(least, most).iter().map(|(key, _)| key).eq(inside));
            }
        }
    }
}

#[test]
fn a_blob_is_valid_again_once_its_ragged_chunk_has_gone() {
    let mut chunks = Chunks::from([([0; 3], [1, 2].into()), ([1; 3], [1, 2, 3].into())]);
    let is_valid =
        |chunks: &Chunks| Value::Blob(Blob { element_size: 2, chunks: chunks.clone() }.into()).validate().is_ok();
    assert!(!is_valid(&chunks));
    chunks.remove(&[1; 3]);
    assert!(is_valid(&chunks));
}
