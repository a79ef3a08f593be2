//! `.anim` files, and the animator that plays what they say.

use maquette_model::glam::DVec3;
use maquette_model::rig::Outline;
use maquette_skeleton::sheet::{Entry, Sheet};
use maquette_skeleton::{Animator, Event, Locomotion, Mode, Motion, Play, Set};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::models::assert_near;

/// Of a model with one clip of ten seconds.
fn set_of(sheet: impl AsRef<[u8]>) -> Set {
    let rig = |_: &str| Ok::<_, String>(Outline { bones: Vec::new(), clips: vec![("All".into(), 10.0)] });
    Set::load("units/orc.glb", rig, |asset| Ok((asset == "units/orc.anim").then_some(&sheet))).unwrap()
}

fn summary(set: &Set) -> Vec<(&str, f64, f64, bool)> {
    set.clips().iter().map(|clip| (clip.name.as_str(), clip.from, clip.to, clip.looping)).collect()
}

fn advance(animator: &mut Animator, set: &Set, now: f64) -> Vec<String> {
    let mut heard = Vec::new();
    animator.advance(set, now, &mut || 0.0, &mut |event| {
        heard.push(match event {
            Event::Marker { name, .. } => name.into(),
            Event::Ended { clip } => format!("{clip} ended"),
        });
    });
    heard
}

#[test]
fn frame_ranges_run_at_45_a_second_and_repeated_ones_are_variants() {
    let set = set_of("idle,0,45,t\nIdle,45,135,t\nattack,135,180,f\n");
    let expected =
        [("idle0", 0.0, 1.0, true), ("idle1", 1.0, 3.0, true), ("attack", 3.0, 4.0, false), ("All", 0.0, 10.0, true)];
    assert_eq!((summary(&set), set.problems.len()), (expected.into(), 0));
    assert_eq!(summary(&set_of("walk,30,60,t\nfps,30"))[0], ("walk", 1.0, 2.0, true));
}

#[test]
fn a_sheet_reads_as_people_save_it() {
    let utf16: Vec<u8> = "\u{feff}walk,45,90,t\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        "\u{feff}name,first,last,loop\r\n\r\n walk , 45 , 90 , T ,,\r\n",
        "# Orc\r\"walk\";45,0;90;TRUE // the slow one\r",
        "sep=\t\nwalk\t45\t90\tt",
    ];
    for bytes in texts.map(str::as_bytes).into_iter().chain([&utf16[..]]) {
        let set = set_of(bytes);
        assert_eq!((summary(&set)[0], &set.problems), (("walk", 1.0, 2.0, true), &Vec::new()));
    }
}

