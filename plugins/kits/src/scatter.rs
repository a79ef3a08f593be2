//! Scattering props over surfaces.
//!
//! The seed puts one possible prop in each cell of a lattice over the world, and the brush only uncovers those that it
//! passes over. So the result depends neither on the speed of the hand nor on how often a place is painted.

use std::collections::HashSet;

use fastrand::Rng;
use maquette_drafting::{Options, number, take_up};
use maquette_sdk::Hit;
use maquette_sdk::prelude::*;

use crate::choice::Choice;
use crate::nearby::Nearby;
use crate::piece::{Copies, Piece, is_erasable, whole};
use crate::plots::{self, Plot};

pub const TOOL: &str = "kits.scatter";
/// The most places that one dab of the brush may try.
const MOST_TRIES: f64 = 20_000.0;
/// The most dabs between two points of a stroke.
const MOST_DABS: f64 = 1_000.0;
/// The most places that those dabs may try between them.
const MOST_SWEPT: f64 = 1_000_000.0;
/// How many of its own props' triangles a ray goes through to find the surface beneath.
const MOST_LAYERS: usize = 32;

pub fn options() -> Options {
    Options::new([
        number("radius", 2.0, 0.05..=200.0, "m", "Of the brush ([ and ])"),
        number("density", 0.5, 0.001..=100.0, "/m²", "Props on each square metre, where the spacing allows"),
        number("spacing", 1.0, 0.0..=100.0, "m", "The least distance between two props"),
        number("size", 1.0, 0.01..=100.0, "×", "The usual size of a prop"),
        number("vary", 20.0, 0.0..=90.0, "%", "How much larger or smaller one may be"),
        number("turn", 360.0, 0.0..=360.0, "°", "The range of their random turn"),
        number("slope", 45.0, 0.0..=180.0, "°", "The steepest surface that takes props. 90 includes walls"),
        Property::int("seed", 1).help("The same seed always puts the same props in the same places"),
        Property::bool("lean", false).help("Stands props square to the surface, not upright"),
        Property::bool("erase", false).help("Erases these props, and nothing else (X, or hold Shift)"),
    ])
}

/// A place on a surface, or on the bare ground.
#[derive(Clone, Copy)]
pub struct Touch {
    pub point: DVec3,
    pub normal: DVec3,
    is_ground: bool,
    surface: Option<Id>,
}

/// Where one of the pieces is to stand, and what is to hold it.
struct Prop {
    piece: usize,
    pose: Pose,
    holder: Option<Id>,
}

/// The props in hand and their copies near where the brush has been, for one stroke.
pub struct Field {
    pub pieces: Vec<Piece>,
    options: Options,
    copies: Copies,
    surveyed: HashSet<Plot>,
    standing: Nearby<(Id, DVec3)>,
    /// Those of `standing` that have not been erased.
    props: HashSet<Id>,
    /// The places of props that have been chosen, and not yet made.
    promised: Nearby<DVec3>,
    tried: HashSet<(usize, [i64; 3])>,
    last: Option<Touch>,
}

impl Field {
    pub fn new(pieces: Vec<Piece>, options: &Options, copies: &Copies) -> Self {
        let (standing, options, copies) = (Nearby::new(options.get("spacing")), options.clone(), copies.clone());
        let (surveyed, props, tried) = Default::default();
        let promised = Nearby::new(options.get("spacing"));
        Self { pieces, options, copies, surveyed, standing, props, promised, tried, last: None }
    }

    /// Learns of the copies within `reach` of a place.
    fn survey(&mut self, editor: Editor<'_>, place: DVec3, reach: f64) {
        let plots = plots::around(place, reach).filter(|plot| self.surveyed.insert(*plot));
        for (id, place) in plots.flat_map(|plot| self.copies.on(editor, &self.pieces, plot)) {
            if self.props.insert(id) {
                self.standing.add(place, (id, place));
            }
        }
    }

