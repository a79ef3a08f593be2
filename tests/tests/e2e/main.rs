//! End-to-end tests, through the real program and plugin libraries. They are one binary, since each links separately.

#![allow(clippy::unwrap_used, reason = "a test's own set-up may panic")]

mod animation;
mod assets;
mod authoring;
mod blockout;
mod chunks;
mod diagram;
mod exports;
mod flat;
mod games;
mod headless;
mod install;
mod kits;
#[cfg(unix)]
mod lifecycle;
#[cfg(unix)]
mod link;
mod logic;
mod manual;
mod merging;
mod monkey;
mod painting;
mod panels;
mod particles;
mod placing;
mod play;
mod prefabs;
mod queries;
mod runtime;
mod samples;
mod scenery;
mod skirmish;
mod terrain;
mod tile_files;
mod tiles;
mod views;
mod window;
mod workbench;
mod writers;
