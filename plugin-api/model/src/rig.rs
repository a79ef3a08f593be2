//! A model's bones, skins and clips as a loader hands them over, and the cues that say how a model is posed.

use glam::{Affine3A, DAffine3, Quat, Vec3};

use crate::{Pose, Text, Value};

/// The property whose [cues](Cue::list) pose each of an object's models that has none of its own.
pub const CUES: &str = "animation_cues";
/// The most joints that one skin may have.
pub const MOST_JOINTS: usize = 1024;

/// All that moves in a model. It is empty if nothing does.
#[derive(Clone, Default, PartialEq, Debug)]
pub struct Rig {
    /// Each comes after its parent.
    pub bones: Vec<Bone>,
    /// The joints of each skin, which [`Mesh::joints`](crate::geometry::Mesh::joints) refer to by index.
    pub skins: Vec<Vec<Joint>>,
    /// Its animations.
    pub clips: Vec<Clip>,
    /// One for each fragment that moves.
    pub bindings: Vec<Binding>,
}

/// Something that a clip can move.
#[derive(Clone, PartialEq, Debug)]
pub struct Bone {
    /// What attachments and other files' clips know it by. It may be empty.
    pub name: Text,
    /// An index into [`Rig::bones`].
    pub parent: Option<u32>,
    /// In its parent, where no clip says otherwise.
    pub position: Vec3,
    /// Likewise.
    pub rotation: Quat,
    /// Likewise.
    pub scale: Vec3,
}

/// A bone's part in a skin.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Joint {
    /// An index into [`Rig::bones`].
    pub bone: u32,
    /// The inverse bind matrix.
    pub bone_from_mesh: Affine3A,
}

/// One animation, as the model's file has it.
#[derive(Clone, PartialEq, Debug)]
pub struct Clip {
    /// What cues know it by.
    pub name: Text,
    /// How long it lasts.
    pub seconds: f32,
    /// What it moves.
    pub tracks: Vec<Track>,
}

/// The keys of one channel of one bone.
#[derive(Clone, PartialEq, Debug)]
pub struct Track {
    /// An index into [`Rig::bones`].
    pub bone: u32,
    /// What the values are.
    pub channel: Channel,
    /// What lies between two keys.
    pub interpolation: Interpolation,
    /// In seconds, in order.
    pub times: Vec<f32>,
    /// X, Y, Z and, for a rotation, W: one for each time, or three if it is cubic.
    pub values: Vec<[f32; 4]>,
}

/// What a track sets.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[expect(missing_docs, reason = "they are the fields of a bone")]
pub enum Channel {
    Position,
    Rotation,
    Scale,
}

/// What lies between two keys, as in glTF.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Interpolation {
    /// A straight line, or the shortest turn.
    Linear,
    /// The earlier key.
    Step,
    /// A Hermite spline. Each key has a tangent in, a value and a tangent out.
    Cubic,
}

/// How the meshes of a fragment move.
#[derive(Clone, PartialEq, Debug)]
pub struct Binding {
    /// The fragment's name.
    pub fragment: Text,
    /// Takes the space that the root bones are in to the fragment's.
    pub fragment_from_rig: DAffine3,
    /// One for each of its placements.
    pub follows: Vec<Follows>,
}

/// What moves one placement of a mesh, in the stead of its own matrix.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Follows {
    /// It keeps its matrix.
    Nothing,
    /// It is rigid, in the space of this bone.
    Bone(u32),
    /// Its vertices follow the joints of this skin.
    Skin(u32),
}

/// A clip being played, as a function of the scene's time. In a list, each is blended over those before it.
#[derive(Clone, PartialEq, Debug)]
pub struct Cue {
    /// The model that has the clip, whose bones are matched by name. Empty for the model that is posed.
    pub file: Text,
    /// The clip's name there.
    pub clip: Text,
    /// The second of the clip at which it starts.
    pub from: f64,
    /// The one at which it ends. If that is earlier, it plays backwards.
    pub to: f64,
    /// Whether it goes round, or stays at its end.
    pub looping: bool,
    /// The scene's time at which `played` and `weight` are as given.
    pub since: f64,
    /// How many of its seconds had gone by then.
    pub played: f64,
    /// How many go by in one of the scene's.
    pub speed: f64,
    /// Its share of the pose then, from 0 to 1.
    pub weight: f64,
    /// The seconds in which its share would grow from 0 to 1. At 0 it does not grow.
    pub fade: f64,
}

impl Cue {
    /// One moment of one of the model's own clips.
    pub fn still(clip: &str, second: f64) -> Self {
        let (file, clip) = (Text::default(), clip.into());
        Self {
            file,
            clip,
            from: second,
            to: second,
            looping: false,
            since: 0.0,
            played: 0.0,
            speed: 0.0,
            weight: 1.0,
            fade: 0.0,
        }
    }

