//! The query for collision shapes: of cells, sprites and shapes.

use std::collections::BTreeMap;

use maquette_model::glam::{DAffine2, DVec2, IVec2};
use maquette_model::{Id, Value};
use maquette_pack::{NodeType, Outcome, Run};
use maquette_tiles::{Cell, Object, Obstruction, Orientation, Shape, Slot, Source, TileId, schema};

use crate::Solidity;
use crate::layer::*;
use crate::pictures::Placed;
use crate::records::{Records, Sheet};

/// How many cells away a large tile may stand and still be found.
const REACH: i32 = 4;

pub fn queries() -> Vec<NodeType> {
    let query = |subject| within_area(NodeType::query("shapes", subject));
    let layers = WITH_CELLS.map(|subject| query(subject).answer(of_layer));
    let sprite = query(schema::SPRITE).answer(|run, id| Ok(Some(answer(of_sprite(Records(run), id)))));
    let shape = query(schema::SHAPE).answer(|run, id| Ok(Some(answer(of_shape(Records(run), id)))));
    layers.into_iter().chain([sprite, shape]).collect()
}

#[derive(Clone)]
struct Outline {
    object: Id,
    solidity: Solidity,
    closed: bool,
    points: Vec<DVec2>,
}

impl Outline {
    fn closed(object: Id, solidity: Solidity, points: impl IntoIterator<Item = DVec2>) -> Self {
        Self { object, solidity, closed: true, points: points.into_iter().collect() }
    }

    fn moved(mut self, by: DAffine2) -> Self {
        self.points.iter_mut().for_each(|point| *point = by.transform_point2(*point));
        self
    }

    /// Its corners, if it is an upright box.
    fn as_box(&self) -> Option<[DVec2; 2]> {
        let area = around(self.points.iter().copied());
        (self.closed && self.points.len() == 4 && corners(area).iter().all(|at| self.points.contains(at)))
            .then_some(area)
    }

    /// Takes in a box that carries on from its right side, so that a floor has no seams to catch on.
    fn join(&mut self, next: &Self) -> bool {
        let alike = self.object == next.object && self.solidity == next.solidity;
        let Some(([least, most], [start, end])) = self.as_box().zip(next.as_box()).filter(|_| alike) else {
            return false;
        };
        let joins = start == DVec2::new(most.x, least.y) && end.y == most.y;
        if joins {
            self.points = corners([least, end]).into();
        }
        joins
    }
}

fn answer(outlines: impl IntoIterator<Item = Outline>) -> Value {
    let real = outlines.into_iter().filter(|one| one.solidity != Solidity::None && !one.points.is_empty());
    Value::list(real.map(|Outline { object, solidity, closed, mut points }| {
        let next = points.iter().cycle().skip(1);
        if closed && points.iter().zip(next).map(|(a, b)| (*a - points[0]).perp_dot(*b - points[0])).sum::<f64>() < 0.0
        {
            points.reverse();
        }
        let (kind, points) = (solidity.name().into(), Value::list(points));
        Value::map([("object", object.into()), ("kind", kind), ("closed", closed.into()), ("points", points)])
    }))
}

/// A tile's shapes in its own pixels. A `ruling` overrides what the tile says, unless it is only that it is solid.
fn of_tile(
    scene: Records<'_, '_>,
    sheet: &mut Sheet,
    tile: TileId,
    object: Id,
    ruling: Option<Solidity>,
) -> Vec<Outline> {
    let claimed = sheet.read(scene, tile).and_then(|record| scene.own_solidity(record));
    let drawn = sheet.tileset.tiles.get(&tile).map_or(&[][..], |own| &own.collision);
    if drawn.is_empty() {
        let whole = corners([DVec2::ZERO, sheet.tileset.size_of(tile)]);
        let solidity = if ruling == Some(Solidity::Solid) { claimed.or(ruling) } else { ruling.or(claimed) };
        return solidity.map(|solidity| Outline::closed(object, solidity, whole)).into_iter().collect();
    }
    let outline = |shape: &Object| {
        let own = Solidity::claimed(&shape.about.class, &|name| shape.about.properties.get(name).cloned());
        let solidity = ruling.filter(|&one| one != Solidity::Solid).or(own).or(claimed).unwrap_or(Solidity::Solid);
        Outline { object, solidity, closed: !matches!(shape.shape, Shape::Polyline(_)), points: shape.placed_outline() }
    };
    drawn.iter().filter(|shape| shape.shape != Shape::Point).map(outline).collect()
}

