//! The panels that are in sight, and which of them has the keys.

use std::ops::Range;

use egui::{Context, LayerId, Pos2, Rect, Sense, Ui};
use maquette_model::Text;

use super::stops::{self, Stop};
use super::{Focus, focused, marks};
use crate::desk::Desk;
use crate::tabs::VIEWPORT;

/// A panel that is in sight.
pub(super) struct Panel {
    pub tab: Text,
    pub layer: LayerId,
    pub rect: Rect,
    /// Which of its layer's widgets are its own.
    pub widgets: Range<usize>,
}

impl Panel {
    /// The middle of its largest viewport or canvas on this frame, or else its own.
    pub fn middle(&self, ctx: &Context) -> Pos2 {
        let largest = ctx.viewport(|viewport| {
            let own = viewport.this_pass.widgets.get_layer(self.layer).take(self.widgets.end).skip(self.widgets.start);
            let surfaces = own.filter(|one| one.sense == Sense::CLICK | Sense::DRAG).map(|one| one.interact_rect);
            surfaces.filter(Rect::is_positive).max_by(|a, b| a.area().total_cmp(&b.area()))
        });
        largest.unwrap_or(self.rect).center()
    }
}

impl Focus {
    pub(super) fn active_panel(&self, desk: &Desk) -> Option<&Panel> {
        let called = |tab: &str| self.panels.iter().find(|panel| panel.tab == tab);
        called(&desk.active_tab.borrow()).or_else(|| called(VIEWPORT))
    }

    pub(super) fn panel_with(&self, layer: LayerId, stop: &Stop) -> Option<&Panel> {
        self.panels.iter().find(|panel| panel.layer == layer && panel.widgets.contains(&stop.place))
    }

    pub(super) fn stops_in(&self, ctx: &Context, panel: &Panel) -> Vec<Stop> {
        let mut stops = stops::of(ctx, panel.layer, &self.marks);
        stops.retain(|stop| panel.widgets.contains(&stop.place));
        stops
    }

    pub(super) fn list_entrance(&self, ctx: &Context, panel: &Panel) -> Option<Stop> {
        stops::entrance(&self.stops_in(ctx, panel).into_iter().filter(Stop::is_member).collect::<Vec<_>>())
    }

    /// Gives the keys to a panel as a whole.
    pub fn enter_panel(&mut self, ctx: &Context, desk: &Desk, tab: &Text) {
        ctx.memory_mut(egui::Memory::stop_text_input);
        self.overlays.iter_mut().for_each(|overlay| overlay.opener = None);
        self.panels.iter().filter(|panel| panel.tab == *tab).for_each(|panel| ctx.move_to_top(panel.layer));
        desk.active_tab.replace(tab.clone());
        desk.key_pointer.borrow_mut().follow_the_keys();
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
}
