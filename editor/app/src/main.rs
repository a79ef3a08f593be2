//! The `maquette` program: the window, the command line and JSON-RPC.

mod arguments;
mod authoring;
mod check;
#[cfg(target_os = "linux")]
mod desktop;
mod destination;
mod examples;
mod export;
mod info;
mod picture;
mod play;
mod plugins;
mod progress;
mod rpc;
mod samples;
mod summary;
mod team;
mod terminal;

use std::path::PathBuf;
use std::process::ExitCode;

use maquette_host::{Error, Host, Options, Result};

use arguments::{Action, Arguments, PluginAction};

/// What a command that ran to its end found.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Fine,
    Problems,
}

fn main() -> ExitCode {
    let arguments = Arguments::of_this_run();
    if let Err(error) = terminal::reserve_stdout() {
        terminal::note(format_args!("warning: what plugins print will be mixed with the results: {error}"));
    }
    let options = Options {
        plugin_folders: arguments.plugin_dir,
        without: arguments.without_plugin,
        trust: arguments.trust,
        samples: samples::ALL,
        ..Options::usual()
    };
    #[cfg(feature = "linked")]
    let options = options.falling_back_on(maquette_linked::PLUGINS);
    let editing = Options { safeguards: true, live: true, prober: std::env::current_exe().ok(), ..options.clone() };
    let verdict = match arguments.action {
        Some(Action::Plugin(PluginAction::Probe { library })) => maquette_host::probe(&library).map(|()| Verdict::Fine),
        Some(Action::Plugin(PluginAction::Authoring(action))) => authoring::run(options, action),
        Some(Action::Sample(action)) => samples::run(action).map(|()| Verdict::Fine),
        Some(Action::Completions { shell }) => terminal::print([arguments::completions(shell)]).map(|()| Verdict::Fine),
        None => open_window(editing, arguments.file, arguments.rpc),
        Some(action) => start(if matches!(action, Action::Rpc) { &editing } else { &options }).and_then(|host| {
            let (is_a_reading, earlier) =
                (matches!(action, Action::Info { .. } | Action::Check { .. } | Action::Render { .. }), panicked(&host));
            let verdict = run(&host, action).and_then(|verdict| {
                match panicked(&host).into_iter().find(|one| !earlier.contains(one)) {
                    Some(stopped) if is_a_reading => {
                        Err(Error::refused(format!("the result is incomplete, because {stopped}")))
                    }
                    _ => Ok(verdict),
                }
            });
            host.warn_of_unknown_plugins();
            terminal::show_messages_before(&host, verdict.as_ref().err());
            verdict
        }),
    };
    drop(progress::rub_out());
    match verdict.inspect_err(|error| terminal::note(format_args!("error: {error}"))) {
        Ok(Verdict::Fine) => ExitCode::SUCCESS,
        _ => ExitCode::FAILURE,
    }
}

fn start(options: &Options) -> Result<Host> {
    let naming = maquette_host::name_crashing_plugins();
    let host = Host::new(options)?;
    host.console().report(naming);
    progress::follow(host.errands());
    Ok(host)
}

/// What happened to each plugin that has panicked.
fn panicked(host: &Host) -> Vec<String> {
    let plugins = host.plugins();
    plugins
        .iter()
        .filter(|plugin| plugin.has_panicked())
        .filter_map(|one| Some(format!("{} was stopped: {}", one.id, one.stopped()?)))
        .collect()
}

fn open_window(options: Options, file: Option<PathBuf>, serve_calls: bool) -> Result<Verdict> {
    #[cfg(target_os = "linux")]
    desktop::require()?;
    let remote = serve_calls.then(|| Box::new(rpc::serve_between_frames()) as maquette_shell::Remote);
    maquette_shell::run(maquette_shell::Launch { options, file, remote }).map_err(Error::refused)?;
    Ok(Verdict::Fine)
}

fn run(host: &Host, action: Action) -> Result<Verdict> {
    match action {
        Action::Rpc => rpc::serve_until_closed(host)?,
        Action::Info { file, json } => info::show(host, &file, json)?,
        Action::Convert(convert) => export::convert(host, &convert)?,
        Action::Export(export) => export::export(host, &export)?,
        Action::Check { path, json } => return check::run(host, &path, json),
        Action::Render { file, output, size, time } => {
            destination::in_its_folder(&output, || picture::render(host, &file, &output, size, time))?;
        }
        Action::Diff { a, b } => team::diff(host, &a, &b)?,
        Action::Merge { base, ours, theirs, name } => {
            return team::merge(host, [&base, &ours, &theirs], name.as_deref());
        }
        Action::Play(run) => return play::play(host, &run),
        Action::Test { path } => return play::test(host, &path),
        Action::GitSetup { repository } => team::set_up(host, &repository)?,
        Action::Plugin(PluginAction::List { json }) => plugins::list(host, json)?,
        Action::Plugin(PluginAction::Probe { .. } | PluginAction::Authoring(_))
        | Action::Sample(_)
        | Action::Completions { .. } => {
            unreachable!("these run before any host is started")
        }
    }
    Ok(Verdict::Fine)
}
