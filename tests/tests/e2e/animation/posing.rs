//! What clips do to the triangles of a model.

use std::f32::consts::FRAC_1_SQRT_2;

use maquette_model::glam::DVec3;
use maquette_model::rig::Cue;
use maquette_model::{Colour, Value};
use maquette_skeleton::{BONE, player};
use maquette_stage::{Part, Ray};
use maquette_tests::corpus;
use serde_json::{Value as Json, json};

use super::models::*;

/// A quarter turn about Z in a second, which takes Y to -X.
fn bending(arm: Arm) -> Arm {
    arm.clip(
        "bend",
        (0, "rotation"),
        "LINEAR",
        &[0.0, 1.0],
        &[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, FRAC_1_SQRT_2, FRAC_1_SQRT_2],
    )
}

#[test]
fn keys_are_joined_by_steps_lines_and_splines() {
    let (moved, times) = ((TIP, "translation"), [1.0, 3.0]);
    let along = |all: &[f32]| all.iter().flat_map(|&x| [x, 0.0, 0.0]).collect::<Vec<_>>();
    let arm = Arm::new().clip("step", moved, "STEP", &times, &along(&[2.0, 6.0])).clip(
        "line",
        moved,
        "LINEAR",
        &times,
        &along(&[2.0, 6.0]),
    );
    // These keys and tangents lie on x = t³.
    let arm = arm.clip("spline", moved, "CUBICSPLINE", &times, &along(&[99.0, 1.0, 3.0, 27.0, 27.0, 99.0]));
    let (studio, id) = Studio::with(&arm, "");
    let expected =
        [("step", [2.0, 2.0, 2.0, 6.0]), ("line", [2.0, 3.0, 5.0, 6.0]), ("spline", [1.0, 3.375, 15.625, 27.0])];
    for (clip, reaches) in expected {
        for (second, reach) in [0.0, 1.5, 2.5, 4.0].into_iter().zip(reaches) {
            studio.host.preview_pose(id, vec![Cue::still(clip, second)]);
            assert_near(studio.reach(id), reach);
        }
    }
    studio.host.preview_pose(id, Vec::new());
    assert_near(studio.reach(id), 0.0);
    assert_eq!(studio.complaints(), "");
}

#[test]
fn a_bone_turns_at_a_steady_pace_and_carries_its_children() {
    let (studio, id) = Studio::with(&bending(Arm::new()), "");
    studio.play(1.0 / 3.0);
    assert_at(studio.corners(id)[1], [-0.5, 0.75_f64.sqrt(), 0.0]);
}

#[test]
fn a_skin_blends_its_joints_and_is_picked_where_it_is_drawn() {
    let (studio, id) = Studio::with(&Arm::new().skinned().slide("slide", 1.0, 0.0, 4.0), "");
    assert_at(studio.bounds().max, [0.0, 1.0, 0.5]);
    studio.play(0.5);
    for (found, expected) in studio.corners(id).into_iter().zip([[0.0, 0.0, 0.0], [2.0, 1.0, 0.0], [1.0, 1.0, 0.5]]) {
        assert_at(found, expected);
    }
    let ray = Ray { origin: DVec3::new(9.0, 0.9, 0.1), direction: DVec3::NEG_X };
    assert_at(studio.host.cast(ray, &|_| true).unwrap().point, [1.6, 0.9, 0.1]);
    studio.host.stop_play().unwrap();
    assert_at(studio.bounds().max, [0.0, 1.0, 0.5]);
}

#[test]
fn a_model_opened_as_a_scene_keeps_its_tree_and_plays_its_first_clip() {
    for arm in [Arm::new(), Arm::new().skinned()] {
        let studio = Studio::new();
        arm.slide("first", 1.0, 1.0, 5.0).slide("second", 1.0, -9.0, -9.0).write(&studio.sandbox, "arm.gltf");
        studio.host.open(&studio.sandbox.path("arm.gltf")).unwrap();
        let names: Vec<String> =
            studio.host.document().world().descendants(None).map(|one| one.name().into()).collect();
        assert_eq!(names[..2], ["Base", "Tip"]);
        assert_near(studio.bounds().max.x, 0.0);
        studio.play(1.25);
        assert_near(studio.bounds().max.x, 2.0);
        assert_eq!(studio.complaints(), "");
    }
}

#[test]
fn a_picture_shows_the_clip_at_its_time_even_if_that_is_zero() {
    let studio = Studio::new();
    Arm::new().skinned().slide("slide", 1.0, 0.5, 2.0).write(&studio.sandbox, "arm.gltf");
    let picture = |time: &[&str]| {
        studio.sandbox.run(["render", "arm.gltf", "out.png", "--size", "48x48"].iter().chain(time)).exits(0);
        studio.sandbox.read("out.png")
    };
    let (start, half) = (picture(&["--time", "0"]), picture(&["--time", "0.5"]));
    assert!(start != picture(&[]) && start != half && half == picture(&["--time", "1.5"]));
}

