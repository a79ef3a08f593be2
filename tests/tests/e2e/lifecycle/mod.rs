//! Plugins coming and going: reloads, dependencies, crashes, projects and trust, components and settings.

mod assets;
mod components;
mod crashes;
mod dependencies;
mod gadget;
mod mistakes;
mod projects;
mod reload;
mod removal;
mod settings;
mod window;
