//! A plugin's file format, and calls to it from any thread.

#![allow(unsafe_code)]

use std::cell::RefCell;
use std::path::Path;
use std::sync::Arc;

use maquette_abi::{
    MQ_FORMAT_FOR_EDITORS, MQ_FORMAT_LOSSLESS, MQ_FORMAT_USUAL, MQ_FORMAT_VALUES_ONLY, MQ_FORMAT_WRITES_BACK, MqFormat,
};
use maquette_marshal::{Arena, Lend};
use maquette_model::{Property, Repair, Snapshot, Text, World, WorldBuilder};
use maquette_storage::{Replacement, SaveError};

use crate::call::Call;
use crate::objects::sieve::Sieve;
use crate::tables::{Reading, Writing};
use crate::{Error, Host, Plugin, Result, paths};

/// A format that a running plugin reads or writes.
pub struct Format {
    pub(crate) plugin: Arc<Plugin>,
    /// Unique among formats.
    pub id: Text,
    /// Its name for people.
    pub label: Text,
    /// How its files' names end. There is at least one.
    pub endings: Vec<Text>,
    /// What an export target may set.
    pub options: Vec<Property>,
    /// Empty, or the type of object that it exists to write.
    pub(crate) for_type: Text,
    /// Only its flags, its `user` and its functions are still valid.
    pub(crate) hooks: MqFormat,
}

// SAFETY: the ABI says that a format's functions run on any thread, perhaps several at once.
unsafe impl Send for Format {}
// SAFETY: as above.
unsafe impl Sync for Format {}

impl Format {
    /// Whether it reads files.
    pub fn reads(&self) -> bool {
        self.hooks.read.is_some()
    }

    /// Whether it writes files.
    pub fn writes(&self) -> bool {
        self.hooks.write.is_some()
    }

    /// Whether a scene can be exported in it, by its exporter or as it is written.
    pub fn exports(&self) -> bool {
        self.writes() || self.has_exporter()
    }

    pub(crate) fn has_exporter(&self) -> bool {
        self.hooks.export_scene.is_some()
    }

    pub(crate) fn needs_only_values(&self) -> bool {
        self.hooks.flags & MQ_FORMAT_VALUES_ONLY != 0
    }

    pub(crate) fn is_for_editors(&self) -> bool {
        self.hooks.flags & MQ_FORMAT_FOR_EDITORS != 0
    }

    /// Whether a scene can be kept in it: it writes everything, and reads it back.
    pub fn is_lossless(&self) -> bool {
        self.hooks.flags & MQ_FORMAT_LOSSLESS != 0 && self.reads() && self.writes()
    }

    /// Whether it writes again what it has read, so that a merge can be written in it.
    pub fn writes_back(&self) -> bool {
        self.hooks.flags & MQ_FORMAT_WRITES_BACK != 0 && self.reads() && self.has_exporter()
    }

    /// Whether it asks to be the format of new files.
    pub fn is_usual(&self) -> bool {
        self.hooks.flags & MQ_FORMAT_USUAL != 0
    }

    /// Whether a file's name has one of its endings.
    pub fn matches(&self, path: &Path) -> bool {
        paths::matching_ending(&path.to_string_lossy(), &self.endings).is_some()
    }

    /// The error does not name the file.
    pub(super) fn read(
        &self,
        path: &Path,
        bytes: &[u8],
        sieve: &mut Option<Sieve>,
        progress: Option<&crate::tasks::Progress>,
    ) -> Result<(World, Vec<Repair>, Vec<String>)> {
        let read = self.hooks.read.ok_or_else(|| Error::refused("this format cannot be read"))?;
        let scope = RefCell::new(Reading { builder: WorldBuilder::default(), sieve: sieve.take() });
        let warnings = RefCell::default();
        let (name, arena) = (path.to_string_lossy(), &mut Arena::default());
        let (name, bytes) = (name.lend(arena), bytes.lend(arena));
        let call = Call::detached(&self.plugin, &warnings).reporting(progress);
        // SAFETY: the function is the plugin's, and the arguments outlast the call.
        call.within(&scope).invoke(|ctx| unsafe { read(self.hooks.user, ctx, name, bytes) })?;
        let done = scope.into_inner();
        *sieve = done.sieve;
        let (world, repairs) = done.builder.finish()?;
        Ok((world, repairs, warnings.take()))
    }

