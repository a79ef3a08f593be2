//! 16-bit PNG and RAW files.

use image::{ImageBuffer, Luma, Rgb};
use serde_json::json;

use super::land::{Land, assert_close};

#[test]
fn a_file_that_is_read_and_written_again_has_the_same_samples() {
    let land = Land::new(33);
    let path = |name| land.bench.sandbox.path(name);
    let image = ImageBuffer::from_fn(50, 50, |x, y| Luma([(x * 1337 + y * y * 7) as u16]));
    image.save(path("in.png")).unwrap();
    land.bench.run("terrain.import", json!({"path": path("in.png"), "black_height": -10, "white_height": 645.35}));
    assert_eq!(land.bench.get(land.id, "resolution"), 50);
    // The top left pixel is at the least X and Z.
    assert_close(land.height(-16.0, -16.0), -10.0, 1e-4);
    assert_close(land.height(16.0, -16.0), 49.0 * 13.37 - 10.0, 1e-4);
    for (name, order) in [("out.png", "little"), ("little.raw", "little"), ("big.R16", "big")] {
        let (before, arguments) = (land.blob("heights"), json!({"path": path(name), "byte_order": order}));
        land.bench.run("terrain.export", arguments.clone());
        land.bench.order("terrain.generate");
        land.bench.run("terrain.import", arguments);
        assert!(land.blob("heights") == before, "{name}");
    }
    assert_eq!(image::open(path("out.png")).unwrap().as_luma16(), Some(&image));
    for (name, spell) in [("little.raw", u16::to_le_bytes as fn(u16) -> [u8; 2]), ("big.R16", u16::to_be_bytes)] {
        assert_eq!(land.bench.sandbox.read(name), image.iter().copied().flat_map(spell).collect::<Vec<_>>());
    }
}

#[test]
fn black_and_white_move_apart_so_that_no_ground_is_cut_off() {
    let land = Land::new(33);
    let path = land.bench.sandbox.path("pit.raw");
    land.sculpt("flatten", &[[0.0, 0.0]], json!({"level": -7.5, "strength": 1}));
    let refusal = land.bench.refusal("terrain.export", json!({"path": path, "black_height": 0}));
    assert!(refusal.contains("from -7.50 to 0.00 m") && !path.exists(), "{refusal}");
    let refusal = land.bench.refusal("terrain.export", json!({"path": path, "white_height": 1e9}));
    assert!(refusal.contains("white_height") && !path.exists(), "{refusal}");
    land.bench.run("terrain.export", json!({"path": path}));
    land.bench.run("terrain.import", json!({"path": path}));
    assert_close(land.height(0.0, 0.0), -7.5, 1e-3);
    (0..3).for_each(|_| land.bench.order("edit.undo"));
    assert!(path.exists(), "undo leaves an exported file alone");
}

#[test]
fn a_wrong_size_or_depth_is_refused_with_the_file_and_the_reason_and_changes_nothing() {
    let land = Land::hilly(33);
    let (sandbox, before) = (&land.bench.sandbox, land.blob("heights"));
    ImageBuffer::from_pixel(33, 33, Luma([9_u8])).save(sandbox.path("shallow.png")).unwrap();
    ImageBuffer::from_pixel(33, 20, Luma([9_u16])).save(sandbox.path("wide.png")).unwrap();
    ImageBuffer::from_pixel(33, 33, Rgb([9_u16, 9, 8])).save(sandbox.path("colour.png")).unwrap();
    ImageBuffer::from_pixel(33, 33, Rgb([9_u16; 3])).save(sandbox.path("grey.png")).unwrap();
    sandbox.write("cut.png", &sandbox.read("grey.png")[..60]);
    sandbox.write("bytes.raw", [0; 33 * 33]);
    sandbox.write("floats.raw", [0; 33 * 33 * 4]);
    sandbox.write("odd.raw", [0; 1000]);
    sandbox.write("empty.raw", []);
    sandbox.write("folder.raw/inside", []);
    std::fs::File::create(sandbox.path("huge.raw")).unwrap().set_len(5 << 30).unwrap();
    sandbox.write("pointer.png", "version https://git-lfs.github.com/spec/v1\n");
    for (name, reason) in [
        ("shallow.png", "8 bits a sample"),
        ("wide.png", "33 × 20 pixels"),
        ("colour.png", "0, 0 is coloured"),
        ("cut.png", "cannot be read as a PNG"),
        ("bytes.raw", "33 × 33 at 8 bits"),
        ("floats.raw", "33 × 33 at 32"),
        ("odd.raw", "1000 bytes are not a square"),
        ("empty.raw", "0 × 0 samples"),
        ("absent.raw", "there is no such file"),
        ("folder.raw", "not a regular file"),
        ("huge.raw", "limit of 4 GiB"),
        ("pointer.png", "git lfs pull"),
        ("heights.tiff", "must end in .png"),
    ] {
        let refusal = land.bench.refusal("terrain.import", json!({"path": sandbox.path(name)}));
        assert!(refusal.contains(name) && refusal.contains(reason), "{refusal}");
    }
    assert!(land.blob("heights") == before);
    land.bench.run("terrain.import", json!({"path": sandbox.path("grey.png")}));
    assert_close(land.height(3.0, 3.0), 9.0 / 65_535.0 * 64.0, 1e-6);
}
