//! Objects keep their place in the world under any parent, or the editor says that they could not.

use maquette_document::Document;
use maquette_model::glam::{DAffine3, DQuat, DVec3};
use maquette_model::{Declaration, EditError, Id, IdSource, Pose, World};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

fn document() -> Document {
    let mut document = Document::new(World::default(), IdSource::seeded(1));
    let defaults =
        [("position", DVec3::ZERO.into()), ("rotation", DQuat::IDENTITY.into()), ("scale", DVec3::ONE.into())];
    document.declare(Declaration::new("thing", 1, defaults.into_iter().collect()));
    document
}

fn thing(document: &mut Document, parent: Option<Id>, pose: Pose) -> Id {
    let id = document.create("thing".into(), 1, parent).unwrap();
    for (name, value) in
        [("position", pose.position.into()), ("rotation", pose.rotation.into()), ("scale", pose.scale.into())]
    {
        document.store(id, name.into(), Some(value)).unwrap();
    }
    id
}

/// Turned freely or by right angles, and scaled evenly or not, with mirrors and now and then a zero.
fn pose() -> impl Strategy<Value = Pose> {
    let angle = prop_oneof![-3.0..3.0, (0..4).prop_map(|turns| f64::from(turns * 90).to_radians())];
    let size = prop_oneof![8 => 0.2..5.0, 1 => Just(0.0)];
    let sizes = prop_oneof![(0.2..5.0).prop_map(DVec3::splat), prop::array::uniform3(size).prop_map(DVec3::from)];
    let signs = prop::array::uniform3(prop_oneof![Just(1.0), Just(-1.0)]);
    (prop::array::uniform3(-50.0..50.0), prop::array::uniform3(angle), sizes, signs).prop_map(
        |(position, [x, y, z], sizes, signs)| Pose {
            position: position.into(),
            rotation: DQuat::from_rotation_x(x) * DQuat::from_rotation_y(y) * DQuat::from_rotation_z(z),
            scale: sizes * DVec3::from(signs),
        },
    )
}

/// The cosine of the worst angle between two axes that have a length.
fn shear(matrix: DAffine3) -> f64 {
    let axes = [0, 1, 2].map(|axis| matrix.matrix3.col(axis));
    let [x, y, z] = axes.map(|axis| if axis.length() > 1e-9 { axis.normalize() } else { DVec3::ZERO });
    x.dot(y).abs().max(y.dot(z).abs()).max(z.dot(x).abs())
}

#[test]
fn the_pose_is_kept_unless_it_needs_shear_or_the_parent_is_flat_and_then_the_editor_says_so() {
    let chain = || prop::collection::vec(pose(), 0..3);
    let config = Config { cases: 2000, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() };
    let result = TestRunner::new(config).run(&(chain(), chain(), pose()), |(old, new, own)| {
        let mut document = document();
        let [from, to] =
            [&old, &new].map(|poses| poses.iter().fold(None, |parent, &pose| Some(thing(&mut document, parent, pose))));
        let id = thing(&mut document, from, own);
        let (record, before) = (document.world().record(id).cloned(), document.world().world_from_local(Some(id)));
        let outcome = document.reparent(&[id], to, None);
        if new.iter().any(|pose| pose.scale.cmpeq(DVec3::ZERO).any()) {
            prop_assert_eq!(outcome, Err(EditError::FlatParent));
        } else {
            let after = document.world().world_from_local(Some(id));
            prop_assert!(after.is_finite() && after.translation.abs_diff_eq(before.translation, 1e-7));
            match outcome.unwrap().is_empty() {
                true => prop_assert!(after.abs_diff_eq(before, 1e-4), "{after} is not {before}"),
                false => prop_assert!(shear(document.world().world_from_local(to).inverse() * before) > 1e-8),
            }
            // A last child that goes last again has not changed.
            prop_assert!(from == to || document.undo());
        }
        prop_assert!(from == to || document.world().record(id) == record.as_ref());
        Ok(())
    });
    result.unwrap();
}

#[test]
fn what_is_inside_an_object_with_no_place_keeps_its_own() {
    let mut document = document();
    let parent = thing(&mut document, None, Pose { position: DVec3::X, scale: DVec3::splat(-2.0), ..Pose::IDENTITY });
    let folder = document.create("folder".into(), 1, None).unwrap();
    let inside = thing(&mut document, Some(folder), Pose { position: DVec3::Y, ..Pose::IDENTITY });
    assert_eq!(document.reparent(&[folder], Some(parent), None), Ok(vec![]));
    assert!(document.world().world_from_local(Some(inside)).abs_diff_eq(DAffine3::from_translation(DVec3::Y), 1e-12));
}
