//! Logic nodes for missions. They ask the game for things by effects, and hear from it by messages.

use maquette_sdk::pack::{NodeType, Outcome, Pin, Run, Topic, Wake};
use maquette_sdk::prelude::*;

use crate::editing::kinds;
use crate::look::{self, TEAM_NAMES};

pub const SPAWN: &str = "skirmish.spawn_wave";
pub const ORDER: &str = "skirmish.order";
pub const WIN: &str = "skirmish.win";
pub const LOSE: &str = "skirmish.lose";
/// Its value has `object`, `kind`, `team`, `squad`, and how many are `left_in_squad` and `left_in_team`.
pub const DIED: &str = "skirmish.died";
/// Its value has the `node` whose effect could not be carried out, and the `cause`.
pub const REFUSED: &str = "skirmish.refused";

const ORDERS: [&str; 9] =
    ["advance", "move", "patrol", "attack", "harvest", "build", "train", "search and destroy", "stop"];

pub fn register(plugin: &mut Plugin) {
    let squad = |help| Property::text("squad", "").help(help);
    let offset = || Property::vec3("offset", DVec3::ZERO).unit("m").help("From the target, or the scene's origin");
    let nodes = [
        asking(SPAWN, "Spawn a wave", "users-three", "Adds units in formation.", |node| {
            node.input(Property::text("kind", "swordsman").editor(kinds::UNITS))
                .input(Property::int("count", 5).range(1.0..=1000.0))
                .input(look::team_property())
                .input(squad("The name by which to give them orders"))
                .input(Pin::optional("target").help("Where they appear"))
                .input(offset())
        }),
        asking(ORDER, "Give an order", "megaphone", "Orders a unit, a building or a whole squad.", |node| {
            node.input(Pin::optional("unit"))
                .input(squad("Everything of this squad, as well as the unit"))
                .input(Property::choice("order", &ORDERS))
                .input(Pin::optional("target").help("Where to go, or what to attack or harvest"))
                .input(offset())
                .input(Property::text("kind", "").editor(kinds::MADE).shown_when("order", &["build", "train"]))
        }),
        asking(WIN, "Win", "trophy", "Ends the battle, won.", |node| node.input(Property::text("text", ""))),
        asking(LOSE, "Lose", "flag", "Ends the battle, lost.", |node| node.input(Property::text("text", ""))),
        NodeType::new("skirmish.on_death", "Unit died")
            .icon("skull")
            .help("When a unit dies or a building falls, of those that are named.")
            .starts()
            .input(Pin::optional("unit").help("Empty for any"))
            .input(squad("Empty for any"))
            .input(Property::choice("team", &[&["any"][..], &TEAM_NAMES[1..]].concat()))
            .output(Pin::flow("then"))
            .output(Pin::flow("last").help("After `then`, if no more of them are left"))
            .output(Property::text("kind", ""))
            .output(Property::int("left", 0).help("Of the squad if one is named, or else of the team"))
            .run(on_death),
    ];
    nodes.into_iter().for_each(|node| plugin.node(node.category("Skirmish")));
}

/// A node that emits an effect of its own id, with its inputs as the details.
fn asking(id: &'static str, label: &str, icon: &str, help: &str, inputs: impl Fn(NodeType) -> NodeType) -> NodeType {
    let node = inputs(NodeType::new(id, label).icon(icon).help(help).starts().input(Pin::flow("in")));
    let names: Vec<_> = node.inputs.iter().filter(|pin| !pin.is_flow()).map(Pin::name).collect();
    node.output(Pin::flow("then")).run(move |run, wake| {
        match wake {
            Wake::Start => run.listen(Topic::Inbox, true),
            Wake::Flow(_) => {
                let inputs = Value::map(names.iter().map(|&name| (name, run.input(name))).collect::<Vec<_>>());
                run.emit(id, [("inputs", inputs)]);
                run.fire("then");
            }
            Wake::Message(message)
                if message.name == REFUSED && message.value.entry("node") == Some(&run.about().node.into()) =>
            {
                return Err(message.value.entry("cause").and_then(Value::as_str).unwrap_or_default().into());
            }
            _ => {}
        }
        Ok(())
    })
}

fn on_death(run: &mut Run<'_>, wake: Wake<'_>) -> Outcome {
    match wake {
        Wake::Start => run.listen(Topic::Inbox, true),
        Wake::Message(message) if message.name == DIED => {
            let text = |name| message.value.entry(name).and_then(Value::as_str).unwrap_or_default();
            let (unit, squad, team) = (run.optional("unit")?, run.text("squad"), run.text("team"));
            if (unit.is_none() || unit == message.value.entry("object").and_then(Value::to))
                && (squad.is_empty() || squad == text("squad"))
                && (team == "any" || team == text("team"))
            {
                let left = message.value.entry(if squad.is_empty() { "left_in_team" } else { "left_in_squad" });
                let left = left.and_then(Value::to::<i64>).unwrap_or_default();
                run.output("kind", text("kind"));
                run.output("left", left);
                run.fire("then");
                if left == 0 || unit.is_some() {
                    run.fire("last");
                }
            }
        }
        _ => {}
    }
    Ok(())
}
