//! Finding what uses an asset.

use maquette_model::Value;

use super::game::{Game, MOSS, STONE, WALL};
use crate::headless::scenes::TRIANGLE;

fn usages(game: &Game, asset: &str) -> Vec<Value> {
    game.run("asset.find_usages", &[("asset", game.at(asset))]);
    let Some(Value::List(files)) = game.host.setting("~assets.usages").unwrap().entry("files").cloned() else {
        panic!()
    };
    files.to_vec()
}

fn summary(files: &[Value]) -> Vec<String> {
    let line =
        |file: &Value| format!("{} {}", file.entry("label").unwrap().as_str().unwrap(), file.entry("count").unwrap());
    files.iter().map(line).collect()
}

#[test]
fn usages_are_found_in_unsaved_edits_closed_scenes_materials_and_models() {
    let game = Game::new();
    game.mossy_wall();
    game.write_scene("cellar.mqb", &[WALL, WALL]);
    game.write_scene("empty.mq.xml", &[]);
    game.sandbox.write("models/door.obj", format!("mtllib door.mtl\nusemtl a\n{TRIANGLE}"));
    game.sandbox.write("models/door.mtl", "newmtl a\nmap_Kd ../textures/stone.png\n");
    assert_eq!(summary(&usages(&game, WALL)), ["scenes/main.mq.json 1", "cellar.mqb 2"]);
    assert_eq!(summary(&usages(&game, STONE)), [format!("{MOSS} 1"), "models/door.obj 1".into()]);
    assert_eq!(summary(&usages(&game, "materials")), ["scenes/main.mq.json 1"]);
    assert_eq!(usages(&game, "models/door.obj"), []);
}

#[test]
fn a_use_leads_to_its_object_in_a_tab_of_its_own() {
    let game = Game::new();
    game.write_scene("cellar.mqb", &[WALL]);
    let file = usages(&game, WALL).remove(0);
    let Some(Value::List(objects)) = file.entry("objects") else { panic!() };
    let id = objects[0].entry("id").unwrap().clone();
    let wrong = Value::map([("path", file.entry("path").unwrap().clone()), ("id", true.into())]);
    assert!(game.host.run_command("asset.show_use", Some(wrong)).is_err() && game.host.scenes().len() == 1);
    game.run("asset.show_use", &[("path", file.entry("path").unwrap().clone()), ("id", id)]);
    assert_eq!((game.host.title().as_str(), game.host.scenes().len()), ("cellar.mqb", 2));
    assert_eq!(game.text(game.host.selection()[0], "mesh"), WALL);
}
