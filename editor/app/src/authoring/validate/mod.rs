//! `maquette plugin validate`. Each check has a process of its own, so a crash or a hang fails only that check.

mod behaviour;
mod layout;
mod samples;
mod trial;

use std::fs::File;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use clap::ValueEnum;
use maquette_host::{Error, Options, Result};

use crate::{Verdict, terminal};
use trial::Trial;

// A child reports through files in its scratch folder, since a plugin may print anything.
/// What it is about to do, for when it never comes back.
const STEP: &str = "step";
const PASSED: &str = "passed";
const FAILED: &str = "failed";
const OUTPUT: &str = "output";

/// How much of a failed child's own output is shown.
const OUTPUT_LINES: usize = 12;

#[derive(Clone, Copy, ValueEnum)]
pub enum Check {
    Descriptor,
    TableSizes,
    Starts,
    Names,
    GetSet,
    Recreate,
    RoundTrip,
    Undo,
}

/// Runs every check, and prints a line for each.
pub fn run(options: &Options, library: &Path, timeout: Duration) -> Result<Verdict> {
    if !library.is_file() {
        let cause = if library.is_dir() { "it is a folder: name the library in it" } else { "there is no such file" };
        return Err(Error::file(library, cause));
    }
    let mut failed = Vec::new();
    for check in Check::value_variants() {
        let supervised =
            tempfile::tempdir().and_then(|scratch| check.supervise(options, library, scratch.path(), timeout));
        let outcome = supervised.map_err(|error| Error::file(library, format!("a check cannot be run: {error}")))?;
        failed.extend(outcome.is_err().then(|| check.name()));
        let (word, detail) = outcome.map_or_else(|cause| ("FAILED", cause), |summary| ("ok", summary));
        terminal::print([format!("{word:8}{:13}{}", check.name(), detail.replace('\n', " "))])?;
    }
    if failed.is_empty() {
        return Ok(Verdict::Fine);
    }
    terminal::note(format_args!("error: {}: these checks failed: {}", library.display(), failed.join(", ")));
    Ok(Verdict::Problems)
}

impl Check {
    fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().into()).unwrap_or_default()
    }

    /// The parent's side. It gives what was checked, or why the check failed.
    fn supervise(
        self,
        options: &Options,
        library: &Path,
        scratch: &Path,
        timeout: Duration,
    ) -> std::io::Result<Result<String, String>> {
        let output = File::create(scratch.join(OUTPUT))?;
        let mut command = Command::new(std::env::current_exe()?);
        command.args(["plugin", "run-check", &self.name()]).arg(std::path::absolute(library)?).arg(scratch);
        for folder in &options.plugin_folders {
            command.arg("--plugin-dir").arg(std::path::absolute(folder)?);
        }
        command.args(options.without.iter().map(|id| format!("--without-plugin={id}")));
        // The user's settings must neither sway a check nor be changed by one, and no project may be found from here.
        command.env("MAQUETTE_HOME", scratch.join("home")).current_dir(scratch);
        let status = wait(command.stdin(Stdio::null()).stdout(output.try_clone()?).stderr(output).spawn()?, timeout)?;

        let read =
            |name| std::fs::read(scratch.join(name)).ok().map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        let step = read(STEP).unwrap_or_else(|| "loading the library".into());
        let cause = match (status, read(PASSED), read(FAILED)) {
            (_, _, Some(cause)) => cause,
            (Some(status), Some(summary), _) if status.success() => return Ok(Ok(summary)),
            (Some(status), ..) => format!("{step}: it crashed ({status})"),
            (None, ..) => format!("{step}: it hung, and was ended after {} s", timeout.as_secs()),
        };
        let output = read(OUTPUT).unwrap_or_default();
        let lines: Vec<&str> = output.lines().filter(|line| !line.is_empty()).collect();
        for line in &lines[lines.len().saturating_sub(OUTPUT_LINES)..] {
            terminal::note(format_args!("{}: {line}", self.name()));
        }
        Ok(Err(cause))
    }

    /// The child's side.
    pub fn run(self, options: Options, library: &Path, scratch: &Path) -> Result {
        let started = |check| Trial::run(options, library, scratch, check);
        let outcome = match self {
            Self::Descriptor => layout::descriptor(library),
            Self::TableSizes => layout::table_sizes(library),
            Self::Starts => started(behaviour::starts),
            Self::Names => started(behaviour::names_are_its_own),
            Self::GetSet => started(behaviour::get_and_set_agree),
            Self::Recreate => started(behaviour::recreating_is_unobservable),
            Self::RoundTrip => started(behaviour::values_round_trip),
            Self::Undo => started(behaviour::undo_restores),
        };
        let (name, text) = outcome.map_or_else(|error| (FAILED, error.to_string()), |summary| (PASSED, summary));
        std::fs::write(scratch.join(name), text).map_err(|error| Error::file(scratch, error))
    }
}

/// `None` if the child had to be ended.
fn wait(mut child: Child, timeout: Duration) -> std::io::Result<Option<ExitStatus>> {
    let start = Instant::now();
    while start.elapsed() < timeout {
        if let Some(status) = child.try_wait()? {
            return Ok(Some(status));
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    child.kill().and_then(|()| child.wait()).map(|_| None)
}
