//! Bones, skins, clips and cues. The ABI numbers bones and skins from 1 so that zero can mean none.

use maquette_abi::*;
use maquette_model::Text;
use maquette_model::glam::{Affine3A, Quat};
use maquette_model::rig::{Bone, Channel, Cue, Follows, Interpolation, Joint, Track};

use crate::geometry::number;
use crate::{Arena, FromAbi, Lend, Misuse, sized_array, slice};

const CHANNELS: [Channel; 3] = [Channel::Position, Channel::Rotation, Channel::Scale];
const INTERPOLATIONS: [Interpolation; 3] = [Interpolation::Linear, Interpolation::Step, Interpolation::Cubic];

fn bone_index(number: u32) -> Result<u32, Misuse> {
    number.checked_sub(1).ok_or(Misuse("bones are numbered from 1"))
}

fn value_count(interpolation: Interpolation, keys: usize) -> usize {
    keys.saturating_mul(if interpolation == Interpolation::Cubic { 3 } else { 1 })
}

impl Lend for Bone {
    type Abi = MqBone;

    fn lend(&self, arena: &mut Arena) -> MqBone {
        MqBone {
            size: size_of::<MqBone>() as u32,
            parent: number(self.parent),
            name: self.name.lend(arena),
            position: self.position.into(),
            rotation: self.rotation.into(),
            scale: self.scale.into(),
        }
    }
}

impl FromAbi<MqBone> for Bone {
    unsafe fn from_abi(abi: &MqBone) -> Result<Self, Misuse> {
        Ok(Self {
            // SAFETY: promised by the caller.
            name: unsafe { Text::from_abi(&abi.name) }?,
            parent: abi.parent.checked_sub(1),
            position: abi.position.into(),
            rotation: Quat::from_array(abi.rotation),
            scale: abi.scale.into(),
        })
    }
}

impl Lend for Joint {
    type Abi = MqJoint;

    fn lend(&self, _: &mut Arena) -> MqJoint {
        MqJoint { bone: number(Some(self.bone)), bone_from_mesh: self.bone_from_mesh.to_cols_array() }
    }
}

impl FromAbi<MqJoint> for Joint {
    unsafe fn from_abi(abi: &MqJoint) -> Result<Self, Misuse> {
        Ok(Self { bone: bone_index(abi.bone)?, bone_from_mesh: Affine3A::from_cols_array(&abi.bone_from_mesh) })
    }
}

impl Lend for Track {
    /// An error if its values do not match its times, which the ABI cannot express.
    type Abi = Result<MqTrack, Misuse>;

    fn lend(&self, _: &mut Arena) -> Self::Abi {
        if self.values.len() != value_count(self.interpolation, self.times.len()) {
            return Err(Misuse("a track needs one value for each time, or three if it is cubic"));
        }
        Ok(MqTrack {
            size: size_of::<MqTrack>() as u32,
            bone: number(Some(self.bone)),
            channel: self.channel as MqChannel,
            interpolation: self.interpolation as MqInterpolation,
            key_count: self.times.len(),
            times: self.times.as_ptr(),
            values: self.values.as_ptr().cast(),
        })
    }
}

impl FromAbi<MqTrack> for Track {
    unsafe fn from_abi(abi: &MqTrack) -> Result<Self, Misuse> {
        let channel = *CHANNELS.get(abi.channel as usize).ok_or(Misuse("a track has no known channel"))?;
        let interpolation = INTERPOLATIONS.get(abi.interpolation as usize);
        let interpolation = *interpolation.ok_or(Misuse("a track has no known interpolation"))?;
        let count = value_count(interpolation, abi.key_count);
        // SAFETY: promised by the caller.
        let (times, values) = unsafe { (slice(abi.times, abi.key_count)?, slice(abi.values.cast(), count)?) };
        Ok(Self { bone: bone_index(abi.bone)?, channel, interpolation, times: times.to_vec(), values: values.to_vec() })
    }
}

impl Lend for Follows {
    type Abi = MqFollows;

    fn lend(&self, _: &mut Arena) -> MqFollows {
        match *self {
            Self::Nothing => MqFollows { bone: 0, skin: 0 },
            Self::Bone(bone) => MqFollows { bone: number(Some(bone)), skin: 0 },
            Self::Skin(skin) => MqFollows { bone: 0, skin: number(Some(skin)) },
        }
    }
}

impl FromAbi<MqFollows> for Follows {
    unsafe fn from_abi(abi: &MqFollows) -> Result<Self, Misuse> {
        match (abi.bone.checked_sub(1), abi.skin.checked_sub(1)) {
            (None, None) => Ok(Self::Nothing),
            (Some(bone), None) => Ok(Self::Bone(bone)),
            (None, Some(skin)) => Ok(Self::Skin(skin)),
            (Some(_), Some(_)) => Err(Misuse("a placement follows both a bone and a skin")),
        }
    }
}

impl Lend for [Cue] {
    type Abi = (*const MqCue, usize);

    fn lend(&self, arena: &mut Arena) -> Self::Abi {
        let lend = |&Cue { ref file, ref clip, from, to, looping, since, played, speed, weight, fade }: &Cue| {
            let (size, looping, file, clip) =
                (size_of::<MqCue>() as u32, looping.into(), file.lend(arena), clip.lend(arena));
            MqCue { size, looping, file, clip, from, to, since, played, speed, weight, fade }
        };
        let cues = self.iter().map(lend).collect();
        arena.keep(cues)
    }
}

impl FromAbi<(*const MqCue, usize)> for Vec<Cue> {
    unsafe fn from_abi(&(cues, count): &(*const MqCue, usize)) -> Result<Self, Misuse> {
        let copy = |abi: Result<MqCue, Misuse>| {
            let MqCue { looping, file, clip, from, to, since, played, speed, weight, fade, .. } = abi?;
            // SAFETY: promised by the caller.
            let (file, clip) = unsafe { (Text::from_abi(&file)?, Text::from_abi(&clip)?) };
            let cue = Cue { file, clip, from, to, looping: looping != 0, since, played, speed, weight, fade };
            if cue.is_finite() { Ok(cue) } else { Err(Misuse("a cue has a number that is not finite")) }
        };
        // SAFETY: as above.
        unsafe { sized_array(cues, count) }.map(copy).collect()
    }
}
