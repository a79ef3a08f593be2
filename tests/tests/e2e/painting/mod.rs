//! Painting tile maps: by command, by terrain, and in the window.

mod brushes;
mod panel;
mod pointer;
mod sheet;
mod terrain;
