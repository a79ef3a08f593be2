//! One tick, as a machine that a breakpoint can stop anywhere: inputs, timers, updates, and then messages.

use std::sync::Arc;

use maquette_model::{Id, Text};
use maquette_pack::{Address, Message, Wake, names};

use crate::instance::Ticket;
use crate::listeners::Channel;
use crate::recording::Line;
use crate::{Input, Scene};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Phase {
    Between,
    Inputs,
    Timers,
    Updates,
    Messages,
}

/// A wake that owns what it carries.
#[derive(Clone)]
pub(crate) enum Event {
    Plain(Wake<'static>),
    Key(Text, bool),
    Message(Arc<Message>),
}

pub(crate) enum Task {
    Wake(Ticket, Event),
    /// Starts the graphs and actors of a spawned object.
    Load(Id),
    /// Tells those who need to know, and then deletes.
    Remove(Id),
    Delete(Id),
}

impl Scene {
    /// Runs one tick, or as far as a breakpoint. It does nothing while the scene is [stopped](Self::stopped_at).
    pub fn tick(&mut self) {
        if self.flow.stopped_at.is_some() {
            return;
        }
        self.ticks += 1;
        self.tick_is_paused = self.is_paused;
        self.played += u64::from(!self.is_paused);
        (self.effects_this_tick, self.store.spawned_this_tick) = (0, 0);
        self.gather_inputs();
        self.phase = Phase::Inputs;
        self.work();
    }

    /// Goes on from a breakpoint to the next, or to the end of the tick.
    pub fn resume(&mut self) {
        if self.flow.stopped_at.take().is_some() {
            self.work();
        }
    }

    /// Goes on to the next node, or to the end of the tick. Between ticks, it begins one.
    pub fn step(&mut self) {
        self.flow.is_stepping = true;
        if self.flow.stopped_at.is_some() {
            self.resume()
        } else {
            self.tick()
        }
        self.flow.is_stepping = false;
    }

    fn gather_inputs(&mut self) {
        let mut outside = std::mem::take(&mut self.inputs);
        let mut has_finished = false;
        if let Some(replay) = &mut self.replay {
            has_finished = replay.advance(&mut outside);
        }
        if self.options.record {
            self.recording.inputs.extend(outside.iter().map(|input| (self.ticks, input.clone())));
        }
        self.arriving.extend(outside.into_iter().chain(self.own_inputs.drain(..)));
        if let Some(replay) = self.replay.take_if(|_| has_finished) {
            self.own_inputs.extend(replay.releases());
            // Outside a test nothing waits for this, and the replay's trace has to match the recorded run's.
            self.outbox
                .extend(self.trial.as_ref().map(|_| Message::new(names::REPLAY_FINISHED, true, Address::Everyone)));
        }
    }

    pub(crate) fn work(&mut self) {
        while self.flow.stopped_at.is_none() {
            if !self.flow.stack.is_empty() {
                self.run_flow();
            } else if let Some(task) = self.urgent.pop_front() {
                self.perform(task);
            } else {
                self.flow.steps_before = self.flow.steps;
                match self.agenda.pop_front() {
                    Some(task) => self.perform(task),
                    None if self.phase == Phase::Between => return,
                    None => self.advance(),
                }
            }
        }
    }

    fn perform(&mut self, task: Task) {
        match task {
            Task::Wake(ticket, event) => match (self.instances.redeem(ticket), event) {
                (None, _) => {}
                (Some(place), Event::Plain(Wake::Start)) if self.options.editable => self.start_editable(place),
                (Some(place), Event::Plain(wake)) => self.wake(place, wake),
                (Some(place), Event::Key(name, down)) => self.wake(place, Wake::Key { name: &name, down }),
                (Some(place), Event::Message(message)) => self.wake(place, Wake::Message(&message)),
            },
            Task::Load(root) => {
                let starts = self.load(&self.store.subtree(root));
                self.hurry(starts);
            }
            Task::Remove(root) => {
                let farewells = self.farewells(root);
                self.hurry(farewells);
            }
            Task::Delete(root) => self.delete(root),
        }
    }

    /// Puts tasks before all others.
    fn hurry(&mut self, tasks: Vec<Task>) {
        tasks.into_iter().rev().for_each(|task| self.urgent.push_front(task));
    }

