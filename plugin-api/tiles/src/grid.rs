//! Where cells are: the geometry of orthogonal, isometric, staggered and hexagonal maps.

use maquette_model::glam::{DAffine2, DMat2, DVec2, DVec3, IVec2, UVec2};

use crate::field::{choice, stored};

choice! {
    /// How cells are laid out.
    Orientation {
        /// Rectangles.
        Orthogonal = "orthogonal",
        /// Diamonds, with X running down to the right and Y down to the left.
        Isometric = "isometric",
        /// Diamonds, in rows or columns of which every other is shifted.
        Staggered = "staggered",
        /// Hexagons, shifted likewise.
        Hexagonal = "hexagonal",
    }
}

choice! {
    /// Whether rows or columns are shifted.
    StaggerAxis {
        /// Rows: hexagons have a point at the top.
        Y = "y",
        /// Columns: hexagons have a flat top.
        X = "x",
    }
}

choice! {
    /// Which rows or columns are shifted.
    StaggerIndex {
        /// The second, fourth and so on.
        Odd = "odd",
        /// The first, third and so on.
        Even = "even",
    }
}

choice! {
    /// The order in which an orthogonal map's tiles are drawn, row by row.
    RenderOrder {
        /// From the top left.
        RightDown = "right-down",
        /// From the bottom left.
        RightUp = "right-up",
        /// From the top right.
        LeftDown = "left-down",
        /// From the bottom right.
        LeftUp = "left-up",
    }
}

stored! {
    /// A map's cells. Points are in pixels with Y down, from the top left of cell (0, 0), or from its top corner on
    /// an isometric map.
    #[derive(Copy)]
    Grid {
        /// How the cells are laid out.
        orientation: Orientation = Orientation::Orthogonal,
        // Our resizing moves no cell, but another editor's may, so it measures them.
        /// Columns and rows. Cells outside are kept, but not drawn unless the map is infinite.
        size: UVec2 = UVec2::new(40, 24) => .range(0.0..=1e6).unit("cells").measures(),
        /// The map has no edges.
        infinite: bool = false,
        /// The width and height of a cell.
        tile_size: UVec2 = UVec2::splat(16) => .range(1.0..=16384.0).unit("px"),
        /// How many pixels make a metre in the scene.
        pixels_per_metre: f64 = 16.0 => .range(0.001..=1e6).measures(),
        /// The length of a hexagon's two sides that lie along the stagger axis.
        hex_side: u32 = 8 => .range(0.0..=16384.0).unit("px").shown_when("orientation", &["hexagonal"]),
        /// Whether rows (y) or columns (x) are shifted.
        stagger_axis: StaggerAxis = StaggerAxis::Y => .shown_when("orientation", &["staggered", "hexagonal"]),
        /// Which of them are shifted.
        stagger_index: StaggerIndex = StaggerIndex::Odd => .shown_when("orientation", &["staggered", "hexagonal"]),
        /// Which tile is in front where large ones overlap.
        render_order: RenderOrder = RenderOrder::RightDown => .shown_when("orientation", &["orthogonal"]),
    }
}

/// Beyond any cell, yet far enough from the ends of `i32` for sums of a few.
const FAR: f64 = (1 << 29) as f64;

impl Grid {
    /// A point in pixels as metres in the map's or a layer's own space: on the XY plane, with Y up.
    #[inline]
    pub fn to_metres(&self, pixels: DVec2) -> DVec3 {
        DVec3::new(pixels.x, 0.0 - pixels.y, 0.0) / self.density()
    }

    /// The reverse of [`Self::to_metres`].
    #[inline]
    pub fn to_pixels(&self, metres: DVec3) -> DVec2 {
        DVec2::new(metres.x, 0.0 - metres.y) * self.density()
    }

    /// The grid of a layer that has a [cell size](crate::Layer::cell_size) or a [size](crate::TileLayer::size) of
    /// its own. Either may be zero.
    pub fn for_layer(mut self, cell_size: UVec2, size: UVec2) -> Self {
        if cell_size.min_element() > 0 {
            let cells = self.size.as_dvec2() * self.tile_size.as_dvec2() / cell_size.as_dvec2();
            (self.size, self.tile_size) = (cells.ceil().as_uvec2(), cell_size);
        }
        if size.min_element() > 0 {
            self.size = size;
        }
        self
    }

    fn density(&self) -> f64 {
        self.pixels_per_metre.clamp(0.001, 1e6)
    }

