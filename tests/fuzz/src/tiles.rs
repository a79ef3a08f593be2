//! What must hold of any tile map that a reader accepts.

use libfuzzer_sys::Corpus;
use maquette_codec::Scene;
use maquette_model::WorldBuilder;
use maquette_plugin_tile_files::Reader;

/// Whether a path in the file could be absolute or lead upwards.
fn may_leave_its_folder(bytes: &[u8]) -> bool {
    let is_escape = |pair: &[u8]| matches!(pair, b".." | b"&#" | b":/" | [b'\\', _]);
    let is_rooted = |pair: &[u8]| matches!(pair, [b'\'' | b' ' | b'\t' | b'\n' | 0, b'/']);
    let opens_rooted = |three: &[u8]| matches!(three, [b'"', b'/', next] if *next != b'>');
    bytes.windows(2).any(|pair| is_escape(pair) || is_rooted(pair)) || bytes.windows(3).any(opens_rooted)
}

/// Reads `bytes` as a file in an empty folder, and checks what comes of it.
pub fn check(reader: Reader, bytes: &[u8]) -> Corpus {
    if may_leave_its_folder(bytes) {
        return Corpus::Reject;
    }
    match reader(bytes, &crate::model::folder().join("map")).and_then(|imported| imported.into_records()) {
        Ok(mut records) => {
            let mut builder = WorldBuilder::default();
            records.iter().for_each(|record| builder.add(record.clone()).unwrap());
            assert_eq!(builder.finish().unwrap().1, [], "an import needs no repairs");
            // Writers take them in this order.
            records.sort_by_key(|record| record.id);
            crate::scene::check(Scene { records, ..Scene::default() });
        }
        Err(error) => assert!(!error.message().is_empty()),
    }
    Corpus::Keep
}
