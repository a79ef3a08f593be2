//! Making the references to one file lead to another.

use std::path::{Path, PathBuf};

use foldhash::HashMap;
use maquette_model::{Arguments, Op, Record, Text, Value, asset};

use super::counted;
use super::survey::{Gaps, SceneUses};
use crate::files::Rewrite;
use crate::tasks::{Progress, Task};
use crate::{Error, Host, Level, Result, paths, project};

/// `from` is the reference, and `path` the file to use for it.
pub(super) fn command(host: &Host, arguments: &Value) -> Result {
    let arguments = Arguments::of(arguments);
    let new = arguments.required_text("path")?;
    let (to, kind) = (host.file_named(new)?, host.asset_kind(new));
    if !to.is_file() {
        return Err(Error::file(&to, "there is no such file"));
    }
    let old = arguments.optional::<Text>("from")?.or_else(|| host.first_missing_asset(kind));
    let old = old.ok_or_else(|| Error::refused(format!("no {} is missing from this scene", kind.unwrap_or("file"))))?;
    let from = host.resolve_asset(&old).ok_or_else(|| Error::refused(format!("{old:?} is not a file")))?;
    if let Some(wanted) = host.asset_kind(&old).filter(|&wanted| Some(wanted) != kind) {
        return Err(Error::file(&to, format!("it is no {wanted}, as {old} was")));
    }
    if kind == Some(asset::PREFAB) {
        host.refuse_cycle(&paths::spell(&to, &host.folder(), ""))?;
    }
    // A file that is missing is missing everywhere. Replacing one that is not is this scene's own affair.
    let survey = (!from.exists()).then(|| host.survey(host.asset_folders(), Gaps::Warn)).transpose()?;
    let (own, lost) = (host.path().and_then(|path| dunce::canonicalize(path).ok()), from.clone());
    let search = move |progress: &Progress| {
        let mut scenes = survey.map(|survey| survey.scenes(progress)).transpose()?.unwrap_or_default();
        scenes.retain(|one| {
            Some(&one.path) != own.as_ref() && one.files.as_ref().map_or(true, |all| all.contains(&lost))
        });
        Ok(scenes)
    };
    let finish = move |host: &Host, others| host.relink(&from, &to, others);
    host.start_task(Task::new("Relinking").in_scene(host), search, finish).map(drop)
}

/// Respells the references to `from` in a scene that is in `folder`.
fn relinker<'a>(folder: &'a Path, from: &'a Path, to: &'a Path) -> impl FnMut(&Value) -> Option<Value> + 'a {
    let (project, mut known) = (project::root_of(folder), HashMap::<Text, Option<Text>>::default());
    move |value| {
        let Value::Asset(old) = value else { return None };
        let respell = || {
            let is_wrong = from != to || Path::new(old).is_absolute();
            let is_it = paths::find(folder, project.as_deref(), old).as_deref() == Some(from);
            (is_it && is_wrong).then(|| paths::spell(to, folder, old))
        };
        known.entry(old.clone()).or_insert_with(respell).clone().map(Value::Asset)
    }
}

impl Host {
    fn relink(&self, from: &Path, to: &Path, others: Vec<SceneUses>) -> Result {
        self.stop_play()?;
        let (folder, mut ops) = (self.folder(), Vec::new());
        let mut respell = relinker(&folder, from, to);
        {
            let document = self.document();
            for record in document.world().records().filter(|record| !document.world().is_part(record.id)) {
                ops.extend(record.properties.iter().filter_map(|(name, value)| {
                    Some(Op::Set { id: record.id, name, value: Some(value.replace_leaves(&mut respell)?) })
                }));
            }
        }
        let (here, mut rewrites) = (ops.len(), Vec::new());
        for SceneUses { path, format, files } in others {
            match files {
                Ok(_) => rewrites.push(Rewrite::read(path, format)?),
                Err(error) => self.console.write(Level::Warning, format!("Not relinked: {error}")),
            }
        }
        rewrites.retain_mut(|one| one.respell(relinker(&paths::scene_folder(&one.path), from, to)));
        if here == 0 && rewrites.is_empty() {
            return Err(Error::file(from, "nothing uses it"));
        }
        self.transact(&format!("Relink {}", paths::file_name(from)), || {
            self.edit(|document| document.apply("Relink", ops))?;
            let write = |one: &Rewrite| self.write_world(&one.world, &one.path, one.format.clone());
            rewrites.iter().try_for_each(|one| self.change_file(&one.path, || write(one)))
        })?;
        let mut places = vec![format!("{} in this scene", counted(here, "use"))];
        places.extend(rewrites.iter().map(|one| self.short_path(&one.path)));
        self.console.write(Level::Info, format!("Relinked to {}: {}", self.short_path(to), places.join(", ")));
        Ok(())
    }

    /// The selection's, if it has one.
    fn first_missing_asset(&self, kind: Option<&str>) -> Option<Text> {
        let (document, mut seen) = (self.document(), foldhash::HashSet::default());
        let is_missing = |reference: &Text| {
            self.asset_kind(reference) == kind
                && self.resolve_asset(reference).is_some_and(|path: PathBuf| !path.exists())
        };
        let selected = document.selection().iter().rev().filter_map(|&id| document.world().record(id));
        selected.chain(document.world().descendants(None)).find_map(|record: &Record| {
            let mut found = None;
            for (_, value) in record.properties.iter() {
                value.visit_leaves(&mut |leaf| match leaf {
                    Value::Asset(one) if found.is_none() && seen.insert(one) && is_missing(one) => {
                        found = Some(one.clone())
                    }
                    _ => {}
                });
            }
            found
        })
    }
}
