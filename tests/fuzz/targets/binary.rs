//! Fuzzes the binary scene reader, in front of its checksums and behind them.

#![no_main]

use maquette_codec::Format;
use maquette_fuzz::{checksums, scene};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    scene::read(Format::Binary, bytes);
    scene::read(Format::Binary, &checksums::mend_scene(bytes));
});
