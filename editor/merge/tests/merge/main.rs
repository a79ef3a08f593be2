//! Diffs and merges of small scenes, worked out in advance and random.
#![cfg(test)]

mod diffs;
mod laws;
mod poses;
mod scenes;
mod trees;
mod values;
mod versions;
