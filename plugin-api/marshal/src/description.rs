//! Descriptions of properties.

use maquette_abi::*;
use maquette_model::{Colour, Property, Text, Value};

use crate::{Arena, FromAbi, Lend, Misuse, text};

/// In the ABI, a colour of all zeroes asks for the usual one.
pub fn colour_or_none(colour: [f64; 4]) -> Option<Colour> {
    (colour != [0.0; 4]).then_some(Colour(colour))
}

/// The reverse of [`colour_or_none`].
pub fn colour_or_zero(colour: Option<Colour>) -> [f64; 4] {
    colour.map_or([0.0; 4], |colour| colour.0)
}

impl Lend for Property {
    type Abi = MqProperty;

    fn lend(&self, arena: &mut Arena) -> MqProperty {
        MqProperty {
            size: size_of::<MqProperty>() as u32,
            flags: MQ_PROPERTY_RANGED
                | (u32::from(self.computed) * MQ_PROPERTY_COMPUTED)
                | (u32::from(self.hidden) * MQ_PROPERTY_HIDDEN)
                | (u32::from(self.classifies) * MQ_PROPERTY_CLASSIFIES)
                | (u32::from(self.weak) * MQ_PROPERTY_WEAK)
                | (u32::from(self.tied) * MQ_PROPERTY_TIED)
                | (u32::from(self.measures) * MQ_PROPERTY_MEASURES)
                | (u32::from(self.identifies) * MQ_PROPERTY_IDENTIFIES)
                | (u32::from(self.takes_drops) * MQ_PROPERTY_TAKES_DROPS),
            name: self.name.lend(arena),
            default_value: self.default.lend(arena),
            help: self.help.lend(arena),
            unit: self.unit.lend(arena),
            min: self.range.0,
            max: self.range.1,
            choices: self.choices.lend(arena),
            asset_kind: self.asset_kind.lend(arena),
            editor: self.editor.lend(arena),
            shown_when: self.shown_when.as_ref().map_or("", |(other, _)| other).lend(arena),
            shown_for: self.shown_when.as_ref().map_or(&[][..], |(_, choices)| choices).lend(arena),
        }
    }
}

impl FromAbi<MqProperty> for Property {
    unsafe fn from_abi(abi: &MqProperty) -> Result<Self, Misuse> {
        let ranged = abi.flags & MQ_PROPERTY_RANGED != 0;
        if ranged && abi.min.partial_cmp(&abi.max).is_none_or(std::cmp::Ordering::is_gt) {
            return Err(Misuse("a property's range is empty"));
        }
        // SAFETY: promised by the caller.
        unsafe {
            Ok(Self {
                name: text(abi.name)?.into(),
                default: Value::from_abi(&abi.default_value)?,
                help: Text::from_abi(&abi.help)?,
                unit: Text::from_abi(&abi.unit)?,
                range: if ranged { (abi.min, abi.max) } else { (f64::NEG_INFINITY, f64::INFINITY) },
                choices: Vec::from_abi(&abi.choices)?,
                asset_kind: Text::from_abi(&abi.asset_kind)?,
                takes_drops: abi.flags & MQ_PROPERTY_TAKES_DROPS != 0,
                computed: abi.flags & MQ_PROPERTY_COMPUTED != 0,
                hidden: abi.flags & MQ_PROPERTY_HIDDEN != 0,
                classifies: abi.flags & MQ_PROPERTY_CLASSIFIES != 0,
                weak: abi.flags & MQ_PROPERTY_WEAK != 0,
                tied: abi.flags & MQ_PROPERTY_TIED != 0,
                measures: abi.flags & MQ_PROPERTY_MEASURES != 0,
                identifies: abi.flags & MQ_PROPERTY_IDENTIFIES != 0,
                editor: Text::from_abi(&abi.editor)?,
                shown_when: Some((Text::from_abi(&abi.shown_when)?, Vec::from_abi(&abi.shown_for)?))
                    .filter(|(other, _)| !other.is_empty()),
            })
        }
    }
}
