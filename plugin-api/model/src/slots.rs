//! Dense storage for records that copies a page only when a snapshot shares it.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;

use crate::{Key, Record};

/// The first edit to a page after a save copies it, so it is small.
const PAGE: usize = 8;

/// Twice a record's place, plus one for a part of a prefab.
pub(crate) type Slot = u32;

type Pages = Vec<Arc<[Option<Record>; PAGE]>>;

/// Stored records and parts lie apart, so that a snapshot can take the first alone.
#[derive(Clone, Default, Debug)]
pub(crate) struct Slots {
    pages: [Pages; 2],
    /// How many places of each sort have ever been given out.
    used: [usize; 2],
    free: [Vec<Slot>; 2],
    /// How many stored records have each type and version. None is zero.
    census: HashMap<(Key, u32), usize>,
    /// Made when it is asked for, and forgotten by any change.
    stamp: OnceLock<u64>,
}

impl Slots {
    /// The slot of the `place`th record, while none is a part and none has been taken.
    pub(crate) fn nth(place: usize) -> Slot {
        place as Slot * 2
    }

    /// The reverse of [`Self::nth`].
    pub(crate) fn place(slot: Slot) -> usize {
        slot as usize / 2
    }

    pub(crate) fn add(&mut self, record: Record, is_part: bool) -> Slot {
        if !is_part {
            *self.census.entry((record.type_id, record.version)).or_default() += 1;
        }
        let sort = usize::from(is_part);
        let slot = self.free[sort].pop().unwrap_or_else(|| {
            if self.used[sort].is_multiple_of(PAGE) {
                self.pages[sort].push(Arc::default());
            }
            self.used[sort] += 1;
            Self::nth(self.used[sort] - 1) + Slot::from(is_part)
        });
        *self.cell(slot) = Some(record);
        slot
    }

    pub(crate) fn stamp(&self) -> u64 {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        *self.stamp.get_or_init(|| NEXT.fetch_add(1, Ordering::Relaxed))
    }

    /// The record in a slot that the world's index says is full.
    #[inline]
    pub(crate) fn get(&self, slot: Slot) -> &Record {
        let place = Self::place(slot);
        self.pages[slot as usize % 2][place / PAGE][place % PAGE].as_ref().expect("an indexed slot holds a record")
    }

    /// Its type and version change only by [`Self::retype`].
    pub(crate) fn get_mut(&mut self, slot: Slot) -> &mut Record {
        self.cell(slot).as_mut().expect("an indexed slot holds a record")
    }

    pub(crate) fn take(&mut self, slot: Slot) -> Record {
        self.free[slot as usize % 2].push(slot);
        let record = self.cell(slot).take().expect("an indexed slot holds a record");
        if slot.is_multiple_of(2) {
            self.uncount((record.type_id, record.version));
        }
        record
    }

    /// Changes the type and version of a stored record, and gives those that it had.
    pub(crate) fn retype(&mut self, slot: Slot, new: (Key, u32)) -> (Key, u32) {
        let record = self.get_mut(slot);
        let old = (std::mem::replace(&mut record.type_id, new.0), std::mem::replace(&mut record.version, new.1));
        *self.census.entry(new).or_default() += 1;
        self.uncount(old);
        old
    }

    pub(crate) fn stored_types(&self) -> impl Iterator<Item = (Key, u32)> {
        self.census.keys().copied()
    }

    fn uncount(&mut self, kind: (Key, u32)) {
        match self.census.get_mut(&kind) {
            Some(count @ 2..) => *count -= 1,
            _ => drop(self.census.remove(&kind)),
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Record> {
        self.pages.iter().flatten().flat_map(|page| page.iter().flatten())
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Record> {
        self.stamp.take();
        self.pages.iter_mut().flatten().flat_map(|page| Arc::make_mut(page).iter_mut().flatten())
    }

    /// A copy of the stored records, in their slots, that can be added to.
    pub(crate) fn stored_only(&self) -> Self {
        Self { free: [self.free[0].clone(), Vec::new()], ..self.without_parts() }
    }

    /// A copy of the stored records, for reading.
    pub(crate) fn without_parts(&self) -> Self {
        let (pages, used) = ([self.pages[0].clone(), Pages::new()], [self.used[0], 0]);
        Self { pages, used, census: self.census.clone(), ..Self::default() }
    }

    fn cell(&mut self, slot: Slot) -> &mut Option<Record> {
        let place = Self::place(slot);
        self.stamp.take();
        &mut Arc::make_mut(&mut self.pages[slot as usize % 2][place / PAGE])[place % PAGE]
    }
}
