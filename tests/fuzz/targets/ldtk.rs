//! Fuzzes the reader of LDtk projects.

#![no_main]

use libfuzzer_sys::Corpus;
use maquette_fuzz::tiles;
use maquette_plugin_tile_files::read_ldtk;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| -> Corpus { tiles::check(read_ldtk, bytes) });
