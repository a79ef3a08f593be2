//! `maquette plugin validate`: our own libraries pass, and each check catches a plugin with its fault.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};

use maquette_tests::{Run, Sandbox, library, workspace};

use super::toolchain::{compile, validated};

const CHECKS: [&str; 8] = ["descriptor", "table-sizes", "starts", "names", "get-set", "recreate", "round-trip", "undo"];

fn validate_each_crate_in(folder: &str) {
    let (sandbox, mut count) = (Sandbox::default(), 0);
    for entry in std::fs::read_dir(workspace().join(folder)).unwrap() {
        let manifest = std::fs::read_to_string(entry.unwrap().path().join("Cargo.toml")).unwrap();
        let package = manifest.lines().find_map(|line| line.strip_prefix("name = ")).unwrap().trim_matches('"');
        validated(&sandbox, &library(package));
        count += 1;
    }
    assert!(count > 0);
    assert!(!sandbox.home().exists(), "validating wrote to the user's own folders");
}

#[test]
fn every_first_party_library_passes() {
    validate_each_crate_in("plugins");
}

#[test]
fn every_sample_library_passes() {
    validate_each_crate_in("samples/plugins");
}

/// Builds `faulty.c` into a folder named after the fault, and gives the library's path.
fn build(sandbox: &Sandbox, fault: &str) -> String {
    sandbox.write(format!("{fault}/faulty.c"), include_str!("faulty.c"));
    let (source, library) = (format!("{fault}/faulty.c"), format!("{fault}/{DLL_PREFIX}faulty{DLL_SUFFIX}"));
    let flags = ["-std=c11", "-Wno-unused-parameter", "-shared", "-fPIC", &format!("-DFAULT={fault}")];
    compile(sandbox, "cc", &[&flags[..], &[&source, "-o", &library]].concat());
    library
}

/// Asserts that every check has its line, and gives the name and the cause of each that failed.
#[track_caller]
fn failures(run: &Run) -> Vec<(&str, &str)> {
    let lines: Vec<_> = run.stdout.lines().map(|line| (line[..8].trim(), line[8..21].trim(), &line[21..])).collect();
    assert_eq!(lines.iter().map(|line| line.1).collect::<Vec<_>>(), CHECKS, "{run:?}");
    lines.into_iter().filter(|line| line.0 != "ok").map(|line| (line.1, line.2)).collect()
}

/// Asserts that exactly the checks in `failing` fail, and that `check` gives `cause`.
#[track_caller]
fn catches(fault: &str, check: &str, cause: &str, failing: &[&str]) {
    let sandbox = Sandbox::default();
    let run = sandbox.run(["plugin", "validate", &build(&sandbox, fault)]).exits(1);
    let failures = failures(&run);
    assert!(failures.iter().any(|failure| failure.0 == check && failure.1.contains(cause)), "{}", run.stdout);
    assert_eq!(failures.iter().map(|failure| failure.0).collect::<Vec<_>>(), failing, "{}", run.stdout);
}

#[test]
fn a_sound_plugin_passes_though_it_vetoes_and_prints() {
    let sandbox = Sandbox::default();
    let report = validated(&sandbox, build(&sandbox, "NONE").as_ref());
    assert!(report.contains("values set and read back: 6; vetoed or read-only: 5"), "{report}");
}

#[test]
fn dependencies_come_from_the_plugin_folders() {
    let sandbox = Sandbox::default();
    let (_, library) = (build(&sandbox, "NONE"), build(&sandbox, "NEEDS_SOUND"));
    let alone = sandbox.run(["plugin", "validate", &library]).exits(1);
    assert!(matches!(failures(&alone)[0], ("starts", cause) if cause.contains("sound")), "{alone:?}");
    sandbox.run(["plugin", "validate", &library, "--plugin-dir", "NONE"]).exits(0);
}

#[test]
fn another_abi_version_fails_descriptor() {
    catches("WRONG_VERSION", "descriptor", "ABI version 99", &CHECKS);
}

#[test]
fn the_size_of_a_pointer_fails_table_sizes() {
    catches("WRONG_SIZE", "table-sizes", "an MqType has a `size` of 8", &CHECKS[1..]);
}

#[test]
fn a_wrong_size_inside_an_array_fails_table_sizes() {
    catches("WRONG_STRIDE", "table-sizes", "an MqProperty has a `size` of 8", &CHECKS[1..]);
}

#[test]
fn a_failure_to_start_fails_starts() {
    catches("FAILS_TO_START", "starts", "the rope is missing", &CHECKS[2..]);
}

#[test]
fn a_set_that_stores_nothing_fails_get_set() {
    catches("DROPS_VALUES", "get-set", "level of faulty.bell to 0.0: it was accepted, but get then", &["get-set"]);
}

#[test]
fn a_components_properties_are_tried_too() {
    catches("COMPONENT_DROPS_VALUES", "get-set", "setting faulty.bell/level of", &["get-set"]);
}

#[test]
fn a_value_that_lives_in_the_cache_fails_recreate() {
    catches("KEEPS_VALUES_IN_CACHE", "recreate", "echo is", &CHECKS[5..]);
}

#[test]
fn visuals_that_depend_on_the_cache_fail_recreate() {
    catches("DRAWS_DIFFERENTLY", "recreate", "its visuals differ", &["recreate", "undo"]);
}

#[test]
fn abilities_that_depend_on_the_cache_fail_recreate() {
    catches("SUPPORTS_DIFFERENTLY", "recreate", "it supports", &["recreate"]);
}

#[test]
fn a_lossless_format_that_loses_objects_fails_round_trip() {
    catches("LOSES_OBJECTS", "round-trip", "did not come back", &["round-trip"]);
}

#[test]
fn a_copy_kept_outside_the_record_fails_undo() {
    catches("KEEPS_A_SHADOW", "undo", "after undo, echo is 0.0, not 1.0", &["undo"]);
}

#[test]
fn a_crash_fails_the_checks_that_meet_it_and_names_the_step() {
    catches("CRASHES", "get-set", "setting level of faulty.bell to 0.0: it crashed", &CHECKS[4..]);
}

#[test]
fn an_exit_that_claims_success_is_a_failure() {
    catches("EXITS", "get-set", "it crashed", &CHECKS[4..]);
}

#[test]
fn a_panic_is_not_taken_for_a_veto() {
    catches("PANICS", "get-set", "it panicked: the bell cracked", &CHECKS[4..]);
}

#[test]
fn a_hang_is_ended_and_the_later_checks_still_run() {
    let sandbox = Sandbox::default();
    let run = sandbox.run(["plugin", "validate", &build(&sandbox, "HANGS"), "--timeout", "2"]).exits(1);
    assert!(failures(&run).iter().any(|(check, cause)| *check == "round-trip" && cause.contains("it hung")), "{run:?}");
}

#[test]
fn what_is_no_library_is_explained() {
    let sandbox = Sandbox::default();
    assert!(sandbox.run(["plugin", "validate", "gone.so"]).exits(1).stderr.contains("gone.so: there is no such file"));
    sandbox.write("notes.so", "These are notes, and were never compiled.");
    let run = sandbox.run(["plugin", "validate", "notes.so"]).exits(1);
    assert!(failures(&run)[0].1.contains("not a library"), "{run:?}");
}

#[test]
fn an_id_that_could_meet_another_plugins_is_caught() {
    catches("STRAY_ID", "names", "the command \"ring\" should start with \"faulty.\"", &["names"]);
    catches("TAKEN_NAME", "names", "ids that start with \"terrain\" are the editor's", &["names"]);
}
