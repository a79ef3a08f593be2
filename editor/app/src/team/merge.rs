//! `maquette merge`.

use std::path::Path;

use maquette_host::{Error, Host, Result, paths};
use maquette_model::World;

use super::{enter_project_of, leave_to_the_system, read_together, reader_unless_empty, understood};
use crate::{Verdict, terminal};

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
    leave_to_the_system([merged.world]);
    if troubles.is_empty() {
        return Ok(Verdict::Fine);
    }
    terminal::print(troubles.iter().map(|trouble| format!("{}: {trouble}", shown.display())))?;
    terminal::note(advice);
    Ok(Verdict::Problems)
}

/// Saves a merge that another tool's file cannot hold as a new scene beside it, and says what to do next.
fn keep_aside(host: &Host, world: &World, file: &Path) -> Result<String> {
    let format = host.usual_format().map_err(|cause| Error::file(file, cause))?;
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
