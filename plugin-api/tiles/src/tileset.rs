//! Tilesets: a sheet or a set of images, and what is known of each tile.

use std::collections::BTreeMap;

use maquette_model::glam::{DAffine2, DVec2, UVec2};
use maquette_model::{Colour, Text, Value};

use crate::field::{Refine, choice, stored};
use crate::{About, Asset, Cell, Field, Frame, Grid, Object, Orientation, Slot, Strand, TileId, Values};

choice! {
    /// The point of a sprite that its position gives.
    Alignment {
        /// The bottom left, or the bottom on an isometric map.
        Unspecified = "unspecified",
        /// The top left.
        TopLeft = "topleft",
        /// The middle of the top.
        Top = "top",
        /// The top right.
        TopRight = "topright",
        /// The middle of the left.
        Left = "left",
        /// The middle.
        Centre = "centre",
        /// The middle of the right.
        Right = "right",
        /// The bottom left.
        BottomLeft = "bottomleft",
        /// The middle of the bottom.
        Bottom = "bottom",
        /// The bottom right.
        BottomRight = "bottomright",
    }
}

impl Alignment {
    /// The point as fractions of the size, from the top left.
    pub fn anchor(self, orientation: Orientation) -> DVec2 {
        match (self, orientation) {
            (Self::Unspecified, Orientation::Isometric) => DVec2::new(0.5, 1.0),
            (Self::Unspecified, _) => DVec2::Y,
            _ => DVec2::new(f64::from((self as u8 - 1) % 3), f64::from((self as u8 - 1) / 3)) / 2.0,
        }
    }
}

stored! {
    /// A sheet cut into tiles, or else a set of tiles that each have an image.
    Tileset {
        /// The sheet. Leave it empty for a set of tiles that each have an image.
        image: Asset = Asset::default() => .image(),
        /// The width and height of a tile.
        tile_size: UVec2 = UVec2::splat(16) => .range(1.0..=16384.0).unit("px"),
        /// The border around the sheet.
        margin: u32 = 0 => .range(0.0..=16384.0).unit("px"),
        /// The gap between tiles.
        spacing: u32 = 0 => .range(0.0..=16384.0).unit("px"),
        /// A colour of the sheet that is not drawn, unless its alpha is zero.
        transparent: Option<Colour> = None,
        /// Moves every tile when it is drawn: right and down.
        tile_offset: DVec2 = DVec2::ZERO => .unit("px"),
        /// The point of a sprite that its position gives.
        alignment: Alignment = Alignment::Unspecified,
        /// Scales each tile to the map's cells.
        fit_to_grid: bool = false,
        /// A tile that is scaled keeps its shape.
        keep_aspect: bool = false,
        /// The sheet's size when it was last seen.
        image_size: UVec2 = UVec2::ZERO => .hidden(),
        /// Terrain painting may mirror tiles left to right.
        may_flip_x: bool = false,
        /// Terrain painting may mirror tiles top to bottom.
        may_flip_y: bool = false,
        /// Terrain painting may turn tiles.
        may_turn: bool = false,
        /// Terrain painting mirrors or turns a tile only if no other fits.
        prefer_unturned: bool = false,
        ;
        /// Its name and properties.
        about: About,
        /// What the map's cells call it.
        slot: Slot,
        /// The tiles that have anything of their own. In a set of images, that is all of them.
        tiles: BTreeMap<TileId, Tile>,
        /// Runs of tiles that animate.
        strands: Vec<Strand>,
        /// What autotiling chooses from.
        terrain_sets: Vec<TerrainSet>,
    }
}

stored! {
    /// What one tile has of its own. Every cell that holds the tile shares it.
    Tile {
        /// Its picture, in a tileset that has no sheet.
        image: Asset = Asset::default() => .image(),
        /// The image's size when it was last seen.
        image_size: UVec2 = UVec2::ZERO => .hidden(),
        /// The top left of the part of the image that is used.
        crop_corner: UVec2 = UVec2::ZERO => .at_least(0.0).unit("px"),
        /// The size of that part, or zero for the whole image.
        crop_size: UVec2 = UVec2::ZERO => .at_least(0.0).unit("px"),
        /// How often random and terrain brushes choose it, against other tiles.
        probability: f64 = 1.0 => .at_least(0.0),
        /// Its animation: each frame has a tile and milliseconds.
        frames: Vec<Frame> = Vec::new(),
        /// The frame that follows the last, counted from 0.
        loop_from: u32 = 0 => .at_least(0.0),
        /// What collides, in pixels from its top left.
        collision: Vec<Object> = Vec::new(),
        ;
        /// Its class and properties.
        about: About,
    }
}

