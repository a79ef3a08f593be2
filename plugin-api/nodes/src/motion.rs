//! Blocks that move things: door, mover, bob and orbit.

use maquette_model::glam::{DQuat, DVec3};
use maquette_model::names::{POSITION, ROTATION};
use maquette_model::{Id, Property};
use maquette_pack::{NodeType, Outcome, Pin, Run, Topic, Wake};

use crate::mover::Mover;
use crate::pins::*;

pub fn nodes() -> Vec<NodeType> {
    let moving = || Property::bool("moving", true).help("Whether it begins with the scene");
    vec![
        node("door", "Door", "door", "Slides or swings an object. It gives the object the property `open`, which is true while it is fully open.")
            .starts()
            .verb("open", "Opens it, unless it is locked")
            .verb("close", "Closes it, even if it is locked")
            .verb("toggle", "Turns it the other way")
            .verb("lock", "Keeps it from opening")
            .verb("unlock", "Lets it open again")
            .setting(subject())
            .input(Property::vec3("slide", DVec3::Y * 3.0).unit("m").help("How far it moves, along its own axes"))
            .input(number("swing").unit("°").help("How far it turns about its own Y"))
            .input(vector("hinge").unit("m").help("What it turns about, from its origin along its own axes"))
            .input(seconds("seconds", 1.0).help("How long it takes to open"))
            .input(seconds("close_after", 0.0).help("How long it waits to close by itself. Zero stays open"))
            .setting(flag("usable").help("Whether using it opens and closes it"))
            .setting(flag("locked").help("Whether it begins locked"))
            .setting(flag("starts_open"))
            .signal("opened", "When it is fully open")
            .signal("closed", "When it is fully shut")
            .signal("refused", "When it is asked to open while locked")
            .output(flag("is_open").help("True while it is fully open"))
            .grants(flag("open"))
            .run_with(Door::wake),
        node("mover", "Mover", "path", "Carries an object along a path at a steady speed.")
            .starts()
            .verb("forward", "Heads for the end of the path")
            .verb("back", "Heads for the start")
            .verb("stop", "Halts where it is")
            .setting(subject())
            .setting(Pin::optional("path").help("An object with points, or one whose children mark the way. It is read at the start"))
            .input(Property::number("speed", 2.0).at_least(0.0).unit("m/s"))
            .setting(Property::choice("mode", &["back and forth", "loop", "once"]).help("What it does at the end. With once it stops there, as a lift does"))
            .input(seconds("wait", 0.0).help("At each end"))
            .input(flag("faces_forward").help("Turns its -Z along the path"))
            .setting(moving())
            .signal("arrived", "When it comes to the end")
            .signal("returned", "When it comes back to the start")
            .output(number("progress").help("From 0 at the start to 1 at the end"))
            .run_with(Mover::wake),
        node("bob", "Bob", "wave-sine", "Floats an object up and down, and spins it.")
            .starts()
            .verb("start", "Goes on from where it is")
            .verb("stop", "Halts where it is")
            .setting(subject())
            .input(Property::number("height", 0.25).unit("m").help("Each way"))
            .input(seconds("seconds", 2.0).at_least(0.01).help("For one rise and fall"))
            .input(Property::number("spin", 90.0).unit("°/s").help("About the upright axis"))
            .setting(moving())
            .run_with(|cycle: &mut Cycle, run, wake| cycle.wake(run, wake, bob)),
        node("orbit", "Orbit", "planet", "Carries an object round another, at the distance and height where it begins.")
            .starts()
            .verb("start", "Goes on from where it is")
            .verb("stop", "Halts where it is")
            .setting(subject())
            .setting(Pin::optional("centre").help("Empty for its parent"))
            .input(seconds("seconds", 4.0).at_least(0.01).help("For one circuit"))
            .input(Property::vec3("axis", DVec3::Y).help("What it goes round, in the world"))
            .input(flag("turns").help("Whether it keeps one side to the centre"))
            .setting(moving())
            .run_with(|cycle: &mut Cycle, run, wake| cycle.wake(run, wake, orbit)),
    ]
}

/// The node's object, which must have a position.
pub fn movable(run: &mut Run<'_>) -> Outcome<Id> {
    let object = run.object("object")?;
    required(run, object, POSITION).map(|_| object)
}

/// The object while it is in the game. Once it has gone, the block quietly ends.
pub fn living(run: &mut Run<'_>, object: Option<Id>) -> Option<Id> {
    let object = object.filter(|&object| run.exists(object));
    if object.is_none() {
        run.update(None);
    }
    object
}

#[derive(Default)]
struct Door {
    object: Option<Id>,
    shut: (DVec3, DQuat),
    /// From 0 for shut to 1 for open.
    progress: f64,
    is_opening: bool,
    is_locked: bool,
    /// Tags the wait to close that still counts.
    round: u32,
}

