//! Dividing the room between viewports.

use egui::{Key, Modifiers, PointerButton, Rect, vec2};

use super::{is_ticked, run, viewports};
use crate::window::designer::{Designer, LEVEL};

#[test]
fn each_of_the_eight_splits_differs_fills_the_room_and_keeps_squares_square() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    let whole = designer.rect("3D view");
    let mut seen = Vec::new();
    for (split, count) in
        [("single", 1), ("columns", 2), ("rows", 2), ("left", 3), ("right", 3), ("top", 3), ("bottom", 3), ("four", 4)]
    {
        run(&mut designer, &format!("view.split.{split}"));
        let rects = viewports(&designer);
        assert_eq!(rects.len(), count, "{split}");
        assert_eq!(rects.iter().copied().reduce(Rect::union), Some(whole), "{split}");
        assert!((0.98..=1.0).contains(&(rects.iter().map(Rect::area).sum::<f32>() / whole.area())), "{split}");
        assert!(!seen.contains(&rects), "{split}");
        for rect in &rects {
            designer.point_at(rect.center());
            designer.press(Key::Num1);
            let side = designer.at([1.0, 1.0, 0.0]) - designer.at([0.0; 3]);
            assert!(side.x > 10.0 && (side.x + side.y).abs() < 0.01, "{split}: {side:?}");
        }
        seen.push(rects);
    }
}

#[test]
fn splitters_drag_stop_short_of_the_edge_and_are_kept_with_the_shading_for_the_next_run() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    designer.choose(&["Split into viewports", "Four viewports"]);
    let (before, crossing) = (viewports(&designer), designer.rect("Both splitters").center());
    designer.drag(crossing, crossing + vec2(80.0, -40.0));
    assert!((viewports(&designer)[0].size() - before[0].size() - vec2(80.0, -40.0)).length() < 2.0);
    let line = designer.rect("Vertical splitter").center_bottom() - vec2(0.0, 60.0);
    designer.drag(line, line + vec2(2000.0, 0.0));
    assert!((40.0..100.0).contains(&viewports(&designer)[1].width()));
    assert!(designer.selected().is_empty());
    designer.choose(&["Shading of viewport 1", "Unlit"]);

    let left = viewports(&designer);
    let designer = Designer::launch(designer.crash(), Some(LEVEL), &[]);
    assert_eq!(viewports(&designer), left);
    assert!(is_ticked(&designer, "view.unlit"));
}

#[test]
fn the_viewport_under_the_pointer_is_maximised_and_restored() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    let whole = designer.rect("3D view");
    designer.press_with(Modifiers::SHIFT, Key::Space);
    let four = viewports(&designer);
    designer.point_at(four[2].center());
    designer.press_with(Modifiers::SHIFT, Key::Space);
    assert_eq!((viewports(&designer), designer.rect("3D view 3")), (vec![whole], whole));
    designer.click("Restore viewport 3");
    assert_eq!((viewports(&designer), four.len()), (four, 4));
}

#[test]
fn a_plan_beside_the_main_view_pans_without_turning_and_selects_like_any_other() {
    let mut designer = Designer::with_cubes(&["Crate", "Door"]);
    run(&mut designer, "view.split.columns");
    let (main, plan) = (designer.at([3.0, 0.0, 0.0]), designer.rect("3D view 2").center());
    designer.point_at(plan);
    let before = designer.at([3.0, 0.0, 0.0]);
    designer.pull_with(PointerButton::Middle, plan, plan + vec2(-30.0, 40.0));
    designer.button(PointerButton::Middle, false);
    assert!(is_ticked(&designer, "view.top"));
    assert!(designer.at([3.0, 0.0, 0.0]).distance(before + vec2(-30.0, 40.0)) < 1.0);
    designer.click_at(designer.at([3.0, 0.0, 0.0]));
    assert_eq!(designer.selected(), ["Door"]);
    designer.point_at(designer.rect("3D view").center());
    assert_eq!(designer.at([3.0, 0.0, 0.0]), main);
}

#[test]
fn unreadable_settings_are_reported_and_the_usual_view_shows() {
    let designer = Designer::with_cubes(&["Crate"]);
    let usual = designer.at([0.5; 3]);
    for name in ["view.arrangement", "view.scenes"] {
        designer.host().set_setting(name, Some(&"sideways".into())).unwrap();
    }
    let mut designer = Designer::launch(designer.crash(), Some(LEVEL), &[]);
    assert_eq!(designer.at([0.5; 3]), usual);
    run(&mut designer, "window.console");
    assert!(designer.sees("view.arrangement is unreadable"));
}
