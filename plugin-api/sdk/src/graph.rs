//! The node-graph widget.
//!
//! Keep a [`Graph`] between frames, tell it your nodes and wires whenever they may have changed, and show it. Only what
//! is really different crosses to the editor. The widget edits nothing: act on the [`Event`]s that it gives.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::c_void;

use maquette_abi::*;
use maquette_marshal::graph::{lend_node, lend_wire, read_event};
use maquette_marshal::{Arena, FromAbi, Lend, put_value, sized};
use maquette_model::glam::DVec2;
pub use maquette_model::graph::*;
use maquette_model::{Id, Text};

use crate::call::{answer, lend};
use crate::{Result, Ui};

/// A graph in a tool window. Nodes and wires are named by ids, which need not be those of objects.
#[derive(Default)]
pub struct Graph {
    id: Text,
    advice: Text,
    commands: Vec<Text>,
    editable: bool,
    nodes: BTreeMap<Id, Node>,
    wires: BTreeMap<Id, Wire>,
    focus: DVec2,
    /// All below is for the next frame.
    flags: u32,
    changed: BTreeSet<Id>,
    selection: Vec<Id>,
    shown: Vec<Id>,
    choices: Vec<Choice>,
}

type Allows<'a> = &'a dyn Fn(&End, &End) -> Result;

struct Hooks<'a> {
    events: Vec<Event>,
    allows: Allows<'a>,
}

impl Graph {
    /// An empty graph. The editor keeps a camera for each `id` of a window.
    pub fn new(id: &str) -> Self {
        Self { id: id.into(), flags: MQ_GRAPH_CLEAR, ..Self::default() }
    }

    /// Sets what is shown while there is no node.
    pub fn advice(self, advice: &str) -> Self {
        Self { advice: advice.into(), ..self }
    }

    /// Has these commands, such as `edit.paste`, come as events instead of running, while its window was the last one
    /// clicked.
    pub fn takes_over(self, commands: &[&str]) -> Self {
        Self { commands: commands.iter().map(Text::new).collect(), ..self }
    }

    /// Lets nodes be moved, wired and edited.
    pub fn set_editable(&mut self, editable: bool) {
        self.editable = editable;
    }

    /// Its nodes.
    pub fn nodes(&self) -> &BTreeMap<Id, Node> {
        &self.nodes
    }

    /// Its wires.
    pub fn wires(&self) -> &BTreeMap<Id, Wire> {
        &self.wires
    }

    /// Where the designer was working on the last frame: under the pointer, or else in the middle of the view.
    pub fn focus(&self) -> DVec2 {
        self.focus
    }

    /// Adds or replaces a node.
    pub fn set_node(&mut self, id: Id, node: Node) {
        if self.nodes.get(&id) != Some(&node) {
            self.nodes.insert(id, node);
            self.changed.insert(id);
        }
    }

    /// Adds or replaces a wire.
    pub fn set_wire(&mut self, id: Id, wire: Wire) {
        if self.wires.get(&id) != Some(&wire) {
            self.wires.insert(id, wire);
            self.changed.insert(id);
        }
    }

    /// Removes a node or a wire.
    pub fn remove(&mut self, id: Id) {
        if self.nodes.remove(&id).is_some() | self.wires.remove(&id).is_some() {
            self.changed.insert(id);
        }
    }

    /// Makes these its only nodes and wires.
    pub fn replace(&mut self, nodes: BTreeMap<Id, Node>, wires: BTreeMap<Id, Wire>) {
        let gone = self.nodes.keys().filter(|id| !nodes.contains_key(id));
        let gone: Vec<Id> = gone.chain(self.wires.keys().filter(|id| !wires.contains_key(id))).copied().collect();
        gone.into_iter().for_each(|id| self.remove(id));
        nodes.into_iter().for_each(|(id, node)| self.set_node(id, node));
        wires.into_iter().for_each(|(id, wire)| self.set_wire(id, wire));
    }

    /// Replaces the selection. Ids that it does not have are left out.
    pub fn select(&mut self, ids: &[Id]) {
        (self.flags, self.selection) = (self.flags | MQ_GRAPH_SELECT, ids.into());
    }

    /// Fits these nodes in the view, or all of them if there are none.
    pub fn fit(&mut self, ids: &[Id]) {
        (self.flags, self.shown) = (self.flags | MQ_GRAPH_FIT, ids.into());
    }

