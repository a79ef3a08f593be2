//! Judges a level test. It passes once every expectation in its graph has been reached and met.

use std::collections::BTreeMap;
use std::fmt;

use maquette_model::{Id, Text, Value, World};
use maquette_pack::names::{self, effect};

use crate::instance::Place;
use crate::{Options, Scene};

/// The seconds that a test has, unless it says otherwise.
const TIME_LIMIT: f64 = 30.0;

/// Why a level test failed.
#[derive(Clone, PartialEq, Debug)]
#[non_exhaustive]
pub struct Failure {
    /// The expectation, or the node with a problem.
    pub node: Option<Id>,
    /// What was expected, such as `"Gate" has open = true within 5 s`.
    pub expectation: String,
    /// Seconds played.
    pub time: f64,
    /// What there was instead.
    pub found: String,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected that {}, but at {:.2} s found: {}", self.expectation, self.time, self.found)
    }
}

impl std::error::Error for Failure {}

/// The level tests in a scene, in the order of its tree.
pub fn level_tests(world: &World) -> Vec<Id> {
    world.descendants(None).filter(|record| &*record.type_id == names::TEST).map(|record| record.id).collect()
}

impl Options {
    /// The options that run one level test, with its seed.
    pub fn for_test(world: &World, test: Id) -> Self {
        let seed = world.record(test).and_then(|record| world.value(record, names::SEED)?.to::<i64>());
        Self { seed: seed.unwrap_or_default() as u64, test: Some(test), ..Self::default() }
    }
}

struct Expectation {
    node: Id,
    text: Text,
    /// What there is instead, until it is met.
    found: Option<Text>,
}

pub(crate) struct Trial {
    test: Id,
    time_limit: f64,
    /// The seconds of its longest replay, which it has on top of its limit.
    pub replayed: f64,
    has_begun: bool,
    expectations: BTreeMap<Place, Expectation>,
    verdict: Option<Result<(), Failure>>,
}

impl Trial {
    pub(crate) fn new(world: &World, test: Id) -> Self {
        let limit = world.record(test).and_then(|record| world.value(record, names::TIME_LIMIT));
        let limit = limit.and_then(|limit| maquette_pack::convert(limit, maquette_model::Kind::Number)?.to());
        Self {
            test,
            time_limit: limit.unwrap_or(TIME_LIMIT),
            replayed: 0.0,
            has_begun: false,
            expectations: BTreeMap::new(),
            verdict: None,
        }
    }

    /// The test, the first time only.
    pub(crate) fn begin(&mut self) -> Option<Id> {
        (!std::mem::replace(&mut self.has_begun, true)).then_some(self.test)
    }
}

impl Scene {
    /// How the level test went: `None` until it is over, and in a run that is no test.
    pub fn verdict(&self) -> Option<Result<(), Failure>> {
        self.trial.as_ref()?.verdict.clone()
    }

    /// Takes one of the test effects.
    pub(crate) fn judge(&mut self, place: Place, name: &str, details: &Value) {
        let text = |name| details.entry(name).and_then(Value::to::<Text>).unwrap_or_default();
        let (node, graph) = (self.instances[place].node, self.instances[place].graph);
        let (expectation, found) = (text("expectation"), text("found"));
        match (name, &mut self.trial) {
            (effect::TEST_FAILED, None) => {
                self.report(node, &format!("expected that {expectation}, but found: {found}"))
            }
            (effect::TEST_FAILED, Some(_)) => self.fail(Some(node), &expectation, &found),
            (_, Some(trial)) if trial.test == graph => {
                let found = (name == effect::TEST_EXPECTS).then_some(found);
                trial.expectations.insert(place, Expectation { node, text: expectation, found });
            }
            _ => {}
        }
    }

    /// Fails the test, if one is running.
    pub(crate) fn fail(&mut self, node: Option<Id>, expectation: &str, found: &str) {
        let time = self.time();
        if let Some(trial) = &mut self.trial {
            trial.verdict.get_or_insert_with(|| {
                Err(Failure { node, expectation: expectation.into(), time, found: found.into() })
            });
        }
    }

    /// Ends the test if it is over, at the end of a tick.
    pub(crate) fn conclude(&mut self) {
        // Paused ticks count, or a test that pauses the game would never end.
        let elapsed = self.ticks as f64 / f64::from(crate::TICK_RATE);
        let Some(trial) = self.trial.as_mut().filter(|trial| trial.verdict.is_none()) else { return };
        let (test, limit) = (trial.test, trial.time_limit);
        match trial.expectations.values().find_map(|one| Some((one.node, one.text.clone(), one.found.clone()?))) {
            None if trial.expectations.is_empty() => {
                self.fail(Some(test), "the test expects something", "no expectation in it")
            }
            None => trial.verdict = Some(Ok(())),
            Some((node, text, found)) if elapsed > limit + trial.replayed => {
                self.fail(Some(node), &text, &format!("{found} when the test's limit of {limit} s ran out"));
            }
            Some(_) => {}
        }
    }
}
