//! From records to a whole map in memory.

use maquette_model::glam::{DAffine3, DVec2, DVec3};
use maquette_model::{Id, Pose, names};

use crate::*;

/// Layers and objects nested deeper than this are left out, which bounds the stack.
const DEEPEST: usize = 200;

/// Without the noise that a trip through metres leaves.
fn tidy(number: f64) -> f64 {
    let near = (number * 1e7).round() / 1e7;
    if near.is_finite() { near + 0.0 } else { number }
}

pub(crate) fn pose(source: &impl Source, id: Id) -> Pose {
    let value = |name| source.value(id, name);
    Pose {
        position: value(names::POSITION).and_then(|value| value.to()).unwrap_or_default(),
        rotation: value(names::ROTATION).and_then(|value| value.to()).unwrap_or_default(),
        scale: value(names::SCALE).and_then(|value| value.to()).unwrap_or(DVec3::ONE),
    }
}

pub(crate) fn tileset(source: &impl Source, id: Id) -> Tileset {
    let mut tileset = Tileset { about: source.about(id), ..source.stored(id) };
    for child in source.children(Some(id)) {
        let about = source.about(child);
        match source.type_of(child).as_deref() {
            Some(schema::TILE) => {
                let which = source.value(child, "tile").and_then(|which| TileId::from_value(&which));
                tileset.tiles.entry(which.unwrap_or_default()).or_insert(Tile { about, ..source.stored(child) });
            }
            Some(schema::STRAND) => tileset.strands.push(Strand { about, ..source.stored(child) }),
            Some(schema::TERRAIN_SET) => tileset.terrain_sets.push(TerrainSet { about, ..source.stored(child) }),
            _ => {}
        }
    }
    tileset
}

fn in_object_space(grid: &Grid, metres: DVec3) -> DVec2 {
    grid.pixels_from_object().inverse().transform_point2(grid.to_pixels(metres)).map(tidy)
}

/// The position and rotation that `pose` gives an object.
fn placed(grid: &Grid, pose: Pose, object: Object) -> Object {
    // Read from the quaternion's own angle, so that 270° does not come back as -90°.
    let rotation = -2.0 * pose.rotation.z.atan2(pose.rotation.w).to_degrees();
    Object { position: in_object_space(grid, pose.position), rotation: tidy(rotation), ..object }
}

pub(crate) fn object(source: &impl Source, id: Id, grid: &Grid, pose: Pose) -> Option<Object> {
    let (mut object, scale) = (placed(grid, pose, source.stored(id)), pose.scale.truncate());
    object.shape = match source.type_of(id)?.as_str() {
        schema::SHAPE => Shape::read(&|name| source.value(id, name)),
        schema::TEXT => Shape::Text(Box::new(source.stored(id))),
        schema::SPRITE => {
            let mut sprite: Sprite = source.stored(id);
            (sprite.flip_x, sprite.flip_y) = (sprite.flip_x != (scale.x < 0.0), sprite.flip_y != (scale.y < 0.0));
            object.order = sprite.order;
            Shape::Tile(sprite.cell(Slot(0)))
        }
        _ => return None,
    };
    if let Shape::Polygon(points) | Shape::Polyline(points) = &mut object.shape {
        let stored: Option<Vec<DVec3>> = source.value(id, schema::POINTS).and_then(|points| Field::from_value(&points));
        *points = stored.into_iter().flatten().map(|point| in_object_space(grid, point * pose.scale)).collect();
    }
    Some(Object { about: source.about(id), size: object.size * scale.abs(), ..object })
}

pub(crate) fn map(source: &impl Source, id: Id) -> Map {
    let grid: Grid = source.stored(id);
    let slots = source.slots(id).into_iter().filter(|(_, tileset)| source.is(*tileset, schema::TILESET));
    let tilesets = slots.map(|(slot, id)| Tileset { slot, ..source.tileset(id) }).collect();
    let mut reader = Reader { source, grid, tilesets, linked: source.slots(id) };
    for child in source.children(Some(id)).into_iter().filter(|child| source.is(*child, schema::TILESET)) {
        reader.slot_of(child);
    }
    let (layers, children) = (reader.layers(id, 0), source.children(Some(id)));
    // Slots are scattered, so the tree gives the order.
    reader.tilesets.sort_by_key(|one| children.iter().take_while(|&&child| Some(child) != one.about.id).count());
    let offset = grid.to_pixels(pose(source, id).position).map(tidy);
    Map { about: source.about(id), grid, offset, tilesets: reader.tilesets, layers, ..source.stored(id) }
}

struct Reader<'a, S> {
    source: &'a S,
    grid: Grid,
    tilesets: Vec<Tileset>,
    /// The map's own slots, which cells may use even if the tileset is gone.
    linked: Vec<(Slot, Id)>,
}

