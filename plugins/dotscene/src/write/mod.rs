//! Writes a scene as dotScene, with the meshes and materials that OGRE needs beside it.

mod attached;
mod data;
mod material;
mod mesh;
mod resources;

use std::collections::{HashMap, HashSet};
use std::io::Write;

use maquette_sdk::model::export::{Object, Scene};
use maquette_sdk::model::visual::{Light, LightKind};
use maquette_sdk::prelude::*;
use maquette_sdk::{Export, Warnings};

use crate::inheritance::{agrees, inherit};
use crate::kept;
use crate::xml::{self, Element};

/// The order in which OGRE's DTD wants an element's children. Any other comes last.
const ORDER: [&str; 29] = [
    "position",
    "rotation",
    "scale",
    "lookTarget",
    "trackTarget",
    "colourDiffuse",
    "colourSpecular",
    "lightRange",
    "lightAttenuation",
    "clipping",
    "nodes",
    "externals",
    "environment",
    "terrainGroup",
    "userData",
    "animations",
    "node",
    "entity",
    "light",
    "camera",
    "particleSystem",
    "billboardSet",
    "plane",
    "fog",
    "skyBox",
    "skyDome",
    "skyPlane",
    "colourAmbient",
    "colourBackground",
];

pub fn export(out: Export<'_>) -> Result {
    let (scene, mut warnings) = (out.scene()?, Warnings::default());
    let mesh_files = resources::write(out, &scene, &mut warnings)?;
    let mut writing = Writing { scene: &scene, mesh_files, warnings, taken: HashSet::new(), next: HashMap::new() };
    let holder = (0..scene.objects.len()).find(|&index| stands_for_scene(&scene, index));

    let mut text =
        String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<scene formatVersion=\"1.1\">\n  <nodes>\n");
    // For each open node: its object, where OGRE will put it, and what follows its children.
    let mut open: Vec<(u32, Pose, String)> = Vec::new();
    for (object, index) in scene.objects.iter().zip(0..).filter(|(_, index)| Some(*index as usize) != holder) {
        while let Some((.., end)) = open.pop_if(|(one, ..)| Some(*one) != object.parent) {
            text.push_str(&end);
        }
        let in_ogre = inherit(open.last().map_or(Pose::IDENTITY, |(_, pose, _)| *pose), object.pose());
        let (node, depth, mut end) = (writing.node(object, in_ogre), open.len() + 2, String::new());
        node.open(&mut text, depth);
        text.push_str(">\n");
        for child in &node.children {
            child.write(if rank(&child.name) <= rank("node") { &mut text } else { &mut end }, depth + 1);
        }
        open.push((index, in_ogre, end + &xml::indent(depth) + "</node>\n"));
        out.output().write_all(std::mem::take(&mut text).as_bytes())?;
    }
    text.extend(open.into_iter().rev().map(|(.., end)| end));
    text.push_str("  </nodes>\n");
    writing.surroundings(holder.map(|index| &scene.objects[index])).iter().for_each(|one| one.write(&mut text, 1));
    out.output().write_all((text + "</scene>\n").as_bytes())?;
    writing.warnings.finish().iter().for_each(|warning| out.warn(warning));
    Ok(())
}

