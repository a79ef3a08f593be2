//! Long work: progress, cancelling, and the edit at its end.

use egui::Key;
use maquette_host::{Host, Options};
use maquette_model::Value;
use maquette_tests::{Sandbox, library};

use crate::window::designer::{CTRL, Designer, eventually};

const PROGRESS: &str = "Making a barrel: hooping";

fn options(sandbox: &Sandbox) -> Options {
    Options { libraries: vec![library("maquette-test-plugin")], ..sandbox.options() }
}

fn start(host: &Host, sandbox: &Sandbox) -> maquette_host::Result {
    let signal = sandbox.path("signal");
    host.run_command("test.chore", Some(Value::map([("until", signal.to_str().unwrap().into())])))
}

/// All at once, so that the task never reads half of it.
fn signal(sandbox: &Sandbox, text: &str) {
    std::fs::rename(sandbox.write("incoming", text), sandbox.path("signal")).unwrap();
}

pub fn with_test_plugin() -> Designer {
    let sandbox = Designer::with_cubes(&["Crate"]).crash();
    let options = options(&sandbox);
    Designer::launch_with(sandbox, Some("level.mq.json"), options)
}

fn at_work() -> Designer {
    let mut designer = with_test_plugin();
    start(designer.host(), &designer.sandbox).unwrap();
    designer.wait_until(|designer| designer.sees(PROGRESS) && designer.sees("25% done"));
    designer
}

#[test]
fn a_task_shows_its_progress_and_ends_in_one_undo_step() {
    let mut designer = at_work();
    signal(&designer.sandbox, "Cask");
    designer.wait_until(|designer| designer.names() == ["Crate", "Cask"]);
    assert!(!designer.sees(PROGRESS));
    assert_eq!(designer.host().document().next_undo(), Some("Making a barrel"));
    designer.undo();
    assert!(designer.names() == ["Crate"] && !designer.can_undo());
}

#[test]
fn a_cancelled_task_hears_of_it_and_edits_nothing() {
    let mut designer = at_work();
    designer.click("Cancel Making a barrel");
    assert!(eventually(|| designer.sandbox.path("signal.heard").exists()));
    designer.settle();
    assert!(designer.sees("Making a barrel: cancelled") && designer.host().tasks().is_empty() && !designer.can_undo());
}

#[test]
fn a_task_that_fails_or_panics_says_so() {
    for (order, message) in [("fail", "Making a barrel: the staves split"), ("panic", "has been stopped: it panicked")]
    {
        let mut designer = at_work();
        signal(&designer.sandbox, order);
        designer.wait_until(|designer| designer.sees(message));
        assert!(designer.host().tasks().is_empty() && !designer.can_undo());
    }
}

#[test]
fn a_task_finishes_only_in_the_scene_where_it_began() {
    let mut designer = at_work();
    designer.press_with(CTRL, Key::N);
    signal(&designer.sandbox, "Cask");
    designer.wait_until(|designer| designer.sees("waiting for its scene"));
    assert!(designer.names().is_empty());
    designer.click("level.mq.json tab");
    assert_eq!(designer.names(), ["Crate", "Cask"]);
}

#[test]
fn closing_its_scene_or_unloading_its_plugin_cancels_a_task() {
    for (command, arguments) in [("file.close", None), ("plugin.unload", Some(Value::map([("id", "test".into())])))] {
        let mut designer = at_work();
        designer.host().run_command(command, arguments).unwrap();
        designer.wait_until(|designer| designer.sandbox.path("signal.heard").exists());
        assert!(designer.host().tasks().is_empty(), "{command}");
    }
}

#[test]
fn with_no_window_a_task_runs_to_its_end_at_once() {
    let sandbox = Sandbox::default();
    let host = Host::new(&options(&sandbox)).unwrap();
    signal(&sandbox, "fail");
    assert!(start(&host, &sandbox).unwrap_err().to_string().contains("the staves split"));
    signal(&sandbox, "Cask");
    start(&host, &sandbox).unwrap();
    assert_eq!(host.document().world().records().map(|record| record.name()).collect::<Vec<_>>(), ["Cask"]);
    assert_eq!(host.document().step_counts(), (1, 0));
}

#[test]
fn reading_a_scene_stops_once_its_task_is_cancelled() {
    let designer = Designer::with_cubes(&["Crate"]);
    let (host, (go, wait), (tell, outcome)) = (designer.host(), std::sync::mpsc::channel(), std::sync::mpsc::channel());
    let reader = host.reader(&host.path().unwrap()).unwrap();
    let work = move |progress: &_| {
        wait.recv().unwrap();
        tell.send(reader.read_reporting(Some(progress)).err()).unwrap();
        Ok(())
    };
    host.cancel_task(host.start_task(maquette_host::tasks::Task::new("Opening"), work, |_, ()| Ok(())).unwrap());
    go.send(()).unwrap();
    assert!(outcome.recv().unwrap().unwrap().to_string().contains("cancelled"));
}

