//! Play mode.

mod command_line;
mod level;
mod physics;
mod session;
mod window;
