//! A pointer in a viewport that has no window.

use maquette_host::{Host, PointerInput, ToolInput, ToolOutput};
use maquette_model::glam::{DQuat, DVec2, DVec3};
use maquette_model::visual::Projection;
use maquette_stage::{Hit, View};

const SIZE: DVec2 = DVec2::new(800.0, 600.0);

pub struct Hand<'a> {
    host: &'a Host,
    pub view: View,
    pub ctrl: bool,
}

impl<'a> Hand<'a> {
    /// Its camera looks at the origin from 8 m along Z.
    pub fn new(host: &'a Host) -> Self {
        let (position, projection) = (DVec3::Z * 8.0, Projection::Perspective(1.0));
        Self {
            host,
            view: View { position, rotation: DQuat::IDENTITY, projection, near: 0.1, far: 100.0 },
            ctrl: false,
        }
    }

    /// Where a point shows on screen.
    pub fn at(&self, x: f64, y: f64, z: f64) -> DVec2 {
        self.view.project(DVec3::new(x, y, z), SIZE).unwrap()
    }

    pub fn hit(&self, position: DVec2) -> Hit {
        self.host.stage().pick(self.view.ray(position, SIZE), &|_| true).unwrap()
    }

    pub fn hover(&self, position: DVec2) -> ToolOutput {
        self.frame(position, false, false)
    }

    pub fn press(&self, position: DVec2) -> ToolOutput {
        self.hover(position);
        self.frame(position, true, true)
    }

    pub fn pull(&self, position: DVec2) -> ToolOutput {
        self.frame(position, true, false)
    }

    pub fn click(&self, position: DVec2) {
        self.press(position);
        self.hover(position);
    }

    pub fn drag(&self, from: DVec2, to: DVec2) {
        self.press(from);
        for step in 1..=5 {
            self.pull(from.lerp(to, f64::from(step) / 5.0));
        }
        self.hover(to);
    }

    fn frame(&self, position: DVec2, down: bool, pressed: bool) -> ToolOutput {
        let pointer = Some(PointerInput { position, down, pressed, ctrl: self.ctrl, ..PointerInput::default() });
        let input = ToolInput { viewport: 1, view: self.view, size: SIZE, pixels_per_point: 1.0, pointer };
        let output = self.host.update_tools(&input);
        self.host.tick().unwrap();
        output
    }
}
