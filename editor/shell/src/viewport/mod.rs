//! The views of the open scene: one frame, from input to paint.

mod bars;
mod camera;
mod commands;
mod context;
mod flat;
mod headers;
mod memory;
mod navigation;
mod notices;
mod overlay;
mod pane;
pub mod picture;
mod placing;
mod pointer;
mod references;
mod selecting;
mod shown;
mod split;
mod switches;
mod views;

use std::cell::RefCell;
use std::rc::Rc;

use egui::{Key, Pos2, Rect, Ui};
use maquette_host::{Host, Overlay, Result};
use maquette_model::glam::DVec3;

use crate::desk::Desk;
use crate::{menus, theme};
pub use camera::Camera;
pub use navigation::navigate;
use pane::Pane;
use picture::Screen;
pub use pointer::Presses;
pub use shown::page as visibility_page;
use split::Split;
use views::Views;

/// Some systems say where the pointer is only after a file has been dropped. This is how long to wait for that.
const DROP_SECONDS: f64 = 0.25;

#[derive(Default)]
pub struct Viewport {
    views: Rc<RefCell<Views>>,
    /// The viewports that showed on the last frame.
    screens: Vec<(usize, Screen)>,
    presses: Presses,
    placing: placing::Placing,
    selecting: selecting::Selecting,
    menu: context::ContextMenu,
    /// The viewport in which a tool last took a press.
    captor: usize,
    flying: bool,
    /// The camera has moved since a button went down, so its release opens no menu.
    navigated: bool,
    /// When the files that are waiting were dropped.
    dropped_at: Option<f64>,
    arrivals: placing::Arrivals,
    /// The stage's revision and the view for which the host was last told where to create things.
    focused: Option<(u64, Screen)>,
}

impl Viewport {
    /// Also restores the arrangement of the last run.
    pub fn add_commands(&self, host: &Host, desk: &Rc<Desk>) {
        self.views.borrow_mut().restore(host);
        commands::add(host, desk, &self.views);
    }

    /// Keeps the cameras for the next run.
    pub fn store(&self, host: &Host) -> Result {
        self.views.borrow().store(host)
    }

    /// Where the viewport that is in use was on the last frame.
    pub fn current_rect(&self) -> Option<Rect> {
        let current = self.views.borrow().current();
        self.screens.iter().find(|(index, _)| *index == current).map(|(_, screen)| screen.rect)
    }

    pub fn is_flying(&self) -> bool {
        self.flying
    }

    /// Takes the keys that mean something else while a model is being placed.
    pub fn take_keys(&mut self, ctx: &egui::Context) {
        self.placing.take_keys(ctx);
    }

    /// Where a point was in the viewport that commands act on.
    pub fn project(&self, point: DVec3) -> Option<Pos2> {
        let current = self.views.borrow().current();
        self.screens.iter().find(|(index, _)| *index == current)?.1.project(point)
    }

    /// Frames the selection, or everything if there is none.
    pub fn frame(&mut self, host: &Host, everything: bool) {
        let views = &mut *self.views.borrow_mut();
        views.follow_scene(host);
        views.frame(host, everything);
    }

    /// Goes to the selected camera, or else the first.
    pub fn look_through_camera(&mut self, host: &Host) -> Result {
        let views = &mut *self.views.borrow_mut();
        views.follow_scene(host);
        let there = views::camera_like(host, &views::chosen_camera(host)?.1);
        views.steer(host, views.current(), |camera| *camera = there);
        Ok(())
    }

