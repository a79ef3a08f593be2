//! The kinds of value, and their names in files.

use std::fmt;
use std::sync::Arc;

use glam::{DQuat, DVec2, DVec3};

use crate::{Blob, Chunks, Colour, Text, Value};

/// Which variant a [`Value`] is.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[expect(missing_docs, reason = "each is the variant of `Value` with the same name")]
pub enum Kind {
    Bool,
    Int,
    Number,
    Text,
    Vec2,
    Vec3,
    Quat,
    Colour,
    Object,
    Asset,
    List,
    Map,
    Blob,
}

impl Kind {
    /// Every kind.
    pub const ALL: [Self; 13] = {
        use Kind::*;
        [Bool, Int, Number, Text, Vec2, Vec3, Quat, Colour, Object, Asset, List, Map, Blob]
    };

    /// The name that files and messages use.
    pub fn name(self) -> &'static str {
        ["bool", "int", "number", "text", "vec2", "vec3", "quat", "colour", "ref", "asset", "list", "map", "blob"]
            [self as usize]
    }

    /// The kind with this [`name`](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.name() == name)
    }

    /// The value that a new property of this kind starts with.
    pub fn blank(self) -> Value {
        match self {
            Self::Bool => Value::Bool(false),
            Self::Int => Value::Int(0),
            Self::Number => Value::Number(0.0),
            Self::Text => Value::Text(Text::default()),
            Self::Vec2 => Value::Vec2(DVec2::ZERO),
            Self::Vec3 => Value::Vec3(DVec3::ZERO),
            Self::Quat => Value::Quat(DQuat::IDENTITY),
            Self::Colour => Value::Colour(Colour::WHITE),
            Self::Object => Value::Object(None),
            Self::Asset => Value::Asset(Text::default()),
            Self::List => Value::List(Arc::default()),
            Self::Map => Value::Map(Arc::default()),
            Self::Blob => Value::Blob(Arc::new(Blob { element_size: 1, chunks: Chunks::new() })),
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
