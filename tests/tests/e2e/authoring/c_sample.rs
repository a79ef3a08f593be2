//! The sample in plain C, and the copy of it that was frozen with its header, which every editor must load.

use std::path::{Path, PathBuf};

use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use maquette_model::glam::DVec3;
use maquette_model::{Space, Value};
use maquette_shell::{Launch, Shell};
use maquette_tests::{Sandbox, workspace};

use super::toolchain::{host_with, include_folder, library_name, make_copy, options_with, validated};

const WAYPOINT: &str = "patrol.waypoint";

fn sample(sandbox: &Sandbox) -> PathBuf {
    make_copy(sandbox, "samples/c-plugin", &include_folder())
}

fn frozen(sandbox: &Sandbox) -> PathBuf {
    make_copy(sandbox, "tests/frozen/abi-1", &workspace().join("tests/frozen/abi-1/include"))
}

#[test]
fn the_sample_adds_a_type_a_window_and_an_exporter() {
    exercise(sample);
}

#[test]
fn the_plugin_frozen_at_abi_1_still_works() {
    exercise(frozen);
}

fn exercise(build: fn(&Sandbox) -> PathBuf) {
    let sandbox = Sandbox::default();
    let folder = build(&sandbox);
    use_the_type_and_the_exporter(&sandbox, &folder);
    use_the_window(&sandbox, &folder);
    validated(&sandbox, &folder.join(library_name("patrol")));
}

fn use_the_type_and_the_exporter(sandbox: &Sandbox, folder: &Path) {
    let host = host_with(sandbox, folder);
    let gate = host.create(WAYPOINT, None, &[("position", DVec3::new(1.5, 0.0, -2.0).into())]).unwrap();
    let values = [("next", gate.into()), ("pace", "run".into()), ("wait", 0.25.into()), ("radius", 3.0.into())];
    let well = host.create(WAYPOINT, None, &values).unwrap();
    let group = host.create("core.group", None, &[]).unwrap();

    assert_eq!(host.get(gate, "wait", Space::Local).unwrap(), Some(2.0.into()));
    assert_eq!([host.supports(gate, "move").unwrap(), host.supports(gate, "scale").unwrap()], [true, false]);
    let refusal = |name, value: Value| host.set(&[gate], name, Some(value), Space::Local).unwrap_err().to_string();
    assert!(refusal("next", gate.into()).contains("cannot lead to itself"));
    assert!(refusal("pace", "fly".into()).contains("walk, run, sneak"));
    assert!(refusal("wait", 601.0.into()).contains("from 0 to 600"));
    assert_eq!(host.stage().sprites().filter(|(_, _, sprite)| sprite.icon == "flag").count(), 2);
    let disc = host.stage().bounds_of([well]).unwrap();
    assert!((disc.max.x - disc.min.x - 6.0).abs() < 0.1, "{disc:?}");

    host.export(&sandbox.path("level.route.csv")).unwrap();
    let table =
        format!("id,x,y,z,radius,wait,pace,next\n{gate},1.5,0,-2,0.5,2,walk,\n{well},0,0,0,3,0.25,run,{gate}\n");
    assert_eq!(String::from_utf8(sandbox.read("level.route.csv")).unwrap(), table);
    assert_eq!(host.console().take(), []);

    host.reparent(&[well], Some(group), None).unwrap();
    host.export(&sandbox.path("level.route.csv")).unwrap();
    assert!(host.console().take()[0].text.ends_with("relative to a parent: 1"));
}

fn use_the_window(sandbox: &Sandbox, folder: &Path) {
    // The tree and the properties panel would show the same names.
    let mut options = options_with(sandbox, folder);
    options.without.extend(["core.tree".into(), "core.properties".into()]);
    let launch = Launch { options, file: None, remote: Some(Box::new(|_| ())) };
    let mut window =
        Harness::builder().with_size([1360.0, 820.0]).build_eframe(|context| Shell::new(context, launch).unwrap());
    window.state().host().run_command("window.patrol.waypoints", None).unwrap();
    window.run_steps(4);
    window.get_by_label("Waypoints in this scene: 0");

    window.get_by_label("Add waypoint").click();
    window.run_steps(4);
    window.get_by_label("Waypoints in this scene: 1");
    assert_eq!(window.state().host().selection().len(), 1);

    let gate = window.state().host().create(WAYPOINT, None, &[("name", "North gate".into())]).unwrap();
    window.run_steps(4);
    window.get_by_label("North gate").click();
    window.run_steps(4);
    assert_eq!(window.state().host().selection(), [gate]);

    window.state().host().run_command("edit.undo", None).unwrap();
    window.run_steps(4);
    assert!(window.query_by_label("North gate").is_none());
}
