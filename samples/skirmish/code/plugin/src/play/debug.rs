//! Debug shapes for the selection, or with none for all in sight: size, range, states, and raw and smoothed paths.

use maquette_sdk::play::DebugShape;
use maquette_sdk::prelude::*;
use skirmish_rules::Handle;

use super::Game;
use crate::look::{self, grounded};

const RAW: Colour = Colour::hex(0xff8a3d);
const SMOOTH: Colour = Colour::hex(0x4de8ff);
const MOST: usize = 100;

pub fn draw(game: &Game, editor: Editor<'_>) -> Result {
    let (selection, screen) = (&game.hand.selection, editor.play_pointer().screen);
    let is_on_screen =
        |&one: &Handle| editor.on_screen(game.place(one)).is_some_and(|at| at == at.clamp(DVec2::ZERO, screen));
    let is_chosen =
        |one: &Handle| selection.contains(one) || (selection.is_empty() && game.sees(*one) && is_on_screen(one));
    let living = game.battle.living().map(|(one, _)| one).take_while(|_| game.hand.inspects);
    living.filter(is_chosen).take(MOST).try_for_each(|one| show(game, editor, one))
}

fn show(game: &Game, editor: Editor<'_>, one: Handle) -> Result {
    let (battle, at) = (&game.battle, game.place(one));
    let (actor, height) = (&battle[one], battle.kind_of(one).height);
    if !actor.is_unit() {
        let size = DVec3::new(actor.radius * 2.0, height, actor.radius * 2.0);
        return editor.show_debug_shape(at, &DebugShape::Box { size }, Colour::WHITE.with_alpha(0.6));
    }
    editor.show_debug_shape(
        at,
        &DebugShape::Cylinder { radius: actor.radius, height },
        Colour::WHITE.with_alpha(0.6),
    )?;
    if let Some(weapon) = battle.rules.weapon_of(actor.kind) {
        editor.show_debug_shape(
            at,
            &DebugShape::Circle { radius: actor.radius + weapon.range },
            look::BAD.with_alpha(0.6),
        )?;
    }
    let on_ground = |points: &[DVec2]| points.iter().map(|&point| grounded(&battle.grid, point)).collect::<Vec<_>>();
    let (raw, smooth) = actor.path();
    if let [first, rest @ ..] = &on_ground(raw)[..] {
        editor.show_debug_shape(*first, &DebugShape::Path(rest.into()), RAW)?;
    }
    editor.show_debug_shape(at, &DebugShape::Path(on_ground(smooth)), SMOOTH)?;
    let states: Vec<_> = actor.states.iter().map(|&state| battle.rules.states.name(state)).collect();
    editor.show_debug_shape(
        at + DVec3::Y * (height + 0.7),
        &DebugShape::Label(states.join(" > ").into()),
        look::SELECTED,
    )
}
