//! The types of record that a map is made of, and their properties.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use maquette_model::glam::DVec3;
use maquette_model::{Declaration, Property, Text, Value, names};

use crate::*;

/// A [`Map`] and its [`Grid`]. Its children are layers.
pub const MAP: &str = "tiles.map";
/// A [`Layer`] and [`TileLayer`].
pub const TILE_LAYER: &str = "tiles.layer";
/// A [`Layer`] and [`ObjectLayer`]. Its children are objects of any type.
pub const OBJECT_LAYER: &str = "tiles.object_layer";
/// A [`Layer`] and [`ImageLayer`].
pub const IMAGE_LAYER: &str = "tiles.image_layer";
/// A [`Layer`] whose children are layers.
pub const GROUP: &str = "tiles.group";
/// A [`Layer`] of [`Obstruction`]s.
pub const OBSTRUCTIONS: &str = "tiles.obstructions";
/// A [`Layer`] whose children are zones.
pub const ZONES: &str = "tiles.zones";
/// A [`Zone`].
pub const ZONE: &str = "tiles.zone";
/// A [`Tileset`]. Its children are tiles, strands and terrain sets.
pub const TILESET: &str = "tiles.tileset";
/// A [`Tile`]. Its property `tile` says which.
pub const TILE: &str = "tiles.tile";
/// A [`Strand`].
pub const STRAND: &str = "tiles.strand";
/// A [`TerrainSet`].
pub const TERRAIN_SET: &str = "tiles.terrain_set";
/// An [`Object`] and [`Sprite`].
pub const SPRITE: &str = "tiles.sprite";
/// An [`Object`] with a `shape` and `points`.
pub const SHAPE: &str = "tiles.shape";
/// An [`Object`] and [`Lettering`].
pub const TEXT: &str = "tiles.text";

/// Every type of layer.
pub const LAYERS: [&str; 6] = [TILE_LAYER, OBJECT_LAYER, IMAGE_LAYER, GROUP, OBSTRUCTIONS, ZONES];
/// Every other type.
pub const OTHERS: [&str; 9] = [MAP, ZONE, TILESET, TILE, STRAND, TERRAIN_SET, SPRITE, SHAPE, TEXT];

/// The blob of a tile, obstruction or zone layer. See [`Cells`].
pub const CELLS: &str = "cells";
/// The blob of a tile layer that holds, for each cell whose tile lacks the terrain that was painted there, that tile and
/// the terrain.
pub const WISHES: &str = "editor_wishes";
/// The size that an image has now. The editor computes it, so exports have it, and it is read in place of `image_size`.
pub const MEASURED_SIZE: &str = "measured_size";
/// Whether a shape's last point joins its first. The editor computes it.
pub const CLOSED: &str = "closed";
/// The corners of a polygon or polyline, in metres in its own space.
pub const POINTS: &str = "points";
const CLASS: &str = "class";
const EXTRA: &str = "extra";
/// Put before the name of a designer's property that would be taken for one of ours or the editor's.
const ESCAPE: &str = "custom.";

fn wishes() -> Property {
    let none = maquette_model::Blob { element_size: 12, chunks: Default::default() };
    Property::new(WISHES, Value::Blob(none.into())).hidden()
}

