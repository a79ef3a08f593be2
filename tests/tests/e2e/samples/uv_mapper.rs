//! The gizmo that maps textures.

use maquette_host::Host;
use maquette_model::glam::{DQuat, DVec2, DVec3, dvec2};
use maquette_model::visual::Mapping;
use maquette_model::{Id, Space, Value};
use maquette_tests::Sandbox;

use super::hand::Hand;
use super::{complaints, empty_scene, get, set, undo};

/// The middle of the viewport, and where the ring and the squares lie from it on a surface that faces the camera.
const CENTRE: DVec2 = dvec2(400.0, 300.0);
const RING: f64 = 56.0;
const SQUARE: f64 = RING * 1.45;

/// Selects a textured shape, 6 m by 4 m, and turns the gizmo on with its handles in the middle of the viewport.
fn wall(host: &Host, shape: &str) -> Id {
    let properties = [
        ("mesh", Value::asset(shape)),
        ("texture", Value::asset("textures/stone.png")),
        ("scale", DVec3::new(6.0, 4.0, 4.0).into()),
        ("uv_scale", dvec2(3.0, 2.0).into()),
    ];
    let id = host.create("core.mesh", None, &properties).unwrap();
    host.edit(|document| document.select([id]));
    host.run_command("uv_mapper.toggle", None).unwrap();
    Hand::new(host).hover(CENTRE);
    id
}

fn mapping(host: &Host, id: Id) -> Mapping {
    Mapping::read(|name| host.get(id, name, Space::Local).unwrap())
}

fn texel(host: &Host, hand: &Hand<'_>, position: DVec2) -> DVec2 {
    let hit = hand.hit(position);
    mapping(host, hit.id).image_from_uv().transform_point2(hit.uv)
}

#[track_caller]
fn assert_carried(host: &Host, hand: &Hand<'_>, from: DVec2, to: DVec2) {
    let grabbed = texel(host, hand, from);
    assert!(grabbed.distance(texel(host, hand, to)) > 0.05);
    hand.drag(from, to);
    let found = texel(host, hand, to);
    assert!(grabbed.distance(found) < 2e-3, "{grabbed} was grabbed, but {found} is under the pointer");
}

#[test]
fn a_slide_keeps_the_texel_under_the_pointer_on_flat_curved_and_mirrored_surfaces() {
    for (shape, mirror) in [("builtin:cube", 1.0), ("builtin:sphere", 1.0), ("builtin:cube", -1.0)] {
        let sandbox = Sandbox::default();
        let host = empty_scene(&sandbox);
        let (id, hand) = (wall(&host, shape), Hand::new(&host));
        set(&host, id, "scale", DVec3::new(6.0 * mirror, 4.0, 4.0));
        set(&host, id, "rotation", DQuat::from_rotation_y(0.3) * DQuat::from_rotation_z(0.2));
        set(&host, id, "uv_rotation", 25.0);
        assert_carried(&host, &hand, CENTRE + dvec2(-20.0, 20.0), CENTRE + dvec2(70.0, -60.0));
        assert_eq!(complaints(&host), [""; 0]);
    }
}

#[test]
fn the_ring_turns_the_texture_about_the_handles() {
    let sandbox = Sandbox::default();
    let host = empty_scene(&sandbox);
    let (id, hand) = (wall(&host, "builtin:cube"), Hand::new(&host));
    let pivot = texel(&host, &hand, CENTRE);
    assert_carried(&host, &hand, CENTRE - DVec2::X * RING, CENTRE + DVec2::Y * RING);
    assert_eq!(mapping(&host, id).rotation, 90.0);
    assert!(texel(&host, &hand, CENTRE).distance(pivot) < 1e-3);
}

#[test]
fn the_squares_scale_the_texture_about_the_handles() {
    let squares =
        [(DVec2::X, dvec2(2.0, 2.0)), (DVec2::NEG_Y, dvec2(3.0, 1.333)), (dvec2(1.0, -1.0), dvec2(2.0, 1.333))];
    for (way, expected) in squares {
        let sandbox = Sandbox::default();
        let host = empty_scene(&sandbox);
        let (id, hand) = (wall(&host, "builtin:cube"), Hand::new(&host));
        set(&host, id, "uv_rotation", 40.0);
        let (pivot, reach) = (texel(&host, &hand, CENTRE), way.normalize() * SQUARE);
        assert_carried(&host, &hand, CENTRE + reach, CENTRE + reach * 1.5);
        assert_eq!(mapping(&host, id).scale, expected);
        assert!(texel(&host, &hand, CENTRE).distance(pivot) < 1e-3);
    }
}

