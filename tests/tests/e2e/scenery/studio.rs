//! A scene with the test plugin's types, seen from the front.

use maquette_host::{Host, Options};
use maquette_model::glam::DVec3;
use maquette_model::{Colour, Id, Space, Value};
use maquette_render::{Background, Canvas, Headless, Renderer, Shading, Style};
use maquette_stage::{Bounds, Ray, View};
use maquette_tests::{Sandbox, library};

pub const PLAIN: Style =
    Style { background: Background::Flat(Colour::hex(0)), shading: Shading::Unlit, antialias: false, ..Style::FINAL };

pub struct Studio {
    pub host: Host,
    pub view: View,
    pub size: [u32; 2],
    pub style: Style,
    pub canvas: Canvas,
    renderer: Renderer,
    _headless: Headless,
    pub sandbox: Sandbox,
}

/// Sees X from `from` to `to`, and Y from 0 to 1.
pub fn strip(from: f64, to: f64) -> View {
    View::facing(Bounds { min: DVec3::X * from, max: DVec3::new(to, 1.0, 0.0) }, to - from)
}

pub fn at(x: f64, y: f64) -> Ray {
    Ray { origin: DVec3::new(x, y, 5.0), direction: DVec3::NEG_Z }
}

impl Studio {
    /// One that sees so many square metres along X, at eight pixels a metre.
    pub fn new(metres: u32) -> Self {
        Self::with(metres, false)
    }

    /// The same, and if it is `live` it follows changes on disk.
    pub fn with(metres: u32, live: bool) -> Self {
        let (sandbox, headless) = (Sandbox::default(), Headless::new().unwrap());
        let host = Host::new(&Options {
            libraries: vec![library("maquette-test-plugin")],
            safeguards: true,
            live,
            ..sandbox.options()
        })
        .unwrap();
        let scene = sandbox.write("scene.mq.json", r#"{"format": "maquette-scene", "version": 1, "objects": []}"#);
        host.open(&scene).unwrap();
        let renderer = Renderer::new(headless.gl()).unwrap();
        let (view, size, canvas) = (strip(0.0, metres.into()), [metres * 8, 8], renderer.canvas().unwrap());
        Self { host, view, size, style: PLAIN, canvas, renderer, _headless: headless, sandbox }
    }

    pub fn add(&self, type_id: &str, properties: &[(&str, Value)]) -> Id {
        self.host.create(type_id, None, properties).unwrap()
    }

    pub fn set(&self, id: Id, name: &str, value: impl Into<Value>) {
        self.host.set(&[id], name, Some(value.into()), Space::Local).unwrap();
    }

    /// Says whether anything had to be drawn.
    pub fn draw(&mut self) -> bool {
        let stage = self.host.stage_for(&self.view, self.size);
        self.renderer.draw(&mut self.canvas, &stage, &self.view, self.size, &self.style).unwrap()
    }

    /// Each pixel as 0xRRGGBB.
    pub fn pixels(&mut self) -> Vec<u32> {
        self.draw();
        self.canvas.pixels().as_chunks().0.iter().map(|&pixel| u32::from_be_bytes(pixel) >> 8).collect()
    }

    /// The colour in the middle of each metre.
    pub fn colours(&mut self) -> Vec<u32> {
        let width = self.size[0] as usize;
        self.pixels()[width * 4..width * 5].iter().copied().skip(4).step_by(8).collect()
    }

    pub fn picked(&self, x: f64, y: f64) -> Option<Id> {
        self.host.pick(at(x, y), &|_| true).map(|hit| hit.id)
    }

    /// Runs the program, with the same plugins.
    pub fn run(&self, arguments: &[&str]) {
        let plugin = library("maquette-test-plugin");
        self.sandbox.write(format!("lent/{}", plugin.file_name().unwrap().display()), std::fs::read(&plugin).unwrap());
        self.sandbox.run([arguments, &["--plugin-dir", "lent"]].concat()).exits(0);
    }

    /// What has been logged since this was last called.
    pub fn log(&self) -> Vec<String> {
        self.host.console().take().into_iter().map(|message| message.text.trim_start_matches("test: ").into()).collect()
    }
}
