//! The resource browser and the material window.

use egui::{Key, Modifiers, PointerButton};
use maquette_host::Options;
use maquette_model::Value;
use maquette_model::glam::{DQuat, DVec3};

use super::designer::{CTRL, Designer, SLAB};
use crate::assets::game::{Game, MAIN, MOSS, WALL, write_gltf};

fn with_a_kit() -> Designer {
    let mut designer = Designer::with_cubes(&[]);
    for name in ["slab.obj", "paving.obj", "cracked_slab.obj"] {
        designer.sandbox.write(name, SLAB);
    }
    designer.choose(&["work", "Read the folder again"]);
    designer
}

#[test]
fn a_model_dragged_into_the_viewport_lands_on_the_grid_in_one_step() {
    let mut designer = with_a_kit();
    designer.drag(designer.rect("slab").center(), designer.at([2.1, 0.0, -0.9]));
    assert_eq!((designer.selected(), designer.position("slab")), (vec!["slab".into()], [2.0, 0.0, -1.0]));
    designer.wait_until(|designer| designer.host().stage().triangles() == 2);
    designer.undo();
    assert!(designer.names().is_empty() && !designer.can_undo());
}

#[test]
fn a_low_panel_shows_two_whole_rows_of_tiles() {
    let mut designer = Designer::with_cubes(&[]);
    designer.click("Shapes");
    let (first, last) = (designer.rect("cube"), designer.rect("torus"));
    assert!(last.top() > first.top() && last.bottom() < 700.0, "{first} {last}");
}

#[test]
fn in_a_narrow_panel_the_places_scroll_and_leave_the_buttons_free() {
    let mut designer = with_a_kit();
    designer.window.set_size(egui::vec2(640.0, 480.0));
    designer.settle();
    let (more, new) = (designer.controls("Show more"), designer.rect("New asset"));
    let more = *more.iter().find(|arrow| arrow.y_range().contains(new.center().y)).unwrap();
    assert!(more.right() <= new.left(), "{more} {new}");
    let before = designer.rect("work").left();
    designer.click_at(more.center());
    assert!(designer.rect("work").left() < before);
    designer.click("New asset");
    assert!(designer.sees("New folder"));
}

#[test]
fn a_shape_dropped_on_another_stands_on_it() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    designer.click("Shapes");
    designer.drag(designer.rect("sphere").center(), designer.at([0.1, 0.5, 0.1]));
    assert_eq!(designer.position(&designer.selected()[0]), [0.0, 1.0, 0.0]);
}

#[test]
fn e_turns_the_model_that_is_being_placed() {
    let mut designer = with_a_kit();
    designer.pull(designer.rect("slab").center(), designer.at([0.0; 3]));
    designer.press(Key::E);
    designer.let_go();
    let rotation: DQuat = designer.value("slab", "rotation").unwrap().to().unwrap();
    assert!((rotation * DVec3::Z).abs_diff_eq(DVec3::X, 1e-9), "{rotation}");
    assert!(designer.host().command("gizmos.move").unwrap().state(designer.host()).checked);
}

#[test]
fn esc_undo_or_leaving_the_viewport_places_nothing() {
    let mut designer = with_a_kit();
    let tile = designer.rect("slab").center();
    for key in [Some((Modifiers::NONE, Key::Escape)), Some((CTRL, Key::Z)), None] {
        designer.pull(tile, designer.at([0.0; 3]));
        assert_eq!(designer.names(), ["slab"]);
        match key {
            Some((modifiers, key)) => designer.press_with(modifiers, key),
            None => designer.point_at(tile),
        }
        designer.let_go();
        assert!(designer.names().is_empty() && !designer.can_undo(), "{key:?}");
    }
}

#[test]
fn after_a_search_and_a_drag_the_keys_are_shortcuts_again() {
    let mut designer = with_a_kit();
    let lowest = designer.controls("Search").into_iter().max_by(|a, b| a.top().total_cmp(&b.top()));
    designer.click_at(lowest.unwrap().center());
    designer.write("sla");
    assert!(designer.controls("paving").is_empty());
    assert!(designer.rect("slab").left() < designer.rect("cracked_slab").left(), "the name that starts so is first");
    designer.drag(designer.rect("slab").center(), designer.at([0.0; 3]));
    designer.press_with(CTRL, Key::D);
    assert_eq!(designer.names().len(), 2);
}

#[test]
fn a_click_previews_a_model_without_placing_it() {
    let mut designer = with_a_kit();
    designer.click("slab");
    designer.wait_until(|designer| !designer.controls("Preview").is_empty());
    assert!(designer.names().is_empty());
}

/// In a project whose scene has a wall that wears a material, with files watched.
fn in_a_game() -> Designer {
    let game = Game::new();
    let wall = game.mossy_wall();
    game.host.set(&[wall], "name", Some("North".into()), maquette_model::Space::Local).unwrap();
    game.save();
    let options = Options { live: true, ..game.sandbox.options() };
    Designer::launch_with(game.sandbox, Some(MAIN), options)
}

fn from_menu(designer: &mut Designer, tile: &str, entry: &str) {
    designer.click_with(PointerButton::Secondary, designer.rect(tile).center());
    designer.click(entry);
}

fn chosen(designer: &Designer) -> Vec<String> {
    let Some(Value::List(assets)) = designer.host().setting("~assets.chosen") else { return Vec::new() };
    assets.iter().map(|asset| maquette_model::asset::stem(asset.as_str().unwrap()).into()).collect()
}

