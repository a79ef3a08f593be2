//! A temporary folder to work in, with a home of its own.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use maquette_host::{Folders, Host, Options};

use crate::{Rpc, program, program_folder, workspace};

/// A working folder and a `MAQUETTE_HOME`, deleted on drop.
pub struct Sandbox {
    _folder: tempfile::TempDir,
    root: PathBuf,
}

/// How a command ended.
#[derive(Debug)]
pub struct Run {
    /// `None` if a signal ended it.
    pub code: Option<i32>,
    /// Its results.
    pub stdout: String,
    /// Its warnings and errors.
    pub stderr: String,
}

impl Run {
    /// Runs a command to its end.
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { code: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }

    /// Asserts the exit status.
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }

    /// What it printed, as JSON.
    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error} in {self:?}"))
    }
}

impl Default for Sandbox {
    fn default() -> Self {
        let folder = tempfile::tempdir().expect("a temporary folder");
        let root = dunce::canonicalize(folder.path()).expect("it exists");
        std::fs::create_dir(root.join("work")).expect("it is writable");
        Self { _folder: folder, root }
    }
}

impl Sandbox {
    /// A path in the working folder.
    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.root.join("work").join(name)
    }

    /// Where settings, journals and backups go.
    pub fn home(&self) -> PathBuf {
        self.root.join("home")
    }

    /// Writes a file in the working folder, with any folders that it needs, and gives its path.
    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().expect("a file has a folder")).expect("the sandbox is writable");
        std::fs::write(&path, contents).expect("the sandbox is writable");
        path
    }

    /// Copies a folder of the checkout to one in the working folder, without what has been built or exported in it.
    pub fn copy(&self, from: impl AsRef<Path>, to: impl AsRef<Path>) {
        let (from, to) = (workspace().join(from), to.as_ref());
        for entry in std::fs::read_dir(&from).expect("the checkout has the folder") {
            let name = entry.expect("the checkout is readable").file_name();
            let (from, to) = (from.join(&name), to.join(&name));
            match from.is_dir() {
                _ if name == "export" || name == "vault" => {}
                true => self.copy(from, to),
                false => drop(self.write(to, std::fs::read(from).expect("the checkout is readable"))),
            }
        }
    }

    /// A file in the working folder.
    #[track_caller]
    pub fn read(&self, name: impl AsRef<Path>) -> Vec<u8> {
        let path = self.path(name);
        std::fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
    }

    /// A command that runs any program in the working folder, with this home and no display.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path("")).env("MAQUETTE_HOME", self.home());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    /// Runs `maquette` to its end.
    pub fn run<S: AsRef<OsStr>>(&self, arguments: impl IntoIterator<Item = S>) -> Run {
        Run::of(self.command(program()).args(arguments))
    }

    /// Starts `maquette rpc`.
    pub fn rpc(&self) -> Rpc {
        Rpc::start(self.command(program()).arg("rpc"))
    }

    /// Options that load the real libraries, with this home.
    pub fn options(&self) -> Options {
        Options {
            program_folder: Some(program_folder().into()),
            folders: Folders::under(&self.home()),
            ..Options::usual()
        }
    }

    /// A host in this process, with the real libraries.
    pub fn host(&self) -> Host {
        Host::new(&self.options()).expect("the host starts")
    }
}
