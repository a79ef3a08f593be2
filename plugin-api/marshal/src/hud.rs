//! What systems draw over a game.

use maquette_abi::*;
use maquette_model::glam::DVec3;
use maquette_model::hud::HudItem;
use maquette_model::{Colour, Id, Text};

use crate::{Arena, FromAbi, Lend, Misuse, slice};

impl Lend for HudItem {
    type Abi = MqHudItem;

    fn lend(&self, arena: &mut Arena) -> MqHudItem {
        MqHudItem {
            size: size_of::<MqHudItem>() as u32,
            anchor: self.anchor.into(),
            offset: self.offset.into(),
            extent: self.extent.into(),
            fill: self.fill.0,
            image: self.image.lend(arena),
            text: self.text.lend(arena),
            text_colour: self.text_colour.0,
            text_height: self.text_height,
            text_anchor: self.text_anchor.into(),
            button: self.button.lend(arena),
            flags: (u32::from(self.square) * MQ_HUD_SQUARE) | (u32::from(self.place.is_some()) * MQ_HUD_PLACED),
            place: self.place.unwrap_or_default().into(),
            ink: self.ink.0,
            ink_width: self.ink_width,
            ends: self.lines.as_ptr().cast(),
            line_count: self.lines.len(),
        }
    }
}

impl FromAbi<MqHudItem> for HudItem {
    unsafe fn from_abi(abi: &MqHudItem) -> Result<Self, Misuse> {
        // SAFETY: promised by the caller.
        let (lines, image, text) = unsafe {
            let lines = slice(abi.ends.cast::<[DVec3; 2]>(), abi.line_count)?;
            (lines, Text::from_abi(&abi.image)?, Text::from_abi(&abi.text)?)
        };
        let numbers = [abi.anchor, abi.offset, abi.extent, abi.text_anchor, [abi.text_height, abi.ink_width]];
        if !numbers.as_flattened().iter().chain(&abi.place).all(|number| number.is_finite())
            || !lines.as_flattened().iter().all(|end| end.is_finite())
        {
            return Err(Misuse("a HUD item has a number that is not finite"));
        }
        Ok(Self {
            anchor: abi.anchor.into(),
            offset: abi.offset.into(),
            extent: abi.extent.into(),
            fill: Colour(abi.fill),
            image,
            text,
            text_colour: Colour(abi.text_colour),
            text_height: abi.text_height,
            text_anchor: abi.text_anchor.into(),
            button: Id::new(abi.button.run, abi.button.serial),
            square: abi.flags & MQ_HUD_SQUARE != 0,
            place: (abi.flags & MQ_HUD_PLACED != 0).then_some(abi.place.into()),
            ink: Colour(abi.ink),
            ink_width: abi.ink_width,
            lines: lines.to_vec(),
        })
    }
}
