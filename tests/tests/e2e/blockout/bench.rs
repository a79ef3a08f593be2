//! An editor with no window, a pointer in one viewport, and ways to measure what was built.

use std::collections::HashMap;

use maquette_host::{Host, Level, Overlay, PointerInput, ToolInput, ToolOutput, plain_json};
use maquette_model::glam::{DQuat, DVec2, DVec3};
use maquette_model::visual::Projection;
use maquette_model::{Id, Space, Value};
use maquette_stage::View;
use maquette_tests::Sandbox;
use serde_json::{Value as Json, json};

const SIZE: DVec2 = DVec2::new(1600.0, 1200.0);

pub struct Bench {
    pub host: Host,
    pub view: View,
    /// The modifiers that are held.
    pub keys: PointerInput,
    pub sandbox: Sandbox,
}

impl Default for Bench {
    /// It looks at the origin from above, the front and the right.
    fn default() -> Self {
        let (sandbox, rotation) = (Sandbox::default(), DQuat::from_rotation_y(0.5) * DQuat::from_rotation_x(-0.6));
        let view = View {
            position: rotation * DVec3::Z * 25.0,
            rotation,
            projection: Projection::Perspective(1.0),
            near: 0.1,
            far: 500.0,
        };
        let host = sandbox.host();
        host.tick().unwrap();
        Self { host, view, keys: PointerInput::default(), sandbox }
    }
}

impl Bench {
    /// Orthographically, from the side that `axis` points to.
    pub fn look_from(&mut self, axis: DVec3) {
        let rotation = DQuat::from_rotation_arc(DVec3::Z, axis);
        self.view = View { position: axis * 50.0, rotation, projection: Projection::Orthographic(30.0), ..self.view };
    }

    fn attempt(&self, id: &str, arguments: &Json) -> maquette_host::Result {
        self.host.run_command(id, Some(plain_json::from_json(arguments)?))?;
        self.host.tick().map(drop)
    }

    #[track_caller]
    pub fn run(&self, id: &str, arguments: Json) {
        self.attempt(id, &arguments).unwrap();
    }

    #[track_caller]
    pub fn order(&self, id: &str) {
        self.run(id, json!({}));
    }

    #[track_caller]
    pub fn refusal(&self, id: &str, arguments: Json) -> String {
        self.attempt(id, &arguments).unwrap_err().to_string()
    }

    /// Runs a command that selects what it makes.
    #[track_caller]
    pub fn make(&self, id: &str, arguments: Json) -> Id {
        self.run(id, arguments);
        self.selected()
    }

    #[track_caller]
    pub fn shape(&self, shape: &str, from: [f64; 3], to: [f64; 3]) -> Id {
        self.make("blockout.add", json!({"shape": shape, "from": from, "to": to}))
    }

    #[track_caller]
    pub fn selected(&self) -> Id {
        *self.host.selection().last().expect("something is selected")
    }

    pub fn objects(&self) -> Vec<Id> {
        self.host.document().world().descendants(None).map(|record| record.id).collect()
    }

    #[track_caller]
    pub fn set(&self, id: Id, name: &str, value: impl Into<Value>) {
        self.host.set(&[id], name, Some(value.into()), Space::World).unwrap();
        self.host.tick().unwrap();
    }

    /// In world space.
    #[track_caller]
    pub fn get(&self, id: Id, name: &str) -> Json {
        plain_json::to_json(&self.host.get(id, name, Space::World).unwrap().unwrap())
    }

    #[track_caller]
    pub fn position(&self, id: Id) -> [f64; 3] {
        serde_json::from_value::<[f64; 3]>(self.get(id, "position")).unwrap().map(rounded)
    }

    /// The least and greatest corner of its own triangles.
    pub fn extent(&self, id: Id) -> [[f64; 3]; 2] {
        let corners = self.host.triangles_of(id).concat();
        [DVec3::min, DVec3::max].map(|most| corners.iter().copied().reduce(most).unwrap().to_array().map(rounded))
    }

    /// Of its triangles, which must be closed: each edge is walked as often one way as the other.
    #[track_caller]
    pub fn volume(&self, id: Id) -> f64 {
        let (triangles, mut edges) = (self.host.triangles_of(id), HashMap::<_, i32>::new());
        for (from, to) in triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]) {
            let [from, to] = [from, to].map(|corner| (corner + 0.0).to_array().map(f64::to_bits));
            *edges.entry((from.min(to), from.max(to))).or_default() += from.cmp(&to) as i32;
        }
        assert_eq!(edges.values().filter(|&&walks| walks != 0).count(), 0, "edges are open");
        rounded(triangles.iter().map(|&[a, b, c]| a.dot(b.cross(c))).sum::<f64>() / 6.0)
    }

    #[track_caller]
    pub fn hover(&self, point: [f64; 3]) -> ToolOutput {
        self.frame(point, false, false)
    }

    #[track_caller]
    pub fn pull(&self, from: [f64; 3], to: [f64; 3]) -> ToolOutput {
        self.hover(from);
        self.frame(from, true, true);
        self.frame(DVec3::from(from).midpoint(to.into()).into(), true, false);
        self.frame(to, true, false)
    }

    #[track_caller]
    pub fn drag(&self, from: [f64; 3], to: [f64; 3]) {
        self.pull(from, to);
        self.hover(to);
    }

    #[track_caller]
    pub fn click(&self, point: [f64; 3]) {
        self.drag(point, point);
    }

    #[track_caller]
    fn frame(&self, point: [f64; 3], down: bool, pressed: bool) -> ToolOutput {
        // A window brings the stage up to date before its tools run.
        drop(self.host.stage());
        let position = self.view.project(point.into(), SIZE).unwrap();
        let pointer = Some(PointerInput { position, down, pressed, double: self.keys.double && pressed, ..self.keys });
        let output = self.host.update_tools(&ToolInput {
            viewport: 1,
            view: self.view,
            size: SIZE,
            pixels_per_point: 1.0,
            pointer,
        });
        self.host.tick().unwrap();
        let errors = self.host.console().take().into_iter().filter(|message| message.level == Level::Error);
        assert_eq!(errors.map(|message| message.text).collect::<Vec<_>>(), Vec::<String>::new());
        output
    }
}

/// To the precision of a triangle.
pub fn rounded(number: f64) -> f64 {
    (number * 1e4).round() / 1e4 + 0.0
}

pub fn labels(output: ToolOutput) -> Vec<String> {
    output
        .overlays
        .into_iter()
        .filter_map(|one| if let Overlay::Label(_, text) = one { Some(text) } else { None })
        .collect()
}
