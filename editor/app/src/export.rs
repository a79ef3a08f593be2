//! `maquette export` and `maquette convert`.

use std::path::PathBuf;

use maquette_host::{Error, ExportEvent, Host, Result};

use crate::destination::in_its_folder;
use crate::terminal;

#[derive(clap::Args)]
pub struct Export {
    /// A project's folder, or its maquette.toml
    #[arg(value_name = "PROJECT")]
    project: PathBuf,
    /// Write only this target
    #[arg(long, value_name = "NAME")]
    target: Option<String>,
    /// Print progress and results as lines of JSON, and stop if nothing reads them any more
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct Convert {
    /// Anything that a format plugin reads
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// It is replaced if it exists, and its folder is made if that does not
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// The format to write, by its id or an ending, whatever OUT is called
    #[arg(long, value_name = "ID")]
    format: Option<String>,
    /// Set one of the format's options (may be repeated)
    #[arg(long, value_name = "NAME=VALUE", value_parser = option)]
    option: Vec<(String, String)>,
}

fn option(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.split_once('=').ok_or("give a name and a value, such as preset=godot")?;
    Ok((name.into(), value.into()))
}

pub fn convert(host: &Host, Convert { input, output, format, option }: &Convert) -> Result {
    host.open(input)?;
    in_its_folder(output, || host.export_with(output, format.as_deref(), option))
}

pub fn export(host: &Host, Export { project, target, json }: &Export) -> Result {
    let to_json = |event| serde_json::to_string(&event).map_err(Error::refused);
    let earlier = crate::panicked(host);
    let mut progress = |fraction, note: &str| {
        terminal::show_messages(host);
        if let Some(stopped) = crate::panicked(host).into_iter().find(|one| !earlier.contains(one)) {
            return Err(Error::refused(format!("nothing was exported, because {stopped}")));
        }
        if *json { terminal::print_to_a_reader(to_json(ExportEvent::Progress(fraction, note.into()))?) } else { Ok(()) }
    };
    let reports = host.write_targets(project, target.as_deref(), &mut progress)?;
    let line = |report| if *json { to_json(ExportEvent::Done(report)) } else { Ok(report.to_string()) };
    terminal::print(reports.into_iter().map(line).collect::<Result<Vec<_>>>()?)
}
