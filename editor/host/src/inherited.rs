//! Flags, such as being hidden, that an object takes from its layer, its parents and their layers.

use foldhash::HashMap;
use maquette_model::{Id, Record, Value, World, names};

pub(crate) fn layer_of(record: &Record) -> Option<Id> {
    record.properties.get(names::LAYER)?.to()
}

/// Whether an object or its own layer has the flag.
pub(crate) fn is_flagged(world: &World, record: &Record, flag: &str) -> bool {
    let has = |record: &Record| record.properties.get(flag) == Some(&Value::Bool(true));
    has(record) || layer_of(record).and_then(|layer| world.record(layer)).is_some_and(has)
}

/// One flag of many objects. Each parent is looked at once, however deep the tree is.
pub(crate) struct Inherited<'a> {
    world: &'a World,
    flag: &'static str,
    parents: HashMap<Id, Bequest>,
}

/// What a parent passes on.
#[derive(Clone, Default)]
struct Bequest {
    flag: bool,
    /// The layers that this depends on.
    layers: Vec<Id>,
}

impl<'a> Inherited<'a> {
    pub(crate) fn new(world: &'a World, flag: &'static str) -> Self {
        Self { world, flag, parents: HashMap::default() }
    }

    /// `depend` is given each layer that could change the answer.
    pub(crate) fn holds_for(&mut self, record: &Record, depend: impl Fn(Id)) -> bool {
        layer_of(record).into_iter().for_each(&depend);
        is_flagged(self.world, record, self.flag)
            || record.parent.is_some_and(|parent| {
                let Bequest { flag, layers } = self.bequest(parent);
                layers.iter().copied().for_each(&depend);
                *flag
            })
    }

    fn bequest(&mut self, parent: Id) -> &Bequest {
        if !self.parents.contains_key(&parent) {
            let lineage = self.world.lineage(Some(parent));
            let unknown: Vec<&Record> = lineage.take_while(|one| !self.parents.contains_key(&one.id)).collect();
            for one in unknown.into_iter().rev() {
                let mut own = one.parent.and_then(|outer| self.parents.get(&outer)).cloned().unwrap_or_default();
                own.flag |= is_flagged(self.world, one, self.flag);
                own.layers.extend(layer_of(one).filter(|layer| !own.layers.contains(layer)));
                self.parents.insert(one.id, own);
            }
        }
        self.parents.entry(parent).or_default()
    }
}
