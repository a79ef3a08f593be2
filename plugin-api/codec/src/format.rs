//! The three formats as a value, for callers that choose one at run time.

use std::io;

use crate::{ReadError, Scene, SceneSink, binary, json, xml};

/// What both text formats call themselves: JSON's `format` and XML's root element.
pub(crate) const SIGNATURE: &str = "maquette-scene";

/// One of the ways to store a scene.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Format {
    /// See [`json`].
    Json,
    /// See [`xml`].
    Xml,
    /// See [`binary`].
    Binary,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 3] = [Self::Json, Self::Xml, Self::Binary];

    /// The name that messages use.
    pub fn name(self) -> &'static str {
        ["JSON", "XML", "binary"][self as usize]
    }

    /// How its files' names end, without the first dot.
    pub fn extension(self) -> &'static str {
        ["mq.json", "mq.xml", "mqb"][self as usize]
    }

    /// The format that a file's content claims, whatever its name. The file may still fail to read.
    pub fn detect(bytes: &[u8]) -> Option<Self> {
        if binary::claims(bytes) {
            return Some(Self::Binary);
        }
        Self::of_text(&crate::text::decode(bytes).ok()?)
    }

    pub(crate) fn of_text(text: &str) -> Option<Self> {
        let format = match text.trim_start().chars().next()? {
            '{' => Self::Json,
            '<' => Self::Xml,
            _ => return None,
        };
        text.contains(SIGNATURE).then_some(format)
    }

    /// Reads a file of this format into `sink`.
    pub fn read(self, bytes: &[u8], sink: &mut dyn SceneSink) -> Result<(), ReadError> {
        match self {
            Self::Json => json::read(bytes, sink),
            Self::Xml => xml::read(bytes, sink),
            Self::Binary => binary::read(bytes, sink),
        }
    }

    /// Writes a whole scene, with its records in the order that they have.
    pub fn write(self, scene: &Scene, out: impl io::Write) -> io::Result<()> {
        macro_rules! write_with {
            ($module:ident) => {{
                let mut writer = $module::Writer::new(out, &scene.declarations)?;
                scene.records.iter().try_for_each(|record| writer.record(record))?;
                writer.finish()
            }};
        }
        match self {
            Self::Json => write_with!(json),
            Self::Xml => write_with!(xml),
            Self::Binary => write_with!(binary),
        }
    }
}