    /// Finds the next thing to do, now that all before it has finished.
    fn advance(&mut self) {
        match self.phase {
            Phase::Between => {}
            Phase::Inputs => match self.arriving.pop_front() {
                Some(input) => self.take(input),
                None => {
                    self.schedule.begin_timers();
                    self.phase = Phase::Timers;
                }
            },
            Phase::Timers => match (!self.tick_is_paused).then(|| self.schedule.next_timer(self.played)).flatten() {
                Some((ticket, tag)) => self.perform(Task::Wake(ticket, Event::Plain(Wake::Timer(tag)))),
                None => match self.trial.as_mut().and_then(|trial| trial.begin()) {
                    Some(test) => self.announce(Channel::Test(test), &Event::Plain(Wake::Test)),
                    None => {
                        self.schedule.begin_updates(&self.instances);
                        self.phase = Phase::Updates;
                    }
                },
            },
            Phase::Updates => self.run_updates(),
            Phase::Messages => match self.delivering.pop_front() {
                Some(message) => {
                    self.trace(format_args!("{}", Line::Message(&message)));
                    self.announce(Channel::to(&message.to), &Event::Message(Arc::new(message)));
                }
                None => {
                    self.conclude();
                    self.phase = Phase::Between;
                }
            },
        }
    }

    /// Runs handlers until one leaves work behind it.
    fn run_updates(&mut self) {
        while let Some((place, seconds)) = self.schedule.next_update(&self.instances, self.tick_is_paused) {
            self.flow.steps_before = self.flow.steps;
            self.wake(place, Wake::Update(seconds));
            if !self.flow.stack.is_empty() || !self.urgent.is_empty() {
                return;
            }
        }
        self.delivering.extend(self.outbox.drain(..));
        self.phase = Phase::Messages;
    }

    fn take(&mut self, input: Input) {
        if !matches!(input, Input::Set { .. } | Input::Message(_) | Input::Remove(_)) {
            self.trace(format_args!("{}", Line::Input(&input)));
        }
        let world = &self.store.world;
        match input {
            Input::Key { name, down } => {
                let held = Text::from(name.to_lowercase());
                if if down { self.keys.insert(held) } else { self.keys.remove(&held) } {
                    self.announce(Channel::Keys, &Event::Key(name, down));
                }
            }
            Input::Axis { name, value } => drop(self.axes.insert(name, value)),
            Input::Enter { trigger, other } => {
                if world.contains(trigger) && world.contains(other) && self.contacts.insert((trigger, other)) {
                    self.agenda.extend(self.bubble(trigger, Channel::Contacts, Wake::Enter { trigger, other }));
                }
            }
            Input::Leave { trigger, other } => {
                if self.contacts.remove(&(trigger, other)) {
                    self.agenda.extend(self.bubble(trigger, Channel::Contacts, Wake::Leave { trigger, other }));
                }
            }
            Input::Use { object, user } => {
                self.agenda.extend(self.bubble(object, Channel::Use, Wake::Use { object, user }))
            }
            Input::Click(object) => self.announce(Channel::Clicks(object), &Event::Plain(Wake::Click(object))),
            // The game cannot know yet of an object that logic has just removed.
            Input::Set { object, .. } if !world.contains(object) => {}
            Input::Set { object, property, value } => {
                if let Err(cause) = self.write_from_outside(object, &property, value) {
                    self.report(object, &cause);
                }
            }
            Input::Remove(object) => self.urgent.push_back(Task::Remove(object)),
            Input::Message(message) => self.outbox.push(message),
            Input::Pause(paused) => self.is_paused = paused,
        }
    }

    fn announce(&mut self, channel: Channel, event: &Event) {
        let tickets = self.listeners.of(channel).map(|place| self.instances.ticket(place));
        self.agenda.extend(tickets.map(|ticket| Task::Wake(ticket, event.clone())));
    }

    /// Wakes for those who listen to an object, and then to each object that it is inside.
    pub(crate) fn bubble(&self, object: Id, channel: fn(Id) -> Channel, wake: Wake<'static>) -> Vec<Task> {
        let places = self.store.world.lineage(Some(object)).flat_map(|record| self.listeners.of(channel(record.id)));
        places.map(|place| Task::Wake(self.instances.ticket(place), Event::Plain(wake))).collect()
    }
}