impl Door {
    fn wake(&mut self, run: &mut Run<'_>, wake: Wake<'_>) -> Outcome {
        if wake == Wake::Start {
            let object = movable(run)?;
            let (pose, is_open, is_usable) = (run.pose(object), run.flag("starts_open"), run.flag("usable"));
            (self.object, self.shut, self.is_locked) =
                (Some(object), (pose.position, pose.rotation), run.flag("locked"));
            (self.is_opening, self.progress) = (is_open, f64::from(u8::from(is_open)));
            run.listen(Topic::Use(object), is_usable);
        }
        let Some(object) = living(run, self.object) else { return Ok(()) };
        match wake {
            Wake::Start => return self.show(run, object),
            Wake::Flow("open") => self.head(run, true),
            Wake::Flow("close") => self.head(run, false),
            Wake::Flow("toggle") | Wake::Use { .. } => self.head(run, !self.is_opening),
            Wake::Flow(verb) => self.is_locked = verb == "lock",
            Wake::Timer(tag) if tag == self.round => self.head(run, false),
            Wake::Update(seconds) => return self.travel(run, object, seconds),
            _ => {}
        }
        Ok(())
    }

    fn head(&mut self, run: &mut Run<'_>, opens: bool) {
        if opens && self.is_locked {
            return run.fire("refused");
        }
        self.round = self.round.wrapping_add(1);
        if std::mem::replace(&mut self.is_opening, opens) != opens {
            run.update(EACH_TICK);
        } else if self.progress == 1.0 {
            self.linger(run);
        }
    }

    fn linger(&self, run: &mut Run<'_>) {
        let seconds = run.number("close_after");
        if self.is_opening && seconds > 0.0 {
            run.after(seconds, self.round);
        }
    }

    fn travel(&mut self, run: &mut Run<'_>, object: Id, seconds: f64) -> Outcome {
        let (goal, step) = (f64::from(u8::from(self.is_opening)), seconds / run.number("seconds"));
        if (goal - self.progress).abs() > step + MOMENT {
            self.progress += step.copysign(goal - self.progress);
        } else {
            self.progress = goal;
            run.update(None);
            run.fire(if self.is_opening { "opened" } else { "closed" });
            self.linger(run);
        }
        self.show(run, object)
    }

    fn show(&self, run: &mut Run<'_>, object: Id) -> Outcome {
        let (position, rotation) = self.shut;
        let eased = self.progress * self.progress * (3.0 - 2.0 * self.progress);
        let (degrees, hinge) = (run.number("swing"), run.vector("hinge"));
        let swung = turn(DVec3::Y, degrees * eased);
        let shift = run.vector("slide") * eased + hinge - swung * hinge;
        run.set(object, POSITION, position + rotation * shift)?;
        if degrees != 0.0 {
            run.set(object, ROTATION, rotation * swung)?;
        }
        run.output("is_open", self.progress == 1.0);
        publish(run, object, "open", self.progress == 1.0)
    }
}

/// A motion that repeats.
#[derive(Default)]
struct Cycle {
    object: Option<Id>,
    /// Where it began, in its parent.
    home: (DVec3, DQuat),
    /// Of an orbit: its centre, and the object's first offset from that and rotation, in the world.
    around: Option<(Option<Id>, DVec3, DQuat)>,
    /// Degrees through the cycle, and of spin. They are summed so that a change of speed makes no jump.
    phase: f64,
    spun: f64,
}

impl Cycle {
    fn wake(
        &mut self,
        run: &mut Run<'_>,
        wake: Wake<'_>,
        show: fn(&mut Self, &mut Run<'_>, Id, f64) -> Outcome,
    ) -> Outcome {
        match wake {
            Wake::Start => {
                let object = movable(run)?;
                let (pose, update) = (run.pose(object), EACH_TICK.filter(|_| run.flag("moving")));
                (self.object, self.home) = (Some(object), (pose.position, pose.rotation));
                run.update(update);
            }
            Wake::Flow(verb) => run.update(EACH_TICK.filter(|_| verb == "start")),
            Wake::Update(seconds) => {
                let Some(object) = living(run, self.object) else { return Ok(()) };
                self.phase = (self.phase + 360.0 * seconds / run.number("seconds")) % 360.0;
                return show(self, run, object, seconds);
            }
            _ => {}
        }
        Ok(())
    }
}

fn bob(cycle: &mut Cycle, run: &mut Run<'_>, object: Id, seconds: f64) -> Outcome {
    let (height, spin) = (run.number("height"), run.number("spin"));
    if height != 0.0 {
        run.set(object, POSITION, cycle.home.0 + DVec3::Y * height * libm::sin(cycle.phase.to_radians()))?;
    }
    cycle.spun = (cycle.spun + spin * seconds) % 720.0;
    if spin == 0.0 { Ok(()) } else { run.set(object, ROTATION, turn(DVec3::Y, cycle.spun) * cycle.home.1) }
}

fn orbit(cycle: &mut Cycle, run: &mut Run<'_>, object: Id, _: f64) -> Outcome {
    let (centre, offset, rotation) = match cycle.around {
        Some(known) => known,
        None => {
            let (centre, pose) = (run.optional("centre")?.or(run.parent(object)), run.world_pose(object));
            *cycle.around.insert((centre, pose.position - run.world_from_local(centre).translation, pose.rotation))
        }
    };
    if centre.is_some() && living(run, centre).is_none() {
        return Ok(());
    }
    let turned = turn(run.vector("axis").try_normalize().ok_or("its `axis` is zero")?, cycle.phase);
    let rotation = run.flag("turns").then_some(turned * rotation);
    run.place_in_world(object, run.world_from_local(centre).translation + turned * offset, rotation)
}
