//! `mq.draw/1`.

use std::cell::RefCell;

use maquette_abi::*;
use maquette_marshal::{FromAbi, sized};
use maquette_model::Colour;
use maquette_model::visual::{Sprite, Visual};

use super::array;
use crate::call::Call;
use crate::{Result, table};

table! {
    pub(super) static TABLE: MqDrawTable {
        fn model(call, model: *const MqModelVisual) {
            add(call, Visual::Model(FromAbi::from_abi(&sized(model)?)?))
        }
        fn light(call, light: *const MqLight) {
            add(call, Visual::Light(FromAbi::from_abi(&sized(light)?)?))
        }
        fn camera(call, camera: *const MqCamera) {
            add(call, Visual::Camera(FromAbi::from_abi(&sized(camera)?)?))
        }
        fn sprite(call, icon: MqText, colour: *const f64) {
            add(call, Visual::Sprite(Sprite { icon: FromAbi::from_abi(&icon)?, colour: Colour(array(colour)?) }))
        }
        fn lines(call, lines: *const MqLines) {
            add(call, Visual::Lines(FromAbi::from_abi(&sized(lines)?)?))
        }

        fn mesh(call, mesh: *const MqMesh, look: *const MqModelVisual) {
            add(call, Visual::Mesh(Box::new(FromAbi::from_abi(&sized(mesh)?)?), FromAbi::from_abi(&sized(look)?)?))
        }
    }
}

fn add(call: &Call<'_>, visual: Visual) -> Result<bool> {
    call.scope::<RefCell<Vec<Visual>>>()?.borrow_mut().push(visual);
    Ok(true)
}