#[test]
fn a_bad_line_is_named_with_its_cause_and_the_others_are_used() {
    let faults = [
        ("run,1,x,t", r#"the last frame is "x", which is not a number"#),
        ("run,9,2,t", "its last frame, 2, is before its first, 9"),
        ("run,1,2,maybe", "needs t to loop or f to play once"),
        ("run,1,2", "4 values and not 3"),
        ("run,1,900,t", r#"frame 900 is past the end of "All", which at 45 frames a second is 450"#),
        ("fps,0", "above 0"),
        ("marker,wlak,hit,0.5", r#"there is no clip called "wlak". There are: walk, All"#),
        ("marker,walk,hit,7", "past the end"),
        ("direction,walk,0,0,0", "the direction is zero"),
        ("clip,hop,Jump,f", r#"there is no clip called "Jump""#),
    ];
    for (line, cause) in faults {
        let set = set_of(format!("walk,0,45,t\n{line}\n"));
        let [problem] = &set.problems[..] else { panic!("{line}: {:?}", set.problems) };
        assert!(problem.starts_with("units/orc.anim, line 2: ") && problem.contains(cause), "{problem}");
        assert_eq!(set.clip("walk").unwrap().length(), 1.0);
    }
}

#[test]
fn an_edit_leaves_other_lines_as_they_were_written() {
    let mut sheet = Sheet::parse(b"# Orc\r\nwalk; 0; 45; T\r\noops\r\nfps,30\r\n").unwrap();
    let marker = Entry::Marker { clip: "walk".into(), name: r#"left, "heavy" #2"#.into(), time: 0.25 };
    sheet.replace(3, marker.clone()).unwrap();
    assert!(sheet.to_string().starts_with("# Orc\r\nwalk; 0; 45; T\r\noops\r\nmarker,"));
    assert_eq!(Sheet::parse(sheet.to_string().as_bytes()).unwrap().entries().last(), Some((3, &marker)));
}

#[test]
fn a_clip_hands_over_at_its_very_end_however_late_that_is_noticed() {
    let set = set_of("draw,0,45,f\nguard,90,180,f\nmarker,draw,ring,1\nmarker,guard,tap,0.5");
    let mut animator = Animator::default();
    animator.play(&set, "draw", Play { then: "guard".into(), fade: 0.5, ..Play::default() }, 0.0, 0.0).unwrap();
    assert_eq!(advance(&mut animator, &set, 3.75), ["ring", "draw ended", "tap", "tap"]);
    let [old, new] = animator.cues() else { panic!("{animator:?}") };
    assert_eq!(
        (animator.clip(), old.second_at(1.25), new.weight_at(1.25), new.second_at(3.75)),
        ("guard", 1.0, 0.5, 2.75)
    );
}

#[test]
fn a_pause_holds_the_pose_and_its_fade_and_fires_nothing() {
    let (set, mut animator) = (set_of("a,0,45,t\nb,0,90,f\nmarker,b,hit,1"), Animator::default());
    for clip in ["a", "b"] {
        animator.play(&set, clip, Play { fade: 1.0, ..Play::default() }, 0.0, 0.0).unwrap();
    }
    animator.pause(0.25);
    assert!(advance(&mut animator, &set, 50.0).is_empty());
    assert_eq!((animator.cues()[1].second_at(50.0), animator.cues()[1].weight_at(50.0)), (0.25, 0.25));
    animator.resume(50.0);
    assert!(advance(&mut animator, &set, 50.7).is_empty());
    assert_eq!(advance(&mut animator, &set, 60.0), ["hit", "b ended"]);
    assert_near(animator.cues()[1].second_at(60.0), 2.0);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..Default::default() })]

    /// In whole hundredths of a second, so that what should be heard can be counted with no rounding.
    #[test]
    fn each_marker_fires_once_a_lap_however_time_is_cut_up(
        length in 1..40_u32,
        shares in prop::collection::vec(0..=8_u32, 1..5),
        steps in prop::collection::vec((prop_oneof![0..3_u32, 0..300_u32], 0..4_u32), 1..25),
        (loops, backwards, variants) in (any::<bool>(), any::<bool>(), 1..3_usize),
    ) {
        let times: Vec<u32> = shares.iter().map(|share| length * share / 8).collect();
        let mut sheet = format!("fps,100\n{}", format!("clip a,7,{},t\n", 7 + length).repeat(variants));
        sheet.extend(times.iter().map(|time| format!("marker,clip a,at {time},{}\n", f64::from(*time) / 100.0)));
        let (set, mut animator) = (set_of(&sheet), Animator::default());
        let mode = if loops { Mode::Loop } else { Mode::Once };
        animator.play(&set, "clip a", Play { mode, backwards, ..Play::default() }, 0.0, 0.0).unwrap();
        let (mut clock, mut played, mut heard) = (0.0, 0, Vec::new());
        for (step, speed) in steps {
            // A speed of 0 stands for a pause.
            if speed == 0 { animator.pause(clock) } else { animator.resume(clock) }
            animator.set_speed(speed.max(1).into(), clock);
            (clock, played) = (clock + f64::from(step) / 100.0, played + step * speed);
            let events = advance(&mut animator, &set, clock);
            if speed == 0 {
                prop_assert!(events.is_empty(), "{events:?} while paused");
                continue;
            }
            heard.extend(events.into_iter().filter(|event| event.starts_with("at")));
            let laps = 0..=if loops { played / length } else { 0 };
            let all = laps.flat_map(|lap| times.iter().map(move |&time| (lap, if backwards { length - time } else { time }, time)));
            let mut due: Vec<_> = all.filter(|(lap, into, _)| lap * length + into <= played).collect();
            due.sort();
            prop_assert_eq!(&heard, &due.iter().map(|(.., time)| format!("at {time}")).collect::<Vec<_>>());
        }
    }
}

const GAITS: &str = "root,0,45,t\nrun,0,45,t\nback,0,45,t\nstrafeL,45,90,t\n";

#[test]
fn locomotion_takes_the_direction_with_the_largest_dot_product() {
    let chosen = |more: &str, x, z| {
        let set = set_of(format!("{GAITS}{more}"));
        set.direction_for(DVec3::new(x, 0.0, z))
            .map(|one| format!("{}{}", one.clip, if one.backwards { " backwards" } else { "" }))
    };
    let diagonal = "dart,0,9,t\ndirection,dart,5,0,-5";
    let cases = [
        ("", 0.1, -0.1, None),
        ("", 0.0, -0.11, Some("run")),
        ("", -1.0, 2.0, Some("back")),
        ("", -2.0, -1.9, Some("strafeL")),
        ("", 2.0, -1.9, Some("strafeL backwards")),
        ("StrafeR,0,9,t", 2.0, -1.9, Some("StrafeR")),
        (diagonal, 2.0, -1.9, Some("dart")),
        (diagonal, 0.5, -3.0, Some("run")),
        ("walk,0,9,t\ndirection,walk,0,0,-1", 0.0, -3.0, Some("walk")),
    ];
    for (more, x, z, expected) in cases {
        assert_eq!(chosen(more, x, z).as_deref(), expected, "{more} at {x}, {z}");
    }
}

#[test]
fn a_bump_is_not_a_fall_and_a_left_strafe_to_the_right_runs_backwards() {
    let (set, mut animator, mut feet) =
        (set_of(format!("{GAITS}fall,0,9,t")), Animator::default(), Locomotion::default());
    let mut step = |now, grounded| {
        let motion = Motion { velocity: DVec3::X, grounded, jumped: false };
        feet.steer(&set, &mut animator, motion, &Play::default(), now, &mut || 0.0).unwrap();
        (animator.clip().to_owned(), animator.cues()[0].second_at(0.25))
    };
    assert_eq!(step(0.0, true), ("strafeL".into(), 1.75));
    assert_eq!([step(0.1, false).0, step(0.2, false).0, step(0.4, false).0], ["strafeL", "strafeL", "fall"]);
}
