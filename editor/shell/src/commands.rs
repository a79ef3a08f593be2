//! The commands that only a window has.

use std::rc::Rc;

use maquette_host::{Command, CommandState, Error, Host, Result};
use maquette_model::Value;

use crate::desk::{Desk, Request};
use crate::tabs::{CONSOLE, VIEWPORT};
use crate::viewport;

pub fn add(host: &Host, desk: &Rc<Desk>) {
    let asking = |id: &str, label: &str, request: Box<dyn Fn() -> Request>| {
        let desk = desk.clone();
        Command::new(id, label, move |_, _| {
            desk.request(request());
            Ok(())
        })
    };
    let simple = |id: &str, label: &str, request: fn() -> Request| asking(id, label, Box::new(request));
    let interactive = [
        ("file.new", (|| Request::New) as fn() -> Request),
        ("file.open", || Request::Open(None)),
        ("file.save", || Request::Save),
        ("file.save_as", || Request::SaveAs),
        ("file.export", || Request::Export),
    ];
    for (id, request) in interactive {
        let Some(direct) = host.command(id) else { continue };
        let (ask, listing) = (simple(id, &direct.label, request), direct.clone());
        // Given arguments, it is a program that asks, and there is nobody to put a question to.
        let run = move |host: &Host, arguments: &Value| match arguments {
            Value::Map(given) if given.is_empty() => ask.run(host, arguments),
            _ => direct.run(host, arguments),
        };
        let command = Command::new(id, &listing.label, run);
        host.add_command(command.listed(&listing.menu, &listing.section, &listing.icon, &listing.shortcut));
    }
    let mut commands = vec![
        simple("file.recover", "Recover unsaved work…", || Request::Recover).listed("File", "disk", "lifebuoy", ""),
        simple("file.backups", "Restore a backup…", || Request::Backups)
            .listed("File", "disk", "clock-counter-clockwise", "")
            .enabled_if(|host| host.path().is_some()),
        simple("file.quit", "Quit", || Request::Quit).listed("File", "quit", "sign-out", "Ctrl+Q"),
        simple("view.frame", "Frame selection", || Request::Frame(false)).listed(
            "View",
            "camera",
            "frame-corners",
            "F",
        ),
        simple("view.frame_all", "Frame everything", || Request::Frame(true)).listed(
            "View",
            "camera",
            "corners-out",
            "Shift+F",
        ),
        simple("view.camera", "Go to the scene's camera", || Request::LookThroughCamera).listed(
            "View",
            "camera",
            "video-camera",
            "",
        ),
        Command::new("view.grid", "Grid", |host, _| {
            host.set_setting(viewport::GRID, Some(&(!viewport::shows_grid(host)).into()))
        })
        .listed("View", "show", "grid-four", "")
        .with_state(|host| CommandState { disabled: false, checked: viewport::shows_grid(host) }),
        Command::new("view.place", "Place", place),
    ];
    for (id, title, icon) in [(VIEWPORT, "Viewport", "cube"), (CONSOLE, "Console", "terminal-window")] {
        commands.push(show_window(desk, id, title, icon));
    }
    commands.push(simple("edit.options", "Options…", || Request::Options).listed(
        "Edit",
        "options",
        "gear",
        "Ctrl+Comma",
    ));
    commands.push(
        simple("window.reset_layout", "Reset layout", || Request::ResetLayout).listed("Window", "layout", "layout", ""),
    );
    commands.into_iter().for_each(|command| host.add_command(command));
}

/// Adds the command that shows each plugin's window. It goes when the plugin does.
pub fn add_for_windows(host: &Host, desk: &Rc<Desk>) {
    for window in host.windows() {
        host.add_command(show_window(desk, &window.id, &window.title, &window.icon).owned_by(&window.plugin));
    }
    warn_of_mistakes(host);
}

fn show_window(desk: &Rc<Desk>, id: &str, title: &str, icon: &str) -> Command {
    let (desk, tab) = (desk.clone(), maquette_model::Text::from(id));
    let show = move |_: &Host, _: &Value| {
        desk.request(Request::Show(tab.clone()));
        Ok(())
    };
    Command::new(&format!("window.{id}"), title, show).listed("Window", "windows", icon, "")
}

/// Places the argument `asset` where the designer is looking.
fn place(host: &Host, arguments: &Value) -> Result {
    let asset = arguments.entry("asset").and_then(Value::as_str);
    let asset = asset.ok_or_else(|| Error::refused("this command needs the argument `asset`"))?;
    host.transact("Place", || host.present(host.create_from_asset(asset, None)?))
}

/// Warns of the shortcuts and icons that plugins ask for and cannot have.
fn warn_of_mistakes(host: &Host) {
    let mut taken = std::collections::HashMap::new();
    for command in host.commands() {
        let warn =
            |cause: String| host.console().write(maquette_host::Level::Warning, format!("{}: {cause}", command.id));
        for text in command.shortcut.split_whitespace() {
            match crate::shortcuts::parse(text)
                .map(|shortcut| taken.entry(shortcut).or_insert_with(|| command.id.clone()))
            {
                None => warn(format!("{text:?} is not a shortcut, such as Ctrl+Shift+D")),
                Some(owner) if *owner != command.id => warn(format!("its shortcut {text} belongs to {owner}")),
                Some(_) => {}
            }
        }
        if command.icon != "square" && crate::theme::icon(&command.icon) == crate::theme::icon("square") {
            warn(format!("there is no Phosphor icon called {:?}", command.icon));
        }
    }
}
