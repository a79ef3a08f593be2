//! Reading the prefabs that the scene's instances name, and reading them again when they change.

mod commands;
mod in_place;

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use maquette_document::Document;
use maquette_model::glam::DAffine3;
use maquette_model::prefab::{self, Prefab};
use maquette_model::{Declaration, Id, Op, Record, Text, Value, World, limits, names};
use maquette_stage::Part;

use crate::watch::Stamp;
use crate::{Error, Fix, Host, Level, Problem, Result, paths};
pub use in_place::PrefabContext;

/// Everything in it is spelled for the open scene's folder.
#[derive(Default)]
pub(crate) struct Prefabs {
    /// The open scene's file, which no prefab in it may lead back to.
    own: Option<PathBuf>,
    loaded: HashMap<Text, Result<Rc<Loaded>, Failure>>,
    stamps: HashMap<PathBuf, Stamp>,
    /// Each with the revision of the assets that it was made from.
    looks: HashMap<Text, (u64, Vec<Part>)>,
}

struct Loaded {
    prefab: Arc<Prefab>,
    declarations: Vec<Declaration>,
    /// Its own file, and those of the prefabs inside it.
    files: HashSet<PathBuf>,
    warnings: Vec<String>,
}

#[derive(Clone)]
struct Failure {
    cause: String,
    /// It is in how prefabs are nested, so whatever holds this one fails too.
    structural: bool,
}

impl Host {
    /// Gives each instance its parts.
    pub(crate) fn supply_prefabs(&self) {
        if self.elsewhere.get() {
            return;
        }
        // This keeps each edit below from coming back here.
        self.elsewhere.set(true);
        while let Some(reference) = { self.document().world().wanted_prefab().cloned() } {
            let loaded = self.load_prefab(&reference);
            let warnings =
                loaded.as_ref().map_or_else(|failure| vec![failure.cause.clone()], |one| one.warnings.clone());
            warnings.iter().for_each(|warning| self.console.write(Level::Warning, warning));
            self.edit(|document| {
                for declaration in loaded.iter().flat_map(|loaded| &loaded.declarations) {
                    if document.world().declaration(declaration.type_id).is_none() {
                        document.declare(declaration.clone());
                    }
                }
                document.provide_prefab(&reference, loaded.ok().map(|loaded| loaded.prefab.clone()));
            });
        }
        self.elsewhere.set(false);
    }

    /// Reads every prefab afresh. Instances of those that have not changed are not disturbed.
    pub(crate) fn reload_prefabs(&self) {
        self.prefabs.take();
        self.edit(Document::forget_prefabs);
    }

    /// Reloads if any prefab's file has changed.
    pub(crate) fn review_prefabs(&self) {
        let library = self.prefabs.borrow();
        library.stamps.keys().filter_map(|path| path.parent()).for_each(|folder| self.watch_folder(folder));
        let changed =
            library.stamps.iter().find(|(path, stamp)| Stamp::of(path) != **stamp).map(|(path, _)| path.clone());
        drop(library);
        if let Some(path) = changed {
            self.reload_prefabs();
            self.reload_asset(&path);
        }
    }

    /// Refuses a prefab that the open scene cannot hold, because one of them would then contain itself.
    pub(crate) fn refuse_cycle(&self, reference: &Text) -> Result {
        if reference.is_empty() || self.elsewhere.get() {
            return Ok(());
        }
        self.review_prefabs();
        match self.load_prefab(reference) {
            Err(Failure { cause, structural: true }) => Err(Error::refused(cause)),
            _ => Ok(()),
        }
    }

    /// The prefab that a reference from a scene in `folder` names, if it can be read.
    pub fn prefab(&self, reference: &Text, folder: &Path) -> Option<Arc<Prefab>> {
        let moved = paths::mover(folder, &self.folder())(&Value::Asset(reference.clone()))?;
        self.load_prefab(&moved.as_str()?.into()).ok().map(|loaded| loaded.prefab.clone())
    }

    /// The files that have been read as prefabs for the open scene.
    pub(crate) fn prefab_files(&self) -> Vec<PathBuf> {
        self.prefabs.borrow().stamps.keys().cloned().collect()
    }

