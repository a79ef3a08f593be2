//! What the designer has hidden, locked or isolated. None of it affects renders, counts or exports.

use std::collections::BTreeSet;

use foldhash::HashSet;
use maquette_model::{Arguments, Colour, Id, Key, Record, Text, Value, World, names};

use super::inherited::Inherited;
use crate::{Command, CommandState, Host, Result};

const HIDDEN_CLASSES: &str = "view.hidden_classes";

/// The choices that belong to the user rather than to the scene, and what is known of the scene's own.
pub(crate) struct Veil {
    /// What was left out of view when the selection was isolated. Whatever is made later shows.
    pub isolated: Option<HashSet<Id>>,
    /// Each type and class, where an empty class is the whole type. `None` until the setting has been read.
    classes: Option<Vec<(Text, Text)>>,
    hidden: Inherited,
    locked: Inherited,
}

impl Default for Veil {
    fn default() -> Self {
        let [hidden, locked] = [names::HIDDEN, names::LOCKED].map(Inherited::new);
        Self { isolated: None, classes: None, hidden, locked }
    }
}

/// A type of object, or a class of one, that can be shown or hidden.
#[derive(Clone, PartialEq, Debug)]
pub struct Class {
    /// The type.
    pub type_id: Key,
    /// Empty for the whole type.
    pub name: Text,
    /// For people.
    pub label: Text,
    /// The type's icon.
    pub icon: Text,
    /// The icon's colour.
    pub colour: Option<Colour>,
    /// Whether it is shown.
    pub shown: bool,
}

impl Host {
    pub(crate) fn add_visibility_commands(&self) {
        let isolating = |host: &Host| host.veil.borrow().isolated.is_some();
        let state = move |host: &Host| CommandState {
            disabled: !isolating(host) && host.document().selection().is_empty(),
            checked: isolating(host),
        };
        let show = |host: &Host, arguments: &Value| {
            let arguments = Arguments::of(arguments);
            let (type_id, shown) = (arguments.required_text("type")?, arguments.optional("shown")?.unwrap_or(true));
            host.show_class(type_id, arguments.text("class")?.unwrap_or_default(), shown)
        };
        let commands = [
            Command::new("view.isolate", "Isolate the selection", isolate)
                .listed("View", "visibility", "crosshair", "Slash")
                .with_help("Shows only what is selected, or everything again")
                .with_state(state)
                .needing("a selection"),
            Command::new("view.show_class", "Show or hide a type", show)
                .taking(&["type", "class", "shown"])
                .with_help("Takes `type`, `class` and `shown`")
                .needing_arguments(),
            Command::new("view.show_all_types", "Show every type", |host, _| host.hide_classes(Vec::new()))
                .with_help("Shows again the types that were hidden in the viewports")
                .listed("View", "visibility", "eye", "")
                .enabled_if(|host| host.with_hidden_classes(|hidden| !hidden.is_empty()))
                .needing("a hidden type"),
        ];
        commands.into_iter().for_each(|command| self.add_command(command));
    }

    /// Whether an object is not drawn, for any reason.
    pub fn is_hidden(&self, world: &World, record: &Record) -> bool {
        self.is_put_away(world, record) || self.is_out_of_view(world, record)
    }

    /// Whether an object, a parent of it or the layer of either is locked.
    pub fn is_locked(&self, world: &World, record: &Record) -> bool {
        self.veil.borrow_mut().locked.holds_for(world, record, |layer| self.watchers.note(layer))
    }

    /// Whether something on the stage is an object that a click may select.
    pub fn is_pickable(&self, id: Id) -> bool {
        let document = self.document();
        let world = document.world();
        world.record(id).is_some_and(|record| !self.is_locked(world, record) && !self.is_hidden(world, record))
    }

    pub(crate) fn is_put_away(&self, world: &World, record: &Record) -> bool {
        self.options.safeguards
            && !self.is_playing()
            && self.veil.borrow_mut().hidden.holds_for(world, record, |layer| self.watchers.note_layer(layer))
    }

    pub(crate) fn is_out_of_view(&self, world: &World, record: &Record) -> bool {
        let is_of = |(type_id, class): &(Text, Text)| {
            type_id == record.type_id.as_str() && (class.is_empty() || *class == self.class_of(world, record))
        };
        let is_left_out = |out: &HashSet<Id>| out.contains(&record.id);
        self.options.safeguards
            && !self.is_playing()
            && (self.with_hidden_classes(|hidden| hidden.iter().any(is_of))
                || self.veil.borrow().isolated.as_ref().is_some_and(is_left_out))
    }

