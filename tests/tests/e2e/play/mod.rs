//! Play mode.

mod command_line;
pub mod level;
mod logic;
mod physics;
mod session;
mod window;
