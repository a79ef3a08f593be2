//! Asking a query about an object. The editor, nodes and games all come here, so they get the same answer.

use std::sync::Arc;

use maquette_model::{Blob, Id, Text, Value, World};

use crate::{About, Assets, Message, NodeType, Outcome, Pin, Run, Runtime, Topic, Update, Wake, convert, in_words};

/// How many queries may be waiting on one another. One that asks itself would overflow the stack.
const DEPTH: usize = 16;

/// A scene, and the queries that can be asked about its objects.
pub struct Asker<'a> {
    /// The objects.
    pub world: &'a World,
    /// Of those with one name, the first whose subject fits the object answers.
    pub queries: Vec<&'a NodeType>,
    /// Its files.
    pub assets: &'a Assets,
    /// The player's object, in play.
    pub player: Option<Id>,
    /// Seconds played.
    pub time: f64,
}

impl Asker<'_> {
    /// The answer, or `None` if the object has gone, nothing answers for it, or there is nothing to say.
    pub fn ask(&self, object: Id, query: &str, arguments: &[(&str, Value)]) -> Outcome<Option<Value>> {
        self.ask_within(0, object, query, arguments)
    }

    fn ask_within(&self, depth: usize, object: Id, name: &str, given: &[(&str, Value)]) -> Outcome<Option<Value>> {
        let Some(record) = self.world.record(object) else { return Ok(None) };
        let fits = |subject: &str| {
            subject.is_empty() || *record.type_id == *subject || self.world.value(record, subject).is_some()
        };
        let query = self.queries.iter().find(|query| query.id == name && fits(&query.subject));
        let Some((query, make)) = query.and_then(|query| Some((query, query.make.as_ref()?))) else { return Ok(None) };
        let blamed = |cause: String| format!("the query `{name}` about {}: {cause}", record.describe());
        if depth == DEPTH {
            return Err(blamed(format!("it is the last of {DEPTH} queries that each ask another")));
        }
        let arguments = arguments(&query.inputs, given).map_err(blamed)?;
        let mut asked = Asked { asker: self, depth, object, arguments, answer: None, problem: None };
        let outcome = make()(&mut Run::new(&mut asked, &query.inputs, &query.outputs), Wake::Compute);
        let failure = asked.problem.or(outcome.err());
        failure.map_or(Ok(asked.answer), |cause| Err(if depth == 0 { blamed(cause) } else { cause }))
    }
}

/// A value for each pin: the one given, converted and held to its range, or its default.
fn arguments(pins: &[Pin], given: &[(&str, Value)]) -> Outcome<Vec<Value>> {
    let mut values: Vec<Value> = pins.iter().map(|pin| pin.property.default.clone()).collect();
    for (name, value) in given {
        let Some(at) = pins.iter().position(|pin| pin.name() == *name) else {
            let known: Vec<String> = pins.iter().map(|pin| format!("`{}`", pin.name())).collect();
            let known = if known.is_empty() { "none".into() } else { known.join(", ") };
            return Err(format!("it has no argument `{name}`. It takes {known}"));
        };
        value.validate().map_err(|cause| format!("its `{name}`: {cause}"))?;
        let (kind, (least, most)) = (pins[at].kind().unwrap_or(value.kind()), pins[at].property.range);
        values[at] = match convert(value, kind) {
            Some(Value::Number(number)) => Value::Number(number.max(least).min(most)),
            Some(Value::Int(whole)) => Value::Int(whole.max(least as i64).min(most as i64)),
            Some(value) => value,
            None => return Err(format!("its `{name}` needs {}, but got {}", in_words(kind), in_words(value.kind()))),
        };
    }
    Ok(values)
}

/// What a query runs against.
struct Asked<'a> {
    asker: &'a Asker<'a>,
    depth: usize,
    object: Id,
    arguments: Vec<Value>,
    answer: Option<Value>,
    problem: Option<String>,
}

const READ_ONLY: &str = "a query may only read";

macro_rules! refused {
    ($(fn $name:ident($($kind:ty),*) $(-> $result:ty = $value:expr)?;)*) => {$(
        fn $name(&mut self $(, _: $kind)*) $(-> $result)? {
            self.problem(concat!("its code calls `", stringify!($name), "`, but a query may only read"));
            $($value)?
        }
    )*};
}

impl Runtime for Asked<'_> {
    refused! {
        fn fire(usize);
        fn resume();
        fn after(f64, u32);
        fn update(Option<Update>);
        fn listen(Topic, bool);
        fn set(Id, &str, Value) -> Outcome = Err(READ_ONLY.into());
        fn store_chunks(Id, &str, &Blob) -> Outcome = Err(READ_ONLY.into());
        fn spawn(Id) -> Option<Id> = None;
        fn remove(Id);
        fn send(&str, Message);
        fn emit(&str, Value);
        fn random() -> f64 = 0.0;
    }

    fn input(&mut self, input: usize) -> Option<Value> {
        self.arguments.get(input).cloned()
    }

    fn output(&mut self, output: usize, value: Value) {
        match value.validate() {
            Ok(()) if output == 0 => self.answer = Some(value),
            Ok(()) => self.problem("its code sets an output other than its answer"),
            Err(cause) => self.problem(&format!("its answer came out wrong: {cause}")),
        }
    }

    fn output_count(&self) -> usize {
        1
    }

    fn get(&self, object: Id, property: &str) -> Option<Value> {
        self.asker.world.value(self.asker.world.record(object)?, property).cloned()
    }

    fn exists(&self, object: Id) -> bool {
        self.asker.world.contains(object)
    }

    fn type_of(&self, object: Id) -> Option<Text> {
        crate::Objects::type_of(self.asker.world, object)
    }

    fn file(&self, asset: &str) -> Outcome<Option<Arc<[u8]>>> {
        self.asker.assets.read(asset)
    }

    fn parent(&self, object: Id) -> Option<Id> {
        self.asker.world.record(object)?.parent
    }

    fn children(&self, object: Id) -> Vec<Id> {
        self.asker.world.children(Some(object)).map(|child| child.id).collect()
    }

    fn ask(&mut self, object: Id, query: &str, arguments: &[(&str, Value)]) -> Outcome<Option<Value>> {
        self.asker.ask_within(self.depth + 1, object, query, arguments)
    }

    fn problem(&mut self, message: &str) {
        self.problem.get_or_insert_with(|| message.into());
    }

    fn about(&self) -> About {
        let Asker { player, time, .. } = *self.asker;
        About { node: self.object, graph: self.object, owner: Some(self.object), player, time }
    }
}
