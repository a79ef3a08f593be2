//! The row above the canvas, and what the window says when there is no graph.

use maquette_sdk::pack::{Objects, names::*};
use maquette_sdk::prelude::*;

use super::Window;
use crate::faults::REMOVE_BROKEN;
use crate::library::{Wish, caption, is_part, standing};
use crate::mirror::Mirror;
use crate::quick::TOOL;
use crate::types::is_graph;

/// How many graphs the menu lists. The rest are reached through the tree.
const LISTED: usize = 40;
/// The commands that have buttons.
const EDITING: [&str; 5] =
    ["logic.add_node", "logic.add_comment", "logic.add_variable", "logic.make_subgraph", "logic.tidy"];
const IN_PLAY: [&str; 3] = ["play.stop", "play.pause", "play.step"];
const ALWAYS: [&str; 2] = ["logic.breakpoint", "play.watch_logic"];

/// A row inside one that runs from the right scrolls what does not fit.
fn scrolling_row(ui: &mut Ui<'_>, body: impl FnOnce(&mut Ui<'_>) -> Result) -> Result {
    ui.row(Widget::default().id("room").rightmost_first(true), |ui| ui.row(Widget::default().id("bar"), body))
}

pub fn welcome(ui: &mut Ui<'_>) -> Result {
    scrolling_row(ui, |ui| {
        let editor = ui.editor();
        if ui.button(Widget::new("New graph").icon("plus").tooltip("Adds a graph for the whole scene")).clicked() {
            editor.select(&[])?;
            editor.run_command("logic.add_graph", &[])?;
        }
        if let Some(owner) = editor.selection().pop().filter(|&id| editor.property(id, names::POSITION).is_some()) {
            let text = format!("New graph in {}", caption(editor, owner));
            let help = "A graph inside an object goes with its copies, and into a prefab of it";
            if ui.button(Widget::new(&text).id("owned").icon("plus").tooltip(help)).clicked() {
                editor.run_command("logic.add_graph", &[("owner", owner.into())])?;
            }
        }
        let help = "Takes up the Link tool, which makes the nodes for you";
        if ui.button(Widget::new("Link two objects").icon("lightning").tooltip(help)).clicked() {
            ui.editor().run_command("window.viewport", &[])?;
            ui.editor().run_command(&format!("tool.{TOOL}"), &[("on", true.into())])?;
        }
        Ok(())
    })?;
    let advice = "This scene has no logic yet.\nStart a graph, or drag from one object to another in the viewport to say \"when this, do that\".";
    ui.label(Widget::new(advice).dim(true).centred(true));
    Ok(())
}

/// A graph's name after its owner's, and its icon.
fn title(editor: Editor<'_>, graph: Id) -> (String, Text) {
    let owner = editor.parent_of(graph).map(|owner| format!("{} / ", caption(editor, owner))).unwrap_or_default();
    (
        format!("{owner}{}", caption(editor, graph)),
        editor.object(graph).info().map(|info| info.icon).unwrap_or_default(),
    )
}

impl Window {
    pub(super) fn bar(&mut self, ui: &mut Ui<'_>, mirror: &mut Mirror) -> Result {
        let (editor, graph) = (ui.editor(), mirror.sheet.id);
        let run = |command: &str| editor.run_command(command, &[("graph", graph.into())]);
        scrolling_row(ui, |ui| {
            if !self.trail.is_empty()
                && ui.button(Widget::default().id("back").icon("arrow-left").tooltip("Back to the caller")).clicked()
            {
                self.library.open.set(self.trail.pop());
                self.select(editor, &[])?;
            }
            let (name, icon) = title(editor, graph);
            // A test's buttons need the room.
            let name = if mirror.sheet.type_id == TEST { caption(editor, graph).to_string() } else { name };
            ui.menu(Widget::new(&name).id("graphs").icon(&icon).tooltip("Choose a graph"), |ui| {
                self.graphs(ui, graph)
            })?;
            ui.separator();
            let status = editor.play_status();
            let commands: &[&str] = if status.is_some() { &IN_PLAY } else { &EDITING };
            commands.iter().chain(&ALWAYS).for_each(|command| ui.command_icon(command));
            if ui.button(Widget::default().id("fit").icon("corners-out").tooltip("Fit the graph")).clicked() {
                mirror.canvas.fit(&[]);
            }
            if self.renaming.as_ref().is_some_and(|renaming| !mirror.sheet.variables.contains(&renaming.id)) {
                return self.name_field(ui);
            }
            if let Some(node) = self.stopped_at {
                ui.label(Widget::new(&format!("Stopped at {}", caption(editor, node))).icon("record").error(true));
            } else if status.is_some_and(|status| status.paused) {
                ui.label(Widget::new("Paused").icon("pause").warning(true));
            } else if status.is_some() {
                ui.label(Widget::new("Playing: values can be tweaked").dim(true));
            } else if is_part(editor, graph) {
                let help = "Changes here are overrides on this instance. Nodes and wires are added in the prefab";
                if ui.button(Widget::new("Edit the prefab").icon("pencil-simple").tooltip(help)).clicked() {
                    editor.run_command("prefab.edit", &[("id", graph.into())])?;
                }
            } else if let broken @ 1.. = mirror.broken_wires() {
                let text = format!("Remove {broken} broken wire{}", if broken == 1 { "" } else { "s" });
                if ui.button(Widget::new(&text).id("broken").icon("link-break").error(true)).clicked() {
                    run(REMOVE_BROKEN)?;
                }
            } else if mirror.sheet.type_id == TEST {
                for (text, icon, help, command) in [
                    ("Run", "test-tube", "Runs the test as fast as it can, and says whether it passes", "play.test"),
                    ("Watch", "eye", "Plays the test in the viewport, where breakpoints stop it", "play.watch_test"),
                ] {
                    if ui.button(Widget::new(text).icon(icon).tooltip(help)).clicked() {
                        editor.run_command(command, &[("id", graph.into())])?;
                    }
                }
            } else if editor.object(graph).get(ENABLED) == Some(false) {
                ui.label(Widget::new("This graph is switched off").warning(true));
            }
            Ok(())
        })
    }

    fn graphs(&mut self, ui: &mut Ui<'_>, open: Id) -> Result {
        let editor = ui.editor();
        let mut graphs = self.library.all(editor, is_graph);
        graphs.sort_by_cached_key(|&id| is_part(editor, id));
        let mut listed: Vec<_> =
            graphs.iter().take(LISTED).map(|&id| (standing(editor, id), title(editor, id), id)).collect();
        listed.sort();
        for (_, (name, icon), id) in listed {
            if ui.button(Widget::new(&name).id(&id.to_string()).icon(&icon).selected(id == open)).clicked() {
                self.trail.clear();
                self.library.open.set(Some(id));
                self.select(editor, &[id])?;
            }
        }
        if graphs.len() > LISTED {
            ui.label(Widget::new(&format!("and {} more in the scene tree", graphs.len() - LISTED)).dim(true));
        }
        ui.separator();
        if ui.button(Widget::new("Rename this graph").icon("pencil-simple")).clicked() {
            self.library.wish(Wish::Rename(open));
        }
        ui.menu(Widget::new("New").icon("plus"), |ui| {
            ui.commands("Create/Logic");
            Ok(())
        })
    }
}
