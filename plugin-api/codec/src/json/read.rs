//! Reads a JSON scene's outline, types and objects, streaming them to the sink.

use std::fmt;

use maquette_model::{Declaration, Id, Key, Properties, Record};
use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::error::Category;

use super::VERSION;
use super::seeds::{Any, Count, Failure, Nullable};
use super::value::AnyValue;
use crate::format::SIGNATURE;
use crate::intake::Intake;
use crate::{Cause, Format, Place, ReadError, SceneSink, limit, text};

/// Reads a scene into `sink`. After an error the sink may hold part of it.
pub fn read(bytes: &[u8], sink: &mut dyn SceneSink) -> Result<(), ReadError> {
    text::parse_as(Format::Json, bytes, |text| {
        let not_a_scene = |why: String| Err(Cause::NotAScene(why).at(Place::START));
        if !text.trim_start().starts_with('{') {
            return not_a_scene("it does not start with `{`".into());
        }
        let failure = Failure::default();
        let mut outline = Outline { failure: &failure, intake: Intake::new(sink), found: Found::default() };
        // Our own files take one pass. A part that comes before what it depends on is skipped until the next.
        while !outline.found.objects_done {
            let mut json = serde_json::Deserializer::from_str(text);
            let pass = Any(&mut outline).deserialize(&mut json).and_then(|()| json.end());
            pass.map_err(|error| locate(text, &error, failure.take()))?;
            if !outline.found.signature {
                return not_a_scene(format!("it has no \"format\": \"{SIGNATURE}\""));
            }
        }
        Ok(())
    })
}

/// Restates serde's error, whose column counts bytes and whose text includes the place.
fn locate(text: &str, error: &serde_json::Error, cause: Option<Cause>) -> ReadError {
    if error.classify() == Category::Eof {
        return Cause::Cut.at(Place::in_text(text, text.len()));
    }
    let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let offset = text.floor_char_boundary(line_start + error.column().saturating_sub(1));
    let cause = cause.unwrap_or_else(|| {
        let message = error.to_string();
        let message = message.rsplit_once(" at line ").map_or(message.as_str(), |(start, _)| start);
        // Python writes these two words, though JSON has neither.
        let is_not_finite = ["NaN", "Infinity"].iter().any(|word| text[offset..].starts_with(word));
        if is_not_finite || message == "number out of range" { Cause::NotFinite } else { Cause::malformed(message) }
    });
    cause.at(Place::in_text(text, offset))
}

/// What the passes so far have learnt and delivered.
#[derive(Default)]
struct Found {
    signature: bool,
    version: Option<u32>,
    types_done: bool,
    objects_done: bool,
    passes: usize,
}

impl Found {
    /// Whether the file is known to be a scene, of a version that we read.
    fn is_readable(&self) -> Result<bool, Cause> {
        match self.version {
            Some(version) if self.signature => crate::version::check(version.into(), VERSION).map(|()| true),
            _ => Ok(false),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Format,
    Version,
    Types,
    Objects,
    Schema,
}

struct Outline<'a, 's> {
    failure: &'a Failure,
    intake: Intake<'s>,
    found: Found,
}

impl<'de> Visitor<'de> for &mut Outline<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a scene in braces")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut json: A) -> Result<(), A::Error> {
        let Outline { failure, intake, found } = self;
        let (mut seen, mut skipped_unknown) = (Vec::new(), false);
        loop {
            let readable = failure.check(found.is_readable())?;
            let part = json.next_key_seed(failure.string(|name| {
                let part = match name {
                    "format" => Part::Format,
                    "version" => Part::Version,
                    "types" => Part::Types,
                    "objects" => Part::Objects,
                    "$schema" => Part::Schema,
                    _ if readable => return Err(Cause::unknown("field", name)),
                    _ => return Ok(None),
                };
                if seen.contains(&part) {
                    return Err(Cause::duplicate("field", name));
                }
                seen.push(part);
                Ok(Some(part))
            }))?;
            let Some(part) = part else { break };
            skipped_unknown |= part.is_none();
            let ready = readable && !skipped_unknown;
            match part {
                Some(Part::Format) => found.signature = json.next_value_seed(Any(Header))?.0,
                Some(Part::Version) if found.signature => found.version = Some(json.next_value_seed(Any(Count))?),
                Some(Part::Version) => found.version = json.next_value_seed(Any(Header))?.1,
                Some(Part::Types) if ready && !found.types_done => {
                    json.next_value_seed(Any(Entries(Entry { failure, intake, part: Part::Types })))?;
                    found.types_done = true;
                }
                Some(Part::Objects) if ready && found.types_done => {
                    json.next_value_seed(Any(Entries(Entry { failure, intake, part: Part::Objects })))?;
                    found.objects_done = true;
                }
                _ => drop(json.next_value::<IgnoredAny>()?),
            }
        }
        found.passes += 1;
        if !found.signature {
            return Ok(());
        }
        let missing = |name| Err(de::Error::custom(format_args!("the scene has no \"{name}\"")));
        if !seen.contains(&Part::Version) {
            return missing("version");
        }
        if !seen.contains(&Part::Objects) && !skipped_unknown && found.version.is_some() {
            return missing("objects");
        }
        if seen.contains(&Part::Schema) && found.passes == 1 {
            intake.warn(Place::START, "\"$schema\" is not part of the scene, and saving will not keep it");
        }
        found.types_done |= !seen.contains(&Part::Types);
        Ok(())
    }
}

