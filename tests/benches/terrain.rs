//! Times a brush step on terrains of several sizes: the tool's edit, the crash journal, and the scenery for the view.
//!
//! `cargo bench --workspace --bench terrain [-- RESOLUTION...]`. Samples are a metre apart at every size, so the brush
//! touches as many on each. The terrains take turns, so that a change in the machine's speed falls on them alike. It
//! fails if the median step takes 8 ms, or a quarter longer than on the first terrain.

use std::time::{Duration, Instant};

use maquette_host::{Host, Options, PointerInput, ToolInput};
use maquette_model::Value;
use maquette_model::glam::{DQuat, DVec2, DVec3};
use maquette_model::visual::Projection;
use maquette_stage::View;
use maquette_tests::Sandbox;

const BUDGET: Duration = Duration::from_millis(8);
const STEPS: u32 = 400;
/// How many steps one terrain takes before the next.
const TURN: u32 = 20;
const SIZE: [u32; 2] = [1920, 1080];
const BRUSHES: [&str; 3] = ["raise", "smooth", "paint"];

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

fn main() -> Outcome<()> {
    let given: Vec<i64> = std::env::args().filter_map(|argument| argument.parse().ok()).collect();
    println!("| Samples a side | Brush | Median step | 99th percentile |\n|---:|---|---:|---:|");
    let resolutions = if given.is_empty() { vec![257, 1025, 4097] } else { given };
    let sculptors = resolutions.iter().map(|&resolution| Sculptor::new(resolution)).collect::<Outcome<Vec<_>>>()?;
    let mut misses = Vec::new();
    for brush in BRUSHES {
        sculptors.iter().try_for_each(|sculptor| sculptor.take_up(brush))?;
        let mut times = vec![Vec::new(); sculptors.len()];
        for first in (0..STEPS).step_by(TURN as usize) {
            for (sculptor, times) in sculptors.iter().zip(&mut times) {
                (first..first + TURN).try_for_each(|step| sculptor.step(step).map(|time| times.push(time)))?;
            }
        }
        times.iter_mut().for_each(|times| times.sort());
        for (resolution, own) in resolutions.iter().zip(&times) {
            let [median, first] = [own, &times[0]].map(|times| times[times.len() / 2]);
            println!("| {resolution} | {brush} | {median:.2?} | {:.2?} |", own[own.len() * 99 / 100]);
            if median >= BUDGET || median > first.mul_f64(1.25) {
                misses.push(format!("a step took {median:?}, against {first:?} on the first terrain"));
            }
        }
    }
    if misses.is_empty() { Ok(()) } else { Err(misses.join("; ").into()) }
}

/// An editor with a terrain in view.
struct Sculptor {
    host: Host,
    view: View,
    _sandbox: Sandbox,
}

impl Sculptor {
    fn new(resolution: i64) -> Outcome<Self> {
        let sandbox = Sandbox::default();
        let host = Host::new(&Options { safeguards: true, ..sandbox.options() })?;
        let size = Value::from((resolution - 1) as f64);
        let terrain = host.create("terrain.heightfield", None, &[("resolution", resolution.into()), ("size", size)])?;
        host.run_command("terrain.generate", Some(Value::map([("id", terrain.into()), ("height", 15.0.into())])))?;
        let rotation = DQuat::from_rotation_x(-0.6);
        let (position, projection) = (rotation * DVec3::Z * 80.0, Projection::Perspective(1.0));
        Ok(Self { host, view: View { position, rotation, projection, near: 0.1, far: 10_000.0 }, _sandbox: sandbox })
    }

    fn take_up(&self, brush: &str) -> Outcome<()> {
        let arguments = Value::map([("brush", brush.into()), ("radius", 16.0.into())]);
        self.host.run_command("terrain.sculpt", Some(arguments))?;
        self.frame(DVec2::ZERO, false)
    }

    fn frame(&self, from_middle: DVec2, down: bool) -> Outcome<()> {
        let (size, view) = (DVec2::from_array(SIZE.map(f64::from)), self.view);
        let position = size / 2.0 + from_middle;
        let pointer = Some(PointerInput { position, down, pressed: down, ..PointerInput::default() });
        self.host.update_tools(&ToolInput { viewport: 1, view, size, pixels_per_point: 1.0, pointer });
        self.host.tick()?;
        drop(self.host.stage_for(&view, SIZE));
        Ok(())
    }

    fn step(&self, step: u32) -> Outcome<Duration> {
        let before = self.host.document().steps_made();
        let (at, start) = (DVec2::from_angle(f64::from(step) * 0.2) * 220.0, Instant::now());
        // The button comes up again within each step, since the journal is written only then.
        self.frame(at, true)?;
        self.frame(at, false)?;
        let time = start.elapsed();
        if self.host.document().steps_made() == before {
            return Err(format!("step {step} changed nothing").into());
        }
        // Otherwise the ground would rise over the eye.
        self.host.run_command("edit.undo", None)?;
        self.frame(at, false).map(|()| time)
    }
}
