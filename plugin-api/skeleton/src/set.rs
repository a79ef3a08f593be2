//! A model's animation set: its own clips, with what the `.anim` file beside it makes of them.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use maquette_model::glam::DVec3;
use maquette_model::rig::{Cue, Outline};
use maquette_model::{Text, asset};

use crate::locomotion::Stances;
use crate::sheet::{Entry, Sheet};

/// How far past the end a time may be, for having been rounded.
const ROUNDING: f64 = 1e-3;

/// A moment in a clip that logic hears of.
#[derive(Clone, PartialEq, Debug)]
pub struct Marker {
    /// Such as `hit`.
    pub name: Text,
    /// Seconds from the clip's start.
    pub time: f64,
    /// Its place in the sheet.
    pub line: usize,
}

/// Something that can be played.
#[derive(Clone, PartialEq, Debug)]
pub struct Clip {
    /// Its own name, such as `idle1`.
    pub name: Text,
    /// The name that it shares with its variants, such as `idle`. With none, its own.
    pub family: Text,
    /// The model that has its keys, or empty for the set's own.
    pub file: Text,
    /// What they are called there.
    pub source: Text,
    /// The second of those at which it starts.
    pub from: f64,
    /// The one at which it ends.
    pub to: f64,
    /// Whether it loops unless it is told otherwise.
    pub looping: bool,
    /// In the order of their times.
    pub markers: Vec<Marker>,
    /// The place of the line that made it, if one did.
    pub line: Option<usize>,
}

impl Clip {
    /// In seconds.
    pub fn length(&self) -> f64 {
        self.to - self.from
    }

    /// The pose some seconds into it.
    pub fn still(&self, seconds: f64) -> Cue {
        Cue { file: self.file.clone(), ..Cue::still(&self.source, self.from + seconds.min(self.length()).max(0.0)) }
    }

    fn whole(file: &str, (name, seconds): &(Text, f64)) -> Self {
        let (name, family, source, file) = (name.clone(), name.clone(), name.clone(), file.into());
        Self { name, family, file, source, from: 0.0, to: *seconds, looping: true, markers: Vec::new(), line: None }
    }
}

/// A way of moving, and the clip that locomotion plays for it.
#[derive(Clone, PartialEq, Debug)]
pub struct Direction {
    /// The name of a clip, or of a family.
    pub clip: Text,
    /// A unit vector in the character's space, where ahead is -Z.
    pub toward: DVec3,
    /// Whether the clip plays backwards.
    pub backwards: bool,
}

/// All that a model can play.
#[derive(Clone, Default, Debug)]
pub struct Set {
    clips: Vec<Arc<Clip>>,
    pub(crate) stances: Stances,
    timeline_seconds: f64,
    /// The `.anim` file, which is empty if there is none.
    pub sheet: Sheet,
    /// What was left out, each with its file, line and cause.
    pub problems: Vec<String>,
}

/// The reference of the `.anim` file beside a model.
pub fn sheet_of(model: &str) -> String {
    let file = asset::split_fragment(model).0;
    let stem = file.rsplit_once('.').filter(|(_, ending)| !ending.contains(['/', '\\'])).map_or(file, |(stem, _)| stem);
    format!("{stem}.anim")
}

/// The files of a model's set that exist, for its loader to name.
pub fn companions(model: &Path) -> Vec<PathBuf> {
    let path = model.with_extension("anim");
    // Whoever loads the set reports what is wrong with it.
    let bytes = path.is_file().then(|| std::fs::read(&path).ok()).flatten();
    let sheet = bytes.and_then(|bytes| Sheet::parse(&bytes).ok()).unwrap_or_default();
    let appended = sheet.entries().filter_map(|(_, entry)| match entry {
        Entry::Append(file) => Some(model.parent()?.join(file.as_str())),
        _ => None,
    });
    appended.chain([path.clone()]).filter(|path| path.is_file()).collect()
}

fn beside(model: &str, file: &str) -> String {
    let is_absolute = file.starts_with('/') || file.get(1..2) == Some(":");
    let folder = model.rsplit_once(['/', '\\']).filter(|_| !is_absolute);
    folder.map_or_else(|| file.into(), |(folder, _)| format!("{folder}/{file}"))
}

/// A name without its case, spaces and punctuation, so that `standing jump` finds `Standing_Jump`.
pub(crate) fn gist(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase)
}

impl Set {
    /// Frames in a second, where the sheet does not say.
    pub const RATE: f64 = 45.0;

