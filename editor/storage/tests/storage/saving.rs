//! A save replaces the whole file or nothing.

use std::fs;
use std::io::Write;
use std::path::Path;

use maquette_storage::{Backups, Expect, Fingerprint, Replacement, SaveError, Saved};
use tempfile::tempdir;

pub fn save(path: &Path, text: &str, expect: Expect, backups: Option<&Backups>) -> Result<Saved, SaveError> {
    let mut replacement = Replacement::begin(path)?;
    replacement.write_all(text.as_bytes()).unwrap();
    replacement.commit(expect, backups)
}

fn names(folder: &Path) -> Vec<String> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn a_save_gives_the_fingerprint_of_the_file() {
    let folder = tempdir().unwrap();
    let (path, text) = (folder.path().join("é".repeat(120)), "0123456789".repeat(40_000));
    assert_eq!(Fingerprint::of_file(&path).unwrap(), None);
    let saved = save(&path, &text, Expect::Anything, None).unwrap();
    assert_eq!(saved, Saved { fingerprint: Fingerprint::of(text.as_bytes()), warnings: Vec::new() });
    assert_eq!(Fingerprint::of_file(&path).unwrap(), Some(saved.fingerprint));
    assert_eq!(names(folder.path()).len(), 1);
}

#[test]
fn an_abandoned_save_changes_nothing() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("a");
    fs::write(&path, "old").unwrap();
    Replacement::begin(&path).unwrap().write_all(&vec![1; 500_000]).unwrap();
    assert_eq!((names(folder.path()), fs::read(&path).unwrap()), (vec!["a".into()], b"old".to_vec()));
}

#[test]
fn a_file_changed_during_the_save_is_left_alone_and_a_deleted_one_is_made_again() {
    let folder = tempdir().unwrap();
    let (path, expect) = (folder.path().join("a"), Expect::Unchanged(Fingerprint::of(b"old")));
    fs::write(&path, "old").unwrap();
    let replacement = Replacement::begin(&path).unwrap();
    fs::write(&path, "git").unwrap();
    assert!(matches!(replacement.commit(expect, None), Err(SaveError::ChangedOnDisk { .. })));
    assert_eq!((names(folder.path()), fs::read(&path).unwrap()), (vec!["a".into()], b"git".to_vec()));
    fs::remove_file(&path).unwrap();
    save(&path, "new", expect, None).unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"new");
}

#[test]
fn a_folder_or_a_missing_folder_is_named_as_the_cause() {
    let folder = tempdir().unwrap();
    assert!(matches!(Replacement::begin(folder.path()), Err(SaveError::IsFolder { .. })));
    assert!(matches!(Replacement::begin(&folder.path().join("gone/a")), Err(SaveError::MissingFolder { .. })));
}

#[test]
fn a_killed_saves_file_is_swept_and_a_live_ones_is_not() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("a");
    let live = Replacement::begin(&path).unwrap();
    fs::write(folder.path().join(".a.x1Y2z3.saving"), "half").unwrap();
    save(&path, "second", Expect::Anything, None).unwrap();
    live.commit(Expect::Anything, None).unwrap();
    assert_eq!(names(folder.path()), ["a"]);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};

    use super::*;

    fn set_mode(path: &Path, mode: u32) {
        fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
    }

    #[test]
    fn an_old_file_keeps_its_mode_and_owner_and_a_new_one_gets_the_usual() {
        let folder = tempdir().unwrap();
        let [old, new, usual] = ["old", "new", "usual"].map(|name| folder.path().join(name));
        let access = |path: &Path| fs::metadata(path).map(|file| (file.mode(), file.uid(), file.gid())).unwrap();
        fs::write(&usual, "").unwrap();
        fs::write(&old, "").unwrap();
        set_mode(&old, 0o660);
        if access(&old).1 == 0 {
            chown(&old, Some(1234), Some(4321)).unwrap();
        }
        let before = access(&old);
        for path in [&old, &new] {
            save(path, "text", Expect::Anything, None).unwrap();
        }
        assert_eq!((access(&old), access(&new)), (before, access(&usual)));
    }

    #[test]
    fn a_chain_of_relative_links_survives_even_when_it_dangles() {
        let folder = tempdir().unwrap();
        let at = |name| folder.path().join(name);
        fs::create_dir(at("inner")).unwrap();
        symlink("inner/second", at("first")).unwrap();
        symlink("../real", at("inner/second")).unwrap();
        for text in ["made", "replaced"] {
            save(&at("first"), text, Expect::Anything, None).unwrap();
            assert_eq!(fs::read_to_string(at("real")).unwrap(), text);
            assert!(at("first").is_symlink() && at("inner/second").is_symlink());
        }
        symlink("loop", at("loop")).unwrap();
        assert!(Replacement::begin(&at("loop")).unwrap_err().to_string().contains("in a loop"));
    }

    #[test]
    fn read_only_files_and_folders_and_sockets_are_refused() {
        let folder = tempdir().unwrap();
        let at = |name| folder.path().join(name);
        fs::write(at("locked"), "old").unwrap();
        set_mode(&at("locked"), 0o444);
        assert!(matches!(Replacement::begin(&at("locked")), Err(SaveError::ReadOnlyFile { .. })));
        let _socket = std::os::unix::net::UnixListener::bind(at("socket")).unwrap();
        assert!(matches!(Replacement::begin(&at("socket")), Err(SaveError::NotAFile { .. })));
        fs::create_dir(at("shut")).unwrap();
        set_mode(&at("shut"), 0o555);
        assert!(matches!(Replacement::begin(&at("shut/a")), Err(SaveError::ReadOnlyFolder { .. })));
    }

    #[test]
    fn of_several_saves_over_the_same_contents_only_one_wins() {
        let folder = tempdir().unwrap();
        let (path, expect) = (&folder.path().join("a"), Expect::Unchanged(Fingerprint::of(b"old")));
        fs::write(path, "old").unwrap();
        let results = std::thread::scope(|scope| {
            let savers = ["a", "b", "c", "d"].map(|text| scope.spawn(move || save(path, text, expect, None)));
            savers.map(|saver| saver.join().unwrap())
        });
        let refused = results.iter().filter(|result| matches!(result, Err(SaveError::ChangedOnDisk { .. })));
        assert_eq!(refused.count(), 3, "{results:?}");
    }
}
