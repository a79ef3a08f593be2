//! ika's text syntax: nested `(name children...)`.

use std::fmt::Display;
use std::str::FromStr;

use maquette_codec::Place;
use maquette_sdk::{Error, Result};

use crate::limits;

#[derive(Default)]
pub struct Node<'a> {
    pub name: &'a str,
    pub children: Vec<Node<'a>>,
    /// Its first string.
    pub text: String,
    /// The file up to here, from which a message works out the line.
    before: &'a str,
}

impl<'a> Node<'a> {
    /// The node called `root` at the top of a file.
    pub fn parse(file: &'a str, root: &str) -> Result<Self> {
        let (mut open, mut around, mut rest) = (Self::default(), Vec::<Self>::new(), file.trim_start());
        while let Some(first) = rest.chars().next() {
            let before = &file[..file.len() - rest.len()];
            let fault = |cause: &str| Self { before, ..Self::default() }.fault(cause);
            rest = match first {
                '(' if around.len() >= limits::DEPTH => {
                    return Err(fault(&format!("nodes are nested more than {} deep", limits::DEPTH)));
                }
                '(' => {
                    let inner = rest[1..].trim_start();
                    let end = inner.find(|one: char| one.is_whitespace() || "()".contains(one)).unwrap_or(inner.len());
                    around.push(std::mem::replace(&mut open, Self { name: &inner[..end], before, ..Self::default() }));
                    &inner[end..]
                }
                ')' => {
                    let outer = around.pop().ok_or_else(|| fault("this `)` closes nothing"))?;
                    let closed = std::mem::replace(&mut open, outer);
                    open.children.push(closed);
                    &rest[1..]
                }
                _ => {
                    let (text, after) = string(rest);
                    if open.text.is_empty() {
                        open.text = text;
                    }
                    after
                }
            }
            .trim_start();
        }
        let end = Self { before: file, ..Self::default() };
        if !around.is_empty() {
            let layer = around.iter().chain([&open]).rfind(|node| node.name == "layer");
            let within = layer.map(|layer| format!("in layer {:?}: ", layer.word("label"))).unwrap_or_default();
            return Err(end.fault(format!("{within}the file is cut short: `({}` is never closed", open.name)));
        }
        let missing = || Self::default().fault(format!("it does not begin with `({root}`"));
        open.children.into_iter().find(|node| node.name == root).ok_or_else(missing)
    }

    pub fn fault(&self, cause: impl Display) -> Error {
        Error::new(format!("{}: {cause}", Place::in_text(self.before, self.before.len())))
    }

    pub fn find(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    pub fn child(&self, name: &str) -> Result<&Self> {
        self.find(name).ok_or_else(|| self.fault(format!("`{}` has no `{name}`", self.name)))
    }

    /// The `item` nodes in its `list`.
    pub fn listed(&self, list: &str, item: &str) -> impl Iterator<Item = &Self> {
        self.find(list).into_iter().flat_map(|list| &list.children).filter(move |node| node.name == item)
    }

    /// A child's string, or nothing.
    pub fn word(&self, name: &str) -> &str {
        self.find(name).map_or("", |child| &child.text)
    }

    pub fn whole<T: FromStr>(&self, name: &str) -> Result<T> {
        let child = self.child(name)?;
        let shown = &child.text[..child.text.floor_char_boundary(60)];
        child.text.parse().map_err(|_| child.fault(format!("`{name}` is {shown:?}, not a whole number in its range")))
    }
}

/// The string that `rest` starts with, and what follows it.
fn string(rest: &str) -> (String, &str) {
    let Some(quoted) = rest.strip_prefix('\'') else {
        let (bare, after) = rest.split_at(rest.find(['(', ')']).unwrap_or(rest.len()));
        return (bare.trim_end().replace("\r\n", "\n"), after);
    };
    let (mut text, mut letters) = (String::new(), quoted.chars());
    while let Some(letter) = letters.next().filter(|&letter| letter != '\'') {
        text.extend(match (letter == '\\').then(|| letters.next()) {
            None => Some(letter),
            Some(Some('n')) => Some('\n'),
            Some(Some('t')) => Some('\t'),
            Some(escaped) => escaped,
        });
    }
    (text, letters.as_str())
}
