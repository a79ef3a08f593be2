//! A picture that is drawn a pixel at a time, and the sample's palette.

/// Red, green and blue. Zero is no paint.
pub type Ink = u32;

pub const CLEAR: Ink = 0;
pub const LINE: Ink = 0x2a2238;
pub const WHITE: Ink = 0xf7f4e8;
/// Each ramp runs from dark to light.
pub const WATER: [Ink; 4] = [0x2b6cb0, 0x3583c4, 0x4fb0d8, 0xa5e3ee];
pub const SAND: [Ink; 4] = [0xb98a58, 0xd7b377, 0xecd294, 0xf6e5b4];
pub const LEAF: [Ink; 5] = [0x23503f, 0x2f7346, 0x4a9a4a, 0x6cbb54, 0xa3d96c];
pub const WOOD: [Ink; 4] = [0x56362e, 0x7c4f38, 0xa87148, 0xcc9860];
pub const ROCK: [Ink; 4] = [0x484a66, 0x686d88, 0x8f97ab, 0xbcc3cf];

fn ink_of(letter: u8) -> Ink {
    match letter {
        b'#' => LINE,
        b'w' => WHITE,
        b'r' => 0xd9484b,
        b'R' => 0x9c2f45,
        b's' => 0xf6c79b,
        b'o' => 0xf08a3c,
        b'O' => 0xb4532e,
        b't' => 0x8a63d2,
        b'T' => 0x5b3f9e,
        b'y' => 0xffd94f,
        b'Y' => 0xe09a2d,
        b'1'..=b'4' => WOOD[usize::from(letter - b'1')],
        b'5'..=b'8' => ROCK[usize::from(letter - b'5')],
        b'g' => LEAF[1],
        b'G' => LEAF[4],
        _ => CLEAR,
    }
}

pub struct Canvas {
    pub width: i32,
    pub height: i32,
    inks: Vec<Ink>,
}

impl Canvas {
    pub fn new(width: i32, height: i32) -> Self {
        Self { width, height, inks: vec![CLEAR; (width * height) as usize] }
    }

    /// Paints a box with the ink that `ink` gives for each of its pixels, counted from its own top left.
    pub fn paint(&mut self, [left, top]: [i32; 2], [width, height]: [i32; 2], ink: impl Fn(i32, i32) -> Ink) {
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let (ink, at) = (ink(x, y), ((top + y) * self.width + left + x) as usize);
            self.inks[at] = if ink == CLEAR { self.inks[at] } else { ink };
        }
    }

    /// The same for a tile of 16 by 16.
    pub fn tile(&mut self, column: i32, row: i32, ink: impl Fn(i32, i32) -> Ink) {
        self.paint([column * 16, row * 16], [16, 16], ink);
    }

    /// Paints rows of letters, which are parted by spaces, at the bottom middle of a tile and `lift` pixels up.
    pub fn stamp(&mut self, column: i32, row: i32, lift: i32, letters: &str) {
        let rows: Vec<&[u8]> = letters.split_whitespace().map(str::as_bytes).collect();
        let (width, height) = (rows[0].len() as i32, rows.len() as i32);
        let corner = [column * 16 + (16 - width) / 2, row * 16 + 16 - height - lift];
        self.paint(corner, [width, height], |x, y| ink_of(rows[y as usize][x as usize]));
    }

    pub fn rgba(&self) -> Vec<u8> {
        self.inks.iter().flat_map(|&ink| if ink == CLEAR { [0; 4] } else { (ink << 8 | 0xff).to_be_bytes() }).collect()
    }
}

/// A number below 100 that depends only on its arguments.
pub fn chance(x: i32, y: i32, seed: i32) -> u32 {
    let mixed = (x as u32).wrapping_mul(374_761_393)
        ^ (y as u32).wrapping_mul(668_265_263)
        ^ (seed as u32).wrapping_mul(97_531);
    let mixed = (mixed ^ mixed >> 13).wrapping_mul(1_274_126_177);
    (mixed ^ mixed >> 16) % 100
}

/// From -1 to 1 and back, once in `period`. It uses no sine, so every machine draws the same.
pub fn wave(at: i32, period: i32) -> f64 {
    let part = f64::from(at.rem_euclid(period)) / f64::from(period) * 2.0 - 1.0;
    4.0 * part * (1.0 - part.abs())
}

/// The topmost of some balls at a pixel, as how well it is lit there from -1 to 1.
pub fn balls(balls: &[[i32; 3]], x: i32, y: i32) -> Option<f64> {
    balls.iter().rev().find_map(|&[cx, cy, radius]| {
        let [across, down] = [x - cx, y - cy].map(|by| (f64::from(by) + 0.5) / f64::from(radius));
        (across * across + down * down < 1.0).then_some(-0.45 * across - 0.9 * down)
    })
}

/// Balls shaded along a ramp, with a line around them all.
pub fn heap(all: &[[i32; 3]], ramp: &[Ink], line: Ink, x: i32, y: i32) -> Ink {
    match balls(all, x, y) {
        Some(light) => {
            let grain = f64::from(chance(x / 2, y / 2, 5)) / 100.0 - 0.5;
            ramp[(((light + 1.0) / 2.0 * ramp.len() as f64 + grain * 0.8) as usize).min(ramp.len() - 1)]
        }
        None if [(1, 0), (-1, 0), (0, 1), (0, -1)].iter().any(|(dx, dy)| balls(all, x + dx, y + dy).is_some()) => line,
        None => CLEAR,
    }
}
