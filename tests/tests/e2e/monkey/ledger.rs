//! The checks that hold after every action.
//!
//! The history names each state of a scene. Whenever a name comes round again, the scene must be as it was then, which
//! covers refusals, undo, redo, play, reloading a plugin and changing tabs all at once.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::DirEntry;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, SystemTime};

use maquette_document::State;
use maquette_model::{Id, Record, Value, World};

use super::episode::{Monkey, note};

/// A file's bytes, and when they were written, unless that was so lately that another write might get the same time.
type Contents = (Rc<[u8]>, Option<SystemTime>);
const CLOCK_GRAIN: Duration = Duration::from_millis(30);

/// The files of the working folder, in order. Their paths are kept as strings, which are quicker to compare.
#[derive(Default, Clone)]
pub struct Files(Rc<BTreeMap<OsString, Contents>>);

fn walk(folder: &Path, visit: &mut impl FnMut(DirEntry)) {
    for entry in folder.read_dir().unwrap().map(Result::unwrap) {
        if entry.file_type().unwrap().is_dir() { walk(&entry.path(), visit) } else { visit(entry) }
    }
}

pub fn files_below(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    walk(folder, &mut |entry| files.push(entry.path()));
    files.sort();
    files
}

impl Files {
    fn read_again(&self, folder: &Path) -> Self {
        let mut found = Vec::new();
        walk(folder, &mut |entry| {
            found.push((entry.path().into_os_string(), entry.metadata().unwrap().modified().unwrap()))
        });
        let known = |path: &OsString, time| self.0.get(path).filter(|(_, then)| *then == Some(time));
        if found.len() == self.0.len() && found.iter().all(|(path, time)| known(path, *time).is_some()) {
            return self.clone();
        }
        let entry = |(path, time): (OsString, SystemTime)| {
            let settled = time.elapsed().is_ok_and(|age| age > CLOCK_GRAIN).then_some(time);
            let contents =
                known(&path, time).cloned().unwrap_or_else(|| (std::fs::read(&path).unwrap().into(), settled));
            (path, contents)
        };
        Self(Rc::new(found.into_iter().map(entry).collect()))
    }

    /// The first file that differs.
    fn difference<'a>(&'a self, other: &'a Self) -> Option<&'a OsString> {
        let differs = |path: &&OsString| match (self.0.get(*path), other.0.get(*path)) {
            (Some((ours, _)), Some((theirs, _))) => !Rc::ptr_eq(ours, theirs) && ours != theirs,
            _ => true,
        };
        if Rc::ptr_eq(&self.0, &other.0) { None } else { self.0.keys().chain(other.0.keys()).find(differs) }
    }
}

/// How things stand between two actions.
#[derive(Clone)]
pub struct Moment {
    scene: u64,
    state: State,
    steps_made: u64,
    /// It is untitled and has no history, so a new scene may take its tab.
    untouched: bool,
    /// Prefabs cannot be read without their format.
    formats: usize,
    playing: bool,
    dragging: bool,
    folder: PathBuf,
    selection: Vec<Id>,
    world: World,
    files: Files,
}

#[derive(Default)]
pub struct Ledger {
    /// The last time that each scene was in each state.
    past: Vec<Moment>,
    files: Files,
    /// The host has said that it leaves a file as it is, which it does rather than lose another's work.
    spared_a_file: bool,
}

#[track_caller]
fn assert_same_records<'a>(
    mut found: impl Iterator<Item = &'a Record>,
    wanted: impl Iterator<Item = &'a Record>,
    when: &str,
) {
    for wanted in wanted {
        let found = found.next().unwrap_or_else(|| panic!("{when}, {} is missing", wanted.describe()));
        if !std::ptr::eq(found, wanted) && found != wanted {
            let names = found.properties.iter().chain(wanted.properties.iter()).map(|(name, _)| name);
            let mut values = names.map(|name| (name, found.properties.get(&name), wanted.properties.get(&name)));
            match values.find(|(_, found, wanted)| found != wanted).filter(|_| found.id == wanted.id) {
                Some((name, is, was)) => panic!("{when}, {name} of {} is {is:?} and not {was:?}", found.describe()),
                None => panic!("{when}, there is {found:?}\nin place of {wanted:?}"),
            }
        }
    }
    assert_eq!(found.next(), None, "{when}, there is an object too many");
}

