//! Who hears of what.

use std::collections::BTreeSet;

use maquette_model::{Id, Text};
use maquette_pack::{Address, Topic};

use crate::Scene;
use crate::instance::Place;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Channel {
    Contacts(Id),
    Use(Id),
    Clicks(Id),
    Keys,
    Everyone,
    Owner(Id),
    Named(Text),
    Test(Id),
}

impl Channel {
    pub(crate) fn to(address: &Address) -> Self {
        match address {
            Address::Everyone => Self::Everyone,
            Address::Object(id) => Self::Owner(*id),
            Address::Named(name) => Self::Named(name.clone()),
        }
    }

    fn is_inbox(&self) -> bool {
        matches!(self, Self::Everyone | Self::Owner(_) | Self::Named(_))
    }
}

#[derive(Default)]
pub(crate) struct Listeners(BTreeSet<(Channel, Place)>);

impl Listeners {
    pub(crate) fn of(&self, channel: Channel) -> impl Iterator<Item = Place> + use<'_> {
        self.0.range((channel.clone(), 0)..=(channel, Place::MAX)).map(|(_, place)| *place)
    }
}

impl Scene {
    pub(crate) fn listen(&mut self, place: Place, topic: Topic, on: bool) {
        let instance = &self.instances[place];
        let channels = match topic {
            Topic::Contacts(id) => vec![Channel::Contacts(id)],
            Topic::Use(id) => vec![Channel::Use(id)],
            Topic::Clicks(id) => vec![Channel::Clicks(id)],
            Topic::Keys => vec![Channel::Keys],
            Topic::Test => vec![Channel::Test(instance.graph)],
            Topic::Inbox => {
                let owner = instance.owner.map(|(_, handle)| self.store.world.at(handle));
                let named =
                    owner.filter(|owner| !owner.name().is_empty()).map(|owner| Channel::Named(owner.name().into()));
                [Some(Channel::Everyone), owner.map(|owner| Channel::Owner(owner.id)), named]
                    .into_iter()
                    .flatten()
                    .collect()
            }
        };
        self.stop_listening(place, |channel| {
            channels.contains(channel) || (topic == Topic::Inbox && channel.is_inbox())
        });
        if on {
            self.listeners.0.extend(channels.iter().map(|channel| (channel.clone(), place)));
            self.instances[place].channels.extend(channels);
        }
    }

    pub(crate) fn stop_listening(&mut self, place: Place, to: impl Fn(&Channel) -> bool) {
        for channel in self.instances[place].channels.extract_if(.., |channel| to(channel)) {
            self.listeners.0.remove(&(channel, place));
        }
    }
}
