//! Differences and conflicts as single lines for a designer.

use std::fmt;
use std::sync::Arc;

use maquette_model::conflict::{Conflict, Side};
use maquette_model::prefab::{self, Prefab};
use maquette_model::{Blob, Id, Key, Record, Text, Value, World, names};

use crate::{Change, Difference, Setting};

/// Characters of one value that a line shows.
const WIDTH: usize = 100;
/// Characters shown before the first that differs, when a value is too long to show whole.
const LEAD: usize = 24;

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let subject = &self.subject;
        let label = |name: Key| self.labels.get(&name).map_or(name.as_str(), String::as_str);
        let line = match &self.change {
            Change::Added { record, place } => {
                let values = record.properties.iter().filter(|(name, _)| name.as_str() != names::NAME);
                let values: String =
                    values.map(|(name, value)| format!(", {}: {}", label(name), show(Some(value)))).collect();
                format!("+ {subject} added to {place}: {}{values}", record.type_id)
            }
            Change::Removed { type_id, place } => format!("- {subject} removed from {place}: {type_id}"),
            Change::Moved { from, to } => format!("~ {subject} parent: {from} -> {to}"),
            Change::Reordered { from, to } if from == to => {
                format!("~ {subject} order key changed; still number {} among its siblings", to + 1)
            }
            Change::Reordered { from, to } => {
                format!("~ {subject} order among its siblings: {} -> {}", from + 1, to + 1)
            }
            Change::Retyped { from, to } => format!("~ {subject} type: {}", type_pair(*from, *to).join(" -> ")),
            Change::Property { name, from, to } => {
                format!("~ {subject} {}: {}{}", label(*name), setting_pair(from, to).join(" -> "), blob_note(from, to))
            }
            Change::Version { from, to } => {
                let versions =
                    [from, to].map(|version| version.map_or("undeclared".into(), |number| number.to_string()));
                format!("~ {subject} version: {}", versions.join(" -> "))
            }
            Change::Fact { name, from, to } => {
                format!("~ {subject} fact {name}: {}", value_pair(from.as_ref(), to.as_ref()).join(" -> "))
            }
            Change::Default { name, from, to } => {
                format!("~ {subject} default of {name}: {}", value_pair(from.as_ref(), to.as_ref()).join(" -> "))
            }
        };
        f.write_str(&one_line(&line))
    }
}

/// Reads the prefab that an instance names.
pub type Prefabs<'a> = &'a dyn Fn(&Text) -> Option<Arc<Prefab>>;

/// Makes the differences that lead to `later` call each overridden part by its name.
pub fn name_parts(differences: &mut [Difference], later: &World, prefabs: Prefabs<'_>) {
    for difference in differences {
        let Some(instance) = difference.object.and_then(|id| later.record(id)) else { continue };
        let names = match &difference.change {
            Change::Added { record, .. } => record.properties.iter().map(|(name, _)| name).collect(),
            Change::Property { name, .. } => vec![*name],
            _ => Vec::new(),
        };
        difference.labels.extend(names.into_iter().filter_map(|name| Some((name, label(instance, name, prefabs)?))));
    }
}

/// `None` unless the property is an override of a part that the prefab has, and has named.
fn label(instance: &Record, name: Key, prefabs: Prefabs<'_>) -> Option<String> {
    let (path, property) = prefab::overridden(name.as_str())?;
    let prefab = prefabs(&instance.properties.get(names::INSTANCE_OF)?.as_str()?.into())?;
    let (_, part) = prefab.objects().iter().find(|(own, part)| *own == path && !part.name().is_empty())?;
    Some(format!("{} of {:?}", if property == prefab::REMOVED { "removal" } else { property }, part.name()))
}

/// One line on a conflict that the object `id` has in the merged `world`.
pub fn describe(world: &World, id: Id, conflict: &Conflict, prefabs: Prefabs<'_>) -> String {
    let sides = |[ours, theirs]: [String; 2]| format!("ours is {ours}, theirs is {theirs}");
    let about = match conflict {
        Conflict::Property { name, ours, theirs } => {
            let default = world.record(id).and_then(|record| world.default_of(record, name));
            let [ours, theirs] = [ours, theirs].map(|stored| Setting::new(stored.as_ref(), default));
            let name = world.record(id).and_then(|one| label(one, *name, prefabs)).unwrap_or_else(|| name.to_string());
            format!("{name}: {}{}", sides(setting_pair(&ours, &theirs)), blob_note(&ours, &theirs))
        }
        Conflict::Parent { ours, theirs } => format!("parent: {}", sides([ours, theirs].map(|id| place(world, *id)))),
        Conflict::Type { ours, theirs } => format!("type: {}", sides(type_pair(*ours, *theirs))),
        Conflict::Deleted { by, .. } => {
            let other = if *by == Side::Ours { Side::Theirs } else { Side::Ours };
            format!(
                "was deleted in {}, but {} changed or uses it, or what is inside it; it is kept",
                by.name(),
                other.name()
            )
        }
    };
    one_line(&format!("{} {about}", place(world, Some(id))))
}

