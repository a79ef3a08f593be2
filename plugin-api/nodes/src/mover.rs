//! Carrying an object along a path.

use maquette_model::glam::DVec3;
use maquette_model::names::POSITION;
use maquette_model::{Id, Value};
use maquette_pack::{Outcome, Run, Wake};

use crate::motion::{living, movable};
use crate::pins::*;

#[derive(Default)]
pub struct Mover {
    object: Option<Id>,
    /// In the world, each with how far along it is.
    points: Vec<(f64, DVec3)>,
    distance: f64,
    is_returning: bool,
    waiting: f64,
}

impl Mover {
    pub fn wake(&mut self, run: &mut Run<'_>, wake: Wake<'_>) -> Outcome {
        match wake {
            Wake::Start => {
                let object = movable(run)?;
                self.points = route(run)?;
                self.object = Some(object);
                let update = EACH_TICK.filter(|_| run.flag("moving"));
                run.update(update);
                self.show(run, object)?;
            }
            Wake::Flow("stop") => run.update(None),
            Wake::Flow(verb) => {
                (self.is_returning, self.waiting) = (verb == "back", 0.0);
                run.update(EACH_TICK);
            }
            Wake::Update(seconds) if self.waiting > MOMENT => self.waiting -= seconds,
            Wake::Update(seconds) => {
                let Some(object) = living(run, self.object) else { return Ok(()) };
                self.travel(run, seconds);
                self.show(run, object)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn length(&self) -> f64 {
        self.points.last().map_or(0.0, |(distance, _)| *distance)
    }

    fn travel(&mut self, run: &mut Run<'_>, seconds: f64) {
        let (length, step) = (self.length(), run.number("speed") * seconds);
        let (end, sign) = if self.is_returning { (0.0, -1.0) } else { (length, 1.0) };
        let left = (end - self.distance).abs();
        if left > step + MOMENT {
            self.distance += step * sign;
            return;
        }
        if left > 0.0 {
            run.fire(if self.is_returning { "returned" } else { "arrived" });
            self.waiting = run.number("wait");
        }
        self.distance = end;
        match &*run.text("mode") {
            "once" => run.update(None),
            "loop" if self.waiting > MOMENT => self.distance = length - end,
            "loop" => self.distance = length - end + (step - left).clamp(0.0, length) * sign,
            _ => self.is_returning = !self.is_returning,
        }
    }

    fn show(&self, run: &mut Run<'_>, object: Id) -> Outcome {
        let next =
            self.points.partition_point(|(distance, _)| *distance < self.distance).clamp(1, self.points.len() - 1);
        let [(begins, from), (ends, to)] = [self.points[next - 1], self.points[next]];
        let way = if self.is_returning { from - to } else { to - from };
        let faces = run.flag("faces_forward") && (way.x != 0.0 || way.z != 0.0);
        let rotation = faces.then(|| turn(DVec3::Y, libm::atan2(-way.x, -way.z).to_degrees()));
        run.output("progress", self.distance / self.length());
        run.place_in_world(object, from.lerp(to, (self.distance - begins) / (ends - begins)), rotation)
    }
}

/// At least two points, of which no two in a row are the same.
fn route(run: &mut Run<'_>) -> Outcome<Vec<(f64, DVec3)>> {
    let path = run.object("path")?;
    let world_from_path = run.world_from_local(Some(path));
    let mut local: Vec<DVec3> = match run.get(path, "points") {
        Some(Value::List(points)) => points.iter().filter_map(Value::to).collect(),
        _ => run.children(path).into_iter().filter_map(|child| run.get(child, POSITION)?.to()).collect(),
    };
    if run.get(path, "closed") == Some(true.into()) || run.text("mode") == "loop" {
        local.extend(local.first().copied());
    }
    let mut points: Vec<(f64, DVec3)> = Vec::new();
    for point in local.into_iter().map(|point| world_from_path.transform_point3(point)) {
        match points.last().map(|(distance, last)| (*distance, distance + last.distance(point))) {
            None => points.push((0.0, point)),
            Some((before, distance)) => points.extend((distance > before).then_some((distance, point))),
        }
    }
    if points.len() < 2 {
        Err(format!("its path, {}, needs two points or more", run.describe(path)))
    } else {
        Ok(points)
    }
}
