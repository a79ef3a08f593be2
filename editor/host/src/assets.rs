//! Models: loaded once through a plugin's loader, at once or in the background, and shared by all who show them.

#![allow(unsafe_code)]

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak, mpsc};

use foldhash::{HashMap, HashSet};
use maquette_abi::MqLoader;
use maquette_marshal::{Arena, Lend};
use maquette_model::geometry::{Fragment, Image, Model, Placement};
use maquette_model::{Id, Text, asset};
use maquette_stage::{ImageCache, LoadedModel, Prop};

use crate::call::Call;
use crate::textures::Textures;
use crate::watch::Stamp;
use crate::{Console, Error, Host, Level, Plugin, Result, files, paths};

const IMAGE_ENDINGS: [&str; 6] = [".png", ".jpg", ".jpeg", ".tga", ".bmp", ".webp"];

pub(crate) struct Loader {
    pub plugin: Arc<Plugin>,
    pub id: Text,
    pub endings: Vec<Text>,
    pub builtins: Vec<Text>,
    pub kind: &'static str,
    /// Only its `user` and its function are still valid.
    pub hooks: MqLoader,
}

// SAFETY: the ABI says that a loader runs on any thread, perhaps several at once.
unsafe impl Send for Loader {}
// SAFETY: as above.
unsafe impl Sync for Loader {}

/// A model, or why there is none, with the warnings about it.
pub(crate) struct Outcome {
    pub model: Result<LoadedModel, String>,
    pub warnings: Vec<String>,
    image_files: Vec<PathBuf>,
}

impl Loader {
    /// `name` is an absolute path or a built-in's name.
    fn load(&self, name: &str, images: &ImageCache) -> Outcome {
        let (warnings, mut image_files) = (RefCell::<Vec<String>>::default(), Vec::new());
        let loaded = maquette_marshal::catch(|| {
            let model = self.read(name, &warnings)?;
            let file = |image: &Image| if let Image::File(path) = image { Some(path.clone()) } else { None };
            image_files.extend(model.images.iter().filter_map(file));
            let (model, more) = LoadedModel::new(model, images).map_err(|error| Error::file(name.as_ref(), error))?;
            warnings.borrow_mut().extend(more);
            Ok(model)
        });
        let model = loaded.unwrap_or_else(|panic| Err(Error::file(name.as_ref(), panic)));
        let warnings = warnings.take().iter().map(|warning| format!("{name}: {warning}")).collect();
        Outcome { model: model.map_err(|error| error.to_string()), warnings, image_files }
    }

    fn read(&self, name: &str, warnings: &RefCell<Vec<String>>) -> Result<Model> {
        let path = Path::new(name);
        let bytes =
            if self.builtins.iter().any(|builtin| builtin == name) { Vec::new() } else { files::read_bytes(path)? };
        let load = self.hooks.load.ok_or_else(|| Error::file(path, "its loader has no `load`"))?;
        let (model, arena) = (RefCell::new(Model::default()), &mut Arena::default());
        let (name, bytes) = (name.lend(arena), bytes.lend(arena));
        let call = Call::detached(&self.plugin, warnings);
        // SAFETY: the function is the plugin's, and the arguments outlast the call.
        let loaded = call.within(&model).invoke(|ctx| unsafe { load(self.hooks.user, ctx, name, bytes) });
        loaded.map_err(|error| Error::file(path, error))?;
        let mut model = model.into_inner();
        if model.fragments.is_empty() {
            let place = |mesh| Placement { mesh, model_from_mesh: maquette_model::glam::DAffine3::IDENTITY };
            model
                .fragments
                .push(Fragment { name: "".into(), placements: (0..model.meshes.len() as u32).map(place).collect() });
        }
        Ok(model)
    }
}

/// What an asset reference shows.
#[derive(Clone)]
pub enum PropState {
    /// Ask again after a [`Host::tick`].
    Loading,
    /// Its triangles.
    Ready(Arc<Prop>),
    /// Why it cannot be shown.
    Failed(String),
}

