//! The tree, the properties, the layers and the problems.

mod choosers;
mod hiding;
mod layers;
mod numbers;
mod overrides;
mod problems;
mod tree;

use maquette_model::{Space, Value};

use crate::window::designer::Designer;

fn set(designer: &mut Designer, name: &str, property: &str, value: impl Into<Value>) {
    designer.host().set(&[designer.id(name)], property, Some(value.into()), Space::Local).unwrap();
    designer.settle();
}

#[track_caller]
fn right_click(designer: &mut Designer, label: &str) {
    designer.click_with(egui::PointerButton::Secondary, designer.rect(label).center());
}

/// Whether an object is hidden, and whether it is locked, for any reason.
fn veiled(designer: &Designer, name: &str) -> (bool, bool) {
    let (host, document) = (designer.host(), designer.host().document());
    let record = document.world().record(designer.id(name)).unwrap();
    (host.is_hidden(document.world(), record), host.is_locked(document.world(), record))
}
