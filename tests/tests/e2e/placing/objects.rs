//! The colours of volumes, and what a mesh does with a drop.

use maquette_host::{Host, Options};
use maquette_model::glam::DVec3;
use maquette_model::{Colour, Id, Value};
use maquette_stage::{Part, Ray};
use maquette_tests::Sandbox;

use super::yard::Yard;
use crate::window::designer::eventually;

const RED: Colour = Colour::hex(0xff0000);

fn in_project(sandbox: &Sandbox) -> Host {
    sandbox.write("maquette.toml", "");
    sandbox.host().save(Some(&sandbox.path("a.mq.json")), maquette_host::Overwrite::Never).unwrap();
    let host = Host::new(&Options { live: true, ..sandbox.options() }).unwrap();
    host.open(&sandbox.path("a.mq.json")).unwrap();
    host
}

fn volume(host: &Host, kind: &str) -> Id {
    host.create("core.volume", None, &[("kind", kind.into())]).unwrap()
}

/// The colour of its faces, which must be translucent.
fn shown(host: &Host, id: Id) -> Colour {
    host.tick().unwrap();
    let stage = host.stage();
    let Some(Part::Model { tint, guide: true, .. }) = stage.get(id).unwrap().parts.first() else { panic!("no faces") };
    assert!(tint.0[3] < 0.5);
    tint.with_alpha(1.0)
}

#[test]
fn a_volume_has_the_colour_of_its_kind_unless_it_has_its_own() {
    let yard = Yard::new();
    let [trigger, water, odd] = ["trigger", "Water", "quicksand"].map(|kind| volume(&yard.host, kind));
    assert_eq!([trigger, water].map(|id| shown(&yard.host, id)), [0x5fd0b5, 0x3d8fe0].map(Colour::hex));
    assert_ne!(shown(&yard.host, odd), shown(&yard.host, trigger));
    yard.set(water, "colour", RED);
    assert_eq!(shown(&yard.host, water), RED);
    assert!(yard.host.classes().iter().any(|class| class.name == "quicksand"));
}

#[test]
fn the_projects_file_comes_before_the_users_and_reloads() {
    let sandbox = Sandbox::default();
    std::fs::create_dir_all(sandbox.home()).unwrap();
    std::fs::write(sandbox.home().join("volumes.toml"), "lava = '#00f'\n'deep water' = '#0000ff'").unwrap();
    sandbox.write("volumes.toml", "\u{feff}# Ours\r\nLava = \"#FF0000\"\r\n");
    let host = in_project(&sandbox);
    let [lava, deep] = ["lava", "deep water"].map(|kind| volume(&host, kind));
    assert_eq!([lava, deep].map(|id| shown(&host, id)), [RED, Colour::hex(0x0000ff)]);
    sandbox.write("volumes.toml", "lava = '#00ff00'");
    assert!(eventually(|| shown(&host, lava) == Colour::hex(0x00ff00)));
}

#[test]
fn a_mistake_in_the_file_is_named_by_line_and_costs_nothing_else() {
    for (text, colour) in
        [("kill = '#f00'\nwater = 'wet'", RED), ("kill = '#f00'\nwater = #00f", Colour::hex(0xe5484d))]
    {
        let sandbox = Sandbox::default();
        sandbox.write("volumes.toml", text);
        let host = in_project(&sandbox);
        assert_eq!(shown(&host, volume(&host, "kill")), colour);
        let problems = format!("{:?}", host.problems());
        assert!(problems.contains("volumes.toml: line 2: "), "{problems}");
    }
}

#[test]
fn the_first_version_of_the_file_is_read_and_none_of_a_newer_one() {
    let frozen =
        std::fs::read_to_string(maquette_tests::workspace().join("tests/frozen/v1/project/volumes.toml")).unwrap();
    for (version, water, is_newer) in [(1, 0x0000ff, false), (2, 0x3d8fe0, true)] {
        let sandbox = Sandbox::default();
        sandbox.write("volumes.toml", frozen.replace("version = 1", &format!("version = {version}")));
        let host = in_project(&sandbox);
        assert_eq!(shown(&host, volume(&host, "water")), Colour::hex(water));
        assert_eq!(shown(&host, volume(&host, "lava")) == Colour::hex(0xff4000), !is_newer);
        let problems = format!("{:?}", host.problems());
        assert_eq!(problems.contains("volumes.toml"), is_newer, "{problems}");
        assert_eq!(problems.contains("line 3: the file is in version 2 of the format"), is_newer, "{problems}");
    }
}

#[test]
fn a_command_writes_a_starter_that_reads_back_and_never_replaces_a_file() {
    let sandbox = Sandbox::default();
    std::fs::create_dir_all(sandbox.home()).unwrap();
    std::fs::write(sandbox.home().join("volumes.toml"), "'deep water' = '#0000ff80'").unwrap();
    let host = in_project(&sandbox);
    host.run_command("objects.edit_volume_kinds", None).unwrap();
    let starter = String::from_utf8(sandbox.read("volumes.toml")).unwrap();
    assert!(starter.contains("kill = \"#e5484d\"") && starter.contains("\"deep water\" = \"#0000ff80\""), "{starter}");
    assert!(starter.contains("\nversion = 1\n"), "{starter}");
    let path = sandbox.path("volumes.toml").display().to_string();
    assert!(host.console().take().iter().any(|message| message.text.contains(&path)));
    sandbox.run(["check", "a.mq.json"]).exits(0);

    sandbox.write("volumes.toml", "# mine");
    host.run_command("objects.edit_volume_kinds", None).unwrap();
    assert_eq!(sandbox.read("volumes.toml"), b"# mine");
}

#[test]
fn a_dropped_material_or_image_replaces_what_would_hide_it() {
    let yard = Yard::new();
    let id = yard.cube([0.0; 3]);
    let hit = yard.host.cast(Ray { origin: DVec3::Y, direction: DVec3::NEG_Y }, &|_| true).unwrap();
    let look = || ["material", "texture"].map(|name| yard.host.get(id, name, Default::default()).unwrap().unwrap());
    let file = |value: &Value| value.as_str().unwrap().rsplit('/').next().unwrap().to_owned();
    yard.set(id, "colour", RED);
    assert!(yard.host.drop_on(&hit, "moss.png").unwrap());
    assert_eq!(
        (look().each_ref().map(file), yard.get(id, "colour")),
        (["", "moss.png"].map(String::from), Colour::WHITE)
    );
    assert!(yard.host.drop_on(&hit, "brick.material.mq.json").unwrap());
    assert_eq!(look().each_ref().map(file), ["brick.material.mq.json", ""]);
    yard.undo();
    assert_eq!(look().each_ref().map(file), ["", "moss.png"]);
}
