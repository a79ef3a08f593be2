//! What each side says. A message is one line, with values spelled as in a recording.

use std::fmt;
use std::str::FromStr;

use maquette_model::{Id, Key, Op, Order, Record, Text, limits};
use maquette_runtime::Activity;
use maquette_runtime::spelling::{Quoted, Reader, Spelled, expected};

type Outcome<T> = Result<T, String>;

const ID: &str = "an object's id";
const NUMBER: &str = "a whole number";

/// What the editor says.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum ToGame {
    /// An edit, which waits for the next [`Self::Apply`].
    Edit(Op),
    /// Makes the waiting edits as one, if the game is still in the level with this serial. Otherwise they are dropped.
    Apply(u64),
    /// The graphs whose activity is wanted from now on.
    Watch(Vec<Id>),
}

/// What the game says.
#[derive(Clone, PartialEq, Eq, Debug)]
#[expect(missing_docs, reason = "each variant's sentence names its fields")]
pub enum ToEditor {
    /// It has begun the level at `path`, as it was exported. `serial` is new each time.
    Level { serial: u64, path: Text },
    /// The `wires` of `graph` that have been used, as they stand on the tick `now`.
    Activity { graph: Id, now: u64, wires: Vec<Activity> },
    /// Logic has a problem.
    Problem(Text),
}

struct Parent(Option<Id>);

impl fmt::Display for Parent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(id) => write!(f, "{id}"),
            None => f.write_str("root"),
        }
    }
}

impl fmt::Display for ToGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Edit(Op::Create(record)) => {
                let Record { id, type_id, version, parent, order, properties } = &**record;
                write!(f, "create {id} {} {version} {} {}", Quoted(type_id), Parent(*parent), Quoted(order.as_str()))?;
                properties.iter().try_for_each(|(name, value)| write!(f, " {} {}", Quoted(&name), Spelled(value)))
            }
            Self::Edit(Op::Delete(id)) => write!(f, "delete {id}"),
            Self::Edit(Op::Set { id, name, value: Some(value) }) => {
                write!(f, "set {id} {} {}", Quoted(name), Spelled(value))
            }
            Self::Edit(Op::Set { id, name, value: None }) => write!(f, "unset {id} {}", Quoted(name)),
            Self::Edit(Op::Move { id, parent, order }) => {
                write!(f, "move {id} {} {}", Parent(*parent), Quoted(order.as_str()))
            }
            Self::Edit(Op::Retype { id, type_id, version }) => write!(f, "retype {id} {} {version}", Quoted(type_id)),
            Self::Apply(serial) => write!(f, "apply {serial}"),
            Self::Watch(graphs) => {
                f.write_str("watch").and_then(|()| graphs.iter().try_for_each(|id| write!(f, " {id}")))
            }
        }
    }
}

impl FromStr for ToGame {
    type Err = String;

    fn from_str(line: &str) -> Outcome<Self> {
        let line = &mut Reader(line);
        let message = match line.word() {
            "create" => {
                let (id, type_id, version) = (line.parse(ID)?, name(line)?, line.parse(NUMBER)?);
                let (parent, order) = (parent(line)?, Order::new(&line.text()?));
                let entries = rest(line, |line| Ok((name(line)?, line.value()?)))?;
                let properties = maquette_model::Properties::from_entries(entries);
                let properties = properties.map_err(|name| format!("`{name}` comes twice"))?;
                Self::Edit(Op::Create(Box::new(Record { id, type_id, version, parent, order, properties })))
            }
            "delete" => Self::Edit(Op::Delete(line.parse(ID)?)),
            "set" => Self::Edit(Op::Set { id: line.parse(ID)?, name: name(line)?, value: Some(line.value()?) }),
            "unset" => Self::Edit(Op::Set { id: line.parse(ID)?, name: name(line)?, value: None }),
            "move" => {
                Self::Edit(Op::Move { id: line.parse(ID)?, parent: parent(line)?, order: Order::new(&line.text()?) })
            }
            "retype" => {
                Self::Edit(Op::Retype { id: line.parse(ID)?, type_id: name(line)?, version: line.parse(NUMBER)? })
            }
            "apply" => Self::Apply(line.parse(NUMBER)?),
            "watch" => Self::Watch(rest(line, |line| line.parse(ID))?),
            other => return Err(expected("a message", other)),
        };
        end(line, message)
    }
}

impl fmt::Display for ToEditor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level { serial, path } => write!(f, "level {serial} {}", Quoted(path)),
            Self::Activity { graph, now, wires } => {
                write!(f, "activity {graph} {now}")?;
                wires.iter().try_for_each(|Activity { wire, tick, value }| match value {
                    Some(value) => write!(f, " {wire} {tick} {}", Spelled(value)),
                    None => write!(f, " {wire} {tick} flow"),
                })
            }
            Self::Problem(text) => write!(f, "problem {}", Quoted(text)),
        }
    }
}

impl FromStr for ToEditor {
    type Err = String;

    fn from_str(line: &str) -> Outcome<Self> {
        let line = &mut Reader(line);
        let used = |line: &mut Reader<'_>| {
            let (wire, tick) = (line.parse(ID)?, line.parse(NUMBER)?);
            Ok(Activity { wire, tick, value: (!line.eat("flow")).then(|| line.value()).transpose()? })
        };
        let message = match line.word() {
            "level" => Self::Level { serial: line.parse(NUMBER)?, path: line.text()? },
            "activity" => Self::Activity { graph: line.parse(ID)?, now: line.parse(NUMBER)?, wires: rest(line, used)? },
            "problem" => Self::Problem(line.text()?),
            other => return Err(expected("a message", other)),
        };
        end(line, message)
    }
}

/// Checked before it is interned, since a key is never freed.
fn name(line: &mut Reader<'_>) -> Outcome<Key> {
    let name = Some(line.text()?).filter(|name| (1..=limits::NAME_BYTES).contains(&name.len()));
    name.map(|name| Key::new(&name)).ok_or_else(|| format!("a name is 1 to {} bytes long", limits::NAME_BYTES))
}

fn parent(line: &mut Reader<'_>) -> Outcome<Option<Id>> {
    (!line.eat("root")).then(|| line.parse("a parent's id, or root")).transpose()
}

fn rest<T>(line: &mut Reader<'_>, item: impl Fn(&mut Reader<'_>) -> Outcome<T>) -> Outcome<Vec<T>> {
    std::iter::from_fn(|| (!line.0.trim_start().is_empty()).then(|| item(line))).collect()
}

fn end<T>(line: &Reader<'_>, message: T) -> Outcome<T> {
    match line.0.trim() {
        "" => Ok(message),
        more => Err(expected("the end of the line", more)),
    }
}
