//! XML as a tree of elements that know their lines.

use std::fmt::Display;

use maquette_codec::text::root_cause;
use maquette_quoting as quoting;
use maquette_sdk::model::limits;
use maquette_sdk::{Error, Result};
use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

/// The deepest tree of objects, with room for what is round it and in its last node.
const DEEPEST: usize = limits::TREE_DEPTH + 16;

#[derive(Default)]
pub struct Element {
    pub name: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
    pub line: usize,
}

impl Element {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.attributes.push((name.into(), value.to_string()));
        self
    }

    pub fn with_numbers<const N: usize>(self, names: [&str; N], numbers: [f64; N]) -> Self {
        names.into_iter().zip(numbers).fold(self, |element, (name, number)| element.with(name, quoting::number(number)))
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    /// The first child with any of these names.
    pub fn child(&self, names: &[&str]) -> Option<&Self> {
        names.iter().find_map(|name| self.children.iter().find(|child| child.name == *name))
    }

    /// A message about this element, with its place.
    pub fn says(&self, what: impl Display) -> String {
        format!("line {}: <{}> {what}", self.line, excerpt(&self.name))
    }

    /// Its children other than those with these names, as XML.
    pub fn rest(&self, understood: &[&str]) -> String {
        let mut text = String::new();
        let others = self.children.iter().filter(|child| !understood.contains(&child.name.as_str()));
        others.for_each(|child| child.write(&mut text, 0));
        text.trim_end().into()
    }

    /// Writes its start tag, up to the `>`.
    pub fn open(&self, out: &mut String, depth: usize) {
        out.extend([&indent(depth), "<", &self.name]);
        for (name, value) in &self.attributes {
            out.extend([" ", name, "=\"", &quoting::xml(value), "\""]);
        }
    }

    pub fn write(&self, out: &mut String, depth: usize) {
        self.open(out, depth);
        if self.children.is_empty() && self.text.is_empty() {
            return out.push_str("/>\n");
        }
        out.extend([">", &quoting::xml(&self.text)]);
        if !self.children.is_empty() {
            out.push('\n');
            for child in &self.children {
                child.write(out, depth + 1);
            }
            out.push_str(&indent(depth));
        }
        out.extend(["</", &self.name, ">\n"]);
    }
}

/// It stops growing, so that a deep tree is not mostly spaces.
pub fn indent(depth: usize) -> String {
    "  ".repeat(depth.min(40))
}

/// Text from the file, short enough for a message.
pub fn excerpt(text: &str) -> &str {
    &text[..text.floor_char_boundary(80)]
}

/// The elements at the top of `text`, whose lines end in LF.
pub fn parse(text: &str) -> Result<Vec<Element>> {
    let mut reader = quick_xml::Reader::from_str(text);
    let (mut open, mut around) = (Element::default(), Vec::<Element>::new());
    let (mut line, mut counted) = (1, 0);
    loop {
        let start = (reader.buffer_position() as usize).clamp(counted, text.len());
        line += text.as_bytes()[counted..start].iter().filter(|&&byte| byte == b'\n').count();
        counted = start;
        let fault = |cause: &dyn Display| Error::new(format!("line {line}: {cause}"));
        match reader.read_event().map_err(|error| fault(&root_cause(&error)))? {
            Event::Start(_) if around.len() >= DEEPEST => {
                return Err(fault(&format!("elements are nested more than {} deep", limits::TREE_DEPTH)));
            }
            Event::Start(tag) => around.push(std::mem::replace(&mut open, element(&tag, line)?)),
            Event::Empty(tag) => open.children.push(element(&tag, line)?),
            Event::End(_) => {
                let outer = around.pop().ok_or_else(|| fault(&"this closes an element that was never opened"))?;
                let mut closed = std::mem::replace(&mut open, outer);
                closed.text = closed.text.trim_ascii().into();
                open.children.push(closed);
            }
            Event::Text(more) if open.text.is_empty() && more.trim_ascii().is_empty() => {}
            Event::Text(more) => open.text.push_str(&more),
            Event::CData(more) => open.text.push_str(&more),
            Event::GeneralRef(name) => {
                let reference = format!("&{};", &*name);
                open.text.push_str(&quick_xml::escape::unescape(&reference).map_err(|error| fault(&error))?);
            }
            Event::Eof if around.is_empty() => return Ok(open.children),
            Event::Eof => return Err(Error::new(open.says("is never closed, so the file may be cut short"))),
            Event::Decl(_) | Event::Comment(_) | Event::PI(_) | Event::DocType(_) => {}
        }
    }
}

fn element(tag: &BytesStart<'_>, line: usize) -> Result<Element> {
    let mut element = Element { line, ..Element::new(tag.name().0) };
    let is_name = |name: &str| {
        let fits = |one: char| one.is_alphanumeric() || "_:-.".contains(one);
        name.starts_with(|first: char| first.is_alphabetic() || first == '_') && name.chars().all(fits)
    };
    if !is_name(&element.name) {
        return Err(Error::new(element.says("is not a name that XML allows")));
    }
    for attribute in tag.attributes() {
        let bad = |cause: &dyn Display| Error::new(element.says(format!("has a bad attribute: {cause}")));
        let attribute = attribute.map_err(|error| bad(&error))?;
        let name = Some(attribute.key.0).filter(|name| is_name(name)).ok_or_else(|| bad(&excerpt(attribute.key.0)))?;
        let value = attribute.normalized_value(XmlVersion::Explicit1_0);
        let value = value.map_err(|error| bad(&format!("{name}: {} (an & is written &amp;)", root_cause(&error))))?;
        element.attributes.push((name.into(), value.into()));
    }
    Ok(element)
}
