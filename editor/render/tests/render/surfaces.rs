//! Materials and transforms.

use maquette_model::Colour;
use maquette_model::geometry::{Alpha, Material, Mesh, Texture};
use maquette_model::glam::{DAffine3, DMat3, DQuat, DVec3, Vec3};
use maquette_model::visual::LightKind;
use maquette_stage::ImageCache;

use crate::studio::*;

fn tilted() -> DAffine3 {
    DAffine3::from_rotation_x(0.5) * DAffine3::from_rotation_y(0.7)
}

fn crisp() -> Option<Texture> {
    Some(Texture { nearest: true, ..Texture::new(0) })
}

#[test]
fn a_mirrored_cube_or_one_without_normals_is_lit_like_the_plain_one() {
    let mut studio = Studio::new();
    let smooth = prop(cube(), Material::default());
    let flat = prop(Mesh { normals: Vec::new(), ..cube() }, Material::default());
    let [plain, others @ ..] = [(&smooth, 3.0), (&smooth, -3.0), (&flat, 3.0), (&flat, -3.0)].map(|(prop, x)| {
        studio.stage.clear();
        studio.add(tilted() * DAffine3::from_scale(DVec3::new(x, 3.0, 3.0)), solid(prop));
        studio.shoot()
    });
    assert!(plain.at(-1.0, -0.5) != plain.at(1.0, -0.5) && plain.at(0.0, 0.0) != BLACK);
    assert!(others.iter().all(|other| other.differences(&plain) < 5));
}

#[test]
fn a_stretched_instance_is_lit_like_a_stretched_mesh() {
    let mut studio = Studio::new();
    let stretch = DAffine3::from_scale(DVec3::new(4.0, 1.0, 2.0)) * tilted();
    studio.add(stretch, solid(&prop(cube(), Material::default())));
    let instanced = studio.shoot();
    let moved = |&point: &[f32; 3]| stretch.transform_point3(Vec3::from(point).as_dvec3()).as_vec3().into();
    let baked = Mesh { positions: cube().positions.iter().map(moved).collect(), normals: Vec::new(), ..cube() };
    studio.stage.clear();
    studio.add(DAffine3::IDENTITY, solid(&prop(baked, Material::default())));
    assert!(studio.shoot().differences(&instanced) < 5 && instanced.at(0.0, 0.0) != BLACK);
}

#[test]
fn a_crowd_of_one_prop_looks_like_as_many_separate_props() {
    let mut studio = Studio::new();
    let material = Material { roughness: 0.7, ..Material::default() };
    let shared = prop(cube(), material);
    let [(crowd, sent), (separate, all)] = [true, false].map(|share| {
        studio.stage.clear();
        for n in 0..192 {
            let turn =
                DMat3::from_quat(DQuat::from_scaled_axis(DVec3::new(0.37, 1.0, 0.61) * f64::from(n).sin() * 3.0));
            let scale = DMat3::from_diagonal(DVec3::new(if n % 2 == 0 { 0.3 } else { -0.3 }, 0.2, 0.35));
            let place = at(f64::from(n % 16) * 0.45 - 3.4, f64::from(n / 16) * 0.45 - 2.5, 0.0);
            let tint = Colour::hex(if n % 3 == 0 { 0xff_8040 } else { 0x80_c0ff });
            let prop = if share { shared.clone() } else { prop(cube(), material) };
            studio.add(place * DAffine3::from_mat3(turn * scale), tinted(&prop, tint, false));
        }
        (studio.shoot(), studio.canvas.statistics().triangles)
    });
    assert!(crowd.count(|pixel| pixel != BLACK) > 5000);
    assert!(crowd.differences(&separate) < 20, "{}", crowd.differences(&separate));
    assert!(sent < all || !studio.renderer.is_software());
}

#[test]
fn an_unlit_texture_shows_upright_in_its_own_colours_and_a_mask_cuts_holes() {
    let mut studio = Studio::new();
    let texels = [[200, 30, 5, 255], [10, 128, 60, 255], [64, 90, 255, 255], [255, 255, 255, 20]];
    let material = Material { base_texture: crisp(), alpha: Alpha::Mask(0.5), ..unlit([1.0; 4]) };
    studio.add(DAffine3::IDENTITY, solid(&mapped(square(), material, &texels, &ImageCache::default())));
    let picture = studio.shoot();
    let seen = [(-0.5, 0.5), (0.5, 0.5), (-0.5, -0.5), (0.5, -0.5)].map(|(x, y)| picture.at(x, y));
    assert_eq!(seen, [[200, 30, 5], [10, 128, 60], [64, 90, 255], BLACK]);
}

#[test]
fn vertex_colours_and_tints_multiply_the_base_colour() {
    let mut studio = Studio::new();
    let mesh = Mesh { colours: vec![[1.0, 0.0, 1.0, 1.0]; 4], ..square() };
    studio.add(DAffine3::IDENTITY, tinted(&prop(mesh, unlit([0.0, 1.0, 1.0, 1.0])), Colour::hex(0xff_ff80), false));
    assert_eq!(studio.shoot().at(0.0, 0.0), [0, 0, 128]);
}

