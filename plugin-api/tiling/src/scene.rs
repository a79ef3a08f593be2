//! Reading the open scene as tile maps.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use maquette_sdk::prelude::*;
use maquette_tiles::{Source, Tileset, Values, schema};

/// Tilesets that are remembered at once.
const MOST: usize = 1024;

/// The open scene as a [`Source`]. Images have the sizes that their files have now.
#[derive(Clone, Copy)]
pub struct Scene<'a>(pub Editor<'a>);

impl Source for Scene<'_> {
    fn type_of(&self, id: Id) -> Option<Text> {
        self.0.object(id).info().map(|info| info.type_id)
    }

    fn parent(&self, id: Id) -> Option<Id> {
        self.0.object(id).info()?.parent
    }

    fn children(&self, parent: Option<Id>) -> Vec<Id> {
        self.0.children(parent)
    }

    fn value(&self, id: Id, name: &str) -> Option<Value> {
        self.0.object(id).value(name)
    }

    fn custom(&self, id: Id) -> Values {
        let object = self.0.object(id);
        // Asking for all of a layer's values would copy its cells.
        if object.blob_stamp(schema::CELLS).is_some() {
            let custom = object.properties().into_iter().filter(|one| one.custom).map(|one| one.property.name.as_str());
            let custom = custom.filter(|name| !name.starts_with(names::EDITOR_PREFIX));
            return custom.filter_map(|name| Some((name.into(), object.value(name)?))).collect();
        }
        match object.stored_values() {
            Some(Value::Map(values)) => Arc::unwrap_or_clone(values),
            _ => Values::new(),
        }
    }
}

/// A whole tileset, with no slot. It is the same `Arc` until the tileset or one of its images changes, so asking often
/// costs little. What is not a tileset gives one with no tiles.
pub fn tileset(editor: Editor<'_>, id: Id) -> Arc<Tileset> {
    thread_local!(static KNOWN: RefCell<HashMap<Id, (u64, Arc<Tileset>)>> = RefCell::default());
    let Some(revision) = editor.object(id).revision() else { return Arc::default() };
    if let Some((_, known)) = KNOWN.with_borrow(|known| known.get(&id).filter(|one| one.0 == revision).cloned()) {
        return known;
    }
    let scene = Scene(editor);
    let read = Arc::new(if scene.is(id, schema::TILESET) { scene.tileset(id) } else { Tileset::default() });
    KNOWN.with_borrow_mut(|known| {
        if known.len() >= MOST {
            known.clear();
        }
        known.insert(id, (revision, Arc::clone(&read)));
    });
    read
}
