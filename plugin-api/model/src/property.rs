//! How a plugin describes one property to the editor.

use std::ops::RangeInclusive;

use glam::{DQuat, DVec3};

use crate::{Colour, Key, Text, Value};

/// A property of a type: its default, which also gives its kind, and how to edit it.
#[derive(Clone, PartialEq, Debug)]
pub struct Property {
    /// The name that files and `get` use.
    pub name: Key,
    /// The value of an object that stores none.
    pub default: Value,
    /// A sentence for the tooltip.
    pub help: Text,
    /// Shown after a number, such as `m` or `s`.
    pub unit: Text,
    /// The least and greatest number allowed. Infinite where there is no bound.
    pub range: (f64, f64),
    /// If not empty, the only texts allowed.
    pub choices: Vec<Text>,
    /// For an asset, what it must be, such as `model`.
    pub asset_kind: Text,
    /// Dropping an asset of `asset_kind` into a viewport creates an object of this type with the asset here.
    pub takes_drops: bool,
    /// The type computes it. It is never stored, and cannot be set unless the type handles that.
    pub computed: bool,
    /// It is left out of the properties panel.
    pub hidden: bool,
    /// Its text divides the type into classes, which are shown, hidden and grouped apart.
    pub classifies: bool,
    /// The objects that it refers to may be deleted, and that is no problem.
    pub weak: bool,
    /// It refers to a sibling, and deleting that in the editor deletes this object too.
    pub tied: bool,
    /// Other values are measured by it, as heights are by a resolution, and the type's `set` restates them. If one
    /// side of a merge changes it, the editor sets it on the other side too.
    pub measures: bool,
    /// It tells the object from its siblings of the same type. If both sides of a merge add one with the same values
    /// in all such properties, they have added the same object.
    pub identifies: bool,
    /// The id of a plugin's editor to use instead of the usual one for its kind.
    pub editor: Text,
    /// Another property of the type, and the texts that it must hold for this one to be shown.
    pub shown_when: Option<(Text, Vec<Text>)>,
}

impl Property {
    /// A property of whatever kind `default` is.
    pub fn new(name: &str, default: impl Into<Value>) -> Self {
        Self {
            name: name.into(),
            default: default.into(),
            help: Text::default(),
            unit: Text::default(),
            range: (f64::NEG_INFINITY, f64::INFINITY),
            choices: Vec::new(),
            asset_kind: Text::default(),
            takes_drops: false,
            computed: false,
            hidden: false,
            classifies: false,
            weak: false,
            tied: false,
            measures: false,
            identifies: false,
            editor: Text::default(),
            shown_when: None,
        }
    }

    /// A yes or no.
    pub fn bool(name: &str, default: bool) -> Self {
        Self::new(name, default)
    }

    /// A whole number.
    pub fn int(name: &str, default: i64) -> Self {
        Self::new(name, default)
    }

    /// A number.
    pub fn number(name: &str, default: f64) -> Self {
        Self::new(name, default)
    }

    /// Free text.
    pub fn text(name: &str, default: &str) -> Self {
        Self::new(name, default)
    }

    /// One of `choices`, of which the first is the default.
    pub fn choice(name: &str, choices: &[&str]) -> Self {
        let default = choices.first().copied().unwrap_or_default();
        Self { choices: choices.iter().map(Text::new).collect(), ..Self::new(name, default) }
    }

    /// Three numbers.
    pub fn vec3(name: &str, default: DVec3) -> Self {
        Self::new(name, default)
    }

    /// A rotation, shown in degrees.
    pub fn rotation(name: &str) -> Self {
        Self::new(name, DQuat::IDENTITY)
    }

    /// A colour.
    pub fn colour(name: &str, default: Colour) -> Self {
        Self::new(name, default)
    }

    /// A reference to another object, empty at first.
    pub fn object(name: &str) -> Self {
        Self::new(name, Value::Object(None))
    }

    /// A reference to an asset of `asset_kind`, such as `model`.
    pub fn asset(name: &str, asset_kind: &str, default: &str) -> Self {
        Self { asset_kind: asset_kind.into(), ..Self::new(name, Value::asset(default)) }
    }

    /// Sets the tooltip.
    pub fn help(self, help: &str) -> Self {
        Self { help: help.into(), ..self }
    }

    /// Sets the unit.
    pub fn unit(self, unit: &str) -> Self {
        Self { unit: unit.into(), ..self }
    }

    /// Bounds a number, or each number of a vector.
    pub fn range(self, range: RangeInclusive<f64>) -> Self {
        Self { range: range.into_inner(), ..self }
    }

    /// Bounds a number from below only.
    pub fn at_least(self, least: f64) -> Self {
        self.range(least..=f64::INFINITY)
    }

    /// See the field of this name.
    pub fn takes_drops(self) -> Self {
        Self { takes_drops: true, ..self }
    }

    /// See the field of this name.
    pub fn computed(self) -> Self {
        Self { computed: true, ..self }
    }

    /// Has the object deleted along with the sibling that this refers to, as a wire is with its node.
    pub fn tied(self) -> Self {
        Self { tied: true, ..self }
    }

    /// See the field of this name.
    pub fn classifies(self) -> Self {
        Self { classifies: true, ..self }
    }

    /// See the field of this name.
    pub fn weak(self) -> Self {
        Self { weak: true, ..self }
    }

    /// See the field of this name.
    pub fn measures(self) -> Self {
        Self { measures: true, ..self }
    }

    /// See the field of this name.
    pub fn identifies(self) -> Self {
        Self { identifies: true, ..self }
    }

    /// See the field of this name.
    pub fn hidden(self) -> Self {
        Self { hidden: true, ..self }
    }

    /// See the field of this name.
    pub fn editor(self, editor: &str) -> Self {
        Self { editor: editor.into(), ..self }
    }

    /// Shows it only while the property `other` is one of `choices`.
    pub fn shown_when(self, other: &str, choices: &[&str]) -> Self {
        Self { shown_when: Some((other.into(), choices.iter().map(Text::new).collect())), ..self }
    }

    /// The name as a label: `travel_time` becomes `Travel time`, and so does `dungeon.door/travel_time`.
    pub fn label(&self) -> String {
        let name = crate::component::split(&self.name).map_or(self.name.as_str(), |(_, member)| member);
        let is_initials = |word: &str| ["ai", "hp", "id", "ui", "uv"].contains(&word);
        let words: Vec<String> =
            name.split('_').map(|word| if is_initials(word) { word.to_uppercase() } else { word.into() }).collect();
        let words = words.join(" ");
        let mut letters = words.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    }
}
