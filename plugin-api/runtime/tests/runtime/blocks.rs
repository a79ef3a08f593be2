//! The large ready blocks.

use maquette_model::glam::DQuat;
use maquette_runtime::Effect;

use crate::*;

fn with_player(level: &mut Level) -> (Id, Options) {
    let player = level.thing("Player", [0.0, 0.0, 9.0]);
    (player, Options { player: Some(player), ..Options::default() })
}

fn effects(scene: &mut Scene, ticks: u32) -> Vec<String> {
    (0..ticks).for_each(|_| scene.tick());
    scene.take_effects().into_iter().map(|Effect { name, details, .. }| format!("{name} {details}")).collect()
}

#[test]
fn a_door_slides_along_its_own_axes_turns_back_midway_and_closes_by_itself() {
    let mut level = Level::new();
    let gate = level.thing("Gate", [1.0, 0.0, 0.0]);
    level.put(gate, "rotation", DQuat::from_rotation_y(std::f64::consts::FRAC_PI_2));
    let door = level.node("door", with! { object: gate, slide: DVec3::X * 2.0, close_after: 1.0 });
    level.keys(door, &["open", "toggle"]);
    level.tell(door, &["opened", "closed"]);
    let scene = &mut level.play();
    tap(scene, "open");
    run(scene, 30);
    assert_at(scene, gate, [1.0, 0.0, -1.0]);
    assert_eq!(scene.get(gate, "open"), Some(&false.into()));
    tap(scene, "toggle");
    assert_eq!(run(scene, 30), ["closed"]);
    tap(scene, "open");
    assert_eq!((run(scene, 60), scene.get(gate, "open")), (vec!["opened".to_owned()], Some(&true.into())));
    assert_at(scene, gate, [1.0, 0.0, -2.0]);
    run(scene, 50);
    tap(scene, "open");
    assert_eq!(run(scene, 100), SILENT, "opening it again holds it open for longer");
    assert_eq!(run(scene, 30), ["closed"]);
    assert_at(scene, gate, [1.0, 0.0, 0.0]);
}

#[test]
fn a_locked_door_refuses_and_then_swings_about_its_hinge() {
    let mut level = Level::new();
    let object = level.thing("Door", [0.0; 3]);
    let door = level.node(
        "door",
        with! { object: object, slide: DVec3::ZERO, swing: 90.0, hinge: DVec3::NEG_X, usable: true, locked: true },
    );
    level.keys(door, &["unlock"]);
    level.tell(door, &["opened", "refused"]);
    let scene = &mut level.play();
    scene.input(Input::Use { object, user: None });
    assert_eq!(run(scene, 60), ["refused"]);
    tap(scene, "unlock");
    scene.input(Input::Use { object, user: None });
    assert_eq!(run(scene, 60), ["opened"]);
    assert_at(scene, object, [-1.0, 0.0, -1.0]);
}

fn on_a_path(mode: &str) -> (Scene, Id) {
    let mut level = Level::new();
    let (path, parent) = (level.thing("Path", [0.0, 5.0, 0.0]), level.thing("Parent", [7.0; 3]));
    level.put(path, "points", Value::list([DVec3::ZERO, DVec3::X * 3.0, DVec3::X * 3.0, DVec3::new(3.0, 0.0, 4.0)]));
    let lift = level.add("core.mesh", Some(parent), with! { position: DVec3::ZERO });
    let mover = level.node("mover", with! { object: lift, path: path, speed: 1.0, mode: mode, faces_forward: true });
    level.keys(mover, &["back"]);
    level.tell(mover, &["arrived", "returned"]);
    (level.play(), lift)
}

#[test]
fn a_mover_follows_its_path_in_each_mode() {
    for (mode, after_eight_seconds) in
        [("back and forth", [3.0, 5.0, 3.0]), ("loop", [2.4, 5.0, 3.2]), ("once", [3.0, 5.0, 4.0])]
    {
        let (mut scene, lift) = on_a_path(mode);
        run(&mut scene, 120);
        assert_at(&scene, lift, [2.0, 5.0, 0.0]);
        let facing = scene.get(lift, "rotation").unwrap().to::<DQuat>().unwrap() * DVec3::NEG_Z;
        assert!(facing.abs_diff_eq(DVec3::X, 1e-9), "{facing}");
        assert_eq!(run(&mut scene, 360).len(), usize::from(mode != "loop"));
        assert_at(&scene, lift, after_eight_seconds);
    }
    let (mut scene, lift) = on_a_path("loop");
    assert_eq!(run(&mut scene, 13 * 60), ["arrived"]);
    assert_at(&scene, lift, [1.0, 5.0, 0.0]);
    let (mut scene, lift) = on_a_path("once");
    run(&mut scene, 60);
    tap(&mut scene, "back");
    assert_eq!(run(&mut scene, 200), ["returned"]);
    assert_at(&scene, lift, [0.0, 5.0, 0.0]);
}

