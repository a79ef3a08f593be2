//! Rebuilds a scene from a journal's bytes.

use std::io::Cursor;

use maquette_codec::{SceneSink, binary};
use maquette_model::{Declaration, Record, World, WorldBuilder};

use super::entry::{End, Entry};
use super::outline::Outline;
use super::{Origin, Unreadable, step};

const BAD_CHECKSUM: &str = "an entry fails its checksum";

/// What a journal held.
#[derive(Clone, Debug)]
pub struct Recovered {
    /// The scene at the last saved mark.
    pub saved: World,
    /// The scene after the last step that could be read.
    pub edited: World,
    /// What was wrong with the journal's tail, and how much was kept. Empty if all was well.
    pub notes: Vec<String>,
}

/// Recovers the journal in `bytes`, up to its first flaw. Any bytes at all give a result or an error.
pub fn recover_bytes(bytes: &[u8]) -> Result<Recovered, Unreadable> {
    let outline = Outline::read(Cursor::new(bytes), bytes.len() as u64, &mut Origin::default())?;
    let replay = |entry: Entry, world: &mut World| step::replay(entry.payload(bytes).ok_or(BAD_CHECKSUM)?, world);
    let base = outline.base.payload(bytes).ok_or_else(|| BAD_CHECKSUM.to_owned()).and_then(read_base);
    let (mut saved, mut notes) = base.map_err(|cause| Unreadable::damaged(outline.base.offset, cause))?;
    let (earlier, later) = outline.steps.split_at(outline.saved);
    for &entry in earlier {
        // Stopping here would pass off an older scene as the one in the file.
        replay(entry, &mut saved).map_err(|cause| Unreadable::damaged(entry.offset, cause))?;
    }

    let mut edited = saved.clone();
    let damage = |offset: u64, cause: &str, kept: usize| {
        let (lost, kept) = (bytes.len() as u64 - offset, edits(kept));
        format!("The journal is damaged at byte {offset} ({cause}). Recovered {kept}; the last {lost} bytes are lost.")
    };
    let failure = later
        .iter()
        .enumerate()
        .find_map(|(kept, &entry)| replay(entry, &mut edited).err().map(|cause| damage(entry.offset, &cause, kept)));
    notes.extend(failure.or_else(|| match outline.end {
        End::Clean => None,
        End::Torn => Some(format!(
            "The journal's last entry is torn: it was cut short while being written, and is left out. Recovered {}.",
            edits(later.len())
        )),
        End::Damaged(offset) => Some(damage(offset, "an entry cannot be read", later.len())),
    }));
    Ok(Recovered { saved, edited, notes })
}

fn edits(count: usize) -> String {
    format!("{count} unsaved {} before it", if count == 1 { "edit" } else { "edits" })
}

fn read_base(bytes: &[u8]) -> Result<(World, Vec<String>), String> {
    let mut base = Base::default();
    binary::read(bytes, &mut base).map_err(|error| error.cause.to_string())?;
    let (world, repairs) = base.builder.finish().map_err(|error| error.to_string())?;
    base.notes.extend(repairs.iter().map(ToString::to_string));
    Ok((world, base.notes))
}

#[derive(Default)]
struct Base {
    builder: WorldBuilder,
    notes: Vec<String>,
}

impl SceneSink for Base {
    fn declare(&mut self, declaration: Declaration) -> Result<(), String> {
        self.builder.declare(declaration).map_err(|error| error.to_string())
    }

    fn record(&mut self, record: Record) -> Result<(), String> {
        self.builder.add(record).map_err(|error| error.to_string())
    }

    fn warn(&mut self, message: String) {
        self.notes.push(message);
    }
}
