//! Parses an OBJ file into its lists of vertices and its faces, sorted by object and group.

use std::ops::Range;

use foldhash::HashMap;
use maquette_sdk::Warnings;
use maquette_sdk::model::limits;
use maquette_sdk::{Error, Result};

use crate::text::{self, number, quoted, words};

/// The index of a texture coordinate or normal that a corner lacks.
pub(crate) const ABSENT: u32 = u32::MAX;
const LISTS: [&str; 3] = ["vertex", "texture coordinate", "normal"];

/// Indices from zero. The position is in range; the others need not be.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Corner {
    pub position: u32,
    pub uv: u32,
    pub normal: u32,
}

pub(crate) struct Face {
    /// At least three of [`Geometry::corners`].
    pub corners: Range<u32>,
    /// An index into [`Geometry::materials`].
    pub material: Option<u32>,
    /// Its smoothing group, or 0 for none.
    pub smoothing: u32,
}

/// The faces of one group of one object. There is at least one.
pub(crate) struct Part {
    /// An index into [`Geometry::objects`]. An object's parts are next to each other.
    pub object: Option<usize>,
    pub group: String,
    pub faces: Vec<Face>,
}

/// A name in the file, and the line that it first appears on.
pub(crate) struct Mention {
    pub name: String,
    pub line: usize,
}

#[derive(Default)]
pub(crate) struct Geometry {
    pub positions: Vec<[f32; 3]>,
    /// As written, for positions up to the last that has one.
    pub colours: Vec<Option<[f32; 3]>>,
    pub uvs: Vec<[f32; 2]>,
    pub normals: Vec<[f32; 3]>,
    pub corners: Vec<Corner>,
    pub parts: Vec<Part>,
    pub objects: Vec<String>,
    pub materials: Vec<Mention>,
    /// The text of each `mtllib` statement.
    pub libraries: Vec<Mention>,
}

#[derive(Default)]
struct Parser {
    geometry: Geometry,
    group: String,
    /// The current object's parts, by group. A file can come back to a group.
    groups: HashMap<String, usize>,
    part: Option<usize>,
    materials: HashMap<String, u32>,
    material: Option<u32>,
    smoothing: u32,
    /// For each of `LISTS`, the highest number used and its line. A face can come before its vertices.
    highest: [(usize, usize); 3],
    /// The first line of each kind of statement that is left out, by what to say of it.
    left_out: Vec<(&'static str, usize)>,
    first_unknown: Option<(usize, String)>,
}

pub(crate) fn parse(bytes: &[u8], warnings: &mut Warnings) -> Result<Geometry> {
    if bytes.starts_with(b"version https://git-lfs") {
        return Err(Error::new("this is a Git LFS pointer, not the model; run `git lfs pull`"));
    }
    // This also keeps every count within a `u32`.
    if bytes.len() as u64 > limits::FILE_BYTES {
        return Err(Error::new(format!("the file is larger than the limit of {} bytes", limits::FILE_BYTES)));
    }
    let mut parser = Parser::default();
    text::statements(&text::decode(bytes), |line, keyword, rest| parser.statement(line, keyword, rest))?;
    parser.finish(warnings)
}

impl Parser {
    fn statement(&mut self, line: usize, keyword: &str, rest: &str) -> Result {
        // Exporters write every spelling of "not a number" for the normals and UVs of degenerate faces.
        fn loosely<const N: usize>(rest: &str) -> [f32; N] {
            let mut words = words(rest);
            std::array::from_fn(|_| words.next().and_then(|word| number(word).ok()).unwrap_or(0.0))
        }
        match keyword {
            "v" => self.vertex(rest)?,
            "vt" => self.geometry.uvs.push(loosely(rest)),
            "vn" => self.geometry.normals.push(loosely(rest)),
            "f" | "fo" => self.face(line, rest)?,
            "o" => {
                self.geometry.objects.push(rest.to_owned());
                (self.group, self.groups, self.part) = Default::default();
            }
            "g" => (self.group, self.part) = (rest.to_owned(), None),
            "s" => {
                let group = words(rest).next().unwrap_or("off");
                self.smoothing = group.parse().unwrap_or(u32::from(!matches!(group, "off" | "null")));
            }
            // Blender's ways to say "no material".
            "usemtl" if matches!(rest, "" | "(null)") => self.material = None,
            "usemtl" => {
                self.material = Some(*self.materials.entry(rest.to_owned()).or_insert_with(|| {
                    self.geometry.materials.push(Mention { name: rest.to_owned(), line });
                    self.geometry.materials.len() as u32 - 1
                }));
            }
            "mtllib" => self.geometry.libraries.push(Mention { name: rest.to_owned(), line }),
            "p" | "l" => self.leave_out("points and lines are left out; only faces are shown", line),
            "curv" | "curv2" | "surf" => self.leave_out("curves and surfaces are left out; export them as faces", line),
            "vp" | "cstype" | "deg" | "bmat" | "step" | "parm" | "trim" | "hole" | "scrv" | "sp" | "end" | "con"
            | "mg" | "bevel" | "c_interp" | "d_interp" | "lod" | "maplib" | "usemap" | "shadow_obj" | "trace_obj"
            | "ctech" | "stech" => {}
            // With both sides' vertices, every later index would mean another vertex.
            _ if text::is_conflict_marker(keyword) => return Err(Error::new(text::CONFLICT)),
            _ => _ = self.first_unknown.get_or_insert_with(|| (line, quoted(keyword))),
        }
        Ok(())
    }

