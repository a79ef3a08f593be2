//! Dense storage for records that copies a page only when a snapshot shares it.

use std::sync::Arc;

use crate::Record;

/// The first edit to a page after a save copies it, so it is small.
const PAGE: usize = 32;

/// Twice a record's place, plus one for a part of a prefab.
pub(crate) type Slot = u32;

type Pages = Vec<Arc<Vec<Option<Record>>>>;

/// Stored records and parts lie apart, so that a snapshot can take the first alone.
#[derive(Clone, Default, Debug)]
pub(crate) struct Slots {
    pages: [Pages; 2],
    free: [Vec<Slot>; 2],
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
        if let Some(slot) = self.free[usize::from(is_part)].pop() {
            *self.cell(slot) = Some(record);
            return slot;
        }
        let pages = &mut self.pages[usize::from(is_part)];
        if pages.last().is_none_or(|page| page.len() == PAGE) {
            pages.push(Arc::new(Vec::with_capacity(PAGE)));
        }
        let last = pages.len() - 1;
        let page = Arc::make_mut(&mut pages[last]);
        page.push(Some(record));
        Self::nth(last * PAGE + page.len() - 1) + Slot::from(is_part)
    }

    /// The record in a slot that the world's index says is full.
    #[inline]
    pub(crate) fn get(&self, slot: Slot) -> &Record {
        let place = Self::place(slot);
        self.pages[slot as usize % 2][place / PAGE][place % PAGE].as_ref().expect("an indexed slot holds a record")
    }

    pub(crate) fn get_mut(&mut self, slot: Slot) -> &mut Record {
        self.cell(slot).as_mut().expect("an indexed slot holds a record")
    }

    pub(crate) fn take(&mut self, slot: Slot) -> Record {
        self.free[slot as usize % 2].push(slot);
        self.cell(slot).take().expect("an indexed slot holds a record")
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Record> {
        self.pages.iter().flatten().flat_map(|page| page.iter().flatten())
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Record> {
        self.pages.iter_mut().flatten().flat_map(|page| Arc::make_mut(page).iter_mut().flatten())
    }

    /// A copy of the stored records, in their slots, that can be added to.
    pub(crate) fn stored_only(&self) -> Self {
        Self { free: [self.free[0].clone(), Vec::new()], ..self.without_parts() }
    }

    /// A copy of the stored records, for reading.
    pub(crate) fn without_parts(&self) -> Self {
        Self { pages: [self.pages[0].clone(), Pages::new()], ..Self::default() }
    }

    fn cell(&mut self, slot: Slot) -> &mut Option<Record> {
        let place = Self::place(slot);
        &mut Arc::make_mut(&mut self.pages[slot as usize % 2][place / PAGE])[place % PAGE]
    }
}
