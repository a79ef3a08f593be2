//! The three formats, tested through their public API.
#![expect(clippy::unwrap_used, reason = "these are tests")]

mod damage;
mod diagnoses;
mod frozen;
mod git;
mod limits;
mod round_trip;
mod scenes;
mod variations;
