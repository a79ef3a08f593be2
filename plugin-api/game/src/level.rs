//! Reading a scene, and the prefabs inside it.

use std::collections::HashMap;
use std::sync::Arc;

use maquette_codec::{Cause, Format};
use maquette_model::prefab::Prefab;
use maquette_model::{Declaration, Key, Record, SceneSink, Value, World, WorldBuilder, limits};

use crate::{Error, Fault, Files, Result, files, paths};

/// A scene as it was saved, with the parts of its prefabs in place. Nothing in it is running.
#[derive(Clone, Debug)]
pub struct Level {
    /// Its objects. [`World::value`] gives a property, or its type's default.
    pub world: World,
    /// What was wrong with its files, and did not stop them from being read.
    pub warnings: Vec<String>,
    pub(crate) path: String,
    /// What every asset in it is relative to.
    pub(crate) folder: String,
}

impl Level {
    /// Reads a scene in any of the three formats, whatever its name. A prefab that cannot be read is an error.
    pub fn load(path: &str, files: &dyn Files) -> Result<Self> {
        let path = paths::tidy(&files.locate(path));
        Self::load_for(&path, paths::folder(&path), files)
    }

    /// The same, with its assets spelled for another folder.
    pub(crate) fn load_for(path: &str, folder: &str, files: &dyn Files) -> Result<Self> {
        let mut reader = Reader { files, folder, chain: Vec::new(), prefabs: HashMap::new(), warnings: Vec::new() };
        let world = reader.scene(path, limits::OBJECTS)?;
        Ok(Self { world, warnings: reader.warnings, path: path.into(), folder: folder.into() })
    }

    /// Its file.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The file that an asset names, without any fragment. `None` for no asset, or one such as `builtin:cube`.
    pub fn asset_path(&self, reference: &str) -> Option<String> {
        paths::resolve(&self.folder, reference)
    }
}

struct Reader<'a> {
    files: &'a dyn Files,
    folder: &'a str,
    /// The scenes being read, each inside the one before it.
    chain: Vec<String>,
    prefabs: HashMap<String, (Arc<Prefab>, Vec<Declaration>)>,
    warnings: Vec<String>,
}

impl Reader<'_> {
    fn scene(&mut self, path: &str, most_objects: usize) -> Result<World> {
        self.enter(path)?;
        let mut world = read(path, &files::bytes(self.files, path)?, &mut self.warnings)?;
        let from = paths::folder(path);
        if from != self.folder {
            world.replace_leaves(&mut |value| match value {
                Value::Asset(reference) => paths::rebase(reference, from, self.folder).map(Value::Asset),
                _ => None,
            });
        }
        while let Some(reference) = world.wanted_prefab().cloned() {
            let file = paths::resolve(self.folder, &reference);
            let file = file.ok_or_else(|| Fault::BadFile.of(path, format!("the prefab {reference:?} is no file")))?;
            if !self.prefabs.contains_key(&file) {
                let inner = self.scene(&file, limits::PARTS).map_err(|error| inside(error, path))?;
                let declarations = inner.declarations().cloned().collect();
                self.prefabs.insert(file.clone(), (Arc::new(Prefab::new(&inner)), declarations));
            }
            let (prefab, declarations) = &self.prefabs[&file];
            let uses = world.instances().filter(|(_, one)| **one == reference).count();
            if uses.saturating_mul(prefab.objects().len()) > most_objects.saturating_sub(world.len()) {
                return Err(Fault::BadFile.of(path, format!("with its prefabs it has over {most_objects} objects")));
            }
            for declaration in declarations {
                if world.declaration(declaration.type_id).is_none() {
                    world.declare(declaration.clone());
                }
            }
            world.provide_prefab(&reference, Some(prefab.clone()));
            world.take_part_changes();
        }
        self.chain.pop();
        Ok(world)
    }

    fn enter(&mut self, path: &str) -> Result {
        if self.chain.iter().any(|outer| outer == path) {
            return Err(Fault::BadFile.of(path, "it would contain itself"));
        }
        if self.chain.len() >= limits::PREFAB_DEPTH {
            return Err(Fault::BadFile.of(path, format!("prefabs may be nested at most {} deep", limits::PREFAB_DEPTH)));
        }
        self.chain.push(path.into());
        Ok(())
    }
}

fn inside(error: Error, outer: &str) -> Error {
    Error { message: format!("{error}, in a prefab of {}", &outer[paths::folder(outer).len()..]), ..error }
}

fn read(path: &str, bytes: &[u8], warnings: &mut Vec<String>) -> Result<World> {
    // What claims to be nothing is left to the format of its name, which says best what is wrong with it.
    let named = || Format::ALL.into_iter().find(|format| path.to_lowercase().ends_with(format.extension()));
    let format = Format::detect(bytes).or_else(named);
    if format.is_none() && path[paths::folder(path).len()..].contains('.') {
        let endings = Format::ALL.map(Format::extension).join(", .");
        return Err(Fault::BadFile.of(path, format!("this is not a Maquette scene: a game reads only .{endings}")));
    }
    let mut sink = Sink::default();
    format.unwrap_or(Format::Json).read(bytes, &mut sink).map_err(|error| {
        let is_newer = matches!(error.cause, Cause::NewerVersion { .. });
        if is_newer { Fault::NewerFile } else { Fault::BadFile }.of(path, error)
    })?;
    let (world, repairs) = sink.builder.finish().map_err(|cause| Fault::BadFile.of(path, cause))?;
    let all = sink.warnings.into_iter().chain(repairs.iter().map(ToString::to_string));
    warnings.extend(all.map(|warning| format!("{path}: {warning}")));
    Ok(world)
}

#[derive(Default)]
struct Sink {
    builder: WorldBuilder,
    /// Each type's properties that are numbers, which a tool may have written as whole ones.
    numbers: HashMap<Key, Vec<Key>>,
    warnings: Vec<String>,
}

impl SceneSink for Sink {
    fn declare(&mut self, declaration: Declaration) -> std::result::Result<(), String> {
        let numbers = declaration.defaults.iter().filter(|(_, default)| matches!(default, Value::Number(_)));
        self.numbers.insert(declaration.type_id, numbers.map(|(name, _)| name).collect());
        self.builder.declare(declaration).map_err(|cause| cause.to_string())
    }

    fn record(&mut self, mut record: Record) -> std::result::Result<(), String> {
        for &name in self.numbers.get(&record.type_id).into_iter().flatten() {
            if let Some(&Value::Int(whole)) = record.properties.get(&name) {
                record.properties.set(name, Some(Value::Number(whole as f64)));
            }
        }
        self.builder.add(record).map_err(|cause| cause.to_string())
    }

    fn warn(&mut self, message: String) {
        self.warnings.push(message);
    }
}
