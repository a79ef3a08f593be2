//! The text of a `.anim` file. An edit changes its own line, and leaves the rest as they were written.

use std::fmt;

use maquette_codec::{Cause, text, version};
use maquette_model::Text;
use maquette_model::glam::DVec3;

/// The newest version that is read. A file with no line such as `version,1` is version 1.
const VERSION: u32 = 1;

/// What one line says.
#[derive(Clone, PartialEq, Debug)]
#[expect(missing_docs, reason = "each variant spells out its fields")]
pub enum Entry {
    /// `name,first,last,t|f`: some frames of the timeline.
    Range { name: Text, first: f64, last: f64, looping: bool },
    /// `fps,30`: how many frames of the timeline make a second.
    Rate(f64),
    /// `timeline,clip`: the clip that ranges are cut from, if not the model's first.
    Timeline(Text),
    /// `append,file`: a model whose clips are added.
    Append(Text),
    /// `clip,name,source,t|f`: one of the model's clips, or of those appended, under a name.
    Clip { name: Text, source: Text, looping: bool },
    /// `marker,clip,name,seconds`.
    Marker { clip: Text, name: Text, time: f64 },
    /// `direction,clip,x,y,z`: locomotion plays the clip for moving that way.
    Direction { clip: Text, toward: DVec3 },
}

#[derive(Clone, Debug)]
struct Line {
    written: String,
    /// `None` for a comment, a heading or nothing.
    meaning: Result<Option<Entry>, String>,
}

/// A `.anim` file. Its lines are counted from 0.
#[derive(Clone, Default, Debug)]
pub struct Sheet {
    lines: Vec<Line>,
    has_carriage_returns: bool,
}

impl Sheet {
    /// Fails only if the bytes are not text, hold both sides of a merge, or are of a newer version.
    /// A bad line is one of the [`faults`](Self::faults).
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        let text = match text::decode(bytes) {
            Err(error) if matches!(error.cause, Cause::Empty) => return Ok(Self::default()),
            decoded => decoded.map_err(|error| error.to_string())?,
        };
        let has_carriage_returns = text.contains("\r\n");
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        if let Some(line) = text::conflict_line(&text) {
            return Err(format!("line {line}: a git conflict marker was left here; keep one side"));
        }
        for (line, written) in (1..).zip(text.lines()) {
            if let Ok([keyword, stated]) = cells(written).as_deref()
                && keyword.eq_ignore_ascii_case("version")
                && let Ok(found) = count(stated, "the version")
            {
                version::check(found.ceil() as u64, VERSION).map_err(|cause| format!("line {line}: {cause}"))?;
            }
        }
        let lines = text.lines().map(|written| Line { written: written.into(), meaning: meaning(written) }).collect();
        Ok(Self { lines, has_carriage_returns })
    }

    /// What each line says, after its place.
    pub fn entries(&self) -> impl Iterator<Item = (usize, &Entry)> {
        self.lines.iter().enumerate().filter_map(|(at, line)| Some((at, line.meaning.as_ref().ok()?.as_ref()?)))
    }

    /// Why each line that cannot be read cannot, after its place.
    pub fn faults(&self) -> impl Iterator<Item = (usize, &String)> {
        self.lines.iter().enumerate().filter_map(|(at, line)| Some((at, line.meaning.as_ref().err()?)))
    }

    /// Adds a line at the end, unless it would not read back.
    pub fn push(&mut self, entry: Entry) -> Result<(), String> {
        self.lines.push(Line::saying(entry)?);
        Ok(())
    }

    /// Replaces a line, unless the new one would not read back.
    pub fn replace(&mut self, at: usize, entry: Entry) -> Result<(), String> {
        *self.lines.get_mut(at).ok_or_else(|| format!("there is no line {}", at + 1))? = Line::saying(entry)?;
        Ok(())
    }

    /// Removes the lines that `goes` picks by place and meaning.
    pub fn remove(&mut self, goes: impl Fn(usize, &Entry) -> bool) {
        let mut places = 0..;
        self.lines
            .retain(|line| !matches!((places.next(), &line.meaning), (Some(at), Ok(Some(entry))) if goes(at, entry)));
    }
}

impl Line {
    fn saying(entry: Entry) -> Result<Self, String> {
        let written = entry.to_string();
        match meaning(&written)? {
            Some(read) if !written.contains(['\n', '\r']) => Ok(Self { written, meaning: Ok(Some(read)) }),
            _ => Err(format!("{written:?} cannot be one line of a .anim file")),
        }
    }
}

impl fmt::Display for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ending = if self.has_carriage_returns { "\r\n" } else { "\n" };
        self.lines.iter().try_for_each(|line| write!(f, "{}{ending}", line.written))
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flag = |looping: &bool| if *looping { 't' } else { 'f' };
        let cell = |text: &Text| match text.contains([',', ';', '\t', '"', '#']) || text.starts_with("//") {
            true => format!("\"{}\"", text.replace('"', "\"\"")),
            false => text.to_string(),
        };
        match self {
            Self::Range { name, first, last, looping } => write!(f, "{},{first},{last},{}", cell(name), flag(looping)),
            Self::Rate(rate) => write!(f, "fps,{rate}"),
            Self::Timeline(clip) => write!(f, "timeline,{}", cell(clip)),
            Self::Append(file) => write!(f, "append,{}", cell(file)),
            Self::Clip { name, source, looping } => write!(f, "clip,{},{},{}", cell(name), cell(source), flag(looping)),
            Self::Marker { clip, name, time } => write!(f, "marker,{},{},{time}", cell(clip), cell(name)),
            Self::Direction { clip, toward } => {
                write!(f, "direction,{},{},{},{}", cell(clip), toward.x, toward.y, toward.z)
            }
        }
    }
}

