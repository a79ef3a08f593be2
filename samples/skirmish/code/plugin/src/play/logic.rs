//! Between the battle and the scene's logic: mission nodes' effects come in, and messages and properties go out.

use std::collections::HashMap;

use maquette_sdk::prelude::*;
use skirmish_rules::data::Role;
use skirmish_rules::{Event, Handle, Order, TEAMS};

use super::Game;
use crate::look::{self, TEAM_NAMES};
use crate::mission::{DIED, LOSE, ORDER, REFUSED, SPAWN, WIN};
use crate::reading::Reading;

/// Each object is brought up to date once in this many ticks, so that a large battle writes a few at a time.
const PERIOD: usize = 6;

/// The objects that the battle was set out from. A piece's place in the map is its handle.
pub struct Objects {
    reading: Reading,
    written: HashMap<(Id, &'static str), Value>,
}

impl Objects {
    pub fn new(reading: Reading) -> Self {
        Self { reading, written: HashMap::new() }
    }

    fn write(&mut self, editor: Editor<'_>, object: Id, name: &'static str, value: Value) -> Result {
        if self.written.insert((object, name), value.clone()).as_ref() == Some(&value) {
            return Ok(());
        }
        editor.write_in_play(object, name, value, if name == names::POSITION { Space::World } else { Space::Local })
    }
}

/// Tells logic of a tick's events, and writes how things stand to the objects.
pub fn tell(game: &mut Game, editor: Editor<'_>, events: &[Event]) -> Result {
    let mut values: Vec<(Id, &'static str, Value)> = Vec::new();
    let (battle, reading) = (&game.battle, &game.objects.reading);
    for (at, event) in events.iter().enumerate() {
        match *event {
            Event::Died(dead) => editor.send_in_play(DIED, obituary(game, dead, &events[at + 1..]), None)?,
            Event::Ended(winner) => {
                let outcome = game.team.map_or("over", |team| if team == winner { "won" } else { "lost" });
                values.extend([
                    (reading.field, "outcome", outcome.into()),
                    (reading.field, "winner", TEAM_NAMES[winner].into()),
                ]);
            }
            Event::Burst(..) => {}
        }
    }
    for (at, &id) in reading.pieces.iter().enumerate().skip(battle.tick as usize % PERIOD).step_by(PERIOD) {
        let (actor, kind) = (&battle.actors[at], battle.kind_of(Handle(at)));
        let state = actor.states.last().map_or("", |&state| battle.rules.states.name(state));
        values.extend([(id, "shown", game.shows(Handle(at)).into()), (id, "state", state.into())]);
        values.push(match kind.role {
            Role::Resource => {
                (id, "wood", (f64::from(actor.wood) / f64::from(kind.wood.max(1)) * 100.0).min(100.0).into())
            }
            _ => (id, "health", (actor.health / kind.health * 100.0).min(100.0).into()),
        });
        values.extend(
            actor.is_unit().then(|| (id, names::POSITION, look::grounded(&battle.grid, actor.position).into())),
        );
    }
    for (&id, start) in reading.starts.iter().zip(&reading.map.starts) {
        let buildings = battle.owned_by(start.team).filter(|(_, one)| !one.is_unit() && one.built >= 1.0).count();
        let (wood, population) = (battle.teams[start.team].wood.min(1_000_000), battle.population(start.team).0);
        let counts = [("wood", wood), ("population", population), ("buildings", buildings as u32)];
        values.extend(counts.map(|(name, count)| (id, name, i64::from(count).into())));
    }
    values.into_iter().try_for_each(|(id, name, value)| game.objects.write(editor, id, name, value))
}

/// Those who die `later` in the same tick count as left, so that only one death is the last.
fn obituary(game: &Game, dead: Handle, later: &[Event]) -> Value {
    let (battle, actor) = (&game.battle, &game.battle[dead]);
    let dying = later.iter().filter_map(|event| if let Event::Died(one) = event { Some(&battle[*one]) } else { None });
    let left = || battle.living().map(|(_, one)| one).chain(dying.clone());
    Value::map([
        ("object", game.objects.reading.pieces.get(dead.0).map_or(Value::Object(None), |&id| id.into())),
        ("kind", battle.rules.kinds.name(actor.kind).into()),
        ("team", TEAM_NAMES[actor.team].into()),
        ("squad", actor.squad.as_str().into()),
        ("left_in_squad", (left().filter(|one| one.squad == actor.squad).count() as i64).into()),
        ("left_in_team", (left().filter(|one| one.team == actor.team).count() as i64).into()),
    ])
}

/// Carries out a mission node's effect. What cannot be done goes back to the node, as its problem.
pub fn hear(game: &mut Game, editor: Editor<'_>, effect: &str, details: &Value, node: Option<Id>) -> Result {
    let Some((inputs, node)) = details.entry("inputs").zip(node) else { return Ok(()) };
    match carry_out(game, editor, effect, inputs) {
        Ok(()) => Ok(()),
        Err(cause) => editor.send_in_play(REFUSED, Value::map([("node", node.into()), ("cause", cause.into())]), None),
    }
}

fn carry_out(game: &mut Game, editor: Editor<'_>, effect: &str, inputs: &Value) -> Result<(), String> {
    let text = |name| inputs.entry(name).and_then(Value::as_str).unwrap_or_default();
    let object = |name| inputs.entry(name).and_then(Value::to::<Id>);
    let piece = |name| game.objects.reading.pieces.iter().position(|&id| Some(id) == object(name)).map(Handle);
    let (unit, target, battle) = (piece("unit"), piece("target"), &mut game.battle);
    let anchor =
        || object("target").map_or(DVec2::ZERO, |id| look::flat(editor.object(id).pose(Space::World).position));
    let offset = look::flat(inputs.entry("offset").and_then(Value::to).unwrap_or_default());
    let at = battle.grid.clamp(target.map_or_else(anchor, |target| battle[target].position) + offset);
    let rules = battle.rules.clone();
    let kind = |role, what| {
        let found = rules.kinds.find(text("kind")).filter(|&kind| rules.kinds[kind].role == role);
        found.ok_or_else(|| format!("the data files have no {what} {:?}", text("kind")))
    };
    match effect {
        WIN | LOSE if battle.winner.is_none() => {
            let own = game.team.unwrap_or(1);
            let other = (1..=TEAMS).find(|&team| team != own && battle.owned_by(team).next().is_some());
            battle.end(if effect == WIN { own } else { other.unwrap_or(0) });
            game.epilogue = text("text").into();
        }
        SPAWN => {
            let count = inputs.entry("count").and_then(Value::to::<i64>).unwrap_or(1).clamp(1, 1000) as usize;
            for unit in battle.spawn(kind(Role::Unit, "unit")?, look::team_named(text("team")).max(1), at, count) {
                battle[unit].squad = text("squad").into();
            }
        }
        ORDER => {
            let squad = battle.handles().filter(|&one| !text("squad").is_empty() && battle[one].squad == text("squad"));
            let mut actors: Vec<_> = squad.filter(|&one| Some(one) != unit).chain(unit).collect();
            if actors.is_empty() {
                return Err(format!("it has no unit, and there is no squad {:?}", text("squad")));
            }
            actors.retain(|&one| battle[one].is_alive());
            let target = || target.ok_or("its `target` must be a unit, a building or a resource site");
            let order = match text("order") {
                _ if actors.is_empty() => return Ok(()),
                "build" => {
                    return battle
                        .build(&actors, kind(Role::Building, "building")?, at)
                        .map(drop)
                        .map_err(|why| why.to_string());
                }
                "train" => return battle.train(&actors, kind(Role::Unit, "unit")?).map_err(|why| why.to_string()),
                "advance" => Order::Advance(at),
                "move" => Order::Move(at),
                "patrol" => Order::Patrol([at].into()),
                "attack" => Order::Attack(target()?),
                "harvest" => Order::Harvest(target()?),
                "search and destroy" => Order::SearchAndDestroy(None),
                "stop" => Order::Stop,
                other => return Err(format!("there is no order {other:?}")),
            };
            // A target that is gone is part of the battle, and no mistake of the mission's.
            let is_gone = matches!(order, Order::Attack(one) | Order::Harvest(one) if !battle[one].is_alive());
            if !is_gone && !actors.iter().any(|&one| battle.can_follow(one, &order)) {
                return Err(format!("none of them can follow the order to {}", text("order")));
            }
            battle.order(&actors, &order);
        }
        _ => {}
    }
    Ok(())
}
