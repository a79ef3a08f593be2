//! Visuals that depend on the view and the time, flat pictures, and the finishes of surfaces.

mod crowd;
mod finishes;
mod flats;
mod pieces;
mod studio;
