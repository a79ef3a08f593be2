//! Cut and corrupted files never panic, and binary ones never open.

use maquette_codec::{Cause, Format, Place, Scene, binary};
use maquette_model::Op;

use crate::scenes::{TEXT_FORMATS, binary_with, every_kind, open, save, save_text};

/// `bytes` with one byte altered, for every byte and a few alterations.
fn corruptions(bytes: &[u8], masks: &'static [u8]) -> impl Iterator<Item = Vec<u8>> {
    (0..bytes.len()).flat_map(move |at| {
        masks.iter().map(move |mask| {
            let mut copy = bytes.to_vec();
            copy[at] ^= mask;
            copy
        })
    })
}

/// Whatever a reader accepts must be something that can be saved again.
fn assert_survives(scene: &Scene) {
    assert_eq!(open(Format::Binary, save(Format::Binary, scene)).unwrap().records, scene.records);
}

#[test]
fn a_text_file_cut_anywhere_says_so_with_its_last_line() {
    for format in TEXT_FORMATS {
        let file = save(format, &every_kind());
        for size in 1..file.trim_ascii_end().len() {
            let error = open(format, &file[..size]).unwrap_err();
            let last = file[..size].trim_ascii_end().split(|&byte| byte == b'\n').count();
            let is_placed = matches!(error.place, Place::Text { line, .. } if line == last);
            assert!(error.cause == Cause::Cut && is_placed, "{format:?} cut to {size}: {error}");
        }
    }
}

#[test]
fn a_cut_in_utf16_or_padded_with_zeros_is_still_a_cut() {
    for format in TEXT_FORMATS {
        let text = save_text(format, &every_kind());
        let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for file in [&utf16[..400], &utf16[..401], &[&text.as_bytes()[..300], &[0; 99]].concat()] {
            assert_eq!(open(format, file).unwrap_err().cause, Cause::Cut);
        }
    }
}

#[test]
fn a_binary_file_cut_anywhere_says_so() {
    let file = save(Format::Binary, &every_kind());
    for size in 1..file.len() {
        assert_eq!(open(Format::Binary, &file[..size]), Err(Cause::Cut.at(Place::Byte(size))));
    }
}

#[test]
fn any_altered_byte_of_a_binary_file_is_noticed() {
    let file = save(Format::Binary, &every_kind());
    assert!(corruptions(&file, &[1, 0x10, 0x80, 0xff]).all(|file| open(Format::Binary, file).is_err()));
    assert!(open(Format::Binary, [&file[..], b"\n"].concat()).is_err());
}

#[test]
fn an_altered_byte_of_a_text_file_gives_an_error_or_a_valid_scene() {
    for format in TEXT_FORMATS {
        let file = save(format, &every_kind());
        let opened = corruptions(&file, &[2, 0x80]).filter_map(|file| open(format, file).ok());
        assert!(opened.inspect(assert_survives).count() < file.len());
    }
}

#[test]
fn an_altered_or_cut_payload_which_has_no_checksum_gives_an_error_or_valid_records() {
    let ops: Vec<Op> = every_kind().records.into_iter().map(|record| Op::Create(Box::new(record))).collect();
    let mut payload = Vec::new();
    binary::encode_ops(&ops, &mut payload);
    assert!((0..payload.len()).all(|size| binary::decode_ops(&payload[..size]).is_err()));
    for op in corruptions(&payload, &[1, 4, 0x80, 0xfc, 0xff]).flat_map(|bytes| binary::decode_ops(&bytes)).flatten() {
        if let Op::Create(record) = op {
            assert_eq!(record.validate(), Ok(()));
        }
    }
}

#[test]
fn converted_line_endings_in_a_binary_file_are_named() {
    let file: String = save(Format::Binary, &every_kind()).into_iter().map(char::from).collect();
    let to_lf = file.replace("\r\n", "\n");
    for converted in [file.replace('\n', "\r\n"), to_lf.replace('\n', "\r\n"), to_lf] {
        let bytes: Vec<u8> = converted.chars().map(|byte| byte as u8).collect();
        assert_eq!(open(Format::Binary, bytes).unwrap_err().cause, Cause::LineEndings);
    }
}

#[test]
fn a_lost_or_unknown_chunk_is_noticed() {
    let message = |chunks| open(Format::Binary, binary_with(chunks)).unwrap_err().to_string();
    assert!(message(&[(b"END.", &[0, 0, 0, 0, 1, 0, 0, 0])]).contains("as many types and objects"));
    assert!(message(&[(b"NEWS", &[]), (b"END.", &[0; 8])]).contains("unknown chunk \"NEWS\""));
}
