//! The sheet that a 2D project starts with: a row of surfaces, and a row of plain blocks.

use image::{Rgb, RgbImage};

/// Of a tile, in pixels.
pub const SIDE: u32 = 16;
/// The column of the tile that is first in hand.
pub const PATH: u32 = 3;

const GRASS: [u32; 3] = [0x6cb755, 0x559e48, 0x8ccb68];
const BLOCKS: [u32; 8] = [0x2b3038, 0x8f96a3, 0xeef0f3, 0xd9534f, 0xf0a03c, 0x4fa86a, 0x4f8fe8, 0x9a6bd6];

pub fn sheet() -> RgbImage {
    let mut random = fastrand::Rng::with_seed(1);
    RgbImage::from_fn(8 * SIDE, 2 * SIDE, |x, y| {
        let (column, at) = (x / SIDE, [x % SIDE, y % SIDE]);
        if y < SIDE { channels(surface(column, at, random.u32(..24))) } else { block(BLOCKS[column as usize], at) }
    })
}

fn channels(rgb: u32) -> Rgb<u8> {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Rgb([red, green, blue])
}

/// Grass, flowers, earth, sand, water, flagstones, bricks and planks. `roll` scatters their specks.
fn surface(column: u32, [x, y]: [u32; 2], roll: u32) -> u32 {
    let speckled = |[plain, dark, light]: [u32; 3]| [dark, light].get(roll as usize).copied().unwrap_or(plain);
    // Each course is half a stone along from the last.
    let laid = |[width, height]: [u32; 2], joint: u32, stone: [u32; 3]| match y % height {
        row if row == height - 1 || (x + y / height * width / 2) % width == width - 1 => joint,
        0 => stone[2],
        _ => speckled(stone),
    };
    let from_flower = [[4, 4], [11, 7], [6, 12]].map(|[across, down]| x.abs_diff(across) + y.abs_diff(down));
    match column {
        1 if from_flower.contains(&0) => 0xffd23f,
        1 if from_flower.contains(&1) => 0xfdf6ec,
        0 | 1 => speckled(GRASS),
        2 => speckled([0x9a6b45, 0x805536, 0xb08058]),
        PATH => speckled([0xe8cf94, 0xd6b878, 0xf4e3b4]),
        4 if y % 8 == 3 && (x + y) % SIDE < 5 => 0x7fbdea,
        4 => 0x3f8acb,
        5 => laid([8, 8], 0x6b7280, [0x9aa1ab, 0x8b929d, 0xb3b9c2]),
        6 => laid([8, 4], 0x5c3a32, [0xb0573f, 0x9c4a36, 0xc66e52]),
        _ => laid([SIDE, 4], 0x6a452b, [0xb98552, 0xa87546, 0xcb9a66]),
    }
}

/// Lit from the top left.
fn block(rgb: u32, at: [u32; 2]) -> Rgb<u8> {
    let shift = if at.contains(&(SIDE - 1)) { -28 } else { 22 * i8::from(at.contains(&0)) };
    Rgb(channels(rgb).0.map(|channel| channel.saturating_add_signed(shift)))
}
