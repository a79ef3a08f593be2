//! What a node or actor started from, so that it can start again when that is edited.

use std::cell::RefCell;
use std::collections::BTreeSet;

use foldhash::HashMap;
use maquette_model::names::{POSITION, ROTATION};
use maquette_model::{Id, Key};
use maquette_pack::Wake;

use crate::Scene;
use crate::instance::{Place, Ticket};

type Reads = Vec<(Id, Key)>;

#[derive(Default)]
pub(crate) struct Footings {
    /// What has been read so far, while something is starting.
    reading: Option<RefCell<Reads>>,
    /// Only of those that read a position, as a door does. One that merely watches a property is to see it change.
    taken: HashMap<Place, (Ticket, Reads)>,
}

impl Footings {
    #[inline]
    pub(crate) fn note(&self, object: Id, property: &str) {
        if let Some(reads) = &self.reading {
            reads.borrow_mut().push((object, property.into()));
        }
    }
}

impl Scene {
    /// Wakes a node or actor for the first time, and keeps track of what it reads.
    pub(crate) fn start_editable(&mut self, place: Place) {
        self.footings.reading = Some(RefCell::default());
        self.wake(place, Wake::Start);
        let reads = self.footings.reading.take().unwrap_or_default().into_inner();
        self.instances[place].inlets.iter_mut().for_each(|inlet| inlet.read_at_start = inlet.used != 0);
        if reads.iter().any(|(_, name)| &**name == POSITION) {
            self.footings.taken.insert(place, (self.instances.ticket(place), reads));
        }
    }

    /// Halts what started from any of these properties. For all that an edit has halted, it puts the objects that they
    /// started from back where the level has them, or a door would take its open pose for its shut one. Gives the
    /// graphs and objects that they belong to.
    pub(crate) fn halt_unsettled(&mut self, written: &BTreeSet<(Id, Key)>) -> BTreeSet<Id> {
        let instances = &self.instances;
        let is_unsettled = |&place: &Place, (ticket, reads): &mut (Ticket, Reads)| {
            instances.redeem(*ticket).is_some()
                && (instances[place].is_halted || reads.iter().any(|read| written.contains(read)))
        };
        let unsettled: Vec<_> = self.footings.taken.extract_if(is_unsettled).collect();
        let mut units = BTreeSet::new();
        for (place, (_, reads)) in unsettled {
            self.halt(place);
            units.insert(self.instances[place].graph);
            let poses = reads.into_iter().filter(|(_, name)| [POSITION, ROTATION].contains(&&**name));
            poses.for_each(|(object, name)| self.store.restore(object, name));
        }
        units
    }
}
