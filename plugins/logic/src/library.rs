//! What the window, the commands and the tool share: the catalogue, the scene's graphs, and which one is open.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use maquette_sdk::pack::{
    Catalogue, Objects,
    names::{GRAPH, SUBGRAPH, TEST, VARIABLE},
};
use maquette_sdk::prelude::*;

use crate::types::is_graph;
use crate::witness::Witness;

/// Something that a command wants of the window, on its next frame.
#[derive(Clone, Copy)]
pub enum Wish {
    Search,
    /// Search the wires that the selected node could have.
    Wire,
    FitAll,
    FitSelection,
    /// Start typing the name of a comment or a variable.
    Rename(Id),
}

#[derive(Default)]
pub struct Library {
    catalogue: RefCell<Option<Rc<Catalogue>>>,
    /// The type of every graph and variable. It is read on first need, and then follows the scene's changes.
    index: RefCell<Option<BTreeMap<Id, Text>>>,
    pub open: Cell<Option<Id>>,
    /// Where the designer is working in the open graph.
    pub focus: Cell<DVec2>,
    pub wishes: RefCell<Vec<Wish>>,
    pub witness: Rc<Witness>,
}

fn listed(editor: Editor<'_>, id: Id) -> Option<(Id, Text)> {
    editor.type_of(id).filter(|type_id| is_graph(type_id) || type_id == VARIABLE).map(|type_id| (id, type_id))
}

impl Library {
    pub fn hear(&self, editor: Editor<'_>, changes: Changes<'_>) {
        if changes.reset() {
            self.catalogue.take();
            self.index.take();
        } else if let Some(index) = self.index.borrow_mut().as_mut() {
            changes.deleted().for_each(|id| _ = index.remove(&id));
            let replaced = changes.changed().filter(|(_, name)| name.is_empty()).map(|(id, _)| id);
            index.extend(changes.created().chain(replaced).filter_map(|id| listed(editor, id)));
        }
    }

    pub fn catalogue(&self, editor: Editor<'_>) -> Result<Rc<Catalogue>> {
        let known = self.catalogue.borrow().clone();
        let catalogue = known.map_or_else(|| editor.catalogue().map(Rc::new), Ok)?;
        self.catalogue.replace(Some(catalogue.clone()));
        Ok(catalogue)
    }

    /// The graphs and variables whose type is wanted.
    pub fn all(&self, editor: Editor<'_>, wanted: impl Fn(&str) -> bool) -> Vec<Id> {
        let scan = || editor.descendants(None).into_iter().filter_map(|id| listed(editor, id)).collect();
        let mut index = self.index.borrow_mut();
        index.get_or_insert_with(scan).iter().filter(|(_, type_id)| wanted(type_id)).map(|(id, _)| *id).collect()
    }

    /// The same, without those that come from a prefab.
    pub fn own(&self, editor: Editor<'_>, wanted: impl Fn(&str) -> bool) -> Vec<Id> {
        self.all(editor, wanted).into_iter().filter(|&id| !is_part(editor, id)).collect()
    }

    pub fn wish(&self, wish: Wish) {
        let mut wishes = self.wishes.borrow_mut();
        wishes.retain(|earlier| std::mem::discriminant(earlier) != std::mem::discriminant(&wish));
        wishes.push(wish);
    }

    /// The graph of what was selected last, or else the one that is open.
    pub fn current(&self, editor: Editor<'_>) -> Option<Id> {
        let selected = editor.selection().pop().and_then(|id| graph_of(editor, id));
        selected.or(self.open.get().filter(|&id| editor.type_of(id).is_some()))
    }
}

/// The graph that an object is, or is directly in.
pub fn graph_of(editor: Editor<'_>, id: Id) -> Option<Id> {
    [Some(id), editor.parent_of(id)]
        .into_iter()
        .flatten()
        .find(|&id| editor.type_of(id).is_some_and(|id| is_graph(&id)))
}

pub fn is_part(editor: Editor<'_>, id: Id) -> bool {
    editor.object(id).info().is_some_and(|info| info.part)
}

/// Sorts the level's own graphs first, then those inside objects, then subgraphs, then tests. It does not ask what
/// comes from a prefab, since nothing does during play.
pub fn standing(editor: Editor<'_>, graph: Id) -> (Option<usize>, bool) {
    let type_id = editor.type_of(graph).unwrap_or_default();
    ([GRAPH, SUBGRAPH, TEST].iter().position(|one| type_id == *one), editor.parent_of(graph).is_some())
}

/// An object's name, or else its type's.
pub fn caption(editor: Editor<'_>, id: Id) -> Text {
    let name = Some(editor.object(id).name()).filter(|name| !name.is_empty());
    name.or_else(|| Some(editor.object(id).info()?.type_label)).unwrap_or_else(|| "a missing object".into())
}

/// `travel_time` as `Travel time`.
pub fn label(name: &str) -> String {
    Property::bool(name, false).label()
}

/// `stem`, or `stem 2` and so on if that is taken.
pub fn free_name(stem: &str, taken: &[Text]) -> Text {
    names::unused(stem, |name| taken.iter().any(|one| one == name))
}

/// Refuses a graph whose nodes and wires cannot be added to or removed.
pub fn require_editable(editor: Editor<'_>, graph: Id) -> Result {
    match (editor.play_status(), is_part(editor, graph)) {
        (Some(_), _) => Err(Error::new("Stop playing to change nodes and wires")),
        (_, true) => Err(Error::new("This graph comes from a prefab. Edit the prefab to change its nodes and wires")),
        _ => Ok(()),
    }
}