struct Worker {
    jobs: mpsc::Sender<(Arc<Loader>, Text, Ticket)>,
    results: mpsc::Receiver<(Text, Ticket, Outcome)>,
    /// The latest job for each model. What an earlier one read may have changed since.
    awaited: HashMap<Text, Ticket>,
    issued: Ticket,
}

type Ticket = u64;

impl Worker {
    fn queue(&mut self, loader: &Arc<Loader>, name: &Text) -> bool {
        self.issued += 1;
        self.awaited.insert(name.clone(), self.issued);
        self.jobs.send((loader.clone(), name.clone(), self.issued)).is_ok()
    }
}

#[derive(Default)]
pub(crate) struct Assets {
    /// By absolute path or built-in name. `None` while it loads.
    models: HashMap<Text, Option<Outcome>>,
    /// What read each model.
    loaded_by: HashMap<Text, Weak<Loader>>,
    /// The models that the scene uses, whose troubles have been reported.
    used: HashSet<Text>,
    /// By reference, for the scene's present folder.
    props: HashMap<Text, Arc<Prop>>,
    /// The warnings about the models that the scene uses.
    pub warnings: Vec<String>,
    /// Objects to describe again when a model arrives.
    pub waiting: HashSet<Id>,
    pub images: Arc<ImageCache>,
    pub textures: Textures,
    worker: Option<Worker>,
    /// The files that have been read, as they were then.
    watched: HashMap<PathBuf, Stamp>,
    revision: u64,
}

impl Assets {
    pub(crate) fn start_worker(&mut self, console: Console) {
        let ((jobs, inbox), (outbox, results)) = (mpsc::channel::<(Arc<Loader>, Text, Ticket)>(), mpsc::channel());
        let images = self.images.clone();
        std::thread::spawn(move || {
            for (loader, name, ticket) in inbox {
                let outcome = loader.load(&name, &images);
                if outbox.send((name, ticket, outcome)).is_ok() {
                    console.wake();
                }
            }
        });
        self.worker = Some(Worker { jobs, results, awaited: HashMap::default(), issued: 0 });
    }

    /// Forgets every model, so that each is read afresh.
    pub(crate) fn clear(&mut self) {
        *self = Self {
            images: self.images.clone(),
            worker: self.worker.take(),
            revision: self.revision + 1,
            ..Self::default()
        };
    }

    /// The image files of every model that is loaded, and those that objects put on them.
    pub(crate) fn image_files(&self) -> Vec<PathBuf> {
        let of_models = self.models.values().flatten().flat_map(|outcome| &outcome.image_files);
        of_models.chain(&self.textures.files).cloned().collect()
    }

    /// Forgets what references meant, after the scene has moved to another folder.
    pub(crate) fn forget_references(&mut self) {
        self.props.clear();
        self.textures = Textures::default();
    }
}

