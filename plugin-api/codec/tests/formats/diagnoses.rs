//! A file that cannot be opened gets a message with the place and the real cause.

use std::io;

use maquette_codec::{Cause, Format, Place, SceneSink};
use maquette_model::{Declaration, Record};

use crate::scenes::{TEXT_FORMATS, every_kind, id, json_with, open, save, save_text, scene_of, xml_with};

fn cause(format: Format, file: impl AsRef<[u8]>) -> Cause {
    open(format, file).unwrap_err().cause
}

#[track_caller]
fn assert_says(format: Format, file: impl AsRef<[u8]>, line: usize, words: &str) {
    let message = open(format, file).unwrap_err().to_string();
    assert!(message.starts_with(&format!("line {line}, ")) && message.contains(words), "{message}");
}

#[test]
fn an_empty_file_and_a_git_lfs_pointer_are_named() {
    let pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n";
    for format in Format::ALL {
        for empty in [&b""[..], b" \r\n", b"\xef\xbb\xbf", b"\xff\xfe"] {
            assert_eq!(cause(format, empty), Cause::Empty, "{format:?} {empty:?}");
        }
        assert_eq!(cause(format, pointer), Cause::LfsPointer);
    }
}

#[test]
fn a_file_of_zeros_is_not_called_empty() {
    for format in TEXT_FORMATS {
        assert_says(format, [0; 64], 1, "all zero bytes, as a crash or a bad copy leaves");
    }
    assert_ne!(cause(Format::Binary, [0; 64]), Cause::Empty);
}

#[test]
fn a_conflict_marker_is_named_with_its_line_wherever_it_is() {
    for format in TEXT_FORMATS {
        let text = save_text(format, &every_kind());
        for marker in ["<<<<<<< HEAD", "||||||| base", "=======", ">>>>>>> topic"] {
            for at in 0..=text.lines().count() {
                let mut lines: Vec<&str> = text.lines().collect();
                lines.insert(at, marker);
                assert_says(format, lines.join("\r\n"), at + 1, "git conflict marker");
            }
        }
    }
}

#[test]
fn a_scene_in_another_of_our_formats_is_named() {
    for saved in Format::ALL {
        for opened in Format::ALL.into_iter().filter(|&opened| opened != saved) {
            assert_eq!(cause(opened, save(saved, &every_kind())), Cause::OtherFormat(saved));
        }
    }
}

#[test]
fn another_tools_file_is_not_a_scene() {
    let files: [&[u8]; 7] = [
        b"{}",
        b"[1, 2]",
        br#"{"name": "game", "version": "2.0.0", "objects": 3}"#,
        br#"{"version": 7, "format": {"a": 1}, "types": "x"}"#,
        br#"{"version": null, "format": true}"#,
        b"<?xml version='1.0'?><map version='1.10'/>",
        b"hello",
    ];
    for file in files {
        for format in Format::ALL {
            assert!(matches!(cause(format, file), Cause::NotAScene(_)), "{format:?}: {}", cause(format, file));
        }
    }
}

