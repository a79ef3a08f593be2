//! Moving about the window by keys, in place of egui's own way, which knows nothing of panels, lists or menus.

mod commands;
mod marks;
mod ring;
mod stops;

use std::ops::Range;

use egui::accesskit::{Action, ActionRequest, TreeId};
use egui::{Context, Event, FocusDirection, Id, IdMap, Key, KeyboardShortcut, LayerId, Modifiers, Order, Rect, Ui};
use maquette_model::Text;

use crate::desk::Desk;
use crate::pacing::Keys;
use crate::shortcuts;
use crate::tabs::VIEWPORT;
pub use commands::{MENU, Move, commands};
pub use marks::{Kind, context_menu, mark, wants_menu};
use stops::Stop;

const ARROWS: [Key; 4] = [Key::ArrowUp, Key::ArrowDown, Key::ArrowLeft, Key::ArrowRight];
/// How many frames a menu takes to open, be measured and take the focus.
const SETTLING: u8 = 3;

/// A panel that is in sight.
struct Panel {
    tab: Text,
    layer: LayerId,
    rect: Rect,
    /// Which of its layer's widgets are its own.
    widgets: Range<usize>,
}

/// A menu, a list to choose from, or a dialog.
struct Overlay {
    layer: LayerId,
    /// What had the focus before it, and gets it back.
    opener: Option<Id>,
    /// It has had its chance to take the focus.
    entered: bool,
}

#[derive(Default)]
pub struct Focus {
    panels: Vec<Panel>,
    /// The newest last.
    overlays: Vec<Overlay>,
    marks: IdMap<Kind>,
    /// Where Tab goes on from after Enter or Esc has ended some typing.
    last: Option<Id>,
    /// Enter is choosing an entry of a menu on this frame.
    choosing: bool,
    ring: ring::Ring,
    /// For how many frames a menu has been opening or closing.
    unsettled: u8,
    pub keys: Keys,
}

fn focused(ctx: &Context) -> Option<Id> {
    ctx.memory(|memory| memory.focused())
}

/// Whether a control that is no text field has the focus, and so the arrows, Enter and Space.
pub fn is_on_a_control(ctx: &Context) -> bool {
    focused(ctx).is_some() && !ctx.text_edit_focused()
}

/// The layer that a widget was in on the last frame.
fn layer_of(ctx: &Context, id: Id) -> Option<LayerId> {
    ctx.viewport(|viewport| viewport.prev_pass.widgets.get(id).map(|widget| widget.layer_id))
}

/// The layers in front of all windows that have anything in them.
fn foreground(widgets: &egui::WidgetRects) -> Vec<LayerId> {
    let layers = widgets.layers().filter(|(layer, held)| layer.order == Order::Foreground && !held.is_empty());
    layers.map(|(layer, _)| *layer).collect()
}

/// The modifiers of the frame's first press of this key.
fn press(ctx: &Context, wanted: Key) -> Option<Modifiers> {
    let held = |event: &Event| match event {
        Event::Key { key, pressed: true, modifiers, .. } if *key == wanted => Some(*modifiers),
        _ => None,
    };
    ctx.input(|input| input.events.iter().find_map(held))
}

fn consume(ctx: &Context, wanted: Key) {
    ctx.input_mut(|input| input.events.retain(|event| !matches!(event, Event::Key { key, .. } if *key == wanted)));
}

/// Does to a widget on this frame what a screen reader could.
fn act_on(ctx: &Context, id: Id, action: Action) {
    let request = ActionRequest { action, target_tree: TreeId::ROOT, target_node: id.accesskit_id(), data: None };
    ctx.input_mut(|input| input.events.push(Event::AccessKitActionRequest(request)));
}

impl Focus {
    /// Starts a frame. It comes before any widget, and before anything else reads the keys.
    pub fn begin(&mut self, ctx: &Context, desk: &Desk) {
        ctx.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        let (pressed, moved) =
            ctx.input(|input| (input.pointer.any_pressed(), input.pointer.delta() != egui::Vec2::ZERO));
        let activates = [Key::Enter, Key::Space].into_iter().any(|key| press(ctx, key).is_some());
        desk.by_keyboard.update(|led| (led || (activates && is_on_a_control(ctx))) && !pressed && !moved);
        self.last = focused(ctx).or(self.last).filter(|_| !pressed);
        self.follow_overlays(ctx, desk);
        self.choosing = self.is_in_a_menu(ctx) && press(ctx, Key::Enter).is_some_and(|held| held.is_none());
    }

    /// Whether the keyboard is walking a menu, and so not giving shortcuts.
    pub fn is_in_a_menu(&self, ctx: &Context) -> bool {
        is_on_a_control(ctx) && focused(ctx).and_then(|id| layer_of(ctx, id)).is_some_and(|at| self.is_menu(ctx, at))
    }