    /// Each stored object that is neither hidden nor locked, in the order of the tree.
    pub(crate) fn within_reach(&self, world: &World) -> Vec<Id> {
        let is_within_reach = |record: &&Record| !self.is_hidden(world, record) && !self.is_locked(world, record);
        let stored = world.descendants(None).filter(|record| !world.is_part(record.id));
        stored.filter(is_within_reach).map(|record| record.id).collect()
    }

    /// The value of the property that divides an object's type into classes, if it has one.
    pub fn class_of(&self, world: &World, record: &Record) -> Text {
        let property =
            self.type_of(record).and_then(|one| Some(one.properties.iter().find(|one| one.classifies)?.name));
        property.and_then(|name| world.value(record, &name)?.to()).unwrap_or_default()
    }

    /// Each type that has a place in the world, followed by its classes: those that it offers, and those in use. It
    /// takes time in proportion to the scene.
    pub fn classes(&self) -> Vec<Class> {
        let (document, mut classes) = (self.document(), Vec::new());
        let hidden = self.with_hidden_classes(<[_]>::to_vec);
        for one in self.types().iter().filter(|one| one.property(names::POSITION).is_some()) {
            let mut names = BTreeSet::from([Text::default()]);
            if let Some(property) = one.properties.iter().find(|property| property.classifies) {
                let objects = document.world().records().filter(|record| record.type_id == one.id);
                names.extend(objects.filter_map(|record| document.world().value(record, &property.name)?.to::<Text>()));
                names.extend(property.choices.iter().cloned());
                names.extend(hidden.iter().filter(|(id, _)| id == one.id.as_str()).map(|(_, class)| class.clone()));
            }
            classes.extend(names.into_iter().map(|name| Class {
                type_id: one.id,
                label: if name.is_empty() { one.label.clone() } else { name.clone() },
                icon: one.icon.clone(),
                colour: one.colour,
                shown: !hidden.iter().any(|(id, class)| id == one.id.as_str() && *class == name),
                name,
            }));
        }
        classes
    }

    /// Shows or hides a class, or a whole type for an empty one, in every scene.
    pub fn show_class(&self, type_id: &str, class: &str, shown: bool) -> Result {
        let mut hidden = self.with_hidden_classes(<[_]>::to_vec);
        hidden.retain(|(id, name)| (id.as_str(), name.as_str()) != (type_id, class));
        hidden.extend((!shown).then(|| (type_id.into(), class.into())));
        self.hide_classes(hidden)
    }

    fn hide_classes(&self, hidden: Vec<(Text, Text)>) -> Result {
        let setting = Value::list(hidden.iter().map(|(type_id, class)| Value::list([type_id.clone(), class.clone()])));
        self.veil.borrow_mut().classes = Some(hidden);
        self.refresh_everything();
        self.set_setting(HIDDEN_CLASSES, Some(&setting))
    }

    fn with_hidden_classes<T>(&self, read: impl FnOnce(&[(Text, Text)]) -> T) -> T {
        if self.veil.borrow().classes.is_none() {
            let pair = |pair: &Value| match pair {
                Value::List(pair) => Some((pair.first()?.to()?, pair.get(1)?.to()?)),
                _ => None,
            };
            self.veil.borrow_mut().classes = Some(match self.setting(HIDDEN_CLASSES) {
                Some(Value::List(pairs)) => pairs.iter().filter_map(pair).collect(),
                _ => Vec::new(),
            });
        }
        read(self.veil.borrow().classes.as_deref().unwrap_or_default())
    }
}

fn isolate(host: &Host, _: &Value) -> Result {
    let document = host.document();
    let (world, selection) = (document.world(), document.selection());
    let was_isolated = host.veil.borrow_mut().isolated.take().is_some();
    if !was_isolated && !selection.is_empty() {
        let is_out = |record: &&Record| !world.lineage(Some(record.id)).any(|one| selection.contains(&one.id));
        host.veil.borrow_mut().isolated = Some(world.records().filter(is_out).map(|record| record.id).collect());
    }
    host.refresh_everything();
    Ok(())
}
