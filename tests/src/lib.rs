//! What the end-to-end tests and the benchmark share: the built program, and a sandbox to run it in.

mod build;
mod display;
mod edits;
mod mutants;
mod rpc;
mod sandbox;
mod stand_in;

pub use build::{library, program, program_folder, workspace};
pub use display::Display;
pub use mutants::mutants;
pub use rpc::Rpc;
pub use sandbox::{Run, Sandbox};

/// The folder of files written by other tools. Tests that call this are ignored unless asked for.
pub fn corpus() -> std::path::PathBuf {
    std::env::var_os("MAQUETTE_CORPUS").expect("set MAQUETTE_CORPUS to the folder that holds expected.json").into()
}