    /// Whether the scene has an instance of this file, however deeply nested.
    pub(crate) fn contains_prefab(&self, path: &Path) -> bool {
        self.contained_prefabs().contains(&paths::real(path))
    }

    /// The real paths of all such files.
    pub(crate) fn contained_prefabs(&self) -> Vec<PathBuf> {
        let references: HashSet<Text> = self.document().world().instances().map(|(_, one)| one.clone()).collect();
        let loaded = references.iter().filter_map(|one| self.load_prefab(one).ok());
        loaded.flat_map(|loaded| loaded.files.clone()).collect()
    }

    fn load_prefab(&self, reference: &Text) -> Result<Rc<Loaded>, Failure> {
        let own = self.path().map(|path| paths::real(&path));
        if std::mem::replace(&mut self.prefabs.borrow_mut().own, own.clone()) != own {
            self.prefabs.borrow_mut().loaded.clear();
        }
        self.load_nested(reference, &mut own.into_iter().collect())
    }

    fn load_nested(&self, reference: &Text, chain: &mut Vec<PathBuf>) -> Result<Rc<Loaded>, Failure> {
        if let Some(known) = self.prefabs.borrow().loaded.get(reference) {
            return known.clone();
        }
        let no_file = || Failure { cause: format!("the prefab {reference:?} is not a file"), structural: false };
        let path = self.resolve_asset(reference).ok_or_else(no_file)?;
        self.prefabs.borrow_mut().stamps.insert(path.clone(), Stamp::of(&path));
        path.parent().inspect(|folder| self.watch_folder(folder));
        chain.push(paths::real(&path));
        let loaded = check_chain(chain).and_then(|()| self.read_prefab(&path, chain)).map(Rc::new);
        chain.pop();
        self.prefabs.borrow_mut().loaded.insert(reference.clone(), loaded.clone());
        loaded
    }

    fn read_prefab(&self, path: &Path, chain: &mut Vec<PathBuf>) -> Result<Loaded, Failure> {
        let unreadable = |error| Failure { cause: format!("cannot show the prefab {error}"), structural: false };
        let (mut world, warnings) = self.read_aside(path).map_err(unreadable)?;
        let mut warnings: Vec<String> = warnings.iter().map(|one| format!("{}: {one}", path.display())).collect();
        world.replace_leaves(&mut paths::mover(&paths::scene_folder(path), &self.folder()));
        let (mut files, mut declarations) = (HashSet::from_iter([paths::real(path)]), Vec::new());
        while let Some(inner) = world.wanted_prefab().cloned() {
            let loaded = match self.load_nested(&inner, chain) {
                Err(failure) if failure.structural => return Err(failure),
                loaded => loaded.inspect_err(|failure| warnings.push(failure.cause.clone())).ok(),
            };
            if let Some(loaded) = &loaded {
                let uses = world.instances().filter(|(_, reference)| **reference == inner).count();
                if world.len() + uses * loaded.prefab.objects().len() > limits::PARTS {
                    let cause = format!("{}: a prefab may hold at most {} objects", path.display(), limits::PARTS);
                    return Err(Failure { cause, structural: true });
                }
                files.extend(loaded.files.iter().cloned());
                declarations
                    .extend(loaded.declarations.iter().filter(|one| world.declaration(one.type_id).is_none()).cloned());
                warnings
                    .extend(loaded.warnings.iter().filter(|one| !warnings.contains(one)).cloned().collect::<Vec<_>>());
            }
            world.provide_prefab(&inner, loaded.map(|loaded| loaded.prefab.clone()));
        }
        declarations.into_iter().for_each(|declaration| world.declare(declaration));
        let declarations = world.declarations().cloned().collect();
        Ok(Loaded { prefab: Arc::new(Prefab::new(&world)), declarations, files, warnings })
    }