/// An object by name, or the root.
pub(crate) fn place(world: &World, id: Option<Id>) -> String {
    id.map_or("the root".into(), |id| world.record(id).map_or_else(|| id.to_string(), Record::describe))
}

fn type_pair(a: (Key, u32), b: (Key, u32)) -> [String; 2] {
    [a, b]
        .map(|(type_id, version)| if a.1 == b.1 { type_id.to_string() } else { format!("{type_id} version {version}") })
}

fn setting_pair(a: &Setting, b: &Setting) -> [String; 2] {
    let mut texts = value_pair(a.value(), b.value());
    for (text, setting) in texts.iter_mut().zip([a, b]) {
        if a.value() == b.value() && matches!(setting, Setting::Default(_)) {
            text.push_str(" (the default)");
        }
    }
    texts
}

/// Two values, worded so that what differs can be seen.
fn value_pair(a: Option<&Value>, b: Option<&Value>) -> [String; 2] {
    let texts = [a, b].map(whole);
    let alike = texts[0].chars().zip(texts[1].chars()).take_while(|(a, b)| a == b).count();
    let start = if alike + LEAD > WIDTH && texts[0] != texts[1] { alike - LEAD } else { 0 };
    let mut texts = texts.map(|text| excerpt(&text, start));
    if let Some((a, b)) = a.zip(b).filter(|(a, b)| a.kind() != b.kind()) {
        texts.iter_mut().zip([a, b]).for_each(|(text, value)| *text += &format!(" ({})", value.kind()));
    }
    texts
}

fn whole(value: Option<&Value>) -> String {
    value.map_or("unset".into(), Value::to_string)
}

fn show(value: Option<&Value>) -> String {
    excerpt(&whole(value), 0)
}

/// As much of `text` as fits, from its character `start`, or all of it if that fits.
fn excerpt(text: &str, start: usize) -> String {
    if text.chars().nth(WIDTH).is_none() {
        return text.to_owned();
    }
    let mut rest = text.chars().skip(start);
    let shown: String = rest.by_ref().take(WIDTH).collect();
    let ellipsis = |is_cut| if is_cut { "…" } else { "" };
    format!("{}{shown}{}", ellipsis(start > 0), ellipsis(rest.next().is_some()))
}

/// A blob shows only its size, so this says how much of it differs.
fn blob_note(a: &Setting, b: &Setting) -> String {
    match (a.value(), b.value()) {
        (Some(Value::Blob(a)), Some(Value::Blob(b))) if a.element_size != b.element_size => {
            format!(" (elements of {} and {} bytes)", a.element_size, b.element_size)
        }
        (Some(Value::Blob(a)), Some(Value::Blob(b))) if a != b => {
            let count = |count: usize, what| format!("{count} {what}{}", if count == 1 { "" } else { "s" });
            let (elements, chunks) = count_differing(a, b);
            format!(" (differing in {} of {})", count(elements, "element"), count(chunks, "chunk"))
        }
        _ => String::new(),
    }
}

/// How many elements and chunks differ. As in a merge, a missing element counts as zeros.
fn count_differing(a: &Blob, b: &Blob) -> (usize, usize) {
    a.chunks.differences(&b.chunks).fold((0, 0), |(elements, chunks), (_, pair)| {
        let mut pair = pair.map(|chunk| chunk.map_or(&[][..], |bytes| bytes));
        pair.sort_by_key(|bytes| bytes.len());
        let [mut shorter, longer] = pair.map(|bytes| bytes.chunks(a.element_size.max(1) as usize));
        let differs =
            |element: &&[u8]| shorter.next().map_or(element.iter().any(|&byte| byte != 0), |was| was != *element);
        (elements + longer.filter(differs).count(), chunks + 1)
    })
}

/// The name of a type or property may hold anything, a line break included.
fn one_line(text: &str) -> String {
    text.chars().fold(String::with_capacity(text.len()), |mut line, letter| {
        match letter.is_control() {
            true => line.extend(letter.escape_debug()),
            false => line.push(letter),
        }
        line
    })
}
