//! The facts that a scene states about its types, and the names that Maquette reserves.

use maquette_tests::Sandbox;
use serde_json::{Value as Json, json};

use super::expect::mentions;
use super::scenes::{text, write_scene};

fn facts(sandbox: &Sandbox, path: &str) -> Json {
    serde_json::from_str::<Json>(&text(sandbox, path)).unwrap()["types"][0]["@facts"].clone()
}

#[test]
fn a_plugin_states_its_facts_and_one_from_a_later_version_survives_every_format() {
    let sandbox = Sandbox::default();
    let later = json!({ "map": { "from": 2 } });
    let types = json!([{ "@type": "logic.wire", "@facts": { "later": later, "weak": { "list": ["to"] } } }]);
    write_scene(&sandbox, "a.mq.json", types, json!([{ "@id": "1-1", "@type": "logic.wire" }]));
    for (from, to) in [("a.mq.json", "b.mq.xml"), ("b.mq.xml", "c.mqb"), ("c.mqb", "d.mq.json")] {
        sandbox.run(["convert", from, to]).exits(0);
    }
    assert_eq!(facts(&sandbox, "d.mq.json"), json!({ "later": later, "tied": { "list": ["from", "to"] } }));
}

#[test]
fn ties_and_weak_references_hold_with_no_plugin() {
    let sandbox = Sandbox::default();
    let facts = json!({ "tied": { "list": ["post"] }, "weak": { "list": ["seen"] } });
    let types = json!([{ "@type": "game.rope", "post": { "ref": null }, "seen": { "ref": null }, "@facts": facts }]);
    let objects = json!([
        { "@id": "1-1", "@type": "core.group", "name": "Post" },
        { "@id": "1-2", "@type": "game.rope", "name": "Tied", "post": { "ref": "1-1" } },
        { "@id": "1-3", "@type": "game.rope", "name": "Loose", "seen": { "ref": "1-1" }, "owner": { "ref": "1-1" } },
    ]);
    write_scene(&sandbox, "a.mq.json", types, objects);
    let mut editor = sandbox.rpc();
    editor.open("a.mq.json");
    editor.delete("1-1");
    assert_eq!(editor.names(), ["Loose"]);
    editor.ask("save");
    let problems = sandbox.run(["check", "a.mq.json"]).exits(1).stdout;
    assert!(problems.contains("owner") && !problems.contains("seen"), "{problems}");
}

#[test]
fn a_tie_holds_when_it_arrives_among_many_objects_that_had_none() {
    let sandbox = Sandbox::default();
    let types = json!([{ "@type": "game.rope", "post": { "ref": null }, "@facts": { "tied": { "list": ["post"] } } }]);
    let posts = (1..=300).map(|serial| json!({ "@id": format!("1-{serial}"), "@type": "core.group" }));
    let rope =
        json!({ "@id": "2-1", "@type": "game.rope", "name": "Rope", "post": { "ref": "1-3" }, "@parent": "1-1" });
    write_scene(&sandbox, "a.mq.json", types, posts.chain([rope]).collect());
    let mut editor = sandbox.rpc();
    editor.open("a.mq.json");
    editor.delete("1-2");
    editor.call("reparent", json!({ "ids": ["2-1"] }));
    for _ in 0..2 {
        assert!(editor.names().iter().any(|name| name == "Rope"));
        editor.delete("1-3");
        assert!(editor.names().iter().all(|name| name != "Rope"));
        editor.delete("1-4");
        (0..2).for_each(|_| _ = editor.ask("undo"));
    }
}

#[test]
fn a_difference_in_facts_is_listed_and_both_sides_new_facts_merge() {
    let sandbox = Sandbox::default();
    for (name, facts) in [("base", json!({})), ("ours", json!({ "a": 1 })), ("theirs", json!({ "b": 2 }))] {
        let types = json!([{ "@type": "game.rope", "@facts": facts }]);
        write_scene(&sandbox, &format!("{name}.mq.json"), types, json!([{ "@id": "1-1", "@type": "game.rope" }]));
    }
    mentions(&sandbox.run(["diff", "base.mq.json", "ours.mq.json"]).stdout, &["game.rope", "fact a"]);
    sandbox.run(["merge", "base.mq.json", "ours.mq.json", "theirs.mq.json"]).exits(0);
    assert_eq!(facts(&sandbox, "ours.mq.json"), json!({ "a": 1, "b": 2 }));
}

#[test]
fn a_reserved_name_is_kept_from_a_file_but_cannot_be_made() {
    let sandbox = Sandbox::default();
    write_scene(&sandbox, "a.mq.json", json!([]), json!([{ "@id": "1-1", "@type": "core.group", "mq.later": 1 }]));
    let mut editor = sandbox.rpc();
    editor.open("a.mq.json");
    let refusal = editor.refusal("set", json!({ "ids": ["1-1"], "property": "mq.mine", "value": 1 }));
    mentions(&refusal, &["mq.mine", "the editor's own"]);
    editor.ask("save");
    mentions(&text(&sandbox, "a.mq.json"), &["\"mq.later\": 1"]);

    sandbox.write("maquette.toml", "");
    sandbox.write("types.toml", "[[type]]\nid = 'game.rope'\nproperties = { 'mq.mine' = 1 }");
    let run = sandbox.run(["check", "."]);
    mentions(&(run.stdout + &run.stderr), &["game.rope", "mq.mine", "the editor's own"]);
}

#[test]
fn an_import_gives_no_reserved_name_to_another_tools_data() {
    let sandbox = Sandbox::default();
    let extras = json!({ "speed": 2, "mq.conflicts": 1, "editor_only": true, "+game.health": 1, "@1-1:name": "x" });
    let nodes = json!([{ "name": "Crate", "extras": extras }]);
    let file = json!({ "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }], "nodes": nodes });
    sandbox.write("a.gltf", file.to_string());
    mentions(&sandbox.run(["convert", "a.gltf", "a.mq.json"]).exits(0).stderr, &["a.gltf", "+game.health"]);
    let scene: Json = serde_json::from_str(&text(&sandbox, "a.mq.json")).unwrap();
    let names = scene["objects"][0].as_object().unwrap().keys();
    let mut names = Vec::from_iter(names.filter(|name| !["@id", "@type", "@order"].contains(&name.as_str())));
    names.sort();
    assert_eq!(names, ["name", "speed"]);
}
