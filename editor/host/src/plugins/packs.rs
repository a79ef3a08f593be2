//! The nodes, actors and queries that plugins add to logic, and `mq.pack/1`.

#![allow(unsafe_code)]

use std::io;
use std::sync::Arc;

use maquette_abi::*;
use maquette_marshal::{Arena, FromAbi, Lend, blank, put_value, text};
use maquette_model::{Id, Key, Property, Record, Value, World};
use maquette_pack::{Asker, Assets, Behaviour, Catalogue, NodeType, Role, abi};

use super::registry::{Hook, Registry, add_once};
use crate::{Error, Host, ObjectType, Plugin, Result, table};

table! {
    pub(crate) static TABLE: MqPackTable {
        fn node_types(call, sink: MqNodeTypeSink) {
            let catalogue = call.host()?.node_catalogue();
            for node_type in catalogue.nodes().iter().chain(catalogue.actors()).chain(catalogue.queries()) {
                let arena = &mut Arena::default();
                sink.put.inspect(|put| put(sink.user, &abi::describe(node_type, arena)));
            }
            Ok(true)
        }
        fn ask(call, object: MqId, query: MqText, arguments: *const MqValue, sink: MqValueSink) {
            let (query, map) = (text(query)?, Option::<Value>::from_abi(&arguments)?);
            let Some(object) = Id::new(object.run, object.serial) else { return Ok(false) };
            let answer = call.host()?.ask(object, query, &abi::arguments_in(map.as_ref())?)?;
            Ok(answer.map(|answer| put_value(sink, &answer)).is_some())
        }
    }
}

impl Host {
    /// The nodes and actors of every running plugin, to run a scene with.
    pub fn node_catalogue(&self) -> Arc<Catalogue> {
        let registry = self.registry.borrow();
        let running = registry.nodes.iter().filter(|one| one.plugin.is_running()).map(|one| one.abi.clone());
        Arc::new(Catalogue::new(running).expect("each was validated, and has a type whose id the registry found free"))
    }

    /// The inputs of no fixed kind that a node has values for, which its type cannot declare. Each has the kind of
    /// its value, and comes with the names of the inputs before it.
    pub(crate) fn loose_inputs(&self, world: &World, node: &Record) -> Vec<(Vec<Key>, Property)> {
        let Some(declared) = self.type_of(node).filter(|one| one.hidden) else { return Vec::new() };
        let loose = |name: &str| node.properties.get(name).filter(|_| declared.property(name).is_none());
        if node.properties.iter().all(|(name, _)| loose(&name).is_none()) {
            return Vec::new();
        }
        let registry = self.registry.borrow();
        let own = registry.nodes.iter().find(|one| one.abi.is_node() && node.type_id.is(&one.id));
        let pins = own.and_then(|own| Catalogue::new([own.abi.clone()]).ok()?.pins(world, node.id));
        let inputs = pins.map(|pins| pins.inputs).unwrap_or_default();
        let carrying = inputs.iter().enumerate().filter(|(_, pin)| !pin.is_flow());
        carrying
            .filter_map(|(place, pin)| {
                let property = Property::new(pin.name(), loose(pin.name())?.kind().blank()).help(&pin.property.help);
                let earlier = inputs[..place].iter().map(|pin| pin.property.name);
                Some((earlier.chain([maquette_model::names::NAME.into()]).collect(), property))
            })
            .collect()
    }

    /// Asks a query about an object of the open scene. `None` if nothing answers, or there is nothing to say.
    pub fn ask(&self, object: Id, query: &str, arguments: &[(&str, Value)]) -> Result<Option<Value>> {
        let (registry, document) = (self.registry.borrow(), self.document());
        let running = registry.nodes.iter().filter(|one| one.abi.role == Role::Query && one.plugin.is_running());
        let (player, time) = self.with_scene(|scene| (scene.player(), scene.time())).unwrap_or_default();
        let (queries, assets) = (running.map(|one| &one.abi).collect(), &self.assets_for_packs());
        let asker = Asker { world: document.world(), queries, assets, player, time };
        asker.ask(object, query, arguments).map_err(Error::refused)
    }

    /// Reads the files that the open scene names.
    pub(crate) fn assets_for_packs(&self) -> Assets {
        let (folder, project) = (self.folder(), self.project_folder());
        Assets::new(move |asset| {
            let path = crate::paths::find(&folder, project.as_deref(), asset).filter(|path| path.exists());
            let bytes = crate::files::read_bytes(&path.ok_or(io::ErrorKind::NotFound)?);
            bytes.map_err(|error| io::Error::other(error.to_string()))
        })
    }
}

/// Adds a pack's types to what a plugin is registering.
pub(crate) fn add(registry: &mut Registry, plugin: &Arc<Plugin>, types: Vec<NodeType>) -> Result {
    for node_type in types {
        node_type.validate().map_err(Error::refused)?;
        if node_type.is_node() {
            add_once(&mut registry.types, object_type(plugin, &node_type)?)?;
        }
        registry.nodes.push(Hook { plugin: plugin.clone(), id: node_type.id.clone(), abi: blamed(plugin, node_type) });
    }
    Ok(())
}

/// The type that a node has as an object. Nodes are made in graphs, so it has no Create command.
fn object_type(plugin: &Arc<Plugin>, node_type: &NodeType) -> Result<ObjectType> {
    let (arena, properties) = (&mut Arena::default(), node_type.properties());
    let lent: Vec<MqProperty> = properties.iter().map(|property| property.lend(arena)).collect();
    // SAFETY: `MqType` is a sized struct, and all that this one borrows outlasts the call.
    unsafe {
        let abi = MqType {
            flags: MQ_TYPE_HIDDEN,
            id: node_type.id.lend(arena),
            label: node_type.label.lend(arena),
            help: node_type.help.lend(arena),
            icon: node_type.icon.lend(arena),
            properties: lent.as_ptr(),
            property_count: lent.len(),
            ..blank()
        };
        ObjectType::new(plugin.clone(), abi, false)
    }
}

/// The same type, whose crashes are put down to its plugin. A panic stops the plugin, and so all its nodes.
fn blamed(plugin: &Arc<Plugin>, mut node_type: NodeType) -> NodeType {
    let (plugin, Some(make)) = (plugin.clone(), node_type.make.clone()) else { return node_type };
    let make = move || -> Behaviour {
        let (plugin, mut behaviour) = (plugin.clone(), make());
        Box::new(move |run, wake| {
            plugin.require_running().map_err(|error| error.to_string())?;
            plugin.note.blame(|| behaviour(run, wake)).inspect_err(|cause| {
                if cause == abi::PANICKED {
                    plugin.stop("it panicked in a logic node".into());
                }
            })
        })
    };
    node_type.make = Some(Arc::new(make));
    node_type
}
