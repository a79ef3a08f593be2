//! `mq.canvas/1`.

use std::cell::RefCell;

use maquette_abi::*;
use maquette_marshal::{Misuse, colour_or_none, sized, slice, text};
use maquette_model::Colour;
use maquette_model::glam::DVec2;

use super::array;
use crate::call::Call;
use crate::tools::marks::{Ink, Mark, Picture, Pixels};
use crate::{Overlay, Result, table};

table! {
    pub(super) static TABLE: MqCanvasTable {
        fn line(call, points: *const f64, count: usize, ink: *const MqInk) {
            add(call, Mark::Line(places(slice(points.cast(), count)?)?, ink_of(sized(ink)?)?))
        }
        fn polygon(call, points: *const f64, count: usize, ink: *const MqInk) {
            add(call, Mark::Polygon(places(slice(points.cast(), count)?)?, ink_of(sized(ink)?)?))
        }
        fn dot(call, x: f64, y: f64, radius: f64, ink: *const MqInk) {
            finite(&[x, y, radius])?;
            add(call, Mark::Dot(DVec2::new(x, y), radius, ink_of(sized(ink)?)?))
        }
        fn text(call, x: f64, y: f64, words: MqText, colour: *const f64) {
            finite(&[x, y])?;
            add(call, Mark::Text(DVec2::new(x, y), text(words)?.into(), colour_or_none(array(colour)?)))
        }
        fn image(call, picture: *const MqPicture, patches: *const MqPatch, count: usize) {
            let (abi, patches) = (sized(picture)?, slice(patches, count)?);
            patches.iter().try_for_each(|patch| finite(&patch.source).and(finite(&patch.corners)))?;
            let (asset, rgba) = (text(abi.asset)?, slice(abi.rgba.ptr, abi.rgba.len)?);
            let pixels = match (asset, rgba.len()) {
                (_, 0) => Pixels::Asset(asset.into()),
                ("", bytes) if bytes.is_multiple_of(abi.width as usize * 4) => Pixels::Made(abi.width, rgba.to_vec()),
                _ => return Err(Misuse("a picture must be an asset, or else whole rows of pixels").into()),
            };
            let (smooth, tint) = (abi.flags & MQ_PICTURE_SMOOTH != 0, colour_or_none(abi.tint).unwrap_or(Colour::WHITE));
            add(call, Mark::Image(Picture { pixels, smooth, tint }, patches.to_vec()))
        }
    }
}

fn finite(numbers: &[f64]) -> Result<(), Misuse> {
    numbers.iter().all(|number| number.is_finite()).then_some(()).ok_or(Misuse("a number on a canvas is not finite"))
}

fn places(points: &[[f64; 2]]) -> Result<Vec<DVec2>, Misuse> {
    finite(points.as_flattened()).map(|()| points.iter().copied().map(DVec2::from).collect())
}

fn ink_of(abi: MqInk) -> Result<Ink, Misuse> {
    finite(&[abi.line_width])?;
    Ok(Ink { fill: Colour(abi.fill_colour), line: Colour(abi.line_colour), width: abi.line_width })
}

fn add(call: &Call<'_>, mark: Mark) -> Result<bool> {
    match call.scope::<RefCell<Vec<Overlay>>>() {
        Ok(overlays) => overlays.borrow_mut().push(Overlay::Mark(mark)),
        Err(_) => call.scope::<RefCell<Vec<Mark>>>()?.borrow_mut().push(mark),
    }
    Ok(true)
}
