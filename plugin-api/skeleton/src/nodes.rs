//! The nodes that play clips and hear markers. They and an object's actor speak through its properties.

use std::collections::VecDeque;

use maquette_model::{Id, Property, Value};
use maquette_pack::{NodeType, Outcome, Pin, Run, Update, Wake};

use crate::player::{CLIP_EDITOR, EVENTS, MARKER, PAUSED, PRIORITY, REQUEST, serial};
use crate::set::gist;

const AFTER_ACTORS: Option<Update> = Some(Update { priority: PRIORITY + 1, period_ms: 0, while_paused: false });

pub(crate) fn all() -> [NodeType; 4] {
    let node = |id, label, icon, help| NodeType::new(id, label).category("Animation").icon(icon).help(help);
    let subject = || {
        Property::object("object")
            .help("One with the Animation component. Empty for the object that the graph is inside")
    };
    let clip = |name, help| Property::text(name, "").editor(CLIP_EDITOR).help(help);
    let modes = Property::choice("mode", &["as set", "once", "once, and stay", "loop"]);
    [
        node(
            "animation.play",
            "Play clip",
            "play",
            "Cross-fades to a clip, in place of the object's own or its locomotion.",
        )
        .input(Pin::flow("in"))
        .input(subject())
        .input(clip("clip", "Its name. One with variants plays any of them"))
        .setting(modes.help("After playing once, locomotion takes over again unless it is to stay"))
        .input(clip("then_loop", "A clip to hand over to when this one has played once"))
        .input(
            Property::number("fade", 0.15)
                .at_least(0.0)
                .unit("s")
                .help("How long the last clip takes to blend into this one"),
        )
        .input(Property::number("speed", 1.0).range(0.0..=10.0))
        .output(Pin::flow("then"))
        .output(Pin::flow("ended").help("When the clip has played to its end, and was not cut short"))
        .run_with(play),
        node("animation.stop", "Stop clip", "stop", "Gives the object its own clip, or its locomotion, back.")
            .input(Pin::flow("in"))
            .input(subject())
            .output(Pin::flow("then"))
            .run(|run, _| {
                run.fire("then");
                animated(run).and_then(|object| request(run, object, Vec::new())).map(drop)
            }),
        node("animation.pause", "Pause animation", "pause", "Holds an object's pose, or lets it go on.")
            .input(Pin::flow("pause"))
            .input(Pin::flow("resume"))
            .input(subject())
            .output(Pin::flow("then"))
            .run(|run, wake| {
                run.fire("then");
                animated(run).and_then(|object| run.set(object, PAUSED, wake == Wake::Flow("pause")))
            }),
        node("animation.on_marker", "On marker", "flag", "Each time that an object's clip passes a marker.")
            .starts()
            .setting(subject())
            .setting(Property::text("marker", "").help("Such as hit. Empty for every marker"))
            .setting(clip("clip", "Empty for every clip"))
            .output(Pin::flow("then"))
            .output(Property::text("marker", ""))
            .output(Property::text("clip", ""))
            .run_with(on_marker),
    ]
}

fn animated(run: &mut Run<'_>) -> Outcome<Id> {
    let object = run.object("object")?;
    let refusal = || format!("{} cannot play clips: add the Animation component to it", run.describe(object));
    run.get(object, MARKER).map(|_| object).ok_or_else(refusal)
}

/// Gives the request's serial.
fn request(run: &mut Run<'_>, object: Id, mut entries: Vec<(&str, Value)>) -> Outcome<i64> {
    let serial = serial(run.get(object, REQUEST).as_ref()) + 1;
    entries.push(("serial", serial.into()));
    run.set(object, REQUEST, Value::map(entries)).map(|()| serial)
}

/// Follows one object's events.
struct Ear {
    object: Id,
    heard: i64,
}

impl Ear {
    fn new(run: &Run<'_>, object: Id) -> Self {
        Self { object, heard: serial(run.get(object, EVENTS).as_ref()) }
    }

    /// Those that are new. None is missed if this is called on each tick.
    fn listen(&mut self, run: &Run<'_>) -> Vec<Value> {
        let Some(latest) = run.get(self.object, EVENTS) else { return Vec::new() };
        let is_new = std::mem::replace(&mut self.heard, serial(Some(&latest))) != self.heard;
        if let (true, Some(Value::List(events))) = (is_new, latest.entry("events")) {
            events.to_vec()
        } else {
            Vec::new()
        }
    }
}

#[derive(Default)]
struct Playing {
    /// Each request whose clip may yet end.
    awaited: Vec<(Ear, i64)>,
}

fn play(playing: &mut Playing, run: &mut Run<'_>, wake: Wake<'_>) -> Outcome {
    if let Wake::Flow(_) = wake {
        run.fire("then");
        let object = animated(run)?;
        let inputs = [("clip", "clip"), ("mode", "mode"), ("then", "then_loop"), ("fade", "fade"), ("speed", "speed")];
        let entries = inputs.map(|(entry, input)| (entry, run.input(input))).into();
        let serial = request(run, object, entries)?;
        playing.awaited.push((Ear::new(run, object), serial));
        run.update(AFTER_ACTORS);
        return Ok(());
    }
    playing.awaited.retain_mut(|(ear, asked)| {
        let is_its_end =
            |event: &Value| event.entry("marker").is_none() && event.entry("request") == Some(&Value::Int(*asked));
        let has_ended = ear.listen(run).iter().any(is_its_end);
        if has_ended {
            run.fire("ended");
        }
        !has_ended && serial(run.get(ear.object, REQUEST).as_ref()) == *asked
    });
    if playing.awaited.is_empty() {
        run.update(None);
    }
    Ok(())
}

#[derive(Default)]
struct Listening {
    ear: Option<Ear>,
    /// The markers of this tick that have yet to fire, each with outputs of its own.
    due: VecDeque<Value>,
}

fn on_marker(listening: &mut Listening, run: &mut Run<'_>, wake: Wake<'_>) -> Outcome {
    match (wake, &mut listening.ear) {
        (Wake::Start, _) => {
            let object = animated(run)?;
            listening.ear = Some(Ear::new(run, object));
            run.update(AFTER_ACTORS);
        }
        (Wake::Update(_), Some(ear)) => {
            for event in ear.listen(run) {
                let (marker, clip) = (run.text("marker"), run.text("clip"));
                let is = |entry, wanted: &str| {
                    let found = event.entry(entry).and_then(Value::as_str);
                    found.is_some_and(|found| wanted.is_empty() || gist(found).eq(gist(wanted)))
                };
                if is("marker", &marker) && (is("clip", &clip) || is("family", &clip)) {
                    listening.due.push_back(event);
                }
            }
        }
        (Wake::Resume, _) => {}
        _ => return Ok(()),
    }
    if let Some(event) = listening.due.pop_front() {
        for name in ["marker", "clip"] {
            run.output(name, event.entry(name).and_then(Value::as_str).unwrap_or_default());
        }
        run.fire("then");
        run.resume();
    }
    Ok(())
}
