//! What must hold of any model that a loader accepts, and of the same file imported as a scene.

use std::collections::HashSet;
use std::path::Path;
use std::sync::LazyLock;

use maquette_codec::Scene;
use maquette_model::geometry::{Alpha, Image, Material, Model};
use maquette_model::{Record, Value, WorldBuilder, asset};
use maquette_sdk::Result;
use tempfile::TempDir;

/// An empty folder for a model to claim to be in. Targets skip input that names a file outside it.
pub fn folder() -> &'static Path {
    static FOLDER: LazyLock<TempDir> = LazyLock::new(|| TempDir::with_prefix("maquette-fuzz-").unwrap());
    FOLDER.path()
}

/// Checks what `load` and `import` made of one file.
pub fn check(loaded: Result<(Model, Vec<String>)>, imported: Result<(Vec<Record>, Vec<String>)>) {
    let Ok((model, _)) = loaded else { return assert!(imported.is_err(), "it imports, but cannot be drawn") };
    check_model(&model);
    let records = match imported {
        Ok((records, _)) => records,
        // An import can add levels to the file's own, so only its depth may be too much.
        Err(error) => return assert!(error.message().contains("deep"), "it can be drawn, but not imported: {error}"),
    };

    let fragments: HashSet<&str> = model.fragments.iter().map(|fragment| fragment.name.as_str()).collect();
    let mut builder = WorldBuilder::default();
    for record in &records {
        if let (Some(Value::Asset(mesh)), "core.mesh") = (record.properties.get("mesh"), record.type_id.as_str()) {
            assert!(fragments.contains(asset::split_fragment(mesh).1), "{mesh}");
        }
        builder.add(record.clone()).unwrap();
    }
    assert_eq!(builder.finish().unwrap().1, [], "an import needs no repairs");
    crate::scene::check(Scene { records, ..Scene::default() });
}

fn check_model(model: &Model) {
    for mesh in &model.meshes {
        let count = mesh.positions.len();
        assert!([mesh.normals.len(), mesh.uvs.len(), mesh.colours.len()].iter().all(|len| [0, count].contains(len)));
        assert!(mesh.indices.len().is_multiple_of(3));
        assert!(mesh.indices.iter().all(|&index| (index as usize) < count));
        assert!(mesh.material.is_none_or(|index| (index as usize) < model.materials.len()));
        assert!(finite(mesh.positions.as_flattened()));
        assert!(finite(mesh.normals.as_flattened()));
        assert!(finite(mesh.uvs.as_flattened()));
        assert!(finite(mesh.colours.as_flattened()));
    }
    model.materials.iter().for_each(|material| check_material(material, &model.images));
    assert!(model.fragments.iter().any(|fragment| fragment.name.is_empty()));
    for placement in model.fragments.iter().flat_map(|fragment| &fragment.placements) {
        assert!((placement.mesh as usize) < model.meshes.len());
        assert!(placement.model_from_mesh.is_finite());
    }
}

/// Its numbers are in range, and its textures are among `images`.
pub fn check_material(material: &Material, images: &[Image]) {
    assert!(finite(&material.base_colour) && finite(&material.emissive), "{material:?}");
    assert!([material.metallic, material.roughness].iter().all(|factor| (0.0..=1.0).contains(factor)), "{material:?}");
    assert!(!matches!(material.alpha, Alpha::Mask(cut_off) if !cut_off.is_finite()), "{material:?}");
    let Material { base_texture, emissive_texture, normal_texture, metallic_roughness_texture, .. } = material;
    for texture in [base_texture, emissive_texture, normal_texture, metallic_roughness_texture].into_iter().flatten() {
        assert!((texture.image as usize) < images.len());
    }
}

fn finite(numbers: &[f32]) -> bool {
    numbers.iter().all(|number| number.is_finite())
}
