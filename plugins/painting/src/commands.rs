//! Painting by command. What one does follows from its arguments alone, and never from the state of the tool.

use std::rc::Rc;

use maquette_sdk::model::Argument;
use maquette_sdk::model::glam::IVec2;
use maquette_sdk::prelude::*;
use maquette_tiles::{Source, TileId, schema};
use maquette_tiling::Scene;

use crate::board::Board;
use crate::brush::Brush;
use crate::lattice::{REACH, Turn};
use crate::layer::{Holds, Layer};
use crate::region::{MOST_CELLS, Region, too_large};
use crate::stamp::{Piece, Stamp};
use crate::studio::{Studio, terrain_set};
use crate::terrain::{Reach, TerrainBrush};

const BRUSH: [&str; 13] = [
    "tileset",
    "tile",
    "size",
    "flip_x",
    "flip_y",
    "turns",
    "random",
    "seed",
    "number",
    "terrain_set",
    "terrain",
    "reach",
    "erase",
];

/// A column and a row.
#[derive(Clone, Copy)]
pub struct Pair(pub IVec2);

impl Argument for Pair {
    fn wanted() -> String {
        format!("two whole numbers, each within {REACH} of zero")
    }

    fn read(value: &Value) -> Option<Self> {
        let pair = <DVec2 as Argument>::read(value)?;
        (pair.fract() == DVec2::ZERO && pair.abs().max_element() <= REACH.into()).then(|| Self(pair.as_ivec2()))
    }
}

/// One run of a command on a layer.
#[derive(Clone, Copy)]
struct Order<'a> {
    studio: &'a Studio,
    editor: Editor<'a>,
    arguments: Arguments<'a>,
    layer: Layer,
}

/// Of arguments.
type Names = &'static [&'static str];
type Run = fn(Order<'_>, &mut Board<'_>) -> Result;

pub fn register(plugin: &mut Plugin, studio: &Rc<Studio>) {
    let commands: [(&str, &str, Names, Names, Run); 6] = [
        ("stroke", "Paint", &["cells"], &BRUSH, stroke),
        ("rectangle", "Paint rectangle", &["from", "to"], &BRUSH, rectangle),
        ("fill", "Fill", &["at"], &BRUSH, fill),
        ("move", "Move cells", &["from", "to", "by", "copy"], &[], carry),
        ("select", "Select cells", &["from", "to"], &[], select),
        ("sprite", "Place sprite", &["at"], &["tileset", "tile", "flip_x", "flip_y", "turns"], sprite),
    ];
    for (id, label, own, brush, run) in commands {
        let (studio, known) = (studio.clone(), [&["layer"], own, brush].concat());
        let run = move |editor: Editor<'_>, given: &Value| {
            let arguments = Arguments::of(given);
            let layer = match arguments.optional("layer")? {
                Some(id) => {
                    Layer::of(editor, id).ok_or("`layer` is not a tile, obstruction, zone or object layer of a map")
                }
                None => studio.layer(editor).ok_or("there is no layer to paint. Add one to a map"),
            };
            let layer = layer.map_err(Error::new)?;
            if layer.has_cells() == (id == "sprite") {
                let wanted = if layer.has_cells() { "an object layer" } else { "a layer of cells" };
                return Err(Error::new(format!("{} is not {wanted}", editor.object(layer.id).name())));
            }
            let mut board = Board::new(editor, layer);
            run(Order { studio: &studio, editor, arguments, layer }, &mut board)?;
            board.store()
        };
        plugin.command(&format!("painting.{id}"), label, run).takes(known).needs_arguments();
    }
}

