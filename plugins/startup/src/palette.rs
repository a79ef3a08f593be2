//! The garden's colours: warm stone and terracotta against cool greens.

use maquette_sdk::prelude::Colour;

pub const SLATE: Colour = Colour::hex(0x3d4654);
pub const PLINTH: Colour = Colour::hex(0x6d7689);
pub const EARTH: Colour = Colour::hex(0x96694f);
pub const LAWN: Colour = Colour::hex(0x7fa668);
pub const IVORY: Colour = Colour::hex(0xf3e9d6);
pub const SAND: Colour = Colour::hex(0xdfc9a4);
pub const OCHRE: Colour = Colour::hex(0xc9a87e);
pub const TERRACOTTA: Colour = Colour::hex(0xcf7a58);
pub const VERDIGRIS: Colour = Colour::hex(0x4fa39b);
pub const GOLD: Colour = Colour::hex(0xf0bb55);
pub const WATER: Colour = Colour::hex(0x55b0d0);
pub const BARK: Colour = Colour::hex(0x6f4f3e);
pub const CYPRESS: Colour = Colour::hex(0x3f7358);
pub const LEAF: Colour = Colour::hex(0x5f9359);
pub const LIME: Colour = Colour::hex(0x9dbb62);
pub const BLOSSOM: Colour = Colour::hex(0xf0a9a5);
pub const ROSE: Colour = Colour::hex(0xe48b8f);
pub const LAMPLIGHT: Colour = Colour::hex(0xffb45e);
pub const SUNLIGHT: Colour = Colour::hex(0xffe6c4);
pub const SKYLIGHT: Colour = Colour::hex(0xa9bdff);
