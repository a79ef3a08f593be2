//! Which files an export makes, and what goes in each.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{BufWriter, Write};
use std::path::Path;

use maquette_sdk::model::Properties;
use maquette_sdk::model::export::Convention;
use maquette_sdk::prelude::*;
use maquette_sdk::{Export, Warnings};
use maquette_tiles::{Content, Map, Shape, Source, Tileset, schema};

use super::cells::Numbering;
use super::map::{MapWriter, renumber};
use super::scene::Scene;
use super::table::{Item, Table};
use super::{Style, Subject, Syntax, fingerprint};
use crate::tiled::{kept, words};

/// What an export target may set.
pub fn options(subject: Subject, syntax: Syntax) -> Vec<Property> {
    let only = Property::text("only", "").help("The name of the one map, tileset or object to write");
    let encoding = Property::choice("encoding", &["as read", "csv", "base64", "zlib", "gzip", "zstd"])
        .help("How cells are stored. A map that was made here, and any in Lua, is otherwise a plain list");
    let embed = Property::bool("embed", false).help("Puts external tilesets and templates in the map itself");
    match (subject, syntax) {
        (Subject::Map, Syntax::Lua) => vec![only, encoding],
        (Subject::Map, _) => vec![only, encoding, embed],
        _ => vec![only],
    }
}

struct Job<'a> {
    out: Export<'a>,
    scene: Scene<'a>,
    syntax: Syntax,
    /// The main file's name, with no ending.
    name: Text,
    options: Properties,
    warnings: RefCell<Warnings>,
}

pub fn export(out: Export<'_>, subject: Subject, syntax: Syntax) -> Result {
    let settings = out.settings()?;
    if settings.convention != Convention::EDITOR {
        return Err(Error::new(
            "Tiled's files are always in pixels with Y down, so the target cannot set axes or a unit",
        ));
    }
    let (name, options) = (settings.name, settings.options);
    let job = Job { out, scene: Scene::of(out)?, syntax, name, options, warnings: RefCell::default() };
    let mut main = BufWriter::with_capacity(64 << 10, out.output());
    match subject {
        Subject::Map => job.maps(&mut main),
        Subject::Tileset => job.lone_tileset(&mut main),
        Subject::Template => job.template(&mut main),
    }?;
    job.warnings.take().finish().iter().for_each(|warning| out.warn(warning));
    Ok(main.flush()?)
}

