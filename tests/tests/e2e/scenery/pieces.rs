//! Scenery is made piece by piece, and only as it is needed.

use maquette_model::glam::{DQuat, DVec2, DVec3};
use maquette_model::visual::Projection;
use maquette_model::{Pose, Value, names};
use maquette_render::{Shading, Style};
use maquette_stage::{Bounds, View};

use super::studio::{Studio, at, strip};

const RED: u32 = 0xff_0000;
const GREEN: u32 = 0x00_ff00;

#[test]
fn an_edit_makes_and_uploads_only_its_piece_and_undo_makes_none() {
    let mut studio = Studio::new(4);
    let quilt = studio.add("test.quilt", &[]);
    assert_eq!((studio.colours(), studio.log()), (vec![RED; 4], ["0a", "1a", "2a", "3a"].map(String::from).into()));
    assert!(!studio.draw());
    studio.set(quilt, "patches", "aaba");
    assert_eq!((studio.colours(), studio.log()), (vec![RED, RED, GREEN, RED], vec!["2b".into()]));
    assert_eq!(studio.canvas.statistics().chunks_uploaded, 1);
    studio.host.run_command("edit.undo", None).unwrap();
    assert_eq!((studio.colours(), studio.log()), (vec![RED; 4], vec![]));
}

#[test]
fn only_what_is_in_sight_is_made_and_views_share_it() {
    let mut studio = Studio::new(2);
    let quilt = studio.add("test.quilt", &[("patches", "ab".repeat(5000).into())]);
    studio.view = strip(100.25, 102.25);
    assert_eq!(studio.colours(), [RED, GREEN]);
    assert_eq!(studio.log(), ["100a", "101b", "102a"]);
    studio.view = strip(101.25, 103.25);
    assert_eq!((studio.colours(), studio.log()), (vec![GREEN, RED], vec!["103b".into()]));
    studio.set(quilt, names::POSITION, DVec3::X);
    assert_eq!((studio.colours(), studio.log()), (vec![RED, GREEN], vec![]));
}

#[test]
fn a_type_that_answers_for_itself_is_framed_and_picked_with_nothing_built() {
    let studio = Studio::new(1);
    let quilt =
        studio.add("test.quilt", &[(names::POSITION, DVec3::Z.into()), (names::SCALE, DVec3::splat(2.0).into())]);
    assert_eq!(studio.host.bounds_of(&[quilt]), Some(Bounds { min: DVec3::Z, max: DVec3::new(8.0, 2.0, 1.0) }));
    let hit = studio.host.cast(at(7.0, 1.5), &|_| true).unwrap();
    assert_eq!((hit.id, hit.point, hit.normal, hit.distance), (quilt, DVec3::new(7.0, 1.5, 1.0), DVec3::Z, 4.0));
    assert_eq!((studio.picked(9.0, 1.5), studio.log()), (None, vec![]));
    let cube = studio.add("core.mesh", &[(names::POSITION, DVec3::new(7.0, 1.5, 3.0).into())]);
    assert_eq!(studio.picked(7.0, 1.5), Some(cube));
}

#[test]
fn a_type_that_does_not_answer_is_built_whole_to_be_framed_and_picked() {
    let studio = Studio::new(1);
    let quilt = studio.add("test.mute_quilt", &[]);
    assert_eq!(studio.host.bounds_of(&[quilt]).map(|bounds| bounds.max), Some(DVec3::new(4.0, 1.0, 0.0)));
    assert_eq!([3.5, 4.5].map(|x| studio.picked(x, 0.5)), [Some(quilt), None]);
}

#[test]
fn counts_colliders_and_exports_have_all_of_it() {
    let studio = Studio::new(1);
    let quilt = studio.add("test.quilt", &[("patches", "aba".into()), (names::POSITION, DVec3::Y.into())]);
    let bounds = Bounds { min: DVec3::Y, max: DVec3::new(3.0, 2.0, 0.0) };
    assert_eq!(studio.host.measure(), (6, Some(bounds)));
    assert_eq!(Bounds::around(studio.host.triangles_of(quilt).into_iter().flatten()), Some(bounds));
    studio.host.run_command("file.save", None).unwrap();
    studio.run(&["convert", "scene.mq.json", "out.glb"]);
    assert_eq!(studio.sandbox.run(["info", "out.glb", "--json"]).exits(0).json()["triangles"], 6);
}

