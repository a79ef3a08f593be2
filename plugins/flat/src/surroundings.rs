//! The shapes around the character, from whatever answers the query `shapes`, kept until they change.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use maquette_sdk::prelude::*;
use maquette_tile_logic::Solidity;
use maquette_tiles::schema;

use crate::body::{Area, Shape};
use crate::parts::is_of;

/// Metres along the side of the squares that a layer is asked about, one at a time.
const REGION: f64 = 16.0;

/// A tile map.
#[derive(Clone, Copy)]
pub struct Extent {
    pub area: Area,
    pub is_infinite: bool,
    pub pixels_per_metre: f64,
}

impl Extent {
    pub fn of(editor: Editor<'_>, id: Id) -> Result<Option<Self>> {
        Ok(editor.ask(id, "extent", &[])?.and_then(|answer| {
            Some(Self {
                area: Area { least: answer.entry("least")?.to()?, most: answer.entry("most")?.to()? },
                is_infinite: answer.entry("infinite").and_then(Value::to).unwrap_or_default(),
                pixels_per_metre: answer.entry("pixels_per_metre").and_then(Value::to).unwrap_or(16.0),
            })
        }))
    }
}

/// One object's shapes, as they were when it was asked.
struct Source {
    pose: Pose,
    /// How far it has moved since then.
    shift: DVec2,
    /// The same in the last tick.
    moved: DVec2,
    /// If it has an extent it is asked by region, and otherwise once, for region zero.
    is_wide: bool,
    regions: BTreeMap<[i64; 2], Vec<Shape>>,
}

pub struct Surroundings {
    player: Id,
    sources: BTreeMap<Id, Source>,
    pub maps: BTreeMap<Id, Extent>,
}

impl Surroundings {
    pub fn new(editor: Editor<'_>, player: Id) -> Result<Self> {
        let mut all = Self { player, sources: BTreeMap::new(), maps: BTreeMap::new() };
        editor.descendants(None).into_iter().try_for_each(|id| all.read(editor, id))?;
        Ok(all)
    }

    /// Takes in what logic and the designer have done. Something that has only moved is not asked again.
    pub fn follow(&mut self, editor: Editor<'_>, changes: Changes<'_>) -> Result {
        let mut touched = changes.changed().map(|(id, _)| id).chain(changes.created());
        if changes.reset() || touched.any(|id| is_of(editor.object(id), &[schema::TILESET, schema::TILE, schema::ZONE]))
        {
            *self = Self::new(editor, self.player)?;
            return Ok(());
        }
        self.sources.values_mut().for_each(|source| source.moved = DVec2::ZERO);
        for id in changes.deleted() {
            self.sources.remove(&id);
            self.maps.remove(&id);
        }
        let with_inside = |id| [id].into_iter().chain(editor.descendants(Some(id)));
        let changed =
            |moved| changes.changed().filter(move |(_, name)| (*name == names::POSITION) == moved).map(|(id, _)| id);
        let mut stale: BTreeSet<Id> =
            changed(false).chain(changes.moved()).flat_map(with_inside).chain(changes.created()).collect();
        for id in changed(true).flat_map(with_inside).collect::<BTreeSet<Id>>() {
            stale.extend(self.maps.contains_key(&id).then_some(id));
            if let Some(source) = self.sources.get_mut(&id) {
                let position = editor.object(id).pose(Space::World).position;
                source.moved = (position - std::mem::replace(&mut source.pose.position, position)).truncate();
                source.shift += source.moved;
            }
        }
        stale.into_iter().try_for_each(|id| self.read(editor, id))
    }

    fn read(&mut self, editor: Editor<'_>, id: Id) -> Result {
        let (object, old, extent) = (editor.object(id), self.sources.remove(&id), Extent::of(editor, id)?);
        if let Some(extent) = extent.filter(|_| is_of(object, &[schema::MAP])) {
            self.maps.insert(id, extent);
            return Ok(());
        }
        let whole = if extent.is_some() { None } else { Some(([0; 2], ask(editor, id, &[], DVec2::ZERO)?)) };
        let is_own = || editor.lineage(id).any(|id| id == self.player);
        if whole.as_ref().is_none_or(|(_, shapes)| !shapes.is_empty()) && !is_own() {
            let (pose, moved) = (object.pose(Space::World), old.map_or(DVec2::ZERO, |old| old.moved));
            let regions = whole.into_iter().collect();
            self.sources.insert(id, Source { pose, shift: DVec2::ZERO, moved, is_wide: extent.is_some(), regions });
        }
        Ok(())
    }

    /// The shapes that may touch an area. One may be there twice.
    pub fn near(&mut self, editor: Editor<'_>, area: Area) -> Result<Vec<Shape>> {
        let mut found = Vec::new();
        for (&id, Source { shift, moved, is_wide, regions, .. }) in &mut self.sources {
            let area = area.shifted(-*shift);
            let [first, last] = [area.least, area.most]
                .map(|at| if *is_wide { (at / REGION).floor() } else { DVec2::ZERO }.as_i64vec2());
            for region in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| [x, y])) {
                if let Entry::Vacant(unasked) = regions.entry(region) {
                    let least = DVec2::from(region.map(|at| at as f64)) * REGION + *shift;
                    let arguments = [("least", least.into()), ("most", (least + REGION).into())];
                    unasked.insert(ask(editor, id, &arguments, *shift)?);
                }
                found.extend(regions[&region].iter().filter(|shape| shape.area.meets(area)).map(|shape| Shape {
                    points: shape.points.iter().map(|point| *point + *shift).collect(),
                    area: shape.area.shifted(*shift),
                    moved: *moved,
                    ..*shape
                }));
            }
        }
        Ok(found)
    }

    /// The first map that a point is in.
    pub fn map_at(&self, point: DVec2) -> Option<Extent> {
        self.maps.values().find(|map| map.area.holds(point)).copied()
    }
}

fn ask(editor: Editor<'_>, source: Id, arguments: &[(&str, Value)], shift: DVec2) -> Result<Vec<Shape>> {
    let read = |shape: &Value| {
        let Value::List(points) = shape.entry("points")? else { return None };
        let points: Vec<DVec2> =
            points.iter().map(|point| Some(point.to::<DVec2>()? - shift)).collect::<Option<_>>()?;
        Some(Shape {
            object: shape.entry("object").and_then(Value::to).unwrap_or(source),
            source,
            solidity: Solidity::named(shape.entry("kind")?.as_str()?)?,
            closed: shape.entry("closed").and_then(Value::to).unwrap_or(true),
            area: Area::around(&points),
            points: Some(points).filter(|points| !points.is_empty())?,
            moved: DVec2::ZERO,
        })
    };
    let shapes = match editor.ask(source, "shapes", arguments)? {
        None => Some(Vec::new()),
        Some(Value::List(shapes)) => shapes.iter().map(read).collect(),
        Some(_) => None,
    };
    let name = || editor.object(source).name();
    shapes.ok_or_else(|| {
        Error::new(format!("the `shapes` of {:?} are not a list in which each has a `kind` and `points`", name()))
    })
}
