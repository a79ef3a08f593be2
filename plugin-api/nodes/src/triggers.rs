//! Blocks that the player sets off: plate, scale, button, pickup, checkpoint and teleport.

use std::collections::BTreeSet;

use maquette_model::glam::{DQuat, DVec3};
use maquette_model::{Id, Kind, Property};
use maquette_pack::names::effect;
use maquette_pack::{NodeType, Outcome, Pin, Run, Topic, Wake, convert};

use crate::pins::*;

const MASS: &str = "physics.body/mass";
/// The player's property that refers to the last checkpoint.
const CHECKPOINT: &str = "checkpoint";

pub fn nodes() -> Vec<NodeType> {
    let kilos = |name, default| Property::number(name, default).at_least(0.0).unit("kg");
    let trigger = || subject().help("A trigger, or an object with one inside it. Empty for the graph's own");
    vec![
        node("plate", "Pressure plate", "download-simple", "Is pressed while enough weight is in a trigger. It gives its object the property `pressed`. The game reports contacts.")
            .starts()
            .setting(trigger())
            .input(kilos("least_weight", 0.0).help("Zero for anything at all"))
            .input(kilos("player_mass", 70.0).help("What the player weighs here"))
            .signal("pressed", "When there comes to be enough on it")
            .signal("released", "When there is no longer enough")
            .output(flag("is_pressed"))
            .output(number("weight").help("The sum of the masses in it"))
            .grants(flag("pressed"))
            .run_with(plate),
        node("scale", "Scale", "scales", "Sums the mass of the bodies in a trigger, and gives its object the property `weight`. The game reports contacts.")
            .starts()
            .setting(trigger())
            .input(kilos("target", 10.0).help("The weight at which it balances"))
            .input(kilos("tolerance", 0.01).help("How far from the target still balances"))
            .input(kilos("player_mass", 0.0).help("What the player weighs here"))
            .signal("changed", "When the weight changes")
            .signal("balanced", "When the weight comes to match the target")
            .signal("unbalanced", "When it stops matching")
            .output(number("weight").help("The sum of the masses in it"))
            .output(flag("is_balanced"))
            .grants(number("weight"))
            .run_with(scale),
        node("button", "Button", "radio-button", "Is pressed when the player uses it, and springs back. It gives its object the property `pressed`.")
            .starts()
            .verb("press", "As if the player had used it")
            .verb("release", "Lets it up")
            .setting(subject())
            .input(Property::choice("mode", &["springs back", "toggles", "stays down"]))
            .input(seconds("seconds", 0.5).shown_when("mode", &["springs back"]).help("How long it stays down"))
            .input(vector("travel").unit("m").help("How far it moves while pressed, along its own axes"))
            .signal("pressed", "When it goes down")
            .signal("released", "When it comes up")
            .output(flag("is_pressed"))
            .grants(flag("pressed"))
            .run_with(Button::wake),
        node("pickup", "Pickup", "coin", "Removes its object when the player touches or uses it, and can add to a variable.")
            .starts()
            .verb("take", "As if the player had taken it")
            .setting(trigger())
            .setting(Property::choice("taken_by", &["touch", "use"]))
            .input(Pin::optional("variable").help("Such as a score. Empty for none"))
            .input(Property::number("amount", 1.0).help("What it adds to the variable"))
            .signal("taken", "When it is taken")
            .run_with(pickup),
        node("checkpoint", "Checkpoint", "flag", "Becomes the place that Respawn goes to when the player enters it.")
            .starts()
            .verb("reach", "As if the player had entered it")
            .setting(trigger())
            .signal("reached", "When it becomes the checkpoint")
            .run(checkpoint),
        action("respawn", "Respawn", "arrow-counter-clockwise", "Puts the player at the last checkpoint, or else where they began.")
            .starts()
            .run_with(respawn),
        action("teleport", "Teleport", "shooting-star", "Puts an object where another is, when flow comes in or when it enters a trigger.")
            .starts()
            .input(Pin::optional("to").help("The object to go to"))
            .input(Pin::optional("object").help("What to move when flow comes in. Empty for the player"))
            .setting(Pin::optional("trigger").help("Whatever enters this is moved. Empty for none"))
            .input(Property::bool("turns", true).help("Whether it also faces as the destination does"))
            .output(Property::object("moved").help("What was moved"))
            .run(teleporter),
    ]
}

