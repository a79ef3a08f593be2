//! The properties that nodes say they will give objects in play, such as a door's `open`.

use std::collections::BTreeMap;

use maquette_sdk::pack::{Catalogue, Objects};
use maquette_sdk::prelude::*;

use crate::sheet::object_inputs;

/// For each object, the first value of each such property.
pub type Grants = BTreeMap<Id, BTreeMap<Text, Value>>;

/// What the nodes of these graphs give.
pub fn find(editor: Editor<'_>, catalogue: &Catalogue, graphs: impl IntoIterator<Item = Id>) -> Grants {
    let mut grants = Grants::new();
    for node in graphs.into_iter().flat_map(|graph| editor.children(Some(graph))) {
        let giver = editor.type_of(node).and_then(|id| catalogue.get(&id)).filter(|one| !one.grants.is_empty());
        let Some(giver) = giver else { continue };
        let named = object_inputs(&giver.inputs).next().and_then(|pin| editor.object(node).get::<Id>(pin.name()));
        if let Some(subject) = named.or_else(|| editor.parent_of(editor.parent_of(node)?)) {
            let given = giver.grants.iter().map(|one| (Text::new(one.name.as_str()), one.default.clone()));
            grants.entry(subject).or_default().extend(given);
        }
    }
    grants
}