    /// Gives the new file, which is not yet in place, and the format's warnings.
    pub(super) fn write(
        &self,
        path: &Path,
        scene: Snapshot,
        progress: Option<&crate::tasks::Progress>,
    ) -> Result<(Replacement, Vec<String>)> {
        let write = self.hooks.write.ok_or_else(|| Error::file(path, "this format cannot be written"))?;
        let (scope, warnings) =
            (Writing { scene, file: RefCell::new(Ok(Replacement::begin(path)?)) }, RefCell::default());
        let name = path.to_string_lossy();
        let (name, call) =
            (name.lend(&mut Arena::default()), Call::detached(&self.plugin, &warnings).reporting(progress));
        // SAFETY: as above.
        let written = call.within(&scope).invoke(|ctx| unsafe { write(self.hooks.user, ctx, name) });
        let file = scope.file.into_inner().map_err(|error| SaveError::from_io(path, error))?;
        // A format may have ignored the news that it was cancelled.
        let written = written.and_then(|_| progress.map_or(Ok(()), |progress| progress.report(Some(1.0), "")));
        written.map_err(|error| Error::file(path, format!("not written, and any old file is untouched: {error}")))?;
        Ok((file, warnings.take()))
    }
}

impl Host {
    /// The formats of running plugins.
    pub fn formats(&self) -> Vec<Arc<Format>> {
        self.registry.borrow().formats.clone()
    }

    /// The format of new scenes: the one that asks to be, or else the first that keeps a whole scene.
    pub fn usual_format(&self) -> Result<Arc<Format>> {
        let usual = self.formats().into_iter().filter(|one| one.is_lossless()).min_by_key(|one| !one.is_usual());
        usual.ok_or_else(|| Error::refused("no loaded plugin saves scenes"))
    }

    /// The format in which a whole scene is saved to a file of this name.
    pub(crate) fn saver_for(&self, path: &Path) -> Result<Arc<Format>> {
        self.format_for(path, "saves a whole scene in", Format::is_lossless)
    }

    /// The format that a file's name asks for, among those that `can` do what `verb` says.
    pub(crate) fn format_for(&self, path: &Path, verb: &str, can: fn(&Format) -> bool) -> Result<Arc<Format>> {
        self.best_format(path, verb, can, |_| ())
    }

    /// The format in which the open scene is exported to a file of this name.
    pub(crate) fn exporter_for(&self, path: &Path) -> Result<Arc<Format>> {
        let document = self.document();
        let has = |type_id: &str| document.world().records().any(|record| record.type_id.as_str() == type_id);
        self.best_format(path, "writes", Format::exports, |format| match format.for_type.as_str() {
            "" => 0,
            type_id if has(type_id) => 1,
            _ => -1,
        })
    }

    /// The longest ending wins, and then the highest `rank`.
    fn best_format<R: Ord>(
        &self,
        path: &Path,
        verb: &str,
        can: fn(&Format) -> bool,
        rank: impl Fn(&Format) -> R,
    ) -> Result<Arc<Format>> {
        let formats: Vec<Arc<Format>> = self.formats().into_iter().filter(|format| can(format)).collect();
        let fit =
            |format: &&Arc<Format>| (paths::matching_ending(&path.to_string_lossy(), &format.endings), rank(format));
        formats.iter().rev().filter(|format| format.matches(path)).max_by_key(fit).cloned().ok_or_else(|| {
            let mut endings: Vec<&str> = formats.iter().flat_map(|format| &format.endings).map(Text::as_str).collect();
            let mut seen = std::collections::HashSet::new();
            endings.retain(|ending| seen.insert(*ending));
            let known = if endings.is_empty() { "none".into() } else { endings.join(", ") };
            Error::file(path, format!("no loaded plugin {verb} a file with this ending (known endings: {known})"))
        })
    }
}
