//! The controls in each viewport's corner, and the menus at the end of the top bar.

use std::cell::RefCell;

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Align, Button, Layout, PopupCloseBehavior, Rect, Response, RichText, Ui, UiBuilder, vec2};
use maquette_host::Host;
use maquette_model::Value;

use super::commands::{BOOKMARK_MENU, LOOK_MENU, SHADING_MENU, SHADINGS};
use super::pane::Pane;
use super::selecting::name_of;
use super::shown;
use super::split::Split;
use super::views::Views;
use crate::captions::named;
use crate::desk::{Desk, Request};
use crate::focus::{self, Kind};
use crate::menus::{self, submenu};
use crate::theme;

/// Says what a viewport shows and how, and offers the alternatives.
pub fn header(ui: &mut Ui, host: &Host, desk: &Desk, views: &RefCell<Views>, pane: &Pane) {
    let (arrangement, through, is_current) = {
        let views = views.borrow();
        (views.arrangement, views.through(host, pane.index), views.current() == pane.index)
    };
    let title = match (through, pane.camera.side()) {
        (Some((id, _)), _) => format!("{} {}", theme::icon("video-camera"), name_of(host, id)),
        (None, _) if pane.camera.is_flat() => "2D".into(),
        (None, Some(side)) => side.into(),
        (None, None) => if pane.camera.is_orthographic() { "Orthographic" } else { "Perspective" }.into(),
    };
    let is_split = arrangement.split != Split::Single;
    let corner = UiBuilder::new().id_salt(("header", pane.index)).max_rect(pane.screen.rect.shrink(6.0));
    let ui = &mut ui.new_child(corner.layout(Layout::left_to_right(Align::Min)));
    ui.shrink_clip_rect(pane.screen.rect);
    egui::Frame::NONE.fill(theme::panel().gamma_multiply(0.85)).corner_radius(theme::RADIUS).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let flat = |face: RichText| MenuButton::from_button(Button::new(face).frame_when_inactive(false));
        let title = RichText::new(title).color(if is_split && is_current { theme::accent() } else { theme::text() });
        let (looks, _) = flat(title).ui(ui, |ui| {
            host.command("view.flat").inspect(|command| menus::button(ui, host, desk, command));
            ui.separator();
            menus::entries(ui, host, desk, LOOK_MENU);
            cameras(ui, host);
            submenu(ui, "bookmarks-simple", "Bookmarks", |ui| menus::entries(ui, host, desk, BOOKMARK_MENU));
        });
        named_menu(looks, &format!("Camera of viewport {}", pane.index + 1));
        pane.camera.is_flat().then(|| super::flat::readout(ui, host, desk, &pane.camera));
        let says_shading = !pane.camera.is_flat() || pane.shading == maquette_render::Shading::Wireframe;
        for (_, label, _) in SHADINGS.iter().filter(|(shading, ..)| says_shading && *shading == pane.shading) {
            let (shadings, _) = flat(RichText::new(*label)).ui(ui, |ui| menus::entries(ui, host, desk, SHADING_MENU));
            named_menu(shadings, &format!("Shading of viewport {}", pane.index + 1));
        }
        if is_split {
            let (icon, verb) = match arrangement.maximised {
                Some(_) => ("arrows-in-simple", "Restore"),
                None => ("arrows-out-simple", "Maximise"),
            };
            let response = ui.add(Button::new(theme::icon(icon)).frame_when_inactive(false));
            if named(response, &format!("{verb} viewport {}", pane.index + 1)).clicked() {
                desk.request(Request::Run("view.maximise".into()));
            }
        }
    });
}

/// From right to left: the ways to split, and what is shown.
pub fn bar_menus(ui: &mut Ui, host: &Host, desk: &Desk, split: Split) {
    let (response, _) = MenuButton::from_button(blank(vec2(30.0, 24.0))).ui(ui, |ui| splits(ui, desk, split));
    diagram(ui, split, response.rect.shrink2(vec2(7.0, 6.0)), theme::text());
    named_menu(response, "Split into viewports");

    let hiding = host.command("view.show_all_types").is_some_and(|command| !command.state(host).disabled);
    let face = RichText::new(theme::icon(if hiding { "eye-slash" } else { "eye" })).size(15.0);
    let button = Button::new(face.color(if hiding { theme::accent() } else { theme::text() }));
    let stays_open = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let menu = MenuButton::from_button(button.frame_when_inactive(false)).config(stays_open);
    named_menu(menu.ui(ui, |ui| shown::menu(ui, host, desk)).0, "Show and hide types");
    ui.separator();
}

fn cameras(ui: &mut Ui, host: &Host) {
    let cameras = host.stage().cameras();
    if cameras.len() < 2 {
        return;
    }
    submenu(ui, "video-camera", "Scene cameras", |ui| {
        egui::ScrollArea::vertical().show_rows(ui, theme::ROW, cameras.len(), |ui, rows| {
            for &(id, _) in &cameras[rows] {
                if ui.button(name_of(host, id)).clicked() {
                    let arguments = Value::map([("id", id.to_string().as_str().into())]);
                    host.console().report(host.run_command("view.through_camera", Some(arguments)));
                }
            }
        });
    });
}

fn splits(ui: &mut Ui, desk: &Desk, chosen: Split) {
    for row in Split::ALL.chunks(4) {
        ui.horizontal(|ui| {
            for &(split, id, label) in row {
                let response = ui.add(blank(vec2(48.0, 38.0)));
                let colour = if split == chosen { theme::accent() } else { theme::weak() };
                diagram(ui, split, response.rect.shrink(6.0), colour);
                if named(response, label).clicked() {
                    desk.request(Request::Run(format!("view.split.{id}").into()));
                }
            }
        });
    }
}

fn blank(size: egui::Vec2) -> Button<'static> {
    Button::new("").min_size(size).frame_when_inactive(false)
}

fn diagram(ui: &Ui, split: Split, area: Rect, colour: egui::Color32) {
    for rect in split.rects(area, [0.5; 2], ui.pixels_per_point()) {
        ui.painter().rect(rect, 1, colour.gamma_multiply(0.2), (1.0, colour), egui::StrokeKind::Inside);
    }
}

fn named_menu(button: Response, label: &str) {
    focus::mark(&named(button, label), Kind::Opener);
}
