//! Preparing a scene to draw, and drawing it.

use maquette_host::Host;
use maquette_model::glam::{DQuat, DVec3};
use maquette_model::visual::Projection;
use maquette_render::{Headless, Renderer, Style};
use maquette_stage::View;
use maquette_tests::Sandbox;

use crate::figures::{Column, median, timed};
use crate::scenes::{Shape, groups_a_side};
use crate::{SCENE, editor};

pub const FRAME: [u32; 2] = [1280, 720];

/// A frame is as the viewport draws it while the camera moves: with the grid, and without anti-aliasing.
pub fn measure(sandbox: &Sandbox, shape: Shape, column: &mut Column) {
    let host = editor(sandbox);
    let prepare = median(3, |_| {
        host.open(&sandbox.path(SCENE)).unwrap();
        timed(|| host.stage().triangles())
    });
    if let Shape::Standard(objects) = shape {
        assert_eq!(host.stage().triangles(), objects as u64 * 12);
    }
    column.time("preparing a loaded scene to draw", prepare);

    let headless = Headless::new().unwrap();
    let mut renderer = Renderer::new(headless.gl()).unwrap();
    let (mut canvas, style) = (renderer.canvas().unwrap(), Style { antialias: false, ..Style::EDITOR });
    let mut draw = |number: usize| {
        let view = overhead(&host, shape, number);
        timed(|| {
            assert!(renderer.draw(&mut canvas, &host.stage(), &view, FRAME, &style).unwrap());
            renderer.finish();
        })
    };
    column.time("first frame", draw(0));
    (1..3).for_each(|number| _ = draw(number));
    column.time("frame", median(2 * shape.runs() + 1, |run| draw(run + 3)));
}

/// Looks straight down on the whole scene, turning a little on each frame.
pub fn overhead(host: &Host, shape: Shape, frame: usize) -> View {
    let (centre, extent) = match (shape, host.stage().bounds()) {
        (Shape::Standard(objects), _) => {
            let extent = groups_a_side(objects).max(1) as f64 * 20.0;
            (DVec3::new(extent / 2.0, 0.0, extent / 2.0), extent)
        }
        (_, bounds) => bounds.map(|all| (all.min.midpoint(all.max), (all.max - all.min).max_element())).unwrap(),
    };
    View {
        position: centre + DVec3::Y * extent,
        rotation: DQuat::from_rotation_y(frame as f64 * 0.001) * DQuat::from_rotation_x(-std::f64::consts::FRAC_PI_2),
        projection: Projection::Perspective(70_f64.to_radians()),
        near: 0.05,
        far: extent * 4.0,
    }
}