struct Writing<'a> {
    scene: &'a Scene,
    /// For each of the scene's models. Empty for one that has nothing to draw.
    mesh_files: Vec<String>,
    warnings: Warnings,
    /// OGRE refuses two nodes, or two entities, with one name.
    taken: HashSet<(&'static str, String)>,
    /// The number to try next after a name that is taken.
    next: HashMap<(&'static str, String), usize>,
}

impl Writing<'_> {
    /// All of an object's node but its children's nodes.
    fn node(&mut self, object: &Object, in_ogre: Pose) -> Element {
        let mut node = self.named("node", object.record.name(), object);
        let user_data = self.user_data(object, node.get("name"));
        node.children = pose(object.pose());
        node.children.push(user_data);
        node.children.extend(self.kept(object, kept::IN_NODE));
        for (element, object_from_it) in self.attachments(object) {
            let own = Pose::from_affine(object_from_it, Pose::IDENTITY).tidied();
            if element.name == "entity" && !agrees(inherit(in_ogre, own), object.world_from_object * object_from_it) {
                let what = "is turned inside something unevenly scaled, which OGRE cannot show, so its shape differs";
                self.warnings.add(format!("{} {what}", object.record.describe()));
            }
            node.children.push(match own == Pose::IDENTITY {
                true => element,
                false => Element { children: pose(own).into_iter().chain([element]).collect(), ..Element::new("node") },
            });
        }
        sorted(node)
    }

    /// What follows the nodes.
    fn surroundings(&mut self, holder: Option<&Object>) -> Vec<Element> {
        let (mut scene, mut environment) = (Element::new("scene"), Element::new("environment"));
        for object in &self.scene.objects {
            scene.children.extend(self.kept(object, kept::IN_SCENE));
            environment.children.extend(self.kept(object, kept::IN_ENVIRONMENT));
            for light in &object.lights {
                let (name, even, level) = match light.kind {
                    LightKind::Ambient { below } => ("colourAmbient", [below; 2], light.intensity),
                    LightKind::Sky { horizon, below } => ("colourBackground", [horizon, below], 1.0),
                    _ => continue,
                };
                if even != [light.colour; 2] {
                    self.warnings.add("OGRE has one ambient colour and one background colour: those overhead are used");
                }
                match environment.child(&[name]) {
                    Some(_) => self.warnings.add("OGRE has one environment, so only the scene's first is used"),
                    None => environment.children.push(colour(name, Colour(light.colour.0.map(|one| one * level)))),
                }
            }
        }
        scene.children.extend(Some(sorted(environment)).filter(|one| !one.children.is_empty()));
        scene.children.extend(holder.map(|object| self.user_data(object, None)));
        sorted(scene).children
    }

    /// An element with a name that no other of its sort has.
    fn named(&mut self, sort: &'static str, wanted: &str, object: &Object) -> Element {
        let wanted = self.holdable(if wanted.is_empty() { &object.record.type_id } else { wanted }, object);
        let mut name = wanted.clone();
        while !self.taken.insert((sort, name.clone())) {
            let number = self.next.entry((sort, wanted.clone())).or_insert(1);
            *number += 1;
            name = format!("{wanted} ({number})");
            self.warnings
                .add(format!("OGRE needs unique names, so repeats are numbered; {} has the real one", kept::OUR_NAME));
        }
        Element::new(sort).with("name", name)
    }

    /// The text as it will be read back.
    fn holdable(&mut self, text: &str, object: &Object) -> String {
        if text.chars().all(maquette_quoting::fits_xml) {
            return text.into();
        }
        self.warnings
            .add(format!("{}: XML cannot hold its control characters, so each is U+FFFD", object.record.describe()));
        text.replace(|one| !maquette_quoting::fits_xml(one), "\u{fffd}")
    }

    /// Elements that the reader left in a property.
    fn kept(&mut self, object: &Object, property: &str) -> Vec<Element> {
        let Some(text) = object.record.properties.get(property).and_then(Value::as_str) else { return Vec::new() };
        xml::parse(text).unwrap_or_else(|error| {
            self.warnings.add(format!("{}: {property} is left out: {error}", object.record.describe()));
            Vec::new()
        })
    }
}

/// Whether an object is nothing but the environment or the scene's user data, and so needs no node.
fn stands_for_scene(scene: &Scene, index: usize) -> bool {
    let object = &scene.objects[index];
    let has_children = scene.objects.get(index + 1).is_some_and(|next| next.parent == Some(index as u32));
    let is_bare = !has_children && object.placements.is_empty() && object.cameras.is_empty();
    let is_marked = !object.lights.is_empty() || object.record.properties.get(kept::IN_SCENE).is_some();
    object.parent.is_none() && is_bare && is_marked && !object.lights.iter().any(is_lamp)
}

fn is_lamp(light: &Light) -> bool {
    !matches!(light.kind, LightKind::Ambient { .. } | LightKind::Sky { .. })
}

fn pose(pose: Pose) -> Vec<Element> {
    vec![
        Element::new("position").with_numbers(["x", "y", "z"], pose.position.into()),
        Element::new("rotation").with_numbers(["qx", "qy", "qz", "qw"], pose.rotation.into()),
        Element::new("scale").with_numbers(["x", "y", "z"], pose.scale.into()),
    ]
}

fn colour(name: &str, Colour([red, green, blue, _]): Colour) -> Element {
    Element::new(name).with_numbers(["r", "g", "b"], [red, green, blue])
}

fn rank(name: &str) -> usize {
    ORDER.iter().position(|one| *one == name).unwrap_or(ORDER.len())
}

fn sorted(mut element: Element) -> Element {
    element.children.sort_by_key(|child| rank(&child.name));
    element
}
