//! Numbers, colours and every way of spelling a rotation.

use maquette_sdk::model::glam::{DVec4, EulerRot};
use maquette_sdk::prelude::*;

use super::Reading;
use crate::xml::{Element, excerpt};

/// The elements that [`Reading::pose`] reads.
pub const POSE: [&str; 5] = ["position", "rotation", "quaternion", "orientation", "scale"];

/// A finite number. Exporters that heed the locale write a decimal comma.
pub fn decimal(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

pub fn truth(text: &str) -> Option<bool> {
    match text.trim().to_ascii_lowercase().as_str() {
        "true" | "yes" | "on" | "1" => Some(true),
        "false" | "no" | "off" | "0" => Some(false),
        _ => None,
    }
}

/// Nine places hide the noise of a change of unit: 45 degrees, not 45.00000000000001.
pub fn rounded(number: f64) -> f64 {
    format!("{number:.8e}").parse().unwrap_or(number)
}

impl Reading<'_> {
    /// The first of these attributes that is there.
    pub(super) fn number(&mut self, element: &Element, names: &[&str]) -> Result<Option<f64>> {
        let Some((name, text)) = names.iter().find_map(|name| Some((name, element.get(name)?))) else {
            return Ok(None);
        };
        let bad = || Error::new(element.says(format!("has {name}={:?}, which is not a finite number", excerpt(text))));
        let number = decimal(text).ok_or_else(bad)?;
        if text.contains(',') {
            self.warnings.add("commas in numbers are read as decimal points, which OGRE would not do");
        }
        Ok(Some(number))
    }

    /// OGRE takes 0 for one that is missing.
    pub(super) fn numbers<const N: usize>(&mut self, element: &Element, names: [&str; N]) -> Result<[f64; N]> {
        let mut numbers = [0.0; N];
        for (name, number) in names.into_iter().zip(&mut numbers) {
            match self.number(element, &[name])? {
                Some(found) => *number = found,
                None => self.warn(element, format!("has no {name}, so that is 0")),
            }
        }
        Ok(numbers)
    }

    /// It is true unless it says otherwise.
    pub(super) fn flag(&self, element: &Element, name: &str) -> Result<bool> {
        let Some(text) = element.get(name) else { return Ok(true) };
        truth(text)
            .ok_or_else(|| Error::new(element.says(format!("has {name}={:?}, not true or false", excerpt(text)))))
    }

    /// The first of these children that is there.
    pub(super) fn vector(&mut self, parent: &Element, names: &[&str]) -> Result<Option<DVec3>> {
        parent.child(names).map(|element| Ok(self.numbers(element, ["x", "y", "z"])?.into())).transpose()
    }

    /// A child's colour, and how many times brighter than that it is.
    pub(super) fn colour(&mut self, parent: &Element, name: &str) -> Result<Option<(Colour, f64)>> {
        let Some(element) = parent.child(&[name]) else { return Ok(None) };
        let rgb = DVec3::from(self.numbers(element, ["r", "g", "b"])?).max(DVec3::ZERO);
        let brightness = rgb.max_element().max(1.0);
        Ok(Some((Colour((rgb / brightness).extend(1.0).into()), brightness)))
    }

    pub(super) fn pose(&mut self, parent: &Element) -> Result<Pose> {
        let rotation = parent.child(&POSE[1..4]).map(|element| self.rotation(element)).transpose()?;
        Ok(Pose {
            position: self.vector(parent, &["position"])?.unwrap_or(DVec3::ZERO),
            rotation: rotation.unwrap_or(DQuat::IDENTITY),
            scale: self.vector(parent, &["scale"])?.unwrap_or(DVec3::ONE),
        })
    }

    /// The forms are tried in the order that OGRE tries them, and then the nested ones of its mesh files.
    fn rotation(&mut self, element: &Element) -> Result<DQuat> {
        let has = |names: &[&str]| names.iter().any(|name| element.get(name).is_some());
        let about = |axis: [f64; 3], [angle]: [f64; 1]| {
            DVec3::from(axis).try_normalize().map_or(DQuat::IDENTITY, |axis| DQuat::from_axis_angle(axis, angle))
        };
        let (long, axis, euler) =
            (["qx", "qy", "qz", "qw"], ["axisX", "axisY", "axisZ"], ["angleX", "angleY", "angleZ"]);
        let rotation = if has(&long) {
            DQuat::from_array(self.numbers(element, long)?)
        } else if has(&axis) {
            about(self.numbers(element, axis)?, self.numbers(element, ["angle"])?)
        } else if has(&euler) {
            let [x, y, z] = self.numbers(element, euler)?.map(f64::to_radians);
            DQuat::from_euler(EulerRot::XYZ, x, y, z)
        } else if has(&["x", "y", "z", "w"]) {
            DQuat::from_array(self.numbers(element, ["x", "y", "z", "w"])?)
        } else if let Some(inner) = element.child(&["quaternion"]).filter(|_| element.name != "quaternion") {
            self.rotation(inner)?
        } else if let Some(axis) = self.vector(element, &["axis"])? {
            about(axis.into(), self.numbers(element, ["angle"])?)
        } else if element.attributes.is_empty() && element.children.is_empty() && element.text.is_empty() {
            DQuat::IDENTITY
        } else {
            return Err(Error::new(element.says("has no quaternion (qx…), axis (axisX…) or angles (angleX…)")));
        };
        // One that is already a unit keeps its digits.
        if (rotation.length() - 1.0).abs() < 1e-12 {
            return Ok(rotation);
        }
        let unit = DVec4::from(rotation).try_normalize().map(DQuat::from_vec4);
        if unit.is_none() {
            self.warn(element, "has no length, so it turns nothing");
        }
        Ok(unit.unwrap_or(DQuat::IDENTITY))
    }
}
