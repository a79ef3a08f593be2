//! Making, changing and applying materials.

use std::path::{Path, PathBuf};

use maquette_sdk::model::asset;
use maquette_sdk::prelude::*;

use crate::file::{ENDING, MaterialFile};
use crate::surface::TEXTURE;
use crate::window::WINDOW;

pub const NEW: &str = "materials.new";
pub const APPLY: &str = "materials.apply";

pub fn register(plugin: &mut Plugin) {
    plugin
        .command(NEW, "New material", new)
        .takes(["name", "folder", TEXTURE])
        .menu("Create")
        .icon("sphere")
        .help("Makes a material in the project's materials folder, and opens it");
    plugin
        .command("materials.edit", "Edit material", edit)
        .takes(["asset"])
        .menu("Edit/Assets")
        .icon("pencil-simple")
        .help("Opens the material that the selection wears, or else the one that is chosen in Resources");
    plugin
        .command(APPLY, "Apply material to selection", apply)
        .takes(["asset"])
        .menu("Edit/Assets")
        .icon("paint-bucket")
        .help("Puts the material that is chosen in Resources, or being edited, on the selection and all inside it");
    plugin.command("materials.set", "Change material", set).takes(["asset", "property", "value"]).needs_arguments();
}

fn text<'a>(arguments: &'a Value, name: &str) -> Result<Option<&'a str>> {
    Ok(Arguments::of(arguments).text(name)?.filter(|text| !text.is_empty()))
}

fn is_material(editor: Editor<'_>, reference: &str) -> bool {
    editor.asset_kind(reference).as_deref() == Some(asset::MATERIAL)
}

/// The last material in a setting.
fn material_in(editor: Editor<'_>, setting: &str) -> Option<Text> {
    let mut last = None;
    editor.setting(setting)?.visit_leaves(&mut |leaf| {
        last = leaf.as_str().filter(|reference| is_material(editor, reference)).map(Text::new).or(last.take());
    });
    last
}

/// The argument `asset`, or else what `otherwise` finds, or else the material that is chosen or being edited.
fn subject(editor: Editor<'_>, arguments: &Value, otherwise: impl FnOnce() -> Option<Text>) -> Result<Text> {
    let found = text(arguments, "asset")?.map(Text::new).or_else(otherwise);
    match found
        .or_else(|| material_in(editor, settings::CHOSEN_ASSETS))
        .or_else(|| material_in(editor, settings::EDITED_MATERIAL))
    {
        Some(material) if is_material(editor, &material) => Ok(material),
        Some(other) => Err(Error::new(format!("{other} is not a material"))),
        None => Err(Error::new("choose a material in Resources first")),
    }
}

fn open(editor: Editor<'_>, material: &str) -> Result<MaterialFile> {
    let path = editor.asset_path(material).filter(|_| material.to_lowercase().ends_with(ENDING));
    MaterialFile::open(&path.ok_or_else(|| Error::new(format!("{material} cannot be edited: it is no {ENDING} file")))?)
}

/// The name of the property that takes an object's material.
fn slot(object: Object<'_>) -> Option<Text> {
    let slots = object.properties().into_iter().map(|info| info.property);
    slots.filter(|one| one.asset_kind == asset::MATERIAL).map(|one| one.name.as_str().into()).next()
}

fn show(editor: Editor<'_>, path: &Path) -> Result {
    editor.set_setting(settings::EDITED_MATERIAL, Value::asset(path.to_string_lossy()))?;
    editor.run_command(&format!("window.{WINDOW}"), &[])
}

/// A name that is taken gets a number.
fn new(editor: Editor<'_>, arguments: &Value) -> Result {
    let folder = match text(arguments, "folder")? {
        Some(folder) => editor.asset_path(folder),
        None => editor.asset_folders()?.first().map(|root| root.join("materials")),
    };
    let folder =
        folder.ok_or_else(|| Error::new("save the scene or open a project first, so that it has somewhere to go"))?;
    let texture = text(arguments, TEXTURE)?;
    let name = text(arguments, "name")?.or(texture.map(asset::stem)).unwrap_or("material");
    if name.starts_with('.') || name.contains(['/', '\\', ':']) {
        return Err(Error::new(format!("{name:?} will not do as the name of a file")));
    }
    let numbered = |number| if number == 1 { format!("{name}{ENDING}") } else { format!("{name}_{number}{ENDING}") };
    let path = (1..u32::MAX).map(|number| folder.join(numbered(number))).find(|path: &PathBuf| !path.exists());
    let mut file = MaterialFile::new(path.ok_or_else(|| Error::new("there is no free name for the material"))?);
    texture.map(|texture| file.set(editor, TEXTURE, &texture.into())).transpose()?;
    file.save(editor)?;
    show(editor, &file.path)
}

fn edit(editor: Editor<'_>, arguments: &Value) -> Result {
    let worn = || {
        let object = editor.object(*editor.selection().last()?);
        Some(object.text(&slot(object)?)).filter(|material| editor.asset_path(material).is_some())
    };
    show(editor, &open(editor, &subject(editor, arguments, worn)?)?.path)
}

fn set(editor: Editor<'_>, arguments: &Value) -> Result {
    let change = text(arguments, "property")?.zip(arguments.entry("value"));
    let (property, value) =
        change.ok_or_else(|| Error::new("this command needs the arguments `property` and `value`"))?;
    let mut file = open(editor, &subject(editor, arguments, || None)?)?;
    file.set(editor, property, value)?;
    file.save(editor)
}

fn apply(editor: Editor<'_>, arguments: &Value) -> Result {
    let material = Value::Asset(subject(editor, arguments, || None)?);
    let all =
        editor.selection_roots().into_iter().flat_map(|root| [root].into_iter().chain(editor.descendants(Some(root))));
    let wearers: Vec<(Id, Text)> = all.filter_map(|id| Some((id, slot(editor.object(id))?))).collect();
    if wearers.is_empty() {
        return Err(Error::new("select something that can wear a material"));
    }
    wearers.iter().try_for_each(|(id, slot)| editor.set(&[*id], slot, material.clone(), Space::Local))
}
