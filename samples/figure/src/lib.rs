//! A low-poly rigged character, with outfits, clips and things to hold, all made by code.
//!
//! It is 1.8 m tall, stands on its origin and faces -Z. `cargo run -p maquette-figure --example generate -- FOLDER`
//! writes every file.

mod clips;
mod gear;
mod glb;
mod outfit;
mod posture;
mod solid;

pub use gear::Gear;
pub use outfit::Outfit;
pub use posture::{Bone, HIPS};
pub use solid::{Paint, Ring, Solid, ring};

impl Outfit {
    /// The character in it, as a GLB file with a skin and every clip.
    pub fn model(self) -> Vec<u8> {
        glb::write(self.name(), &self.solid(), Some(&clips::all()))
    }

    /// The `.anim` file that goes beside any of them.
    pub fn sheet() -> String {
        clips::sheet()
    }
}

impl Gear {
    /// As a GLB file, with its origin on its bone.
    pub fn model(self) -> Vec<u8> {
        self.solid().model(self.name())
    }
}

impl Solid {
    /// As a GLB file of something rigid, for which any bone will do.
    pub fn model(&self, name: &str) -> Vec<u8> {
        glb::write(name, self, None)
    }
}

/// The name and contents of each file.
pub fn files() -> Vec<(String, Vec<u8>)> {
    let character = |outfit: Outfit| {
        [
            (format!("{}.glb", outfit.name()), outfit.model()),
            (format!("{}.anim", outfit.name()), Outfit::sheet().into()),
        ]
    };
    let gear = Gear::ALL.map(|gear| (format!("{}.glb", gear.name()), gear.model()));
    Outfit::ALL.into_iter().flat_map(character).chain(gear).collect()
}
