//! The files that go beside a scene, where OGRE finds them by name.

use std::collections::BTreeSet;

use maquette_sdk::model::asset;
use maquette_sdk::model::export::{Piece, Scene};
use maquette_sdk::prelude::*;
use maquette_sdk::{Export, Warnings};

use super::{material, mesh};
use crate::kept;

/// Writes them, and gives each model's `meshFile`.
pub fn write(out: Export<'_>, scene: &Scene, warnings: &mut Warnings) -> Result<Vec<String>> {
    // OGRE's names are global, so each starts with the scene's.
    let file = out.path().file_stem().unwrap_or_default().to_string_lossy();
    let prefix = match plain(&file) {
        same if same == file => same,
        changed => format!("{changed}{:08x}", Id::derived(file.as_bytes(), 0).run() as u32),
    };
    // A material is written again for meshes whose vertices have colours.
    let look = |piece: &Piece| (piece.material, !scene.meshes[piece.mesh as usize].colours.is_empty());
    let material_name =
        |(index, painted): (u32, bool)| format!("{prefix}/{}{}", index + 1, if painted { "v" } else { "" });
    let (mut mesh_files, mut used) = (Vec::new(), BTreeSet::new());
    for (model, number) in scene.models.iter().zip(1..) {
        if !model.pieces.is_empty() {
            let stem = if model.asset.is_empty() { "shape" } else { asset::stem(&model.asset) };
            let name = format!("{prefix}-{number}-{}{}", plain(stem), kept::OUR_MESH);
            out.add_file(&name, &mesh::file(scene, model, |piece| material_name(look(piece)))?)?;
            used.extend(model.pieces.iter().map(look));
            mesh_files.push(name);
            continue;
        }
        let path = model.asset.strip_prefix("./").unwrap_or(&model.asset);
        if !path.is_empty() && !path.to_lowercase().ends_with(".mesh") {
            warnings.add(format!("{path:?} could not be read, so its entities name it as it is"));
        }
        // OGRE looks only inside its resource folders.
        let is_outside = path.starts_with("../") || std::path::Path::new(path).is_absolute();
        mesh_files.push(if is_outside { path.rsplit('/').next().unwrap_or(path) } else { path }.into());
    }

    let (mut script, mut images) = (Vec::new(), BTreeSet::new());
    for (index, painted) in used {
        let one = &scene.materials[index as usize];
        images.extend(one.base_texture.map(|texture| texture.image as usize));
        script.push(material::script(&material_name((index, painted)), one, painted, scene, warnings));
    }
    if !script.is_empty() {
        out.add_file(&format!("{prefix}.mq.material"), script.join("\n").as_bytes())?;
    }
    images.into_iter().try_for_each(|index| out.add_file(&scene.images[index].name, &scene.images[index].bytes))?;
    Ok(mesh_files)
}

/// A word that is safe in a script and in a file's name.
fn plain(name: &str) -> String {
    name.chars().take(60).map(|one| if one.is_ascii_alphanumeric() || one == '-' { one } else { '_' }).collect()
}
