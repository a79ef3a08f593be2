//! The battle in three dimensions. It is drawn from the battle's own state, so no object is written to for it.

use maquette_sdk::model::visual::{ModelVisual, Overlay, Pixels};
use maquette_sdk::prelude::*;
use maquette_sdk::{Bounds, Scenery, fingerprint};
use maquette_skeleton::{Animator, Mode, Play};
use skirmish_rules::data::Role;
use skirmish_rules::{Battle, Event, Handle, Missile, Motion, TICK};

use super::Game;
use super::panels::Action;
use crate::library::Data;
use crate::look::{self, Part, grounded};

/// How dark the fog is.
const DARK: f32 = 0.5;
/// The share of the way to its new darkness that a cell goes in each tick.
const FADE: f32 = 0.15;
/// Seconds that the dead lie, and that anything takes to sink.
const LYING: f64 = 3.0;
const SINKING: f64 = 3.0;
const FLASH: f64 = 0.4;

#[derive(Default)]
struct Body {
    /// A designer's changes to its parts.
    changed: Option<Vec<Part>>,
    animator: Animator,
    motion: Option<(Motion, u32)>,
}

pub struct Scene {
    /// For each actor.
    bodies: Vec<Body>,
    /// How dark each cell is.
    pub shade: Vec<f32>,
    /// Each one's place, radius and time.
    bursts: Vec<(DVec2, f64, f64)>,
    /// Tells this play's images from the last one's.
    pub serial: u64,
}

impl Scene {
    pub fn new(battle: &Battle, team: Option<usize>, changed: Vec<Option<Vec<Part>>>) -> Self {
        let bodies = changed.into_iter().map(|changed| Body { changed, ..Body::default() }).collect();
        Self { bodies, shade: darkness(battle, team).collect(), bursts: Vec::new(), serial: fastrand::u64(..) }
    }

    /// After each tick: fades the fog, and starts the clip of each unit that does something new.
    pub fn follow(&mut self, battle: &Battle, data: &Data, team: Option<usize>, events: &[Event], now: f64) -> Result {
        self.shade.iter_mut().zip(darkness(battle, team)).for_each(|(shade, dark)| *shade += (dark - *shade) * FADE);
        self.bursts.retain(|(.., time)| now - time < FLASH);
        for event in events {
            self.bursts.extend(if let Event::Burst(at, radius) = *event { Some((at, radius, now)) } else { None });
        }
        self.bodies.resize_with(battle.actors.len(), Body::default);
        for (body, actor) in self.bodies.iter_mut().zip(&battle.actors) {
            if body.motion.replace(actor.motion) == Some(actor.motion) {
                continue;
            }
            let Some(set) = data.sets.get(&battle.rules.kinds[actor.kind].model.name) else { continue };
            let (clip, mode, speed) = match actor.motion.0 {
                Motion::Ability(at) => {
                    (Some(&*battle.rules.abilities[at].clip.name), Mode::Once, battle.rules.abilities[at].speed)
                }
                Motion::State(at) => (battle.rules.states[at].clip.as_ref().map(|clip| &*clip.name), Mode::Loop, 1.0),
                Motion::Dying => (Some("die"), Mode::Once, 1.0),
                Motion::Still => (None, Mode::Loop, 1.0),
            };
            if let Some(clip) = clip.filter(|clip| set.clip(clip).is_some()) {
                body.animator.advance(set, now, &mut || 0.0, &mut |_| {});
                body.animator
                    .play(set, clip, Play { mode, speed, fade: 0.12, ..Play::default() }, now, 0.0)
                    .map_err(Error::new)?;
            }
        }
        Ok(())
    }
}

fn darkness(battle: &Battle, team: Option<usize>) -> impl Iterator<Item = f32> {
    battle.teams[team.unwrap_or(0)].fog.cells().map(move |is_seen| if is_seen || team.is_none() { 0.0 } else { DARK })
}

/// Where an actor stands, and how far from there any of it may be drawn.
fn extent(game: &Game, one: Handle) -> (DVec3, f64) {
    (game.place(one), game.battle.kind_of(one).height * 1.5 + game.battle[one].radius)
}

