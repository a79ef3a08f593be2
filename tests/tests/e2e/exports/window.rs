//! Exporting from the editor.

use serde_json::json;

use super::{JSON, export, files, model, names, object, project, read_json, signpost};
use crate::headless::expect::mentions;
use crate::headless::scenes::{info, text};
use crate::window::designer::Designer;

#[test]
fn the_menus_mark_an_object_editor_only_and_export_what_the_command_line_would() {
    let all = json!([object(1, "core.mesh", "Crate", json!({})), object(2, "core.mesh", "Yardstick", json!({}))]);
    let mut designer = Designer::launch(project(JSON, all), Some("level.mq.json"), &[]);
    designer.click("Yardstick");
    designer.choose(&["Edit", "Editor only"]);
    designer.choose(&["File", "Save and export the project"]);
    designer.wait_until(|designer| {
        designer.host().tasks().is_empty() && designer.sandbox.path("out/level.mq.json").exists()
    });

    assert_eq!(names(&read_json(&designer.sandbox, "out/level.mq.json")["objects"]), ["Crate"]);
    let before = files(&designer.sandbox.path("out"));
    mentions(&export(&designer.sandbox).exits(0).stdout, &["0 written"]);
    assert_eq!(files(&designer.sandbox.path("out")), before);
    designer.undo();
    assert_eq!(designer.value("Yardstick", "editor_only"), None);
}

#[test]
fn the_command_says_why_an_export_failed_and_leaves_the_open_scene() {
    let sandbox = project(JSON, json!([object(1, "core.mesh", "Crate", json!({}))]));
    sandbox.write("zoo.mq.json", "{ not a scene");
    let mut editor = sandbox.rpc();
    editor.open("level.mq.json");
    mentions(&editor.refusal("command", json!({ "id": "project.export" })), &["zoo.mq.json", "line 1"]);
    assert_eq!(editor.names(), ["Crate"]);
}

#[test]
fn a_copy_has_the_models_that_are_still_loading() {
    let sandbox = project("", json!([model(1, "art/sign.obj")]));
    signpost(&sandbox, "art");
    let host = sandbox.host();
    host.work_in_background(|| {});
    host.open(&sandbox.path("level.mq.json")).unwrap();
    drop(host.stage());
    assert!(host.is_loading_scene_models());
    host.export(&sandbox.path("copy.glb")).unwrap();
    assert_eq!([host.stage().triangles(), info(&sandbox, "copy.glb")["triangles"].as_u64().unwrap()], [1, 1]);
}

#[test]
#[cfg(unix)]
fn an_export_that_nothing_follows_any_more_stops_and_changes_nothing() {
    let sandbox = project(JSON, json!([]));
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = sandbox.command(maquette_tests::program()).args(["export", ".", "--json"]).stdout(writer).output();
    assert_eq!(output.unwrap().status.code(), Some(1));
    assert!(!sandbox.path("out").exists());
}

#[test]
fn a_first_export_asks_for_a_target_and_the_dialog_adds_exports_and_removes_one() {
    let notes = "# Ours.\r\n[project]\r\nstart = \"level.mq.json\"\r\n";
    let mut designer = Designer::launch(project(notes, json!([model(1, "builtin:cube")])), Some("level.mq.json"), &[]);
    designer.choose(&["File", "Save and export the project"]);
    for format in ["Maquette scene (binary) .mqb", "Maquette scene (XML) .mq.xml", "glTF .glb"] {
        designer.choose(&["Add a target", format]);
    }
    designer.click("Export all");
    designer.wait_until(|designer| designer.host().tasks().is_empty());
    for file in ["mqb/level.mqb", "xml/level.mq.xml", "glb/level.glb"] {
        assert_eq!(info(&designer.sandbox, &format!("export/{file}"))["triangles"], 12);
    }
    designer.choose(&["File", "Export targets…", "Remove", "Remove", "Remove", "Close"]);
    assert_eq!(text(&designer.sandbox, "maquette.toml"), notes);
    designer.undo();
    assert_eq!(designer.host().export_targets().unwrap().len(), 1);
}

#[test]
fn every_format_on_offer_makes_a_target_that_writes_it() {
    let sandbox = project("", json!([]));
    sandbox.write("templates/spawns.csv.j2", "");
    let host = sandbox.host();
    host.open(&sandbox.path("level.mq.json")).unwrap();
    assert!(host.target_formats().iter().any(|one| one.ending == ".spawns.csv"));
    for offered in host.target_formats().iter().chain(&host.target_formats()) {
        let name = host.add_export_target(&offered.name).unwrap();
        let target = host.export_targets().unwrap().into_iter().find(|one| one.name == name).unwrap();
        assert_eq!((&target.format.id, &target.ending), (&offered.format.id, &offered.ending));
    }
}

#[test]
fn a_new_target_names_a_template_in_full_so_that_a_later_one_cannot_take_its_place() {
    let sandbox = project(JSON, json!([]));
    sandbox.write("templates/spawns.h.j2", "");
    let host = sandbox.host();
    host.open(&sandbox.path("level.mq.json")).unwrap();
    let name_for = |ending: &str| host.target_formats().into_iter().find(|one| one.ending == ending).unwrap().name;
    assert_eq!([".spawns.h", ".mq.xml", ".mqb"].map(name_for), ["spawns.h", "xml", "mqb"]);
}

