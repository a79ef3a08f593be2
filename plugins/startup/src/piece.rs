//! An object and its children, described before they are created.

use maquette_sdk::model::glam::EulerRot;
use maquette_sdk::prelude::*;

pub struct Piece {
    pub type_id: &'static str,
    pub properties: Vec<(&'static str, Value)>,
    pub children: Vec<Piece>,
}

/// Rounded to the millimetre, so that the numbers read well in the properties panel.
fn metres(vector: [f64; 3]) -> DVec3 {
    vector.map(|part| (part * 1000.0).round() / 1000.0 + 0.0).into()
}

impl Piece {
    pub fn new(type_id: &'static str, name: &str, position: [f64; 3]) -> Self {
        let properties = vec![(names::NAME, name.into()), (names::POSITION, metres(position).into())];
        Self { type_id, properties, children: Vec::new() }
    }

    pub fn with(mut self, name: &'static str, value: impl Into<Value>) -> Self {
        self.properties.push((name, value.into()));
        self
    }

    /// In degrees: about Y, then its own X, then its own Z.
    pub fn turned(self, yaw: f64, pitch: f64, roll: f64) -> Self {
        let rotation = DQuat::from_euler(EulerRot::YXZ, yaw.to_radians(), pitch.to_radians(), roll.to_radians());
        self.with(names::ROTATION, Pose { rotation, ..Pose::IDENTITY }.tidied().rotation)
    }

    pub fn scaled(self, factor: f64) -> Self {
        self.with(names::SCALE, DVec3::splat(factor))
    }

    pub fn create(&self, editor: Editor<'_>, parent: Option<Id>) -> Result {
        let id = editor.create(self.type_id, parent, &self.properties)?;
        self.children.iter().try_for_each(|child| child.create(editor, Some(id)))
    }
}

pub fn group(name: &str, position: [f64; 3], children: impl IntoIterator<Item = Piece>) -> Piece {
    Piece { children: children.into_iter().collect(), ..Piece::new("core.group", name, position) }
}

/// A built-in shape with its centre at `centre`.
pub fn shape(shape: &str, name: &str, colour: Colour, centre: [f64; 3], size: [f64; 3]) -> Piece {
    Piece::new("core.mesh", name, centre)
        .with("mesh", Value::asset(format!("builtin:{shape}")))
        .with("colour", colour)
        .with(names::SCALE, metres(size))
}

/// A box that stands on `foot`.
pub fn block(name: &str, colour: Colour, [x, y, z]: [f64; 3], size: [f64; 3]) -> Piece {
    shape("cube", name, colour, [x, y + size[1] / 2.0, z], size)
}

/// A cylinder that stands on `foot`.
pub fn drum(name: &str, colour: Colour, [x, y, z]: [f64; 3], width: f64, height: f64) -> Piece {
    shape("cylinder", name, colour, [x, y + height / 2.0, z], [width, height, width])
}

pub fn ball(name: &str, colour: Colour, centre: [f64; 3], width: f64) -> Piece {
    shape("sphere", name, colour, centre, [width; 3])
}

/// A bright ball and the light that it seems to give, which is a little higher so that its icon does not hide the ball.
pub fn glow(colour: Colour, centre: [f64; 3], width: f64, intensity: f64, range: f64) -> [Piece; 2] {
    let core = Colour(colour.0.map(|channel| (50.0 + 50.0 * channel).round() / 100.0));
    let light = Piece::new("core.light", "Light", [centre[0], centre[1] + 0.7, centre[2]]).with("colour", colour);
    [shape("orb", "Glow", core, centre, [width; 3]), light.with("intensity", intensity).with("range", range)]
}
