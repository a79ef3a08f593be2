//! Scenes at the limits open. Those past them, and those that lie about sizes, are refused.

use maquette_codec::{Cause, Format};
use maquette_model::{Key, ObjectPath, Order, Record, Value, limits};

use crate::scenes::{binary_with, blob, id, json_with, open, save, scene_of, xml_with};

/// A binary scene whose one object has one property with this encoded value.
fn binary_with_value(value: &[u8]) -> Vec<u8> {
    let record = [&[0, 1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1][..], &[0; 8], &[0, 1, 0], value].concat();
    binary_with(&[(b"STRS", b"\x01p"), (b"OBJS", &record), (b"END.", &[0, 0, 0, 0, 1, 0, 0, 0])])
}

#[track_caller]
fn assert_over(format: Format, file: impl AsRef<[u8]>, expected: usize) {
    let cause = open(format, file).unwrap_err().cause;
    assert!(matches!(cause, Cause::OverLimit { limit, .. } if limit == expected as u64), "{format:?}: {cause}");
}

#[test]
fn a_scene_at_the_limits_opens() {
    let long = "@".repeat(limits::NAME_BYTES);
    let deep = (0..limits::VALUE_DEPTH).fold(blob(1, &[([0; 3], &[1])]), |inner, _| Value::map([("k", inner)]));
    let path = ObjectPath::new(id(1), &[id(2); limits::PATH_IDS - 1]);
    let properties = (0..limits::PROPERTIES).map(|n| (Key::new(&format!("{n:05}")), true.into())).collect();
    let scene = scene_of([
        Record { order: Order::new(&long), ..Record::new(id(1), long.as_str()) }
            .with(long.as_str(), deep)
            .with("long", long.repeat(2))
            .with("path", Value::Object(Some(path))),
        Record { properties, ..Record::new(id(2), "t") },
    ]);
    for format in Format::ALL {
        assert!(open(format, save(format, &scene)).unwrap() == scene, "{format:?}");
    }
}

#[test]
fn nesting_past_the_limit_is_refused_however_deep() {
    for depth in [limits::VALUE_DEPTH + 1, 100_000] {
        let json = format!("\"p\": {}{}", "{\"list\": [".repeat(depth), "]}".repeat(depth));
        assert_over(Format::Json, json_with(&json), limits::VALUE_DEPTH);
        let xml = format!("<list name='p'>{}{}", "<list>".repeat(depth - 1), "</list>".repeat(depth));
        assert_over(Format::Xml, xml_with(&xml), limits::VALUE_DEPTH);
        assert_over(Format::Binary, binary_with_value(&[[11, 1].repeat(depth), vec![0]].concat()), limits::VALUE_DEPTH);
    }
    let skipped = format!("{{\"objects\": {}", "[".repeat(100_000));
    assert_eq!(open(Format::Json, skipped).unwrap_err().cause, Cause::Cut);
}

#[test]
fn long_names_long_paths_and_too_many_properties_are_refused() {
    let (name, path) = ("n".repeat(limits::NAME_BYTES + 1), ["1-1"; limits::PATH_IDS + 1].join("/"));
    assert_over(Format::Json, json_with(&format!("\"{name}\": 1")), limits::NAME_BYTES);
    assert_over(Format::Xml, xml_with(&format!("<map name='{name}'/>")), limits::NAME_BYTES);
    assert_over(Format::Json, json_with(&format!("\"p\": {{\"ref\": \"{path}\"}}")), limits::PATH_IDS);
    assert_over(Format::Xml, xml_with(&format!("<ref name='p' value='{path}'/>")), limits::PATH_IDS);
    let many = |spell: fn(usize) -> String| (0..=limits::PROPERTIES).map(spell).collect::<String>();
    assert_over(Format::Json, json_with(&many(|n| format!("\"{n}\": 1,"))), limits::PROPERTIES);
    assert_over(Format::Xml, xml_with(&many(|n| format!("<map name='{n}'/>"))), limits::PROPERTIES);
}

#[test]
fn a_lying_length_is_refused_even_with_a_true_checksum() {
    assert_eq!(open(Format::Binary, binary_with_value(&[1])).unwrap().records[0].properties.len(), 1);
    let vast = [253, 254, 255, 255, 255, 255, 255, 255, 255];
    let starts: [(&[u8], usize); 6] = [
        (&[4], limits::TEXT_BYTES),
        (&[9], limits::PATH_IDS),
        (&[11], limits::ITEMS),
        (&[12], limits::ITEMS),
        (&[13, 1], limits::ITEMS),
        (&[13, 1, 1, 0, 0, 0], limits::TEXT_BYTES),
    ];
    for (start, limit) in starts {
        assert_over(Format::Binary, binary_with_value(&[start, &vast].concat()), limit);
        let cause = open(Format::Binary, binary_with_value(&[start, &[60]].concat())).unwrap_err().cause;
        assert!(matches!(cause, Cause::Corrupt(why) if why.contains("past the end")), "{cause}");
    }
    let mut file = binary_with_value(&[1]);
    file[16..20].fill(0xff);
    assert!(open(Format::Binary, file).unwrap_err().to_string().contains("longer than the file"));
}

#[test]
fn a_non_finite_number_in_binary_is_refused() {
    let file = binary_with_value(&[&[3, 3][..], &f64::INFINITY.to_le_bytes()].concat());
    assert_eq!(open(Format::Binary, file).unwrap_err().cause, Cause::NotFinite);
}
