//! Where Tab and the arrows take the focus.

use egui::accesskit::{Action, ActionRequest, TreeId};
use egui::{Context, Event, Id, Key, KeyboardShortcut, LayerId, Modifiers, Order};

use super::stops::{self, Stop};
use super::{Focus, Kind, focused, layer_of, press};
use crate::desk::Desk;
use crate::shortcuts;
use crate::tabs::VIEWPORT;

const ARROWS: [Key; 4] = [Key::ArrowUp, Key::ArrowDown, Key::ArrowLeft, Key::ArrowRight];

fn consume(ctx: &Context, wanted: Key) {
    ctx.input_mut(|input| input.events.retain(|event| !matches!(event, Event::Key { key, .. } if *key == wanted)));
}

/// Does to a widget on this frame what a screen reader could.
fn act_on(ctx: &Context, id: Id, action: Action) {
    let request = ActionRequest { action, target_tree: TreeId::ROOT, target_node: id.accesskit_id(), data: None };
    ctx.input_mut(|input| input.events.push(Event::AccessKitActionRequest(request)));
}

impl Focus {
    /// Follows Tab and the arrows, and takes from the frame's input those that it uses.
    pub fn steer(&mut self, ctx: &Context, desk: &Desk) {
        if let Some(held) = press(ctx, Key::Tab).filter(|held| held.is_none() || held.shift_only()) {
            consume(ctx, Key::Tab);
            self.tab(ctx, desk, held.shift);
        }
        let arrow = ARROWS.into_iter().find(|&key| press(ctx, key).is_some_and(|held| held.is_none()));
        if let Some(arrow) = arrow.filter(|_| !ctx.text_edit_focused())
            && self.arrow(ctx, desk, arrow)
        {
            consume(ctx, arrow);
        }
    }

    /// The layer that the keys move in: the focus's, or else that of a menu, a dialog, a window or the active panel.
    fn layer(&self, ctx: &Context, desk: &Desk) -> LayerId {
        let own = focused(ctx).and_then(|id| layer_of(ctx, id));
        let mut layers: Vec<LayerId> = ctx.memory(|memory| memory.layer_ids().collect());
        layers.retain(|&layer| layer.order == Order::Middle && self.panels.iter().all(|panel| panel.layer != layer));
        layers.retain(|layer| ctx.memory(|memory| memory.area_rect(layer.id)).is_some());
        let window = layers.into_iter().rfind(|&layer| !stops::of(ctx, layer, &self.marks).is_empty());
        let overlay = self.overlays.last().map(|overlay| overlay.layer);
        let panel = self.active_panel(desk).map(|panel| panel.layer);
        own.or(overlay).or(window).or(panel).unwrap_or(LayerId::background())
    }

    fn tab(&mut self, ctx: &Context, desk: &Desk, backwards: bool) {
        let layer = self.layer(ctx, desk);
        let mut stops = stops::of(ctx, layer, &self.marks);
        let from = self.last.filter(|&id| stops.iter().any(|stop| stop.id == id));
        if let Some(panel) = self.active_panel(desk).filter(|panel| from.is_none() && panel.layer == layer) {
            let start = stops.iter().position(|stop| stop.place >= panel.widgets.start).unwrap_or(0);
            stops.rotate_left(start);
        }
        if let Some(stop) = stops::along(&stops, from, backwards, ctx.text_edit_focused() && !backwards) {
            self.go(ctx, desk, layer, stop);
        }
    }

    /// Says whether it has used the key.
    fn arrow(&mut self, ctx: &Context, desk: &Desk, arrow: Key) -> bool {
        let layer = self.layer(ctx, desk);
        let (stops, is_menu) = (stops::of(ctx, layer, &self.marks), self.is_menu(ctx, layer));
        let from = stops.iter().find(|stop| Some(stop.id) == focused(ctx)).copied();
        let has_own_use = shortcuts::is_listened_for(ctx, KeyboardShortcut::new(Modifiers::NONE, arrow));
        let to = match from {
            None if is_menu => stops.first().copied(),
            None => {
                let is_free = desk.by_keyboard.get() && !has_own_use && !desk.keys_taken.get();
                let panel = self.active_panel(desk).filter(|panel| is_free && panel.layer == layer);
                let panel = panel.filter(|panel| panel.tab != VIEWPORT);
                panel.and_then(|panel| self.list_entrance(ctx, panel))
            }
            Some(from) if is_menu => return self.arrow_in_menu(ctx, desk, (layer, &stops), from, arrow),
            // The panel has a cursor of its own, which takes over.
            Some(from) if from.is_member() && has_own_use => {
                ctx.memory_mut(|memory| memory.surrender_focus(from.id));
                return false;
            }
            Some(from) => {
                let near = self.panel_with(layer, &from).map_or(stops, |panel| self.stops_in(ctx, panel));
                stops::towards(&near, &from, arrow).or(Some(from))
            }
        };
        to.map(|stop| self.go(ctx, desk, layer, stop)).is_some()
    }

    /// Left and Right are left to the menu bar if they lead nowhere here.
    fn arrow_in_menu(&mut self, ctx: &Context, desk: &Desk, menu: (LayerId, &[Stop]), from: Stop, arrow: Key) -> bool {
        let (layer, stops) = menu;
        let opener = self.overlays.iter().find(|overlay| overlay.layer == layer).and_then(|overlay| overlay.opener);
        let parent = opener.filter(|&id| layer_of(ctx, id).is_some_and(|outer| self.is_menu(ctx, outer)));
        let (to, toggled) = match (stops::towards(stops, &from, arrow), arrow) {
            (Some(to), _) => (Some(to), None),
            (None, Key::ArrowDown) => (stops.first().copied(), None),
            (None, Key::ArrowUp) => (stops.last().copied(), None),
            (None, Key::ArrowRight) => (None, (from.kind == Kind::Opener).then_some(from.id)),
            (None, _) => (None, parent),
        };
        desk.by_keyboard.set(true);
        toggled.map(|id| act_on(ctx, id, Action::Click)).or(to.map(|to| self.go(ctx, desk, layer, to))).is_some()
    }

    pub(super) fn go(&mut self, ctx: &Context, desk: &Desk, layer: LayerId, stop: Stop) {
        ctx.memory_mut(|memory| memory.request_focus(stop.id));
        if stop.is_clipped {
            act_on(ctx, stop.id, Action::ScrollIntoView);
        }
        self.panel_with(layer, &stop).map(|panel| desk.active_tab.replace(panel.tab.clone()));
        desk.by_keyboard.set(true);
        self.last = Some(stop.id);
        ctx.request_repaint();
    }
}