#[test]
fn translucent_things_blend_from_far_to_near() {
    let mut studio = Studio::new();
    studio.add(
        at(0.0, 0.0, 1.0),
        tinted(&prop(square(), unlit([1.0; 4])), Colour::hex(0xff_0000).with_alpha(0.5), false),
    );
    let glass = Material { alpha: Alpha::Blend, ..unlit([0.0, 0.0, 1.0, 0.5]) };
    studio.add(DAffine3::IDENTITY, solid(&prop(square(), glass)));
    let picture = studio.shoot();
    assert!(close(&picture.at(0.0, 0.0), &[128, 0, 64]));
    assert!(picture.rgba.chunks(4).all(|pixel| pixel[3] == 255));
}

#[test]
fn a_back_shows_only_if_double_sided_and_is_then_lit_like_a_front() {
    let mut studio = Studio::new();
    let turned = DAffine3::from_rotation_y(std::f64::consts::PI);
    let one = prop(square(), Material::default());
    studio.add(at(-2.5, 0.0, 0.0), solid(&one));
    studio.add(turned, solid(&one));
    studio.add(
        at(2.5, 0.0, 0.0) * turned,
        solid(&prop(square(), Material { double_sided: true, ..Material::default() })),
    );
    let picture = studio.shoot();
    assert_eq!((picture.at(0.0, 0.0), picture.at(2.5, 0.0)), (BLACK, picture.at(-2.5, 0.0)));
    assert_ne!(picture.at(2.5, 0.0), BLACK);
}

#[test]
fn a_normal_map_leans_right_with_red_and_up_with_green() {
    let mut studio = Studio::new();
    studio.add(tilted(), light(LightKind::Directional, 0.5, 0.0));
    let material = Material { normal_texture: crisp(), ..Material::default() };
    for (x, texel, normal) in
        [(-2.0, [218, 128, 218, 255], [1.0, 0.0, 1.0]), (2.0, [128, 218, 218, 255], [0.0, 1.0, 1.0])]
    {
        studio.add(at(x, 1.5, 0.0), solid(&mapped(square(), material, &[texel], &ImageCache::default())));
        studio.add(at(x, -1.5, 0.0), solid(&prop(Mesh { normals: vec![normal; 4], ..square() }, Material::default())));
    }
    let picture = studio.shoot();
    assert!([-2.0, 2.0].iter().all(|&x| close(&picture.at(x, 1.5), &picture.at(x, -1.5))));
    assert!(!close(&picture.at(-2.0, 1.5), &picture.at(2.0, 1.5)));
}

#[test]
fn in_the_dark_metal_still_shows_and_an_emissive_map_glows() {
    let mut studio = Studio::new();
    studio.add(DAffine3::IDENTITY, light(LightKind::Point, 0.0, 0.0));
    let cache = ImageCache::default();
    let glowing =
        Material { base_colour: [0.0; 4], emissive: [1.0; 3], emissive_texture: crisp(), ..Material::default() };
    studio.add(at(-2.5, 0.0, 0.0), solid(&mapped(square(), glowing, &[[0, 150, 0, 255]], &cache)));
    let metal = Material { metallic: 1.0, ..Material::default() };
    studio.add(DAffine3::IDENTITY, solid(&prop(square(), metal)));
    let not_metal = Material { metallic_roughness_texture: crisp(), ..metal };
    studio.add(at(2.5, 1.5, 0.0), solid(&mapped(square(), not_metal, &[[0, 255, 0, 255]], &cache)));
    studio.add(at(2.5, -1.5, 0.0), solid(&prop(square(), Material::default())));
    let picture = studio.shoot();
    assert_eq!(picture.at(-2.5, 0.0), [0, 150, 0]);
    assert!(picture.at(0.0, 0.0)[0] > 100 && !close(&picture.at(0.0, 0.0), &picture.at(2.5, 1.5)));
    assert!(close(&picture.at(2.5, 1.5), &picture.at(2.5, -1.5)));
}

#[test]
fn a_scene_far_from_the_origin_looks_the_same_despite_wild_neighbours() {
    let mut studio = Studio::new();
    let cube = prop(cube(), Material::default());
    studio.add(tilted(), solid(&cube));
    let near = studio.shoot();
    studio.stage.clear();
    studio.view.position.x += 1e9;
    studio.add(at(1e9, 0.0, 0.0) * tilted(), solid(&cube));
    for wild in [0.0, 1e-300, 1e300, f64::NAN] {
        studio.add(at(1e9, 0.0, 0.0) * DAffine3::from_scale(DVec3::splat(wild)), solid(&cube));
    }
    studio.add(at(-1e14, 0.0, 0.0), solid(&cube));
    assert!(studio.shoot().differences(&near) < 5 && near.at(0.0, 0.0) != BLACK);
}
