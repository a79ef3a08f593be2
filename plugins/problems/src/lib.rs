//! The problems panel.

use maquette_sdk::prelude::*;

fn register(_: &mut Plugin) {}

export_plugin!("core.problems", register);
