//! What is drawn again, uploaded again, freed and refused.

use maquette_model::geometry::{Material, Texture};
use maquette_model::glam::{DAffine3, DVec3};
use maquette_model::visual::Projection;
use maquette_render::{RenderError, Style, render_image};
use maquette_stage::{ImageCache, Prop, Stage, View};

use crate::studio::*;

#[test]
fn an_unchanged_picture_is_not_drawn_again_and_the_texture_keeps_its_name() {
    let mut studio = Studio::new();
    let name = studio.canvas.texture();
    let mut draw = |size| studio.renderer.draw(&mut studio.canvas, &studio.stage, &studio.view, size, &Style::EDITOR);
    assert_eq!([draw([8, 8]), draw([8, 8]), draw([9, 5])], [Ok(true), Ok(false), Ok(true)]);
    assert_eq!((studio.canvas.texture(), studio.canvas.pixels().len()), (name, 9 * 5 * 4));
}

#[test]
fn an_edit_uploads_only_its_chunk_and_what_is_out_of_sight_is_not_drawn() {
    let mut studio = Studio::new();
    let block = prop(cube(), Material::default());
    let place = |n: i32| at(f64::from(n % 70) * 2.0, f64::from(n / 70) * 2.0, 0.0);
    let ids: Vec<_> = (0..4900).map(|n| studio.add(place(n), solid(&block))).collect();
    assert_eq!(studio.shoot().at(-2.0, 0.0), BLACK);
    assert!(studio.canvas.statistics().chunks_uploaded > 8 && studio.canvas.statistics().triangles < 4900 * 12 / 8);
    studio.stage.set_pose(ids[0], at(-2.0, 0.0, 0.0));
    let picture = studio.shoot();
    assert!(picture.at(-2.0, 0.0) != BLACK && picture.at(0.0, 0.0) == BLACK);
    assert_eq!(studio.canvas.statistics().chunks_uploaded, 1);
}

#[test]
fn an_upload_in_steps_gives_the_same_picture_and_a_changing_stage_is_not_kept_waiting() {
    let mut studio = Studio::new();
    let block = prop(cube(), Material::default());
    let place = |n: i32| at(f64::from(n % 70) * 2.0, f64::from(n / 70) * 2.0, 0.0);
    let ids: Vec<_> = (0..4900).map(|n| studio.add(place(n), solid(&block))).collect();
    let at_once = studio.shoot();
    let Studio { renderer, stage, view, .. } = &mut studio;
    let (mut canvas, briefly) = (renderer.canvas().unwrap(), std::time::Duration::ZERO);
    let steps: Vec<f64> =
        std::iter::from_fn(|| renderer.prepare(&mut canvas, stage, &PLAIN, briefly).unwrap()).collect();
    assert!(steps.len() > 8 && steps.is_sorted_by(|a, b| a < b) && steps[steps.len() - 1] < 1.0, "{steps:?}");
    assert!(renderer.draw(&mut canvas, stage, view, SIZE, &PLAIN).unwrap());
    assert!(canvas.statistics().chunks_uploaded == 0 && canvas.pixels() == at_once.rgba);

    let waits = [1.0, 2.0].map(|depth| {
        (0..).zip(&ids).for_each(|(n, &id)| stage.set_pose(id, place(n) * at(0.0, 0.0, depth)));
        stage.settle();
        renderer.prepare(&mut canvas, stage, &PLAIN, briefly).unwrap().is_some()
    });
    assert_eq!(waits, [true, false]);
}

#[test]
fn canvases_share_meshes_and_textures_until_their_props_are_gone() {
    let mut studio = Studio::new();
    let (cache, material) =
        (ImageCache::default(), Material { base_texture: Some(Texture::new(0)), ..Material::default() });
    for mesh in [cube(), square()] {
        studio.add(DAffine3::IDENTITY, solid(&mapped(mesh, material, &[[255, 0, 0, 255]], &cache)));
    }
    let first = studio.shoot();
    let mut second = studio.renderer.canvas().unwrap();
    studio.renderer.draw(&mut second, &studio.stage, &studio.view, SIZE, &PLAIN).unwrap();
    assert_eq!(studio.renderer.resident(), (2, 1));
    assert!(second.pixels() == first.rgba);
    drop(cache);
    studio.stage = Stage::default();
    assert_eq!(studio.shoot().count(|pixel| pixel != BLACK), 0);
    assert_eq!(studio.renderer.resident(), (0, 0));
}

#[test]
fn an_impossible_size_is_refused_and_the_picture_stays() {
    let mut studio = Studio::new();
    studio.add_wall();
    let before = studio.shoot();
    for size in [[0, 10], [10, 1_000_000]] {
        let error = studio.renderer.draw(&mut studio.canvas, &studio.stage, &studio.view, size, &PLAIN).unwrap_err();
        assert!(
            matches!(error, RenderError::Size { .. })
                && error.to_string().contains(&format!("{}×{}", size[0], size[1]))
        );
    }
    assert!(studio.canvas.pixels() == before.rgba);
}

#[test]
fn senseless_views_draw_without_failing() {
    let mut studio = Studio::new();
    let id = studio.add_wall();
    studio.stage.set_highlighted([id]);
    studio.stage.settle();
    for wild in [0.0, -1.0, 1e300, f64::INFINITY, f64::NAN] {
        for projection in [Projection::Perspective(wild), Projection::Orthographic(wild)] {
            for position in [studio.view.position, DVec3::splat(wild)] {
                let view = View { position, projection, near: wild, far: wild, ..studio.view };
                assert_eq!(
                    studio.renderer.draw(&mut studio.canvas, &studio.stage, &view, [16, 9], &Style::EDITOR),
                    Ok(true)
                );
            }
        }
    }
}

#[test]
#[expect(unsafe_code, reason = "it asks GL")]
fn drawing_ignores_and_tidies_the_state_that_egui_shares() {
    use three_d::context::{self as gl, HasContext};
    let mut studio = Studio::new();
    studio.add_wall();
    let context = studio.headless.gl();
    // SAFETY: the context is current, and these calls take no pointers.
    unsafe {
        context.enable(gl::SCISSOR_TEST);
        context.scissor(0, 0, 1, 1);
        context.enable(gl::BLEND);
        context.blend_func(gl::ZERO, gl::ZERO);
    }
    assert_eq!(studio.shoot().count(|pixel| pixel == BLACK), 0);
    let bindings =
        [gl::DRAW_FRAMEBUFFER_BINDING, gl::READ_FRAMEBUFFER_BINDING, gl::CURRENT_PROGRAM, gl::VERTEX_ARRAY_BINDING];
    // SAFETY: as above.
    assert_eq!(bindings.map(|name| unsafe { context.get_parameter_i32(name) }), [0; 4]);
}

#[test]
fn one_off_pictures_are_smooth_and_leave_the_callers_context_alone() {
    let mut studio = Studio::new();
    studio.add(DAffine3::from_rotation_z(0.3), solid(&prop(square(), unlit([1.0; 4]))));
    studio.add(at(3.0, 0.0, 0.0), solid(&Prop::placeholder()));
    let grey = |[r, g, _]: [u8; 3]| r == g && (40..220).contains(&r);
    assert_eq!(studio.shoot().count(grey), 0);
    studio.style.antialias = true;
    let one_off = render_image(&studio.stage, &studio.view, SIZE, &studio.style).unwrap();
    let picture = studio.shoot();
    assert!(picture.rgba == one_off && picture.count(grey) > 50);
    assert!(picture.count(|[r, g, b]| r > 200 && g < 60 && b > 200) > 100);
}
