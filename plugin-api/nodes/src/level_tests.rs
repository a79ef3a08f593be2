//! Nodes for level tests: expectations, and ways to play.

use maquette_model::glam::DVec3;
use maquette_model::{Id, Property, Value};
use maquette_pack::names::{self, effect};
use maquette_pack::{Carries, NodeType, Outcome, Pin, Run, Topic, Update, Wake, in_words};

use crate::compare::{comparable, holds, test, tolerance};
use crate::direction::{chosen, relay};
use crate::pins::*;

/// After all that the level does in a tick. A test that pauses the game still has to come to its verdict.
const WATCHING: Option<Update> = Some(Update { priority: 2000, period_ms: 0, while_paused: true });

pub fn nodes() -> Vec<NodeType> {
    let about_a_property = |node: NodeType| {
        let value = Pin { carries: Carries::Property, ..Property::bool("value", true).into() };
        node.starts().input(subject()).setting(property_name()).setting(test()).input(value).input(tolerance())
    };
    let offset = || vector("offset").unit("m").help("From that object, or from the scene's origin");
    vec![
        node("on_test", "On test", "flask", "When this level test begins.").starts().output(Pin::flow("then")).run(
            |run, wake| {
                match wake {
                    Wake::Start => run.listen(Topic::Test, true),
                    Wake::Test => run.fire("then"),
                    _ => {}
                }
                Ok(())
            },
        ),
        about_a_property(action(
            "expect",
            "Expect",
            "check-circle",
            "Waits for a property to pass a test, and fails if it does not in time.",
        ))
        .input(seconds("within", 5.0).help("How long it waits before it fails"))
        .run_with(|watch: &mut Watch, run, wake| watch.wake(run, wake, Sought::Property)),
        about_a_property(action(
            "expect_never",
            "Expect never",
            "x-circle",
            "Fails if a property passes a test at any moment of some seconds.",
        ))
        .input(seconds("seconds", 5.0).help("How long it watches"))
        .output(Pin::flow("meanwhile").help("As it begins to watch"))
        .run_with(|watch: &mut Watch, run, wake| watch.wake(run, wake, Sought::Never)),
        action(
            "expect_that",
            "Expect that",
            "check-square",
            "Waits for any condition, and fails if it does not hold in time.",
        )
        .starts()
        .input(flag("condition"))
        .setting(Property::text("claim", "the condition holds").help("For the report, such as: the gate is open"))
        .input(seconds("within", 5.0).help("How long it waits before it fails"))
        .run_with(|watch: &mut Watch, run, wake| watch.wake(run, wake, Sought::Condition)),
        node("fail", "Fail test", "warning", "Fails the test if flow ever comes here.")
            .input(Pin::flow("in"))
            .input(Property::text("reason", "flow came to it").help("For the report"))
            .run(|run, _| {
                let reason = run.text("reason");
                report(run, effect::TEST_FAILED, "flow never comes to Fail test", &reason);
                Ok(())
            }),
        action("press_keys", "Press keys", "keyboard", "Holds keys down for a while, as a player would.")
            .input(Property::text("keys", "W").help("Separated by commas, such as W, Shift"))
            .input(seconds("seconds", 0.1))
            .run_with(Press::wake),
        action("place", "Place", "map-pin", "Puts the player, or any object, somewhere at once.")
            .input(Pin::optional("object").help("Empty for the player"))
            .input(Pin::optional("to").help("The object to go to, if any"))
            .input(offset())
            .does(|run| {
                let (object, position) = (object_or_player(run, "object")?, destination(run)?);
                crate::triggers::teleport(run, object, position, None)
            }),
        action(
            "walk",
            "Walk player",
            "person-simple-walk",
            "Walks the player straight to a point, pushing what is in the way. The game has to steer them.",
        )
        .input(Pin::optional("to").help("The object to go to, if any"))
        .input(offset())
        .input(Property::number("reach", 0.2).at_least(0.0).unit("m").help("How near is near enough, ignoring height"))
        .input(seconds("within", 10.0).help("The test fails if they have not arrived by then"))
        .run_with(walk),
        action("use_object", "Use object", "hand-pointing", "Has the player use an object, however far away it is.")
            .input(subject())
            .does(|run| run.object("object").map(|_| relay(run, effect::USE, ["object"]))),
        action(
            "replay",
            "Replay",
            "film-strip",
            "Presses the keys of a recording, and goes on when it ends. The game has to read the file.",
        )
        .input(Property::asset("recording", "recording", ""))
        .run(replay),
    ]
}

fn report(run: &mut Run<'_>, effect: &str, expectation: &str, found: &str) {
    run.emit(effect, [("expectation", expectation.into()), ("found", found.into())]);
}

#[derive(Clone, Copy, PartialEq)]
enum Sought {
    Property,
    Never,
    Condition,
}

#[derive(Default)]
struct Watch {
    /// Put into words while its object is still there to be named.
    expectation: String,
    waited: f64,
}

