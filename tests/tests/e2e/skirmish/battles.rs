//! The economy, fights and fog, with no editor.

use maquette_model::glam::DVec2;
use skirmish_rules::map::Commander;
use skirmish_rules::{Battle, Handle, LONGEST_QUEUE, Order, Refusal};

use super::field::{battle, until};

const FIRST: Handle = Handle(0);
const SECOND: Handle = Handle(1);
const THIRD: Handle = Handle(2);

fn states(battle: &Battle, unit: Handle) -> String {
    battle[unit].states.iter().map(|&state| battle.rules.states.name(state)).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_worker_carries_25_to_the_nearest_building_and_goes_on_to_the_next_grove() {
    let pieces = [
        ("worker", 1, [0.0, 3.0]),
        ("grove", 0, [0.0, 0.0]),
        ("house", 1, [8.0, 0.0]),
        ("hall", 1, [-16.0, 0.0]),
        ("grove", 0, [0.0, -9.0]),
    ];
    let mut battle = battle(&pieces, &[]);
    battle[SECOND].wood = 35;
    battle.send(&[FIRST], DVec2::ZERO, Some(SECOND));
    until(&mut battle, 10.0, |battle| states(battle, FIRST) == "worker harvest deliver approach");
    for wood in [1025, 1035, 1060] {
        let before = battle.teams[1].wood;
        until(&mut battle, 15.0, |battle| battle.teams[1].wood != before);
        assert!(battle.teams[1].wood == wood && battle[FIRST].gap(&battle[THIRD]) < 1.0);
    }
    assert!(!battle[SECOND].is_alive() && battle.grid.fits(DVec2::ZERO, 1));
}

#[test]
fn workers_pass_over_a_nearer_grove_and_a_nearer_building_that_are_behind_a_wall() {
    let pieces = [
        ("worker", 1, [0.0, 2.0]),
        ("grove", 0, [0.0, -3.0]),
        ("house", 1, [10.0, -3.0]),
        ("grove", 0, [10.0, 3.0]),
        ("house", 1, [10.0, 16.0]),
    ];
    for commander in [Commander::Nobody, Commander::Computer] {
        let mut battle = battle(&pieces, &[([0.0, -0.5], [70.0, 1.0])]);
        (battle.teams[1].commander, battle.teams[1].wood) = (commander, 0);
        if commander == Commander::Nobody {
            battle.order(&[FIRST], &Order::Harvest(SECOND));
        }
        until(&mut battle, 20.0, |battle| battle.teams[1].wood == 25);
    }
}

#[test]
fn building_and_training_are_paid_for_and_refused_with_the_cause() {
    let mut battle = battle(&[("worker", 1, [0.0, 0.0]), ("barracks", 1, [-10.0, 0.0])], &[]);
    let [house, archer] = ["house", "archer"].map(|name| battle.rules.kinds.find(name).unwrap());
    assert_eq!(battle.train(&[SECOND], archer), Err(Refusal::Population));
    assert_eq!(battle.train(&[FIRST], archer), Err(Refusal::Maker));
    assert_eq!(battle.build(&[FIRST], house, DVec2::new(-8.0, 0.0)), Err(Refusal::Room));
    // On top of the worker, who has to step out first.
    battle.build(&[FIRST], house, DVec2::ZERO).unwrap();
    assert_eq!(battle.teams[1].wood, 750);
    until(&mut battle, 18.0, |battle| battle.population(1) == (1, 15));
    (0..LONGEST_QUEUE).for_each(|_| battle.train(&[SECOND], archer).unwrap());
    assert_eq!(battle.train(&[SECOND], archer), Err(Refusal::Queue));
    battle.cancel(SECOND, 4);
    assert_eq!((battle.teams[1].wood, battle.population(1)), (450, (5, 15)));
    battle.build(&[FIRST], house, DVec2::splat(10.0)).unwrap();
    assert_eq!(battle.build(&[FIRST], house, DVec2::splat(20.0)), Err(Refusal::Wood));

    let rally = DVec2::new(-10.0, -12.0);
    battle.send(&[SECOND], rally, None);
    until(&mut battle, 14.0, |battle| battle.living().any(|(_, one)| one.kind == archer && one.distance(rally) < 0.0));
}

#[test]
fn a_swordsman_chases_and_then_strikes_his_chain_of_blows_through_armour() {
    let mut battle = battle(&[("swordsman", 1, [0.0, 0.0]), ("hall", 2, [9.0, 0.0])], &[]);
    until(&mut battle, 1.0, |battle| states(battle, FIRST) == "soldier combat chase");
    let blows = [(); 4].map(|()| {
        let before = battle[SECOND].health;
        until(&mut battle, 5.0, |battle| battle[SECOND].health < before);
        before - battle[SECOND].health
    });
    assert_eq!(blows, [12.0, 9.0, 21.0, 12.0].map(|damage| damage - 2.0));
}

#[test]
fn a_runner_escapes_an_arrow_but_not_a_homing_missile() {
    for (shooter, hits) in [("archer", false), ("magician", true)] {
        let mut battle = battle(&[(shooter, 1, [0.0, 0.0]), ("worker", 2, [7.5, 0.0])], &[]);
        until(&mut battle, 2.0, |battle| !battle.missiles.is_empty());
        battle.order(&[SECOND], &Order::Move(DVec2::new(7.5, 25.0)));
        until(&mut battle, 4.0, |battle| battle.missiles.is_empty());
        assert_eq!(battle[SECOND].health < 50.0, hits, "{shooter}");
    }
}

#[test]
fn a_guard_gives_up_a_chase_at_the_end_of_his_leash_and_goes_back() {
    let mut battle = battle(&[("swordsman", 1, [-20.0, 0.0]), ("worker", 2, [-14.0, 0.0])], &[]);
    battle.order(&[SECOND], &Order::Move(DVec2::X * 30.0));
    until(&mut battle, 8.0, |battle| battle[FIRST].position.x > -7.0);
    until(&mut battle, 8.0, |battle| battle[FIRST].position.x < -19.5);
}

#[test]
fn a_building_is_remembered_until_its_ruin_is_seen_and_a_unit_is_not() {
    let pieces =
        [("worker", 1, [0.0, 0.0]), ("house", 2, [8.0, 0.0]), ("worker", 2, [6.0, 3.0]), ("giant", 3, [28.0, 0.0])];
    let mut battle = battle(&pieces, &[]);
    assert!(battle.is_known_to(1, SECOND) && battle.is_known_to(1, THIRD) && !battle.is_known_to(1, Handle(3)));
    battle.order(&[FIRST], &Order::Move(DVec2::X * -25.0));
    until(&mut battle, 5.0, |battle| !battle.is_seen_by(1, SECOND));
    assert!(battle.is_known_to(1, SECOND) && !battle.is_known_to(1, THIRD));
    battle.order(&[Handle(3)], &Order::SearchAndDestroy(Some(DVec2::X * 8.0)));
    until(&mut battle, 60.0, |battle| !battle[SECOND].is_alive());
    assert!(battle.is_known_to(1, SECOND));
    battle.order(&[Handle(3)], &Order::Move(DVec2::splat(28.0)));
    battle.order(&[FIRST], &Order::Move(DVec2::ZERO));
    until(&mut battle, 12.0, |battle| battle.teams[1].fog.remembered.is_empty());
}
