//! The sets and bones of the scene's models, kept until a file changes.

use std::cell::{RefCell, RefMut};
use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use maquette_sdk::model::asset;
use maquette_sdk::model::rig::Outline;
use maquette_sdk::prelude::*;
use maquette_skeleton::{Set, player};

#[derive(Clone, Default)]
pub struct Sets(Rc<RefCell<Known>>);

#[derive(Default)]
struct Known {
    /// The revision of the files, and the scene that references were from.
    as_of: (Option<u64>, Option<PathBuf>),
    sets: HashMap<Text, Result<Arc<Set>, String>>,
    rigs: HashMap<Text, Rc<Outline>>,
}

/// The model file that an object draws.
pub fn model_of(object: Object<'_>) -> Option<Text> {
    player::model_of(|name| object.value(name)).filter(|model| asset::scheme(model).is_none())
}

impl Sets {
    /// A model's set, or why it has none.
    pub fn of(&self, editor: Editor<'_>, model: &str) -> Result<Arc<Set>, String> {
        let load = || {
            if let Some(folder) = editor.asset_path(model).as_deref().and_then(|path| path.parent()) {
                editor.watch_folder(folder).map_err(|error| error.to_string())?;
            }
            Set::load(model, |asset| editor.rig(asset), |asset| editor.read_asset(asset)).map(Arc::new)
        };
        self.known(editor).sets.entry(asset::split_fragment(model).0.into()).or_insert_with(load).clone()
    }

    /// The bones and clips of an object's model. One that cannot be read has none, and the editor reports it.
    pub fn rig(&self, object: Object<'_>) -> Rc<Outline> {
        let (editor, Some(model)) = (object.editor(), model_of(object)) else { return Rc::default() };
        let load = || Rc::new(editor.rig(&model).unwrap_or_default());
        self.known(editor).rigs.entry(model.clone()).or_insert_with(load).clone()
    }

    /// Those of the model that an object is inside.
    pub fn rig_around(&self, object: Object<'_>) -> Rc<Outline> {
        let parent = object.info().and_then(|info| info.parent);
        parent.map(|parent| self.rig(object.editor().object(parent))).unwrap_or_default()
    }

    fn known(&self, editor: Editor<'_>) -> RefMut<'_, Known> {
        let (as_of, mut known) = ((editor.files_revision().ok(), editor.scene_path()), self.0.borrow_mut());
        if known.as_of != as_of {
            *known = Known { as_of, ..Known::default() };
        }
        known
    }
}
