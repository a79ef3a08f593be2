//! Playing in two dimensions.

mod art;
mod camera;
mod imported;
mod level;
mod logic;
mod queries;
mod side_view;
mod tidewater;
mod top_down;