impl Watch {
    fn wake(&mut self, run: &mut Run<'_>, wake: Wake<'_>, sought: Sought) -> Outcome {
        let limit = if sought == Sought::Never { "seconds" } else { "within" };
        match wake {
            Wake::Start => {
                // Only settings are read, since what is wired in may not be ready.
                let claim = run.text(if sought == Sought::Condition { "claim" } else { "property" });
                if sought != Sought::Condition && claim.is_empty() {
                    report(
                        run,
                        effect::TEST_FAILED,
                        "each expectation names an object's property",
                        "one with none chosen",
                    );
                }
                let expectation = format!("flow comes to the expectation about {claim:?}");
                report(run, effect::TEST_EXPECTS, &expectation, "it had not");
            }
            Wake::Flow(_) => {
                let seconds = run.number(limit);
                (self.expectation, self.waited) = (expectation(run, sought, seconds), 0.0);
                report(run, effect::TEST_EXPECTS, &self.expectation, "it was still watching");
                run.update(WATCHING);
                if sought == Sought::Never {
                    run.fire("meanwhile");
                }
            }
            Wake::Update(seconds) => {
                self.waited += seconds;
                let is_late = self.waited + MOMENT >= run.number(limit);
                let (passes, found) = look(run, sought);
                let is_met = match (sought, passes) {
                    (Sought::Never, Some(false)) if is_late => true,
                    (Sought::Never, Some(false)) => return Ok(()),
                    (Sought::Never, _) => false,
                    (_, Some(true)) => true,
                    _ if is_late => false,
                    _ => return Ok(()),
                };
                run.update(None);
                report(run, if is_met { effect::TEST_MET } else { effect::TEST_FAILED }, &self.expectation, &found);
                if is_met {
                    run.fire("then");
                }
            }
            _ => {}
        }
        Ok(())
    }
}

fn expectation(run: &mut Run<'_>, sought: Sought, seconds: f64) -> String {
    if sought == Sought::Condition {
        return format!("{} within {seconds} s", run.text("claim"));
    }
    let object = run.input("object").to().map_or("no object".into(), |object| run.describe(object));
    let claim = format!("{} {} {}", run.text("property"), run.text("test"), run.input("value"));
    match sought {
        Sought::Never => format!("{object} never has {claim} in {seconds} s"),
        _ => format!("{object} has {claim} within {seconds} s"),
    }
}

/// Whether it passes, and what was found. `None` where it cannot be tested, so that a slip never passes for "never".
fn look(run: &mut Run<'_>, sought: Sought) -> (Option<bool>, String) {
    if sought == Sought::Condition {
        let passes = run.flag("condition");
        return (Some(passes), passes.to_string());
    }
    let Some(object) = run.input("object").to::<Id>().filter(|&object| run.exists(object)) else {
        return (None, "no such object".into());
    };
    let (property, test, wanted) = (run.text("property"), run.text("test"), run.input("value"));
    match run.get(object, &property) {
        None => (None, "no such property".into()),
        Some(found) if !comparable(&found, &test, &wanted) => {
            (None, format!("{found}, which cannot be compared that way with {}", in_words(wanted.kind())))
        }
        Some(found) => (Some(holds(&found, &test, &wanted, run.number("tolerance"))), found.to_string()),
    }
}

#[derive(Default)]
struct Press {
    held: Vec<String>,
    left: f64,
}

impl Press {
    /// It counts ticks rather than setting a timer, so that it can press the key that pauses the game.
    fn wake(&mut self, run: &mut Run<'_>, wake: Wake<'_>) -> Outcome {
        match wake {
            Wake::Flow(_) => {
                self.release(run);
                self.held = run
                    .text("keys")
                    .split(',')
                    .map(str::trim)
                    .filter(|key| !key.is_empty())
                    .map(String::from)
                    .collect();
                self.held
                    .iter()
                    .for_each(|key| run.emit(effect::KEY, [("key", key.as_str().into()), ("down", true.into())]));
                self.left = run.number("seconds");
                run.update(WATCHING);
            }
            Wake::Update(seconds) if self.left > MOMENT => self.left -= seconds,
            // One more tick passes after the release, so that pressing the same key next is seen as a new press.
            Wake::Update(_) if !self.held.is_empty() => self.release(run),
            Wake::Update(_) => {
                run.update(None);
                run.fire("then");
            }
            _ => {}
        }
        Ok(())
    }

    fn release(&mut self, run: &mut Run<'_>) {
        self.held.drain(..).for_each(|key| run.emit(effect::KEY, [("key", key.into()), ("down", false.into())]));
    }
}

fn destination(run: &mut Run<'_>) -> Outcome<DVec3> {
    let to = run.optional("to")?;
    Ok(run.world_from_local(to).translation + run.vector("offset"))
}

fn walk((goal, waited): &mut (DVec3, f64), run: &mut Run<'_>, wake: Wake<'_>) -> Outcome {
    let position = player(run).map(|player| run.world_from_local(Some(player)).translation)?;
    let Wake::Update(seconds) = wake else {
        (*goal, *waited) = (destination(run)?, 0.0);
        run.emit(effect::WALK, [("to", (*goal).into())]);
        run.update(LATE);
        return Ok(());
    };
    *waited += seconds;
    let up = run.get(player(run)?, names::UP).and_then(|up| up.to::<DVec3>()?.try_normalize()).unwrap_or(DVec3::Y);
    let left = (*goal - position).reject_from_normalized(up).length();
    let (has_arrived, within) = (left <= run.number("reach") + MOMENT, run.number("within"));
    if has_arrived {
        run.fire("then");
    } else if *waited + MOMENT >= within {
        let shown = |point: DVec3| Value::from((point * 100.0).round() / 100.0);
        let expectation = format!("the player walks to {} within {within} s", shown(*goal));
        report(run, effect::TEST_FAILED, &expectation, &format!("the player at {}", shown(position)));
    } else {
        return Ok(());
    }
    run.emit(effect::WALK, []);
    run.update(None);
    Ok(())
}

fn replay(run: &mut Run<'_>, wake: Wake<'_>) -> Outcome {
    match wake {
        Wake::Flow(_) => {
            chosen(run, "recording")?;
            run.listen(Topic::Inbox, true);
            relay(run, effect::REPLAY, ["recording"]);
        }
        Wake::Message(message) if message.name == names::REPLAY_FINISHED => {
            run.listen(Topic::Inbox, false);
            run.fire("then");
        }
        _ => {}
    }
    Ok(())
}
