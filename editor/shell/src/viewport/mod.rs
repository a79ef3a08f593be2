//! The 3D view of the open scene.

mod bars;
mod camera;
mod navigation;
mod overlay;
mod placing;
mod pointer;
mod selecting;

use egui::emath::GuiRounding;
use egui::{Align2, FontId, Pos2, Rect, Sense, Ui, WidgetInfo, WidgetType, vec2};
use maquette_host::{Error, Host, Result, ToolInput};
use maquette_model::glam::{DVec2, DVec3};
use maquette_render::Style;
use maquette_stage::{Bounds, Ray, View};

use crate::desk::Desk;
use crate::theme;
pub use camera::Camera;
pub use navigation::navigate;

/// The setting that shows the grid.
pub const GRID: &str = "view.grid";
/// How long the picture must be still before a slow renderer smooths it.
const SETTLE_SECONDS: f64 = 0.35;

pub fn shows_grid(host: &Host) -> bool {
    host.setting(GRID).and_then(|value| value.to()).unwrap_or(true)
}

pub fn vector(points: egui::Vec2) -> DVec2 {
    DVec2::new(points.x.into(), points.y.into())
}

/// A view, and where it is in the window.
#[derive(Clone, Copy)]
struct Screen {
    view: View,
    rect: Rect,
}

impl Screen {
    fn project(&self, point: DVec3) -> Option<Pos2> {
        let at = self.view.project(point, vector(self.rect.size()))?;
        Some(self.rect.min + vec2(at.x as f32, at.y as f32))
    }

    fn ray(&self, pointer: Pos2) -> Ray {
        self.view.ray(vector(pointer - self.rect.min), vector(self.rect.size()))
    }
}

#[derive(Default)]
pub struct Viewport {
    camera: Camera,
    screen: Option<Screen>,
    placing: placing::Placing,
    selecting: selecting::Selecting,
    /// The scene that the camera was last pointed at.
    scene: u64,
    flying: bool,
    presses: pointer::Presses,
    /// A field or a menu had the keys at the end of the last frame, so Esc is for that.
    keys_elsewhere: bool,
    /// What the picture last showed, and since when.
    shown: Option<((u64, View, Rect), f64)>,
}

impl Viewport {
    pub fn add_commands(&self, _: &Host, _: &std::rc::Rc<Desk>) {}

    pub fn is_flying(&self) -> bool {
        self.flying
    }

    /// Takes the keys that mean something else while a model is being placed.
    pub fn take_keys(&mut self, ctx: &egui::Context) {
        self.placing.take_keys(ctx);
    }

    pub fn project(&self, point: DVec3) -> Option<Pos2> {
        self.screen?.project(point)
    }

    /// Frames the selection, or everything if there is none.
    pub fn frame(&mut self, host: &Host, everything: bool) {
        let (stage, document) = (host.stage(), host.document());
        let (world, roots) = (document.world(), document.world().outermost(&host.selection()));
        let bounds = if everything || roots.is_empty() {
            stage.bounds()
        } else {
            let inside = roots.iter().flat_map(|&id| world.descendants(Some(id))).map(|record| record.id);
            let origins = || Bounds::around(roots.iter().map(|&id| world.world_from_local(Some(id)).translation));
            stage.bounds_of(roots.iter().copied().chain(inside)).or_else(origins)
        };
        match bounds {
            Some(bounds) => {
                self.camera.frame(bounds, self.screen.map_or(1.0, |screen| screen.rect.aspect_ratio().into()))
            }
            None => self.camera = Camera::default(),
        }
    }

    /// Goes to the selected camera, or else the first.
    pub fn look_through_camera(&mut self, host: &Host) -> Result {
        let (stage, cameras) = (host.stage(), host.stage().cameras());
        let selected = cameras.iter().find(|(id, _)| host.document().selection().contains(id));
        let (_, view) = selected.or(cameras.first()).ok_or_else(|| Error::refused("The scene has no camera"))?;
        let ahead = stage.pick_solid(Ray { origin: view.position, direction: view.forward() }, &|_| true);
        self.camera = Camera::like(view, ahead.map_or(Camera::default().distance, |hit| hit.distance));
        Ok(())
    }

