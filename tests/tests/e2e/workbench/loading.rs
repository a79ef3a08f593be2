//! Models that load in the background.

use maquette_model::Value;

use super::tasks::with_test_plugin;
use crate::headless::scenes::info;
use crate::window::designer::{Designer, SLAB, eventually};

/// With a crate, a model that does not end until there is a file `go`, and a slab that is queued behind that.
fn held_up() -> Designer {
    let mut designer = with_test_plugin();
    for (file, contents) in [("statue.slow", "anything"), ("slab.obj", SLAB)] {
        designer.sandbox.write(file, contents);
        designer.host().create("core.mesh", None, &[("mesh", Value::asset(file))]).unwrap();
        assert_eq!(designer.host().stage().triangles(), 12);
    }
    assert!(eventually(|| designer.sandbox.path("begun").exists()));
    designer.settle();
    designer
}

/// How many objects take up room, which a placeholder does.
fn shown(designer: &Designer) -> usize {
    let ids: Vec<_> = designer.host().document().world().records().map(|record| record.id).collect();
    ids.into_iter().filter(|&id| designer.host().bounds_of(&[id]).is_some()).count()
}

#[test]
fn a_model_is_named_for_as_long_as_the_scene_waits_for_it() {
    let mut designer = Designer::with_cubes(&[]);
    designer.sandbox.write("slab.obj", SLAB);
    designer.host().create("core.mesh", None, &[("mesh", Value::asset("slab.obj"))]).unwrap();
    assert_eq!(designer.host().stage().triangles(), 0);
    assert_eq!(designer.host().awaited_models(), ["slab.obj"]);
    designer.wait_until(|designer| designer.host().stage().triangles() == 2);
    assert!(designer.host().awaited_models().is_empty() && !designer.sees("Loading slab.obj"));
}

#[test]
fn cancelled_models_show_as_placeholders_and_hold_no_other_up_until_they_are_asked_for() {
    let mut designer = held_up();
    assert_eq!(shown(&designer), 1);
    designer.click("Cancel Loading 2 models");
    assert_eq!(shown(&designer), 3);
    assert!(!designer.host().is_loading_scene_models());

    designer.sandbox.write("other.obj", SLAB);
    designer.host().create("core.mesh", None, &[("mesh", Value::asset("other.obj"))]).unwrap();
    designer.wait_until(|designer| designer.host().stage().triangles() == 14);

    designer.sandbox.write("go", "");
    designer.click("Load 2 models");
    designer.wait_until(|designer| designer.host().stage().triangles() == 16);
    assert!(!designer.sees("Load 2 models"));
}

#[test]
fn an_export_and_play_have_the_models_that_were_cancelled() {
    for exports in [true, false] {
        let mut designer = Designer::with_cubes(&[]);
        designer.sandbox.write("slab.obj", SLAB);
        let (host, copy) = (designer.host(), designer.sandbox.path("copy.glb"));
        host.create("core.mesh", None, &[("mesh", Value::asset("slab.obj"))]).unwrap();
        assert_eq!(host.stage().triangles(), 0);
        host.cancel_loading_models();
        assert_eq!((shown(&designer), host.stage().triangles()), (1, 0));
        if exports {
            host.export(&copy).unwrap();
            assert_eq!(info(&designer.sandbox, "copy.glb")["triangles"], 2);
        } else {
            host.start_play(Default::default()).unwrap();
        }
        designer.wait_until(|designer| designer.host().stage().triangles() == 2);
    }
}

#[test]
fn a_plugin_is_not_told_to_stop_while_its_loader_is_at_work() {
    let designer = held_up();
    let go = designer.sandbox.path("go");
    std::thread::scope(|scope| {
        // Late enough for a stop that did not wait to come first. One that waits passes however late it is.
        scope.spawn(|| {
            std::thread::sleep(std::time::Duration::from_millis(200));
            std::fs::write(&go, "").unwrap();
        });
        designer.host().run_command("plugin.unload", Some(Value::map([("id", "test".into())]))).unwrap();
    });
    let plugins = designer.host().plugins();
    let plugin = plugins.iter().find(|plugin| plugin.id == "test").unwrap();
    assert!(!plugin.is_running() && !plugin.has_panicked(), "{:?}", plugin.stopped());
}

#[test]
fn a_prefab_is_not_pictured_with_a_cancelled_model() {
    let designer = held_up();
    let host = designer.host();
    host.export(&designer.sandbox.path("group.mq.json")).unwrap();
    host.cancel_loading_models();
    assert_eq!(shown(&designer), 3);
    designer.sandbox.write("go", "");
    assert!(host.portrait("group.mq.json").unwrap().err().unwrap().contains("cancelled"));
}
