//! Wakes, topics and messages in their C forms.

use maquette_abi::*;
use maquette_marshal::{Arena, FromAbi, Lend, Misuse, blank, sized, text};
use maquette_model::{Id, Text, Value};

use crate::{Address, Message, Pin, Topic, Wake};

pub(super) fn optional(id: MqId) -> Option<Id> {
    Id::new(id.run, id.serial)
}

pub(super) fn lend_id(id: impl Into<Option<Id>>) -> MqId {
    id.into().lend(&mut Arena::default())
}

pub(super) fn lend_text(text: &str) -> MqText {
    text.lend(&mut Arena::default())
}

pub(super) fn lend_wake(wake: Wake<'_>, inputs: &[Pin], arena: &mut Arena) -> MqWake {
    // SAFETY: it is one of the ABI's sized structs.
    let blank: MqWake = unsafe { blank() };
    let plain = |cause| MqWake { cause, ..blank };
    let pair =
        |cause, object, other: Option<Id>| MqWake { object: lend_id(object), other: lend_id(other), ..plain(cause) };
    match wake {
        Wake::Start => plain(MQ_CAUSE_START),
        Wake::Compute => plain(MQ_CAUSE_COMPUTE),
        Wake::Flow(name) => {
            let index = inputs.iter().position(|pin| pin.name() == name).unwrap_or_default() as u32;
            MqWake { index, ..plain(MQ_CAUSE_FLOW) }
        }
        Wake::Update(seconds) => MqWake { seconds, ..plain(MQ_CAUSE_UPDATE) },
        Wake::Timer(index) => MqWake { index, ..plain(MQ_CAUSE_TIMER) },
        Wake::Resume => plain(MQ_CAUSE_RESUME),
        Wake::Remove => plain(MQ_CAUSE_REMOVE),
        Wake::Enter { trigger, other } => pair(MQ_CAUSE_ENTER, trigger, Some(other)),
        Wake::Leave { trigger, other } => pair(MQ_CAUSE_LEAVE, trigger, Some(other)),
        Wake::Use { object, user } => pair(MQ_CAUSE_USE, object, user),
        Wake::Key { name, down } => MqWake { name: lend_text(name), index: down.into(), ..plain(MQ_CAUSE_KEY) },
        Wake::Click(object) => pair(MQ_CAUSE_CLICK, object, None),
        Wake::Message(message) => {
            let message = lend_message(message, arena);
            MqWake { message: arena.keep(vec![message]).0, ..plain(MQ_CAUSE_MESSAGE) }
        }
        Wake::Test => plain(MQ_CAUSE_TEST),
    }
}

/// `None` for a cause that is newer than this code. A message is left in `message`.
///
/// # Safety
///
/// The pointers in `abi` must be valid for `'a`.
pub(super) unsafe fn read_wake<'a>(
    abi: &MqWake,
    inputs: &[Pin],
    message: &'a mut Option<Message>,
) -> Result<Option<Wake<'a>>, Misuse> {
    let required = |id| optional(id).ok_or(Misuse("a wake lacks its object"));
    Ok(Some(match abi.cause {
        MQ_CAUSE_START => Wake::Start,
        MQ_CAUSE_COMPUTE => Wake::Compute,
        MQ_CAUSE_FLOW => Wake::Flow(inputs.get(abi.index as usize).ok_or(Misuse("there is no such input"))?.name()),
        MQ_CAUSE_UPDATE => Wake::Update(abi.seconds),
        MQ_CAUSE_TIMER => Wake::Timer(abi.index),
        MQ_CAUSE_RESUME => Wake::Resume,
        MQ_CAUSE_REMOVE => Wake::Remove,
        MQ_CAUSE_ENTER => Wake::Enter { trigger: required(abi.object)?, other: required(abi.other)? },
        MQ_CAUSE_LEAVE => Wake::Leave { trigger: required(abi.object)?, other: required(abi.other)? },
        MQ_CAUSE_USE => Wake::Use { object: required(abi.object)?, user: optional(abi.other) },
        // SAFETY: promised by the caller.
        MQ_CAUSE_KEY => Wake::Key { name: unsafe { text(abi.name) }?, down: abi.index != 0 },
        MQ_CAUSE_CLICK => Wake::Click(required(abi.object)?),
        // SAFETY: as above.
        MQ_CAUSE_MESSAGE => Wake::Message(message.insert(unsafe { read_message(abi.message) }?)),
        MQ_CAUSE_TEST => Wake::Test,
        _ => return Ok(None),
    }))
}

pub(super) fn lend_message(message: &Message, arena: &mut Arena) -> MqMessage {
    let (object, named) = match &message.to {
        Address::Everyone => (None, ""),
        Address::Object(id) => (Some(*id), ""),
        Address::Named(name) => (None, name.as_str()),
    };
    MqMessage {
        size: size_of::<MqMessage>() as u32,
        name: lend_text(&message.name),
        value: message.value.lend(arena),
        sender: lend_id(message.sender),
        object: lend_id(object),
        named: lend_text(named),
    }
}

/// # Safety
///
/// Unless it is null, `abi` and all that it points at must be valid.
pub(super) unsafe fn read_message(abi: *const MqMessage) -> Result<Message, Misuse> {
    // SAFETY: promised by the caller.
    unsafe {
        let abi = sized(abi)?;
        let to = match (optional(abi.object), text(abi.named)?) {
            (Some(id), _) => Address::Object(id),
            (None, "") => Address::Everyone,
            (None, name) => Address::Named(name.into()),
        };
        let value = Option::from_abi(&(&raw const abi.value))?.unwrap_or(Value::Number(0.0));
        Ok(Message { name: Text::from_abi(&abi.name)?, value, sender: optional(abi.sender), to })
    }
}

pub(super) fn lend_topic(topic: Topic) -> (MqTopic, MqId) {
    let (topic, object) = match topic {
        Topic::Contacts(id) => (MQ_TOPIC_CONTACTS, Some(id)),
        Topic::Use(id) => (MQ_TOPIC_USE, Some(id)),
        Topic::Clicks(id) => (MQ_TOPIC_CLICKS, Some(id)),
        Topic::Keys => (MQ_TOPIC_KEYS, None),
        Topic::Inbox => (MQ_TOPIC_INBOX, None),
        Topic::Test => (MQ_TOPIC_TEST, None),
    };
    (topic, lend_id(object))
}

pub(super) fn read_topic(topic: MqTopic, object: MqId) -> Result<Topic, Misuse> {
    let object = || optional(object).ok_or(Misuse("this topic needs an object"));
    Ok(match topic {
        MQ_TOPIC_CONTACTS => Topic::Contacts(object()?),
        MQ_TOPIC_USE => Topic::Use(object()?),
        MQ_TOPIC_CLICKS => Topic::Clicks(object()?),
        MQ_TOPIC_KEYS => Topic::Keys,
        MQ_TOPIC_INBOX => Topic::Inbox,
        MQ_TOPIC_TEST => Topic::Test,
        _ => return Err(Misuse("there is no such topic")),
    })
}
