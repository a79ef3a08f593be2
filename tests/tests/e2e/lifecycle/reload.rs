//! Rebuilding a library while the editor runs.

use std::os::unix::fs::FileExt;

use maquette_tests::{Rpc, Run, Sandbox, library};
use serde_json::{Value as Json, json};

use super::gadget::*;
use crate::headless::expect::mentions;
use crate::headless::scenes::listing;

/// Rebuilds the gadget, and waits for the new code to answer for a box.
#[track_caller]
fn rebuild(sandbox: &Sandbox, editor: &mut Rpc, id: &str, number: u32, switches: &[&str]) {
    build(sandbox, "plugins", "gadget", &[switches, &[&format!("-DBUILD={number}")]].concat());
    wait_until(editor, |editor| editor.get(id, "build") == number);
}

/// A property of every object, after each undo or redo that there is.
fn travel(editor: &mut Rpc, way: &str, property: &str) -> Json {
    let mut states = Vec::new();
    while editor.ask(way) == true {
        let objects = editor.objects();
        states.push(objects.iter().map(|one| editor.get(one["id"].as_str().unwrap(), property)).collect::<Json>());
    }
    states.into()
}

#[test]
fn a_rebuild_keeps_the_scene_the_selection_and_both_ways_of_the_history() {
    let (sandbox, mut editor) = with_gadget();
    let id = editor.create("gadget.box", "Box", json!({}));
    editor.call("select", json!({ "ids": [id] }));
    [2, 3].into_iter().for_each(|size| editor.set(&id, "size", json!(size)));
    editor.ask("undo");
    editor.save_as("before.mq.json");

    rebuild(&sandbox, &mut editor, &id, 2, &[]);
    assert_eq!(comings_and_goings(&mut editor), ["gadget started", "gadget started", "gadget stopped"]);
    assert_eq!(editor.ask("selection"), json!([id]));
    editor.save_as("after.mq.json");
    assert_eq!(sandbox.read("after.mq.json"), sandbox.read("before.mq.json"));
    assert_eq!(travel(&mut editor, "redo", "size"), json!([[3.0]]));
    assert_eq!(travel(&mut editor, "undo", "size"), json!([[2.0], [1.0], []]));
}

#[test]
fn a_new_version_migrates_live_objects_and_all_that_undo_and_redo_reach() {
    let (sandbox, mut editor) = with_gadget();
    let id = editor.create("gadget.box", "Kept", json!({}));
    let gone = editor.create("gadget.box", "Gone", json!({ "size": 7 }));
    editor.delete(&gone);
    [2, 3].into_iter().for_each(|size| editor.set(&id, "size", json!(size)));
    editor.ask("undo");

    rebuild(&sandbox, &mut editor, &id, 2, &["-DVERSION=2"]);
    assert_eq!([editor.get(&id, "width"), editor.get(&id, "size")], [json!(200.0), Json::Null]);
    assert_eq!(travel(&mut editor, "redo", "width"), json!([[300.0]]));
    assert_eq!(travel(&mut editor, "undo", "width"), json!([[200.0], [100.0], [100.0, 700.0], [100.0], []]));
    assert_eq!(travel(&mut editor, "redo", "build"), json!([[2], [2, 2], [2], [2], [2]]));
}

#[test]
fn every_state_of_a_long_mixed_history_is_the_same_after_a_migration() {
    let (sandbox, mut editor) = with_gadget();
    let keeper = editor.create("gadget.box", "Keeper", json!({}));
    let ids = |editor: &mut Rpc| editor.objects().iter().map(|one| one["id"].as_str().unwrap().into()).collect();
    let mut seed = 7_u64;
    let mut below = |limit: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) as usize % limit
    };
    for _ in 0..80 {
        let all: Vec<String> = ids(&mut editor);
        let (one, other) = (&all[below(all.len())], &all[below(all.len())]);
        let (method, parameters) = match below(8) {
            0 => ("create", json!({ "type": "gadget.box", "parent": one, "properties": { "size": below(4) } })),
            1 if *one != keeper => ("delete", json!({ "ids": [one] })),
            2 if *one != keeper => ("duplicate", json!({ "ids": [one] })),
            3 if *one != keeper => ("reparent", json!({ "ids": [one], "parent": other })),
            4 => ("set", json!({ "ids": [one, other], "property": "weight", "value": 4 + below(3) })),
            5 => ("set", json!({ "ids": [one], "property": "gadget.health/points", "value": below(9) })),
            6 => ("set", json!({ "ids": [one], "property": "+gadget.health", "value": null })),
            _ => ("set", json!({ "ids": [one, other], "property": "size", "value": below(4) })),
        };
        // Some moves are refused, as into the object itself.
        editor.exchange(method, parameters).unwrap();
    }
    // From the newest state to the oldest, and then half way back.
    let states = |editor: &mut Rpc, (length, unit): (&str, f64), health: &str| {
        while editor.ask("redo") == true {}
        let mut states = Vec::new();
        while states.is_empty() || editor.ask("undo") == true {
            let objects = editor.objects().into_iter().map(|object| {
                let [length, weight, health] =
                    [length, "weight", health].map(|name| editor.get(object["id"].as_str().unwrap(), name));
                json!([object, length.as_f64().unwrap() / unit, weight, health])
            });
            states.push(objects.collect::<Json>());
        }
        (0..states.len() / 2).for_each(|_| assert_eq!(editor.ask("redo"), true));
        states
    };
    let before = states(&mut editor, ("size", 1.0), "gadget.health/points");
    assert!(before.len() > 40);
    rebuild(&sandbox, &mut editor, &keeper, 2, &["-DVERSION=2", "-DWEIGHT=6"]);
    for _ in 0..2 {
        assert_eq!(states(&mut editor, ("width", 100.0), "gadget.health/lives"), before);
    }
}

