//! Nodes where flow begins.

use maquette_model::{Id, Property, Value};
use maquette_pack::{Carries, NodeType, Outcome, Pin, Run, Topic, Update, Wake};

use crate::pins::*;

pub fn nodes() -> Vec<NodeType> {
    vec![
        event("on_start", "On start", "play", "When the scene begins, or the graph's object is spawned.").run(
            |run, wake| {
                match wake {
                    Wake::Start => run.after(0.0, 0),
                    Wake::Timer(_) => run.fire("then"),
                    _ => {}
                }
                Ok(())
            },
        ),
        event("on_tick", "On tick", "metronome", "Sixty times a second, or once in each period.")
            .setting(Property::int("period", 0).range(0.0..=86_400_000.0).unit("ms").help("Zero for every tick"))
            .setting(Property::int("priority", 0).range(-1e6..=1e6).help("Lower runs earlier in the tick"))
            .setting(flag("while_paused").help("Whether it also fires while the game is paused"))
            .output(number("seconds").help("Since it last fired"))
            .run(on_tick),
        event("timer", "Timer", "timer", "After some seconds, once or again and again.")
            .verb("start", "Begins the count afresh")
            .verb("stop", "Drops the count")
            .input(seconds("seconds", 1.0))
            .input(Property::bool("repeats", true).help("Whether it counts again after it fires"))
            .setting(Property::bool("running", true).help("Whether it begins with the scene"))
            .run_with(timer),
        contact("on_enter", "On enter", "sign-in", "When something enters a trigger. The game reports contacts.", true),
        contact(
            "on_leave",
            "On leave",
            "sign-out",
            "When something leaves a trigger, or is removed while in it.",
            false,
        ),
        event("on_use", "On use", "hand-pointing", "When the player uses the object, or one inside it.")
            .setting(subject())
            .output(Property::object("user").help("Who used it"))
            .run(|run, wake| {
                match wake {
                    Wake::Start => run.object("object").map(|object| run.listen(Topic::Use(object), true))?,
                    Wake::Use { user, .. } => {
                        run.output("user", reference(user));
                        run.fire("then");
                    }
                    _ => {}
                }
                Ok(())
            }),
        event("on_click", "On click", "cursor-click", "When a HUD button is clicked.").setting(subject()).run(
            |run, wake| {
                match wake {
                    Wake::Start => run.object("object").map(|object| run.listen(Topic::Clicks(object), true))?,
                    Wake::Click(_) => run.fire("then"),
                    _ => {}
                }
                Ok(())
            },
        ),
        event("on_key", "On key", "keyboard", "When a key goes down, and when it comes up.")
            .setting(Property::text("key", "F").help("Such as F, 1, Space, Enter or ArrowUp"))
            .signal("released", "When the key comes up")
            .output(flag("is_down"))
            .run(on_key),
        event(
            "on_message",
            "On message",
            "envelope-simple",
            "When a message comes for the graph's object, for its name, or for everyone.",
        )
        .verb("listen", "Opens its inbox")
        .verb("ignore", "Closes its inbox")
        .setting(text("message").help("Empty for every message"))
        .setting(Property::bool("listening", true).help("Whether its inbox is open at the start"))
        .output(Pin::any("value").help("What came with the message"))
        .output(Property::object("sender").help("The object whose logic sent it"))
        .output(text("message"))
        .run(on_message),
        event("on_change", "On change", "pulse", "When a property or variable differs from what it was a tick ago.")
            .setting(subject())
            .setting(Property { default: "value".into(), ..property_name() })
            .output(Pin::carrying("value", Carries::Property))
            .output(Pin::carrying("previous", Carries::Property).help("What it was before the change"))
            .run_with(on_change),
        event("on_remove", "On remove", "trash", "Just before the graph's object is removed.").run(|run, wake| {
            if wake == Wake::Remove {
                run.fire("then");
            }
            Ok(())
        }),
    ]
}

