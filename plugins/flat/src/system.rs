//! 2D play as a system of play mode.

use maquette_sdk::pack::names::effect;
use maquette_sdk::play::{Controls, System};
use maquette_sdk::prelude::*;
use maquette_tiles::schema;

use crate::character::Character;
use crate::parts::{SIDE_VIEW, TOP_DOWN, is_of};
use crate::surroundings::Extent;

/// What the player weighs, for an impulse.
const PLAYER_MASS: f64 = 70.0;
/// A scene that has one of these is played in 3D, even if it has a map.
const PLAYER_START: &str = "physics.player";
/// What maps from other tools call the place where the player begins.
const START_NAMES: [&str; 3] = ["start", "player", "spawn"];

#[derive(Default)]
pub struct FlatPlay(Option<Character>);

impl System for FlatPlay {
    fn start(&mut self, editor: Editor<'_>) -> Result {
        let Some(status) = editor.play_status().filter(|status| status.player.is_none()) else { return Ok(()) };
        let types = [TOP_DOWN, SIDE_VIEW, schema::MAP, PLAYER_START];
        let found: Vec<Id> =
            editor.descendants(None).into_iter().filter(|&id| is_of(editor.object(id), &types)).collect();
        let first = |types: &[&str]| found.iter().copied().find(|&id| is_of(editor.object(id), types));
        let eye = status.eye.position.truncate();
        let id = match (first(&[TOP_DOWN, SIDE_VIEW]), first(&[schema::MAP]), first(&[PLAYER_START])) {
            (Some(id), ..) => id,
            (None, Some(map), None) if status.watched || status.from_eye => {
                let position = usual_start(editor, map, &found, eye)?.extend(0.0).into();
                editor.create(TOP_DOWN, None, &[(names::NAME, "Player".into()), (names::POSITION, position)])?
            }
            _ => return Ok(()),
        };
        let character = editor.object(id);
        if status.from_eye {
            editor.set(&[id], names::POSITION, eye.extend(character.pose(Space::World).position.z), Space::World)?;
        }
        let hint = match is_of(character, &[SIDE_VIEW]) {
            true => "A and D or the arrows run, Space jumps, Down and Space drop, E uses",
            false => "WASD or the arrows walk, E uses",
        };
        editor.set_controls(Controls { free_pointer: true, hint: hint.into() })?;
        self.0 = Some(Character::new(character)?);
        editor.set_player(id)
    }

    fn tick(&mut self, editor: Editor<'_>, seconds: f64, changes: Changes<'_>) -> Result {
        self.0.take_if(|character| editor.object(character.id).info().is_none());
        self.0.as_mut().map_or(Ok(()), |character| character.tick(editor, seconds, changes))
    }

    fn effect(&mut self, _: Editor<'_>, name: &str, details: &Value, _: Option<Id>) -> Result {
        let Some(character) = &mut self.0 else { return Ok(()) };
        let vector = |name| details.entry(name).and_then(Value::to::<DVec3>).map(DVec3::truncate);
        match name {
            effect::WALK => character.goal = vector("to"),
            effect::CHECKPOINT => character.remember_place(),
            effect::PUSH if details.entry("object").and_then(Value::to) == Some(character.id) => {
                let impulse = vector("impulse").unwrap_or_default();
                character.jumper.iter_mut().for_each(|jumper| jumper.launch(impulse / PLAYER_MASS));
            }
            _ => {}
        }
        Ok(())
    }

    fn stop(&mut self) {
        self.0 = None;
    }
}

/// Where the map says that the player starts, or else where the designer is looking, if that is at one of `maps`.
fn usual_start(editor: Editor<'_>, map: Id, maps: &[Id], eye: DVec2) -> Result<DVec2> {
    let is_start = |object: &Object<'_>| {
        let is_named = |name: Text| START_NAMES.iter().any(|start| name.eq_ignore_ascii_case(start));
        is_of(*object, &[schema::SHAPE, schema::SPRITE]) && (is_named(object.text("class")) || is_named(object.name()))
    };
    if let Some(start) = editor.descendants(None).into_iter().map(|id| editor.object(id)).find(is_start) {
        return Ok(start.pose(Space::World).position.truncate());
    }
    let extents: Vec<_> = maps.iter().map(|&id| Extent::of(editor, id)).collect::<Result<_>>()?;
    let is_over_a_map = extents.iter().flatten().any(|map| map.area.holds(eye));
    Ok(Extent::of(editor, map)?.filter(|_| !is_over_a_map).map_or(eye, |map| map.area.centre()))
}