/// The parts of prefabs included.
#[track_caller]
pub fn assert_same(found: &World, wanted: &World, when: &str) {
    assert_same_records(found.descendants(None), wanted.descendants(None), when);
}

/// What no change to another file can alter: neither the parts of prefabs, nor where assets are.
fn own_part(world: &World) -> World {
    let mut own = world.stored().into_owned();
    own.replace_leaves(&mut |leaf| matches!(leaf, Value::Asset(_)).then(|| Value::asset("")));
    own
}

impl Monkey {
    pub fn moment(&self) -> Moment {
        let document = self.host.document();
        Moment {
            scene: self.host.scene_serial(),
            state: document.state(),
            steps_made: document.steps_made(),
            untouched: self.host.path().is_none() && document.step_counts() == (0, 0),
            formats: self.host.formats().len(),
            playing: self.host.is_playing(),
            dragging: document.gesture().is_some(),
            folder: self.host.folder(),
            selection: self.host.selection(),
            world: document.world().clone(),
            files: self.ledger.borrow().files.clone(),
        }
    }

    /// `said` is what the editor has told the designer since `before`. Unless it `stirred`, the scene is not looked
    /// at: a change that it kept quiet about shows up when this state next comes round.
    pub fn check(&self, before: &Moment, was_refused: bool, stirred: bool, said: &[String]) {
        let files = self.ledger.borrow().files.read_again(&self.sandbox.path(""));
        self.ledger.borrow_mut().files = files;
        let (now, ledger) = (self.moment(), &mut *self.ledger.borrow_mut());
        ledger.spared_a_file |= said.iter().any(|text| text.contains(" stays, since "));
        // Many commands first end a drag or a play, which may make a step.
        if was_refused && !before.dragging && before.playing == now.playing {
            assert_eq!(now.files.difference(&before.files), None, "a refusal changed a file");
            if !now.playing && (now.scene == before.scene || !before.untouched) {
                assert_eq!((now.scene, now.state), (before.scene, before.state), "a refusal made a step");
                assert_eq!(now.selection, before.selection, "a refusal changed the selection");
            }
        }
        if now.playing || now.dragging || (!stirred && !before.dragging) {
            return;
        }
        ledger.past.retain(|then| then.scene != now.scene || then.folder == now.folder);
        let then = ledger.past.iter().position(|then| (then.scene, then.state) == (now.scene, now.state));
        let when = "back in an earlier state of the history";
        match then.map(|at| ledger.past.swap_remove(at)) {
            Some(then) if now.formats == then.formats && now.files.difference(&then.files).is_none() => {
                assert_same(&now.world, &then.world, when)
            }
            Some(then) => assert_same(&own_part(&now.world), &own_part(&then.world), when),
            None => {}
        }
        ledger.past.push(now);
    }

    /// If one step has been made since `before`, may check that it undoes and redoes, in other files too.
    pub fn doubt_step(&self, before: &Moment) {
        let after = self.moment();
        let is_calm = [before, &after].iter().all(|one| !one.playing && !one.dragging);
        let is_one_step = (after.scene, after.steps_made) == (before.scene, before.steps_made + 1);
        let wrote = after.files.difference(&before.files).is_some();
        if !is_calm || !is_one_step || !(wrote || self.dice.chance(0.2)) {
            return;
        }
        self.ledger.borrow_mut().spared_a_file = false;
        for (command, wanted) in [("edit.undo", before), ("edit.redo", &after)] {
            self.run(command, &[]).unwrap();
            let now = self.moment();
            if self.ledger.borrow().spared_a_file {
                note("a file was spared");
                continue;
            }
            assert_same(&now.world, &wanted.world, &format!("after {command}"));
            assert_eq!(now.files.difference(&wanted.files), None, "{command} left a file different");
        }
    }

    /// Another editor has taken over, with a history of its own.
    pub fn forget_history(&self) {
        self.ledger.borrow_mut().past.clear();
    }
}
