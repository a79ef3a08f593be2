//! Accessible names and tooltips, for our icon buttons and for the controls that other crates draw.

use egui::accesskit::{Action, Node, Role};
use egui::{Context, LayerId, Rect, Response, Shape, WidgetInfo, WidgetRect, WidgetType};

/// Where Unicode leaves room for the glyphs of icons.
const ICONS: std::ops::RangeInclusive<char> = '\u{e000}'..='\u{f8ff}';
/// Nothing but a divider between panes is this thin, in points.
const DIVIDER: f32 = 12.0;

/// Gives a button that shows no words its name, which is also its tooltip.
pub fn named(response: Response, name: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, response.enabled(), name));
    response.on_hover_text(name).on_disabled_hover_text(name)
}

/// Whether it is only the back of a menu, a window's title bar or the veil behind a dialog, which egui lets take focus.
pub fn is_ground(screen: Rect, widget: &WidgetRect) -> bool {
    ["move", "__title_click"].iter().any(|part| widget.id == widget.layer_id.id.with(part))
        || widget.rect.expand(1.0).contains_rect(screen)
}

/// The controls that a layer has on this frame, in the order drawn.
pub fn controls(ctx: &Context, layer: LayerId) -> Vec<WidgetRect> {
    let screen = ctx.content_rect();
    let is_control = |widget: &WidgetRect| widget.sense.is_focusable() && !is_ground(screen, widget);
    ctx.viewport(|viewport| viewport.this_pass.widgets.get_layer(layer).copied().filter(is_control).collect())
}

/// Names each button of a layer that shows one of these glyphs and nothing else.
pub fn name_icons(ctx: &Context, layer: LayerId, names: &[(&str, &str)]) {
    let found = |shape: &Shape| {
        let Shape::Text(text) = shape else { return None };
        let (_, name) = names.iter().find(|(glyph, _)| *glyph == text.galley.text())?;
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

/// Gives the cross of a window that has just been drawn a tooltip. It is the control nearest to the top right corner.
pub fn name_cross(ctx: &Context, window: LayerId) {
    let Some(corner) = ctx.memory(|memory| memory.area_rect(window.id)).map(|area| area.right_top()) else { return };
    let distance = |control: &WidgetRect| control.rect.center().distance(corner);
    let cross = controls(ctx, window).into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
    cross.and_then(|cross| ctx.read_response(cross.id)).map(|cross| cross.on_hover_text("Close (Esc)"));
}

/// Mends what egui, the dock and the node graph tell a screen reader of their own parts.
pub fn describe_furniture(ctx: &Context) {
    let is_glyph = |letter: char| ICONS.contains(&letter);
    let is_amiss = |node: &Node| match node.label() {
        Some(label) => label.contains(is_glyph) && label.contains(char::is_alphanumeric),
        None => [Role::Unknown, Role::GenericContainer].contains(&node.role()) && node.supports_action(Action::Focus),
    };
    let widgets: Vec<WidgetRect> = ctx.viewport(|viewport| {
        let nodes = viewport.this_pass.accesskit_state.iter().flat_map(|tree| &tree.nodes);
        let amiss = nodes.filter(|(_, node)| is_amiss(node));
        amiss.filter_map(|(id, _)| viewport.this_pass.widgets.get(*id).copied()).collect()
    });
    for widget in widgets {
        let layer = widget.layer_id;
        // A graph names its own nodes and pins, in the layer above which they are drawn.
        let is_drawing = layer != LayerId::background() && ctx.memory(|memory| memory.area_rect(layer.id)).is_none();
        let is_scenery = is_drawing || is_ground(ctx.content_rect(), &widget);
        ctx.accesskit_node_builder(widget.id, |node| {
            if let Some(words) = node.label().map(|label| label.replace(is_glyph, "")) {
                node.set_label(words.trim());
            } else if is_scenery {
                node.set_role(Role::GenericContainer);
                node.clear_actions();
            } else if widget.sense.senses_drag() && widget.rect.size().min_elem() <= DIVIDER {
                node.set_role(Role::Splitter);
                node.set_label("Divider");
            }
        });
    }
}
