//! Several scenes in tabs, and projects.

use egui::{Key, Modifiers};

use super::add_volume;
use crate::window::designer::{CTRL, Designer, LEVEL};

const OTHER: &str = "other.mq.json";

fn titles(designer: &Designer) -> Vec<String> {
    designer.host().scenes().into_iter().map(|scene| scene.title).collect()
}

fn on_disk(designer: &Designer, name: &str) -> String {
    String::from_utf8(designer.sandbox.read(name)).unwrap()
}

/// A scene with a crate, and in front of it one with a chest. Each has a volume that is not saved.
fn with_two_unsaved() -> Designer {
    let mut designer = Designer::with_cubes(&["Crate"]);
    designer.sandbox.write(OTHER, designer.saved().replace("Crate", "Chest"));
    add_volume(&mut designer);
    designer.drop_file(OTHER);
    designer.wait_until(|designer| designer.names() == ["Chest"]);
    add_volume(&mut designer);
    designer
}

#[test]
fn each_tab_has_its_own_undo_and_unsaved_mark() {
    let mut designer = with_two_unsaved();
    designer.undo();
    assert!(designer.sees("level.mq.json * tab") && designer.sees("other.mq.json tab") && !designer.can_undo());
    designer.press_with(CTRL, Key::Tab);
    assert_eq!(designer.names(), ["Crate", "Volume"]);
    designer.undo();
    designer.click("other.mq.json tab");
    designer.press_with(CTRL, Key::Y);
    assert!(designer.names() == ["Chest", "Volume"] && designer.sees("level.mq.json tab"));
}

#[test]
fn new_makes_a_tab_and_opening_an_open_file_goes_to_its_own() {
    let mut designer = with_two_unsaved();
    designer.click("New tab");
    assert!(titles(&designer) == [LEVEL, OTHER, "Untitled"] && designer.names().is_empty());
    designer.drop_file(LEVEL);
    assert!(titles(&designer).len() == 3 && designer.names() == ["Crate", "Volume"]);
}

#[test]
fn closing_a_tab_behind_shows_it_while_asking_and_then_comes_back() {
    let mut designer = with_two_unsaved();
    designer.press_with(CTRL, Key::N);
    designer.click("Close level.mq.json");
    assert!(designer.sees("Save the changes to level.mq.json?") && designer.names() == ["Crate", "Volume"]);
    designer.click("Save");
    designer.wait_until(|designer| titles(designer) == [OTHER, "Untitled"]);
    assert!(designer.saved().contains("Volume") && designer.host().title() == "Untitled");
}

#[test]
fn save_all_saves_every_tab_and_asks_for_the_names_that_are_missing() {
    let mut designer = with_two_unsaved();
    designer.press_with(CTRL, Key::N);
    add_volume(&mut designer);
    designer.click("level.mq.json * tab");
    designer.choose(&["File", "Save all"]);
    designer.wait_until(|designer| designer.sees("File name"));
    designer.write("third");
    designer.press(Key::Enter);
    designer.wait_until(|designer| designer.host().title() == LEVEL);
    assert!([LEVEL, OTHER, "third.mq.json"].iter().all(|name| on_disk(&designer, name).contains("Volume")));
    assert!(designer.host().scenes().iter().all(|scene| !scene.modified));
}

#[test]
fn quitting_asks_about_every_unsaved_tab_and_cancel_loses_none() {
    let mut designer = with_two_unsaved();
    designer.press_with(CTRL, Key::Q);
    assert!(designer.sees("Save the changes to other.mq.json?") && designer.sees("One more scene"));
    designer.choose(&["Don't save", "Cancel"]);
    assert!(designer.sees("level.mq.json * tab") && designer.sees("other.mq.json * tab"));

    designer.press_with(CTRL, Key::Q);
    designer.click("Save");
    designer.wait_until(|designer| designer.sees("Save the changes to other.mq.json?"));
    designer.click("Don't save");
    assert!(designer.saved().contains("Volume") && !on_disk(&designer, OTHER).contains("Volume"));
    assert!(!Designer::launch(designer.crash(), None, &[]).sees("Recover unsaved work"));
}

#[test]
fn every_tab_is_recovered_after_a_crash() {
    for answers in [&["Recover all"][..], &["Recover", "Recover"]] {
        let mut designer = Designer::launch(with_two_unsaved().crash(), Some(LEVEL), &[]);
        designer.choose(answers);
        assert!(!designer.sees("Recover unsaved work") && titles(&designer).len() == 2, "{answers:?}");
        for (tab, first) in [("level.mq.json * tab", "Crate"), ("other.mq.json * tab", "Chest")] {
            designer.click(tab);
            assert_eq!(designer.names(), [first, "Volume"]);
        }
    }
}

#[test]
fn a_tab_whose_file_changed_behind_it_asks_when_it_comes_to_the_front() {
    let mut designer = with_two_unsaved();
    designer.change_on_disk("Crate", "Keg");
    designer.press_with(CTRL | Modifiers::SHIFT, Key::Tab);
    designer.wait_until(|designer| designer.sees("level.mq.json has changed on disk"));
    designer.click("Merge");
    assert_eq!(designer.names(), ["Keg", "Volume"]);
}

#[test]
fn a_scene_is_not_saved_over_the_file_of_another_tab() {
    let mut designer = with_two_unsaved();
    designer.choose(&["File", "Save as…"]);
    designer.write("level");
    designer.press(Key::Enter);
    designer.click("Overwrite");
    assert!(designer.sees("it is open in another tab") && !designer.saved().contains("Chest"));
}

#[test]
fn a_new_project_opens_in_a_tab_and_opens_again_by_its_folder() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    designer.choose(&["File", "New empty project…"]);
    designer.write("keep");
    designer.press(Key::Enter);
    assert_eq!(designer.host().project_folder(), Some(designer.sandbox.path("keep")));
    let scene = designer.host().path().unwrap();
    designer.choose(&["File", "Open project…", "Cancel"]);
    designer.press_with(CTRL, Key::W);
    assert!(titles(&designer) == [LEVEL] && designer.host().project_folder().is_none());
    designer.drop_file("keep");
    designer.wait_until(|designer| designer.host().path() == Some(scene.clone()));
}

#[test]
fn opening_a_plain_folder_offers_to_make_it_a_project_and_a_folder_inside_one_opens_that() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    designer.sandbox.write("art/notes.txt", "mine");
    designer.drop_file("art");
    designer.click("Cancel");
    assert!(!designer.sandbox.path("art/maquette.toml").exists());
    designer.drop_file("art");
    designer.click("Make a project");
    assert!(
        designer.host().project_folder() == Some(designer.sandbox.path("art"))
            && on_disk(&designer, "art/notes.txt") == "mine"
    );
    designer.click("level.mq.json tab");
    designer.drop_file("art/models");
    assert!(designer.host().project_folder().is_some() && titles(&designer).len() == 2);
}

#[test]
fn a_script_cannot_save_over_the_file_of_another_tab() {
    let designer = with_two_unsaved();
    let refusal = designer.host().save(Some(&designer.sandbox.path(LEVEL)), maquette_host::Overwrite::Never);
    assert!(refusal.unwrap_err().to_string().contains("open in another tab"));
    assert!(on_disk(&designer, LEVEL).contains("Crate") && titles(&designer) == [LEVEL, OTHER]);
}
