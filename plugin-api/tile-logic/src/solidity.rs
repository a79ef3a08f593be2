//! What blocks and what does not: by the collider component, or by the habits of other editors' users.

use maquette_model::{Id, Value, names};
use maquette_tiles::{Source, schema};

use crate::records::Records;

/// The component whose `kind` is the name of a [`Solidity`].
pub const COLLIDER: &str = "flat.collider";

/// What a shape does to a character.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Solidity {
    /// Stops it.
    Solid,
    /// Stops it only from above.
    OneWay,
    /// Tells logic that it has entered or left.
    Trigger,
    /// Nothing.
    None,
}

impl Solidity {
    /// As they are stored and answered.
    pub const NAMES: [&str; 4] = ["solid", "one-way", "trigger", "none"];

    /// The one of this name.
    pub fn named(name: &str) -> Option<Self> {
        let at = Self::NAMES.iter().position(|own| *own == name)?;
        Some([Self::Solid, Self::OneWay, Self::Trigger, Self::None][at])
    }

    /// Its name.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// What a class, or the name of a layer or zone, suggests.
    fn suggested_by(word: &str) -> Option<Self> {
        let word: String = word.chars().filter(char::is_ascii_alphabetic).collect::<String>().to_lowercase();
        match word.trim_end_matches('s') {
            "solid" | "collision" | "collider" | "wall" | "obstacle" | "obstruction" => Some(Self::Solid),
            "oneway" | "onewayplatform" => Some(Self::OneWay),
            "trigger" | "ladder" => Some(Self::Trigger),
            _ => None,
        }
    }

    /// What something says of itself, by its class and its properties.
    pub(crate) fn claimed(class: &str, property: &dyn Fn(&str) -> Option<Value>) -> Option<Self> {
        let flag = |name: &str| property(name).and_then(|value| value.to::<bool>());
        let chosen = property("flat.collider/kind").and_then(|kind| Self::named(kind.as_str()?));
        let one_way =
            || ["one_way", "oneway", "oneWay"].into_iter().find_map(flag).filter(|&yes| yes).map(|_| Self::OneWay);
        let solid = || ["solid", "collides", "collidable", "collision"].into_iter().find_map(flag);
        let solid = || solid().map(|yes| if yes { Self::Solid } else { Self::Trigger });
        let body = || property("bodyType").filter(|body| body.as_str() == Some("static")).map(|_| Self::Solid);
        chosen.or_else(one_way).or_else(solid).or_else(body).or_else(|| Self::suggested_by(class))
    }
}

impl Records<'_, '_> {
    /// What one record says of itself.
    pub fn own_solidity(self, id: Id) -> Option<Solidity> {
        let goes_by_name =
            || self.type_of(id).is_some_and(|own| own == schema::ZONE || schema::LAYERS.contains(&&*own));
        // A zone of water is waded into, whatever its layer is called. A layer of water tiles may well be a barrier.
        let is_water = || self.is(id, schema::ZONE) && self.text(id, names::NAME).eq_ignore_ascii_case("water");
        let by_name = || Solidity::suggested_by(&self.text(id, names::NAME)).filter(|_| goes_by_name());
        Solidity::claimed(&self.text(id, "class"), &|name| self.value(id, name))
            .or_else(by_name)
            .or_else(|| is_water().then_some(Solidity::Trigger))
    }

    /// The same, or else what the nearest thing that it is inside says, short of the map.
    pub fn solidity(self, id: Id) -> Option<Solidity> {
        // Tiles that are grouped with zones only dress them, as LDtk's do. They share a name, and include shadows.
        let group = self.parent(id).filter(|&group| self.is(id, schema::TILE_LAYER) && self.is(group, schema::GROUP));
        if self.children(group).into_iter().any(|other| self.is(other, schema::ZONES)) {
            return Solidity::claimed("", &|name| self.value(id, name));
        }
        self.0.lineage(Some(id)).take_while(|&id| !self.is(id, schema::MAP)).find_map(|id| self.own_solidity(id))
    }
}