    /// The seconds from its start to its end.
    pub fn length(&self) -> f64 {
        (self.to - self.from).abs()
    }

    /// How many of its seconds have gone by at a time, counting every lap.
    pub fn played_at(&self, time: f64) -> f64 {
        self.played + (time - self.since).max(0.0) * self.speed
    }

    /// The second of the clip that shows at a time.
    pub fn second_at(&self, time: f64) -> f64 {
        let (played, length) = (self.played_at(time), self.length());
        let into = if self.looping && length > 0.0 { played.rem_euclid(length) } else { played.max(0.0).min(length) };
        self.from + into.copysign(self.to - self.from)
    }

    /// Its share of the pose at a time.
    pub fn weight_at(&self, time: f64) -> f64 {
        let growth = if self.fade > 0.0 { (time - self.since).max(0.0) / self.fade } else { 0.0 };
        (self.weight + growth).clamp(0.0, 1.0)
    }

    /// Whether it will show anything else after a time.
    pub fn moves_after(&self, time: f64) -> bool {
        let plays = self.speed != 0.0 && self.length() > 0.0 && (self.looping || self.played_at(time) < self.length());
        plays || (self.fade > 0.0 && self.weight_at(time) < 1.0)
    }

    /// The same, held as it is at a time.
    pub fn held_at(&self, time: f64) -> Self {
        Self {
            since: time,
            played: self.played_at(time),
            speed: 0.0,
            weight: self.weight_at(time),
            fade: 0.0,
            ..self.clone()
        }
    }

    /// Whether each of its numbers is finite.
    pub fn is_finite(&self) -> bool {
        [self.from, self.to, self.since, self.played, self.speed, self.weight, self.fade]
            .iter()
            .all(|one| one.is_finite())
    }

    /// As a map with the names of its fields.
    pub fn to_value(&self) -> Value {
        Value::map([
            ("file", Value::Asset(self.file.clone())),
            ("clip", self.clip.clone().into()),
            ("from", self.from.into()),
            ("to", self.to.into()),
            ("looping", self.looping.into()),
            ("since", self.since.into()),
            ("played", self.played.into()),
            ("speed", self.speed.into()),
            ("weight", self.weight.into()),
            ("fade", self.fade.into()),
        ])
    }

    /// The cues in a list of such maps. Only `clip` is needed.
    pub fn list(value: &Value) -> Vec<Self> {
        let Value::List(maps) = value else { return Vec::new() };
        let read = |map: &Value| {
            let number = |name, default| map.entry(name).and_then(Value::to).unwrap_or(default);
            Some(Self {
                file: map.entry("file").and_then(Value::as_str).unwrap_or_default().into(),
                clip: map.entry("clip")?.to()?,
                from: number("from", 0.0),
                to: number("to", 0.0),
                looping: map.entry("looping") == Some(&Value::Bool(true)),
                since: number("since", 0.0),
                played: number("played", 0.0),
                speed: number("speed", 0.0),
                weight: number("weight", 1.0),
                fade: number("fade", 0.0),
            })
        };
        maps.iter().filter_map(read).collect()
    }
}

/// What a plugin may know of a model's rig.
#[derive(Clone, Default, PartialEq, Debug)]
pub struct Outline {
    /// Each bone that has a name, and where it rests in the model.
    pub bones: Vec<(Text, Pose)>,
    /// Each clip, and its seconds.
    pub clips: Vec<(Text, f64)>,
}

impl Outline {
    /// As `mq.rig/1` gives it.
    pub fn to_value(&self) -> Value {
        let bone = |(name, pose): &(Text, Pose)| {
            let (position, rotation, scale) = (pose.position.into(), pose.rotation.into(), pose.scale.into());
            Value::map([
                ("name", name.clone().into()),
                ("position", position),
                ("rotation", rotation),
                ("scale", scale),
            ])
        };
        let clip =
            |(name, seconds): &(Text, f64)| Value::map([("name", name.clone().into()), ("seconds", (*seconds).into())]);
        Value::map([
            ("bones", Value::list(self.bones.iter().map(bone))),
            ("clips", Value::list(self.clips.iter().map(clip))),
        ])
    }

    /// The other way.
    pub fn from_value(value: &Value) -> Self {
        let items = |name| if let Some(Value::List(items)) = value.entry(name) { &items[..] } else { &[] };
        let bone = |map: &Value| {
            let (position, rotation) = (map.entry("position")?.to()?, map.entry("rotation")?.to()?);
            Some((map.entry("name")?.to()?, Pose { position, rotation, scale: map.entry("scale")?.to()? }))
        };
        let clip = |map: &Value| Some((map.entry("name")?.to()?, map.entry("seconds")?.to()?));
        Self {
            bones: items("bones").iter().filter_map(bone).collect(),
            clips: items("clips").iter().filter_map(clip).collect(),
        }
    }
}
