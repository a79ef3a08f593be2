//! Writes a scene's maps, a tileset or an object as Tiled's files.

mod cells;
mod files;
mod map;
mod object;
mod properties;
mod scene;
mod simplify;
mod table;
mod tileset;
mod to_braces;
mod to_xml;

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::Write;

use maquette_sdk::Warnings;
use maquette_sdk::prelude::*;
use maquette_tiles::Slot;

pub use cells::numbers_in;
pub use files::{export, options};
use table::Table;
pub use tileset::fingerprint;

/// What a file is of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Map,
    Tileset,
    Template,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    Xml,
    Json,
    Lua,
}

/// How one file is written.
struct Style<'a> {
    syntax: Syntax,
    /// Whether templates are referred to, where they can be.
    keeps_links: bool,
    /// The files of the tilesets that are referred to.
    external: HashMap<Slot, String>,
    /// Tiled's numbers for the objects that a property may refer to.
    objects: HashMap<Id, u32>,
    warnings: &'a RefCell<Warnings>,
}

impl<'a> Style<'a> {
    fn new(syntax: Syntax, warnings: &'a RefCell<Warnings>) -> Self {
        Self { syntax, keeps_links: false, external: HashMap::new(), objects: HashMap::new(), warnings }
    }

    fn warn(&self, message: impl Into<String>) {
        self.warnings.borrow_mut().add(message);
    }

    /// The table at the top of a file, with the version of Tiled whose layout it has.
    fn root<'t>(&self, tag: &'static str) -> Table<'t> {
        let mut table = Table::new(tag);
        table.maybe("type", (self.syntax == Syntax::Json).then_some(tag));
        if tag != "template" {
            table.set("version", "1.10").maybe("luaversion", (self.syntax == Syntax::Lua).then_some("5.1"));
            table.set("tiledversion", "1.10.2");
        }
        table
    }

    fn print(&self, out: &mut dyn Write, root: &Table<'_>) -> Result {
        match self.syntax {
            Syntax::Xml => to_xml::print(out, root),
            syntax => to_braces::Printer { out, is_lua: syntax == Syntax::Lua, names_only: false }.print(root),
        }
    }
}