/// A `format` or `version` in what may be another tool's file, where it can hold anything. Gives whether it is our
/// signature, and its value as a version.
struct Header;

impl<'de> Visitor<'de> for Header {
    type Value = (bool, Option<u32>);

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the format or version of a Maquette scene")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        Ok((text == SIGNATURE, None))
    }

    fn visit_u64<E: de::Error>(self, whole: u64) -> Result<Self::Value, E> {
        Ok((false, whole.try_into().ok()))
    }

    fn visit_unit<E: de::Error>(self) -> Result<Self::Value, E> {
        Ok((false, None))
    }

    fn visit_bool<E: de::Error>(self, _: bool) -> Result<Self::Value, E> {
        Ok((false, None))
    }

    fn visit_i64<E: de::Error>(self, _: i64) -> Result<Self::Value, E> {
        Ok((false, None))
    }

    fn visit_f64<E: de::Error>(self, _: f64) -> Result<Self::Value, E> {
        Ok((false, None))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, json: A) -> Result<Self::Value, A::Error> {
        IgnoredAny.visit_seq(json).map(|_| (false, None))
    }

    fn visit_map<A: MapAccess<'de>>(self, json: A) -> Result<Self::Value, A::Error> {
        IgnoredAny.visit_map(json).map(|_| (false, None))
    }
}

/// The array of types or of objects.
struct Entries<'a, 's>(Entry<'a, 's>);

impl<'de> Visitor<'de> for Entries<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array in square brackets")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut json: A) -> Result<(), A::Error> {
        while json.next_element_seed(Any(&mut self.0))?.is_some() {}
        Ok(())
    }
}

/// One type or object. They have the same shape, but a type has no id and no place in the tree.
struct Entry<'a, 's> {
    failure: &'a Failure,
    intake: &'a mut Intake<'s>,
    part: Part,
}

enum Field {
    Id,
    Type,
    Version,
    Parent,
    Order,
    Facts,
    Property(Key),
}

impl<'de> Visitor<'de> for &mut Entry<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a type or object in braces")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut json: A) -> Result<(), A::Error> {
        let (failure, intake, is_object) = (self.failure, &mut *self.intake, self.part == Part::Objects);
        let (mut id, mut type_id, mut version, mut parent, mut order) = (None, None, None, None, None);
        let mut facts = None;
        let parse_id = |text: &str| Ok(text.parse::<Id>()?);
        while let Some(field) = json.next_key_seed(failure.string(|name| {
            let (field, is_taken) = match name.strip_prefix('@') {
                None => (Field::Property(intake.key(name)?), false),
                Some("id") if is_object => (Field::Id, id.is_some()),
                Some("type") => (Field::Type, type_id.is_some()),
                Some("version") => (Field::Version, version.is_some()),
                Some("parent") if is_object => (Field::Parent, parent.is_some()),
                Some("order") if is_object => (Field::Order, order.is_some()),
                Some("facts") if !is_object => (Field::Facts, facts.is_some()),
                Some(escaped) if escaped.starts_with('@') => (Field::Property(intake.key(escaped)?), false),
                Some(_) => return Err(Cause::unknown("field", name)),
            };
            if is_taken { Err(Cause::duplicate("field", name)) } else { Ok(field) }
        }))? {
            match field {
                Field::Id => id = Some(json.next_value_seed(failure.string(parse_id))?),
                Field::Type => type_id = Some(json.next_value_seed(failure.string(|name| intake.key(name)))?),
                Field::Version => version = Some(json.next_value_seed(Any(Count))?),
                Field::Parent => parent = Some(json.next_value_seed(Nullable(failure.string(parse_id)))?),
                Field::Order => order = Some(json.next_value_seed(failure.string(limit::order))?),
                Field::Facts => facts = Some(json.next_value_seed(Any(Facts(failure)))?),
                Field::Property(name) => {
                    let value = json.next_value_seed(Any(AnyValue { failure, depth: 0 }))?;
                    failure.check(intake.add_property(name, value))?;
                }
            }
        }
        let missing = |name| de::Error::custom(format_args!("the entry that ends here has no \"{name}\""));
        let (type_id, version) = (type_id.ok_or_else(|| missing("@type"))?, version.unwrap_or(1));
        let properties = failure.check(intake.take_properties())?;
        failure.check(if is_object {
            let (id, order) = (id.ok_or_else(|| missing("@id"))?, order.unwrap_or_else(|| intake.implied_order()));
            intake.record(Record { id, type_id, version, parent: parent.flatten(), order, properties })
        } else {
            intake.declare(Declaration { type_id, version, defaults: properties, facts: facts.unwrap_or_default() })
        })
    }
}

/// A type's facts, whether we know them or not.
struct Facts<'a>(&'a Failure);

impl<'de> Visitor<'de> for Facts<'_> {
    type Value = Properties;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("facts by name, in braces")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut json: A) -> Result<Properties, A::Error> {
        let (failure, mut facts) = (self.0, Properties::default());
        while let Some(name) = json.next_key_seed(failure.string(limit::key))? {
            let value = json.next_value_seed(Any(AnyValue { failure, depth: 0 }))?;
            failure.check(limit::add_fact(&mut facts, name, value))?;
        }
        Ok(facts)
    }
}
