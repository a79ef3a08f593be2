//! The game's own physics: the player walks between boxes, and logic hears what they touch and use.

use std::collections::BTreeSet;

use bevy_ecs::prelude::*;
use bevy_maquette::maquette_game::glam::DVec3;
use bevy_maquette::maquette_game::model::Text;
use bevy_maquette::maquette_game::{Id, Pose};
use bevy_maquette::{Event, Game, Input, LevelEntities, LevelEvent, transform_of};
use bevy_math::{Vec3, Vec3Swizzles};
use bevy_transform::components::Transform;

/// In metres.
pub const RADIUS: f32 = 0.3;
pub const HEIGHT: f32 = 1.8;
/// What is lower than this is walked over.
const STEP: f32 = 0.45;
const REACH: f32 = 1.5;

/// A mesh or a trigger as this game sees it: a box that is never turned.
struct Block {
    id: Id,
    is_trigger: bool,
    is_solid: bool,
    centre: Vec3,
    half: Vec3,
}

impl Block {
    fn all(game: &Game) -> Vec<Self> {
        let shaped = game.objects().filter(|record| ["core.mesh", "core.volume"].contains(&record.type_id.as_str()));
        let blocks = shaped.map(|record| {
            let (id, is_trigger, pose) =
                (record.id, &*record.type_id == "core.volume", game.world().world_pose(record));
            let size = game.get(id, "size").filter(|_| is_trigger).unwrap_or(DVec3::ONE);
            let is_solid = !is_trigger && game.get::<Text>(id, "physics.collider/shape").as_deref() != Some("none");
            let Transform { translation, scale, .. } = transform_of(Pose { scale: pose.scale * size, ..pose });
            Self { id, is_trigger, is_solid, centre: translation, half: scale.abs() / 2.0 }
        });
        blocks.collect()
    }

    fn touches(&self, feet: Vec3) -> bool {
        (feet - self.centre).xz().abs().cmplt(self.half.xz() + RADIUS).all()
            && self.centre.y + self.half.y > feet.y + STEP
            && self.centre.y - self.half.y < feet.y + HEIGHT
    }
}

/// What logic has been told.
#[derive(Default)]
pub struct Told {
    contacts: BTreeSet<Id>,
    is_using: bool,
}

/// Moves the player's `Transform`, as any physics would. The player start must be at the level's root.
pub fn step(
    mut game: NonSendMut<Game>,
    entities: Res<LevelEntities>,
    mut transforms: Query<&mut Transform>,
    mut events: MessageReader<LevelEvent>,
    mut told: Local<Told>,
) {
    if events.read().filter(|event| event.0 == Event::Started).count() > 0 {
        *told = Told::default();
    }
    let Some(player) = game.player().filter(|_| !game.scene().is_paused() && !game.is_recording_in_charge()) else {
        return;
    };
    let Some(mut transform) = entities.get(player).and_then(|entity| transforms.get_mut(entity).ok()) else { return };
    let (blocks, held) = (Block::all(&game), |key| f32::from(game.scene().is_down(key)));
    let (way, is_using) = (Vec3::new(held("D") - held("A"), 0.0, held("S") - held("W")), held("E") > 0.0);
    let stride = way.normalize_or_zero() * game.get(player, "speed").unwrap_or(4.0_f64) as f32 / 60.0;
    // Each axis is tried alone, so the player slides along walls. A door that has shut on them can be walked out of.
    for axis in [Vec3::X, Vec3::Z] {
        let (feet, ahead) = (transform.translation, transform.translation + stride * axis);
        if !blocks.iter().any(|block| block.is_solid && block.touches(ahead) && !block.touches(feet)) {
            transform.translation = ahead;
        }
    }

    let feet = transform.translation;
    let now: BTreeSet<Id> = blocks.iter().filter(|one| one.is_trigger && one.touches(feet)).map(|one| one.id).collect();
    told.contacts.difference(&now).for_each(|&trigger| game.input(Input::Leave { trigger, other: player }));
    now.difference(&told.contacts).for_each(|&trigger| game.input(Input::Enter { trigger, other: player }));
    if is_using && !told.is_using {
        let near = blocks.iter().filter(|one| one.is_solid).map(|one| (one.centre.xz().distance(feet.xz()), one.id));
        if let Some((_, object)) = near.filter(|(distance, _)| *distance < REACH).min_by(|a, b| a.0.total_cmp(&b.0)) {
            game.input(Input::Use { object, user: Some(player) });
        }
    }
    *told = Told { contacts: now, is_using };
}
