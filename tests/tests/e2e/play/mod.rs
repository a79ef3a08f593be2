//! Play mode.

mod command_line;
mod level;
mod logic;
mod physics;
mod session;
mod window;
