//! Flags, such as being hidden, that an object takes from its layer, its parents and their layers.

use foldhash::HashMap;
use maquette_model::{Id, Record, Value, World, names};

fn layer_of(record: &Record) -> Option<Id> {
    record.properties.get(names::LAYER)?.to()
}

/// Whether an object or its own layer has the flag.
fn is_flagged(world: &World, record: &Record, flag: &str) -> bool {
    let has = |record: &Record| record.properties.get(flag) == Some(&Value::Bool(true));
    has(record) || layer_of(record).and_then(|layer| world.record(layer)).is_some_and(has)
}

/// One flag of a scene's objects. Until the scene changes, each parent is looked at once, however deep the tree is.
pub(crate) struct Inherited {
    flag: &'static str,
    /// The world's, when `parents` was begun.
    stamp: u64,
    parents: HashMap<Id, Bequest>,
}

/// What a parent passes on.
#[derive(Clone, Default)]
struct Bequest {
    flag: bool,
    /// The layers that this depends on.
    layers: Vec<Id>,
}

impl Inherited {
    pub(crate) fn new(flag: &'static str) -> Self {
        Self { flag, stamp: 0, parents: HashMap::default() }
    }

    /// `depend` is given each layer that could change the answer.
    pub(crate) fn holds_for(&mut self, world: &World, record: &Record, depend: impl Fn(Id)) -> bool {
        layer_of(record).into_iter().for_each(&depend);
        let hand_down = |bequest: &Bequest| {
            bequest.layers.iter().copied().for_each(&depend);
            bequest.flag
        };
        is_flagged(world, record, self.flag)
            || record.parent.is_some_and(|parent| {
                let known = self.parents.get(&parent).filter(|_| self.stamp == world.stamp());
                known.map(hand_down).unwrap_or_else(|| hand_down(self.learn(world, parent)))
            })
    }

    fn learn(&mut self, world: &World, parent: Id) -> &Bequest {
        if self.stamp != world.stamp() {
            (self.stamp, self.parents) = (world.stamp(), HashMap::default());
        }
        let lineage = world.lineage(Some(parent));
        let unknown: Vec<&Record> = lineage.take_while(|one| !self.parents.contains_key(&one.id)).collect();
        for one in unknown.into_iter().rev() {
            let mut own = one.parent.and_then(|outer| self.parents.get(&outer)).cloned().unwrap_or_default();
            own.flag |= is_flagged(world, one, self.flag);
            own.layers.extend(layer_of(one).filter(|layer| !own.layers.contains(layer)));
            self.parents.insert(one.id, own);
        }
        self.parents.entry(parent).or_default()
    }
}
