//! Dense storage for records that copies a page only when a snapshot shares it.

use std::sync::Arc;

use crate::Record;

/// The first edit to a page after a save copies it, so it is small.
const PAGE: usize = 32;

pub(crate) type Slot = u32;

#[derive(Clone, Default, Debug)]
pub(crate) struct Slots {
    pages: Vec<Arc<Vec<Option<Record>>>>,
}

impl Slots {
    /// Adds a slot at the end.
    pub(crate) fn push(&mut self, record: Record) -> Slot {
        if self.pages.last().is_none_or(|page| page.len() == PAGE) {
            self.pages.push(Arc::new(Vec::with_capacity(PAGE)));
        }
        let last = self.pages.len() - 1;
        let page = Arc::make_mut(&mut self.pages[last]);
        page.push(Some(record));
        (last * PAGE + page.len() - 1) as Slot
    }

    /// The record in a slot that the world's index says is full.
    #[inline]
    pub(crate) fn get(&self, slot: Slot) -> &Record {
        self.pages[slot as usize / PAGE][slot as usize % PAGE].as_ref().expect("an indexed slot holds a record")
    }

    pub(crate) fn get_mut(&mut self, slot: Slot) -> &mut Record {
        self.cell(slot).as_mut().expect("an indexed slot holds a record")
    }

    pub(crate) fn take(&mut self, slot: Slot) -> Record {
        self.cell(slot).take().expect("an indexed slot holds a record")
    }

    pub(crate) fn put(&mut self, slot: Slot, record: Record) {
        *self.cell(slot) = Some(record);
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Record> {
        self.pages.iter().flat_map(|page| page.iter().flatten())
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Record> {
        self.pages.iter_mut().flat_map(|page| Arc::make_mut(page).iter_mut().flatten())
    }

    fn cell(&mut self, slot: Slot) -> &mut Option<Record> {
        &mut Arc::make_mut(&mut self.pages[slot as usize / PAGE])[slot as usize % PAGE]
    }
}
