//! Following the menus and dialogs that open and close, so that the focus goes into each and comes back.

use egui::{Context, Id, LayerId, Order};

use super::{Focus, focused, is_on_a_control, layer_of, stops};
use crate::desk::Desk;
use crate::pacing::Keys;

/// How many frames a menu takes to open, be measured and take the focus.
const SETTLING: u8 = 3;

/// A menu, a list to choose from, or a dialog.
pub(super) struct Overlay {
    pub layer: LayerId,
    /// What had the focus before it, and gets it back.
    pub opener: Option<Id>,
    /// It has had its chance to take the focus.
    pub entered: bool,
}

/// The layers in front of all windows that have anything in them.
pub(super) fn foreground(widgets: &egui::WidgetRects) -> Vec<LayerId> {
    let layers = widgets.layers().filter(|(layer, held)| layer.order == Order::Foreground && !held.is_empty());
    layers.map(|(layer, _)| *layer).collect()
}

impl Focus {
    /// Whether the keyboard is walking a menu, and so not giving shortcuts.
    pub fn is_in_a_menu(&self, ctx: &Context) -> bool {
        is_on_a_control(ctx) && focused(ctx).and_then(|id| layer_of(ctx, id)).is_some_and(|at| self.is_menu(ctx, at))
    }

    pub(super) fn is_menu(&self, ctx: &Context, layer: LayerId) -> bool {
        self.overlays.iter().any(|overlay| overlay.layer == layer)
            && ctx.memory(|memory| memory.top_modal_layer() != Some(layer) && memory.is_above_modal_layer(layer))
    }

    /// Takes the focus into a menu that a key has opened, and back out of one that has closed.
    pub(super) fn follow_overlays(&mut self, ctx: &Context, desk: &Desk) {
        let open = ctx.viewport(|viewport| foreground(&viewport.prev_pass.widgets));
        let outermost = self.overlays.iter().find(|overlay| !open.contains(&overlay.layer));
        let is_adrift = focused(ctx).and_then(|id| layer_of(ctx, id)).is_none();
        if let Some(opener) = outermost.and_then(|gone| gone.opener).filter(|_| is_adrift && desk.by_keyboard.get()) {
            ctx.memory_mut(|memory| memory.request_focus(opener));
        }
        self.overlays.retain(|overlay| open.contains(&overlay.layer));
        for layer in open {
            if self.overlays.iter().all(|overlay| overlay.layer != layer) {
                let opener = focused(ctx).filter(|&id| layer_of(ctx, id).is_some_and(|own| own != layer));
                self.overlays.push(Overlay { layer, opener, entered: false });
            }
        }
        let Some(layer) = self.overlays.last().filter(|newest| !newest.entered).map(|newest| newest.layer) else {
            return;
        };
        // On its first frame it is only measured, and has no stops.
        let Some(first) = stops::of(ctx, layer, &self.marks).first().copied() else { return };
        self.overlays.iter_mut().for_each(|overlay| overlay.entered = true);
        let has_focus = focused(ctx).and_then(|id| layer_of(ctx, id)) == Some(layer);
        if desk.by_keyboard.get() && self.is_menu(ctx, layer) && !has_focus {
            self.go(ctx, desk, layer, first);
        }
    }

    /// Closes the menu that Enter has chosen from, and holds keys back from one that is still opening.
    pub(super) fn settle_overlays(&mut self, ctx: &Context, desk: &Desk, open: &[LayerId]) {
        let has_opened = open.iter().any(|layer| self.overlays.iter().all(|overlay| overlay.layer != *layer));
        // egui closes a menu only for a click of the mouse.
        if self.choosing && !has_opened {
            egui::Popup::close_all(ctx);
        }
        let is_opening = has_opened || (open.is_empty() && egui::Popup::is_any_open(ctx));
        let is_unsettled = self.choosing || is_opening || self.overlays.iter().any(|overlay| !overlay.entered);
        self.unsettled = if is_unsettled { self.unsettled.saturating_add(1) } else { 0 };
        self.keys = match desk.by_keyboard.get() {
            _ if (1..=SETTLING).contains(&self.unsettled) => Keys::Held,
            true if egui::Popup::is_any_open(ctx) && !ctx.text_edit_focused() => Keys::OneAtATime,
            _ => Keys::Free,
        };
        if self.keys == Keys::Held || open.len() < self.overlays.len() {
            ctx.request_repaint();
        }
    }
}
