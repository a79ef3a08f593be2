//! The game, in the viewport's place while a scene plays.

mod controls;
mod hud;
mod sharpness;

use egui::emath::GuiRounding;
use egui::{
    Align, Align2, Layout, Rect, RichText, Sense, Stroke, StrokeKind, Ui, UiBuilder, WidgetInfo, WidgetType, vec2,
};
use maquette_host::{Host, PlayState};
use maquette_render::Style;

use crate::desk::{Desk, Request};
use crate::graphics::size_of_picture;
use crate::points::vector;
use crate::{menus, shortcuts, tabs, theme};

const BAR: f32 = 32.0;
/// What parts the keys in a line of help.
const GAP: &str = "   ";
const BUTTONS: [&str; 7] =
    ["play.stop", "play.pause", "play.step", "play.eject", "play.watch_logic", "play.keep", "play.keep_poses"];

#[derive(Default)]
pub struct Game {
    controls: controls::Controls,
    hud: hud::Hud,
    sharpness: sharpness::Sharpness,
    /// When the last frame of this play began.
    last_frame: Option<f64>,
    /// A breakpoint has paused play, and may have put the logic in front of the game.
    is_broken_into: bool,
}

impl Game {
    /// Whether a game with a free pointer had that over it on the last frame.
    pub fn is_under_pointer(&self) -> bool {
        self.controls.is_over()
    }

    /// Gives the game its keys, before shortcuts see them, and runs it up to now.
    pub fn advance(&mut self, ctx: &egui::Context, host: &Host, desk: &Desk, dialog: bool) {
        // Level tests keep a pace of their own, and take no keys.
        let state = host.play_state().filter(|_| host.level_test_progress().is_none());
        let now = ctx.input(|input| input.time);
        let is_running = state.as_ref().is_some_and(|state| !state.paused);
        let goes_on = is_running && self.is_broken_into;
        self.is_broken_into =
            state.as_ref().is_some_and(|state| state.paused && (self.is_broken_into || state.stopped_at.is_some()));
        if goes_on || (state.is_some() && self.last_frame.is_none()) {
            desk.active_tab.replace(tabs::VIEWPORT.into());
            desk.request(Request::Show(tabs::VIEWPORT.into()));
        }
        let in_front = *desk.active_tab.borrow() == tabs::VIEWPORT && !dialog && !ctx.text_edit_focused();
        self.controls.update(ctx, host, desk, in_front && state.as_ref().is_some_and(|state| !state.ejected));
        let last = std::mem::replace(&mut self.last_frame, state.as_ref().map(|_| now));
        if is_running {
            last.inspect(|last| self.sharpness.note_frame(now - last));
            host.console().report(host.advance_play(now - last.unwrap_or(now)));
            ctx.request_repaint();
        }
    }

    /// Fills the viewport's tab. `viewports` draws the editor's own, and gives the rectangle of the one in use.
    pub fn show(&mut self, ui: &mut Ui, host: &Host, desk: &Desk, viewports: impl FnOnce(&mut Ui) -> Option<Rect>) {
        let Some(state) = host.play_state() else {
            let rect = viewports(ui);
            return rect.into_iter().for_each(|rect| self.hud.show(ui, host, rect));
        };
        let whole = ui.available_rect_before_wrap();
        let (top, rest) = whole.split_top_bottom_at_y(whole.top() + BAR);
        self.bar(ui, host, desk, top, &state);
        if state.ejected {
            viewports(&mut ui.new_child(UiBuilder::new().max_rect(rest)));
        } else if rest.width() >= 2.0 && rest.height() >= 2.0 {
            self.picture(ui, host, desk, rest.round_to_pixels(ui.pixels_per_point()), &state);
        }
        let colour = if state.recording { theme::error() } else { theme::accent() };
        ui.painter().rect_stroke(whole, 0, Stroke::new(2.0, colour), StrokeKind::Inside);
    }

