//! Which tile shows at a time: frame lists and strands.

use maquette_model::Value;
use maquette_model::splitmix::mixed;

use crate::field::{choice, stored};
use crate::{About, Field, TileId, Tileset};

/// One step of a tile's animation.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Frame {
    /// What is shown, from the same tileset.
    pub tile: TileId,
    /// For how long.
    pub milliseconds: u32,
}

impl Field for Frame {
    fn to_value(&self) -> Value {
        Value::map([("tile", self.tile.to_value()), ("milliseconds", self.milliseconds.to_value())])
    }

    fn from_value(value: &Value) -> Option<Self> {
        let (tile, milliseconds) = (value.entry("tile")?, value.entry("milliseconds")?);
        Some(Self { tile: Field::from_value(tile)?, milliseconds: Field::from_value(milliseconds)? })
    }
}

choice! {
    /// How a strand runs.
    Playback {
        /// After the last tile comes the first.
        Forward = "forward",
        /// After the first tile comes the last.
        Backward = "backward",
        /// Up first, turning at each end, which is not shown twice.
        PingPong = "ping-pong",
        /// Any of its tiles at each step, drawn apart for each starting tile.
        Random = "random",
    }
}

stored! {
    /// A run of tiles, in reading order, that all animate. Each starts from itself, so a later one stays ahead.
    Strand {
        /// The column and row of its first tile.
        first: TileId = TileId(0) => .at_least(0.0),
        /// The column and row of its last tile.
        last: TileId = TileId(0) => .at_least(0.0),
        /// How it runs.
        playback: Playback = Playback::Forward,
        /// How long each tile is shown. Zero stops it.
        milliseconds: u32 = 150 => .at_least(0.0).unit("ms"),
        /// The column after which it goes on in the next row, counted from 1. Zero is the sheet's edge.
        wrap_after: u32 = 0 => .range(0.0..=512.0),
        ;
        /// Its name and properties.
        about: About,
    }
}

impl Strand {
    /// The same strand, such that widening the sheet does not add tiles to it.
    pub fn pinned(&self, tileset: &Tileset) -> Self {
        let is_loose = self.wrap_after == 0 && self.first.place().y != self.last.place().y && tileset.is_sheet();
        Self {
            wrap_after: if is_loose { tileset.shape().x.min(TileId::SHEET.x) } else { self.wrap_after },
            ..self.clone()
        }
    }
}

/// A strand seen from one of its tiles.
struct Run<'a> {
    strand: &'a Strand,
    columns: u64,
    first: u64,
    length: u64,
    start: u64,
}

impl Run<'_> {
    fn period(&self) -> u64 {
        if self.strand.playback == Playback::PingPong { 2 * self.length - 2 } else { self.length }
    }

    fn tile_at(&self, step: u64) -> TileId {
        let (length, period) = (self.length, self.period());
        let ahead = (self.start + step % period) % period;
        let index = self.first
            + match self.strand.playback {
                Playback::Forward => ahead,
                Playback::Backward => (self.start + length - step % length) % length,
                Playback::PingPong => ahead.min(period - ahead),
                Playback::Random if step == 0 => self.start,
                Playback::Random => mixed(mixed(self.first + self.start) ^ step) % length,
            };
        TileId::at((index % self.columns) as u32, (index / self.columns) as u32).unwrap_or(TileId::LAST)
    }
}

impl Tileset {
    fn run_of(&self, tile: TileId) -> Option<Run<'_>> {
        self.strands.iter().filter(|strand| strand.milliseconds > 0).find_map(|strand| {
            let columns = match (strand.wrap_after, self.is_sheet()) {
                (0, true) => self.columns().max(strand.first.place().x.max(strand.last.place().x) + 1),
                (0, false) => TileId::SHEET.x,
                (columns, _) => columns,
            };
            let index = |tile: TileId| u64::from(tile.place().y) * u64::from(columns) + u64::from(tile.place().x);
            let (first, last, at) = (index(strand.first), index(strand.last), index(tile));
            let inside = first < last && tile.place().x < columns && (first..=last).contains(&at);
            inside.then(|| Run { strand, columns: columns.into(), first, length: last - first + 1, start: at - first })
        })
    }

    /// Whether a cell that holds `tile` changes with time.
    pub fn is_animated(&self, tile: TileId) -> bool {
        self.tiles.get(&tile).is_some_and(|tile| !tile.frames.is_empty()) || self.run_of(tile).is_some()
    }

    /// What a cell that holds `tile` shows after `seconds`. A tile's own frames come before any strand.
    pub fn shown(&self, tile: TileId, seconds: f64) -> TileId {
        self.shown_until(tile, seconds).0
    }

    /// The same, and the time of its next step if it has one.
    pub fn shown_until(&self, tile: TileId, seconds: f64) -> (TileId, Option<f64>) {
        // The nudge keeps 0.3 s from being 299 ms.
        let now = (seconds * 1000.0 + 1e-6) as u64;
        let after = |milliseconds: u64| Some(now.saturating_add(milliseconds) as f64 / 1000.0);
        let Some(own) = self.tiles.get(&tile).filter(|own| !own.frames.is_empty()) else {
            let Some(run) = self.run_of(tile) else { return (tile, None) };
            let each = u64::from(run.strand.milliseconds);
            return (run.tile_at(now / each), after(each - now % each));
        };
        let length = |frames: &[Frame]| frames.iter().map(|frame| u64::from(frame.milliseconds)).sum::<u64>();
        let (lead_in, looped) = own.frames.split_at((own.loop_from as usize).min(own.frames.len() - 1));
        let mut left = match now.checked_sub(length(lead_in)) {
            Some(since) if looped.iter().all(|frame| frame.milliseconds > 0) => {
                length(lead_in) + since % length(looped)
            }
            _ => now,
        };
        for frame in &own.frames {
            match u64::from(frame.milliseconds) {
                // As in Tiled, a frame with no duration is held for good.
                0 => return (frame.tile, None),
                each if left < each => return (frame.tile, after(each - left)),
                each => left -= each,
            }
        }
        (tile, None)
    }

    /// One loop of `tile`'s animation, for a format that has only frame lists. Empty if it has none. A random
    /// strand gives its first steps, four for each of its tiles.
    pub fn frames_of(&self, tile: TileId) -> Vec<Frame> {
        if let Some(own) = self.tiles.get(&tile).filter(|own| !own.frames.is_empty()) {
            return own.frames.clone();
        }
        let Some(run) = self.run_of(tile) else { return Vec::new() };
        let steps = if run.strand.playback == Playback::Random { 4 * run.length } else { run.period() };
        (0..steps).map(|step| Frame { tile: run.tile_at(step), milliseconds: run.strand.milliseconds }).collect()
    }
}
