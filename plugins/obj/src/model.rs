//! Assembles a file's parts and materials into a model and its fragments.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashSet};
use maquette_sdk::Result;
use maquette_sdk::Warnings;
use maquette_sdk::model::geometry::{Fragment, Mesh, Model, Placement};
use maquette_sdk::model::glam::DAffine3;

use crate::files;
use crate::geometry::{self, Face, Geometry};
use crate::mesh::Meshes;
use crate::mtl::{self, Definition, Images, Tiling};
use crate::text::quoted;

/// The model in the OBJ file at `path`, whose contents are `bytes`, and warnings for the designer.
///
/// Its fragments are the whole file, and `mesh/N` for each object or group that has a face.
pub fn load(bytes: &[u8], path: &Path) -> Result<(Model, Vec<String>)> {
    let mut warnings = Warnings::default();
    let geometry = geometry::parse(bytes, &mut warnings)?;
    let mut model = Model { fragments: vec![Fragment::default()], ..Model::default() };
    let materials = add_materials(&geometry, path, &mut model, &mut warnings);

    let mut meshes = Meshes::new(&geometry);
    for (index, part) in geometry.parts.iter().enumerate() {
        let mut batches: BTreeMap<_, Vec<&Face>> = BTreeMap::new();
        for face in &part.faces {
            batches.entry((face.material, meshes.shading(face))).or_default().push(face);
        }
        let mut placements = Vec::new();
        for ((used, shading), faces) in batches {
            let (material, tiling) = used.and_then(|used| materials[used as usize]).unzip();
            placements.push(Placement { mesh: model.meshes.len() as u32, model_from_mesh: DAffine3::IDENTITY });
            model.meshes.push(Mesh { material, ..meshes.build(&faces, shading, tiling.unwrap_or_default()) });
        }
        model.fragments[0].placements.extend(&placements);
        model.fragments.push(Fragment { name: format!("mesh/{index}").into(), placements });
    }
    if meshes.triangulator.gave_up {
        warnings.add("a face with very many corners may be drawn wrongly; export it again as triangles");
    }
    Ok((model, warnings.finish()))
}

/// For each material that the file uses, its index in the model and its tiling, if it is defined.
fn add_materials(
    geometry: &Geometry,
    path: &Path,
    model: &mut Model,
    warnings: &mut Warnings,
) -> Vec<Option<(u32, Tiling)>> {
    let folder = path.parent().unwrap_or(Path::new(""));
    let mut libraries = Libraries::default();
    let mut missing = Vec::new();
    let mut lists = HashSet::default();
    for list in geometry.libraries.iter().filter(|list| lists.insert(&list.name)) {
        for name in files::library_names(&list.name, folder) {
            match files::find(name, folder) {
                Some(found) => {
                    if let Some(fault) = files::wrong_case(name, folder, &found) {
                        warnings.add(format!("line {}: {fault}", list.line));
                    }
                    model.files.push(found.clone());
                    libraries.read(found, warnings);
                }
                None => {
                    model.files.push(files::as_written(name, folder));
                    missing.push(format!("line {}: the material library {} is missing", list.line, quoted(name)));
                }
            }
        }
    }
    // A model and its library are often renamed together, which leaves the old name in the model.
    let namesake = path.with_extension("mtl");
    let needs_namesake = libraries.files.is_empty() && !geometry.materials.is_empty() && namesake.is_file();
    if needs_namesake {
        model.files.push(namesake.clone());
        libraries.read(namesake, warnings);
    }
    let remedy = if needs_namesake { ", so the one named like the model is used" } else { "" };
    missing.iter().for_each(|fault| warnings.add(format!("{fault}{remedy}")));

    let mut images = Images::new(folder);
    let materials = geometry.materials.iter().map(|used| {
        let mut warn =
            |message| warnings.add(format!("line {}: material {}: {message}", used.line, quoted(&used.name)));
        let Some(definition) = libraries.definitions.get(&used.name) else {
            if !libraries.any_unreadable && (missing.is_empty() || needs_namesake) {
                warn("no library defines it, so plain white is used".to_owned());
            }
            return None;
        };
        let (material, tiling) = definition.to_material(&mut images, &mut warn);
        model.materials.push(material);
        Some((model.materials.len() as u32 - 1, tiling))
    });
    let materials = materials.collect();
    model.images = images.list;
    materials
}

#[derive(Default)]
struct Libraries {
    files: HashSet<PathBuf>,
    /// The first definition of a name wins.
    definitions: HashMap<String, Definition>,
    any_unreadable: bool,
}

impl Libraries {
    fn read(&mut self, path: PathBuf, warnings: &mut Warnings) {
        if !self.files.insert(path.canonicalize().unwrap_or_else(|_| path.clone())) {
            return;
        }
        let (name, folder) = (path.file_name().unwrap_or_default(), path.parent().unwrap_or(Path::new("")));
        let mut warn = |message| warnings.add(format!("{name:?}, {message}"));
        match files::read_library(&path).and_then(|bytes| mtl::parse(&bytes, folder, &mut warn)) {
            Ok(definitions) => {
                for (name, definition) in definitions {
                    self.definitions.entry(name).or_insert(definition);
                }
            }
            Err(error) => {
                self.any_unreadable = true;
                warnings.add(format!("cannot read the material library {name:?}: {error}"));
            }
        }
    }
}
