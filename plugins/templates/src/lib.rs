//! Exports scenes through templates: text formats that need no compiler.

mod filters;
mod render;
mod scene;
mod values;

use std::path::{Path, PathBuf};

use maquette_sdk::Format;
use maquette_sdk::prelude::*;

use crate::render::{PATIENCE, Source, export};

/// Where a project keeps the templates that are formats of their own.
const FOLDER: &str = "templates";
/// How their names end.
const SUFFIX: &str = ".j2";
const CSV: &str = include_str!("objects.csv.j2");
const STARTER: &str = include_str!("starter.csv.j2");
const TEMPLATE: &str = "template";

fn register(plugin: &mut Plugin) {
    let csv = plugin.format("core.csv", "CSV table", &[".csv"]);
    csv.export(|out| export(out, out.scene()?, Source::BuiltIn { name: "objects.csv.j2", text: CSV }));
    from_file(plugin.format("core.template", "Text from a template", &[".txt"]), "");

    let folder = plugin.project_folder().map(|project| project.join(FOLDER));
    if let Some(folder) = &folder {
        plugin.restart_on_change(folder);
        if let Err(error) = add_folder(plugin, folder) {
            plugin.fail(format!("{}: {error}", folder.display()));
        }
    }
    plugin
        .command("templates.new", "New export template", move |editor, _| {
            let folder =
                folder.as_ref().ok_or_else(|| Error::new("templates belong to a project: open or make one"))?;
            let path = vacant(folder);
            editor.transact("New export template", || editor.write_file(&path, Some(STARTER.as_bytes())))?;
            editor.log(
                Level::Info,
                format!("Wrote {}. Edit it, then choose it in Export a copy or Export targets", path.display()),
            );
            Ok(())
        })
        .menu("Tools")
        .icon("file-code")
        .help("Writes a short template into the project, as the start of a text format of your own");
}

/// Makes `spawns.csv.j2` the format of files that end in `.spawns.csv`.
fn add_folder(plugin: &mut Plugin, folder: &Path) -> Result {
    if !folder.is_dir() {
        return Ok(());
    }
    // This has the editor watch inside the folder, even while it is empty.
    plugin.restart_on_change(&vacant(folder));
    let mut paths = folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    let mut seen = Vec::new();
    for path in paths {
        let file = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        // The others are for templates to include, or are a text editor's own.
        let name = file.strip_suffix(SUFFIX).filter(|name| name.starts_with(char::is_alphanumeric));
        if let Some(name) = name.filter(|name| !seen.iter().any(|one| one == name)) {
            // An id that ended in `.csv` would take that name from the usual format.
            let id = format!("template.{}", name.replace('.', "/"));
            let (label, ending) = (format!("Template {name}"), format!(".{name}"));
            from_file(plugin.format(&id, &label, &[&ending]), &path.to_string_lossy());
            seen.push(name.to_owned());
        }
    }
    Ok(())
}

/// The file is read for each export, so an edit counts at once.
fn from_file(format: &mut Format, default: &str) {
    let patience = Property::int(PATIENCE, 1).range(1.0..=1e6);
    format
        .option(Property::asset(TEMPLATE, TEMPLATE, default).help("A MiniJinja file, which makes the text"))
        .option(patience.help("Multiplies the work that the template may do before it is stopped"))
        .export(|out| {
            let scene = out.scene()?;
            let path = scene.options.get(TEMPLATE).and_then(Value::as_str).filter(|path| !path.is_empty());
            let path = PathBuf::from(path.ok_or_else(|| {
                Error::new(format!(
                    "no template is chosen: name one in the option `{TEMPLATE}`, or put NAME.txt{SUFFIX} in the \
                     project's {FOLDER} folder and export to a file that ends in .NAME.txt"
                ))
            })?);
            export(out, scene, Source::File(path))
        });
}

fn vacant(folder: &Path) -> PathBuf {
    let numbered = (2..u32::MAX).map(|number| format!("objects{number}"));
    let mut paths =
        ["objects".into()].into_iter().chain(numbered).map(|name| folder.join(format!("{name}.csv{SUFFIX}")));
    paths.find(|path| !path.exists()).unwrap_or_default()
}

export_plugin!("core.templates", register);
