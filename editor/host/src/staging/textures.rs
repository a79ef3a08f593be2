//! The materials and images that objects put on their models, each read once.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use foldhash::{HashMap, HashSet};
use maquette_model::geometry::Wrap;
use maquette_model::glam::DAffine2;
use maquette_model::visual::{self, Layer, ModelVisual};
use maquette_model::{Colour, Id, Text};
use maquette_stage::{Bitmap, Finish, Ground, GroundLayer, Map, Overlay, Part, Prop, Skin, Skins};

use super::images::{MADE, MadeImages};
use crate::Host;

/// It is dropped with the models, whenever an asset changes or references come to mean other files.
#[derive(Default)]
pub(crate) struct Textures {
    /// By reference. `None` for one that cannot be read.
    bitmaps: HashMap<Text, Option<Arc<Bitmap>>>,
    pub made: MadeImages,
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
        let base = (!visual.texture.is_empty()).then(|| self.texture(owner, &visual.texture));
        self.assets.borrow_mut().textures.skins.apply(&prop, Skin { base, image_from_uv: visual.image_from_uv })
    }

    /// `prop` with the rest of what `visual` asks for.
    pub(crate) fn finished(&self, owner: Id, prop: Arc<Prop>, visual: &ModelVisual) -> Arc<Prop> {
        let &ModelVisual { team, flat, outlined, ref layers, ref weights, .. } = visual;
        if team == Colour::WHITE && flat.is_none() && outlined && layers.is_empty() {
            return prop;
        }
        let map = |image: &Text| (!image.is_empty()).then(|| self.texture(owner, image));
        let layer = |layer: &Layer| {
            let [red, green, blue, _] = layer.tint.to_linear().map(|value| value.max(0.0));
            let repeat = Some(layer.repeat as f32).filter(|repeat| repeat.is_normal()).unwrap_or(1.0);
            GroundLayer { map: map(&layer.texture), tint: [red, green, blue], repeat }
        };
        let ground = (!layers.is_empty()).then(|| {
            let weights = map(weights).map(|map| Map { wrap: [Wrap::Clamp; 2], ..map });
            Arc::new(Ground { layers: layers.iter().map(layer).collect(), weights })
        });
        Arc::new(prop.with_finish(Finish { team, flat, ground, outlined }))
    }

    /// Nothing if its image cannot be read, since a chequer would hide the scene.
    pub(crate) fn overlay_part(&self, owner: Id, visual: visual::Overlay) -> Option<Part> {
        let bitmap = self.bitmap_for(Some(owner), &visual.image)?;
        let map = Map { bitmap, wrap: [Wrap::Clamp; 2], nearest: !visual.smooth };
        Some(Part::Overlay(Arc::new(Overlay { map, visual })))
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

    /// The checker if it cannot be read.
    fn texture(&self, owner: Id, reference: &str) -> Map {
        let smooth = |bitmap| Map { bitmap, wrap: [Wrap::Repeat; 2], nearest: false };
        self.bitmap_for(Some(owner), reference).map_or_else(Map::checker, smooth)
    }

    /// The pixels of an image asset, or of an image that a plugin has made. `None`, and one warning, if it cannot be
    /// read. When it changes, the result is another `Arc`.
    pub fn bitmap(&self, reference: &str) -> Option<Arc<Bitmap>> {
        self.bitmap_for(self.watchers.describing(), reference)
    }

    /// Why an image cannot be shown, in the words of its warning. One that can is decoded only once.
    pub(crate) fn image_fault(&self, reference: &str) -> Option<String> {
        let cause = self.bitmap_for(None, reference).map_or_else(|| self.read_image(reference).err(), |_| None)?;
        Some(unreadable(reference, self.resolve_asset(reference).as_deref(), &cause))
    }

    fn bitmap_for(&self, owner: Option<Id>, reference: &str) -> Option<Arc<Bitmap>> {
        let (image, key) = visual::split_colour_key(reference);
        let keyed = |bitmap: Arc<Bitmap>| key.map_or(bitmap.clone(), |colour| Arc::new(bitmap.without(colour)));
        if let Some(made) = image.starts_with(MADE).then(|| self.assets.borrow().textures.made.get(image)).flatten() {
            return Some(keyed(made));
        }
        let known = self.assets.borrow().textures.bitmaps.get(reference).cloned();
        let bitmap = known.unwrap_or_else(|| {
            let bitmap = self.first_bitmap(image).map(keyed);
            let assets = &mut *self.assets.borrow_mut();
            assets.textures.bitmaps.extend(assets.aside.is_none().then(|| (reference.into(), bitmap.clone())));
            bitmap
        });
        owner.filter(|_| bitmap.is_none()).inspect(|&owner| self.assets.borrow_mut().note_use(owner, &image.into()));
        bitmap
    }

    fn first_bitmap(&self, reference: &str) -> Option<Arc<Bitmap>> {
        let path = self.resolve_asset(reference).inspect(|path| self.watch_asset(path));
        let read = self.read_image(reference);
        let assets = &mut *self.assets.borrow_mut();
        if let Err(cause) = &read {
            assets.warn(&self.console, &reference.into(), vec![unreadable(reference, path.as_deref(), cause)]);
        }
        assets.textures.files.extend(path.filter(|_| assets.aside.is_none()));
        read.ok()
    }
}

fn unreadable(reference: &str, path: Option<&Path>, cause: &str) -> String {
    format!("cannot read the texture {}: {cause}", path.unwrap_or(reference.as_ref()).display())
}
