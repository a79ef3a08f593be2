//! The words round a graph: its advice, tooltips, the reason for a refusal, and names for screen readers.

use egui::{Align2, FontId, PopupAnchor, Rect, Sense, Tooltip, Ui, Vec2, WidgetInfo, WidgetType};
use maquette_model::Text;

use super::board::{Side, Spot};
use super::canvas::Canvas;
use super::hand::Grasp;
use super::wiring::{Landing, Wiring};
use crate::shortcuts::worded;
use crate::theme;

/// How long the pointer rests before a tooltip shows, in seconds.
const REST: f32 = 0.6;

impl Canvas {
    pub fn annotate(&self, ui: &mut Ui, id: egui::Id, advice: &str) {
        let window = self.camera.window;
        if self.board.is_empty() {
            ui.painter().text(
                window.center(),
                Align2::CENTER_CENTER,
                worded(ui.ctx(), advice),
                FontId::proportional(13.0),
                theme::weak(),
            );
        }
        let refusal = match &self.grasp {
            Grasp::Wiring(Wiring { landing: Landing::Refused(reason), .. }) => Some((self.point, reason)),
            _ => self.refusal.as_ref().map(|(at, reason)| (*at, reason)),
        };
        let beside = |point| {
            let at = Rect::from_center_size(self.camera.screen_from_graph() * point, Vec2::splat(24.0));
            Tooltip::always_open(ui.ctx().clone(), ui.layer_id(), id, PopupAnchor::ParentRect(at))
        };
        if let Some((at, reason)) = refusal {
            beside(at).show(|ui| ui.colored_label(theme::error(), reason.as_str()));
        } else if let Some(tooltip) = self.tooltip().filter(|tooltip| !tooltip.is_empty()) {
            match ui.input(|input| input.pointer.time_since_last_movement()) {
                rested if rested < REST => ui.ctx().request_repaint_after_secs(REST - rested),
                _ if ui.input(|input| {
                    input.pointer.time_since_last_click() < input.pointer.time_since_last_movement()
                }) => {}
                _ => drop(beside(self.point).show(|ui| ui.label(worded(ui.ctx(), tooltip)))),
            }
        }
        if ui.ctx().accesskit_node_builder(ui.unique_id(), |_| ()).is_some() && self.camera.is_near() {
            self.name_parts(ui, id);
        }
    }

    fn tooltip(&self) -> Option<&Text> {
        let of_pin = |side, end| Some(&self.board.socket(side, end)?.1?.tooltip);
        match &self.spot {
            _ if !matches!(self.grasp, Grasp::Nothing) || self.popups.is_open() => None,
            Spot::Node(id) => Some(&self.board.get(*id)?.node.tooltip),
            Spot::Pin(pin) => of_pin(Side::of(pin).0, Side::of(pin).1),
            _ => None,
        }
    }

    fn name_parts(&self, ui: &Ui, id: egui::Id) {
        let name = |id: egui::Id, rect: Rect, name: String| {
            let rect = self.camera.screen_from_graph() * rect;
            if self.camera.window.contains(rect.center()) {
                ui.interact(rect, id, Sense::hover())
                    .widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, &name));
            }
        };
        for placed in self.board.stack.iter().filter_map(|id| self.board.get(*id)) {
            let (node, id) = (placed.node, id.with(("name", placed.id)));
            name(id, placed.heading(), format!("{} node", node.title));
            placed.arrow().inspect(|arrow| name(id.with("arrow"), *arrow, format!("{} arrow", node.title)));
            if !node.note.is_empty() {
                name(id.with("note"), placed.rect, node.note.to_string());
            }
            for (side, word) in [(Side::Input, "input"), (Side::Output, "output")] {
                for (row, pin) in side.pins(node).iter().enumerate() {
                    let rect = Rect::from_center_size(placed.socket(side, Some(row)), Vec2::splat(10.0));
                    name(id.with((word, row)), rect, format!("{} {word} {}", node.title, pin.name));
                    if let Some(editor) = placed.editor(row).filter(|_| side == Side::Input) {
                        name(id.with(("editor", row)), editor, format!("{} value {}", node.title, pin.name));
                    }
                }
            }
        }
        for (wire_id, wire) in &self.board.wires {
            let title = |node| self.board.get(node).map(|placed| &placed.node.title);
            if let (Some(curve), Some(from), Some(to)) =
                (self.board.curve(wire), title(wire.from.node), title(wire.to.node))
            {
                let label = if wire.label.is_empty() { String::new() } else { format!(": {}", wire.label) };
                let rect = Rect::from_center_size(curve.at(0.5), Vec2::splat(6.0));
                name(id.with(("name", wire_id)), rect, format!("Wire from {from} to {to}{label}"));
            }
        }
    }
}
