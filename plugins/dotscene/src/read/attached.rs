//! What a node carries: entities, lights, cameras and planes.

use std::f64::consts::PI;

use maquette_sdk::model::asset;
use maquette_sdk::model::glam::DMat3;
use maquette_sdk::prelude::*;

use super::data::DATA;
use super::spelling::{POSE, rounded, truth};
use super::{Draft, Reading};
use crate::kept;
use crate::xml::{Element, excerpt};

/// The elements that become objects.
pub const ATTACHED: [&str; 4] = ["entity", "light", "camera", "plane"];
/// Older files aim a light or a camera with one of these.
const AIM: [&str; 3] = ["normal", "direction", "directionVector"];
/// OGRE's own shapes: their names, ours, and how much larger they are.
const PREFABS: [(&str, &str, f64); 2] =
    [("Prefab_Cube", "builtin:cube", 100.0), ("Prefab_Sphere", "builtin:sphere", 100.0)];

impl<'a> Reading<'a> {
    pub(super) fn attachment(&mut self, from: &'a Element) -> Result<Draft<'a>> {
        let (mut draft, understood): (_, &[&str]) = match from.name.as_str() {
            "entity" => (self.entity(from)?, &[]),
            "light" => (self.light(from)?, &["colourDiffuse", "lightRange", "lightAttenuation", "lightSourceSize"]),
            "camera" => (self.camera(from)?, &["clipping"]),
            _ => (self.plane(from)?, &["upVector"]),
        };
        draft.set_unless(kept::VISIBLE, self.flag(from, "visible")?, true);
        self.keep(&mut draft, kept::IN_ATTACHMENT, from, &[understood, &POSE, &AIM, &DATA, &["lookTarget"]].concat());
        self.user_data(&mut draft, from);
        Ok(draft)
    }

    fn entity(&mut self, from: &'a Element) -> Result<Draft<'a>> {
        let file = from.get("meshFile").filter(|file| !file.is_empty());
        let file = file.ok_or_else(|| Error::new(from.says("has no meshFile")))?.replace('\\', "/");
        let mut draft = self.shape(from)?;
        if let Some((_, builtin, size)) = PREFABS.iter().find(|prefab| prefab.0 == file) {
            draft.set("mesh", Value::asset(*builtin));
            draft.pose.scale = DVec3::splat(*size);
        } else {
            // A name such as `old:wall.mesh` would be read as a scheme.
            draft.set("mesh", Value::asset(if asset::scheme(&file).is_some() { format!("./{file}") } else { file }));
        }
        for (attribute, property) in [("static", kept::STATIC), ("instanced", kept::INSTANCED)] {
            // In older files it is a yes or no, which today's OGRE would take for the name of a batch.
            draft.set_unless(property, from.get(attribute).filter(|name| truth(name).is_none()).unwrap_or(""), "");
        }
        Ok(draft)
    }

    fn plane(&mut self, from: &'a Element) -> Result<Draft<'a>> {
        let [width, height] = self.numbers(from, ["width", "height"])?;
        let normal = self.vector(from, &["normal"])?.and_then(DVec3::try_normalize);
        let normal = normal.ok_or_else(|| Error::new(from.says("has no normal, so it faces nowhere")))?;
        let up = self.vector(from, &["upVector"])?.unwrap_or(DVec3::Y);
        let across = up.cross(normal).try_normalize().unwrap_or_else(|| normal.any_orthonormal_vector());
        let mut draft = self.shape(from)?;
        draft.set("mesh", Value::asset("builtin:plane"));
        draft.pose = Pose {
            position: normal * self.number(from, &["distance"])?.unwrap_or(0.0),
            rotation: DQuat::from_mat3(&DMat3::from_cols(across, normal, across.cross(normal))).normalize(),
            scale: DVec3::new(width, 1.0, height),
        };
        Ok(draft)
    }

    fn shape(&mut self, from: &'a Element) -> Result<Draft<'a>> {
        let mut draft = Draft::new(from, "core.mesh");
        draft.set_unless(kept::MATERIAL, from.get("material").or(from.get("materialName")).unwrap_or(""), "");
        draft.set_unless(kept::SHADOWS, self.flag(from, "castShadows")?, true);
        Ok(draft)
    }

    /// Older files give a light or a camera a place of its own.
    fn aimed(&mut self, from: &'a Element, type_id: &'static str) -> Result<Draft<'a>> {
        let mut draft = Draft { pose: self.pose(from)?, look: self.look(from)?, ..Draft::new(from, type_id) };
        if let Some(aim) = self.vector(from, &AIM)?.and_then(DVec3::try_normalize) {
            let now = draft.pose.rotation * DVec3::NEG_Z;
            draft.pose.rotation = DQuat::from_rotation_arc(now.normalize(), aim) * draft.pose.rotation;
        }
        Ok(draft)
    }

    /// Its intensity is OGRE's power for now: see [`Self::settle`].
    fn light(&mut self, from: &'a Element) -> Result<Draft<'a>> {
        let mut draft = self.aimed(from, "core.light")?;
        let (kind, mut cone) = match from.get("type").unwrap_or("point").to_ascii_lowercase().as_str() {
            "point" | "radpoint" => ("point", [0.0; 2]),
            "directional" => ("directional", [0.0; 2]),
            "spot" | "spotlight" => ("spot", [30.0, 40.0]),
            "rect" => {
                self.warn(from, "is a rectangle, so it becomes a wide spot light");
                ("spot", [90.0, 180.0])
            }
            other => {
                self.warn(from, format!("has the unknown type {:?}, so it is a point light", excerpt(other)));
                ("point", [0.0; 2])
            }
        };
        draft.set_unless("kind", kind, "point");
        let (colour, brightness) = self.colour(from, "colourDiffuse")?.unwrap_or((Colour::WHITE, 1.0));
        draft.set_unless("colour", colour, Colour::WHITE);
        draft.set("intensity", self.number(from, &["powerScale", "power"])?.unwrap_or(1.0).max(0.0) * brightness);
        draft.set_unless("shadows", self.flag(from, "castShadows")?, true);
        if kind == "spot" {
            if let Some(range) = from.child(&["lightRange"]) {
                let given = self.numbers(range, ["inner", "outer"])?;
                cone = if are_degrees(given[0].max(given[1])) { given } else { given.map(f64::to_degrees) };
            }
            // OGRE measures across the whole cone.
            let [inner, outer] = cone.map(|whole| rounded(whole / 2.0).clamp(0.0, 90.0));
            draft.set_unless("inner_angle", inner.min(outer), 20.0);
            draft.set_unless("outer_angle", outer, 30.0);
        }
        if kind != "directional" {
            let mut terms = DVec3::X;
            if let Some(fading) = from.child(&["lightAttenuation"]) {
                let range =
                    self.number(fading, &["range"])?.filter(|range| (0.0..kept::FARTHEST_LIGHT).contains(range));
                draft.set_unless("range", range.unwrap_or(0.0), 0.0);
                for (axis, names) in [&["constant"][..], &["linear"], &["quadratic", "quadric"]].into_iter().enumerate()
                {
                    terms[axis] = self.number(fading, names)?.unwrap_or(0.0).max(0.0);
                }
            }
            draft.set_unless(kept::ATTENUATION, if terms == DVec3::ZERO { DVec3::X } else { terms }, DVec3::Z);
        }
        Ok(draft)
    }

    fn camera(&mut self, from: &'a Element) -> Result<Draft<'a>> {
        let mut draft = self.aimed(from, "core.camera")?;
        if from.get("projectionType").is_some_and(|kind| kind.eq_ignore_ascii_case("orthographic")) {
            draft.set("projection", "orthographic");
        }
        let angle = self.number(from, &["fov"])?.filter(|angle| *angle > 0.0).unwrap_or(45.0);
        let degrees = if are_degrees(angle) { angle } else { rounded(angle.to_degrees()) };
        draft.set_unless("field_of_view", degrees.clamp(1.0, 179.0), 60.0);
        if let Some(aspect) = self.number(from, &["aspectRatio"])? {
            draft.set(kept::ASPECT, aspect);
        }
        if let Some(clipping) = from.child(&["clipping"]) {
            let near = self.number(clipping, &["near", "nearPlaneDist"])?.unwrap_or(0.1).max(0.001);
            // In OGRE, 0 is no limit.
            let far = self.number(clipping, &["far", "farPlaneDist"])?.filter(|far| *far > near);
            draft.set_unless("near", near, 0.1);
            draft.set_unless("far", far.unwrap_or(rounded(near * 10_000.0).max(1000.0)), 1000.0);
        }
        Ok(draft)
    }
}

/// Files do not say which they use, but no view or cone is wider than half a turn, or as narrow as 3°.
fn are_degrees(angle: f64) -> bool {
    angle > PI + 0.01
}
