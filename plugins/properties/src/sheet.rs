//! What the panel shows of the selection. It is read when the scene changes, not on each frame.

use maquette_sdk::model::conflict::{self, Conflict};
use maquette_sdk::prelude::*;
use maquette_sdk::{ObjectInfo, PropertyInfo};

/// How many of the selected objects are compared to find values that differ.
const COMPARED: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Name,
    Pose,
    Declared,
    /// The property that marks the component with this index.
    Marker(usize),
    Member(usize),
    Custom,
}

pub struct Field {
    pub part: Part,
    pub property: Property,
    pub value: Value,
    /// Whether any of the objects has a value of its own.
    pub stored: bool,
    /// Whether the objects' values differ.
    pub mixed: bool,
}

/// The properties of the object that was selected last.
pub struct Sheet {
    pub info: ObjectInfo,
    pub fields: Vec<Field>,
    pub conflicted: bool,
}

impl Sheet {
    pub fn read(editor: Editor<'_>, selection: &[Id], space: Space) -> Option<Self> {
        let (&last, others) = selection.split_last()?;
        let object = editor.object(last);
        let others = &others[others.len().saturating_sub(COMPARED)..];
        // A value that is not a list of conflicts stays in sight, so that it can be removed.
        let conflicted = object.value(conflict::PROPERTY).is_some_and(|value| Conflict::read_all(&value).is_some());
        let mut components = 0_usize;
        let field = |PropertyInfo { property, stored, custom, component }| {
            components += usize::from(component);
            let value = object.value_in(&property.name, None, space)?;
            let theirs = |&id| editor.object(id).value_in(&property.name, Some(value.kind()), space);
            let mixed = others.iter().filter_map(theirs).any(|theirs| theirs != value);
            let part = match property.name.as_str() {
                conflict::PROPERTY if conflicted => return None,
                _ if property.hidden => return None,
                names::NAME if value.kind() == Kind::Text => Part::Name,
                _ if custom => Part::Custom,
                _ if component => Part::Marker(components - 1),
                _ if components > 0 => Part::Member(components - 1),
                names::POSITION | names::ROTATION | names::SCALE => Part::Pose,
                _ => Part::Declared,
            };
            Some(Field { part, stored: !property.computed && (stored || mixed), mixed, property, value })
        };
        Some(Self {
            info: object.info()?,
            fields: object.properties().into_iter().filter_map(field).collect(),
            conflicted,
        })
    }

    pub fn part(&self, part: Part) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(move |field| field.part == part)
    }
}
