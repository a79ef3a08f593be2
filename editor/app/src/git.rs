//! Working in a team: `maquette diff`, `merge` and `git-setup`.

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use maquette_host::{Error, Host, Reader, Result, SceneFile, paths};
use maquette_model::{Value, World};
use maquette_storage::{Expect, Replacement, SaveError};

use crate::{Verdict, terminal};

pub fn diff(host: &Host, a: &Path, b: &Path) -> Result {
    enter_project_of(host, &[b, a])?;
    let [earlier, later] = read_together([reader_unless_empty(host, a, a), reader_unless_empty(host, b, b)]);
    let (earlier, mut later) = (understood(host, earlier?), understood(host, later?));
    let (a, b) = (paths::locate(a)?, paths::locate(b)?);
    if let Some((to, from)) = a.parent().zip(b.parent()).filter(|(to, from)| to != from) {
        respell_as_in(&earlier, &mut later, paths::mover(from, to));
    }
    let printed = terminal::print(maquette_merge::diff(&earlier, &later));
    leave_to_the_system([earlier, later]);
    printed
}

/// The program is about to end, and freeing each object would take a tenth of its time.
fn leave_to_the_system<const N: usize>(worlds: [World; N]) {
    std::mem::forget(worlds);
}

/// Starts the plugins of the first of these scenes that is in a project, for their formats and migrations.
fn enter_project_of(host: &Host, scenes: &[&Path]) -> Result {
    for scene in scenes {
        if let Some(folder) = paths::locate(scene)?.parent().filter(|_| host.project_folder().is_none()) {
            host.enter_project(folder);
        }
    }
    Ok(())
}

/// A scene that was saved into another folder spells the same assets differently, and one that git has copied there
/// spells them the same. Neither is a change.
fn respell_as_in(earlier: &World, later: &mut World, mut moved: impl FnMut(&Value) -> Option<Value>) {
    let mut spellings = HashSet::new();
    for (_, value) in earlier.records().flat_map(|record| record.properties.iter()) {
        value.visit_leaves(&mut |leaf| spellings.extend(leaf.as_str().filter(|_| matches!(leaf, Value::Asset(_)))));
    }
    let is_known = |value: &Value| value.as_str().is_some_and(|path| spellings.contains(path));
    later.replace_leaves(&mut |leaf| moved(leaf).filter(|moved| is_known(moved) && !is_known(leaf)));
}

/// Git gives an empty file, or the null device, for a side on which the scene does not exist.
fn reader_unless_empty(host: &Host, path: &Path, name: &Path) -> Result<Option<Reader>> {
    let unnamed = !host.formats().iter().any(|format| format.matches(path));
    if unnamed && std::fs::metadata(path).is_ok_and(|file| file.len() == 0 && !file.is_dir()) {
        return Ok(None);
    }
    host.reader_named(path, name).map(Some)
}

