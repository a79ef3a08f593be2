//! Recovery, changes on disk, conflicts, backups and placeholders.

use egui::Key;

use super::designer::{CTRL, Designer, LEVEL};

const OFFER: &str = "Recover unsaved work";

fn renamed_to(name: &str) -> Designer {
    let mut designer = Designer::with_cubes(&["Crate", "Door"]);
    designer.click("Crate");
    designer.fill("Name", name);
    designer
}

fn notices(designer: &mut Designer, from: &str, to: &str) {
    designer.change_on_disk(from, to);
    designer.wait_until(|designer| designer.sees("level.mq.json has changed on disk"));
}

#[test]
fn edits_lost_in_a_crash_are_offered_until_they_are_recovered() {
    let mut designer = Designer::launch(renamed_to("Chest").crash(), None, &[]);
    designer.click("Later");
    let mut designer = Designer::launch(designer.crash(), None, &[]);
    assert!(designer.sees(OFFER) && designer.sees("1 edit"));
    designer.press(Key::Enter);
    assert!(designer.names() == ["Chest", "Door"] && designer.host().is_modified() && !designer.sees(OFFER));
    designer.save();
    assert!(designer.saved().contains("Chest"));
    assert!(!Designer::launch(designer.crash(), None, &[]).sees(OFFER));
}

#[test]
fn discarding_lost_edits_is_confirmed_first() {
    let mut designer = Designer::launch(renamed_to("Chest").crash(), Some(LEVEL), &[]);
    designer.choose(&["Discard…", "Keep", "Discard…", "Discard"]);
    assert_eq!(designer.names(), ["Crate", "Door"]);
    assert!(!Designer::launch(designer.crash(), None, &[]).sees(OFFER));
}

#[test]
fn a_change_on_disk_can_be_reloaded_or_merged_and_either_undone() {
    for (answer, names) in [("Reload", ["Crate", "Gate"]), ("Merge", ["Chest", "Gate"])] {
        let mut designer = renamed_to("Chest");
        notices(&mut designer, "Door", "Gate");
        designer.click(answer);
        assert_eq!(designer.names(), names);
        designer.undo();
        assert_eq!(designer.names(), ["Chest", "Door"]);
    }
}

#[test]
fn a_large_file_that_changed_on_disk_is_read_behind_the_window_and_merged() {
    let mut designer = renamed_to("Chest");
    let path = designer.host().path().unwrap();
    let padded = designer.saved().replace("Door", "Gate") + &" ".repeat(2 << 20);
    std::fs::write(path.with_extension("new"), padded).unwrap();
    std::fs::rename(path.with_extension("new"), path).unwrap();
    designer.wait_until(|designer| designer.sees("level.mq.json has changed on disk"));
    designer.click("Merge");
    designer.wait_until(|designer| designer.names() == ["Chest", "Gate"]);
    designer.undo();
    assert_eq!(designer.names(), ["Chest", "Door"]);
}

#[test]
fn a_scene_whose_file_is_deleted_counts_as_unsaved() {
    let mut designer = renamed_to("Chest");
    designer.save();
    std::fs::remove_file(designer.host().path().unwrap()).unwrap();
    designer.wait_until(|designer| designer.host().is_modified() && designer.sees("has been deleted"));
    designer.save();
    assert!(designer.saved().contains("Chest"));
}

#[test]
fn saving_over_a_change_on_disk_needs_leave_and_keeps_a_backup_of_it() {
    let mut designer = renamed_to("Chest");
    notices(&mut designer, "Door", "Gate");
    designer.click("Not now");
    designer.press_with(CTRL, Key::S);
    designer.wait_until(|designer| designer.sees("Nothing has been saved"));
    assert!(designer.saved().contains("Gate"));
    designer.click("Overwrite");
    designer.wait_until(|designer| !designer.host().is_modified());
    assert!(designer.saved().contains("Chest") && !designer.saved().contains("Gate"));
    designer.choose(&["File", "Restore a backup…", "Restore"]);
    assert_eq!(designer.names(), ["Crate", "Gate"]);
}

#[test]
fn a_conflict_opens_its_panel_where_a_side_is_chosen_with_the_object_framed() {
    let mut designer = renamed_to("Chest");
    notices(&mut designer, "Crate", "Coffer");
    designer.click("Merge");
    designer.click("Chest  ·  name");
    assert!(designer.at([0.0; 3]).distance(designer.rect("3D view").center()) < 1.0);
    designer.click("Theirs: \"Coffer\"");
    assert!(designer.names() == ["Coffer", "Door"] && designer.sees("There are no conflicts"));
}

#[test]
fn objects_of_a_missing_plugin_are_placeholders_that_move_in_the_tree_and_keep_their_values() {
    let mut designer =
        Designer::launch(Designer::with_cubes(&["Crate", "Door"]).crash(), Some(LEVEL), &["core.objects"]);
    let before = designer.saved();
    designer.click("Door");
    assert!(designer.sees("No running plugin understands this core.mesh"));
    designer.drag(designer.rect("Door").center(), designer.rect("Crate").center_top() + egui::vec2(0.0, 2.0));
    designer.save();
    assert_eq!(designer.names(), ["Door", "Crate"]);
    let after = designer.saved();
    let changed: Vec<_> = before.lines().zip(after.lines()).filter(|(old, new)| old != new).collect();
    assert!(matches!(changed[..], [(_, line)] if line.contains("@order")), "{changed:?}");
}
