//! A running scene, as one node or actor sees it.

use std::sync::Arc;

use maquette_model::glam::{DAffine3, DQuat, DVec3, DVec4};
use maquette_model::{Blob, ChunkKey, Id, Pose, Text, Value, limits, names};

use crate::{Message, Outcome, Pin, Topic, Update};

/// Where and when a node is running.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct About {
    /// The node, or an actor's object.
    pub node: Id,
    /// The outermost graph, or an actor's object.
    pub graph: Id,
    /// The graph's parent, or an actor's object.
    pub owner: Option<Id>,
    /// The player's object.
    pub player: Option<Id>,
    /// Seconds played, without pauses.
    pub time: f64,
}

/// What an interpreter does for a node, with pins by their places. Nodes use it through [`Run`].
#[expect(missing_docs, reason = "each is the method of `Run` with the same name")]
pub trait Runtime {
    fn input(&mut self, input: usize) -> Option<Value>;
    /// A short cut to an input that is a number. `None` has `input` asked instead.
    fn number(&mut self, _input: usize) -> Option<f64> {
        None
    }
    fn output(&mut self, output: usize, value: Value);
    fn output_count(&self) -> usize;
    fn fire(&mut self, output: usize);
    fn resume(&mut self);
    fn after(&mut self, seconds: f64, tag: u32);
    fn update(&mut self, update: Option<Update>);
    fn listen(&mut self, topic: Topic, on: bool);
    fn get(&self, object: Id, property: &str) -> Option<Value>;
    fn set(&mut self, object: Id, property: &str, value: Value) -> Outcome;
    fn exists(&self, object: Id) -> bool;
    fn type_of(&self, object: Id) -> Option<Text>;
    fn chunks(&self, object: Id, property: &str, least: ChunkKey, most: ChunkKey, with_bytes: bool) -> Option<Blob> {
        crate::bulk::part_of(self.get(object, property), least, most, with_bytes)
    }
    /// An empty chunk removes its key.
    fn store_chunks(&mut self, object: Id, property: &str, chunks: &Blob) -> Outcome;
    fn ask(&mut self, object: Id, query: &str, arguments: &[(&str, Value)]) -> Outcome<Option<Value>>;
    fn file(&self, asset: &str) -> Outcome<Option<Arc<[u8]>>>;
    fn parent(&self, object: Id) -> Option<Id>;
    fn children(&self, object: Id) -> Vec<Id>;
    fn spawn(&mut self, original: Id) -> Option<Id>;
    fn remove(&mut self, object: Id);
    fn send(&mut self, scene: &str, message: Message);
    fn emit(&mut self, effect: &str, details: Value);
    fn random(&mut self) -> f64;
    fn problem(&mut self, message: &str);
    fn about(&self) -> About;
    /// Runs this node no more.
    fn halt(&mut self) {}
}

/// The scene during one call to a node or actor. For the same trace everywhere, take time and chance from here alone.
pub struct Run<'a> {
    pub(crate) runtime: &'a mut dyn Runtime,
    pub(crate) inputs: &'a [Pin],
    outputs: &'a [Pin],
}

impl<'a> Run<'a> {
    /// For an interpreter.
    #[doc(hidden)]
    #[inline]
    pub fn new(runtime: &'a mut dyn Runtime, inputs: &'a [Pin], outputs: &'a [Pin]) -> Self {
        Self { runtime, inputs, outputs }
    }

    /// The value of an input or setting, converted to the pin's kind and held to its range.
    #[inline]
    pub fn input(&mut self, name: &str) -> Value {
        self.place(self.inputs, name).and_then(|at| self.runtime.input(at)).unwrap_or(Value::Bool(false))
    }

    /// An input that is a number, whole or not.
    #[inline]
    pub fn number(&mut self, name: &str) -> f64 {
        let place = self.place(self.inputs, name);
        place.and_then(|at| self.runtime.number(at)).unwrap_or_else(|| self.other_number(name))
    }

    fn other_number(&mut self, name: &str) -> f64 {
        match self.input(name) {
            Value::Number(number) => number,
            Value::Int(whole) => whole as f64,
            _ => self.misread(name),
        }
    }

    /// An input that is a whole number.
    #[inline]
    pub fn int(&mut self, name: &str) -> i64 {
        self.typed(name)
    }