#[test]
fn a_save_shows_its_progress_and_can_be_cancelled() {
    let mut designer = at_work();
    signal(&designer.sandbox, "Cask");
    designer.wait_until(|designer| designer.host().tasks().is_empty());
    let path = designer.sandbox.write("slow.dawdle", "old");
    designer.host().start_save(Some(&path), maquette_host::Overwrite::Never).unwrap();
    designer.settle();
    designer.click("Cancel Saving slow.dawdle");
    designer.sandbox.write("go", "");
    designer.wait_until(|designer| designer.sees("any old file is untouched: it was cancelled"));
    assert_eq!(designer.sandbox.read("slow.dawdle"), b"old");
    assert!(designer.host().is_modified());
}

#[test]
fn a_copy_is_exported_behind_a_dialog_that_can_cancel_it() {
    let mut designer = with_test_plugin();
    let export = |designer: &mut Designer, name: &str| {
        designer.choose(&["File", "Export a copy…"]);
        designer.write(name);
        designer.choose(&["Dawdler .dawdle", "Export"]);
        designer.wait_until(|designer| designer.sees(&format!("Exporting {name}.dawdle…")));
    };
    export(&mut designer, "unwanted");
    designer.click("Cancel");
    assert!(designer.sees("Exporting unwanted.dawdle: cancelled"));
    export(&mut designer, "wanted");
    designer.sandbox.write("go", "");
    designer.wait_until(|designer| designer.sees("Exported"));
    assert!(designer.sandbox.path("wanted.dawdle").exists());
}

#[test]
fn a_cancelled_copy_leaves_the_old_file_whether_it_is_written_or_exported() {
    let designer = Designer::with_cubes(&["Crate"]);
    for name in ["copy.mq.xml", "copy.glb"] {
        let (host, (go, wait), (tell, outcome)) =
            (designer.host(), std::sync::mpsc::channel(), std::sync::mpsc::channel());
        let export = host.copy_export(&designer.sandbox.write(name, "old"), None, &[]).unwrap();
        let work = move |progress: &_| {
            wait.recv().unwrap();
            tell.send(export.run(progress)).unwrap();
            Ok(())
        };
        host.cancel_task(host.start_task(maquette_host::tasks::Task::new("Exporting"), work, |_, ()| Ok(())).unwrap());
        go.send(()).unwrap();
        assert!(outcome.recv().unwrap().unwrap_err().to_string().contains("cancelled"));
        assert_eq!(designer.sandbox.read(name), b"old");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_command_line_shows_progress_on_a_terminal_and_rubs_it_out() {
    let (sandbox, plugin) = (Sandbox::default(), library("maquette-test-plugin"));
    sandbox.write("slow.dawdle", "anything");
    sandbox.write(std::path::Path::new("plugins").join(plugin.file_name().unwrap()), std::fs::read(&plugin).unwrap());
    let line = format!("'{}' info slow.dawdle --plugin-dir plugins", maquette_tests::program().display());
    let mut terminal = sandbox.command("script");
    terminal.args(["--quiet", "--flush", "--return", "--command", &line, "screen"]);
    let mut terminal =
        terminal.stdin(std::process::Stdio::piped()).stdout(std::process::Stdio::null()).spawn().unwrap();
    let screen = || std::fs::read_to_string(sandbox.path("screen")).unwrap_or_default();
    let was_shown = eventually(|| screen().contains("Reading slow.dawdle:"));
    sandbox.write("go", "");
    assert!(terminal.wait().unwrap().success() && was_shown, "{}", screen());
    let screen = screen();
    assert!(screen.rsplit("Reading slow.dawdle:").next().unwrap().starts_with("\r    "), "{screen:?}");
}

#[test]
fn a_scene_that_is_edited_while_it_is_being_prepared_ends_up_drawn_as_it_is() {
    let sandbox = Sandbox::default();
    let host = sandbox.host();
    let at = |x: f64| [("position", maquette_model::glam::DVec3::new(x, 0.0, 0.0).into())];
    let holder = host.create("core.group", None, &at(1.0)).unwrap();
    let cubes: Vec<_> = (0..5000).map(|x| host.create("core.mesh", Some(holder), &at(x.into())).unwrap()).collect();
    assert!(host.prepare_stage(std::time::Duration::ZERO).is_some_and(|done| done < 0.5));
    host.set(&[holder], "position", Some(at(10.0)[0].1.clone()), maquette_model::Space::Local).unwrap();
    host.delete(&[cubes[0], cubes[4999]]).unwrap();
    assert!(host.prepare_stage(std::time::Duration::ZERO).is_some_and(|done| done > 0.5));
    let bounds = host.stage().triangle_bounds().unwrap();
    assert_eq!((host.stage().triangles(), bounds.min.x, bounds.max.x), (4998 * 12, 10.5, 5008.5));
}
