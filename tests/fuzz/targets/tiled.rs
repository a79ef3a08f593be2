//! Fuzzes the reader of Tiled's maps, tilesets and templates.

#![no_main]

use libfuzzer_sys::Corpus;
use maquette_fuzz::tiles;
use maquette_plugin_tile_files::read_tiled;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| -> Corpus { tiles::check(read_tiled, bytes) });