    fn leave_out(&mut self, message: &'static str, line: usize) {
        if !self.left_out.iter().any(|entry| entry.0 == message) {
            self.left_out.push((message, line));
        }
    }

    fn vertex(&mut self, rest: &str) -> Result {
        let (mut numbers, mut count) = ([0.0; 6], 0);
        for word in words(rest).take(6) {
            numbers[count] = number(word)?;
            count += 1;
        }
        if count < 3 {
            return Err(Error::new(format!("a vertex needs 3 numbers, and this has {count}")));
        }
        let ([x, y, z, colour @ ..], geometry) = (numbers, &mut self.geometry);
        if count == 6 {
            geometry.colours.resize(geometry.positions.len(), None);
            geometry.colours.push(Some(colour));
        }
        geometry.positions.push([x, y, z]);
        Ok(())
    }

    fn face(&mut self, line: usize, rest: &str) -> Result {
        let start = self.geometry.corners.len();
        for word in words(rest) {
            let corner = self.corner(line, word)?;
            self.geometry.corners.push(corner);
        }
        let Geometry { corners, parts, objects, .. } = &mut self.geometry;
        if corners.len() < start + 3 {
            corners.truncate(start);
            self.leave_out("faces with fewer than 3 corners are left out", line);
            return Ok(());
        }
        let part = *self.part.get_or_insert_with(|| {
            *self.groups.entry(self.group.clone()).or_insert_with(|| {
                parts.push(Part { object: objects.len().checked_sub(1), group: self.group.clone(), faces: Vec::new() });
                parts.len() - 1
            })
        });
        let corners = start as u32..corners.len() as u32;
        parts[part].faces.push(Face { corners, material: self.material, smoothing: self.smoothing });
        Ok(())
    }

    fn corner(&mut self, line: usize, word: &str) -> Result<Corner> {
        let malformed = || Error::new(format!("{} is not a corner such as 1, 1/2, 1//3 or 1/2/3", quoted(word)));
        let counts = self.counts();
        let mut indices = [ABSENT; 3];
        for (list, text) in word.splitn(3, '/').enumerate().filter(|(_, text)| !text.is_empty()) {
            let number = match text.parse::<i32>().map_err(|_| malformed())? {
                back @ ..0 => (counts[list] + 1).saturating_sub(back.unsigned_abs() as usize),
                number => number as usize,
            };
            if number > self.highest[list].0 {
                self.highest[list] = (number, line);
            }
            match number {
                1.. => indices[list] = number as u32 - 1,
                0 if list > 0 => {}
                0 => {
                    let cause = format!("there is no vertex {text}; they count from 1, and {} come before", counts[0]);
                    return Err(Error::new(cause));
                }
            }
        }
        let [position, uv, normal] = indices;
        if position == ABSENT { Err(malformed()) } else { Ok(Corner { position, uv, normal }) }
    }

    fn counts(&self) -> [usize; 3] {
        [self.geometry.positions.len(), self.geometry.uvs.len(), self.geometry.normals.len()]
    }

    fn finish(self, warnings: &mut Warnings) -> Result<Geometry> {
        for (list, ((number, line), count)) in self.highest.into_iter().zip(self.counts()).enumerate() {
            let fault = format!("line {line}: there is no {} {number}; the file has {count}", LISTS[list]);
            match list {
                _ if number <= count => {}
                0 => return Err(Error::new(fault)),
                _ => warnings.add(format!("{fault}, so faces go without those that are missing")),
            }
        }
        if let Some((line, keyword)) = self.first_unknown {
            if self.geometry.positions.is_empty() {
                return Err(Error::new(format!("line {line}: not a Wavefront OBJ model: {keyword} is no statement")));
            }
            warnings.add(format!("line {line}: unknown statements such as {keyword} are left out"));
        }
        for (message, line) in self.left_out {
            warnings.add(format!("line {line}: {message}"));
        }
        if self.geometry.parts.is_empty() {
            warnings.add("the file has no faces");
        }
        Ok(self.geometry)
    }
}