    pub fn show(&mut self, ui: &mut Ui, host: &Host, desk: &Rc<Desk>) {
        self.escape(ui.ctx(), host, desk);
        self.presses.follow(ui.ctx(), host.tool_takes_right_button());
        let (whole, split) = (ui.available_rect_before_wrap(), self.views.borrow().arrangement.split);
        let area = bars::show(ui, host, desk, whole, |ui| headers::bar_menus(ui, host, desk, split));
        ui.advance_cursor_after_rect(whole);
        if area.width() < 40.0 || area.height() < 40.0 {
            return;
        }
        ui.painter().rect_filled(area, 0, theme::frame());
        let panes = self.open_panes(ui, host, area);
        let pointed = panes.iter().find(|pane| pane.response.contains_pointer()).zip(ui.ctx().pointer_latest_pos());
        let current = self.views.borrow().current();
        let Some(current) = panes.iter().find(|pane| pane.index == current) else { return };
        host.console().report(self.placing.update(ui.ctx(), host, pointed));
        self.land_files(ui.ctx(), host, pointed, current);
        if self.arrivals.land(host) {
            ui.ctx().request_repaint_after_secs(0.05);
        }
        // Every tool has its turn before any picture is drawn, so that all show the same edits and ghosts.
        let (overlays, over_handle) = self.run_tools(host, desk, &panes);

        let arrows = references::arrows(host);
        for (pane, overlays) in panes.iter().zip(overlays) {
            let (screen, painter) = (&pane.screen, &ui.painter_at(pane.screen.rect));
            picture::paint(ui, host, desk, egui::Id::new(("viewport", pane.index)), screen, pane.style(host));
            theme::dark(|| {
                references::paint(painter, screen, &arrows);
                overlay::sprites(painter, host, screen, pane.response.hover_pos().filter(|_| !over_handle));
                overlay::tools(painter, host, screen, overlays);
            });
            if desk.picking.get().is_some() {
                references::pick(painter, host, desk, pane);
            } else {
                theme::dark(|| self.selecting.update(painter, host, pane, &self.presses));
                let is_free = !self.navigated && !host.tool_takes_right_button();
                self.menu.show(host, desk, pane, is_free && host.document().gesture().is_none());
            }
            if let Some(axis) = theme::dark(|| overlay::axes(ui, pane)) {
                self.views.borrow_mut().steer(host, pane.index, |camera| camera.look_from(axis));
                ui.ctx().request_repaint();
            }
            headers::header(ui, host, desk, &self.views, pane);
        }
        self.drag_splitters(ui, host, area);
        notices::banners(ui, host, desk, area);
        self.advice(host, desk).inspect(|advice| notices::advise(ui, area, advice));
        self.focus(host, current);
    }

    /// Esc ends a pick, or else puts the tool down.
    fn escape(&self, ctx: &egui::Context, host: &Host, desk: &Desk) {
        let escaped =
            ctx.input(|input| input.key_pressed(Key::Escape)) && !desk.escape_taken.get() && !desk.keys_taken.get();
        if escaped && desk.picking.get().is_none() && host.active_tool().is_some() {
            host.take_tool(None);
        }
    }

    fn open_panes(&mut self, ui: &Ui, host: &Host, area: Rect) -> Vec<Pane> {
        let views = &mut *self.views.borrow_mut();
        let shown = views.shown();
        let split = if shown.len() == 1 { Split::Single } else { views.arrangement.split };
        let rects = split.rects(area, views.arrangement.shares, ui.pixels_per_point());
        // One that is not showing may come back half as wide.
        views.aspects.fill(f64::from(area.aspect_ratio()) / 2.0);
        shown.clone().zip(&rects).for_each(|(index, rect)| views.aspects[index] = rect.aspect_ratio().into());
        let pixels = |rect: &Rect| crate::graphics::size_of_picture(rect.size() * ui.pixels_per_point());
        shown.clone().zip(&rects).for_each(|(index, rect)| views.pixels[index] = pixels(rect));
        views.follow_scene(host);
        views.hovered = None;
        let open = |(index, rect)| Pane::open(ui, host, views, index, rect, &self.presses);
        let panes: Vec<Pane> = shown.clone().zip(rects).map(open).collect();

        for (gone, _) in self.screens.iter().filter(|(index, _)| !shown.contains(index)) {
            host.forget_viewport(pane::tool_viewport(*gone));
        }
        self.screens = panes.iter().map(|pane| (pane.index, pane.screen)).collect();
        self.flying =
            !host.tool_takes_right_button() && panes.iter().any(|pane| navigation::is_flying(ui, &pane.response));
        self.navigated &= !ui.input(|input| input.pointer.any_pressed());
        self.navigated |= self.flying && panes.iter().any(|pane| pane.moved);
        panes
    }