fn event(id: &str, label: &str, icon: &str, help: &str) -> NodeType {
    node(id, label, icon, help).starts().output(Pin::flow("then"))
}

fn on_tick(run: &mut Run<'_>, wake: Wake<'_>) -> Outcome {
    match wake {
        Wake::Start => {
            let (priority, period_ms) = (run.int("priority") as i32, run.int("period") as u32);
            let while_paused = run.flag("while_paused");
            run.update(Some(Update { priority, period_ms, while_paused }));
        }
        Wake::Update(seconds) => {
            run.output("seconds", seconds);
            run.fire("then");
        }
        _ => {}
    }
    Ok(())
}

/// `round` tags the wait that counts, so that stopping need not cancel one.
fn timer(round: &mut u32, run: &mut Run<'_>, wake: Wake<'_>) -> Outcome {
    let goes_on = match wake {
        Wake::Start => run.flag("running"),
        Wake::Flow(verb) => verb == "start",
        Wake::Timer(tag) if tag == *round => {
            run.fire("then");
            run.flag("repeats")
        }
        _ => return Ok(()),
    };
    *round = round.wrapping_add(1);
    if goes_on {
        let seconds = run.number("seconds");
        run.after(seconds, *round);
    }
    Ok(())
}

fn contact(id: &str, label: &str, icon: &str, help: &str, enters: bool) -> NodeType {
    event(id, label, icon, help)
        .setting(subject())
        .input(flag("only_player").help("Whether only the player counts"))
        .input(Pin::optional("only").help("The one object that counts. Empty for any"))
        .output(Property::object("other").help("What entered or left"))
        .run(move |run, wake| {
            let other = match wake {
                Wake::Start => return run.object("object").map(|object| run.listen(Topic::Contacts(object), true)),
                Wake::Enter { other, .. } if enters => other,
                Wake::Leave { other, .. } if !enters => other,
                _ => return Ok(()),
            };
            let (only, only_player) = (run.input("only").to::<Id>(), run.flag("only_player"));
            if (only.is_none() || is_within(run, other, only))
                && (!only_player || is_within(run, other, run.about().player))
            {
                run.output("other", other);
                run.fire("then");
            }
            Ok(())
        })
}

fn on_key(run: &mut Run<'_>, wake: Wake<'_>) -> Outcome {
    match wake {
        Wake::Start => run.listen(Topic::Keys, true),
        Wake::Key { name, down } if name.to_lowercase() == run.text("key").trim().to_lowercase() => {
            run.output("is_down", down);
            run.fire(if down { "then" } else { "released" });
        }
        _ => {}
    }
    Ok(())
}

fn on_message(run: &mut Run<'_>, wake: Wake<'_>) -> Outcome {
    match wake {
        Wake::Start if run.flag("listening") => run.listen(Topic::Inbox, true),
        Wake::Flow(verb) => run.listen(Topic::Inbox, verb == "listen"),
        Wake::Message(message) if ["", &*message.name].contains(&&*run.text("message")) => {
            run.output("value", message.value.clone());
            run.output("sender", reference(message.sender));
            run.output("message", message.name.clone());
            run.fire("then");
        }
        _ => {}
    }
    Ok(())
}

fn on_change(last: &mut Option<Value>, run: &mut Run<'_>, wake: Wake<'_>) -> Outcome {
    let property = run.text("property");
    match wake {
        Wake::Start => {
            let object = run.object("object")?;
            *last = run.get(object, &property);
            run.update(LATE);
        }
        Wake::Update(_) => {
            let Some(object) = run.input("object").to().filter(|&object| run.exists(object)) else {
                run.update(None);
                return Ok(());
            };
            // A block that starts later than this node may have added the property since.
            let value = required(run, object, &property)?;
            run.output("value", value.clone());
            if let Some(previous) = last.replace(value.clone()).filter(|previous| *previous != value) {
                run.output("previous", previous);
                run.fire("then");
            }
        }
        _ => {}
    }
    Ok(())
}
