//! The project's data files and animation sets, read again when they change. After a mistake the last good ones stay.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use maquette_sdk::prelude::*;
use maquette_skeleton::Set;
use skirmish_rules::Rules;
use skirmish_rules::data::{Assets, FILES, Timing};

/// One good reading of the files.
pub struct Data {
    pub rules: Rc<Rules>,
    /// By the reference of each unit's model.
    pub sets: BTreeMap<String, Set>,
}

#[derive(Default)]
struct Shelf {
    /// The first file, and the project's revision when it was read.
    read_at: Option<(Option<PathBuf>, u64)>,
    good: Option<Rc<Data>>,
    mistake: Option<String>,
}

/// A handle that every part of the plugin shares.
#[derive(Clone, Default)]
pub struct Library(Rc<RefCell<Shelf>>);

impl Library {
    /// The last good data. It fails only if there has never been any.
    pub fn data(&self, editor: Editor<'_>) -> Result<Rc<Data>> {
        let now = Some((editor.asset_path(FILES[0]), editor.files_revision()?));
        if self.0.borrow().read_at != now {
            self.0.borrow_mut().read_at = now;
            self.read_again(editor);
        }
        let shelf = self.0.borrow();
        shelf.good.clone().ok_or_else(|| Error::new(shelf.mistake.as_deref().unwrap_or("the data is being read")))
    }

    /// What was wrong with the files when they were last read.
    pub fn mistake(&self) -> Option<String> {
        self.0.borrow().mistake.clone()
    }

    /// Reads the files without waiting to hear that they have changed.
    pub fn read_again(&self, editor: Editor<'_>) {
        let read = read(editor);
        let shelf = &mut *self.0.borrow_mut();
        let earlier = std::mem::replace(&mut shelf.mistake, read.as_ref().err().map(ToString::to_string));
        match read {
            Ok(data) => shelf.good = Some(Rc::new(data)),
            Err(mistake) if shelf.good.is_some() && earlier != shelf.mistake => {
                editor.log(Level::Error, format!("{mistake}. The last good data stays in use"));
            }
            Err(_) => {}
        }
    }
}

/// A data file's path and text.
pub fn file(editor: Editor<'_>, name: &str) -> Result<(PathBuf, String)> {
    let path = editor.asset_path(name).ok_or_else(|| Error::new(format!("{name}: there is no such file")))?;
    let bytes = maquette_sdk::read_file(&path).map_err(|error| Error::new(format!("{name}: {error}")))?;
    let text = String::from_utf8(bytes).map_err(|error| {
        let line = error.as_bytes()[..error.utf8_error().valid_up_to()].split(|&byte| byte == b'\n').count();
        Error::new(format!("{name}: line {line}: this is not UTF-8, which TOML has to be"))
    })?;
    Ok((path, text))
}

fn read(editor: Editor<'_>) -> Result<Data> {
    // Before anything can fail, so that a file that comes back is noticed.
    for path in FILES.into_iter().filter_map(|name| editor.asset_path(name)).filter(|path| path.is_file()) {
        path.parent().map_or(Ok(()), |folder| editor.watch_folder(folder))?;
    }
    let (mut texts, mut project) = (<[String; 7]>::default(), Project { editor, sets: BTreeMap::new() });
    for (text, name) in texts.iter_mut().zip(FILES) {
        *text = file(editor, name)?.1;
    }
    let rules = Rules::read(&texts, &mut project).map_err(Error::new)?;
    Ok(Data { rules: Rc::new(rules), sets: project.sets })
}

/// The project's assets, and the animation set of each model that has been asked about.
struct Project<'a> {
    editor: Editor<'a>,
    sets: BTreeMap<String, Set>,
}

impl Project<'_> {
    fn set(&mut self, model: &str) -> Result<&Set, String> {
        if !self.sets.contains_key(model) {
            let set = Set::load(model, |asset| self.editor.rig(asset), |asset| self.editor.read_asset(asset))?;
            set.problems.first().map_or(Ok(()), |problem| Err(problem.clone()))?;
            self.sets.insert(model.into(), set);
        }
        Ok(&self.sets[model])
    }
}

impl Assets for Project<'_> {
    fn find(&mut self, asset: &str) -> Result<(), String> {
        // What is built in has no path.
        match self.editor.asset_path(asset) {
            Some(path) if !path.is_file() => Err(format!("there is no file {asset:?}")),
            _ => Ok(()),
        }
    }

    fn bones(&mut self, model: &str) -> Result<Vec<String>, String> {
        self.set(model)?;
        let rig = self.editor.rig(model).map_err(|error| error.to_string())?;
        Ok(rig.bones.iter().map(|(name, _)| name.to_string()).collect())
    }

    fn timing(&mut self, model: &str, clip: &str, marker: Option<&str>) -> Result<Timing, String> {
        let set = self.set(model)?;
        let found = set.clip(clip).ok_or_else(|| set.lacks(clip))?;
        let time_of = |name: &str| {
            let time = found.markers.iter().find(|marker| marker.name == name).map(|marker| marker.time);
            time.ok_or_else(|| format!("the clip {clip:?} of {model} has no marker {name:?}"))
        };
        Ok(Timing { marker: marker.map_or(Ok(0.0), time_of)?, length: found.length() })
    }
}
