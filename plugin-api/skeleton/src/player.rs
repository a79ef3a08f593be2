//! The Animation component: its properties, and the actor that plays an object's clips.

use std::sync::Arc;

use maquette_model::glam::DVec3;
use maquette_model::rig::{CUES, Cue};
use maquette_model::{Id, Property, Text, Value, asset};
use maquette_pack::{Address, Message, NodeType, Outcome, Run, Update, Wake};

use crate::{Animator, Event, Locomotion, Mode, Motion, Play, Set, Shelf};

/// The component's id.
pub const COMPONENT: &str = "animation.player";
/// The property that says an object has it.
pub const MARKER: &str = "+animation.player";
/// The clip that it plays when nothing else is asked for.
pub const CLIP: &str = "animation.player/clip";
/// Whether it chooses clips by how it moves.
pub const LOCOMOTION: &str = "animation.player/locomotion";
/// Multiplies the pace of every clip.
pub const SPEED: &str = "animation.player/speed";
/// Seconds of cross-fade.
pub const FADE: &str = "animation.player/fade";
/// Whether it holds still.
pub const PAUSED: &str = "animation.player/paused";
/// The model whose set it plays, if not the object's `mesh`.
pub const MODEL: &str = "animation.player/model";
/// In play, the name of the clip that is on.
pub const PLAYING: &str = "animation_playing";
/// In play, the effect that each marker is, with `object`, `clip` and `marker`.
pub const MARKER_EFFECT: &str = "marker";
/// The id of the property editor that lists clips.
pub const CLIP_EDITOR: &str = "animation.clip";

/// What a node last asked for: a map with a `serial` that grows. With no `clip`, it asks for the object's own again.
pub(crate) const REQUEST: &str = "animation_request";
/// The events of the last tick that had any: a map with a `serial` that grows, and the list `events`.
pub(crate) const EVENTS: &str = "animation_events";
/// After logic has moved things and asked for clips.
pub(crate) const PRIORITY: i32 = 500;

/// The component's properties, by their short names.
pub fn properties() -> [Property; 6] {
    [
        Property::text("clip", "")
            .editor(CLIP_EDITOR)
            .help("What it plays when nothing else is asked for. Empty for its first"),
        Property::bool("locomotion", false)
            .help("Chooses its clips by how it, or the character that it is inside, moves"),
        Property::number("speed", 1.0).range(0.0..=10.0).help("Multiplies the pace of every clip"),
        Property::number("fade", 0.15)
            .range(0.0..=2.0)
            .unit("s")
            .help("How long one clip takes to blend into the next"),
        Property::bool("paused", false).help("Holds the pose, and fires no markers"),
        Property::asset("model", asset::MODEL, "").help("The model that the object draws, if that is not its mesh"),
    ]
}

/// What a record stores to have the component with its defaults.
pub fn stored() -> Vec<(&'static str, Value)> {
    let members = [CLIP, LOCOMOTION, SPEED, FADE, PAUSED, MODEL].into_iter().zip(properties().map(|one| one.default));
    members.chain([(MARKER, Value::Int(1))]).collect()
}

/// The model of an object whose properties `get` reads.
pub fn model_of(get: impl Fn(&str) -> Option<Value>) -> Option<Text> {
    [MODEL, "mesh"].into_iter().find_map(|name| get(name)?.as_str().filter(|model| !model.is_empty()).map(Text::new))
}

pub(crate) fn serial(value: Option<&Value>) -> i64 {
    value.and_then(|map| map.entry("serial")?.to()).unwrap_or(0)
}

pub(crate) fn actor(shelf: Shelf) -> NodeType {
    NodeType::actor_with(MARKER).run_with(move |player: &mut Player, run, wake| match wake {
        Wake::Start => {
            run.update(Some(Update { priority: PRIORITY, ..Update::default() }));
            player.tick(run, &shelf, 0.0)
        }
        Wake::Update(seconds) => {
            if !std::mem::replace(&mut player.has_ticked, true) {
                shelf.note_tick();
            }
            player.tick(run, &shelf, seconds)
        }
        _ => Ok(()),
    })
}

/// A clip that a node has asked for, which comes before the object's own.
struct Errand {
    stays: bool,
    speed: f64,
}

#[derive(Default)]
struct Player {
    has_ticked: bool,
    /// `None` until it has been looked for.
    model: Option<Option<Text>>,
    set: Option<Arc<Set>>,
    animator: Animator,
    /// `None` unless it is choosing the clips.
    locomotion: Option<Locomotion>,
    /// The `clip` property, as it was last acted on.
    own_clip: Option<Text>,
    errand: Option<Errand>,
    /// The serial of the last request that it took up.
    request: i64,
    /// Where it was a tick ago, if nothing tells it its velocity.
    place: Option<DVec3>,
    events: Vec<Value>,
    shown: Option<u64>,
}

impl Player {
    fn tick(&mut self, run: &mut Run<'_>, shelf: &Shelf, seconds: f64) -> Outcome {
        let (object, now) = (run.about().node, run.about().time);
        let model = model_of(|name| run.get(object, name));
        if self.model.as_ref() != Some(&model) {
            *self = Self {
                has_ticked: self.has_ticked,
                model: Some(model.clone()),
                request: self.request,
                ..Self::default()
            };
            self.set = Some(shelf.take(run, &model.ok_or("it has the Animation component, but no model")?)?);
        }
        let Some(set) = self.set.clone() else { return Ok(()) };
        self.advance(run, &set, object, now);
        let outcome = self.direct(run, &set, object, now, seconds);
        self.advance(run, &set, object, now);
        if self.shown.replace(self.animator.revision()) != Some(self.animator.revision()) {
            run.set(object, CUES, Value::list(self.animator.cues().iter().map(Cue::to_value)))?;
            run.set(object, PLAYING, self.animator.clip())?;
        }
        if !self.events.is_empty() {
            let serial = serial(run.get(object, EVENTS).as_ref()) + 1;
            run.set(
                object,
                EVENTS,
                Value::map([("serial", serial.into()), ("events", Value::list(self.events.drain(..)))]),
            )?;
        }
        outcome
    }