    /// Pans no more than is needed to see these nodes.
    pub fn reveal(&mut self, ids: &[Id]) {
        if self.flags & (MQ_GRAPH_FIT | MQ_GRAPH_RENAME) == 0 {
            (self.flags, self.shown) = (self.flags | MQ_GRAPH_REVEAL, ids.into());
        }
    }

    /// Starts typing the title of a frame.
    pub fn rename(&mut self, frame: Id) {
        (self.flags, self.shown) = (self.flags | MQ_GRAPH_RENAME, vec![frame]);
    }

    /// Opens the search. [`Event::Chose`] follows, unless the designer gives up.
    pub fn search(&mut self, choices: Vec<Choice>) {
        (self.flags, self.choices) = (self.flags | MQ_GRAPH_SEARCH, choices);
    }

    /// Fills the room that is left, and gives what the designer did. An error from `allows`, which is asked about a
    /// wire from an output to an input, vetoes that wire and is shown as the reason.
    pub fn show(&mut self, ui: &mut Ui<'_>, allows: impl Fn(&End, &End) -> Result) -> Result<Vec<Event>> {
        let (ctx, arena) = (ui.editor().0, &mut Arena::default());
        let table = ctx.table::<MqGraphTable>()?;
        let (mut nodes, mut wires, mut removed) = (Vec::new(), Vec::new(), Vec::new());
        for id in std::mem::take(&mut self.changed) {
            match (self.nodes.get(&id), self.wires.get(&id)) {
                (Some(node), _) => nodes.push(lend_node(id, node, arena)),
                (_, Some(wire)) => wires.push(lend_wire(id, wire, arena)),
                _ => removed.push(id),
            }
        }
        let (flags, choices) = (std::mem::take(&mut self.flags), std::mem::take(&mut self.choices));
        let (selection, shown) = (std::mem::take(&mut self.selection), std::mem::take(&mut self.shown));
        let lent_choices: Vec<_> = choices.iter().map(|choice| choice.lend(arena)).collect();
        let (mut hooks, mut focus) = (Hooks { events: Vec::new(), allows: &allows }, [0.0; 2]);
        let abi = MqGraph {
            size: size_of::<MqGraph>() as u32,
            flags: flags | (u32::from(self.editable) * MQ_GRAPH_EDITABLE),
            id: lend(&self.id),
            advice: lend(&self.advice),
            nodes: nodes.as_ptr(),
            node_count: nodes.len(),
            wires: wires.as_ptr(),
            wire_count: wires.len(),
            removed: removed.lend(arena),
            selection: selection.lend(arena),
            shown: shown.lend(arena),
            choices: lent_choices.as_ptr(),
            choice_count: lent_choices.len(),
            commands: self.commands.lend(arena),
            user: (&raw mut hooks).cast(),
            event: Some(hear),
            allows: Some(ask),
        };
        // SAFETY: the context is valid, and all that `abi` borrows outlasts the call.
        ctx.done(unsafe { (table.show)(ctx.raw, &abi, focus.as_mut_ptr()) })?;
        self.focus = focus.into();
        Ok(hooks.events)
    }

    /// Draws `body` as the menu that [`Event::Menu`] announced, while it is open. Call it after [`Self::show`].
    pub fn menu(&self, ui: &mut Ui<'_>, body: impl FnOnce(&mut Ui<'_>) -> Result) -> Result {
        let ctx = ui.editor().0;
        let table = ctx.table::<MqGraphTable>()?;
        // SAFETY: the context is valid, and the callback outlasts the call.
        let open = |body| unsafe { (table.menu)(ctx.raw, lend(&self.id), body) };
        ctx.scoped(|ctx| body(&mut Ui::new(ctx, ctx.table()?)), open).map(drop)
    }
}

unsafe extern "C" fn hear(user: *mut c_void, event: *const MqGraphEvent) {
    // SAFETY: `user` is from `show`, and the editor promises the event.
    unsafe { (*user.cast::<Hooks<'_>>()).events.extend(sized(event).ok().and_then(|event| read_event(&event))) }
}

unsafe extern "C" fn ask(
    user: *mut c_void,
    ctx: *mut MqContext,
    from: MqGraphEnd,
    to: MqGraphEnd,
    reason: MqValueSink,
) -> MqStatus {
    // SAFETY: `user` is from `show`, and the editor promises the rest.
    unsafe {
        answer(ctx, |_| {
            let verdict = ((*user.cast::<Hooks<'_>>()).allows)(&End::from_abi(&from)?, &End::from_abi(&to)?);
            Ok(verdict.map_err(|error| put_value(reason, &error.message().into())).is_ok())
        })
    }
}
