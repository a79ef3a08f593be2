//! Themes, scale, the window's size, and the order of things.

use egui::{Key, Theme, vec2};
use maquette_model::Value;

use crate::window::designer::{CTRL, Designer, LEVEL};

#[test]
fn the_theme_the_scale_and_the_size_are_kept_between_runs() {
    let mut designer = Designer::with_cubes(&[]);
    designer.window.set_size(vec2(1100.0, 650.0));
    designer.settle();
    designer.choose(&["Edit", "Options…", "Light"]);
    let mut designer = Designer::launch(designer.crash(), Some(LEVEL), &[]);
    assert!(!designer.window.ctx.global_style().visuals.dark_mode);
    assert_eq!(designer.window.ctx.viewport_rect().size(), vec2(1100.0, 650.0));
    designer.press_with(CTRL, Key::Equals);
    let designer = Designer::launch(designer.crash(), Some(LEVEL), &[]);
    assert_eq!(designer.window.ctx.zoom_factor(), 1.1);
}

#[test]
fn absurd_settings_still_give_a_usable_window() {
    let sandbox = Designer::with_cubes(&[]).crash();
    let absurd =
        [("window.theme", "plaid".into()), ("window.scale", Value::Int(0)), ("window.size", Value::list([-5.0, 0.0]))];
    absurd.iter().for_each(|(name, value)| sandbox.host().set_setting(name, Some(value)).unwrap());
    let designer = Designer::launch(sandbox, Some(LEVEL), &[]);
    let ctx = &designer.window.ctx;
    assert!(ctx.theme() == Theme::Dark && ctx.zoom_factor() == 0.5 && ctx.viewport_rect().width() >= 640.0);
}

#[test]
fn the_menus_are_in_their_order() {
    let designer = Designer::with_cubes(&[]);
    let menus = ["File", "Edit", "Create", "Arrange", "View", "Tools", "Window", "Help"];
    let in_the_bar = |menu| designer.controls(menu).into_iter().find(|rect| rect.top() < 10.0).unwrap().left();
    assert!(menus.map(in_the_bar).is_sorted());
}

#[test]
fn each_place_starts_with_its_main_window_first() {
    let designer = Designer::with_cubes(&[]);
    for (main, other) in [("Scene", "Layers"), ("Properties", "History"), ("Resources", "Problems")] {
        let [main, other] = [main, other].map(|title| designer.rect(&format!("{title} tab")));
        assert!(main.top() == other.top() && main.left() < other.left(), "{main} {other}");
    }
}
