//! The character that is seen from the side.

use maquette_model::Value;
use maquette_model::glam::DVec2;
use maquette_tiles::schema;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::level::*;

fn highest(path: &[DVec2]) -> f64 {
    path.iter().map(|feet| feet.y).fold(f64::INFINITY, f64::min)
}

#[test]
fn a_held_jump_reaches_its_height_once_and_a_tap_reaches_less() {
    let level = Level::new(SIDE_VIEW, "... ... ... ... .@. ###");
    let held = level.play().hold("Space", 120);
    assert!((5.0 - highest(&held) - 3.3).abs() < 0.01, "{}", highest(&held));
    assert!(held[60..].iter().all(|feet| (feet.y - 5.0).abs() < 1e-6), "it bounced");
    let tapped = 5.0 - highest(&[level.hold("Space", 2), level.hold("", 60)].concat());
    assert!((0.5..1.6).contains(&tapped), "{tapped}");
}

#[test]
fn a_ceiling_ends_a_jump() {
    let level = Level::new(SIDE_VIEW, "### ... .@. ###");
    assert!((highest(&level.play().hold("Space", 30)) - 1.9).abs() < 1e-4);
    level.assert_feet(1.5, 3.0);
}

#[test]
fn it_can_jump_just_after_an_edge_but_not_later() {
    for (late, jumps) in [(2, true), (9, false)] {
        let level = Level::new(SIDE_VIEW, "@....... #....... ........ ........ ........ ........");
        level.play().host.press_in_play("D", true);
        assert!((0..60).any(|_| level.hold("", 0).is_empty() && level.feet().y > 1.0 + 1e-6));
        level.hold("", late - 1);
        assert_eq!(highest(&level.hold("Space", 10)) < 0.5, jumps, "{late} ticks late");
    }
}

#[test]
fn a_jump_pressed_just_before_landing_counts() {
    let level = Level::new(SIDE_VIEW, "@ . . . #");
    level.play();
    assert!((0..60).any(|_| level.hold("", 0).is_empty() && level.feet().y > 3.3));
    assert!(level.hold("Space", 20)[19].y < 2.0);
}

#[test]
fn it_keeps_to_slopes_up_and_down_at_full_speed() {
    let level = Level::new(SIDE_VIEW, r"............. ......./#\... @...,'####\.. #############");
    let path = level.play().hold("D", 150);
    assert!((highest(&path) - 1.0).abs() < 1e-4, "{}", highest(&path));
    for step in path[10..].windows(2).filter(|step| step[1].x < 12.5) {
        let by = step[1] - step[0];
        assert!((by.x - 6.5 / 60.0).abs() < 1e-6 && by.y.abs() <= by.x + 1e-6, "{step:?}");
    }
    level.assert_feet(12.75, 3.0);
}

#[test]
fn it_slides_off_what_is_too_steep_and_cannot_walk_up_it() {
    let level = Level::new(SIDE_VIEW, "...@. ..... ..... ..... ..... #####");
    let points = Value::list([at(0.0, 0.0), at(2.0, -4.0), at(2.0, 0.0)]);
    let shape =
        [("position", at(3.0, 5.0)), ("shape", "polygon".into()), ("points", points), ("class", "solid".into())];
    level.add(schema::SHAPE, level.map, &shape);
    level.play().hold("", 90);
    assert!(level.feet().x < 2.8 && (level.feet().y - 5.0).abs() < 1e-4, "{}", level.feet());
    assert!(highest(&level.hold("D", 60)) > 4.99);
}

#[test]
fn it_jumps_up_through_a_one_way_platform_and_drops_back_down() {
    let level = Level::new(SIDE_VIEW, "... ... === .@. ###");
    level.play().hold("Space", 60);
    level.assert_feet(1.5, 2.0);
    level.hold("S Space", 60);
    level.assert_feet(1.5, 4.0);
}

#[test]
fn a_platform_carries_it_in_every_direction() {
    for kind in ["solid", "one-way"] {
        for [x, y] in [[6.0, 4.0], [3.0, 2.0], [3.0, 6.0], [0.0, 6.0]] {
            let level = Level::new(SIDE_VIEW, "......... ......... ......... ....@.... ......... ......... .........");
            level.carry(level.rectangle([3.0, 4.0, 3.0, 0.5], kind), [3.0, 4.0], [x, y]);
            level.play().hold("", 130);
            assert!(level.feet().abs_diff_eq([x + 1.5, y].into(), 0.04), "{kind} to {x}, {y}: {}", level.feet());
        }
    }
}

#[test]
fn a_moving_block_pushes_it() {
    let level = Level::new(SIDE_VIEW, "..@... ######");
    level.carry(level.rectangle([0.0, 0.0, 1.0, 1.0], "solid"), [0.0, 0.0], [3.0, 0.0]);
    level.play().hold("", 120);
    level.assert_feet(4.25, 1.0);
}

#[test]
fn it_comes_back_after_falling_out_of_the_map() {
    let level = Level::new(SIDE_VIEW, "@... #...");
    level.play().hold("D", 20);
    level.hold("", 60);
    level.assert_feet(0.5, 1.0);
}

#[test]
fn no_keys_take_it_into_a_wall_or_jerk_it() {
    let level = Level::new(SIDE_VIEW, r"########## #........# #..==..#.# #@...#...# #./\.#.,'# ##########");
    let keys = prop::sample::select(vec!["A", "D", "A Space", "D Space", "Space", "S Space", ""]);
    let config = Config { cases: 6, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Config::default() };
    let outcome = TestRunner::new(config).run(&prop::collection::vec((keys, 1..30_usize), 16), |presses| {
        level.play();
        for path in presses.into_iter().map(|(keys, ticks)| level.hold(keys, ticks)) {
            let is_inside = |feet: &DVec2| (1.249..8.751).contains(&feet.x) && (1.899..5.001).contains(&feet.y);
            let is_in_pillar = |feet: &DVec2| (4.751..6.249).contains(&feet.x) && feet.y > 3.001;
            prop_assert!(path.iter().all(|feet| is_inside(feet) && !is_in_pillar(feet)), "{path:?}");
            prop_assert!(path.windows(2).all(|step| (step[1] - step[0]).x.abs() < 0.11), "{path:?}");
        }
        Ok(())
    });
    outcome.unwrap();
}
