//! Property editors that offer the kinds in the data files.

use maquette_sdk::prelude::*;
use skirmish_rules::data::Role;

use crate::library::Library;

pub const UNITS: &str = "skirmish.units";
pub const BUILDINGS: &str = "skirmish.buildings";
pub const SITES: &str = "skirmish.sites";
/// Units and buildings.
pub const MADE: &str = "skirmish.made";

pub fn register(plugin: &mut Plugin, library: &Library) {
    let editors: [(_, &[Role]); 4] = [
        (UNITS, &[Role::Unit]),
        (BUILDINGS, &[Role::Building]),
        (SITES, &[Role::Resource]),
        (MADE, &[Role::Unit, Role::Building]),
    ];
    for (id, roles) in editors {
        let library = library.clone();
        plugin.property_editor(id, move |ui, property, value| {
            let data = library.data(ui.editor()).ok();
            let rules = data.iter().map(|data| &data.rules);
            let names = rules
                .flat_map(|rules| roles.iter().flat_map(|&role| rules.kinds_of(role)).map(|at| rules.kinds.name(at)));
            ui.value_editor("Kind", &Property::choice(&property.name, &names.collect::<Vec<_>>()), value);
            Ok(false)
        });
    }
}
