//! Runs nodes: flow from a stack of work, and computed values from a stack of their own, so nothing recurses.

use foldhash::HashSet;
use maquette_model::{Id, Value};
use maquette_pack::{Run, Wake, names};

use crate::Scene;
use crate::context::Context;
use crate::instance::{Instance, Place, Socket};

#[derive(Clone, Copy)]
pub(crate) enum Work {
    Enter(Socket),
    Resume(Place),
}

impl Work {
    fn place(self) -> Place {
        match self {
            Self::Enter(Socket { place, .. }) | Self::Resume(place) => place,
        }
    }
}

#[derive(Default)]
pub(crate) struct Flow {
    /// The next is last.
    pub stack: Vec<Work>,
    /// Nodes being computed, each with how many of its inputs are ready.
    computing: Vec<(Place, usize)>,
    /// Goes up by two for each wake. See `Instance::stamp`.
    stamp: u64,
    /// Nodes run in all, and how many had been when this event began.
    pub steps: u64,
    pub steps_before: u64,
    pub stopped_at: Option<Id>,
    pub is_stepping: bool,
    /// The work on top of the stack is what it stopped at, and is not to stop again.
    has_stopped_here: bool,
}

impl Scene {
    /// Runs a node or actor because of an event, and leaves what it fires on the stack.
    #[inline]
    pub(crate) fn wake(&mut self, place: Place, wake: Wake<'_>) {
        self.flow.stamp += 2;
        self.call(place, |_| wake);
        let wants_stop = self.flow.is_stepping || (self.options.breakpoints && self.instances[place].breakpoint);
        if wants_stop && !self.flow.stack.is_empty() {
            self.flow.stopped_at = Some(self.instances[place].node);
        }
    }

    /// Works until the stack is empty, or a breakpoint is met.
    pub(crate) fn run_flow(&mut self) {
        while let Some(work) = self.flow.stack.pop() {
            if (self.options.breakpoints || self.flow.is_stepping) && self.stops_before(work) {
                self.flow.stack.push(work);
                return;
            }
            if self.flow.steps - self.flow.steps_before >= self.options.step_budget.into() {
                return self.end_endless_loop(work);
            }
            self.flow.stamp += 2;
            match work {
                Work::Enter(socket) => self.call(socket.place, |pins| Wake::Flow(pins[socket.pin as usize].name())),
                Work::Resume(place) => self.call(place, |_| Wake::Resume),
            }
        }
    }

