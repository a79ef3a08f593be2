//! Lights and shadows.

use maquette_model::Colour;
use maquette_model::geometry::Material;
use maquette_model::glam::DAffine3;
use maquette_model::visual::{Light, LightKind};
use maquette_stage::Part;

use crate::studio::*;

#[test]
fn a_lamp_at_one_metre_is_as_bright_as_a_sun_and_falls_off_with_the_square() {
    let mut studio = Studio::new();
    studio.add_wall();
    let [sun, one, two] =
        [(LightKind::Directional, 0.5, 1.0), (LightKind::Point, 0.5, 1.0), (LightKind::Point, 2.0, 2.0)].map(
            |(kind, intensity, z)| {
                let id = studio.add(at(0.0, 0.0, z), light(kind, intensity, 0.0));
                let pixel = studio.shoot().at(0.0, 0.0);
                studio.stage.remove(id);
                pixel
            },
        );
    assert!(close(&sun, &one) && close(&sun, &two) && (200..220).contains(&sun[0]), "{sun:?} {one:?} {two:?}");
}

#[test]
fn a_spot_lights_only_its_cone() {
    let mut studio = Studio::new();
    studio.add_wall();
    studio.add(DAffine3::IDENTITY, light(LightKind::Point, 0.0, 0.0));
    let dark = studio.shoot().at(0.0, 0.0);
    studio.add(at(0.0, 0.0, 2.0), light(LightKind::Spot { inner: 0.3, outer: 0.5_f64.atan() }, 4.0, 0.0));
    let picture = studio.shoot();
    assert!(picture.at(0.5, 0.0)[0] > 230 && picture.at(0.0, 0.8)[0] > dark[0] + 20);
    assert_eq!([picture.at(1.1, 0.0), picture.at(0.0, -1.1)], [dark; 2]);
}

#[test]
fn every_one_of_hundreds_of_lamps_lights_its_own_patch() {
    let mut studio = Studio::new();
    studio.add_wall();
    let places = || (0..300).map(|n| (f64::from(n % 20) * 0.4 - 3.8, f64::from(n / 20) * 0.4 - 2.8));
    for (x, y) in places() {
        studio.add(at(x, y, 0.1), light(LightKind::Point, 0.02, 0.25));
    }
    let picture = studio.shoot();
    assert!(places().all(|(x, y)| picture.at(x, y)[0] > 220 && picture.at(x + 0.19, y + 0.19)[0] < 125));
}

#[test]
fn many_faint_lights_add_up_to_one_bright_one() {
    let mut studio = Studio::new();
    for kind in [LightKind::Point, LightKind::Directional] {
        let [one, others @ ..] = [1, 5, 20].map(|count| {
            studio.stage.clear();
            studio.add_wall();
            for _ in 0..count {
                let intensity = if kind == LightKind::Point { 4.0 } else { 0.5 };
                studio.add(at(1.0, 1.0, 2.0), light(kind, intensity / f64::from(count), 6.0));
            }
            studio.shoot()
        });
        assert!(one.at(1.0, 1.0)[0] > 200 && others.iter().all(|other| other.differences(&one) == 0));
    }
}

#[test]
fn a_shadow_falls_away_from_the_sun_and_is_kept_while_the_camera_moves() {
    let mut studio = Studio::new();
    studio.add_wall();
    let block = studio.add(at(2.0, 0.0, 2.0), solid(&prop(cube(), Material::default())));
    let sun = Light { kind: LightKind::Directional, colour: Colour::WHITE, intensity: 1.0, range: 0.0, shadows: false };
    let slant = DAffine3::from_rotation_y(std::f64::consts::FRAC_PI_4);
    let id = studio.add(slant, Part::Light(sun));
    let lit = studio.shoot();
    studio.stage.set(id, slant, vec![Part::Light(Light { shadows: true, ..sun })]);
    for antialias in [false, true] {
        studio.style.antialias = antialias;
        let shaded = studio.shoot();
        assert!(shaded.at(0.0, 0.0)[0] + 80 < lit.at(0.0, 0.0)[0]);
        // The shadow is 2 by 1 m, or 800 pixels. Any more would be surfaces shading themselves.
        assert!((750..1100).contains(&shaded.differences(&lit)), "{}", shaded.differences(&lit));
    }
    studio.view.position.x += 0.5;
    studio.stage.set_highlighted([block]);
    studio.shoot();
    assert!(!studio.canvas.statistics().shadows_drawn);
    studio.stage.remove(block);
    assert_eq!(studio.shoot().at(0.0, 0.0), lit.at(0.0, 0.0));
}

#[test]
fn a_scenes_ambient_light_replaces_the_usual_and_its_sky_lights_nothing() {
    use maquette_model::Colour;

    let mut studio = Studio::new();
    let shining = |kind, rgb| {
        let (colour, intensity) = (Colour::hex(rgb), 1.0);
        maquette_stage::Part::Light(maquette_model::visual::Light {
            kind,
            colour,
            intensity,
            range: 0.0,
            shadows: false,
        })
    };
    studio.style.background = maquette_render::Background::Sky;
    studio.add(at(0.0, 0.0, 5.0), light(LightKind::Point, 0.0, 0.0));
    studio.add(at(0.0, 0.0, 0.0), solid(&prop(square(), Default::default())));
    let usual = studio.shoot().at(0.0, 0.0);
    studio
        .add(at(0.0, 0.0, 1.0), shining(LightKind::Sky { horizon: Colour::hex(0), below: Colour::hex(0xff00) }, 0xff));
    let picture = studio.shoot();
    let (above, below) = (picture.at(0.0, 2.9), picture.at(0.0, -2.9));
    assert!(picture.at(0.0, 0.0) == usual && above[2] > 80 && above[1] < 3 && below[1] > 80 && below[2] < 3);
    studio.add(at(0.0, 0.0, 1.0), shining(LightKind::Ambient { below: Colour::hex(0) }, 0xff_0000));
    let wall = studio.shoot().at(0.0, 0.0);
    assert!(close(&wall, &[188, 0, 0]), "{wall:?}");
}
