//! The command line, calls and files.

mod asset_paths;
mod calls;
mod check;
mod command_line;
mod corpus;
mod dependencies;
#[cfg(unix)]
mod disk;
pub mod expect;
mod formats;
mod git;
mod hooks;
mod kills;
mod libraries;
mod migrations;
mod pictures;
mod recovery;
pub mod scenes;
pub mod staged;
mod undo;
