//! A material's file: a scene in JSON with one object, so that it diffs, merges and follows moves as scenes do.

use std::path::{Component, Path, PathBuf};

use maquette_codec::{Format, Scene};
use maquette_sdk::model::{Declaration, Record, asset};
use maquette_sdk::prelude::*;

use crate::surface::{fitted, properties};

pub const ENDING: &str = ".material.mq.json";
pub const TYPE: &str = "core.material";

/// Every value in it fits its property. Whatever else the file holds is written back as it was.
pub struct MaterialFile {
    pub path: PathBuf,
    scene: Scene,
    /// The material's place among the scene's records.
    at: usize,
}

impl MaterialFile {
    pub fn new(path: PathBuf) -> Self {
        let declarations = vec![Declaration::of(TYPE, 1, &properties())];
        let records = vec![Record::new(Id::derived(b"material", 1), TYPE)];
        Self { path, scene: Scene { declarations, records, warnings: Vec::new() }, at: 0 }
    }

    /// The error does not name the file.
    pub fn parse(path: &Path, bytes: &[u8]) -> Result<Self> {
        let mut scene = Scene::default();
        Format::Json.read(bytes, &mut scene)?;
        let at = scene.records.iter().position(|record| record.type_id.as_str() == TYPE);
        let at = at.ok_or_else(|| Error::new(format!("it holds no object of the type {TYPE}")))?;
        let record = &mut scene.records[at];
        if record.version != 1 {
            return Err(Error::new(format!("it is version {} of {TYPE}, and needs a newer editor", record.version)));
        }
        let mut declaration = scene.declarations.iter_mut().find(|one| one.type_id == record.type_id);
        for property in properties() {
            // A game goes by the file's own defaults, so any that differ from ours become values.
            let declared =
                declaration.as_mut().and_then(|one| one.defaults.set(property.name, Some(property.default.clone())));
            let value = record.properties.get(&property.name).or(declared.as_ref());
            let value = value.map(|value| fitted(&property, value)).transpose()?;
            record.properties.set(property.name, value.filter(|value| *value != property.default));
        }
        Ok(Self { path: path.into(), scene, at })
    }

    pub fn open(path: &Path) -> Result<Self> {
        let read = || Self::parse(path, &maquette_sdk::read_file(path)?);
        read().map_err(|error| Error::new(format!("{}: {error}", path.display())))
    }

    pub fn warnings(&self) -> &[String] {
        &self.scene.warnings
    }

    /// The value of one of the [`properties`].
    pub fn get(&self, name: &str) -> Value {
        let default = || properties().into_iter().find(|one| one.name.as_str() == name).map(|one| one.default);
        self.scene.records[self.at].properties.get(name).cloned().or_else(default).unwrap_or(Value::Bool(false))
    }

    /// The file that a property names: beside the material if it is there, and else in the project if it is there.
    pub fn image(&self, name: &str) -> Option<PathBuf> {
        let reference = self.get(name).as_str().filter(|reference| !reference.is_empty())?.replace('\\', "/");
        let folder = self.path.parent()?;
        let beside = tidy(&folder.join(&reference));
        let project = folder.ancestors().find(|folder| folder.join("maquette.toml").is_file());
        let in_project = project.map(|root| tidy(&root.join(&reference)));
        Some(in_project.filter(|path| !beside.exists() && path.exists()).unwrap_or(beside))
    }

    /// An image is named as the open scene would name it.
    pub fn set(&mut self, editor: Editor<'_>, name: &str, value: &Value) -> Result {
        let names = || properties().map(|one| one.name.as_str()).join(", ");
        let property = properties().into_iter().find(|one| one.name.as_str() == name);
        let property = property.ok_or_else(|| Error::new(format!("a material has no {name:?}. It has {}", names())))?;
        let value = match fitted(&property, value)? {
            Value::Asset(image) if !image.is_empty() => Value::asset(self.reference_to(editor, &image)?),
            other => other,
        };
        value.validate()?;
        self.scene.records[self.at]
            .properties
            .set(property.name, Some(value).filter(|value| *value != property.default));
        Ok(())
    }

    fn reference_to(&self, editor: Editor<'_>, image: &str) -> Result<String> {
        let path = editor.asset_path(image).filter(|_| editor.asset_kind(image).as_deref() == Some(asset::IMAGE));
        let path = path.ok_or_else(|| Error::new(format!("{image} is not an image")))?;
        let relative = self.path.parent().and_then(|folder| pathdiff::diff_paths(&path, folder));
        Ok(relative.unwrap_or(path).to_string_lossy().replace('\\', "/"))
    }

    /// Writes the file, as part of the undo step.
    pub fn save(&self, editor: Editor<'_>) -> Result {
        let mut bytes = Vec::new();
        Format::Json.write(&self.scene, &mut bytes)?;
        editor.write_file(&self.path, Some(&bytes))
    }
}

fn tidy(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut tidy, step| {
        if step == Component::ParentDir {
            tidy.pop();
        } else {
            tidy.push(step);
        }
        tidy
    })
}
