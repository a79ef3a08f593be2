//! The character's clips, as postures over time.

use std::f32::consts::{PI, TAU};

use glam::Vec3;

use crate::posture::Dial::*;
use crate::posture::Posture;

const LEFT: usize = 0;
const RIGHT: usize = 1;
const KEYS_A_SECOND: f32 = 25.0;

pub struct Clip {
    pub name: &'static str,
    pub seconds: f32,
    /// Evenly spaced, from its start to its end.
    pub postures: Vec<Posture>,
    looping: bool,
    markers: Vec<(&'static str, f32)>,
}

impl Clip {
    /// `posture` is given the share of the clip that has gone by.
    fn cycle(name: &'static str, seconds: f32, posture: impl Fn(f32) -> Posture) -> Self {
        let spans = (seconds * KEYS_A_SECOND).round().min(24.0) as u16;
        let postures = (0..=spans).map(|key| posture(f32::from(key) / f32::from(spans))).collect();
        Self { name, seconds, postures, looping: true, markers: Vec::new() }
    }

    /// Eases from each posture to the next, at their seconds.
    fn once(name: &'static str, keys: &[(f32, Posture)]) -> Self {
        let seconds = keys[keys.len() - 1].0;
        let posture = |share: f32| {
            let next = keys.partition_point(|(time, _)| *time < share * seconds).clamp(1, keys.len() - 1);
            let [(begins, from), (ends, to)] = [keys[next - 1], keys[next]];
            from.mix(to, eased((share * seconds - begins) / (ends - begins)))
        };
        Self { looping: false, ..Self::cycle(name, seconds, posture) }
    }

