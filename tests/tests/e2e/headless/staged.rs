//! The program and some of its libraries, in a folder of their own.

use std::path::PathBuf;
use std::process::Command;

use maquette_tests::{Run, Sandbox, program, program_folder};

pub struct Staged(tempfile::TempDir);

impl Staged {
    /// Keeps the plugins whose ids pass `keep`.
    pub fn keeping(keep: impl Fn(&str) -> bool) -> Self {
        let list = Sandbox::default().run(["plugin", "list", "--json"]).exits(0).json();
        let kept = list.as_array().unwrap().iter().filter(|one| keep(one["id"].as_str().unwrap()));
        let folder = tempfile::tempdir_in(program_folder()).unwrap();
        // Links, because a program cannot be run while any forked process still has a copy of it open for writing.
        for file in kept.map(|one| PathBuf::from(one["path"].as_str().unwrap())).chain([program()]) {
            std::fs::hard_link(&file, folder.path().join(file.file_name().unwrap())).unwrap();
        }
        Self(folder)
    }

    pub fn command(&self, sandbox: &Sandbox) -> Command {
        sandbox.command(self.0.path().join(program().file_name().unwrap()))
    }

    pub fn run(&self, sandbox: &Sandbox, arguments: &[&str]) -> Run {
        Run::of(self.command(sandbox).args(arguments))
    }
}
