//! A tile layer's data, in each encoding.

use maquette_sdk::model::glam::{IVec2, UVec2};
use maquette_sdk::{Error, Result};
use maquette_tiles::{Cell, Cells};

use super::Reading;
use crate::import;
use crate::tiled::element::{self, Element, excerpt};
use crate::tiled::words;
use crate::unpack::{self, Unpacker};

impl Reading<'_> {
    pub(super) fn cells(&mut self, layer: &Element<'_>, size: UVec2) -> Result<Cells> {
        let mut cells = Cells::default();
        let Some(data) = layer.child("data") else { return Ok(cells) };
        let packing = match data.word("encoding") {
            "" | "csv" => None,
            "base64" => match words::PACKINGS.into_iter().find(|(word, _)| *word == data.word("compression")) {
                None if !data.word("compression").is_empty() => {
                    let given = excerpt(data.word("compression"));
                    return Err(layer.fault(format!("its compression is {given:?}, not zlib, gzip or zstd")));
                }
                found => Some(found.unwrap_or(words::PACKINGS[0])),
            },
            other => return Err(layer.fault(format!("its encoding is {:?}, not csv or base64", excerpt(other)))),
        };
        self.encoding = self.encoding.or(packing.map(|(word, _)| word));
        let mut areas = Vec::new();
        for chunk in data.all("chunk") {
            let corner = IVec2::new(chunk.required("x")?, chunk.required("y")?);
            areas.push((chunk, corner, UVec2::new(chunk.required("width")?, chunk.required("height")?)));
        }
        if areas.is_empty() && !(self.grid.infinite && data.text.trim_ascii().is_empty()) {
            areas.push((data, IVec2::ZERO, size));
        }
        for (area, corner, size) in areas {
            let mut cell = |gid| self.gids.cell(gid, &self.tilesets);
            let read = self.import.allow(size).and_then(|count| match packing {
                None => {
                    let mut list = Csv { text: &area.text, at: 0, read: 0, count };
                    import::fill(&mut cells, corner, size, |row| list.fill(row, &mut cell))?;
                    list.finish()
                }
                Some((_, packing)) => {
                    let (packed, mut bytes) = (unpack::base64(&area.text)?, vec![0; size.x as usize * 4]);
                    let mut data = Unpacker::new(packing, &packed, count * 4)?;
                    import::fill(&mut cells, corner, size, |row| {
                        data.fill(&mut bytes)?;
                        row.iter_mut()
                            .zip(bytes.as_chunks().0)
                            .for_each(|(place, gid)| *place = cell(u32::from_le_bytes(*gid)));
                        Ok(())
                    })?;
                    data.finish()
                }
            });
            read.map_err(|cause| layer.fault_at(area, cause))?;
        }
        Ok(cells)
    }
}

/// Numbers between commas.
struct Csv<'a> {
    text: &'a str,
    at: usize,
    read: usize,
    /// How many there should be.
    count: usize,
}

impl Csv<'_> {
    fn fill(&mut self, row: &mut [Cell], cell: &mut impl FnMut(u32) -> Cell) -> Result {
        let (bytes, mut at) = (self.text.as_bytes(), self.at);
        for (column, place) in row.iter_mut().enumerate() {
            let (start, mut number) = (at, 0_u64);
            while let Some(digit @ 0..10) = bytes.get(at).map(|byte| byte.wrapping_sub(b'0')) {
                number = number.wrapping_mul(10).wrapping_add(digit.into());
                at += 1;
            }
            let gid = if (1..10).contains(&(at - start)) && bytes.get(at) == Some(&b',') {
                at += 1;
                number as u32
            } else {
                let (gid, next) = self.unusual(start, self.read + column)?;
                at = next;
                gid
            };
            *place = cell(gid);
        }
        (self.at, self.read) = (at, self.read + row.len());
        Ok(())
    }

    /// A number that is long, last, or has spaces round it, and where the next begins.
    fn unusual(&self, start: usize, index: usize) -> Result<(u32, usize)> {
        let rest = self.text[start..].trim_ascii_start();
        if rest.is_empty() {
            return Err(Error::new(format!("its data is cut short: it has {index} of its {} cells", self.count)));
        }
        let (word, after) = rest
            .split_at(rest.bytes().position(|byte| byte == b',' || byte.is_ascii_whitespace()).unwrap_or(rest.len()));
        // A writer with only signed numbers makes a mirrored tile negative.
        let gid = element::whole::<u32>(word).or_else(|| word.parse::<i32>().ok().map(i32::cast_unsigned));
        let gid =
            gid.ok_or_else(|| Error::new(format!("cell {} is {:?}, not a tile's number", index + 1, excerpt(word))))?;
        let after = after.trim_ascii_start();
        Ok((gid, self.text.len() - after.strip_prefix(',').unwrap_or(after).len()))
    }

    fn finish(self) -> Result {
        match self.text[self.at..].trim_ascii() {
            "" => Ok(()),
            _ => Err(Error::new(format!("its data has more than the {} cells of its size", self.count))),
        }
    }
}
