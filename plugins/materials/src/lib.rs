//! Materials.

use maquette_sdk::prelude::*;

fn register(_: &mut Plugin) {}

export_plugin!("core.materials", register);
