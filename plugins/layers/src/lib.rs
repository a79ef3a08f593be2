//! Hiding, locking and layers.

use maquette_sdk::prelude::*;

fn register(_: &mut Plugin) {}

export_plugin!("core.layers", register);