/// Around the actors and missiles. Left to measure that itself, the editor would pose every vertex on every frame.
pub fn bounds(game: &Game) -> Option<Bounds> {
    let battle = &game.battle;
    let actors = battle.handles().filter(|&one| game.shows(one)).map(|one| extent(game, one));
    let arc = |one: &Missile| (grounded(&battle.grid, one.position), 2.0 + one.origin.distance(one.aim) / 8.0);
    let boxes =
        actors.chain(battle.missiles.iter().map(arc)).map(|(at, reach)| Bounds { min: at - reach, max: at + reach });
    boxes.reduce(|a, b| Bounds { min: a.min.min(b.min), max: a.max.max(b.max) })
}

pub fn draw(game: &Game, editor: Editor<'_>, scenery: Scenery<'_>) {
    let (draw, battle, sight) = (scenery.draw(), &game.battle, scenery.sight());
    let own: Vec<_> = (0..battle.rules.kinds.names().count()).map(|kind| Part::of(&battle.rules.kinds[kind])).collect();
    for one in battle.handles() {
        let (at, reach) = extent(game, one);
        if sight.is_none_or(|sight| sight.sees(at - reach, at + reach)) && game.shows(one) {
            draw_actor(game, draw, one, &own[battle[one].kind]);
        }
    }
    let is_seen = |at: DVec2| game.team.is_none_or(|team| battle.teams[team].fog.sees(at));
    battle.missiles.iter().filter(|one| is_seen(one.position)).for_each(|missile| draw_missile(game, draw, missile));
    for &(at, radius, time) in game.scene.bursts.iter().filter(|burst| is_seen(burst.0)) {
        let share = ((game.time - time) / FLASH).min(1.0);
        ring(draw, grounded(&battle.grid, at), radius * (0.3 + share), Colour::hex(0xffb050).with_alpha(1.0 - share));
    }
    draw_hand(game, draw);
    if game.team.is_some() {
        draw_fog(game, editor, draw);
    }
}

fn draw_actor(game: &Game, draw: Draw<'_>, one: Handle, own: &[Part]) {
    let (battle, body) = (&game.battle, game.scene.bodies.get(one.0));
    let (actor, kind) = (&battle[one], battle.kind_of(one));
    let memory = game.team.filter(|_| !game.sees(one)).and_then(|team| battle.teams[team].fog.remembered.get(&one));
    let dead_for =
        actor.died_at.filter(|_| memory.is_none()).map(|tick| f64::from(battle.tick - tick) * TICK + game.owed);
    let sunk = dead_for.map_or(0.0, |seconds| (seconds - if actor.is_unit() { LYING } else { 0.0 }).max(0.0) / SINKING);
    if sunk >= 1.0 {
        return;
    }
    let built = memory.map_or(actor.built, |memory| memory.built);
    let depth = kind.height * if actor.is_unit() { sunk * 0.3 } else { sunk * sunk + (1.0 - built) * 0.85 };
    let tilt = DQuat::from_rotation_z(if actor.is_unit() { 0.0 } else { sunk * 0.25 + (sunk * 60.0).sin() * 0.01 });
    let worn =
        if kind.role == Role::Resource { 0.6 + 0.4 * f64::from(actor.wood) / f64::from(kind.wood.max(1)) } else { 1.0 };
    let pose = Pose {
        position: game.place(one) - DVec3::Y * depth,
        rotation: tilt * look::facing(actor.facing),
        scale: DVec3::new(1.0, worn, 1.0),
    };
    let parts = body.and_then(|body| body.changed.as_deref()).unwrap_or(own);
    look::draw_parts(draw, parts, pose.to_affine(), actor.team, body.map_or(&[], |body| body.animator.cues()));
    if built < 1.0 && sunk == 0.0 {
        let place = DAffine3::from_translation(game.place(one))
            * DAffine3::from_scale(DVec3::new(actor.radius, 1.5, actor.radius));
        draw.model(&ModelVisual { object_from_model: place, ..ModelVisual::new("models/scaffold.glb") });
    }
    if actor.is_unit() && actor.wood > 0 && actor.is_alive() {
        draw.model(&ModelVisual { object_from_model: pose.to_affine(), ..ModelVisual::new("models/logs.glb") });
    }
}

