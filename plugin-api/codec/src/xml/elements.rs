//! Walks an XML document element by element, refusing text and attributes that nothing would read.

use std::borrow::Cow;
use std::str::FromStr;

use quick_xml::XmlVersion;
use quick_xml::errors::{Error, SyntaxError};
use quick_xml::events::{BytesStart, Event};

use super::escape::unescape;
use crate::{Cause, Place, ReadError, limit};

/// Deeper than any scene: four levels of outline, the deepest value, and a blob's chunk.
const DEEPEST: usize = maquette_model::limits::VALUE_DEPTH + 8;

#[derive(Clone)]
pub(super) struct Elements<'a> {
    text: &'a str,
    reader: quick_xml::Reader<&'a [u8]>,
    /// Where the latest tag starts, which is the place of any error.
    pub offset: usize,
    /// The element just opened was self-closing, so its end is the next thing to report.
    closes_itself: bool,
    depth: usize,
    /// Where the first comment, processing instruction or DOCTYPE starts.
    pub first_remark: Option<usize>,
}

impl<'a> Elements<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let reader = quick_xml::Reader::from_str(text);
        Self { text, reader, offset: 0, closes_itself: false, depth: 0, first_remark: None }
    }

    pub(super) fn locate(&self, cause: Cause) -> ReadError {
        let offset = if cause == Cause::Cut { self.text.len() } else { self.offset };
        cause.at(Place::in_text(self.text, offset))
    }

    /// Enters the open element's next child, or leaves the open element and gives `None`.
    pub(super) fn child(&mut self) -> Result<Option<BytesStart<'a>>, Cause> {
        if std::mem::take(&mut self.closes_itself) {
            return Ok(None);
        }
        loop {
            self.offset = self.reader.buffer_position() as usize;
            match self.reader.read_event().map_err(|error| self.restate(error))? {
                Event::Start(tag) => {
                    self.depth += 1;
                    return if self.depth <= DEEPEST { Ok(Some(tag)) } else { Err(limit::VALUE_DEPTH.exceeded()) };
                }
                Event::Empty(tag) => {
                    self.closes_itself = true;
                    return Ok(Some(tag));
                }
                Event::End(_) => {
                    self.depth = self.depth.saturating_sub(1);
                    return Ok(None);
                }
                Event::Eof => return if self.depth == 0 { Ok(None) } else { Err(Cause::Cut) },
                Event::Decl(_) => {}
                Event::Comment(_) | Event::PI(_) | Event::DocType(_) => {
                    self.first_remark.get_or_insert(self.offset);
                }
                Event::Text(text) if text.trim_ascii().is_empty() => {}
                Event::Text(text) => {
                    self.offset += text.len() - text.trim_ascii_start().len();
                    return Err(stray(text.trim_ascii()));
                }
                Event::CData(text) => return Err(stray(&text)),
                Event::GeneralRef(name) => return Err(stray(&format!("&{};", &*name))),
            }
        }
    }

    /// Leaves an element that may have no children.
    pub(super) fn leave(&mut self) -> Result<(), Cause> {
        self.child()?.map_or(Ok(()), |tag| Err(Cause::expected("no further element here", tag.name().0)))
    }

    /// Leaves an element, whatever is in it.
    pub(super) fn skip(&mut self) -> Result<(), Cause> {
        while self.child()?.is_some() {
            self.skip()?;
        }
        Ok(())
    }

    fn restate(&self, error: Error) -> Cause {
        // A lost quote also leaves a tag open to the end of the file, but then other tags follow it.
        let is_last_tag = || !self.text.as_bytes().iter().skip(self.offset + 1).any(|&byte| byte == b'<');
        match error {
            Error::Syntax(SyntaxError::InvalidBangMarkup) if self.offset + "<!".len() < self.text.len() => {
                root_cause(error)
            }
            Error::Syntax(_) if is_last_tag() => Cause::Cut,
            _ => root_cause(error),
        }
    }
}

/// quick-xml's outer errors give only a category.
pub(super) fn root_cause(error: impl std::error::Error) -> Cause {
    let sources = std::iter::successors(error.source(), |source| source.source());
    sources.last().map_or_else(|| Cause::malformed(&error), Cause::malformed)
}

fn stray(text: &str) -> Cause {
    Cause::expected("an element (a value goes in a \"value\" attribute)", text)
}

/// One attribute that an element may have.
pub(super) struct Attribute<'t> {
    name: &'static str,
    pub content: Option<Cow<'t, str>>,
}

impl Attribute<'_> {
    pub(super) fn required(&self) -> Result<&str, Cause> {
        self.content.as_deref().ok_or_else(|| Cause::malformed(format_args!("missing attribute {:?}", self.name)))
    }

    pub(super) fn whole<N: FromStr>(&self) -> Result<N, Cause> {
        let text = self.required()?;
        text.trim_ascii()
            .parse()
            .map_err(|_| Cause::expected(&format!("a whole number in range for {:?}", self.name), text))
    }

    /// A type's version, which is 1 when left out.
    pub(super) fn version(&self) -> Result<u32, Cause> {
        if self.content.is_some() { self.whole() } else { Ok(1) }
    }
}

/// The attributes with these names. Any other is an error, except for the namespaces that tools like to declare.
pub(super) fn attributes<'t, const N: usize>(
    tag: &'t BytesStart<'_>,
    names: [&'static str; N],
) -> Result<[Attribute<'t>; N], Cause> {
    let mut wanted = names.map(|name| Attribute { name, content: None });
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(root_cause)?;
        let name = attribute.key.0;
        match wanted.iter_mut().find(|slot| slot.name == name) {
            Some(Attribute { content: Some(_), .. }) => return Err(Cause::duplicate("attribute", name)),
            Some(slot) => {
                let content = attribute.normalized_value(XmlVersion::Explicit1_0).map_err(root_cause)?;
                slot.content = Some(unescape(content));
            }
            None if attribute.key.as_namespace_binding().is_some() => {}
            None => return Err(Cause::unknown("attribute", name)),
        }
    }
    Ok(wanted)
}
