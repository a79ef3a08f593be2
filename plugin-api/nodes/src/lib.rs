//! The stock nodes. They see only what any pack sees, so they run in the editor and in a game alike.
//!
//! Trigonometry comes from `libm` rather than the system, so that a trace is the same on every machine.

mod compare;
mod direction;
mod events;
mod flow;
mod level_tests;
mod maths;
mod motion;
mod mover;
mod objects;
mod pins;
mod structure;
mod triggers;
mod vectors;

use maquette_pack::NodeType;

/// Every stock node, in the order to list them.
pub fn stock() -> Vec<NodeType> {
    let groups = [
        ("Events", events::nodes()),
        ("Blocks", [motion::nodes(), triggers::nodes(), direction::blocks()].concat()),
        ("Flow", flow::nodes()),
        ("Objects", objects::nodes()),
        ("Variables", objects::variables()),
        ("Game", direction::game()),
        ("Maths", maths::nodes()),
        ("Comparison", compare::nodes()),
        ("Vectors", vectors::nodes()),
        ("Text", compare::text()),
        ("Structure", structure::nodes()),
        ("Tests", level_tests::nodes()),
    ];
    groups
        .into_iter()
        .flat_map(|(category, nodes)| nodes.into_iter().map(move |node| node.category(category)))
        .collect()
}