fn draw_missile(game: &Game, draw: Draw<'_>, missile: &Missile) {
    let Some(flight) = &game.battle.rules.abilities[missile.ability].missile else { return };
    let at = missile.position + missile.heading * flight.speed * game.owed;
    let (gone, left) = (missile.origin.distance(at), missile.aim.distance(at));
    let share = gone / (gone + left).max(0.01);
    let height = 1.3 + share * (1.0 - share) * (gone + left) * 0.5;
    let rotation = look::facing(missile.heading) * DQuat::from_rotation_x((0.5 - share).atan());
    let place = DAffine3::from_rotation_translation(rotation, grounded(&game.battle.grid, at) + DVec3::Y * height);
    draw.model(&ModelVisual { object_from_model: place, ..ModelVisual::new(flight.model.name.as_str()) });
}

/// Rings under the selection and the last order, rally points, and the ghost of a building.
fn draw_hand(game: &Game, draw: Draw<'_>) {
    let (battle, hand) = (&game.battle, &game.hand);
    for &one in &hand.selection {
        let (actor, is_own) = (&battle[one], Some(battle[one].team) == game.team);
        let colour = match actor.team {
            0 => Colour::WHITE,
            _ if is_own => look::SELECTED,
            _ => look::BAD,
        };
        ring(draw, game.place(one), if actor.is_unit() { actor.radius + 0.3 } else { actor.radius * 1.45 }, colour);
        if let Some(rally) = actor.rally.filter(|_| is_own) {
            let place =
                DAffine3::from_translation(grounded(&battle.grid, rally)) * DAffine3::from_scale(DVec3::splat(0.6));
            let team = look::team_colour(actor.team);
            draw.model(&ModelVisual { object_from_model: place, team, ..ModelVisual::new("models/banner.glb") });
        }
    }
    if let Some((at, is_fight, time)) = hand.mark.filter(|(.., time)| game.time - time < FLASH) {
        let colour = if is_fight { look::BAD } else { Colour::WHITE };
        ring(draw, grounded(&battle.grid, at), 1.4 - (game.time - time) / FLASH, colour);
    }
    if let (Some(Action::Build(kind)), Some(over)) = (hand.aiming, hand.over) {
        let ((at, fits), kind) = (battle.plot(kind, over), &battle.rules.kinds[kind]);
        let (place, side) = (DAffine3::from_translation(grounded(&battle.grid, at)), f64::from(kind.size));
        let tint = if fits { look::GOOD } else { look::BAD }.with_alpha(0.6);
        for (model, scale) in
            [("builtin:cube", DVec3::new(side, 0.3, side)), (&kind.model.name, DVec3::splat(kind.scale))]
        {
            let object_from_model = place * DAffine3::from_scale(scale);
            draw.model(&ModelVisual { object_from_model, tint, ..ModelVisual::new(model) });
        }
    }
}

fn ring(draw: Draw<'_>, at: DVec3, radius: f64, tint: Colour) {
    let place =
        DAffine3::from_translation(at + DVec3::Y * 0.12) * DAffine3::from_scale(DVec3::new(radius, 1.0, radius));
    draw.model(&ModelVisual { object_from_model: place, tint, ..ModelVisual::new("models/ring.glb") });
}

/// The image goes on beyond the map, ever darker, so that the edge of the battlefield shows.
fn draw_fog(game: &Game, editor: Editor<'_>, draw: Draw<'_>) {
    const VERGE: i32 = 32;
    let (grid, version) = (&game.battle.grid, fingerprint((game.scene.serial, game.battle.tick)));
    let side = grid.size + 2 * VERGE;
    let image = editor.make_image(fingerprint("fog"), version, || {
        let shade = |x: i32, y: i32| grid.index([x, y].into()).map_or(0.72, |at| game.scene.shade[at]);
        let pixel = |at: i32| {
            let (x, y) = (at % side - VERGE, at / side - VERGE);
            let soft = (shade(x, y) + shade(x - 1, y) + shade(x + 1, y) + shade(x, y - 1) + shade(x, y + 1)) / 5.0;
            [0, 0, 0, (soft * 255.0).round() as u8]
        };
        Pixels { width: side as u32, height: side as u32, rgba: (0..side * side).flat_map(pixel).collect() }
    });
    let least = grid.corner - f64::from(VERGE);
    draw.overlay(&Overlay::new(image, least, least + f64::from(side)));
}
