//! How a merged scene holds both sides of a conflict.
//!
//! The object keeps working values, and its [`PROPERTY`] lists what the two sides had. That is an ordinary value, so
//! every format stores it and undo covers its resolution.

use glam::DAffine3;

use crate::{Id, Key, Pose, Value};

/// The property that holds an object's unresolved conflicts.
pub const PROPERTY: &str = "mq.conflicts";

/// One of the two branches of a merge.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Side {
    /// The branch that was merged into.
    Ours,
    /// The branch that was merged in.
    Theirs,
}

impl Side {
    /// `ours` or `theirs`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ours => "ours",
            Self::Theirs => "theirs",
        }
    }
}

/// One thing that the two sides disagree on.
#[derive(Clone, PartialEq, Eq, Debug)]
#[expect(missing_docs, reason = "`ours` and `theirs` are what each side had")]
pub enum Conflict {
    /// Both changed a property. `None` is a side that stores no value.
    Property { name: Key, ours: Option<Value>, theirs: Option<Value> },
    /// Both moved the object, or their moves together would make it its own ancestor. `None` is the root.
    Parent { ours: Option<Id>, theirs: Option<Id> },
    /// Both changed the object's type. Each is a type's id and version.
    Type { ours: (Key, u32), theirs: (Key, u32) },
    /// One side deleted the object, and the other changed it or something inside it, or needs it. The object is kept.
    Deleted {
        by: Side,
        /// What must leave before the deletion is taken, in the order of the deleting side's tree.
        spared: Vec<Spared>,
    },
}

/// An object that the other side put inside a deleted one, and where the deleting side has it.
#[derive(Clone, PartialEq, Debug)]
pub struct Spared {
    /// The object.
    pub id: Id,
    /// Its parent and all above that, nearest first, as some may be gone by the time that they are needed.
    pub ancestors: Vec<Id>,
    /// The sibling ahead of it.
    pub after: Option<Id>,
    /// Its parent's place in the world. A matrix, as that may have shear.
    pub world_from_parent: DAffine3,
    /// Relative to its parent.
    pub pose: Pose,
}

// A scene's numbers are finite.
impl Eq for Spared {}

impl Spared {
    fn write(&self) -> Value {
        let DAffine3 { matrix3, translation } = self.world_from_parent;
        Value::map([
            ("id", self.id.into()),
            ("ancestors", Value::list(self.ancestors.iter().copied())),
            ("after", Value::Object(self.after.map(Into::into))),
            ("world_from_parent", Value::list([matrix3.x_axis, matrix3.y_axis, matrix3.z_axis, translation])),
            ("position", self.pose.position.into()),
            ("rotation", self.pose.rotation.into()),
            ("scale", self.pose.scale.into()),
        ])
    }

    fn read(value: &Value) -> Option<Self> {
        let [x, y, z, translation] = items(value.entry("world_from_parent")?)? else { return None };
        Some(Self {
            id: value.entry("id")?.to()?,
            ancestors: items(value.entry("ancestors")?)?.iter().map(Value::to).collect::<Option<_>>()?,
            after: value.entry("after")?.to(),
            world_from_parent: DAffine3::from_cols(x.to()?, y.to()?, z.to()?, translation.to()?),
            pose: Pose {
                position: value.entry("position")?.to()?,
                rotation: value.entry("rotation")?.to()?,
                scale: value.entry("scale")?.to()?,
            },
        })
    }
}

fn items(value: &Value) -> Option<&[Value]> {
    if let Value::List(items) = value { Some(items) } else { None }
}

impl Conflict {
    /// The value of [`PROPERTY`] for these conflicts.
    pub fn write_all(conflicts: &[Self]) -> Value {
        Value::list(conflicts.iter().map(Self::write))
    }

    /// The conflicts in a value of [`PROPERTY`], or `None` if it is not in that shape.
    pub fn read_all(value: &Value) -> Option<Vec<Self>> {
        items(value)?.iter().map(Self::read).collect()
    }

    fn write(&self) -> Value {
        let parent = |id: &Option<Id>| Some(Value::Object(id.map(Into::into)));
        let versioned =
            |(id, version): &(Key, u32)| Some(Value::list([id.as_str().into(), Value::Int((*version).into())]));
        let (about, name, ours, theirs) = match self {
            Self::Property { name, ours, theirs } => ("property", Some(name.as_str()), ours.clone(), theirs.clone()),
            Self::Parent { ours, theirs } => ("parent", None, parent(ours), parent(theirs)),
            Self::Type { ours, theirs } => ("type", None, versioned(ours), versioned(theirs)),
            Self::Deleted { by, spared } => {
                let spared = (!spared.is_empty()).then(|| ("spared", Value::list(spared.iter().map(Spared::write))));
                return Value::map([("about", "deleted".into()), ("by", by.name().into())].into_iter().chain(spared));
            }
        };
        let entries =
            [("about", Some(about.into())), ("name", name.map(Into::into)), ("ours", ours), ("theirs", theirs)];
        Value::map(entries.into_iter().filter_map(|(name, value)| Some((name, value?))))
    }

    fn read(value: &Value) -> Option<Self> {
        let text = |name| value.entry(name)?.as_str();
        let (ours, theirs) = (value.entry("ours"), value.entry("theirs"));
        let versioned = |side: Option<&Value>| match side? {
            Value::List(pair) => Some((pair.first()?.as_str()?.into(), pair.get(1)?.to::<i64>()?.try_into().ok()?)),
            _ => None,
        };
        Some(match text("about")? {
            "property" => Self::Property { name: text("name")?.into(), ours: ours.cloned(), theirs: theirs.cloned() },
            "parent" => Self::Parent { ours: ours?.to(), theirs: theirs?.to() },
            "type" => Self::Type { ours: versioned(ours)?, theirs: versioned(theirs)? },
            "deleted" => Self::Deleted {
                by: [Side::Ours, Side::Theirs].into_iter().find(|s| Some(s.name()) == text("by"))?,
                spared: match value.entry("spared") {
                    Some(list) => items(list)?.iter().map(Spared::read).collect::<Option<_>>()?,
                    None => Vec::new(),
                },
            },
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_conflict_reads_back_from_its_value() {
        let spared = Spared {
            id: Id::derived(b"door", 1),
            ancestors: vec![Id::derived(b"door", 2)],
            after: Id::new(1, 3),
            world_from_parent: DAffine3::from_rotation_y(1.0),
            pose: Pose { position: glam::DVec3::X, ..Pose::IDENTITY },
        };
        let conflicts = vec![
            Conflict::Property { name: "health".into(), ours: Some(3_i64.into()), theirs: None },
            Conflict::Parent { ours: None, theirs: Id::new(1, 2) },
            Conflict::Type { ours: ("a".into(), 1), theirs: ("b".into(), 2) },
            Conflict::Deleted { by: Side::Theirs, spared: Vec::new() },
            Conflict::Deleted { by: Side::Ours, spared: vec![spared] },
        ];
        assert_eq!(Conflict::read_all(&Conflict::write_all(&conflicts)), Some(conflicts));
    }
}
