//! A running level's objects and their properties.

use std::collections::BTreeMap;

use maquette_model::glam::DVec3;
use maquette_model::{Id, Key, Pose, Record, Value, World, names};

use crate::{Error, Fault, Game, Result};

impl Game {
    /// Every object as it is now. The parts of prefabs are ordinary objects in it.
    pub fn world(&self) -> &World {
        self.scene().world()
    }

    /// Every object, each before its children.
    pub fn objects(&self) -> impl Iterator<Item = &Record> {
        self.world().descendants(None)
    }

    /// The first object of this name.
    pub fn find(&self, name: &str) -> Option<Id> {
        self.objects().find(|record| record.name() == name).map(|record| record.id)
    }

    /// The level's player start. If it has none, one is added at the origin, except for a replay.
    pub fn player(&self) -> Option<Id> {
        self.scene().player()
    }

    /// An object's name, which may be empty.
    pub fn name(&self, object: Id) -> &str {
        self.world().record(object).map_or("", Record::name)
    }

    /// A property, or its type's default, if it is of this kind: `game.get::<f64>(door, "travel_time")`.
    pub fn get<T: for<'a> TryFrom<&'a Value>>(&self, object: Id, property: &str) -> Option<T> {
        self.value(object, property)?.to()
    }

    /// The same, of any kind.
    pub fn value(&self, object: Id, property: &str) -> Option<&Value> {
        self.scene().get(object, property)
    }

    /// All of an object's properties, defaults included.
    pub fn properties(&self, object: Id) -> BTreeMap<Key, &Value> {
        let record = self.world().record(object);
        let defaults = record.and_then(|record| self.world().declaration(record.type_id)).map(|one| &one.defaults);
        defaults.into_iter().chain(record.map(|record| &record.properties)).flat_map(|all| all.iter()).collect()
    }

    /// Asks a query about an object, such as the `height` of terrain. `None` if nothing answers, or there is nothing
    /// to say.
    pub fn ask(&self, object: Id, query: &str, arguments: &[(&str, Value)]) -> Result<Option<Value>> {
        self.scene().ask(object, query, arguments).map_err(|message| Error { fault: Fault::Refused, message })
    }

    /// Where an object is in the world.
    pub fn pose(&self, object: Id) -> Option<Pose> {
        self.world().record(object).map(|record| self.world().world_pose(record))
    }

    /// Puts an object at a place in the world, whatever it is inside.
    pub fn move_to(&mut self, object: Id, position: DVec3) -> Result {
        let refusal = |cause: maquette_model::EditError| Error { fault: Fault::Refused, message: cause.to_string() };
        let parent = self.world().require(object).map_err(refusal)?.parent;
        self.set(object, names::POSITION, self.world().world_from_local(parent).inverse().transform_point3(position))
    }
}
