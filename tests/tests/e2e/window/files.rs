//! New, Open, Save and Quit.

use egui::{Key, ViewportEvent};

use super::designer::{CTRL, Designer, LEVEL, SLAB};

fn with_an_unsaved_edit() -> Designer {
    let mut designer = Designer::with_cubes(&["Crate"]);
    designer.choose(&["Create", "Volume"]);
    designer
}

#[test]
fn closing_asks_before_losing_work_and_does_as_it_is_told() {
    for (answer, objects_left, is_saved) in [("Cancel", 2, false), ("Don't save", 0, false), ("Save", 0, true)] {
        let mut designer = with_an_unsaved_edit();
        designer.choose(&["File", "Close scene"]);
        assert!(designer.sees("Save the changes to level.mq.json?"));
        designer.click(answer);
        designer.wait_until(|designer| designer.names().len() == objects_left);
        assert_eq!(designer.saved().contains("Volume"), is_saved, "{answer}");
        assert!(!designer.sees("Save the changes"));
    }
}

#[test]
fn closing_the_window_asks_too_and_edits_given_up_are_not_offered_again() {
    let mut designer = with_an_unsaved_edit();
    designer.window.input_mut().viewports.entry(egui::ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
    designer.settle();
    designer.click("Don't save");
    assert!(!Designer::launch(designer.crash(), Some(LEVEL), &[]).sees("Recover unsaved work"));
}

#[test]
fn a_name_typed_in_save_as_gets_one_whole_ending() {
    for (replace_all, typed, file) in
        [(false, "room", "room.mq.json"), (true, "room", "room.mq.json"), (true, "room.xml", "room.mq.xml")]
    {
        let mut designer = with_an_unsaved_edit();
        designer.choose(&["File", "Save as…"]);
        if replace_all {
            designer.press_with(CTRL, Key::A);
        }
        designer.write(typed);
        designer.press(Key::Enter);
        designer.wait_until(|designer| !designer.host().is_modified());
        assert_eq!(designer.host().path(), Some(designer.sandbox.path(file)));
    }
}

#[test]
fn a_scene_reopens_from_the_recent_files_on_the_next_run() {
    let mut designer = with_an_unsaved_edit();
    designer.save();
    let mut designer = Designer::launch(designer.crash(), None, &[]);
    designer.choose(&["File", "Open recent", LEVEL]);
    designer.wait_until(|designer| designer.names() == ["Crate", "Volume"]);
}

#[test]
fn a_dropped_scene_opens_and_a_dropped_model_is_placed() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    designer.sandbox.write("other.mq.json", designer.saved().replace("Crate", "Chest"));
    designer.sandbox.write("slab.obj", SLAB);
    designer.drop_file("other.mq.json");
    designer.wait_until(|designer| designer.names() == ["Chest"]);
    designer.drop_file("slab.obj");
    assert_eq!(designer.names(), ["Chest", "slab"]);
}

#[test]
fn a_file_that_cannot_be_read_is_named_and_the_scene_stays_with_its_edits() {
    let mut designer = with_an_unsaved_edit();
    designer.sandbox.write("cut.mq.json", &designer.saved()[..90]);
    designer.drop_file("cut.mq.json");
    designer.wait_until(|designer| designer.sees("The file could not be opened"));
    assert!(designer.sees("cut.mq.json"));
    designer.click("OK");
    assert!(designer.names() == ["Crate", "Volume"] && designer.host().is_modified());
}

#[test]
fn a_failed_save_says_so_and_stops_what_was_to_follow() {
    let mut designer = with_an_unsaved_edit();
    std::fs::remove_file(designer.sandbox.path(LEVEL)).unwrap();
    designer.sandbox.write(format!("{LEVEL}/in the way"), "");
    designer.choose(&["File", "Close scene", "Save"]);
    designer.wait_until(|designer| designer.sees("The scene was not saved"));
    designer.click("OK");
    assert!(designer.names() == ["Crate", "Volume"] && designer.host().is_modified());
}

#[test]
fn saving_in_the_middle_of_typing_saves_what_was_typed() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    designer.click("Crate");
    designer.press(Key::F2);
    designer.write("Chest");
    designer.save();
    assert!(designer.saved().contains("Chest") && !designer.host().is_modified());
}

#[test]
fn a_scene_that_is_read_behind_the_window_has_its_loose_values_tightened() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    let objects = r#"[{ "@id": "1-1", "@type": "core.light", "name": "Lamp", "intensity": 2, "kind": "SPOT" }]"#;
    designer
        .sandbox
        .write("loose.mq.json", format!(r#"{{ "format": "maquette-scene", "version": 1, "objects": {objects} }}"#));
    designer.drop_file("loose.mq.json");
    designer.wait_until(|designer| designer.names() == ["Lamp"]);
    assert_eq!(designer.value("Lamp", "intensity"), Some(2.0.into()));
    assert_eq!(designer.value("Lamp", "kind"), Some("spot".into()));
}
