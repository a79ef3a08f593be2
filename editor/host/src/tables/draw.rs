//! `mq.draw/1`.

use std::cell::RefCell;

use maquette_abi::*;
use maquette_marshal::{Arena, FromAbi, Lend, Misuse, put_value, sized, slice, text};
use maquette_model::glam::DAffine3;
use maquette_model::visual::{Sprite, Visual};
use maquette_model::{Colour, Text, Value};
use maquette_stage::Bitmap;

use super::array;
use crate::call::{Call, put_out};
use crate::staging::images::MADE;
use crate::{Error, Result, table};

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

        fn overlay(call, overlay: *const MqOverlay) {
            add(call, Visual::Overlay(FromAbi::from_abi(&sized(overlay)?)?))
        }

        fn piece(call, piece: *const MqScenicPiece) {
            let MqScenicPiece { key, version, object_from_piece: place, body, .. } = sized(piece)?;
            let place = if place == [0.0; 12] { DAffine3::IDENTITY } else { DAffine3::from_cols_array(&place) };
            let describe = || {
                let list = RefCell::<Vec<Visual>>::default();
                call.within(&list).run(body)?;
                Ok(list.into_inner())
            };
            call.scope::<RefCell<Vec<Visual>>>()?;
            call.host()?.take_piece((key, version), place, describe).map(|()| true)
        }

        fn time(call, out: *mut f64) {
            let host = call.host()?;
            host.clock.again_at(f64::INFINITY);
            put_out(out, host.scene_time());
            Ok(true)
        }

        fn changes_at(call, time: f64) {
            if time.is_nan() {
                return Err(Misuse("a time is not a number").into());
            }
            call.host()?.clock.again_at(time);
            Ok(true)
        }

        fn make_image(call, key: u64, version: u64, pixels: *const MqPixels, sink: MqValueSink) {
            let (host, reference) = (call.host()?, Text::from(format!("{MADE}{}/{key}", call.plugin.id)));
            if !pixels.is_null() {
                let MqPixels { width, height, rgba, .. } = sized(pixels)?;
                let bitmap = Bitmap::from_pixels([width, height], slice(rgba.ptr, rgba.len)?);
                let bitmap = bitmap.map_err(|cause| Error::refused(format!("the image {reference}: {cause}")))?;
                host.assets.borrow_mut().textures.made.insert(reference.clone(), version, bitmap);
            }
            let is_kept = host.assets.borrow_mut().textures.made.has(&reference, version);
            Ok(is_kept.then(|| put_value(sink, &Value::from(reference.as_str()))).is_some())
        }

        fn read_image(call, image: MqText, sink: MqPixelSink) {
            let Some(bitmap) = call.host()?.bitmap(text(image)?) else { return Ok(false) };
            let ([width, height], rgba) = (bitmap.size(), bitmap.rgba().lend(&mut Arena::default()));
            sink.put.inspect(|put| put(sink.user, &MqPixels { size: size_of::<MqPixels>() as u32, width, height, rgba }));
            Ok(true)
        }
    }
}

fn add(call: &Call<'_>, visual: Visual) -> Result<bool> {
    call.scope::<RefCell<Vec<Visual>>>()?.borrow_mut().push(visual);
    Ok(true)
}
