//! The data files: what they decide, and what a mistake in one does.

use maquette_model::glam::DVec2;
use skirmish_rules::data::FILES;
use skirmish_rules::map::Piece;
use skirmish_rules::{Battle, Handle, Map, Order, Rules, ticks};

use super::field::{Field, Uniform, battle, change, rules_of, texts, until};

#[test]
fn a_mistake_names_its_file_its_line_and_its_cause() {
    let mistakes = [
        (0, "weapon = \"bow\"", "weapon = \"bwo\"", "there is no weapon \"bwo\". There are: axe, sword"),
        (0, "speed = 3.4", "sped = 3.4", "unknown field `sped`"),
        (0, "radius = 0.95", "radius = 9", "9 is not from 0.1 to 2.5"),
        (0, "speed = 3.4", "speed = \"3.4\"", "expected a number"),
        (0, "cost = 50", "cost = 50.5", "50.5 is not a whole number from 0 to 65535"),
        (0, "population = 4", "population = -4", "-4 is not a whole number from 0 to 255"),
        (0, "hotkey = \"R\"", "hotkey = \"w\"", "is also that of \"swordsman\""),
        (0, "hotkey = \"R\"", "hotkey = \"1\"", "is not one letter"),
        (1, "hotkey = \"B\"", "hotkey = \"A\"", "is one of the game's own"),
        (1, "makes = [\"worker\"]", "makes = [\"house\"]", "there is no unit \"house\""),
        (2, "[grove]", "[hall]", "\"hall\" has the name of something in another file"),
        (3, "damage = 12", "damage = nan", "NaN is not from 0"),
        (4, "[plate]", "[plate", "]"),
        (5, "then = \"quick_cut\"", "then = \"cut\"", "there is no ability \"cut\""),
        (6, "does = \"strike\"", "does = \"dance\"", "unknown variant `dance`"),
        (6, "\"self_defence\", ", "\"worker\", ", "\"worker\" would be inside itself"),
    ];
    for (file, from, to, cause) in mistakes {
        let mut texts = texts();
        let line = texts[file][..texts[file].find(from).unwrap()].matches('\n').count() + 1;
        texts[file] = texts[file].replacen(from, to, 1);
        let said = rules_of(&texts).unwrap_err().to_string();
        assert!(said.starts_with(&format!("{}: line {line}: ", FILES[file])) && said.contains(cause), "{said}");
    }
}

#[test]
fn a_forgotten_number_is_a_mistake_where_no_default_would_do() {
    for (file, line, cause) in [(0, "health = 50", "needs some `health`"), (2, "wood = 1000", "needs some `wood`")] {
        let mut texts = texts();
        texts[file] = texts[file].replacen(line, "", 1);
        assert!(rules_of(&texts).unwrap_err().cause.contains(cause));
    }
}

#[test]
fn a_misspelt_asset_or_bone_is_a_mistake_on_the_line_that_names_it() {
    let field = Field::new();
    field.put("building", "house", "blue", [0.5, 0.5]);
    let mistakes = [
        ("data/units.toml", "models/archer.glb", "models/archr.glb"),
        ("data/units.toml", "models/bow.glb", "models/bo.glb"),
        ("data/units.toml", "portraits/giant.png", "portraits/gaint.png"),
        ("data/units.toml", "shoulder.R", "sholder.R"),
        ("data/buildings.toml", "models/hall.glb", "models/hal.glb"),
        ("data/abilities.toml", "models/arrow.glb", "models/arow.glb"),
    ];
    for (file, right, wrong) in mistakes {
        let line = change(&field.sandbox, file, right, wrong);
        let said = field.problems().concat();
        assert!(said.contains(&format!("{file}: line {line}: ")) && said.contains(wrong), "{said}");
        change(&field.sandbox, file, wrong, right);
    }
    assert_eq!(field.problems(), [""; 0]);
    let line = change(&field.sandbox, "models/knight.anim", "swing,hit,0.36", "swing,hit,soon");
    assert!(field.problems().concat().contains(&format!("models/knight.anim, line {line}: ")));
}

#[test]
fn a_running_game_takes_up_new_numbers_and_says_that_it_cannot_take_up_a_new_size() {
    let field = Field::new();
    field.put("building", "house", "blue", [0.5, 0.5]);
    field.play();
    let edits = [("population = 15", "population = 9", 0), ("size = 3", "size = 2", 1), ("size = 2", "size = 1", 0)];
    for (from, to, warnings) in edits {
        change(&field.sandbox, "data/buildings.toml", from, to);
        // The checks read the files, so the test need not wait for the watcher.
        field.problems();
        field.wait(0.2);
        let said = field.host.console().take();
        assert_eq!(said.iter().filter(|message| message.text.contains("Play again")).count(), warnings);
        assert!(field.says("0 / 9"));
    }
}

#[test]
fn files_saved_on_windows_read_the_same() {
    let rules = rules_of(&texts().map(|text| format!("\u{feff}{}", text.replace('\n', "\r\n")))).unwrap();
    assert!(rules.is_retuning(&rules_of(&texts()).unwrap()));
}

