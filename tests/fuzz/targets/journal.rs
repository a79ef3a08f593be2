//! Fuzzes recovery from the crash journal, in front of its checksums and behind them.

#![no_main]

use maquette_fuzz::{checksums, scene};

fn recover(bytes: &[u8]) {
    match maquette_storage::recover_bytes(bytes) {
        Ok(recovered) => [recovered.saved, recovered.edited].iter().for_each(scene::check_world),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    recover(bytes);
    recover(&checksums::mend_journal(bytes));
});