#[test]
fn removing_a_target_leaves_the_rest_of_the_manifest_or_is_refused() {
    let other = "# For Godot.\n[export.other]\nformat = \"glb\"\nfolder = \"glb\"\n";
    let sandbox =
        project(&format!("{JSON}scenes = [\n  \"level.mq.json\",\n]\n[export.game.options]\n{other}"), json!([]));
    let host = sandbox.host();
    host.open(&sandbox.path("level.mq.json")).unwrap();
    host.remove_export_target("game").unwrap();
    assert_eq!(text(&sandbox, "maquette.toml"), other);

    let inline = "export = { game = { format = \"json\", folder = \"out\" } }\n";
    sandbox.write("maquette.toml", inline);
    for refused in [host.remove_export_target("game"), host.add_export_target("xml").map(drop)] {
        mentions(&refused.unwrap_err().to_string(), &["maquette.toml", "text editor"]);
    }
    assert_eq!(text(&sandbox, "maquette.toml"), inline);
}

#[test]
fn a_copy_is_never_suggested_the_scenes_own_name_and_a_click_chooses_its_format() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    for (typed, format, file) in [
        ("", None, "level-copy.mq.json"),
        ("", Some("glTF .glb"), "level.glb"),
        ("yard", Some("Maquette scene (XML) .mq.xml"), "yard.mq.xml"),
    ] {
        designer.choose(&["File", "Export a copy…"]);
        designer.write(typed);
        format.into_iter().for_each(|format| designer.click(format));
        designer.click("Export");
        designer.wait_until(|designer| {
            designer.sees("Exported") && designer.sees(file) && designer.host().tasks().is_empty()
        });
        assert_eq!(info(&designer.sandbox, file)["triangles"], 12);
    }
}

#[test]
fn one_escape_closes_a_dialog_that_asks_for_a_new_files_name() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    for entry in ["Export a copy…", "Save as…"] {
        designer.choose(&["File", entry]);
        assert!(designer.sees("File name"));
        designer.press(egui::Key::Escape);
        assert!(!designer.sees("File name"), "{entry}");
    }
}

#[test]
fn the_progress_moves_on_with_each_target_and_never_goes_back() {
    let sandbox = project(&format!("{JSON}[export.other]\nformat = \"xml\"\nfolder = \"xml\"\n"), json!([]));
    let mut steps = Vec::new();
    let mut hear = |fraction, note: &str| {
        steps.push((fraction, note.to_owned()));
        Ok(())
    };
    sandbox.host().write_targets(&sandbox.path(""), None, &mut hear).unwrap();
    assert!(steps.is_sorted_by(|a, b| a.0 <= b.0) && steps.contains(&(0.4, "level.mq.xml".into())), "{steps:?}");
}

#[test]
fn the_dialog_sets_a_target_in_one_step_and_leaves_the_rest_of_the_manifest() {
    let manifest =
        "# Ours.\r\n[export.game]\r\nformat = \"glb\"\r\nfolder = \"out\" # Ignored by git.\r\n\r\n[project]\r\n";
    let mut designer = Designer::launch(project(manifest, json!([])), Some("level.mq.json"), &[]);
    designer.choose(&["File", "Export targets…", "Settings…", "Up axis", "Z", "Preset", "Godot", "Copy assets"]);
    designer.choose(&["Scenes", "level.mq.json", "Scenes"]);
    designer.fill("Unit", "furlong");
    assert!(designer.sees("`unit` is the length of one unit") && text(&designer.sandbox, "maquette.toml") == manifest);
    designer.fill("Folder", "levels");
    designer.fill("Unit", "0.5");
    let added = "copy_assets = false\r\noptions = { preset = \"godot\" }\r\nscenes = [\"level.mq.json\"]\r\nunit = 0.5\r\n\
                 up = \"z\"\r\n";
    let expected = manifest.replace("\"out\"", "\"levels\"").replace("git.\r\n", &format!("git.\r\n{added}"));
    assert_eq!(text(&designer.sandbox, "maquette.toml"), expected);

    let settings = designer.host().export_target_settings("game").unwrap();
    let shown: Vec<_> = settings.own.iter().chain(&settings.options).filter_map(|(_, value)| value.as_str()).collect();
    assert_eq!(shown, ["levels", ".glb", "z", "right", "0.5", "godot"]);
    designer.choose(&["Settings…", "Scenes", "level.mq.json", "Scenes", "Save", "Close"]);
    assert!(!text(&designer.sandbox, "maquette.toml").contains("scenes"));
    (0..2).for_each(|_| designer.undo());
    assert_eq!(text(&designer.sandbox, "maquette.toml"), manifest);
}

#[test]
fn a_call_sets_a_target_however_its_table_is_written_and_a_wrong_value_changes_nothing() {
    let inline = "export = { game = { format = \"glb\", folder = \"out\" } }\n";
    for manifest in
        [inline, "[export.game]\nformat = \"glb\"\nfolder = \"out\"\n[export.game.options]\nlight_scale = 2\n"]
    {
        let sandbox = project(manifest, json!([]));
        let host = sandbox.host();
        host.open(&sandbox.path("level.mq.json")).unwrap();
        let set = |values| {
            let arguments = maquette_host::plain_json::from_json(&json!({ "target": "game", "values": values }));
            host.run_command("project.set_target", arguments.ok())
        };
        for (wrong, word) in [
            (json!({ "folder": "" }), "folder"),
            (json!({ "colour": 1 }), "colour"),
            (json!({ "options": { "preset": "unreal" } }), "preset"),
            (json!({ "options": 3 }), "options"),
        ] {
            mentions(&set(wrong).unwrap_err().to_string(), &[word]);
        }
        assert_eq!(text(&sandbox, "maquette.toml"), manifest);
        set(json!({ "unit": "cm", "options": { "preset": "godot" } })).unwrap();
        let target = host.export_targets().unwrap().remove(0);
        assert_eq!((target.convention.unit, target.options.get("preset")), (0.01, Some(&"godot".into())));
    }
}
