//! Reads animations as clips.

use maquette_sdk::model::rig::{Channel, Clip, Interpolation, Track};
use maquette_sdk::{Error, Result, Warnings};
use serde::Deserialize;

use crate::accessor::Accessor;
use crate::buffers::Buffers;
use crate::document::{item, label, within};

#[derive(Deserialize)]
#[serde(expecting = "an animation")]
struct Animation {
    channels: Vec<Driven>,
    samplers: Vec<Sampler>,
}

#[derive(Deserialize)]
struct Driven {
    sampler: usize,
    target: Target,
}

#[derive(Deserialize)]
struct Target {
    node: Option<usize>,
    path: String,
}

#[derive(Deserialize)]
struct Sampler {
    input: usize,
    output: usize,
    interpolation: Option<String>,
}

/// A clip for each animation. `bones` has the bone of each node that is in the scene.
///
/// What is faulty moves nothing, but keeps its name and length, which a game takes from the JSON alone.
pub(crate) fn read(buffers: &Buffers<'_>, bones: &[Option<u32>], warnings: &mut Warnings) -> Vec<Clip> {
    let document = buffers.document;
    let last_key = |index: usize| document.accessors.get(index)?.max.as_ref()?.get(0)?.as_f64();
    let listed = maquette_skeleton::gltf::clips(&document.animations, last_key);
    let clip = |(index, (json, (name, seconds))): (usize, (&serde_json::Value, (_, f64)))| {
        let place = label("animation", index, &json["name"].as_str().map(String::from));
        let mut warn = |message: String| warnings.add(format!("{place}: {message}"));
        let tracks = match Animation::deserialize(json) {
            Ok(animation) => tracks(buffers, &animation, bones, &mut warn),
            Err(error) => {
                warn(format!("{error}, so it moves nothing"));
                Vec::new()
            }
        };
        let last = tracks.iter().filter_map(|track| track.times.last().copied()).fold(0.0, f32::max);
        let is_understated = last > seconds as f32 + 1e-3;
        if is_understated {
            warn(format!(
                "its last key is at {last} s, but the `max` of its times says {seconds} s, which a game goes by"
            ));
        }
        Clip { name, seconds: if is_understated { last } else { seconds as f32 }, tracks }
    };
    document.animations.iter().zip(listed).enumerate().map(clip).collect()
}

fn tracks(
    buffers: &Buffers<'_>,
    animation: &Animation,
    bones: &[Option<u32>],
    warn: &mut dyn FnMut(String),
) -> Vec<Track> {
    let mut tracks = Vec::new();
    for (number, Driven { sampler, target }) in animation.channels.iter().enumerate() {
        let channel = match target.path.as_str() {
            "translation" => Channel::Position,
            "rotation" => Channel::Rotation,
            "scale" => Channel::Scale,
            "weights" => {
                warn("its morph targets are left out".into());
                continue;
            }
            other => {
                warn(format!("what it does to {other:?} is left out"));
                continue;
            }
        };
        let Some(node) = target.node else { continue };
        let track = item(bones, "node", node).and_then(|bone| {
            let sampler = animation.samplers.get(*sampler);
            let sampler = sampler.ok_or_else(|| Error::new("its sampler is not one of the animation's"))?;
            bone.map(|bone| track(buffers, sampler, bone, channel)).transpose()
        });
        match track {
            Ok(track) => tracks.extend(track),
            Err(error) => warn(format!("channel {number} is left out: {error}")),
        }
    }
    tracks
}

fn track(buffers: &Buffers<'_>, sampler: &Sampler, bone: u32, channel: Channel) -> Result<Track> {
    let (interpolation, values_a_key) = match sampler.interpolation.as_deref() {
        None | Some("LINEAR") => (Interpolation::Linear, 1),
        Some("STEP") => (Interpolation::Step, 1),
        Some("CUBICSPLINE") => (Interpolation::Cubic, 3),
        Some(other) => return Err(Error::new(format!("its interpolation, {other:?}, is unknown"))),
    };
    let width = if channel == Channel::Rotation { 4 } else { 3 };
    let times = Accessor::open(buffers, sampler.input, &[1]).map_err(|error| within("times", error))?;
    let values = Accessor::open(buffers, sampler.output, &[width]).map_err(|error| within("values", error))?;
    let values = if channel == Channel::Rotation { values.normalised() } else { values };
    if times.count == 0 || values.count != times.count * values_a_key {
        let needed = times.count.max(1) * values_a_key;
        return Err(Error::new(format!(
            "it has {} values for {} times, and needs {needed}",
            values.count, times.count
        )));
    }
    buffers.spend(times.count + 4 * values.count)?;
    let times: Vec<f32> = (0..times.count).map(|at| times.floats::<1>(at)[0]).collect();
    let values: Vec<[f32; 4]> = (0..values.count).map(|at| values.floats(at)).collect();
    if !times.iter().chain(values.as_flattened()).all(|number| number.is_finite()) {
        return Err(Error::new("it has a time or a value that is not a finite number"));
    }
    if let Some(key) = times.windows(2).position(|pair| pair[1] < pair[0]) {
        return Err(Error::new(format!("its key {} is earlier than the one before it", key + 1)));
    }
    Ok(Track { bone, channel, interpolation, times, values })
}
