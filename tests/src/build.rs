//! Builds the program and its plugin libraries, which `cargo test` does not.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

/// The root of the checkout.
pub fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the tests are inside the workspace")
}

/// The folder with the program and the libraries, built with the same profile as the caller. To test ones that are
/// already built, name their folder in `MAQUETTE_PROGRAM_FOLDER`.
pub fn program_folder() -> &'static Path {
    static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
        if let Some(folder) = std::env::var_os("MAQUETTE_PROGRAM_FOLDER") {
            return folder.into();
        }
        let mut cargo = Command::new(env!("CARGO"));
        cargo
            .current_dir(workspace())
            .args(["build", "--workspace"])
            .args((!cfg!(debug_assertions)).then_some("--release"));
        // Some build scripts watch these, which cargo sets for a test, and would all run again.
        for (name, _) in std::env::vars_os().filter(|(name, _)| is_set_for_a_package(&name.to_string_lossy())) {
            cargo.env_remove(name);
        }
        let built = cargo.output().expect("cargo runs");
        assert!(built.status.success(), "the build failed:\n{}", String::from_utf8_lossy(&built.stderr));
        let caller = std::env::current_exe().expect("a test has a path");
        caller.ancestors().nth(2).expect("tests are built in PROFILE/deps").to_owned()
    });
    &FOLDER
}

fn is_set_for_a_package(name: &str) -> bool {
    name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_")
}

/// The `maquette` program.
pub fn program() -> PathBuf {
    program_folder().join(format!("maquette{EXE_SUFFIX}"))
}

/// The library of a package in the workspace, such as `maquette-plugin-json`.
pub fn library(package: &str) -> PathBuf {
    program_folder().join(format!("{DLL_PREFIX}{}{DLL_SUFFIX}", package.replace('-', "_")))
}