fn of_layer(run: &mut Run<'_>, id: Id) -> Outcome<Option<Value>> {
    let area = area(run);
    let mut layer = Layer::new(Records(run), id);
    let (scene, grid) = (layer.scene, layer.grid);
    let is_distant = |id| scene.field(id, "parallax").is_some_and(|rate: DVec2| rate != DVec2::ONE);
    let ruling = scene.solidity(id).or(scene.is(id, schema::OBSTRUCTIONS).then_some(Solidity::Solid));
    if ruling == Some(Solidity::None) || scene.0.lineage(Some(id)).any(is_distant) {
        return Ok(Some(answer([])));
    }
    let (zones, has_zones) = (layer.zones(), scene.is(id, schema::ZONES));
    let whole_cell =
        grid.outline(IVec2::ZERO).into_iter().map(|point| point - grid.corner(IVec2::ZERO)).collect::<Vec<_>>();
    let (mut known, mut outlines) = (BTreeMap::<Cell, Vec<Outline>>::new(), Vec::<Outline>::new());
    for (at, cell) in layer.cells_in(area, if scene.is(id, schema::TILE_LAYER) { REACH } else { 0 })? {
        let shapes = known.entry(cell).or_insert_with(|| match Obstruction::of(cell) {
            Some(_) if has_zones => {
                let zone = zones.get(&cell.tile()).copied();
                let solidity = zone.and_then(|zone| scene.own_solidity(zone)).or(ruling).unwrap_or(Solidity::Trigger);
                vec![Outline::closed(zone.unwrap_or(id), solidity, whole_cell.clone())]
            }
            Some(obstruction) => {
                let own = if obstruction == Obstruction::OneWay { Solidity::OneWay } else { Solidity::Solid };
                let solidity = ruling.filter(|&one| one != Solidity::Solid).unwrap_or(own);
                vec![Outline::closed(id, solidity, obstruction.outline(&grid, cell))]
            }
            None => of_cell(&mut layer, cell, ruling, &whole_cell),
        });
        for shape in shapes.iter().cloned().map(|shape| shape.moved(DAffine2::from_translation(grid.corner(at)))) {
            if !outlines.last_mut().is_some_and(|last| last.join(&shape)) {
                outlines.push(shape);
            }
        }
    }
    Ok(Some(answer(outlines.into_iter().map(|outline| outline.moved(layer.world_from_pixels)))))
}

/// The shapes of a cell that holds a tile, from the cell's corner.
fn of_cell(layer: &mut Layer<'_, '_>, cell: Cell, ruling: Option<Solidity>, whole_cell: &[DVec2]) -> Vec<Outline> {
    let (scene, grid, id) = (layer.scene, layer.grid, layer.id);
    let Some(sheet) = layer.sheet(cell.slot()).filter(|_| cell.slot() != Slot(0)) else { return Vec::new() };
    let shapes = of_tile(scene, sheet, cell.tile(), id, ruling).into_iter();
    let is_undrawn = sheet.tileset.tiles.get(&cell.tile()).is_none_or(|own| own.collision.is_empty());
    if is_undrawn && grid.orientation != Orientation::Orthogonal {
        return shapes.map(|shape| Outline { points: whole_cell.into(), ..shape }).collect();
    }
    shapes.map(|shape| shape.moved(sheet.tileset.cell_from_tile(&grid, cell))).collect()
}

fn of_sprite(scene: Records<'_, '_>, id: Id) -> Vec<Outline> {
    let (Placed { sprite, sheet, natural, world_from_tile }, ruling) = (Placed::new(scene, id), scene.solidity(id));
    let mut shapes = sheet.map(|mut sheet| of_tile(scene, &mut sheet, sprite.tile, id, ruling)).unwrap_or_default();
    if shapes.is_empty() {
        shapes.push(Outline::closed(id, ruling.unwrap_or(Solidity::Trigger), corners([DVec2::ZERO, natural])));
    }
    shapes.into_iter().map(|shape| shape.moved(world_from_tile)).collect()
}

fn of_shape(scene: Records<'_, '_>, id: Id) -> Option<Outline> {
    let (grid, solidity) = (scene.grid_of(id), scene.solidity(id).unwrap_or(Solidity::Trigger));
    let shape = scene.object(id).filter(|object| object.shape != Shape::Point)?;
    let (skew, closed) = (grid.pixels_from_object(), !matches!(shape.shape, Shape::Polyline(_)));
    let placed = DAffine2::from_angle_translation(shape.rotation.to_radians(), skew.transform_point2(shape.position));
    let outline = Outline { object: id, solidity, closed, points: shape.outline() };
    Some(outline.moved(scene.world_from_pixels(scene.parent(id), &grid) * placed * skew))
}
