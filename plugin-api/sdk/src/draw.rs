//! Describing what an object looks like.

mod images;
mod scenery;

use maquette_marshal::{Arena, Lend};
use maquette_model::Colour;
use maquette_model::geometry::Mesh;
use maquette_model::visual::{Camera, Light, Lines, ModelVisual, Overlay};

use crate::call::{Context, lend, tables};
pub use scenery::{Scenery, Touch, fingerprint};

/// Collects one object's visuals, in the object's own space.
#[derive(Clone, Copy)]
pub struct Draw<'a>(pub(crate) Context<'a>);

impl Draw<'_> {
    /// Shows a model as it is.
    pub fn mesh(self, asset: &str) {
        self.model(&ModelVisual::new(asset));
    }

    /// Shows a model, placed and tinted.
    pub fn model(self, model: &ModelVisual) {
        // SAFETY: the context is valid, and the model outlasts the call.
        self.0.or_log(unsafe { (tables().draw.model)(self.0.raw, &model.lend(&mut Arena::default())) });
    }

    /// Shows triangles that the plugin has made. `look` places and colours them, and its `asset` is ignored.
    pub fn triangles(self, mesh: &Mesh, look: &ModelVisual) {
        let arena = &mut Arena::default();
        match mesh.lend(arena) {
            // SAFETY: the context is valid, and the mesh and the arena outlast the call.
            Ok(mesh) => drop(self.0.or_log(unsafe { (tables().draw.mesh)(self.0.raw, &mesh, &look.lend(arena)) })),
            Err(misuse) => self.0.log(maquette_abi::MQ_LEVEL_ERROR, &misuse.to_string()),
        }
    }

    /// Shines a light along -Z.
    pub fn light(self, light: Light) {
        // SAFETY: as above.
        self.0.or_log(unsafe { (tables().draw.light)(self.0.raw, &light.lend(&mut Arena::default())) });
    }

    /// Is a camera that looks along -Z.
    pub fn camera(self, camera: Camera) {
        // SAFETY: as above.
        self.0.or_log(unsafe { (tables().draw.camera)(self.0.raw, &camera.lend(&mut Arena::default())) });
    }

    /// Shows a Phosphor icon of constant size at the object's position, which can be clicked.
    pub fn sprite(self, icon: &str, colour: Colour) {
        // SAFETY: as above.
        self.0.or_log(unsafe { (tables().draw.sprite)(self.0.raw, lend(icon), colour.0.as_ptr()) });
    }

    /// Shows thin lines in the editor.
    pub fn lines(self, lines: &Lines) {
        // SAFETY: as above.
        self.0.or_log(unsafe { (tables().draw.lines)(self.0.raw, &lines.lend(&mut Arena::default())) });
    }

    /// Casts an image from above on every surface, as fog of war is.
    pub fn overlay(self, overlay: &Overlay) {
        // SAFETY: as above.
        self.0.or_log(unsafe { (tables().draw.overlay)(self.0.raw, &overlay.lend(&mut Arena::default())) });
    }

    /// Seconds of play, or outside it of the editor's clock. It may go back, and the object is then described again.
    pub fn time(self) -> f64 {
        let mut time = 0.0;
        // SAFETY: the context is valid, and there is room for a number.
        self.0.or_log(unsafe { (tables().draw.time)(self.0.raw, &mut time) });
        time
    }

    /// Asks to be described again when [`time`](Self::time) reaches this. One that has passed means every frame.
    pub fn changes_at(self, time: f64) {
        // SAFETY: the context is valid.
        self.0.or_log(unsafe { (tables().draw.changes_at)(self.0.raw, time) });
    }
}
