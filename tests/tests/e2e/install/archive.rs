//! The release archive, packed from the build under test and unpacked elsewhere.

use maquette_tests::{Run, Sandbox, program, program_folder, workspace};

use super::{as_a_stranger, edits_the_harbour_with_the_c_plugin, plugins};
use crate::authoring::toolchain::make;
use crate::headless::expect::mentions;

#[test]
fn the_unpacked_archive_edits_a_sample_and_builds_a_plugin_and_a_game() {
    let sandbox = Sandbox::default();
    let mut pack = sandbox.command(workspace().join("editor/app/packaging/pack"));
    Run::of(pack.arg("--from").arg(program_folder()).arg("release.tar")).exits(0);
    Run::of(sandbox.command("tar").args(["-xf", "release.tar", "--strip-components=1", "--one-top-level=here"]))
        .exits(0);
    std::fs::remove_file(sandbox.path("release.tar")).unwrap();
    assert_eq!(Run::of(sandbox.command("find").args(["here", "-type", "l"])).exits(0).stdout, "");

    // As the manual has it, through a link in a folder on the PATH.
    let linked = sandbox.path("maquette");
    std::os::unix::fs::symlink(sandbox.path("here/bin/maquette"), &linked).unwrap();
    let list = plugins(&mut as_a_stranger(&sandbox, &linked));
    assert_eq!(list.len(), plugins(&mut sandbox.command(program())).len());
    assert!(
        list.iter().all(|one| one["path"].as_str().unwrap().starts_with(sandbox.path("here/bin").to_str().unwrap()))
    );

    make(&sandbox, "here/samples/c-plugin", &[]);
    edits_the_harbour_with_the_c_plugin(
        &sandbox,
        &linked,
        "here/samples/harbour",
        &sandbox.path("here/samples/c-plugin"),
    );
    let run = |arguments: [&str; 2]| Run::of(as_a_stranger(&sandbox, &linked).args(arguments)).exits(0);
    run(["check", "here/samples/dungeon"]);
    run(["export", "here/samples/games/level"]);
    make(&sandbox, "here/samples/games/c", &[]);
    let mut game = as_a_stranger(&sandbox, &sandbox.path("here/samples/games/c/vault"));
    game.current_dir(sandbox.path("here/samples/games/level"));
    Run::of(game.args(["export/levels/vault.mqb", "--replay", "recordings/vault.mqr"])).exits(0);

    let text = |name: &str| String::from_utf8_lossy(&sandbox.read(format!("here/{name}"))).into_owned();
    mentions(&text("share/applications/maquette.desktop"), &["Exec=maquette %f", "Icon=maquette"]);
    mentions(&text("share/icons/hicolor/scalable/apps/maquette.svg"), &["<svg"]);
    mentions(&text("share/bash-completion/completions/maquette"), &["--without-plugin"]);
    mentions(&text("THIRD-PARTY.txt"), &["glam v", "/LICENSE-APACHE", "OFL.txt"]);
    mentions(&text("docs/install.md"), &["# Installing"]);
}
