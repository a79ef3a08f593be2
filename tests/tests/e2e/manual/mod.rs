//! The manual: its generated references are fresh, and its pages are true to the program.

mod markdown;
mod pages;
mod references;
