//! Small glTF files that move, and a scene to play them in.

use maquette_host::{Host, Overwrite, PlayOptions};
use maquette_model::glam::DVec3;
use maquette_model::{Id, Space, Value};
use maquette_stage::Bounds;
use maquette_tests::Sandbox;
use serde_json::{Value as Json, json};

/// A bone `Base` at the origin, a bone `Tip` a metre above it, and a triangle with a corner on each and a third half a
/// metre along Z from the tip. The mesh is rigid on `Tip` until it is [skinned](Self::skinned).
pub struct Arm {
    pub json: Json,
    bytes: Vec<u8>,
}

pub const TIP: usize = 1;

impl Arm {
    pub fn new() -> Self {
        let nodes =
            json!([{ "name": "Base", "children": [TIP] }, { "name": "Tip", "translation": [0, 1, 0], "mesh": 0 }]);
        let json = json!({
            "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }], "nodes": nodes,
            "accessors": [], "bufferViews": [], "animations": [],
        });
        let mut arm = Self { json, bytes: Vec::new() };
        let positions = arm.floats("VEC3", &[0.0, -1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.5]);
        arm.json["meshes"] = json!([{ "primitives": [{ "attributes": { "POSITION": positions } }] }]);
        arm
    }

    /// The corners follow the base, the tip, and both alike. The mesh's own node is far off, which must not matter.
    pub fn skinned(mut self) -> Self {
        let positions = self.floats("VEC3", &[0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 1.0, 0.5]);
        let joints = self.accessor("VEC4", 5121, 3, [0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0].into());
        let weights = self.floats("VEC4", &[1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.5, 0.5, 0.0, 0.0]);
        let unbind =
            [0.0, -1.0].map(|y| maquette_model::glam::Mat4::from_translation([0.0, y, 0.0].into()).to_cols_array());
        let matrices = self.floats("MAT4", unbind.as_flattened());
        self.json["meshes"][0]["primitives"][0]["attributes"] =
            json!({ "POSITION": positions, "JOINTS_0": joints, "WEIGHTS_0": weights });
        self.json["skins"] = json!([{ "joints": [0, TIP], "inverseBindMatrices": matrices }]);
        self.json["nodes"][TIP].as_object_mut().unwrap().remove("mesh");
        self.push("nodes", json!({ "name": "Sleeve", "mesh": 0, "skin": 0, "translation": [50, 0, 0] }));
        self.json["scenes"][0]["nodes"] = json!([0, 2]);
        self
    }

    pub fn clip(
        mut self,
        name: &str,
        (node, path): (usize, &str),
        interpolation: &str,
        times: &[f32],
        values: &[f32],
    ) -> Self {
        let (input, output) =
            (self.floats("SCALAR", times), self.floats(if path == "rotation" { "VEC4" } else { "VEC3" }, values));
        self.json["accessors"][input]["max"] = json!([times.last()]);
        let samplers = json!([{ "input": input, "output": output, "interpolation": interpolation }]);
        let channels = json!([{ "sampler": 0, "target": { "node": node, "path": path } }]);
        self.push("animations", json!({ "name": name, "samplers": samplers, "channels": channels }));
        self
    }

    /// The tip goes along X at a steady pace.
    pub fn slide(self, name: &str, seconds: f32, from: f32, to: f32) -> Self {
        self.clip(name, (TIP, "translation"), "LINEAR", &[0.0, seconds], &[from, 1.0, 0.0, to, 1.0, 0.0])
    }

    pub fn write(&self, sandbox: &Sandbox, name: &str) {
        let (mut json, bin) = (self.json.clone(), name.replace(".gltf", ".bin"));
        json["buffers"] = json!([{ "uri": bin.rsplit('/').next(), "byteLength": self.bytes.len() }]);
        sandbox.write(bin, &self.bytes);
        sandbox.write(name, json.to_string());
    }

    fn floats(&mut self, shape: &str, numbers: &[f32]) -> usize {
        let width =
            [("VEC3", 3), ("VEC4", 4), ("MAT4", 16)].iter().find(|(its, _)| *its == shape).map_or(1, |known| known.1);
        self.accessor(
            shape,
            5126,
            numbers.len() / width,
            numbers.iter().flat_map(|number| number.to_le_bytes()).collect(),
        )
    }

    fn accessor(&mut self, shape: &str, component: u32, count: usize, bytes: Vec<u8>) -> usize {
        let view =
            self.push("bufferViews", json!({ "buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len() }));
        self.bytes.extend(bytes);
        self.push("accessors", json!({ "bufferView": view, "componentType": component, "count": count, "type": shape }))
    }

    fn push(&mut self, list: &str, item: Json) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }
}

pub const LEVEL: &str = "level.mq.json";

/// A saved scene, in a host in this process.
pub struct Studio {
    pub host: Host,
    pub sandbox: Sandbox,
}

impl Studio {
    pub fn new() -> Self {
        let sandbox = Sandbox::default();
        let host = sandbox.host();
        host.save(Some(&sandbox.path(LEVEL)), Overwrite::Never).unwrap();
        Self { host, sandbox }
    }

    /// With one object that plays `arm.gltf`.
    pub fn with(arm: &Arm, sheet: &str) -> (Self, Id) {
        let studio = Self::new();
        arm.write(&studio.sandbox, "arm.gltf");
        studio.sandbox.write("arm.anim", sheet);
        let id = studio.animated("arm.gltf", None);
        (studio, id)
    }

    pub fn mesh(&self, asset: &str, parent: Option<Id>) -> Id {
        self.host.create("core.mesh", parent, &[("mesh", Value::asset(asset))]).unwrap()
    }

    pub fn animated(&self, asset: &str, parent: Option<Id>) -> Id {
        let id = self.mesh(asset, parent);
        self.set(id, maquette_skeleton::player::MARKER, true);
        id
    }

    pub fn set(&self, id: Id, name: &str, value: impl Into<Value>) {
        self.host.set(&[id], name, Some(value.into()), Space::Local).unwrap();
    }

    pub fn get(&self, id: Id, name: &str) -> Value {
        self.host.get(id, name, Space::Local).unwrap().unwrap_or_else(|| panic!("there is no {name}"))
    }

    pub fn save(&self) {
        self.host.save(None, Overwrite::Never).unwrap();
    }

    /// Starts play if need be.
    pub fn play(&self, seconds: f64) {
        if !self.host.is_playing() {
            self.host.start_play(PlayOptions::default()).unwrap();
        }
        (0..(seconds * 60.0).round() as u32).for_each(|_| self.host.tick_play().unwrap());
    }

    pub fn bounds(&self) -> Bounds {
        self.host.stage().triangle_bounds().unwrap()
    }

    /// The corners of an object's first triangle, in the world.
    pub fn corners(&self, id: Id) -> [DVec3; 3] {
        self.host.triangles_of(id)[0]
    }

    /// How far along X the arm's tip is.
    pub fn reach(&self, id: Id) -> f64 {
        self.corners(id)[1].x
    }

    /// All that the console and the checks have to say.
    pub fn complaints(&self) -> String {
        let problems: Vec<String> = self.host.problems().into_iter().map(|problem| problem.message).collect();
        let said = self.host.console().take().into_iter().filter(|message| message.level != maquette_host::Level::Info);
        problems.into_iter().chain(said.map(|message| message.text)).collect::<Vec<_>>().join("\n")
    }
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-4, "{found} is not {expected}");
}

#[track_caller]
pub fn assert_at(found: DVec3, expected: [f64; 3]) {
    assert!(found.abs_diff_eq(expected.into(), 1e-4), "{found} is not {expected:?}");
}