    /// The first surface along a ray that is not one of the props, or else the ground.
    pub fn touch(&self, editor: Editor<'_>, origin: DVec3, direction: DVec3) -> Option<Touch> {
        let mut through = Vec::new();
        for _ in 0..MOST_LAYERS {
            let Some(Hit { object, point, normal, .. }) = editor.cast(origin, direction, &through) else {
                let distance = -origin.y / direction.y;
                let point = (origin + direction * distance).with_y(0.0);
                let ground = Touch { point, normal: DVec3::Y, is_ground: true, surface: None };
                return (distance.is_finite() && distance >= 0.0).then_some(ground);
            };
            let object = whole(editor.object(object));
            if !self.copies.is_copy(object, &self.pieces) {
                return Some(Touch { point, normal, is_ground: false, surface: Some(object.id()) });
            }
            through.push(object.id());
        }
        None
    }

    /// The next dab starts a new line.
    pub fn lift(&mut self) {
        self.last = None;
    }

    /// Moves the brush to `to`, dabbing all the way from where it was.
    pub fn sweep(&mut self, editor: Editor<'_>, to: Touch, erases: bool, parent: Option<Id>) -> Result {
        let (from, radius) = (self.last.replace(to).unwrap_or(to), self.options.get::<f64>("radius"));
        let dabs = (from.point.distance(to.point) / radius * 3.0).ceil().clamp(1.0, MOST_DABS);
        let tries = (2.0 * radius).powi(2) * self.options.get::<f64>("density");
        if !erases && (tries > MOST_TRIES || tries * dabs > MOST_SWEPT) {
            return Err(Error::new("the brush would hold too many props: lower its radius or its density"));
        }
        let mut chosen = Vec::new();
        for dab in 1..=dabs as u32 {
            let touch = Touch { point: from.point.lerp(to.point, f64::from(dab) / dabs), ..to };
            // A prop may land twice the radius from the brush, on a wall.
            self.survey(editor, touch.point, radius * 2.0 + self.options.get::<f64>("spacing"));
            if erases {
                self.erase(editor, touch.point, radius)?;
            } else {
                chosen.extend(self.dab(editor, touch, radius));
            }
        }
        // Only now, since the first ray after each new object has the editor bring its picture of the scene up to date.
        self.promised = Nearby::new(self.options.get("spacing"));
        for Prop { piece, pose, holder } in chosen {
            let id = self.pieces[piece].place(editor, pose, parent.or(holder), &self.copies)?;
            self.standing.add(pose.position, (id, pose.position));
            self.props.insert(id);
        }
        Ok(())
    }

    fn erase(&mut self, editor: Editor<'_>, centre: DVec3, radius: f64) -> Result {
        let near =
            self.standing.all().filter(|(id, place)| place.distance(centre) <= radius && self.props.contains(id));
        let mut doomed: Vec<Id> = near.map(|&(id, _)| id).filter(|&id| is_erasable(editor.object(id))).collect();
        doomed.sort();
        for id in &doomed {
            self.props.remove(id);
        }
        editor.delete(&doomed)
    }