/// Splits at the first kind of separator that the line has, outside quotes, and stops at a comment.
fn cells(line: &str) -> Result<Vec<String>, String> {
    let (mut cells, mut cell, mut separator, mut is_quoted) = (Vec::new(), String::new(), None, false);
    let mut letters = line.trim().chars().peekable();
    while let Some(letter) = letters.next() {
        let follows_a_gap = cell.chars().next_back().is_none_or(char::is_whitespace);
        match letter {
            '"' if is_quoted && letters.next_if_eq(&'"').is_some() => cell.push('"'),
            '"' if is_quoted || cell.trim().is_empty() => is_quoted = !is_quoted,
            _ if is_quoted => cell.push(letter),
            '#' if follows_a_gap => break,
            '/' if follows_a_gap && letters.peek() == Some(&'/') => break,
            ',' | ';' | '\t' if *separator.get_or_insert(letter) == letter => cells.push(std::mem::take(&mut cell)),
            _ => cell.push(letter),
        }
    }
    if is_quoted {
        return Err("a quotation mark is not closed".into());
    }
    let mut cells: Vec<String> = cells.into_iter().chain([cell]).map(|cell| cell.trim().into()).collect();
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    Ok(cells)
}

fn number(cell: &str, what: &str) -> Result<f64, String> {
    let number = cell.replace(',', ".").parse().ok().filter(|number: &f64| number.abs() < 1e9);
    number.ok_or_else(|| format!("{what} is {cell:?}, which is not a number"))
}

fn count(cell: &str, what: &str) -> Result<f64, String> {
    number(cell, what).and_then(|count| if count < 0.0 { Err(format!("{what} is below 0")) } else { Ok(count) })
}

fn flag(cell: &str) -> Result<bool, String> {
    match cell.to_lowercase().as_str() {
        "t" | "true" => Ok(true),
        "f" | "false" => Ok(false),
        _ => Err(format!("it ends with {cell:?}, and needs t to loop or f to play once")),
    }
}

fn name(cell: &str) -> Result<Text, String> {
    if cell.is_empty() { Err("a name is empty".into()) } else { Ok(cell.into()) }
}

fn meaning(line: &str) -> Result<Option<Entry>, String> {
    let cells = cells(line)?;
    let cells: Vec<&str> = cells.iter().map(String::as_str).collect();
    let Some((first_cell, rest)) = cells.split_first() else { return Ok(None) };
    let is_number = |cell: &str| number(cell, "").is_ok();
    let is_range =
        matches!(rest, [first, last, looping] if is_number(first) && is_number(last) && flag(looping).is_ok());
    let keyword = if is_range { String::new() } else { first_cell.to_lowercase() };
    Ok(Some(match (keyword.as_str(), rest) {
        ("name", [first, last, _]) if !is_number(first) && !is_number(last) => return Ok(None),
        // Spreadsheets say what their separator is.
        ("sep=", []) => return Ok(None),
        ("version", [stated]) => return count(stated, "the version").map(|_| None),
        ("fps", [rate]) => match number(rate, "the rate")? {
            rate if rate >= 0.001 => Entry::Rate(rate),
            _ => return Err("the rate must be above 0".into()),
        },
        ("timeline", [clip]) => Entry::Timeline(name(clip)?),
        ("append", [file]) => Entry::Append(name(&file.replace('\\', "/"))?),
        ("clip", [new, source, looping]) => {
            Entry::Clip { name: name(new)?, source: name(source)?, looping: flag(looping)? }
        }
        ("marker", [clip, marker, time]) => {
            Entry::Marker { clip: name(clip)?, name: name(marker)?, time: count(time, "the time")? }
        }
        ("direction", [clip, x, y, z]) => match DVec3::new(number(x, "x")?, number(y, "y")?, number(z, "z")?) {
            toward if toward.try_normalize().is_some() => Entry::Direction { clip: name(clip)?, toward },
            _ => return Err("the direction is zero".into()),
        },
        ("fps", _) => return Err("it should be fps,rate".into()),
        ("timeline", _) => return Err("it should be timeline,clip".into()),
        ("append", _) => return Err("it should be append,file".into()),
        ("clip", _) => return Err("it should be clip,name,source,t or f".into()),
        ("marker", _) => return Err("it should be marker,clip,name,seconds".into()),
        ("direction", _) => return Err("it should be direction,clip,x,y,z".into()),
        (_, [first, last, looping]) => {
            let (first, last) = (count(first, "the first frame")?, count(last, "the last frame")?);
            if last < first {
                return Err(format!("its last frame, {last}, is before its first, {first}"));
            }
            Entry::Range { name: name(first_cell)?, first, last, looping: flag(looping)? }
        }
        _ => return Err(format!("it should be name,first,last,t or f, which is 4 values and not {}", cells.len())),
    }))
}