    /// The set of a model. `rig` describes a model, and `file` reads an asset if it exists. In a plugin:
    /// `Set::load(model, |asset| editor.rig(asset), |asset| editor.read_asset(asset))`.
    pub fn load<E: Display, Bytes: AsRef<[u8]>>(
        model: &str,
        rig: impl Fn(&str) -> Result<Outline, E>,
        file: impl Fn(&str) -> Result<Option<Bytes>, E>,
    ) -> Result<Self, String> {
        let (model, reference) = (asset::split_fragment(model).0, sheet_of(model));
        let bytes = file(&reference).map_err(|error| error.to_string())?;
        let sheet = bytes.map(|bytes| Sheet::parse(bytes.as_ref())).transpose();
        Self::with_sheet(model, sheet.map_err(|cause| format!("{reference}: {cause}"))?.unwrap_or_default(), rig)
    }

    /// The same with a sheet that has been read already.
    pub fn with_sheet<E: Display>(
        model: &str,
        sheet: Sheet,
        rig: impl Fn(&str) -> Result<Outline, E>,
    ) -> Result<Self, String> {
        let model = asset::split_fragment(model).0;
        let own = rig(model).map_err(|error| error.to_string())?;
        let mut sources: Vec<Clip> = own.clips.iter().map(|clip| Clip::whole("", clip)).collect();
        let mut faults: Vec<(usize, String)> = sheet.faults().map(|(at, cause)| (at, cause.clone())).collect();
        for (at, entry) in sheet.entries() {
            let Entry::Append(file) = entry else { continue };
            let file = beside(model, file);
            let added = rig(&file)
                .map_err(|error| error.to_string())
                .and_then(|other| append(&mut sources, &own, &file, &other));
            faults.extend(added.err().map(|cause| (at, cause)));
        }
        let (mut clips, timeline_seconds) = name_clips(&sheet, sources, &mut faults);
        for (at, entry) in sheet.entries() {
            let Entry::Marker { clip, name, time } = entry else { continue };
            let marked = mark(&mut clips, clip, &Marker { name: name.clone(), time: *time, line: at });
            faults.extend(marked.err().map(|cause| (at, cause)));
        }
        let mut set =
            Self { clips: clips.into_iter().map(Arc::new).collect(), timeline_seconds, sheet, ..Self::default() };
        set.stances = Stances::of(&set, &mut faults);
        faults.sort();
        set.problems =
            faults.iter().map(|(at, cause)| format!("{}, line {}: {cause}", sheet_of(model), at + 1)).collect();
        Ok(set)
    }

    /// Every clip: the frame ranges, then the model's own, then those appended.
    pub fn clips(&self) -> &[Arc<Clip>] {
        &self.clips
    }

    /// The clip with this name, or the first of that family.
    pub fn clip(&self, name: &str) -> Option<&Arc<Clip>> {
        self.variants(name).into_iter().next()
    }

    /// The clips of a family, or else the one with this name. Case, spaces and punctuation count only if they must.
    pub fn variants(&self, name: &str) -> Vec<&Arc<Clip>> {
        places(&self.clips, name).into_iter().map(|at| &self.clips[at]).collect()
    }

    /// The length of the clip that ranges are cut from.
    pub fn timeline_seconds(&self) -> f64 {
        self.timeline_seconds
    }

    /// What is played when nothing is asked for.
    pub fn first(&self) -> Option<&Text> {
        self.clips.first().map(|clip| &clip.family)
    }

    /// Says that there is no such clip, and which there are.
    pub fn lacks(&self, name: &str) -> String {
        lacks(&self.clips, name)
    }
}

fn places(clips: &[impl std::borrow::Borrow<Clip>], name: &str) -> Vec<usize> {
    let tests: [&dyn Fn(&Clip) -> bool; 4] =
        [&|clip| clip.family == name, &|clip| clip.name == name, &|clip| gist(&clip.family).eq(gist(name)), &|clip| {
            gist(&clip.name).eq(gist(name))
        }];
    let found = tests.iter().map(|test| (0..clips.len()).filter(|&at| test(clips[at].borrow())).collect::<Vec<_>>());
    let mut places = found.into_iter().find(|places| !places.is_empty()).unwrap_or_default();
    let family = places.first().map(|&first| &clips[first].borrow().family);
    places.retain(|&at| Some(&clips[at].borrow().family) == family);
    places
}

fn lacks(clips: &[impl std::borrow::Borrow<Clip>], name: &str) -> String {
    let names: Vec<&str> = clips.iter().map(|clip| clip.borrow().name.as_str()).take(30).collect();
    let others =
        if names.is_empty() { "The model has none".into() } else { format!("There are: {}", names.join(", ")) };
    format!("there is no clip called {name:?}. {others}")
}