    #[inline]
    fn call<'w>(&mut self, place: Place, wake: impl FnOnce(&[maquette_pack::Pin]) -> Wake<'w>) {
        let Some(mut body) = self.instances[place].body.take() else { return };
        let (depth, pins) = (self.flow.stack.len(), &*body.pins);
        self.flow.steps += 1;
        let context = &mut Context { scene: self, place };
        if let Err(cause) = (body.behaviour)(&mut Run::new(context, &pins.inputs, &pins.outputs), wake(&pins.inputs)) {
            self.report(self.instances[place].node, &cause);
        }
        self.flow.stack[depth..].reverse();
        let instance = &mut self.instances[place];
        if !instance.is_halted {
            instance.body = Some(body);
        }
    }

    /// Brings a computed node's outputs up to date, once for each wake.
    #[inline]
    pub(crate) fn refresh(&mut self, place: Place) {
        let instance = &self.instances[place];
        if instance.is_computed && instance.stamp < self.flow.stamp {
            self.compute(place);
        }
    }

    /// Computes what `last` needs before it, so that no node's inputs lead back here.
    fn compute(&mut self, last: Place) {
        let stamp = self.flow.stamp;
        self.instances[last].stamp = stamp;
        let mut next = Some((last, 0));
        while let Some((place, ready)) = next {
            let inlets = self.instances[place].inlets.iter().enumerate().skip(ready);
            let mut sources = inlets.filter_map(|(at, inlet)| Some((at, inlet.source?.place)));
            let is_wanted = |source: &Instance| source.is_computed && source.stamp <= stamp;
            next = match sources.find(|&(_, source)| is_wanted(&self.instances[source])) {
                None => {
                    self.call(place, |_| Wake::Compute);
                    self.instances[place].stamp = stamp + 1;
                    self.flow.computing.pop()
                }
                Some((at, needed)) if self.instances[needed].stamp == stamp => {
                    let cause = "its value depends on itself. Keep it in a variable instead";
                    self.report(self.instances[needed].node, cause);
                    Some((place, at + 1))
                }
                Some((at, needed)) => {
                    self.instances[needed].stamp = stamp;
                    self.flow.computing.push((place, at + 1));
                    Some((needed, 0))
                }
            };
        }
    }

    fn stops_before(&mut self, work: Work) -> bool {
        if std::mem::take(&mut self.flow.has_stopped_here) {
            return false;
        }
        let Work::Enter(Socket { place, .. }) = work else { return false };
        let found = match self.flow.is_stepping || self.instances[place].breakpoint {
            true => Some(place),
            false if self.has_computed_breakpoint => self.computed_breakpoint(place),
            false => None,
        };
        let is_marked = |&&call: &&Id| self.get(call, names::BREAKPOINT) == Some(&Value::Bool(true));
        let call = self.instances[place].calls.iter().find(is_marked).copied();
        self.flow.stopped_at = call.or(found.map(|place| self.instances[place].node));
        self.flow.has_stopped_here = self.flow.stopped_at.is_some();
        self.flow.has_stopped_here
    }

    /// A node with a breakpoint among those that are computed for this one.
    fn computed_breakpoint(&self, place: Place) -> Option<Place> {
        let sources = |place: Place| self.instances[place].inlets.iter().filter_map(|inlet| Some(inlet.source?.place));
        let computed = |place| sources(place).filter(|&source| self.instances[source].is_computed);
        search(place, computed, |found| self.instances[found].breakpoint)
    }

    /// Halts the node that keeps the flow going, which may not be the one that was about to run.
    #[cold]
    fn end_endless_loop(&mut self, next: Work) {
        let onward =
            |place: Place| self.instances[place].outlets.iter().flat_map(|out| &out.targets).map(|to| to.place);
        let mut tried = HashSet::default();
        let loops = |work: &Work| match *work {
            Work::Resume(_) => true,
            Work::Enter(Socket { place, .. }) => {
                tried.insert(place) && search(place, onward, |to| to == place).is_some()
            }
        };
        let culprit = [next].into_iter().chain(self.flow.stack.drain(..).rev()).find(loops).unwrap_or(next).place();
        let budget = self.options.step_budget;
        self.halt_with(culprit, &format!("it is in a loop that had not ended after {budget} steps"));
        self.flow.steps_before = self.flow.steps;
    }

    pub(crate) fn halt_with(&mut self, place: Place, cause: &str) {
        self.report(self.instances[place].node, &format!("{cause}, so it will not run again"));
        self.halt(place);
    }

    /// Runs an instance no more. Its outputs keep their values.
    pub(crate) fn halt(&mut self, place: Place) {
        self.schedule.set_update(&mut self.instances, place, None);
        self.stop_listening(place, |_| true);
        let instance = &mut self.instances[place];
        (instance.body, instance.is_halted) = (None, true);
    }
}

/// The first wanted place that one or more hops from `start` reach.
fn search<I: Iterator<Item = Place>>(
    start: Place,
    hops: impl Fn(Place) -> I,
    is_wanted: impl Fn(Place) -> bool,
) -> Option<Place> {
    let (mut seen, mut waiting) = (HashSet::default(), vec![start]);
    while let Some(place) = waiting.pop() {
        for next in hops(place).filter(|&next| seen.insert(next)) {
            if is_wanted(next) {
                return Some(next);
            }
            waiting.push(next);
        }
    }
    None
}
