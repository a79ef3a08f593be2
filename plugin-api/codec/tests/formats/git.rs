//! What real git makes of edits to the text formats.

use std::process::{Command, Output};

use maquette_codec::{Format, Scene};
use maquette_model::{Id, Record, Value};

use crate::scenes::{TEXT_FORMATS, blob, every_kind, id, open, save, scene_of};

/// Runs git with these arguments followed by a file for each scene.
fn git(arguments: &[&str], format: Format, scenes: &[&Scene]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new("git");
    command.current_dir(folder.path()).env("GIT_CONFIG_NOSYSTEM", "1").env("GIT_CONFIG_GLOBAL", "none").args(arguments);
    for (index, scene) in scenes.iter().enumerate() {
        std::fs::write(folder.path().join(index.to_string()), save(format, scene)).unwrap();
        command.arg(index.to_string());
    }
    command.output().unwrap()
}

/// Lines added and lines removed.
fn changed_lines(format: Format, before: &Scene, after: &Scene) -> [usize; 2] {
    let report = String::from_utf8(git(&["diff", "--no-index", "--numstat"], format, &[before, after]).stdout).unwrap();
    let mut counts = report.split('\t');
    [(); 2].map(|()| counts.next().unwrap().parse().unwrap())
}

fn edited(record: usize, name: &str, value: impl Into<Value>) -> Scene {
    let mut scene = every_kind();
    scene.records[record].properties.set(name.into(), Some(value.into()));
    scene
}

#[test]
fn changing_a_property_changes_one_line() {
    for format in TEXT_FORMATS {
        for after in
            [edited(1, "health", 5_i64), edited(0, "name", "Two\nlines"), edited(2, "ints", Value::list([true]))]
        {
            assert_eq!(changed_lines(format, &every_kind(), &after), [1, 1]);
        }
    }
}

#[test]
fn adding_a_first_last_or_only_property_or_a_chunk_touches_no_other_line() {
    let chunks = blob(2, &[([-1, 0, 0], &[1, 0, 255, 254]), ([0, 300, i32::MIN], &[]), ([9, 9, 9], &[7, 7])]);
    for format in TEXT_FORMATS {
        for after in
            [edited(2, "name", "a"), edited(0, "zz", 1.0), edited(4, "a", true), edited(3, "tiles", chunks.clone())]
        {
            let added = if after == edited(3, "tiles", chunks.clone()) { 2 } else { 1 };
            assert_eq!(changed_lines(format, &every_kind(), &after), [added, 0]);
        }
    }
}

#[test]
fn adding_an_object_anywhere_removes_no_line() {
    let scene = |serials: &[u64]| scene_of(serials.iter().map(|&serial| Record::new(id(serial), "t")));
    for format in TEXT_FORMATS {
        for before in [&[][..], &[1, 2], &[1, 3], &[2, 3]] {
            assert_eq!(changed_lines(format, &scene(before), &scene(&[1, 2, 3]))[1], 0);
        }
    }
}

#[test]
fn additions_merge_when_an_existing_object_lies_between_their_runs() {
    let scene = |runs: &[u64]| {
        let record = |run, serial| Record::new(Id::new(run, serial).unwrap(), "t").with("name", "Crate");
        scene_of(runs.iter().flat_map(|&run| [record(run, 1), record(run, 2)]))
    };
    let cases: [[&[u64]; 4]; 2] =
        [[&[1, 2], &[2], &[2, 3], &[1, 2, 3]], [&[1, 2, 3], &[1, 3], &[1, 3, 4], &[1, 2, 3, 4]]];
    for format in TEXT_FORMATS {
        for [ours, base, theirs, merged] in cases.map(|case| case.map(scene)) {
            let output = git(&["merge-file", "--stdout"], format, &[&ours, &base, &theirs]);
            assert_eq!(open(format, output.stdout), Ok(merged));
        }
    }
}
