//! The commands for a plugin's author. None of them starts a plugin in the process that the author started.

mod scaffold;
mod validate;
mod vendor;

use std::path::PathBuf;
use std::time::Duration;

use clap::Subcommand;
use maquette_host::{Options, Result};

use crate::Verdict;

#[derive(Subcommand)]
pub enum Action {
    /// Write a working plugin, named after its folder
    New {
        /// A folder that is empty or does not exist
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// The language to write it in
        #[arg(long, value_enum, default_value = "rust")]
        lang: scaffold::Language,
    },
    /// Check a plugin against the ABI's rules, and exit with 1 if it breaks any
    Validate {
        /// It is run, so it must be one that you trust
        library: PathBuf,
        /// How long each check may take
        #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = clap::value_parser!(u32).range(1..))]
        timeout: u32,
    },
    /// One check of `validate`, in its own process
    #[command(hide = true)]
    RunCheck { check: validate::Check, library: PathBuf, scratch: PathBuf },
}

pub fn run(options: Options, action: Action) -> Result<Verdict> {
    match action {
        Action::New { folder, lang } => scaffold::write(&folder, lang).map(|()| Verdict::Fine),
        Action::Validate { library, timeout } => validate::run(&options, &library, Duration::from_secs(timeout.into())),
        Action::RunCheck { check, library, scratch } => check.run(options, &library, &scratch).map(|()| Verdict::Fine),
    }
}
