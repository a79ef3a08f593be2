//! Why a file could not be read, and where.

use std::fmt;

use maquette_model::{ParseIdError, ValueError};

use crate::Format;

/// A place and a cause. Whoever opened the file adds its name.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {cause}")]
pub struct ReadError {
    /// Where reading stopped.
    pub place: Place,
    /// Why.
    pub cause: Cause,
}

/// A position in a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    /// In a text file.
    Text {
        /// From 1.
        line: usize,
        /// In characters, from 1.
        column: usize,
    },
    /// In a binary file, from 0.
    Byte(usize),
}

impl Place {
    /// The first character of a text file.
    pub const START: Self = Self::Text { line: 1, column: 1 };

    /// The place of the character that lies `offset` bytes into `text`.
    pub fn in_text(text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let line = memchr::memchr_iter(b'\n', before.as_bytes()).count() + 1;
        Self::Text { line, column: before[line_start..].chars().count() + 1 }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text { line, column } => write!(f, "line {line}, column {column}"),
            Self::Byte(offset) => write!(f, "byte {offset}"),
        }
    }
}

/// What is wrong with a file.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it")]
pub enum Cause {
    #[error("the file is empty")]
    Empty,
    #[error("this is a Git LFS pointer, not the file itself; fetch the file with `git lfs pull`")]
    LfsPointer,
    #[error("a git conflict marker was left here; finish the merge, or redo it with `maquette merge`")]
    ConflictMarker,
    #[error("the file is cut short (truncated): it ends before the scene does")]
    Cut,
    #[error("the text is not valid {0}; save the file as UTF-8")]
    BadEncoding(&'static str),
    #[error("the encoding {0:?} is not supported; save the file as UTF-8")]
    UnknownEncoding(String),
    #[error("this is a Maquette scene in the {} format; end its name with .{}", .0.name(), .0.extension())]
    OtherFormat(Format),
    #[error("this is not a Maquette scene: {0}")]
    NotAScene(String),
    #[error("the file is in version {found} of the format, newer than the version {known} read here; update Maquette")]
    NewerVersion { found: u64, known: u32 },
    #[error("the file's line endings were converted (CRLF), which corrupts it; add `*.mqb -text` to .gitattributes")]
    LineEndings,
    #[error("the file is corrupt: {0}")]
    Corrupt(&'static str),
    #[error("a number must be finite")]
    NotFinite,
    #[error("over the limit of {limit} {what}")]
    OverLimit { what: &'static str, limit: u64 },
    #[error("unknown {what} {name:?}")]
    Unknown { what: &'static str, name: String },
    #[error("duplicate {what} {name:?}")]
    Duplicate { what: &'static str, name: String },
    /// Bad syntax, or a part of the wrong shape.
    #[error("{0}")]
    Malformed(String),
    /// What the [`SceneSink`](crate::SceneSink) answered.
    #[error("{0}")]
    Refused(String),
}

impl Cause {
    /// The error with this cause at `place`.
    pub fn at(self, place: Place) -> ReadError {
        ReadError { place, cause: self }
    }

    pub(crate) fn unknown(what: &'static str, name: &str) -> Self {
        Self::Unknown { what, name: excerpt(name) }
    }

    pub(crate) fn duplicate(what: &'static str, name: &str) -> Self {
        Self::Duplicate { what, name: excerpt(name) }
    }

    pub(crate) fn malformed(message: impl fmt::Display) -> Self {
        Self::Malformed(shorten(&message.to_string(), 300))
    }

    pub(crate) fn expected(wanted: &str, found: &str) -> Self {
        Self::Malformed(format!("expected {wanted}, found {:?}", excerpt(found)))
    }
}

impl From<ParseIdError> for Cause {
    fn from(error: ParseIdError) -> Self {
        Self::malformed(error)
    }
}

impl From<ValueError> for Cause {
    fn from(error: ValueError) -> Self {
        Self::malformed(error)
    }
}

/// As much of a file's own text as a message should quote.
pub(crate) fn excerpt(text: &str) -> String {
    shorten(text, 80)
}

fn shorten(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
