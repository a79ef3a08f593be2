//! What depends on where other objects are: look targets, and how bright a light seems.

use std::collections::HashMap;

use maquette_sdk::prelude::*;

use super::Reading;
use super::spelling::rounded;
use crate::inheritance::{agrees, inherit};
use crate::kept;
use crate::xml::{Element, excerpt};

/// A `lookTarget`.
#[derive(Clone, Copy)]
pub struct Look<'a> {
    from: &'a Element,
    point: DVec3,
    facing: DVec3,
}

impl<'a> Reading<'a> {
    pub(super) fn look(&mut self, parent: &'a Element) -> Result<Option<Look<'a>>> {
        let Some(from) = parent.child(&["lookTarget"]) else { return Ok(None) };
        let point = self.vector(from, &["position"])?.unwrap_or(DVec3::ZERO);
        Ok(Some(Look { from, point, facing: self.vector(from, &["localDirection"])?.unwrap_or(DVec3::NEG_Z) }))
    }

    /// Runs once every object is known.
    pub(super) fn settle(&mut self) {
        let mut worlds: Vec<DAffine3> = Vec::with_capacity(self.drafts.len());
        for draft in &self.drafts {
            worlds.push(draft.parent.map_or(DAffine3::IDENTITY, |parent| worlds[parent]) * draft.pose.to_affine());
        }
        self.aim(&mut worlds);
        self.brighten(&worlds);
    }

    /// Turns each the shortest way, as OGRE does.
    fn aim(&mut self, worlds: &mut [DAffine3]) {
        let named: HashMap<&str, usize> =
            self.drafts.iter().map(|draft| draft.name).zip(0..self.drafts.len()).rev().collect();
        let mut in_ogre: Vec<Pose> = Vec::with_capacity(worlds.len());
        for (index, draft) in self.drafts.iter_mut().enumerate() {
            let (around, pose) = (draft.parent.map_or(DAffine3::IDENTITY, |parent| worlds[parent]), &mut draft.pose);
            if let Some(Look { from, point, facing }) = draft.look {
                let towards = |point| around.inverse().transform_point3(point) - pose.position;
                let way = match (from.get("nodeName").filter(|name| !name.is_empty()), from.get("relativeTo")) {
                    (Some(name), _) => {
                        named.get(name).map(|&target| towards(worlds[target].translation)).or_else(|| {
                            self.warnings.add(from.says(format!("names {:?}, which is no node", excerpt(name))));
                            None
                        })
                    }
                    (None, Some("world")) => Some(towards(point)),
                    (None, Some("local")) => Some(pose.rotation * point),
                    (None, _) => Some(point - pose.position),
                };
                if let Some((now, way)) =
                    (pose.rotation * facing).try_normalize().zip(way.and_then(DVec3::try_normalize))
                {
                    pose.rotation = DQuat::from_rotation_arc(now, way) * pose.rotation;
                }
            }
            worlds[index] = around * pose.to_affine();
            let inherited = inherit(draft.parent.map_or(Pose::IDENTITY, |parent| in_ogre[parent]), *pose);
            in_ogre.push(inherited);
            if draft.type_id == "core.mesh" && !agrees(inherited, worlds[index]) {
                let what = "is turned inside an unevenly scaled node, so its shape is not the same as in OGRE";
                self.warnings.add(draft.from.says(what));
            }
        }
    }

    /// Our lights fade with the square of distance, and OGRE's in any way. The two agree at the distance that the
    /// scene's meshes are from the light, on average.
    fn brighten(&mut self, worlds: &[DAffine3]) {
        let meshes = self.drafts.iter().zip(worlds).filter(|(draft, _)| draft.type_id == "core.mesh");
        let points: Vec<DVec3> = meshes.map(|(_, world)| world.translation).collect();
        let count = points.len().max(1) as f64;
        let centre = points.iter().sum::<DVec3>() / count;
        let spread = points.iter().map(|point| point.distance_squared(centre)).sum::<f64>() / count;
        for (draft, world) in self.drafts.iter_mut().zip(worlds) {
            let get = |name| draft.properties.get(name);
            let power = get("intensity").and_then(Value::to::<f64>);
            let Some((terms, power)) = get(kept::ATTENUATION).and_then(Value::to::<DVec3>).zip(power) else { continue };
            let square = (world.translation.distance_squared(centre) + spread).clamp(1.0, 1e12);
            let gain: f64 =
                format!("{:.2e}", square / terms.dot(DVec3::new(1.0, square.sqrt(), square))).parse().unwrap_or(1.0);
            draft.set("intensity", rounded(power * gain));
            draft.set(kept::POWER, gain.recip());
        }
    }
}
