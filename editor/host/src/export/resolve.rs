//! The open scene with nothing left to work out: prefabs expanded, defaults filled in, and the editor's own things gone.

use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashSet};
use maquette_model::export::{Convention, Object, Scene};
use maquette_model::glam::DAffine3;
use maquette_model::{
    Declaration, Id, Key, Properties, Record, Snapshot, Text, Value, World, WorldBuilder, asset, conflict, names,
    prefab,
};

use super::looks::Looks;
use super::space::Conversion;
use super::table::Written;
use crate::tasks::Progress;
use crate::{Console, Error, Format, Host, Level, Result, paths, staging};

/// How one scene is to be exported.
pub(super) struct Recipe<'a> {
    pub format: &'a Format,
    pub options: &'a Properties,
    pub convention: Convention,
    pub strip: bool,
    /// The absolute path that the file will have.
    pub path: &'a Path,
}

/// Is told of each asset that the export uses, and gives its spelling there.
pub(super) type Respell<'a> = dyn FnMut(&Text) -> Text + 'a;

impl Recipe<'_> {
    fn keeps(&self, name: Key) -> bool {
        is_exported(name, self.strip)
    }
}

/// Whether a property of this name is kept.
pub(super) fn is_exported(name: Key, strip: bool) -> bool {
    let is_of_prefabs = &*name == names::INSTANCE_OF || prefab::overridden(&name).is_some();
    let is_of_editor = name.starts_with(names::EDITOR_PREFIX) || name.is(conflict::PROPERTY);
    !(is_of_prefabs || (strip && is_of_editor))
}

/// A scene that is ready for its exporter, which may run on any thread.
pub(super) struct Resolved {
    path: PathBuf,
    scene: Scene,
    records: Option<Snapshot>,
    pictures: Vec<(PathBuf, Vec<u8>)>,
}

impl Resolved {
    /// The scene's files in the format that it was resolved for.
    pub(super) fn render(
        self,
        format: &Format,
        warnings: &mut Vec<String>,
        progress: Option<&Progress>,
    ) -> Result<Written> {
        let written = format.export(&self.path, self.scene, self.records, warnings, progress);
        let mut written = written
            .map_err(|cause| Error::file(&self.path, format!("not written, and any old file is untouched: {cause}")))?;
        written.companions.extend(self.pictures);
        Ok(written)
    }
}

/// Runs `body`, and puts its warnings about the file at `path` in the console even if it fails.
pub(super) fn warning_of<T>(console: &Console, path: &Path, body: impl FnOnce(&mut Vec<String>) -> T) -> T {
    let mut warnings = Vec::new();
    let result = body(&mut warnings);
    warnings.iter().for_each(|warning| console.write(Level::Warning, format!("{}: {warning}", path.display())));
    result
}

impl Host {
    /// The open scene's files in a format. Warnings go to the console.
    pub(super) fn render_export(&self, recipe: &Recipe<'_>, respell: &mut Respell<'_>) -> Result<Written> {
        warning_of(&self.console, recipe.path, |warnings| {
            self.resolve_export(recipe, respell, warnings)?.render(recipe.format, warnings, None)
        })
    }

    /// The part of an export that needs the open scene and its types.
    pub(super) fn resolve_export(
        &self,
        recipe: &Recipe<'_>,
        respell: &mut Respell<'_>,
        warnings: &mut Vec<String>,
    ) -> Result<Resolved> {
        let source = self.path().unwrap_or_else(|| self.title().into());
        let (mut spellings, mut pictures) = (HashMap::<Text, Text>::default(), Vec::new());
        let mut spell = |old: &Text| match self.image_as_companion(old) {
            Some((name, bytes)) => {
                pictures.push((name.as_str().into(), bytes));
                name
            }
            None => respell(old),
        };
        let mut respell = |old: &Text| spellings.entry(old.clone()).or_insert_with(|| spell(old)).clone();
        self.load_cancelled_models();
        let scene = self.loading_at_once(|| self.resolve(recipe, &mut respell, warnings));
        let scene = scene.map_err(|cause| Error::file(&source, format!("it cannot be exported: {cause}")))?;
        let records = match recipe.format.has_exporter() {
            true => None,
            false => Some(as_stored(self.document().world(), &scene, recipe)?),
        };
        Ok(Resolved { path: recipe.path.into(), scene, records, pictures })
    }

