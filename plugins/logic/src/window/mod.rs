//! The Logic window: which graph it shows, and the order of a frame.

mod bar;
mod events;
mod keys;
mod menu;
mod variables;

use std::rc::Rc;
use std::time::Duration;

use maquette_sdk::graph::{End, Loose};
use maquette_sdk::pack::Objects;
use maquette_sdk::prelude::*;

use crate::library::{Library, Wish, caption, graph_of, require_editable, standing};
use crate::mirror::Mirror;
use crate::offers::Offer;
use crate::sheet::Link;
use crate::types::is_graph;
use crate::wiring;

/// What the open search is for.
#[derive(Default)]
struct Search {
    offers: Vec<Offer>,
    at: DVec2,
    wire: Option<Loose>,
    /// What was dragged in. Each gets a node.
    dropped: Vec<Value>,
    /// What it lists instead of nodes, if it is for a wire.
    wires: Vec<Link>,
}

/// A name that is being typed.
struct Renaming {
    id: Id,
    typed: String,
    begun: bool,
}

#[derive(Default)]
pub struct Window {
    library: Rc<Library>,
    mirror: Option<Mirror>,
    /// The graphs that calls were opened from.
    trail: Vec<Id>,
    /// The selection as it was last seen or made here.
    selection: Vec<Id>,
    selection_changed: bool,
    search: Search,
    /// What the menu was opened on, and where.
    menu: (Option<Id>, DVec2),
    renaming: Option<Renaming>,
    /// A variable's value while it is being slid or typed.
    draft: Option<(Id, Value)>,
    stopped_at: Option<Id>,
}

impl Window {
    pub fn new(library: Rc<Library>) -> Self {
        Self { library, ..Self::default() }
    }

    pub fn hear(&mut self, changes: Changes<'_>) {
        self.mirror.take_if(|mirror| !mirror.hear(changes));
        self.selection_changed |= changes.selection();
    }

    pub fn draw(&mut self, ui: &mut Ui<'_>) -> Result {
        let editor = ui.editor();
        let Some(mut mirror) = self.refresh(editor)? else { return bar::welcome(ui) };
        let drawn = self.draw_graph(ui, &mut mirror);
        self.mirror = Some(mirror);
        drawn
    }

    /// Gives the graph to show, up to date.
    fn refresh(&mut self, editor: Editor<'_>) -> Result<Option<Mirror>> {
        let (library, status) = (self.library.clone(), editor.play_status());
        let selection_changed = std::mem::take(&mut self.selection_changed);
        let mut sought = Vec::new();
        if let Some(selection) = selection_changed.then(|| editor.selection()).filter(|new| *new != self.selection) {
            (sought, self.selection) = (selection.last().copied().into_iter().collect(), selection);
        }
        let stopped_at = status.and_then(|status| status.stopped_at);
        if std::mem::replace(&mut self.stopped_at, stopped_at) != stopped_at {
            sought = stopped_at.map_or(sought, |node| vec![node]);
        }
        let open = (sought.first().and_then(|&id| graph_of(editor, id)))
            .or(library.open.get().filter(|&id| editor.type_of(id).is_some()))
            .or_else(|| self.trail.pop().filter(|&id| editor.type_of(id).is_some()))
            .or_else(|| library.all(editor, is_graph).into_iter().min_by_key(|&id| standing(editor, id)));
        library.open.set(open);
        let (kept, Some(open)) = (self.mirror.take(), open) else {
            library.wishes.take();
            return Ok(None);
        };
        let (catalogue, kept) = (library.catalogue(editor)?, kept.filter(|mirror| mirror.sheet.id == open));
        let is_new = kept.is_none();
        let mut mirror = kept.unwrap_or_else(|| Mirror::open(editor, &catalogue, &library, open));
        mirror.catch_up(editor, &catalogue);
        if is_new || selection_changed {
            mirror.canvas.select(&self.selection);
        }
        mirror.canvas.reveal(&sought);
        mirror.show_play(editor, stopped_at);
        Ok(Some(mirror))
    }

    fn draw_graph(&mut self, ui: &mut Ui<'_>, mirror: &mut Mirror) -> Result {
        let (editor, graph) = (ui.editor(), mirror.sheet.id);
        let catalogue = self.library.catalogue(editor)?;
        for wish in self.library.wishes.take() {
            match wish {
                Wish::Search => self.search(editor, mirror, mirror.canvas.focus(), None)?,
                Wish::Wire => self.search_wires(editor, mirror)?,
                Wish::FitAll => mirror.canvas.fit(&[]),
                Wish::FitSelection => mirror.canvas.fit(&self.selected_boxes(mirror)),
                Wish::Rename(id) => self.begin_renaming(editor, mirror, id),
            }
        }
        self.bar(ui, mirror)?;
        if !mirror.sheet.variables.is_empty() {
            ui.side(Widget::default().id("variables").width(168.0), |ui| self.variables(ui, mirror))?;
        }
        let allows = |from: &End, to: &End| {
            require_editable(editor, graph)?;
            catalogue.check_wire(&editor, from.node, &from.pin, to.node, &to.pin).map_err(Error::new)
        };
        let events = mirror.canvas.show(ui, allows)?;
        self.library.focus.set(mirror.canvas.focus());
        events.into_iter().try_for_each(|event| self.handle(editor, mirror, event))?;
        self.keys(ui, mirror)?;
        mirror.canvas.menu(ui, |ui| self.menu(ui, mirror))?;
        if !self.library.wishes.borrow().is_empty() || self.library.open.get() != Some(graph) {
            ui.repaint_after(Duration::ZERO);
        }
        Ok(())
    }

    fn selected_boxes(&self, mirror: &Mirror) -> Vec<Id> {
        self.selection.iter().copied().filter(|&id| mirror.sheet.has_box(id)).collect()
    }

    /// Selects without moving the view, as a selection made elsewhere would.
    fn select(&mut self, editor: Editor<'_>, ids: &[Id]) -> Result {
        self.selection = ids.into();
        editor.select(ids)
    }

    fn begin_renaming(&mut self, editor: Editor<'_>, mirror: &mut Mirror, id: Id) {
        if mirror.sheet.comments.contains(&id) {
            mirror.canvas.rename(id);
        } else if editor.type_of(id).is_some() {
            self.renaming = Some(Renaming { id, typed: caption(editor, id).into(), begun: false });
        }
    }

    /// The field for the name that is being typed.
    fn name_field(&mut self, ui: &mut Ui<'_>) -> Result {
        let (editor, Some(renaming)) = (ui.editor(), &mut self.renaming) else { return Ok(()) };
        let field = Widget::new("New name").id("rename").width(160.0).focus(!renaming.begun);
        let response = ui.text_field(field, &mut renaming.typed);
        let is_over = std::mem::replace(&mut renaming.begun, true) && !response.held();
        match self.renaming.take_if(|_| is_over) {
            Some(Renaming { id, typed, .. }) if !response.cancelled() && typed.trim() != caption(editor, id) => {
                wiring::rename(editor, &self.library.own(editor, is_graph), id, typed.trim())
            }
            _ => Ok(()),
        }
    }
}
