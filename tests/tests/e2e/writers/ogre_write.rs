//! Writing OGRE's dotScene files, as libxml2 and OGRE's mesh converter read them.

use maquette_tests::{Run, Sandbox};
use serde_json::json;

use super::ogre_read::Opened;
use super::{AWKWARD, convert, room, with_scene};
use crate::headless::expect::{mentions, near};
use crate::headless::scenes::{info, text};

#[track_caller]
fn find(sandbox: &Sandbox, file: &str, place: &str) -> String {
    let run = Run::of(sandbox.command("xmllint").args(["--xpath", &format!("string({place})"), file])).exits(0);
    run.stdout.trim_end_matches('\n').into()
}

/// Looks in the first mesh of `a.scene`.
#[track_caller]
fn in_mesh(sandbox: &Sandbox, place: &str) -> String {
    let mesh = find(sandbox, "a.scene", "//entity/@meshFile");
    Run::of(sandbox.command("OgreXMLConverter").args(["-q", &mesh, "mesh.xml"])).exits(0);
    find(sandbox, "mesh.xml", place)
}

#[test]
fn a_model_keeps_its_vertex_colours_under_a_tint() {
    let tint = json!({ "colour": [1.0, 0.0, 1.0, 1.0] });
    let sandbox =
        with_scene(json!([{ "@id": "1-1", "@type": "core.mesh", "mesh": { "asset": "a.obj" }, "colour": tint }]));
    sandbox.write("a.obj", "v 0 0 0 1 1 0\nv 1 0 0 1 1 0\nv 0 1 0 1 1 0\nf 1 2 3\n");
    convert(&sandbox, "a.scene", &[]);
    let colour: Vec<f64> = in_mesh(&sandbox, "//colour_diffuse/@value").split(' ').flat_map(str::parse).collect();
    assert!(colour[0] > 0.5 && colour[1..] == [0.0, 0.0, 1.0], "{colour:?}");
    mentions(&text(&sandbox, "a.mq.material"), &["diffuse vertexcolour"]);
}

#[test]
fn a_scene_has_its_nodes_and_meshes_and_comes_back() {
    let sandbox = with_scene(room());
    convert(&sandbox, "a.scene", &[]);
    let find = |place| find(&sandbox, "a.scene", place);
    assert_eq!(find("/scene/nodes/node[@name='Room']/node[@name='Chest']/position/@z"), "-2");
    assert_eq!(find("//property[@name='gold'][@type='int']/@data"), "-5");
    assert!(find("//light[@type='spot']/lightRange/@outer").starts_with("1.5707"), "across the whole cone");
    assert_eq!(in_mesh(&sandbox, "concat(//submesh/@material, ' ', count(//face))"), "a/1 12");
    assert_eq!(in_mesh(&sandbox, "count(//position[@x=0.5 or @x=-0.5])"), "24");
    mentions(&text(&sandbox, "a.mq.material"), &["material a/1", "diffuse 1 0.5 0 1"]);

    let (before, after) = (info(&sandbox, "a.mq.json"), info(&sandbox, "a.scene"));
    ["types", "triangles", "bounds"].into_iter().for_each(|key| near(&after[key], before[key].clone()));
    let (mut before, mut after) = (Opened::file(&sandbox, "a.mq.json"), Opened::file(&sandbox, "a.scene"));
    let kept = [
        ("Chest", &["mesh", "colour", "gold", "position"][..]),
        ("Lamp", &["kind", "intensity", "range", "inner_angle", "outer_angle"]),
        ("Eye", &["field_of_view", "near", "far"]),
    ];
    for (name, properties) in kept {
        properties.iter().for_each(|property| near(&after.get(name, property), before.get(name, property)));
    }
}

#[test]
fn a_teams_colour_comes_back_as_a_colour() {
    let sandbox = with_scene(json!([{ "@id": "1-1", "@type": "core.mesh", "name": "Flag" }]));
    let mut before = Opened::file(&sandbox, "a.mq.json");
    before.0.call("set", json!({ "ids": ["1-1"], "property": "team", "value": [1, 0.5, 0, 1] }));
    before.0.call("save", json!({}));
    convert(&sandbox, "a.scene", &[]);
    near(&Opened::file(&sandbox, "a.scene").get("Flag", "team"), json!([1, 0.5, 0, 1]));
}

