//! From Tiled's elements to maps and tilesets.

mod cells;
mod gids;
mod layer;
mod object;
mod properties;
mod terrain;
mod tileset;

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use maquette_sdk::model::glam::UVec2;
use maquette_sdk::prelude::*;
use maquette_tiles::{
    Content, Grid, Layer, Map, Object, ObjectLayer, Orientation, RenderOrder, StaggerAxis, StaggerIndex, Tileset,
};

use super::element::{Element, excerpt};
use super::words::same;
use super::{kept, numbers};
use crate::import::{Import, Imported, about};
use gids::Gids;

/// One file being read, with those that it names.
struct Reading<'a> {
    import: Import<'a>,
    /// The file that paths are relative to just now, itself relative to the first file's folder.
    holder: String,
    grid: Grid,
    tilesets: Vec<Tileset>,
    gids: Gids,
    /// The numbers of the map's objects, and those of them that have not been read yet.
    objects: BTreeSet<u32>,
    unread: BTreeSet<u32>,
    /// By path. `None` for one that is missing.
    templates: HashMap<String, Option<Object>>,
    encoding: Option<&'static str>,
}

/// Reads one of Tiled's maps, tilesets or templates, in XML or JSON, whatever its name.
pub fn read(bytes: &[u8], path: &Path) -> Result<Imported> {
    let mut reading = Reading {
        import: Import::new(path),
        holder: String::new(),
        grid: Grid::default(),
        tilesets: Vec::new(),
        gids: Gids::default(),
        objects: BTreeSet::new(),
        unread: BTreeSet::new(),
        templates: HashMap::new(),
        encoding: None,
    };
    let (tilesets, maps) = Element::with_root(bytes, |root| match &*root.name {
        "map" => Ok((Vec::new(), vec![reading.map(root)?])),
        "tileset" => Ok((vec![reading.tileset(root)?], Vec::new())),
        "template" => Ok((Vec::new(), vec![reading.lone_template(root)?])),
        other => Err(root.fault(format!("<{}> is not one of Tiled's maps, tilesets or templates", excerpt(other)))),
    })?;
    reading.import.is_in_range = !reading.gids.has_strayed;
    Ok(reading.import.finish(tilesets, maps))
}

impl Reading<'_> {
    fn map(&mut self, root: &Element<'_>) -> Result<Map> {
        let tile_size = UVec2::new(root.required("tilewidth")?, root.required("tileheight")?);
        if tile_size.min_element() == 0 {
            return Err(root.fault("its cells have no width or no height"));
        }
        let orientation = root.choice("orientation", &same(Orientation::ALL, Orientation::name))?;
        self.grid = Grid {
            orientation,
            tile_size,
            size: UVec2::new(root.count("width")?, root.count("height")?),
            infinite: root.flag("infinite", false)?,
            pixels_per_metre: tile_size.x.into(),
            hex_side: if orientation == Orientation::Hexagonal {
                root.count("hexsidelength")?
            } else {
                self.grid.hex_side
            },
            stagger_axis: root.choice("staggeraxis", &same(StaggerAxis::ALL, StaggerAxis::name))?,
            stagger_index: root.choice("staggerindex", &same(StaggerIndex::ALL, StaggerIndex::name))?,
            render_order: root.choice("renderorder", &same(RenderOrder::ALL, RenderOrder::name))?,
        };
        self.note_objects(root)?;
        self.unread = self.objects.clone();
        self.gids = self.listed_tilesets(root)?;
        let (layers, mut about) = (self.layers(root)?, self.about(root)?);
        about.name = self.import.stem().into();
        about.extra.extend(self.encoding.map(|encoding| (kept::ENCODING.into(), encoding.into())));
        for (key, attribute) in [(kept::NEXT_LAYER, "nextlayerid"), (kept::NEXT_OBJECT, "nextobjectid")] {
            about.extra.extend(root.whole::<u32>(attribute)?.map(|next| (key.into(), kept::counter(next))));
        }
        let mut map = Map {
            about,
            layers,
            grid: self.grid,
            tilesets: std::mem::take(&mut self.tilesets),
            background: root.colour("backgroundcolor")?,
            parallax_origin: root.pair(["parallaxoriginx", "parallaxoriginy"], 0.0)?,
            ..Map::default()
        };
        numbers::raise(&mut map);
        Ok(map)
    }

    /// A property may refer to an object that comes later.
    fn note_objects(&mut self, parent: &Element<'_>) -> Result {
        for object in parent.listed("objectgroup", "object") {
            self.objects.extend(object.whole::<u32>("id")?);
        }
        parent.all("group").try_for_each(|group| self.note_objects(group))
    }

    /// A map that is there to hold the template's object.
    fn lone_template(&mut self, root: &Element<'_>) -> Result<Map> {
        let objects = vec![self.template_object(root)?];
        let layers = vec![Layer::new("Objects", Content::Objects(ObjectLayer { objects, ..ObjectLayer::default() }))];
        let (about, tilesets) = (about(self.import.stem(), "", []), std::mem::take(&mut self.tilesets));
        Ok(Map { about, layers, tilesets, grid: Grid { infinite: true, ..self.grid }, ..Map::default() })
    }

    /// The path that an attribute of the present file names.
    fn path(&self, written: &str) -> String {
        crate::beside::join(&self.holder, written)
    }

    /// The same as it is spelled on the disk.
    fn file(&self, written: &str) -> String {
        crate::beside::spelled(self.import.folder, &self.path(written))
    }

    /// Reads another file, whose root should be `kind`. `None` if it is missing.
    fn other<T>(
        &mut self,
        from: &Element<'_>,
        kind: &str,
        file: &str,
        read: impl FnOnce(&mut Self, &Element<'_>) -> Result<T>,
    ) -> Result<Option<T>> {
        let fault = |cause: Error| from.fault(format!("in {file:?}: {cause}"));
        let Some(bytes) = crate::beside::read(self.import.folder, file).map_err(fault)? else { return Ok(None) };
        let outer = std::mem::replace(&mut self.holder, file.into());
        let outcome = Element::with_root(&bytes, |root| match root.name == kind {
            true => read(self, root),
            false => Err(root.fault(format!("it should be a {kind}"))),
        });
        self.holder = outer;
        outcome.map(Some).map_err(fault)
    }
}
