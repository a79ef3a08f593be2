//! Chooses a character's clip from how it is moving.

use maquette_model::Text;
use maquette_model::glam::DVec3;

use crate::sheet::Entry;
use crate::{Animator, Direction, Mode, Play, Set};

/// Metres a second along a direction that do not yet count as moving that way.
const STILL: f64 = 0.1;
/// Dot products this close are equal, and the earlier direction wins. Or rounding would flicker a diagonal run.
const TIE: f64 = 1e-3;
/// Seconds in the air that are only a bump in the ground.
const BUMP: f64 = 0.2;
/// Seconds of landing that show before a character who is moving runs on.
const TOUCHDOWN: f64 = 0.1;

const STOCK: [(&str, DVec3); 4] =
    [("run", DVec3::NEG_Z), ("back", DVec3::Z), ("strafeL", DVec3::NEG_X), ("strafeR", DVec3::X)];

/// The clips of a set that locomotion uses.
#[derive(Clone, Default, Debug)]
pub(crate) struct Stances {
    directions: Vec<Direction>,
    root: Option<Text>,
    fall: Option<Text>,
    jump: Option<Text>,
    standing_jump: Option<Text>,
    land: Option<Text>,
}

impl Stances {
    pub fn of(set: &Set, faults: &mut Vec<(usize, String)>) -> Self {
        let known = |name: &str| match set.variants(name)[..] {
            [] => None,
            [only] => Some(only.name.clone()),
            [first, ..] => Some(first.family.clone()),
        };
        let mut added = Vec::new();
        for (at, entry) in set.sheet.entries() {
            let Entry::Direction { clip, toward } = entry else { continue };
            match known(clip) {
                Some(clip) => added.push(Direction { clip, toward: toward.normalize(), backwards: false }),
                None => faults.push((at, set.lacks(clip))),
            }
        }
        let is_free = |stock: &Direction| {
            added.iter().all(|own| own.clip != stock.clip && own.toward.dot(stock.toward) < 1.0 - 1e-9)
        };
        let stock =
            STOCK.iter().filter_map(|&(name, toward)| Some(Direction { clip: known(name)?, toward, backwards: false }));
        let mut directions: Vec<Direction> = stock.filter(is_free).collect();
        directions.extend(added);
        let left = directions.iter().find(|one| Some(&one.clip) == known("strafeL").as_ref());
        let right = left.map(|left| Direction { clip: left.clip.clone(), toward: -left.toward, backwards: true });
        directions.extend(right.filter(|_| known("strafeR").is_none()));
        let (jump, standing_jump) = (known("jump"), known("standing jump"));
        Self {
            directions,
            root: known("root").or_else(|| known("idle")).or_else(|| set.first().cloned()),
            fall: known("fall"),
            jump: jump.clone().or(standing_jump.clone()),
            standing_jump: standing_jump.or(jump),
            land: known("land"),
        }
    }
}

impl Set {
    /// The stock directions whose clips it has, and those that its sheet adds.
    pub fn directions(&self) -> &[Direction] {
        &self.stances.directions
    }

    /// The direction with the largest dot product with a velocity in the character's space, if that exceeds 0.1.
    pub fn direction_for(&self, velocity: DVec3) -> Option<&Direction> {
        let dots = self.directions().iter().map(|direction| (direction, direction.toward.dot(velocity)));
        let best =
            dots.filter(|(_, dot)| *dot > STILL).reduce(|best, next| if next.1 > best.1 + TIE { next } else { best });
        best.map(|(direction, _)| direction)
    }
}

/// How a character is moving.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Motion {
    /// Metres a second in its own space, where ahead is -Z.
    pub velocity: DVec3,
    /// Whether it stands on anything.
    pub grounded: bool,
    /// Whether it left the ground by jumping.
    pub jumped: bool,
}

#[derive(Clone, Copy, PartialEq, Debug, Default)]
enum State {
    #[default]
    Grounded,
    /// Off the ground since this time, which may yet be only a bump.
    Lifted(f64),
    Jumping,
    Falling,
    /// Down again since this time.
    Landing(f64),
}

/// What one character's feet are doing.
#[derive(Clone, Default, Debug)]
pub struct Locomotion(State);

impl Locomotion {
    /// Has the animator play what suits the motion, with the fade and speed of `play`. Call it on each tick.
    pub fn steer(
        &mut self,
        set: &Set,
        animator: &mut Animator,
        motion: Motion,
        play: &Play,
        now: f64,
        chance: &mut dyn FnMut() -> f64,
    ) -> Result<(), String> {
        let (stances, direction, before) = (&set.stances, set.direction_for(motion.velocity), self.0);
        self.0 = match (before, motion.grounded) {
            (State::Jumping, false) => State::Jumping,
            (_, false) if motion.jumped => State::Jumping,
            (State::Grounded | State::Landing(_), false) => State::Lifted(now),
            (State::Lifted(since), false) if now - since < BUMP => before,
            (_, false) => State::Falling,
            (State::Jumping | State::Falling, true) if stances.land.is_some() => State::Landing(now),
            (State::Landing(since), true)
                if !animator.has_ended() && (direction.is_none() || now - since < TOUCHDOWN) =>
            {
                before
            }
            (_, true) => State::Grounded,
        };
        let jump = if direction.is_some() { &stances.jump } else { &stances.standing_jump };
        let (clip, mode, then, backwards) = match self.0 {
            State::Jumping | State::Landing(_) if self.0 == before => return Ok(()),
            State::Jumping if jump.is_some() => (jump.as_ref(), Mode::Once, stances.fall.as_ref(), false),
            State::Jumping | State::Falling => (stances.fall.as_ref(), Mode::Loop, None, false),
            State::Landing(_) => (stances.land.as_ref(), Mode::Once, None, false),
            State::Grounded | State::Lifted(_) => {
                let clip = direction.map(|direction| &direction.clip).or(stances.root.as_ref());
                (clip, Mode::Loop, None, direction.is_some_and(|direction| direction.backwards))
            }
        };
        match clip.filter(|clip| mode == Mode::Once || !animator.is_looping(clip, backwards)) {
            Some(clip) => {
                let fade = if mode == Mode::Once { play.fade / 2.0 } else { play.fade };
                let play = Play { mode, then: then.cloned().unwrap_or_default(), fade, backwards, ..*play };
                animator.play(set, clip, play, now, chance())
            }
            None => Ok(()),
        }
    }
}
