//! A stroke of a brush, whether the pointer or a command makes it.

use maquette_drafting::{Options, number, take_up};
use maquette_sdk::model::glam::Vec3Swizzles;
use maquette_sdk::prelude::*;
use maquette_terrain::brush::{Brush, Sculpt};
use maquette_terrain::layers::Rule;
use maquette_terrain::{Area, Draft};

use crate::riders::Riders;
use crate::terrain::{Terrain, Terrains};
use crate::tool::TOOL;

pub const PAINT: &str = "paint";
pub const RADII: std::ops::RangeInclusive<f64> = 0.1..=2_000.0;
pub const LIMITS: [&str; 4] = ["min_slope", "max_slope", "min_height", "max_height"];
/// Each brush's name, label, icon and help.
pub const BRUSHES: [[&str; 4]; 7] = [
    ["raise", "Raise", "arrow-fat-line-up", "Lifts the ground. Shift lowers"],
    ["lower", "Lower", "arrow-fat-line-down", "Sinks the ground. Shift raises"],
    ["smooth", "Smooth", "waves", "Evens the ground out. Ctrl does this with any brush"],
    ["flatten", "Flatten", "equals", "Levels the ground to the height where the stroke begins"],
    ["ramp", "Ramp", "trend-up", "Drag from one end to the other, for an even slope between them"],
    ["noise", "Noise", "wave-triangle", "Roughens the ground"],
    [PAINT, "Paint", "paint-brush", "Paints a layer. Shift erases"],
];
/// The most dabs between two points of a stroke.
const MOST_DABS: f64 = 40_000.0;

pub fn options() -> Options {
    let Rule { slopes, heights } = Rule::ANYWHERE;
    Options::new([
        Property::choice("brush", &BRUSHES.map(|brush| brush[0])),
        number("radius", 10.0, RADII, "m", "Of the brush ([ and ])"),
        number("strength", 0.5, 0.0..=1.0, "", "How much each touch does"),
        number("falloff", 0.8, 0.0..=1.0, "", "The share of the radius over which it fades. 0 is a hard edge"),
        Property::int("layer", 2).range(0.0..=4.0).help("0 erases"),
        number(LIMITS[0], slopes.x, 0.0..=90.0, "°", "Flatter ground takes no paint"),
        number(LIMITS[1], slopes.y, 0.0..=90.0, "°", "Steeper ground takes no paint"),
        number(LIMITS[2], heights.x, heights.x..=heights.y, "m", "Lower ground takes no paint"),
        number(LIMITS[3], heights.y, heights.x..=heights.y, "m", "Higher ground takes no paint"),
    ])
}

/// What a stroke does.
#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    Sculpt(Sculpt),
    /// From this point, once the stroke ends.
    Ramp(DVec3),
    Paint(Option<usize>, Rule),
}

impl Effect {
    /// For a stroke that begins at `start`, in the terrain's space.
    pub fn of(options: &Options, start: DVec3, is_reversed: bool, seed: i64) -> Self {
        match (options.get::<Text>("brush").as_str(), is_reversed) {
            ("raise", false) | ("lower", true) => Self::Sculpt(Sculpt::Raise),
            ("raise", true) | ("lower", false) => Self::Sculpt(Sculpt::Lower),
            ("smooth", _) => Self::Sculpt(Sculpt::Smooth),
            ("flatten", _) => Self::Sculpt(Sculpt::Flatten(start.y)),
            ("noise", _) => Self::Sculpt(Sculpt::Noise(seed)),
            ("ramp", _) => Self::Ramp(start),
            _ => {
                let [flattest, steepest, lowest, highest] = LIMITS.map(|name| options.get(name));
                let layer = (options.get::<i64>("layer") as usize).checked_sub(1).filter(|_| !is_reversed);
                Self::Paint(
                    layer,
                    Rule { slopes: DVec2::new(flattest, steepest), heights: DVec2::new(lowest, highest) },
                )
            }
        }
    }
}

/// The brush that the options describe, in the terrain's space.
pub fn brush(options: &Options, terrain: &Terrain<'_>) -> Brush {
    let radius = options.get::<f64>("radius") / terrain.world_from_local().x_axis.length().max(1e-6);
    Brush { radius, strength: options.get("strength"), falloff: options.get("falloff") }
}

/// It dabs at even steps along its way, so the result does not depend on the frame rate.
pub struct Stroke {
    pub brush: Brush,
    pub effect: Effect,
    /// Where it last dabbed.
    last: Option<DVec2>,
    riders: Option<Riders>,
}

impl Stroke {
    pub fn new(terrain: &Terrain<'_>, brush: Brush, effect: Effect) -> Self {
        let riders = (!matches!(effect, Effect::Paint(..))).then(|| Riders::of(terrain.object));
        Self { brush, effect, last: None, riders }
    }

    /// The next dab lands where the brush then is, however near or far.
    pub fn lift(&mut self) {
        self.last = None;
    }