#[test]
fn a_square_dragged_through_the_centre_does_not_flip_the_texture() {
    let sandbox = Sandbox::default();
    let host = empty_scene(&sandbox);
    let id = wall(&host, "builtin:cube");
    Hand::new(&host).drag(CENTRE + DVec2::X * SQUARE, CENTRE - DVec2::X * SQUARE);
    assert_eq!(mapping(&host, id).scale, dvec2(60.0, 2.0));
}

#[test]
fn ctrl_snaps_each_kind_of_drag() {
    let sandbox = Sandbox::default();
    let host = empty_scene(&sandbox);
    let (id, mut hand) = (wall(&host, "builtin:cube"), Hand::new(&host));
    hand.ctrl = true;
    hand.drag(CENTRE - DVec2::X * RING, CENTRE - DVec2::from_angle(-0.6) * RING);
    hand.drag(CENTRE + DVec2::X * SQUARE, CENTRE + DVec2::X * SQUARE * 1.3);
    hand.drag(CENTRE, CENTRE + dvec2(37.0, 23.0));
    let Mapping { offset, rotation, scale } = mapping(&host, id);
    assert_eq!((rotation, scale, (offset * 8.0).fract()), (30.0, dvec2(2.25, 2.0), DVec2::ZERO));
}

#[test]
fn a_drag_is_one_undo_step_and_a_click_is_none() {
    let sandbox = Sandbox::default();
    let host = empty_scene(&sandbox);
    let (id, hand) = (wall(&host, "builtin:cube"), Hand::new(&host));
    let before = mapping(&host, id);
    hand.drag(CENTRE - DVec2::X * RING, CENTRE + DVec2::Y * RING);
    hand.click(CENTRE + dvec2(-150.0, 100.0));
    assert_eq!(host.document().next_undo(), Some("Turn texture"));
    undo(&host);
    assert_eq!(mapping(&host, id), before);
}

#[test]
fn undo_during_a_drag_cancels_the_rest_of_it() {
    let sandbox = Sandbox::default();
    let host = empty_scene(&sandbox);
    let (id, hand) = (wall(&host, "builtin:cube"), Hand::new(&host));
    let before = mapping(&host, id);
    hand.press(CENTRE);
    hand.pull(CENTRE + 30.0);
    assert_ne!(mapping(&host, id), before);
    undo(&host);
    hand.pull(CENTRE + 60.0);
    hand.hover(CENTRE + 60.0);
    assert_eq!(mapping(&host, id), before);
}

#[test]
fn it_has_the_pointer_before_the_move_gizmo_only_while_it_is_on() {
    let sandbox = Sandbox::default();
    let host = empty_scene(&sandbox);
    let (id, hand) = (wall(&host, "builtin:cube"), Hand::new(&host));
    let arrow = CENTRE + DVec2::X * 40.0;
    hand.drag(arrow, arrow + DVec2::X * 90.0);
    let mapped = mapping(&host, id);
    assert!(mapped.offset.x < 0.0 && get::<DVec3>(&host, id, "position") == DVec3::ZERO);
    host.run_command("uv_mapper.toggle", None).unwrap();
    hand.drag(arrow, arrow + DVec2::X * 90.0);
    assert!(mapping(&host, id) == mapped && get::<DVec3>(&host, id, "position").x > 0.0);
}

#[test]
fn it_leaves_alone_what_does_not_support_mapping() {
    let sandbox = Sandbox::default();
    let host = empty_scene(&sandbox);
    let (hand, table) = (Hand::new(&host), host.create("dungeon.table", None, &[]).unwrap());
    set(&host, table, "scale", DVec3::splat(3.0));
    host.edit(|document| document.select([table]));
    host.run_command("uv_mapper.toggle", None).unwrap();
    let on_top = hand.at(-1.8, 2.3, 1.0);
    assert_eq!(hand.hit(on_top).id, table);
    assert!(!hand.hover(on_top).claimed);
}

#[test]
fn it_maps_any_type_that_supports_mapping() {
    let sandbox = Sandbox::default();
    let host = empty_scene(&sandbox);
    let (hand, slab) = (Hand::new(&host), host.create("dungeon.wall", None, &[]).unwrap());
    host.edit(|document| document.select([slab]));
    host.run_command("uv_mapper.toggle", None).unwrap();
    assert_carried(&host, &hand, hand.at(-1.0, 2.0, 0.0), hand.at(0.5, 1.5, 0.0));
}
