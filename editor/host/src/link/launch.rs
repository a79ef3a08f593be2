//! The manifest's `[game]` table, and the process that it asks for.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde::Deserialize;
use toml::Spanned;

use crate::project::MANIFEST;
use crate::project::manifest::Manifest;
use crate::{Error, Host, Result, Target, paths};

const LEVEL: &str = "{level}";
const EXPORT: &str = "{export}";

/// The `[game]` table.
#[derive(Deserialize, Clone)]
#[serde(deny_unknown_fields, expecting = "a [game] table with `command`")]
pub(crate) struct GameTable {
    command: Spanned<toml::Value>,
    target: Option<Spanned<String>>,
    folder: Option<Spanned<String>>,
    #[serde(default)]
    link: bool,
}

/// How a project's game is started.
pub(super) struct Launch {
    /// The program and its arguments, as the manifest has them. There is at least one.
    words: Vec<String>,
    folder: PathBuf,
    pub target: Target,
    pub link: bool,
}

impl Host {
    /// Read afresh, so that it is what the file says now. A failure names the line.
    pub(super) fn launch(&self) -> Result<Launch> {
        let root = self.require_project()?;
        let (path, mut targets) = (root.join(MANIFEST), self.export_targets()?);
        let manifest = Manifest::read(&path).map_err(|cause| Error::file(&path, cause))?;
        let at = |span: std::ops::Range<usize>, cause: &str| {
            Error::file(&path, format!("line {}: {cause}", manifest.line(span.start)))
        };
        let table = manifest.game.as_ref().ok_or_else(|| {
            Error::file(&path, "it names no game. Add a [game] table, such as command = [\"love\", \".\", \"{level}\"]")
        })?;
        let words = table.command.get_ref().clone().try_into::<Vec<String>>().ok();
        let words =
            words.filter(|words| words.first().is_some_and(|program| !program.is_empty())).ok_or_else(|| {
                at(
                    table.command.span(),
                    "`command` is a list of the program and its arguments, such as [\"cargo\", \"run\"]",
                )
            })?;
        let folder = table.folder.as_ref().map_or(Ok(root.clone()), |given| {
            let folder = Some(paths::tidy(&root.join(given.get_ref().replace('\\', "/")))).filter(|one| one.is_dir());
            folder.ok_or_else(|| at(given.span(), &format!("there is no folder {:?}", given.get_ref())))
        })?;
        let names = targets.iter().map(|target| target.name.as_str()).collect::<Vec<_>>().join(", ");
        targets.retain(|target| table.target.as_ref().is_none_or(|named| *named.get_ref() == target.name));
        let [target] = <[Target; 1]>::try_from(targets).map_err(|_| {
            let cause = match names.as_str() {
                "" => "the game needs a target, such as [export.game] with format = \"mqb\" and folder = \"export\""
                    .into(),
                names => format!("`target` has to name the export target that the game reads, one of: {names}"),
            };
            at(table.target.as_ref().map_or(table.command.span(), Spanned::span), &cause)
        })?;
        Ok(Launch { words, folder, target, link: table.link })
    }
}

impl Launch {
    /// The command for people. Whatever could hide a part of it is escaped.
    pub fn shown(&self) -> String {
        let is_plain = |word: &str| !word.is_empty() && word.chars().all(|one| one.is_ascii_graphic() && one != '"');
        let words = self.words.iter().map(|word| if is_plain(word) { word.clone() } else { format!("{word:?}") });
        words.collect::<Vec<_>>().join(" ")
    }

    /// The process, to be given the first of these scenes that has been exported. No shell reads its words.
    pub fn command(&self, scenes: &[PathBuf]) -> Result<Command> {
        let level = scenes.iter().map(|scene| self.target.output_of(scene)).find(|level| level.is_file());
        if level.is_none() && self.words.iter().any(|word| word.contains(LEVEL)) {
            let name = &self.target.name;
            return Err(Error::refused(format!(
                "the target {name} exports neither this scene nor the project's `start`"
            )));
        }
        let (level, export) = (level.unwrap_or_default(), self.target.folder.to_string_lossy());
        let fill = |word: &String| {
            let pieces: Vec<String> = word.split(LEVEL).map(|piece| piece.replace(EXPORT, &export)).collect();
            pieces.join(&level.to_string_lossy())
        };
        let program = fill(&self.words[0]);
        // Systems differ on what a relative program is relative to. A bare name is looked for on the PATH.
        let is_path = Path::new(&program).components().count() > 1;
        let mut command = Command::new(if is_path { self.folder.join(program) } else { program.into() });
        command.args(self.words[1..].iter().map(fill)).current_dir(&self.folder);
        Ok(command)
    }
}
