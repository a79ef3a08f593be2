//! What the interpreter does for the node that is running.

use std::sync::Arc;

use maquette_model::{Blob, Handle, Id, Kind, Text, Value, splitmix};
use maquette_pack::names::effect;
use maquette_pack::{About, Message, Objects, Outcome, Runtime, Topic, Update, with_chunks};

use crate::flow::Work;
use crate::instance::Place;
use crate::spelling::{Quoted, Spelled};
use crate::tick::Task;
use crate::{Effect, Input, Scene};

/// More than this in one tick would bury the game that has to act on them.
const EFFECTS_A_TICK: usize = 10_000;
/// The most timers, or messages, that may be waiting. A loop that doubles them would soon take all the memory.
const WAITING: usize = 1_000_000;

pub(crate) struct Context<'a> {
    pub scene: &'a mut Scene,
    pub place: Place,
}

impl Context<'_> {
    fn node(&self) -> Id {
        self.scene.instances[self.place].node
    }

    /// Most reads and writes are of the owner, which needs no search.
    #[inline]
    fn handle(&self, object: Id) -> Option<Handle> {
        match self.scene.instances[self.place].owner {
            Some((owner, handle)) if owner == object => Some(handle),
            _ => self.scene.store.world.handle(object),
        }
    }
}

impl Runtime for Context<'_> {
    fn input(&mut self, input: usize) -> Option<Value> {
        let scene = &mut *self.scene;
        let inlet = scene.instances[self.place].inlets.get_mut(input)?;
        inlet.used = scene.ticks + 1;
        let Some(source) = inlet.source else { return Some(inlet.constant.clone()) };
        scene.refresh(source.place);
        let inlet = &scene.instances[self.place].inlets[input];
        match inlet.admit(&scene.instances.outlet(source).value) {
            Ok(value) => Some(value),
            Err(cause) => {
                let instead = inlet.constant.clone();
                self.problem(&cause);
                Some(instead)
            }
        }
    }

    fn number(&mut self, input: usize) -> Option<f64> {
        let scene = &mut *self.scene;
        let inlet = scene.instances[self.place].inlets.get_mut(input).filter(|one| one.kind == Some(Kind::Number))?;
        inlet.used = scene.ticks + 1;
        let (Some(source), (least, most)) = (inlet.source, inlet.range) else {
            return if let Value::Number(number) = inlet.constant { Some(number) } else { None };
        };
        scene.refresh(source.place);
        match scene.instances.outlet(source).value {
            Value::Number(number) => Some(number.max(least).min(most)),
            Value::Int(whole) => Some((whole as f64).max(least).min(most)),
            _ => None,
        }
    }

    fn output(&mut self, output: usize, value: Value) {
        let mut outlet = self.scene.instances[self.place].outlets.get_mut(output);
        match (outlet.as_mut().map(|outlet| &mut outlet.value), &value) {
            (Some(Value::Number(old)), &Value::Number(new)) if new.is_finite() => return *old = new,
            (Some(Value::Bool(old)), &Value::Bool(new)) => return *old = new,
            _ => {}
        }
        match (outlet, value.validate()) {
            (Some(outlet), Ok(())) => outlet.value = value,
            (Some(outlet), Err(cause)) => {
                let name = outlet.name;
                self.problem(&format!("its `{name}` came out wrong: {cause}"));
            }
            (None, _) => self.problem("its code sets an output that it does not have"),
        }
    }

    fn output_count(&self) -> usize {
        self.scene.instances[self.place].outlets.len()
    }

    fn fire(&mut self, output: usize) {
        let scene = &mut *self.scene;
        let instance = &mut scene.instances[self.place];
        let Some(outlet) = instance.outlets.get_mut(output) else {
            return self.problem("its code fires an output that it does not have");
        };
        outlet.used = scene.ticks + 1;
        scene.flow.stack.extend(outlet.targets.iter().copied().map(Work::Enter));
        if scene.options.trace {
            let (node, pin) = (instance.node, outlet.name);
            scene.trace(format_args!("fire {node} {}", Quoted(&pin)));
        }
    }

    fn resume(&mut self) {
        self.scene.flow.stack.push(Work::Resume(self.place));
    }

    fn after(&mut self, seconds: f64, tag: u32) {
        let scene = &mut *self.scene;
        if scene.schedule.timer_count() >= WAITING {
            return scene.halt_with(self.place, &format!("it began a wait while {WAITING} were running"));
        }
        scene.schedule.set_timer(scene.played, seconds, scene.instances.ticket(self.place), tag);
    }

    fn update(&mut self, update: Option<Update>) {
        self.scene.schedule.set_update(&mut self.scene.instances, self.place, update);
    }

    fn listen(&mut self, topic: Topic, on: bool) {
        self.scene.listen(self.place, topic, on);
    }

    fn get(&self, object: Id, property: &str) -> Option<Value> {
        self.scene.footings.note(object, property);
        let world = &self.scene.store.world;
        world.value(world.at(self.handle(object)?), property).cloned()
    }

    fn set(&mut self, object: Id, property: &str, value: Value) -> Outcome {
        let handle = self.handle(object).ok_or_else(|| format!("object {object} is not in the game"))?;
        self.scene.write(handle, property, value, true)
    }

    fn exists(&self, object: Id) -> bool {
        self.handle(object).is_some()
    }

    fn type_of(&self, object: Id) -> Option<Text> {
        self.scene.world().type_of(object)
    }

    fn store_chunks(&mut self, object: Id, property: &str, chunks: &Blob) -> Outcome {
        let handle = self.handle(object).ok_or_else(|| format!("object {object} is not in the game"))?;
        let scene = &mut *self.scene;
        let Some(Value::Blob(old)) = scene.get(object, property) else {
            return Err(format!("`{property}` of {} is no blob", scene.world().at(handle).describe()));
        };
        let changed = Value::Blob(with_chunks(old, chunks)?.into());
        if scene.store.set(handle, property, changed, true)? {
            let stored = Value::Blob(chunks.clone().into());
            scene.trace(format_args!("store {object} {} {}", Quoted(property), Spelled(&stored)));
        }
        Ok(())
    }

    fn ask(&mut self, object: Id, query: &str, arguments: &[(&str, Value)]) -> Outcome<Option<Value>> {
        self.scene.ask(object, query, arguments)
    }

    fn file(&self, asset: &str) -> Outcome<Option<Arc<[u8]>>> {
        self.scene.options.assets.read(asset)
    }

    fn parent(&self, object: Id) -> Option<Id> {
        self.scene.store.world.at(self.handle(object)?).parent
    }

    fn children(&self, object: Id) -> Vec<Id> {
        self.scene.store.world.children(Some(object)).map(|child| child.id).collect()
    }

    fn spawn(&mut self, original: Id) -> Option<Id> {
        let copy = self.scene.store.spawn(original).map_err(|cause| self.problem(&cause)).ok()?;
        self.scene.trace(format_args!("spawn {copy} {original}"));
        self.scene.urgent.push_back(Task::Load(copy));
        Some(copy)
    }

    fn remove(&mut self, object: Id) {
        self.scene.urgent.push_back(Task::Remove(object));
    }

    fn send(&mut self, to_scene: &str, mut message: Message) {
        let (node, scene) = (self.node(), &mut *self.scene);
        message.sender = message.sender.or(scene.instances[self.place].owner());
        if let Err(cause) = message.value.validate() {
            scene.report(node, &format!("its message cannot be sent: {cause}"));
        } else if scene.outbox.len() + scene.departing.len() >= WAITING {
            scene.halt_with(self.place, &format!("it sent a message while {WAITING} were waiting"));
        } else if to_scene.is_empty() || to_scene == scene.name {
            scene.outbox.push(message);
        } else if scene.neighbours.iter().any(|name| name == to_scene) {
            scene.departing.push((to_scene.into(), message));
        } else {
            scene.report(node, &format!("no scene called {to_scene:?} is running"));
        }
    }

    fn emit(&mut self, name: &str, details: Value) {
        let (node, scene) = (self.node(), &mut *self.scene);
        scene.effects_this_tick += 1;
        if scene.effects_this_tick > EFFECTS_A_TICK {
            return self.problem(&format!(
                "more than {EFFECTS_A_TICK} effects were asked for in a tick, so some were dropped"
            ));
        }
        scene.trace(format_args!("effect {node} {} {}", Quoted(name), Spelled(&details)));
        let flag = |name| details.entry(name) == Some(&Value::Bool(true));
        let own_input = match name {
            effect::PAUSE => Some(Input::Pause(flag("paused"))),
            effect::KEY => details.entry("key").and_then(Value::to).map(|name| Input::Key { name, down: flag("down") }),
            effect::USE => details
                .entry("object")
                .and_then(Value::to)
                .map(|object| Input::Use { object, user: scene.options.player }),
            effect::TEST_EXPECTS | effect::TEST_MET | effect::TEST_FAILED => {
                return scene.judge(self.place, name, &details);
            }
            _ => return scene.effects.push(Effect { name: name.into(), details, node }),
        };
        scene.own_inputs.extend(own_input);
    }

    fn random(&mut self) -> f64 {
        let bits = splitmix::mixed(self.scene.random);
        self.scene.random = self.scene.random.wrapping_add(splitmix::STEP);
        (bits >> 11) as f64 / (1_u64 << 53) as f64
    }

    fn problem(&mut self, message: &str) {
        self.scene.report(self.node(), message);
    }

    fn about(&self) -> About {
        let (scene, instance) = (&*self.scene, &self.scene.instances[self.place]);
        About {
            node: instance.node,
            graph: instance.graph,
            owner: instance.owner(),
            player: scene.player(),
            time: scene.time(),
        }
    }

    fn halt(&mut self) {
        self.scene.halt(self.place);
    }
}
