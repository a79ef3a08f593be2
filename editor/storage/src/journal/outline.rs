//! What a journal holds, found without decoding its scene or its steps.

use std::io::{Read, Seek};

use super::entry::{BASE, End, Entries, Entry, FROM, Fields, SAVE, STEP};
use super::{Origin, Unreadable};

pub(super) struct Outline {
    pub base: Entry,
    /// Every step before the end.
    pub steps: Vec<Entry>,
    /// How many of them are in the scene's file.
    pub saved: usize,
    pub end: End,
}

impl Outline {
    /// Reads a journal of `length` bytes. `origin` ends as that of the last save, and is set even if damage follows.
    pub(super) fn read(input: impl Read + Seek, length: u64, origin: &mut Origin) -> Result<Self, Unreadable> {
        let mut entries = Entries::open(input, length)?;
        let first = entries.advance()?.ok().filter(|entry| entry.tag == FROM);
        *origin = first
            .and_then(|_| Origin::decode(Fields(&entries.payload)))
            .ok_or_else(|| Unreadable::damaged(entries.offset, "it does not say which scene it belongs to"))?;
        let base = entries.advance()?.ok().filter(|entry| entry.tag == BASE);
        let base = base.ok_or_else(|| Unreadable::damaged(entries.offset, "its copy of the scene is incomplete"))?;

        let (mut steps, mut saved) = (Vec::new(), 0);
        let end = loop {
            match entries.advance()? {
                Ok(entry) if entry.tag == STEP => steps.push(entry),
                Ok(entry) => match read_save(&entries.payload) {
                    Some(save) if entry.tag == SAVE && save.0 <= steps.len() => (saved, *origin) = save,
                    _ => break End::Damaged(entry.offset),
                },
                Err(end) => break end,
            }
        };
        Ok(Self { base, steps, saved, end })
    }

    pub(super) fn unsaved(&self) -> usize {
        self.steps.len() - self.saved
    }
}

fn read_save(payload: &[u8]) -> Option<(usize, Origin)> {
    let mut fields = Fields(payload);
    Some((fields.u64()?.try_into().ok()?, Origin::decode(fields)?))
}