#[test]
fn a_new_default_changes_no_object_past_or_present() {
    let (sandbox, mut editor) = with_gadget();
    let id = editor.create("gadget.box", "Box", json!({}));
    editor.set(&id, "weight", json!(9));
    editor.set(&id, "weight", Json::Null);
    rebuild(&sandbox, &mut editor, &id, 2, &["-DWEIGHT=6"]);
    assert_eq!(editor.get(&id, "weight"), 5);
    assert_eq!(travel(&mut editor, "undo", "weight"), json!([[9], [5], []]));
    let new = editor.create("gadget.box", "New", json!({}));
    assert_eq!(editor.get(&new, "weight"), 6);
}

#[test]
fn work_from_both_sides_of_a_migration_is_recovered() {
    let (sandbox, mut editor) = with_gadget();
    let saved = editor.create("gadget.box", "Saved", json!({ "size": 2 }));
    editor.save_as(SCENE);
    let unsaved = editor.create("gadget.box", "Unsaved", json!({}));
    editor.set(&unsaved, "size", json!(4));
    rebuild(&sandbox, &mut editor, &saved, 2, &["-DVERSION=2", "-DWEIGHT=6"]);
    editor.ask("undo");
    let new = editor.create("gadget.box", "New", json!({}));
    drop(editor);

    let mut editor = start(&sandbox);
    editor.call("open", json!({ "path": SCENE, "recover": true }));
    let values = [saved, unsaved, new].map(|id| json!([editor.get(&id, "width"), editor.get(&id, "weight")]));
    assert_eq!(values, [json!([200.0, 5]), json!([100.0, 5]), json!([100.0, 6])]);
}

#[test]
fn going_back_to_an_older_version_and_forward_again_loses_nothing() {
    let (sandbox, mut editor) = with_gadget();
    let id = editor.create("gadget.box", "Box", json!({ "size": 2 }));
    rebuild(&sandbox, &mut editor, &id, 2, &["-DVERSION=2"]);
    build(&sandbox, "plugins", "gadget", &[]);
    wait_until(&mut editor, |editor| editor.get(&id, "build").is_null());
    rebuild(&sandbox, &mut editor, &id, 3, &["-DVERSION=2"]);
    assert_eq!(editor.get(&id, "width"), 200.0);
}

#[test]
fn a_library_that_appears_is_loaded_and_a_reload_keeps_its_place() {
    let (sandbox, mut editor) = with_gadget();
    build(&sandbox, "plugins", "late", &[]);
    wait_until(&mut editor, |editor| runs(editor, "late"));
    let before = [editor.ask("types"), editor.ask("commands")];
    ["gadget", "core.objects"].into_iter().for_each(|id| tell(&mut editor, "reload", id));
    assert_eq!([editor.ask("types"), editor.ask("commands")], before);
}

#[test]
fn a_clean_build_and_a_link_to_another_folder_both_reload() {
    let (sandbox, mut editor) = with_gadget();
    let id = editor.create("gadget.box", "Box", json!({}));
    std::fs::remove_dir_all(sandbox.path("plugins")).unwrap();
    assert_eq!(editor.get(&id, "build"), 1);
    build(&sandbox, "target", "gadget", &["-DBUILD=2"]);
    std::fs::create_dir(sandbox.path("plugins")).unwrap();
    std::os::unix::fs::symlink(library_path(&sandbox, "target/gadget"), library_path(&sandbox, "plugins/gadget"))
        .unwrap();
    wait_until(&mut editor, |editor| editor.get(&id, "build") == 2);
    build(&sandbox, "target", "gadget", &["-DBUILD=3"]);
    wait_until(&mut editor, |editor| editor.get(&id, "build") == 3);
}

