//! The pointer and the keys, made into selections, orders and moves of the camera.

use std::collections::BTreeSet;

use maquette_sdk::play::PlayPointer;
use maquette_sdk::prelude::*;
use skirmish_rules::data::INSPECT_KEY;
use skirmish_rules::{Handle, Order, Refusal};

use super::panels::{Action, Panels};
use super::selecting::CLICK;
use super::{Game, camera, minimap};

const LEFT: &str = "MouseLeft";
const RIGHT: &str = "MouseRight";
const MIDDLE: &str = "MouseMiddle";
const GROUPS: [&str; 9] = ["1", "2", "3", "4", "5", "6", "7", "8", "9"];
/// Within this many points of the screen's edge, the pointer moves the camera. It is wide because the game may be in a
/// panel of the editor, whose edge does not stop the pointer.
const EDGE: f64 = 28.0;
/// The same over the game's own panels, clear of their buttons.
const PANEL_EDGE: f64 = 7.0;
const DOUBLE_CLICK: f64 = 0.5;

#[derive(Clone, Copy)]
pub enum Drag {
    /// From this corner.
    Box(DVec2),
    Minimap,
    /// Holding this point of the map.
    Map(DVec2),
}

/// What the player is in the middle of.
#[derive(Default)]
pub struct Hand {
    pub selection: Vec<Handle>,
    pub groups: [Vec<Handle>; 9],
    /// The action that waits for a click on the map.
    pub aiming: Option<Action>,
    pub drag: Option<Drag>,
    /// The point of the map under the pointer.
    pub over: Option<DVec2>,
    /// The last order's place, whether it was to fight, and when it was given.
    pub mark: Option<(DVec2, bool, f64)>,
    /// The last refusal, and when.
    pub refusal: Option<(Refusal, f64)>,
    /// Whether debug shapes show.
    pub inspects: bool,
    held: BTreeSet<String>,
    last_click: Option<(Handle, f64)>,
}

pub fn update(game: &mut Game, editor: Editor<'_>, seconds: f64) -> Result {
    game.forget_the_lost();
    let pointer = editor.play_pointer();
    let panels = Panels::new(game, pointer.screen);
    let hotkeys = panels.buttons.iter().map(|button| button.key.as_str()).filter(|key| !key.is_empty());
    // A key that is still down stays watched, or it would seem pressed again when another sheet showed it.
    let watched = [LEFT, RIGHT, MIDDLE, INSPECT_KEY].into_iter().chain(GROUPS).chain(hotkeys);
    let watched = watched.chain(game.hand.held.iter().map(String::as_str));
    let held: BTreeSet<String> = watched.filter(|key| editor.is_key_down(key)).map(String::from).collect();
    let earlier = std::mem::replace(&mut game.hand.held, held.clone());
    let (adds, at) = (editor.is_key_down("Shift"), pointer.position);

    game.hand.over = match pointer.is_over {
        true if panels.minimap.contains(at) => Some(minimap::to_map(&game.battle.grid, panels.minimap, at)),
        true if !panels.covers(at) => camera::on_ground(editor, &game.battle.grid, at),
        _ => None,
    };
    for key in held.difference(&earlier) {
        match (key.as_str(), GROUPS.iter().position(|group| group == key)) {
            (LEFT, _) => press(game, editor, &panels, at, adds),
            (RIGHT, _) if game.hand.aiming.take().is_some() => {}
            (RIGHT, _) => command(game, editor, &panels, None, at),
            (MIDDLE, _) => game.hand.drag = game.camera.on_level(editor, &game.battle.grid, at).map(Drag::Map),
            (INSPECT_KEY, _) => game.hand.inspects ^= true,
            (_, Some(group)) if editor.is_key_down("Ctrl") => game.hand.groups[group] = game.commanded(),
            (_, Some(group)) => game.recall(group, adds),
            _ => {
                panels.buttons.iter().filter(|one| one.key == *key).take(1).for_each(|one| act(game, one.action, false))
            }
        }
    }
    if !held.contains(LEFT)
        && !held.contains(MIDDLE)
        && let Some(Drag::Box(from)) = game.hand.drag.take()
    {
        release(game, editor, [from, at], pointer.screen, adds);
    }
    steer(game, editor, &panels, pointer, seconds)
}

fn press(game: &mut Game, editor: Editor<'_>, panels: &Panels, at: DVec2, adds: bool) {
    if let Some(button) = panels.button_at(at) {
        act(game, button.action, adds);
    } else if game.hand.aiming.is_some() {
        command(game, editor, panels, game.hand.aiming, at);
    } else if panels.minimap.contains(at) {
        game.hand.drag = Some(Drag::Minimap);
    } else if !panels.covers(at) {
        game.hand.drag = Some(Drag::Box(at));
    }
}