    fn advance(&mut self, run: &mut Run<'_>, set: &Set, object: Id, now: f64) {
        // Logic may not have begun to listen at the start, so a marker at 0 waits for the first tick.
        if !self.has_ticked {
            return;
        }
        let mut happened: Vec<(Text, Option<Text>)> = Vec::new();
        self.animator.advance(set, now, &mut || run.random(), &mut |event| match event {
            Event::Marker { clip, name } => happened.push((clip.into(), Some(name.into()))),
            Event::Ended { clip } => happened.push((clip.into(), None)),
        });
        for (clip, marker) in happened {
            let family = set.clip(&clip).map_or(clip.clone(), |clip| clip.family.clone());
            let mut event = vec![("clip", clip.clone().into()), ("family", family.into())];
            event.extend(self.errand.as_ref().map(|_| ("request", self.request.into())));
            if let Some(marker) = marker {
                event.push(("marker", marker.clone().into()));
                run.send("", Message::new(&marker, clip.clone(), Address::Object(object)));
                run.emit(MARKER_EFFECT, [("object", object.into()), ("clip", clip.into()), ("marker", marker.into())]);
            }
            self.events.push(Value::map(event));
        }
    }

    /// Takes up a node's request, or else does as the object's properties say.
    fn direct(&mut self, run: &mut Run<'_>, set: &Set, object: Id, now: f64, seconds: f64) -> Outcome {
        let is = |run: &Run<'_>, name| run.get(object, name) == Some(Value::Bool(true));
        let number = |name| run.get(object, name).and_then(|value| value.to::<f64>());
        let own = Play {
            speed: number(SPEED).unwrap_or(1.0).clamp(0.0, 10.0),
            fade: number(FADE).unwrap_or(0.15),
            ..Play::default()
        };
        if is(run, PAUSED) {
            self.animator.pause(now)
        } else {
            self.animator.resume(now)
        }
        let motion = is(run, LOCOMOTION).then(|| self.motion(run, object, seconds));
        let clip: Text = run.get(object, CLIP).and_then(|value| value.to()).unwrap_or_default();
        let has_ended = motion.is_some() && self.animator.has_ended();
        let has_new_clip = self.own_clip.as_ref().is_some_and(|old| *old != clip);
        if self.errand.take_if(|errand| has_new_clip || (has_ended && !errand.stays)).is_some() {
            self.own_clip = None;
        }
        if let Some(request) = run.get(object, REQUEST).filter(|request| serial(Some(request)) != self.request) {
            self.request = serial(Some(&request));
            (self.errand, self.locomotion, self.own_clip) = (None, None, None);
            self.errand = self.run_errand(set, &request, own.speed, now, run.random())?;
            self.own_clip = self.errand.as_ref().map(|_| clip.clone());
        }
        self.animator.set_speed(own.speed * self.errand.as_ref().map_or(1.0, |errand| errand.speed), now);
        match motion {
            _ if self.errand.is_some() => Ok(()),
            Some(_) if is(run, PAUSED) && !self.animator.cues().is_empty() => Ok(()),
            Some(motion) => {
                self.own_clip = None;
                self.locomotion
                    .get_or_insert_default()
                    .steer(set, &mut self.animator, motion, &own, now, &mut || run.random())
            }
            None if self.own_clip.replace(clip.clone()).as_ref() == Some(&clip) => Ok(()),
            None => {
                self.locomotion = None;
                let name = if clip.is_empty() { set.first().ok_or("its model has no clips")? } else { &clip };
                self.animator.play(set, name, own, now, run.random())
            }
        }
    }

    fn run_errand(&mut self, set: &Set, request: &Value, pace: f64, now: f64, chance: f64) -> Outcome<Option<Errand>> {
        let text = |name| request.entry(name).and_then(Value::as_str);
        let number = |name, default| request.entry(name).and_then(Value::to).unwrap_or(default);
        let Some(clip) = text("clip") else { return Ok(None) };
        let mode = match text("mode") {
            Some("once" | "once, and stay") => Mode::Once,
            Some("loop") => Mode::Loop,
            _ => Mode::AsSet,
        };
        let (then, speed) = (text("then").unwrap_or_default().into(), number("speed", 1.0));
        let play = Play { mode, then, fade: number("fade", 0.0), speed: speed * pace, backwards: false };
        self.animator.play(set, clip, play, now, chance)?;
        Ok(Some(Errand { stays: text("mode") == Some("once, and stay"), speed }))
    }

    /// As the nearest object with a `velocity` says, from this one outwards. With none, as far as it has been moved.
    fn motion(&mut self, run: &Run<'_>, object: Id, seconds: f64) -> Motion {
        let told = run.lineage(Some(object)).find_map(|id| Some((id, run.get(id, "velocity")?.to::<DVec3>()?)));
        let character = told.map_or(object, |(id, _)| id);
        let pose = run.world_pose(character);
        let moved =
            self.place.replace(pose.position).filter(|_| seconds > 0.0).map(|was| (pose.position - was) / seconds);
        let velocity = told.map(|(_, velocity)| velocity).or(moved).unwrap_or_default();
        let flag = |name| run.get(character, name).and_then(|value| value.to());
        Motion {
            velocity: pose.rotation.inverse() * velocity,
            grounded: flag("grounded").unwrap_or(true),
            jumped: flag("jumped").unwrap_or(false),
        }
    }
}
