//! The edits that panels and drops make, drawn from what types, components and nodes declare.

use maquette_game::pack::Pin;
use maquette_host::Result;
use maquette_model::{Id, Space, Value, component};

use super::coverage::used;
use super::episode::{Monkey, family};

impl Monkey {
    /// True unless it was refused.
    fn edit<T>(&self, what: String, action: impl FnOnce() -> Result<T>) -> bool {
        let before = self.moment();
        let done = self.attempt(what, action).is_ok();
        self.doubt_step(&before);
        done
    }

    pub fn create(&self) {
        let made = self.choose(self.host.types(), |one| &one.id).unwrap();
        let parent = self.object_where(|type_id| family(type_id) == family(&made.id)).filter(|_| self.dice.chance(0.7));
        let what = format!("create {} in {:?}", made.id, parent.map(|id| self.describe(id)));
        self.edit(what, || self.host.create(&made.id, parent, &[]).map(|id| self.host.select(&[id])));
    }

    pub fn set_property(&self) {
        let Some(id) = self.object() else { return self.create() };
        let record = self.host.document().world().require(id).unwrap().clone();
        let owners = self.host.type_of(&record).into_iter().chain(self.host.components_of(&record));
        let Some(owner) = self.dice.any(owners) else { return };
        let Some(property) = self.dice.any(&owner.properties).filter(|_| self.dice.chance(0.95)) else {
            // Besides a new one, it may be a custom property or an override.
            let old = self.dice.any(record.properties.iter()).filter(|_| self.dice.chance(0.5));
            let name = old.map_or_else(|| self.text(), |(name, _)| name.as_str().into());
            self.set(id, &name, Some(self.any_value()));
            return;
        };
        // Reading a computed one runs its type's code.
        let read = |name: &str| self.host.get(id, name, Space::Local).ok().flatten();
        owner.properties.iter().filter(|one| one.computed).for_each(|one| drop(read(&one.name)));
        let value = self.dice.chance(0.93).then(|| self.value(property, read(&property.name).as_ref()));
        if self.set(id, &property.name, value) && property.name.as_str() != "name" {
            used("property", &format!("{}:{}", owner.id, property.name));
        }
    }

    pub fn set(&self, id: Id, name: &str, value: Option<Value>) -> bool {
        let space = self.dice.one_of(&[Space::Local, Space::Local, Space::World]);
        let shown = value.as_ref().map_or("its default".into(), Value::to_string);
        let what = format!("set {name:?} of {} to {shown} in {space:?} space", self.describe(id));
        self.edit(what, || self.host.set(&[id], name, value, space))
    }

    pub fn toggle_component(&self) {
        let Some((id, part)) = self.object().zip(self.dice.any(self.host.components())) else { return };
        let (marker, adds) = (component::marker(&part.id), self.dice.chance(0.8));
        if self.set(id, &marker, adds.then_some(true.into())) && adds {
            used("component", &part.id);
            self.host.select(&[id]);
        }
    }

    pub fn reparent(&self) {
        let Some(id) = self.object() else { return };
        let parent = self.object().filter(|_| self.dice.chance(0.8));
        let sibling = self.dice.any(self.host.document().world().children(parent).map(|record| record.id));
        let what = format!("move {} into {:?}", self.describe(id), parent.map(|id| self.describe(id)));
        self.edit(what, || self.host.reparent(&[id], parent, sibling.filter(|_| self.dice.chance(0.5))));
    }

    /// Drops an asset on an object, or beside them all.
    pub fn drop_asset(&self) {
        let (asset, (view, size)) = (self.asset(""), self.view());
        let hit = self.host.pick(view.ray(size / 2.0, size), &|_| true).filter(|_| self.dice.chance(0.5));
        match hit {
            Some(hit) => {
                self.edit(format!("drop {asset} on {}", self.describe(hit.id)), || self.host.drop_on(&hit, &asset))
            }
            None => self.edit(format!("drop {asset}"), || {
                self.host.transact("Place", || self.host.present(self.host.create_from_asset(&asset, None)?))
            }),
        };
    }

    fn inputs<'a>(&self, pins: &'a [Pin]) -> Vec<(&'a str, Value)> {
        let some = pins.iter().filter(|_| self.dice.chance(0.7));
        some.map(|pin| (pin.name(), self.value(&pin.property, None))).collect()
    }

    /// Adds a node to a graph and wires it to those that are there, so that play has logic to run.
    pub fn wire(&self) {
        let catalogue = self.host.node_catalogue();
        let graph = || self.object_where(|type_id| type_id == "logic.graph");
        let Some(graph) = graph().or_else(|| self.run("logic.add_graph", &[]).ok().and_then(|()| graph())) else {
            return;
        };
        let made = self.dice.any(catalogue.nodes()).unwrap();
        for type_id in ["logic.on_start", made.id.as_str()].into_iter().skip(self.dice.below(3).min(1)) {
            self.run("logic.add_node", &[("graph", graph.into()), ("type", type_id.into())]).ok();
        }
        let Some(new) = self.host.selection().pop() else { return };
        for (name, value) in self.inputs(&made.inputs) {
            self.host.get(new, name, Space::Local).unwrap().inspect(|_| _ = self.set(new, name, Some(value)));
        }
        let world = self.host.document().world().clone();
        let pins = |id: Id, of_inputs: bool| {
            let pins = catalogue.pins(&world, id).map(|pins| if of_inputs { pins.inputs } else { pins.outputs });
            pins.into_iter().flatten().map(move |pin| (id, pin.name().to_owned()))
        };
        for to in [new, new, self.dice.any(world.children(Some(graph))).map_or(new, |record| record.id)] {
            let Some((_, input)) = self.dice.any(pins(to, true).take(self.dice.one_of(&[1, 9]))) else { continue };
            // Only from an earlier node: a loop is allowed a million steps, which takes seconds in a test's build.
            let earlier = world.children(Some(graph)).take_while(|node| node.id != to);
            let outputs = earlier.flat_map(|node| pins(node.id, false));
            let fitting =
                outputs.filter(|(from, output)| catalogue.check_wire(&world, *from, output, to, &input).is_ok());
            let Some((from, output)) = self.dice.any(fitting) else { continue };
            let ends =
                [("from", from.into()), ("from_pin", output.into()), ("to", to.into()), ("to_pin", input.into())];
            self.run("logic.connect", &ends).ok();
        }
    }

    pub fn query(&self) {
        let catalogue = self.host.node_catalogue();
        let query = self.dice.any(catalogue.queries()).unwrap();
        let Some(id) = self.object_where(|type_id| type_id == query.subject).or_else(|| self.object()) else { return };
        let arguments = self.inputs(&query.inputs);
        let what = format!("ask {} of {} with {}", query.id, self.describe(id), Value::map(arguments.clone()));
        self.attempt(what, || self.host.ask(id, &query.id, &arguments)).ok();
    }

    pub fn change_setting(&self) {
        let settings: Vec<_> = self.host.plugins().iter().flat_map(|plugin| self.host.settings_of(plugin)).collect();
        let setting = self.dice.any(settings).unwrap();
        let value = self.value(&setting, None);
        self.attempt(format!("setting {} to {value}", setting.name), || {
            self.host.set_setting(&setting.name, Some(&value))
        })
        .ok();
    }
}