/// A double click takes all of that kind that are on the screen.
fn release(game: &mut Game, editor: Editor<'_>, [from, to]: [DVec2; 2], screen: DVec2, adds: bool) {
    if from.distance(to) >= CLICK {
        let mut units = game.boxed(editor, [from, to]);
        units.retain(|&one| game.battle[one].is_unit());
        return game.select(units, adds);
    }
    let picked = game.pick(editor, to);
    let last = std::mem::replace(&mut game.hand.last_click, picked.map(|one| (one, game.time)));
    let mut alike = Vec::new();
    if let Some((one, _)) = last.filter(|&(one, time)| Some(one) == picked && game.time - time < DOUBLE_CLICK) {
        alike = game.boxed(editor, [DVec2::ZERO, screen]);
        alike.retain(|&other| game.battle[other].kind == game.battle[one].kind);
    }
    game.select(if picked.is_some_and(|one| alike.contains(&one)) { alike } else { Vec::from_iter(picked) }, adds);
}

/// Does what a button says, or waits to be told where.
fn act(game: &mut Game, action: Action, adds: bool) {
    let selection = game.commanded();
    game.hand.aiming = None;
    match action {
        Action::Stop => game.battle.order(&selection, &Order::Stop),
        Action::Hunt => game.battle.order(&selection, &Order::SearchAndDestroy(None)),
        Action::Train(kind) => {
            game.hand.refusal = game.battle.train(&selection, kind).err().map(|why| (why, game.time))
        }
        Action::Cancel(building, place) => game.battle.cancel(building, place),
        Action::Select(one) => game.select(vec![one], adds),
        Action::Move | Action::Attack | Action::Patrol | Action::Build(_) => game.hand.aiming = Some(action),
    }
}

/// Sends the selection to the pointer, with an action or to do what suits.
fn command(game: &mut Game, editor: Editor<'_>, panels: &Panels, action: Option<Action>, at: DVec2) {
    let selection = game.commanded();
    let Some((to, team)) = game.hand.over.zip(game.team).filter(|_| !selection.is_empty()) else { return };
    let target = if panels.covers(at) { None } else { game.pick(editor, at) };
    let foe = target.filter(|&one| game.battle[one].is_enemy_of(team));
    let (battle, place) = (&mut game.battle, target.filter(|_| action.is_none()));
    match action {
        Some(Action::Build(kind)) => {
            game.hand.refusal = battle.build(&selection, kind, to).err().map(|why| (why, game.time));
            game.hand.aiming = action.filter(|_| game.hand.refusal.is_some_and(|(why, _)| why == Refusal::Room));
            return;
        }
        Some(Action::Attack) => battle.order(&selection, &foe.map_or(Order::Advance(to), Order::Attack)),
        Some(Action::Patrol) => battle.order(&selection, &Order::Patrol([to].into())),
        Some(_) => battle.order(&selection, &Order::Move(to)),
        None => battle.send(&selection, place.map_or(to, |one| battle[one].position), target),
    }
    let is_fight = foe.is_some() || action == Some(Action::Attack);
    (game.hand.aiming, game.hand.mark) =
        (None, Some((place.map_or(to, |one| battle[one].position), is_fight, game.time)));
}

fn steer(game: &mut Game, editor: Editor<'_>, panels: &Panels, pointer: PlayPointer, seconds: f64) -> Result {
    let (grid, camera, at) = (&game.battle.grid, &mut game.camera, pointer.position);
    let is_free = pointer.is_over && game.hand.drag.is_none();
    let pushes = |key, is_at_edge| f64::from(editor.is_key_down(key) || (is_free && is_at_edge));
    let edge = if panels.covers(at) { PANEL_EDGE } else { EDGE };
    let pan = DVec2::new(
        pushes("ArrowRight", at.x > pointer.screen.x - edge) - pushes("ArrowLeft", at.x < edge),
        pushes("ArrowDown", at.y > pointer.screen.y - edge) - pushes("ArrowUp", at.y < edge),
    );
    match game.hand.drag {
        Some(Drag::Minimap) => camera.focus = minimap::to_map(grid, panels.minimap, at),
        Some(Drag::Map(held)) => {
            camera.focus += camera.on_level(editor, grid, at).map_or(DVec2::ZERO, |now| held - now)
        }
        _ => {}
    }
    camera.steer(grid, pan, pointer.wheel, seconds);
    camera.look(editor, grid)
}
