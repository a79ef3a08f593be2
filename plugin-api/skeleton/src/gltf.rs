//! The names and lengths of a glTF file's clips, from its JSON alone, which is all that a game's logic needs of it.

use std::collections::HashSet;

use maquette_model::Text;
use serde_json::Value;

/// A name that no other has, and the seconds, of each animation. `last_key` gives an accessor's `max`.
pub fn clips(animations: &[Value], last_key: impl Fn(usize) -> Option<f64>) -> Vec<(Text, f64)> {
    let mut taken = HashSet::new();
    let clip = |(index, animation): (usize, &Value)| {
        let given = animation["name"].as_str().map(str::trim).filter(|name| !name.is_empty());
        let mut name = given.map_or_else(|| format!("Clip {index}"), String::from);
        while !taken.insert(name.clone()) {
            name = format!("{name} {index}");
        }
        let samplers = animation["samplers"].as_array().into_iter().flatten();
        let ends = samplers.filter_map(|sampler| last_key(sampler["input"].as_u64()? as usize));
        let seconds = ends.map(|end| end as f32).filter(|end| end.is_finite()).fold(0.0, f32::max);
        (name.into(), seconds.into())
    };
    animations.iter().enumerate().map(clip).collect()
}

/// The same for a whole `.gltf` or `.glb` file.
pub fn clips_in(bytes: &[u8]) -> Result<Vec<(Text, f64)>, String> {
    let text = if bytes.starts_with(b"glTF") {
        let length = bytes.get(12..).and_then(|rest| rest.first_chunk()).map(|word| u32::from_le_bytes(*word));
        let chunk = length.and_then(|length| bytes.get(20..)?.get(..length as usize));
        String::from_utf8_lossy(chunk.ok_or("the file is cut short")?)
    } else {
        maquette_codec::text::decode(bytes).unwrap_or_else(|_| String::from_utf8_lossy(bytes))
    };
    let root: Value = serde_json::from_str(text.trim_start_matches('\u{feff}').trim_end_matches(['\0', ' ']))
        .map_err(|error| format!("not valid glTF: {error}"))?;
    let animations = root["animations"].as_array().map_or(&[][..], Vec::as_slice);
    Ok(clips(animations, |index| root["accessors"][index]["max"][0].as_f64()))
}
