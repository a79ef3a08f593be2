//! Finding what uses an asset, and going there.

use std::path::{Path, PathBuf};

use foldhash::HashMap;
use maquette_model::{Arguments, Id, Text, Value, World, asset, settings};

use super::counted;
use super::survey::{Gaps, SceneUses};
use crate::tasks::{Progress, Task};
use crate::{Error, Host, Level, Result, paths, project};

const LISTED: usize = 200;

#[derive(Clone)]
struct Wanted {
    /// A file or a folder. `None` for a built-in asset.
    path: Option<PathBuf>,
    reference: Text,
}

/// One file's uses.
struct Uses {
    path: Option<PathBuf>,
    /// The serial of its tab.
    scene: Option<u64>,
    count: usize,
    objects: Vec<Value>,
}

impl Wanted {
    fn is_among(&self, files: &[PathBuf]) -> bool {
        self.path.as_ref().is_none_or(|path| files.iter().any(|file| file.starts_with(path)))
    }

    fn uses_in(&self, world: &World, folder: &Path, path: Option<PathBuf>) -> Uses {
        let (project, fragment) = (project::root_of(folder), asset::split_fragment(&self.reference).1);
        let is_it = |reference: &Text| match paths::find(folder, project.as_deref(), reference) {
            Some(file) => {
                self.path.as_ref().is_some_and(|path| file.starts_with(path))
                    && (fragment.is_empty() || asset::split_fragment(reference).1 == fragment)
            }
            None => !reference.is_empty() && *reference == self.reference,
        };
        let (mut known, mut uses) = (HashMap::default(), Uses { path, scene: None, count: 0, objects: Vec::new() });
        for record in world.descendants(None).filter(|record| !world.is_part(record.id)) {
            for (property, value) in record.properties.iter() {
                let mut found = false;
                value.visit_leaves(&mut |leaf| {
                    found |= matches!(leaf, Value::Asset(one) if *known.entry(one).or_insert_with(|| is_it(one)));
                });
                uses.count += usize::from(found);
                if found && uses.count <= LISTED {
                    let name = Some(record.name()).filter(|name| !name.is_empty()).unwrap_or(&record.type_id);
                    let property = maquette_model::prefab::overridden(&property).map_or(&*property, |(_, inner)| inner);
                    let id = record.id.to_string();
                    uses.objects.push(Value::map([
                        ("id", id.into()),
                        ("name", name.into()),
                        ("property", property.into()),
                    ]));
                }
            }
        }
        uses
    }
}

impl Host {
    /// The name of a scene that needs this file: as it is on disk, or as it is in another tab.
    pub(crate) fn first_user_of(&self, file: &Path) -> Result<Option<String>> {
        let wanted = Wanted { path: Some(paths::locate(file)?), reference: Text::default() };
        let (mut user, open) = (None, self.scene_serial());
        self.for_each_scene(|document, files| {
            let is_user = || wanted.uses_in(document.world(), &files.origin.folder, None).count > 0;
            if files.serial != open && is_user() {
                user = Some(files.origin.title.clone());
            }
        });
        let mut saved = self.survey(self.asset_folders(), Gaps::Warn)?.scenes(&Progress::default())?.into_iter();
        let saved = saved.find(|one| one.files.as_ref().is_ok_and(|files| wanted.is_among(files)));
        Ok(user.or(saved.map(|one| format!("the saved {}", self.short_path(&one.path)))))
    }
}

