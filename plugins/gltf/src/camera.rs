//! Turns a camera into the values of a `core.camera`.

use gltf::json::Camera;
use gltf::json::camera::Type;
use gltf::json::validation::Checked::Valid;
use maquette_sdk::{Error, Result};

use crate::scene::{Values, rounded, unless};
use crate::transform::decimal;

pub(crate) const PROPERTIES: &[&str] = &["projection", "field_of_view", "height", "near", "far"];

const NEAR: f64 = 0.1;
const FAR: f64 = 1000.0;

pub(crate) fn values(camera: &Camera) -> Result<Values> {
    let values = match (camera.type_, &camera.perspective, &camera.orthographic) {
        (Valid(Type::Perspective), Some(view), _) => vec![
            unless("field_of_view", rounded(f64::from(view.yfov).to_degrees().clamp(0.01, 179.0)), 60.0),
            unless("near", decimal(view.znear), NEAR),
            // A camera that sees for ever is given the default's depth of range.
            unless("far", view.zfar.map_or(rounded(FAR.max(decimal(view.znear) * FAR / NEAR)), decimal), FAR),
        ],
        (Valid(Type::Orthographic), _, Some(view)) => vec![
            Some(("projection", "orthographic".into())),
            unless("height", 2.0 * decimal(view.ymag.abs()), 10.0),
            unless("near", decimal(view.znear), NEAR),
            unless("far", decimal(view.zfar), FAR),
        ],
        _ => return Err(Error::new("its camera has no perspective or orthographic settings to match its type")),
    };
    Ok(values.into_iter().flatten().collect())
}
