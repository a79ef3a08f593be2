//! Entities follow the level, and the level follows its entities.

#![allow(clippy::unwrap_used, reason = "a test's own set-up may panic")]

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_maquette::{Game, Input, LevelEntities, LevelObject, MaquettePlugin};
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::components::Transform;

const LEVEL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../level/levels/vault.mq.json");

fn app() -> App {
    let mut app = App::new();
    app.add_plugins((TimePlugin, MaquettePlugin)).insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    app.update();
    app.insert_non_send(Game::open(LEVEL).unwrap());
    run(&mut app, 1);
    app
}

fn game(app: &App) -> &Game {
    app.world().non_send()
}

fn entity(app: &App, name: &str) -> Entity {
    app.world().resource::<LevelEntities>().get(game(app).find(name).unwrap()).unwrap()
}

/// Afterwards there must be one entity for each object, with its name, parent and pose.
fn run(app: &mut App, ticks: usize) {
    (0..ticks).for_each(|_| app.update());
    let count = app.world_mut().query::<&LevelObject>().iter(app.world()).count();
    assert_eq!(count, game(app).world().len());
    let entities = app.world().resource::<LevelEntities>();
    for record in game(app).objects() {
        let entity = app.world().entity(entities.get(record.id).unwrap());
        assert_eq!(entity.get::<Name>().unwrap().as_str(), record.name());
        assert_eq!(entity.get().map(ChildOf::parent), record.parent.and_then(|parent| entities.get(parent)));
        assert_eq!(entity.get(), Some(&bevy_maquette::transform_of(game(app).world().local_pose(record))));
    }
}

#[test]
fn logic_moves_and_spawns_entities() {
    let mut app = app();
    let (lever, before) = (game(&app).find("Lever").unwrap(), game(&app).world().len());
    app.world_mut().non_send_mut::<Game>().input(Input::Use { object: lever, user: None });
    run(&mut app, 70);
    assert_eq!(app.world().get::<Transform>(entity(&app, "Gate")).unwrap().translation.z, -2.0);
    assert!(game(&app).world().len() > before && game(&app).find("Prize").is_some());
}

#[test]
fn the_level_hears_of_an_entity_that_is_moved_or_despawned() {
    let mut app = app();
    let (player, hoard) = (entity(&app, "Player"), entity(&app, "Hoard"));
    app.world_mut().get_mut::<Transform>(player).unwrap().translation.x = 2.5;
    app.world_mut().despawn(hoard);
    run(&mut app, 1);
    assert_eq!(game(&app).pose(game(&app).player().unwrap()).unwrap().position.x, 2.5);
    assert_eq!(game(&app).find("Gem"), None);
}

#[test]
fn another_game_replaces_every_entity() {
    let mut app = app();
    let old = entity(&app, "Gate");
    app.insert_non_send(Game::open(LEVEL).unwrap());
    run(&mut app, 2);
    assert!(app.world().get_entity(old).is_err() && game(&app).find("Gate").is_some());
}
