//! Builds small scenes for the tests and the benchmark.

use std::sync::Arc;

use maquette_model::glam::DVec3;
use maquette_model::{Id, IdSource, Op, Order, Record, Value, World};
use maquette_runtime::pack::{Catalogue, NodeType, names};
use maquette_runtime::{Options, Scene};

/// Properties, as `name: value`.
#[macro_export]
macro_rules! with {
    ($($name:ident: $value:expr),* $(,)?) => {
        &[$((stringify!($name), maquette_model::Value::from($value))),*]
    };
}

pub struct Level {
    pub world: World,
    /// Where nodes and wires go.
    pub graph: Id,
    /// Nodes and actors besides the stock ones.
    pub extra: Vec<NodeType>,
    pub ids: IdSource,
}

impl Level {
    pub fn new() -> Self {
        let mut ids = IdSource::seeded(1);
        let mut level = Self { world: World::default(), graph: ids.fresh(), extra: Vec::new(), ids };
        level.begin(names::GRAPH, None);
        level
    }

    pub fn add(&mut self, type_id: &str, parent: Option<Id>, properties: &[(&str, Value)]) -> Id {
        let (id, order) = (self.ids.fresh(), Order::nth(self.world.len()));
        let record =
            Record { parent, order, properties: properties.iter().cloned().collect(), ..Record::new(id, type_id) };
        self.world.apply(Op::Create(Box::new(record))).unwrap();
        id
    }

    /// Adds a graph, a subgraph or a test, for the nodes that follow.
    pub fn begin(&mut self, type_id: &str, owner: Option<Id>) -> Id {
        self.graph = self.add(type_id, owner, with! { name: "Logic" });
        self.graph
    }

    pub fn thing(&mut self, name: &str, position: [f64; 3]) -> Id {
        self.add("core.mesh", None, with! { name: name, position: DVec3::from(position) })
    }

    /// A stock node by its short name, or any other by its id.
    pub fn node(&mut self, name: &str, properties: &[(&str, Value)]) -> Id {
        let type_id = if name.contains('.') { name.into() } else { format!("logic.{name}") };
        self.add(&type_id, Some(self.graph), properties)
    }

    pub fn wire(&mut self, from: Id, from_pin: &str, to: Id, to_pin: &str) -> Id {
        self.add(names::WIRE, Some(self.graph), with! { from: from, from_pin: from_pin, to: to, to_pin: to_pin })
    }

    /// Adds a node whose `in` follows an output.
    pub fn after(&mut self, from: Id, pin: &str, name: &str, properties: &[(&str, Value)]) -> Id {
        let node = self.node(name, properties);
        self.wire(from, pin, node, "in");
        node
    }

    pub fn catalogue(&self) -> Arc<Catalogue> {
        Arc::new(Catalogue::new(maquette_nodes::stock().into_iter().chain(self.extra.clone())).unwrap())
    }

    pub fn start(&self, options: Options) -> Scene {
        Scene::new(&self.world, self.catalogue(), options)
    }
}
