//! `maquette diff`.

use std::collections::HashSet;
use std::path::Path;

use maquette_host::{Host, Reader, Result, paths};
use maquette_model::{Value, World};

use super::{enter_project_of, leave_to_the_system, read_together, reader_unless_empty, understood};
use crate::terminal;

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
