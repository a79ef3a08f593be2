//! Draws and picks a stage of meshes, in a window or headless.
