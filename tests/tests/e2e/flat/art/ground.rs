//! The tiles of the isle and of the cliffs, and the cliffs' backdrop.

use super::canvas::*;

/// How far into a terrain a pixel is, about zero at its rim. The bits of `corners` run clockwise from the top right.
fn depth(corners: i32, x: i32, y: i32) -> f64 {
    let [across, down] = [x, y].map(|at| (f64::from(at) + 0.5) / 16.0);
    let weights = [across * (1.0 - down), across * down, (1.0 - across) * down, (1.0 - across) * (1.0 - down)];
    let sum: f64 = (0..4).filter(|bit| corners >> bit & 1 == 1).map(|bit| weights[bit]).sum();
    sum - 0.48 + 0.03 * (wave(x + 3, 16) + wave(y, 16))
}

fn water(x: i32, y: i32, frame: i32) -> Ink {
    let glint = |[left, row, phase]: [i32; 3]| {
        let (length, drift) = ([1, 3, 4, 2][((frame + phase) % 4) as usize], (frame + phase) % 4);
        y == row && (x - left - drift).rem_euclid(16) < length
    };
    match () {
        () if [[1, 3, 0], [9, 11, 2]].into_iter().any(glint) => WATER[2],
        () if [[8, 6, 1], [0, 14, 3], [2, 4, 0], [10, 12, 2]].into_iter().any(glint) => WATER[0],
        () => WATER[1],
    }
}

fn sand(x: i32, y: i32) -> Ink {
    match chance(x, y, 1) {
        0..2 => SAND[1],
        2..5 => SAND[3],
        _ => SAND[2],
    }
}

fn grass(x: i32, y: i32, seed: i32) -> Ink {
    let is_tuft =
        |x: i32, y: i32| (2..14).contains(&x) && (2..14).contains(&y) && chance(x, y, seed) < 1 + seed as u32 % 2;
    match () {
        () if is_tuft(x, y) || is_tuft(x - 1, y + 1) || is_tuft(x + 1, y + 1) => LEAF[2],
        () if chance(x, y, seed + 9) < 2 => LEAF[4],
        () => LEAF[3],
    }
}

/// Rows 0 to 3 are the shore, four frames a tile. Row 4 joins grass to sand, and row 5 has the rest.
pub fn isle() -> Canvas {
    let mut sheet = Canvas::new(256, 96);
    for corners in 0..16 {
        for frame in 0..4 {
            let tide = [0.0, 0.035, 0.07, 0.035][frame as usize];
            sheet.tile(corners % 4 * 4 + frame, corners / 4, |x, y| match depth(corners, x, y) {
                land if land > 0.1 => sand(x, y),
                land if land > tide - 0.02 => SAND[1],
                land if land > tide - 0.1 => WHITE,
                land if land > -0.18 => WATER[3],
                land if land > -0.34 - tide => WATER[2],
                _ => water(x, y, frame),
            });
        }
        let lawn = |x: i32, y: i32| depth(corners, x, y) + f64::from(chance(x, y / 2, 3)) / 1000.0 - 0.05;
        sheet.tile(corners, 4, |x, y| match lawn(x, y) {
            inside if inside > 0.1 => grass(x, y, 2),
            inside if inside > 0.0 => LEAF[2],
            inside if inside > -0.09 => SAND[1],
            _ => sand(x, y),
        });
    }
    (0..4).for_each(|column| sheet.tile(column, 5, |x, y| grass(x, y, 3 + column)));
    sheet.stamp(2, 5, 3, ".w....... wyw...... .w.....w. .g....wyw .......w. ...w...g. ..wyw.... ...w..... ...g.....");
    sheet.stamp(3, 5, 4, "......r. .....ryr .r....r. ryr...g. .r...... .g......");
    for (column, [edge, nails]) in [(4, [0, 2]), (5, [15, 13])] {
        let plank = |x: i32| WOOD[[3, 2, 2, 1][x as usize % 4]];
        sheet.tile(column, 5, |x, y| if y == edge || y == nails && x % 4 == 1 { WOOD[0] } else { plank(x) });
    }
    sheet
}

