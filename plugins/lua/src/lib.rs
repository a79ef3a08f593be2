//! Exports a scene as Lua tables, for LÖVE.

mod drawn;
mod objects;
mod table;
mod value;

use std::io::Write;

use maquette_sdk::prelude::*;
use maquette_sdk::{Export, Warnings};

use crate::drawn::Drawn;
use crate::table::{Lua, Table};

const HEADING: &str = "-- A scene, exported by Maquette. Exporting it again replaces this file.\n\n";

const LINKS: &str = "

scene.by_id, scene.roots = {}, {}
for _, object in ipairs(scene.objects) do
  scene.by_id[object.id], object.children = object, {}
  table.insert(object.parent and scene.by_id[object.parent].children or scene.roots, object)
end

return scene
";

fn register(plugin: &mut Plugin) {
    let triangles = Property::choice("triangles", &["made", "all", "none"]).help(
        "Which models have their triangles in the file. Made ones have no file, like blockout and built-in shapes",
    );
    plugin.format("core.lua", "Lua tables", &[".lua"]).option(triangles).export(export);
}

fn export(out: Export<'_>) -> Result {
    let (scene, mut warnings) = (out.scene()?, Warnings::default());
    let drawn = Drawn::of(&scene, &mut warnings);
    let mut objects = Table::lines(1);
    scene.objects.iter().for_each(|object| objects.push(objects::object(&scene, object, &mut warnings)));

    let mut all = Table::lines(0);
    all.set("name", Lua::text(&scene.name));
    all.set("up", Lua::text(if scene.convention.z_up { "z" } else { "y" }));
    all.set("handedness", Lua::text(if scene.convention.left_handed { "left" } else { "right" }));
    all.set("unit", Lua::number(scene.convention.unit));
    all.set("objects", objects.finish());
    all.set("models", drawn.models);
    all.set("meshes", drawn.meshes);
    all.set("materials", drawn.materials);
    let all = all.finish();

    let join = if all.is_split { table::JOIN } else { "" };
    for part in [HEADING, join, "local scene = ", &all.text, LINKS] {
        out.output().write_all(part.as_bytes())?;
    }
    drawn.images.iter().try_for_each(|image| out.add_file(&image.name, &image.bytes))?;
    warnings.finish().iter().for_each(|warning| out.warn(warning));
    Ok(())
}

export_plugin!("core.lua", register);