    fn picture(&mut self, ui: &mut Ui, host: &Host, desk: &Desk, rect: Rect, state: &PlayState) {
        let response = ui.allocate_rect(rect, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Game view"));
        let whole = rect.size() * ui.pixels_per_point();
        host.set_play_size(vector(whole).round());
        if let (Some(graphics), Some(view)) = (desk.graphics.borrow_mut().as_mut(), host.play_view()) {
            let is_hurried = graphics.is_slow() && !state.paused;
            let style = Style { antialias: !is_hurried, ..Style::FINAL };
            // A flat game has chosen its zoom for these pixels, and stretching would blur its art.
            let is_flat = matches!(view.projection, maquette_model::visual::Projection::Orthographic(_));
            let pixels = whole * if is_hurried && !is_flat { self.sharpness.share() } else { 1.0 };
            let stage = host.stage_for(&view, size_of_picture(pixels));
            host.console().report(graphics.stretch(ui, "game".into(), (pixels, rect), &stage, &view, &style));
        }
        self.hud.show(ui, host, rect);
        if state.free_pointer {
            self.controls.free_pointer(&response);
        } else {
            self.controls.follow_pointer(ui, host, &response, state.paused);
        }
        if self.controls.has_pointer() {
            ui.painter().circle(rect.center(), 2.0, egui::Color32::WHITE, Stroke::new(1.0, egui::Color32::BLACK));
        }
    }

    fn bar(&self, ui: &mut Ui, host: &Host, desk: &Desk, rect: Rect, state: &PlayState) {
        ui.painter().rect_filled(rect, 0, theme::panel());
        let inner = Align2::CENTER_CENTER.align_size_within_rect(rect.size() - vec2(12.0, 4.0), rect);
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(inner).layout(Layout::left_to_right(Align::Center)));
        ui.shrink_clip_rect(rect);
        BUTTONS
            .iter()
            .filter_map(|id| host.command(id))
            .for_each(|command| menus::icon_button(ui, host, desk, &command));
        ui.separator();
        let stop = state.stopped_at.and_then(|node| {
            let document = host.document();
            let record = document.world().record(node)?;
            let label = host.type_of(record).map_or(record.type_id.as_str().into(), |one| one.label.clone());
            Some(format!("Stopped at {}", if record.name().is_empty() { &label } else { record.name() }))
        });
        let (doing, colour) = match stop {
            Some(stop) => (stop, theme::warning()),
            None if state.paused => ("Paused".into(), theme::warning()),
            None if state.recording => ("Recording".into(), theme::error()),
            None => ("Playing".into(), theme::accent()),
        };
        ui.label(RichText::new(doing).color(colour));
        ui.monospace(format!("{:.1} s", state.time));
        ui.separator();
        let keys = match (state.ejected, self.controls.has_pointer()) {
            (true, _) => "Changes last until play stops, unless you keep them",
            _ if state.paused => "F6: go on   F7: step   Esc: stop",
            _ if !state.hint.is_empty() => state.hint.as_str(),
            (_, true) => "WASD: walk   E: use   Space: jump   Esc: free the mouse",
            _ => "WASD: walk   E: use   Click: mouse look   Space: jump   Arrows: turn   Esc: stop",
        };
        hint(ui, &shortcuts::worded(ui.ctx(), keys));
    }
}

/// A line of help. What does not fit gives way from the end, but for the last key, which says how to leave.
fn hint(ui: &mut Ui, whole: &str) {
    let font = egui::TextStyle::Body.resolve(ui.style());
    let width = |text: String| ui.painter().layout_no_wrap(text, font.clone(), theme::weak()).size().x;
    let mut keys: Vec<&str> = whole.split(GAP).collect();
    while keys.len() > 2 && width(keys.join(GAP)) > ui.available_width() {
        keys.remove(keys.len() - 2);
    }
    let label = egui::Label::new(RichText::new(keys.join(GAP)).weak()).truncate().show_tooltip_when_elided(false);
    ui.add(label).on_hover_text(whole.replace(GAP, "\n"));
}
