//! Models and materials: loaded once through a plugin's loader, at once or in the background, and shared by all who
//! show them.

mod background;
mod catalogue;
mod loader;
mod pictures;
mod portrait;
mod reload;
mod thumbnail_cache;

use std::collections::{BTreeMap, VecDeque};
use std::path::PathBuf;
use std::sync::{Arc, Weak};

use foldhash::{HashMap, HashSet};
use maquette_document::Change;
use maquette_model::{Id, Text, asset};
use maquette_stage::{ImageCache, Prop};

use crate::staging::textures::Textures;
use crate::watch::Stamp;
use crate::{Console, Error, Host, Level, Result, paths};
pub(crate) use catalogue::Catalogue;
pub(crate) use loader::Loader;
use loader::{Outcome, Worker};
pub use pictures::ImageSource;
pub use portrait::Portrait;
pub use thumbnail_cache::ThumbnailCache;

const IMAGE_ENDINGS: [&str; 6] = [".png", ".jpg", ".jpeg", ".tga", ".bmp", ".webp"];
/// How many models that were only looked at stay loaded, so that the pieces of one file share one reading of it.
const IDLE_KEPT: usize = 4;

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

#[derive(Default)]
pub(crate) struct Assets {
    /// By absolute path or built-in name. `None` while it loads.
    models: HashMap<Text, Option<Outcome>>,
    /// What read each model.
    loaded_by: HashMap<Text, Weak<Loader>>,
    /// The models that the scene uses, whose troubles have been reported.
    used: HashSet<Text>,
    /// Those of them that the designer would not wait for.
    cancelled: HashSet<Text>,
    /// The others that are kept, oldest first.
    idle: VecDeque<Text>,
    /// By reference, for the scene's present folder.
    props: HashMap<Text, Arc<Prop>>,
    /// The warnings that the console has been given.
    warnings: Vec<String>,
    /// By reference: what is wrong with it, and the objects that have shown it.
    troubles: BTreeMap<Text, (Vec<String>, HashSet<Id>)>,
    /// While something that is not in the scene is described, the references that it shows.
    pub aside: Option<Vec<Text>>,
    /// Objects to describe again when a model arrives.
    pub waiting: HashSet<Id>,
    pub images: Arc<ImageCache>,
    pub textures: Textures,
    worker: Option<Worker>,
    /// The files other than models that have been read, as they were then.
    watched: HashMap<PathBuf, Stamp>,
    revision: u64,
    /// How often anything may have happened on disk.
    stirs: u64,
    catalogue: Option<Catalogue>,
    pub index: crate::asset_files::Index,
}

impl Assets {
    pub(crate) fn start_worker(&mut self, console: Console) {
        self.worker = Some(Worker::start(self.images.clone(), console));
    }

    /// Forgets every model, so that each is read afresh.
    pub(crate) fn clear(&mut self) {
        *self = Self {
            images: self.images.clone(),
            worker: self.worker.take(),
            revision: self.revision + 1,
            stirs: self.stirs,
            index: self.index.clone(),
            ..Self::default()
        };
    }

    /// The other files of every model that the scene uses, and the images that objects put on them.
    pub(crate) fn image_files(&self) -> Vec<PathBuf> {
        let outcomes = self.used.iter().filter_map(|name| self.models.get(name)?.as_ref());
        let of_models = outcomes.filter(|outcome| outcome.model.is_ok()).flat_map(|outcome| &outcome.sources);
        of_models.map(|(path, _)| path).chain(&self.textures.files).cloned().collect()
    }

    /// Forgets what references meant, after the scene has moved to another folder.
    pub(crate) fn forget_references(&mut self) {
        self.props.clear();
        self.troubles.clear();
        self.textures = Textures::default();
    }

    /// The same, and has whatever is still wrong be reported again.
    pub(crate) fn forget_references_and_warnings(&mut self) {
        self.forget_references();
        self.warnings.clear();
    }

    /// Tells the designer what is wrong with an asset that the scene shows, once.
    pub(crate) fn warn(&mut self, console: &Console, reference: &Text, warnings: Vec<String>) {
        if self.aside.is_some() || warnings.is_empty() {
            return;
        }
        for warning in &warnings {
            if !self.warnings.contains(warning) {
                console.write(Level::Warning, warning);
                self.warnings.push(warning.clone());
            }
        }
        self.troubles.entry(reference.clone()).or_default().0 = warnings;
    }

