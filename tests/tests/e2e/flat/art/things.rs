//! The hero, the coin and the props.

use super::canvas::*;

const FRONT: &str =
    "...######... ..#tttttt#.. .#ttwttttt#. .#tttttttt#. #TTTTTTTTTT# .#1ssssss1#. .#s#ssss#s#. .#s#ssss#s#.
    ..#ssssss#.. .#ooyyyyoo#. #s#oooooo#s# .##OOOOOO##.";
const BACK: &str =
    "...######... ..#tttttt#.. .#ttwttttt#. .#tttttttt#. .#TTTTTTTT#. .#11111111#. .#11111111#. .#s111111s#.
    ..#yyyyyy#.. .#oo3333oo#. #s#o2332o#s# .##O2222O##.";
const SIDE: &str =
    "...#####.... ..#ttttt#... .#ttwtttt#.. .#ttttttt##. .#TTTTTTTTT# .#11sssss##. .#11sss#s#.. .#1ssss#s#..
    ..#ssssss#.. .#3#yyyy#... .#3#osoo#... ..##OOOO#...";
const FEET: [&str; 3] = [
    "..#OO##OO#.. ..#11##11#.. ..###..###..",
    "..#OO##11#.. ..#11####... ..###.......",
    "..#11##OO#.. ...####11#.. .......###..",
];
const SIDE_FEET: [&str; 4] = [
    "...#OOO#.... ...#1111#... ...######...",
    ".##OO##OO##. #11O#..#O11# .###....###.",
    "..#1OOOO#... ..#1##111#.. ...#..####..",
    ".#1OO##OO1#. .#1##..##1#. ..#......#..",
];

/// A row for each of down, up and right: standing, then two steps. The last row also has a jump.
pub fn hero() -> Canvas {
    let mut sheet = Canvas::new(64, 48);
    for (row, (body, feet)) in (0..).zip([(FRONT, &FEET[..]), (BACK, &FEET), (SIDE, &SIDE_FEET)]) {
        (0..).zip(feet).for_each(|(column, feet)| sheet.stamp(column, row, 0, &format!("{body} {feet}")));
    }
    sheet
}

/// Four frames of a spin.
pub fn coin() -> Canvas {
    let mut sheet = Canvas::new(64, 16);
    let turned = "..##.. .#wy#. #wyyY# #wyYY# #yyYY# #yyYY# #yyYY# #yyyY# .#YY#. ..##..";
    let frames = [
        "...####... ..#wwyy#.. .#wyyyyY#. #wyywYyyY# #wyywYyyY# #yyywYyyY# #yyywYyyY# .#yyyyyY#. ..#YYYY#.. ...####...",
        turned,
        ".##. #wy# #wy# #yY# #yY# #yY# #yY# #yY# #YY# .##.",
        turned,
    ];
    (0..).zip(frames).for_each(|(column, frame)| sheet.stamp(column, 0, 3, frame));
    sheet
}

/// A sign, a lever off and on, a rock, a bush and a flag.
pub fn props() -> Canvas {
    let mut sheet = Canvas::new(96, 16);
    let sign = "############ #4444444444# #3113131133# #3333333333# #3131113133# #2222222222# ############ ....#32#.... ....#32#.... ....#32#.... ....####....";
    sheet.stamp(0, 0, 0, sign);
    let base = "..########.. .#88777776#. .#77666665#. .##########.";
    sheet.stamp(
        1,
        0,
        0,
        &format!(".##......... #wr#........ #rR#........ .##3#....... ...#3#...... ....#3#..... {base}"),
    );
    sheet.stamp(
        2,
        0,
        0,
        &format!(".........##. ........#wy# ........#yY# .......#3##. ......#3#... .....#3#.... {base}"),
    );
    sheet.tile(3, 0, |x, y| heap(&[[7, 9, 5], [11, 12, 3], [4, 12, 3]], &ROCK, LINE, x, y));
    sheet.tile(4, 0, |x, y| heap(&[[8, 8, 5], [5, 11, 4], [11, 11, 4]], &LEAF[1..], LEAF[0], x, y));
    let pole = ".#7#........ ".repeat(6);
    sheet.stamp(5, 0, 0, &format!("..#......... .#y#####.... .#8#rrrr###. .#8#rrwrrrr# .#8#rrrrRR#. .#8#RRRR##.. .#7#####.... {pole} #####......."));
    sheet
}

/// A tree and the mouth of a cave, each 48 by 48.
pub fn landmarks() -> Canvas {
    let mut sheet = Canvas::new(96, 48);
    sheet.paint([0, 0], [48, 48], |x, y| {
        let (out, flare) = ((2 * x - 47).abs() / 2, 3 + (y - 42).max(0) / 2);
        match () {
            () if y < 28 || out > flare => CLEAR,
            () if out == flare || y == 47 => LINE,
            () if y < 37 || x > 24 => WOOD[0],
            () => WOOD[1 + usize::from(x == 22)],
        }
    });
    let crown = [[24, 13, 10], [15, 20, 8], [33, 20, 8], [18, 28, 7], [30, 28, 7], [24, 22, 8]];
    sheet.paint([0, 0], [48, 48], |x, y| heap(&crown, &LEAF, LINE, x, y));
    let boulders = [[24, 20, 13], [13, 28, 10], [35, 28, 10], [24, 32, 11], [9, 40, 8], [39, 40, 8]];
    sheet.paint([48, 0], [48, 48], |x, y| match balls(&[[24, 36, 8], [24, 41, 8], [24, 46, 8]], x, y) {
        Some(_) => LINE,
        None => heap(&boulders, &ROCK, LINE, x, y),
    });
    sheet
}
