//! Files that were saved once and must open for ever.

use maquette_codec::Format;

use crate::scenes::{every_kind, open, save};

fn frozen(format: Format) -> Vec<u8> {
    let root = env!("CARGO_MANIFEST_DIR");
    std::fs::read(format!("{root}/../../tests/frozen/v1/scene.{}", format.extension())).unwrap()
}

#[test]
fn version_1_files_still_open() {
    for format in Format::ALL {
        assert_eq!(open(format, frozen(format)), Ok(every_kind()), "{format:?}");
        assert_eq!(Format::detect(&frozen(format)), Some(format));
    }
}

#[test]
fn saving_an_untouched_scene_changes_no_byte() {
    for format in Format::ALL {
        assert!(save(format, &every_kind()) == frozen(format), "{format:?}");
    }
}
