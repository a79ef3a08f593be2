//! A model's bones and clips, checked, and the postures that the clips put them in.

use foldhash::HashMap;
use maquette_model::Text;
use maquette_model::glam::{Affine3A, Quat, Vec3, Vec4};
use maquette_model::rig::{Bone, Channel, Clip, Interpolation, Joint, MOST_JOINTS, Track};

use crate::ModelError;
use crate::loaded::in_range;

/// Every index in it is in range, and every number finite.
#[derive(Debug)]
pub struct Skeleton {
    bones: Vec<Bone>,
    pub(crate) skins: Vec<Vec<Joint>>,
    clips: Vec<Clip>,
    by_name: HashMap<Text, u32>,
    resting: Vec<Local>,
    rest: Vec<Affine3A>,
}

/// One moment of a clip, to be blended over those before it.
#[derive(Clone, Copy)]
pub struct Sample<'a> {
    /// Whose clip it is. If that is not the one being posed, bones are matched by name.
    pub source: &'a Skeleton,
    /// One of its clips.
    pub clip: &'a Clip,
    /// Which moment.
    pub second: f32,
    /// From 0 to 1.
    pub weight: f32,
}

/// A bone in its parent.
#[derive(Clone, Copy, Debug)]
struct Local {
    position: Vec3,
    rotation: Quat,
    scale: Vec3,
}

fn unit(rotation: Vec4) -> Quat {
    rotation.try_normalize().map_or(Quat::IDENTITY, Quat::from_vec4)
}

fn faulty<T>(fault: String) -> Result<T, ModelError> {
    Err(ModelError::Rig(fault))
}

impl Skeleton {
    pub(crate) fn new(bones: Vec<Bone>, skins: Vec<Vec<Joint>>, mut clips: Vec<Clip>) -> Result<Self, ModelError> {
        let mut by_name = HashMap::default();
        for (at, bone) in bones.iter().enumerate() {
            if bone.parent.is_some_and(|parent| parent as usize >= at) {
                return faulty(format!("bone {at} ({:?}) does not come after its parent", bone.name));
            }
            if !(bone.position.is_finite() && bone.rotation.is_finite() && bone.scale.is_finite()) {
                return faulty(format!("bone {at} ({:?}) has a pose that is not finite", bone.name));
            }
            by_name.entry(bone.name.clone()).or_insert(at as u32);
        }
        by_name.remove("");
        for (at, joints) in skins.iter().enumerate() {
            if !(1..=MOST_JOINTS).contains(&joints.len()) {
                return faulty(format!("skin {at} has {} joints, and needs from 1 to {MOST_JOINTS}", joints.len()));
            }
            for joint in joints {
                in_range(joint.bone, bones.len(), "bone", || format!("skin {at}"))?;
                if !joint.bone_from_mesh.is_finite() {
                    return faulty(format!("skin {at} has an inverse bind matrix that is not finite"));
                }
            }
        }
        clips.iter_mut().try_for_each(|clip| check_clip(clip, bones.len()))?;
        let local =
            |bone: &Bone| Local { position: bone.position, rotation: unit(bone.rotation.into()), scale: bone.scale };
        let resting = bones.iter().map(local).collect();
        let mut skeleton = Self { bones, skins, clips, by_name, resting, rest: Vec::new() };
        skeleton.rest = skeleton.posture(&[]);
        Ok(skeleton)
    }

    /// Its clips.
    pub fn clips(&self) -> &[Clip] {
        &self.clips
    }

    /// Its bones, each after its parent.
    pub fn bones(&self) -> &[Bone] {
        &self.bones
    }

