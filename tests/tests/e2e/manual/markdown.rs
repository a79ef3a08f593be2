//! Reads the manual's pages into the parts that can be checked.

use std::path::{Path, PathBuf};

use maquette_tests::workspace;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

#[derive(Default)]
pub struct Page {
    pub path: PathBuf,
    /// Where its links and images lead.
    pub links: Vec<String>,
    /// Its headings, as a link names them.
    pub anchors: Vec<String>,
    /// Code in its text, and each line of its shell blocks.
    pub code: Vec<String>,
    /// Code in a table's column that is headed Command.
    pub commands: Vec<String>,
    pub bold: Vec<String>,
}

impl Page {
    pub fn read(path: &Path) -> Self {
        let text = std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        let mut page = Self { path: path.into(), ..Self::default() };
        let (mut words, mut is_shell) = (String::new(), false);
        let (mut column, mut command_column) = (0, None);
        for event in Parser::new_ext(&text, Options::ENABLE_TABLES) {
            match event {
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.into_string())
                }
                Event::Start(Tag::CodeBlock(kind)) => {
                    is_shell = matches!(kind, CodeBlockKind::Fenced(name) if ["sh", "console"].contains(&&*name));
                    words.clear();
                }
                Event::Start(Tag::Heading { .. } | Tag::Strong | Tag::TableCell) => words.clear(),
                Event::Text(text) => words.push_str(&text),
                Event::SoftBreak => words.push(' '),
                Event::Code(code) => {
                    words.push_str(&code);
                    page.commands.extend((command_column == Some(column)).then(|| code.to_string()));
                    page.code.push(code.into_string());
                }
                Event::End(TagEnd::CodeBlock) if is_shell => page.code.extend(words.lines().map(String::from)),
                Event::End(TagEnd::Heading(_)) => page.anchors.push(anchor(&words)),
                Event::End(TagEnd::Strong) => page.bold.push(words.clone()),
                Event::End(TagEnd::TableCell) => {
                    command_column = command_column.or((words == "Command").then_some(column));
                    column += 1;
                }
                Event::End(TagEnd::TableHead | TagEnd::TableRow) => column = 0,
                Event::End(TagEnd::Table) => command_column = None,
                _ => {}
            }
        }
        page
    }

    /// The README, and every page of the manual and the samples.
    pub fn all() -> Vec<Self> {
        let mut files = vec![workspace().join("README.md")];
        ["docs", "samples"].into_iter().for_each(|folder| add_pages(&workspace().join(folder), &mut files));
        files.sort();
        files.iter().map(|path| Self::read(path)).collect()
    }

    /// The files of the checkout that it links to, each with the heading if it names one.
    pub fn targets(&self) -> impl Iterator<Item = (PathBuf, Option<&str>)> {
        self.links.iter().filter(|link| !link.contains("://")).map(|link| {
            let (file, heading) = link.split_once('#').map_or((&**link, None), |(file, heading)| (file, Some(heading)));
            let path = if file.is_empty() { self.path.clone() } else { self.path.with_file_name("").join(file) };
            (dunce::canonicalize(&path).unwrap_or(path), heading)
        })
    }

    /// A line for a failure's list.
    pub fn fault(&self, what: impl std::fmt::Display) -> String {
        format!("{}: {what}", self.path.strip_prefix(workspace()).unwrap().display())
    }
}

pub fn anchor(heading: &str) -> String {
    heading
        .to_lowercase()
        .replace(' ', "-")
        .replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
}

fn add_pages(folder: &Path, files: &mut Vec<PathBuf>) {
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() && !path.join("CACHEDIR.TAG").exists() {
            add_pages(&path, files);
        } else if path.extension().is_some_and(|ending| ending == "md") {
            files.push(path);
        }
    }
}
