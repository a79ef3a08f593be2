//! `maquette sample`, and the projects that the program carries.

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use maquette_host::{Result, Sample};

use crate::terminal;

pub static ALL: &[Sample] = include!(concat!(env!("OUT_DIR"), "/samples.rs"));

#[derive(clap::Subcommand)]
pub enum Action {
    /// List the sample projects
    List,
    /// Copy a sample project into a folder of your own
    Copy {
        /// The sample
        #[arg(value_name = "NAME", value_parser = by_name())]
        sample: Sample,
        /// A folder that is empty or does not exist [default: NAME]
        #[arg(value_name = "DIR")]
        folder: Option<PathBuf>,
    },
}

fn by_name() -> impl TypedValueParser<Value = Sample> {
    PossibleValuesParser::new(ALL.iter().map(|sample| PossibleValue::new(sample.name).help(sample.summary)))
        .try_map(|name| ALL.iter().find(|sample| sample.name == name).copied().ok_or("there is no such sample"))
}

pub fn run(action: Action) -> Result {
    match action {
        Action::List => {
            let width = ALL.iter().map(|sample| sample.name.len()).max().unwrap_or(0);
            terminal::print(ALL.iter().map(|sample| format!("{:width$}  {}", sample.name, sample.summary)))
        }
        Action::Copy { sample, folder } => {
            let folder = folder.unwrap_or_else(|| sample.name.into());
            sample.copy_to(&folder)?;
            let open = format!("  {} {}", terminal::program(), terminal::word(&folder));
            terminal::print([format!("Copied the sample {}. To open it:", sample.name), String::new(), open])
        }
    }
}