pub(super) fn find(host: &Host, arguments: &Value) -> Result {
    let reference = host.assets_meant(arguments, "asset")?.pop().unwrap_or_default();
    let path = host.resolve_asset(&reference).map(|path| paths::locate(&path)).transpose()?;
    let is_in_models = path.is_some() && matches!(host.asset_kind(&reference), None | Some(asset::IMAGE));
    let (wanted, survey) = (Wanted { path, reference }, host.survey(host.asset_folders(), Gaps::Warn)?);
    let open: Vec<PathBuf> = host.scenes().into_iter().filter_map(|tab| dunce::canonicalize(tab.path?).ok()).collect();
    let (sought, console) = (wanted.clone(), host.console.clone());
    let search = move |progress: &Progress| {
        let mut found = Vec::new();
        for SceneUses { path, format, files } in survey.scenes(progress)? {
            let is_likely = files.as_ref().map_or(true, |files| sought.is_among(files));
            match (is_likely && !open.contains(&path)).then(|| format.read_file(&path)) {
                Some(Ok((world, _))) => found.push(sought.uses_in(&world, &paths::scene_folder(&path), Some(path))),
                Some(Err(error)) => console.write(Level::Warning, format!("Not searched: {error}")),
                None => {}
            }
        }
        let models = survey.models(progress, |_| is_in_models)?.into_iter().filter(|(_, links)| sought.is_among(links));
        found.extend(models.map(|(path, _)| Uses { path: Some(path), scene: None, count: 1, objects: Vec::new() }));
        Ok(found)
    };
    host.start_task(Task::new("Finding usages"), search, move |host, found| publish(host, &wanted, found)).map(drop)
}

/// The scenes that are open are searched as they are now, unsaved edits included, and come first.
fn publish(host: &Host, wanted: &Wanted, on_disk: Vec<Uses>) -> Result {
    let mut found = Vec::new();
    host.for_each_scene(|document, files| {
        let uses = wanted.uses_in(document.world(), &files.origin.folder, files.origin.path.clone());
        found.push(Uses { scene: Some(files.serial), ..uses });
    });
    found.extend(on_disk);
    found.retain(|uses| uses.count > 0);
    let label = |uses: &Uses| uses.path.as_ref().map_or_else(|| "Untitled".into(), |path| host.short_path(path));
    let name = wanted.path.as_ref().map_or_else(|| wanted.reference.to_string(), |path| host.short_path(path));
    let list: Vec<String> = found.iter().map(|uses| format!("{} ({})", label(uses), uses.count)).collect();
    host.console.write(
        Level::Info,
        match list.len() {
            0 => format!("No scene, prefab, material or model of the project uses {name}"),
            count => format!("{name} is used in {}: {}", counted(count, "file"), list.join(", ")),
        },
    );
    let file = |uses: &Uses| {
        let path = uses.path.as_deref().map(Path::to_string_lossy).unwrap_or_default();
        let entries = [
            ("path", path.as_ref().into()),
            ("label", label(uses).into()),
            ("count", Value::Int(uses.count as i64)),
            ("objects", Value::list(uses.objects.iter().cloned())),
        ];
        Value::map(entries.into_iter().chain(uses.scene.map(|serial| ("scene", Value::Int(serial as i64)))))
    };
    let answer = [("asset", Value::Asset(wanted.reference.clone())), ("files", Value::list(found.iter().map(file)))];
    host.set_setting(settings::ASSET_USAGES, Some(&Value::map(answer)))?;
    let revision = host.setting(settings::ASSET_USAGES_REVISION).and_then(|value| value.to::<i64>()).unwrap_or(0);
    host.set_setting(settings::ASSET_USAGES_REVISION, Some(&revision.wrapping_add(1).into()))
}

/// Brings the tab `scene`, or else the file `path`, to the front, and selects and frames the object `id`.
pub(super) fn show(host: &Host, arguments: &Value) -> Result {
    let arguments = Arguments::of(arguments);
    let text = |name| arguments.text(name).map(|text| text.filter(|text| !text.is_empty()));
    let serial = arguments.optional::<i64>("scene")?;
    let id = if arguments.text("id").is_ok_and(|id| id == Some("")) { None } else { arguments.optional::<Id>("id")? };
    match (host.scenes().into_iter().find(|tab| Some(tab.serial as i64) == serial), text("path")?) {
        (Some(tab), _) => host.switch_scene(tab.serial)?,
        (None, Some(path)) => host.open_in_tab(&host.file_named(path)?)?,
        (None, None) => return Err(Error::refused("that scene is no longer open")),
    }
    let Some(id) = id else { return Ok(()) };
    if !host.document().world().contains(id) {
        host.console.write(Level::Warning, format!("{} no longer has the object {id}", host.title()));
        return Ok(());
    }
    host.select(&[id]);
    host.command("view.frame").map_or(Ok(()), |_| host.run_command("view.frame", None))
}
