//! Packs to and from the C ABI, for the SDK, the editor and games. Plugins need not see this.

#![allow(unsafe_code)]

mod borrowed;
mod lent;
mod wakes;

use std::sync::Arc;

use maquette_abi::*;
use maquette_marshal::{Arena, FromAbi, Lend, Misuse, sized, sized_array};
use maquette_model::{Property, Text, Value};

use crate::{Carries, NodeType, Pin, Role};

/// The error of an imported node whose code has panicked, by which its host knows to stop trusting the pack.
pub const PANICKED: &str = "its code panicked, so it will not run again";

const CARRIES: [(Carries, MqCarries); 5] = [
    (Carries::Value, MQ_CARRIES_VALUE),
    (Carries::Flow, MQ_CARRIES_FLOW),
    (Carries::Any, MQ_CARRIES_ANY),
    (Carries::Property, MQ_CARRIES_PROPERTY),
    (Carries::Chosen, MQ_CARRIES_CHOSEN),
];

const ROLES: [(Role, MqRole); 5] = [
    (Role::Node, MQ_ROLE_NODE),
    (Role::StartingNode, MQ_ROLE_STARTING_NODE),
    (Role::ActorOfType, MQ_ROLE_ACTOR_OF_TYPE),
    (Role::ActorWithProperty, MQ_ROLE_ACTOR_WITH_PROPERTY),
    (Role::Query, MQ_ROLE_QUERY),
];

fn number_of<T: PartialEq>(table: &[(T, u32)], item: T) -> u32 {
    table.iter().find(|entry| entry.0 == item).map_or(0, |entry| entry.1)
}

fn item_of<T: Copy>(table: &[(T, u32)], number: u32) -> Option<T> {
    table.iter().find(|entry| entry.1 == number).map(|entry| entry.0)
}

/// Types as a pack that the other side can run, for the life of the process. Its descriptions last as `arena` does.
pub fn export(types: Vec<NodeType>, arena: &mut Arena) -> MqPack {
    let runnable = |node_type: &'static NodeType| MqNodeType {
        user: std::ptr::from_ref(node_type).cast_mut().cast(),
        run: node_type.make.is_some().then_some(borrowed::run),
        free: Some(borrowed::free),
        ..describe(node_type, arena)
    };
    let types = types.leak().iter().map(runnable).collect();
    let (types, type_count) = arena.keep(types);
    MqPack { size: size_of::<MqPack>() as u32, types, type_count }
}

/// A type's description, without its behaviour. It is valid while `node_type` and `arena` are.
pub fn describe(node_type: &NodeType, arena: &mut Arena) -> MqNodeType {
    let mut lend_all = |pins: &[Pin]| {
        let pins = pins.iter().map(|pin| lend_pin(pin, arena)).collect();
        arena.keep(pins)
    };
    let ((inputs, input_count), (outputs, output_count)) = (lend_all(&node_type.inputs), lend_all(&node_type.outputs));
    let grants = node_type.grants.iter().map(|property| property.lend(arena)).collect();
    let (grants, grant_count) = arena.keep(grants);
    MqNodeType {
        size: size_of::<MqNodeType>() as u32,
        role: number_of(&ROLES, node_type.role),
        id: node_type.id.lend(arena),
        label: node_type.label.lend(arena),
        category: node_type.category.lend(arena),
        help: node_type.help.lend(arena),
        icon: node_type.icon.lend(arena),
        inputs,
        input_count,
        outputs,
        output_count,
        user: std::ptr::null_mut(),
        run: None,
        free: None,
        subject: node_type.subject.lend(arena),
        grants,
        grant_count,
    }
}

fn lend_pin(pin: &Pin, arena: &mut Arena) -> MqPin {
    let property = pin.property.lend(arena);
    MqPin {
        size: size_of::<MqPin>() as u32,
        flags: (u32::from(pin.setting) * MQ_PIN_SETTING) | (u32::from(pin.optional) * MQ_PIN_OPTIONAL),
        carries: number_of(&CARRIES, pin.carries),
        property: arena.keep(vec![property]).0,
        repeat: pin.repeat.lend(arena),
    }
}

/// The types in a pack.
///
/// # Safety
///
/// As for [`import_type`], for the pack and each of its types.
pub unsafe fn import(pack: *const MqPack) -> Result<Vec<NodeType>, Misuse> {
    // SAFETY: promised by the caller.
    unsafe {
        let pack = sized(pack)?;
        sized_array(pack.types, pack.type_count).map(|abi| import_type(&abi?)).collect()
    }
}

/// One type.
///
/// # Safety
///
/// Its pointers must be valid, and its functions and `user` must stay so, on any thread.
pub unsafe fn import_type(abi: &MqNodeType) -> Result<NodeType, Misuse> {
    // SAFETY: promised by the caller.
    unsafe {
        let pins = |pins, count| sized_array(pins, count).map(|pin| import_pin(&pin?)).collect::<Result<_, _>>();
        let or =
            |text: &MqText, usual: Text| Text::from_abi(text).map(|text| if text.is_empty() { usual } else { text });
        let id = Text::from_abi(&abi.id)?;
        let usual = NodeType::new(&id, &Property::bool(id.rsplit('.').next().unwrap_or_default(), false).label());
        let functions = abi.run.map(|run| lent::Functions { user: abi.user, run, free: abi.free });
        Ok(NodeType {
            id,
            label: or(&abi.label, usual.label)?,
            category: or(&abi.category, usual.category)?,
            help: Text::from_abi(&abi.help)?,
            icon: or(&abi.icon, usual.icon)?,
            role: item_of(&ROLES, abi.role).ok_or(Misuse("a node has no known role"))?,
            subject: Text::from_abi(&abi.subject)?,
            inputs: pins(abi.inputs, abi.input_count)?,
            outputs: pins(abi.outputs, abi.output_count)?,
            grants: sized_array(abi.grants, abi.grant_count)
                .map(|property| Property::from_abi(&property?))
                .collect::<Result<_, _>>()?,
            make: functions.map(|functions| Arc::new(move || functions.behaviour()) as _),
        })
    }
}

unsafe fn import_pin(abi: &MqPin) -> Result<Pin, Misuse> {
    // SAFETY: promised by the caller.
    unsafe {
        let (mut property, carries) = (sized(abi.property)?, item_of(&CARRIES, abi.carries));
        if carries != Some(Carries::Value) && property.default_value.kind == MQ_KIND_NONE {
            property.default_value = Value::Number(0.0).lend(&mut Arena::default());
        }
        Ok(Pin {
            property: Property::from_abi(&property)?,
            carries: carries.ok_or(Misuse("a pin carries nothing that is known"))?,
            setting: abi.flags & MQ_PIN_SETTING != 0,
            optional: abi.flags & MQ_PIN_OPTIONAL != 0,
            repeat: Text::from_abi(&abi.repeat)?,
        })
    }
}

/// A query's arguments, as the map that crosses the ABI.
pub fn arguments_as_map(arguments: &[(&str, Value)]) -> Value {
    Value::map(arguments.iter().cloned())
}

/// The other way. No value means no arguments.
pub fn arguments_in(map: Option<&Value>) -> Result<Vec<(&str, Value)>, Misuse> {
    match map {
        None => Ok(Vec::new()),
        Some(Value::Map(entries)) => Ok(entries.iter().map(|(name, value)| (name.as_str(), value.clone())).collect()),
        Some(_) => Err(Misuse("a query's arguments must be a map")),
    }
}
