//! An exporter in plain C, which is a project's own.

use maquette_tests::Sandbox;
use serde_json::json;

use super::{JSON, exported, object, project};
use crate::authoring::toolchain::{compile, library_name, make, validated};
use crate::headless::expect::mentions;
use crate::headless::scenes::text;

fn with_census(lines: &str) -> Sandbox {
    let all = json!([
        object(1, "core.light", "Lamp", json!({ "position": [1.0, 0.0, 0.0] })),
        object(2, "core.mesh", "Shade", json!({ "@parent": "1-1", "position": [2.0, 0.0, 0.0] })),
    ]);
    let sandbox = project(&(JSON.replace("json", "census") + lines), all);
    sandbox.write("plugins/census.c", include_str!("census.c"));
    compile(&sandbox, "cc", &["-shared", "-fPIC", "plugins/census.c", "-o", &library()]);
    sandbox
}

fn library() -> String {
    format!("plugins/{}", library_name("census"))
}

#[test]
fn it_gets_the_resolved_scene_its_options_and_companion_files() {
    let sandbox = with_census("unit = \"cm\"\noptions = { companion = \"about/name.txt\" }");
    mentions(&sandbox.run(["export", "."]).exits(1).stderr, &["line 2", "census", "not trusted"]);
    mentions(&sandbox.run(["export", ".", "--trust"]).exits(0).stderr, &["level.census: a census holds no colours"]);
    assert_eq!(exported(&sandbox), ["about/name.txt", "level.census"]);
    let wanted = "parent 0, x 100, scale 1, triangles 0, lights 1\nparent 1, x 300, scale 1, triangles 12, lights 0\n";
    assert_eq!([text(&sandbox, "out/level.census"), text(&sandbox, "out/about/name.txt")], [wanted, "level"]);

    sandbox.run(["convert", "level.mq.json", "list.txt", "--format", "census", "--trust"]).exits(0);
    assert_eq!([text(&sandbox, "list.txt"), text(&sandbox, "name.txt")], [&wanted.replace("00", ""), "list"]);
    validated(&sandbox, &sandbox.path(library()));
}

#[test]
fn a_companion_file_cannot_leave_its_folder() {
    let sandbox = with_census("options = { companion = \"../level.mq.json\" }");
    let before = sandbox.read("level.mq.json");
    mentions(&sandbox.run(["export", ".", "--trust"]).exits(1).stderr, &["level.census", "is not inside"]);
    assert!(sandbox.read("level.mq.json") == before && !sandbox.path("out").exists());
}

#[test]
fn the_manuals_exporter_works_in_a_new_plugin_that_the_project_is_told_of() {
    let page =
        std::fs::read_to_string(maquette_tests::workspace().join("docs/exporting.md")).unwrap().replace('\r', "");
    let code = page.split("```c\n").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    let sandbox = project("", json!([object(1, "core.mesh", "Crate", json!({ "position": [1.0, 2.0, 3.0] }))]));
    let advice = sandbox.run(["plugin", "new", "crypt", "--lang", "c"]).exits(0).stdout;
    let told = &advice[advice.find("[plugins]").unwrap()..];
    sandbox.write("maquette.toml", format!("{told}{}", JSON.replace("json", "spots")));
    let start = "static MqStatus start(MqContext *ctx) {";
    let grown = format!("{code}{start} if (add_spots(ctx) < 0) return MQ_FAILED;");
    sandbox.write("crypt/plugin.c", text(&sandbox, "crypt/plugin.c").replace(start, &grown));
    make(&sandbox, "crypt", &[]);
    sandbox.run(["export", ".", "--trust"]).exits(0);
    assert_eq!(text(&sandbox, "out/level.spots"), "1 2 3 Crate\n");
}
