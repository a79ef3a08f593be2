//! Builds C and C++ in a sandbox, and loads the result.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};

use maquette_host::{Host, Options};
use maquette_tests::{Run, Sandbox, workspace};

pub const STRICT: [&str; 4] = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"];

pub fn include_folder() -> PathBuf {
    workspace().join("plugin-api/abi/include")
}

/// The file name of the library of a scaffold or a sample.
pub fn library_name(id: &str) -> String {
    format!("{DLL_PREFIX}maquette_plugin_{id}{DLL_SUFFIX}")
}

/// Whether committed files that follow from the ABI are to be rewritten, and not only compared.
pub fn blessing() -> bool {
    std::env::var_os("MAQUETTE_BLESS").is_some()
}

/// Runs `cc` or `c++` against today's header, with warnings as errors.
#[track_caller]
pub fn compile(sandbox: &Sandbox, compiler: &str, arguments: &[&str]) {
    Run::of(sandbox.command(compiler).args(STRICT).arg("-I").arg(include_folder()).args(arguments)).exits(0);
}

/// Runs `make` in a folder of the sandbox, with warnings as errors.
#[track_caller]
pub fn make(sandbox: &Sandbox, folder: &str, arguments: &[String]) {
    Run::of(sandbox.command("make").args(["-C", folder]).args(arguments).env("CFLAGS", STRICT.join(" "))).exits(0);
}

/// Copies a C plugin's sources to the sandbox's `plugin` folder, and builds it there with the header in `include`.
pub fn make_copy(sandbox: &Sandbox, sources: &str, include: &Path) -> PathBuf {
    for entry in std::fs::read_dir(workspace().join(sources)).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        if name == "Makefile" || name.ends_with(".c") || name.ends_with(".h") {
            sandbox.write(format!("plugin/{name}"), std::fs::read(workspace().join(sources).join(&name)).unwrap());
        }
    }
    make(sandbox, "plugin", &[format!("MAQUETTE_INCLUDE={}", include.display())]);
    sandbox.path("plugin")
}

pub fn options_with(sandbox: &Sandbox, folder: &Path) -> Options {
    Options { plugin_folders: vec![folder.into()], ..sandbox.options() }
}

/// A host that has the plugins in `folder` too, all of which started without a word.
#[track_caller]
pub fn host_with(sandbox: &Sandbox, folder: &Path) -> Host {
    let host = Host::new(&options_with(sandbox, folder)).unwrap();
    assert_eq!(host.console().take(), []);
    host
}

/// Asserts that a library passes every check of `plugin validate`, and gives the report.
#[track_caller]
pub fn validated(sandbox: &Sandbox, library: &Path) -> String {
    let run = sandbox.run(["plugin", "validate", library.to_str().unwrap()]).exits(0);
    assert!(run.stdout.lines().count() >= 7 && run.stdout.lines().all(|line| line.starts_with("ok ")), "{run:?}");
    run.stdout
}