    /// Moves the brush, and says whether it got far enough to dab. A ramp is laid at once, to end there.
    pub fn advance(&mut self, terrain: &Terrain<'_>, to: DVec2) -> Result<bool> {
        let (brush, grid, mirror) = (self.brush, terrain.grid, &*terrain.mirror);
        let dabs: Vec<DVec2> = match (self.last, self.effect) {
            (_, Effect::Ramp(from)) => vec![from.xz(), to],
            (None, _) => vec![to],
            (Some(from), _) => {
                let (count, step) = (from.distance(to) / brush.pitch(grid), (to - from).normalize_or_zero());
                if count > MOST_DABS {
                    return Err(Error::new("two points of the stroke are too far apart for so small a brush"));
                }
                (1..=count as u32).map(|dab| from + step * brush.pitch(grid) * f64::from(dab)).collect()
            }
        };
        let Some(&last) = dabs.last() else { return Ok(false) };
        self.last = Some(last);
        let blob = if self.riders.is_some() { &mirror.heights } else { &mirror.paint };
        let source = |key| blob.chunk(terrain.object, key);
        let mut draft = Draft::new(&source);
        match self.effect {
            Effect::Sculpt(how) => dabs.iter().for_each(|&at| brush.sculpt(&mut draft, grid, at, how)),
            Effect::Ramp(from) => brush.ramp(&mut draft, grid, from, terrain.under(to)),
            Effect::Paint(layer, only) => {
                terrain
                    .with_ground(|ground| dabs.iter().for_each(|&at| brush.paint(&mut draft, ground, at, layer, only)));
            }
        }
        let touched = self.riders.as_ref().zip(draft.areas.iter().copied().reduce(Area::with));
        let standing = touched.map(|(riders, area)| riders.standing(terrain, area));
        mirror.store(terrain.object, blob, &draft)?;
        standing.map(|standing| standing.follow(terrain, 1.0)).transpose()?;
        Ok(true)
    }
}

pub fn register(plugin: &mut Plugin, terrains: &Terrains, held: &Options) {
    let settings = held.names();
    for (id, label, paints) in [("terrain.sculpt", "Sculpt terrain", false), ("terrain.paint", "Paint terrain", true)] {
        let (terrains, held) = (terrains.clone(), held.clone());
        plugin
            .command(id, label, move |editor, given| command(editor, given, &terrains, &held, paints))
            .takes(["id", "points", "level", "seed"])
            .takes(settings.clone())
            .needs_arguments();
    }
    let (terrains, held) = (terrains.clone(), held.clone());
    let fill = move |editor: Editor<'_>, given: &Value| {
        let (arguments, options) = (Arguments::of(given), held.defaults());
        options.set("strength", 1.0);
        options.take(arguments)?;
        options.set("brush", PAINT);
        let terrain = terrains.named(editor, arguments)?;
        let everywhere = Brush { radius: terrain.grid.size * 2.0, strength: options.get("strength"), falloff: 0.0 };
        let mut stroke = Stroke::new(&terrain, everywhere, Effect::of(&options, DVec3::ZERO, false, 0));
        stroke.advance(&terrain, DVec2::ZERO).map(drop)
    };
    plugin.command("terrain.fill", "Fill terrain", fill).takes(["id"]).takes(settings).needs_arguments();
}

/// With `points` it makes one stroke through them. Without, it takes the tool up with these options.
fn command(editor: Editor<'_>, given: &Value, terrains: &Terrains, held: &Options, paints: bool) -> Result {
    let arguments = Arguments::of(given);
    let points = arguments.optional::<Vec<DVec3>>("points")?;
    let options = if points.is_some() { held.defaults() } else { held.clone() };
    options.take(arguments)?;
    if paints {
        options.set("brush", PAINT);
    }
    let Some(points) = points else { return take_up(editor, TOOL) };
    let terrain = terrains.named(editor, arguments)?;
    let local_from_world = terrain.local_from_world()?;
    let places: Vec<DVec2> = points.iter().map(|&point| local_from_world.transform_point3(point).xz()).collect();
    let first = *places.first().ok_or_else(|| Error::new("`points` is empty"))?;
    let level = arguments.optional("level")?.map(|level| local_from_world.transform_point3(points[0].with_y(level)).y);
    let start = level.map_or_else(|| terrain.under(first), |level| first.extend(level).xzy());
    let effect = Effect::of(&options, start, false, arguments.optional("seed")?.unwrap_or(1));
    let mut stroke = Stroke::new(&terrain, brush(&options, &terrain), effect);
    let way = match (effect, places.as_slice()) {
        (Effect::Ramp(_), [_, _]) => &places[1..],
        (Effect::Ramp(_), _) => return Err(Error::new("a ramp takes two `points`, which are its ends")),
        _ => &places,
    };
    way.iter().try_for_each(|&place| stroke.advance(&terrain, place).map(drop))
}
