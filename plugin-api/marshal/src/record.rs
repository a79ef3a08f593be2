//! Records and declarations.

use maquette_abi::{MqDeclaration, MqEntries, MqEntry, MqRecord, MqText};
use maquette_model::{Declaration, Id, Key, Order, Properties, Record, Value};

use crate::value::overwrite;
use crate::{Arena, FromAbi, Lend, Misuse, slice, text};

impl Lend for Properties {
    type Abi = MqEntries;

    fn lend(&self, arena: &mut Arena) -> MqEntries {
        arena.entries(self.iter().map(|(name, value)| (name.as_str(), value)))
    }
}

impl Lend for Declaration {
    type Abi = MqDeclaration;

    fn lend(&self, arena: &mut Arena) -> MqDeclaration {
        let (type_id, defaults, facts) = (self.type_id.lend(arena), self.defaults.lend(arena), self.facts.lend(arena));
        MqDeclaration { size: size_of::<MqDeclaration>() as u32, version: self.version, type_id, defaults, facts }
    }
}

impl FromAbi<MqDeclaration> for Declaration {
    unsafe fn from_abi(abi: &MqDeclaration) -> Result<Self, Misuse> {
        let mut names = Names::default();
        // SAFETY: promised by the caller.
        let (type_id, defaults, facts) =
            unsafe { (text(abi.type_id)?.into(), names.properties(abi.defaults)?, names.properties(abi.facts)?) };
        Ok(Self { type_id, version: abi.version, defaults, facts })
    }
}

impl Arena {
    /// Lends a batch of records, with all their entries in one array.
    pub fn records<'a>(&mut self, records: impl Iterator<Item = &'a Record> + Clone) -> (*const MqRecord, usize) {
        let mut entries = Vec::with_capacity(records.clone().map(|record| record.properties.len()).sum());
        for (name, value) in records.clone().flat_map(|record| record.properties.iter()) {
            entries.push(MqEntry { name: name.lend(self), value: value.lend(self) });
        }
        let (mut next, _) = self.keep(entries);
        let lend = |record: &Record| {
            let properties = MqEntries { ptr: next, len: record.properties.len() };
            next = next.wrapping_add(properties.len);
            MqRecord {
                size: size_of::<MqRecord>() as u32,
                version: record.version,
                id: Some(record.id).lend(self),
                type_id: record.type_id.lend(self),
                parent: record.parent.lend(self),
                order: record.order.as_str().lend(self),
                properties,
            }
        };
        let records = records.map(lend).collect();
        self.keep(records)
    }
}

/// Copies records. Neighbours nearly always use the same few names, so it remembers them to save interning each again.
#[derive(Default)]
pub struct Names {
    /// Two for each spot, since a pair that share one would otherwise push each other out.
    recent: [[Key; 2]; 32],
}

impl Names {
    /// Checks and copies a record.
    ///
    /// # Safety
    ///
    /// As for [`FromAbi::from_abi`].
    pub unsafe fn record(&mut self, abi: &MqRecord) -> Result<Record, Misuse> {
        // SAFETY: promised by the caller.
        unsafe {
            Ok(Record {
                id: Id::from_abi(&abi.id)?,
                type_id: self.key(abi.type_id)?,
                version: abi.version.max(1),
                parent: Id::new(abi.parent.run, abi.parent.serial),
                order: Order::new(text(abi.order)?),
                properties: self.properties(abi.properties)?,
            })
        }
    }

    /// As [`Self::record`], but over an earlier copy, whose memory serves again if it has the same names.
    ///
    /// # Safety
    ///
    /// As for [`FromAbi::from_abi`].
    pub unsafe fn record_over(&mut self, copy: &mut Record, abi: &MqRecord) -> Result<(), Misuse> {
        // SAFETY: promised by the caller.
        unsafe {
            let entries = slice(abi.properties.ptr, abi.properties.len)?;
            let is_spelt = |key: Key, name: MqText| slice(name.ptr.cast(), name.len).is_ok_and(|it| key.is_spelt(it));
            let is_alike = entries.len() == copy.properties.len()
                && is_spelt(copy.type_id, abi.type_id)
                && copy.properties.iter().zip(entries).all(|((key, _), entry)| is_spelt(key, entry.name));
            if !is_alike {
                return self.record(abi).map(|record| *copy = record);
            }
            (copy.id, copy.version) = (Id::from_abi(&abi.id)?, abi.version.max(1));
            (copy.parent, copy.order) = (Id::new(abi.parent.run, abi.parent.serial), Order::new(text(abi.order)?));
            for ((_, value), entry) in copy.properties.iter_mut().zip(entries) {
                overwrite(value, &entry.value)?;
            }
            Ok(())
        }
    }

    /// Checks and copies named values.
    ///
    /// # Safety
    ///
    /// As for [`FromAbi::from_abi`].
    pub unsafe fn properties(&mut self, abi: MqEntries) -> Result<Properties, Misuse> {
        // SAFETY: promised by the caller.
        unsafe {
            let entries = slice(abi.ptr, abi.len)?;
            let mut copies = Vec::with_capacity(entries.len());
            for entry in entries {
                copies.push((self.key(entry.name)?, Value::from_abi(&entry.value)?));
            }
            Properties::from_entries(copies).map_err(|_| Misuse("two properties have the same name"))
        }
    }

    unsafe fn key(&mut self, name: MqText) -> Result<Key, Misuse> {
        // SAFETY: promised by the caller.
        let bytes = unsafe { slice(name.ptr.cast::<u8>(), name.len) }?;
        let spot = bytes.first().map_or(0, |&first| usize::from(first) + 7 * bytes.len()) % self.recent.len();
        let pair = &mut self.recent[spot];
        if let Some(&known) = pair.iter().find(|known| known.is_spelt(bytes)) {
            return Ok(known);
        }
        // SAFETY: promised by the caller.
        *pair = [Key::new(unsafe { text(name) }?), pair[0]];
        Ok(pair[0])
    }
}
