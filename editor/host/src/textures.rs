//! The images that objects put on their models, each read once.

use std::path::PathBuf;
use std::sync::Arc;

use foldhash::HashMap;
use maquette_model::Text;
use maquette_model::glam::DAffine2;
use maquette_model::visual::ModelVisual;
use maquette_stage::{Map, Prop, Skin, Skins};

use crate::{Host, Level};

/// It is dropped with the models, whenever an asset changes or references come to mean other files.
#[derive(Default)]
pub(crate) struct Textures {
    /// By reference.
    maps: HashMap<Text, Map>,
    pub files: Vec<PathBuf>,
    skins: Skins,
}

impl Host {
    /// `prop` with the texture and mapping that `visual` asks for.
    pub(crate) fn textured(&self, _owner: maquette_model::Id, prop: Arc<Prop>, visual: &ModelVisual) -> Arc<Prop> {
        if visual.texture.is_empty() && visual.image_from_uv == DAffine2::IDENTITY {
            return prop;
        }
        let base = (!visual.texture.is_empty()).then(|| self.texture(&visual.texture));
        self.assets.borrow_mut().textures.skins.apply(&prop, Skin { base, image_from_uv: visual.image_from_uv })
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
            let warning = format!("cannot read the texture {name}: {cause}");
            if !assets.warnings.contains(&warning) {
                self.console.write(Level::Warning, &warning);
                assets.warnings.push(warning);
            }
            Map::checker()
        });
        assets.textures.files.extend(path);
        assets.textures.maps.insert(reference.clone(), map.clone());
        map
    }
}