choice! {
    /// Which parts of a tile a terrain set marks.
    TerrainKind {
        /// Its four corners.
        Corner = "corner",
        /// Its four edges.
        Edge = "edge",
        /// All eight.
        Mixed = "mixed",
    }
}

/// The terrain at a tile's top, top right, right and so on clockwise: 0 for none, or else counted from 1.
pub type Marks = [u8; 8];

stored! {
    /// Terrains, and the tiles that join them.
    TerrainSet {
        /// Which parts of a tile are marked.
        kind: TerrainKind = TerrainKind::Corner,
        /// The terrains. A mark of 1 is the first.
        terrains: Vec<Terrain> = Vec::new() => .measures(),
        /// The terrain at each corner and edge of each tile.
        marks: BTreeMap<TileId, Marks> = BTreeMap::new() => .hidden(),
        /// The tile that stands for it, if any.
        icon: Option<TileId> = None => .hidden(),
        ;
        /// Its name and properties.
        about: About,
    }
}

stored! {
    /// One kind of ground.
    Terrain {
        /// What it is called.
        name: Text = Text::default(),
        /// What kind of thing it is to the game.
        class: Text = Text::default(),
        /// What its marks look like.
        colour: Colour = Colour::WHITE,
        /// How often it is chosen, against others.
        probability: f64 = 1.0,
        /// The tile that stands for it, if any.
        icon: Option<TileId> = None,
        /// The designer's own.
        properties: Values = Values::new(),
        /// See [`About::extra`].
        extra: Values = Values::new(),
    }
}

impl Field for Terrain {
    fn to_value(&self) -> Value {
        let mut values = Values::from([("name".into(), self.name.to_value()), ("colour".into(), self.colour.into())]);
        crate::Stored::write(self, &mut values);
        Value::map(values)
    }

    fn from_value(value: &Value) -> Option<Self> {
        Some(crate::Stored::read(&|name| value.entry(name).cloned()))
    }
}

impl Field for Option<TileId> {
    fn to_value(&self) -> Value {
        self.map_or(DVec2::NEG_ONE.into(), |tile| tile.to_value())
    }

    fn from_value(value: &Value) -> Option<Self> {
        Some(TileId::from_value(value).filter(|_| value.floats().0[0] >= 0.0))
    }
}

/// Stored as `{"column,row": "0,1,0,1,0,2,0,1"}`.
impl Field for BTreeMap<TileId, Marks> {
    fn to_value(&self) -> Value {
        Value::map(self.iter().map(|(tile, marks)| {
            (format!("{},{}", tile.place().x, tile.place().y), marks.map(|mark| mark.to_string()).join(",").into())
        }))
    }

    fn from_value(value: &Value) -> Option<Self> {
        let Value::Map(entries) = value else { return None };
        let entry = |(place, marks): (&Text, &Value)| {
            let (column, row) = place.split_once(',')?;
            let marks: Vec<u8> = marks.as_str()?.split(',').map(|mark| mark.parse().ok()).collect::<Option<_>>()?;
            Some((TileId::at(column.parse().ok()?, row.parse().ok()?)?, marks.try_into().ok()?))
        };
        Some(entries.iter().filter_map(entry).collect())
    }
}

/// Where a tile's pixels are.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Picture<'a> {
    /// The image.
    pub image: &'a str,
    /// The top left of the tile in it.
    pub corner: UVec2,
    /// The tile's size.
    pub size: UVec2,
}

impl Tileset {
    /// Whether it is a sheet rather than a set of images.
    pub fn is_sheet(&self) -> bool {
        !self.image.0.is_empty()
    }

    /// The columns and rows of a sheet of [`image_size`](Self::image_size).
    pub fn shape(&self) -> UVec2 {
        let (margin, spacing) = (UVec2::splat(self.margin), UVec2::splat(self.spacing));
        let room = self.image_size.saturating_add(spacing).saturating_sub(margin);
        room / self.tile_size.saturating_add(spacing).max(UVec2::ONE)
    }

