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

fn at_work() -> Designer {
    let sandbox = Designer::with_cubes(&["Crate"]).crash();
    let options = options(&sandbox);
    let mut designer = Designer::launch_with(sandbox, Some("level.mq.json"), options);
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
