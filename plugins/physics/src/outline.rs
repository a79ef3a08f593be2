//! Draws colliders in the viewport, in the very shapes that physics will use.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::f32::consts::TAU;
use std::rc::Rc;

use maquette_sdk::prelude::*;
use rapier3d::math::Vector;
use rapier3d::prelude::TypedShape;

use crate::shape::{self, Form, Role};
use crate::space::{placement, widen};

const SHOW_ALL: &str = "physics.show_colliders";
/// Beyond this many edges the picture is only a tangle, and slow.
const EDGES: usize = 20_000;
const SOLID: Colour = Colour::hex(0x7fd66b);
const TRIGGER: Colour = Colour::hex(0xf0c050);

/// Edges in the world, until the scene changes.
type Drawn = Option<(bool, Vec<([DVec3; 2], Colour)>)>;

pub fn register(plugin: &mut Plugin) {
    let shows_all = |editor: Editor<'_>| editor.setting(SHOW_ALL) == Some(true.into());
    plugin.setting(Property::bool(SHOW_ALL, false).help("Outline every collider, not only those of the selection"));
    plugin
        .command("physics.show_colliders", "Show all colliders", move |editor, _| {
            editor.set_setting(SHOW_ALL, !shows_all(editor))
        })
        .help("Outlines every collider, and not only the selection's")
        .menu("View")
        .icon("cube-transparent")
        .state(move |editor| CommandState { checked: shows_all(editor), ..CommandState::default() });
    let drawn = Rc::<RefCell<Drawn>>::default();
    // The objects that have colliders, kept up while all are shown so that an edit does not ask the whole scene.
    let colliding = Rc::<RefCell<Option<BTreeSet<Id>>>>::default();
    let (stale, listed) = (drawn.clone(), colliding.clone());
    plugin.on_changes(move |editor, changes| {
        stale.take();
        let mut listed = listed.borrow_mut();
        listed.take_if(|_| changes.reset() || !shows_all(editor));
        let Some(listed) = listed.as_mut() else { return };
        for id in changes.created().chain(changes.deleted()).chain(changes.changed().map(|(id, _)| id)) {
            listed.remove(&id);
            listed.extend(collides(editor, id).then_some(id));
        }
    });
    plugin.tool("physics.colliders", move |viewport| {
        let (editor, mut drawn) = (viewport.editor(), drawn.borrow_mut());
        let all = shows_all(editor);
        drawn.take_if(|(had_all, _)| *had_all != all);
        let scan = || editor.descendants(None).into_iter().filter(|&id| collides(editor, id)).collect();
        let ids = || match all {
            true => colliding.borrow_mut().get_or_insert_with(scan).iter().copied().collect(),
            false => editor.selection().into_iter().take(200).collect(),
        };
        for &([from, to], colour) in &drawn.get_or_insert_with(|| (all, outlines(editor, ids()))).1 {
            viewport.line(from, to, colour, 1.2);
        }
        Ok(false)
    });
}

fn collides(editor: Editor<'_>, id: Id) -> bool {
    shape::role(editor.object(id)) != Role::Scenery
}

fn outlines(editor: Editor<'_>, ids: Vec<Id>) -> Vec<([DVec3; 2], Colour)> {
    let of = |id| {
        let object = editor.object(id);
        let form = shape::form(object, Some(shape::role(object)).filter(|role| *role != Role::Scenery)?)?;
        let (place, offset, colour) = (placement(object), form.offset, if form.is_trigger { TRIGGER } else { SOLID });
        let in_world = move |end: Vector| widen(place.translation + place.rotation * (end + offset));
        Some(edges(&form).into_iter().map(move |edge| (edge.map(in_world), colour)))
    };
    ids.into_iter().filter_map(of).flatten().take(EDGES).collect()
}

fn edges(form: &Form) -> Vec<[Vector; 2]> {
    let joined = |(points, pairs): (Vec<Vector>, Vec<[u32; 2]>)| {
        pairs.into_iter().map(|pair| pair.map(|at| points[at as usize])).collect()
    };
    match form.shape.as_typed_shape() {
        TypedShape::Cuboid(cuboid) => joined(cuboid.to_outline()),
        TypedShape::Cylinder(cylinder) => joined(cylinder.to_outline(32)),
        TypedShape::Ball(ball) => {
            let ring = |(u, v): (Vector, Vector)| {
                let at = move |step: u8| f32::from(step) * TAU / 32.0;
                (0..32)
                    .map(move |step| [step, step + 1].map(|end| (u * at(end).cos() + v * at(end).sin()) * ball.radius))
            };
            [(Vector::X, Vector::Y), (Vector::Y, Vector::Z), (Vector::Z, Vector::X)]
                .into_iter()
                .flat_map(ring)
                .collect()
        }
        TypedShape::ConvexPolyhedron(hull) => {
            joined((hull.points().to_vec(), hull.edges().iter().map(|edge| edge.vertices).collect()))
        }
        TypedShape::TriMesh(mesh) => {
            mesh.triangles().flat_map(|one| [[one.a, one.b], [one.b, one.c], [one.c, one.a]]).collect()
        }
        _ => Vec::new(),
    }
}
