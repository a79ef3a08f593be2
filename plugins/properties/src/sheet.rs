//! What the panel shows of the selection. It is read when the scene changes, not on each frame.

use maquette_sdk::model::conflict::{self, Conflict};
use maquette_sdk::prelude::*;
use maquette_sdk::{ObjectInfo, PropertyInfo};

use crate::change::differences;
use crate::prefab::Source;

/// How many of the selected objects are compared to find values that differ.
pub const COMPARED: usize = 1000;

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
    /// Whether the object is a part of a prefab.
    pub in_prefab: bool,
    /// Whether it departs from the prefab here.
    pub overridden: bool,
    /// In which axes the objects' values differ.
    pub mixed: [bool; 3],
}

impl Field {
    /// What taking away the object's own value is called.
    pub fn undoing(&self) -> &'static str {
        match self.part {
            _ if self.in_prefab => "Revert",
            Part::Custom => "Remove",
            _ => "Reset",
        }
    }
}

/// The properties of the object that was selected last.
pub struct Sheet {
    pub info: ObjectInfo,
    pub fields: Vec<Field>,
    pub conflicted: bool,
    pub source: Option<Source>,
}

impl Sheet {
    pub fn read(editor: Editor<'_>, selection: &[Id], space: Space) -> Option<Self> {
        let (&last, others) = selection.split_last()?;
        let (object, info) = (editor.object(last), editor.object(last).info()?);
        let others = &others[selection.len().saturating_sub(COMPARED)..];
        // A value that is not a list of conflicts stays in sight, so that it can be removed.
        let conflicted = object.value(conflict::PROPERTY).is_some_and(|value| Conflict::read_all(&value).is_some());
        let mut components = 0_usize;
        let field = |PropertyInfo { property, stored, custom, component, .. }| {
            components += usize::from(component);
            let value = object.value_in(&property.name, None, space)?;
            let theirs = |&id| editor.object(id).value_in(&property.name, Some(value.kind()), space);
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
            let compared = others.iter().filter_map(theirs).map(|theirs| differences(&value, &theirs));
            let mixed = compared.fold([false; 3], |all, one| [0, 1, 2].map(|axis| all[axis] || one[axis]));
            let (overridden, stored) = (stored && info.part, !property.computed && (stored || mixed.contains(&true)));
            Some(Field { part, stored, in_prefab: info.part, overridden, mixed, property, value })
        };
        let fields = object.properties().into_iter().filter_map(field).collect();
        Some(Self { source: Source::read(object, &info), info, fields, conflicted })
    }

    pub fn part(&self, part: Part) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(move |field| field.part == part)
    }
}