    /// The columns of a sheet, and at least 1.
    pub fn columns(&self) -> u32 {
        self.shape().x.max(1)
    }

    /// Every tile, in reading order.
    pub fn tile_ids(&self) -> Vec<TileId> {
        if !self.is_sheet() {
            return self.tiles.keys().copied().collect();
        }
        let shape = self.shape().min(TileId::SHEET);
        (0..shape.y).flat_map(|row| (0..shape.x).filter_map(move |column| TileId::at(column, row))).collect()
    }

    /// The tile that other tools number `index`, counting from 0 along a sheet's rows. It may be past the sheet's
    /// last row. `None` if no id can stand for it.
    #[inline]
    pub fn tile_of_index(&self, index: u32) -> Option<TileId> {
        if !self.is_sheet() {
            return Some(TileId(index)).filter(|tile| *tile <= TileId::LAST);
        }
        TileId::at(index % self.columns(), index / self.columns())
    }

    /// The reverse of [`Self::tile_of_index`]. `None` for a tile past the sheet's right edge.
    #[inline]
    pub fn index_of(&self, tile: TileId) -> Option<u32> {
        if !self.is_sheet() {
            return Some(tile.0);
        }
        let (place, columns) = (tile.place(), self.columns());
        place.y.checked_mul(columns)?.checked_add(place.x).filter(|_| place.x < columns)
    }

    /// Where a tile's pixels are, or `None` if there is no such tile.
    pub fn picture(&self, tile: TileId) -> Option<Picture<'_>> {
        if self.is_sheet() {
            let pitch = self.tile_size.saturating_add(UVec2::splat(self.spacing));
            let corner = tile.place().saturating_mul(pitch).saturating_add(UVec2::splat(self.margin));
            let picture = Picture { image: &self.image.0, corner, size: self.tile_size };
            return tile.place().cmplt(self.shape()).all().then_some(picture);
        }
        let own = self.tiles.get(&tile).filter(|own| !own.image.0.is_empty())?;
        let size = [own.crop_size, own.image_size].into_iter().find(|size| size.min_element() > 0);
        Some(Picture { image: &own.image.0, corner: own.crop_corner, size: size.unwrap_or(self.tile_size) })
    }

    /// The size of a tile, or the usual size if there is no such tile.
    pub fn size_of(&self, tile: TileId) -> DVec2 {
        self.picture(tile).map_or(self.tile_size, |picture| picture.size).max(UVec2::ONE).as_dvec2()
    }

    /// Takes pixels of `cell`'s tile, from its top left, to pixels from the [corner](Grid::corner) of its cell.
    /// A tile stands on the cell's bottom left, so a large one reaches up and to the right.
    pub fn cell_from_tile(&self, grid: &Grid, cell: Cell) -> DAffine2 {
        let size = if self.fit_to_grid { grid.cell_size() } else { self.size_of(cell.tile()) };
        let placed = self.box_from_tile(cell, size, grid.orientation == Orientation::Hexagonal);
        DAffine2::from_translation(DVec2::Y * grid.cell_size().y) * placed
    }

    /// Takes pixels of `cell`'s tile to pixels from the position of a sprite of `size`, before it is turned.
    pub fn sprite_from_tile(&self, orientation: Orientation, cell: Cell, size: DVec2) -> DAffine2 {
        let bottom_left = (DVec2::Y - self.alignment.anchor(orientation)) * size;
        DAffine2::from_translation(bottom_left) * self.box_from_tile(cell, size, false)
    }

    /// From the bottom left of a box of `size`.
    fn box_from_tile(&self, cell: Cell, size: DVec2, hexagonal: bool) -> DAffine2 {
        let natural = self.size_of(cell.tile());
        let scale = if self.keep_aspect { DVec2::splat((size / natural).min_element()) } else { size / natural };
        let height = if !hexagonal && cell.0 & Cell::FLIP_DIAGONAL != 0 { size.x } else { size.y };
        DAffine2::from_translation(self.tile_offset * scale - DVec2::Y * height)
            * cell.flipped_from_tile(size, hexagonal)
            * DAffine2::from_scale_angle_translation(scale, 0.0, (size - natural * scale) / 2.0)
    }
}
