//! An editor with the plugin on trial, objects to try it on, and all that can be seen of one.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use maquette_host::{Error, Host, Level, Options, Plugin, Result, paths};
use maquette_marshal::Misuse;
use maquette_model::{Declaration, Id, Key, Property, Space, Text, Value, asset, component, names};
use maquette_stage::{Part, Piece, Skin};

use super::layout::{self, Survey};
use super::{STEP, samples};

pub struct Trial {
    pub host: Host,
    pub plugin: Arc<Plugin>,
    survey: Survey,
    /// Something for references to point at.
    other: Id,
    step_file: PathBuf,
}

/// An object of one of the plugin's types, or with one of its components.
pub struct Subject {
    pub id: Id,
    /// The id of that type or component.
    pub label: Key,
    pub properties: Vec<Property>,
}

/// An object as the rest of the editor sees it.
pub struct Look {
    values: Vec<(Key, Option<Value>)>,
    abilities: Vec<Text>,
    parts: Vec<Part>,
}

impl Trial {
    /// Starts the plugin among the usual ones, runs `check`, and shuts them down.
    pub fn run(options: Options, library: &Path, scratch: &Path, check: fn(&Self) -> Result<String>) -> Result<String> {
        let step_file = scratch.join(STEP);
        announce(&step_file, "starting")?;
        let host = Host::new(&Options { libraries: vec![library.into()], ..options })?;
        let path = Some(paths::locate(library)?);
        let plugin = host.plugins().iter().find(|plugin| plugin.path == path).cloned();
        let plugin = plugin.ok_or_else(|| Error::file(library, "the editor did not list it"))?;
        if let Some(cause) = plugin.stopped() {
            return Err(Error::refused(format!("it did not start: {cause}")));
        }
        // A copy has statics of its own, so the running plugin is not disturbed.
        let copy = scratch.join(format!("copy-{}", paths::file_name(library)));
        std::fs::copy(library, &copy).map_err(|error| Error::file(&copy, error))?;
        let trial = Self { survey: layout::survey(&copy)?, other: plain_object(&host, None)?, host, plugin, step_file };
        let summary = check(&trial)?;
        trial.during("closing its objects", || trial.host.new_scene())?;
        announce(&trial.step_file, "shutting down")?;
        Ok(summary)
    }

    /// Runs one step, whose name then leads any failure. A panic or a misuse fails it wherever it was reported.
    pub fn during<T>(&self, step: &str, body: impl FnOnce() -> Result<T>) -> Result<T> {
        announce(&self.step_file, step)?;
        let result = body().and_then(|result| self.host.tick().map(|_| result));
        let mut errors = self.host.console().take().into_iter().filter(|message| message.level == Level::Error);
        let misuse = errors.find(|message| is_misuse(&message.text)).map(|message| message.text);
        let result =
            self.plugin.stopped().map(String::from).or(misuse).map_or(result, |cause| Err(Error::refused(cause)));
        result.map_err(|error| Error::refused(format!("{step}: {error}")))
    }

    /// The step of trying one value.
    pub fn setting<T>(
        &self,
        on: &Subject,
        property: &Property,
        value: &Value,
        body: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        self.during(&format!("setting {} of {} to {value}", property.name, on.label), body)
    }

    /// A new object for each of the plugin's types and components.
    pub fn subjects(&self) -> Result<Vec<Subject>> {
        let (host, mut subjects) = (&self.host, Vec::new());
        let is_ours = |id: Key| self.survey.types.iter().any(|ours| ours == id.as_str());
        for own in host.types().iter().filter(|one| is_ours(one.id)) {
            let id = self.during(&format!("creating a {}", own.id), || host.create(&own.id, None, &[]))?;
            subjects.push(Subject { id, label: own.id, properties: own.properties.clone() });
        }
        for own in host.components().iter().filter(|one| is_ours(one.id)) {
            let id = plain_object(host, None)?;
            let add = || host.set(&[id], &component::marker(&own.id), Some(true.into()), Space::Local);
            self.during(&format!("adding a {}", own.id), add)?;
            subjects.push(Subject { id, label: own.id, properties: own.properties.clone() });
        }
        Ok(subjects)
    }

    /// A new object on which `properties` are custom ones.
    pub fn plain_subject(&self, properties: Vec<Property>, parent: Option<Id>) -> Result<Subject> {
        Ok(Subject { id: plain_object(&self.host, parent)?, label: "a plain object".into(), properties })
    }