#[test]
fn the_priorities_in_the_file_decide_between_siblings() {
    for (priority, fights) in [(20, true), (90, false)] {
        let (mut texts, unit) = (texts(), Handle(0));
        texts[6] = texts[6].replace("\"walk\"\npriority = 20", &format!("\"walk\"\npriority = {priority}"));
        let mut battle = battle(&[("swordsman", 1, [-10.0, 0.0]), ("house", 2, [0.0, 5.0])], &[]);
        battle.rules = rules_of(&texts).unwrap().into();
        battle.order(&[unit], &Order::Advance(DVec2::X * 20.0));
        until(&mut battle, 12.0, |battle| battle.tick == 330);
        assert_eq!((battle[Handle(1)].hurt_at.is_some(), battle[unit].position.x < 19.0), (fights, fights));
    }
}

/// The ticks of play until a swordsman's first blow shows on a house.
fn first_blow(field: &Field, house: maquette_model::Id) -> usize {
    field.play();
    let ticks = (0..300).take_while(|_| (field.wait(1.0 / 60.0), field.get::<f64>(house, "health") == 100.0).1).count();
    field.host.stop_play().unwrap();
    ticks
}

#[test]
fn damage_lands_on_the_marker_in_the_models_own_file() {
    let field = Field::new();
    field.put("unit", "swordsman", "blue", [0.5, 2.6]);
    let house = field.put("building", "house", "red", [0.5, 0.5]);
    change(&field.sandbox, "data/abilities.toml", "marker = \"hit\"\nthen", "marker = \"edge\"\nspeed = 0.25\nthen");
    assert!(field.problems().concat().contains("has no marker \"edge\""), "{:?}", field.problems());
    let sheet = String::from_utf8(field.sandbox.read("models/knight.anim")).unwrap();
    let [early, late] = [0.1, 0.4].map(|seconds| {
        field.sandbox.write("models/knight.anim", format!("{sheet}\nmarker,swing,edge,{seconds}\n"));
        first_blow(&field, house)
    });
    assert_eq!(late - early, 72, "0.3 s of the clip at a quarter of its speed");
}

#[test]
fn after_a_mistake_the_last_good_data_stays_in_use() {
    let field = Field::new();
    field.put("unit", "swordsman", "blue", [0.5, 2.6]);
    let house = field.put("building", "house", "red", [0.5, 0.5]);
    change(&field.sandbox, "data/weapons.toml", "damage = 12", "damage = 177");
    assert_eq!(field.problems(), [""; 0]);
    let line = change(&field.sandbox, "data/weapons.toml", "damage = 177", "damage = lots");
    assert!(field.problems().concat().contains(&format!("data/weapons.toml: line {line}: ")));
    field.play();
    field.wait(0.9);
    assert_eq!(field.get::<f64>(house, "health"), 50.0);
}

const SMALL_MAP: &str = r#"size = 16
corner = [-8.0, -8.0]
water = -1.0
starts = [{ team = 1, commander = "computer", wood = 300, at = [-4.0, 0.0] }]
obstacles = [{ at = [0.0, 3.0], along = [1.0, 0.0], size = [4.0, 1.0] }]
pieces = [
    { kind = "worker", team = 1, at = [-4.0, 0.0], facing = [0.0, 1.0], share = 1.0, patrol = [[2.0, 5.0]] },
    { kind = "worker", team = 2, at = [-2.0, 1.0], facing = [1.0, 0.0], share = 0.5 },
]
"#;

#[test]
fn a_map_reads_the_same_from_windows_and_a_mutated_one_is_refused_or_can_be_played() {
    use skirmish_rules::{Battle, Map};
    let windows = format!("\u{feff}{}", SMALL_MAP.replace('\n', "\r\n"));
    assert_eq!(Map::read(&windows).unwrap(), Map::read(SMALL_MAP).unwrap());
    for word in ["nan", "-inf"] {
        assert!(Map::read(&SMALL_MAP.replace("5.0", word)).unwrap_err().contains("not a number within"), "{word}");
    }
    let (rules, mut played) = (std::rc::Rc::new(rules_of(&texts()).unwrap()), 0);
    for bytes in maquette_tests::mutants(SMALL_MAP.as_bytes(), &mut fastrand::Rng::with_seed(10)).take(400) {
        let text = String::from_utf8_lossy(&bytes).replace("1e308.0", "1e308");
        if let Ok(mut battle) = Map::read(&text).and_then(|map| Battle::new(&map, rules.clone())) {
            (0..5).for_each(|_| battle.advance());
            played += 1;
        }
    }
    assert!((40..360).contains(&played), "{played} were played");
}

#[test]
fn a_missile_that_stops_homing_in_the_air_still_comes_down() {
    // A clip is so long that each unit strikes once.
    let rules = |homing: bool| {
        let texts = texts().map(|text| text.replace("homing = true", &format!("homing = {homing}")));
        Rules::read(&texts, &mut Uniform { marker: 0.1, length: 60.0 }).unwrap().into()
    };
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
