//! Seeded random sessions, replayed whole, cut and corrupted.

use maquette_model::{Declaration, Op, Order, Record, World};
use maquette_storage::{Journal, Origin, recover_bytes};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::journal::{blob, contents, create, declaration, id, set};

type Contents = (Vec<Record>, Vec<Declaration>);

fn op() -> impl Strategy<Value = Op> {
    let (object, type_id) = (|| 0..4_u64, || prop::sample::select(&["door", "guard", "unknown"][..]));
    let name = || prop::sample::select(&["tiles", "health"][..]);
    prop_oneof![
        3 => (object(), type_id()).prop_map(|(object, type_id)| create(object, type_id)),
        1 => object().prop_map(|object| Op::Create(Box::new(Record::new(id(object), "door").with("tiles", blob(&[1], 2))))),
        1 => object().prop_map(|object| Op::Delete(id(object))),
        1 => (object(), name(), any::<i64>()).prop_map(|(object, name, value)| set(object, name, value)),
        4 => (object(), vec(0..3_u8, 0..4)).prop_map(|(object, fills)| set(object, "tiles", blob(&fills, 2))),
        1 => (object(), name()).prop_map(|(object, name)| Op::Set { id: id(object), name: name.into(), value: None }),
        1 => (object(), prop::option::of(object()), 0..3_usize)
            .prop_map(|(object, parent, at)| Op::Move { id: id(object), parent: parent.map(id), order: Order::nth(at) }),
        1 => (object(), type_id()).prop_map(|(object, to)| Op::Retype { id: id(object), type_id: to.into(), version: 2 }),
    ]
}

#[derive(Debug)]
struct Session {
    bytes: Vec<u8>,
    /// The journal's length after each entry from the base on, with the saved and the edited scene at that point.
    history: Vec<(usize, [Contents; 2])>,
}

/// Each step may start a save, which finishes after the next step.
fn session() -> impl Strategy<Value = Session> {
    (vec(op(), 0..8), vec((vec(op(), 1..5), prop::bool::weighted(0.2)), 0..10)).prop_map(|(base, steps)| {
        let (folder, mut world) = (tempfile::tempdir().unwrap(), World::default());
        world.declare(declaration("door", 10));
        world.declare(declaration("guard", 50));
        let apply = |world: &mut World, mut ops: Vec<Op>| {
            ops.retain(|op| world.apply(op.clone()).is_ok());
            ops
        };
        apply(&mut world, base);
        let mut journal = Journal::start(folder.path(), Origin::default(), world.snapshot());
        let (mut saved, mut saving) = (contents(&world), None);
        let mut history = vec![(journal.bytes() as usize, [saved.clone(), saved.clone()])];
        for (ops, starts_save) in steps.into_iter().chain([(vec![create(9, "door")], false)]) {
            let ops = apply(&mut world, ops);
            journal.append(&ops, &world).unwrap();
            history.push((journal.bytes() as usize, [saved.clone(), contents(&world)]));
            if let Some((mark, state)) = saving.take() {
                journal.saved(mark, Origin::default()).unwrap();
                saved = state;
                history.push((journal.bytes() as usize, [saved.clone(), contents(&world)]));
            }
            saving = starts_save.then(|| (journal.mark(), contents(&world)));
        }
        let file = journal.file().to_owned();
        drop(journal);
        Session { bytes: std::fs::read(file).unwrap(), history }
    })
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() }
}

/// Makes every entry's checksums right, so that corruption reaches the decoders.
fn reseal(bytes: &mut [u8]) {
    let mut rest = &mut bytes[12..];
    while let Some((head, after)) = rest.split_first_chunk_mut::<20>() {
        let length = u64::from_le_bytes(head[4..12].try_into().unwrap()).min(after.len() as u64);
        let (payload, after) = after.split_at_mut(length as usize);
        head[12..16].copy_from_slice(&crc32fast::hash(payload).to_le_bytes());
        let checksum = crc32fast::hash(&head[..16]);
        head[16..].copy_from_slice(&checksum.to_le_bytes());
        rest = after;
    }
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn any_session_replays_exactly(session in session()) {
        let recovered = recover_bytes(&session.bytes).unwrap();
        prop_assert_eq!(&[&recovered.saved, &recovered.edited].map(contents), &session.history.last().unwrap().1);
        prop_assert!(recovered.notes.is_empty());
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_cut_at_any_byte_keeps_every_whole_step(session in session()) {
        for cut in 0..=session.bytes.len() {
            let result = recover_bytes(&session.bytes[..cut]);
            let Some((end, expected)) = session.history.iter().rfind(|(end, _)| *end <= cut) else {
                prop_assert!(result.is_err());
                continue;
            };
            let recovered = result.unwrap();
            prop_assert_eq!(&[&recovered.saved, &recovered.edited].map(contents), expected);
            prop_assert_eq!(recovered.notes.len(), usize::from(*end != cut));
        }
    }

    #[test]
    fn damage_to_any_byte_is_reported_and_keeps_what_came_before(session in session(), flip in 1..=255_u8) {
        for at in 0..session.bytes.len() {
            let mut bytes = session.bytes.clone();
            bytes[at] ^= flip;
            match (recover_bytes(&bytes), session.history.iter().rfind(|(end, _)| *end <= at)) {
                (Ok(recovered), Some((_, expected))) => {
                    prop_assert_eq!(&[&recovered.saved, &recovered.edited].map(contents), expected);
                    prop_assert!(recovered.notes[0].contains("damaged"));
                }
                (result, expected) => prop_assert!(result.is_err() && expected.is_none()),
            }
            reseal(&mut bytes);
            if let Ok(recovered) = recover_bytes(&bytes) {
                prop_assert_eq!(recovered.edited.descendants(None).count(), recovered.edited.len());
            }
        }
    }
}
