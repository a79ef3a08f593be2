//! End-to-end tests, through the real program and plugin libraries. They are one binary, since each links separately.

#![allow(clippy::unwrap_used, reason = "a test's own set-up may panic")]

mod authoring;
mod headless;
#[cfg(unix)]
mod lifecycle;
mod samples;
mod window;
