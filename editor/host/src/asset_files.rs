//! Renaming and moving assets.

use std::path::Path;

use crate::{Error, Host, Result};

impl Host {
    pub(crate) fn add_asset_commands(&self) {}

    /// Carries out a [`maquette_document::FileChange::Move`].
    pub(crate) fn move_asset(&self, from: &Path, _to: &Path) -> Result {
        Err(Error::file(from, "it cannot be moved"))
    }
}
