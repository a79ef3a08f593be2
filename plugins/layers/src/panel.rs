//! The Layers window.

use std::collections::HashSet;
use std::rc::Rc;

use maquette_sdk::prelude::*;

use crate::flags;
use crate::layer::{Focus, ICON, active};
use crate::roll::Roll;

/// From the right: each flag, with the verb and the icon for when it is off and on.
const TOGGLES: [(&str, [(&str, &str); 2]); 2] = [
    (names::HIDDEN, [("Hide", "eye"), ("Show", "eye-slash")]),
    (names::LOCKED, [("Lock", "lock-simple-open"), ("Unlock", "lock-simple")]),
];

#[derive(Default)]
pub struct Panel {
    focus: Rc<Focus>,
    /// `None` until the window is first drawn for this scene.
    roll: Option<Roll>,
    /// The layers that hold something selected. `None` if that may have changed.
    holding: Option<HashSet<Id>>,
    rename: Option<Rename>,
}

struct Rename {
    layer: Id,
    text: String,
    /// Whether its field has been drawn.
    begun: bool,
}

impl Panel {
    pub fn new(focus: Rc<Focus>) -> Self {
        Self { focus, ..Self::default() }
    }

    pub fn hear(&mut self, editor: Editor<'_>, changes: Changes<'_>) {
        if changes.reset() {
            (self.roll, self.rename) = (None, None);
        }
        self.roll.iter_mut().for_each(|roll| roll.hear(editor, changes));
        if changes.selection() || changes.changed().any(|(_, name)| name == names::LAYER) {
            self.holding = None;
        }
    }

    pub fn draw(&mut self, ui: &mut Ui<'_>) -> Result {
        let editor = ui.editor();
        let roll = self.roll.get_or_insert_with(|| Roll::read(editor));
        self.holding.get_or_insert_with(|| editor.selection().into_iter().filter_map(|id| roll.layer_of(id)).collect());
        if let Some(layer) = self.focus.to_rename.take() {
            self.rename = Some(Rename { layer, text: editor.object(layer).name().into(), begun: false });
        }
        let mut layers: Vec<(Id, usize)> = roll.layers.iter().map(|&layer| (layer, roll.count(layer))).collect();
        layers.sort_by_cached_key(|&(layer, _)| editor.object(layer).name().to_lowercase());
        ui.row(Widget::default().id("bar"), |ui| {
            let commands = ["layers.add", "layers.assign", "layers.unassign", "layers.select", "layers.delete"];
            commands.into_iter().for_each(|command| ui.command_icon(command));
            Ok(())
        })?;
        if layers.is_empty() {
            let advice = "There are no layers.\nSelect some objects and click + to hide or lock them together.";
            ui.label(Widget::new(advice).dim(true).centred(true));
            return Ok(());
        }
        let unseen = self.rename.as_ref().filter(|rename| !rename.begun);
        let reveal = unseen.and_then(|rename| layers.iter().position(|(layer, _)| *layer == rename.layer));
        ui.rows(Widget::default().id("layers"), layers.len(), reveal, |ui, index| self.row(ui, layers[index]))?;
        ui.context_menu(|ui| {
            ui.command("layers.add");
            Ok(())
        })
    }

    fn row(&mut self, ui: &mut Ui<'_>, (id, count): (Id, usize)) -> Result {
        let (editor, layer) = (ui.editor(), ui.editor().object(id));
        if let Some(rename) = self.rename.take_if(|rename| rename.layer == id) {
            return self.rename_field(ui, rename);
        }
        let (key, name) = (id.to_string(), layer.name());
        let holds = self.holding.as_ref().is_some_and(|layers| layers.contains(&id));
        let look = Widget::new(&name).id(&key).icon(ICON).buttons(4).selected(self.focus.current.get() == Some(id));
        let tooltip = if holds { "Something selected is in this layer" } else { "" };
        let response = ui.item(look.dim(flags::has(layer, names::HIDDEN)).accent(holds).tooltip(tooltip));
        if response.clicked() || response.right_clicked() {
            self.focus.current.set(Some(id));
        }
        if response.double_clicked() {
            self.focus.to_rename.set(Some(id));
        }
        for (flag, states) in TOGGLES {
            let on = flags::has(layer, flag);
            let (verb, icon) = states[usize::from(on)];
            if ui.item_button(Widget::default().icon(icon).tooltip(&format!("{verb} layer {name}")).dim(!on)).clicked()
            {
                editor.transact(&format!("{verb} layer"), || flags::put(layer, flag, !on))?;
            }
        }
        let is_active = active(editor) == Some(id);
        let tooltip = format!("{} new objects in {name}", if is_active { "Stop putting" } else { "Put" });
        if ui
            .item_button(Widget::default().icon("push-pin").tooltip(&tooltip).dim(!is_active).accent(is_active))
            .clicked()
        {
            editor.run_command("layers.activate", &[("layer", id.into())])?;
        }
        let tooltip = format!("Select the {count} in {name}");
        if ui.item_button(Widget::new(&brief(count)).tooltip(&tooltip).dim(true)).clicked() {
            editor.run_command("layers.select", &[("layer", id.into())])?;
        }
        if let Some(ids) = ui.drop_target(Kind::List) {
            editor.run_command("layers.assign", &[("layer", id.into()), ("ids", ids)])?;
        }
        ui.context_menu(|ui| {
            ["layers.assign", "layers.activate", "layers.select", "layers.rename", "layers.delete"]
                .into_iter()
                .for_each(|id| ui.command(id));
            Ok(())
        })
    }

    fn rename_field(&mut self, ui: &mut Ui<'_>, mut rename: Rename) -> Result {
        let response = ui.text_field(Widget::new("Layer name").id("rename").focus(!rename.begun), &mut rename.text);
        if response.committed() && !rename.text.trim().is_empty() {
            return ui.editor().object(rename.layer).set(names::NAME, rename.text.trim());
        }
        let goes_on = !response.committed() && !response.cancelled() && (response.held() || !rename.begun);
        self.rename = goes_on.then_some(Rename { begun: true, ..rename });
        Ok(())
    }
}

/// A count in the few letters that a button has room for.
fn brief(count: usize) -> String {
    match count {
        ..1000 => count.to_string(),
        1000..1_000_000 => format!("{}k", count / 1000),
        _ => format!("{}M", count / 1_000_000),
    }
}
