//! Reads an XML scene's outline, types and objects, streaming them to the sink.

use maquette_model::{Declaration, Properties, Record};
use quick_xml::events::BytesStart;

use super::VERSION;
use super::elements::{Elements, attributes, root_cause};
use super::value::read_value;
use crate::error::excerpt;
use crate::format::SIGNATURE;
use crate::intake::Intake;
use crate::{Cause, Format, Place, ReadError, SceneSink, limit, text};

/// Reads a scene into `sink`. After an error the sink may hold part of it.
pub fn read(bytes: &[u8], sink: &mut dyn SceneSink) -> Result<(), ReadError> {
    text::parse_as(Format::Xml, bytes, |text| {
        if !text.trim_start().starts_with('<') {
            return Err(Cause::NotAScene("it does not start with `<`".into()).at(Place::START));
        }
        let mut reader = Reader { elements: Elements::new(text), intake: Intake::new(sink) };
        let first_remark = reader.scene().map_err(|cause| reader.elements.locate(cause))?;
        if let Some(offset) = first_remark {
            let message = "comments and instructions are not part of the scene, and saving will not keep them";
            reader.intake.warn(Place::in_text(text, offset), message);
        }
        Ok(())
    })
}

struct Reader<'a, 's> {
    elements: Elements<'a>,
    intake: Intake<'s>,
}

impl Reader<'_, '_> {
    /// Reads the whole document, and gives [`Elements::first_remark`].
    fn scene(&mut self) -> Result<Option<usize>, Cause> {
        check_root(&self.elements.child()?.ok_or(Cause::Cut)?)?;
        let (mut has_types, mut has_objects, mut postponed) = (false, false, None);
        while let Some(tag) = self.elements.child()? {
            let (name, seen) = match tag.name().0 {
                name @ "types" => (name, &mut has_types),
                name @ "objects" => (name, &mut has_objects),
                name => return Err(Cause::unknown("element", name)),
            };
            if std::mem::replace(seen, true) {
                return Err(Cause::duplicate("element", name));
            }
            attributes(&tag, [])?;
            if name == "types" {
                self.each("type", Self::declaration)?;
            } else if has_types {
                self.each("object", Self::record)?;
            } else {
                // The sink is promised every type before any object.
                postponed = Some(self.elements.clone());
                self.elements.skip()?;
            }
        }
        if !has_objects {
            return Err(Cause::malformed("the scene has no <objects>"));
        }
        self.elements.leave()?;
        let first_remark = self.elements.first_remark;
        if let Some(objects) = postponed {
            self.elements = objects;
            self.each("object", Self::record)?;
        }
        Ok(first_remark)
    }

    /// Reads the open element's children, which must all be called `name`.
    fn each(&mut self, name: &str, read: fn(&mut Self, &BytesStart<'_>) -> Result<(), Cause>) -> Result<(), Cause> {
        while let Some(tag) = self.elements.child()? {
            if tag.name().0 != name {
                return Err(Cause::unknown("element", tag.name().0));
            }
            read(self, &tag)?;
        }
        Ok(())
    }

    fn declaration(&mut self, tag: &BytesStart<'_>) -> Result<(), Cause> {
        let [id, version] = attributes(tag, ["id", "version"])?;
        let (type_id, version) = (self.intake.key(id.required()?)?, version.version()?);
        let (start, mut facts) = (self.elements.offset, None);
        while let Some(tag) = self.elements.child()? {
            match tag.name().0 {
                name @ "facts" if facts.is_some() => return Err(Cause::duplicate("element", name)),
                "facts" => facts = Some(self.facts(&tag)?),
                _ => self.property(&tag)?,
            }
        }
        self.elements.offset = start;
        let defaults = self.intake.take_properties()?;
        self.intake.declare(Declaration { type_id, version, defaults, facts: facts.unwrap_or_default() })
    }

    fn facts(&mut self, tag: &BytesStart<'_>) -> Result<Properties, Cause> {
        attributes(tag, [])?;
        let mut facts = Properties::default();
        while let Some(tag) = self.elements.child()? {
            let (name, value) = read_value(&mut self.elements, &tag, 0)?;
            limit::add_fact(&mut facts, limit::key(name.required()?)?, value)?;
        }
        Ok(facts)
    }

    fn record(&mut self, tag: &BytesStart<'_>) -> Result<(), Cause> {
        let [id, type_id, version, parent, order] = attributes(tag, ["id", "type", "version", "parent", "order"])?;
        let record = Record {
            id: id.required()?.parse()?,
            type_id: self.intake.key(type_id.required()?)?,
            version: version.version()?,
            parent: parent.content.filter(|id| !id.is_empty()).map(|id| id.parse()).transpose()?,
            order: order.content.map_or_else(|| Ok(self.intake.implied_order()), |key| limit::order(&key))?,
            properties: self.properties()?,
        };
        self.intake.record(record)
    }

    /// Reads the open element's children. Errors about the whole of it are placed at its opening tag.
    fn properties(&mut self) -> Result<Properties, Cause> {
        let start = self.elements.offset;
        while let Some(tag) = self.elements.child()? {
            self.property(&tag)?;
        }
        self.elements.offset = start;
        self.intake.take_properties()
    }

    #[inline]
    fn property(&mut self, tag: &BytesStart<'_>) -> Result<(), Cause> {
        let (name, value) = read_value(&mut self.elements, tag, 0)?;
        let name = self.intake.key(name.required()?)?;
        self.intake.add_property(name, value)
    }
}

fn check_root(tag: &BytesStart<'_>) -> Result<(), Cause> {
    if tag.name().0 != SIGNATURE {
        return Err(Cause::NotAScene(format!("its root is <{}>, not <{SIGNATURE}>", excerpt(tag.name().0))));
    }
    // The version is looked at alone first, since a newer one may bring attributes that we do not know.
    let version = tag.try_get_attribute("version").map_err(root_cause)?;
    if let Some(found) = version.and_then(|version| version.value.parse().ok()) {
        crate::version::check(found, VERSION)?;
    }
    let [version] = attributes(tag, ["version"])?;
    crate::version::check(version.whole()?, VERSION)
}
