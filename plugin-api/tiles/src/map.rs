//! A whole map in memory, in pixels with Y down: what readers make and writers take.

use maquette_model::glam::{DVec2, UVec2};
use maquette_model::{Colour, Id, Text};

use crate::field::{Refine, choice, stored};
use crate::{Asset, Cell, Cells, Grid, Object, Slot, Tileset, Values};

/// What maps, layers, objects, tilesets and tiles all have.
#[derive(Clone, PartialEq, Debug, Default)]
pub struct About {
    /// Its record. A reader may leave this out, unless a property refers to it.
    pub id: Option<Id>,
    /// What it is called.
    pub name: Text,
    /// What kind of thing it is to the game.
    pub class: Text,
    /// The designer's own. They become custom properties of the record.
    pub properties: Values,
    /// What only a file format cares about, kept out of sight for when it is written again.
    pub extra: Values,
}

stored! {
    /// Layers of cells and objects on one grid.
    Map {
        /// Drawn behind every layer, unless its alpha is zero.
        background: Option<Colour> = None,
        /// Layers with parallax line up with the map when this point is in the middle of the view.
        parallax_origin: DVec2 = DVec2::ZERO => .unit("px"),
        /// Layers scroll with their parallax outside play too. Turn it off to move the objects on them.
        preview_parallax: bool = false,
        /// The editor shades the collision shapes of the tiles.
        show_collision: bool = false,
        ;
        /// Its name and properties.
        about: About,
        /// Where its cells are.
        grid: Grid,
        /// Where it is in its parent, in pixels.
        offset: DVec2,
        /// Its tilesets, each with a slot of its own.
        tilesets: Vec<Tileset>,
        /// From the back to the front.
        layers: Vec<Layer>,
    }
}

impl Map {
    /// The tileset in a slot.
    pub fn tileset(&self, slot: Slot) -> Option<&Tileset> {
        self.tilesets.iter().find(|tileset| tileset.slot == slot)
    }

    /// Every layer, back to front, each group before what is in it.
    pub fn all_layers(&self) -> impl Iterator<Item = &Layer> {
        let mut waiting: Vec<&Layer> = self.layers.iter().rev().collect();
        std::iter::from_fn(move || {
            let layer = waiting.pop()?;
            if let Content::Group(inner) = &layer.content {
                waiting.extend(inner.iter().rev());
            }
            Some(layer)
        })
    }
}

stored! {
    /// One layer of any kind.
    Layer {
        /// Whether the game draws it.
        visible: bool = true,
        /// How solid it looks.
        opacity: f64 = 1.0 => .range(0.0..=1.0),
        /// Multiplies its colours.
        tint: Colour = Colour::WHITE,
        /// How fast it scrolls: 1 with the map, less if it is far off, 0 fixed to the view.
        parallax: DVec2 = DVec2::ONE,
        /// The size of its cells, or zero for the map's.
        cell_size: UVec2 = UVec2::ZERO => .range(0.0..=16384.0).unit("px"),
        ;
        /// Its name and properties.
        about: About,
        /// In pixels. The record has it as its position.
        offset: DVec2,
        /// It cannot be picked or painted.
        locked: bool,
        /// What is in it.
        content: Content,
    }
}

impl Layer {
    /// A layer that looks as usual.
    pub fn new(name: &str, content: Content) -> Self {
        Self { about: About { name: name.into(), ..About::default() }, content, ..Self::default() }
    }
}

/// What a layer holds.
#[derive(Clone, PartialEq, Debug)]
pub enum Content {
    /// Tiles.
    Tiles(TileLayer),
    /// Shapes, sprites and text.
    Objects(ObjectLayer),
    /// One picture.
    Image(ImageLayer),
    /// Other layers, from the back.
    Group(Vec<Layer>),
    /// Each cell is an [`Obstruction`], or a tile whose collision shapes block.
    Obstructions(Cells),
    /// Each cell is the plain [number](Cell::number) of one of the zones.
    Zones(Cells, Vec<Zone>),
}

impl Default for Content {
    fn default() -> Self {
        Self::Tiles(TileLayer::default())
    }
}

stored! {
    /// A layer of tiles.
    TileLayer {
        /// Its columns and rows, or zero for the map's.
        size: UVec2 = UVec2::ZERO => .range(0.0..=1e6).unit("cells"),
        /// It repeats without end to the left and right.
        repeat_x: bool = false,
        /// It repeats without end up and down.
        repeat_y: bool = false,
        ;
        /// Its tiles.
        cells: Cells,
    }
}

