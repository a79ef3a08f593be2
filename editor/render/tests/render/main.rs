//! Draws small stages with no window, and checks their pixels.

mod aids;
mod canvases;
mod lights;
mod studio;
mod surfaces;