    pub(crate) fn note_use(&mut self, object: Id, reference: &Text) {
        self.troubles.get_mut(reference).map(|(_, users)| users.insert(object));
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

    /// What a reference shows. It starts to load if it has not yet.
    pub fn prop(&self, reference: &str) -> PropState {
        let (name, fragment) = (self.model_name(reference), asset::split_fragment(reference).1);
        let assets = &mut *self.assets.borrow_mut();
        let outcome = assets.models.entry(name.clone()).or_insert_with(|| {
            let Some(loader) = self.loader_for(&name) else {
                return Some(Outcome::failed(format!("{name}: no loaded plugin reads this model")));
            };
            assets.loaded_by.insert(name.clone(), Arc::downgrade(&loader));
            // A built-in shape is quick to make, and a new object needs its size to stand on the ground.
            let is_builtin = loader.builtins.contains(&name);
            let queued = !is_builtin && assets.worker.as_mut().is_some_and(|worker| worker.queue(&loader, &name));
            (!queued).then(|| loader.load(&name, &assets.images)).inspect(|outcome| self.watch_sources(outcome))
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

    /// The pieces of a model that can be placed one by one, each as its asset and its label. `None` while it loads.
    pub fn pieces_of(&self, reference: &str) -> Result<Option<Vec<(Text, Text)>>> {
        let name = self.model_name(reference);
        match self.prop(&name) {
            PropState::Loading => return Ok(None),
            PropState::Failed(cause) => return Err(Error::refused(cause)),
            PropState::Ready(_) => self.release_prop(&name),
        }
        let assets = self.assets.borrow();
        let pieces = assets.models.get(&name).into_iter().flatten().flat_map(|outcome| &outcome.pieces);
        Ok(Some(pieces.map(|(fragment, label)| (format!("{name}#{fragment}").into(), label.clone())).collect()))
    }

    /// A short name for an asset: a piece's label, if its model is loaded, and else the stem of its file.
    pub(crate) fn asset_label(&self, reference: &str) -> Text {
        let fragment = asset::split_fragment(reference).1;
        let pieces = (!fragment.is_empty()).then(|| self.pieces_of(reference).ok()?).flatten().unwrap_or_default();
        let piece = pieces.into_iter().find(|(piece, _)| asset::split_fragment(piece).1 == fragment);
        piece.map_or_else(|| asset::stem(reference).into(), |(_, label)| label)
    }

    /// Lets a model that was only looked at, as for a thumbnail, be freed, unless the scene uses it.
    pub(crate) fn release_prop(&self, reference: &str) {
        let name = self.model_name(reference);
        let Assets { models, loaded_by, used, idle, .. } = &mut *self.assets.borrow_mut();
        idle.retain(|other| *other != name);
        idle.push_back(name);
        for name in idle.drain(..idle.len().saturating_sub(IDLE_KEPT)).filter(|name| !used.contains(name)) {
            models.remove(&name);
            loaded_by.remove(&name);
        }
    }

    /// What an object of the scene shows for a reference: a placeholder if it cannot be loaded, and nothing yet if it
    /// is loading. Troubles go to the console, once each.
    pub(crate) fn scene_prop(&self, object: Id, reference: &Text) -> Option<Arc<Prop>> {
        let known = self.assets.borrow().props.get(reference).cloned();
        let prop = known.or_else(|| self.first_scene_prop(object, reference))?;
        self.assets.borrow_mut().note_use(object, reference);
        Some(prop)
    }

    /// What is wrong with the models, materials and images that the scene's objects show now, each after the
    /// reference that it is about.
    pub(crate) fn asset_warnings(&self) -> Vec<(Text, String)> {
        // Those that still show a faulty one say so again as they are described.
        for (_, users) in self.assets.borrow_mut().troubles.values_mut() {
            users.drain().for_each(|id| self.unshown.borrow_mut().add(Change::Property(id, None)));
        }
        drop(self.stage());
        let (assets, document) = (self.assets.borrow(), self.document());
        let is_shown = |users: &HashSet<Id>| users.iter().any(|&id| document.world().contains(id));
        let shown = assets.troubles.iter().filter(|(_, (_, users))| is_shown(users));
        shown.flat_map(|(reference, (all, _))| all.iter().map(|one| (reference.clone(), one.clone()))).collect()
    }

    fn first_scene_prop(&self, object: Id, reference: &Text) -> Option<Arc<Prop>> {
        let (state, name) = (self.prop(reference), self.model_name(reference));
        let assets = &mut *self.assets.borrow_mut();
        let mut warnings =
            assets.models.get(&name).and_then(|outcome| Some(outcome.as_ref()?.warnings.clone())).unwrap_or_default();
        match &mut assets.aside {
            Some(shown) => shown.push(name),
            None => drop(assets.used.insert(name)),
        }
        let prop = match state {
            PropState::Loading => {
                // The status bar may be drawn already.
                if assets.waiting.is_empty() {
                    self.console.wake();
                }
                assets.waiting.insert(object);
                return None;
            }
            PropState::Ready(prop) => prop,
            PropState::Failed(cause) => {
                warnings.push(cause);
                Prop::placeholder()
            }
        };
        assets.warn(&self.console, reference, warnings);
        if assets.aside.is_none() {
            assets.props.insert(reference.clone(), prop.clone());
        }
        Some(prop)
    }

    /// A reference with its file's absolute path, and its fragment.
    pub(crate) fn absolute_reference(&self, reference: &str) -> Text {
        match asset::split_fragment(reference) {
            (_, "") => self.model_name(reference),
            (_, fragment) => format!("{}#{fragment}", self.model_name(reference)).into(),
        }
    }

    pub(crate) fn model_name(&self, reference: &str) -> Text {
        let path = self.resolve_asset(reference);
        path.map_or_else(|| asset::split_fragment(reference).0.into(), |path| path.to_string_lossy().into())
    }

    pub(crate) fn loader_for(&self, name: &str) -> Option<Arc<Loader>> {
        let fit = |loader: &Arc<Loader>| match loader.builtins.iter().any(|builtin| builtin == name) {
            true => Some(usize::MAX),
            false => paths::matching_ending(name, &loader.endings),
        };
        let registry = self.registry.borrow();
        registry.loaders.iter().rev().filter(|loader| fit(loader).is_some()).max_by_key(|loader| fit(loader)).cloned()
    }
}