/// A type's properties other than `name`, in the order in which they are shown.
pub fn properties(type_id: &str) -> Vec<Property> {
    let position = || vec![Property::vec3(names::POSITION, DVec3::ZERO).unit("m")];
    let pose =
        || [position(), vec![Property::rotation(names::ROTATION), Property::vec3(names::SCALE, DVec3::ONE)]].concat();
    let cells = || vec![Property::new(CELLS, Cells::default().to_value()).hidden()];
    let layer = |left_out: &[&str]| {
        let kept = Layer::properties().into_iter().filter(|property| !left_out.contains(&property.name.as_str()));
        position().into_iter().chain(kept).collect::<Vec<_>>()
    };
    let parts = match type_id {
        MAP => vec![position(), Grid::properties(), Map::properties()],
        TILE_LAYER => vec![layer(&[]), TileLayer::properties(), cells(), vec![wishes()]],
        OBJECT_LAYER => vec![layer(&["cell_size"]), ObjectLayer::properties()],
        IMAGE_LAYER => vec![layer(&["cell_size"]), ImageLayer::properties()],
        GROUP => vec![layer(&["cell_size"])],
        OBSTRUCTIONS | ZONES => vec![layer(&[]), cells()],
        ZONE => vec![Zone::properties()],
        TILESET => vec![Tileset::properties()],
        TILE => {
            let which = TileId(0).property("tile").identifies().at_least(0.0).help("Its column and row in the tileset");
            vec![vec![which], Tile::properties()]
        }
        STRAND => vec![Strand::properties()],
        TERRAIN_SET => vec![TerrainSet::properties()],
        SPRITE => vec![pose(), Sprite::properties(), Object::properties()],
        SHAPE => {
            let points = Property::new(POINTS, Value::List(Default::default())).unit("m").help("In its own space");
            let points = points.shown_when("shape", &["polygon", "polyline"]);
            vec![pose(), vec![Property::choice("shape", &Shape::NAMES), points], Object::properties()]
        }
        TEXT => vec![pose(), Lettering::properties(), Object::properties()],
        _ => return Vec::new(),
    };
    let class = Property::text(CLASS, "").classifies().help("What kind of thing it is to the game");
    parts.into_iter().flatten().chain([class, Values::new().property(EXTRA).hidden()]).collect()
}

/// Every type, for a reader to declare.
pub fn declarations() -> Vec<Declaration> {
    let declare =
        |type_id| Declaration::of(type_id, 1, &[properties(type_id), vec![Property::text(names::NAME, "")]].concat());
    LAYERS.into_iter().chain(OTHERS).map(declare).collect()
}

/// Whether a property of this name means something to a record of this type, to the editor or to a component.
fn is_taken(type_id: &str, name: &str) -> bool {
    static DECLARED: LazyLock<BTreeSet<(&str, &str)>> = LazyLock::new(|| {
        let of = |type_id| properties(type_id).into_iter().map(move |property| (type_id, property.name.as_str()));
        LAYERS.into_iter().chain(OTHERS).flat_map(of).collect()
    });
    name.is_empty()
        || names::has_meaning(name)
        || name == MEASURED_SIZE
        || (type_id, name) == (SHAPE, CLOSED)
        || (type_id == MAP && Slot::of_property(name).is_some())
        || DECLARED.contains(&(type_id, name))
}

/// The name under which a record of this type stores a designer's property.
pub fn stored_name(type_id: &str, name: &str) -> Text {
    if is_taken(type_id, name) || name.starts_with(ESCAPE) { format!("{ESCAPE}{name}").into() } else { name.into() }
}

/// The reverse of [`stored_name`]: `None` if the property is not the designer's.
pub fn designers_name<'a>(type_id: &str, stored: &'a str) -> Option<&'a str> {
    stored.strip_prefix(ESCAPE).or_else(|| (!is_taken(type_id, stored)).then_some(stored))
}

impl About {
    /// Reads all but the id and the designer's properties.
    pub(crate) fn read(get: &dyn Fn(&str) -> Option<Value>) -> Self {
        let text = |name| get(name).and_then(|value| value.to()).unwrap_or_default();
        let extra = get(EXTRA).and_then(|extra| Field::from_value(&extra)).unwrap_or_default();
        Self { name: text(names::NAME), class: text(CLASS), extra, ..Self::default() }
    }

    /// Writes the same.
    pub(crate) fn write(&self, values: &mut Values) {
        let texts = [(names::NAME, &self.name), (CLASS, &self.class)].into_iter().filter(|(_, text)| !text.is_empty());
        values.extend(texts.map(|(name, text)| (name.into(), text.to_value())));
        values.extend((!self.extra.is_empty()).then(|| (EXTRA.into(), self.extra.to_value())));
    }
}
