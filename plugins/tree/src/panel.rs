//! The window: what it remembers between frames, and its search bar and list.

use std::collections::HashSet;

use maquette_sdk::prelude::*;

use crate::groups::{self, Groups};
use crate::outline::{self, Row};
use crate::row::{Rename, dragged_objects};
use crate::search::Index;

#[derive(Default)]
pub struct Panel {
    pub rows: Vec<Row>,
    /// Whether `rows` still has the shape of the tree, or of the search.
    fresh: bool,
    expanded: HashSet<Id>,
    query: String,
    index: Option<Index>,
    /// While the tree is grouped by type.
    pub groups: Option<Groups>,
    /// Where a selection with Shift starts.
    anchor: Option<Id>,
    /// The row that the arrow keys move from: the object that was selected last, or its group.
    pub cursor: Option<Id>,
    /// The last of the selection, as it was when the cursor was put where it is.
    last_selected: Option<Id>,
    selection_changed: bool,
    reveal: Option<Id>,
    pub rename: Option<Rename>,
}

impl Panel {
    pub fn hear(&mut self, editor: Editor<'_>, changes: Changes<'_>) {
        self.groups.take_if(|_| changes.reset());
        self.fresh &= !self.groups.as_mut().is_some_and(|groups| groups.hear(editor, changes));
        let renamed = || changes.changed().any(|(_, name)| name.is_empty() || name == names::NAME);
        if changes.tree() || (self.index.is_some() && renamed()) {
            (self.fresh, self.index) = (false, None);
        }
        self.selection_changed |= changes.selection();
    }

    pub fn draw(&mut self, ui: &mut Ui<'_>, to_rename: Option<Id>) -> Result {
        let editor = ui.editor();
        if groups::is_wanted(editor) != self.groups.is_some() {
            (self.groups, self.fresh) = (self.groups.is_none().then(|| Groups::read(editor)), false);
            self.last_selected.into_iter().for_each(|id| self.reveal(editor, id));
        }
        self.search_bar(ui)?;
        if std::mem::take(&mut self.selection_changed) {
            self.follow_selection(editor);
        }
        if let Some(id) = to_rename {
            self.rename = Some(Rename::new(editor.object(id)));
            self.reveal(editor, id);
        }
        self.refresh(editor);
        if to_rename.is_some() && outline::index_of(&self.rows, to_rename).is_none() {
            self.clear_search(editor);
        }
        if self.rows.is_empty() {
            self.rename = None;
            let advice = match self.searching() {
                true => "No object has that in its name or type.",
                false => "The scene is empty.\nAdd an object with +, or drag a model from Resources into the viewport.",
            };
            ui.label(Widget::new(advice).dim(true).centred(true));
            return Ok(());
        }
        self.take_keys(ui)?;
        self.refresh(editor);
        self.list(ui)
    }

    fn search_bar(&mut self, ui: &mut Ui<'_>) -> Result {
        ui.row(Widget::default().id("bar").rightmost_first(true), |ui| {
            let editor = ui.editor();
            ui.menu(Widget::default().id("add").icon("plus").tooltip("Add an object"), |ui| {
                ui.commands("Create");
                Ok(())
            })?;
            ui.command_icon("tree.group_by_type");
            let (icon, tooltip) = match self.searching() {
                true => ("x", "Clear the search"),
                false => ("arrows-in-line-vertical", "Collapse all"),
            };
            if ui.button(Widget::default().id("tidy").icon(icon).tooltip(tooltip)).clicked() {
                match self.searching() {
                    true => self.clear_search(editor),
                    false => (self.expanded, self.fresh) = (HashSet::new(), false),
                }
            }
            let field = Widget::new("Search").id("search").icon("magnifying-glass").tooltip("Search by name or type");
            let response = ui.text_field(field, &mut self.query);
            if response.cancelled() || (response.changed() && self.query.is_empty()) {
                self.clear_search(editor);
            } else if response.changed() {
                self.fresh = false;
            }
            Ok(())
        })
    }

    fn list(&mut self, ui: &mut Ui<'_>) -> Result {
        let editor = ui.editor();
        let reveal = outline::index_of(&self.rows, self.reveal.take());
        let blank = ui.rows(Widget::default().id("rows"), self.rows.len(), reveal, |ui, index| self.row(ui, index))?;
        if let Some(dropped) = self.groups.is_none().then(|| ui.drop_target(Kind::List)).flatten() {
            editor.reparent(&dragged_objects(&dropped), None, None)?;
        }
        ui.context_menu(|ui| {
            ui.commands("Create");
            Ok(())
        })?;
        self.finish_unseen_rename(editor)?;
        if blank.clicked() && !blank.ctrl() && !blank.shift() { editor.select(&[]) } else { Ok(()) }
    }

