//! Asking about a model's bones and clips, and posing objects with them.

use maquette_abi::MqRigTable;
use maquette_marshal::{Arena, Lend};
use maquette_model::Id;
use maquette_model::rig::{Cue, Outline};

use crate::call::{lend, receive};
use crate::{Draw, Editor, Error, Result};

impl Editor<'_> {
    /// A model's bones and clips, which are empty if nothing in it moves. It is loaded at once if need be.
    pub fn rig(self, model: &str) -> Result<Outline> {
        let table: &MqRigTable = self.0.table()?;
        // SAFETY: the context is valid, and the sink outlasts the call.
        let (status, outline) = receive(|sink| unsafe { (table.outline)(self.0.raw, lend(model), sink) });
        self.0.done(status).map(|()| outline.as_ref().map(Outline::from_value).unwrap_or_default())
    }

    /// The contents of an asset's file, or `None` if there is no such file.
    pub fn read_asset(self, asset: &str) -> Result<Option<Vec<u8>>> {
        let Some(path) = self.asset_path(asset).filter(|path| path.is_file()) else { return Ok(None) };
        crate::read_file(&path).map(Some).map_err(|error| Error::new(format!("{}: {error}", path.display())))
    }

    /// Shows an object posed by these cues and not its own, until it is given none. It is no edit.
    pub fn preview_pose(self, object: Id, cues: &[Cue]) -> Result {
        let (table, arena) = (self.0.table::<MqRigTable>()?, &mut Arena::default());
        let (cues, count) = cues.lend(arena);
        // SAFETY: the context is valid, and the cues and the arena outlast the call.
        self.0.done(unsafe { (table.preview)(self.0.raw, Some(object).lend(arena), cues, count) })
    }
}

impl Draw<'_> {
    /// Has the object, and all inside it, drawn moved as far as that bone of its parent's model has moved from rest.
    pub fn ride(self, bone: &str) {
        match self.0.table::<MqRigTable>() {
            // SAFETY: the context is valid.
            Ok(table) => drop(self.0.or_log(unsafe { (table.ride)(self.0.raw, lend(bone)) })),
            Err(error) => self.0.log(maquette_abi::MQ_LEVEL_ERROR, error.message()),
        }
    }
}