    fn is_menu(&self, ctx: &Context, layer: LayerId) -> bool {
        self.overlays.iter().any(|overlay| overlay.layer == layer)
            && ctx.memory(|memory| memory.top_modal_layer() != Some(layer) && memory.is_above_modal_layer(layer))
    }

    /// Takes the focus into a menu that a key has opened, and back out of one that has closed.
    fn follow_overlays(&mut self, ctx: &Context, desk: &Desk) {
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

    fn active_panel(&self, desk: &Desk) -> Option<&Panel> {
        let called = |tab: &str| self.panels.iter().find(|panel| panel.tab == tab);
        called(&desk.active_tab.borrow()).or_else(|| called(VIEWPORT))
    }

    fn panel_with(&self, layer: LayerId, stop: &Stop) -> Option<&Panel> {
        self.panels.iter().find(|panel| panel.layer == layer && panel.widgets.contains(&stop.place))
    }

    fn stops_in(&self, ctx: &Context, panel: &Panel) -> Vec<Stop> {
        let mut stops = stops::of(ctx, panel.layer, &self.marks);
        stops.retain(|stop| panel.widgets.contains(&stop.place));
        stops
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

    fn list_entrance(&self, ctx: &Context, panel: &Panel) -> Option<Stop> {
        stops::entrance(&self.stops_in(ctx, panel).into_iter().filter(Stop::is_member).collect::<Vec<_>>())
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

    fn go(&mut self, ctx: &Context, desk: &Desk, layer: LayerId, stop: Stop) {
        ctx.memory_mut(|memory| memory.request_focus(stop.id));
        if stop.is_clipped {
            act_on(ctx, stop.id, Action::ScrollIntoView);
        }
        self.panel_with(layer, &stop).map(|panel| desk.active_tab.replace(panel.tab.clone()));
        desk.by_keyboard.set(true);
        self.last = Some(stop.id);
        ctx.request_repaint();
    }

    /// Gives the keys to a panel as a whole.
    pub fn enter_panel(&mut self, ctx: &Context, desk: &Desk, tab: &Text) {
        ctx.memory_mut(egui::Memory::stop_text_input);
        self.overlays.iter_mut().for_each(|overlay| overlay.opener = None);
        self.panels.iter().filter(|panel| panel.tab == *tab).for_each(|panel| ctx.move_to_top(panel.layer));
        desk.active_tab.replace(tab.clone());
        self.last = None;
    }

    /// The tab of the panel in sight that is `step` along from the active one, from left to right.
    pub fn panel_along(&self, desk: &Desk, step: isize) -> Option<Text> {
        let mut panels: Vec<&Panel> = self.panels.iter().collect();
        panels.sort_by_key(|panel| (panel.layer.order, panel.rect.left() as i32, panel.rect.top() as i32));
        let active = self.active_panel(desk).and_then(|active| panels.iter().position(|one| one.tab == active.tab));
        let place = (active.unwrap_or(0) as isize + step).checked_rem_euclid(panels.len() as isize)?;
        Some(panels[place as usize].tab.clone())
    }

    /// Of the control that has the focus, or else of what is selected in the active panel's list.
    pub fn open_context_menu(&self, ctx: &Context, desk: &Desk) {
        let listed = || self.list_entrance(ctx, self.active_panel(desk)?).map(|stop| stop.id);
        focused(ctx).or_else(listed).into_iter().for_each(|widget| marks::ask_for_menu(ctx, widget));
    }

    /// Comes before the panels are drawn, each through [`panel`](Self::panel).
    pub fn forget_panels(&mut self) {
        self.panels.clear();
    }

    /// Notes which widgets `body` adds to a panel.
    pub fn panel(&mut self, ui: &mut Ui, tab: &Text, body: impl FnOnce(&mut Ui)) {
        let (layer, rect) = (ui.layer_id(), ui.clip_rect());
        let count = |ui: &Ui| ui.ctx().viewport(|viewport| viewport.this_pass.widgets.get_layer(layer).count());
        let first = count(ui);
        body(ui);
        self.panels.push(Panel { tab: tab.clone(), layer, rect, widgets: first..count(ui) });
    }

    /// Ends a frame, after every widget.
    pub fn end(&mut self, ctx: &Context, desk: &Desk) {
        self.marks = marks::take(ctx);
        let open = ctx.viewport(|viewport| foreground(&viewport.this_pass.widgets));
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
        let is_in_panels = desk.by_keyboard.get() && open.is_empty() && !desk.keys_taken.get();
        if let Some(panel) = self.active_panel(desk).filter(|_| is_in_panels) {
            ring::round_panel(ctx, panel.layer, panel.rect);
        }
        self.ring.paint(ctx);
        desk.escape_taken.set(focused(ctx).is_some() || !open.is_empty());
    }
}