#[test]
fn hidden_or_deleted_scenery_is_neither_drawn_nor_picked() {
    let mut studio = Studio::new(1);
    let quilt = studio.add("test.quilt", &[]);
    for (hidden, colour, picked) in [(false, RED, Some(quilt)), (true, 0, None), (false, RED, Some(quilt))] {
        studio.set(quilt, names::HIDDEN, Value::Bool(hidden));
        assert_eq!((studio.colours(), studio.picked(0.5, 0.5)), (vec![colour], picked));
    }
    studio.host.select(&[quilt]);
    studio.host.run_command("edit.delete", None).unwrap();
    assert_eq!((studio.colours(), studio.picked(0.5, 0.5)), (vec![0], None));
}

#[test]
fn selected_scenery_and_flat_pictures_are_outlined() {
    for type_id in ["test.quilt", "test.card"] {
        let mut studio = Studio::new(1);
        (studio.view, studio.size) =
            (View::facing(Bounds { min: DVec3::NEG_ONE, max: DVec3::splat(5.0) }, 1.0), [60; 2]);
        studio.style.guides = true;
        let id = studio.add(type_id, &[]);
        let lit = |studio: &mut Studio| studio.pixels().into_iter().filter(|&pixel| pixel != 0).count();
        let bare = lit(&mut studio);
        studio.host.select(&[id]);
        assert!(lit(&mut studio) > bare + 30, "{type_id}");
    }
}

#[test]
fn scenery_casts_a_shadow_that_follows_its_edits() {
    let mut studio = Studio::new(4);
    studio.style = Style { shading: Shading::Shaded, ..studio.style };
    studio.add("test.quilt", &[]);
    let slant = DQuat::from_rotation_y(-4_f64.atan());
    studio.add(
        "core.light",
        &[("kind", "directional".into()), ("intensity", 3.0.into()), (names::ROTATION, slant.into())],
    );
    let awning = studio.add("test.quilt", &[("patches", "a".into()), (names::POSITION, (DVec3::Z * 0.5).into())]);
    let shaded =
        |studio: &mut Studio| studio.colours().into_iter().map(|colour| colour >> 16 < 150).collect::<Vec<_>>();
    assert_eq!(shaded(&mut studio), [false, false, true, false]);
    studio.set(awning, "patches", "aa");
    assert_eq!(shaded(&mut studio), [false, false, true, true]);
}

#[test]
fn a_sight_is_in_the_objects_own_units() {
    let pose = Pose { position: DVec3::X * 10.0, rotation: DQuat::IDENTITY, scale: DVec3::splat(0.5) }.to_affine();
    let sight = strip(10.0, 14.0).sight(DVec2::new(400.0, 100.0), pose).unwrap();
    let [least, most] = sight.on_plane().unwrap();
    assert!(least.abs_diff_eq(DVec2::ZERO, 1e-9) && most.abs_diff_eq(DVec2::new(8.0, 2.0), 1e-9), "{least} {most}");
    assert_eq!(sight.centre_on_plane(), Some(DVec2::new(4.0, 1.0)));
    assert!((sight.pixel_size(DVec3::ZERO, DVec3::ONE) - 0.02).abs() < 1e-12);

    let projection = Projection::Perspective(90_f64.to_radians());
    let view =
        View { position: DVec3::new(10.0, 0.0, 5.0), rotation: DQuat::IDENTITY, projection, near: 0.1, far: 99.0 };
    let sight = view.sight(DVec2::splat(100.0), pose).unwrap();
    assert!(sight.on_plane().unwrap()[1].abs_diff_eq(DVec2::splat(10.0), 1e-9));
    assert!((sight.pixel_size(DVec3::ZERO, DVec3::ZERO) - 0.2).abs() < 1e-12);
    let away = View { rotation: DQuat::from_rotation_y(3.0), ..view }.sight(DVec2::splat(100.0), pose).unwrap();
    assert_eq!((away.on_plane(), away.centre_on_plane(), away.sees(DVec3::ZERO, DVec3::ONE)), (None, None, false));
}

#[test]
fn particles_do_not_have_the_shadows_drawn_again() {
    let mut studio = Studio::new(4);
    studio.style.shading = Shading::Shaded;
    studio.add("test.quilt", &[]);
    studio.add("core.light", &[("kind", "directional".into())]);
    studio.add("particles.emitter", &[]);
    let frames = [0.0, 0.1].map(|seconds| {
        studio.host.follow_clock(Some(seconds));
        (studio.draw(), studio.canvas.statistics().shadows_drawn)
    });
    assert_eq!(frames, [(true, true), (true, false)]);
}
