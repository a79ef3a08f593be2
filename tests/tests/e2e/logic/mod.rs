//! The editor for logic graphs.

mod canvas;
mod commands;
mod playing;
mod quick;

use maquette_host::Host;
use maquette_model::glam::DVec2;
use maquette_model::{Id, Space, Text, Value};

use crate::window::designer::Designer;

fn run(host: &Host, command: &str, arguments: &[(&str, Value)]) -> Result<(), String> {
    host.run_command(command, Some(Value::map(arguments.iter().cloned()))).map_err(|error| error.to_string())
}

/// Adds a stock node, named as the end of its id is.
fn node(host: &Host, graph: Id, kind: &str, at: [f64; 2], values: &[(&str, Value)]) -> Id {
    host.create(&format!("logic.{kind}"), Some(graph), &[values, &[("at", DVec2::from(at).into())]].concat()).unwrap()
}

fn connect(host: &Host, from: Id, output: &str, to: Id, input: &str) -> Result<(), String> {
    run(
        host,
        "logic.connect",
        &[("from", from.into()), ("from_pin", output.into()), ("to", to.into()), ("to_pin", input.into())],
    )
}

fn get<T: for<'a> TryFrom<&'a Value>>(host: &Host, id: Id, name: &str) -> T {
    host.get(id, name, Space::Local)
        .unwrap()
        .and_then(|value| value.to())
        .unwrap_or_else(|| panic!("{id} has no {name}"))
}

/// The objects of a type, named as the end of its id is.
fn all(host: &Host, kind: &str) -> Vec<Id> {
    let (document, type_id) = (host.document(), format!("logic.{kind}"));
    document
        .world()
        .descendants(None)
        .filter(|record| record.type_id.as_str() == type_id)
        .map(|record| record.id)
        .collect()
}

fn parent(host: &Host, id: Id) -> Option<Id> {
    host.document().world().record(id).unwrap().parent
}

/// Every wire, as `on_start.then > delay.in`, sorted.
fn wires(host: &Host) -> Vec<String> {
    let end = |wire, node, pin| {
        let kind =
            host.document().world().record(get(host, wire, node)).map_or("gone", |record| record.type_id.as_str());
        format!("{}.{}", kind.trim_start_matches("logic."), get::<Text>(host, wire, pin))
    };
    let mut wires: Vec<_> = all(host, "wire")
        .into_iter()
        .map(|id| format!("{} > {}", end(id, "from", "from_pin"), end(id, "to", "to_pin")))
        .collect();
    wires.sort();
    wires
}

fn problems(host: &Host) -> Vec<String> {
    host.problems().into_iter().map(|problem| problem.message.to_string()).collect()
}

/// At the Logic window, on a graph that `build` fills, in a scene with a lever and a gate.
fn editing(build: impl FnOnce(&Host, Id)) -> Designer {
    let mut designer = Designer::with_cubes(&["Lever", "Gate"]);
    let graph = designer.host().create("logic.graph", None, &[]).unwrap();
    build(designer.host(), graph);
    run(designer.host(), "window.logic", &[]).unwrap();
    designer.settle();
    designer.settle();
    designer
}
