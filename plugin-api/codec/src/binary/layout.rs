//! The constants of the binary format. Files hold them, so none may ever change.

use bincode::config::{self, Configuration, Limit, LittleEndian, Varint};
use maquette_model::{Id, Key, Record};

/// The last four bytes are altered by any conversion of line endings, in either direction.
pub(super) const MAGIC: &[u8; 8] = b"\x89MQB\r\n\x1a\n";

/// Whether `bytes` start as a binary scene does, even one whose line endings were converted.
pub(crate) fn claims(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC[..4])
}

/// bincode reads one integer at a time for us, and never a length that it would allocate for.
pub(super) const VARINT: Configuration<LittleEndian, Varint, Limit<8>> = config::standard().with_limit();
/// bincode stores an integer below this as that one byte.
pub(super) const ONE_BYTE_VARINTS: u8 = 251;

pub(super) mod chunk {
    pub const STRINGS: [u8; 4] = *b"STRS";
    pub const TYPES: [u8; 4] = *b"TYPE";
    pub const OBJECTS: [u8; 4] = *b"OBJS";
    pub const END: [u8; 4] = *b"END.";
}

/// The bits of a record's first byte. Each leaves out a field that follows from the record before.
pub(super) mod implied {
    pub const NEXT_ID: u8 = 1;
    pub const SAME_TYPE: u8 = 2;
    pub const SAME_PARENT: u8 = 4;
    pub const ALL: u8 = NEXT_ID | SAME_TYPE | SAME_PARENT;
}

/// A value's first byte.
pub(super) mod tag {
    pub const FALSE: u8 = 0;
    pub const TRUE: u8 = 1;
    pub const INT: u8 = 2;
    pub const NUMBER: u8 = 3;
    pub const TEXT: u8 = 4;
    pub const VEC2: u8 = 5;
    pub const VEC3: u8 = 6;
    pub const QUAT: u8 = 7;
    pub const COLOUR: u8 = 8;
    pub const REF: u8 = 9;
    pub const ASSET: u8 = 10;
    pub const LIST: u8 = 11;
    pub const MAP: u8 = 12;
    pub const BLOB: u8 = 13;
}

/// The two bits that say how one float is stored. All four forms are exact.
pub(super) mod float {
    /// The same as the float before it in the value, or zero for the first.
    pub const REPEAT: u8 = 0;
    pub const WHOLE: u8 = 1;
    pub const SINGLE: u8 = 2;
    pub const DOUBLE: u8 = 3;
}

/// An operation's first byte in a journal payload.
pub(super) mod op {
    pub const CREATE: u8 = 0;
    pub const DELETE: u8 = 1;
    pub const SET: u8 = 2;
    pub const UNSET: u8 = 3;
    pub const MOVE: u8 = 4;
    pub const RETYPE: u8 = 5;
}

/// The fields that a record may take from the one before it in its chunk.
#[derive(Clone, Copy)]
pub(super) struct Previous {
    pub id: Id,
    pub versioned_type: (Key, u32),
    pub parent: Option<Id>,
}

impl Previous {
    pub(super) fn of(record: &Record) -> Self {
        Self { id: record.id, versioned_type: (record.type_id, record.version), parent: record.parent }
    }

    pub(super) fn next_id(self) -> Option<Id> {
        Id::new(self.id.run(), self.id.serial().checked_add(1)?)
    }
}
