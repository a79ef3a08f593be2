//! Types and components from a project's `types.toml`.

use maquette_host::Host;
use maquette_model::glam::{DQuat, DVec3, dvec2};
use maquette_model::{Colour, Property, Space, Value};
use maquette_tests::{Sandbox, workspace};

use super::{complaints, get, live_host, open_empty, set, tick_until, undo};

const CRATE: &str = "[[type]]\nid = \"game.crate\"\n";

fn project(sandbox: &Sandbox, host: Host, types: impl AsRef<[u8]>) -> Host {
    sandbox.write("maquette.toml", "");
    sandbox.write("types.toml", types);
    open_empty(sandbox, host)
}

/// What `game.crate` declares besides its name and pose.
fn properties(host: &Host) -> Option<Vec<Property>> {
    Some(host.types().iter().find(|one| one.id.as_str() == "game.crate")?.properties[4..].to_vec())
}

#[test]
fn each_kind_of_property_is_declared_in_the_order_of_the_file() {
    let types = r##"[type.properties]
        solid = true
        mass = { default = 2, min = 0.5, max = 10, unit = "kg", help = "Weight" }
        coins = { kind = "int", min = 1.0 }
        note = "Fragile"
        wood = { choices = ["oak", "pine"] }
        slot = [1, 2.5]
        push = [0, 1, 0]
        lid = { kind = "quat", default = [0, 90, 0] }
        paint = { kind = "colour", default = "#f80" }
        owner = { kind = "ref" }
        stamp = { asset_kind = "image", default = 'art\stamp.png' }"##;
    let expected = [
        Property::bool("solid", true),
        Property::number("mass", 2.0).range(0.5..=10.0).unit("kg").help("Weight"),
        Property::int("coins", 1).at_least(1.0),
        Property::text("note", "Fragile"),
        Property::choice("wood", &["oak", "pine"]),
        Property::new("slot", dvec2(1.0, 2.5)),
        Property::vec3("push", DVec3::Y),
        Property::new("lid", DQuat::from_rotation_y(90_f64.to_radians())),
        Property::colour("paint", Colour::hex(0xff8800)),
        Property::object("owner"),
        Property::asset("stamp", "image", "art/stamp.png"),
    ];
    let plain = format!("{CRATE}{types}");
    let windows = format!("\u{feff}{}", plain.replace('\n', "\r\n"));
    let wide = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [plain.into_bytes(), windows.into_bytes(), wide] {
        let sandbox = Sandbox::default();
        let host = project(&sandbox, sandbox.host(), bytes);
        assert_eq!(complaints(&host), [""; 0]);
        assert_eq!(properties(&host).unwrap(), expected);
    }
}

#[test]
fn a_mistake_names_the_file_the_line_and_the_cause() {
    let mistakes = [
        ("color = \"#fff\"", 3, "unknown key `color`"),
        ("colour = \"red\"", 3, "`colour` must be a colour"),
        ("version = 0", 3, "`version` must be 1 or more"),
        ("tint = \"#fff\"", 3, "`tint` needs a `model`"),
        ("label = Crate", 3, "quoted"),
        ("[[type]]\nlabel = \"Box\"", 3, "has no `id`"),
        ("[[type]]\nid = \"game.crate\"", 4, "already in use"),
        ("[[types]]", 3, "unknown key `types`"),
        ("[[component]]\nid = \"a/b\"", 4, "must be a short name"),
        ("[[component]]\nid = \"a\"\nmodel = \"a.glb\"", 5, "unknown key `model`"),
        ("[type.properties]\nscale = 1", 4, "the editor's own property"),
        ("[type.properties]\na = { unit = \"m\" }", 4, "needs a `kind`"),
        ("[type.properties]\na = { kind = \"float\" }", 4, "unknown kind \"float\""),
        ("[type.properties]\na = { default = true, min = 0 }", 4, "cannot have `min`"),
        ("[type.properties]\na = nan", 4, "finite"),
        ("[type.properties.a]\nmax = 3\ndefault = 4", 5, "above `max`"),
        ("[type.properties.a]\nkind = \"int\"\ndefault = 1.5", 5, "whole number"),
        ("[type.properties.a]\nkind = \"int\"\nmin = 2\nmax = 1", 5, "`max` is only 1"),
        ("[type.properties.a]\nchoices = [\"x\"]\ndefault = \"y\"", 5, "not one of the choices"),
        ("[type.properties.a]\ndefault = 1\nformer_names = [\"b\"]", 5, "add `version = 2`"),
    ];
    let sandbox = Sandbox::default();
    let host = project(&sandbox, sandbox.host(), CRATE);
    for (text, line, cause) in mistakes {
        sandbox.write("types.toml", format!("{CRATE}{text}"));
        let reload = host.run_command("plugin.reload", Some(Value::map([("id", "core.declared".into())])));
        let message = reload.expect_err(text).to_string();
        assert!(message.contains(&format!("types.toml: line {line}: ")) && message.contains(cause), "{message}");
    }
}

