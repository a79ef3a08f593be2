//! The scene as a diagram.

use maquette_sdk::prelude::*;

fn register(_: &mut Plugin) {}

export_plugin!("core.diagram", register);
