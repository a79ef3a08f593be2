//! Constants, and the nodes that give a graph its shape. The runtime compiles those away, so they have no behaviour.

use maquette_model::{Kind, Property};
use maquette_pack::{Carries, NodeType, Pin, names};

use crate::pins::*;

pub fn nodes() -> Vec<NodeType> {
    let kinds: Vec<&str> = ["any", "flow"].into_iter().chain(Kind::ALL.map(Kind::name)).collect();
    let kind = || Property::choice(names::KIND, &kinds).help("What it carries");
    let pin = |name| Pin::carrying(name, Carries::Chosen);
    let of_values = Property { default: "number".into(), ..Property::choice(names::KIND, &kinds[2..]) };
    vec![
        node("value", "Value", "hash", "One value, for several inputs to share.")
            .setting(of_values)
            .setting(pin("value"))
            .gives(pin("value"), |run| Ok(run.input("value"))),
        node("reroute", "Reroute", "dot-outline", "A bend in a wire.")
            .setting(kind())
            .input(pin("in"))
            .output(pin("out")),
        node("call", "Call subgraph", "function", "Runs a copy of a subgraph, whose inputs and outputs are its pins.")
            .setting(Pin::optional(names::CALLED).help("The subgraph to run")),
        node(
            "input",
            "Subgraph input",
            "sign-in",
            "Gives each call to this subgraph an input, which has this node's name.",
        )
        .setting(kind())
        .output(pin("out")),
        node(
            "output",
            "Subgraph output",
            "sign-out",
            "Gives each call to this subgraph an output, which has this node's name.",
        )
        .setting(kind())
        .input(pin("in")),
    ]
}
