//! When a journal is kept, offered and deleted.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use maquette_model::{Blob, Declaration, Id, Op, Order, Record, Value, World};
use maquette_storage::{Fingerprint, Journal, JournalError, Origin, orphans, recover_bytes};
use tempfile::tempdir;

pub fn id(serial: u64) -> Id {
    Id::new(7, serial).unwrap()
}

pub fn create(serial: u64, type_id: &str) -> Op {
    Op::Create(Box::new(Record::new(id(serial), type_id)))
}

pub fn set(serial: u64, name: &str, value: impl Into<Value>) -> Op {
    Op::Set { id: id(serial), name: name.into(), value: Some(value.into()) }
}

/// A blob with a chunk of `size` equal bytes for each of `fills`, except where that is zero.
pub fn blob(fills: &[u8], size: usize) -> Value {
    let chunks = fills.iter().zip(-1..).filter(|(fill, _)| **fill != 0);
    let chunks = chunks.map(|(&fill, x)| ([x, 0, 1], vec![fill; size].into())).collect();
    Value::Blob(Arc::new(Blob { element_size: 1, chunks }))
}

pub fn declaration(type_id: &str, health: i64) -> Declaration {
    Declaration::new(type_id, 1, [("health", health.into())].into_iter().collect())
}

/// All that a save of `world` would hold.
pub fn contents(world: &World) -> (Vec<Record>, Vec<Declaration>) {
    let snapshot = world.snapshot();
    (snapshot.records().into_iter().cloned().collect(), snapshot.declarations().into_iter().cloned().collect())
}

fn origin(contents: &str) -> Origin {
    let (path, fingerprint) = (Some("/game/cellar.mq.json".into()), Some(Fingerprint::of(contents.as_bytes())));
    Origin { path, title: "cellar".into(), folder: "/game".into(), fingerprint }
}

struct Editor {
    world: World,
    journal: Journal,
}

impl Editor {
    fn open(folder: &Path, base: &[Op]) -> Self {
        let mut world = World::default();
        world.declare(declaration("door", 10));
        world.declare(declaration("guard", 50));
        base.iter().for_each(|op| drop(world.apply(op.clone()).unwrap()));
        Self { journal: Journal::start(folder, origin("first"), world.snapshot()), world }
    }

    fn edit(&mut self, ops: &[Op]) -> Result<(), JournalError> {
        ops.iter().for_each(|op| drop(self.world.apply(op.clone()).unwrap()));
        self.journal.append(ops, &self.world)
    }
}

fn files(folder: &Path) -> usize {
    fs::read_dir(folder).map_or(0, Iterator::count)
}

/// The bytes of a journal with one unsaved step, and where that step starts.
fn one_step() -> (Vec<u8>, usize) {
    let folder = tempdir().unwrap();
    let mut editor = Editor::open(folder.path(), &[create(1, "door")]);
    let (start, file) = (editor.journal.bytes() as usize, editor.journal.file().to_owned());
    editor.edit(&[create(2, "guard")]).unwrap();
    drop(editor);
    (fs::read(file).unwrap(), start)
}

#[test]
fn a_journal_is_offered_only_once_its_editor_has_gone() {
    let folder = tempdir().unwrap();
    let mut editor = Editor::open(folder.path(), &[]);
    assert!(editor.journal.bytes() > 0 && files(folder.path()) == 0);
    editor.edit(&[create(1, "guard")]).unwrap();
    assert!(orphans(folder.path()).unwrap().is_empty());
    drop(editor.journal);

    let [orphan] = &orphans(folder.path()).unwrap()[..] else { panic!("not one orphan") };
    assert_eq!((&orphan.origin, orphan.steps), (&origin("first"), 1));
    let recovered = orphan.recover().unwrap();
    assert!(recovered.saved.is_empty() && recovered.notes.is_empty());
    assert_eq!(contents(&recovered.edited), contents(&editor.world));
    orphan.discard().unwrap();
    assert_eq!(files(folder.path()), 0);
}

#[test]
fn a_saved_or_discarded_journal_leaves_nothing() {
    let folder = tempdir().unwrap();
    let [mut saved, mut discarded, untouched] = [(); 3].map(|()| Editor::open(folder.path(), &[create(1, "door")]));
    saved.edit(&[create(2, "door")]).unwrap();
    discarded.edit(&[create(2, "door")]).unwrap();
    let foreign = saved.journal.saved(discarded.journal.mark(), origin("second"));
    assert!(matches!(foreign, Err(JournalError::ForeignMark { .. })));
    saved.journal.saved(saved.journal.mark(), origin("second")).unwrap();
    discarded.journal.discard().unwrap();
    drop((saved, untouched));
    assert_eq!(files(folder.path()), 0);
}

#[test]
fn a_step_that_failed_is_written_before_the_next() {
    let folder = tempdir().unwrap();
    let journals = folder.path().join("journals");
    fs::write(&journals, "a file in the folder's way").unwrap();
    let mut editor = Editor::open(&journals, &[create(1, "door")]);
    assert!(matches!(editor.edit(&[create(2, "guard")]), Err(JournalError::Write { .. })));
    fs::remove_file(&journals).unwrap();
    editor.edit(&[set(2, "health", 3_i64)]).unwrap();
    drop(editor.journal);
    assert_eq!(contents(&orphans(&journals).unwrap()[0].recover().unwrap().edited), contents(&editor.world));
}