/// What is in a trigger.
#[derive(Default)]
struct Load {
    object: Option<Id>,
    contacts: Vec<(Id, Id)>,
    weight: f64,
    is_met: bool,
}

impl Load {
    /// Follows contacts. Once in a tick it gives the weight, so a body that rolls from one trigger of
    /// the object to another is never missed. It weighs afresh each time, since a mass may change.
    fn weigh(&mut self, run: &mut Run<'_>, wake: Wake<'_>) -> Outcome<Option<f64>> {
        match wake {
            Wake::Start => {
                let object = *self.object.insert(run.object("object")?);
                run.listen(Topic::Contacts(object), true);
                run.update(EACH_TICK);
            }
            Wake::Enter { trigger, other } if !is_within(run, other, self.object) => {
                self.contacts.push((trigger, other))
            }
            Wake::Leave { trigger, other } => self.contacts.retain(|&contact| contact != (trigger, other)),
            Wake::Update(_) => {
                let (player, player_mass) = (run.about().player, run.number("player_mass"));
                let mass = |id| {
                    if Some(id) == player {
                        Some(player_mass)
                    } else {
                        convert(&run.get(id, MASS)?, Kind::Number)?.to()
                    }
                };
                let body = |&(_, other): &(Id, Id)| run.lineage(Some(other)).find(|&id| mass(id).is_some());
                let bodies: BTreeSet<Id> = self.contacts.iter().filter_map(body).collect();
                return Ok(Some(bodies.into_iter().filter_map(mass).fold(0.0, |sum, mass| sum + mass)));
            }
            _ => {}
        }
        Ok(None)
    }

    fn announce(&mut self, run: &mut Run<'_>, is_met: bool, [state, met, lost]: [&str; 3]) {
        run.output(state, is_met);
        if std::mem::replace(&mut self.is_met, is_met) != is_met {
            run.fire(if is_met { met } else { lost });
        }
    }
}

fn plate(load: &mut Load, run: &mut Run<'_>, wake: Wake<'_>) -> Outcome {
    if let Some(weight) = load.weigh(run, wake)? {
        let is_pressed = !load.contacts.is_empty() && weight >= run.number("least_weight");
        run.output("weight", weight);
        load.announce(run, is_pressed, ["is_pressed", "pressed", "released"]);
    }
    load.object.map_or(Ok(()), |object| publish(run, object, "pressed", load.is_met))
}

fn scale(load: &mut Load, run: &mut Run<'_>, wake: Wake<'_>) -> Outcome {
    if let Some(weight) = load.weigh(run, wake)? {
        run.output("weight", weight);
        if std::mem::replace(&mut load.weight, weight) != weight {
            run.fire("changed");
        }
        let is_balanced = (weight - run.number("target")).abs() <= run.number("tolerance") + MOMENT;
        load.announce(run, is_balanced, ["is_balanced", "balanced", "unbalanced"]);
    }
    load.object.map_or(Ok(()), |object| publish(run, object, "weight", load.weight))
}

#[derive(Default)]
struct Button {
    object: Option<Id>,
    /// How far it has been pushed in.
    shift: DVec3,
    is_pressed: bool,
    round: u32,
}

impl Button {
    fn wake(&mut self, run: &mut Run<'_>, wake: Wake<'_>) -> Outcome {
        let mode = run.text("mode");
        let is_pressed = match wake {
            Wake::Start => {
                let object = *self.object.insert(run.object("object")?);
                run.listen(Topic::Use(object), true);
                return publish(run, object, "pressed", false);
            }
            Wake::Use { .. } | Wake::Flow("press") => !(self.is_pressed && mode == "toggles"),
            Wake::Flow(_) => false,
            Wake::Timer(tag) if tag == self.round => false,
            _ => return Ok(()),
        };
        let Some(object) = self.object.filter(|&object| run.exists(object) && is_pressed != self.is_pressed) else {
            return Ok(());
        };
        (self.is_pressed, self.round) = (is_pressed, self.round.wrapping_add(1));
        if is_pressed && mode == "springs back" {
            let seconds = run.number("seconds");
            run.after(seconds, self.round);
        }
        run.output("is_pressed", is_pressed);
        run.fire(if is_pressed { "pressed" } else { "released" });
        let pose = run.pose(object);
        let shift = if is_pressed { pose.rotation * run.vector("travel") } else { DVec3::ZERO };
        if shift != self.shift {
            run.set(
                object,
                maquette_model::names::POSITION,
                pose.position - std::mem::replace(&mut self.shift, shift) + shift,
            )?;
        }
        publish(run, object, "pressed", is_pressed)
    }
}

