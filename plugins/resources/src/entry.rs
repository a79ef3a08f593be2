//! One tile's worth: a folder, an asset or a type of object.

use std::path::Path;

use maquette_sdk::ObjectInfo;
use maquette_sdk::model::asset;
use maquette_sdk::prelude::*;
use maquette_sdk::project::Piece;

/// What an entry is.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Sort {
    Folder,
    Model,
    Material,
    Texture,
    Prefab,
    Scene,
    Type,
}

impl Sort {
    /// Those that a filter can ask for.
    pub const OF_FILES: [Self; 5] = [Self::Model, Self::Material, Self::Texture, Self::Prefab, Self::Scene];

    /// Any scene can be placed in another, so a prefab is a scene that is kept in a folder called `prefabs`.
    pub fn of(kind: &str, path: &Path) -> Option<Self> {
        match kind {
            asset::MODEL => Some(Self::Model),
            asset::MATERIAL => Some(Self::Material),
            asset::IMAGE => Some(Self::Texture),
            asset::PREFAB if path.iter().any(|step| step.eq_ignore_ascii_case("prefabs")) => Some(Self::Prefab),
            asset::PREFAB => Some(Self::Scene),
            _ => None,
        }
    }

    pub fn icon(self) -> &'static str {
        ["folder", "cube", "sphere", "image", "package", "map-trifold", "shapes"][self as usize]
    }

    pub fn plural(self) -> &'static str {
        ["folders", "models", "materials", "textures", "prefabs", "scenes", "objects"][self as usize]
    }
}

#[derive(Clone, PartialEq, Debug)]
pub struct Entry {
    /// An absolute path, perhaps with a fragment; the name of a built-in asset; or a type's id.
    pub path: Text,
    pub caption: Text,
    pub sort: Sort,
    pub icon: Text,
    pub colour: Option<Colour>,
    /// What a search looks in, in lower case.
    pub key: String,
}

impl Entry {
    fn new(path: &str, caption: &str, sort: Sort) -> Self {
        let colour = (sort == Sort::Folder).then_some(Colour::hex(0xd9b26a));
        Self {
            path: path.into(),
            caption: caption.into(),
            sort,
            icon: sort.icon().into(),
            colour,
            key: caption.to_lowercase(),
        }
    }

    /// `inside` is its path within the folder that is listed.
    pub fn on_disk(path: &str, inside: &Path, sort: Sort) -> Self {
        let name = Path::new(path).file_name().unwrap_or_default().to_string_lossy();
        let caption = if sort == Sort::Folder { &name } else { asset::stem(&name) };
        Self { key: inside.to_string_lossy().to_lowercase(), ..Self::new(path, caption, sort) }
    }

    pub fn builtin(editor: Editor<'_>, name: &str) -> Option<Self> {
        Some(Self::new(name, asset::stem(name), Sort::of(&editor.asset_kind(name)?, Path::new(""))?))
    }

    pub fn of_type(info: &ObjectInfo) -> Self {
        Self { icon: info.icon.clone(), colour: info.colour, ..Self::new(&info.type_id, &info.type_label, Sort::Type) }
    }

    pub fn piece(piece: &Piece) -> Self {
        Self::new(&piece.asset, &piece.label, Sort::Model)
    }

    pub fn asset(&self) -> Option<&str> {
        Some(self.path.as_str()).filter(|_| !matches!(self.sort, Sort::Folder | Sort::Type))
    }

    /// The file or folder that it is, if it is a whole one.
    pub fn file(&self) -> Option<&Path> {
        let is_whole = self.sort == Sort::Folder || asset::split_fragment(&self.path).1.is_empty();
        Some(Path::new(&self.path)).filter(|path| path.is_absolute() && is_whole)
    }

    /// What dragging it carries. A folder is mere text, which only another folder takes.
    pub fn payload(&self) -> Value {
        match self.sort {
            Sort::Folder => self.path.clone().into(),
            Sort::Type => Value::map([("type", self.path.clone().into())]),
            _ => Value::Asset(self.path.clone()),
        }
    }
}
