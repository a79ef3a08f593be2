//! Hands the stock nodes to the editor, as any plugin hands over its own.

use maquette_sdk::prelude::*;

fn register(plugin: &mut Plugin) {
    maquette_nodes::stock().into_iter().for_each(|node_type| plugin.node(node_type));
}

export_plugin!("core.nodes", register);
