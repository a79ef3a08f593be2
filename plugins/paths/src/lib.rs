//! Paths, polygons and rectangles.

use maquette_sdk::prelude::*;

fn register(_: &mut Plugin) {}

export_plugin!("core.paths", register);