#[test]
fn a_type_shows_its_model_or_else_its_icon_from_any_folder_of_the_project() {
    let sandbox = Sandbox::default();
    sandbox.write("models/shard.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    let types = "model = 'models/shard.obj'\nmodel_scale = 2\nmodel_offset = [0, 1, 0]\n\
                 [[type]]\nid = 'game.key'\nicon = 'key'\ncolour = '#ff0000'";
    let host = project(&sandbox, sandbox.host(), format!("{CRATE}{types}"));
    host.open(&sandbox.write("levels/one.mq.json", sandbox.read("empty.mq.json"))).unwrap();
    let [_, key] = ["game.crate", "game.key"].map(|id| host.create(id, None, &[]).unwrap());
    let stage = host.stage();
    assert_eq!(stage.triangle_bounds().unwrap().max, DVec3::new(2.0, 3.0, 0.0));
    let sprites: Vec<_> = stage.sprites().map(|(id, _, sprite)| (id, sprite.icon.as_str(), sprite.colour)).collect();
    assert_eq!(sprites, [(key, "key", Colour::hex(0xff0000))]);
}

#[test]
fn saving_the_file_reloads_it_and_a_mistake_keeps_the_last_good_types() {
    let sandbox = Sandbox::default();
    sandbox.write("maquette.toml", "");
    let host = open_empty(&sandbox, live_host(&sandbox));
    sandbox.write("types.toml", format!("{CRATE}properties.mass = 1"));
    tick_until(&host, || properties(&host).is_some());
    let id = host.create("game.crate", None, &[]).unwrap();
    set(&host, id, "mass", 5.0);

    sandbox.write("types.toml", format!("{CRATE}properties.mass = "));
    tick_until(&host, || complaints(&host).iter().any(|message| message.contains("types.toml: line 3")));
    assert_eq!(properties(&host).unwrap(), [Property::number("mass", 1.0)]);

    sandbox.write("types.toml", format!("{CRATE}properties.mass = 1\nproperties.solid = true"));
    tick_until(&host, || host.get(id, "solid", Space::Local).unwrap().is_some());
    assert_eq!(get::<f64>(&host, id, "mass"), 5.0);
    undo(&host);
    assert_eq!(get::<f64>(&host, id, "mass"), 1.0);
}

#[test]
fn values_follow_new_ids_and_names_in_types_and_components() {
    let sandbox = Sandbox::default();
    let old = "[[type]]\nid = 'game.box'\nproperties.weight = 1\n[[component]]\nid = 'game.life'\nproperties.hp = 3";
    let host = project(&sandbox, sandbox.host(), old);
    let values = [("weight", 7.0.into()), ("+game.life", true.into()), ("game.life/hp", 9.0.into())];
    let id = host.create("game.box", None, &values).unwrap();
    host.export(&sandbox.path("old.mq.json")).unwrap();

    let new = "version = 2\nformer_ids = ['game.box']\nproperties.mass = { default = 1, former_names = ['weight'] }\n\
               [[component]]\nid = 'game.health'\nversion = 2\nformer_ids = 'game.life'\n\
               properties.points = { default = 3, former_names = ['hp'] }";
    let host = project(&sandbox, sandbox.host(), format!("{CRATE}{new}"));
    host.open(&sandbox.path("old.mq.json")).unwrap();
    let record = host.document().world().record(id).cloned().unwrap();
    let stored: Vec<_> = record.properties.iter().map(|(name, value)| (name.as_str(), value.clone())).collect();
    assert_eq!(record.type_id.as_str(), "game.crate");
    assert_eq!(stored, [("+game.health", Value::Int(2)), ("game.health/points", 9.0.into()), ("mass", 7.0.into())]);
}

#[test]
fn the_manuals_examples_load() {
    let manual = std::fs::read_to_string(workspace().join("docs/declared-types.md")).unwrap();
    let examples: String = manual.split("```toml").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    let sandbox = Sandbox::default();
    let host = project(&sandbox, sandbox.host(), examples);
    assert_eq!(complaints(&host), [""; 0]);
    host.create("game.chest", None, &[("+game.health", true.into())]).unwrap();
}