#[test]
fn bob_and_orbit_go_round_and_end_quietly_with_their_objects() {
    let mut level = Level::new();
    let (coin, sun, moon) = (
        level.thing("Coin", [0.0, 1.0, 0.0]),
        level.thing("Sun", [5.0, 0.0, 0.0]),
        level.thing("Moon", [7.0, 1.0, 0.0]),
    );
    level.node("bob", with! { object: coin, seconds: 4.0, height: 0.5 });
    level.node("orbit", with! { object: moon, centre: sun });
    let scene = &mut level.play();
    run(scene, 60);
    assert_at(scene, coin, [0.0, 1.5, 0.0]);
    assert_at(scene, moon, [5.0, 1.0, -2.0]);
    let spun = scene.get(coin, "rotation").unwrap().to::<DQuat>().unwrap() * DVec3::X;
    assert!(spun.abs_diff_eq(DVec3::NEG_Z, 1e-9), "{spun}");
    [coin, sun].into_iter().for_each(|id| scene.input(Input::Remove(id)));
    run(scene, 2);
    let steps = scene.steps();
    assert_eq!((run(scene, 2), scene.steps()), (vec![], steps));
}

#[test]
fn a_scale_sums_each_body_once_and_a_plate_feels_the_player() {
    let mut level = Level::new();
    let (player, options) = with_player(&mut level);
    let pan = level.thing("Pan", [0.0; 3]);
    let [left, right] = [(); 2].map(|()| level.add("core.volume", Some(pan), &[]));
    let [small, large] = [20.0, 30.0].map(|mass| level.add("core.mesh", None, &[("physics.body/mass", mass.into())]));
    let (scale, plate) = (
        level.node("scale", with! { object: pan, target: 50.0 }),
        level.node("plate", with! { object: pan, least_weight: 60.0 }),
    );
    level.show(scale, "changed", scale, "weight");
    level.tell(scale, &["balanced", "unbalanced"]);
    level.tell(plate, &["pressed", "released"]);
    let scene = &mut level.start(options);
    let mut after = |input| {
        scene.input(input);
        run(scene, 1)
    };
    assert_eq!(after(Input::Enter { trigger: left, other: small }), ["20"]);
    assert_eq!(after(Input::Enter { trigger: right, other: small }), SILENT);
    assert_eq!(after(Input::Leave { trigger: left, other: small }), SILENT);
    assert_eq!(after(Input::Enter { trigger: left, other: large }), ["50", "balanced"]);
    assert_eq!(after(Input::Enter { trigger: left, other: player }), ["pressed"]);
    assert_eq!(after(Input::Leave { trigger: left, other: player }), ["released"]);
    assert_eq!(
        after(Input::Set { object: small, property: "physics.body/mass".into(), value: 25.0.into() }),
        ["55", "unbalanced"]
    );
    assert_eq!(after(Input::Remove(large)), ["25"]);
    assert_eq!((scene.get(pan, "weight"), scene.get(pan, "pressed")), (Some(&25.0.into()), Some(&false.into())));
}

#[test]
fn a_button_springs_back_toggles_or_stays_down() {
    let cases: [(&str, &[&str], f64); 3] = [
        ("springs back", &["pressed", "released"], 0.0),
        ("toggles", &["pressed", "released"], 0.0),
        ("stays down", &["pressed"], -0.1),
    ];
    for (mode, expected, depth) in cases {
        let mut level = Level::new();
        let object = level.thing("Button", [0.0; 3]);
        let button = level.node("button", with! { object: object, mode: mode, travel: DVec3::Y * -0.1 });
        level.tell(button, &["pressed", "released"]);
        let scene = &mut level.play();
        (0..2).for_each(|_| scene.input(Input::Use { object, user: None }));
        assert_eq!(run(scene, 60), expected, "{mode}");
        assert_at(scene, object, [0.0, depth, 0.0]);
    }
}

