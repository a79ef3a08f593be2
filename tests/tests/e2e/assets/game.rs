//! A small project to work in.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use maquette_host::{Host, Options, Overwrite};
use maquette_model::{Id, Space, Value};
use maquette_stage::{Part, Surface};
use maquette_tests::Sandbox;
use serde_json::{Value as Json, json};

use crate::headless::scenes::TRIANGLE;
use crate::window::designer::eventually;

pub const MAIN: &str = "scenes/main.mq.json";
pub const WALL: &str = "models/wall.obj";
pub const STONE: &str = "textures/stone.png";
pub const MOSS: &str = "materials/moss.material.mq.json";

pub struct Game {
    pub host: Host,
    pub sandbox: Sandbox,
}

/// A glTF file whose `nodes` can use one triangle, as mesh 0, which is in the file `buffer`.
pub fn write_gltf(sandbox: &Sandbox, name: &str, buffer: &str, roots: &[usize], nodes: Json) {
    let corners = [0.0_f32, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0].map(f32::to_le_bytes);
    sandbox.write(Path::new(name).with_file_name(buffer), corners.concat());
    let document = json!({
        "asset": { "version": "2.0" },
        "buffers": [{ "uri": buffer, "byteLength": 36 }],
        "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3" }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "scenes": [{ "nodes": roots }],
        "nodes": nodes,
    });
    sandbox.write(name, document.to_string());
}

pub fn paint(sandbox: &Sandbox, name: &str, colour: [u8; 3]) {
    let mut png = std::io::Cursor::new(Vec::new());
    image::RgbImage::from_pixel(2, 2, image::Rgb(colour)).write_to(&mut png, image::ImageFormat::Png).unwrap();
    sandbox.write(name, png.into_inner());
}

impl Game {
    /// A new project with a model and a red texture, and its first scene open.
    pub fn new() -> Self {
        Self::with(|options| options)
    }

    /// The same, with loading in the background and files watched, as in a window.
    pub fn live() -> Self {
        let game = Self::with(|options| Options { live: true, ..options });
        game.host.work_in_background(|| {});
        game
    }

    pub fn with(options: impl FnOnce(Options) -> Options) -> Self {
        let sandbox = Sandbox::default();
        sandbox.write(WALL, TRIANGLE);
        paint(&sandbox, STONE, [255, 0, 0]);
        let host = Host::new(&options(sandbox.options())).unwrap();
        host.new_project(&sandbox.path("")).unwrap();
        Self { host, sandbox }
    }

    /// The absolute path of a file of the project.
    pub fn at(&self, name: &str) -> Value {
        self.sandbox.path(name).to_str().unwrap().into()
    }

    pub fn attempt(&self, command: &str, arguments: &[(&str, Value)]) -> Result<(), String> {
        self.host.run_command(command, Some(Value::map(arguments.iter().cloned()))).map_err(|error| error.to_string())
    }

    #[track_caller]
    pub fn run(&self, command: &str, arguments: &[(&str, Value)]) {
        self.attempt(command, arguments).unwrap();
    }

    pub fn rename(&self, from: &str, to: &str) -> Result<(), String> {
        self.attempt("asset.move", &[("from", self.at(from)), ("to", self.at(to))])
    }

    #[track_caller]
    pub fn place(&self, asset: &str) -> Id {
        self.host.create_from_asset(self.at(asset).as_str().unwrap(), None).unwrap()
    }

    /// Makes [`MOSS`], with [`STONE`] as its texture, and a wall that wears it.
    pub fn mossy_wall(&self) -> Id {
        self.run("materials.new", &[("name", "moss".into()), ("texture", self.at(STONE))]);
        let wall = self.place(WALL);
        self.host.set(&[wall], "material", Some(self.at(MOSS)), Space::Local).unwrap();
        wall
    }

    /// Saves a scene of these assets, and leaves it closed.
    pub fn write_scene(&self, name: &str, assets: &[&str]) {
        let host = self.sandbox.host();
        for asset in assets {
            host.create_from_asset(self.at(asset).as_str().unwrap(), None).unwrap();
        }
        host.save(Some(&self.sandbox.path(name)), Overwrite::Never).unwrap();
    }

    #[track_caller]
    pub fn save(&self) {
        self.host.save(None, Overwrite::Never).unwrap();
    }

    #[track_caller]
    pub fn text(&self, id: Id, property: &str) -> String {
        self.host.get(id, property, Space::Local).unwrap().unwrap().as_str().unwrap().into()
    }

    /// What an object's first model is made of, once it is on the stage.
    pub fn surface(&self, id: Id) -> Option<Surface> {
        let stage = self.host.stage();
        let Part::Model { prop, .. } = stage.get(id)?.parts.first()? else { return None };
        Some(prop.pieces()[0].shape.surface().clone())
    }

    pub fn texel(&self, id: Id) -> Option<[u8; 3]> {
        self.surface(id)?.base?.bitmap.rgba()[..3].try_into().ok()
    }

    #[track_caller]
    pub fn wait_until(&self, condition: impl Fn() -> bool) {
        assert!(eventually(|| self.host.tick().is_ok() && condition()), "{:?}", self.host.console().take());
    }

    /// Every file of the project, hidden ones too.
    pub fn files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let (mut files, mut folders) = (BTreeMap::new(), vec![self.sandbox.path("")]);
        while let Some(folder) = folders.pop() {
            for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
                match path.is_dir() {
                    true => folders.push(path),
                    false => drop(files.insert(path.clone(), std::fs::read(path).unwrap())),
                }
            }
        }
        files
    }

    /// Another editor finds no problem in any file of the project.
    #[track_caller]
    pub fn is_sound(&self) {
        let run = self.sandbox.run(["check", "."]).exits(0);
        assert!(!run.stderr.contains("warning"), "{}", run.stderr);
    }
}
