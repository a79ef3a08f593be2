//! Keeps an entity for each of the level's objects.

use std::collections::HashMap;

use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use maquette_game::model::names;
use maquette_game::{Event, Game, Id};

use crate::{LevelEvent, poses};

/// Marks the entity of one of the level's objects. `game.get(object.id, "name")` gives its properties.
#[derive(Component, Clone, Debug)]
pub struct LevelObject {
    /// Its id in the level.
    pub id: Id,
    /// Such as `core.mesh`.
    pub type_id: &'static str,
    /// The transform that the level knows of. Any other is the game's doing.
    pub(crate) agreed: Transform,
}

/// Finds the entity of an object.
#[derive(Resource, Default, Debug)]
pub struct LevelEntities {
    by_id: HashMap<Id, Entity>,
    /// By the game, since the last tick.
    pub(crate) despawned: Vec<Id>,
}

impl LevelEntities {
    /// The entity of an object that is still there.
    pub fn get(&self, object: Id) -> Option<Entity> {
        self.by_id.get(&object).copied()
    }
}

pub(crate) fn note_despawn(
    gone: On<Remove, LevelObject>,
    objects: Query<&LevelObject>,
    mut all: ResMut<LevelEntities>,
) {
    // What logic removes has left the map already.
    if let Some(object) = objects.get(gone.entity).ok().filter(|object| all.get(object.id) == Some(gone.entity)) {
        all.by_id.remove(&object.id);
        all.despawned.push(object.id);
    }
}

pub(crate) fn mirror(
    game: Option<NonSendMut<Game>>,
    mut entities: ResMut<LevelEntities>,
    mut commands: Commands,
    mut messages: MessageWriter<LevelEvent>,
) {
    let Some(mut game) = game else { return };
    let events = game.take_events();
    // Events from before the last start are of objects that the game no longer has.
    let start = events.iter().rposition(|event| *event == Event::Started).unwrap_or(0);
    for event in &events[start..] {
        match *event {
            Event::Started => {
                entities.despawned.clear();
                entities.by_id.drain().for_each(|(_, entity)| commands.entity(entity).try_despawn());
            }
            Event::Created(id) => {
                let Some(record) = game.world().record(id) else { continue };
                let mut entity = commands.spawn((placed(&game, record), Name::new(record.name().to_owned())));
                if let Some(parent) = record.parent.and_then(|parent| entities.get(parent)) {
                    entity.insert(ChildOf(parent));
                }
                entities.by_id.insert(id, entity.id());
            }
            Event::Removed(id) => entities.by_id.remove(&id).into_iter().for_each(|entity| {
                commands.entity(entity).try_despawn();
            }),
            Event::Changed { object, property, .. } => {
                let Some((entity, record)) = entities.get(object).zip(game.world().record(object)) else { continue };
                match property.as_str() {
                    names::POSITION | names::ROTATION | names::SCALE => {
                        commands.entity(entity).try_insert(placed(&game, record));
                    }
                    names::NAME => _ = commands.entity(entity).try_insert(Name::new(record.name().to_owned())),
                    _ => {}
                }
            }
            _ => {}
        }
    }
    messages.write_batch(events.into_iter().map(LevelEvent));
}

fn placed(game: &Game, record: &maquette_game::model::Record) -> (LevelObject, Transform) {
    let agreed = poses::transform_of(game.world().local_pose(record));
    (LevelObject { id: record.id, type_id: record.type_id.as_str(), agreed }, agreed)
}