    /// The place of the first bone with a name.
    pub fn bone(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).map(|&at| at as usize)
    }

    /// Its posture with no clip.
    pub fn rest(&self) -> &[Affine3A] {
        &self.rest
    }

    /// Where each bone is, in the space of the root ones. What a clip does not move, it puts at rest.
    pub fn posture(&self, samples: &[Sample<'_>]) -> Vec<Affine3A> {
        let mut locals = self.resting.clone();
        let first = samples.iter().rposition(|sample| sample.weight >= 1.0);
        first.inspect(|&first| self.apply(&samples[first], &mut locals));
        for sample in samples[first.map_or(0, |first| first + 1)..].iter().filter(|sample| sample.weight > 0.0) {
            let (mut over, weight) = (self.resting.clone(), sample.weight);
            self.apply(sample, &mut over);
            for (local, over) in locals.iter_mut().zip(over) {
                local.position = local.position.lerp(over.position, weight);
                local.rotation = local.rotation.lerp(over.rotation, weight);
                local.scale = local.scale.lerp(over.scale, weight);
            }
        }
        let mut posture: Vec<Affine3A> = Vec::with_capacity(locals.len());
        for (bone, local) in self.bones.iter().zip(locals) {
            let own = Affine3A::from_scale_rotation_translation(local.scale, local.rotation, local.position);
            posture.push(bone.parent.map_or(own, |parent| posture[parent as usize] * own));
        }
        posture
    }

    fn apply(&self, sample: &Sample<'_>, locals: &mut [Local]) {
        let is_own = std::ptr::eq(sample.source, self);
        for track in &sample.clip.tracks {
            let theirs = track.bone as usize;
            let bone = if is_own { Some(theirs) } else { self.bone(&sample.source.bones[theirs].name) };
            let Some(local) = bone.map(|bone| &mut locals[bone]) else { continue };
            let value = value_at(track, sample.second);
            match track.channel {
                Channel::Position => local.position = value.truncate(),
                Channel::Rotation => local.rotation = unit(value),
                Channel::Scale => local.scale = value.truncate(),
            }
        }
    }
}

/// Also makes unit quaternions of its rotations, other than a spline's, which are made so once they are sampled.
fn check_clip(clip: &mut Clip, bones: usize) -> Result<(), ModelError> {
    let name = &clip.name;
    if !(0.0..f32::INFINITY).contains(&clip.seconds) {
        return faulty(format!("clip {name:?} lasts {} seconds", clip.seconds));
    }
    for (at, track) in clip.tracks.iter_mut().enumerate() {
        in_range(track.bone, bones, "bone", || format!("clip {name:?}"))?;
        let is_cubic = track.interpolation == Interpolation::Cubic;
        if track.times.is_empty() || track.values.len() != track.times.len() * if is_cubic { 3 } else { 1 } {
            let (values, times) = (track.values.len(), track.times.len());
            return faulty(format!("track {at} of clip {name:?} has {values} values for {times} times"));
        }
        if !track.times.iter().chain(track.values.as_flattened()).all(|number| number.is_finite()) {
            return faulty(format!("track {at} of clip {name:?} has a number that is not finite"));
        }
        if !track.times.is_sorted() {
            return faulty(format!("the times of track {at} of clip {name:?} are out of order"));
        }
        if track.channel == Channel::Rotation && !is_cubic {
            track.values.iter_mut().for_each(|value| *value = unit((*value).into()).into());
        }
    }
    Ok(())
}

/// As glTF specifies it. Before its first key and after its last, a track holds.
fn value_at(track: &Track, second: f32) -> Vec4 {
    let (times, is_cubic) = (&track.times, track.interpolation == Interpolation::Cubic);
    let stored = |at: usize| Vec4::from(track.values[at]);
    let value = |key: usize| stored(if is_cubic { 3 * key + 1 } else { key });
    let next = times.partition_point(|&time| time <= second);
    if next == 0 || next == times.len() || track.interpolation == Interpolation::Step {
        return value(next.saturating_sub(1));
    }
    let span = times[next] - times[next - 1];
    let (t, from, to) = ((second - times[next - 1]) / span, value(next - 1), value(next));
    if is_cubic {
        let (leaving, arriving, u) = (stored(3 * next - 1) * span, stored(3 * next) * span, 1.0 - t);
        (from * (1.0 + 2.0 * t) + leaving * t) * (u * u) + (to * (1.0 + 2.0 * u) - arriving * u) * (t * t)
    } else if track.channel == Channel::Rotation {
        Quat::from_vec4(from).slerp(Quat::from_vec4(to), t).into()
    } else {
        from.lerp(to, t)
    }
}
