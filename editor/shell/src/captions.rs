//! Accessible names and tooltips, for our icon buttons and for the controls that other crates draw.

use egui::accesskit::{Node, Role};
use egui::{Context, LayerId, Order, Response, Shape, WidgetInfo, WidgetRect, WidgetType};

use crate::theme;

/// Nothing but a divider between panes is this thin, in points.
const DIVIDER: f32 = 12.0;

/// Gives a button that shows no words its name, which is also its tooltip.
pub fn named(response: Response, name: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, response.enabled(), name));
    response.on_hover_text(name).on_disabled_hover_text(name)
}

/// The controls that a layer has on this frame, in the order drawn.
pub fn controls(ctx: &Context, layer: LayerId) -> Vec<WidgetRect> {
    let is_control = |widget: &WidgetRect| widget.sense.is_focusable() && widget.id != layer.id.with("move");
    ctx.viewport(|viewport| viewport.this_pass.widgets.get_layer(layer).copied().filter(is_control).collect())
}

/// Names each button of a layer that shows one of these icons and nothing else.
pub fn name_icons(ctx: &Context, layer: LayerId, names: &[(&str, &str)]) {
    let found = |shape: &Shape| {
        let Shape::Text(text) = shape else { return None };
        let (_, name) = names.iter().find(|(icon, _)| theme::icon(icon) == text.galley.text())?;
        Some((text.visual_bounding_rect().center(), *name))
    };
    let icons: Vec<_> = ctx.graphics(|layers| {
        layers.get(layer).into_iter().flat_map(|list| list.all_entries()).filter_map(|one| found(&one.shape)).collect()
    });
    let controls = controls(ctx, layer);
    for (place, name) in icons {
        let button = controls.iter().rfind(|control| control.rect.contains(place));
        button.and_then(|button| ctx.read_response(button.id)).map(|response| named(response, name));
    }
}

/// Says what the dividers and the grounds of menus are, which egui and the dock leave unsaid.
pub fn describe_furniture(ctx: &Context) {
    let unknown: Vec<WidgetRect> = ctx.viewport(|viewport| {
        let Some(tree) = &viewport.this_pass.accesskit_state else { return Vec::new() };
        let bare = tree.nodes.iter().filter(|(_, node)| node.role() == Role::Unknown && node.label().is_none());
        bare.filter_map(|(id, _)| viewport.this_pass.widgets.get(*id).copied()).collect()
    });
    for widget in unknown {
        let describe = |node: &mut Node| {
            if widget.id == widget.layer_id.id.with("move") {
                node.set_role(if widget.layer_id.order == Order::Foreground { Role::Menu } else { Role::Group });
                node.clear_actions();
            } else if widget.sense.senses_drag() && widget.rect.size().min_elem() <= DIVIDER {
                node.set_role(Role::Splitter);
                node.set_label("Divider");
            }
        };
        ctx.accesskit_node_builder(widget.id, describe);
    }
}
