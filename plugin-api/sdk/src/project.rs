//! The project's folders and assets.

use std::path::{Path, PathBuf};

use maquette_abi::*;
use maquette_marshal::value_sink;
use maquette_model::{Text, Value};

use crate::call::lend;
use crate::{Editor, Result};

/// A part of a model that can be placed by itself, such as a top-level node of a GLB.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Piece {
    /// Such as `/game/kit.glb#node/3`.
    pub asset: Text,
    /// Its name for people.
    pub label: Text,
}

// SAFETY, for every call below: the context is valid, and whatever is lent to the call outlasts it.
#[expect(clippy::undocumented_unsafe_blocks, reason = "one comment covers them")]
impl Editor<'_> {
    /// The folders that assets are looked for in. The first is the project's, or the scene's if it is in no project.
    /// An untitled scene in no project has none.
    pub fn asset_folders(self) -> Result<Vec<PathBuf>> {
        let folders = self.gather(|table, sink| unsafe { (table.folders)(self.0.raw, sink) })?;
        Ok(folders.iter().flatten().filter_map(Value::as_str).map(PathBuf::from).collect())
    }

    /// The assets of a kind, such as `model`, or of every kind for `""`: the built-in ones, and then the absolute paths
    /// of those in the [folders](Self::asset_folders).
    pub fn assets(self, kind: &str) -> Result<Vec<Text>> {
        let assets = self.gather(|table, sink| unsafe { (table.assets)(self.0.raw, lend(kind), sink) })?;
        Ok(assets.iter().flatten().filter_map(Value::as_str).map(Text::new).collect())
    }

    /// A number that changes whenever an asset, or what a [watched](Self::watch_folder) folder holds, may have.
    pub fn files_revision(self) -> Result<u64> {
        let (table, mut revision) = (self.0.table::<MqProjectTable>()?, 0);
        self.0.done(unsafe { (table.revision)(self.0.raw, &mut revision) })?;
        Ok(revision)
    }

    /// Watches what is directly in a folder, until the [revision](Self::files_revision) next changes.
    pub fn watch_folder(self, folder: &Path) -> Result {
        let table: &MqProjectTable = self.0.table()?;
        self.0.done(unsafe { (table.watch)(self.0.raw, lend(&folder.to_string_lossy())) })
    }

    /// The pieces of a model. `None` while it loads; a window is drawn again when it has.
    pub fn pieces_of(self, model: &str) -> Result<Option<Vec<Piece>>> {
        let read = |piece: &Value| {
            Some(Piece { asset: piece.entry("asset")?.as_str()?.into(), label: piece.entry("label")?.to()? })
        };
        let pieces = self.gather(|table, sink| unsafe { (table.pieces)(self.0.raw, lend(model), sink) })?;
        Ok(pieces.map(|pieces| pieces.iter().filter_map(read).collect()))
    }

    fn gather(self, call: impl FnOnce(&MqProjectTable, MqValueSink) -> MqStatus) -> Result<Option<Vec<Value>>> {
        let mut values = Vec::new();
        let status = call(self.0.table()?, value_sink(&mut |value| values.extend(value)));
        Ok(self.0.check(status)?.then_some(values))
    }
}
