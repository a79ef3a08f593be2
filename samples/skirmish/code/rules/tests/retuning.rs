//! A battle whose data files change while it runs.

use std::rc::Rc;

use glam::DVec2;
use skirmish_rules::data::{Assets, FILES, Timing};
use skirmish_rules::map::Piece;
use skirmish_rules::{Battle, Handle, Map, Order, Rules, ticks};

struct AnyAsset;

impl Assets for AnyAsset {
    fn find(&mut self, _: &str) -> Result<(), String> {
        Ok(())
    }

    fn bones(&mut self, _: &str) -> Result<Vec<String>, String> {
        Ok(["hand.L", "hand.R", "shoulder.R"].map(String::from).into())
    }

    fn timing(&mut self, _: &str, _: &str, _: Option<&str>) -> Result<Timing, String> {
        Ok(Timing { marker: 0.1, length: 60.0 })
    }
}

/// The project's own, under which a clip is so long that each unit strikes once.
fn rules(homing: bool) -> Rc<Rules> {
    let texts = FILES.map(|file| {
        let text = std::fs::read_to_string(format!("{}/../../{file}", env!("CARGO_MANIFEST_DIR")));
        text.expect("the file is in the project").replace("homing = true", &format!("homing = {homing}"))
    });
    Rules::read(&texts, &mut AnyAsset).expect("the files are sound").into()
}

#[test]
fn a_missile_that_stops_homing_in_the_air_still_comes_down() {
    for seed in 0..8 {
        let pieces =
            vec![Piece::new("magician", 1, DVec2::new(8.0, 8.0)), Piece::new("worker", 2, DVec2::new(14.0, 8.0))];
        let mut battle = Battle::new(&Map { seed, size: 32, pieces, ..Map::default() }, rules(true)).unwrap();
        battle.order(&[Handle(0)], &Order::Attack(Handle(1)));
        (0..ticks(0.2)).for_each(|_| battle.advance());
        assert_eq!(battle.missiles.len(), 1);
        battle.rules = rules(false);
        (0..ticks(5.0)).for_each(|_| battle.advance());
        assert_eq!(battle.missiles, [], "seed {seed}");
    }
}
