//! What must hold of any scene that a reader accepts.

use maquette_codec::{Format, Scene};
use maquette_model::{EditError, World, WorldBuilder};

/// Reads `bytes`, and checks what comes of it.
pub fn read(format: Format, bytes: &[u8]) {
    let mut scene = Scene::default();
    let outcome = format.read(bytes, &mut scene);
    // A sink is promised valid pieces even from a file that goes wrong later.
    scene.records.iter().for_each(|record| record.validate().unwrap());
    match outcome {
        Ok(()) => check(scene),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
}

/// The scene survives every format, and becomes a world with none of its objects lost.
pub fn check(mut scene: Scene) {
    scene.warnings.clear();
    scene.declarations.sort_by_key(|declaration| declaration.type_id);
    for format in Format::ALL {
        let (mut file, mut again) = (Vec::new(), Scene::default());
        format.write(&scene, &mut file).unwrap();
        format.read(&file, &mut again).unwrap();
        assert_eq!(again, scene, "by way of {}", format.name());
    }

    let (mut builder, count) = (WorldBuilder::default(), scene.records.len());
    scene.declarations.into_iter().for_each(|declaration| builder.declare(declaration).unwrap());
    scene.records.into_iter().for_each(|record| builder.add(record).unwrap());
    match builder.finish() {
        Ok((world, _repairs)) => assert_eq!(world.descendants(None).count(), count),
        Err(error) => assert!(matches!(error, EditError::TooDeep(_)), "{error}"),
    }
}

/// Every object is in the world's tree, and the world can be saved.
pub fn check_world(world: &World) {
    assert_eq!(world.descendants(None).count(), world.len());
    let (declarations, records) = (world.declarations().cloned().collect(), world.records().cloned().collect());
    check(Scene { declarations, records, warnings: Vec::new() });
}
