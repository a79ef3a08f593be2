//! Turns declarations and records into an outline's lines.

use maquette_sdk::model::{Declaration, Properties, Record};
use maquette_sdk::prelude::*;

/// A file's text, given its types sorted by id. `warn` hears of each property that the format cannot hold.
pub fn write(types: &[Declaration], records: &[Record], mut warn: impl FnMut(String)) -> String {
    let mut out = format!("outline {}\n", crate::VERSION);
    let mut add = |head: String, owner: String, properties: &Properties| {
        out += &format!("\n{head}\n");
        for (name, value) in properties.iter() {
            match words(value) {
                Some(words) => out += &format!("  - {} {} {words}\n", quoted(&name), value.kind()),
                None => warn(format!("{owner}: {name:?} is left out, as an outline cannot hold a {}", value.kind())),
            }
        }
    };
    let mut lost_facts = Vec::new();
    for Declaration { type_id, version, defaults, facts } in types {
        let mut head = format!("type {} {version}", quoted(type_id));
        for (name, value) in facts.iter() {
            match texts(value) {
                Some(texts) => head += &format!("\n  fact {} {texts}", quoted(&name)),
                None => lost_facts.push(format!("{type_id}: the fact {name:?} is left out, as it is no list of texts")),
            }
        }
        add(head, format!("the defaults of {type_id}"), defaults);
    }
    for record @ Record { id, type_id, version, parent, order, properties } in records {
        let (parent, order) = (parent.map_or("none".into(), |id| id.to_string()), quoted(order.as_str()));
        add(format!("object {id} {} {version} {parent} {order}", quoted(type_id)), record.describe(), properties);
    }
    lost_facts.into_iter().for_each(warn);
    out + "\nend\n"
}

fn texts(value: &Value) -> Option<String> {
    let Value::List(items) = value else { return None };
    let words = items.iter().map(|item| if let Value::Text(text) = item { Some(quoted(text)) } else { None });
    Some(words.collect::<Option<Vec<_>>>()?.join(" "))
}

fn words(value: &Value) -> Option<String> {
    let (floats, count) = value.floats();
    Some(match value {
        Value::List(_) | Value::Map(_) | Value::Blob(_) => return None,
        Value::Bool(yes) => yes.to_string(),
        Value::Int(whole) => whole.to_string(),
        Value::Text(text) | Value::Asset(text) => quoted(text),
        Value::Object(path) => path.as_ref().map_or("none".into(), ToString::to_string),
        // `{:?}` gives the shortest digits that read back exactly.
        _ => floats[..count].iter().map(|float| format!("{float:?}")).collect::<Vec<_>>().join(" "),
    })
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", crate::ESCAPES.iter().fold(text.to_owned(), |text, (plain, escape)| text.replace(plain, escape)))
}
