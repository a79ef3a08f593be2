//! The C library, from C, C++ and LuaJIT.

use maquette_tests::{Run, Sandbox, library, program_folder, workspace};

use super::SOURCE;
use crate::authoring::toolchain::compile;

fn in_checkout(path: &str) -> String {
    workspace().join(path).into_os_string().into_string().unwrap()
}

fn build_and_run(compiler: &str, language: &[&str], include: &str, library: &str) {
    let (sandbox, source) = (Sandbox::default(), in_checkout("tests/tests/e2e/games/client.c"));
    let (include, library) = (in_checkout(include), program_folder().join(library));
    let rest =
        ["-I", &include, &source, "-x", "none", library.to_str().unwrap(), "-lm", "-lpthread", "-ldl", "-o", "client"];
    compile(&sandbox, compiler, &[language, &rest].concat());
    let scenes = ["tests/frozen/v1/scene.mqb", &format!("samples/games/{SOURCE}")].map(in_checkout);
    let run = Run::of(sandbox.command(sandbox.path("client")).args(scenes)).exits(0);
    assert_eq!(run.stderr, "");
}

#[test]
fn c11_uses_the_static_library() {
    build_and_run("cc", &["-std=c11"], "plugin-api/capi/include", "libmaquette_capi.a");
}

#[test]
fn cpp17_uses_the_shared_library() {
    build_and_run("c++", &["-std=c++17", "-x", "c++"], "plugin-api/capi/include", "libmaquette_capi.so");
}

#[test]
fn a_game_built_with_the_first_header_still_runs() {
    build_and_run("cc", &["-std=c11"], "tests/frozen/game-1", "libmaquette_capi.so");
}

#[test]
fn luajit_reads_the_header_and_uses_the_library() {
    let mut luajit = Sandbox::default().command("luajit");
    luajit.current_dir(workspace()).args(["tests/tests/e2e/games/client.lua", "samples/games/love/maquette.lua"]);
    luajit.arg(library("maquette-capi"));
    Run::of(luajit.args(["plugin-api/capi/include/maquette_game.h", "tests/frozen/v1/scene.mq.xml"])).exits(0);
}
