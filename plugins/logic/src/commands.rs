//! The commands. Each acts on the argument `graph`, or else on the graph of the selection or the one that is open.

use std::collections::BTreeSet;
use std::rc::Rc;

use maquette_sdk::Command;
use maquette_sdk::graph::End;
use maquette_sdk::pack::{Objects, names::*};
use maquette_sdk::prelude::*;

use crate::arguments::{object, required_object};
use crate::library::{Library, Wish, graph_of};
use crate::sheet::{Sheet, position};
use crate::types::is_graph;
use crate::{WINDOW, faults, recordings, subgraphs, tidy, wiring};

pub const MENU: &str = "Tools/Logic";

type Run = fn(Editor<'_>, &Library, Arguments<'_>) -> Result;

fn add<'a>(plugin: &'a mut Plugin, library: &Rc<Library>, [id, label, icon]: [&str; 3], run: Run) -> &'a mut Command {
    let library = library.clone();
    plugin.command(id, label, move |editor, given| run(editor, &library, Arguments::of(given))).icon(icon)
}

pub fn register(plugin: &mut Plugin, library: &Rc<Library>) {
    add(plugin, library, ["logic.edit", "Edit logic", "flow-arrow"], edit)
        .takes(["id"])
        .menu(MENU)
        .shortcut("Ctrl+Shift+L")
        .help("Opens the graph that the selected object owns or takes part in");
    add(plugin, library, ["logic.add_graph", "Logic graph", "flow-arrow"], |editor, library, given| {
        let selected = editor.selection().pop().filter(|&id| editor.property(id, names::POSITION).is_some());
        new_graph(editor, library, GRAPH, object(editor, given, "owner")?.or(selected), "Logic")
    })
    .takes(["owner"])
    .menu("Create/Logic")
    .help("Adds a graph to the selected object, or else to the scene");
    add(plugin, library, ["logic.add_subgraph", "Subgraph", "package"], |editor, library, _| {
        new_graph(editor, library, SUBGRAPH, None, "Subgraph")
    })
    .menu("Create/Logic")
    .help("Adds a graph that others can call as one node");
    add(plugin, library, ["logic.add_test", "Level test", "test-tube"], |editor, library, _| {
        new_graph(editor, library, TEST, None, "Level test")
    })
    .menu("Create/Logic")
    .help("Adds a graph that runs only as a test of the level");
    add(plugin, library, ["logic.connect", "Connect nodes", "bezier-curve"], connect)
        .takes([FROM, FROM_PIN, TO, TO_PIN])
        .needs_arguments();
    // Its id, label and icon, its shortcut, its help, its arguments, and what it does.
    type Entry = ([&'static str; 3], &'static str, &'static str, &'static [&'static str], Run);
    let on_a_graph: [Entry; 9] = [
        (
            ["logic.add_node", "Add a node…", "plus"],
            "",
            "Searches the nodes (Space in a graph)",
            &["graph", "type", "values", "at"],
            add_node,
        ),
        (
            ["logic.list_wires", "Wire a node…", "bezier-curve"],
            "",
            "Lists the wires that the selected node could have, to make or cut one (W in a graph)",
            &["graph"],
            wire,
        ),
        (
            ["logic.add_comment", "Add a comment", "chat-text"],
            "",
            "Puts a titled frame round the selected nodes (C in a graph)",
            &["graph", "name"],
            comment,
        ),
        (
            ["logic.add_variable", "Add a variable", "brackets-curly"],
            "",
            "Adds a value that nodes can get and set",
            &["graph", "name", VALUE],
            add_variable,
        ),
        (
            ["logic.add_reroute", "Add a reroute", "dot-outline"],
            "",
            "Puts a bend in the selected wire (double-click it)",
            &["graph", "at"],
            reroute,
        ),
        (
            ["logic.make_subgraph", "Make a subgraph", "package"],
            "",
            "Folds the selected nodes into one that can be used again (Ctrl+G in a graph)",
            &["graph", "name"],
            fold,
        ),
        (
            ["logic.tidy", "Tidy nodes", "broom"],
            "",
            "Lays out the selected nodes, or all of them (T in a graph)",
            &["graph"],
            tidy,
        ),
        (
            ["logic.breakpoint", "Toggle breakpoint", "record"],
            "F9",
            "Has play stop at the selected nodes",
            &[],
            breakpoint,
        ),
        (
            [faults::REMOVE_BROKEN, "Remove broken wires", "link-break"],
            "",
            "Removes each wire of the graph that cannot work",
            &["graph"],
            remove_broken,
        ),
    ];
    for (naming, shortcut, help, takes, run) in on_a_graph {
        add(plugin, library, naming, run)
            .takes(takes.iter().copied())
            .menu(MENU)
            .section("graph")
            .shortcut(shortcut)
            .help(help);
    }
}

fn sheet(editor: Editor<'_>, library: &Library, given: Arguments<'_>) -> Result<Sheet> {
    let graph = object(editor, given, "graph")?.or_else(|| library.current(editor));
    let graph = graph.filter(|&id| editor.type_of(id).is_some_and(|id| is_graph(&id)));
    let graph = graph.ok_or_else(|| Error::new("open or select a logic graph first"))?;
    Ok(Sheet::read(editor, &*library.catalogue(editor)?, graph))
}

/// Opens a graph, and brings the window to the front if there is one.
pub fn show(editor: Editor<'_>, library: &Library, graph: Id) -> Result {
    library.open.set(Some(graph));
    editor.run_command(&format!("window.{WINDOW}"), &[])
}

fn new_graph(editor: Editor<'_>, library: &Library, type_id: &str, owner: Option<Id>, stem: &str) -> Result {
    let graph = subgraphs::add_graph(editor, type_id, owner, stem)?;
    if type_id == SUBGRAPH {
        for (port, x) in [(INPUT, 0.0), (OUTPUT, 480.0)] {
            wiring::add_node(editor, graph, port, DVec2::X * x, &[(KIND, "flow".into())])?;
        }
    }
    if type_id == TEST {
        wiring::add_node(editor, graph, recordings::ON_TEST, DVec2::ZERO, &[])?;
    }
    editor.select(&[graph])?;
    show(editor, library, graph)
}

fn edit(editor: Editor<'_>, library: &Library, given: Arguments<'_>) -> Result {
    let (catalogue, graphs) = (library.catalogue(editor)?, library.all(editor, is_graph));
    let found = object(editor, given, "id")?.or(editor.selection().pop()).and_then(|id| {
        let users = |graph: Id| {
            let steps = Sheet::read(editor, &catalogue, graph).steps.into_iter();
            let nodes = steps.filter(|(_, step)| step.objects.iter().any(|(_, named, _)| *named == id));
            Some((graph, nodes.map(|(node, _)| node).collect::<Vec<_>>())).filter(|(_, nodes)| !nodes.is_empty())
        };
        let owned = |owner: Id| {
            graphs.iter().find(|&&graph| editor.parent_of(graph) == Some(owner)).map(|&graph| (graph, vec![graph]))
        };
        (graph_of(editor, id).map(|graph| (graph, vec![id])))
            .or_else(|| owned(id))
            .or_else(|| graphs.iter().copied().find_map(users))
            .or_else(|| editor.lineage(id).find_map(owned))
    });
    let Some((graph, nodes)) = found else { return editor.run_command(&format!("window.{WINDOW}"), &[]) };
    editor.select(&nodes)?;
    library.wish(Wish::FitSelection);
    show(editor, library, graph)
}

fn add_node(editor: Editor<'_>, library: &Library, given: Arguments<'_>) -> Result {
    let graph = sheet(editor, library, given)?.id;
    let Some(type_id) = given.optional::<Text>("type")? else {
        library.open.set(Some(graph));
        library.wish(Wish::Search);
        return editor.run_command(&format!("window.{WINDOW}"), &[]);
    };
    library
        .catalogue(editor)?
        .get(&type_id)
        .ok_or_else(|| Error::new(format!("no plugin gives the node {type_id:?}")))?;
    let (values, at) = (given.map("values")?, given.optional::<DVec2>("at")?.unwrap_or(library.focus.get()));
    let values: Vec<_> = values.iter().map(|(name, value)| (name.as_str(), value.clone())).collect();
    editor.select(&[wiring::add_node(editor, graph, &type_id, at, &values)?])
}

fn wire(editor: Editor<'_>, library: &Library, given: Arguments<'_>) -> Result {
    library.open.set(Some(sheet(editor, library, given)?.id));
    library.wish(Wish::Wire);
    editor.run_command(&format!("window.{WINDOW}"), &[])
}

fn connect(editor: Editor<'_>, library: &Library, given: Arguments<'_>) -> Result {
    let end = |node, pin| -> Result<End> {
        Ok(End { node: required_object(editor, given, node)?, pin: given.required(pin)? })
    };
    wiring::connect(editor, &*library.catalogue(editor)?, &end(FROM, FROM_PIN)?, &end(TO, TO_PIN)?).map(drop)
}

fn comment(editor: Editor<'_>, library: &Library, given: Arguments<'_>) -> Result {
    let (sheet, catalogue) = (sheet(editor, library, given)?, library.catalogue(editor)?);
    let comment = wiring::add_comment(editor, &catalogue, &sheet, &editor.selection(), library.focus.get())?;
    match given.optional::<Text>("name")? {
        Some(title) => editor.object(comment).set(names::NAME, title)?,
        None => library.wish(Wish::Rename(comment)),
    }
    Ok(())
}

fn add_variable(editor: Editor<'_>, library: &Library, given: Arguments<'_>) -> Result {
    let (name, value) = (given.optional::<Text>("name")?, given.value(VALUE).cloned().unwrap_or(Value::Number(0.0)));
    let variable =
        wiring::add_variable(editor, sheet(editor, library, given)?.id, name.as_deref().unwrap_or("variable"), value)?;
    name.is_none().then(|| library.wish(Wish::Rename(variable)));
    editor.select(&[variable])
}

fn reroute(editor: Editor<'_>, library: &Library, given: Arguments<'_>) -> Result {
    let sheet = sheet(editor, library, given)?;
    let wire = editor.selection().into_iter().find_map(|id| sheet.links.get_key_value(&id));
    let (wire, link) = wire.ok_or_else(|| Error::new("select a wire to reroute"))?;
    let between = position(editor, link.from.node).midpoint(position(editor, link.to.node));
    wiring::reroute(editor, &sheet, *wire, given.optional::<DVec2>("at")?.unwrap_or(between))
}

fn fold(editor: Editor<'_>, library: &Library, given: Arguments<'_>) -> Result {
    let (sheet, name) = (sheet(editor, library, given)?, given.optional::<Text>("name")?);
    let subgraph =
        subgraphs::fold(editor, &*library.catalogue(editor)?, &sheet, name.as_deref().unwrap_or("Subgraph"))?;
    name.is_none().then(|| library.wish(Wish::Rename(subgraph)));
    Ok(())
}

fn tidy(editor: Editor<'_>, library: &Library, given: Arguments<'_>) -> Result {
    let sheet = sheet(editor, library, given)?;
    let mut ids: BTreeSet<Id> = editor.selection().into_iter().filter(|id| sheet.steps.contains_key(id)).collect();
    if ids.len() < 2 {
        ids = sheet.steps.keys().copied().collect();
        library.wish(Wish::FitAll);
    }
    tidy::tidy(editor, &*library.catalogue(editor)?, &sheet, &ids, None)
}

fn breakpoint(editor: Editor<'_>, _: &Library, _: Arguments<'_>) -> Result {
    let nodes = editor.selection().into_iter().filter_map(|id| Some((id, editor.object(id).get::<bool>(BREAKPOINT)?)));
    let (nodes, set): (Vec<Id>, Vec<bool>) = nodes.unzip();
    if nodes.is_empty() {
        return Err(Error::new("select the nodes for play to stop at"));
    }
    editor.set(&nodes, BREAKPOINT, set.contains(&false), Space::Local)
}

fn remove_broken(editor: Editor<'_>, library: &Library, given: Arguments<'_>) -> Result {
    let sheet = sheet(editor, library, given)?;
    let broken: Vec<Id> = faults::find(editor, &sheet).into_keys().filter(|id| sheet.links.contains_key(id)).collect();
    wiring::delete(editor, sheet.id, &broken)
}