    fn marked(mut self, name: &'static str, seconds: f32) -> Self {
        self.markers.push((name, seconds));
        self
    }
}

pub fn all() -> Vec<Clip> {
    let gait =
        |name, way: Vec3| Clip::cycle(name, 0.6, |share| stride(way, share)).marked("step", 0.0).marked("step", 0.3);
    vec![
        Clip::cycle("root", 2.4, breathing),
        gait("run", Vec3::NEG_Z),
        gait("back", Vec3::Z * 0.8),
        gait("strafeL", Vec3::NEG_X * 0.62),
        Clip::cycle("fall", 0.8, |share| falling((share * TAU).sin())),
        Clip::once(
            "jump",
            &[(0.0, stride(Vec3::NEG_Z, 0.25)), (0.16, leaping()), (0.36, leaping()), (0.6, falling(0.0))],
        ),
        Clip::once(
            "standing jump",
            &[(0.0, crouching(0.6)), (0.12, springing()), (0.36, tucked()), (0.6, falling(0.0))],
        ),
        Clip::once("land", &[(0.0, crouching(0.3)), (0.08, crouching(1.0)), (0.36, ready())]),
        swing(),
        chop(),
        cast(),
        shoot(),
        die(),
    ]
}

pub fn sheet() -> String {
    let (clips, mut text) = (all(), String::from("# There is no strafeR, so locomotion plays strafeL backwards.\n"));
    text.extend(clips.iter().filter(|clip| !clip.looping).map(|clip| format!("clip,{0},{0},f\n", clip.name)));
    for clip in &clips {
        text.extend(clip.markers.iter().map(|(name, seconds)| format!("marker,{},{name},{seconds}\n", clip.name)));
    }
    text
}

fn eased(share: f32) -> f32 {
    share * share * (3.0 - 2.0 * share)
}

fn arms(posture: Posture, swing: f32, out: f32, bend: f32) -> Posture {
    [LEFT, RIGHT]
        .into_iter()
        .fold(posture, |posture, side| posture.with(Arm(side), swing, 0.0, out).with(Elbow(side), bend, 0.0, 0.0))
}

fn ready() -> Posture {
    arms(Posture::default(), -4.0, 9.0, 30.0)
        .with(Shift, 0.0, -0.025, 0.0)
        .with(Cape, -4.0, 0.0, 0.0)
        .with(Step(LEFT), -0.05, 0.0, -0.06)
        .with(Step(RIGHT), 0.05, 0.0, 0.06)
}

fn breathing(share: f32) -> Posture {
    let (breath, lag) = (share * TAU).sin_cos();
    arms(ready(), -4.0, 9.0 + 1.5 * breath, 30.0 + 3.0 * breath)
        .with(Shift, 0.0, -0.025 + 0.008 * breath, 0.0)
        .with(Chest, 1.5 * breath, 0.0, 0.0)
        .with(Head, -1.5 * breath, 4.0 * breath, 0.0)
        .with(Cape, -7.0 + 3.0 * lag, 0.0, 0.0)
}

/// A run along `way`, whose length scales the stride. The left foot comes down at 0, and the right half way.
fn stride(way: Vec3, share: f32) -> Posture {
    const PLANTED: f32 = 0.36;
    let (ahead, aside, swing) = (-way.z, -way.x, (share * TAU).cos());
    let bounce = ((share - 0.43) * 2.0 * TAU).cos();
    let mut posture = Posture::default()
        .with(Shift, 0.0, -0.085 + 0.035 * bounce, 0.0)
        .with(Hips, -5.0 * ahead, 55.0 * aside - 8.0 * ahead * swing, 0.0)
        .with(Chest, -5.0 - 5.0 * ahead, -45.0 * aside + 18.0 * ahead * swing, 5.0 * aside)
        .with(Head, 5.0 + 7.0 * ahead, -10.0 * aside - 10.0 * ahead * swing, 0.0)
        .with(Cape, -14.0 - (22.0 + 7.0 * bounce) * ahead.max(0.0), 0.0, 25.0 * aside);
    for (side, sign) in [(LEFT, -1.0), (RIGHT, 1.0)] {
        let phase = (share + side as f32 / 2.0).fract();
        let flight = ((phase - PLANTED) / (1.0 - PLANTED)).max(0.0);
        let along = if phase < PLANTED { 1.0 - 2.0 * phase / PLANTED } else { 2.0 * eased(flight) - 1.0 };
        let lift = (flight.powf(0.8) * PI).sin().max(0.0) * 0.3 * way.length();
        // Sideways, one foot passes in front of the other.
        let step = way * (0.42 * along - 0.04) + Vec3::new(-0.1 * sign * aside, lift, -0.18 * sign * aside);
        let pump = sign * swing * (0.25 + 0.75 * ahead.abs()).copysign(ahead);
        posture = posture
            .with(Step(side), step.x, step.y, step.z)
            .with(Toe(side), -150.0 * lift * (1.0 - flight), 0.0, 0.0)
            .with(Arm(side), 38.0 * pump - 8.0, 0.0, 12.0)
            .with(Elbow(side), 68.0 + 14.0 * pump, 0.0, 0.0)
            .with(Wrist(side), -25.0, 0.0, 0.0);
    }
    posture
}

fn feet(posture: Posture, [left, right]: [(f32, f32); 2], toe: f32) -> Posture {
    let posture = posture.with(Step(LEFT), -0.04, left.0, left.1).with(Step(RIGHT), 0.04, right.0, right.1);
    posture.with(Toe(LEFT), toe, 0.0, 0.0).with(Toe(RIGHT), toe, 0.0, 0.0)
}

fn crouching(depth: f32) -> Posture {
    let low = arms(ready(), 15.0, 28.0, 45.0).with(Shift, 0.0, -0.3, 0.08).with(Hips, -14.0, 0.0, 0.0);
    ready().mix(low.with(Chest, -20.0, 0.0, 0.0).with(Head, 20.0, 0.0, 0.0).with(Cape, -15.0, 0.0, 0.0), depth)
}

fn springing() -> Posture {
    feet(arms(Posture::default(), 70.0, 30.0, 35.0), [(0.0, 0.03); 2], -40.0)
        .with(Chest, 6.0, 0.0, 0.0)
        .with(Head, 8.0, 0.0, 0.0)
}

fn tucked() -> Posture {
    feet(arms(Posture::default(), 30.0, 45.0, 50.0), [(0.32, -0.05), (0.26, 0.08)], -25.0)
        .with(Chest, -8.0, 0.0, 0.0)
        .with(Cape, -25.0, 0.0, 0.0)
}

fn leaping() -> Posture {
    feet(arms(Posture::default(), 0.0, 0.0, 55.0), [(0.28, 0.5), (0.36, -0.32)], -35.0)
        .with(Arm(LEFT), 55.0, 0.0, 22.0)
        .with(Arm(RIGHT), -45.0, 0.0, 28.0)
        .with(Chest, -8.0, -12.0, 0.0)
        .with(Head, 8.0, 12.0, 0.0)
        .with(Cape, -35.0, 0.0, 0.0)
}

fn falling(flail: f32) -> Posture {
    let legs = [(0.16 + 0.05 * flail, -0.12 * (1.0 + flail)), (0.1 - 0.05 * flail, 0.12 * (1.0 + flail))];
    feet(arms(Posture::default(), 12.0, 68.0 + 7.0 * flail, 30.0), legs, -20.0).with(Head, -12.0, 0.0, 0.0).with(
        Cape,
        -78.0 + 10.0 * flail,
        0.0,
        0.0,
    )
}

fn swing() -> Clip {
    let guard = ready().with(Arm(LEFT), 25.0, -20.0, 15.0).with(Elbow(LEFT), 70.0, 0.0, 0.0);
    let raised = guard
        .with(Shift, 0.0, -0.05, 0.06)
        .with(Hips, 0.0, -12.0, 0.0)
        .with(Chest, 8.0, -28.0, 0.0)
        .with(Head, -6.0, 34.0, 0.0);
    let raised = raised.with(Arm(RIGHT), 140.0, -15.0, 20.0).with(Elbow(RIGHT), 55.0, 0.0, 0.0).with(
        Wrist(RIGHT),
        -25.0,
        0.0,
        0.0,
    );
    let lunge = guard.with(Shift, 0.0, -0.14, -0.14).with(Step(LEFT), -0.05, 0.0, -0.38).with(Hips, -6.0, 10.0, 0.0);
    let lunge = lunge.with(Chest, -16.0, 22.0, 0.0).with(Head, 16.0, -26.0, 0.0).with(Cape, -22.0, 0.0, 0.0).with(
        Arm(LEFT),
        -20.0,
        0.0,
        20.0,
    );
    let struck =
        lunge.with(Arm(RIGHT), 62.0, 0.0, 0.0).with(Elbow(RIGHT), 8.0, 0.0, 0.0).with(Wrist(RIGHT), -58.0, 0.0, 0.0);
    let spent = struck.with(Arm(RIGHT), 45.0, 14.0, -8.0);
    Clip::once("swing", &[(0.0, ready()), (0.24, raised), (0.4, struck), (0.52, spent), (0.8, ready())])
        .marked("hit", 0.36)
}

fn chop() -> Clip {
    let hold = |swing, bend, wrist| {
        let both = arms(ready(), swing, -16.0, bend).with(Wrist(RIGHT), wrist, 0.0, 0.0);
        both.with(Step(LEFT), -0.08, 0.0, -0.18).with(Step(RIGHT), 0.08, 0.0, 0.12)
    };
    let (low, high) =
        (hold(25.0, 40.0, -20.0), hold(135.0, 55.0, -15.0).with(Chest, 12.0, -8.0, 0.0).with(Head, -10.0, 0.0, 0.0));
    let bitten =
        hold(58.0, 12.0, -45.0).with(Shift, 0.0, -0.11, 0.03).with(Chest, -24.0, 6.0, 0.0).with(Head, 12.0, 0.0, 0.0);
    Clip::once("chop", &[(0.0, low), (0.44, high), (0.6, bitten), (0.72, bitten), (0.96, low)]).marked("hit", 0.58)
}

fn cast() -> Clip {
    let gathered =
        ready().with(Chest, 10.0, 16.0, 0.0).with(Arm(RIGHT), 105.0, 0.0, 20.0).with(Wrist(RIGHT), -45.0, 0.0, 0.0);
    let gathered = gathered.with(Arm(LEFT), -25.0, 0.0, 25.0).with(Elbow(LEFT), 110.0, 0.0, 0.0);
    let thrown =
        gathered.with(Shift, 0.0, -0.09, -0.08).with(Step(LEFT), -0.05, 0.0, -0.28).with(Chest, -14.0, -14.0, 0.0);
    let thrown = thrown.with(Head, 12.0, 14.0, 0.0).with(Arm(LEFT), 98.0, 0.0, 0.0).with(Elbow(LEFT), 5.0, 0.0, 0.0);
    let thrown = thrown.with(Arm(RIGHT), 60.0, 0.0, 15.0).with(Cape, -30.0, 0.0, 0.0);
    Clip::once("cast", &[(0.0, ready()), (0.36, gathered), (0.52, thrown), (0.68, thrown), (0.96, ready())])
        .marked("release", 0.5)
}

fn shoot() -> Clip {
    let aimed = ready().with(Hips, 0.0, -35.0, 0.0).with(Chest, 0.0, -25.0, 0.0).with(Head, 0.0, 55.0, 0.0).with(
        Step(LEFT),
        0.02,
        0.0,
        -0.18,
    );
    let aimed = aimed.with(Arm(LEFT), 88.0, 56.0, 0.0).with(Elbow(LEFT), 2.0, 0.0, 0.0);
    let nocked = aimed.with(Arm(RIGHT), 90.0, 62.0, 0.0).with(Elbow(RIGHT), 0.0, 0.0, -25.0);
    let drawn = aimed.with(Arm(RIGHT), 95.0, -40.0, 0.0).with(Elbow(RIGHT), 0.0, 0.0, -135.0);
    let loosed = drawn.with(Arm(RIGHT), 95.0, -65.0, 0.0).with(Elbow(RIGHT), 0.0, 0.0, -110.0);
    let keys = [(0.0, ready()), (0.2, nocked), (0.48, drawn), (0.56, drawn), (0.64, loosed), (0.96, ready())];
    Clip::once("shoot", &keys).marked("release", 0.56)
}

fn die() -> Clip {
    let reeling = arms(ready(), 35.0, 35.0, 40.0)
        .with(Shift, 0.0, -0.12, 0.14)
        .with(Chest, 18.0, 10.0, 0.0)
        .with(Head, 20.0, 0.0, 0.0);
    let toppling = reeling
        .with(Shift, 0.0, -0.5, 0.45)
        .with(Hips, 48.0, 0.0, 0.0)
        .with(Chest, -10.0, 0.0, 0.0)
        .with(Head, -15.0, 0.0, 0.0);
    let down = feet(arms(Posture::default(), -5.0, 50.0, 8.0), [(0.0, -0.16), (0.0, -0.06)], 65.0)
        .with(Shift, 0.0, -0.76, 0.62);
    let down = down
        .with(Hips, 88.0, 0.0, 0.0)
        .with(Head, 0.0, 30.0, 0.0)
        .with(Wrist(RIGHT), 0.0, -80.0, 0.0)
        .with(Cape, 8.0, 0.0, 0.0);
    let jolted = down.with(Chest, -9.0, 0.0, 0.0);
    Clip::once("die", &[(0.0, ready()), (0.2, reeling), (0.48, toppling), (0.64, down), (0.76, jolted), (0.96, down)])
}
