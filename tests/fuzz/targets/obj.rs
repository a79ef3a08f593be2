//! Fuzzes the OBJ loader and importer, and the MTL reader with the same bytes.

#![no_main]

use libfuzzer_sys::Corpus;
use maquette_fuzz::model;
use maquette_plugin_obj::{import, load};

// The plugin reads a material library only from disk, so its private reader is compiled in here.
#[expect(dead_code)]
#[path = "../../../plugins/obj/src/files.rs"]
mod files;
#[path = "../../../plugins/obj/src/mtl.rs"]
mod mtl;
#[path = "../../../plugins/obj/src/text.rs"]
mod text;

/// Whether no word could be an absolute path or lead upwards.
fn stays_in_its_folder(text: &str) -> bool {
    let is_rooted = |word: &str| word != "\\" && word.starts_with(['/', '\\']);
    !text.contains("..") && !text.split([' ', '\t', '\r', '\n', '\x0c', '"', ':']).any(is_rooted)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| -> Corpus {
    if !stays_in_its_folder(&text::decode(bytes)) {
        return Corpus::Reject;
    }
    let path = model::folder().join("model.obj");
    model::check(load(bytes, &path), import(bytes, &path));

    let mut images = mtl::Images::new(model::folder());
    for (_, definition) in mtl::parse(bytes, model::folder(), &mut drop).unwrap() {
        let (material, tiling) = definition.to_material(&mut images, &mut drop);
        model::check_material(&material, &images.list);
        assert!(tiling.scale.is_finite() && tiling.offset.is_finite());
    }
    Corpus::Keep
});
