//! The command line, calls and files.

mod asset_paths;
mod calls;
mod check;
mod command_line;
mod commands;
mod corpus;
mod dependencies;
#[cfg(unix)]
mod disk;
pub mod expect;
mod facts;
mod formats;
mod frozen;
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
