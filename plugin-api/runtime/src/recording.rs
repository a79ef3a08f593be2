//! Recordings: all that came into a run from outside, as text.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use maquette_model::{Id, Value};
use maquette_pack::{Address, Message, Outcome};

use crate::spelling::{Quoted, Reader, Spelled, expected};
use crate::{Input, TICK_RATE};

const HEADING: &str = "maquette recording 1";

/// All that came into a run from outside. `to_string` and `parse` write and read its file.
#[derive(Clone, PartialEq, Debug, Default)]
pub struct Recording {
    /// The run's seed.
    pub seed: u64,
    /// How long the run was.
    pub ticks: u64,
    /// Each input with its tick, in order. The first tick is 1.
    pub inputs: Vec<(u64, Input)>,
}

impl Recording {
    /// Only what the player did. Replayed with physics running, it finds out whether the level still plays that way.
    pub fn controls(mut self) -> Self {
        self.inputs.retain(|(_, input)| input.is_control());
        self
    }

    /// Whether it holds nothing else, so that physics has to run beside it.
    pub fn is_controls_only(&self) -> bool {
        self.inputs.iter().all(|(_, input)| input.is_control())
    }

    /// How long the run was.
    pub fn seconds(&self) -> f64 {
        self.ticks as f64 / f64::from(TICK_RATE)
    }

    fn read_line(&mut self, reader: &mut Reader<'_>) -> Outcome {
        match reader.word() {
            "seed" => self.seed = reader.parse("a whole number")?,
            "ticks" => self.ticks = self.ticks.max(reader.parse("a whole number")?),
            word => {
                let tick = word.parse::<u64>().ok().filter(|&tick| tick > 0);
                let tick = tick.ok_or_else(|| expected("`seed`, `ticks` or a tick from 1", word))?;
                if let Some((last, _)) = self.inputs.last().filter(|(last, _)| *last > tick) {
                    return Err(format!("tick {tick} comes after tick {last}"));
                }
                self.inputs.push((tick, read_input(reader)?));
                self.ticks = self.ticks.max(tick);
            }
        }
        match reader.0.trim() {
            "" => Ok(()),
            rest => Err(expected("the end of the line", rest)),
        }
    }
}

impl fmt::Display for Recording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADING}\nseed {}\nticks {}", self.seed, self.ticks)?;
        self.inputs.iter().try_for_each(|(tick, input)| writeln!(f, "{tick} {}", Line::Input(input)))
    }
}

/// Why a text is not a recording.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct RecordingError {
    /// From 1.
    pub line: usize,
    /// What is wrong there.
    pub cause: String,
}

impl FromStr for Recording {
    type Err = RecordingError;

    fn from_str(text: &str) -> Result<Self, RecordingError> {
        let lines = text.trim_start_matches('\u{feff}').split('\n').flat_map(|line| line.trim_end().split('\r'));
        let mut lines = (1..).zip(lines.map(str::trim)).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
        let (line, heading) = lines.next().unwrap_or((1, ""));
        if !heading.split_whitespace().eq(HEADING.split(' ')) {
            let cause = match Vec::from_iter(heading.split_whitespace())[..] {
                ["maquette", "recording", found] if found.parse().is_ok_and(|found: u64| found > 1) => {
                    format!(
                        "it is in version {found} of the format, newer than the version 1 read here; update Maquette"
                    )
                }
                _ => expected(&format!("{HEADING:?}"), heading),
            };
            return Err(RecordingError { line, cause });
        }
        let mut recording = Self::default();
        for (line, text) in lines {
            recording.read_line(&mut Reader(text)).map_err(|cause| RecordingError { line, cause })?;
        }
        Ok(recording)
    }
}

