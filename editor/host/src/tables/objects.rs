//! `mq.objects/1`.

use maquette_abi::*;
use maquette_marshal::{Arena, Lend, abi_kind, colour_or_zero, put_ids, put_value, text};
use maquette_model::{
    Declaration, EditError, Fact, Id, Key, Property, Record, Space, Value, World, component, names, prefab,
};

use super::{optional, space_of};
use crate::call::put_out;
use crate::{Error, Host, ObjectType, Result, table};

table! {
    pub(super) static TABLE: MqObjectsTable {
        fn get(call, id: MqId, name: MqText, kind: MqKind, space: MqSpace, sink: MqValueSink) {
            let Some(id) = optional(id) else { return Ok(false) };
            let (host, name, space) = (call.host()?, text(name)?, space_of(space)?);
            host.watchers.note_value(id, space);
            let give = |value: &Value| [MQ_KIND_NONE, abi_kind(value.kind())].contains(&kind).then(|| put_value(sink, value));
            // Nearly every get is of a stored value or a default, which can be lent as it lies.
            if space == Space::Local {
                let document = host.document();
                if let Some(value) = document.world().record(id).and_then(|record| document.world().value(record, name)) {
                    return Ok(give(value).is_some());
                }
            }
            Ok(or_nothing(host.get(id, name, space))?.as_ref().and_then(give).is_some())
        }
        fn info(call, id: MqId, sink: MqObjectInfoSink) {
            let host = call.host()?;
            let document = host.document();
            let Some(record) = optional(id).and_then(|id| document.world().record(id)) else { return Ok(false) };
            let (object_type, arena) = (host.type_of(record), &mut Arena::default());
            let (world, class) = (document.world(), host.class_of(document.world(), record));
            host.watchers.note(record.id);
            let is_instance = record.properties.get(names::INSTANCE_OF).is_some();
            let flags = [
                (document.selection().contains(&record.id), MQ_OBJECT_SELECTED),
                (object_type.is_none(), MQ_OBJECT_PLACEHOLDER),
                (host.is_hidden(world, record), MQ_OBJECT_HIDDEN),
                (host.is_locked(world, record), MQ_OBJECT_LOCKED),
                (is_instance, MQ_OBJECT_INSTANCE),
                (world.is_part(record.id), MQ_OBJECT_PART),
                (is_overridden(world, record), MQ_OBJECT_OVERRIDDEN),
            ];
            let info = MqObjectInfo {
                flags: flags.into_iter().filter(|(on, _)| *on).map(|(_, flag)| flag).sum(),
                parent: record.parent.lend(arena),
                child_count: world.children(Some(record.id)).len(),
                class_name: class.lend(arena),
                ..type_info(record.type_id, object_type.as_deref())
            };
            drop(document);
            sink.put.inspect(|put| put(sink.user, &info));
            Ok(true)
        }
        fn properties(call, id: MqId, sink: MqPropertySink) {
            let host = call.host()?;
            let document = host.document();
            let Some(record) = optional(id).and_then(|id| document.world().record(id)) else { return Ok(false) };
            let properties = list_properties(host, document.world(), record);
            drop(document);
            for (property, flags) in properties {
                let arena = &mut Arena::default();
                let abi = property.lend(arena);
                sink.put.inspect(|put| put(sink.user, &MqProperty { flags: abi.flags | flags, ..abi }));
            }
            Ok(true)
        }
        fn supports(call, id: MqId, ability: MqText) {
            let Some(id) = optional(id) else { return Ok(false) };
            or_nothing(call.host()?.supports(id, text(ability)?))
        }
        fn children(call, parent: MqId, sink: MqIdSink) {
            let ids = inside(call.host()?, parent, |world, parent| world.children(parent).map(|one| one.id).collect());
            Ok(ids.map(|ids| put_ids(sink, &ids)).is_some())
        }
        fn descendants(call, parent: MqId, sink: MqIdSink) {
            let ids = inside(call.host()?, parent, |world, parent| world.descendants(parent).map(|one| one.id).collect());
            Ok(ids.map(|ids| put_ids(sink, &ids)).is_some())
        }
        fn selection(call, sink: MqIdSink) {
            put_ids(sink, &call.host()?.selection());
            Ok(true)
        }
        fn selection_roots(call, sink: MqIdSink) {
            let host = call.host()?;
            let roots = host.document().world().outermost(&host.selection());
            put_ids(sink, &roots);
            Ok(true)
        }

        fn stored_values(call, id: MqId, sink: MqValueSink) {
            let host = call.host()?;
            let record = optional(id).and_then(|id| host.document().world().record(id).cloned());
            let Some(Record { id, properties, .. }) = record else { return Ok(false) };
            host.watchers.note(id);
            let own = properties.iter().filter(|(name, _)| prefab::overridden(name).is_none());
            put_value(sink, &Value::map(own.map(|(name, value)| (name.as_str(), value.clone()))));
            Ok(true)
        }

        fn types(call, sink: MqObjectInfoSink) {
            for listed in call.host()?.types().iter().filter(|one| !one.hidden) {
                sink.put.inspect(|put| put(sink.user, &type_info(listed.id, Some(listed))));
            }
            Ok(true)
        }

        fn revision(call, id: MqId, out: *mut u64) {
            let (host, Some(id)) = (call.host()?, optional(id)) else { return Ok(false) };
            host.watchers.note(id);
            Ok(host.revision(id).map(|revision| put_out(out, revision)).is_some())
        }
    }
}

