//! Turning what the designer does on the canvas into edits.

use maquette_sdk::graph::{Event, Loose};
use maquette_sdk::pack::{Objects, names::*};
use maquette_sdk::prelude::*;

use super::{Search, Window};
use crate::library::{Wish, require_editable};
use crate::mirror::Mirror;
use crate::types::{FOLDED, SIZE, is_graph};
use crate::{clipboard, look, offers, wiring};

impl Window {
    pub(super) fn handle(&mut self, editor: Editor<'_>, mirror: &mut Mirror, event: Event) -> Result {
        let (catalogue, graph) = (self.library.catalogue(editor)?, mirror.sheet.id);
        match event {
            Event::Selected(ids) => self.select(editor, &ids),
            Event::Moved(ids, by) => wiring::shift(editor, &ids, by),
            Event::Resized(comment, size) => {
                editor.transact("Resize comment", || editor.object(comment).set(SIZE, size))
            }
            Event::Renamed(comment, title) => editor.object(comment).set(names::NAME, title),
            Event::Connected(from, to, lifted) => editor.transact("Connect", || {
                editor.delete(lifted.as_slice())?;
                wiring::connect(editor, &catalogue, &from, &to).map(drop)
            }),
            Event::Cut(wires) => editor.transact("Cut wire", || wiring::delete(editor, graph, &wires)),
            Event::Edited(end, Value::Text(name)) if end.pin == names::NAME => {
                wiring::rename(editor, &self.library.own(editor, is_graph), end.node, name.trim())
            }
            Event::Edited(end, Value::Text(name)) if end.pin == PROPERTY => {
                self.choose_property(editor, mirror, end.node, name)
            }
            Event::Edited(end, value) => wiring::set_any(editor.object(end.node), &end.pin, value),
            Event::Searched(at, wire) => self.search(editor, mirror, at, wire),
            Event::Dropped(value, at) => {
                require_editable(editor, graph)?;
                let mut dropped = Vec::new();
                value.visit_leaves(&mut |leaf| dropped.push(leaf.clone()));
                let offers = dropped
                    .first()
                    .map(|first| offers::about(editor, &catalogue, &mirror.sheet, first))
                    .unwrap_or_default();
                self.search = Search { offers, at, dropped, ..Search::default() };
                match self.search.offers.len() {
                    0 => Err(Error::new("no node has a use for that")),
                    1 => self.take_offer(editor, mirror, 0),
                    _ => self.open_search(mirror),
                }
            }
            Event::Chose(index) if !self.search.wires.is_empty() => self.take_wire(editor, mirror, index),
            Event::Chose(index) => self.take_offer(editor, mirror, index),
            Event::Opened(wire, at) if mirror.sheet.links.contains_key(&wire) => {
                wiring::reroute(editor, &mirror.sheet, wire, at)
            }
            Event::Opened(node, _) => self.follow(editor, mirror, node),
            Event::Menu(target, at) => {
                self.menu = (target, at);
                Ok(())
            }
            Event::Command(command, at) => self.run(editor, mirror, &command, at),
            Event::Toggled(node) => match editor.object(node).get(FOLDED) {
                Some(true) => editor.transact("Unfold node", || editor.reset(&[node], FOLDED)),
                _ => editor.transact("Fold node", || editor.object(node).set(FOLDED, true)),
            },
            _ => Ok(()),
        }
    }

    /// A property that only play has gives the node's value no kind, so that is stored, in the kind that was seen.
    fn choose_property(&self, editor: Editor<'_>, mirror: &Mirror, node: Id, name: Text) -> Result {
        let step = mirror.sheet.steps.get(&node);
        let lacking = step.and_then(|step| step.subject()).filter(|&id| editor.property(id, &name).is_none());
        let pin = step.and_then(|step| step.pins.as_ref()?.input(VALUE)).filter(|pin| !pin.is_flow());
        let value = lacking.zip(pin).map(|(subject, pin)| {
            let present = editor.property(node, VALUE).unwrap_or_else(|| pin.property.default.clone());
            mirror.in_play(subject).remove(&name).filter(|seen| seen.kind() != present.kind()).unwrap_or(present)
        });
        editor.transact("Set property", || {
            editor.object(node).set(PROPERTY, name.clone())?;
            value.map_or(Ok(()), |value| wiring::set_any(editor.object(node), VALUE, value))
        })
    }

