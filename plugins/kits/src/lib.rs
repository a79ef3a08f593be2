//! Stamping and scattering models.

use maquette_sdk::prelude::*;

fn register(_: &mut Plugin) {}

export_plugin!("core.kits", register);