impl Job<'_> {
    fn option(&self, name: &str) -> &str {
        self.options.get(name).and_then(Value::as_str).unwrap_or_default()
    }

    fn folder(&self) -> &Path {
        self.out.path().parent().unwrap_or(self.out.path())
    }

    fn style(&self) -> Style<'_> {
        Style::new(self.syntax, &self.warnings)
    }

    /// Those of `all` that are to be written, of which there is at least one.
    fn chosen(&self, all: impl Iterator<Item = Id>, what: &str) -> Result<Vec<Id>> {
        let only = self.option("only");
        let is_chosen = |id: &Id| only.is_empty() || self.scene.world.record(*id).is_some_and(|one| one.name() == only);
        let named = if only.is_empty() { String::new() } else { format!(" called {only:?}") };
        Some(Vec::from_iter(all.filter(is_chosen)))
            .filter(|ids| !ids.is_empty())
            .ok_or_else(|| Error::new(format!("the scene has no {what}{named}, and this is one of Tiled's formats")))
    }

    fn first(&self, all: impl Iterator<Item = Id>, what: &str) -> Result<Id> {
        let chosen = self.chosen(all, what)?;
        if let [first, _, ..] = chosen[..] {
            let name = self.scene.world.about(first).name;
            self.style().warn(format!(
                "the file holds one {what}, so only {name:?} is written. The option `only` names another"
            ));
        }
        Ok(chosen[0])
    }

    /// The first map is the main file. Any others go beside it, with a world that places them all.
    fn maps(&self, main: &mut dyn Write) -> Result {
        let world = &self.scene.world;
        let maps = Vec::from_iter(
            self.chosen(world.all(schema::MAP).into_iter(), "tile map")?.into_iter().map(|id| world.map(id)),
        );
        if self.option("only").is_empty() {
            self.scene.losses(&maps).into_iter().for_each(|loss| self.style().warn(loss));
        }
        let main_name = self.out.path().file_name().unwrap_or_default().to_string_lossy();
        let ending = main_name.get(self.name.len()..).unwrap_or_default();
        let (mut taken, mut places) = (BTreeSet::from([main_name.to_lowercase()]), Vec::new());
        for (index, map) in maps.into_iter().enumerate() {
            let (corner, size) = (map.offset.round(), map.grid.bounds().1 - map.grid.bounds().0);
            let name = if index == 0 {
                self.map(map, main)?;
                main_name.to_string()
            } else {
                let plain = map.about.name.replace(|one: char| !one.is_alphanumeric() && one != '-', "_");
                let mut names = (1..).map(|copy| {
                    format!(
                        "{}-{plain}{}{ending}",
                        self.name,
                        if copy > 1 { format!("-{copy}") } else { String::new() }
                    )
                });
                let (name, mut bytes) =
                    (names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default(), Vec::new());
                self.map(map, &mut bytes)?;
                self.out.add_file(&name, &bytes)?;
                name
            };
            let place = Table::new("").with("fileName", name).with("x", corner.x).with("y", corner.y);
            places.push(place.with("width", size.x).with("height", size.y));
        }
        if places.len() > 1 {
            let (syntax, ending) =
                if self.syntax == Syntax::Lua { (Syntax::Lua, "world.lua") } else { (Syntax::Json, "world") };
            let mut bytes = Vec::new();
            Style::new(syntax, &self.warnings)
                .print(&mut bytes, &Table::new("").with("type", "world").with("maps", places))?;
            self.out.add_file(&format!("{}.{ending}", self.name), &bytes)?;
        }
        Ok(())
    }

    fn map(&self, mut map: Map, out: &mut dyn Write) -> Result {
        let (mut style, mut pictures) = (self.style(), BTreeMap::new());
        let linked = map.about.id.into_iter().flat_map(|id| self.scene.world.slots(id)).map(|(slot, _)| slot).collect();
        style.simplify(&mut map, &linked, &mut pictures)?;
        map.tilesets.iter_mut().try_for_each(|tileset| style.simplify_tileset(tileset, self.folder()))?;
        pictures.iter().try_for_each(|(name, bytes)| self.out.add_file(name, bytes))?;
        let next;
        (next, style.objects) = renumber(&mut map);
        style.keeps_links = self.syntax != Syntax::Lua && self.options.get("embed") != Some(&Value::Bool(true));
        for tileset in map.tilesets.iter().filter(|_| style.keeps_links) {
            style.external.extend(self.file_of(tileset)?.map(|source| (tileset.slot, source)));
        }

        let numbering = Numbering::new(&map.tilesets)?;
        let listed = |tileset: &Tileset| {
            let mut table = Table::new("tileset").with("firstgid", numbering.first_of(tileset.slot));
            match style.external.get(&tileset.slot) {
                Some(source) => _ = table.set("source", Item::Path(source.clone())),
                None => style.tileset(&mut table, tileset),
            }
            table
        };
        let tilesets = map.tilesets.iter().map(listed).collect();
        let as_read =
            map.about.extra.get(kept::ENCODING).and_then(Value::as_str).filter(|_| self.syntax != Syntax::Lua);
        let encoding = Some(self.option("encoding")).filter(|&chosen| chosen != "as read").or(as_read);
        let packing = words::PACKINGS.into_iter().find(|(word, _)| Some(*word) == encoding).map(|(_, packing)| packing);
        let writer =
            MapWriter { style: &style, map: &map, numbering: &numbering, packing, fetch: &|id| self.scene.cells(id) };
        style.print(out, &writer.table(tilesets, next))?;
        if let count @ 1.. = numbering.strays.get() {
            style.warn(format!(
                "map {:?}: tiles that no tileset has ({count}) are written as one number past the last",
                map.about.name
            ));
        }
        Ok(())
    }

    /// The file that a tileset was read from, if that still says all that the scene does.
    fn file_of(&self, tileset: &Tileset) -> Result<Option<String>> {
        let (extra, name) = (&tileset.about.extra, &tileset.about.name);
        let Some(source) = extra.get(kept::SOURCE).and_then(Value::as_str) else { return Ok(None) };
        // A target copies assets last, so there the images are not in place either.
        let is_there = |file: &str| self.folder().join(file).is_file();
        let mut images = tileset.tiles.values().map(|tile| &tile.image).chain([&tileset.image]);
        let cause = match extra.get(kept::PRINT) == Some(&fingerprint(tileset)?.into()) {
            true if is_there(source) || !images.any(|image| is_there(&image.0)) => return Ok(Some(source.into())),
            true => "is missing",
            false => "no longer matches it",
        };
        self.style().warn(format!("tileset {name:?}: its file {source:?} {cause}, and is no longer referred to"));
        Ok(None)
    }

    fn tileset_file(&self, mut tileset: Tileset, out: &mut dyn Write) -> Result {
        let style = self.style();
        let mut table = style.root("tileset");
        style.simplify_tileset(&mut tileset, self.folder())?;
        style.tileset(&mut table, &tileset);
        style.print(out, &table)
    }

    fn lone_tileset(&self, out: &mut dyn Write) -> Result {
        let world = &self.scene.world;
        self.tileset_file(world.tileset(self.first(world.all(schema::TILESET).into_iter(), "tileset")?), out)
    }

    fn template(&self, out: &mut dyn Write) -> Result {
        let (world, style) = (&self.scene.world, self.style());
        let maps = Vec::from_iter(world.all(schema::MAP).into_iter().map(|id| world.map(id)));
        let mut all = Vec::new();
        for map in &maps {
            for layer in map.all_layers() {
                if let Content::Objects(layer) = &layer.content {
                    all.extend(layer.objects.iter().filter_map(|object| Some((object.about.id?, map, object))));
                }
            }
        }
        let id = self.first(all.iter().map(|(id, ..)| *id), "object on a map")?;
        let Some((_, map, object)) = all.into_iter().find(|(other, ..)| *other == id) else { return Ok(()) };
        let (mut table, mut gid) = (style.root("template"), None);
        if let Shape::Tile(cell) = object.shape
            && let Some(tileset) = map.tileset(cell.slot())
        {
            // A template can only refer to a tileset.
            let source = match self.file_of(tileset)? {
                Some(source) => source,
                None => {
                    let ending = if self.syntax == Syntax::Xml { "tsx" } else { "tsj" };
                    let (name, mut bytes) = (format!("{}-tileset.{ending}", self.name), Vec::new());
                    self.tileset_file(tileset.clone(), &mut bytes)?;
                    self.out.add_file(&name, &bytes).map(|()| name)?
                }
            };
            table.set("tileset", Table::new("tileset").with("firstgid", 1).with("source", Item::Path(source)));
            gid = Some(Numbering::new(std::slice::from_ref(tileset))?.gid(cell));
        }
        style.print(out, &table.with("object", style.object(object, None, gid)))
    }
}
