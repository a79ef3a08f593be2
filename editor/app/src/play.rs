//! `maquette play` and `maquette test`.

use std::io::Write;
use std::path::{Path, PathBuf};

use maquette_host::{Error, Host, PlayOptions, Result, paths, read_recording};
use maquette_model::Record;
use maquette_runtime::TICK_RATE;
use maquette_storage::{Expect, Replacement};

use crate::destination::in_its_folder;
use crate::{Verdict, terminal};

#[derive(clap::Args)]
pub struct Run {
    /// Anything that a format plugin reads
    file: PathBuf,
    /// How much of the game's time to run
    #[arg(long, value_name = "N", value_parser = crate::arguments::seconds)]
    seconds: f64,
    /// Where logic's random numbers start [default: the recording's, or 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Replay what came in during a recorded run
    #[arg(long, value_name = "RECORDING")]
    inputs: Option<PathBuf>,
    /// Write each tick's events and writes to this file
    #[arg(long, value_name = "OUT")]
    trace: Option<PathBuf>,
}

pub fn play(host: &Host, run: &Run) -> Result<Verdict> {
    match &run.trace {
        Some(trace) => in_its_folder(trace, || play_through(host, run)),
        None => play_through(host, run),
    }
}

fn play_through(host: &Host, run: &Run) -> Result<Verdict> {
    let replay = run.inputs.as_deref().map(read_recording).transpose()?;
    host.open(&run.file)?;
    let mut trace =
        run.trace.as_deref().map(|path| Ok::<_, Error>((path, begin_trace(host, run, path)?))).transpose()?;
    let seed = run.seed.or(replay.as_ref().map(|recording| recording.seed)).unwrap_or_default();
    host.start_play(PlayOptions { seed, replay, trace: trace.is_some(), ..PlayOptions::default() })?;
    let (ticks, mut played) = ((run.seconds * f64::from(TICK_RATE)).round() as u64, 0);
    let state = loop {
        terminal::show_messages(host);
        if let Some((path, file)) = &mut trace {
            file.write_all(host.take_trace().as_bytes()).map_err(|error| Error::file(path, error))?;
        }
        let state = host.play_state().ok_or_else(|| Error::file(&run.file, "play ended early"))?;
        if played == ticks || state.over {
            break state;
        }
        host.tick_play()?;
        played += 1;
    };
    host.stop_play()?;
    trace.map(|(_, file)| file.commit(Expect::Anything, None)).transpose()?;
    let seconds = played as f64 / f64::from(TICK_RATE);
    terminal::print([format!("played {seconds:.2} s in {played} ticks; problems: {}", state.problems)])?;
    Ok(if state.problems == 0 { Verdict::Fine } else { Verdict::Problems })
}

fn begin_trace(host: &Host, run: &Run, path: &Path) -> Result<Replacement> {
    let real = |path: &Path| std::fs::canonicalize(path).ok();
    let is_input = [Some(&run.file), run.inputs.as_ref()].into_iter().flatten().any(|input| real(input) == real(path));
    if is_input || host.draws_from(&paths::locate(path)?) {
        return Err(Error::file(path, "the run reads this file, so the trace cannot replace it. Choose another name"));
    }
    Ok(Replacement::begin(path)?)
}

pub fn test(host: &Host, path: &Path) -> Result<Verdict> {
    let (mut passed, mut failed) = (0, 0);
    for scene in host.project_scenes(path)?.unwrap_or_else(|| vec![path.into()]) {
        if host.console().report(host.open(&scene)).is_none() {
            failed += 1;
            continue;
        }
        for test in host.level_tests() {
            let name = host.document().world().record(test).map(Record::describe).unwrap_or_default();
            let failure = match host.run_level_test(test) {
                Ok(verdict) => verdict.err().map(|failure| failure.to_string()),
                Err(error) => Some(error.to_string()),
            };
            terminal::show_messages(host);
            *if failure.is_some() { &mut failed } else { &mut passed } += 1;
            let outcome = failure.map_or("passed".into(), |failure| format!("FAILED: {failure}"));
            terminal::print([format!("{}: {name}: {outcome}", scene.display())])?;
        }
    }
    if passed + failed == 0 {
        return Err(Error::file(path, "there is no level test. In the editor, Play > Record a play-through makes one"));
    }
    terminal::print([format!("passed: {passed}; failed: {failed}")])?;
    Ok(if failed == 0 { Verdict::Fine } else { Verdict::Problems })
}
