//! Fuzzes the XML scene reader.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| maquette_fuzz::scene::read(maquette_codec::Format::Xml, bytes));
