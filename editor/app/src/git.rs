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
    let (first, mut second) = (reader_unless_empty(host, a, a)?, reader_unless_empty(host, b, b)?);
    let (a, b) = (paths::locate(a)?, paths::locate(b)?);
    let imports = [&first, &second].map(|reader| reader.as_ref().is_some_and(Reader::is_import));
    if imports[0] {
        let alike = b.with_file_name(paths::file_name(&a)).with_extension(b.extension().unwrap_or_default());
        second = second.map(|reader| reader.as_if_at(&alike));
    }
    let [earlier, later] = read_together([Ok(first), Ok(second)]);
    let (earlier, mut later) = (understood(host, earlier?), understood(host, later?));
    if imports.contains(&true) {
        later = maquette_merge::in_order_of(&earlier, &later)?;
    }
    if let Some((to, from)) = a.parent().zip(b.parent()).filter(|(to, from)| to != from) {
        respell_as_in(&earlier, &mut later, paths::mover(from, to));
    }
    let (mut differences, folder) = (maquette_merge::diff(&earlier, &later), paths::scene_folder(&b));
    maquette_merge::name_parts(&mut differences, &later, &|reference| host.prefab(reference, &folder));
    let printed = terminal::print(differences);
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
    let (shown, scene) = (name.unwrap_or(ours), paths::locate(name.unwrap_or(ours))?);
    let reader = |path: &Path| host.reader_named(path, name.unwrap_or(path)).map(Some);
    let added_by_both = std::fs::metadata(base).is_ok_and(|file| file.is_file() && file.len() == 0);
    let base_reader = if added_by_both { Ok(None) } else { reader_unless_empty(host, base, name.unwrap_or(base)) };
    let readers = [base_reader, reader(ours), reader(theirs)];
    let [base_file, our_file, their_file] =
        read_together(readers.map(|reader| Ok(reader?.map(|reader| reader.as_if_at(&scene)))));
    let our_file = our_file.map_err(|error| on_side("our side", error))?.expect("our side has a reader");
    let format = our_file.format.clone();
    if !format.is_lossless() && !format.writes_back() {
        return Err(Error::file(
            shown,
            format!("a merge cannot be written as {}, which does not hold a whole scene", format.label),
        ));
    }
    let their_file = their_file.map_err(|error| on_side("their side", error))?;
    let base_file = base_file.map_err(|error| on_side("the common ancestor", error))?;
    let warning = their_file.iter().chain([&our_file]).find_map(|file| file.warnings.first());
    if let Some(warning) = warning.filter(|_| !format.is_lossless()) {
        return Err(Error::file(shown, format!("not merged, since writing it again could lose something: {warning}")));
    }
    let worlds = [understood(host, base_file), host.understand(our_file), understood(host, their_file)];
    let folder = paths::scene_folder(&scene);
    let merged = match format.is_lossless() {
        true => host.merge_worlds(worlds.each_ref(), &folder)?,
        false => host.merge_imports(worlds.each_ref())?,
    };
    leave_to_the_system(worlds);
    let prefabs = |reference: &_| host.prefab(reference, &folder);
    let describe = |(id, conflict): &_| maquette_merge::describe(&merged.world, *id, conflict, &prefabs);
    let mut troubles = Vec::from_iter(merged.conflicts.iter().map(|one| format!("conflict: {}", describe(one))));
    let advice = if format.is_lossless() {
        host.write_world(&merged.world, ours, format)?;
        format!("{} holds both sides of each conflict. Open it in Maquette to resolve them.", shown.display())
    } else {
        if troubles.is_empty() {
            host.open_merged(merged.world.clone(), &scene)?;
            troubles = host.write_back(&format, &scene, ours)?;
        }
        if troubles.is_empty() { String::new() } else { keep_aside(host, &merged.world, shown)? }
    };
    if troubles.is_empty() {
        return Ok(Verdict::Fine);
    }
    terminal::print(troubles.iter().map(|trouble| format!("{}: {trouble}", shown.display())))?;
    terminal::note(advice);
    Ok(Verdict::Problems)
}

/// Saves a merge that another tool's file cannot hold as a new scene beside it, and says what to do next.
fn keep_aside(host: &Host, world: &World, file: &Path) -> Result<String> {
    let format = host.formats().into_iter().filter(|format| format.is_lossless()).max_by_key(|one| one.is_usual());
    let format = format.ok_or_else(|| Error::file(file, "no loaded plugin can save the merge as a scene"))?;
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let named = |count: u32| file.with_file_name(format!("{stem}-merge-{count}{}", format.endings[0]));
    let path = (1..).map(named).find(|path| !path.exists()).unwrap_or_default();
    host.write_world(world, &path, format)?;
    Ok(format!(
        "{0} is still our version. The merge is in {1}: open that in Maquette, settle the above, and export it as {0}.",
        file.display(),
        path.display()
    ))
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
