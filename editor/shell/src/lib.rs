//! Maquette's window: docking, menus, viewports and the widgets lent to plugins.
