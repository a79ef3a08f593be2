//! Which submenu of Create each of a plugin's types goes in, so that the menu stays short.

use std::collections::BTreeSet;
use std::rc::Rc;

use maquette_model::Property;

use crate::ObjectType;
use crate::plugins::registry::Registry;

/// The most types that one plugin lists in Create itself.
const MOST_LOOSE: usize = 6;
/// How many labels must start with one word for it to name a submenu.
const FAMILY: usize = 3;

/// Moves the commands that create the types of `added`, which is what one plugin has registered.
pub(crate) fn group(added: &mut Registry) {
    let listed: Vec<&ObjectType> = added.types.values().map(|one| &**one).filter(|one| !one.hidden).collect();
    let submenus: BTreeSet<String> = (added.commands.values())
        .filter_map(|one| Some(one.menu.strip_prefix("Create/")?.split('/').next()?.to_owned()))
        .collect();
    let own = submenus.first().filter(|_| submenus.len() == 1);
    for one in &listed {
        let submenu = own.cloned().or_else(|| family(one, &listed));
        let submenu = submenu.or_else(|| (listed.len() > MOST_LOOSE).then(|| prefix(one)));
        let command = added.commands.get_mut(format!("create.{}", one.id).as_str()).and_then(Rc::get_mut);
        if let Some((command, submenu)) = command.zip(submenu) {
            command.menu = format!("Create/{submenu}").into();
        }
    }
}

/// The first word of its label, if enough others have it too.
fn family(one: &ObjectType, listed: &[&ObjectType]) -> Option<String> {
    let (word, _) = one.label.split_once(' ')?;
    let kin = listed.iter().filter(|other| other.label.split(' ').next() == Some(word));
    (kin.count() >= FAMILY).then(|| word.to_owned())
}

/// `Dungeon`, for `dungeon.door`.
fn prefix(one: &ObjectType) -> String {
    Property::bool(one.id.split('.').next().unwrap_or_default(), false).label()
}