    /// Whether the map has a cell there.
    #[inline]
    pub fn contains(&self, at: IVec2) -> bool {
        self.infinite || (at.cmpge(IVec2::ZERO).all() && at.as_uvec2().cmplt(self.size).all())
    }

    /// Whether every other row or column is shifted.
    pub fn is_staggered(&self) -> bool {
        matches!(self.orientation, Orientation::Staggered | Orientation::Hexagonal)
    }

    /// The size of the box around a cell. As in Tiled, a staggered cell's is rounded down to even numbers.
    #[inline]
    pub fn cell_size(&self) -> DVec2 {
        if self.is_staggered() { (self.tile_size & !1).max(UVec2::splat(2)) } else { self.tile_size.max(UVec2::ONE) }
            .as_dvec2()
    }

    /// Swaps X and Y if columns are shifted, so that only shifted rows need be thought about.
    fn as_rows<T>(&self, [x, y]: [T; 2]) -> [T; 2] {
        if self.stagger_axis == StaggerAxis::X { [y, x] } else { [x, y] }
    }

    /// As if rows were shifted: a cell's width, the height of its sloping part, and the distance between rows.
    fn row_measures(&self) -> (f64, f64, f64) {
        let [width, height] = self.as_rows(self.cell_size().to_array());
        let side = if self.orientation == Orientation::Hexagonal { f64::from(self.hex_side).min(height) } else { 0.0 };
        let slope = ((height - side) / 2.0).floor();
        (width, slope, slope + side)
    }

    /// Whether the row or column of a staggered map that `at` is in is shifted.
    #[inline]
    pub fn is_shifted(&self, at: IVec2) -> bool {
        (self.as_rows(at.to_array())[1] & 1 == 1) == (self.stagger_index == StaggerIndex::Odd)
    }

    /// The top left of the box around a cell.
    #[inline]
    pub fn corner(&self, at: IVec2) -> DVec2 {
        let (cell, size) = (at.as_dvec2(), self.cell_size());
        match self.orientation {
            Orientation::Orthogonal => cell * size,
            Orientation::Isometric => DVec2::new(cell.x - cell.y - 1.0, cell.x + cell.y) * size / 2.0,
            Orientation::Staggered | Orientation::Hexagonal => {
                let ((width, _, pitch), [column, row]) = (self.row_measures(), self.as_rows(cell.to_array()));
                let shift = if self.is_shifted(at) { 0.5 } else { 0.0 };
                self.as_rows([(column + shift) * width, row * pitch]).into()
            }
        }
    }

    /// The middle of a cell.
    pub fn centre(&self, at: IVec2) -> DVec2 {
        self.corner(at) + self.cell_size() / 2.0
    }

    /// A cell's corners, in order around it.
    pub fn outline(&self, at: IVec2) -> Vec<DVec2> {
        let (corner, size) = (self.corner(at), self.cell_size());
        let scaled = |points: [[f64; 2]; 4]| points.map(|point| corner + DVec2::from(point) * size).to_vec();
        match self.orientation {
            Orientation::Orthogonal => scaled([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]),
            Orientation::Isometric | Orientation::Staggered => scaled([[0.5, 0.0], [1.0, 0.5], [0.5, 1.0], [0.0, 0.5]]),
            Orientation::Hexagonal => {
                let (width, slope, pitch) = self.row_measures();
                let (middle, bottom) = (width / 2.0, pitch + slope);
                [[middle, 0.0], [width, slope], [width, pitch], [middle, bottom], [0.0, pitch], [0.0, slope]]
                    .map(|point| corner + DVec2::from(self.as_rows(point)))
                    .to_vec()
            }
        }
    }

    /// The cell that a point is in, whether or not the map reaches there.
    pub fn cell_at(&self, point: DVec2) -> IVec2 {
        let whole = |cell: DVec2| cell.floor().clamp(DVec2::splat(-FAR), DVec2::splat(FAR)).as_ivec2();
        let scaled = point / self.cell_size();
        match self.orientation {
            Orientation::Orthogonal => whole(scaled),
            Orientation::Isometric => whole(DVec2::new(scaled.y + scaled.x, scaled.y - scaled.x)),
            Orientation::Staggered | Orientation::Hexagonal => {
                let ((width, slope, pitch), [x, y]) = (self.row_measures(), self.as_rows(point.to_array()));
                let in_row = |row: f64| {
                    let shifted = self.is_shifted(whole(self.as_rows([0.0, row]).into()));
                    let column = x / width - if shifted { 0.5 } else { 0.0 };
                    (whole(self.as_rows([column, row]).into()), column - column.floor())
                };
                let row = (y / pitch).floor();
                let (cell, across) = in_row(row);
                if y - row * pitch < slope * (2.0 * across - 1.0).abs() { in_row(row - 1.0).0 } else { cell }
            }
        }
    }

