//! What a scene carries about each type that it uses.

use crate::record::validate_name;
use crate::{EditError, Key, Properties, Property, Value};

/// A type's properties, as their defaults, and the facts that a tool needs to treat them rightly with no plugin.
///
/// A default's kind is its property's kind. Labels, ranges and help stay in the plugin, so that rewording them changes
/// no scene.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Declaration {
    /// The type's id, such as `core.mesh`.
    pub type_id: Key,
    /// The version that these defaults belong to.
    pub version: u32,
    /// The value of each property that a record leaves out.
    pub defaults: Properties,
    /// Values by the name of a fact. Each [`Fact`] lists the properties that it is true of. Any other name is from a
    /// later version, and is kept whatever it holds.
    pub facts: Properties,
}

/// What a scene can say about a property. Each stores the [`Property`] field of its name.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Fact {
    /// [`Property::identifies`](field@Property::identifies).
    Identifies,
    /// [`Property::measures`](field@Property::measures).
    Measures,
    /// [`Property::tied`](field@Property::tied).
    Tied,
    /// [`Property::weak`](field@Property::weak).
    Weak,
}

impl Fact {
    const ALL: [Self; 4] = [Self::Identifies, Self::Measures, Self::Tied, Self::Weak];

    /// Its name in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Identifies => "identifies",
            Self::Measures => "measures",
            Self::Tied => "tied",
            Self::Weak => "weak",
        }
    }

    fn is_true_of(self, property: &Property) -> bool {
        match self {
            Self::Identifies => property.identifies,
            Self::Measures => property.measures,
            Self::Tied => property.tied,
            Self::Weak => property.weak,
        }
    }
}

impl Declaration {
    /// A type with these defaults and no facts.
    pub fn new(type_id: impl Into<Key>, version: u32, defaults: Properties) -> Self {
        Self { type_id: type_id.into(), version, defaults, facts: Properties::default() }
    }

    /// A type with these properties. A computed one is never stored, so it is left out.
    pub fn of(type_id: impl Into<Key>, version: u32, properties: &[Property]) -> Self {
        let stored = || properties.iter().filter(|property| !property.computed);
        let facts = Fact::ALL.into_iter().filter_map(|fact| {
            let names = Vec::from_iter(stored().filter(|one| fact.is_true_of(one)).map(|one| one.name.as_str()));
            (!names.is_empty()).then(|| (fact.name(), Value::list(names)))
        });
        let defaults = stored().map(|property| (property.name, property.default.clone())).collect();
        Self { facts: facts.collect(), ..Self::new(type_id, version, defaults) }
    }

    /// The properties that a fact is true of.
    pub fn names(&self, fact: Fact) -> impl Iterator<Item = &str> {
        let items: &[Value] = if let Some(Value::List(items)) = self.facts.get(fact.name()) { items } else { &[] };
        items.iter().filter_map(Value::as_str)
    }

    /// Whether a fact is true of a property.
    pub fn says(&self, fact: Fact, property: &str) -> bool {
        self.names(fact).any(|name| name == property)
    }

    /// Adds the facts of `saved` that are no [`Fact`], if they are about the same version of the type.
    pub fn keep_later_facts(&mut self, saved: &Self) {
        let is_later = |name: Key| saved.version == self.version && Fact::ALL.iter().all(|fact| !name.is(fact.name()));
        for (name, value) in Vec::from_iter(saved.facts.iter().filter(|(name, _)| is_later(*name))) {
            self.facts.set(name, Some(value.clone()));
        }
    }

    /// Checks that every format can hold this declaration.
    pub fn validate(&self) -> Result<(), EditError> {
        validate_name(&self.type_id)?;
        self.defaults.validate()?;
        self.facts.validate()
    }
}