impl Host {
    /// The kind of asset that a file or reference is, if any plugin loads it.
    pub fn asset_kind(&self, reference: &str) -> Option<&'static str> {
        let file = asset::split_fragment(reference).0;
        let is_scene = || self.formats().iter().any(|format| format.is_lossless() && format.matches(file.as_ref()));
        let is_image = || paths::matching_ending(file, &IMAGE_ENDINGS.map(Text::new_static)).is_some();
        (self.loader_for(file).map(|loader| loader.kind))
            .or_else(|| is_scene().then_some(asset::PREFAB))
            .or_else(|| is_image().then_some(asset::IMAGE))
    }

    /// The assets that need no file.
    pub fn builtin_assets(&self) -> Vec<Text> {
        self.registry.borrow().loaders.iter().flat_map(|loader| loader.builtins.clone()).collect()
    }

    /// Whether any object on the stage is still waiting for its model.
    pub fn is_loading_scene_models(&self) -> bool {
        !self.assets.borrow().waiting.is_empty()
    }

    /// What a reference shows. It starts to load if it has not yet.
    pub fn prop(&self, reference: &str) -> PropState {
        let name = self.model_name(reference);
        Some(Path::new(&name)).filter(|path| path.is_absolute()).inspect(|path| self.watch_model(path));
        let state = self.look_up(&name, asset::split_fragment(reference).1);
        let images =
            self.assets.borrow().models.get(&name).and_then(|outcome| Some(outcome.as_ref()?.image_files.clone()));
        images.iter().flatten().for_each(|image| self.watch_asset(image));
        state
    }

    /// A number that changes whenever any model or image may have.
    pub fn asset_revision(&self) -> u64 {
        self.assets.borrow().revision
    }

    /// Has what is drawn from a file made afresh when the file changes.
    pub fn watch_asset(&self, path: &Path) {
        if self.options.live && !self.assets.borrow().watched.contains_key(path) {
            self.assets.borrow_mut().watched.insert(path.into(), Stamp::of(path));
            path.parent().inspect(|folder| self.watch_folder(folder));
        }
    }

    /// A loader reads a model's other files by itself. Those that share its name, as materials and buffers mostly do,
    /// are taken to be among them.
    fn watch_model(&self, path: &Path) {
        if self.options.live && !self.assets.borrow().watched.contains_key(path) {
            self.watch_asset(path);
            let neighbours = path.parent().and_then(|folder| folder.read_dir().ok()).into_iter().flatten().flatten();
            let namesakes = neighbours.map(|entry| entry.path()).filter(|other| other.file_stem() == path.file_stem());
            namesakes.for_each(|namesake| self.watch_asset(&namesake));
        }
    }

    /// After plugins have changed, forgets the models that another loader would now read, or none.
    pub(crate) fn forget_models_of_old_loaders(&self) {
        let assets = &mut *self.assets.borrow_mut();
        assets.loaded_by.retain(|name, old| self.loader_for(name).is_some_and(|now| Arc::as_ptr(&now) == old.as_ptr()));
        assets.models.retain(|name, _| assets.loaded_by.contains_key(name));
        assets.forget_references();
        assets.warnings.clear();
        assets.revision += 1;
    }

    /// Reads a file again that the editor itself has just written.
    pub(crate) fn reload_asset(&self, path: &Path) {
        let mut assets = self.assets.borrow_mut();
        if assets.models.remove(&*path.to_string_lossy()).is_some() {
            assets.watched.remove(path);
            assets.forget_references();
            assets.warnings.clear();
            drop(assets);
            self.reset_views();
        } else {
            drop(assets);
        }
        self.assets.borrow_mut().revision += 1;
    }

    /// Forgets the models whose files have changed, so that they are read again.
    pub(crate) fn review_assets(&self) {
        let mut assets = self.assets.borrow_mut();
        let folders: HashSet<&Path> = assets.watched.keys().filter_map(|path| path.parent()).collect();
        folders.into_iter().for_each(|folder| self.watch_folder(folder));
        let changed: HashSet<PathBuf> =
            assets.watched.extract_if(|path, stamp| Stamp::of(path) != *stamp).map(|(path, _)| path).collect();
        if changed.is_empty() {
            return;
        }
        let stems: HashSet<PathBuf> = changed.iter().map(|path| path.with_extension("")).collect();
        let Assets { models, watched, .. } = &mut *assets;
        models.retain(|name, outcome| {
            let mut images = outcome.iter().flat_map(|outcome| &outcome.image_files);
            let stays =
                !stems.contains(&Path::new(name).with_extension("")) && !images.any(|image| changed.contains(image));
            if !stays {
                // So that its namesakes are looked for again.
                watched.remove(Path::new(name));
            }
            stays
        });
        assets.forget_references();
        assets.warnings.clear();
        assets.revision += 1;
        drop(assets);
        self.reset_views();
    }

    fn look_up(&self, name: &Text, fragment: &str) -> PropState {
        let assets = &mut *self.assets.borrow_mut();
        let outcome = assets.models.entry(name.clone()).or_insert_with(|| {
            let Some(loader) = self.loader_for(name) else {
                return Some(Outcome {
                    model: Err(format!("{name}: no loaded plugin reads this model")),
                    warnings: Vec::new(),
                    image_files: Vec::new(),
                });
            };
            assets.loaded_by.insert(name.clone(), Arc::downgrade(&loader));
            let queued = assets.worker.as_mut().is_some_and(|worker| worker.queue(&loader, name));
            (!queued).then(|| loader.load(name, &assets.images))
        });
        match outcome.as_ref().map(|outcome| &outcome.model) {
            None => PropState::Loading,
            Some(Err(cause)) => PropState::Failed(cause.clone()),
            Some(Ok(model)) => match model.fragment(fragment) {
                Some(prop) => PropState::Ready(prop),
                None => PropState::Failed(format!("{name}: it has no part called {fragment:?}")),
            },
        }
    }

    /// Frees a model that was only looked at, as for a thumbnail, unless the scene uses it.
    pub fn release_prop(&self, reference: &str) {
        let (name, mut assets) = (self.model_name(reference), self.assets.borrow_mut());
        if !assets.used.contains(&name) {
            assets.models.remove(&name);
        }
    }

    /// What an object of the scene shows for a reference: a placeholder if it cannot be loaded, and nothing yet if it
    /// is loading. Troubles go to the console, once each.
    pub(crate) fn scene_prop(&self, object: Id, reference: &Text) -> Option<Arc<Prop>> {
        if let Some(prop) = self.assets.borrow().props.get(reference) {
            return Some(prop.clone());
        }
        let (state, name) = (self.prop(reference), self.model_name(reference));
        let assets = &mut *self.assets.borrow_mut();
        let mut warnings =
            assets.models.get(&name).and_then(|outcome| Some(outcome.as_ref()?.warnings.clone())).unwrap_or_default();
        assets.used.insert(name);
        let prop = match state {
            PropState::Loading => {
                assets.waiting.insert(object);
                return None;
            }
            PropState::Ready(prop) => prop,
            PropState::Failed(cause) => {
                warnings.push(cause);
                Prop::placeholder()
            }
        };
        for warning in warnings {
            if !assets.warnings.contains(&warning) {
                self.console.write(Level::Warning, &warning);
                assets.warnings.push(warning);
            }
        }
        assets.props.insert(reference.clone(), prop.clone());
        Some(prop)
    }

    /// Takes in what the background has loaded, and says whether there was any.
    pub(crate) fn receive_models(&self) -> bool {
        let assets = &mut *self.assets.borrow_mut();
        let Some(Worker { results, awaited, .. }) = &mut assets.worker else { return false };
        let latest = results.try_iter().filter(|(name, ticket, _)| awaited.get(name) == Some(ticket));
        let arrived: Vec<(Text, Outcome)> = latest.map(|(name, _, outcome)| (name, outcome)).collect();
        if arrived.iter().any(|(name, _)| assets.used.contains(name)) {
            let mut unshown = self.unshown.borrow_mut();
            assets.waiting.drain().for_each(|id| unshown.add(maquette_document::Change::Property(id, None)));
        }
        let any = !arrived.is_empty();
        for (name, outcome) in arrived {
            if let Some(slot @ None) = assets.models.get_mut(&name) {
                *slot = Some(outcome);
            }
        }
        any
    }

    fn model_name(&self, reference: &str) -> Text {
        let path = self.resolve_asset(reference);
        path.map_or_else(|| asset::split_fragment(reference).0.into(), |path| path.to_string_lossy().into())
    }

    fn loader_for(&self, name: &str) -> Option<Arc<Loader>> {
        let fit = |loader: &Arc<Loader>| match loader.builtins.iter().any(|builtin| builtin == name) {
            true => Some(usize::MAX),
            false => paths::matching_ending(name, &loader.endings),
        };
        let registry = self.registry.borrow();
        registry.loaders.iter().rev().filter(|loader| fit(loader).is_some()).max_by_key(|loader| fit(loader)).cloned()
    }
}