    /// The cells that share a side with `at`, clockwise: six on a hexagonal map, or else four. They start from the
    /// one above, or up and to the right where there is none above.
    pub fn neighbours(&self, at: IVec2) -> Vec<IVec2> {
        if !self.is_staggered() {
            return [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X].map(|step| at.saturating_add(step)).to_vec();
        }
        let (on, back) = if self.is_shifted(at) { (1, 0) } else { (0, -1) };
        let (steps, straight) = match self.stagger_axis {
            StaggerAxis::Y => ([[on, -1], [1, 0], [on, 1], [back, 1], [-1, 0], [back, -1]], 1),
            StaggerAxis::X => ([[0, -1], [1, back], [1, on], [0, 1], [-1, on], [-1, back]], 0),
        };
        let sides = (0..6).filter(|side| self.orientation == Orientation::Hexagonal || side % 3 != straight);
        sides.map(|side| at.saturating_add(steps[side].into())).collect()
    }

    /// The least and greatest column and row of the cells that may touch a box of pixels.
    pub fn cells_in(&self, least: DVec2, most: DVec2) -> (IVec2, IVec2) {
        let corners =
            [least, most, DVec2::new(least.x, most.y), DVec2::new(most.x, least.y)].map(|at| self.cell_at(at));
        let margin = i32::from(self.is_staggered());
        let [first, last] = [IVec2::min, IVec2::max].map(|pick| corners.into_iter().fold(corners[0], pick));
        (first - margin, last + margin)
    }

    /// The box of pixels around the cells from `first` to `last`, inclusive.
    pub fn box_of(&self, first: IVec2, last: IVec2) -> (DVec2, DVec2) {
        let second = first.saturating_add(IVec2::ONE).min(last);
        let (mut least, mut most) = (DVec2::INFINITY, DVec2::NEG_INFINITY);
        for x in [first.x, second.x, last.x] {
            for y in [first.y, second.y, last.y] {
                let corner = self.corner(IVec2::new(x, y));
                (least, most) = (least.min(corner), most.max(corner + self.cell_size()));
            }
        }
        (least, most)
    }

    /// The box of pixels around a map of [`size`](Self::size).
    pub fn bounds(&self) -> (DVec2, DVec2) {
        self.box_of(IVec2::ZERO, self.size.clamp(UVec2::ONE, UVec2::splat(FAR as u32)).as_ivec2() - 1)
    }

    /// The point that image layers and parallax are measured from: the top left of an isometric map's box.
    pub fn picture_origin(&self) -> DVec2 {
        let isometric = self.orientation == Orientation::Isometric;
        DVec2::new(if isometric { (f64::from(self.size.y) * self.cell_size().x / -2.0).ceil() } else { 0.0 }, 0.0)
    }

    /// Takes an object's coordinates to pixels. They differ only on an isometric map, where they run along its axes
    /// and a cell is as wide as it is high.
    pub fn pixels_from_object(&self) -> DAffine2 {
        if self.orientation != Orientation::Isometric {
            return DAffine2::IDENTITY;
        }
        let across = self.cell_size().x / self.cell_size().y / 2.0;
        DAffine2::from_mat2(DMat2::from_cols(DVec2::new(across, 0.5), DVec2::new(-across, 0.5)))
    }

    /// Sorts cells into the order in which they are drawn.
    #[inline]
    pub fn draw_rank(&self, at: IVec2) -> [i64; 2] {
        let (x, y) = (i64::from(at.x), i64::from(at.y));
        match (self.orientation, self.render_order) {
            (Orientation::Orthogonal, RenderOrder::RightDown) => [y, x],
            (Orientation::Orthogonal, RenderOrder::RightUp) => [-y, x],
            (Orientation::Orthogonal, RenderOrder::LeftDown) => [y, -x],
            (Orientation::Orthogonal, RenderOrder::LeftUp) => [-y, -x],
            (Orientation::Isometric, _) => [x + y, x],
            _ if self.stagger_axis == StaggerAxis::X => [2 * y + i64::from(self.is_shifted(at)), x],
            _ => [y, x],
        }
    }
}