    pub(super) fn search(&mut self, editor: Editor<'_>, mirror: &mut Mirror, at: DVec2, wire: Option<Loose>) -> Result {
        require_editable(editor, mirror.sheet.id)?;
        let offers = match &wire {
            Some(wire) => offers::fitting(editor, &self.library, &mirror.sheet, wire)?,
            None => offers::all(editor, &self.library, &mirror.sheet)?,
        };
        self.search = Search { offers, at, wire, ..Search::default() };
        self.open_search(mirror)
    }

    fn open_search(&self, mirror: &mut Mirror) -> Result {
        mirror.canvas.search(self.search.offers.iter().map(|offer| offer.choice.clone()).collect());
        Ok(())
    }

    fn take_offer(&mut self, editor: Editor<'_>, mirror: &Mirror, index: usize) -> Result {
        let Search { mut offers, mut at, wire, dropped, .. } = std::mem::take(&mut self.search);
        let (catalogue, Some(chosen)) = (self.library.catalogue(editor)?, offers.drain(..).nth(index)) else {
            return Ok(());
        };
        // Each further thing that was dragged in gets the same node, if it has a use for it.
        let same = |value| {
            offers::about(editor, &catalogue, &mirror.sheet, value).into_iter().find(|one| one.is_like(&chosen))
        };
        let all: Vec<_> = [chosen.clone()].into_iter().chain(dropped.iter().skip(1).filter_map(same)).collect();
        editor.transact(&format!("Add {}", chosen.choice.label), || {
            let mut added = Vec::new();
            for offer in all {
                let id = offer.take(editor, &self.library, &mirror.sheet, at, wire.as_ref())?;
                at.y += look::fresh(editor, &catalogue, mirror.sheet.id, id).size().y + 24.0;
                added.push(id);
            }
            editor.select(&added)
        })
    }

    /// Opens the subgraph that a node calls, or shows the object that it is about.
    pub(super) fn follow(&mut self, editor: Editor<'_>, mirror: &Mirror, node: Id) -> Result {
        let Some(subject) = mirror.sheet.steps.get(&node).and_then(|step| step.subject()) else { return Ok(()) };
        if editor.type_of(subject).is_some_and(|id| id == SUBGRAPH) {
            self.trail.push(mirror.sheet.id);
            self.library.open.set(Some(subject));
        }
        self.select(editor, &[subject])?;
        if editor.property(subject, names::POSITION).is_some() {
            editor.run_command("view.frame", &[])?;
            editor.run_command("window.viewport", &[])?;
        }
        Ok(())
    }

    /// Does the graph's own version of one of the editor's commands.
    pub(super) fn run(&mut self, editor: Editor<'_>, mirror: &Mirror, command: &str, at: DVec2) -> Result {
        let sheet = &mirror.sheet;
        let is_here = |id: &Id| sheet.has_box(*id) || sheet.links.contains_key(id) || sheet.variables.contains(id);
        let selected: Vec<Id> = editor.selection().into_iter().filter(is_here).collect();
        match command {
            "edit.copy" => clipboard::copy(editor, sheet).map(drop),
            "edit.cut" if clipboard::copy(editor, sheet)? => {
                editor.transact("Cut nodes", || wiring::delete(editor, sheet.id, &selected))
            }
            "edit.paste" | "edit.paste_here" => clipboard::paste(editor, sheet.id, at),
            "edit.duplicate" => clipboard::duplicate(editor, sheet),
            "edit.delete" => wiring::delete(editor, sheet.id, &selected),
            "edit.select_all" => self.select(editor, &mirror.canvas.nodes().keys().copied().collect::<Vec<_>>()),
            "arrange.group" => editor.run_command("logic.make_subgraph", &[("graph", sheet.id.into())]),
            "view.frame" | "tree.rename" => {
                let named = selected.last().copied().unwrap_or(sheet.id);
                self.library.wish(if command == "view.frame" { Wish::FitSelection } else { Wish::Rename(named) });
                Ok(())
            }
            _ => Ok(()),
        }
    }
}
