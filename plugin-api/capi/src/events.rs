//! What a game hears from its level.

use std::ffi::c_char;

use maquette_game::Event;
use maquette_marshal::{Arena, put_sized, sized};

use crate::call::{lend, with};
use crate::{MQG_NOTHING, MQG_OK, MqgGame, MqgId, MqgStatus, MqgValue};

/// What has happened.
pub type MqgEventKind = u32;
/// A level has begun, so forget every object. Each of the new level's follows as created.
pub const MQG_EVENT_STARTED: MqgEventKind = 1;
/// `object` has appeared. A parent comes before its children.
pub const MQG_EVENT_CREATED: MqgEventKind = 2;
/// `object` has gone. Children come before their parent.
pub const MQG_EVENT_REMOVED: MqgEventKind = 3;
/// Logic, or the live link, has changed the property `name` of `object`.
pub const MQG_EVENT_CHANGED: MqgEventKind = 4;
/// The same, where only the game or a recording has.
pub const MQG_EVENT_WRITTEN: MqgEventKind = 5;
/// The node `object` asks for the effect `name`, such as `sound`. `value` is a map of its details.
pub const MQG_EVENT_EFFECT: MqgEventKind = 6;
/// Something is wrong with the level, and the game goes on. `value` is the message, and `object` is at fault, or none.
pub const MQG_EVENT_PROBLEM: MqgEventKind = 7;

/// Something for the game to act on. Its object may have been removed since.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqgEvent {
    pub size: u32,
    pub kind: MqgEventKind,
    pub object: MqgId,
    /// Never null.
    pub name: *const c_char,
    pub value: MqgValue,
}

/// Takes the oldest event, or returns `MQG_NOTHING`. Events wait until they are taken, so take them all on each frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqg_next_event(game: *mut MqgGame, event: *mut MqgEvent) -> MqgStatus {
    // SAFETY: the game promises its pointers.
    unsafe {
        with(game, |running| {
            // A call that is refused must not cost an event.
            sized(event)?;
            if running.events.is_empty() {
                running.events = running.game.take_events().into();
            }
            let next = std::iter::from_fn(|| running.events.pop_front()).find_map(|one| spell(one, &mut running.lent));
            Ok(next.map(|next| put_sized(event, next)).transpose()?.map_or(MQG_NOTHING, |()| MQG_OK))
        })
    }
}

fn spell(event: Event, arena: &mut Arena) -> Option<MqgEvent> {
    let (kind, object, name, value) = match &event {
        Event::Started => (MQG_EVENT_STARTED, None, "", None),
        Event::Created(id) => (MQG_EVENT_CREATED, Some(*id), "", None),
        Event::Removed(id) => (MQG_EVENT_REMOVED, Some(*id), "", None),
        Event::Changed { object, property, by_logic } => {
            (if *by_logic { MQG_EVENT_CHANGED } else { MQG_EVENT_WRITTEN }, Some(*object), property.as_str(), None)
        }
        Event::Effect(one) => (MQG_EVENT_EFFECT, Some(one.node), one.name.as_str(), Some(one.details.clone())),
        Event::Problem(one) => (MQG_EVENT_PROBLEM, one.object, "", Some(one.message.as_str().into())),
        _ => return None,
    };
    let value = value.map_or_else(MqgValue::none, |value| MqgValue::of(&value, arena));
    Some(MqgEvent { size: 0, kind, object: MqgId::of(object), name: lend(name.as_bytes(), arena), value })
}
