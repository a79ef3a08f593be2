//! Tabs, the clipboard, and what is hidden.

use maquette_host::{Host, Options, Overwrite};
use maquette_model::glam::DVec3;
use maquette_model::{Id, Space, Value, names};
use maquette_tests::Sandbox;
use serde_json::json;

use crate::headless::scenes::write_scene;

fn editor(sandbox: &Sandbox) -> Host {
    Host::new(&Options { safeguards: true, ..sandbox.options() }).unwrap()
}

fn cube(host: &Host, name: &str, parent: Option<Id>, x: f64) -> Id {
    let place = Value::from(DVec3::X * x);
    let properties = [("name", name.into()), ("mesh", Value::asset("builtin:cube")), ("position", place)];
    host.create("core.mesh", parent, &properties).unwrap()
}

fn value(host: &Host, id: Id, name: &str) -> Value {
    host.get(id, name, Space::World).unwrap().unwrap()
}

fn listed(host: &Host) -> Vec<String> {
    host.document().world().descendants(None).map(|record| record.name().into()).collect()
}

fn run(host: &Host, command: &str) {
    host.run_command(command, None).unwrap();
}

fn is_drawn(host: &Host, id: Id) -> bool {
    host.stage().get(id).is_some_and(|object| !object.parts.is_empty())
}

#[test]
fn each_tab_has_its_own_objects_history_and_unsaved_mark() {
    let sandbox = Sandbox::default();
    let host = editor(&sandbox);
    cube(&host, "First", None, 0.0);
    host.save(Some(&sandbox.path("first.mq.json")), Overwrite::Never).unwrap();
    let first = host.scene_serial();
    host.in_new_tab(|| host.new_scene()).unwrap();
    let (second, own) = (host.scene_serial(), cube(&host, "Second", None, 0.0));
    assert_eq!(host.scenes().iter().map(|tab| tab.modified).collect::<Vec<_>>(), [false, true]);

    host.open_in_tab(&sandbox.path("first.mq.json")).unwrap();
    assert_eq!((host.scene_serial(), is_drawn(&host, own)), (first, false));
    run(&host, "edit.undo");
    assert!(listed(&host).is_empty());
    host.close_scene(first).unwrap();
    assert_eq!((host.scene_serial(), listed(&host), is_drawn(&host, own)), (second, vec!["Second".into()], true));
}

#[test]
fn a_file_that_cannot_be_opened_makes_no_tab() {
    let sandbox = Sandbox::default();
    let host = editor(&sandbox);
    cube(&host, "Kept", None, 0.0);
    assert!(host.open_in_tab(&sandbox.write("torn.mq.json", "{\"objects\": [")).is_err());
    assert_eq!((host.scenes().len(), listed(&host)), (1, vec!["Kept".into()]));
}

#[test]
fn copies_refer_to_each_other_and_keep_their_references_to_the_outside() {
    let host = editor(&Sandbox::default());
    let [lever, gate, hall] = ["Lever", "Gate", "Hall"].map(|name| cube(&host, name, None, 0.0));
    host.set(&[lever], "opens", Some(gate.into()), Space::Local).unwrap();
    host.set(&[lever], "room", Some(hall.into()), Space::Local).unwrap();
    host.select(&[lever, gate]);
    run(&host, "edit.copy");
    run(&host, "edit.paste");
    let [new_lever, new_gate] = host.selection()[..] else { panic!("two were pasted") };
    assert_ne!(new_gate, gate);
    assert_eq!([value(&host, new_lever, "opens"), value(&host, new_lever, "room")], [new_gate.into(), hall.into()]);
    run(&host, "edit.undo");
    assert_eq!(listed(&host).len(), 3);
}

