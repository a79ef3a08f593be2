//! Material libraries and their textures.

use maquette_sdk::model::geometry::{Alpha, Material, Wrap};
use tempfile::TempDir;

use super::*;

/// Loads `kit.obj`, a square's corners and then `text`, from a folder that holds `files`.
fn beside(files: &[(&str, &str)], text: &str) -> (Model, Vec<String>, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    for (name, contents) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }
    let (model, warnings) = load(format!("{SQUARE}{text}").as_bytes(), &folder.path().join("kit.obj")).unwrap();
    (model, warnings, folder)
}

fn defined(definition: &str) -> (Model, Vec<String>, TempDir) {
    let library = format!("newmtl m\n{definition}");
    let files = [("a.mtl", library.as_str()), ("old wall.png", ""), ("maps/2 b.png", "")];
    beside(&files, "mtllib a.mtl\nusemtl m\nvt 0.5 0.25\nf 1/1 2/1 3/1")
}

fn material(definition: &str) -> Material {
    defined(definition).0.materials[0]
}

#[test]
fn several_libraries_with_spaces_in_their_names_may_follow_the_faces() {
    let files = [("a b.mtl", "newmtl Material #1\nKd 1 0 0"), ("c.mtl", "newmtl Material #2\nKd 0 1 0")];
    for libraries in ["mtllib a b.mtl c.mtl", "mtllib c.mtl a\\ b.mtl", "mtllib \"a b.mtl\"\nmtllib D:\\art\\c.mtl"] {
        let text = format!("usemtl Material #1\nf 1 2 3\nusemtl Material #2\nf 1 3 4\n{libraries}");
        let (model, warnings, _) = beside(&files, &text);
        let colours = model.meshes.iter().map(|mesh| model.materials[mesh.material.unwrap() as usize].base_colour);
        assert_eq!((colours.collect(), warnings), (vec![[1.0, 0.0, 0.0, 1.0], [0.0, 1.0, 0.0, 1.0]], vec![]));
    }
}

#[test]
fn a_missing_library_is_one_warning_and_the_models_namesake_stands_in() {
    let text = "mtllib old name.mtl\nusemtl m\nf 1 2 3";
    let (model, warnings, _) = beside(&[], text);
    assert_eq!(warnings, ["line 5: the material library \"old name.mtl\" is missing"]);
    assert_eq!(model.meshes[0].material, None);
    assert_eq!(beside(&[("kit.mtl", "newmtl m")], text).0.meshes[0].material, Some(0));
}

#[test]
fn a_texture_is_found_past_its_options_and_from_another_machines_path() {
    let cases = [
        ("-bm 1 -s 1 1 1 old wall.png", "old wall.png"),
        ("-o 0 0 -mm 0 1 maps\\2 b.png", "maps/2 b.png"),
        ("C:\\Users\\artist\\old wall.png", "old wall.png"),
        ("/no such folder/artist/maps/2 b.png", "maps/2 b.png"),
        ("gone.png", "gone.png"),
    ];
    for (statement, file) in cases {
        let (model, _, folder) = defined(&format!("map_Kd {statement}"));
        assert_eq!(model.images, [Image::File(folder.path().join(file))]);
    }
}

#[test]
fn tiling_is_baked_into_the_uvs_and_a_black_colour_does_not_hide_a_texture() {
    let (model, ..) = defined("Kd 0 0 0\nmap_Kd -s 2 2 1 -o 1 0 0 -clamp on old wall.png");
    assert_eq!((model.meshes[0].uvs[0], model.materials[0].base_colour), ([2.0, 0.5], [1.0; 4]));
    assert_eq!(model.materials[0].base_texture.unwrap().wrap, [Wrap::Clamp; 2]);
}

#[test]
fn opacity_comes_from_d_before_tr() {
    let alpha = |definition| (material(definition).base_colour[3], material(definition).alpha);
    assert_eq!(["d 0.25", "Tr 0.75", "d 0.25\nTr 0.25"].map(alpha), [(0.25, Alpha::Blend); 3]);
    assert_eq!(["d 1\nTr 0.5", "Tr 1", "Tr 0"].map(alpha), [(1.0, Alpha::Opaque); 3]);
    assert_eq!(alpha("map_Kd a.png\nmap_d a.png"), (1.0, Alpha::Mask(0.5)));
}

#[test]
fn glow_shine_and_normal_maps_reach_the_material() {
    let shiny = material("Ke 2 1 0\nNs 250\nmap_Bump -bm 1 wall_normal.png");
    assert_eq!((shiny.emissive, shiny.roughness, shiny.normal_texture.is_some()), ([2.0, 1.0, 0.0], 0.5, true));
    assert_eq!(material("bump wall_height.png").normal_texture, None);
}

#[test]
fn a_bad_line_in_a_library_costs_only_that_line() {
    let (model, warnings, _) = defined("Ns lots\nKd 0.5");
    assert_eq!(model.materials[0].base_colour, [0.5, 0.5, 0.5, 1.0]);
    assert_eq!(warnings, ["\"a.mtl\", line 2: \"lots\" is not a finite number, so the line is left out"]);
}

#[test]
fn wrong_letter_case_loads_with_a_warning_that_has_both_spellings() {
    let library = "newmtl m\nmap_Kd REAL.png\nmap_Ke Maps\\glow.png\nnorm C:\\Art\\maps\\glow.png";
    let files = [("a b.mtl", library), ("real.png", ""), ("maps/glow.png", "")];
    let (model, warnings, _folder) = beside(&files, "mtllib A\\ b.MTL\nusemtl m\nf 1 2 3");
    assert!(
        model.images.len() >= 2
            && model.images.iter().all(|image| matches!(image, Image::File(path) if path.is_file()))
    );
    let faults = [
        r#"line 5: "A b.MTL" is "a b.mtl""#,
        r#"line 6: material "m": "REAL.png" is "real.png""#,
        r#"line 6: material "m": "Maps/glow.png" is "maps/glow.png""#,
    ];
    assert_eq!(
        warnings,
        faults.map(|fault| format!("{fault} on disk, and the wrong letter case works only on Windows"))
    );
}

#[test]
fn a_git_lfs_pointer_for_a_library_is_the_one_warning() {
    let files = [("a.mtl", "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12\n")];
    let cause = "it is a Git LFS pointer, not the file itself. Run `git lfs pull`";
    let (_, warnings, _) = beside(&files, "mtllib a.mtl\nusemtl m\nf 1 2 3");
    assert_eq!(warnings, [format!("cannot read the material library \"a.mtl\": {cause}")]);
}

#[test]
fn a_conflict_in_a_library_is_one_warning_with_its_line() {
    let (model, warnings, _) = defined("<<<<<<< HEAD\nKd 1 0 0\n=======\nKd 0 1 0\n>>>>>>> topic");
    assert_eq!((model.materials.len(), warnings.len()), (1, 1));
    assert!(warnings[0].starts_with("\"a.mtl\", line 2: a git conflict marker"), "{warnings:?}");
}
