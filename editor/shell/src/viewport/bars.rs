//! The bars around the viewports: modal tools down the left, and buttons and options along the top.

use std::rc::Rc;

use egui::scroll_area::ScrollBarVisibility;
use egui::{Align, Button, Layout, Rect, RichText, ScrollArea, Ui, UiBuilder, WidgetInfo, WidgetType, vec2};
use maquette_host::{Command, Host};

use crate::desk::{Desk, Request};
use crate::{menus, theme, widgets};

const THICKNESS: f32 = 32.0;

/// Draws both bars in `rect`, with `ending` at the right of the top one. Gives the room that is left.
pub fn show(ui: &mut Ui, host: &Host, desk: &Rc<Desk>, rect: Rect, ending: impl FnOnce(&mut Ui)) -> Rect {
    let (tools, buttons): (Vec<_>, Vec<_>) =
        host.commands().into_iter().filter(|command| command.toolbar).partition(|one| one.id.starts_with("tool."));
    let (top, rest) = rect.split_top_bottom_at_y(rect.top() + THICKNESS);
    let (left, rest) = rest.split_left_right_at_x(rest.left() + if tools.is_empty() { 0.0 } else { THICKNESS });

    let bar = &mut strip(ui, "top bar", top, Layout::right_to_left(Align::Center));
    ending(bar);
    bar.with_layout(Layout::left_to_right(Align::Center), |ui| {
        let area = ScrollArea::horizontal().auto_shrink(false).scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden);
        ui.style_mut().always_scroll_the_only_direction = true;
        let shown = area.show(ui, |ui| ui.horizontal_centered(|ui| options(ui, host, desk, &buttons)).inner);
        widgets::overflow::arrows(ui, &shown, 0);
    });
    if !tools.is_empty() {
        let bar = &mut strip(ui, "tool bar", left, Layout::top_down(Align::Center));
        let shown = ScrollArea::vertical().scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden).show(bar, |ui| {
            select_button(ui, host, desk);
            for section in tools.chunk_by(|a, b| a.section == b.section) {
                ui.separator();
                section.iter().for_each(|command| menus::icon_button(ui, host, desk, command));
            }
        });
        widgets::overflow::arrows(bar, &shown, 1);
    }
    rest
}

fn strip(ui: &mut Ui, name: &str, rect: Rect, layout: Layout) -> Ui {
    ui.painter().rect_filled(rect, 0, theme::panel());
    let mut ui = ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect.shrink(2.0)).layout(layout));
    ui.shrink_clip_rect(rect);
    ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
    ui.spacing_mut().button_padding = vec2(6.0, 4.0);
    ui
}

/// What belongs to the tool in hand comes first, so that a narrow bar cuts off the rest.
fn options(ui: &mut Ui, host: &Host, desk: &Rc<Desk>, buttons: &[Rc<Command>]) {
    let buttons_of = |ui: &mut Ui, tool: &str| {
        let own: Vec<_> = buttons.iter().filter(|command| command.tool == tool).collect();
        for section in own.chunk_by(|a, b| a.section == b.section) {
            section.iter().for_each(|command| menus::icon_button(ui, host, desk, command));
            ui.separator();
        }
    };
    let held = host.active_tool();
    if let Some(command) = menus::tool_in_hand(host) {
        ui.add_space(6.0);
        ui.label(RichText::new(command.label.as_str()).color(theme::accent()));
        ui.separator();
    }
    buttons_of(ui, held.as_deref().unwrap_or_default());
    for row in host.tool_options() {
        ui.push_id(&row.id, |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.spacing_mut().button_padding.y = 2.0;
            host.console().report(widgets::draw_window(ui, host, desk, &row));
        });
        ui.separator();
    }
    if held.is_some() {
        buttons_of(ui, "");
    }
}

fn select_button(ui: &mut Ui, host: &Host, desk: &Desk) {
    let chosen = host.active_tool().is_none();
    let face = RichText::new(theme::icon("cursor")).size(15.0);
    let response = ui.add(Button::new(face).selected(chosen).frame_when_inactive(chosen));
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, chosen, "Select and move"));
    if response.on_hover_text("Select and move (Esc)").clicked() {
        desk.request(Request::Run("tool.none".into()));
    }
}