/// Exporters often give every file's clip one name. One that is taken gives way to its file's.
fn append(sources: &mut Vec<Clip>, own: &Outline, file: &str, other: &Outline) -> Result<(), String> {
    if other.clips.is_empty() {
        return Err(format!("{file} has no clips"));
    }
    let is_shared = |(name, _): &(Text, _)| own.bones.iter().any(|(its, _)| its == name);
    if !other.bones.is_empty() && !other.bones.iter().any(is_shared) {
        return Err(format!("no bone of {file} has the name of one of the model's"));
    }
    for mut clip in other.clips.iter().map(|clip| Clip::whole(file, clip)) {
        let stem = asset::stem(file);
        let names = [clip.name.to_string(), stem.into(), format!("{stem} {}", clip.name)];
        let free = names.into_iter().find(|name| sources.iter().all(|source| source.name != name));
        clip.name = free.ok_or_else(|| format!("{file} has been appended already"))?.into();
        sources.push(Clip { family: clip.name.clone(), ..clip });
    }
    Ok(())
}

/// Cuts the ranges, gives sources their new names, and numbers the variants. Also gives the timeline's length.
fn name_clips(sheet: &Sheet, sources: Vec<Clip>, faults: &mut Vec<(usize, String)>) -> (Vec<Clip>, f64) {
    let find = |name: &str| places(&sources, name).first().copied().ok_or_else(|| lacks(&sources, name));
    let (mut rate, mut timeline) = (Set::RATE, 0);
    for (at, entry) in sheet.entries() {
        match entry {
            Entry::Rate(set) => rate = *set,
            Entry::Timeline(name) => {
                faults.extend(find(name).map(|found| timeline = found).err().map(|cause| (at, cause)))
            }
            _ => {}
        }
    }
    let (mut clips, mut named) = (Vec::new(), vec![Vec::new(); sources.len()]);
    for (at, entry) in sheet.entries() {
        let renamed = |source: &Clip, name: &Text, looping| Clip {
            name: name.clone(),
            family: name.clone(),
            looping,
            line: Some(at),
            ..source.clone()
        };
        match (entry, sources.get(timeline)) {
            (Entry::Range { .. }, None) => faults.push((at, "the model has no clip to take frames from".into())),
            (Entry::Range { name, first, last, looping }, Some(whole)) => {
                let frames = whole.to * rate;
                // Frames are often counted from 1.
                if *last > frames + 1.0 + ROUNDING {
                    let end = frames.round();
                    faults.push((
                        at,
                        format!(
                            "frame {last} is past the end of {:?}, which at {rate} frames a second is {end}",
                            whole.name
                        ),
                    ));
                }
                clips.push(Clip { from: first / rate, to: last / rate, ..renamed(whole, name, *looping) });
            }
            (Entry::Clip { name, source, looping }, _) => match find(source) {
                Ok(found) => named[found].push(renamed(&sources[found], name, *looping)),
                Err(cause) => faults.push((at, cause)),
            },
            _ => {}
        }
    }
    let timeline_seconds = sources.get(timeline).map_or(0.0, Clip::length);
    for (source, named) in sources.into_iter().zip(named) {
        let is_hidden = !named.is_empty() || clips.iter().any(|clip| clip.line.is_some() && clip.family == source.name);
        clips.extend(named.into_iter().chain((!is_hidden).then_some(source)));
    }
    for at in (0..clips.len()).rev() {
        let lower = clips[at].family.to_lowercase();
        let namesake = clips[..at]
            .iter()
            .find(|other| other.line.and(clips[at].line).is_some() && other.family.to_lowercase() == lower);
        clips[at].family = namesake.unwrap_or(&clips[at]).family.clone();
    }
    let families: Vec<Text> = clips.iter().map(|clip| clip.family.clone()).collect();
    for (at, clip) in clips.iter_mut().enumerate() {
        let count = |among: &[Text]| among.iter().filter(|family| **family == clip.family).count();
        if count(&families) > 1 {
            clip.name = format!("{}{}", clip.family, count(&families[..at])).into();
        }
    }
    (clips, timeline_seconds)
}

fn mark(clips: &mut [Clip], name: &str, marker: &Marker) -> Result<(), String> {
    let places = places(clips, name);
    let mut outcome = if places.is_empty() { Err(lacks(clips, name)) } else { Ok(()) };
    for at in places {
        let (length, clip) = (clips[at].length(), &mut clips[at]);
        if marker.time > length + ROUNDING {
            outcome =
                Err(format!("{} s is past the end of {:?}, so the marker is at {length:.3} s", marker.time, clip.name));
        }
        let time = marker.time.min(length);
        let place = clip.markers.partition_point(|earlier| earlier.time <= time);
        clip.markers.insert(place, Marker { time, ..marker.clone() });
    }
    outcome
}
