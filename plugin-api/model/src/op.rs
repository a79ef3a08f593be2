//! The five operations that change a world.

use crate::{Id, Key, Order, Record, Value, ValueError, limits};

/// One change, as plain data. [`crate::World::apply`] returns its inverse.
#[derive(Clone, PartialEq, Eq, Debug)]
#[expect(missing_docs, reason = "the fields are those of `Record`")]
pub enum Op {
    /// Adds an object.
    Create(Box<Record>),
    /// Removes an object that has no children.
    Delete(Id),
    /// Stores a value, or removes it for `None`.
    Set { id: Id, name: Key, value: Option<Value> },
    /// Changes an object's place in the tree.
    Move { id: Id, parent: Option<Id>, order: Order },
    /// Changes an object's type, or the version of it.
    Retype { id: Id, type_id: Key, version: u32 },
}

impl Op {
    /// The object that it changes.
    pub fn id(&self) -> Id {
        match self {
            Self::Create(record) => record.id,
            Self::Delete(id) | Self::Set { id, .. } | Self::Move { id, .. } | Self::Retype { id, .. } => *id,
        }
    }

    /// Roughly the memory that it takes.
    pub fn bytes(&self) -> usize {
        let entry = |(_, value): (Key, &Value)| size_of::<(Key, Value)>() + value.heap_bytes();
        size_of::<Self>()
            + match self {
                Self::Create(record) => size_of::<Record>() + record.properties.iter().map(entry).sum::<usize>(),
                Self::Set { value: Some(value), .. } => value.heap_bytes(),
                _ => 0,
            }
    }

    /// Roughly the memory that it takes beyond what it shares with `inverse`, such as the rest of a painted blob.
    pub fn bytes_beside(&self, inverse: &Self) -> usize {
        match (self, inverse) {
            (Self::Set { value: Some(Value::Blob(own)), .. }, Self::Set { value: Some(Value::Blob(other)), .. }) => {
                size_of::<Self>() + own.chunks.bytes_beside(&other.chunks)
            }
            _ => self.bytes(),
        }
    }

    /// Applies [`Value::replace_leaves`] to every value that it carries.
    pub fn replace_leaves(&mut self, replace: &mut impl FnMut(&Value) -> Option<Value>) {
        match self {
            Self::Create(record) => record.properties.replace_leaves(replace),
            Self::Set { value: Some(value), .. } => {
                if let Some(new) = value.replace_leaves(replace) {
                    *value = new;
                }
            }
            _ => {}
        }
    }
}

/// Why a change was refused. The world is as it was.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
#[non_exhaustive]
pub enum EditError {
    #[error("there is no object {0}")]
    NoObject(Id),
    #[error("there is already an object {0}")]
    IdTaken(Id),
    #[error("object {0} still has children")]
    HasChildren(Id),
    #[error("an object cannot be put inside itself or one of its own children")]
    Cycle,
    #[error("object {0}: objects may be nested at most {limit} deep", limit = limits::TREE_DEPTH)]
    TooDeep(Id),
    #[error("a scene may hold at most {} objects", limits::OBJECTS)]
    TooManyObjects,
    #[error("a scene may use at most {} types", limits::TYPES)]
    TooManyTypes,
    #[error("an object may have at most {} properties", limits::PROPERTIES)]
    TooManyProperties,
    #[error("the name of a type or property must be 1 to {} bytes long", limits::NAME_BYTES)]
    BadName,
    #[error("property {name:?}: {cause}")]
    BadValue { name: Key, cause: ValueError },
    #[error("the parent is scaled to zero, so nothing inside it can be placed in world space")]
    FlatParent,
    #[error(
        "{0} is a part of a prefab, so its place in the tree is fixed and nothing can be put inside it. Edit the \
         prefab, or unpack it"
    )]
    Part(String),
}
