//! What stands between a reader and its sink: counts, name interning and the properties being gathered.

use foldhash::HashSet;
use maquette_model::{Declaration, Key, Order, Properties, Record, Value};

use crate::{Cause, Place, SceneSink, limit};

const RECENT_KEYS: usize = 512;

pub(crate) struct Intake<'a> {
    sink: &'a mut dyn SceneSink,
    declared: HashSet<Key>,
    objects: usize,
    /// Interning takes a process-wide lock, and a scene repeats a few names over and over.
    recent_keys: Vec<Option<Key>>,
    /// Reused, so that each record's own vector is allocated once at its final size.
    entries: Vec<(Key, Value)>,
}

impl<'a> Intake<'a> {
    pub(crate) fn new(sink: &'a mut dyn SceneSink) -> Self {
        Self { sink, declared: HashSet::default(), objects: 0, recent_keys: vec![None; RECENT_KEYS], entries: vec![] }
    }

    pub(crate) fn key(&mut self, name: &str) -> Result<Key, Cause> {
        let byte = |at: usize| usize::from(name.as_bytes().get(at).copied().unwrap_or(0));
        let size = name.len();
        let hash = size + 7 * byte(0) + 31 * byte(size / 2) + 131 * byte(size.wrapping_sub(1));
        match &mut self.recent_keys[hash % RECENT_KEYS] {
            Some(key) if key.as_str() == name => Ok(*key),
            slot => Ok(*slot.insert(limit::key(name)?)),
        }
    }

    pub(crate) fn add_property(&mut self, name: Key, value: Value) -> Result<(), Cause> {
        limit::PROPERTIES.admit(self.entries.len() + 1)?;
        self.entries.push((name, value));
        Ok(())
    }

    /// The properties added since the last call.
    pub(crate) fn take_properties(&mut self) -> Result<Properties, Cause> {
        let mut entries = Vec::with_capacity(self.entries.len());
        entries.append(&mut self.entries);
        limit::properties(entries)
    }

    /// The key for a record that has none, which keeps such siblings in the file's order.
    pub(crate) fn implied_order(&self) -> Order {
        Order::nth(self.objects)
    }

    /// How many types and objects have been delivered.
    pub(crate) fn counts(&self) -> [usize; 2] {
        [self.declared.len(), self.objects]
    }

    pub(crate) fn declare(&mut self, declaration: Declaration) -> Result<(), Cause> {
        limit::TYPES.admit(self.declared.len() + 1)?;
        if !self.declared.insert(declaration.type_id) {
            return Err(Cause::duplicate("type", &declaration.type_id));
        }
        self.sink.declare(declaration).map_err(Cause::Refused)
    }

    pub(crate) fn record(&mut self, record: Record) -> Result<(), Cause> {
        self.objects = limit::OBJECTS.admit(self.objects + 1)?;
        self.sink.record(record).map_err(Cause::Refused)
    }

    pub(crate) fn warn(&mut self, place: Place, message: &str) {
        self.sink.warn(format!("{place}: {message}"));
    }
}
