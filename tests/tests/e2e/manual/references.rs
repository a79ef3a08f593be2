//! Writes `docs/reference` from the registries of a window with our own plugins.

use std::rc::Rc;

use maquette_game::pack::{Carries, NodeType, Pin, in_words};
use maquette_host::Command;
use maquette_model::{Kind, Value};
use maquette_tests::workspace;

use super::markdown::{Page, anchor};
use crate::window::designer::Designer;

const NOTICE: &str =
    "<!-- Generated. To rewrite it: MAQUETTE_BLESS=1 cargo test --workspace --test e2e manual::references -->";

const SHORTCUTS: &str = "\
These are the keys as they come. F1 lists them as you have set them, and **Help > Change shortcuts** changes any. On
macOS, read Cmd for Ctrl. The mouse is in [Views](../views.md), and a game's keys are in [Play mode](../play.md).";

const COMMANDS: &str = "\
Every command of the editor and its own plugins, by menu. Ctrl+P finds one by name, and a script runs one by its id with
[the call `command`](../command-line.md#calls). The page on each topic gives its commands' arguments.";

const NODES: &str = "\
Every node that comes with the editor, for [logic graphs](../logic.md). *Flow* says when a node acts, and a *setting* is
an input that takes no wire. [Using and adding nodes](../nodes.md) has the rules that they share.";

#[test]
fn the_references_are_those_of_the_registries() {
    let designer = Designer::with_cubes(&[]);
    let catalogue = designer.host().node_catalogue();
    let pages = [
        ("Shortcuts", SHORTCUTS, shortcuts(&designer)),
        ("Commands", COMMANDS, commands(&designer)),
        ("Nodes", NODES, nodes(catalogue.nodes())),
    ];
    for (title, opening, sections) in pages {
        let contents: Vec<_> = sections.iter().map(|(name, _)| format!("[{name}](#{})", anchor(name))).collect();
        let body: String = sections.iter().map(|(name, text)| format!("\n## {name}\n\n{text}")).collect();
        let page = format!("# {title}\n\n{NOTICE}\n\n{opening}\n\n{}\n{body}", contents.join(" ·\n"));
        let path = workspace().join(format!("docs/reference/{}.md", title.to_lowercase()));
        if std::env::var_os("MAQUETTE_BLESS").is_some() {
            std::fs::write(&path, &page).unwrap();
        }
        let committed = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
        let difference = committed.lines().zip(page.lines()).find(|(old, new)| old != new);
        assert!(committed == page, "{title} is stale, from {difference:?}. Run this test with MAQUETTE_BLESS=1");
    }
}

/// Headings, each with its text.
type Sections = Vec<(String, String)>;

/// Gathers items under their headings, in the order that those first come.
fn gather<T>(items: impl IntoIterator<Item = T>, heading: impl Fn(&T) -> String) -> Vec<(String, Vec<T>)> {
    let mut groups: Vec<(String, Vec<T>)> = Vec::new();
    for item in items {
        let heading = heading(&item);
        match groups.iter_mut().find(|(name, _)| *name == heading) {
            Some((_, group)) => group.push(item),
            None => groups.push((heading, vec![item])),
        }
    }
    groups
}

fn table<const N: usize>(heads: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> String {
    let line = |cells: [String; N]| format!("| {} |\n", cells.map(|cell| cell.replace('|', "\\|")).join(" | "));
    let rows: String = rows.into_iter().map(line).collect();
    format!("{}{}|\n{rows}", line(heads.map(String::from)), "|---".repeat(N))
}

fn sentences(parts: impl IntoIterator<Item = String>) -> String {
    let parts: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).collect();
    parts.iter().map(|part| part.trim_end_matches('.')).collect::<Vec<_>>().join(". ")
}

fn top_menu(command: &Command) -> &str {
    command.menu.split('/').next().unwrap()
}

/// The commands in the order of the menu bar, and then those that are in no menu or are for a tool.
fn listed(designer: &Designer) -> Vec<(String, Vec<Rc<Command>>)> {
    let mut commands = designer.host().commands();
    commands.retain(|command| !command.id.starts_with("file.recent."));
    let place = |(menu, _): &(String, _)| {
        let buttons = designer.controls(menu).into_iter().map(|rect| (rect.top() as i32, rect.left() as i32));
        (menu.is_empty(), buttons.min().map(|(_, left)| left))
    };
    commands.sort_by_key(|command| (command.tool.clone(), command.menu.clone()));
    let mut menus = gather(commands, |command| top_menu(command).into());
    menus.sort_by_cached_key(place);
    let mut commands: Vec<_> = menus.into_iter().flat_map(|(_, commands)| commands).collect();
    commands.sort_by_key(|command| command.tool.clone());
    gather(commands, |command| match designer.host().command(&format!("tool.{}", command.tool)) {
        Some(tool) => format!("With {} in hand", tool.label),
        None if command.menu.is_empty() => "In no menu".into(),
        None => top_menu(command).into(),
    })
}

/// Its label, after its submenus.
fn name(command: &Command) -> String {
    command.menu.split('/').skip(1).chain([command.label.trim_end_matches('…')]).collect::<Vec<_>>().join(" > ")
}

fn keys(command: &Command) -> String {
    let written = |shortcut: &str| {
        let (held, key) = shortcut.split_at(shortcut.rfind('+').map_or(0, |plus| plus + 1));
        let key = egui::Key::from_name(key).unwrap();
        let symbol = Some(key.symbol_or_name()).filter(|symbol| symbol.is_ascii() && *symbol != "+");
        format!("`{held}{}`", symbol.unwrap_or(key.name()))
    };
    command.shortcut.split_whitespace().map(written).collect::<Vec<_>>().join(" or ")
}

fn needs(command: &Command) -> String {
    if command.needs.is_empty() { String::new() } else { format!("Needs {}", command.needs) }
}

fn shortcuts(designer: &Designer) -> Sections {
    let section = |(heading, mut commands): (String, Vec<Rc<Command>>)| {
        commands.retain(|command| !command.shortcut.is_empty());
        let rows = commands.iter().map(|command| {
            let first = if command.borrows_shortcut { "It then comes before any other use of the key" } else { "" };
            [keys(command), name(command), sentences([needs(command), first.into()])]
        });
        (!commands.is_empty()).then(|| (heading, table(["Keys", "Does", "When"], rows)))
    };
    listed(designer).into_iter().filter_map(section).collect()
}

fn commands(designer: &Designer) -> Sections {
    let pages = Page::all();
    let row = |command: &Rc<Command>| {
        let page = pages.iter().find(|page| page.commands.iter().any(|id| *id == command.id));
        let arguments = match page.and_then(|page| page.path.file_name()?.to_str()) {
            _ if !command.needs_arguments => String::new(),
            Some(file) => format!("Needs [arguments](../{file})"),
            None => "Needs arguments".into(),
        };
        [name(command), format!("`{}`", command.id), sentences([command.help.to_string(), needs(command), arguments])]
    };
    let section =
        |(heading, commands): (String, Vec<_>)| (heading, table(["Name", "Id", "Does"], commands.iter().map(row)));
    listed(designer).into_iter().map(section).collect()
}

fn nodes(nodes: &[NodeType]) -> Sections {
    let entry = |node: &&NodeType| {
        assert!(node.help.ends_with('.'), "{} needs a sentence of help", node.id);
        let inputs = node.inputs.iter().map(|pin| pin_row(pin, if pin.setting { "setting" } else { "in" }));
        let rows = inputs.chain(node.outputs.iter().map(|pin| pin_row(pin, "out")));
        let pins = table(["Pin", "Way", "Carries", "Default", "Notes"], rows);
        format!("### {}\n\n`{}`. {}\n\n{pins}", node.label, node.id, node.help)
    };
    let mut groups = gather(nodes, |node| node.category.to_string());
    groups.sort_by(|(a, _), (b, _)| a.cmp(b));
    groups
        .into_iter()
        .map(|(heading, nodes)| (heading, nodes.iter().map(entry).collect::<Vec<_>>().join("\n")))
        .collect()
}

fn pin_row(pin: &Pin, way: &str) -> [String; 5] {
    let property = &pin.property;
    let carries = match pin.carries {
        Carries::Flow => "flow".into(),
        Carries::Any => "any value".into(),
        Carries::Property => "the property's kind".into(),
        Carries::Chosen => "what `kind` says".into(),
        Carries::Value if !property.choices.is_empty() => {
            property.choices.iter().map(|choice| format!("`{choice}`")).collect::<Vec<_>>().join(", ")
        }
        Carries::Value if property.unit.is_empty() => in_words(property.default.kind()).into(),
        Carries::Value => format!("{}, in {}", in_words(property.default.kind()), property.unit),
    };
    let default = match &property.default {
        _ if way == "out" || matches!(pin.kind(), None | Some(Kind::Object | Kind::List)) => String::new(),
        Value::Text(text) | Value::Asset(text) if text.is_empty() => String::new(),
        Value::Text(text) => format!("`{text}`"),
        Value::Bool(yes) => if *yes { "yes" } else { "no" }.into(),
        Value::Int(whole) => whole.to_string(),
        numbers => {
            let (numbers, count) = numbers.floats();
            numbers[..count]
                .iter()
                .map(|number| ((number * 1e3).round() / 1e3).to_string())
                .collect::<Vec<_>>()
                .join(", ")
        }
    };
    let repeats = if pin.repeat.is_empty() { String::new() } else { format!("Repeated as `{}` says", pin.repeat) };
    [format!("`{}`", pin.name()), way.into(), carries, default, sentences([property.help.to_string(), repeats])]
}
