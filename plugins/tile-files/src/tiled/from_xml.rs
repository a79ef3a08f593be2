//! Parses Tiled's XML.

use std::borrow::Cow;
use std::fmt::Display;

use maquette_codec::Place;
use maquette_codec::text::root_cause;
use maquette_sdk::{Error, Result};
use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

use super::element::Element;
use crate::limits;

pub fn parse(file: &str) -> Result<Element<'_>> {
    let mut reader = quick_xml::Reader::from_str(file);
    let (mut open, mut around) = (Element::default(), Vec::<Element<'_>>::new());
    loop {
        let before = &file[..file.floor_char_boundary(reader.buffer_position() as usize)];
        let fault = |cause: &dyn Display| {
            let named =
                around.iter().chain([&open]).rfind(|one| matches!(&*one.name, "layer" | "objectgroup" | "group"));
            let within = named.map(|layer| format!("in {}: ", layer.title())).unwrap_or_default();
            Error::new(format!("{}: {within}{cause}", Place::in_text(before, before.len())))
        };
        let holds_cells = matches!(&*open.name, "data" | "chunk");
        match reader.read_event().map_err(|error| fault(&root_cause(&error)))? {
            Event::Start(_) if around.len() >= limits::DEPTH => {
                return Err(fault(&format!("elements are nested more than {} deep", limits::DEPTH)));
            }
            Event::Start(tag) => {
                let inner = element(&tag, before).map_err(|cause| fault(&cause))?;
                around.push(std::mem::replace(&mut open, inner));
            }
            Event::Empty(tag) => {
                let inner = element(&tag, before).map_err(|cause| fault(&cause))?;
                adopt(&mut open, inner);
            }
            Event::End(_) if around.is_empty() => return Err(fault(&"this closes an element that was never opened")),
            Event::End(_) => {
                let closed = std::mem::replace(&mut open, around.pop().unwrap_or_default());
                adopt(&mut open, closed);
            }
            Event::Text(more) if holds_cells => append(&mut open.text, more.into_inner()),
            Event::Text(more) => append(&mut open.text, more.xml10_content()),
            Event::CData(more) => append(&mut open.text, more.xml10_content()),
            Event::GeneralRef(name) => {
                let reference = format!("&{};", &*name);
                let meant = quick_xml::escape::unescape(&reference).map_err(|error| fault(&error))?;
                open.text.to_mut().push_str(&meant);
            }
            Event::Eof if !around.is_empty() => {
                return Err(fault(&format!("the file is cut short: <{}> is never closed", open.name)));
            }
            Event::Eof if open.children.is_empty() => return Err(fault(&"it is neither XML nor JSON")),
            Event::Eof => return Ok(open.children.swap_remove(0)),
            Event::Decl(_) | Event::Comment(_) | Event::PI(_) | Event::DocType(_) => {}
        }
    }
}

/// A cell that is an element joins its neighbours as CSV, which takes a fiftieth of the room.
fn adopt<'a>(parent: &mut Element<'a>, child: Element<'a>) {
    if child.name == "tile" && matches!(&*parent.name, "data" | "chunk") {
        let cells = parent.text.to_mut();
        cells.truncate(cells.trim_end().len());
        cells.extend([child.get("gid").unwrap_or("0"), ","]);
    } else {
        parent.children.push(child);
    }
}

fn append<'a>(text: &mut Cow<'a, str>, more: Cow<'a, str>) {
    if text.is_empty() { *text = more } else { text.to_mut().push_str(&more) }
}

fn element<'a>(tag: &BytesStart<'_>, before: &'a str) -> Result<Element<'a>, String> {
    let mut element = Element { name: tag.name().0.to_owned().into(), before, ..Element::default() };
    for attribute in tag.attributes() {
        let attribute = attribute.map_err(|error| format!("<{}> has a bad attribute: {error}", element.name))?;
        let value = attribute.normalized_value(XmlVersion::Explicit1_0);
        let name = attribute.key.0;
        let value = value.map_err(|error| format!("`{name}`: {} (an & is written &amp;)", root_cause(&error)))?;
        element.attributes.push((name.to_owned().into(), value.into_owned().into()));
    }
    Ok(element)
}
