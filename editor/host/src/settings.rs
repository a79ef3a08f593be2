//! The user's settings, which last between runs.

use std::path::PathBuf;

use maquette_codec::{Cause, version};
use maquette_model::{Property, Value};
use maquette_storage::{Expect, Replacement};
use serde_json::{Map, Value as Json};

use crate::objects::allowed;
use crate::plain_json::{convert, from_json, to_json};
use crate::plugins::registry::Hook;
use crate::{Error, Host, Level, Plugin, Result};

/// The key of the file's version, which is no setting. A file without it is version 1.
const VERSION_KEY: &str = "@version";
const VERSION: u32 = 1;

/// `settings.json`: one JSON object, of values by name.
#[derive(Default)]
pub(crate) struct Settings {
    /// `None` until first needed, so that a command that reads no setting reads no file.
    values: Option<Map<String, Json>>,
    /// Those whose names start with `~`, which last only for this run.
    passing: foldhash::HashMap<String, Value>,
}

impl Host {
    /// A setting. One that a plugin declares is always of its declared kind, and has a default.
    pub fn setting(&self, name: &str) -> Option<Value> {
        let mut settings = self.settings.borrow_mut();
        if name.starts_with('~') {
            return settings.passing.get(name).cloned();
        }
        let values = settings.values.get_or_insert_with(|| {
            self.read_settings().unwrap_or_else(|newer| {
                let outcome = "The defaults apply, and changes last only for this run";
                self.console.write(Level::Warning, format!("{}: {newer}. {outcome}.", self.settings_path().display()));
                Map::new()
            })
        });
        let stored = values.get(name).and_then(|json| from_json(json).ok());
        let registry = self.registry.borrow();
        let Some(Hook { abi: declared, .. }) = registry.settings.iter().find(|one| one.id == name) else {
            return stored;
        };
        let valid = stored
            .and_then(|value| convert(&value, declared.default.kind()))
            .filter(|value| allowed(Some(declared), value).is_ok());
        Some(valid.unwrap_or_else(|| declared.default.clone()))
    }

    /// The settings that a plugin declares.
    pub fn settings_of(&self, plugin: &Plugin) -> Vec<Property> {
        let registry = self.registry.borrow();
        registry.settings.iter().filter(|one| std::ptr::eq(&*one.plugin, plugin)).map(|one| one.abi.clone()).collect()
    }

    /// Stores a setting, or removes it for `None`. It holds for this run even if it cannot be written.
    pub fn set_setting(&self, name: &str, value: Option<&Value>) -> Result {
        if name == VERSION_KEY {
            return Err(Error::refused(format!("a setting may not be called {name:?}")));
        }
        value.map(Value::validate).transpose().map_err(Error::refused)?;
        if let Some((declared, value)) = self.registry.borrow().settings.iter().find(|one| one.id == name).zip(value) {
            let (refusal, kind) =
                (|cause| Error::refused(format!("setting {name:?}: {cause}")), declared.abi.default.kind());
            let value =
                convert(value, kind).ok_or_else(|| refusal(format!("it needs {}", maquette_pack::in_words(kind))))?;
            allowed(Some(&declared.abi), &value).map_err(refusal)?;
        }
        if self.setting(name).as_ref() == value {
            return Ok(());
        }
        if name.starts_with('~') {
            let passing = &mut self.settings.borrow_mut().passing;
            passing.remove(name);
            passing.extend(value.map(|value| (name.into(), value.clone())));
            return Ok(());
        }
        let put = |values: &mut Map<String, Json>| match value {
            Some(value) => values.insert(name.into(), to_json(value)),
            None => values.remove(name),
        };
        self.settings.borrow_mut().values.as_mut().map(put);
        // Read afresh, to keep what another running editor has stored since. A newer editor's file is left alone.
        let Ok(mut on_disk) = self.read_settings() else { return Ok(()) };
        on_disk.insert(VERSION_KEY.into(), VERSION.into());
        put(&mut on_disk);
        let path = self.settings_path();
        std::fs::create_dir_all(&self.options.folders.config)
            .map_err(|error| Error::file(&self.options.folders.config, error))?;
        Replacement::holding(&path, format!("{:#}\n", Json::Object(on_disk)).as_bytes())?
            .commit(Expect::Anything, None)?;
        Ok(())
    }

    /// Changes values inside the settings that last only for this run.
    pub(crate) fn respell_passing_settings(&self, mut replace: impl FnMut(&Value) -> Option<Value>) {
        for value in self.settings.borrow_mut().passing.values_mut() {
            *value = value.replace_leaves(&mut replace).unwrap_or_else(|| value.clone());
        }
    }

    /// Takes one setting from the file again, if it is there.
    pub(crate) fn reread_setting(&self, name: &str) {
        let value = self.read_settings().ok().and_then(|mut on_disk| on_disk.remove(name));
        if let Some((values, value)) = self.settings.borrow_mut().values.as_mut().zip(value) {
            values.insert(name.into(), value);
        }
    }

    fn settings_path(&self) -> PathBuf {
        self.options.folders.config.join("settings.json")
    }

    /// Fails only for a newer version. A file that is unreadable is moved aside.
    fn read_settings(&self) -> Result<Map<String, Json>, Cause> {
        let path = self.settings_path();
        let cause = match std::fs::read(&path) {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Ok(Map::new()),
            Err(error) => error.to_string(),
            Ok(bytes) => {
                match serde_json::from_slice::<Map<String, Json>>(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&bytes))
                {
                    Ok(mut values) => {
                        let found = values.remove(VERSION_KEY).as_ref().and_then(Json::as_f64).unwrap_or(1.0);
                        return version::check(found.max(1.0) as u64, VERSION).map(|()| values);
                    }
                    Err(error) => error.to_string(),
                }
            }
        };
        let aside = path.with_extension("unreadable.json");
        let outcome = match std::fs::rename(&path, &aside) {
            Ok(()) => format!("It is kept as {}", aside.display()),
            Err(error) => format!("It could not be moved aside ({error})"),
        };
        self.console.write(Level::Warning, format!("{}: {cause}. {outcome}; the defaults apply.", path.display()));
        Ok(Map::new())
    }
}