    /// An input that is yes or no.
    #[inline]
    pub fn flag(&mut self, name: &str) -> bool {
        self.typed(name)
    }

    /// An input that is a vector.
    #[inline]
    pub fn vector(&mut self, name: &str) -> DVec3 {
        self.typed(name)
    }

    /// An input that is a rotation.
    #[inline]
    pub fn rotation(&mut self, name: &str) -> DQuat {
        self.typed(name)
    }

    /// An input that is text or an asset.
    pub fn text(&mut self, name: &str) -> Text {
        match self.input(name) {
            Value::Text(text) | Value::Asset(text) => text,
            _ => self.misread(name),
        }
    }

    /// An object input, which must name an object that is in the game.
    pub fn object(&mut self, name: &str) -> Outcome<Id> {
        self.optional(name)?.ok_or_else(|| format!("its `{name}` is empty: choose an object"))
    }

    /// The same, but it may be empty.
    pub fn optional(&mut self, name: &str) -> Outcome<Option<Id>> {
        match self.input(name).to::<Id>() {
            Some(id) if !self.exists(id) => Err(format!("its `{name}` is {id}, which is not in the game")),
            id => Ok(id),
        }
    }

    /// Sets an output, which keeps the value.
    #[inline]
    pub fn output(&mut self, name: &str, value: impl Into<Value>) {
        if let Some(at) = self.place(self.outputs, name) {
            self.runtime.output(at, value.into());
        }
    }

    /// Sends flow from an output once this call returns. Each firing finishes before the next begins.
    #[inline]
    pub fn fire(&mut self, name: &str) {
        if let Some(at) = self.place(self.outputs, name) {
            self.runtime.fire(at);
        }
    }

    /// The same by the output's place, for outputs that repeat.
    pub fn fire_nth(&mut self, output: usize) {
        self.runtime.fire(output);
    }

    /// How many outputs this node has, with repeats.
    pub fn output_count(&self) -> usize {
        self.runtime.output_count()
    }

    /// Asks for [`Wake::Resume`](crate::Wake::Resume) once all that was fired so far has finished.
    pub fn resume(&mut self) {
        self.runtime.resume();
    }

    /// Asks for [`Wake::Timer`](crate::Wake::Timer) with `tag` after some seconds of play.
    pub fn after(&mut self, seconds: f64, tag: u32) {
        self.runtime.after(seconds, tag);
    }

    /// Replaces the update handler, or ends it.
    pub fn update(&mut self, update: Option<Update>) {
        self.runtime.update(update);
    }

    /// Starts listening, or stops.
    pub fn listen(&mut self, topic: Topic, on: bool) {
        self.runtime.listen(topic, on);
    }

    /// A property of any object.
    #[inline]
    pub fn get(&self, object: Id, property: &str) -> Option<Value> {
        self.runtime.get(object, property)
    }

    /// Sets a property, converted to the kind that it has, or adds it.
    #[inline]
    pub fn set(&mut self, object: Id, property: &str, value: impl Into<Value>) -> Outcome {
        self.runtime.set(object, property, value.into())
    }

    /// Whether an object is in the game.
    pub fn exists(&self, object: Id) -> bool {
        self.runtime.exists(object)
    }

    /// The id of an object's type.
    pub fn type_of(&self, object: Id) -> Option<Text> {
        self.runtime.type_of(object)
    }

    /// Asks a [query](crate::NodeType::query) about an object. `None` if nothing answers, or there is nothing to say.
    pub fn ask(&mut self, object: Id, query: &str, arguments: &[(&str, Value)]) -> Outcome<Option<Value>> {
        self.runtime.ask(object, query, arguments)
    }

    /// All of a file that the scene names, or `None` if there is no such file. It is read afresh each time.
    pub fn file(&self, asset: &str) -> Outcome<Option<Arc<[u8]>>> {
        self.runtime.file(asset)
    }

    /// An object's parent.
    pub fn parent(&self, object: Id) -> Option<Id> {
        self.runtime.parent(object)
    }

    /// An object's children, in order.
    pub fn children(&self, object: Id) -> Vec<Id> {
        self.runtime.children(object)
    }

    /// Copies an object as the scene has it, with all inside it, to the root. The runtime reports a failure.
    pub fn spawn(&mut self, original: Id) -> Option<Id> {
        self.runtime.spawn(original)
    }

