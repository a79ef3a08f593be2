//! Physics as a system of play mode.

use maquette_sdk::model::glam::EulerRot;
use maquette_sdk::play::{Status, System};
use maquette_sdk::prelude::*;
use rapier3d::math::Vector;

use crate::bodies::Bodies;
use crate::character::Character;
use crate::contacts::Contacts;
use crate::parts::{BODY, EMBODIED, PLAYER, THIRD_PERSON};
use crate::shape;
use crate::space::narrow;

/// Metres. Well before this, a step is too small for the simulation's numbers to show.
const FARTHEST: DVec3 = DVec3::splat(1e12);

/// What the player weighs, for an impulse.
const PLAYER_MASS: f64 = 70.0;

#[derive(Default)]
pub struct Physics {
    /// `None` until something can move, so that a scene of logic alone pays for no colliders.
    bodies: Option<Bodies>,
    character: Option<Character>,
    contacts: Contacts,
}

impl System for Physics {
    fn is_fallback(&self) -> bool {
        true
    }

    /// Stands aside if the game has a player of its own.
    fn start(&mut self, editor: Editor<'_>) -> Result {
        let Some(status) = editor.play_status().filter(|status| status.player.is_none()) else { return Ok(()) };
        let placed = editor.descendants(None).into_iter().find(|&id| shape::is_player(editor.object(id)));
        let id = match placed {
            Some(id) => id,
            None if status.watched || status.from_eye => {
                editor.create(PLAYER, None, &[(names::NAME, "Player".into())])?
            }
            None => return Ok(()),
        };
        if status.from_eye || placed.is_none() {
            stand_at_eye(editor.object(id), &status)?;
        }
        let player = editor.object(id);
        let has_model = editor.descendants(Some(id)).into_iter().any(|part| !editor.triangles(part).is_empty());
        player.set(EMBODIED, player.text("view") == THIRD_PERSON && !has_model)?;
        editor.set_player(id)
    }

    fn tick(&mut self, editor: Editor<'_>, seconds: f64, changes: Changes<'_>) -> Result {
        let player = editor.play_status().and_then(|status| status.player).map(|id| editor.object(id));
        let player = player.filter(|player| shape::is_player(*player));
        let feet = player.map(|player| player.pose(Space::World).position);
        if let Some(player) = player.filter(|_| feet.is_some_and(|feet| !feet.abs().cmple(FARTHEST).all())) {
            let (name, id) = (player.name(), player.id());
            return Err(Error::new(format!("the player {name:?} ({id}) is too far away to simulate")));
        }
        let bodies = match &mut self.bodies {
            Some(bodies) => {
                bodies.follow(editor, changes);
                bodies.lay_ground(editor, feet)?;
                bodies
            }
            None if player.is_some() || brings_a_body(editor, changes) => {
                let bodies = self.bodies.insert(Bodies::of_scene(editor));
                bodies.lay_ground(editor, feet)?;
                // Queries see nothing before the first step.
                bodies.world.integration_parameters.dt = seconds as f32;
                bodies.world.step();
                self.character = player.map(|player| Character::new(player, bodies));
                self.character.as_mut().map(|character| character.surface(editor, bodies)).transpose()?;
                if self.character.as_ref().is_some_and(|character| character.ensure_ground(bodies)) {
                    editor.log(
                        Level::Warning,
                        "There is no ground below the player, so an unseen floor stands in for it",
                    );
                }
                bodies
            }
            None => return Ok(()),
        };
        if let Some(gone) = self.character.take_if(|_| player.is_none()) {
            bodies.world.remove_body(gone.body);
        }
        if let Some(character) = &mut self.character {
            let id = character.id;
            let own = changes.changed().filter(|(changed, _)| *changed == id);
            own.for_each(|(_, property)| character.follow(editor.object(id), property));
            character.tick(editor, bodies, seconds)?;
        }
        bodies.world.step();
        bodies.report(editor)?;
        self.contacts.report(editor, bodies, self.character.as_ref().map(|one| (one.id, one.body)))
    }

    fn effect(&mut self, _: Editor<'_>, name: &str, details: &Value, _: Option<Id>) -> Result {
        let vector = |name| details.entry(name).and_then(Value::to::<DVec3>);
        let object = details.entry("object").and_then(Value::to::<Id>);
        if let Some(character) = &mut self.character {
            match name {
                "walk" => character.goal = vector("to"),
                "checkpoint" => character.remember_place(),
                "push" if object == Some(character.id) => {
                    character.launch(vector("impulse").unwrap_or_default().y / PLAYER_MASS);
                }
                _ => {}
            }
        }
        let body = self.bodies.as_mut().and_then(|all| all.world.bodies.get_mut(*all.dynamic.get(&object?)?));
        match (name, body) {
            ("push", Some(body)) => body.apply_impulse(narrow(vector("impulse").unwrap_or_default()), true),
            ("teleport", Some(body)) => {
                body.set_linvel(Vector::ZERO, true);
                body.set_angvel(Vector::ZERO, true);
            }
            _ => {}
        }
        Ok(())
    }

    fn stop(&mut self) {
        *self = Self::default();
    }
}

fn brings_a_body(editor: Editor<'_>, changes: Changes<'_>) -> bool {
    let all = if changes.reset() { editor.descendants(None) } else { Vec::new() };
    let given = changes.changed().filter(|(_, name)| name.ends_with(BODY)).map(|(id, _)| id);
    all.into_iter().chain(changes.created()).chain(given).any(|id| editor.object(id).has_component(BODY))
}

/// On the ground under the designer's camera if that was asked for and there is some, or else where they are looking.
fn stand_at_eye(player: Object<'_>, status: &Status) -> Result {
    let (editor, ids) = (player.editor(), [player.id()]);
    let ground = status.from_eye.then(|| editor.cast(status.eye.position, DVec3::NEG_Y, &ids)).flatten();
    let feet = ground.map_or_else(|| editor.focus(), |hit| hit.point);
    let heading = DQuat::from_rotation_y(status.eye.rotation.to_euler(EulerRot::YXZ).0);
    editor.set(&ids, names::POSITION, feet + DVec3::Y * 0.05, Space::World)?;
    editor.set(&ids, names::ROTATION, heading, Space::World)
}