#[test]
fn a_paste_in_another_editor_keeps_world_poses_and_finds_the_same_assets() {
    let sandbox = Sandbox::default();
    let (from, to) = (editor(&sandbox), editor(&sandbox));
    sandbox.write("levels/deep/keep", "");
    from.save(Some(&sandbox.path("a.mq.json")), Overwrite::Never).unwrap();
    to.save(Some(&sandbox.path("levels/deep/b.mq.json")), Overwrite::Never).unwrap();
    let barrel = cube(&from, "Barrel", Some(cube(&from, "Cart", None, 5.0)), 1.0);
    from.set(&[barrel], "mesh", Some(Value::asset("models/kit.glb#mesh/2")), Space::Local).unwrap();
    from.select(&[barrel]);
    run(&from, "edit.cut");
    assert_eq!(listed(&from), ["Cart"]);

    to.set_clipboard(from.take_copied().unwrap());
    run(&to, "edit.paste");
    let pasted = to.selection()[0];
    assert_eq!(value(&to, pasted, "position"), (DVec3::X * 6.0).into());
    assert_eq!(value(&to, pasted, "mesh"), Value::asset("../../models/kit.glb#mesh/2"));
}

#[test]
fn other_text_on_the_clipboard_is_refused() {
    let host = editor(&Sandbox::default());
    for text in ["", "a shopping list", "{\"a\": 1}", "<p>"] {
        host.set_clipboard(text.into());
        assert!(host.run_command("edit.paste", None).unwrap_err().to_string().contains("clipboard"), "{text}");
    }
    assert_eq!(host.document().step_counts(), (0, 0));
}

#[test]
fn hiding_and_locking_are_inherited_and_isolation_is_no_edit() {
    let host = editor(&Sandbox::default());
    let cart = cube(&host, "Cart", None, 0.0);
    let (barrel, wall) = (cube(&host, "Barrel", Some(cart), 1.0), cube(&host, "Wall", None, 9.0));
    assert!(is_drawn(&host, barrel));
    host.set(&[cart], names::HIDDEN, Some(true.into()), Space::Local).unwrap();
    assert_eq!([barrel, wall].map(|id| is_drawn(&host, id)), [false, true]);
    run(&host, "edit.undo");
    host.set(&[cart], names::LOCKED, Some(true.into()), Space::Local).unwrap();
    assert_eq!((is_drawn(&host, barrel), host.is_pickable(barrel), host.is_pickable(wall)), (true, false, true));

    let steps = host.document().step_counts();
    host.select(&[cart]);
    run(&host, "view.isolate");
    assert_eq!([barrel, wall].map(|id| is_drawn(&host, id)), [true, false]);
    run(&host, "view.isolate");
    assert_eq!((is_drawn(&host, wall), host.document().step_counts()), (true, steps));
}

#[test]
fn what_is_hidden_while_editing_is_still_in_the_level() {
    let sandbox = Sandbox::default();
    let host = editor(&sandbox);
    host.set(&[cube(&host, "Roof", None, 0.0)], names::HIDDEN, Some(true.into()), Space::Local).unwrap();
    host.save(Some(&sandbox.path("house.mq.json")), Overwrite::Never).unwrap();
    assert_eq!(sandbox.run(["info", "house.mq.json", "--json"]).exits(0).json()["triangles"], 12);
}

#[test]
fn a_scene_whose_prefab_needs_migrating_is_saved_under_one_name_after_another() {
    let sandbox = Sandbox::default();
    let loose = json!([{ "@id": "1-1", "@type": "core.mesh", "uv_rotation": 2 }]);
    write_scene(&sandbox, "crate.mq.json", json!([]), loose);
    let host = editor(&sandbox);
    host.create_from_asset(sandbox.path("crate.mq.json").to_str().unwrap(), None).unwrap();
    for name in ["a.mq.json", "b.mq.json", "c.mq.json"] {
        host.save(Some(&sandbox.path(name)), Overwrite::Never).unwrap();
    }
    assert_eq!(sandbox.read("c.mq.json"), sandbox.read("a.mq.json"));
}