/// It borrows from `object_type`.
fn type_info(type_id: Key, object_type: Option<&ObjectType>) -> MqObjectInfo {
    let arena = &mut Arena::default();
    MqObjectInfo {
        size: size_of::<MqObjectInfo>() as u32,
        flags: 0,
        type_id: type_id.as_str().lend(arena),
        type_label: object_type.map_or(type_id.as_str(), |one| &one.label).lend(arena),
        icon: object_type.map_or("question", |one| &one.icon).lend(arena),
        colour: colour_or_zero(object_type.and_then(|one| one.colour)),
        parent: None::<Id>.lend(arena),
        child_count: 0,
        class_name: "".lend(arena),
    }
}

fn is_overridden(world: &World, record: &Record) -> bool {
    match world.instance_of(record.id).and_then(|id| world.record(id)) {
        Some(instance) => prefab::overrides(instance).any(|one| instance.id.part(one.part.target()) == record.id),
        None => prefab::overrides(record).next().is_some(),
    }
}

/// Asking about an object that does not exist is no failure.
#[inline]
fn or_nothing<T: Default>(result: Result<T>) -> Result<T> {
    if matches!(result, Err(Error::Edit(EditError::NoObject(_)))) { Ok(T::default()) } else { result }
}

fn inside(host: &Host, parent: MqId, list: impl FnOnce(&World, Option<Id>) -> Vec<Id>) -> Option<Vec<Id>> {
    let (document, parent) = (host.document(), optional(parent));
    parent.inspect(|&id| host.watchers.note(id));
    parent.is_none_or(|id| document.world().contains(id)).then(|| list(document.world(), parent))
}

fn placeholder_properties(declaration: &Declaration) -> Vec<Property> {
    let property = |(name, default): (Key, &Value)| Property {
        identifies: declaration.says(Fact::Identifies, &name),
        measures: declaration.says(Fact::Measures, &name),
        tied: declaration.says(Fact::Tied, &name),
        weak: declaration.says(Fact::Weak, &name),
        ..Property::new(&name, default.clone())
    };
    declaration.defaults.iter().map(property).collect()
}

/// Each property with its `MQ_PROPERTY_STORED` and `MQ_PROPERTY_CUSTOM` bits. A placeholder's are the scene's own.
fn list_properties(host: &Host, world: &World, record: &Record) -> Vec<(Property, u32)> {
    let declared: Vec<Property> = match host.type_of(record) {
        Some(object_type) => object_type.properties.clone(),
        None => world.declaration(record.type_id).map(placeholder_properties).unwrap_or_default(),
    };
    let flagged = |property: Property| {
        let stored = record.properties.get(&property.name).is_some();
        (property, u32::from(stored) * MQ_PROPERTY_STORED)
    };
    let mut listed: Vec<(Property, u32)> = declared.into_iter().map(flagged).collect();
    for (earlier, property) in host.loose_inputs(world, record) {
        let place = listed.iter().rposition(|(one, _)| earlier.contains(&one.name));
        listed.insert(place.map_or(0, |place| place + 1), flagged(property));
    }
    for (id, version) in component::of(record) {
        let running = host.component(id, Some(version));
        let marker =
            Property::int(&component::marker(id), version.into()).help(running.as_ref().map_or(id, |one| &one.label));
        listed.push((marker, MQ_PROPERTY_COMPONENT | MQ_PROPERTY_STORED));
        // A component's members are all stored, so only one that differs from its default counts as the object's own.
        let member = |property: &Property| {
            let own = record.properties.get(&property.name).is_some_and(|value| *value != property.default);
            (property.clone(), u32::from(own) * MQ_PROPERTY_STORED)
        };
        listed.extend(running.iter().flat_map(|one| &one.properties).map(member));
    }
    let custom: Vec<(Property, u32)> = (record.properties.iter())
        .filter(|(name, _)| prefab::overridden(name).is_none() && listed.iter().all(|(one, _)| one.name != *name))
        .map(|(name, value)| (Property::new(&name, value.kind().blank()), MQ_PROPERTY_STORED | MQ_PROPERTY_CUSTOM))
        .collect();
    for (property, _) in &mut listed {
        let Some((other, choices)) = &property.shown_when else { continue };
        let other =
            component::split(&property.name).map_or(other.to_string(), |(owner, _)| component::member(owner, other));
        let chosen = world.value(record, &other).and_then(|value| value.to());
        property.hidden |= chosen.is_some_and(|chosen| !choices.contains(&chosen));
    }
    listed.extend(custom);
    let instance = world.instance_of(record.id).and_then(|id| world.record(id));
    for (property, flags) in &mut listed {
        property.hidden |= [names::HIDDEN, names::LOCKED, names::LAYER].contains(&property.name.as_str());
        // Play unpacks every instance, and lets none be made this way.
        property.hidden |= property.name.is(names::INSTANCE_OF) && host.is_playing();
        if let Some((instance, (_, name))) =
            instance.and_then(|one| Some((one, world.override_of(record.id, &property.name)?)))
        {
            let overridden = instance.properties.get(&name).is_some();
            *flags = *flags & !MQ_PROPERTY_STORED | (u32::from(overridden) * MQ_PROPERTY_STORED);
        }
    }
    listed
}