/// Earth, under turf where `below_top` is small.
fn earth(x: i32, y: i32, below_top: i32) -> Ink {
    let fringe = 4 + [0, 1, 1, 0, 0, 2, 1, 0][x as usize % 8];
    let pebble = balls(&[[4, 11, 1], [5, 11, 1]], x, y);
    match below_top {
        ..0 => CLEAR,
        0 => LEAF[4],
        1 | 2 => LEAF[3],
        _ if below_top < fringe => LEAF[2],
        _ if below_top == fringe => WOOD[0],
        _ if pebble.is_some() => 0x8d5c3f,
        _ if chance(x / 2, y, 7) < 6 => 0x6d4534,
        _ => WOOD[1],
    }
}

/// Row 0 is ground, by which sides it joins on, clockwise from the top. Row 1 has slopes, planks and water.
pub fn cliffs() -> Canvas {
    let mut sheet = Canvas::new(256, 32);
    for sides in 0..16 {
        let [top, right, bottom, left] = [0, 1, 2, 3].map(|bit| sides >> bit & 1 == 1);
        sheet.tile(sides, 0, |x, y| {
            let inset = |joins, by| if joins { 16 } else { by };
            let (across, down) = (inset(left, x).min(inset(right, 15 - x)), inset(top, y).min(inset(bottom, 15 - y)));
            match () {
                () if across + down < 2 => CLEAR,
                () if !top && y < 4 && across == 0 => LEAF[1],
                () if (top || y >= 4) && (across == 0 || down == 0 || across + down == 2) => WOOD[0],
                () => earth(x, y, inset(top, y)),
            }
        });
    }
    sheet.tile(0, 1, |x, y| earth(x, y, y + x - 15));
    sheet.tile(1, 1, |x, y| earth(x, y, y + x + 1));
    for column in 2..5 {
        sheet.tile(column, 1, |x, y| match y {
            0..6 if (column, x) == (2, 0) || (column, x) == (4, 15) => WOOD[0],
            0 => WOOD[3],
            1..4 if x == 15 || y == 2 && x % 10 == 2 => WOOD[1],
            1..4 => WOOD[2],
            4 => WOOD[1],
            5 => WOOD[0],
            _ => CLEAR,
        });
    }
    for frame in 0..4 {
        sheet.tile(5 + frame, 1, |x, y| match y - 4 - (1.5 * wave(x + frame * 4, 16)).round() as i32 {
            ..0 => CLEAR,
            0 => WHITE,
            1 => WATER[3],
            2..5 => WATER[2],
            _ => water(x, y, frame),
        });
        sheet.tile(9 + frame, 1, |x, y| water(x, y, frame));
    }
    sheet.stamp(13, 1, 0, "..G....... .Gg...G... .gg.G.g..G ggg.ggg.gg");
    sheet.stamp(14, 1, 0, ".r....... ryr....w. .r....wyw .g.g...w. .gg..g.g. .g....gg.");
    sheet.tile(15, 1, |x, y| heap(&[[5, 14, 4], [11, 14, 4], [8, 12, 5]], &LEAF[1..], LEAF[0], x, y));
    sheet
}

/// It repeats from side to side.
pub fn sky() -> Canvas {
    let mut sky = Canvas::new(320, 288);
    let bands = [0x6db4ea, 0x7fc2ee, 0x95d0f0, 0xaedcf0, 0xcbe9ee, 0xe8f0e0];
    sky.paint([0, 0], [320, 288], |x, y| bands[((y + (x + y) % 2 * 3) / 38).min(5) as usize]);
    for corner in [[14, 84], [128, 40], [226, 108]] {
        let puffs = [[12, 22, 8], [56, 22, 8], [42, 17, 11], [26, 14, 13]];
        let cloud =
            |x, y| balls(&puffs, x, y).map_or(CLEAR, |light| if light < -0.35 || y > 22 { 0xdcecf7 } else { 0xffffff });
        sky.paint(corner, [66, 26], cloud);
    }
    sky
}

/// So does this.
pub fn hills() -> Canvas {
    let mut hills = Canvas::new(320, 176);
    for (top, shift, [lit, body]) in [(36.0, 0, [0xb5d6e0, 0x9cc3d8]), (72.0, 110, [0x8fc7b2, 0x76b3a8])] {
        let ridge = |x: i32| top + 20.0 * wave(x + shift, 160) + 10.0 * wave(x, 320) + 4.0 * wave(x + shift, 64);
        hills.paint([0, 0], [320, 176], |x, y| match f64::from(y) - ridge(x) {
            ..0.0 => CLEAR,
            below if below < 3.0 || below < 7.0 && (x + y) % 2 == 0 => lit,
            _ => body,
        });
    }
    hills
}