    fn dab(&mut self, editor: Editor<'_>, touch: Touch, radius: f64) -> Vec<Prop> {
        let mut chosen = Vec::new();
        let cell = self.options.get::<f64>("density").sqrt().recip();
        let axis = touch.normal.abs().max_position();
        let (up, [u, v]) = (DVec3::AXES[axis] * touch.normal[axis].signum(), [(axis + 1) % 3, (axis + 2) % 3]);
        let span = |axis: usize| {
            let [first, last] = [-radius, radius].map(|reach| ((touch.point[axis] + reach) / cell).floor() as i64);
            first..=last
        };
        // Props must not fall off the edge of a floor into the void, unless that is where the brush is.
        let allows_ground = self.touch(editor, touch.point + up * radius, -up).is_none_or(|centre| centre.is_ground);
        for (i, j) in span(u).flat_map(|i| span(v).map(move |j| (i, j))) {
            let stir = |seed: u64, part: i64| Rng::with_seed(seed ^ part as u64).u64(..);
            let mut random = Rng::with_seed([self.options.get("seed"), axis as i64, i, j].into_iter().fold(0, stir));
            let mut spot = touch.point;
            (spot[u], spot[v]) = ((i as f64 + random.f64()) * cell, (j as f64 + random.f64()) * cell);
            let storey = (touch.point[axis] / radius).round() as i64;
            if spot.distance(touch.point) > radius || !self.tried.insert((axis, [i, j, storey])) {
                continue;
            }
            let Some(found) = self.touch(editor, spot + up * radius, -up) else { continue };
            // What a terrain holds takes up its place, so that bushes do not perch on trees.
            let mut outer = editor.lineage(found.surface).skip(1);
            if outer.any(|id| editor.object(id).supports(abilities::HOLD_PROPS)) {
                continue;
            }
            if (found.point - spot).length() <= radius && (allows_ground || !found.is_ground) && self.suits(found) {
                let (piece, pose) = (random.u32(..self.pieces.len() as u32) as usize, self.pose(found, &mut random));
                let holder = found.surface.filter(|&surface| editor.object(surface).supports(abilities::HOLD_PROPS));
                self.promised.add(pose.position, pose.position);
                chosen.push(Prop { piece, pose, holder });
            }
        }
        chosen
    }

    fn suits(&self, touch: Touch) -> bool {
        // Even with no spacing, a place that is painted again gets no second prop.
        let spacing = self.options.get::<f64>("spacing").max(1e-3);
        let is_clear = |(id, place): &(Id, DVec3)| place.distance(touch.point) >= spacing || !self.props.contains(id);
        touch.normal.angle_between(DVec3::Y).to_degrees() <= self.options.get::<f64>("slope") + 0.01
            && self.standing.around(touch.point).all(is_clear)
            && self.promised.around(touch.point).all(|place| place.distance(touch.point) >= spacing)
    }

    fn pose(&self, touch: Touch, random: &mut Rng) -> Pose {
        let mut spread = |name| (random.f64() * 2.0 - 1.0) * self.options.get::<f64>(name);
        let turn = DQuat::from_rotation_y((spread("turn") / 2.0).round().to_radians());
        let size = self.options.get::<f64>("size") * (1.0 + spread("vary").round() / 100.0);
        let lean =
            if self.options.get("lean") { DQuat::from_rotation_arc(DVec3::Y, touch.normal) } else { DQuat::IDENTITY };
        Pose { position: (touch.point * 1e4).round() / 1e4, rotation: lean * turn, scale: DVec3::splat(size) }
    }
}

/// With `points` it makes one stroke through them. Without, it takes the tool up with these options.
pub fn command(editor: Editor<'_>, arguments: &Value, held: &Options, choice: &Choice, copies: &Copies) -> Result {
    let arguments = Arguments::of(arguments);
    let assets = arguments.optional::<Vec<Text>>("assets")?;
    let named =
        assets.map(|all| all.iter().map(|one| Piece::of_asset(editor, one)).collect::<Result<Vec<_>>>()).transpose()?;
    let Some(points) = arguments.optional::<Vec<DVec3>>("points")? else {
        held.take(arguments)?;
        named.into_iter().for_each(|pieces| choice.set(editor, pieces));
        return take_up(editor, TOOL);
    };
    let (options, pieces) = (held.defaults(), named.unwrap_or_else(|| choice.pieces(editor)));
    options.take(arguments)?;
    if pieces.is_empty() {
        return Err(Error::new("give `assets`, or choose some models or prefabs first"));
    }
    let normal = arguments.optional("normal")?.unwrap_or(DVec3::Y).try_normalize();
    let (normal, parent) =
        (normal.ok_or_else(|| Error::new("`normal` must have a length"))?, arguments.optional("parent")?);
    let mut field = Field::new(pieces, &options, copies);
    points.into_iter().try_for_each(|point| {
        field.sweep(editor, Touch { point, normal, is_ground: false, surface: None }, options.get("erase"), parent)
    })
}
