//! The strategy sample.

mod battles;
mod data;
mod editing;
mod field;
mod playing;
mod project;
mod walking;
