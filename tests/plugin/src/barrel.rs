//! A type with a view, computed properties, a say in each `set`, and a check.

use maquette_sdk::prelude::*;

struct Diameter(f64);

pub fn register(plugin: &mut Plugin) {
    plugin
        .object_type("test.barrel")
        .placeable()
        .property(Property::number("radius", 0.5))
        .property(Property::number("diameter", 0.0).computed())
        .property(Property::number("girth", 0.0).computed())
        .property(Property::bool("nailed", false))
        .property(Property::bool("leaking", false))
        .cache(|barrel| Diameter(2.0 * barrel.get::<f64>("radius").unwrap_or_default()))
        .on_get(|barrel, name| {
            let diameter = barrel.cache::<Diameter>()?.0;
            Some(if name == "girth" { diameter * std::f64::consts::PI } else { diameter }.into())
        })
        .on_set(set)
        .supports(|barrel, ability| ability != "move" || barrel.get("nailed") != Some(true))
        .visuals(|barrel, draw| {
            assert!(barrel.name() != "Cursed", "it cannot be drawn");
            draw.mesh("builtin:cube");
        });
    plugin.check("test.leaks", |editor| {
        let mut leaking =
            editor.descendants(None).into_iter().filter(|&id| editor.object(id).get("leaking") == Some(true));
        leaking.try_for_each(|id| editor.report(Level::Error, Some(id), "the barrel leaks"))
    });
}

fn set(barrel: Object<'_>, name: &str, value: &Value) -> Result<OnSet> {
    match name {
        names::POSITION if barrel.get("nailed") == Some(true) => Err(Error::new("the barrel is nailed down")),
        "diameter" => {
            barrel.store("radius", value.to::<f64>().map(|diameter| (diameter / 2.0).into()))?;
            barrel.store("resized", Some(true.into()))?;
            Ok(OnSet::Handled)
        }
        _ => Ok(OnSet::Store),
    }
}
