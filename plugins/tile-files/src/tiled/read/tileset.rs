//! Tilesets, in the map or in files of their own.

use maquette_sdk::model::glam::UVec2;
use maquette_sdk::prelude::*;
use maquette_tiles::{Asset, Frame, Object, Shape, Slot, Tile, TileId, Tileset};

use super::{Gids, Reading};
use crate::import;
use crate::tiled::element::Element;
use crate::tiled::{kept, words, write};
use crate::{beside, limits};

/// What an `<image>` says.
#[derive(Default)]
pub struct Picture {
    pub image: Asset,
    pub transparent: Option<Colour>,
    /// Its size as the file has it, and as it is on the disk.
    stated: Option<UVec2>,
    found: Option<UVec2>,
}

impl Picture {
    pub fn size(&self) -> UVec2 {
        self.found.or(self.stated).unwrap_or_default()
    }
}

impl Reading<'_> {
    /// Adds the tilesets of a map or a template, and gives what its tile numbers mean.
    pub(super) fn listed_tilesets(&mut self, root: &Element<'_>) -> Result<Gids> {
        let mut firsts = Vec::new();
        for element in root.all("tileset") {
            firsts.push((element.whole::<u32>("firstgid")?.unwrap_or(1), self.listed_tileset(element)?));
        }
        firsts.sort_by_key(|&(first, _)| first);
        for pair in firsts.windows(2) {
            let (tileset, span) = (&mut self.tilesets[pair[0].1], pair[1].0 - pair[0].0);
            if span > write::numbers_in(tileset) {
                tileset.about.extra.insert(kept::SPAN.into(), Value::Int(span.into()));
            }
        }
        Ok(Gids::new(firsts, &self.tilesets))
    }

    /// Its place among those read.
    fn listed_tileset(&mut self, element: &Element<'_>) -> Result<usize> {
        let source = element.get("source").map(|source| self.file(source));
        let kept_source = source.as_deref().map(Value::asset);
        let is_it =
            |tileset: &Tileset| kept_source.is_some() && tileset.about.extra.get(kept::SOURCE) == kept_source.as_ref();
        if let Some(known) = self.tilesets.iter().position(is_it) {
            return Ok(known);
        }
        if self.tilesets.len() >= limits::TILESETS {
            return Err(element.fault(format!("the map has more than the limit of {} tilesets", limits::TILESETS)));
        }
        let tileset = match &source {
            None => self.tileset(element)?,
            Some(source) => {
                let found = self.other(element, "tileset", source, Self::tileset)?;
                let size = self.grid.tile_size;
                let mut tileset =
                    found.unwrap_or_else(|| import::missing_tileset(&mut self.import, source, Slot(0), size));
                let print = write::fingerprint(&tileset)?;
                tileset
                    .about
                    .extra
                    .extend([(kept::SOURCE.into(), Value::asset(&**source)), (kept::PRINT.into(), print.into())]);
                tileset
            }
        };
        // By its name, so that cells do not change when another tileset is added or removed. The last is for strays.
        let is_taken = |slot| slot == Slot::LAST || self.tilesets.iter().any(|other| other.slot == slot);
        let slot = Slot::free(Id::derived(tileset.about.name.as_bytes(), 0), is_taken).unwrap_or(Slot::LAST);
        self.tilesets.push(Tileset { slot, ..tileset });
        Ok(self.tilesets.len() - 1)
    }

    pub(super) fn picture(&mut self, holder: &Element<'_>) -> Result<Picture> {
        let Some(image) = holder.child("image") else { return Ok(Picture::default()) };
        let file = match image.word("source") {
            "" if image.child("data").is_none() => return Ok(Picture::default()),
            "" => {
                self.import.warn(format!("{}: its image is inside the file, which is not read", holder.title()));
                "embedded:image".into()
            }
            source => self.file(source),
        };
        let stated =
            Some(UVec2::new(image.count("width")?, image.count("height")?)).filter(|size| size.min_element() > 0);
        let found = beside::image_size(self.import.folder, &file).map(UVec2::from);
        Ok(Picture { image: Asset(file.into()), transparent: image.colour("trans")?, stated, found })
    }

    pub(super) fn tileset(&mut self, element: &Element<'_>) -> Result<Tileset> {
        let (picture, none) = (self.picture(element)?, Element::default());
        let turns = element.child("transformations").unwrap_or(&none);
        let mut tileset = Tileset {
            about: self.about(element)?,
            image: picture.image,
            image_size: picture.stated.or(picture.found).unwrap_or_default(),
            transparent: picture.transparent,
            tile_size: UVec2::new(element.required("tilewidth")?, element.required("tileheight")?),
            margin: element.count("margin")?,
            spacing: element.count("spacing")?,
            tile_offset: element.child("tileoffset").unwrap_or(&none).pair(["x", "y"], 0.0)?,
            alignment: element.choice("objectalignment", &words::ALIGNMENTS)?,
            fit_to_grid: element.choice("tilerendersize", &[("tile", false), ("grid", true)])?,
            keep_aspect: element.choice("fillmode", &[("stretch", false), ("preserve-aspect-fit", true)])?,
            may_flip_x: turns.flag("hflip", false)?,
            may_flip_y: turns.flag("vflip", false)?,
            may_turn: turns.flag("rotate", false)?,
            prefer_unturned: turns.flag("preferuntransformed", false)?,
            ..Tileset::default()
        };
        if tileset.is_sheet() {
            self.measure(element, &mut tileset, picture.found)?;
        }
        tileset.tile_size = tileset.tile_size.max(UVec2::ONE);
        if let Some(grid) = element.child("grid") {
            let entries = [
                ("orientation", grid.word("orientation").into()),
                ("size", grid.pair(["width", "height"], 1.0)?.into()),
            ];
            tileset.about.extra.insert(kept::GRID.into(), Value::map(entries));
        }
        tileset
            .about
            .extra
            .extend(element.colour("backgroundcolor")?.map(|colour| (kept::BACKGROUND.into(), colour.into())));
        for given in element.all("tile") {
            let (id, tile) = (tile_id(given, "id", &tileset)?, self.tile(given, &tileset)?);
            if tile != Tile::default() {
                tileset.tiles.insert(id, tile);
            }
        }
        tileset.terrain_sets = self.terrain_sets(element, &tileset)?;
        Ok(tileset)
    }

    /// Gives a sheet the size that it was `found` to have, unless its tiles were numbered by other columns.
    fn measure(&mut self, element: &Element<'_>, sheet: &mut Tileset, found: Option<UVec2>) -> Result {
        if sheet.tile_size.min_element() == 0 {
            return Err(element.fault("its tiles have no width or no height"));
        }
        let (columns, count) = (element.count("columns")?, element.count("tilecount")?);
        if columns > 0 && (sheet.image_size.min_element() == 0 || sheet.shape().x != columns) {
            let shape = UVec2::new(columns, count.div_ceil(columns).max(sheet.shape().y));
            let pitch = sheet.tile_size.saturating_add(UVec2::splat(sheet.spacing));
            sheet.image_size = shape.saturating_mul(pitch).saturating_add(UVec2::splat(sheet.margin));
        }
        if let Some(image_size) = found {
            let (now, then) = (Tileset { image_size, ..sheet.clone() }.columns(), sheet.columns());
            if now == then {
                sheet.image_size = image_size;
            } else {
                let title = element.title();
                self.import.warn(format!(
                    "{title}: its image has {now} columns, and had {then}. Tiles keep their places in it"
                ));
            }
        }
        let UVec2 { x, y } = TileId::SHEET;
        if sheet.shape().cmpgt(TileId::SHEET).any() {
            return Err(element.fault(format!("its sheet has more than the limit of {x} columns or {y} rows")));
        }
        Ok(())
    }

    fn tile(&mut self, element: &Element<'_>, tileset: &Tileset) -> Result<Tile> {
        let picture = self.picture(element)?;
        let frame =
            |frame| Ok(Frame { tile: tile_id(frame, "tileid", tileset)?, milliseconds: frame.count("duration")? });
        let mut collision = Vec::new();
        for shape in element.listed("objectgroup", "object") {
            let mut object = self.object(shape, Object::default())?;
            if matches!(object.shape, Shape::Tile(_) | Shape::Text(_)) {
                self.import
                    .warn(format!("{}: a tile or text among its collision shapes is read as a box", element.title()));
                object.shape = Shape::Rectangle;
            }
            object.about.extra.remove(kept::ID);
            collision.push(object);
        }
        Ok(Tile {
            about: self.about(element)?,
            image_size: picture.size(),
            image: picture.image,
            crop_corner: UVec2::new(element.count("x")?, element.count("y")?),
            crop_size: UVec2::new(element.count("width")?, element.count("height")?),
            probability: element.number("probability", 1.0)?,
            frames: element.listed("animation", "frame").map(frame).collect::<Result<_>>()?,
            collision,
            ..Tile::default()
        })
    }
}

fn tile_id(element: &Element<'_>, attribute: &str, tileset: &Tileset) -> Result<TileId> {
    let index = element.required(attribute)?;
    tileset.tile_of_index(index).ok_or_else(|| element.fault(format!("{index} is past the limit of a tileset")))
}