    pub fn searching(&self) -> bool {
        !self.query.trim().is_empty()
    }

    pub fn shows_hierarchy(&self) -> bool {
        !self.searching() && self.groups.is_none()
    }

    pub fn is_group(&self, id: Id) -> bool {
        self.groups.as_ref().is_some_and(|groups| groups.get(id).is_some())
    }

    /// The rows that are inside a row, or at the top.
    pub fn children(&self, editor: Editor<'_>, parent: Option<Id>) -> Vec<Id> {
        self.groups.as_ref().map_or_else(|| editor.children(parent), |groups| groups.children(parent))
    }

    /// The row that a row is inside.
    pub fn parent(&self, editor: Editor<'_>, id: Id) -> Option<Id> {
        self.groups.as_ref().map_or_else(|| editor.object(id).info()?.parent, |groups| groups.group_of(id))
    }

    /// Goes back to the tree, at whatever was found and selected.
    fn clear_search(&mut self, editor: Editor<'_>) {
        self.query.clear();
        self.fresh = false;
        if let Some(id) = self.cursor {
            self.reveal(editor, id);
        }
        self.refresh(editor);
    }

    fn refresh(&mut self, editor: Editor<'_>) {
        if std::mem::replace(&mut self.fresh, true) {
            return;
        }
        self.rows = if self.searching() {
            self.index.get_or_insert_with(|| Index::read(editor)).find(&self.query)
        } else {
            self.index = None;
            outline::flatten(|parent| self.children(editor, parent), &self.expanded)
        };
    }

    /// What is selected in this panel is already the cursor, so only a selection made elsewhere scrolls.
    fn follow_selection(&mut self, editor: Editor<'_>) {
        let last = editor.selection().pop();
        if std::mem::replace(&mut self.last_selected, last) == last {
            return;
        }
        (self.anchor, self.cursor) = (last, last);
        match last {
            Some(id) if editor.object(id).value(names::POSITION).is_some() => self.reveal(editor, id),
            // What has no place, such as a graph's node, is edited elsewhere, and its many siblings stay folded away.
            _ => self.reveal = last,
        }
    }

    pub fn reveal(&mut self, editor: Editor<'_>, id: Id) {
        self.reveal = Some(id);
        if !self.searching() {
            let lineage: Vec<Id> = std::iter::successors(Some(id), |&id| self.parent(editor, id)).collect();
            lineage.into_iter().skip(1).for_each(|ancestor| self.expand(ancestor, true));
        }
    }

    pub fn is_expanded(&self, id: Id) -> bool {
        !self.searching() && self.expanded.contains(&id)
    }

    pub fn expand(&mut self, id: Id, open: bool) {
        if if open { self.expanded.insert(id) } else { self.expanded.remove(&id) } {
            self.fresh = false;
        }
    }

    /// Selects as a click on a row does. `extend` is Shift, and `keep` is Ctrl.
    pub fn pick(&mut self, editor: Editor<'_>, index: usize, extend: bool, keep: bool) -> Result {
        let id = self.rows[index].id;
        let anchor = outline::index_of(&self.rows, self.anchor.filter(|_| extend));
        let mut picked = outline::span(&self.rows, anchor.unwrap_or(index), index);
        if self.groups.is_some() {
            // An open group that a span passes through has its own rows to say which of it are meant.
            let is_whole = |row: Id| self.is_group(row) && (row == id || !self.is_expanded(row));
            let objects = |row: Id| if is_whole(row) { self.children(editor, Some(row)) } else { vec![row] };
            picked = picked.into_iter().flat_map(objects).filter(|&row| !self.is_group(row)).collect();
        }
        let mut selection = if keep { editor.selection() } else { Vec::new() };
        let (count, unique) = (selection.len(), picked.iter().collect::<HashSet<_>>());
        selection.retain(|id| !unique.contains(id));
        if extend || selection.len() == count {
            selection.extend(&picked);
        }
        if anchor.is_none() {
            self.anchor = Some(id);
        }
        self.select(editor, &selection)?;
        if self.is_group(id) && selection.ends_with(&picked) {
            self.cursor = Some(id);
        }
        Ok(())
    }

    pub fn select(&mut self, editor: Editor<'_>, selection: &[Id]) -> Result {
        self.last_selected = selection.last().copied();
        self.cursor = self.last_selected;
        editor.select(selection)
    }
}
