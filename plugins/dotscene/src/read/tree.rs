//! The scene, its environment and its nodes.

use maquette_sdk::prelude::*;

use super::attached::ATTACHED;
use super::data::DATA;
use super::spelling::{POSE, decimal};
use super::{Draft, Reading};
use crate::kept;
use crate::xml::{Element, excerpt};

impl<'a> Reading<'a> {
    pub(super) fn scene(&mut self, scene: &'a Element) -> Result {
        if let Some(axis) = scene.get("upAxis").filter(|axis| !axis.eq_ignore_ascii_case("y")) {
            self.warn(scene, format!("has upAxis={:?}, which is ignored, as it is by OGRE", excerpt(axis)));
        }
        if scene.get("unitsPerMeter").and_then(decimal).is_some_and(|units| units != 1.0) {
            self.warn(scene, "has unitsPerMeter, which is ignored, as it is by OGRE: a unit is taken for a metre");
        }
        let environment = scene.child(&["environment"]);
        for child in scene.children.iter().chain(environment.iter().flat_map(|one| &one.children)) {
            match child.name.as_str() {
                "nodes" => self.nodes(child)?,
                "node" => self.walk(vec![(child, None)])?,
                "light" | "camera" => {
                    let draft = self.attachment(child)?;
                    self.add(draft, None);
                }
                _ => {}
            }
        }
        self.environment(scene, environment)
    }

    /// One object holds all that belongs to no node.
    fn environment(&mut self, scene: &'a Element, environment: Option<&'a Element>) -> Result {
        let mut draft = Draft { name: "Scene", ..Draft::new(scene, "core.group") };
        let placed = ["nodes", "node", "light", "camera"];
        if let Some(from) = environment {
            let (ambient, background) = (self.colour(from, "colourAmbient")?, self.colour(from, "colourBackground")?);
            if ambient.or(background).is_some() {
                draft = Draft { name: "Environment", ..Draft::new(from, "core.environment") };
                // OGRE has one colour for all directions, and both are black unless a file gives them.
                let [(ambient, level), (background, _)] =
                    [ambient, background].map(|one| one.unwrap_or((Colour::hex(0), 1.0)));
                ["ambient_colour", "bounce_colour"].into_iter().for_each(|name| draft.set(name, ambient));
                draft.set("ambient_level", level);
                ["sky_colour", "horizon_colour", "ground_colour"]
                    .into_iter()
                    .for_each(|name| draft.set(name, background));
            }
            self.keep(
                &mut draft,
                kept::IN_ENVIRONMENT,
                from,
                &[&placed[..], &["colourAmbient", "colourBackground"]].concat(),
            );
        }
        self.keep(&mut draft, kept::IN_SCENE, scene, &[&placed[..], &DATA, &["environment"]].concat());
        self.user_data(&mut draft, scene);
        if !draft.properties.is_empty() {
            if draft.type_id == "core.group" && draft.properties.get(kept::IN_SCENE).is_none() {
                draft.set(kept::IN_SCENE, "");
            }
            self.add(draft, None);
        }
        Ok(())
    }

    fn nodes(&mut self, nodes: &'a Element) -> Result {
        let pose = self.pose(nodes)?;
        let whole = Draft { name: "Nodes", pose, ..Draft::new(nodes, "core.group") };
        let parent = (pose != Pose::IDENTITY).then(|| self.add(whole, None));
        for child in nodes.children.iter().filter(|child| !POSE.contains(&child.name.as_str())) {
            if child.name == "node" {
                self.walk(vec![(child, parent)])?;
            } else if ATTACHED.contains(&child.name.as_str()) {
                let draft = self.attachment(child)?;
                self.add(draft, parent);
            } else {
                self.warn(child, "does not belong in <nodes>, so it is left out");
            }
        }
        Ok(())
    }

    /// With a stack of its own, since the tree may be deeper than a thread's.
    fn walk(&mut self, mut waiting: Vec<(&'a Element, Option<usize>)>) -> Result {
        while let Some((node, parent)) = waiting.pop() {
            let index = self.node(node, parent)?;
            let inner = node.children.iter().rev().filter(|child| child.name == "node");
            waiting.extend(inner.map(|child| (child, Some(index))));
        }
        Ok(())
    }

    fn node(&mut self, node: &'a Element, parent: Option<usize>) -> Result<usize> {
        let attached = node.children.iter().filter(|child| ATTACHED.contains(&child.name.as_str()));
        let mut parts = attached.map(|child| self.attachment(child)).collect::<Result<Vec<_>>>()?;
        // The first stands for the node, unless it has a place of its own. The others go under it.
        let mut draft = match parts.first() {
            Some(first) if first.pose == Pose::IDENTITY && first.look.is_none() => parts.remove(0),
            _ => Draft::new(node, "core.group"),
        };
        if let Some(name) = node.get("name").filter(|name| !name.is_empty()) {
            // Our writer numbers the repeats of each sort apart.
            let is_repeat = is_ours(node) && unnumbered(draft.name) == unnumbered(name);
            if !draft.name.is_empty() && !is_repeat {
                draft.set_unless(kept::NAME, draft.name, name);
            }
            draft.name = name;
        }
        (draft.from, draft.pose, draft.look) = (node, self.pose(node)?, self.look(node)?);
        self.keep(&mut draft, kept::IN_NODE, node, &[&POSE[..], &ATTACHED, &DATA, &["node", "lookTarget"]].concat());
        self.user_data(&mut draft, node);
        let index = self.add(draft, parent);
        for part in parts {
            self.add(part, Some(index));
        }
        Ok(index)
    }

    /// Puts the children that the editor has no use for in a property, to be written back.
    pub(super) fn keep(&mut self, draft: &mut Draft<'_>, property: &str, from: &Element, understood: &[&str]) {
        draft.set_unless(property, from.rest(understood).as_str(), "");
        // These would make no difference to what the editor shows.
        let quiet = ["externals", "colourSpecular", "userDataReference"];
        for name in from.children.iter().map(|child| child.name.as_str()) {
            if !understood.contains(&name) && !quiet.contains(&name) {
                self.warnings.add(format!("<{}> is not shown; it is kept for export in {property}", excerpt(name)));
            }
        }
    }
}

/// `Crate (2)` gives `Crate`.
fn unnumbered(name: &str) -> &str {
    let split = name.strip_suffix(')').and_then(|name| name.rsplit_once(" ("));
    split.filter(|(_, number)| number.parse::<usize>().is_ok()).map_or(name, |(before, _)| before)
}

/// Whether Maquette wrote a node, or the scene's own user data.
pub fn is_ours(element: &Element) -> bool {
    element.child(&["userData"]).is_some_and(|all| all.children.iter().any(|one| one.get("name") == Some(kept::OUR_ID)))
}
