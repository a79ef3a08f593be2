//! Lays out table constructors, and splits any that is too large for one of LuaJIT's functions.
//!
//! A function may have 65,536 constants, and a jump in it may cross 32,767 instructions. The parts of a split table
//! are functions that hold no jump, and the file's loops are a few instructions long.

use maquette_quoting::{self as quoting, lua};

/// The most values and keys in one function. Each costs two constants at worst: itself, and its index in a list.
const BUDGET: usize = 16_000;
/// A table that is longer than this in characters has a line for each entry.
const WIDTH: usize = 100;

/// What a file needs before any table that [`Lua::is_split`].
pub const JOIN: &str = "\
-- LuaJIT allows one function 65,536 constants, so a large table is written in parts.
local function join(parts)
  local whole, count = {}, 0
  for _, make in ipairs(parts) do
    local part = make()
    for key, value in pairs(part) do
      whole[type(key) == \"number\" and count + key or key] = value
    end
    count = count + #part
  end
  return whole
end

";

/// An expression.
pub struct Lua {
    pub text: String,
    /// How many values and keys it adds to the function that it is in.
    weight: usize,
    /// Whether it calls [`JOIN`].
    pub is_split: bool,
}

impl Lua {
    /// A value that is no table, already spelled.
    pub fn literal(text: impl ToString) -> Self {
        Self { text: text.to_string(), weight: 1, is_split: false }
    }

    pub fn text(text: &str) -> Self {
        Self::literal(lua::string(text))
    }

    pub fn number(number: impl Into<f64> + std::fmt::Debug) -> Self {
        Self::literal(quoting::number(number))
    }

    /// A handful of numbers, on one line.
    pub fn numbers<N: Into<f64> + std::fmt::Debug>(numbers: impl IntoIterator<Item = N>) -> Self {
        Self::row(numbers.into_iter().map(quoting::number).collect())
    }

    /// The parts of a vector or a rotation, as `x`, `y`, `z` and `w`.
    pub fn vector(numbers: &[f64]) -> Self {
        Self::row(
            "xyzw".chars().zip(numbers).map(|(axis, &one)| format!("{axis} = {}", quoting::number(one))).collect(),
        )
    }

    fn row(entries: Vec<String>) -> Self {
        Self { text: format!("{{ {} }}", entries.join(", ")), weight: 1 + entries.len(), is_split: false }
    }
}

/// A table being filled.
pub struct Table {
    /// How many tables it is inside.
    depth: usize,
    may_be_one_line: bool,
    /// The entries of the part being filled, and their weight.
    entries: Vec<String>,
    weight: usize,
    /// The parts before it, and how many they are.
    parts: String,
    part_count: usize,
    holds_split: bool,
}

impl Table {
    /// A table that goes on one line if it is short.
    pub fn new(depth: usize) -> Self {
        let (entries, parts) = (Vec::new(), String::new());
        Self { depth, may_be_one_line: true, entries, weight: 0, parts, part_count: 0, holds_split: false }
    }

    /// A table with a line for each entry.
    pub fn lines(depth: usize) -> Self {
        Self { may_be_one_line: false, ..Self::new(depth) }
    }

    pub fn list(depth: usize, items: impl IntoIterator<Item = Lua>) -> Lua {
        let mut table = Self::new(depth);
        items.into_iter().for_each(|item| table.push(item));
        table.finish()
    }

    pub fn map<'a>(depth: usize, entries: impl IntoIterator<Item = (&'a str, Lua)>) -> Lua {
        let mut table = Self::new(depth);
        entries.into_iter().for_each(|(name, value)| table.set(name, value));
        table.finish()
    }

    pub fn push(&mut self, item: Lua) {
        if self.weight + item.weight > BUDGET && !self.entries.is_empty() {
            self.end_part();
        }
        self.weight += item.weight;
        self.holds_split |= item.is_split;
        self.entries.push(item.text);
    }

    pub fn set(&mut self, name: &str, mut value: Lua) {
        value.text.insert_str(0, &(lua::key(name) + " = "));
        self.push(Lua { weight: value.weight + 1, ..value });
    }

    pub fn finish(mut self) -> Lua {
        if self.part_count == 0 {
            return Lua { weight: self.weight + 1, is_split: self.holds_split, text: self.constructor() };
        }
        self.end_part();
        self.parts.insert_str(0, "join { ");
        Lua { text: self.parts + " }", weight: self.part_count + 2, is_split: true }
    }

    fn end_part(&mut self) {
        let (comma, constructor) = (if self.part_count == 0 { "" } else { ", " }, self.constructor());
        self.parts.extend([comma, "function() return ", &constructor, " end"]);
        (self.weight, self.part_count) = (0, self.part_count + 1);
    }

    /// Takes the entries.
    fn constructor(&mut self) -> String {
        let (entries, indent) = (std::mem::take(&mut self.entries), "  ".repeat(self.depth));
        let width = entries.iter().map(|entry| entry.len() + 2).sum::<usize>() + indent.len();
        if entries.is_empty() {
            return "{}".into();
        }
        if self.may_be_one_line && width <= WIDTH && !entries.iter().any(|entry| entry.contains('\n')) {
            return format!("{{ {} }}", entries.join(", "));
        }
        let mut text = String::from("{\n");
        let mut line = 0;
        for entry in &entries {
            // A long list of numbers fills its lines.
            let is_number = entry.starts_with(|first: char| first.is_ascii_digit() || first == '-');
            if is_number && line > 0 && line + entry.len() < WIDTH {
                text.pop();
                text.push(' ');
            } else {
                text.extend([&indent, "  "]);
                line = indent.len();
            }
            text.extend([entry, ",\n"]);
            line = if is_number { line + entry.len() + 2 } else { 0 };
        }
        text + &indent + "}"
    }
}
