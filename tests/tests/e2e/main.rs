//! End-to-end tests, through the real program and plugin libraries. They are one binary, since each links separately.

#![allow(clippy::unwrap_used, reason = "a test's own set-up may panic")]

mod assets;
mod authoring;
mod blockout;
mod diagram;
mod exports;
mod games;
mod headless;
mod kits;
#[cfg(unix)]
mod lifecycle;
#[cfg(unix)]
mod link;
mod logic;
mod panels;
mod placing;
mod play;
mod prefabs;
mod runtime;
mod samples;
mod views;
mod window;
mod workbench;
mod writers;
