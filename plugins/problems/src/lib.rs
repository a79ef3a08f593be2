//! The problems panel.

mod findings;
mod pace;
mod panel;

use std::cell::RefCell;
use std::rc::Rc;

use maquette_sdk::prelude::*;

use crate::findings::Findings;
use crate::panel::Panel;

fn register(plugin: &mut Plugin) {
    let findings = Rc::new(RefCell::new(Findings::default()));
    plugin.on_changes({
        let findings = findings.clone();
        move |_, changes| findings.borrow_mut().hear(changes)
    });
    type Action = fn(&mut Findings, Editor<'_>) -> Result;
    let commands: [(&str, &str, &str, Action); 2] = [
        ("problems.check", "Check for problems", "list-checks", Findings::check),
        ("problems.next", "Go to the next problem", "arrow-fat-right", Findings::visit_next),
    ];
    for (id, label, icon, action) in commands {
        let findings = findings.clone();
        let run = move |editor: Editor<'_>, _: &Value| {
            action(&mut findings.borrow_mut(), editor)?;
            editor.run_command("window.problems", &[])
        };
        plugin.command(id, label, run).menu("Tools").icon(icon);
    }
    let mut panel = Panel::new(findings);
    plugin.window("problems", "Problems", move |ui| panel.draw(ui)).icon("warning").place(Place::Bottom);
}

export_plugin!("core.problems", register);