choice! {
    /// Which of a layer's objects is in front.
    DrawOrder {
        /// The one that is lowest on the screen.
        ByY = "sort by y",
        /// The one that is last in the tree.
        Listed = "as listed",
    }
}

stored! {
    /// A layer of objects.
    ObjectLayer {
        /// Which sprite is in front, among those of the same order.
        draw_order: DrawOrder = DrawOrder::ByY,
        /// What its shapes are outlined in, unless its alpha is zero.
        colour: Option<Colour> = None,
        ;
        /// Its objects.
        objects: Vec<Object>,
    }
}

stored! {
    /// A layer that is one picture.
    ImageLayer {
        /// The picture.
        image: Asset = Asset::default() => .image(),
        /// A colour of it that is not drawn, unless its alpha is zero.
        transparent: Option<Colour> = None,
        /// Its size when it was last seen.
        image_size: UVec2 = UVec2::ZERO => .hidden(),
        /// It repeats without end to the left and right.
        repeat_x: bool = false,
        /// It repeats without end up and down.
        repeat_y: bool = false,
    }
}

stored! {
    /// What one number of a zone layer means.
    Zone {
        /// What its cells hold.
        number: u32 = 1 => .range(1.0..=524_287.0).identifies(),
        /// What its cells are shaded in, unless its alpha is zero.
        colour: Option<Colour> = None,
        ;
        /// Its name and properties.
        about: About,
    }
}

impl Zone {
    /// What its cells are shaded in: its own colour, or else one that goes by its number.
    pub fn shade(&self) -> Colour {
        const USUAL: [u32; 8] = [0xb5e853, 0x3d9bff, 0x4cd97b, 0xc77dff, 0xffd23f, 0x2fe0d6, 0xff8c42, 0xff6fb5];
        self.colour.filter(|own| own.0[3] > 0.0).unwrap_or(Colour::hex(USUAL[self.number as usize % USUAL.len()]))
    }
}

choice! {
    /// The shapes that an obstruction layer has without any tileset. Flags mirror them as they do tiles.
    Obstruction {
        /// The whole cell.
        Solid = "solid",
        /// A platform at the cell's top, which blocks only what comes from above.
        OneWay = "one-way",
        /// A slope of 45° that rises to the right.
        Slope = "slope",
        /// The lower half of a slope that rises to the right over two cells.
        SlopeLow = "low slope",
        /// Its upper half.
        SlopeHigh = "high slope",
        /// The bottom half of the cell.
        Half = "half",
    }
}

impl Obstruction {
    /// The cell that holds it.
    pub fn cell(self) -> Cell {
        Cell::number(self as u32 + 1)
    }

    /// What a cell holds, if it is a plain number. One that is not known is solid.
    pub fn of(cell: Cell) -> Option<Self> {
        let index = cell.tile().0.checked_sub(1).filter(|_| cell.slot() == Slot(0))?;
        Some(Self::ALL.get(index as usize).copied().unwrap_or_default())
    }

    /// Its corners for a cell with these flags, in pixels from the cell's [corner](Grid::corner).
    /// On a map that is not orthogonal every obstruction fills its cell.
    pub fn outline(self, grid: &Grid, cell: Cell) -> Vec<DVec2> {
        let origin = maquette_model::glam::IVec2::ZERO;
        if grid.orientation != crate::Orientation::Orthogonal {
            return grid.outline(origin).into_iter().map(|point| point - grid.corner(origin)).collect();
        }
        let corners: &[[f64; 2]] = match self {
            Self::Solid => &[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]],
            Self::OneWay => &[[0.0, 0.0], [1.0, 0.0], [1.0, 0.25], [0.0, 0.25]],
            Self::Slope => &[[1.0, 0.0], [1.0, 1.0], [0.0, 1.0]],
            Self::SlopeLow => &[[1.0, 0.5], [1.0, 1.0], [0.0, 1.0]],
            Self::SlopeHigh => &[[0.0, 0.5], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]],
            Self::Half => &[[0.0, 0.5], [1.0, 0.5], [1.0, 1.0], [0.0, 1.0]],
        };
        let flip = cell.flipped_from_tile(DVec2::ONE, false);
        corners.iter().map(|corner| flip.transform_point2((*corner).into()) * grid.cell_size()).collect()
    }
}
