//! What only the editor shows: outlines, guides, lines and the grid.

use maquette_model::Colour;
use maquette_model::glam::{DAffine3, DQuat, DVec3};
use maquette_model::visual::{LightKind, Lines, Projection};
use maquette_render::Shading;
use maquette_stage::Part;

use crate::studio::*;

fn accent(pixel: [u8; 3]) -> bool {
    pixel == [0xff, 0xa5, 0x3d]
}

#[test]
fn an_outline_surrounds_the_highlighted_object_and_dims_where_it_is_hidden() {
    let mut studio = Studio::new();
    let black = prop(square(), unlit([0.0, 0.0, 0.0, 1.0]));
    let id = studio.add(DAffine3::IDENTITY, solid(&black));
    studio.add(at(1.0, 0.0, 4.0), solid(&black));
    assert_eq!(studio.shoot().count(accent), 0);
    studio.stage.set_highlighted([id]);
    for antialias in [false, true] {
        studio.style.antialias = antialias;
        let picture = studio.shoot();
        assert!(accent(picture.at(-1.02, 0.0)) && (60..160).contains(&picture.at(1.02, 0.0)[0]));
        assert_eq!([picture.at(-0.8, 0.0), picture.at(-1.2, 0.0), picture.at(2.0, 0.0)], [BLACK; 3]);
        assert_eq!(studio.canvas.statistics().chunks_uploaded, 0);
    }
    studio.style.guides = false;
    assert_eq!(studio.shoot().count(|pixel| pixel != BLACK), 0);
}

#[test]
fn guides_and_lines_show_only_in_the_editor_and_some_lines_only_when_selected() {
    let mut studio = Studio::new();
    let line = |rgb, when_selected| {
        Part::Lines(Lines { segments: vec![[DVec3::NEG_X, DVec3::X]], colour: Colour::hex(rgb), when_selected })
    };
    studio.add(DAffine3::IDENTITY, tinted(&prop(square(), Default::default()), Colour::hex(0x00_ff00), true));
    studio.add(at(0.0, 0.52, 0.0), line(0xff_0000, false));
    let shy = studio.add(at(0.0, 2.02, 0.0), line(0x00_00ff, true));
    let shown = |studio: &mut Studio| {
        let picture = studio.shoot();
        [[0, 255, 0], [255, 0, 0], [0, 0, 255]].map(|colour| picture.count(|pixel| pixel == colour) > 30)
    };
    assert_eq!(shown(&mut studio), [true, true, false]);
    studio.stage.set_highlighted([shy]);
    assert_eq!(shown(&mut studio), [true; 3]);
    studio.style.guides = false;
    assert_eq!(shown(&mut studio), [false; 3]);
}

#[test]
fn the_grid_shows_its_axes_at_any_zoom_and_never_through_a_floor() {
    let mut studio = Studio::new();
    studio.style.grid = true;
    studio.view.rotation = DQuat::from_rotation_y(0.6) * DQuat::from_rotation_x(-0.5);
    let floor = prop(square(), unlit([0.0, 0.0, 0.0, 1.0]));
    for distance in [0.05, 10.0, 3000.0] {
        for projection in [Projection::Perspective(0.6), Projection::Orthographic(distance)] {
            studio.view.position = studio.view.rotation * DVec3::Z * distance;
            (studio.view.projection, studio.view.near, studio.view.far) =
                (projection, distance / 500.0, distance * 50.0);
            studio.stage.clear();
            let picture = studio.shoot();
            let red = picture.count(|[r, _, b]| r > 100 && b < r / 2);
            let blue = picture.count(|[r, _, b]| b > 100 && r < b / 2);
            let grey = picture.count(|[r, _, b]| r > 5 && r.abs_diff(b) < 12);
            assert!(red > 50 && blue > 50 && grey > 300, "{projection:?} at {distance}: {red} {blue} {grey}");
            let flat = DAffine3::from_rotation_x(-std::f64::consts::FRAC_PI_2);
            studio.add(flat * DAffine3::from_scale(DVec3::splat(distance * 5.0)), solid(&floor));
            assert_eq!(studio.shoot().count(|pixel| pixel != BLACK), 0, "{projection:?} at {distance}");
        }
    }
}

#[test]
fn a_view_along_an_axis_has_a_grid_of_the_snap_step_over_what_is_there() {
    let mut studio = Studio::new();
    studio.add(DAffine3::from_scale(DVec3::splat(10.0)), solid(&prop(square(), unlit([0.0, 0.0, 0.0, 1.0]))));
    (studio.view.projection, studio.style.grid) = (Projection::Orthographic(3.0), true);
    studio.view.position += DVec3::new(0.0125, 0.0125, 0.0);
    for (step, lit) in [(0.5, [true, true]), (1.0, [false, true])] {
        studio.style.grid_step = Some(step);
        let picture = studio.shoot();
        assert_eq!([0.5, 1.0].map(|x| picture.at(x, 0.27) != BLACK), lit, "{step}");
        let ([red, green, _], across) = (picture.at(0.0, 0.27), picture.at(0.27, 0.0));
        assert!(green > red && across[0] > across[1] && picture.at(0.27, 0.27) == BLACK);
    }
}

#[test]
fn unlit_shows_a_surfaces_own_colour_and_a_wireframe_hidden_edges_but_no_diagonals() {
    let mut studio = Studio::new();
    studio.add(at(0.0, 0.0, 5.0), light(LightKind::Point, 0.0, 0.0));
    let white = prop(square(), Default::default());
    let hidden = studio.add(at(0.0, 0.0, -1.0) * DAffine3::from_rotation_y(3.0), solid(&white));
    studio.add(DAffine3::from_scale(DVec3::splat(2.0)), solid(&white));
    assert!(studio.shoot().at(1.5, 0.0)[0] < 150);
    studio.style.shading = Shading::Unlit;
    assert!(close(&studio.shoot().at(1.5, 0.0), &[255; 3]));

    studio.style.shading = Shading::Wireframe;
    studio.stage.set_highlighted([hidden]);
    let picture = studio.shoot();
    assert!((0..20).all(|step| picture.at(1.2 + f64::from(step) * 0.03, 1.5) == BLACK));
    assert!(picture.count(accent) > 100 && picture.count(|pixel| pixel != BLACK && !accent(pixel)) > 300);
}
