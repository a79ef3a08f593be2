//! The 2D view: its zoom in screen pixels to a pixel of art, its commands, and the readout in its corner.

use egui::containers::menu::MenuButton;
use egui::{Button, Event, MouseWheelUnit, Response, Ui, WidgetInfo, WidgetType};
use maquette_host::{Command, Host};
use maquette_model::Arguments;
use maquette_stage::Ray;

use super::Camera;
use super::commands::Maker;
use super::views::Views;
use crate::desk::Desk;
use crate::menus;
use crate::points::vector;

const ZOOM_MENU: &str = "View/Zoom";
/// What 100% means in a scene that does not say.
const USUAL_DENSITY: f64 = 16.0;
/// Above 100% these are nearly all whole, so that every pixel of art is the same size.
const STEPS: [f64; 18] =
    [0.125, 0.175, 0.25, 1.0 / 3.0, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 16.0, 24.0, 32.0, 64.0];
/// The zoom from which the grid shows pixels.
pub const PIXEL_GRID: f64 = 24.0;

pub fn density(host: &Host) -> f64 {
    host.stated_density().unwrap_or(USUAL_DENSITY)
}

/// Screen pixels to a pixel of art.
pub fn zoom_of(host: &Host, camera: &Camera) -> f64 {
    camera.pixels_per_metre() / density(host)
}

/// The next step in or out. Far out, steps halve.
fn stepped(zoom: f64, inwards: bool) -> f64 {
    let mut steps = (4..24).rev().map(|halvings| 0.5_f64.powi(halvings)).chain(STEPS);
    if inwards { steps.find(|step| *step > zoom * 1.001) } else { steps.rfind(|step| *step < zoom / 1.001) }
        .unwrap_or(zoom)
}

fn set_zoom(host: &Host, camera: &mut Camera, zoom: f64, about: Option<Ray>) {
    let middle = Ray { origin: camera.position(), direction: camera.target - camera.position() };
    camera.zoom(zoom_of(host, camera) / zoom, about.unwrap_or(middle));
}

/// After framing: goes out to the nearest step, or in to one that still shows all that was framed.
pub fn round_zoom(host: &Host, camera: &mut Camera) {
    // Framing leaves more margin than this.
    set_zoom(host, camera, stepped(zoom_of(host, camera) * 1.27, false), None);
}

/// A wheel zooms a step a notch, about the pointer. A touchpad pans, and zooms with a pinch or Ctrl.
pub fn scroll(ui: &Ui, host: &Host, response: &Response, camera: &mut Camera) {
    let Some(pointer) = response.hover_pos() else { return };
    let ray =
        |camera: &Camera| camera.view(None).ray(vector(pointer - response.rect.min), vector(response.rect.size()));
    let (id, events) = (response.id.with("notches"), ui.input(|input| input.events.clone()));
    let mut notches: f32 = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    for event in events {
        match event {
            Event::MouseWheel { unit: MouseWheelUnit::Point, delta, modifiers, .. } if !modifiers.command => {
                camera.pan(vector(delta), response.rect.height().into());
            }
            Event::MouseWheel { unit: MouseWheelUnit::Point, delta, .. } => notches += delta.y / 50.0,
            Event::MouseWheel { delta, .. } => notches += delta.y,
            Event::Zoom(factor) => camera.zoom(1.0 / f64::from(factor), ray(camera)),
            _ => {}
        }
    }
    for _ in 0..(notches.abs() as u32).min(32) {
        set_zoom(host, camera, stepped(zoom_of(host, camera), notches > 0.0), Some(ray(camera)));
    }
    ui.data_mut(|data| data.insert_temp(id, notches.fract()));
}

pub fn commands(make: &Maker) -> Vec<Command> {
    let is_flat = |host: &Host, views: &Views| views.camera(host, views.current()).is_flat();
    let toggle = make
        .command("flat", "2D view", move |host, views, arguments| {
            let on = Arguments::of(arguments).optional("on")?.unwrap_or(!is_flat(host, views));
            if on != is_flat(host, views) {
                views.steer(host, views.active, |camera| camera.set_flat(on));
                on.then(|| views.steer(host, views.active, |camera| round_zoom(host, camera)));
            }
            Ok(())
        })
        .taking(&["on"]);
    let toggle = (toggle.listed("View", "camera", "square-half", "Alt+0").with_state(make.ticked(is_flat)))
        .with_help("Faces the XY plane with crisp pixels. The middle button or Space pans, and the wheel zooms");
    let zoom = |id: &str, label: &str, icon: &str, key: &str, choose: fn(f64) -> f64| {
        let command = make.command(id, label, move |host, views, _| {
            views.steer(host, views.active, |camera| set_zoom(host, camera, choose(zoom_of(host, camera)), None));
            Ok(())
        });
        command.listed(ZOOM_MENU, "zoom", icon, key).needing("the 2D view").enabled_if(make.enabled(is_flat))
    };
    vec![
        toggle,
        zoom("zoom_in", "Zoom in", "magnifying-glass-plus", "Plus Equals", |zoom| stepped(zoom, true)),
        zoom("zoom_out", "Zoom out", "magnifying-glass-minus", "Minus", |zoom| stepped(zoom, false)),
        zoom("zoom_100", "Zoom to 100%", "magnifying-glass", "Home", |_| 1.0),
        zoom("zoom_200", "Zoom to 200%", "", "", |_| 2.0),
        zoom("zoom_400", "Zoom to 400%", "", "", |_| 4.0),
    ]
}

/// Says the zoom, and offers others.
pub fn readout(ui: &mut Ui, host: &Host, desk: &Desk, camera: &Camera) {
    let percent = zoom_of(host, camera) * 100.0;
    let text = if percent < 10.0 { format!("{percent:.1}%") } else { format!("{percent:.0}%") };
    let button = MenuButton::from_button(Button::new(&text).frame_when_inactive(false));
    let (response, _) = button.ui(ui, |ui| menus::entries(ui, host, desk, ZOOM_MENU));
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("Zoom {text}")));
    crate::focus::mark(&response, crate::focus::Kind::Opener);
}