/// A line of a recording or trace, after its tick.
pub(crate) enum Line<'a> {
    Input(&'a Input),
    Message(&'a Message),
}

impl fmt::Display for Line<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let by = |who: &Option<Id>| who.map(|id| format!(" by {id}")).unwrap_or_default();
        match self {
            Self::Input(Input::Key { name, down }) => {
                write!(f, "{} {}", if *down { "press" } else { "release" }, Quoted(name))
            }
            Self::Input(Input::Axis { name, value }) => write!(f, "axis {} {value:?}", Quoted(name)),
            Self::Input(Input::Enter { trigger, other }) => write!(f, "enter {trigger} {other}"),
            Self::Input(Input::Leave { trigger, other }) => write!(f, "leave {trigger} {other}"),
            Self::Input(Input::Use { object, user }) => write!(f, "use {object}{}", by(user)),
            Self::Input(Input::Click(object)) => write!(f, "click {object}"),
            Self::Input(Input::Set { object, property, value }) => {
                write!(f, "set {object} {} {}", Quoted(property), Spelled(value))
            }
            Self::Input(Input::Remove(object)) => write!(f, "remove {object}"),
            Self::Input(Input::Pause(paused)) => f.write_str(if *paused { "pause" } else { "unpause" }),
            Self::Input(Input::Message(message)) => Line::Message(message).fmt(f),
            Self::Message(Message { name, value, sender, to }) => {
                write!(f, "message {} {}", Quoted(name), Spelled(value))?;
                match to {
                    Address::Everyone => Ok(()),
                    Address::Object(id) => write!(f, " to {id}"),
                    Address::Named(name) => write!(f, " named {}", Quoted(name)),
                }?;
                f.write_str(&by(sender))
            }
        }
    }
}

fn read_input(reader: &mut Reader<'_>) -> Outcome<Input> {
    let id = |reader: &mut Reader<'_>| reader.parse::<Id>("an object's id");
    let by = |reader: &mut Reader<'_>| reader.eat("by").then(|| id(reader)).transpose();
    Ok(match reader.word() {
        word @ ("press" | "release") => Input::Key { name: reader.text()?, down: word == "press" },
        "axis" => match (reader.text()?, reader.value()?) {
            (name, Value::Number(value)) => Input::Axis { name, value },
            (name, Value::Int(whole)) => Input::Axis { name, value: whole as f64 },
            (_, other) => return Err(expected("a number", &other.to_string())),
        },
        "enter" => Input::Enter { trigger: id(reader)?, other: id(reader)? },
        "leave" => Input::Leave { trigger: id(reader)?, other: id(reader)? },
        "use" => Input::Use { object: id(reader)?, user: by(reader)? },
        "click" => Input::Click(id(reader)?),
        "set" => Input::Set { object: id(reader)?, property: reader.text()?.as_str().into(), value: reader.value()? },
        "remove" => Input::Remove(id(reader)?),
        word @ ("pause" | "unpause") => Input::Pause(word == "pause"),
        "message" => {
            let (name, value) = (reader.text()?, reader.value()?);
            let to = match () {
                () if reader.eat("to") => Address::Object(id(reader)?),
                () if reader.eat("named") => Address::Named(reader.text()?),
                () => Address::Everyone,
            };
            Input::Message(Message { name, value, to, sender: by(reader)? })
        }
        word => return Err(expected("an input, such as `press`", word)),
    })
}

/// A recording that is being fed in.
pub(crate) struct Replay {
    recording: Recording,
    fed: usize,
    tick: u64,
}

impl Replay {
    pub(crate) fn new(recording: Recording) -> Self {
        Self { recording, fed: 0, tick: 0 }
    }

    /// Adds the next tick's inputs, and says whether that was the last.
    pub(crate) fn advance(&mut self, inputs: &mut Vec<Input>) -> bool {
        self.tick += 1;
        let left = &self.recording.inputs[self.fed..];
        let due = left.iter().take_while(|(tick, _)| *tick <= self.tick).count();
        inputs.extend(left[..due].iter().map(|(_, input)| input.clone()));
        self.fed += due;
        due == left.len() && self.tick >= self.recording.ticks
    }

    /// Inputs that let go of whatever was still held when the recording stopped.
    pub(crate) fn releases(self) -> impl Iterator<Item = Input> {
        let (mut keys, mut axes) = (BTreeMap::new(), BTreeMap::new());
        for (_, input) in self.recording.inputs {
            match input {
                Input::Key { name, down } => keys.insert(name, down),
                Input::Axis { name, value } => axes.insert(name, value != 0.0),
                _ => None,
            };
        }
        let held = |all: BTreeMap<_, bool>| all.into_iter().filter_map(|(name, is_held)| is_held.then_some(name));
        let keys = held(keys).map(|name| Input::Key { name, down: false });
        keys.chain(held(axes).map(|name| Input::Axis { name, value: 0.0 }))
    }
}
