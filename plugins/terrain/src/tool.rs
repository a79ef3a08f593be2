//! The terrain brush in a viewport.

use std::cell::Cell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use maquette_drafting::Options;
use maquette_drafting::overlay::{self, ADDING, REMOVING};
use maquette_sdk::Pointer;
use maquette_sdk::model::glam::Vec3Swizzles;
use maquette_sdk::prelude::*;
use maquette_terrain::brush::{Brush, Sculpt};

use crate::stroke::{self, BRUSHES, Effect, RADII, Stroke};
use crate::terrain::{Terrain, Terrains};

pub const TOOL: &str = "terrain.brush";
/// How often a brush that is held still dabs.
const DWELL: Duration = Duration::from_millis(90);

pub fn register(plugin: &mut Plugin, terrains: &Terrains, options: &Options) {
    let is_down = Rc::new(Cell::new(false));
    let mut hand = Hand { terrains: terrains.clone(), options: options.clone(), drag: None, strokes: 0 };
    let (shown, pressed) = (options.clone(), is_down.clone());
    plugin
        .tool(TOOL, move |viewport| hand.update(viewport).inspect(|_| pressed.set(hand.drag.is_some())))
        .modal("Terrain brush", "shovel", "Shift+T")
        .help("Drag over a terrain. Shift: the opposite. Ctrl: smooth. [ and ]: radius. 1 to 7: brush")
        .options(move |ui| {
            for [name, label, icon, help] in BRUSHES {
                let (tooltip, is_held) = (format!("{label}: {help}"), shown.get::<Text>("brush") == name);
                if ui.button(Widget::new("").id(name).icon(icon).tooltip(&tooltip).selected(is_held)).clicked() {
                    shown.set("brush", name);
                }
            }
            shown.show(ui, &["radius", "strength", "falloff"]);
            if is_down.get() {
                ui.repaint_after(DWELL);
            }
            Ok(())
        });
    for (id, label, key, factor) in [
        ("smaller", "Smaller terrain brush", "OpenBracket", 0.8),
        ("larger", "Larger terrain brush", "CloseBracket", 1.25),
    ] {
        let options = options.clone();
        let resize = move |_: Editor<'_>, _: &Value| {
            let radius = options.get::<f64>("radius") * factor;
            let steps = if radius < 1.0 {
                100.0
            } else if radius < 10.0 {
                10.0
            } else {
                1.0
            };
            let radius = (radius * steps).round() / steps;
            options.set("radius", radius.clamp(*RADII.start(), *RADII.end()));
            Ok(())
        };
        plugin.command(&format!("{TOOL}.{id}"), label, resize).for_tool(TOOL).shortcut(key);
    }
    for (digit, [name, label, icon, help]) in (1..).zip(BRUSHES) {
        let options = options.clone();
        let choose = move |_: Editor<'_>, _: &Value| {
            options.set("brush", name);
            Ok(())
        };
        let command = plugin.command(&format!("{TOOL}.{name}"), &format!("Terrain brush: {label}"), choose);
        command.for_tool(TOOL).icon(icon).help(help).shortcut(&format!("{digit}"));
    }
}

struct Drag {
    viewport: u64,
    terrain: Id,
    gesture: Gesture,
    stroke: Stroke,
    dabbed: Instant,
    /// A point on the pointer's ray, and where that ray met the ground.
    aim: (DVec3, DVec2),
}

struct Hand {
    terrains: Terrains,
    options: Options,
    drag: Option<Drag>,
    /// So that each stroke of noise differs.
    strokes: i64,
}

impl Hand {
    fn update(&mut self, viewport: Viewport<'_>) -> Result<bool> {
        let (editor, pointer) = (viewport.editor(), viewport.pointer());
        if viewport.is_fresh() {
            self.terrains.deselect(editor)?;
            editor.run_command(&format!("window.{}", crate::panel::WINDOW), &[])?;
        }
        let drag = self.drag.take_if(|drag| drag.viewport == viewport.id());
        let Some(pointer) = pointer.filter(|pointer| !pointer.alt || drag.is_some()) else {
            return drag.map_or(Ok(()), |drag| drag.gesture.commit(editor)).map(|()| false);
        };
        if let Some(drag) = drag {
            return self.carry_on(viewport, pointer, drag).map(|()| true);
        }
        let is_free = |id: &Id| editor.object(*id).info().is_some_and(|info| !info.hidden && !info.locked);
        let free: Vec<Id> = self.terrains.all(editor).into_iter().filter(is_free).collect();
        let touched = free.iter().map(|&id| self.terrains.open(editor.object(id)));
        let touched = touched.filter_map(|terrain| Some((touch(&terrain, pointer)?, terrain)));
        let far = |(point, terrain): &(DVec3, Terrain<'_>)| {
            terrain.world_from_local().transform_point3(*point).distance(pointer.ray_origin)
        };
        let Some((point, terrain)) = touched.min_by(|a, b| far(a).total_cmp(&far(b))) else {
            if free.is_empty() {
                overlay::hint(viewport, pointer.position, "Add a terrain, or show and unlock one");
            }
            return Ok(true);
        };
        let effect = match Effect::of(&self.options, point, pointer.shift, self.strokes) {
            Effect::Sculpt(_) | Effect::Ramp(_) if pointer.ctrl => Effect::Sculpt(Sculpt::Smooth),
            effect => effect,
        };
        let (brush, id) = (stroke::brush(&self.options, &terrain), terrain.object.id());
        if !pointer.pressed {
            cursor(viewport, &terrain, point, brush, effect);
            return Ok(true);
        }
        self.strokes += 1;
        self.terrains.remember(id);
        let label = if matches!(effect, Effect::Paint(..)) { "Paint terrain" } else { "Sculpt terrain" };
        let (gesture, stroke) = (Gesture::begin(editor, label)?, Stroke::new(&terrain, brush, effect));
        let aim = (pointer.ray_origin + pointer.ray_direction, point.xz());
        let drag = Drag { viewport: viewport.id(), terrain: id, gesture, stroke, dabbed: Instant::now(), aim };
        self.carry_on(viewport, pointer, drag).map(|()| true)
    }

