//! The window: what it remembers between frames, and what it does with a click.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::time::Duration;

use maquette_sdk::graph::{Event, Graph, Node};
use maquette_sdk::prelude::*;

use crate::picture::Picture;
use crate::references::References;
use crate::survey::{FOLLOWED, Folds, Item};
use crate::{FOLD_ALL, NEIGHBOURHOOD, REFERENCES};

pub struct View {
    graph: Graph,
    references: References,
    folds: Folds,
    items: HashMap<Id, Item>,
    /// The selection when it was last followed, and the object whose neighbourhood is shown.
    selection: Vec<Id>,
    centre: Option<Id>,
    /// Whether the picture is of the neighbourhood, and has references. `None` before there is one.
    mode: Option<(bool, bool)>,
    stale: bool,
    selection_changed: bool,
    /// The box that stays where it is when the others are laid out again.
    pinned: Id,
}

impl Default for View {
    fn default() -> Self {
        let graph =
            Graph::new("diagram").advice("Select an object to see what it holds, what holds it, and its references.");
        Self {
            graph: graph.takes_over(&["view.frame"]),
            references: References::default(),
            folds: Folds::default(),
            items: HashMap::new(),
            selection: Vec::new(),
            centre: None,
            mode: None,
            stale: true,
            selection_changed: true,
            pinned: Item::Scene.id(),
        }
    }
}

impl View {
    pub fn hear(&mut self, changes: Changes<'_>) {
        if changes.reset() {
            return *self = Self::default();
        }
        self.references.hear(changes);
        let shows =
            |(id, name): (Id, &str)| ["", names::NAME, names::HIDDEN].contains(&name) && self.items.contains_key(&id);
        self.stale |= changes.tree() || changes.changed().any(shows);
        self.selection_changed |= changes.selection();
    }

    pub fn fold_all(&mut self) {
        (self.folds, self.mode) = (Folds::default(), None);
    }

    pub fn draw(&mut self, ui: &mut Ui<'_>) -> Result {
        let editor = ui.editor();
        let mode = (NEIGHBOURHOOD.is_on(editor), REFERENCES.is_on(editor));
        self.stale |= mode.1 && self.references.catch_up(editor);
        let unread = if mode.1 { self.references.unread() } else { 0 };
        ui.row(Widget::default().id("bar"), |ui| {
            [NEIGHBOURHOOD.id, REFERENCES.id].into_iter().for_each(|command| ui.command(command));
            ui.command_icon(FOLD_ALL);
            if ui.button(Widget::default().id("fit").icon("corners-out").tooltip("Fit the diagram")).clicked() {
                self.graph.fit(&[]);
            }
            if unread > 0 {
                ui.label(Widget::new(&format!("Reading references: {unread} objects to go")).dim(true));
                ui.repaint_after(Duration::ZERO);
            }
            Ok(())
        })?;
        self.refresh(editor, mode);
        for event in self.graph.show(ui, |_, _| Ok(()))? {
            self.handle(editor, event)?;
        }
        self.graph.menu(ui, |ui| {
            [NEIGHBOURHOOD.id, FOLD_ALL, "edit.duplicate", "edit.delete"].into_iter().for_each(|id| ui.command(id));
            Ok(())
        })
    }

    fn refresh(&mut self, editor: Editor<'_>, mode: (bool, bool)) {
        let before = self.mode.replace(mode);
        let mut fit = before.is_none_or(|before| before.0 != mode.0);
        let selected = std::mem::take(&mut self.selection_changed);
        if selected {
            self.selection = editor.selection();
            let last = self.selection.last().copied();
            fit |= mode.0 && last.is_some() && last != self.centre;
            self.centre = last.or(self.centre);
            let branches = self.selection.iter().rev().take(FOLLOWED).flat_map(|&id| editor.lineage(id).skip(1));
            self.folds.open.extend(branches);
        }
        if !(std::mem::take(&mut self.stale) || selected || before != Some(mode)) {
            return;
        }
        let mut picture = self.picture(editor, mode);
        let place = |nodes: &BTreeMap<Id, Node>| Some(nodes.get(&self.pinned)?.position);
        let shift = place(self.graph.nodes()).zip(place(&picture.nodes)).map_or(DVec2::ZERO, |(old, new)| old - new);
        picture.nodes.values_mut().for_each(|node| node.position += shift);
        self.items = picture.items;
        self.graph.replace(picture.nodes, picture.wires);
        self.graph.select(&self.selection);
        if fit {
            self.graph.fit(&[]);
        } else if selected {
            self.graph.reveal(self.selection.last().copied().as_slice());
        }
    }

    fn picture(&self, editor: Editor<'_>, (neighbourhood, with_references): (bool, bool)) -> Picture {
        let (mut picture, references) = (Picture::default(), Some(&self.references).filter(|_| with_references));
        if !neighbourhood {
            let followed = self.selection.iter().rev().take(FOLLOWED);
            let wanted: HashSet<Id> = followed.flat_map(|&id| editor.lineage(id)).collect();
            picture.add_tree(editor, &self.folds.hierarchy(editor, &wanted), true, Some(&self.folds));
        } else if let Some(centre) = self.centre.filter(|&id| editor.object(id).info().is_some()) {
            for (tree, right) in self.folds.neighbourhood(editor, references, centre).iter().zip([true, false]) {
                picture.add_tree(editor, tree, right, None);
            }
        }
        picture.join_children(editor);
        references.inspect(|references| picture.join_references(editor, references, !neighbourhood));
        picture
    }

    fn handle(&mut self, editor: Editor<'_>, event: Event) -> Result {
        match event {
            Event::Selected(mut ids) => {
                ids.retain(|id| matches!(self.items.get(id), Some(Item::Object(_))));
                self.pinned = ids.last().copied().unwrap_or(self.pinned);
                self.graph.select(&ids);
                editor.select(&ids)
            }
            Event::Opened(id, _) if matches!(self.items.get(&id), Some(Item::Object(_))) => {
                editor.run_command("view.frame", &[])?;
                editor.run_command("window.viewport", &[])
            }
            Event::Toggled(id) | Event::Opened(id, _) => {
                match self.items.get(&id) {
                    Some(Item::More(group)) => {
                        *self.folds.pages.entry(*group).or_default() += 1;
                        self.pinned = self.last_before(id).unwrap_or(self.pinned);
                    }
                    Some(Item::Object(_)) if self.folds.open.remove(&id) || self.folds.open.insert(id) => {
                        self.pinned = id
                    }
                    _ => {}
                }
                self.stale = true;
                Ok(())
            }
            Event::Command(..) => {
                let shown: Vec<Id> = self.selection.iter().copied().filter(|id| self.items.contains_key(id)).collect();
                self.graph.fit(&shown);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// The box above another in its column.
    fn last_before(&self, id: Id) -> Option<Id> {
        let (nodes, below) = (self.graph.nodes(), self.graph.nodes().get(&id)?.position);
        let above = nodes.iter().filter(|(_, node)| node.position.x == below.x && node.position.y < below.y);
        above.max_by(|a, b| a.1.position.y.total_cmp(&b.1.position.y)).map(|(id, _)| *id)
    }
}