#[test]
#[cfg(target_os = "linux")]
fn a_plugin_finds_the_libraries_beside_it() {
    let sandbox = Sandbox::default();
    sandbox.write("plugins/engine.c", "int neighbour(void) { return 42; }");
    Run::of(sandbox.command("cc").args(["-shared", "-fPIC", "plugins/engine.c", "-o", "plugins/libengine.so"]))
        .exits(0);
    build(&sandbox, "plugins", "gadget", &["-DBUILD=neighbour()", "-Lplugins", "-lengine", "-Wl,-rpath,$ORIGIN"]);
    let mut editor = start(&sandbox);
    let id = editor.create("gadget.box", "Box", json!({}));
    assert_eq!(editor.get(&id, "build"), 42);
}

#[test]
fn the_old_build_runs_on_through_every_kind_of_broken_new_one() {
    let (sandbox, mut editor) = with_gadget();
    let id = editor.create("gadget.box", "Box", json!({}));
    let (path, whole) = (library_path(&sandbox, "plugins/gadget"), compile(&sandbox, "gadget", &["-DBUILD=2"]));
    let zeroed = |from: usize, to: usize| [&whole[..from], &vec![0; to - from], &whole[to..]].concat();
    let broken = [
        Vec::new(),
        whole[..100].to_vec(),
        whole[..whole.len() / 2].to_vec(),
        whole[..whole.len() - 1].to_vec(),
        zeroed(whole.len() / 2, whole.len()),
        zeroed(4096, whole.len()),
        zeroed(4096, 8192),
        compile(&sandbox, "gadget", &["-DON_OPEN=abort()"]),
        compile(&sandbox, "gadget", &["-DON_START=return mq_fail(ctx, \"no licence\")"]),
        compile(&sandbox, "gadget", &["-DON_START=return MQ_PANICKED"]),
        compile(&sandbox, "gadget", &["-DABI=99"]),
        compile(&sandbox, "gadget", &["-DNEEDS=\"gadget\""]),
    ];
    for bytes in broken {
        let failures = |editor: &Rpc| editor.stderr().matches("gadget was not reloaded, and runs on as it was").count();
        let before = failures(&editor);
        std::fs::write(&path, bytes).unwrap();
        wait_until(&mut editor, |editor| {
            assert_eq!(editor.get(&id, "build"), 1);
            failures(editor) > before
        });
    }
    mentions(&editor.stderr(), &["not a whole one", "crashes when it is opened", "no licence", "version 99", "cycle"]);

    let file = std::fs::File::create(&path).unwrap();
    for (index, piece) in whole.chunks(1024).enumerate() {
        file.write_all_at(piece, index as u64 * 1024).unwrap();
        assert!(editor.get(&id, "build").is_number());
    }
    wait_until(&mut editor, |editor| editor.get(&id, "build") == 2);
    assert_eq!(trouble(&mut editor, "gadget"), "");
}

#[test]
fn two_hundred_reloads_of_a_rust_plugin_with_edits_between_lose_nothing() {
    let (sandbox, bytes) = (Sandbox::default(), std::fs::read(library("maquette-test-plugin")).unwrap());
    install(&sandbox, "plugins/test", &bytes);
    let mut editor = start(&sandbox);
    let id = editor.create("test.barrel", "Barrel", json!({}));
    editor.call("select", json!({ "ids": [id] }));
    let copies = sandbox.home().join("libraries");
    let copies = || listing(&copies.join(&listing(&copies)[0])).len();
    let copies_at_first = copies();
    // Changing a message makes a new build, with no compiler.
    let place = bytes.windows(17).position(|text| text == b"failed on purpose").unwrap() as u64;
    let file = std::fs::File::options().write(true).open(library_path(&sandbox, "plugins/test")).unwrap();
    for round in 1..=200 {
        editor.set(&id, "diameter", json!(round * 2));
        let message = format!("is at reload {round:04}");
        file.write_all_at(message.as_bytes(), place).unwrap();
        let answers = |editor: &mut Rpc| editor.refusal("command", json!({ "id": "test.fail" })).contains(&message);
        if round % 20 == 0 {
            wait_until(&mut editor, answers);
        } else {
            tell(&mut editor, "reload", "test");
            assert!(answers(&mut editor));
        }
        assert_eq!(editor.get(&id, "diameter"), f64::from(round * 2));
    }
    assert_eq!((editor.ask("selection"), copies()), (json!([id]), copies_at_first));
    let radii = (1..200).rev().map(|round| json!([f64::from(round)])).chain([json!([0.5]), json!([])]);
    assert_eq!(travel(&mut editor, "undo", "radius"), radii.collect::<Json>());
}

#[test]
fn the_copies_of_a_killed_editor_go_at_the_next_start() {
    let sandbox = Sandbox::default();
    let folders = || listing(&sandbox.home().join("libraries"));
    sandbox.rpc().ask("plugins");
    assert_eq!(folders().len(), 1);
    sandbox.run(["rpc"]).exits(0);
    assert_eq!(folders(), [""; 0]);
}
