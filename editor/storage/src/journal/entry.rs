//! The framing of a journal: its header, its checksummed entries, and the blocks inside them.

use std::io::{self, Read, Seek};

use super::{Unreadable, VERSION};

const MAGIC: &[u8; 8] = b"MQJOURNL";
const HEADER_BYTES: usize = 12;
const HEAD_BYTES: usize = 20;

pub(super) type Tag = [u8; 4];
pub(super) const FROM: Tag = *b"FROM";
pub(super) const BASE: Tag = *b"BASE";
pub(super) const STEP: Tag = *b"STEP";
pub(super) const SAVE: Tag = *b"SAVE";

pub(super) fn header() -> Vec<u8> {
    [MAGIC.as_slice(), &VERSION.to_le_bytes()].concat()
}

/// Appends an entry whose payload is what `fill` appends.
pub(super) fn put_entry<T>(out: &mut Vec<u8>, tag: Tag, fill: impl FnOnce(&mut Vec<u8>) -> T) -> T {
    let start = out.len();
    out.resize(start + HEAD_BYTES, 0);
    let result = fill(out);
    let (head, payload) = out[start..].split_at_mut(HEAD_BYTES);
    head[..4].copy_from_slice(&tag);
    head[4..12].copy_from_slice(&(payload.len() as u64).to_le_bytes());
    head[12..16].copy_from_slice(&crc32fast::hash(payload).to_le_bytes());
    let checksum = crc32fast::hash(&head[..16]);
    head[16..].copy_from_slice(&checksum.to_le_bytes());
    result
}

/// Appends a block of what `fill` appends.
pub(super) fn put_block(out: &mut Vec<u8>, fill: impl FnOnce(&mut Vec<u8>)) {
    let start = out.len() + size_of::<u64>();
    out.resize(start, 0);
    fill(out);
    let length = (out.len() - start) as u64;
    out[start - size_of::<u64>()..start].copy_from_slice(&length.to_le_bytes());
}

/// What is left of a payload. Each method gives `None` if there is too little.
pub(super) struct Fields<'a>(pub &'a [u8]);

impl<'a> Fields<'a> {
    pub(super) fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    pub(super) fn u32(&mut self) -> Option<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub(super) fn u64(&mut self) -> Option<u64> {
        self.array().map(u64::from_le_bytes)
    }

    pub(super) fn block(&mut self) -> Option<&'a [u8]> {
        let length = usize::try_from(self.u64()?).ok()?;
        self.0.split_off(..length)
    }
}

/// An entry whose head is sound and whose payload lies inside the file.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub tag: Tag,
    pub offset: u64,
    length: u64,
    checksum: u32,
}

impl Entry {
    /// Its payload in the bytes of the whole journal, if that passes its checksum.
    pub(super) fn payload(self, journal: &[u8]) -> Option<&[u8]> {
        let payload = journal.get(self.offset as usize + HEAD_BYTES..)?.get(..self.length as usize)?;
        (crc32fast::hash(payload) == self.checksum).then_some(payload)
    }
}

/// Why a journal has no more entries.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum End {
    Clean,
    /// The file stops inside an entry, as it does when a write is interrupted.
    Torn,
    /// The entry at this offset is all there, but wrong.
    Damaged(u64),
}

/// Walks a journal's entries.
pub(super) struct Entries<R> {
    input: R,
    length: u64,
    pub offset: u64,
    /// Of the latest entry, unless that was the base.
    pub payload: Vec<u8>,
}

impl<R: Read + Seek> Entries<R> {
    /// Checks the header of a journal of `length` bytes.
    pub(super) fn open(mut input: R, length: u64) -> Result<Self, Unreadable> {
        if length < HEADER_BYTES as u64 {
            return Err(Unreadable::damaged(length, "it ends inside its header"));
        }
        let (mut magic, mut version) = ([0; 8], [0; 4]);
        input.read_exact(&mut magic)?;
        input.read_exact(&mut version)?;
        match u32::from_le_bytes(version) {
            version if magic != *MAGIC || version == 0 => Err(Unreadable::NotAJournal),
            version if version > VERSION => Err(Unreadable::NewerVersion(version)),
            _ => Ok(Self { input, length, offset: HEADER_BYTES as u64, payload: Vec::new() }),
        }
    }

    /// The next entry. A base, which may be vast, is stepped over unread.
    pub(super) fn advance(&mut self) -> io::Result<Result<Entry, End>> {
        let Some(room) = (self.length - self.offset).checked_sub(HEAD_BYTES as u64) else {
            return Ok(Err(if self.offset == self.length { End::Clean } else { End::Torn }));
        };
        let mut head = [0; HEAD_BYTES];
        self.input.read_exact(&mut head)?;
        let Some(entry) = read_head(&head, self.offset) else { return Ok(Err(End::Damaged(self.offset))) };
        if entry.length > room {
            return Ok(Err(End::Torn));
        }
        self.payload.clear();
        if entry.tag == BASE {
            self.input.seek_relative(entry.length as i64)?;
        } else {
            self.input.by_ref().take(entry.length).read_to_end(&mut self.payload)?;
            if crc32fast::hash(&self.payload) != entry.checksum {
                return Ok(Err(End::Damaged(self.offset)));
            }
        }
        self.offset += HEAD_BYTES as u64 + entry.length;
        Ok(Ok(entry))
    }
}

fn read_head(head: &[u8; HEAD_BYTES], offset: u64) -> Option<Entry> {
    let mut fields = Fields(head);
    let entry = Entry { tag: fields.array()?, offset, length: fields.u64()?, checksum: fields.u32()? };
    (fields.u32()? == crc32fast::hash(&head[..16])).then_some(entry)
}
