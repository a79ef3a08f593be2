//! Turns an outline's lines into declarations and records.

use maquette_sdk::model::{Declaration, Key, Order, Properties, Record, limits};
use maquette_sdk::prelude::*;

use crate::{ESCAPES, VERSION};

const CUT: &str = "the file is cut short, as its last line is not `end`";

type Scene = (Vec<Declaration>, Vec<Record>);

/// The types and objects in a file. An error names its line.
pub fn read(bytes: &[u8]) -> Result<Scene> {
    let lines = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).trim_ascii_end().split(|&byte| byte == b'\n');
    let (mut scene, last) = (Scene::default(), lines.clone().count());
    for (number, line) in (1..).zip(lines) {
        read_line(line, number, last, &mut scene).map_err(|cause| Error::new(format!("line {number}: {cause}")))?;
    }
    Ok(scene)
}

fn read_line(line: &[u8], number: usize, last: usize, (types, records): &mut Scene) -> Result {
    let pieces: Vec<_> = str::from_utf8(line).map_err(|_| Error::new("this is not UTF-8"))?.split('"').collect();
    // Every second piece lies between quotes, and is one word whatever it holds.
    let words = pieces.chunks(2).flat_map(|pair| pair[0].split_whitespace().chain(pair.get(1).copied()));
    match words.collect::<Vec<_>>()[..] {
        ["outline", version, ..] if number == 1 => {
            let version = parse::<std::num::NonZeroU32>(version, "a version")?.get();
            require(version <= VERSION, &format!("version {version} is newer than this plugin reads; update it"))?;
        }
        _ if number == 1 => return Err(Error::new("this is not an outline, which starts with `outline 1`")),
        ["end"] => return require(number == last, "there is more after `end`"),
        _ if number == last => return Err(Error::new(CUT)),
        _ if pieces.len().is_multiple_of(2) => return Err(Error::new("a quote is not closed")),
        [] => {}
        ["type", type_id, version] if records.is_empty() => {
            let (type_id, version) = (key(type_id)?, parse(version, "a version")?);
            require(types.last().is_none_or(|it| it.type_id < type_id), "types must come once each, sorted by id")?;
            types.push(Declaration::new(type_id, version, Properties::default()));
        }
        ["fact", name, ref texts @ ..] => {
            let owner = types.last_mut().filter(|_| records.is_empty());
            let facts = &mut owner.ok_or_else(|| Error::new("a fact must follow a type"))?.facts;
            let value = Value::list(texts.iter().map(|word| Value::from(text(word))));
            value.validate()?;
            require(facts.len() < limits::PROPERTIES, "there are too many facts")?;
            require(facts.set(key(name)?, Some(value)).is_none(), "this fact comes twice")?;
        }
        ["object", id, type_id, version, parent, order] => {
            let mut record = Record::new(id.parse()?, key(type_id)?);
            (record.version, record.order) = (parse(version, "a version")?, Order::new(&text(order)));
            record.parent = (parent != "none").then(|| parent.parse()).transpose()?;
            records.push(record.validate().map(|()| record)?);
        }
        ["-", name, ref value @ ..] => {
            let owner = records.last_mut().map(|it| &mut it.properties).or(types.last_mut().map(|it| &mut it.defaults));
            let properties = owner.ok_or_else(|| Error::new("a property must follow a type or an object"))?;
            require(properties.len() < limits::PROPERTIES, "there are too many properties")?;
            require(properties.set(key(name)?, Some(read_value(value)?)).is_none(), "this property comes twice")?;
        }
        _ => return Err(Error::new("expected `object ID TYPE VERSION PARENT ORDER` or `- NAME KIND VALUE`")),
    }
    require(number != last, CUT)
}

fn read_value(words: &[&str]) -> Result<Value> {
    let float = |word| parse::<f64>(word, "a number");
    let value = match *words {
        ["bool", word] => Value::Bool(parse(word, "true or false")?),
        ["int", word] => Value::Int(parse(word, "a whole number")?),
        ["number", word] => Value::Number(float(word)?),
        ["vec2", x, y] => Value::Vec2(DVec2::new(float(x)?, float(y)?)),
        ["vec3", x, y, z] => Value::Vec3(DVec3::new(float(x)?, float(y)?, float(z)?)),
        ["quat", x, y, z, w] => Value::Quat(DQuat::from_xyzw(float(x)?, float(y)?, float(z)?, float(w)?)),
        ["colour", r, g, b, a] => Value::Colour(Colour([float(r)?, float(g)?, float(b)?, float(a)?])),
        ["text", word] => Value::from(text(word)),
        ["asset", word] => Value::asset(text(word)),
        ["ref", word] => Value::Object((word != "none").then(|| word.parse()).transpose()?),
        _ => return Err(Error::new("expected a kind and its value, such as `vec3 0 1 0` or `text \"Old door\"`")),
    };
    Ok(value.validate().map(|()| value)?)
}

fn parse<T: std::str::FromStr>(word: &str, what: &str) -> Result<T> {
    word.parse().map_err(|_| Error::new(format!("`{word:.40}` is not {what}")))
}

fn text(word: &str) -> String {
    ESCAPES.iter().rfold(word.to_owned(), |text, (plain, escaped)| text.replace(escaped, plain))
}

fn key(word: &str) -> Result<Key> {
    let name = text(word);
    require((1..=limits::NAME_BYTES).contains(&name.len()), "a name is empty or too long").map(|()| Key::new(&name))
}

fn require(holds: bool, otherwise: &str) -> Result {
    if holds { Ok(()) } else { Err(Error::new(otherwise)) }
}
