//! The type of a prefab's instance. The editor fills in the parts of any object that has `instance_of`.

use maquette_sdk::model::asset;
use maquette_sdk::prelude::*;

fn register(plugin: &mut Plugin) {
    let source =
        Property::asset(names::INSTANCE_OF, asset::PREFAB, "").help("The scene that appears inside this object");
    plugin
        .object_type("core.prefab")
        .icon("package")
        .colour(Colour::hex(0x6cb6ff))
        .hidden()
        .placeable()
        .property(source.takes_drops())
        .on_set(become_a_group_when_emptied);
}

fn become_a_group_when_emptied(instance: Object<'_>, name: &str, value: &Value) -> Result<OnSet> {
    if name != names::INSTANCE_OF || value.as_str() != Some("") || !instance.text(name).is_empty() {
        return Ok(OnSet::Store);
    }
    instance.retype("core.group", 1).map(|()| OnSet::Handled)
}

export_plugin!("core.prefabs", register);