fn is_player(run: &Run<'_>, other: Id) -> bool {
    is_within(run, other, run.about().player)
}

fn pickup(is_taken: &mut bool, run: &mut Run<'_>, wake: Wake<'_>) -> Outcome {
    match wake {
        Wake::Start => {
            let topic = if run.text("taken_by") == "use" { Topic::Use } else { Topic::Contacts };
            return run.object("object").map(|object| run.listen(topic(object), true));
        }
        Wake::Enter { other, .. } if is_player(run, other) => {}
        Wake::Use { .. } | Wake::Flow(_) => {}
        _ => return Ok(()),
    }
    if std::mem::replace(is_taken, true) {
        return Ok(());
    }
    let object = run.object("object")?;
    run.remove(object);
    run.fire("taken");
    run.optional("variable")?.map_or(Ok(()), |variable| crate::objects::add_amount(run, variable).map(drop))
}

fn checkpoint(run: &mut Run<'_>, wake: Wake<'_>) -> Outcome {
    match wake {
        Wake::Start => return run.object("object").map(|object| run.listen(Topic::Contacts(object), true)),
        Wake::Enter { other, .. } if is_player(run, other) => {}
        Wake::Flow(_) => {}
        _ => return Ok(()),
    }
    let (object, player) = (run.object("object")?, player(run)?);
    if run.get(player, CHECKPOINT) != Some(object.into()) {
        run.set(player, CHECKPOINT, object)?;
        run.emit(effect::CHECKPOINT, [("object", object.into())]);
        run.fire("reached");
    }
    Ok(())
}

fn respawn(start: &mut (DVec3, DQuat), run: &mut Run<'_>, wake: Wake<'_>) -> Outcome {
    let pose_of = |run: &Run<'_>, object| (run.world_pose(object).position, run.world_pose(object).rotation);
    match wake {
        Wake::Start => *start = run.about().player.map_or(*start, |player| pose_of(run, player)),
        Wake::Flow(_) => {
            let player = player(run)?;
            let checkpoint = run.get(player, CHECKPOINT).and_then(|id| id.to()).filter(|&id| run.exists(id));
            let (position, rotation) = checkpoint.map_or(*start, |checkpoint| pose_of(run, checkpoint));
            teleport(run, player, position, Some(rotation))?;
            run.fire("then");
        }
        _ => {}
    }
    Ok(())
}

fn teleporter(run: &mut Run<'_>, wake: Wake<'_>) -> Outcome {
    let object = match wake {
        Wake::Start => {
            run.optional("trigger")?.into_iter().for_each(|trigger| run.listen(Topic::Contacts(trigger), true));
            return Ok(());
        }
        Wake::Enter { other, .. } => other,
        Wake::Flow(_) => object_or_player(run, "object")?,
        _ => return Ok(()),
    };
    let pose = run.object("to").map(|to| run.world_pose(to))?;
    let rotation = run.flag("turns").then_some(pose.rotation);
    teleport(run, object, pose.position, rotation)?;
    run.output("moved", object);
    run.fire("then");
    Ok(())
}

/// Moves an object, and tells the game that it did not travel there.
pub fn teleport(run: &mut Run<'_>, object: Id, position: DVec3, rotation: Option<DQuat>) -> Outcome {
    run.place_in_world(object, position, rotation)?;
    let rotation = rotation.unwrap_or_else(|| run.world_pose(object).rotation);
    run.emit(
        effect::TELEPORT,
        [("object", object.into()), ("position", position.into()), ("rotation", rotation.into())],
    );
    Ok(())
}
