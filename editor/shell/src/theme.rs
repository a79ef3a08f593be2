//! A dark and a light theme with one accent, and the icons.

use std::cell::Cell;
use std::collections::HashMap;
use std::sync::LazyLock;

use egui::{Color32, CornerRadius, FontFamily, FontId, Margin, Stroke, TextStyle, Theme, vec2};
use maquette_host::Level;
use maquette_model::Colour;

const fn hex(rgb: u32) -> Color32 {
    Color32::from_rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

thread_local! {
    /// Which theme the colours are from. A window has one thread, and each test's window its own.
    static THEME: Cell<Theme> = const { Cell::new(Theme::Dark) };
}

fn shade(dark: u32, light: u32) -> Color32 {
    hex(if THEME.get() == Theme::Dark { dark } else { light })
}

/// Makes the colours those of the window's theme.
pub fn follow(ctx: &egui::Context) {
    THEME.set(ctx.theme());
}

/// Runs `body` with the dark theme's colours, for what is drawn over the 3D picture.
pub fn dark<T>(body: impl FnOnce() -> T) -> T {
    within(Theme::Dark, body)
}

fn within<T>(theme: Theme, body: impl FnOnce() -> T) -> T {
    let usual = THEME.replace(theme);
    let result = body();
    THEME.set(usual);
    result
}

pub fn accent() -> Color32 {
    shade(0xffa53d, 0xb85c00)
}
pub fn selected() -> Color32 {
    shade(0x54401f, 0xfbdcb4)
}
pub fn frame() -> Color32 {
    shade(0x16181c, 0xd3d6dc)
}
pub fn panel() -> Color32 {
    shade(0x23262c, 0xf3f4f6)
}
pub fn well() -> Color32 {
    shade(0x1b1d22, 0xe4e6ea)
}
pub fn hovered() -> Color32 {
    shade(0x30343c, 0xdde0e6)
}
pub fn raised() -> Color32 {
    shade(0x343842, 0xffffff)
}
pub fn text() -> Color32 {
    shade(0xd3d7de, 0x2b3038)
}
pub fn strong() -> Color32 {
    shade(0xf4f6f9, 0x0f1216)
}
pub fn weak() -> Color32 {
    shade(0x8f96a3, 0x5f6672)
}
pub fn warning() -> Color32 {
    shade(0xe8c15a, 0x8a6100)
}
pub fn error() -> Color32 {
    shade(0xf2777a, 0xc0272d)
}
/// X, Y and Z.
pub const AXES: [Color32; 3] = [hex(0xe5575f), hex(0x7fc251), hex(0x4f8fe8)];
/// The height of a row, a button or a field, in points.
pub const ROW: f32 = 22.0;
/// The luminance at which a colour still stands out from the light theme's panels.
const BRIGHTEST_INK: f32 = 0.2;
pub const RADIUS: CornerRadius = CornerRadius::same(3);

pub fn install(ctx: &egui::Context) {
    let mut fonts = egui::FontDefinitions::default();
    egui_phosphor::add_to_fonts(&mut fonts, egui_phosphor::Variant::Regular);
    ctx.set_fonts(fonts);
    // A drag must end typing as a click does, or the shortcuts pressed after it would land in a search field.
    ctx.options_mut(|options| options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses);
    for theme in [Theme::Dark, Theme::Light] {
        within(theme, || ctx.style_mut_of(theme, dress));
    }
}

fn dress(style: &mut egui::Style) {
    for (text, size) in
        [(TextStyle::Body, 13.0), (TextStyle::Button, 13.0), (TextStyle::Small, 11.0), (TextStyle::Heading, 16.0)]
    {
        style.text_styles.insert(text, FontId::new(size, FontFamily::Proportional));
    }
    style.spacing.item_spacing = vec2(4.0, 4.0);
    style.spacing.button_padding = vec2(7.0, 2.0);
    style.spacing.interact_size = vec2(ROW, ROW);
    style.spacing.menu_margin = Margin::same(5);
    // Or nothing would say that a menu or a panel has more below.
    style.spacing.scroll.dormant_handle_opacity = 0.35;
    style.interaction.selectable_labels = false;
    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (panel(), panel(), well());
    (visuals.warn_fg_color, visuals.error_fg_color, visuals.hyperlink_color) = (warning(), error(), accent());
    visuals.weak_text_color = Some(weak());
    visuals.window_stroke = Stroke::new(1.0, shade(0x3a3f49, 0xb9bec7));
    visuals.selection.bg_fill = selected();
    visuals.selection.stroke = Stroke::new(1.0, shade(0xffa53d, 0x8f4700));
    visuals.text_cursor.stroke.color = accent();
    visuals.indent_has_left_vline = false;
    let widgets = &mut visuals.widgets;
    for (state, fill, text) in [
        (&mut widgets.noninteractive, panel(), text()),
        (&mut widgets.inactive, shade(0x343842, 0xdcdfe5), text()),
        (&mut widgets.hovered, shade(0x414652, 0xcdd1d9), strong()),
        (&mut widgets.active, shade(0x4b515f, 0xbfc4ce), strong()),
        (&mut widgets.open, shade(0x414652, 0xcdd1d9), strong()),
    ] {
        (state.bg_fill, state.weak_bg_fill, state.corner_radius, state.expansion) = (fill, fill, RADIUS, 0.0);
        (state.fg_stroke.color, state.bg_stroke) = (text, Stroke::NONE);
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, shade(0x33373f, 0xd6d9df));
}

pub fn dock(style: &egui::Style) -> egui_dock::Style {
    let mut dock = egui_dock::Style::from_egui(style);
    dock.main_surface_border_stroke = Stroke::NONE;
    dock.separator.width = 3.0;
    dock.separator.extra = 80.0;
    (dock.separator.color_idle, dock.separator.color_hovered, dock.separator.color_dragged) =
        (frame(), weak(), accent());
    (dock.tab_bar.bg_fill, dock.tab_bar.hline_color, dock.tab_bar.height) = (well(), well(), 26.0);
    dock.tab_bar.corner_radius = CornerRadius::ZERO;
    (dock.buttons.close_tab_color, dock.buttons.close_tab_bg_fill) = (weak().gamma_multiply(0.4), hovered());
    dock.overlay.selection_color = accent().gamma_multiply(0.3);
    let tab = &mut dock.tab;
    (tab.tab_body.bg_fill, tab.tab_body.stroke, tab.tab_body.inner_margin) = (panel(), Stroke::NONE, Margin::same(6));
    tab.tab_body.corner_radius = CornerRadius::ZERO;
    for (state, fill, text) in [
        (&mut tab.active, panel(), text()),
        (&mut tab.focused, panel(), strong()),
        (&mut tab.inactive, well(), weak()),
        (&mut tab.hovered, hovered(), strong()),
    ] {
        (state.bg_fill, state.outline_color, state.text_color) = (fill, fill, text);
    }
    dock
}

/// The glyph of a Phosphor icon such as `video-camera`: nothing for no name, and a square for one that is unknown.
pub fn icon(name: &str) -> &'static str {
    static GLYPHS: LazyLock<HashMap<String, &str>> = LazyLock::new(|| {
        egui_phosphor::regular::ICONS
            .iter()
            .map(|(name, glyph)| (name.to_lowercase().replace('_', "-"), *glyph))
            .collect()
    });
    if name.is_empty() { "" } else { GLYPHS.get(name).copied().unwrap_or(egui_phosphor::regular::SQUARE) }
}

pub fn colour(colour: Colour) -> Color32 {
    let [r, g, b, a] = colour.0.map(|channel| (channel * 255.0).round() as u8);
    Color32::from_rgba_unmultiplied(r, g, b, a)
}

/// A colour that a plugin chose for text or an icon, darkened in the light theme until it can be read there.
pub fn ink(chosen: Colour) -> Color32 {
    let chosen = egui::Rgba::from(colour(chosen));
    let [r, g, b, a] = chosen.to_array();
    let brightness = 0.21 * r + 0.72 * g + 0.07 * b;
    let dimming = if THEME.get() == Theme::Dark { 1.0 } else { (BRIGHTEST_INK * a / brightness).min(1.0) };
    egui::Rgba::from_rgba_premultiplied(r * dimming, g * dimming, b * dimming, a).into()
}

/// A level's glyph and colour.
pub fn level(level: Level) -> (&'static str, Color32) {
    match level {
        Level::Info => (icon("info"), weak()),
        Level::Warning => (icon("warning"), warning()),
        Level::Error => (icon("warning-octagon"), error()),
    }
}
