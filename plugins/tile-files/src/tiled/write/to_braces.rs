//! Prints tables as Tiled's JSON or as its Lua.

use std::io::Write;

use maquette_quoting::{self as quoting, lua};
use maquette_sdk::Result;

use super::table::{Custom, Item, Table, channels, hex, number};
use crate::tiled::kept;

pub struct Printer<'o> {
    pub out: &'o mut dyn Write,
    pub is_lua: bool,
    /// Paths are cut to their last names, for a fingerprint.
    pub names_only: bool,
}

impl Printer<'_> {
    pub fn print(mut self, root: &Table<'_>) -> Result {
        self.put(if self.is_lua { "return " } else { "" })?;
        self.table(root, 0)?;
        self.put("\n")
    }

    fn put(&mut self, text: &str) -> Result {
        Ok(self.out.write_all(text.as_bytes())?)
    }

    fn text(&mut self, text: &str) -> Result {
        self.put(&if self.is_lua { lua::string(text) } else { quoting::json(text) })
    }

    fn key(&mut self, key: &str) -> Result {
        self.put(&if self.is_lua { format!("{} = ", lua::key(key)) } else { format!("{}: ", quoting::json(key)) })
    }

    fn list_brackets(&self) -> [&'static str; 2] {
        if self.is_lua { ["{", "}"] } else { ["[", "]"] }
    }

    /// Items on lines of their own, or on one line if there is no `depth`.
    fn each<T>(
        &mut self,
        [open, close]: [&str; 2],
        items: &[T],
        depth: Option<usize>,
        mut put: impl FnMut(&mut Self, &T) -> Result,
    ) -> Result {
        let gap = |deeper: usize| depth.map_or(" ".into(), |depth| format!("\n{}", "  ".repeat(depth + deeper)));
        self.put(open)?;
        for (index, item) in items.iter().enumerate() {
            self.put(if index == 0 { "" } else { "," })?;
            self.put(&gap(1))?;
            put(self, item)?;
        }
        self.put(&if items.is_empty() { close.into() } else { gap(0) + close })
    }

    fn table(&mut self, table: &Table<'_>, depth: usize) -> Result {
        let is_short = table.entries.len() <= 3 && table.entries.iter().all(|entry| is_number(&entry.item));
        self.each(["{", "}"], &table.entries, (!is_short).then_some(depth), |this, entry| {
            this.key(entry.key)?;
            this.item(&entry.item, depth + 1)
        })
    }

    fn item(&mut self, item: &Item<'_>, depth: usize) -> Result {
        match item {
            Item::Bool(yes) => self.put(&yes.to_string()),
            Item::Whole(whole) => self.put(&whole.to_string()),
            Item::Number(value) => self.put(&number(*value)),
            Item::Path(path) if self.names_only => self.text(kept::last_name(path)),
            Item::Text(text) | Item::Path(text) => self.text(text),
            Item::Colour(colour) if self.is_lua => {
                let channels = channels(*colour);
                let shown = &channels[..if channels[3] == 255 { 3 } else { 4 }];
                self.each(["{", "}"], shown, None, |this, channel| this.put(&channel.to_string()))
            }
            Item::Colour(colour) => self.text(&hex(*colour, false)),
            Item::List(items) => {
                let lines = (!items.iter().all(is_number)).then_some(depth);
                self.each(self.list_brackets(), items, lines, |this, item| this.item(item, depth + 1))
            }
            Item::Table(table) => self.table(table, depth),
            Item::Later(make) => self.table(&make()?, depth),
            Item::Properties(all) if self.is_lua => self.members(all, depth),
            Item::Properties(all) => self.described(all, true, depth),
            Item::Cells(area) => {
                let [open, close] = if area.packing.is_some() { ["\""; 2] } else { self.list_brackets() };
                self.put(open)?;
                match area.packing {
                    Some(packing) => area.write_base64(self.out, packing)?,
                    None => area.write_list(self.out, &format!("\n{}", "  ".repeat(depth + 1)))?,
                }
                self.put(close)
            }
        }
    }

    /// Properties as JSON lists them, each with its type.
    fn described(&mut self, all: &[Custom<'_>], named: bool, depth: usize) -> Result {
        self.each(["[", "]"], all, Some(depth), |this, custom| {
            this.put("{ ")?;
            let texts = [("name", &*custom.name), ("type", custom.kind), ("propertytype", &custom.custom_type)];
            for (key, text) in
                texts.into_iter().filter(|&(key, text)| if key == "name" { named } else { !text.is_empty() })
            {
                this.key(key)?;
                this.text(text)?;
                this.put(", ")?;
            }
            this.key("value")?;
            this.value(custom, depth + 1)?;
            this.put(" }")
        })
    }

    /// Properties as plain values by name.
    fn members(&mut self, all: &[Custom<'_>], depth: usize) -> Result {
        self.each(["{", "}"], all, Some(depth), |this, custom| {
            this.key(&custom.name)?;
            this.value(custom, depth + 1)
        })
    }

    fn value(&mut self, custom: &Custom<'_>, depth: usize) -> Result {
        match (&custom.value, custom.kind) {
            (Item::Properties(items), "list") if self.is_lua => {
                self.each(["{", "}"], items, Some(depth), |this, item| this.value(item, depth + 1))
            }
            (Item::Properties(items), "list") => self.described(items, false, depth),
            (Item::Properties(members), _) => self.members(members, depth),
            (Item::Whole(id), "object") if self.is_lua => self.put(&format!("{{ id = {id} }}")),
            (value, _) => self.item(value, depth),
        }
    }
}

fn is_number(item: &Item<'_>) -> bool {
    matches!(item, Item::Whole(_) | Item::Number(_))
}
