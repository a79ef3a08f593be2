//! The logic node that starts, stops and bursts an emitter, by noting on it when that happened.

use maquette_model::{Property, Value};
use maquette_pack::{NodeType, Outcome, Pin, Run, Wake};

use crate::EMITTER;
use crate::emitter::{BURSTS, EMITTING, Emitter, SWITCHES};

/// How many past bursts and switches an emitter remembers.
const REMEMBERED: usize = 64;

/// The nodes about particles.
pub fn pack() -> Vec<NodeType> {
    let node = NodeType::new("particles.control", "Particles")
        .category("Game")
        .icon("sparkle")
        .help("Starts or stops an emitter, or has it give one burst. Particles in flight live out their lives.")
        .input(Pin::flow("start").help("Turns its stream on"))
        .input(Pin::flow("stop").help("Turns its stream off"))
        .input(Pin::flow("burst").help("Gives one burst"))
        .input(Property::object("emitter").help("Empty for the object that this graph is in"))
        .output(Pin::flow("then"))
        .run(|run, wake| {
            let Wake::Flow(verb) = wake else { return Ok(()) };
            run.fire("then");
            control(run, verb)
        });
    vec![node]
}

fn control(run: &mut Run<'_>, verb: &str) -> Outcome {
    let object = run.object("emitter")?;
    if run.type_of(object).as_deref() != Some(EMITTER) {
        return Err(format!("{} is not a particle emitter", run.describe(object)));
    }
    let (emitter, now) = (Emitter::read(|name| run.get(object, name)), run.about().time);
    let with_now = |times: &[f64]| {
        let recent = &times[times.len().saturating_sub(REMEMBERED - 1)..];
        Value::list(recent.iter().copied().filter(|time| now - time <= emitter.life).chain([now]))
    };
    if verb == "burst" {
        run.set(object, BURSTS, with_now(&emitter.bursts))
    } else if emitter.emitting == (verb == "start") {
        Ok(())
    } else {
        run.set(object, SWITCHES, with_now(&emitter.switches))?;
        run.set(object, EMITTING, !emitter.emitting)
    }
}
