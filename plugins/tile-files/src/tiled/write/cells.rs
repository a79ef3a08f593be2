//! Cells as Tiled's tile numbers, in CSV or base64.

use std::cell::Cell as Counter;
use std::io::{self, Write};
use std::rc::Rc;
use std::sync::LazyLock;

use maquette_sdk::model::glam::{IVec2, UVec2};
use maquette_sdk::{Error, Result};
use maquette_tiles::{Cell, Cells, Slot, TileId, Tileset};

use crate::tiled::kept;
use crate::unpack::Packing;

/// How many tile numbers a tileset takes.
pub fn numbers_in(tileset: &Tileset) -> u32 {
    match tileset.is_sheet() {
        true => tileset.shape().min(TileId::SHEET).element_product(),
        false => tileset.tiles.keys().next_back().map_or(0, |last| last.0 + 1),
    }
}

#[derive(Clone, Copy, Default)]
struct Span {
    first: u32,
    columns: u32,
    count: u32,
}

/// The numbers that one file gives its tilesets' tiles.
pub struct Numbering {
    spans: [Span; Slot::LAST.0 as usize + 1],
    /// The number after them all, which is what a tile that has none is written as.
    end: u32,
    /// How many such tiles there have been.
    pub strays: Counter<usize>,
}

impl Numbering {
    pub fn new(tilesets: &[Tileset]) -> Result<Self> {
        let mut numbering = Self { spans: [Span::default(); _], end: 1, strays: Counter::new(0) };
        numbering.spans[0] = Span { first: 0, columns: 1, count: 1 };
        for (left, tileset) in (0..tilesets.len()).rev().zip(tilesets) {
            let (first, room) = (numbering.end, !Cell::FLAGS - numbering.end);
            let count = numbers_in(tileset).max(kept::number(&tileset.about, kept::SPAN).unwrap_or(0)).max(1);
            if count > room {
                return Err(Error::new("its tilesets have more tiles than Tiled can number"));
            }
            let columns = if tileset.is_sheet() { tileset.columns().min(TileId::SHEET.x) } else { TileId::SHEET.x };
            // Past the last tileset's end, a number can stay what it was.
            numbering.spans[usize::from(tileset.slot.0 & Slot::LAST.0)] =
                Span { first, columns, count: if left == 0 { room } else { count } };
            numbering.end += count;
        }
        Ok(numbering)
    }

    pub fn first_of(&self, slot: Slot) -> u32 {
        self.spans[usize::from(slot.0 & Slot::LAST.0)].first
    }

    #[inline]
    pub fn gid(&self, cell: Cell) -> u32 {
        let (Span { first, columns, count }, place) = (self.spans[usize::from(cell.slot().0)], cell.tile().place());
        let index = place.y * columns + place.x;
        if place.x < columns && index < count {
            return (first + index) | cell.flags();
        }
        self.strays.set(self.strays.get() + 1);
        self.end | cell.flags()
    }
}

/// A box of a layer's cells.
pub struct Area<'a> {
    pub cells: Rc<Cells>,
    pub corner: IVec2,
    pub size: UVec2,
    pub numbering: &'a Numbering,
    /// `None` for a list of numbers.
    pub packing: Option<Packing>,
}

/// The text and the comma of each short number, and how long they are.
static SPELLED: LazyLock<Vec<([u8; 8], u8)>> = LazyLock::new(|| {
    let spell = |number: u32| {
        let (text, mut bytes) = (format!("{number},"), [0; 8]);
        bytes[..text.len()].copy_from_slice(text.as_bytes());
        (bytes, text.len() as u8)
    };
    (0..4096).map(spell).collect()
});

impl Area<'_> {
    fn rows(&self, mut put: impl FnMut(&[Cell], bool) -> io::Result<()>) -> io::Result<()> {
        let mut row = vec![Cell::EMPTY; self.size.x as usize];
        (0..self.size.y).try_for_each(|y| {
            self.cells.get_row(self.corner.saturating_add(IVec2::new(0, y as i32)), &mut row);
            put(&row, y + 1 == self.size.y)
        })
    }

    /// Numbers between commas, with `before_row` before each row.
    pub fn write_list(&self, out: &mut dyn Write, before_row: &str) -> io::Result<()> {
        let (spelled, mut line) = (&**SPELLED, vec![0; self.size.x as usize * "4294967295,".len() + 8]);
        self.rows(|row, is_last| {
            let mut end = 0;
            for &cell in row {
                let gid = self.numbering.gid(cell);
                if let Some((bytes, length)) = spelled.get(gid as usize) {
                    line[end..end + 8].copy_from_slice(bytes);
                    end += usize::from(*length);
                } else {
                    let mut buffer = itoa::Buffer::new();
                    let digits = buffer.format(gid).as_bytes();
                    line[end..end + digits.len()].copy_from_slice(digits);
                    line[end + digits.len()] = b',';
                    end += digits.len() + 1;
                }
            }
            out.write_all(before_row.as_bytes())?;
            out.write_all(&line[..end.saturating_sub(is_last.into())])
        })
    }

    pub fn write_base64(&self, out: &mut dyn Write, packing: Packing) -> io::Result<()> {
        let mut letters = base64::write::EncoderWriter::new(out, &base64::engine::general_purpose::STANDARD);
        let level = flate2::Compression::default();
        match packing {
            Packing::None => self.write_bytes(&mut letters)?,
            Packing::Zlib | Packing::OpenZlib => {
                let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), level);
                self.write_bytes(&mut packer)?;
                letters.write_all(&packer.finish()?)?;
            }
            Packing::Gzip => {
                let mut packer = flate2::write::GzEncoder::new(Vec::new(), level);
                self.write_bytes(&mut packer)?;
                letters.write_all(&packer.finish()?)?;
            }
            Packing::Zstd => {
                let mut bytes = Vec::new();
                self.write_bytes(&mut bytes)?;
                letters.write_all(&ruzstd::encoding::compress_to_vec(
                    &*bytes,
                    ruzstd::encoding::CompressionLevel::Fastest,
                ))?;
            }
        }
        letters.finish().map(drop)
    }

    fn write_bytes(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut bytes = vec![[0; 4]; self.size.x as usize];
        self.rows(|row, _| {
            bytes.iter_mut().zip(row).for_each(|(bytes, &cell)| *bytes = self.numbering.gid(cell).to_le_bytes());
            out.write_all(bytes.as_flattened())
        })
    }
}
