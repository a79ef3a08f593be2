//! What a new object gets besides its type's defaults: a name of its own, the active layer, and a place to stand.

use foldhash::HashMap;
use maquette_model::glam::DVec3;
use maquette_model::{Id, Op, Record, Space, Value, World, names, settings};

use crate::{Host, Result};

impl Host {
    /// Copies objects and everything inside them, and gives the copy of each of `ids`. A copy that has a place in the
    /// world is numbered after its siblings, so `Crate` gives `Crate 2`.
    pub fn duplicate(&self, ids: &[Id]) -> Result<Vec<Id>> {
        self.transact("Duplicate", || {
            let copies = self.edit(|document| document.duplicate(ids))?;
            let renames = numbered(self.document().world(), &copies);
            self.edit(|document| document.apply("Duplicate", renames))?;
            Ok(copies)
        })
    }

    /// Selects a new object and puts it where the designer is looking, if it has a position.
    pub fn present(&self, id: Id) -> Result {
        self.stand(id, self.focus.get())
    }

    /// Selects a new object and puts it at `point`. In a window, one with its origin in its very middle is lifted, or
    /// it would be half buried. Any other origin is its maker's choice.
    pub fn stand(&self, id: Id, point: DVec3) -> Result {
        self.select(&[id]);
        let Some(now) = self.get(id, names::POSITION, Space::World)?.and_then(|value| value.to::<DVec3>()) else {
            return Ok(());
        };
        let bounds = self.options.safeguards.then(|| self.bounds_of(&[id])).flatten();
        let centred = bounds.filter(|all| (all.centre().y - now.y).abs() < 0.01 * (all.max.y - all.min.y));
        let lift = centred.map_or(0.0, |bounds| ((now.y - bounds.min.y) * 1e4).round() / 1e4);
        self.set(&[id], names::POSITION, Some((point + DVec3::Y * lift).into()), Space::World)
    }

    /// The active layer, unless it is of another scene, or would hide or lock what has just been made.
    pub(crate) fn layer_to_join(&self) -> Option<Id> {
        let (layer, document) = (self.setting(settings::ACTIVE_LAYER)?.to::<Id>()?, self.document());
        let properties = &document.world().record(layer)?.properties;
        [names::HIDDEN, names::LOCKED]
            .iter()
            .all(|&flag| properties.get(flag) != Some(&Value::Bool(true)))
            .then_some(layer)
    }
}

fn numbered(world: &World, copies: &[Id]) -> Vec<Op> {
    let is_placed = |record: &&Record| !record.name().is_empty() && world.value(record, names::POSITION).is_some();
    let roots: Vec<&Record> =
        world.outermost(copies).into_iter().filter_map(|id| world.record(id)).filter(is_placed).collect();
    let mut highest: HashMap<Option<Id>, HashMap<&str, u64>> = HashMap::default();
    for record in &roots {
        highest.entry(record.parent).or_default().insert(split(record.name()).0, 1);
    }
    for (&parent, stems) in &mut highest {
        for (stem, number) in world.children(parent).map(|sibling| split(sibling.name())) {
            stems.entry(stem).and_modify(|highest| *highest = number.max(*highest));
        }
    }
    let mut renames = Vec::new();
    for record in roots {
        let stem = split(record.name()).0;
        let number = highest.entry(record.parent).or_default().entry(stem).or_default();
        *number += 1;
        renames.push(Op::Set {
            id: record.id,
            name: names::NAME.into(),
            value: Some(format!("{stem} {number}").into()),
        });
    }
    renames
}

/// `Crate 2` is the second `Crate`.
fn split(name: &str) -> (&str, u64) {
    let digits = name.rsplit_once(' ').filter(|(_, last)| last.bytes().all(|byte| byte.is_ascii_digit()));
    digits.and_then(|(stem, last)| Some((stem, last.parse::<u32>().ok()?.into()))).unwrap_or((name, 1))
}
