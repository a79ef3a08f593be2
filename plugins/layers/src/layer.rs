//! A layer is an object that its members refer to. These are its type and its commands.

use std::cell::Cell;
use std::rc::Rc;

use maquette_sdk::prelude::*;

use crate::arguments::{self, objects, with_a_selection};

const TYPE: &str = "core.layer";
const SHOW_PANEL: &str = "window.layers";
const MENU: &str = "Edit/Layers";
pub const ICON: &str = "stack-simple";

/// What the commands and the panel share. It is apart from the panel, whose buttons run the commands.
#[derive(Default)]
pub struct Focus {
    /// The layer that is highlighted, which a command is about unless it is given one.
    pub current: Cell<Option<Id>>,
    /// A layer whose name is to be typed.
    pub to_rename: Cell<Option<Id>>,
}

pub fn register(plugin: &mut Plugin, focus: &Rc<Focus>) {
    plugin.object_type(TYPE).icon(ICON).colour(Colour::hex(0x9d8cf0)).hidden().editor_only();
    let own = focus.clone();
    plugin
        .command("layers.add", "New layer", move |editor, arguments| own.make(editor, arguments))
        .takes(["name", "ids"])
        .menu(MENU)
        .icon("plus")
        .help("Makes a layer, and moves the selection to it");

    type Action = fn(&Focus, Object<'_>, &Value) -> Result;
    let commands: [(&str, &str, &str, Action); 5] = [
        ("layers.assign", "Move the selection to the layer", "arrow-line-down", |_, layer, arguments| {
            assign(layer.editor(), &objects(layer.editor(), arguments)?, Some(layer.id()))
        }),
        ("layers.select", "Select the layer's objects", "selection-all", |_, layer, _| {
            layer.editor().select(&members(layer))
        }),
        ("layers.activate", "Put new objects in the layer", "push-pin", |_, layer, _| {
            let next = Some(layer.id()).filter(|&id| active(layer.editor()) != Some(id));
            layer.editor().set_setting(settings::ACTIVE_LAYER, Value::Object(next.map(Into::into)))
        }),
        ("layers.rename", "Rename the layer", "pencil-simple", Focus::rename),
        ("layers.delete", "Delete the layer", "trash", |_, layer, _| delete(layer)),
    ];
    for (id, label, icon, action) in commands {
        let (own, asked, of_selection) = (focus.clone(), focus.clone(), id == "layers.assign");
        plugin
            .command(id, label, move |editor, arguments| action(&own, own.layer(editor, arguments)?, arguments))
            .takes(["layer"])
            .takes(of_selection.then_some("ids"))
            .takes((id == "layers.rename").then_some("name"))
            .menu(MENU)
            .icon(icon)
            .needs(if of_selection { "a selection, and a layer chosen in Layers" } else { "a layer chosen in Layers" })
            .state(move |editor| CommandState {
                disabled: asked.chosen(editor).is_none() || (of_selection && editor.selection().is_empty()),
                checked: id == "layers.activate" && active(editor).is_some() && active(editor) == asked.current.get(),
            });
    }
    plugin
        .command("layers.unassign", "Take the selection out of its layers", |editor, arguments| {
            assign(editor, &objects(editor, arguments)?, None)
        })
        .takes(["ids"])
        .menu(MENU)
        .icon("arrow-line-up")
        .needs("a selection")
        .state(with_a_selection);
}

impl Focus {
    fn chosen<'a>(&self, editor: Editor<'a>) -> Option<Object<'a>> {
        self.current.get().map(|id| editor.object(id)).filter(|&object| is_layer(object))
    }

    fn layer<'a>(&self, editor: Editor<'a>, arguments: &Value) -> Result<Object<'a>> {
        let Some(given) = Arguments::of(arguments).optional("layer")? else {
            return self
                .chosen(editor)
                .ok_or_else(|| Error::new("click a layer in Layers, or give the argument `layer`"));
        };
        let layer = editor.object(arguments::object(editor, "layer", given)?);
        is_layer(layer)
            .then_some(layer)
            .ok_or_else(|| Error::new(format!("`layer`: {:?} is not a layer", layer.name())))
    }

    fn make(&self, editor: Editor<'_>, arguments: &Value) -> Result {
        let (given, ids) = (arguments::name(arguments)?, objects(editor, arguments)?);
        let name = given.map_or_else(|| free_name(editor), String::from);
        let layer = editor.create(TYPE, None, &[(names::NAME, name.into())])?;
        assign(editor, &ids, Some(layer))?;
        self.current.set(Some(layer));
        if given.is_none() && editor.has_command(SHOW_PANEL) {
            self.rename(editor.object(layer), arguments)
        } else {
            Ok(())
        }
    }

    fn rename(&self, layer: Object<'_>, arguments: &Value) -> Result {
        if let Some(name) = arguments::name(arguments)? {
            return layer.set(names::NAME, name);
        }
        if !layer.editor().has_command(SHOW_PANEL) {
            return Err(Error::new("with no window, this command needs the argument `name`"));
        }
        layer.editor().run_command(SHOW_PANEL, &[])?;
        self.to_rename.set(Some(layer.id()));
        Ok(())
    }
}

/// The layer that new objects join.
pub fn active(editor: Editor<'_>) -> Option<Id> {
    editor.setting(settings::ACTIVE_LAYER)?.to()
}

pub fn is_layer(object: Object<'_>) -> bool {
    object.info().is_some_and(|info| info.type_id == TYPE)
}

pub fn layer_of(object: Object<'_>) -> Option<Id> {
    object.get(names::LAYER)
}

fn free_name(editor: Editor<'_>) -> String {
    let taken: std::collections::HashSet<Text> =
        editor.children(None).into_iter().map(|id| editor.object(id).name()).collect();
    (1..).map(|number| format!("Layer {number}")).find(|name| !taken.contains(name.as_str())).unwrap_or_default()
}

fn members(layer: Object<'_>) -> Vec<Id> {
    let mut all = layer.editor().descendants(None);
    all.retain(|&id| layer_of(layer.editor().object(id)) == Some(layer.id()));
    all
}

fn assign(editor: Editor<'_>, ids: &[Id], layer: Option<Id>) -> Result {
    let mut objects = ids.iter().map(|&id| editor.object(id)).filter(|&object| !is_layer(object));
    objects.try_for_each(|object| {
        editor.reset(&[object.id()], names::LAYER)?;
        // A part goes back to what its prefab says, which may be a layer too.
        if layer_of(object) == layer { Ok(()) } else { object.set(names::LAYER, Value::Object(layer.map(Into::into))) }
    })
}

/// Its members stay, and so does anything that was dropped on it in the tree.
fn delete(layer: Object<'_>) -> Result {
    let (editor, id) = (layer.editor(), layer.id());
    assign(editor, &members(layer), None)?;
    let children = editor.children(Some(id));
    if !children.is_empty() {
        editor.reparent(&children, layer.info().and_then(|info| info.parent), Some(id))?;
    }
    editor.delete(&[id])
}
