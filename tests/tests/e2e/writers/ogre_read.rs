//! Reading OGRE's dotScene files.

use maquette_tests::{Rpc, Sandbox, corpus};
use serde_json::{Value as Json, json};

use crate::headless::expect::{is_near, mentions, near};

/// An editor that has a dotScene file open.
pub struct Opened(pub Rpc);

impl Opened {
    pub fn file(sandbox: &Sandbox, path: &str) -> Self {
        let mut editor = sandbox.rpc();
        editor.open(path);
        Self(editor)
    }

    fn nodes(sandbox: &Sandbox, nodes: &str) -> Self {
        sandbox.write("a.scene", format!("<scene formatVersion='1.1'><nodes>{nodes}</nodes></scene>"));
        Self::file(sandbox, "a.scene")
    }

    #[track_caller]
    pub fn get(&mut self, name: &str, property: &str) -> Json {
        self.ask(name, property, "local")
    }

    #[track_caller]
    pub fn ask(&mut self, name: &str, property: &str, space: &str) -> Json {
        let object = self.0.objects().into_iter().find(|object| object["name"] == name).expect(name);
        self.0.call("get", json!({ "id": object["id"], "property": property, "space": space }))
    }
}

#[test]
#[ignore = "needs MAQUETTE_CORPUS"]
fn real_files_have_their_nodes_poses_and_meshes() {
    let expected: Json = serde_json::from_slice(&std::fs::read(corpus().join("expected.json")).unwrap()).unwrap();
    let files = expected["files"].as_object().unwrap();
    let cases: Vec<_> = files.iter().filter(|(_, case)| case["kind"] == "dotscene").collect();
    assert!(!cases.is_empty());
    let sandbox = Sandbox::default();
    for (path, case) in cases {
        let mut scene = Opened::file(&sandbox, corpus().join(path).to_str().unwrap());
        for (type_id, count) in [("core.mesh", "entities"), ("core.light", "lights"), ("core.camera", "cameras")] {
            assert_eq!(case[count], scene.0.objects().iter().filter(|one| one["type"] == type_id).count(), "{path}");
        }
        for node in case["node_list"].as_array().unwrap() {
            let name = node["name"].as_str().unwrap();
            let found = json!({ "name": name, "world_position": scene.ask(name, "position", "world"),
                "local_rotation_xyzw": scene.get(name, "rotation"), "local_scale": scene.get(name, "scale"),
                "meshes": Vec::from_iter(scene.get(name, "mesh").as_str()) });
            assert!(is_near(&found, node, 1e-5), "{path}: {found} is not {node}");
        }
    }
}

#[test]
fn every_spelling_of_a_rotation_gives_the_same_turn() {
    let spellings = [
        "<rotation qw='0.5' qx='0.5' qy='0.5' qz='0.5'/>",
        "<rotation x='2' y='2' z='2' w='2'/>",
        "<quaternion x='0,5' y='0,5' z='0,5' w='0,5'/>",
        "<rotation axisX='1' axisY='1' axisZ='1' angle='2.0943951'/>",
        "<rotation angleX='90' angleY='90' angleZ='0'/>",
        "<rotation angle='2.0943951'><axis x='1' y='1' z='1'/></rotation>",
        "<rotation><quaternion x='.5' y='.5' z='.5' w='.5'/></rotation>",
    ];
    let nodes: String =
        spellings.iter().map(|one| format!("<node name=\"{}\">{one}</node>", &one[1..].replace('<', ""))).collect();
    let sandbox = Sandbox::default();
    let mut scene = Opened::nodes(&sandbox, &nodes);
    for spelling in spellings {
        near(&scene.get(&spelling.replace('<', ""), "rotation"), json!([0.5, 0.5, 0.5, 0.5]));
    }
}