#[test]
fn a_stroke_costs_only_the_chunks_that_it_touched() {
    let folder = tempdir().unwrap();
    let mut fills = [1; 100];
    let mut editor = Editor::open(folder.path(), &[create(1, "door"), set(1, "tiles", blob(&fills, 1000))]);
    let before = editor.journal.bytes();
    (fills[3], fills[4]) = (2, 0);
    editor.edit(&[set(1, "tiles", blob(&fills, 1000))]).unwrap();
    assert!(editor.journal.bytes() - before < 1200);
}

#[test]
fn journals_with_nothing_to_recover_are_removed_and_puzzling_ones_are_kept() {
    let (folder, (bytes, step)) = (tempdir().unwrap(), one_step());
    let with_flip = |at: usize| bytes.iter().enumerate().map(|(i, byte)| byte ^ (u8::from(i == at) << 1)).collect();
    let cases: [(&str, Vec<u8>); 8] = [
        ("empty.journal", Vec::new()),
        ("unedited.journal", bytes[..step].to_vec()),
        ("torn.journal", bytes[..step + 30].to_vec()),
        (".journal.abc123.saving", bytes[..20].to_vec()),
        ("newer.journal", with_flip(8)),
        ("foreign.journal", with_flip(0)),
        ("baseless.journal", bytes[..step - 1].to_vec()),
        ("damaged.journal", with_flip(step + 6)),
    ];
    cases.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());

    let found = orphans(folder.path()).unwrap();
    assert_eq!((found.len(), files(folder.path())), (4, 4));
    let recover = |name| found.iter().find(|orphan| orphan.file().ends_with(name)).unwrap().recover();
    for (name, cause) in
        [("newer.journal", "update Maquette"), ("foreign.journal", "not a Maquette"), ("baseless.journal", "damaged")]
    {
        let message = recover(name).unwrap_err().to_string();
        assert!(message.contains(name) && message.contains(cause), "{message}");
    }
    assert!(recover("damaged.journal").unwrap().notes[0].contains(&format!("damaged at byte {step}")));
}

#[test]
fn a_step_that_does_not_apply_is_left_out_whole() {
    let folder = tempdir().unwrap();
    let mut editor = Editor::open(folder.path(), &[]);
    editor.edit(&[create(1, "door")]).unwrap();
    editor.journal.append(&[create(2, "door"), Op::Delete(id(9))], &editor.world).unwrap();
    drop(editor.journal);
    let recovered = orphans(folder.path()).unwrap()[0].recover().unwrap();
    assert_eq!(contents(&recovered.edited), contents(&editor.world));
    assert!(recovered.notes[0].contains("Recovered 1 unsaved edit "), "{:?}", recovered.notes);
}

#[test]
fn editors_starting_together_leave_each_others_journals_alone() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("old.journal"), one_step().0).unwrap();
    let run = || {
        for _ in 0..25 {
            let mut editor = Editor::open(folder.path(), &[create(1, "door")]);
            assert_eq!(orphans(folder.path()).unwrap().len(), 1);
            editor.edit(&[create(2, "door")]).unwrap();
            assert!(editor.journal.file().exists());
            editor.journal.discard().unwrap();
        }
    };
    std::thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(run))));
    assert_eq!(files(folder.path()), 1);
}

#[cfg(unix)]
#[test]
fn a_path_that_is_not_unicode_comes_back() {
    use std::os::unix::ffi::OsStrExt;
    let folder = tempdir().unwrap();
    let origin = Origin { folder: std::ffi::OsStr::from_bytes(b"/caf\xe9").into(), ..Origin::default() };
    let world = World::default();
    Journal::start(folder.path(), origin.clone(), world.snapshot()).append(&[create(1, "door")], &world).unwrap();
    assert_eq!(orphans(folder.path()).unwrap()[0].origin, origin);
}

/// Every operation, a blob's patch, and a save that was overtaken by an edit. Gives the saved and the last state.
fn long_session(folder: &Path) -> (World, World) {
    let mut editor = Editor::open(folder, &[create(1, "door"), set(1, "tiles", blob(&[1, 2, 3], 4))]);
    editor.edit(&[create(2, "guard"), set(2, "name", "Brünhilde"), create(3, "door")]).unwrap();
    let (mark, saved) = (editor.journal.mark(), editor.world.clone());
    editor.edit(&[set(1, "tiles", blob(&[0, 2, 4, 5], 4)), Op::Delete(id(3))]).unwrap();
    editor.journal.saved(mark, origin("second")).unwrap();
    let moved = Op::Move { id: id(2), parent: Some(id(1)), order: Order::nth(4) };
    let retyped = Op::Retype { id: id(1), type_id: "guard".into(), version: 2 };
    editor.edit(&[moved, retyped, Op::Set { id: id(2), name: "name".into(), value: None }]).unwrap();
    (saved, editor.world)
}

#[test]
fn the_frozen_version_1_journal_recovers_as_a_new_one_does() {
    let (folder, frozen) = (tempdir().unwrap(), include_bytes!("../../../../tests/frozen/v1/edits.journal"));
    let (saved, edited) = long_session(folder.path());
    fs::write(folder.path().join("frozen.journal"), frozen).unwrap();
    let found = orphans(folder.path()).unwrap();
    assert_eq!(found.len(), 2);
    for orphan in found {
        assert_eq!((&orphan.origin, orphan.steps), (&origin("second"), 2));
        let recovered = orphan.recover().unwrap();
        assert_eq!([&recovered.saved, &recovered.edited].map(contents), [&saved, &edited].map(contents));
    }
    assert!(recover_bytes(frozen).unwrap().notes.is_empty());
}
