//! Runs a Maquette level and its logic in Bevy.
//!
//! Add [`MaquettePlugin`], and insert a [`Game`] as non-send data. Each object is then an entity with a
//! [`LevelObject`], a `Name`, a `Transform` and its parent. Logic moves, spawns and despawns them, and hears when the
//! game moves or despawns one. Everything else goes through `NonSendMut<Game>` and [`LevelEvent`].
//!
//! ```no_run
//! use bevy_maquette::{Game, MaquettePlugin};
//!
//! let mut app = bevy_app::App::new();
//! app.add_plugins((bevy_time::TimePlugin, MaquettePlugin)).insert_non_send(Game::open("level.mqb")?);
//! # Ok::<(), bevy_maquette::maquette_game::Error>(())
//! ```

mod entities;
mod poses;

use bevy_app::{App, FixedPostUpdate, Plugin, PreUpdate};
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};
pub use entities::{LevelEntities, LevelObject};
pub use maquette_game::{self, Event, Game, Input, Setup};
pub use poses::transform_of;

/// Ticks the [`Game`], if there is one, after each `FixedUpdate`. It sets the fixed time step to logic's.
pub struct MaquettePlugin;

impl Plugin for MaquettePlugin {
    fn build(&self, app: &mut App) {
        app.insert_resource(Time::<Fixed>::from_hz(maquette_game::TICK_RATE.into()))
            .init_resource::<LevelEntities>()
            .add_message::<LevelEvent>()
            .add_observer(entities::note_despawn)
            .add_systems(PreUpdate, entities::mirror.in_set(LevelSystems))
            .add_systems(FixedPostUpdate, (poses::write_back, tick, entities::mirror).chain().in_set(LevelSystems));
    }
}

/// The plugin's systems, for ordering. Physics that runs in `FixedPostUpdate` should come before them.
#[derive(SystemSet, Clone, PartialEq, Eq, Hash, Debug)]
pub struct LevelSystems;

/// Something that the level has done, such as asking for a sound. The entities already show it.
#[derive(Message, Clone, Debug)]
pub struct LevelEvent(pub Event);

fn tick(game: Option<NonSendMut<Game>>, mut entities: ResMut<LevelEntities>) {
    let Some(mut game) = game else { return };
    entities.despawned.drain(..).for_each(|id| game.input(Input::Remove(id)));
    game.tick();
}