impl Order<'_> {
    fn cell(self, name: &str) -> Result<IVec2> {
        Ok(self.arguments.required(name).map(|Pair(cell)| cell)?)
    }

    fn is_on(self, name: &str) -> Result<bool> {
        Ok(self.arguments.optional(name)?.unwrap_or(false))
    }

    fn brush(self) -> Result<Brush> {
        let given = ["tile", "number", "terrain_set", "erase"].map(|name| self.arguments.has(name));
        Ok(match given {
            [false, false, false, true] if self.is_on("erase")? => Brush::Erase,
            [false, false, true, false] => Brush::Terrain(self.terrain()?),
            [tile, number, false, false] if tile != number => match (self.is_on("random")?, self.stamp()?.into()) {
                (true, stamp) => {
                    let seed: i64 = self.arguments.optional("seed")?.unwrap_or(0);
                    Brush::random(self.editor, stamp, seed as u64)
                }
                (false, stamp) => Brush::Stamp(stamp),
            },
            _ => {
                return Err(Error::new(
                    "give one of `tile`, `number`, `terrain_set` and `erase`, to say what to paint",
                ));
            }
        })
    }

    fn terrain(self) -> Result<TerrainBrush> {
        let (set, terrain): (Id, i64) = (self.arguments.required("terrain_set")?, self.arguments.required("terrain")?);
        let brush = self.studio.terrain_brush(self.editor, self.layer, (set, terrain as u8));
        let brush = brush.ok_or_else(|| Error::new("`terrain_set` is not a terrain set of a tileset"))?;
        let tileset = maquette_tiling::tileset(self.editor, brush.tileset);
        let count = terrain_set(&tileset, set).map_or(0, |set| set.terrains.len().min(255));
        if !(0..=count as i64).contains(&terrain) {
            return Err(Error::new(format!("`terrain` must be from 1 to {count}, or 0 to erase")));
        }
        let reach = match self.arguments.optional::<Text>("reach")?.as_deref() {
            None => brush.reach,
            Some("corners") => Reach::Corners,
            Some("edges") => Reach::Edges,
            Some("cells") => Reach::Cells,
            Some(_) => return Err(Error::new("`reach` must be one of corners, edges, cells")),
        };
        Ok(TerrainBrush { reach, ..brush })
    }

    fn stamp(self) -> Result<Stamp> {
        let mut stamp = match self.arguments.optional::<i64>("number")? {
            Some(number) if (1..=TileId::LAST.0.into()).contains(&number) => Stamp::of(Piece::number(number as u32)),
            Some(_) => return Err(Error::new(format!("`number` must be from 1 to {}", TileId::LAST.0))),
            None => self.block()?,
        };
        let turns = self.arguments.optional::<i64>("turns")?.unwrap_or(0).rem_euclid(12) as usize;
        let counts = [self.is_on("flip_x")?.into(), self.is_on("flip_y")?.into(), turns];
        for (turn, count) in [Turn::FlipX, Turn::FlipY, Turn::Clockwise].into_iter().zip(counts) {
            (0..count).for_each(|_| stamp = stamp.turned(self.layer.lattice(), turn, self.layer.holds != Holds::Zones));
        }
        // A script says where the top left goes.
        Ok(Stamp { anchor: stamp.bounds.0, ..stamp })
    }

    fn block(self) -> Result<Stamp> {
        let scene = Scene(self.editor);
        let own = self.editor.children(Some(self.layer.map)).into_iter();
        let mut usual = own.chain(scene.slots(self.layer.map).into_iter().map(|(_, id)| id));
        let id = self.arguments.optional("tileset")?.or_else(|| usual.find(|id| scene.is(*id, schema::TILESET)));
        let id = id.filter(|id| scene.is(*id, schema::TILESET));
        let id = id.ok_or_else(|| Error::new("`tileset` must be the id of a tileset, unless the map has one"))?;
        let (tileset, first) = (maquette_tiling::tileset(self.editor, id), self.cell("tile")?);
        let size = self.arguments.optional("size")?.map_or(IVec2::ONE, |Pair(size)| size);
        if size.min_element() < 1 {
            return Err(Error::new("`size` must be at least 1 each way"));
        }
        let piece = |at: IVec2| {
            let place = first + at;
            let tile = TileId::at(place.x as u32, place.y as u32).filter(|tile| tileset.picture(*tile).is_some());
            let missing = || Error::new(format!("{} has no tile at {}, {}", tileset.about.name, place.x, place.y));
            Ok((at, Piece::tile(id, tile.ok_or_else(missing)?)))
        };
        let pieces = Region::between(IVec2::ZERO, size - 1)?.iter().map(piece).collect::<Result<_>>()?;
        Ok(Stamp::new(pieces, (IVec2::ZERO, size - 1)))
    }
}

fn stroke(order: Order<'_>, board: &mut Board<'_>) -> Result {
    let (brush, cells) = (order.brush()?, order.arguments.required::<Vec<Pair>>("cells")?);
    let mut trail: Vec<IVec2> = cells.first().map(|Pair(first)| *first).into_iter().collect();
    for [Pair(from), Pair(to)] in cells.array_windows() {
        if trail.len() + (to - from).abs().element_sum() as usize > MOST_CELLS {
            return Err(too_large());
        }
        trail.extend(&brush.line(order.layer.lattice(), *from, *to)[1..]);
    }
    brush.trail(board, trail.first().copied().unwrap_or_default(), &trail)
}

fn rectangle(order: Order<'_>, board: &mut Board<'_>) -> Result {
    let region = board.rectangle(order.cell("from")?, order.cell("to")?)?;
    order.brush()?.cover(board, &region)
}

fn fill(order: Order<'_>, board: &mut Board<'_>) -> Result {
    let brush = order.brush()?;
    let region = brush.flood(board, order.cell("at")?, MOST_CELLS).ok_or_else(too_large)?;
    brush.cover(board, &region)
}

fn carry(order: Order<'_>, board: &mut Board<'_>) -> Result {
    let from = order.cell("from")?;
    let region = board.rectangle(from, order.cell("to")?)?;
    board.carry(&region, (from, from + order.cell("by")?), order.is_on("copy")?);
    Ok(())
}

fn select(order: Order<'_>, board: &mut Board<'_>) -> Result {
    order.studio.select(order.layer, board.rectangle(order.cell("from")?, order.cell("to")?)?);
    order.editor.select(&[order.layer.id])
}

fn sprite(order: Order<'_>, _: &mut Board<'_>) -> Result {
    let (piece, at) = (order.stamp()?.pieces[0].1, order.cell("at")?);
    order.editor.select(&[crate::making::place_sprite(order.editor, order.layer, piece, at.as_dvec2())?])
}
