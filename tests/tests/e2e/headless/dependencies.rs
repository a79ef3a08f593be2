//! The workspace's crates depend on each other one way.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use maquette_tests::{Run, workspace};
use serde_json::Value as Json;

struct Crate {
    name: String,
    /// The top folder that it is in.
    area: String,
    /// Direct dependencies, other than those of its tests.
    needs: Vec<String>,
}

fn crates() -> Vec<Crate> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(workspace()).args(["metadata", "--format-version", "1", "--no-deps", "--offline"]);
    let metadata = Run::of(&mut cargo).exits(0).json();
    let text = |json: &Json| json.as_str().unwrap().to_owned();
    let read = |package: &Json| {
        let manifest = text(&package["manifest_path"]);
        let inside = Path::new(&manifest).strip_prefix(text(&metadata["workspace_root"])).unwrap();
        let needs = package["dependencies"].as_array().unwrap().iter().filter(|one| one["kind"] != "dev");
        Crate {
            name: text(&package["name"]),
            area: inside.iter().next().unwrap().to_str().unwrap().into(),
            needs: needs.map(|one| text(&one["name"])).collect(),
        }
    };
    metadata["packages"].as_array().unwrap().iter().map(read).collect()
}

/// What a crate depends on, directly or through other crates of the workspace.
fn reach<'a>(crates: &'a [Crate], name: &str) -> BTreeSet<&'a str> {
    let direct = crates.iter().filter(|one| one.name == name).flat_map(|one| &one.needs);
    direct.flat_map(|need| reach(crates, need).into_iter().chain([need.as_str()])).collect()
}

fn draws(name: &str) -> bool {
    ["egui", "eframe", "epaint", "three-d", "glow", "glutin", "khronos-egl", "winit"]
        .iter()
        .any(|one| name.starts_with(one))
}

#[test]
fn plugins_and_samples_depend_only_on_the_plugin_api_and_never_on_egui_or_gl() {
    let crates = crates();
    for area in ["plugin-api", "plugins", "samples"] {
        assert!(crates.iter().any(|one| one.area == area), "{area}");
        for one in crates.iter().filter(|one| one.area == area) {
            for need in reach(&crates, &one.name) {
                // A sample may be split into crates, each of which is held to the same rule.
                let is_allowed =
                    |other: &Crate| other.area == "plugin-api" || (area, &*other.area) == ("samples", area);
                let is_outside = crates.iter().any(|other| other.name == need && !is_allowed(other));
                assert!(!is_outside && !draws(need), "{} depends on {need}", one.name);
            }
        }
    }
}

#[test]
fn the_editors_crates_depend_only_on_lower_layers() {
    let layers: [&[&str]; 4] = [
        &["maquette-document", "maquette-merge", "maquette-stage", "maquette-storage"],
        &["maquette-host", "maquette-render"],
        &["maquette-linked", "maquette-shell"],
        &["maquette"],
    ];
    let layer = |name: &str| layers.iter().position(|layer| layer.contains(&name));
    let crates = crates();
    for one in crates.iter().filter(|one| one.area == "editor") {
        assert!(layer(&one.name).is_some(), "give {} a layer", one.name);
        for need in crates.iter().filter(|need| need.area == "editor" && one.needs.contains(&need.name)) {
            assert!(layer(&need.name) < layer(&one.name), "{} depends on {}", one.name, need.name);
        }
        // One crate links plugins in, and only the program is above it.
        let mut linked = crates.iter().filter(|need| need.area == "plugins" && one.needs.contains(&need.name));
        assert!(one.name == "maquette-linked" || linked.next().is_none(), "{} depends on a plugin", one.name);
    }
}

#[test]
fn the_host_has_no_gl_or_egui() {
    let crates = crates();
    let needs = reach(&crates, "maquette-host");
    assert!(needs.contains("maquette-model"));
    assert_eq!(needs.into_iter().find(|need| draws(need)), None);
}
