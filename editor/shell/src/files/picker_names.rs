//! Names for the icons and fields of the file dialog, which gives them none.

use crate::captions;
use crate::theme::icon;

/// How far below the dialog's top its bar of buttons ends, in points.
const TOP_BAR: f32 = 70.0;
/// The icons of that bar, and their names.
const BUTTONS: [(&str, &str); 6] = [
    ("arrow-up", "Parent folder"),
    ("arrow-left", "Back"),
    ("arrow-right", "Forward"),
    ("folder-plus", "New folder"),
    ("list", "More"),
    ("pencil-simple", "Type a path"),
];

pub fn give(ctx: &egui::Context, dialog: egui::Id) {
    let layer = egui::LayerId::new(egui::Order::Middle, dialog);
    let mut glyphs = BUTTONS.map(|(glyph, name)| (icon(glyph), name)).to_vec();
    glyphs.extend([("/", "Root folder"), ("✔", "Go to this path")]);
    captions::name_icons(ctx, layer, &glyphs);
    captions::name_cross(ctx, layer);
    let controls = captions::controls(ctx, layer);
    for control in &controls {
        ctx.accesskit_node_builder(control.id, |node| {
            (node.role() == egui::accesskit::Role::ComboBox).then(|| node.set_label("Files to show"))
        });
    }
    let top = controls.iter().map(|control| control.rect.top()).fold(f32::INFINITY, f32::min);
    let mut fields = controls.iter().filter(|control| egui::TextEdit::load_state(ctx, control.id).is_some()).peekable();
    while let Some(field) = fields.next() {
        let is_in_bar = |field: &egui::WidgetRect| field.rect.top() < top + TOP_BAR;
        let name = match (is_in_bar(field), fields.peek().is_some_and(|next| is_in_bar(next))) {
            (true, true) => "Path",
            (true, false) => "Search this folder",
            (false, _) => "File name",
        };
        ctx.accesskit_node_builder(field.id, |node| node.set_label(name));
    }
}
