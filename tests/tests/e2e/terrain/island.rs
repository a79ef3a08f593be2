//! The island, the outdoor sample.

use maquette_tests::{Sandbox, workspace};

#[test]
fn it_has_no_problem_and_its_level_tests_pass() {
    let (sandbox, project) = (Sandbox::default(), workspace().join("samples/island"));
    sandbox.run(["check".into(), project.clone()]).exits(0);
    let report = sandbox.run(["test".into(), project]).exits(0).stdout;
    assert!(report.contains("passed: 2; failed: 0"), "{report}");
}
