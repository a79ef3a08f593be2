//! Aligning, grouping, dropping and measuring.

use maquette_sdk::prelude::*;

fn register(_: &mut Plugin) {}

export_plugin!("core.arrange", register);
