//! Fuzzes the sample plugin's outline reader.

#![no_main]

use maquette_codec::Scene;
use maquette_sample_outline_format::{read, write};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match read(bytes) {
        Ok((declarations, records)) => {
            let file = write(&declarations, &records, |warning| panic!("{warning}"));
            assert_eq!(read(file.as_bytes()).unwrap(), (declarations.clone(), records.clone()));
            maquette_fuzz::scene::check(Scene { declarations, records, warnings: Vec::new() });
        }
        Err(error) => assert!(error.message().starts_with("line "), "{error}"),
    }
});
