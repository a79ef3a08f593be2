//! Times a brush step on terrains of several sizes: the tool's edit, the crash journal, and the scenery for the view.
//!
//! `cargo bench --workspace --bench terrain [-- RESOLUTION...]`. Samples are a metre apart at every size, so the brush
//! touches as many on each. It fails if the median step takes 8 ms, or a quarter longer than on the first terrain.

use std::time::{Duration, Instant};

use maquette_host::{Host, Options, PointerInput, ToolInput};
use maquette_model::Value;
use maquette_model::glam::{DQuat, DVec2, DVec3};
use maquette_model::visual::Projection;
use maquette_stage::View;
use maquette_tests::Sandbox;

const BUDGET: Duration = Duration::from_millis(8);
const STEPS: u32 = 400;
const SIZE: [u32; 2] = [1920, 1080];
const BRUSHES: [&str; 3] = ["raise", "smooth", "paint"];

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

fn main() -> Outcome<()> {
    let given: Vec<i64> = std::env::args().filter_map(|argument| argument.parse().ok()).collect();
    println!("| Samples a side | Brush | Median step | 99th percentile |\n|---:|---|---:|---:|");
    let resolutions = if given.is_empty() { vec![257, 1025, 4097] } else { given };
    let medians = resolutions.into_iter().map(measure).collect::<Outcome<Vec<_>>>()?;
    for (&median, &first) in medians.iter().flat_map(|one| one.iter().zip(&medians[0])) {
        if median >= BUDGET || median > first.mul_f64(1.25) {
            return Err(format!("a step took {median:?}, against {first:?} on the first terrain").into());
        }
    }
    Ok(())
}

/// Prints a row for each brush, and gives their medians.
fn measure(resolution: i64) -> Outcome<Vec<Duration>> {
    let sandbox = Sandbox::default();
    let host = Host::new(&Options { safeguards: true, ..sandbox.options() })?;
    let size = Value::from((resolution - 1) as f64);
    let terrain = host.create("terrain.heightfield", None, &[("resolution", resolution.into()), ("size", size)])?;
    host.run_command("terrain.generate", Some(Value::map([("id", terrain.into()), ("height", 15.0.into())])))?;
    let rotation = DQuat::from_rotation_x(-0.6);
    let (position, projection) = (rotation * DVec3::Z * 80.0, Projection::Perspective(1.0));
    let view = View { position, rotation, projection, near: 0.1, far: 10_000.0 };
    let size = DVec2::from_array(SIZE.map(f64::from));
    let frame = |position: DVec2, down: bool| -> Outcome<()> {
        let pointer = Some(PointerInput { position, down, pressed: down, ..PointerInput::default() });
        host.update_tools(&ToolInput { viewport: 1, view, size, pixels_per_point: 1.0, pointer });
        host.tick()?;
        drop(host.stage_for(&view, SIZE));
        Ok(())
    };
    let time = |brush: &str| -> Outcome<Duration> {
        host.run_command("terrain.sculpt", Some(Value::map([("brush", brush.into()), ("radius", 16.0.into())])))?;
        frame(size / 2.0, false)?;
        let mut times = Vec::new();
        for step in 0..STEPS {
            let before = host.document().steps_made();
            let (at, start) = (size / 2.0 + DVec2::from_angle(f64::from(step) * 0.2) * 220.0, Instant::now());
            // The button comes up again within each step, since the journal is written only then.
            frame(at, true)?;
            frame(at, false)?;
            times.push(start.elapsed());
            if host.document().steps_made() == before {
                return Err(format!("step {step} of the {brush} brush changed nothing").into());
            }
            // Otherwise the ground would rise over the eye.
            host.run_command("edit.undo", None)?;
            frame(at, false)?;
        }
        times.sort();
        let (median, slow) = (times[times.len() / 2], times[times.len() * 99 / 100]);
        println!("| {resolution} | {brush} | {median:.2?} | {slow:.2?} |");
        Ok(median)
    };
    BRUSHES.into_iter().map(time).collect()
}
