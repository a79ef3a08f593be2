//! The data files: what they decide, and what a mistake in one does.

use maquette_model::glam::DVec2;
use skirmish_rules::data::FILES;
use skirmish_rules::{Handle, Order};

use super::field::{Field, battle, change, rules_of, texts, until};

#[test]
fn a_mistake_names_its_file_its_line_and_its_cause() {
    let mistakes = [
        (0, "weapon = \"bow\"", "weapon = \"bwo\"", "there is no weapon \"bwo\". There are: axe, sword"),
        (0, "speed = 3.4", "sped = 3.4", "unknown field `sped`"),
        (0, "radius = 0.95", "radius = 9", "9 is not from 0.1 to 2.5"),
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
