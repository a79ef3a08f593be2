//! Posed models are bent by the renderer just as they are for picking.

use std::sync::Arc;

use maquette_host::PropState;
use maquette_model::geometry::{Fragment, Mesh, Model, Placement};
use maquette_model::glam::{Affine3A, DAffine3, DVec3};
use maquette_model::{Colour, Id};
use maquette_render::{Headless, Renderer};
use maquette_stage::{Bounds, ImageCache, LoadedModel, Part, Prop, Stage, View};
use maquette_tests::{Sandbox, workspace};

use super::studio::PLAIN;

/// The same triangles, with no joints.
fn baked(prop: &Prop) -> Arc<Prop> {
    let meshes = prop.pieces().iter().map(|piece| Mesh { material: None, ..piece.settled().mesh().clone() }).collect();
    let placed =
        (0..).zip(prop.pieces()).map(|(mesh, piece)| Placement { mesh, model_from_mesh: piece.model_from_mesh });
    let fragments = vec![Fragment { placements: placed.collect(), ..Fragment::default() }];
    let model = Model { meshes, fragments, ..Model::default() };
    LoadedModel::new(model, &ImageCache::default()).unwrap().0.fragment("").unwrap()
}

/// Which pixels a part of a crowd of a thousand covers, and how many draw calls that takes.
fn covered(props: &[Arc<Prop>]) -> (Vec<bool>, usize) {
    let mut stage = Stage::default();
    for (number, prop) in (0..1000).zip(props.iter().cycle()) {
        let part = Part::Model {
            prop: prop.clone(),
            object_from_model: DAffine3::IDENTITY,
            tint: Colour::WHITE,
            guide: false,
        };
        let place = DVec3::new((number % 40) as f64, (number / 40) as f64, 0.0) * 3.0;
        stage.set(Id::derived(b"crowd", number), DAffine3::from_translation(place), vec![part]);
    }
    stage.settle();
    let view = View::facing(Bounds { min: DVec3::new(40.0, 30.0, -3.0), max: DVec3::new(70.0, 60.0, 3.0) }, 1.0);
    let headless = Headless::new().unwrap();
    let mut renderer = Renderer::new(headless.gl()).unwrap();
    let mut canvas = renderer.canvas().unwrap();
    renderer.draw(&mut canvas, &stage, &view, [300; 2], &PLAIN).unwrap();
    (canvas.pixels().chunks(4).map(|pixel| pixel[..3] != [0; 3]).collect(), canvas.statistics().draws)
}

#[test]
fn each_of_a_crowd_has_its_own_pose_and_they_share_draw_calls() {
    let sandbox = Sandbox::default();
    let file = workspace().join("samples/island/models/knight.glb");
    let PropState::Ready(knight) = sandbox.host().prop(file.to_str().unwrap()) else { panic!("it does not load") };
    let pose = |number: u8| {
        let bones = (0_u8..).zip(knight.rigging().unwrap().skeleton.rest());
        let bent = bones.map(|(bone, rest)| *rest * Affine3A::from_rotation_z(f32::from(number * (bone % 3)) * 0.2));
        Arc::new(knight.posed(&bent.collect::<Vec<_>>()))
    };
    let posed: Vec<Arc<Prop>> = (0..7).map(pose).collect();
    let ((drawn, calls), (wanted, _)) =
        (covered(&posed), covered(&posed.iter().map(|one| baked(one)).collect::<Vec<_>>()));
    let unlike = |other: &[bool]| drawn.iter().zip(other).filter(|(a, b)| a != b).count();
    assert!(unlike(&wanted) < 20 && unlike(&covered(&posed[..1]).0) > 500, "{} pixels differ", unlike(&wanted));
    assert!(calls <= 30 * knight.pieces().len(), "{calls} calls for over a hundred figures");
}