/// Each on a thread of its own.
fn read_together<const N: usize>(readers: [Result<Option<Reader>>; N]) -> [Result<Option<SceneFile>>; N] {
    std::thread::scope(|scope| {
        let threads = readers.map(|reader| scope.spawn(|| reader?.map(Reader::read).transpose()));
        threads.map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

fn understood(host: &Host, file: Option<SceneFile>) -> World {
    file.map(|file| host.understand(file)).unwrap_or_default()
}

pub fn merge(host: &Host, [base, ours, theirs]: [&Path; 3], name: Option<&Path>) -> Result<Verdict> {
    enter_project_of(host, &[name.unwrap_or(ours)])?;
    // Git's temporary files mean nothing to the reader, and are gone by the time that the message is read.
    let on_side = |side: &str, error: Error| match (name, error) {
        (Some(name), Error::File { path, cause }) => {
            Error::file(name, format!("cannot read {side} ({}): {cause}", path.display()))
        }
        (Some(name), error) => Error::file(name, format!("cannot read {side}: {error}")),
        (None, error) => error,
    };
    let reader = |path: &Path| host.reader_named(path, name.unwrap_or(path)).map(Some);
    let added_by_both = std::fs::metadata(base).is_ok_and(|file| file.is_file() && file.len() == 0);
    let base_reader = if added_by_both { Ok(None) } else { reader_unless_empty(host, base, name.unwrap_or(base)) };
    let [base_file, our_file, their_file] = read_together([base_reader, reader(ours), reader(theirs)]);
    let our_file = our_file.map_err(|error| on_side("our side", error))?.expect("our side has a reader");
    let format = our_file.format.clone();
    if !format.is_lossless() {
        return Err(Error::file(
            ours,
            format!("a merge cannot be written as {}, which does not hold a whole scene", format.label),
        ));
    }
    let their_world = understood(host, their_file.map_err(|error| on_side("their side", error))?);
    let base_world = understood(host, base_file.map_err(|error| on_side("the common ancestor", error))?);
    let our_world = host.understand(our_file);
    let merged = maquette_merge::merge(&base_world, &our_world, &their_world)?;
    leave_to_the_system([base_world, our_world, their_world]);
    host.write_world(&merged.world, ours, format)?;
    if merged.conflicts.is_empty() {
        return Ok(Verdict::Fine);
    }
    let scene = name.unwrap_or(ours).display();
    let describe =
        |(id, conflict): &_| format!("{scene}: conflict: {}", maquette_merge::describe(&merged.world, *id, conflict));
    terminal::print(merged.conflicts.iter().map(describe))?;
    terminal::note(format_args!("{scene} holds both sides of each conflict. Open it in Maquette to resolve them."));
    Ok(Verdict::Problems)
}

/// Adds the scene formats to `.gitattributes`, which is shared, and the driver to the clone's own configuration.
pub fn set_up(host: &Host, folder: &Path) -> Result {
    let root = PathBuf::from(git(folder, &["rev-parse", "--show-toplevel"])?.trim_end_matches(['\r', '\n']));
    let program =
        std::env::current_exe().map_err(|error| Error::refused(format!("cannot find this program: {error}")))?;
    // Git runs the driver through a POSIX shell on every platform.
    let program = program.to_string_lossy().replace('\\', "/").replace('\'', r"'\''").replace('%', "%%");
    git(&root, &["config", "merge.maquette.name", "Maquette scenes, by object and property"])?;
    git(&root, &["config", "merge.maquette.driver", &format!("'{program}' merge %O %A %B --name %P")])?;

    let path = root.join(".gitattributes");
    let mut contents = match std::fs::read(&path) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Vec::new(),
        read => read.map_err(|error| Error::file(&path, error))?,
    };
    let present = String::from_utf8_lossy(&contents).into_owned();
    let formats = host.formats();
    let endings = formats.iter().filter(|format| format.is_lossless()).flat_map(|format| &format.endings);
    // `text=auto` overrides a blanket `* text`, which would corrupt a binary scene.
    let lines = endings.map(|ending| format!("*{} merge=maquette text=auto eol=lf", in_any_case(ending)));
    for line in lines.filter(|line| !present.lines().any(|present| present.trim() == line)) {
        if contents.last().is_some_and(|&last| last != b'\n') {
            contents.push(b'\n');
        }
        contents.extend(line.bytes().chain([b'\n']));
    }
    let mut file = Replacement::begin(&path)?;
    file.write_all(&contents).map_err(|error| SaveError::from_io(&path, error))?;
    file.commit(Expect::Anything, None)?;
    terminal::print([format!(
        "Git now merges scenes with Maquette. Commit {}, and run this once in each clone.",
        path.display()
    )])
}

/// A pattern for an ending. Formats ignore letter case, and git's patterns do not.
fn in_any_case(ending: &str) -> String {
    let pattern = |letter: char| match letter.is_ascii_alphabetic() {
        true => format!("[{}{}]", letter.to_ascii_lowercase(), letter.to_ascii_uppercase()),
        false => letter.to_string(),
    };
    ending.chars().map(pattern).collect()
}

fn git(folder: &Path, arguments: &[&str]) -> Result<String> {
    let output = Command::new("git").arg("-C").arg(folder).args(arguments).output();
    let output = output.map_err(|error| Error::refused(format!("cannot run git: {error}")))?;
    if !output.status.success() {
        return Err(Error::file(folder, String::from_utf8_lossy(&output.stderr).trim()));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