#[test]
fn a_newer_version_is_refused_whatever_else_the_file_holds() {
    let files: [(Format, &[u8]); 5] = [
        (Format::Json, br#"{"format": "maquette-scene", "version": 2, ???"#),
        (Format::Json, br#"{"version": 2, "format": "maquette-scene" ???"#),
        (Format::Json, br#"{"format": "maquette-scene", "layers": 1, "objects": [{"@new": null}], "version": 2}"#),
        (Format::Xml, b"<maquette-scene new='x' version='2'><<<"),
        (Format::Binary, b"\x89MQB\r\n\x1a\n\x02\0\0\0???"),
    ];
    for (format, file) in files {
        assert_eq!(cause(format, file), Cause::NewerVersion { found: 2, known: 1 });
    }
}

#[test]
fn a_wrong_encoding_is_named_with_its_place() {
    let latin1: Vec<u8> = json_with("\"p\": \"Tür\"").chars().map(|character| character as u8).collect();
    assert_eq!(open(Format::Json, latin1), Err(Cause::BadEncoding("UTF-8").at(Place::Text { line: 3, column: 8 })));
    assert_says(Format::Xml, "<?xml version='1.0' encoding='EBCDIC'?><a/>", 1, "\"EBCDIC\" is not supported");
    assert_says(Format::Json, b"\xff\xfe\0\0{\0\0\0", 1, "UTF-32");
}

#[test]
fn mistakes_in_a_types_facts_are_named_with_their_line() {
    let json = |fields| {
        let start = r#"{"format": "maquette-scene", "version": 1, "objects": [], "types": [{"@type": "t","#;
        format!("{start}\n{fields}\n}}]}}")
    };
    assert_says(Format::Json, json(r#""@facts": {"a": 1, "a": 2, "b": 3}"#), 2, "duplicate fact \"a\"");
    assert_says(Format::Json, json(r#""@facts": {}, "@facts": {}"#), 2, "duplicate field \"@facts\"");
    assert_says(Format::Json, json(r#""@facts": "weak""#), 2, "facts by name");
    assert_says(Format::Json, json_with(r#""@facts": {}"#), 3, "unknown field \"@facts\"");
    let xml = |children| {
        format!(
            "<maquette-scene version='1'><types><type id='t'>\n{children}\n</type></types><objects/></maquette-scene>"
        )
    };
    assert_says(Format::Xml, xml("<facts><list name='a'/><map name='a'/></facts>"), 2, "duplicate fact \"a\"");
    assert_says(Format::Xml, xml("<facts/><facts/>"), 2, "duplicate element \"facts\"");
    assert_says(Format::Xml, xml("<facts weak='key'/>"), 2, "unknown attribute \"weak\"");
}

#[test]
fn mistakes_in_json_are_named_with_their_line() {
    let cases = [
        (r#""@parnet": "1-2""#, "unknown field \"@parnet\""),
        (r#""@id": "1-2""#, "duplicate field \"@id\""),
        (r#""p": 1, "p": 2}]}"#, "duplicate property \"p\""),
        (r#""p": {"map": {"k": 1, "k": 1}}"#, "duplicate map key \"k\""),
        (r#""p": {"blob": {"0,0,0": "", "0, 0, 0": ""}}"#, "duplicate blob chunk"),
        (r#""p": {"blob": {"0,0,0": "AA==", "element_size": 2}}"#, "whole number of elements"),
        (r#""p": {"blob": {"0,0,0": "?"}}"#, "base64"),
        (r#""p": {"blob": {}}"#, "element_size"),
        (r#""p": {"color": [1, 1, 1, 1]}"#, "\"colour\""),
        (r#""p": {"asset": "a", "note": 1}"#, "\"note\""),
        (r#""p": [0, 0, 0, 1]"#, "{\"quat\""),
        (r#""p": {"vec2": [0]}"#, "expected 2 numbers"),
        (r#""p": {"ref": "door"}"#, "\"door\" is not an object id"),
        (r#""p": null"#, "{\"ref\": null}"),
        (r#""": 1"#, "may not be empty"),
        (r#""p": NaN"#, "finite"),
        (r#""p": [0, -Infinity, 0]"#, "finite"),
        (r#""p": 1e999"#, "finite"),
        (r#""p" 1"#, "expected `:`"),
    ];
    for (fields, words) in cases {
        assert_says(Format::Json, json_with(fields), 3, words);
    }
    let outlines = [
        (r#"{"extra": 1, "format": "maquette-scene", "version": 1, "objects": []}"#, "unknown field \"extra\""),
        (r#"{"format": "maquette-scene", "version": 1, "objects": [], "objects": []}"#, "duplicate field"),
        (r#"{"format": "maquette-scene", "objects": []}"#, "no \"version\""),
        (r#"{"version": "1", "format": "maquette-scene", "objects": []}"#, "whole number"),
        (r#"{"format": "maquette-scene", "version": 1}"#, "no \"objects\""),
        (r#"{"format": "maquette-scene", "version": 1, "objects": [{"@type": "t"}]}"#, "no \"@id\""),
        (r#"{"format": "maquette-scene", "version": 1, "types": [{"@type": "t"}, {"@type": "t"}]}"#, "duplicate type"),
        (r#"{"format": "maquette-scene", "version": 1, "objects": []} {}"#, "trailing"),
    ];
    for (file, words) in outlines {
        assert_says(Format::Json, file, 1, words);
    }
}

#[test]
fn a_column_counts_characters_rather_than_bytes() {
    let place = open(Format::Json, json_with("\"扉扉\": ?")).unwrap_err().place;
    assert_eq!(place, Place::Text { line: 3, column: 7 });
}

#[test]
fn mistakes_in_xml_are_named_with_their_line() {
    let cases = [
        ("<float name='p' value='1'/>", "unknown kind of value \"float\""),
        ("<int name='p' value='1' unit='m'/>", "unknown attribute \"unit\""),
        ("<int name='p' value='1' value='2'/>", "duplicate attribute \"value\""),
        ("<int value='1'/>", "missing attribute \"name\""),
        ("<int name='p'/>", "missing attribute \"value\""),
        ("<int name='p' value='9223372036854775808'/>", "whole number"),
        ("<text name='p'>Door</text>", "\"value\" attribute"),
        ("<number name='p' value='NaN'/>", "finite"),
        ("<vec2 name='p' value='0 1e999'/>", "finite"),
        ("<vec2 name='p' value='1,5'/>", "2 numbers"),
        ("<list name='p'><int name='q' value='1'/></list>", "no name"),
        ("<map name='p'><list name='k'/><list name='k'/></map>", "duplicate map key \"k\""),
        ("<text name='p' value='&nbsp;'/>", "nbsp"),
        ("<text name='p' value='a/>", "not closed"),
        ("<list name='p'></map>", "</list>"),
        ("</object><thing/>", "unknown element \"thing\""),
    ];
    for (children, words) in cases {
        assert_says(Format::Xml, xml_with(children), 3, words);
    }
    assert_says(Format::Xml, xml_with("<list name='p'/><list name='p'/>"), 2, "duplicate property \"p\"");
    assert_says(Format::Xml, xml_with("") + "\n<again/>", 5, "again");
    assert_says(Format::Xml, "<maquette-scene version='1'/>", 1, "no <objects>");
}

#[test]
fn a_sinks_error_ends_the_read_and_gains_a_place() {
    struct Full(usize);
    impl SceneSink for Full {
        fn declare(&mut self, _: Declaration) -> Result<(), String> {
            Ok(())
        }
        fn record(&mut self, _: Record) -> Result<(), String> {
            self.0 += 1;
            Err("no room".into())
        }
        fn warn(&mut self, _: String) {}
    }
    let scene = scene_of([1, 2].map(|serial| Record::new(id(serial), "t")));
    for (format, place) in Format::ALL.into_iter().zip(["line 11, column 5", "line 6, column 5", "byte 58"]) {
        let mut sink = Full(0);
        let error = format.read(&save(format, &scene), &mut sink).unwrap_err();
        assert_eq!((error.to_string(), sink.0), (format!("{place}: no room"), 1));
    }
}

#[test]
fn a_writer_refuses_a_non_finite_number_and_names_the_object_and_property() {
    let scene = scene_of([Record::new(id(1), "t").with("name", "Door").with("speed", f64::NAN)]);
    for format in Format::ALL {
        let message = format.write(&scene, io::sink()).unwrap_err().to_string();
        assert!(["Door", "speed", "finite"].iter().all(|word| message.contains(word)), "{message}");
    }
}

#[test]
fn a_writer_reports_a_full_disk() {
    for format in Format::ALL {
        assert_eq!(format.write(&every_kind(), &mut [0; 100][..]).unwrap_err().kind(), io::ErrorKind::WriteZero);
    }
}
