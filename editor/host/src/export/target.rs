//! Export targets: what the manifest says of each, and what that means with the plugins that are running.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use maquette_model::export::Convention;
use maquette_model::{Kind, Properties, Text, Value};
use serde::Deserialize;
use serde_json::Value as Json;
use toml::Spanned;

use super::places;
use crate::project::MANIFEST;
use crate::project::manifest::Manifest;
use crate::{Error, Format, Host, Result, paths, plain_json};

const UNITS: [(&str, f64); 6] = [("m", 1.0), ("cm", 0.01), ("mm", 0.001), ("km", 1e3), ("in", 0.0254), ("ft", 0.3048)];

/// One `[export.NAME]` table.
#[derive(Deserialize, Clone)]
#[serde(deny_unknown_fields, expecting = "an [export.NAME] table with `format` and `folder`")]
pub(crate) struct TargetTable {
    format: Spanned<String>,
    pub folder: Spanned<String>,
    ending: Option<Spanned<String>>,
    scenes: Option<Spanned<Vec<Spanned<String>>>>,
    up: Option<Up>,
    handedness: Option<Handedness>,
    unit: Option<Spanned<Json>>,
    strip: Option<bool>,
    copy_assets: Option<bool>,
    #[serde(default)]
    options: BTreeMap<Spanned<String>, Json>,
}

#[derive(Deserialize, Clone, Copy, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Up {
    #[serde(alias = "Y")]
    Y,
    #[serde(alias = "Z")]
    Z,
}

#[derive(Deserialize, Clone, Copy, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Handedness {
    Right,
    Left,
}

/// Where and how a project's scenes are written for one game.
#[derive(Clone)]
pub struct Target {
    /// As in `[export.NAME]`.
    pub name: String,
    /// An absolute path. What is in it mirrors the project.
    pub folder: PathBuf,
    /// What writes its scenes.
    pub format: Arc<Format>,
    /// How their names end.
    pub ending: Text,
    /// The game's axes and unit.
    pub convention: Convention,
    /// Whether what only the editor needs is left out.
    pub strip: bool,
    /// Whether assets are copied. If not, paths lead back to the project's own.
    pub copy_assets: bool,
    /// A value for each of the format's options.
    pub options: Properties,
    /// The files and folders that it is limited to, each with its line in the manifest.
    pub(super) scenes: Option<Vec<(PathBuf, usize)>>,
    pub(super) root: PathBuf,
    /// Of the formats that scenes are read from.
    source_endings: Vec<Text>,
}

impl Target {
    /// The file that a scene is written to.
    pub fn output_of(&self, scene: &Path) -> PathBuf {
        self.folder.join(self.place_of_scene(scene))
    }

    /// The same, relative to the folder.
    pub(super) fn place_of_scene(&self, scene: &Path) -> PathBuf {
        let name = paths::file_name(scene);
        let stem = &name[..name.len() - paths::matching_ending(&name, &self.source_endings).unwrap_or(0)];
        places::mirrored(&self.root, scene).with_file_name(format!("{stem}{}", self.ending))
    }
}

impl Format {
    /// What a designer has given for an option, if it fits. An asset is relative to `folder`.
    pub(super) fn option(&self, name: &str, given: &Json, folder: &Path) -> Result<Value, String> {
        let Some(option) = self.options.iter().find(|option| *option.name == *name) else {
            let known: Vec<&str> = self.options.iter().map(|option| option.name.as_str()).collect();
            let known = if known.is_empty() { "none".into() } else { known.join(", ") };
            return Err(format!("{} has no option `{name}` (its options: {known})", self.label));
        };
        let (kind, failure) = (option.default.kind(), |cause: String| format!("the option `{name}`: {cause}"));
        let value = plain_json::from_json(given).ok().and_then(|value| plain_json::convert(&value, kind));
        let value = value.ok_or_else(|| failure(format!("{given} is not of the kind {kind}")))?;
        crate::objects::allowed(Some(option), &value).map_err(failure)?;
        match value.as_str().filter(|_| kind == Kind::Asset).and_then(|path| paths::resolve(folder, path)) {
            Some(path) if path.exists() => Ok(Value::asset(path.to_string_lossy())),
            Some(path) => Err(failure(format!("{} does not exist", path.display()))),
            None => Ok(value),
        }
    }

    pub(super) fn default_options(&self) -> Properties {
        self.options.iter().map(|option| (option.name, option.default.clone())).collect()
    }
}

impl Host {
    /// The export targets of the project that is open, sorted by name. A failure names the manifest's line.
    pub fn export_targets(&self) -> Result<Vec<Target>> {
        let root = self.require_project()?;
        let path = root.join(MANIFEST);
        let manifest = Manifest::read(&path).map_err(|cause| Error::file(&path, cause))?;
        let targets = manifest.exports.iter().map(|(name, table)| self.target(&root, &manifest, name, table));
        targets.collect::<Result<_, String>>().map_err(|cause| Error::file(&path, cause))
    }