    /// Gives what the tools drew in each viewport, and whether one wants the pointer.
    fn run_tools(&mut self, host: &Host, desk: &Desk, panes: &[Pane]) -> (Vec<Vec<Overlay>>, bool) {
        let offer = |pane: &Pane| {
            let captured = host.has_captured_pointer() && self.captor == pane.index;
            let free = desk.picking.get().is_none() && self.menu.point().is_none();
            self.presses.offer(host, &pane.response, captured).filter(|_| free || captured)
        };
        let mut turns: Vec<_> = panes.iter().map(offer).enumerate().collect();
        // The others then draw what the one with the pointer has just done.
        turns.sort_by_key(|(_, pointer)| pointer.is_none());
        let (mut overlays, mut wanted) = (vec![Vec::new(); panes.len()], false);
        for (place, pointer) in turns {
            let output = host.update_tools(&panes[place].tool_input(pointer));
            if output.claimed && pointer.is_some_and(|pointer| pointer.pressed) {
                (self.presses.claimed, self.captor) = (true, panes[place].index);
            }
            (overlays[place], wanted) = (output.overlays, wanted || output.claimed);
        }
        (overlays, wanted)
    }

    fn land_files(&mut self, ctx: &egui::Context, host: &Host, pointed: Option<(&Pane, Pos2)>, current: &Pane) {
        if self.views.borrow().dropped.is_empty() {
            return;
        }
        let now = ctx.input(|input| input.time);
        ctx.request_repaint();
        if now - *self.dropped_at.get_or_insert(now) < DROP_SECONDS && pointed.is_none() {
            return;
        }
        self.dropped_at = None;
        let (pane, pointer) = pointed.unwrap_or((current, current.screen.rect.center()));
        let dropped = std::mem::take(&mut self.views.borrow_mut().dropped);
        for asset in dropped {
            host.console().report(self.arrivals.drop_asset(host, pane, pointer, asset));
        }
    }

    fn drag_splitters(&self, ui: &Ui, host: &Host, area: Rect) {
        let arrangement = &mut self.views.borrow_mut().arrangement;
        if self.screens.len() > 1 {
            let before = arrangement.shares;
            arrangement.split.splitters(ui, area, &mut arrangement.shares);
            (arrangement.shares != before).then(|| ui.ctx().request_repaint());
            if ui.input(|input| input.pointer.any_released()) {
                host.console().report(arrangement.store(host));
            }
        }
    }

    fn advice(&self, host: &Host, desk: &Desk) -> Option<String> {
        let picking = desk.picking.get().map(|_| "Click the object to refer to   Ctrl: a prefab's part   Esc: cancel");
        let help = || menus::tool_in_hand(host).map(|tool| format!("{}   Esc: put down", tool.help).trim().into());
        let empty = "Drag a model here from Resources, or add an object from the Create menu.";
        let empty = host.document().world().is_empty().then_some(empty);
        self.placing.advice.clone().or(picking.map(String::from)).or_else(help).or(empty.map(String::from))
    }

    /// Has new objects go where the menu was opened, or else in the middle of the view.
    fn focus(&mut self, host: &Host, pane: &Pane) {
        host.set_eye(pane.screen.view);
        let picture = Some((host.stage().revision(), pane.screen));
        if let Some(point) = self.menu.point() {
            self.focused = None;
            host.set_focus(point);
        } else if std::mem::replace(&mut self.focused, picture) != picture {
            host.set_focus(placing::landing(host, pane, pane.screen.rect.center(), None, false));
        }
    }
}