    pub fn show(&mut self, ui: &mut Ui, host: &Host, desk: &std::rc::Rc<Desk>) {
        let escaped = ui.input(|input| input.key_pressed(egui::Key::Escape));
        if escaped && !self.keys_elsewhere && !desk.keys_taken.get() && host.active_tool().is_some() {
            host.take_tool(None);
        }
        self.keys_elsewhere = ui.ctx().text_edit_focused() || egui::Popup::is_any_open(ui.ctx());
        self.presses.follow(ui.ctx());
        let rect = bars::show(ui, host, desk, ui.available_rect_before_wrap(), |_| {});
        let rect = rect.round_to_pixels(ui.pixels_per_point());
        if rect.width() < 2.0 || rect.height() < 2.0 {
            return;
        }
        let response = ui.allocate_rect(rect, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "3D view"));
        self.greet_new_scene(host, rect);

        let before = self.camera.view(None);
        navigate(ui, &response, &mut self.camera, &before, !self.presses.claimed);
        self.flying = navigation::is_flying(ui, &response);
        let screen = *self.screen.insert(Screen { view: self.camera.view(host.stage().bounds()), rect });
        host.console().report(self.placing.update(host, &response, &screen, self.camera.distance));
        let tools = host.update_tools(&ToolInput {
            viewport: 1,
            view: screen.view,
            size: vector(rect.size()),
            pixels_per_point: ui.pixels_per_point().into(),
            pointer: self.presses.offer(host, &response, host.has_captured_pointer()),
        });
        if ui.input(|input| input.pointer.primary_pressed()) {
            self.presses.claimed = tools.claimed;
        }

        self.paint_scene(ui, host, desk, &screen);
        let painter = ui.painter_at(rect);
        let sprite = overlay::sprites(&painter, host, &screen, response.hover_pos().filter(|_| !tools.claimed));
        overlay::tools(&painter, &screen, tools.overlays);
        if !self.presses.claimed {
            self.selecting.update(&painter, host, &response, &screen, sprite);
        }
        if self.placing.is_under_way() {
            advise(&painter, "E: turn   Hold Ctrl: the opposite of Snap   Esc: cancel");
        } else if let Some(tool) = bars::tool_in_hand(host) {
            advise(&painter, &format!("{}   Esc: put down", tool.help));
        } else if host.document().world().is_empty() {
            advise(&painter, "Drag a model here from Resources, or add an object from the Create menu.");
        }
        overlay::axes(ui, &screen, &mut self.camera);
        if self.camera.view(None) != before {
            ui.ctx().request_repaint();
        }
    }

    /// Points the camera at a scene that has just been opened, once its models are there.
    fn greet_new_scene(&mut self, host: &Host, rect: Rect) {
        if self.scene == host.scene_serial() {
            return;
        }
        self.camera = Camera::default();
        self.screen = Some(Screen { view: self.camera.view(None), rect });
        if self.look_through_camera(host).is_err() {
            self.frame(host, true);
        }
        if !host.is_loading_scene_models() {
            self.scene = host.scene_serial();
        }
    }

    fn paint_scene(&mut self, ui: &Ui, host: &Host, desk: &Desk, screen: &Screen) {
        let (now, picture) = (ui.input(|input| input.time), (host.stage().revision(), screen.view, screen.rect));
        if self.shown.is_none_or(|(shown, _)| shown != picture) {
            self.shown = Some((picture, now));
            host.set_focus(placing::landing(host, screen.ray(screen.rect.center()), None, self.camera.distance, false));
        }
        let mut graphics = desk.graphics.borrow_mut();
        let Some(graphics) = graphics.as_mut() else { return };
        let wait = self.shown.map_or(0.0, |(_, since)| since + SETTLE_SECONDS - now);
        let busy = wait > 0.0 || host.document().gesture().is_some() || self.flying;
        if graphics.is_slow() && wait > 0.0 {
            ui.ctx().request_repaint_after_secs(wait as f32 + 0.02);
        }
        let style = Style { grid: shows_grid(host), antialias: !(graphics.is_slow() && busy), ..Style::EDITOR };
        host.console().report(graphics.show(ui, "viewport".into(), screen.rect, &host.stage(), &screen.view, &style));
    }
}

fn advise(painter: &egui::Painter, advice: &str) {
    let at = painter.clip_rect().center_bottom() - vec2(0.0, 24.0);
    let galley = painter.layout_no_wrap(advice.into(), FontId::proportional(13.0), theme::text());
    crate::widgets::paint_tag(painter, Align2::CENTER_CENTER.anchor_size(at, galley.size()).min, advice);
}
