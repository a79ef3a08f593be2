//! One row: its clicks, drags and menu, and renaming in place.

use std::collections::HashSet;

use maquette_sdk::ObjectInfo;
use maquette_sdk::prelude::*;

use crate::outline::{DropSite, Row};
use crate::panel::Panel;
use crate::{marks, menu};

/// A name being typed.
pub struct Rename {
    id: Id,
    text: String,
    /// Whether its field has ever been drawn. It may first have to be scrolled to.
    begun: bool,
    seen_this_frame: bool,
}

impl Rename {
    pub fn new(object: Object<'_>) -> Self {
        Self { id: object.id(), text: object.name().into(), begun: false, seen_this_frame: false }
    }

    fn apply(self, editor: Editor<'_>) -> Result {
        let (object, name) = (editor.object(self.id), self.text.trim());
        if object.info().is_none() || object.name() == name {
            return Ok(());
        }
        editor.transact("Rename", || object.set(names::NAME, name))
    }
}

pub fn dragged_objects(payload: &Value) -> Vec<Id> {
    let mut ids = Vec::new();
    payload.visit_leaves(&mut |leaf| ids.extend(leaf.to::<Id>()));
    ids
}

fn caption(object: Object<'_>, info: &ObjectInfo) -> Text {
    Some(object.name()).filter(|name| !name.is_empty()).unwrap_or_else(|| info.type_label.clone())
}

impl Panel {
    pub fn row(&mut self, ui: &mut Ui<'_>, index: usize) -> Result {
        let (editor, Row { id, depth }) = (ui.editor(), self.rows[index]);
        if self.is_group(id) {
            return self.group_row(ui, index);
        }
        let object = editor.object(id);
        // An object that was deleted on this frame keeps its row until the next.
        let Some(info) = object.info() else {
            ui.item(Widget::default().id(&id.to_string()).disabled(true));
            return Ok(());
        };
        if self.rename.as_ref().is_some_and(|rename| rename.id == id) {
            return self.rename_field(ui, depth);
        }

        let (key, caption, tooltip) = (id.to_string(), caption(object, &info), self.tooltip(object, &info));
        let expandable = info.child_count > 0 && self.shows_hierarchy();
        let open = expandable && self.is_expanded(id);
        let look = Widget::new(&caption).id(&key).icon(&info.icon).colour(info.colour).tooltip(&tooltip).depth(depth);
        let look = look.selected(info.selected).dim(info.placeholder || info.hidden);
        let response = ui.item(marks::make_room(look, object, &info).expandable(expandable).expanded(open));
        marks::draw(ui, object, &info, &caption)?;

        if response.toggled() {
            self.expand(id, !open);
            if response.shift() {
                editor.descendants(Some(id)).into_iter().for_each(|inner| self.expand(inner, !open));
            }
        } else if response.double_clicked() && !response.ctrl() && !response.shift() {
            self.pick(editor, index, false, false)?;
            editor.run_command("view.frame", &[])?;
        } else if response.clicked() {
            self.pick(editor, index, response.shift(), response.ctrl())?;
        } else if response.right_clicked() && !info.selected {
            self.pick(editor, index, false, false)?;
        } else if response.drag_started() {
            // The selection stays, so that the properties panel still shows the field that this may be dropped on.
            let ids = if info.selected { self.selection_in_row_order(editor) } else { vec![id] };
            let label = if ids.len() == 1 { caption.to_string() } else { format!("{} objects", ids.len()) };
            ui.start_drag(&label, &Value::list(ids));
        }

        // Rows that are sorted by type have no places to drop between.
        if let Some((payload, zone)) = self.groups.is_none().then(|| ui.drop_target_with_edges(Kind::List)).flatten() {
            let (ids, site) = (dragged_objects(&payload), DropSite { id, parent: info.parent, open });
            if let Some((parent, before)) = site.landing(zone, &ids, |parent| editor.children(parent)) {
                editor.reparent(&ids, parent, before)?;
                parent.into_iter().for_each(|parent| self.expand(parent, true));
            }
        }
        ui.context_menu(|ui| self.menu(ui, id, &info))
    }

    fn group_row(&mut self, ui: &mut Ui<'_>, index: usize) -> Result {
        let (editor, id) = (ui.editor(), self.rows[index].id);
        let Some(group) = self.groups.as_ref().and_then(|groups| groups.get(id)) else { return Ok(()) };
        let (key, text, open) = (id.to_string(), format!("{} ({})", group.label, group.count()), self.is_expanded(id));
        let look = Widget::new(&text).id(&key).icon(&group.icon).colour(group.colour).strong(true);
        let response = ui.item(look.selected(self.cursor == Some(id)).expandable(true).expanded(open));
        if response.toggled() {
            self.expand(id, !open);
        } else if response.clicked() || response.right_clicked() {
            self.pick(editor, index, response.shift(), response.ctrl())?;
        }
        ui.context_menu(|ui| {
            ui.command("view.frame");
            menu::VISIBILITY.into_iter().for_each(|id| ui.command(id));
            Ok(())
        })
    }

    fn tooltip(&self, object: Object<'_>, info: &ObjectInfo) -> String {
        if info.placeholder {
            return format!("No running plugin understands this {}. It is saved unchanged.", info.type_id);
        }
        // Without indentation, nothing else shows where it is.
        let parent = info.parent.filter(|_| !self.shows_hierarchy()).map(|parent| object.editor().object(parent));
        let place =
            parent.and_then(|parent| Some(format!("{} in {}", info.type_label, caption(parent, &parent.info()?))));
        let source = info.instance.then(|| format!("An instance of {}", object.text(names::INSTANCE_OF)));
        [place, source].into_iter().flatten().collect::<Vec<_>>().join("\n")
    }

    /// The selection's roots, with any that have no row last.
    pub fn selection_in_row_order(&self, editor: Editor<'_>) -> Vec<Id> {
        let roots = editor.selection_roots();
        let mut left: HashSet<Id> = roots.iter().copied().collect();
        self.rows.iter().map(|row| row.id).chain(roots).filter(|id| left.remove(id)).collect()
    }

    fn rename_field(&mut self, ui: &mut Ui<'_>, depth: u32) -> Result {
        let Some(mut rename) = self.rename.take() else { return Ok(()) };
        let response =
            ui.text_field(Widget::new("Name").id("rename").depth(depth).focus(!rename.begun), &mut rename.text);
        if response.committed() {
            return rename.apply(ui.editor());
        }
        self.rename = (!response.cancelled()).then_some(Rename { begun: true, seen_this_frame: true, ..rename });
        Ok(())
    }

    /// A field that has scrolled out of sight keeps what was typed, as a click elsewhere would.
    pub fn finish_unseen_rename(&mut self, editor: Editor<'_>) -> Result {
        let unseen = self.rename.take_if(|rename| !std::mem::take(&mut rename.seen_this_frame) && rename.begun);
        unseen.map_or(Ok(()), |rename| rename.apply(editor))
    }
}
