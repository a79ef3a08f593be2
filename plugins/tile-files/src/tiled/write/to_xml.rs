//! Prints tables as Tiled's XML.

use std::io::Write;

use maquette_quoting::xml;
use maquette_sdk::Result;

use super::table::{Custom, Entry, Item, Table, hex, number};

/// The lists that have an element round their items.
const WRAPPED: [&str; 2] = ["animation", "wangsets"];

pub fn print(out: &mut dyn Write, root: &Table<'_>) -> Result {
    out.write_all(b"<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n")?;
    element(out, root, 0)
}

/// The text of what is an attribute rather than an element.
fn scalar(item: &Item<'_>) -> Option<String> {
    Some(match item {
        Item::Bool(yes) => u8::from(*yes).to_string(),
        Item::Whole(whole) => whole.to_string(),
        Item::Number(value) => number(*value),
        Item::Text(text) | Item::Path(text) => xml(text),
        Item::Colour(colour) => hex(*colour, false),
        Item::List(items) if !items.is_empty() => items.iter().map(scalar).collect::<Option<Vec<_>>>()?.join(","),
        _ => return None,
    })
}

fn element(out: &mut dyn Write, table: &Table<'_>, depth: usize) -> Result {
    let (tag, mut inner) = (table.tag, Vec::new());
    write!(out, "{:depth$}<{tag}", "")?;
    for entry in table.entries.iter().filter(|entry| !entry.is_usual) {
        match (&entry.item, scalar(&entry.item).filter(|_| !entry.key.is_empty())) {
            (_, Some(text)) => write!(out, " {}=\"{text}\"", entry.key)?,
            (Item::List(items), _) if items.is_empty() => {}
            _ => inner.push(entry),
        }
    }
    match inner[..] {
        [] => writeln!(out, "/>")?,
        [Entry { item: Item::Text(text), .. }] => writeln!(out, ">{}</{tag}>", xml(text))?,
        [Entry { item: Item::Cells(area), .. }] => {
            out.write_all(b">")?;
            match area.packing {
                None => area.write_list(out, "\n")?,
                Some(packing) => out.write_all(b"\n").and_then(|()| area.write_base64(out, packing))?,
            }
            writeln!(out, "\n</{tag}>")?;
        }
        _ => {
            writeln!(out, ">")?;
            inner.iter().try_for_each(|entry| child(out, entry.key, &entry.item, depth + 1))?;
            writeln!(out, "{:depth$}</{tag}>", "")?;
        }
    }
    Ok(())
}

fn child(out: &mut dyn Write, key: &str, item: &Item<'_>, depth: usize) -> Result {
    match item {
        Item::Table(table) => element(out, table, depth),
        Item::Later(make) => element(out, &make()?, depth),
        Item::List(items) if WRAPPED.contains(&key) => {
            writeln!(out, "{:depth$}<{key}>", "")?;
            items.iter().try_for_each(|item| child(out, "", item, depth + 1))?;
            Ok(writeln!(out, "{:depth$}</{key}>", "")?)
        }
        Item::List(items) => items.iter().try_for_each(|item| child(out, "", item, depth)),
        Item::Properties(all) => {
            writeln!(out, "{:depth$}<properties>", "")?;
            all.iter().try_for_each(|one| property(out, "property", one, depth + 1))?;
            Ok(writeln!(out, "{:depth$}</properties>", "")?)
        }
        _ => Ok(()),
    }
}

fn property(out: &mut dyn Write, tag: &str, custom: &Custom<'_>, depth: usize) -> Result {
    write!(out, "{:depth$}<{tag}", "")?;
    if tag == "property" {
        write!(out, " name=\"{}\"", xml(&custom.name))?;
    }
    for (key, text, usual) in [("type", custom.kind, "string"), ("propertytype", &custom.custom_type, "")] {
        if text != usual {
            write!(out, " {key}=\"{}\"", xml(text))?;
        }
    }
    match &custom.value {
        Item::Properties(members) if members.is_empty() => writeln!(out, "/>")?,
        Item::Properties(members) => {
            writeln!(out, ">")?;
            match custom.kind {
                "list" => members.iter().try_for_each(|item| property(out, "item", item, depth + 1))?,
                _ => child(out, "", &custom.value, depth + 1)?,
            }
            writeln!(out, "{:depth$}</{tag}>", "")?;
        }
        Item::Bool(yes) => writeln!(out, " value=\"{yes}\"/>")?,
        value => writeln!(out, " value=\"{}\"/>", scalar(value).unwrap_or_default())?,
    }
    Ok(())
}