    fn carry_on(&mut self, viewport: Viewport<'_>, pointer: Pointer, mut drag: Drag) -> Result {
        let (editor, stroke, dabbed) = (viewport.editor(), &mut drag.stroke, &mut drag.dabbed);
        let terrain = self.terrains.open(editor.object(drag.terrain));
        // A brush that is held still keeps its place, or a hill would grow towards the eye.
        let ray = pointer.ray_origin + pointer.ray_direction;
        let point = if drag.aim.0 == ray { Some(terrain.under(drag.aim.1)) } else { touch(&terrain, pointer) };
        drag.aim = point.map_or(drag.aim, |point| (ray, point.xz()));
        let waits = matches!(stroke.effect, Effect::Ramp(_)) && pointer.down;
        let moved = drag.gesture.update(editor, || {
            let Some(point) = point.filter(|_| !waits) else {
                stroke.lift();
                return Ok(());
            };
            let mut has_dabbed = stroke.advance(&terrain, point.xz())?;
            if !has_dabbed && pointer.down && dabbed.elapsed() >= DWELL {
                stroke.lift();
                has_dabbed = stroke.advance(&terrain, point.xz())?;
            }
            *dabbed = if has_dabbed { Instant::now() } else { *dabbed };
            Ok(())
        });
        point.inspect(|&point| cursor(viewport, &terrain, point, stroke.brush, stroke.effect));
        match moved {
            Ok(true) if pointer.down => self.drag = Some(drag),
            _ => drag.gesture.commit(editor)?,
        }
        moved.map(drop)
    }
}

/// Where the pointer is on the ground, in the terrain's space.
fn touch(terrain: &Terrain<'_>, pointer: Pointer) -> Option<DVec3> {
    let inverse = terrain.local_from_world().ok()?;
    let (origin, direction) =
        (inverse.transform_point3(pointer.ray_origin), inverse.transform_vector3(pointer.ray_direction));
    terrain.with_ground(|ground| ground.cast(origin, direction))
}

/// Rings that lie on the ground: where the brush ends, and where it starts to fade.
fn cursor(viewport: Viewport<'_>, terrain: &Terrain<'_>, centre: DVec3, brush: Brush, effect: Effect) {
    let world_from_local = terrain.world_from_local();
    let in_world = |point| world_from_local.transform_point3(point);
    let colour =
        if matches!(effect, Effect::Sculpt(Sculpt::Lower) | Effect::Paint(None, _)) { REMOVING } else { ADDING };
    let ring = |centre: DVec3, radius: f64| -> Vec<DVec3> {
        let way = |step: i32| DVec2::from_angle(f64::from(step) * std::f64::consts::TAU / 72.0) * radius;
        (0..72).map(|step| in_world(terrain.under(centre.xz() + way(step)))).collect()
    };
    let rim = ring(centre, brush.radius);
    for (&from, &to) in rim.iter().zip(rim.iter().cycle().skip(1)) {
        viewport.line(from, to, Colour::hex(0x101418).with_alpha(0.45), 3.5);
    }
    overlay::outline(viewport, &rim, colour);
    overlay::outline(viewport, &ring(centre, brush.radius * (1.0 - brush.falloff)), colour.with_alpha(0.6));
    overlay::dot(viewport, in_world(centre), 2.0, colour);
    match effect {
        Effect::Ramp(from) if from != centre => {
            let aside = (centre - from).cross(DVec3::Y).normalize_or_zero() * brush.radius;
            let corners = [from - aside, from + aside, centre + aside, centre - aside].map(in_world);
            overlay::fill(viewport, &corners, colour);
            overlay::outline(viewport, &corners, colour);
            let way = in_world(centre) - in_world(from);
            let slope = way.y.atan2(way.xz().length()).to_degrees();
            overlay::tag(viewport, in_world(centre), &format!("{:.1} m at {slope:.0}°", way.length()));
        }
        Effect::Sculpt(Sculpt::Flatten(level)) => {
            overlay::tag(viewport, in_world(centre), &format!("{:.1} m", in_world(centre.with_y(level)).y));
        }
        _ => {}
    }
}
