//! Fuzzes the dotScene importer.

#![no_main]

use std::path::Path;

use maquette_codec::Scene;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match maquette_plugin_dotscene::import(bytes, Path::new("level.scene")) {
        Ok((records, _)) => maquette_fuzz::scene::check(Scene { records, ..Scene::default() }),
        Err(error) => assert!(error.message().starts_with("line "), "{error}"),
    }
});
