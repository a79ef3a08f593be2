//! `maquette git-setup`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use maquette_host::{Error, Host, Result};
use maquette_storage::{Expect, Replacement, SaveError};

use crate::terminal;

/// Adds the scene formats to `.gitattributes`, which is shared, and the driver to the clone's own configuration.
pub fn set_up(host: &Host, folder: &Path) -> Result {
    let root = PathBuf::from(git(folder, &["rev-parse", "--show-toplevel"])?.trim_end_matches(['\r', '\n']));
    let program =
        std::env::current_exe().map_err(|error| Error::refused(format!("cannot find this program: {error}")))?;
    // Git runs the driver through a POSIX shell on every platform.
    let program = program.to_string_lossy().replace('\\', "/").replace('\'', r"'\''").replace('%', "%%");
    git(&root, &["config", "merge.maquette.name", "Maquette scenes, by object and property"])?;
    git(&root, &["config", "merge.maquette.driver", &format!("'{program}' merge %O %A %B --name %P")])?;

    let path = root.join(".gitattributes");
    let mut contents = match std::fs::read(&path) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Vec::new(),
        read => read.map_err(|error| Error::file(&path, error))?,
    };
    let present = String::from_utf8_lossy(&contents).into_owned();
    let formats = host.formats();
    let endings = formats.iter().filter(|format| format.is_lossless()).flat_map(|format| &format.endings);
    // `text=auto` overrides a blanket `* text`, which would corrupt a binary scene.
    let lines = endings.map(|ending| format!("*{} merge=maquette text=auto eol=lf", in_any_case(ending)));
    for line in lines.filter(|line| !present.lines().any(|present| present.trim() == line)) {
        if contents.last().is_some_and(|&last| last != b'\n') {
            contents.push(b'\n');
        }
        contents.extend(line.bytes().chain([b'\n']));
    }
    let mut file = Replacement::begin(&path)?;
    file.write_all(&contents).map_err(|error| SaveError::from_io(&path, error))?;
    file.commit(Expect::Anything, None)?;
    terminal::print([format!(
        "Git now merges scenes with Maquette. Commit {}, and run this once in each clone.",
        path.display()
    )])
}

/// A pattern for an ending. Formats ignore letter case, and git's patterns do not.
fn in_any_case(ending: &str) -> String {
    let pattern = |letter: char| match letter.is_ascii_alphabetic() {
        true => format!("[{}{}]", letter.to_ascii_lowercase(), letter.to_ascii_uppercase()),
        false => letter.to_string(),
    };
    ending.chars().map(pattern).collect()
}

fn git(folder: &Path, arguments: &[&str]) -> Result<String> {
    let output = Command::new("git").arg("-C").arg(folder).args(arguments).output();
    let output = output.map_err(|error| Error::refused(format!("cannot run git: {error}")))?;
    if !output.status.success() {
        return Err(Error::file(folder, String::from_utf8_lossy(&output.stderr).trim()));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