#[test]
fn only_the_player_takes_a_pickup_and_only_once() {
    let mut level = Level::new();
    let ((player, options), score) = (with_player(&mut level), level.variable(0_i64));
    let (coin, rock) = (level.thing("Coin", [0.0; 3]), level.thing("Rock", [0.0; 3]));
    level.begin(names::GRAPH, Some(coin));
    let pickup = level.node("pickup", with! { variable: score, amount: 5.0 });
    level.tell(pickup, &["taken"]);
    let scene = &mut level.start(options);
    scene.input(Input::Enter { trigger: coin, other: rock });
    assert_eq!(run(scene, 1), SILENT);
    (0..2).for_each(|_| scene.input(Input::Enter { trigger: coin, other: player }));
    assert_eq!(run(scene, 1), ["taken"]);
    assert_eq!((scene.get(score, "value"), scene.world().contains(coin)), (Some(&Value::Int(5)), false));
}

#[test]
fn a_spawner_keeps_to_its_limits_and_says_when_all_have_gone() {
    let mut level = Level::new();
    let (rat, nest) = (level.thing("Rat", [0.0; 3]), level.thing("Nest", [10.0, 0.0, 0.0]));
    let limits =
        with! { original: rat, place: nest, every: 0.5, most_alive: 2_i64, total: 3_i64, lifetime: 2.0, scatter: 1.0 };
    let spawner = level.node("spawner", limits);
    level.show(spawner, "spawned", spawner, "alive");
    level.tell(spawner, &["all_gone"]);
    let scene = &mut level.play();
    assert_eq!(run(scene, 110), ["1", "2"]);
    let rats = scene.world().records().filter(|record| record.name() == "Rat");
    let distances: Vec<f64> =
        rats.map(|rat| scene.world().world_pose(rat).position.distance(DVec3::X * 10.0)).collect();
    assert!(distances.len() == 2 && distances.iter().all(|&far| far > 0.0 && far <= 1.0), "{distances:?}");
    assert_eq!(run(scene, 300), ["2", "all_gone"]);
    assert!(scene.world().records().all(|record| record.name() != "Rat"));
}

#[test]
fn the_player_respawns_at_the_start_and_then_at_the_last_checkpoint() {
    let mut level = Level::new();
    let (player, options) = with_player(&mut level);
    let (flag, pad, exit) =
        (level.thing("Flag", [4.0, 0.0, 0.0]), level.thing("Pad", [0.0; 3]), level.thing("Exit", [0.0, 8.0, 0.0]));
    let (checkpoint, respawn) = (level.node("checkpoint", with! { object: flag }), level.node("respawn", &[]));
    level.node("teleport", with! { trigger: pad, to: exit });
    level.tell(checkpoint, &["reached"]);
    level.keys(respawn, &["in"]);
    let scene = &mut level.start(options);
    scene.input(Input::Enter { trigger: pad, other: player });
    assert!(matches!(&effects(scene, 1)[..], [one] if one.starts_with("teleport") && one.contains("[0.0, 8.0, 0.0]")));
    assert_at(scene, player, [0.0, 8.0, 0.0]);
    press(scene, &["in"]);
    assert_at(scene, player, [0.0, 0.0, 9.0]);
    for _ in 0..2 {
        scene.input(Input::Enter { trigger: flag, other: player });
        scene.input(Input::Leave { trigger: flag, other: player });
    }
    assert_eq!(press(scene, &["in"]), ["reached"]);
    assert_at(scene, player, [4.0, 0.0, 0.0]);
}

#[test]
fn cameras_and_sounds_go_out_as_effects() {
    let mut level = Level::new();
    let camera = level.thing("Camera", [0.0; 3]);
    let (cut, sound) = (
        level.node("camera_cut", with! { camera: camera }),
        level.node("sound", with! { sound: Value::asset("a.wav"), volume: 7.0 }),
    );
    level.keys(cut, &["cut"]);
    level.keys(sound, &["stop"]);
    level.wire(cut, "ended", sound, "play");
    let scene = &mut level.play();
    tap(scene, "cut");
    assert_eq!(effects(scene, 120), [format!("camera {{\"blend\": 0.0, \"camera\": #{camera}}}")]);
    let sound = r#"sound {"looping": false, "object": none, "pitch": 1.0, "sound": "a.wav", "volume": 1.0}"#;
    assert_eq!(effects(scene, 1), [r#"camera {"blend": 0.0, "camera": none}"#, sound]);
    tap(scene, "stop");
    assert_eq!(effects(scene, 1), ["stop_sound {}"]);
}
