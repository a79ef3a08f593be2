//! The materials and images that objects put on their models, each read once.

use std::path::PathBuf;
use std::sync::{Arc, Weak};

use foldhash::{HashMap, HashSet};
use maquette_model::glam::DAffine2;
use maquette_model::visual::ModelVisual;
use maquette_model::{Id, Text};
use maquette_stage::{Map, Prop, Skin, Skins};

use crate::Host;

/// It is dropped with the models, whenever an asset changes or references come to mean other files.
#[derive(Default)]
pub(crate) struct Textures {
    /// By reference.
    maps: HashMap<Text, Map>,
    pub files: Vec<PathBuf>,
    skins: Skins,
    /// By the material's reference.
    wardrobes: HashMap<Text, Wardrobe>,
}

/// The uses of one material.
struct Wardrobe {
    /// The material's absolute path.
    name: Text,
    wearers: HashSet<Id>,
    /// Each prop in this material, by the address of the bare one, which the first `Weak` keeps from being used again.
    dressed: HashMap<usize, (Weak<Prop>, Arc<Prop>)>,
}

impl Textures {
    /// Forgets what has been made from a material, and gives the objects that wore it.
    pub(crate) fn forget_material(&mut self, name: &str) -> Vec<Id> {
        self.wardrobes.extract_if(|_, wardrobe| wardrobe.name == name).flat_map(|(_, one)| one.wearers).collect()
    }
}

impl Host {
    /// `prop` with the material, texture and mapping that `visual` asks for.
    pub(crate) fn textured(&self, owner: Id, prop: Arc<Prop>, visual: &ModelVisual) -> Arc<Prop> {
        // A model that is missing should look it.
        let is_bare = visual.material.is_empty() || Arc::ptr_eq(&prop, &Prop::placeholder());
        let prop = if is_bare { prop } else { self.dressed(owner, prop, &visual.material) };
        if visual.texture.is_empty() && visual.image_from_uv == DAffine2::IDENTITY {
            return prop;
        }
        let base = (!visual.texture.is_empty()).then(|| self.texture(&visual.texture));
        let assets = &mut *self.assets.borrow_mut();
        assets.note_use(owner, &visual.texture);
        assets.textures.skins.apply(&prop, Skin { base, image_from_uv: visual.image_from_uv })
    }

    /// Bare while the material loads, and chequered if it cannot.
    fn dressed(&self, owner: Id, prop: Arc<Prop>, reference: &Text) -> Arc<Prop> {
        let sample = self.scene_prop(owner, reference);
        let mut assets = self.assets.borrow_mut();
        let wardrobe = assets.textures.wardrobes.entry(reference.clone()).or_insert_with(|| Wardrobe {
            name: self.model_name(reference),
            wearers: HashSet::default(),
            dressed: HashMap::default(),
        });
        wardrobe.wearers.insert(owner);
        let Some(piece) = sample.as_ref().and_then(|sample| sample.pieces().first()) else { return prop };
        let dress = || Arc::new(prop.wearing(piece.shape.surface()));
        // Triangles that a plugin has just made are never seen again.
        if Arc::strong_count(&prop) == 1 {
            return dress();
        }
        let dressed = &mut wardrobe.dressed;
        if dressed.len() == dressed.capacity() {
            dressed.retain(|_, (bare, _)| bare.strong_count() > 0);
        }
        dressed.entry(Arc::as_ptr(&prop).addr()).or_insert_with(|| (Arc::downgrade(&prop), dress())).1.clone()
    }

    /// The checker, and one warning, if it cannot be read.
    fn texture(&self, reference: &Text) -> Map {
        if let Some(map) = self.assets.borrow().textures.maps.get(reference) {
            return map.clone();
        }
        let path = self.resolve_asset(reference).inspect(|path| self.watch_asset(path));
        let assets = &mut *self.assets.borrow_mut();
        let read = path.as_ref().map_or_else(|| Err("it is not a file".into()), |path| Map::read(path, &assets.images));
        let map = read.unwrap_or_else(|cause| {
            let name = path.as_ref().map_or_else(|| reference.to_string(), |path| path.display().to_string());
            assets.warn(&self.console, reference, vec![format!("cannot read the texture {name}: {cause}")]);
            Map::checker()
        });
        if assets.aside.is_none() {
            assets.textures.files.extend(path);
            assets.textures.maps.insert(reference.clone(), map.clone());
        }
        map
    }
}