#[test]
fn appended_clips_move_the_bones_that_have_their_names() {
    let (studio, id) =
        Studio::with(&Arm::new().skinned().slide("Take 1", 1.0, 0.0, 0.0), "append,moves/far reach.gltf");
    let mut moves =
        Arm::new().clip("Take 1", (0, "translation"), "LINEAR", &[0.0, 1.0], &[0.0, 1.0, 0.0, 6.0, 1.0, 0.0]);
    moves.json["nodes"] = json!([{ "name": "Tip" }, { "name": "Stranger", "children": [0] }]);
    moves.json["scenes"][0]["nodes"] = json!([1]);
    moves.write(&studio.sandbox, "moves/far reach.gltf");
    studio.set(id, player::CLIP, "far reach");
    studio.play(0.5);
    assert_near(studio.reach(id), 3.0);
    assert_near(studio.corners(id)[0].x, 0.0);
    assert_eq!(studio.complaints(), "");
}

#[test]
fn an_attachment_goes_to_its_bone_and_follows_it_with_all_that_is_inside() {
    let (studio, arm) = Studio::with(&bending(Arm::new()), "");
    let held = studio.mesh("builtin:cube", Some(arm));
    let lamp = studio.host.create("core.light", Some(held), &[("position", DVec3::Y.into())]).unwrap();
    let shown = |id| studio.host.stage().get(id).unwrap().world_from_local.translation;
    studio.set(held, BONE, "Tip");
    assert_eq!(studio.get(held, "position"), DVec3::Y.into());
    studio.host.preview_pose(arm, vec![Cue::still("bend", 1.0)]);
    assert_at(shown(held), [-1.0, 0.0, 0.0]);
    assert_at(shown(lamp), [-2.0, 0.0, 0.0]);
    studio.set(held, BONE, "Elbow");
    assert_at(shown(lamp), [0.0, 2.0, 0.0]);
    assert!(studio.complaints().contains(r#"the bone "Elbow", which its model does not have"#));
    studio.set(held, BONE, "Tip");
    studio.set(arm, "position", DVec3::Z);
    studio.play(1.0 / 3.0);
    assert_at(shown(lamp), [-1.0, 3.0_f64.sqrt(), 1.0]);
    studio.host.set(&[held], "+animation.attachment", None, maquette_model::Space::Local).unwrap();
    assert_at(shown(lamp), [0.0, 2.0, 1.0]);
}

#[test]
fn a_plugin_draws_one_model_on_the_bone_of_another() {
    use maquette_model::visual::{ModelVisual, Visual};
    let (studio, id) = Studio::with(&bending(Arm::new()), "");
    let body = ModelVisual { cues: vec![Cue::still("bend", 1.0)], ..ModelVisual::new("arm.gltf") };
    let held = ModelVisual { bone: "Tip".into(), ..ModelVisual::new("builtin:cube") };
    let parts = studio.host.parts_for(id, [body, held].map(Visual::Model).into());
    let Part::Model { object_from_model, .. } = &parts[1] else { panic!("{parts:?}") };
    assert_at(object_from_model.transform_point3(DVec3::Y), [-2.0, 0.0, 0.0]);
}

#[test]
fn a_material_is_marked_for_a_team_by_its_name_or_its_extras() {
    let studio = Studio::new();
    let materials = [
        (json!({ "name": "Cloak_Team.001" }), true),
        (json!({ "name": "Steam" }), false),
        (json!({ "extras": { "team": 1 } }), true),
        (json!({ "name": "Team", "extras": { "team": false } }), false),
    ];
    for (at, (material, is_marked)) in materials.into_iter().enumerate() {
        let (mut arm, name) = (Arm::new(), format!("{at}.gltf"));
        (arm.json["materials"], arm.json["meshes"][0]["primitives"][0]["material"]) = (json!([material]), json!(0));
        arm.write(&studio.sandbox, &name);
        let (id, colour) = (studio.mesh(&name, None), Colour([at as f64 / 4.0, 0.0, 0.0, 1.0]));
        studio.set(id, "team", colour);
        let stage = studio.host.stage();
        let Part::Model { prop, .. } = &stage.get(id).unwrap().parts[0] else { panic!("no model") };
        assert_eq!((prop.pieces()[0].shape.surface().material.team, prop.finish().team), (is_marked, colour));
    }
}

#[test]
fn a_faulty_skin_or_clip_is_named_and_the_model_still_shows() {
    let faults = [
        ("/skins/0/joints/1", json!(7), "skin 0 is left out: its joint 1 is node 7, which is not in the scene"),
        ("/skins/0/joints", json!([0]), "its mesh uses joint 1, but skin 0 has only 1"),
        ("/skins/0/joints", json!([0, 1, 2]), "it has 2 inverse bind matrices for 3 joints"),
        ("/skins/0", json!("bones"), "expected a skin"),
        ("/nodes/2/skin", json!(3), "there is no skin 3"),
        (
            "/meshes/0/primitives/0/attributes/WEIGHTS_0",
            json!(0),
            "WEIGHTS_0: accessor 0: its elements have 3 components",
        ),
        (
            "/animations/0/samplers/0/interpolation",
            json!("CUBICSPLINE"),
            "channel 0 is left out: it has 2 values for 2 times, and needs 6",
        ),
        ("/animations/0/samplers/0/input", json!(99), "times: there is no accessor 99"),
        ("/animations/0/channels/0/sampler", json!(4), "its sampler is not one of the animation's"),
        ("/animations/0/channels/0/target/node", json!(9), "there is no node 9"),
        (
            "/animations/0/channels/0/target/path",
            json!("weights"),
            r#"animation 0 ("slide"): its morph targets are left out"#,
        ),
        ("/animations/0/channels", json!(1), "so it moves nothing"),
    ];
    let studio = Studio::new();
    let broken = faults.map(|(place, value, expected)| {
        let mut arm = Arm::new().skinned().slide("slide", 1.0, 0.0, 1.0);
        *arm.json.pointer_mut(place).unwrap() = value;
        (arm, expected)
    });
    let keys = |times: &[f32], x| Arm::new().clip("bad", (TIP, "translation"), "LINEAR", times, &[x; 6]);
    let more = [(keys(&[1.0, 0.5], 0.0), "its key 1 is earlier"), (keys(&[0.0, 1.0], f32::NAN), "not a finite number")];
    for (at, (arm, expected)) in broken.into_iter().chain(more).enumerate() {
        arm.write(&studio.sandbox, &format!("{at}.gltf"));
        let id = studio.animated(&format!("{at}.gltf"), None);
        studio.play(0.1);
        assert_eq!(studio.host.triangles_of(id).len(), 1);
        studio.host.stop_play().unwrap();
        let said = studio.complaints();
        assert!(
            said.lines().any(|line| line.contains(&format!("{at}.gltf")) && line.contains(expected)),
            "{expected}: {said}"
        );
        studio.host.set(&[id], "mesh", Some(Value::asset("builtin:cube")), maquette_model::Space::Local).unwrap();
        studio.host.set(&[id], player::MARKER, None, maquette_model::Space::Local).unwrap();
    }
}

#[test]
fn a_gltf_export_keeps_skins_clips_and_attachments() {
    for arm in [Arm::new(), Arm::new().skinned()] {
        let (studio, id) = Studio::with(&bending(arm), "");
        studio.set(id, "position", DVec3::new(3.0, 0.0, 2.0));
        studio.set(studio.mesh("builtin:cube", Some(id)), BONE, "Tip");
        studio.save();
        assert_eq!(studio.sandbox.run(["convert", LEVEL, "out.glb"]).exits(0).stderr, "");
        let resting = studio.bounds();
        studio.play(0.5);
        let bent = studio.bounds();
        studio.host.stop_play().unwrap();
        studio.host.open(&studio.sandbox.path("out.glb")).unwrap();
        for (seconds, expected) in [(None, resting), (Some(0.5), bent)] {
            seconds.inspect(|&seconds| studio.play(seconds));
            assert_at(studio.bounds().min, expected.min.into());
            assert_at(studio.bounds().max, expected.max.into());
        }
    }
}

#[test]
#[ignore = "needs MAQUETTE_CORPUS"]
fn other_tools_skins_rest_within_their_skinned_bounds_and_move_without_tearing() {
    let expected: Json = serde_json::from_slice(&std::fs::read(corpus().join("expected.json")).unwrap()).unwrap();
    let skinned: Vec<_> =
        expected["files"].as_object().unwrap().iter().filter(|(_, case)| case["skins"].as_u64() > Some(0)).collect();
    assert_eq!(skinned.len(), 2);
    for (name, case) in skinned {
        let (studio, path) = (Studio::new(), dunce::canonicalize(corpus().join(name)).unwrap());
        let corner = |which: &str| {
            DVec3::from(serde_json::from_value::<[f64; 3]>(case["bounds_skinned"][which].clone()).unwrap())
        };
        let (min, max) = (corner("min"), corner("max"));
        let id = studio.mesh(path.to_str().unwrap(), None);
        let (resting, size) = (studio.bounds(), min.distance(max));
        assert!(
            resting.min.abs_diff_eq(min, size * 1e-5) && resting.max.abs_diff_eq(max, size * 1e-5),
            "{name}: {resting:?}"
        );
        let area = || studio.host.triangles_of(id).iter().map(|[a, b, c]| (b - a).cross(c - a).length()).sum::<f64>();
        let (rest_area, clips) = (area(), studio.host.rig_of(path.to_str().unwrap()).unwrap().clips);
        assert_eq!(case["animations"], clips.len());
        for ((clip, seconds), share) in clips.iter().flat_map(|clip| [0.1, 0.4, 0.7].map(|share| (clip, share))) {
            studio.host.preview_pose(id, vec![Cue::still(clip, seconds * share)]);
            let (posed, loose) = (studio.bounds(), studio.host.stage().bounds_of([id]).unwrap());
            assert!(posed != resting && (area() / rest_area - 1.0).abs() < 0.1, "{name}: {clip} at {share}");
            assert!(
                loose.distance(posed.min).max(loose.distance(posed.max)) < size * 1e-5,
                "{name}: {clip} leaves its box"
            );
        }
        assert_eq!(studio.complaints(), "");
    }
}
