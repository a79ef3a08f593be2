//! Each save keeps what it replaced.

use std::fs;
use std::path::Path;

use maquette_storage::{Backups, Expect};
use tempfile::tempdir;

use crate::saving::save;

fn contents(backups: &Backups, scene: &Path) -> Vec<String> {
    backups.list(scene).unwrap().iter().map(|backup| fs::read_to_string(&backup.path).unwrap()).collect()
}

#[test]
fn backups_roll_and_skip_repeats_and_outlive_the_scene() {
    let folder = tempdir().unwrap();
    let (scene, backups) = (folder.path().join("cellar.mq.json"), Backups::new(folder.path().join("backups"), 3));
    for text in ["1", "2", "3", "4", "4", "4", "5"] {
        assert_eq!(save(&scene, text, Expect::Anything, Some(&backups)).unwrap().warnings, [""; 0]);
    }
    fs::remove_file(&scene).unwrap();
    assert_eq!(contents(&backups, &folder.path().join("backups/../cellar.mq.json")), ["4", "3", "2"]);
    assert!(backups.list(&scene).unwrap()[0].path.to_str().unwrap().ends_with(" cellar.mq.json"));
    assert_eq!(contents(&backups, &folder.path().join("elsewhere/cellar.mq.json")), [""; 0]);
}

#[test]
fn a_backup_does_not_change_with_the_old_file() {
    let folder = tempdir().unwrap();
    let (scene, backups) = (folder.path().join("a"), Backups::new(folder.path().join("backups"), 3));
    fs::write(&scene, "old").unwrap();
    fs::hard_link(&scene, folder.path().join("twin")).unwrap();
    save(&scene, "new", Expect::Anything, Some(&backups)).unwrap();
    fs::write(folder.path().join("twin"), "scribble").unwrap();
    assert_eq!(contents(&backups, &scene), ["old"]);
}

#[test]
fn a_failed_backup_is_only_a_warning() {
    let folder = tempdir().unwrap();
    let scene = folder.path().join("a");
    fs::write(&scene, "old").unwrap();
    let saved = save(&scene, "new", Expect::Anything, Some(&Backups::new(scene.join("backups"), 3))).unwrap();
    assert!(saved.warnings[0].contains("backups"), "{saved:?}");
    assert_eq!(fs::read(&scene).unwrap(), b"new");
}

#[test]
fn a_refused_save_leaves_no_backup_that_changes_with_the_file() {
    let folder = tempdir().unwrap();
    let (scene, backups) = (folder.path().join("a"), Backups::new(folder.path().join("backups"), 3));
    let ours = save(&scene, "ours", Expect::Anything, Some(&backups)).unwrap().fingerprint;
    fs::write(&scene, "theirs").unwrap();
    save(&scene, "ours again", Expect::Unchanged(ours), Some(&backups)).unwrap_err();
    fs::write(&scene, "theirs again").unwrap();
    assert!(!contents(&backups, &scene).contains(&"theirs again".into()));
    assert_eq!(save(&scene, "last", Expect::Anything, Some(&backups)).unwrap().warnings, [""; 0]);
    fs::write(&scene, "scribble").unwrap();
    assert_eq!(contents(&backups, &scene)[0], "theirs again");
}