#[test]
fn nodes_carry_meshes_lights_cameras_planes_and_user_data() {
    let nodes = r"<position x='0' y='1' z='0'/>
        <node name='Tower'><position x='3' y='0' z='4'/>
          <userData><property name='hp' type='INT' data='7'/><property name='solid' type='bool' data='True'/>
            <property name='mesh' data='mine'/></userData>
          <entity name='Walls' meshFile='kit\tower.mesh' static='false'/>
          <light name='Torch' type='spot' powerScale='2'><position x='0' y='5' z='0'/><normal x='0' y='-1' z='0'/>
            <lightRange inner='0.34906585' outer='1.57079633' falloff='1'/></light>
        </node>
        <node name='Old'><lookTarget nodeName='Tower'/><position x='3' y='0' z='0'/>
          <camera fov='40'><clipping nearPlaneDist='2' farPlaneDist='90'/></camera></node>
        <node name='New'><camera fov='0.78539816'/></node>
        <node name='Ground'><plane name='Grass' distance='2' width='8' height='6'><normal x='0' y='1' z='0'/>
          <upVector x='0' y='0' z='-1'/></plane></node>";
    let sandbox = Sandbox::default();
    let mut scene = Opened::nodes(&sandbox, nodes);
    near(&scene.ask("Torch", "position", "world"), json!([3, 6, 4]));
    near(&scene.ask("Grass", "position", "world"), json!([0, 3, 0]));
    let half = 0.5_f64.sqrt();
    let wanted = json!({
        "Tower": { "mesh": "kit/tower.mesh", "hp": 7, "solid": true, "user_mesh": "mine", "ogre_static": null },
        "Torch": { "kind": "spot", "inner_angle": 10, "outer_angle": 45, "rotation": [-half, 0, 0, half] },
        "Old": { "field_of_view": 40, "near": 2, "far": 90 },
        "New": { "field_of_view": 45 },
        "Grass": { "mesh": "builtin:plane", "scale": [8, 1, 6], "rotation": [0, 0, 0, 1] },
    });
    for (name, properties) in wanted.as_object().unwrap() {
        properties
            .as_object()
            .unwrap()
            .iter()
            .for_each(|(property, value)| near(&scene.get(name, property), value.clone()));
    }
    near(&scene.get("Old", "rotation")[3], json!(0));
}

#[test]
fn bad_input_names_the_file_line_and_cause() {
    let deep = format!("<scene>\n{}{}</scene>", "<node>".repeat(1001), "</node>".repeat(1001));
    let cases = [
        ("<scene>\r\n<nodes>\r\n<node><position x='1.#QNAN' y='0' z='0'/></node></nodes></scene>", "line 3", "1.#QNAN"),
        ("<scene><nodes>\n<node>\n<entity name='a'/></node></nodes></scene>", "line 3", "no meshFile"),
        ("<scene><nodes><node>\n<rotation yaw='3'/></node></nodes></scene>", "line 2", "no quaternion"),
        ("<scene>\n<nodes>\n</scene>", "line 3", "</nodes>"),
        ("<scene>\n<nodes>", "line 2", "cut short"),
        ("<scene>\n<node name='a & b'/></scene>", "line 2", "&amp;"),
        ("\n<mesh/>", "line 2", "<scene>"),
        ("<scene>\n<<<<<<< HEAD\n</scene>", "line 2", "conflict"),
        ("", "line 1", "empty"),
        (&deep, "line 2", "1000 deep"),
        (&"<a>".repeat(100_000), "line 1", "1000 deep"),
    ];
    let sandbox = Sandbox::default();
    for (text, line, cause) in cases {
        sandbox.write("bad.scene", text);
        mentions(&sandbox.run(["info", "bad.scene"]).exits(1).stderr, &["bad.scene", line, cause]);
    }
}

#[test]
fn a_file_opens_in_any_usual_encoding() {
    let sandbox = Sandbox::default();
    let text = "\u{feff}<scene>\r\n<nodes><node name='Café'/></nodes></scene>";
    let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &wide, b"<scene><nodes><node name='Caf\xe9'/></nodes></scene>"] {
        sandbox.write("a.scene", bytes);
        assert_eq!(Opened::file(&sandbox, "a.scene").0.names(), ["Café"]);
    }
}

#[test]
fn a_mutated_file_is_refused_at_a_line_or_gives_a_sound_scene() {
    let (original, mut opened) = (include_bytes!("../../../fuzz/seeds/dotscene/yard.scene"), 0);
    for bytes in maquette_tests::mutants(original, &mut fastrand::Rng::with_seed(6)).take(1500) {
        let text = String::from_utf8_lossy(&bytes);
        match maquette_plugin_dotscene::import(&bytes, "yard.scene".as_ref()) {
            Ok((records, _)) => {
                let mut builder = maquette_model::WorldBuilder::default();
                records
                    .into_iter()
                    .for_each(|record| builder.add(record).unwrap_or_else(|error| panic!("{error}: {text}")));
                assert_eq!(builder.finish().unwrap().1, [], "{text}");
                opened += 1;
            }
            Err(error) => assert!(error.message().starts_with("line "), "{error}: {text}"),
        }
    }
    assert!((150..1350).contains(&opened), "{opened} opened");
}
