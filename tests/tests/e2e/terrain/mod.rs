//! Height fields.

mod brushes;
mod detail;
mod generator;
mod height_maps;
mod island;
mod land;
mod panel;
mod planting;
mod queries;
mod walking;