    /// The values to try on a property.
    pub fn values(&self, property: &Property) -> Vec<Value> {
        let mut builtins = self.host.builtin_assets().into_iter();
        let model =
            builtins.find(|name| property.asset_kind == asset::MODEL && property.default.as_str() != Some(name));
        samples::values(property, self.other, model.as_deref().unwrap_or("art/a sample.png"))
    }

    /// False if the value was vetoed.
    pub fn set(&self, subject: &Subject, property: &Property, value: &Value) -> Result<bool> {
        match self.host.set(&[subject.id], &property.name, Some(value.clone()), Space::Local) {
            Err(Error::Refused(cause)) if !is_misuse(&cause) => Ok(false),
            other => other.map(|()| true),
        }
    }

    pub fn look(&self, subject: &Subject) -> Result<Look> {
        let (host, id) = (&self.host, subject.id);
        let value = |property: &Property| Ok((property.name, host.get(id, &property.name, Space::Local)?));
        let values = subject.properties.iter().map(value).collect::<Result<_>>()?;
        let mut abilities = Vec::new();
        for ability in &self.survey.abilities {
            if !abilities.contains(ability) && host.supports(id, ability)? {
                abilities.push(ability.clone());
            }
        }
        let parts = host.stage().get(id).map(|object| object.parts.to_vec()).unwrap_or_default();
        Ok(Look { values, abilities, parts })
    }
}

impl Look {
    pub fn require_same_values(&self, now: &Self, when: &str) -> Result {
        let shown = |value: &Option<Value>| value.as_ref().map_or("missing".into(), Value::to_string);
        match self.values.iter().zip(&now.values).find(|(was, is)| was != is) {
            Some(((name, was), (_, is))) => {
                Err(Error::refused(format!("{when}, {name} is {}, not {}", shown(is), shown(was))))
            }
            None => Ok(()),
        }
    }

    pub fn require_same(&self, now: &Self, when: &str) -> Result {
        self.require_same_values(now, when)?;
        if self.abilities != now.abilities {
            return Err(Error::refused(format!("{when}, it supports {:?}, not {:?}", now.abilities, self.abilities)));
        }
        if self.parts.len() != now.parts.len() || !self.parts.iter().zip(&now.parts).all(|(a, b)| looks_alike(a, b)) {
            return Err(Error::refused(format!("{when}, its visuals differ. Draw only from its properties")));
        }
        Ok(())
    }
}

/// Triangles that a plugin makes are a new model each time, so models are compared by what they hold.
fn looks_alike(one: &Part, other: &Part) -> bool {
    let mut other = other.clone();
    if let (Part::Model { prop, .. }, Part::Model { prop: its_prop, .. }) = (one, &mut other) {
        let is_same =
            |(a, b): (&Piece, &Piece)| a.model_from_mesh == b.model_from_mesh && a.shape.mesh() == b.shape.mesh();
        if prop.pieces().len() == its_prop.pieces().len()
            && prop.pieces().iter().zip(its_prop.pieces()).all(is_same)
            && prop.skin().map(Skin::key) == its_prop.skin().map(Skin::key)
            && (prop.finish().team, prop.finish().flat) == (its_prop.finish().team, its_prop.finish().flat)
        {
            *its_prop = prop.clone();
        }
    }
    *one == other
}

/// An object of the simplest type that can be turned, or a placeholder if there is no such type.
fn plain_object(host: &Host, parent: Option<Id>) -> Result<Id> {
    let placeable = host.types().into_iter().filter(|one| one.property(names::ROTATION).is_some());
    if let Some(simplest) = placeable.min_by_key(|one| one.properties.len()) {
        return host.create(&simplest.id, parent, &[]);
    }
    let type_id = Key::from("validate.plain");
    host.edit(|document| {
        document.declare(Declaration::new(type_id, 1, Default::default()));
        Ok(document.create(type_id, 1, parent)?)
    })
}

fn announce(step_file: &Path, step: &str) -> Result {
    std::fs::write(step_file, step).map_err(|error| Error::file(step_file, error))
}

/// A failure comes back through the ABI as its text alone.
fn is_misuse(message: &str) -> bool {
    message.contains(&Misuse("").to_string())
}