    pub(crate) fn look_of_prefab(&self, reference: &Text) -> Option<Vec<Part>> {
        let revision = self.asset_revision();
        if let Some((_, parts)) = self.prefabs.borrow().looks.get(reference).filter(|(made, _)| *made == revision) {
            return Some(parts.clone());
        }
        let (mut world, owner) = (World::default(), Id::derived(b"look of a prefab", 0));
        let instance = Record::new(owner, "instance").with(names::INSTANCE_OF, Value::Asset(reference.clone()));
        // The open scene cannot hold itself, but it can have its picture taken.
        let own = self.path().map(|path| paths::real(&path));
        let loaded = match self.resolve_asset(reference).filter(|path| Some(paths::real(path)) == own) {
            Some(path) => self.read_prefab(&path, &mut own.into_iter().collect()).map(Rc::new),
            None => self.load_prefab(reference),
        };
        let (Ok(loaded), Ok(_)) = (loaded, world.apply(Op::Create(Box::new(instance)))) else {
            return Some(Vec::new());
        };
        loaded.declarations.iter().for_each(|declaration| world.declare(declaration.clone()));
        world.provide_prefab(reference, Some(loaded.prefab.clone()));
        self.assets.borrow_mut().waiting.remove(&owner);
        let mut parts = Vec::new();
        self.visit(world, || {
            let document = self.document();
            crate::staging::walk(document.world(), Some(owner), DAffine3::IDENTITY, |record, pose| {
                for mut part in self.parts(owner, document.world(), record) {
                    let Part::Model { object_from_model, .. } = &mut part else { continue };
                    *object_from_model = pose * *object_from_model;
                    parts.push(part);
                }
            });
        });
        let complete = !self.assets.borrow_mut().waiting.remove(&owner);
        complete.then(|| {
            self.prefabs.borrow_mut().looks.entry(reference.clone()).insert_entry((revision, parts)).get().1.clone()
        })
    }

    /// Prefabs that cannot be shown, and overrides of parts that have left theirs.
    pub(crate) fn prefab_problems(&self) -> Vec<Problem> {
        let mut instances: Vec<(Id, Text)> =
            self.document().world().instances().map(|(id, one)| (id, one.clone())).collect();
        instances.sort();
        let (mut problems, mut told) = (Vec::new(), HashSet::default());
        for (id, reference) in instances {
            let problem = |level, message| Problem::new(level, Some(id), "prefab", message);
            let loaded = match self.load_prefab(&reference) {
                Ok(loaded) => loaded,
                // A missing file is reported as any missing asset is.
                Err(_) if !self.resolve_asset(&reference).is_some_and(|path| path.exists()) => continue,
                Err(failure) => {
                    problems.push(problem(Level::Error, failure.cause));
                    continue;
                }
            };
            if told.insert(reference.clone()) {
                problems.extend(loaded.warnings.iter().map(|warning| problem(Level::Warning, warning.clone())));
            }
            let document = self.document();
            let overrides = document.world().record(id).into_iter().flat_map(prefab::overrides);
            for stray in overrides.filter(|one| !loaded.prefab.has(&one.part)) {
                let message =
                    format!("it overrides {} of {}, which is no longer in {reference}", stray.property, stray.part);
                let arguments = Value::map([("id", id.into()), ("override", stray.name.as_str().into())]);
                let fixes = vec![Fix { label: "Drop the override".into(), command: "prefab.revert".into(), arguments }];
                problems.push(Problem { fixes, ..problem(Level::Warning, message) });
            }
        }
        problems
    }
}

/// The last of `chain` is inside each before it.
fn check_chain(chain: &[PathBuf]) -> Result<(), Failure> {
    let Some((last, outer)) = chain.split_last() else { return Ok(()) };
    let spell = |from: usize| chain[from..].iter().map(|path| paths::file_name(path)).collect::<Vec<_>>().join(" > ");
    let cause = match outer.iter().position(|path| path == last) {
        Some(first) => format!("{} would contain itself: {}", paths::file_name(last), spell(first)),
        None if chain.len() > limits::PREFAB_DEPTH => {
            format!("prefabs may be nested at most {} deep: {}", limits::PREFAB_DEPTH, spell(0))
        }
        None => return Ok(()),
    };
    Err(Failure { cause, structural: true })
}
