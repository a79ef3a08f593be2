//! Skins, clips, sets, markers, attachments and locomotion.

mod models;
mod panel;
mod playing;
mod posing;
mod sets;
