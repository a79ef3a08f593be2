//! What the ABI's crate declares, read from its source so that nothing new can be missed.

use std::path::PathBuf;

use maquette_tests::workspace;

/// A struct or a union, or an alias, which has no fields.
pub struct Type {
    pub name: String,
    /// Each one's name, and its type without the names of parameters.
    pub fields: Vec<(String, String)>,
}

/// One file of the crate, which becomes one header.
pub struct Module {
    pub name: String,
    /// The lines of its own comment.
    pub comment: Vec<String>,
    /// The names that it declares, in order, grouped as blank lines part them.
    pub paragraphs: Vec<Vec<String>>,
}

#[derive(Default)]
pub struct Abi {
    /// The lines of the crate's own comment, from where the rules start.
    pub rules: Vec<String>,
    pub types: Vec<Type>,
    pub constants: Vec<String>,
    pub modules: Vec<Module>,
    /// Each table's struct and the name to ask for it by.
    pub tables: Vec<(String, String)>,
}

pub fn folder() -> PathBuf {
    workspace().join("plugin-api/abi")
}

impl Abi {
    /// This relies on rustfmt's layout, in which each item starts a line.
    pub fn read() -> Self {
        let root = std::fs::read_to_string(folder().join("src/lib.rs")).unwrap();
        let comment = root.lines().filter_map(|line| line.strip_prefix("//!"));
        let table = |line: &str| {
            let (table, name) = line.strip_prefix("    ")?.strip_suffix("\",")?.split_once(" = \"")?;
            table.starts_with("Mq").then(|| (table.into(), name.into()))
        };
        let mut abi = Self {
            rules: comment.skip(2).map(|line| line.replace("[`", "`").replace("`]", "`")).collect(),
            tables: root.lines().filter_map(table).collect(),
            ..Self::default()
        };
        for module in root.lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';')) {
            let source = std::fs::read_to_string(folder().join(format!("src/{module}.rs"))).unwrap().replace('\r', "");
            let comment = source.lines().filter_map(|line| line.strip_prefix("//!")).map(String::from).collect();
            let paragraphs = source.split("\n\n").map(|paragraph| abi.add_items(paragraph));
            let paragraphs = paragraphs.filter(|names| !names.is_empty()).collect();
            abi.modules.push(Module { name: module.into(), comment, paragraphs });
        }
        abi
    }

    /// Gives their names.
    fn add_items(&mut self, source: &str) -> Vec<String> {
        let mut names = Vec::new();
        let mut lines = source.lines().filter(|line| !line.trim_start().starts_with("//"));
        while let Some(line) = lines.next() {
            let (name, body): (&str, Vec<&str>) = match line.split([' ', ':']).collect::<Vec<_>>()[..] {
                ["pub", "const", name, ..] => {
                    self.constants.push(name.into());
                    names.push(name.into());
                    continue;
                }
                ["pub", "type", name, ..] => (name, Vec::new()),
                ["pub", "struct" | "union", name, ..] => {
                    (name, lines.by_ref().take_while(|&line| line != "}").map(str::trim).collect())
                }
                _ => continue,
            };
            names.push(name.into());
            let fields = format!(" {}", body.join(" ")).split(" pub ").skip(1).map(field).collect();
            self.types.push(Type { name: name.into(), fields });
        }
        names
    }
}

fn field(declaration: &str) -> (String, String) {
    let (name, kind) = declaration.split_once(": ").unwrap();
    let kind = kind.replace("unsafe extern \"C\" ", "").replace('(', "( ");
    let words: Vec<&str> = kind.split_whitespace().filter(|word| !word.ends_with(':')).collect();
    let kind = words.join(" ").replace("( ", "(").replace("< ", "<").replace(", )", ")").replace(", >", ">");
    (name.into(), kind.trim_end_matches(',').into())
}
