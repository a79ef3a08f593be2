//! Lists the lamps that reach each square tile of the picture, so that a pixel pays only for those.

use std::ops::Range;

use crate::RenderError;
use crate::eye::Eye;
use crate::gl::{Format, Gl, Program, Texture};
use crate::lighting::Lamp;

/// Texels in a row of either table. The shader has the same number.
const ROW: usize = 1024;
/// Tiles grow until the lists are no longer than this together.
const ENTRIES: usize = 1 << 21;

pub struct Tiles {
    /// Where each tile's list starts, where the last one ends, then the lists: each lamp's first texel in `lamps`.
    lists: Texture,
    /// Four texels for each lamp, so that none straddles two rows.
    lamps: Texture,
    /// A tile's side in pixels, and the tiles in a row.
    layout: [usize; 2],
}

impl Tiles {
    pub fn new(gl: &Gl) -> Result<Self, RenderError> {
        Ok(Self {
            lists: Texture::new(gl, Format::Integers)?,
            lamps: Texture::new(gl, Format::Vectors)?,
            layout: [1; 2],
        })
    }

    pub fn fill(&mut self, lamps: &[Lamp], eye: &Eye) -> Result<(), RenderError> {
        let mut side = 32;
        let (columns, rows, spans) = loop {
            let [columns, rows] = eye.size.to_array().map(|pixels| (pixels as usize).div_ceil(side));
            let spans: Vec<_> = lamps.iter().map(|lamp| [0, 1].map(|axis| span(lamp, eye, axis, side))).collect();
            if columns * rows == 1 || spans.iter().map(|[x, y]| x.len() * y.len()).sum::<usize>() <= ENTRIES {
                break (columns, rows, spans);
            }
            side *= 2;
        };
        let mut lists = vec![Vec::new(); columns * rows];
        for (lamp, [across, up]) in (0..).zip(spans) {
            for row in up {
                lists[row * columns..][across.clone()].iter_mut().for_each(|list| list.push(lamp * 4));
            }
        }
        let mut table = vec![lists.len() as i32 + 1];
        for (tile, list) in lists.iter().enumerate() {
            table.push(table[tile] + list.len() as i32);
        }
        table.extend(lists.into_iter().flatten());
        self.layout = [side, columns];
        upload(&self.lists, table)?;
        upload(&self.lamps, lamps.iter().flat_map(|lamp| lamp.vectors.into_iter().chain([[0.0; 4]])).collect())
    }

    pub fn apply(&self, program: &Program) {
        program.texture("tile_lists", 5, &self.lists);
        program.texture("tile_lamps", 6, &self.lamps);
        program.vector("tile_layout", [1.0 / self.layout[0] as f32, self.layout[1] as f32, 0.0, 0.0]);
    }
}

fn upload<T: bytemuck::Pod>(texture: &Texture, mut texels: Vec<T>) -> Result<(), RenderError> {
    let rows = texels.len().div_ceil(ROW).max(1);
    texels.resize(rows * ROW, T::zeroed());
    texture.fill([ROW as u32, rows as u32], Some(bytemuck::cast_slice(&texels)))
}

/// The columns or rows of tiles whose slice of the view `lamp` reaches into.
fn span(lamp: &Lamp, eye: &Eye, axis: usize, side: usize) -> Range<usize> {
    let centre = (lamp.position - eye.view.position).extend(1.0);
    let beyond = |edge: usize| {
        let at = (edge * side) as f64 / eye.size[axis] * 2.0 - 1.0;
        let plane = eye.clip_from_relative.row(axis) - eye.clip_from_relative.row(3) * at;
        plane.dot(centre) / plane.truncate().length()
    };
    let tiles = (eye.size[axis] as usize).div_ceil(side);
    let mut reached = (0..tiles).filter(|&tile| beyond(tile) > -lamp.reach && beyond(tile + 1) < lamp.reach);
    reached.next().map_or(0..0, |first| first..reached.next_back().unwrap_or(first) + 1)
}
