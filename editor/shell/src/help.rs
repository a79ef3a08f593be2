//! The list of every shortcut, as they now are.

use egui::{RichText, Ui};
use maquette_host::Host;

use crate::desk::{Desk, Request};
use crate::shortcuts::{self, keymap::Keymap};
use crate::{captions, menus, theme};

const COLUMN_WIDTH: f32 = 290.0;
const LINE: f32 = 18.0;
const SCROLL_BAR: f32 = 14.0;

/// A heading, and its labels with their keys.
type Group = (String, Vec<(String, String)>);

/// The commands with shortcuts by menu, and then by the tool that they are for.
fn groups(ctx: &egui::Context, host: &Host) -> Vec<Group> {
    let Keymap(mut bound) = Keymap::of(host);
    bound.retain(|(_, keys)| !keys.is_empty());
    bound.sort_by_cached_key(|(command, _)| (command.tool.clone(), menus::rank(&command.menu)));
    let mut groups: Vec<Group> = Vec::new();
    for (command, keys) in bound {
        let heading = menus::group(host, &command);
        let keys = keys.iter().map(|&key| shortcuts::written(ctx, key)).collect::<Vec<_>>().join("  or  ");
        let line = (command.label.trim_end_matches('…').into(), keys);
        match groups.last_mut().filter(|(last, _)| *last == heading) {
            Some((_, lines)) => lines.push(line),
            None => groups.push((heading, vec![line])),
        }
    }
    groups
}

pub fn show(ctx: &egui::Context, host: &Host, desk: &Desk, open: &mut bool) {
    *open &= !ctx.input(|input| input.key_pressed(egui::Key::Escape));
    let size = (ctx.content_rect().size() - egui::vec2(80.0, 140.0)).min(egui::vec2(3.2 * COLUMN_WIDTH, 640.0));
    let window = egui::Window::new("Shortcuts").open(open).collapsible(false).default_size(size);
    let shown = window.pivot(egui::Align2::CENTER_CENTER).default_pos(ctx.content_rect().center()).show(ctx, |ui| {
        ui.horizontal(|ui| {
            if ui.button("Change them…").clicked() {
                desk.request(Request::Rebind);
            }
            ui.weak("The command palette finds every command, with a shortcut or without.");
        });
        let groups = groups(ctx, host);
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing = egui::vec2(24.0, 0.0);
            ui.set_max_width(ui.available_width() - SCROLL_BAR);
            ui.columns(((ui.available_width() / COLUMN_WIDTH) as usize).max(1), |columns| {
                for group in &groups {
                    let shortest = columns.iter_mut().min_by(|a, b| a.cursor().top().total_cmp(&b.cursor().top()));
                    shortest.into_iter().for_each(|ui| list(ui, group));
                }
            });
        });
    });
    shown.inspect(|shown| captions::name_cross(ctx, shown.response.layer_id));
}

fn list(ui: &mut Ui, (heading, lines): &Group) {
    ui.add_space(10.0);
    ui.label(RichText::new(heading).color(theme::accent()));
    ui.separator();
    for (label, keys) in lines {
        let sides = egui::Sides::new().height(LINE).spacing(8.0).shrink_left().truncate();
        sides.show(ui, |ui| ui.label(label), |ui| ui.strong(keys));
    }
}
