//! A plugin's loader, calls to it from any thread, and the thread that makes them for the window.

#![allow(unsafe_code)]

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};

use foldhash::HashMap;
use maquette_abi::MqLoader;
use maquette_marshal::{Arena, Lend};
use maquette_model::Text;
use maquette_model::geometry::{Fragment, Image, Model, Placement};
use maquette_stage::{ImageCache, LoadedModel};

use crate::call::Call;
use crate::watch::Stamp;
use crate::{Console, Error, Plugin, Result, files, paths};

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
pub(super) struct Outcome {
    pub model: Result<LoadedModel, String>,
    pub warnings: Vec<String>,
    /// Each fragment that can be placed by itself, with its label.
    pub pieces: Vec<(Text, Text)>,
    /// The files that it was made from, as they were then.
    pub sources: Vec<(PathBuf, Stamp)>,
}

impl Outcome {
    pub(super) fn failed(cause: String) -> Self {
        Self { model: Err(cause), warnings: Vec::new(), pieces: Vec::new(), sources: Vec::new() }
    }

    pub(super) fn is_stale(&self) -> bool {
        self.sources.iter().any(|(path, stamp)| Stamp::of(path) != *stamp)
    }
}

/// The other files that a model is made from.
fn links_of(model: &Model) -> Vec<PathBuf> {
    let images = model.images.iter().filter_map(|image| if let Image::File(path) = image { Some(path) } else { None });
    let mut links: Vec<PathBuf> = images.chain(&model.files).map(|path| paths::tidy(path)).collect();
    links.sort();
    links.dedup();
    links
}

impl Loader {
    /// `name` is an absolute path or a built-in's name.
    pub(super) fn load(&self, name: &str, images: &ImageCache) -> Outcome {
        let stamped = |path: PathBuf| (path.clone(), Stamp::of(&path));
        let file = Some(Path::new(name)).filter(|path| path.is_absolute());
        let mut sources: Vec<_> = file.map(|path| stamped(path.into())).into_iter().collect();
        let (warnings, mut pieces) = (RefCell::<Vec<String>>::default(), Vec::new());
        let loaded = maquette_marshal::catch(|| {
            let mut model = self.read(name, &warnings)?;
            sources.extend(links_of(&model).into_iter().map(stamped));
            pieces = std::mem::take(&mut model.pieces);
            let (model, more) = LoadedModel::new(model, images).map_err(|error| Error::file(name.as_ref(), error))?;
            warnings.borrow_mut().extend(more);
            Ok(model)
        });
        let model = loaded.unwrap_or_else(|panic| Err(Error::file(name.as_ref(), panic)));
        if let Some(file) = file.filter(|file| model.is_err() && file.exists()) {
            // A loader that fails does not say what it read. The fault may be in a namesake, as buffers mostly are, or
            // be a file that has yet to be put in the folder.
            let neighbours = file.parent().and_then(|folder| folder.read_dir().ok()).into_iter().flatten().flatten();
            let namesakes = neighbours.map(|entry| entry.path()).filter(|other| other.file_stem() == file.file_stem());
            sources.extend(namesakes.chain(file.parent().map(PathBuf::from)).map(stamped));
        }
        let warnings = warnings.take().iter().map(|warning| format!("{name}: {warning}")).collect();
        Outcome { model: model.map_err(|error| error.to_string()), warnings, pieces, sources }
    }

    /// The other files that the model at `path` is made from, sorted.
    pub(crate) fn links(&self, path: &Path) -> Result<Vec<PathBuf>> {
        let read = || self.read(&path.to_string_lossy(), &RefCell::default()).map(|model| links_of(&model));
        maquette_marshal::catch(read).unwrap_or_else(|panic| Err(Error::file(path, panic)))
    }

    pub(super) fn read(&self, name: &str, warnings: &RefCell<Vec<String>>) -> Result<Model> {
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

pub(super) struct Worker {
    jobs: mpsc::Sender<(Arc<Loader>, Text, Ticket)>,
    results: mpsc::Receiver<(Text, Ticket, Outcome)>,
    /// The latest job for each model. What an earlier one read may have changed since.
    awaited: HashMap<Text, Ticket>,
    issued: Ticket,
}

type Ticket = u64;

impl Worker {
    pub(super) fn start(images: Arc<ImageCache>, console: Console) -> Self {
        let ((jobs, inbox), (outbox, results)) = (mpsc::channel::<(Arc<Loader>, Text, Ticket)>(), mpsc::channel());
        std::thread::spawn(move || {
            for (loader, name, ticket) in inbox {
                let outcome = loader.load(&name, &images);
                if outbox.send((name, ticket, outcome)).is_err() {
                    break;
                }
                console.wake();
            }
        });
        Self { jobs, results, awaited: HashMap::default(), issued: 0 }
    }

    pub(super) fn queue(&mut self, loader: &Arc<Loader>, name: &Text) -> bool {
        self.issued += 1;
        self.awaited.insert(name.clone(), self.issued);
        self.jobs.send((loader.clone(), name.clone(), self.issued)).is_ok()
    }

    pub(super) fn take_arrivals(&mut self) -> Vec<(Text, Outcome)> {
        let latest = self.results.try_iter().filter(|(name, ticket, _)| self.awaited.get(name) == Some(ticket));
        latest.map(|(name, _, outcome)| (name, outcome)).collect()
    }
}
