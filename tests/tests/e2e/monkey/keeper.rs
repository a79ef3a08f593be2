//! Runs an episode in a process of its own, which shows up a hang, an abort, or a panic that something has caught.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use super::coverage::Coverage;

/// Has the test be the episode with this seed.
pub const EPISODE: &str = "MAQUETTE_MONKEY_EPISODE";
/// Starts the line that an episode writes before each step.
pub const STEP: &str = "step ";
/// It only turns a hang into a failure.
const SILENCE: Duration = Duration::from_secs(240);
const LINES_SHOWN: usize = 30;

/// How many steps it took, or an account of how it failed.
pub fn watch(seed: u64, coverage: &mut Coverage) -> Result<u64, String> {
    let folder = tempfile::Builder::new().prefix(&format!("monkey-{seed}-")).tempdir().unwrap();
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--exact", "--nocapture", super::TEST]);
    command.env(EPISODE, seed.to_string()).env("MAQUETTE_PROGRAM_FOLDER", maquette_tests::program_folder());
    command.envs(["TMPDIR", "TMP"].map(|name| (name, folder.path())));
    let mut child = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let (lines, (sender, heard)) = (BufReader::new(child.stderr.take().unwrap()).lines(), mpsc::channel());
    std::thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));

    let mut trail = Vec::new();
    let hung = loop {
        match heard.recv_timeout(SILENCE) {
            Ok(line) if coverage.hear(&line) => {}
            Ok(line) => trail.push(line),
            Err(end) => break end == RecvTimeoutError::Timeout,
        }
    };
    if hung {
        child.kill().unwrap();
    }
    let status = child.wait().unwrap();
    let steps = trail.iter().filter(|line| line.starts_with(STEP)).count() as u64;
    let (cause, end) = match trail.iter().position(|line| line.contains(" panicked at ")) {
        Some(panic) => ("a panic or a failed check".into(), trail.len().min(panic + 6)),
        None if hung => ("a hang".into(), trail.len()),
        None if !status.success() || steps == 0 => (status.to_string(), trail.len()),
        None => return Ok(steps),
    };
    let log = folder.keep().join("steps.log");
    std::fs::write(&log, trail.join("\n")).unwrap();
    let last = trail[end.saturating_sub(LINES_SHOWN)..end].join("\n");
    Err(format!(
        "Episode {seed} ended with {cause}. {} has every step, beside its files. The last:\n{last}",
        log.display()
    ))
}
