//! The window, driven as a designer would drive it.

pub mod designer;
mod files;
pub mod gizmos;
mod keyboard;
mod layout;
mod mac;
mod menus;
mod names;
mod properties;
#[cfg(target_os = "linux")]
mod real;
mod resources;
mod safeguards;
mod tree;
mod viewport;
mod welcome;
