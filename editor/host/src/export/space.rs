//! Putting properties into a game's axes and unit. What a value means is told by its kind and its declared unit.

use std::collections::BTreeSet;

use maquette_model::export::Convention;
use maquette_model::glam::DVec3;
use maquette_model::{Key, Property, Record, Value, component, names};

use crate::Host;

/// How many properties a warning names.
const NAMED: usize = 8;

pub(super) struct Conversion {
    convention: Convention,
    /// The properties that may be lengths or directions, and have been left as they are.
    unsure: BTreeSet<Key>,
}

/// Metres, or metres for each of something, as a speed is.
fn is_metric(property: &Property) -> bool {
    property.unit == "m" || property.unit.starts_with("m/")
}

impl Conversion {
    /// `None` if nothing would change.
    pub fn to(convention: Convention) -> Option<Self> {
        (convention != Convention::EDITOR).then(|| Self { convention, unsure: BTreeSet::new() })
    }

    /// One of a record's values, converted.
    pub fn value(&mut self, host: &Host, record: &Record, name: Key, value: &Value) -> Option<Value> {
        let (convention, owner) = (self.convention, host.owner_of(record, &name));
        let metric = owner.as_ref().and_then(|owner| owner.property(&name)).filter(|property| is_metric(property));
        // What cannot be negative is a size, which has no direction to reverse.
        let is_size = metric.is_some_and(|property| property.range.0 >= 0.0);
        value.replace_leaves(&mut |leaf| match *leaf {
            Value::Quat(rotation) => Some(convention.rotation(rotation).into()),
            Value::Vec3(scale) if &*name == names::SCALE => Some(convention.per_axis(scale).into()),
            Value::Vec3(size) if is_size => Some(convention.per_axis(size).map(|one| convention.length(one)).into()),
            Value::Vec3(point) if metric.is_some() || &*name == names::POSITION => Some(convention.point(point).into()),
            Value::Vec2(lengths) if metric.is_some() => Some(lengths.map(|one| convention.length(one)).into()),
            Value::Number(length) if metric.is_some() => Some(convention.length(length).into()),
            Value::Vec3(vector) if vector != DVec3::ZERO => self.doubt(name),
            Value::Int(_) if metric.is_some() && convention.unit != 1.0 => self.doubt(name),
            _ => None,
        })
    }

    fn doubt(&mut self, name: Key) -> Option<Value> {
        self.unsure.insert(name);
        None
    }

    /// What could not be converted.
    pub fn warnings<'a>(self, host: &Host, mut records: impl Iterator<Item = &'a Record>) -> Vec<String> {
        let mut warnings = Vec::new();
        if !self.unsure.is_empty() {
            let names: Vec<String> = self.unsure.iter().take(NAMED).map(|name| format!("`{name}`")).collect();
            let more = if self.unsure.len() > NAMED { " and more" } else { "" };
            warnings.push(format!(
                "{}{more}: left in the editor's axes and unit. Only numbers and vectors whose type gives them the \
                 unit m are converted",
                names.join(", ")
            ));
        }
        let catalogue = host.node_catalogue();
        let is_actor = |id: &str| catalogue.actors().iter().any(|actor| actor.id == id);
        let runs = |record: &Record| {
            catalogue.get(&record.type_id).is_some()
                || is_actor(&record.type_id)
                || component::of(record).any(|(id, _)| is_actor(id))
        };
        if records.any(runs) {
            warnings.push(
                "its logic will not run as it does in the editor, because nodes work with Y up, right-handed, in \
                 metres. To run it, export with no `up`, `handedness` or `unit`, and convert in the game"
                    .into(),
            );
        }
        warnings
    }
}
