//! Fuzzes the glTF and GLB loader and importer.

#![no_main]

use libfuzzer_sys::Corpus;
use maquette_fuzz::model;
use maquette_plugin_gltf::{import, load};

/// A GLB whose JSON chunk runs to the head of its binary chunk, so that a mutation may change the JSON's length.
fn mended(bytes: &[u8]) -> Option<Vec<u8>> {
    let length = bytes.strip_prefix(b"glTF")?.get(20..)?.windows(4).position(|word| word == b"BIN\0")?;
    let mut mended = bytes.to_vec();
    mended[12..16].copy_from_slice(&(length as u32).to_le_bytes());
    Some(mended).filter(|mended| mended != bytes)
}

/// Whether every URI is data or a plain file name.
fn stays_in_its_folder(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let is_plain = |uri: &str| uri.starts_with("data:") || !(uri.contains(['/', '\\', ':', '%']) || uri.contains(".."));
    // An escape could spell `uri`, and a buffer may be written as a list that holds only its URI.
    let mut lists = text.split("\"buffers\"").skip(1).map(|rest| rest.split('}').next().unwrap_or_default());
    !text.contains("\\u00")
        && lists.all(|list| list.matches('[').count() < 2)
        && text.split("\"uri\"").skip(1).all(|rest| rest.split('"').nth(1).is_none_or(is_plain))
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| -> Corpus {
    if !stays_in_its_folder(bytes) {
        return Corpus::Reject;
    }
    let path = model::folder().join("model.glb");
    for bytes in [bytes].into_iter().chain(mended(bytes).as_deref()) {
        model::check(load(bytes, &path), import(bytes, &path));
    }
    Corpus::Keep
});
