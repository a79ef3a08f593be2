//! An object's models, lights and cameras as a node's elements.

use maquette_quoting::number;
use maquette_sdk::model::export::Object;
use maquette_sdk::model::glam::DMat3;
use maquette_sdk::model::visual::{Camera, Light, LightKind, Projection};
use maquette_sdk::prelude::*;

use super::{Writing, colour, is_lamp, sorted};
use crate::kept;
use crate::xml::Element;

impl Writing<'_> {
    /// Each with where it sits in the object.
    pub(super) fn attachments(&mut self, object: &Object) -> Vec<(Element, DAffine3)> {
        // Whatever the target's axes, OGRE's lights and cameras face -Z.
        let (forward, up) = (self.scene.convention.forward(), self.scene.convention.up());
        let facing = DAffine3::from_mat3(DMat3::from_cols(forward.cross(up), up, -forward));
        let mut all = Vec::new();
        for placement in &object.placements {
            let file = self.mesh_files[placement.model as usize].clone();
            if !file.is_empty() {
                let file = self.holdable(&file, object);
                let entity = self.attachment("entity", object).with("meshFile", file);
                let settings = [
                    ("material", kept::MATERIAL),
                    ("static", kept::STATIC),
                    ("instanced", kept::INSTANCED),
                    ("visible", kept::VISIBLE),
                    ("castShadows", kept::SHADOWS),
                ];
                all.push((self.with_kept(entity, object, &settings), placement.object_from_model));
            }
        }
        all.extend(
            object.lights.iter().filter(|light| is_lamp(light)).map(|light| (self.light(light, object), facing)),
        );
        all.extend(object.cameras.iter().map(|camera| (self.camera(camera, object), facing)));
        all
    }

    fn attachment(&mut self, sort: &'static str, object: &Object) -> Element {
        let own = object.record.properties.get(kept::NAME).and_then(Value::as_str);
        let element = self.named(sort, own.unwrap_or(object.record.name()), object);
        Element { children: self.kept(object, kept::IN_ATTACHMENT), ..element }
    }

    /// Adds the attributes that the object has these properties for.
    fn with_kept(&mut self, mut element: Element, object: &Object, settings: &[(&str, &str)]) -> Element {
        for (attribute, property) in settings {
            element = match object.record.properties.get(property) {
                Some(Value::Text(text)) if !text.is_empty() => element.with(attribute, self.holdable(text, object)),
                Some(Value::Number(held)) => element.with(attribute, number(*held)),
                Some(Value::Bool(yes)) => element.with(attribute, yes),
                _ => element,
            };
        }
        sorted(element)
    }

    fn light(&mut self, light: &Light, object: &Object) -> Element {
        let (mut element, get) = (self.attachment("light", object), |name| object.record.properties.get(name));
        let (mut kind, mut power) = ("directional", light.intensity);
        element.children.push(colour("colourDiffuse", light.colour));
        if light.kind != LightKind::Directional {
            let metres = self.scene.convention.unit;
            let terms = get(kept::ATTENUATION).and_then(Value::to).unwrap_or(DVec3::Z)
                * DVec3::new(1.0, metres, metres * metres);
            let range =
                if light.range > 0.0 { light.range } else { self.scene.convention.length(kept::FARTHEST_LIGHT) };
            let fading = Element::new("lightAttenuation").with("range", number(range));
            element.children.push(fading.with_numbers(["constant", "linear", "quadratic"], terms.into()));
            (kind, power) = ("point", power * get(kept::POWER).and_then(Value::to).unwrap_or(1.0));
        }
        if let LightKind::Spot { inner, outer } = light.kind {
            let cone = [2.0 * inner, 2.0 * outer, 1.0];
            element.children.push(Element::new("lightRange").with_numbers(["inner", "outer", "falloff"], cone));
            kind = "spot";
        }
        let element = element
            .with("type", kind)
            .with("powerScale", number((power as f32).min(f32::MAX)))
            .with("castShadows", light.shadows);
        self.with_kept(element, object, &[("visible", kept::VISIBLE)])
    }

    fn camera(&mut self, camera: &Camera, object: &Object) -> Element {
        let element = self.attachment("camera", object);
        let mut element = match camera.projection {
            Projection::Perspective(angle) => element.with("projectionType", "perspective").with("fov", number(angle)),
            Projection::Orthographic(_) => {
                self.warnings
                    .add("dotScene has no height for an orthographic camera, so that is only in its user data");
                element.with("projectionType", "orthographic")
            }
        };
        element.children.push(Element::new("clipping").with_numbers(["near", "far"], [camera.near, camera.far]));
        self.with_kept(element, object, &[("aspectRatio", kept::ASPECT)])
    }
}
