//! A large map from far away: blocks of chunks, each an image with one texel for a cell.

use foldhash::HashMap;
use maquette_sdk::fingerprint;
use maquette_sdk::model::ChunkKey;
use maquette_sdk::model::glam::{DAffine2, IVec2};
use maquette_sdk::model::visual::{Flat, ModelVisual, Pixels};
use maquette_sdk::prelude::*;
use maquette_tiles::{CHUNK, Cell, chunk_origin};

use crate::batch::{Batch, PLACEHOLDER_COLOUR, Quad};
use crate::cell_layer::{Known, Listing, Stamped, visit};
use crate::ink::Ink;

/// Chunks along one side of a block.
const BLOCK: i32 = 8;
const SIDE: i32 = BLOCK * CHUNK;

pub fn block_of(key: ChunkKey) -> [i32; 2] {
    [key[0].div_euclid(BLOCK), key[1].div_euclid(BLOCK)]
}

/// A block's first and last cell.
pub fn cells_of([x, y]: [i32; 2]) -> (IVec2, IVec2) {
    let first = chunk_origin([x * BLOCK, y * BLOCK, 0]);
    (first, first.saturating_add(IVec2::splat(SIDE - 1)))
}

pub fn list(listing: &Listing<'_>, block: [i32; 2], chunks: &[Stamped], shift: DVec3) {
    let (grid, first) = (&listing.ink.grid, cells_of(block).0);
    let (key, version) = (fingerprint((listing.layer.id(), block)), fingerprint((chunks, listing.version)));
    let place = DAffine3::from_translation(shift + grid.to_metres(grid.centre(first)));
    listing.scenery.piece_at(key, version, place, |draw| {
        let texture = listing.ink.editor.make_image(key, version, || picture(listing, first, chunks));
        // Two cells on, so that a staggered row's shift does not count.
        let [across, down] = [IVec2::X, IVec2::Y].map(|way| (grid.corner(way * 2) - grid.corner(IVec2::ZERO)) / 2.0);
        let from_cells = DAffine2::from_cols(across, down, (across + down) / -2.0);
        let mut batch = Batch::new(*grid, false);
        batch.quad(&Quad::whole(texture, DVec2::splat(SIDE.into()), from_cells), DVec2::ZERO, 0.0);
        let flat = Some(Flat::default());
        batch.draw(draw, &ModelVisual { guide: !listing.ink.is_tiles(), flat, ..listing.visual.clone() });
    });
}

fn picture(listing: &Listing<'_>, first: IVec2, chunks: &[Stamped]) -> Pixels {
    thread_local!(static MEANS: Known<[u8; 4]> = Known::new());
    let (ink, mut texels) = (&listing.ink, vec![[0; 4]; (SIDE * SIDE) as usize]);
    let (mut colours, mut images) = (HashMap::<Cell, [u8; 4]>::default(), HashMap::default());
    for (key, _) in chunks {
        visit(listing.layer, &ink.grid, *key, |at, cell| {
            let (within, cell) = (at - first, cell.with_flags(0));
            let look_up =
                || MEANS.with(|known| known.get(fingerprint((cell, listing.version)), || mean(ink, cell, &mut images)));
            texels[(within.y * SIDE + within.x) as usize] = *colours.entry(cell).or_insert_with(look_up);
        });
    }
    Pixels { width: SIDE as u32, height: SIDE as u32, rgba: texels.into_flattened() }
}

/// The one colour that stands for a cell.
fn mean(ink: &Ink<'_>, cell: Cell, images: &mut HashMap<Text, Option<Pixels>>) -> [u8; 4] {
    let mark = ink.mark(cell, 0.0);
    let Some(quad) = mark.quad else {
        return mark.shades.first().map_or([0; 4], |shade| shade.colour.0.map(|channel| (channel * 255.0) as u8));
    };
    let image = images.entry(quad.texture.clone()).or_insert_with(|| ink.editor.image_pixels(&quad.texture));
    let Some(image) = image else { return PLACEHOLDER_COLOUR };
    let size = DVec2::new(image.width.into(), image.height.into());
    let [least, most] = [quad.uvs[0], quad.uvs[2]].map(|uv| (uv * size).round().min(size).as_usizevec2());
    let (texels, mut sums, mut count) = (image.rgba.as_chunks::<4>().0, [0_u64; 4], 0);
    for y in least.y..most.y {
        for texel in texels.get(y * image.width as usize..).into_iter().flatten().take(most.x).skip(least.x) {
            (0..3).for_each(|channel| sums[channel] += u64::from(texel[channel]) * u64::from(texel[3]));
            (sums[3], count) = (sums[3] + u64::from(texel[3]), count + 1);
        }
    }
    std::array::from_fn(|channel| (sums[channel] / if channel == 3 { count } else { sums[3] }.max(1)) as u8)
}