    /// Removes an object and all inside it, once the current flow has finished.
    pub fn remove(&mut self, object: Id) {
        self.runtime.remove(object);
    }

    /// Sends a message in the running scene called `scene`, or in this one if that is empty.
    pub fn send(&mut self, scene: &str, message: Message) {
        self.runtime.send(scene, message);
    }

    /// Asks the game for something. [`names::effect`](crate::names::effect) has the usual names.
    pub fn emit<const N: usize>(&mut self, effect: &str, details: [(&str, Value); N]) {
        self.runtime.emit(effect, Value::map(details));
    }

    /// The next number of the run's seeded sequence, from 0 up to but not including 1.
    pub fn random(&mut self) -> f64 {
        self.runtime.random()
    }

    /// Tells the designer what is wrong with this node, as returning an error does.
    pub fn problem(&mut self, message: &str) {
        self.runtime.problem(message);
    }

    /// Where and when this is running.
    #[inline]
    pub fn about(&self) -> About {
        self.runtime.about()
    }

    /// How a message refers to an object.
    pub fn describe(&self, object: Id) -> String {
        match self.get(object, names::NAME) {
            Some(Value::Text(name)) if !name.is_empty() => format!("{name:?}"),
            _ => format!("object {object}"),
        }
    }

    /// The object, then its parent, and so on up to the root.
    pub fn lineage(&self, object: Option<Id>) -> impl Iterator<Item = Id> {
        std::iter::successors(object, |&id| self.parent(id)).take(limits::TREE_DEPTH)
    }

    /// An object's pose in its parent.
    pub fn pose(&self, object: Id) -> Pose {
        let vector = |name| self.get(object, name).and_then(|value| value.to());
        let rotation =
            self.get(object, names::ROTATION).and_then(|value| DVec4::from(value.to::<DQuat>()?).try_normalize());
        Pose {
            position: vector(names::POSITION).unwrap_or(DVec3::ZERO),
            rotation: rotation.map_or(DQuat::IDENTITY, DQuat::from_vec4),
            scale: vector(names::SCALE).unwrap_or(DVec3::ONE),
        }
    }

    /// The matrix from an object's own space to the scene's.
    pub fn world_from_local(&self, object: Option<Id>) -> DAffine3 {
        self.lineage(object).fold(DAffine3::IDENTITY, |inner, id| self.pose(id).to_affine() * inner)
    }

    /// An object's pose in the scene.
    pub fn world_pose(&self, object: Id) -> Pose {
        let local = self.pose(object);
        match self.parent(object) {
            None => local,
            parent => Pose::from_affine(self.world_from_local(parent) * local.to_affine(), local).tidied(),
        }
    }

    /// Puts an object at a point in the scene, and turns it if a rotation is given.
    pub fn place_in_world(&mut self, object: Id, position: DVec3, rotation: Option<DQuat>) -> Outcome {
        let parent = self.parent(object);
        let local = self.world_from_local(parent).inverse().transform_point3(position);
        self.set(object, names::POSITION, local)?;
        let Some(rotation) = rotation else { return Ok(()) };
        let around = parent.map_or(DQuat::IDENTITY, |parent| self.world_pose(parent).rotation);
        self.set(object, names::ROTATION, around.inverse() * rotation)
    }

    #[inline]
    fn typed<T: Default + for<'v> TryFrom<&'v Value>>(&mut self, name: &str) -> T {
        self.input(name).to().unwrap_or_else(|| self.misread(name))
    }

    #[cold]
    fn misread<T: Default>(&mut self, name: &str) -> T {
        self.problem(&format!("its code reads `{name}` as the wrong kind of value"));
        T::default()
    }

    #[inline(always)]
    fn place(&mut self, pins: &[Pin], name: &str) -> Option<usize> {
        // Written out, so that it is inlined and the name's length is a constant.
        for (at, pin) in pins.iter().enumerate() {
            if pin.property.name.is(name) {
                return Some(at);
            }
        }
        self.no_pin(name)
    }

    #[cold]
    fn no_pin(&mut self, name: &str) -> Option<usize> {
        self.problem(&format!("its code uses a pin `{name}`, which it does not declare"));
        None
    }
}