impl<S: Source> Reader<'_, S> {
    fn add(&mut self, tileset: Tileset) -> Option<&mut Tileset> {
        let is_taken = |slot| {
            self.linked.iter().any(|link| link.0 == slot) || self.tilesets.iter().any(|other| other.slot == slot)
        };
        let slot = (1..=Slot::LAST.0).map(Slot).find(|slot| !is_taken(*slot))?;
        self.tilesets.push(Tileset { slot, ..tileset });
        self.tilesets.last_mut()
    }

    fn slot_of(&mut self, id: Id) -> Option<Slot> {
        match self.tilesets.iter().find(|tileset| tileset.about.id == Some(id)) {
            Some(known) => Some(known.slot),
            None if self.source.is(id, schema::TILESET) => self.add(self.source.tileset(id)).map(|added| added.slot),
            None => None,
        }
    }

    /// A tile for a sprite that shows a plain image, from a set of such images that no record stands for.
    fn cell_of_image(&mut self, image: Asset) -> Option<Cell> {
        let images = match self.tilesets.iter().position(|tileset| tileset.about.id.is_none()) {
            Some(at) => &mut self.tilesets[at],
            None => {
                self.add(Tileset { about: About { name: "Sprites".into(), ..About::default() }, ..Tileset::default() })?
            }
        };
        let known = images.tiles.iter().find(|(_, tile)| tile.image == image).map(|(id, _)| *id);
        let tile = known.unwrap_or(TileId(images.tiles.len() as u32));
        images.tiles.insert(tile, Tile { image, ..Tile::default() });
        Some(Cell::new(images.slot, tile))
    }

    fn layers(&mut self, parent: Id, depth: usize) -> Vec<Layer> {
        let children = if depth < DEEPEST { self.source.children(Some(parent)) } else { Vec::new() };
        let (mut layers, mut loose) = (Vec::new(), Vec::new());
        for child in children {
            match self.layer(child, depth) {
                Some(layer) => layers.push(layer),
                None => self.objects(child, None, depth, &mut loose),
            }
        }
        // What was put straight into a map or a group has to be on some layer.
        if !loose.is_empty() {
            layers.push(Layer::new(
                "Objects",
                Content::Objects(ObjectLayer { objects: loose, ..ObjectLayer::default() }),
            ));
        }
        layers
    }

    fn layer(&mut self, id: Id, depth: usize) -> Option<Layer> {
        let source = self.source;
        let content = match source.type_of(id)?.as_str() {
            schema::TILE_LAYER => Content::Tiles(TileLayer { cells: source.cells(id), ..source.stored(id) }),
            schema::IMAGE_LAYER => Content::Image(source.stored(id)),
            schema::GROUP => Content::Group(self.layers(id, depth + 1)),
            schema::OBSTRUCTIONS => Content::Obstructions(source.cells(id)),
            schema::ZONES => {
                let zones = source.children(Some(id)).into_iter().filter(|zone| source.is(*zone, schema::ZONE));
                let zones = zones.map(|zone| Zone { about: source.about(zone), ..source.stored(zone) });
                Content::Zones(source.cells(id), zones.collect())
            }
            schema::OBJECT_LAYER => {
                let mut objects = Vec::new();
                source.children(Some(id)).into_iter().for_each(|child| self.objects(child, None, depth, &mut objects));
                Content::Objects(ObjectLayer { objects, ..source.stored(id) })
            }
            _ => return None,
        };
        Some(Layer {
            about: source.about(id),
            offset: self.grid.to_pixels(pose(source, id).position).map(tidy),
            locked: source.value(id, names::LOCKED).and_then(|locked| locked.to()).unwrap_or_default(),
            content,
            ..source.stored(id)
        })
    }

    /// Adds the objects that a record is or holds.
    fn objects(&mut self, id: Id, layer_from_parent: Option<DAffine3>, depth: usize, objects: &mut Vec<Object>) {
        let (source, own, before) = (self.source, pose(self.source, id), objects.len());
        let pose = layer_from_parent.map_or(own, |outer| Pose::from_affine(outer * own.to_affine(), own));
        if let Some(mut object) = object(source, id, &self.grid, pose) {
            if let Shape::Tile(cell) = &mut object.shape {
                let sprite: Sprite = source.stored(id);
                let found = match sprite.tileset.and_then(|tileset| self.slot_of(tileset)) {
                    Some(slot) => Some(Cell::new(slot, sprite.tile)),
                    None if sprite.image.0.is_empty() => None,
                    None => self.cell_of_image(sprite.image),
                };
                *cell = found.unwrap_or(*cell).with_flags(cell.flags());
                let tileset = self.tilesets.iter().find(|tileset| tileset.slot == cell.slot());
                if let Some(tileset) = tileset.filter(|_| object.size == DVec2::ZERO && pose.scale.abs() != DVec3::ONE)
                {
                    object.size = tileset.size_of(cell.tile()) * pose.scale.truncate().abs();
                }
            }
            objects.push(object);
        }
        for child in if depth < DEEPEST { source.children(Some(id)) } else { Vec::new() } {
            self.objects(child, Some(pose.to_affine()), depth + 1, objects);
        }
        let type_id = source.type_of(id).unwrap_or_default();
        let is_foreign = !schema::LAYERS.contains(&type_id.as_str()) && !schema::OTHERS.contains(&type_id.as_str());
        if objects.len() == before && is_foreign && source.value(id, names::POSITION).is_some() {
            let about = About { class: type_id, ..source.about(id) };
            objects.push(placed(&self.grid, pose, Object { about, shape: Shape::Point, ..Object::default() }));
        }
    }
}