    /// The targets to write: every one, or the one with this name. There is at least one.
    pub(super) fn chosen_targets(&self, only: Option<&str>) -> Result<Vec<Target>> {
        let (chosen, others): (Vec<_>, Vec<_>) =
            self.export_targets()?.into_iter().partition(|target| only.is_none_or(|only| only == target.name));
        let others: Vec<&str> = others.iter().map(|target| target.name.as_str()).collect();
        let cause = match only {
            _ if !chosen.is_empty() => return Ok(chosen),
            Some(name) if !others.is_empty() => format!("it has no target {name:?}, only {}", others.join(", ")),
            _ => "it has no export target. Add one in File > Export targets, or write a table such as [export.game], with \
                  format = \"glb\" and folder = \"export\""
                .into(),
        };
        Err(Error::file(&self.project_folder().unwrap_or_default().join(MANIFEST), cause))
    }

    /// The format that is called `name`, by its id or an ending, and the ending that goes with that.
    pub(super) fn format_named(&self, name: &str) -> Result<(Arc<Format>, Text), String> {
        let formats: Vec<Arc<Format>> = self.formats().into_iter().filter(|format| format.exports()).rev().collect();
        let last = format!(".{}", name.trim_start_matches('.').to_lowercase());
        let ending = |format: &Format| format.endings.iter().find(|ending| ending.ends_with(&last)).cloned();
        let by_id = formats.iter().find(|format| format.id == name || format.id.ends_with(&last));
        let found = by_id.or_else(|| formats.iter().find(|format| ending(format).is_some())).ok_or_else(|| {
            let endings = formats.iter().flat_map(|format| &format.endings).map(Text::as_str);
            let all = formats.iter().map(|format| format.id.as_str()).chain(endings);
            let mut known: Vec<&str> = all.filter_map(|name| name.rsplit('.').next()).collect();
            known.sort_unstable();
            known.dedup();
            format!("no loaded plugin writes the format {name:?} (known formats: {})", known.join(", "))
        })?;
        Ok((found.clone(), ending(found).unwrap_or_else(|| found.endings[0].clone())))
    }

    pub(super) fn target(
        &self,
        root: &Path,
        manifest: &Manifest,
        name: &str,
        table: &TargetTable,
    ) -> Result<Target, String> {
        let at = |span: std::ops::Range<usize>, cause: String| format!("line {}: {cause}", manifest.line(span.start));
        let (format, usual) = self.format_named(table.format.get_ref()).map_err(|why| at(table.format.span(), why))?;
        let folder = Some(paths::real(&paths::tidy(&root.join(table.folder.get_ref().replace('\\', "/")))));
        let folder = folder.filter(|folder| !root.starts_with(folder)).ok_or_else(|| {
            at(table.folder.span(), "`folder` cannot hold the project itself. Name one such as \"export\"".into())
        })?;
        let ending = match &table.ending {
            Some(given) if given.get_ref().starts_with('.') && !given.get_ref().contains(['/', '\\']) => {
                given.get_ref().into()
            }
            Some(given) => return Err(at(given.span(), "`ending` is a dot and what follows, such as \".csv\"".into())),
            None => usual,
        };
        let unit = table.unit.as_ref().map(|given| metres(given.get_ref()).map_err(|why| at(given.span(), why)));
        let mut options = format.default_options();
        for (key, given) in &table.options {
            let value = format.option(key.get_ref(), given, root).map_err(|why| at(key.span(), why))?;
            options.set(key.get_ref().as_str().into(), Some(value));
        }
        let scene = |given: &Spanned<String>| {
            let path = paths::resolve(root, given.get_ref()).filter(|path| path.exists());
            let path = path.ok_or_else(|| at(given.span(), format!("{:?} does not exist", given.get_ref())))?;
            Ok((path, manifest.line(given.span().start)))
        };
        let scenes = table.scenes.as_ref().map(|list| match list.get_ref().as_slice() {
            [] => Err(at(list.span(), "`scenes` is empty. Leave it out to export every scene".into())),
            given => given.iter().map(scene).collect(),
        });
        Ok(Target {
            name: name.into(),
            convention: Convention {
                z_up: table.up == Some(Up::Z),
                left_handed: table.handedness == Some(Handedness::Left),
                unit: unit.transpose()?.unwrap_or(1.0),
            },
            strip: table.strip.unwrap_or(true),
            copy_assets: table.copy_assets.unwrap_or(true),
            scenes: scenes.transpose()?,
            root: root.into(),
            source_endings: self.source_endings(),
            folder,
            format,
            ending,
            options,
        })
    }

    pub(super) fn source_endings(&self) -> Vec<Text> {
        self.formats().iter().filter(|format| format.reads()).flat_map(|format| format.endings.clone()).collect()
    }
}

fn metres(unit: &Json) -> Result<f64, String> {
    let named = UNITS.iter().find(|(name, _)| unit == name).map(|(_, metres)| *metres);
    named.or(unit.as_f64()).filter(|metres| (1e-6..=1e6).contains(metres)).ok_or_else(|| {
        let names = UNITS.map(|(name, _)| format!("{name:?}")).join(", ");
        format!("`unit` is the length of one unit in metres, from 0.000001 to 1000000, or one of {names}")
    })
}
