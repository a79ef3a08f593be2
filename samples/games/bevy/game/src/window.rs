//! The window: keys go to logic, and the level's entities get something to look at.

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy_maquette::maquette_game::model::{Colour, Text};
use bevy_maquette::maquette_game::{Id, PLAYER, Value};
use bevy_maquette::{Event, Game, Input, LevelEntities, LevelEvent, LevelObject};

use crate::{News, player};

/// Logic's name for each key. The arrows walk.
const KEYS: [(&str, [KeyCode; 2]); 5] = [
    ("W", [KeyCode::KeyW, KeyCode::ArrowUp]),
    ("A", [KeyCode::KeyA, KeyCode::ArrowLeft]),
    ("S", [KeyCode::KeyS, KeyCode::ArrowDown]),
    ("D", [KeyCode::KeyD, KeyCode::ArrowRight]),
    ("E", [KeyCode::KeyE, KeyCode::Enter]),
];

pub fn add(app: &mut App) {
    app.add_plugins(DefaultPlugins).register_required_components::<LevelObject, Visibility>();
    app.insert_resource(ClearColor(Color::srgb(0.08, 0.09, 0.11)));
    app.add_systems(Startup, add_camera).add_systems(Update, (send_keys, dress, show_hud));
}

fn add_camera(mut commands: Commands) {
    let above = Transform::from_xyz(0.0, 17.0, 8.0).looking_at(Vec3::ZERO, Vec3::Y);
    // The usual tone mapping needs tables that this small build leaves out.
    commands.spawn((Camera3d::default(), Tonemapping::None, above));
}

fn send_keys(keys: Res<ButtonInput<KeyCode>>, mut game: NonSendMut<Game>, mut exit: MessageWriter<AppExit>) {
    for (name, codes) in KEYS {
        if keys.any_just_pressed(codes) || keys.any_just_released(codes) {
            game.input(Input::Key { name: name.into(), down: keys.any_pressed(codes) });
        }
    }
    if keys.just_pressed(KeyCode::Escape) {
        exit.write(AppExit::Success);
    }
}

/// The plugin knows no type. This is where a game says what each of its own looks like.
fn dress(
    mut events: MessageReader<LevelEvent>,
    entities: Res<LevelEntities>,
    objects: Query<(Entity, &LevelObject)>,
    game: NonSend<Game>,
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let undressed = events.read().filter_map(|LevelEvent(event)| match *event {
        Event::Created(object) => entities.get(object),
        Event::Changed { object, property, .. } if ["colour", "mesh"].contains(&&*property) => entities.get(object),
        _ => None,
    });
    for (entity, object) in objects.iter_many(undressed) {
        let [r, g, b, a] = game.get(object.id, "colour").unwrap_or(Colour::WHITE).0.map(|part| part as f32);
        let (color, mut entity) = (Color::srgba(r, g, b, a), commands.entity(entity));
        let mesh = match (object.type_id, game.value(object.id, "mesh").and_then(Value::as_str)) {
            ("core.mesh", Some("builtin:sphere")) => Mesh::from(Sphere::new(0.5)),
            ("core.mesh", _) => Mesh::from(Cuboid::default()),
            (PLAYER, _) => {
                let figure = Capsule3d::new(player::RADIUS, player::HEIGHT - 2.0 * player::RADIUS);
                Mesh::from(figure).translated_by(Vec3::Y * player::HEIGHT / 2.0)
            }
            ("core.light", _) => {
                entity.insert(DirectionalLight { color, illuminance: 3000.0, ..default() });
                continue;
            }
            _ => continue,
        };
        entity.insert((Mesh3d(meshes.add(mesh)), MeshMaterial3d(materials.add(color))));
    }
}

/// The HUD is in the title, which spares the build Bevy's text and UI.
fn show_hud(game: NonSend<Game>, news: Res<News>, objects: Query<&LevelObject>, mut window: Single<&mut Window>) {
    let spell = |id| {
        let (text, property) = (game.get::<Text>(id, "text")?, game.get::<Text>(id, "property")?);
        let bound = game.get::<Id>(id, "source").and_then(|source| game.get::<f64>(source, &property));
        Some(text.replace("{}", &bound.unwrap_or_default().to_string()))
    };
    let shown = objects.iter().filter(|one| one.type_id == "hud.text" && game.get(one.id, "visible") == Some(true));
    let parts: Vec<String> = shown.filter_map(|one| spell(one.id)).chain([news.0.clone()]).collect();
    let title = format!("{} | WASD walks, E uses, Escape quits", parts.join(" | "));
    if window.title != title {
        window.title = title;
    }
}
