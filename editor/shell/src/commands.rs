//! The commands that only a window has.

use std::rc::Rc;

use maquette_host::{Command, Host};
use maquette_model::Value;

use crate::desk::{Desk, Request};
use crate::shortcuts::keymap;
use crate::{appearance, history, palette, tabs};

pub fn add(host: &Host, desk: &Rc<Desk>) {
    let simple = |id: &str, label: &str, request: fn() -> Request| desk.command(id, label, request);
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
        let mut command = Command::new(id, &listing.label, run).with_help(&listing.help);
        command.takes.clone_from(&listing.takes);
        host.add_command(command.listed(&listing.menu, &listing.section, &listing.icon, &listing.shortcut));
    }
    crate::files::targets::add_commands(host, desk);
    let mut commands = vec![
        simple("file.recover", "Recover unsaved work…", || Request::Recover)
            .with_help("Lists the edits that a crash left unsaved")
            .listed("File", "disk", "lifebuoy", ""),
        simple("file.backups", "Restore a backup…", || Request::Backups)
            .with_help("Brings back an earlier save of this scene, as an edit that can be undone")
            .listed("File", "disk", "clock-counter-clockwise", "")
            .enabled_if(|host| host.path().is_some())
            .needing("a scene that has been saved"),
        simple("file.open_project", "Open project…", || Request::OpenProject)
            .with_help("Opens a project at the scene that you last had open in it")
            .listed("File", "project", "folders", "Ctrl+Shift+O"),
        simple("file.save_all", "Save all", || Request::SaveAll)
            .listed("File", "save", "files", "Ctrl+Alt+S")
            .enabled_if(|host| host.scenes().iter().any(|scene| scene.modified))
            .needing("a scene with unsaved edits"),
        turn_tab(desk, "file.next_tab", "Next scene", 1).listed("File", "tabs", "caret-right", "Ctrl+Tab"),
        turn_tab(desk, "file.previous_tab", "Previous scene", -1).listed(
            "File",
            "tabs",
            "caret-left",
            "Ctrl+Shift+Tab",
        ),
        close(desk).listed("File", "tabs", "x", "Ctrl+W"),
        simple("file.quit", "Quit", || Request::Quit).listed("File", "quit", "sign-out", "Ctrl+Q"),
        simple("help.welcome", "Welcome screen", || Request::Welcome)
            .listed("Help", "help", "house", "")
            .with_help("Offers new projects, the samples and recent files"),
        simple(palette::COMMAND, "Command palette…", || Request::Palette)
            .listed("Help", "help", "magnifying-glass", "Ctrl+P F3")
            .with_help("Finds any command by its name"),
        simple("help.shortcuts", "List shortcuts", || Request::ListShortcuts).listed("Help", "help", "keyboard", "F1"),
        simple("help.rebind", "Change shortcuts…", || Request::Rebind).listed("Help", "help", "pencil-simple", ""),
        history::command(),
        simple("view.frame", "Frame selection", || Request::Frame(false))
            .with_help("Moves the view until the selection fills it")
            .listed("View", "camera", "frame-corners", "F"),
        simple("view.frame_all", "Frame everything", || Request::Frame(true))
            .with_help("Moves the view to take in the scene, but for what is locked at its top level")
            .listed("View", "camera", "corners-out", "Shift+F"),
        simple("view.camera", "Go to the scene's camera", || Request::LookThroughCamera)
            .with_help("Moves the view to where the camera stands")
            .listed("View", "camera", "video-camera", ""),
    ];
    for (id, title, icon) in tabs::OWN {
        commands.push(show_window(desk, id, title, icon));
    }
    commands.push(
        simple("play.watch_logic", "Show logic with the viewport", || Request::WatchLogic)
            .listed("Play", "control", "square-split-vertical", "F4")
            .with_help("Puts the graph below the viewport, to watch its wires as you play, or puts it back"),
    );
    commands.push(
        simple("edit.options", "Options…", || Request::Options)
            .with_help("Appearance, shortcuts, and each plugin with its settings")
            .listed("Edit", "options", "gear", "Ctrl+Comma"),
    );
    commands.extend(crate::layout::commands(desk));
    commands.push(
        simple("window.reset_layout", "Reset layout", || Request::ResetLayout)
            .with_help("Puts every panel back where it began")
            .listed("Window", "layout", "layout", ""),
    );
    commands.extend(crate::focus::commands(desk));
    commands.into_iter().chain(appearance::commands()).for_each(|command| host.add_command(command));
}

/// Brings the scene `step` tabs along to the front, going round at the ends.
fn turn_tab(desk: &Rc<Desk>, id: &str, label: &str, step: isize) -> Command {
    let desk = desk.clone();
    let turn = move |host: &Host, _: &Value| {
        let scenes = host.scenes();
        let place = scenes.iter().position(|scene| scene.serial == host.scene_serial()).unwrap_or_default();
        desk.request(Request::Switch(
            scenes[(place as isize + step).rem_euclid(scenes.len() as isize) as usize].serial,
        ));
        Ok(())
    };
    Command::new(id, label, turn).enabled_if(|host| host.scenes().len() > 1).needing("a second open scene")
}

fn close(desk: &Rc<Desk>) -> Command {
    let desk = desk.clone();
    Command::new("file.close", "Close scene", move |host, _| {
        desk.request(Request::Close(vec![host.scene_serial()]));
        Ok(())
    })
}

/// Adds the command that shows each plugin's window. It goes when the plugin does.
pub fn add_for_windows(host: &Host, desk: &Rc<Desk>) {
    for window in host.windows() {
        host.add_command(show_window(desk, &window.id, &window.title, &window.icon).owned_by(&window.plugin));
    }
    warn_of_mistakes(host);
}

fn show_window(desk: &Rc<Desk>, id: &str, title: &str, icon: &str) -> Command {
    let tab = maquette_model::Text::from(id);
    let show = desk.command(&format!("window.{id}"), title, move || Request::Show(tab.clone()));
    show.listed("Window", "windows", icon, "")
}

/// Warns of the shortcuts and icons that plugins ask for and cannot have.
fn warn_of_mistakes(host: &Host) {
    keymap::warn_of_mistakes(host);
    for command in host.commands() {
        if command.icon != "square" && crate::theme::icon(&command.icon) == crate::theme::icon("square") {
            let warning = format!("{}: there is no Phosphor icon called {:?}", command.id, command.icon);
            host.console().write(maquette_host::Level::Warning, warning);
        }
    }
}
