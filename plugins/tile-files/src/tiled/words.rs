//! Tiled's words for the model's choices, where they are not the model's own. The first of each is the default.

use maquette_tiles::{Across, Alignment, Down, DrawOrder};

use crate::unpack::Packing;

pub const DRAW_ORDERS: [(&str, DrawOrder); 2] = [("topdown", DrawOrder::ByY), ("index", DrawOrder::Listed)];

pub const ACROSS: [(&str, Across); 4] =
    [("left", Across::Left), ("center", Across::Centre), ("right", Across::Right), ("justify", Across::Justify)];

pub const DOWN: [(&str, Down); 3] = [("top", Down::Top), ("center", Down::Centre), ("bottom", Down::Bottom)];

pub const ALIGNMENTS: [(&str, Alignment); 10] = [
    ("unspecified", Alignment::Unspecified),
    ("topleft", Alignment::TopLeft),
    ("top", Alignment::Top),
    ("topright", Alignment::TopRight),
    ("left", Alignment::Left),
    ("center", Alignment::Centre),
    ("right", Alignment::Right),
    ("bottomleft", Alignment::BottomLeft),
    ("bottom", Alignment::Bottom),
    ("bottomright", Alignment::BottomRight),
];

/// What `compression` may be. Without one, the data is plain base64.
pub const PACKINGS: [(&str, Packing); 4] =
    [("base64", Packing::None), ("zlib", Packing::Zlib), ("gzip", Packing::Gzip), ("zstd", Packing::Zstd)];

/// The word for a choice.
pub fn word<T: PartialEq>(words: &[(&'static str, T)], choice: T) -> &'static str {
    words.iter().find(|(_, other)| *other == choice).unwrap_or(&words[0]).0
}

/// The words of a choice that Tiled spells as the model does.
pub fn same<T: Copy>(all: &[T], name: fn(T) -> &'static str) -> Vec<(&'static str, T)> {
    all.iter().map(|&choice| (name(choice), choice)).collect()
}
