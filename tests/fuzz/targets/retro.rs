//! Fuzzes the readers of VERGE 3, Sphere and ika. Each refuses the others' files by their first bytes.

#![no_main]

use libfuzzer_sys::Corpus;
use maquette_fuzz::tiles;
use maquette_plugin_tile_files::{pictures, read_ika, read_sphere, read_tileset, read_verge};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| -> Corpus {
    drop(pictures(bytes));
    [read_verge, read_sphere, read_ika].into_iter().for_each(|reader| _ = tiles::check(reader, bytes));
    tiles::check(read_tileset, bytes)
});