#[test]
fn text_stays_text_and_what_does_not_fit_is_reported() {
    let sandbox = with_scene(json!([
        { "@id": "1-1", "@type": "core.group", "name": AWKWARD, "big": 1_i64 << 40, "loot": { "list": [1, "a\"b"] },
          "bulk": { "blob": { "0,0,0": "AA==", "element_size": 1 } }, "ogre_node_xml": "</node><node>" },
        { "@id": "1-2", "@type": "core.group", "name": "Twin", "scale": [1.0, 3.0, 1.0] },
        { "@id": "1-3", "@type": "core.mesh", "name": "Twin", "@parent": "1-2",
          "rotation": { "quat": [0.6, 0.0, 0.0, 0.8] } },
    ]));
    let warnings = convert(&sandbox, "a.scene", &[]);
    mentions(
        &warnings,
        &["control characters", "\"big\"", "\"loot\"", "\"bulk\"", "ogre_node_xml", "unique", "unevenly"],
    );
    let (find, held) = (|place| find(&sandbox, "a.scene", place), AWKWARD.replace(['\0', '\x1b'], "\u{fffd}"));
    assert_eq!(find("//node/@name"), held);
    assert_eq!(find("//property[@name='loot']/@data"), r#"[1, "a\"b"]"#);
    assert_eq!(find("//node[@name='Twin']/node/@name"), "Twin (2)");
    assert_eq!(Opened::file(&sandbox, "a.scene").0.names(), [&held, "Twin", "Twin"]);
}

#[test]
fn what_the_editor_cannot_show_goes_back_to_ogre() {
    let sandbox = Sandbox::default();
    let scene = "<scene formatVersion='1.0'><nodes>
        <node name='Robot'><entity name='Body' meshFile='robot.mesh' material='Tin' castShadows='false'/>
          <particleSystem name='Smoke' template='Puff'/></node>
        <node name='Lamp'><position x='0' y='9' z='0'/><light powerScale='2'><colourSpecular r='1' g='0' b='0'/>
          <lightAttenuation range='50' constant='1' linear='0.25' quadratic='0'/></light></node></nodes>
        <environment><fog mode='exp'/><colourAmbient r='0.25' g='0.5' b='1'/></environment>
        <userData><property name='music' data='calm'/></userData></scene>";
    sandbox.write("old.scene", scene);
    mentions(&sandbox.run(["convert", "old.scene", "a.mq.json"]).exits(0).stderr, &["<particleSystem> is not shown"]);
    convert(&sandbox, "a.scene", &[]);
    sandbox.run(["convert", "a.scene", "b.scene"]).exits(0);
    let wanted = [
        ("//entity[@name='Body'][@material='Tin'][@castShadows='false']/@meshFile", "robot.mesh"),
        ("//node[@name='Robot']/particleSystem/@template", "Puff"),
        ("//light[colourSpecular/@r=1][lightAttenuation[@range=50][@linear=0.25]]/@powerScale", "2"),
        ("/scene/environment[fog/@mode='exp']/colourAmbient/@g", "0.5"),
        ("/scene/userData/property[@name='music']/@data", "calm"),
        ("count(//node)", "2"),
    ];
    for (file, (place, value)) in ["a.scene", "b.scene"].into_iter().flat_map(|file| wanted.map(|one| (file, one))) {
        assert_eq!(find(&sandbox, file, place), value, "{place} in {file}");
    }
}

#[test]
fn with_z_up_a_camera_still_looks_the_same_way() {
    let sandbox = with_scene(json!([{ "@id": "1-1", "@type": "core.camera" }]));
    sandbox.write("maquette.toml", "[export.ogre]\nformat = \"scene\"\nfolder = \"out\"\nup = \"z\"\n");
    sandbox.run(["export", "."]).exits(0);
    let turn: f64 = find(&sandbox, "out/a.scene", "//node[camera]/rotation/@qx").parse().unwrap();
    near(&json!(turn), json!(0.5_f64.sqrt()));
}
