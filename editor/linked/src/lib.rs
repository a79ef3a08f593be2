//! Our own plugins and the samples', linked in, because `cargo install` installs a program and no libraries.

use maquette_host::Linked;

macro_rules! linked {
    ($($library:ident),* $(,)?) => {
        &[$(Linked { name: stringify!($library), entry: $library::maquette_plugin }),*]
    };
}

/// In order of name, which is the order that their libraries load in.
pub static PLUGINS: &[Linked] = linked![
    maquette_plugin_animation,
    maquette_plugin_arrange,
    maquette_plugin_binary,
    maquette_plugin_blockout,
    maquette_plugin_conflicts,
    maquette_plugin_declared,
    maquette_plugin_diagram,
    maquette_plugin_dotscene,
    maquette_plugin_flat,
    maquette_plugin_gizmos,
    maquette_plugin_gltf,
    maquette_plugin_hud,
    maquette_plugin_json,
    maquette_plugin_kits,
    maquette_plugin_layers,
    maquette_plugin_logic,
    maquette_plugin_lua,
    maquette_plugin_materials,
    maquette_plugin_nodes,
    maquette_plugin_obj,
    maquette_plugin_objects,
    maquette_plugin_painting,
    maquette_plugin_particles,
    maquette_plugin_paths,
    maquette_plugin_physics,
    maquette_plugin_prefabs,
    maquette_plugin_problems,
    maquette_plugin_properties,
    maquette_plugin_resources,
    maquette_plugin_sound,
    maquette_plugin_startup,
    maquette_plugin_templates,
    maquette_plugin_terrain,
    maquette_plugin_tile_files,
    maquette_plugin_tiles,
    maquette_plugin_tree,
    maquette_plugin_xml,
    maquette_sample_dungeon,
    maquette_sample_outline_format,
    maquette_sample_skirmish,
    maquette_sample_uv_mapper,
];