#[test]
fn ctrl_and_shift_choose_several_assets_for_the_tools() {
    let mut designer = with_a_kit();
    designer.click("slab");
    designer.hold(CTRL);
    designer.click("cracked_slab");
    assert_eq!(chosen(&designer), ["slab", "cracked_slab"]);
    designer.hold(Modifiers::SHIFT);
    designer.click("paving");
    assert_eq!(chosen(&designer), ["slab", "paving"]);
    designer.hold(Modifiers::NONE);
    for (entry, tool) in [("Stamp", "kits.stamp"), ("Scatter", "kits.scatter")] {
        from_menu(&mut designer, "slab", entry);
        assert_eq!((designer.host().active_tool().unwrap().as_str(), chosen(&designer).len()), (tool, 2));
    }
}

#[test]
fn a_filter_finds_one_kind_at_any_depth_and_follows_the_disk() {
    let mut designer = in_a_game();
    designer.choose(&["Show one kind", "All models"]);
    assert!(designer.controls("wall").len() == 1 && designer.controls("moss").is_empty());
    designer.sandbox.write("models/new/paving.obj", SLAB);
    designer.wait_until(|designer| !designer.controls("paving").is_empty());
    std::fs::remove_file(designer.sandbox.path("models/new/paving.obj")).unwrap();
    designer.wait_until(|designer| designer.controls("paving").is_empty());
}

#[test]
fn of_two_thousand_models_only_those_in_sight_are_tiles() {
    let mut designer = Designer::with_cubes(&[]);
    (0..2_000).for_each(|number| drop(designer.sandbox.write(format!("slab_{number}.obj"), SLAB)));
    designer.choose(&["work", "Read the folder again"]);
    assert!(designer.sees("slab_1") && !designer.sees("slab_100"));
}

#[test]
fn an_asset_is_renamed_and_dragged_into_a_folder_and_its_users_follow() {
    let mut designer = in_a_game();
    let mesh_is =
        |path: &'static str| move |designer: &Designer| designer.value("North", "mesh") == Some(Value::asset(path));
    from_menu(&mut designer, "models", "Open");
    from_menu(&mut designer, "wall", "Rename");
    designer.write("side");
    designer.press(Key::Enter);
    designer.wait_until(mesh_is("../models/side.obj"));
    assert_eq!(chosen(&designer), ["side"]);

    designer.choose(&["New asset", "New folder"]);
    designer.write("walls");
    designer.press(Key::Enter);
    designer.wait_until(|designer| !designer.controls("walls").is_empty());
    designer.drag(designer.rect("side").center(), designer.rect("walls").center());
    designer.wait_until(mesh_is("../models/walls/side.obj"));
    (0..3).for_each(|_| designer.undo());
    assert!(designer.sandbox.path(WALL).exists() && mesh_is("../models/wall.obj")(&designer));
}

#[test]
fn a_click_on_a_usage_selects_its_object() {
    let mut designer = in_a_game();
    from_menu(&mut designer, "materials", "Open");
    from_menu(&mut designer, "moss", "Find usages");
    designer.wait_until(|designer| designer.sees("main (1)"));
    designer
        .click_at(designer.controls("North").into_iter().max_by(|a, b| a.top().total_cmp(&b.top())).unwrap().center());
    assert_eq!(designer.selected(), ["North"]);
}

#[test]
fn a_piece_of_a_kit_and_a_type_of_object_are_dragged_into_the_scene() {
    let mut designer = Designer::with_cubes(&[]);
    let nodes = serde_json::json!([{ "name": "Arch", "mesh": 0 }, { "name": "Pier", "mesh": 0 }]);
    write_gltf(&designer.sandbox, "kit.gltf", "kit.bin", &[0, 1], nodes);
    designer.choose(&["work", "Read the folder again", "kit"]);
    designer.wait_until(|designer| designer.sees("2 pieces"));
    designer.click("2 pieces");
    designer.drag(designer.rect("Pier").center(), designer.at([0.0; 3]));
    assert_eq!(designer.value("Pier", "mesh"), Some(Value::asset("kit.gltf#node/1")));
    designer.choose(&["Arch", "Stamp pieces"]);
    let bar = designer.rect("Floor").center().y;
    let names_it = egui_kittest::kittest::Queryable::query_all_by_label(&designer.window, "Arch")
        .any(|label| label.rect().y_range().contains(bar));
    assert!(names_it, "the stamp names its piece");
    designer.click("Select and move");
    designer.click("Objects");
    designer.drag(designer.rect("Camera").center(), designer.at([2.0, 0.0, 2.0]));
    assert_eq!(designer.names().len(), 2);
}

#[test]
fn sliding_a_number_of_a_material_is_one_undo_step() {
    let mut designer = in_a_game();
    let before = designer.sandbox.read(MOSS);
    from_menu(&mut designer, "materials", "Open");
    from_menu(&mut designer, "moss", "Edit material");
    let field = designer.rect("Roughness").center();
    designer.drag(field, field - egui::vec2(40.0, 0.0));
    assert_ne!(designer.sandbox.read(MOSS), before);
    assert!(!designer.host().is_modified());
    designer.undo();
    assert!(designer.sandbox.read(MOSS) == before && !designer.can_undo());
}

#[test]
fn a_material_dropped_on_an_object_is_worn_by_it() {
    let mut designer = in_a_game();
    designer.host().create("core.mesh", None, &[("name", "Crate".into()), ("position", DVec3::Z.into())]).unwrap();
    from_menu(&mut designer, "materials", "Open");
    designer.drag(designer.rect("moss").center(), designer.at([0.0, 0.0, 1.0]));
    assert_eq!(designer.value("Crate", "material"), Some(Value::asset(format!("../{MOSS}"))));
}