    fn resolve(&self, recipe: &Recipe<'_>, respell: &mut Respell<'_>, warnings: &mut Vec<String>) -> Result<Scene> {
        let document = self.document();
        let world = document.world();
        let broken = world.instances().filter(|(id, one)| !one.is_empty() && world.prefab_of(*id).is_none());
        let (kept, numbers) = survivors(world, recipe.strip);
        if let Some((_, reference)) = broken.filter(|(id, _)| numbers.contains_key(id)).min() {
            return Err(Error::refused(format!("its prefab {reference:?} cannot be read")));
        }
        let (mut conversion, mut looks) = (Conversion::to(recipe.convention), Looks::new(recipe));
        let (mut objects, mut orphaned) = (Vec::with_capacity(kept.len()), Vec::new());
        for &(record, pose) in &kept {
            let defaults = world.declaration(record.type_id).into_iter().flat_map(|one| one.defaults.iter());
            let values =
                defaults.filter(|(name, _)| record.properties.get(name).is_none()).chain(record.properties.iter());
            // A game has no plugin to compute these.
            let computed = self.computed_values(record);
            let values = values.filter(|(name, _)| computed.iter().all(|(other, _)| other != name));
            let values = values.chain(computed.iter().map(|(name, value)| (*name, value)));
            let mut settle = |name: Key, value: &Value| {
                let converted = conversion.as_mut().and_then(|conversion| conversion.value(self, record, name, value));
                let value = converted.unwrap_or_else(|| value.clone());
                let settled = value.replace_leaves(&mut |leaf| match leaf {
                    Value::Asset(old) if !old.is_empty() => Some(Value::Asset(respell(old))),
                    Value::Object(Some(path)) if numbers.contains_key(&path.target()) => Some(path.target().into()),
                    Value::Object(Some(path)) => {
                        orphaned.extend(world.record(path.target()).map(|lost| (record, name, lost)));
                        Some(Value::Object(None))
                    }
                    _ => None,
                });
                (name, settled.unwrap_or(value))
            };
            let values = values.filter(|(name, _)| recipe.keeps(*name)).map(|(name, value)| settle(name, value));
            let properties = Properties::from_entries(values.collect()).map_err(Error::refused)?;
            let prefab = world.value(record, names::INSTANCE_OF).and_then(Value::as_str).map(asset::stem);
            let Record { id, type_id, version, parent, .. } = *record;
            let mut object = Object {
                record: Record { id, type_id, version, parent, order: record.order.clone(), properties },
                parent: parent.and_then(|parent| numbers.get(&parent).copied()),
                prefab: prefab.unwrap_or_default().into(),
                world_from_object: recipe.convention.matrix(pose),
                placements: Vec::new(),
                lights: Vec::new(),
                cameras: Vec::new(),
            };
            let within = |cause| Error::refused(format!("{}: {cause}", record.describe()));
            if !recipe.format.needs_only_values() {
                looks.describe(self, record, &mut object, respell).map_err(within)?;
            }
            objects.push(object);
        }
        warnings.extend(orphaned.first().map(|(record, name, lost)| {
            let (others, record, lost) = (orphaned.len() - 1, record.describe(), lost.describe());
            let others = if others == 0 { String::new() } else { format!(", as are {others} more such references") };
            format!("`{name}` of {record} refers to {lost}, which is editor-only, so it is left empty{others}")
        }));
        if kept.iter().any(|(record, _)| record.properties.get(conflict::PROPERTY).is_some()) {
            warnings.push("the scene still has merge conflicts".into());
        }
        let records = kept.iter().map(|(record, _)| *record);
        warnings.extend(conversion.map(|conversion| conversion.warnings(self, records)).unwrap_or_default());
        let name = paths::file_name(recipe.path);
        let ending = paths::matching_ending(&name, &recipe.format.endings);
        let name = ending.map_or_else(|| asset::stem(&name), |ending| &name[..name.len() - ending]).into();
        Ok(Scene { name, convention: recipe.convention, options: recipe.options.clone(), objects, ..looks.finish() })
    }
}

/// The objects that are exported, in the order of the tree and with their poses in the world, and each one's index.
fn survivors(world: &World, strip: bool) -> (Vec<(&Record, DAffine3)>, HashMap<Id, u32>) {
    let (mut kept, mut numbers) = (Vec::new(), HashMap::default());
    staging::walk(world, None, DAffine3::IDENTITY, |record, pose| {
        let is_stripped = strip && world.value(record, names::EDITOR_ONLY) == Some(&Value::Bool(true));
        if !is_stripped && record.parent.is_none_or(|parent| numbers.contains_key(&parent)) {
            numbers.insert(record.id, kept.len() as u32);
            kept.extend(world.record(record.id).map(|record| (record, pose)));
        }
    });
    (kept, numbers)
}

/// The scene as a format's `write` takes it: with its types' defaults, and only the values that differ from them.
fn as_stored(world: &World, scene: &Scene, recipe: &Recipe<'_>) -> Result<Snapshot> {
    let (mut builder, mut declared) = (WorldBuilder::default(), HashSet::default());
    for Object { record, .. } in &scene.objects {
        if let Some(declaration) = world.declaration(record.type_id).filter(|one| declared.insert(one.type_id)) {
            let mut kept = Declaration::clone(declaration);
            kept.defaults.retain(|name, _| recipe.keeps(name));
            builder.declare(kept)?;
        }
        let mut stored = record.clone();
        stored.properties.retain(|name, value| world.default_of(record, &name) != Some(value));
        builder.add(stored).map_err(|cause| Error::refused(format!("{}: {cause}", record.describe())))?;
    }
    Ok(builder.finish()?.0.snapshot())
}
