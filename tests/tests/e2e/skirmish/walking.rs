//! Paths, formations and keeping out of each other's way.

use maquette_model::glam::DVec2;
use skirmish_rules::formation::{Member, places};
use skirmish_rules::{Battle, Grid, Handle, Order, Pathfinder};

use super::field::{battle, until};

fn all_stopped(battle: &Battle) -> bool {
    battle.living().all(|(_, unit)| unit.order == Order::Stop)
}

#[test]
fn a_small_unit_takes_a_narrow_gap_and_a_large_one_goes_round_in_straight_lines() {
    let grid = battle(&[], &[([-7.5, 0.5], [15.0, 1.0]), ([8.5, 0.5], [15.0, 1.0])]).grid;
    let (from, to) = (DVec2::new(3.0, -8.0), DVec2::new(3.0, 8.0));
    let [small, large] = [0.4, 0.95].map(|radius| Pathfinder::default().find(&grid, from, to, radius));
    assert!(small.raw.contains(&DVec2::splat(0.5)) && large.raw.iter().any(|point| point.x > 16.0));
    for (path, room) in [(small, 1), (large, 2)] {
        assert!(path.smooth.len() <= 4 && path.raw.len() > 15 && path.smooth.last() == Some(&to), "{path:?}");
        assert!([&[from][..], &path.smooth].concat().windows(2).all(|leg| grid.is_clear(leg[0], leg[1], room)));
    }
}

#[test]
fn among_random_walls_every_unit_arrives_or_stops_at_the_nearest_place_and_none_enters_a_wall() {
    for seed in 0..30 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut point = |reach: f64| [(); 2].map(|()| (random.f64() * 2.0 - 1.0) * reach);
        let walls: Vec<_> =
            (0..24).map(|at| (point(20.0), if at % 2 == 0 { [12.0, 1.0] } else { [1.0, 12.0] })).collect();
        let mut battle = battle(&[(["archer", "giant"][seed as usize % 2], 1, [-29.0, -29.0])], &walls);
        let (goal, unit, room) = (DVec2::from(point(24.0)), Handle(0), Grid::room_for(battle.actors[0].radius));
        let region = battle.grid.region(battle.grid.cell(battle[unit].position), room);
        let nearest = battle.grid.centre(battle.grid.nearest(goal, room, region).unwrap());
        battle.order(&[unit], &Order::Move(goal));
        until(&mut battle, 70.0, |battle| {
            assert!(battle.grid.fits(battle[unit].position, room), "seed {seed}");
            all_stopped(battle)
        });
        assert!(battle[unit].position.distance(nearest) < 1.0, "seed {seed}");
    }
}

#[test]
fn a_formation_is_about_as_wide_as_it_is_deep_with_archers_behind() {
    for count in 1..=60 {
        let member = |at: u32| Member { position: DVec2::new(at.into(), 0.0), radius: 0.5, is_ranged: at == 0 };
        let members: Vec<_> = (0..count).map(member).collect();
        let places = places(&members, DVec2::new(f64::from(count - 1) / 2.0, 100.0));
        let least = places.iter().fold(DVec2::MAX, |least, &place| least.min(place));
        let size = places.iter().fold(DVec2::MIN, |most, &place| most.max(place)) - least;
        assert!((size.x - size.y).abs() < 1.51 && (places[0].y - least.y).abs() < 1e-9, "{count}: {size}");
        assert!(places.iter().enumerate().all(|(at, a)| places[..at].iter().all(|b| a.distance(*b) > 1.4)));
    }
}

#[test]
fn two_groups_that_meet_head_on_pass_through_each_other_without_overlapping() {
    let mut battle = battle(&[], &[]);
    let kind = battle.rules.kinds.find("archer").unwrap();
    let groups = [-12.0, 12.0].map(|x| (battle.spawn(kind, 1, DVec2::X * x, 16), DVec2::X * -x));
    groups.iter().for_each(|(units, to)| battle.order(units, &Order::Move(*to)));
    until(&mut battle, 20.0, |battle| {
        for (at, unit) in battle.actors.iter().enumerate() {
            let gap = battle.actors[..at].iter().map(|other| unit.gap(other)).fold(0.0, f64::min);
            assert!(gap > -0.3, "{gap} on tick {}", battle.tick);
        }
        all_stopped(battle)
    });
    assert!(groups.iter().all(|(units, to)| units.iter().all(|&unit| battle[unit].position.distance(*to) < 5.0)));
}

#[test]
fn a_crowd_gets_through_a_gate() {
    let mut battle = battle(&[], &[([-17.0, 0.5], [31.0, 1.0]), ([17.0, 0.5], [31.0, 1.0])]);
    let units = battle.spawn(battle.rules.kinds.find("swordsman").unwrap(), 1, DVec2::new(8.0, -14.0), 50);
    battle.order(&units, &Order::Move(DVec2::new(-8.0, 14.0)));
    until(&mut battle, 60.0, all_stopped);
    assert!(battle.actors.iter().all(|unit| unit.position.y > 5.0));
}

#[test]
fn a_group_marches_at_the_pace_of_its_slowest() {
    let mut battle = battle(&[("giant", 1, [-28.0, 1.5]), ("archer", 1, [-28.0, -1.0])], &[]);
    battle.order(&[Handle(0), Handle(1)], &Order::Move(DVec2::X * 28.0));
    until(&mut battle, 25.0, |battle| {
        assert!(battle.actors[0].gap(&battle.actors[1]) < 2.0);
        all_stopped(battle)
    });
}
