//! Bones, skins and clips: as a loader hands them over, and as a plugin poses a model with them.

use crate::{MqContext, MqId, MqStatus, MqText, MqValueSink};

/// Something that a clip can move, and where it is in its parent when none does.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqBone {
    pub size: u32,
    /// The number of an earlier bone, or 0 for none.
    pub parent: u32,
    /// What attachments and other files' clips know it by. It may be empty.
    pub name: MqText,
    pub position: [f32; 3],
    pub rotation: [f32; 4],
    pub scale: [f32; 3],
}

/// A bone's part in a skin.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqJoint {
    /// The number of a bone.
    pub bone: u32,
    /// The inverse bind matrix: the X, Y and Z axes and then the translation.
    pub bone_from_mesh: [f32; 12],
}

pub type MqChannel = u32;
pub const MQ_CHANNEL_POSITION: MqChannel = 0;
pub const MQ_CHANNEL_ROTATION: MqChannel = 1;
pub const MQ_CHANNEL_SCALE: MqChannel = 2;

pub type MqInterpolation = u32;
pub const MQ_INTERPOLATION_LINEAR: MqInterpolation = 0;
pub const MQ_INTERPOLATION_STEP: MqInterpolation = 1;
/// As in glTF: each key has a tangent in, a value and a tangent out.
pub const MQ_INTERPOLATION_CUBIC: MqInterpolation = 2;

/// The keys of one channel of one bone.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqTrack {
    pub size: u32,
    /// The number of a bone.
    pub bone: u32,
    pub channel: MqChannel,
    pub interpolation: MqInterpolation,
    pub key_count: usize,
    /// In seconds, in order.
    pub times: *const f32,
    /// Four for each key, or twelve if it is cubic. Only a rotation uses the fourth of each.
    pub values: *const f32,
}

/// What moves one placement of a mesh, in the stead of its own matrix. With neither, it keeps that.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqFollows {
    /// The number of the bone in whose space it is, or 0.
    pub bone: u32,
    /// The number of the skin that its vertices follow, or 0.
    pub skin: u32,
}

/// A clip being played, as a function of the scene's time. In a list, each is blended over those before it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqCue {
    pub size: u32,
    /// 1 if it goes round, and 0 if it stays at its end.
    pub looping: u32,
    /// The model that has the clip, whose bones are matched by name. Empty for the model that is posed.
    pub file: MqText,
    pub clip: MqText,
    /// The second of the clip at which it starts.
    pub from: f64,
    /// The one at which it ends. If that is earlier, it plays backwards.
    pub to: f64,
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

/// `mq.rig/1`. Main thread.
#[repr(C)]
pub struct MqRigTable {
    pub size: u32,
    /// Loads a model at once, and gives a map. Its `clips` are maps with `name` and `seconds`. Its `bones` are maps
    /// with `name`, and the `position`, `rotation` and `scale` at which the bone rests in the model.
    pub outline: unsafe extern "C" fn(ctx: *mut MqContext, asset: MqText, sink: MqValueSink) -> MqStatus,
    /// Shows an object posed by these cues and not its own, until it is given none. It is no edit, and play and
    /// exports ignore it.
    pub preview: unsafe extern "C" fn(ctx: *mut MqContext, object: MqId, cues: *const MqCue, count: usize) -> MqStatus,
    /// Only in `visuals`. Has the object, and all inside it, drawn moved as far as that bone of its parent's last
    /// rigged model has moved from rest.
    pub ride: unsafe extern "C" fn(ctx: *mut MqContext, bone: MqText) -> MqStatus,
}
