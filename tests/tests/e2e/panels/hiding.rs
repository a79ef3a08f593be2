//! What is drawn and locked, through any run of edits to parents and layers.

use maquette_document::Document;
use maquette_host::{Host, Options};
use maquette_model::{Id, Record, Space, Value, World, names};
use maquette_tests::Sandbox;

/// Found the slow way.
fn inherits(world: &World, id: Id, flag: &str) -> bool {
    let has = |record: &Record| record.properties.get(flag) == Some(&Value::Bool(true));
    let layer = |record: &Record| world.record(record.properties.get(names::LAYER)?.to()?);
    world.lineage(Some(id)).any(|one| has(one) || layer(one).is_some_and(has))
}

#[test]
fn an_object_is_hidden_or_locked_just_when_a_parent_or_a_layer_says_so() {
    let (sandbox, mut dice) = (Sandbox::default(), fastrand::Rng::with_seed(7));
    let host = Host::new(&Options { safeguards: true, ..sandbox.options() }).unwrap();
    let layers = [(); 3].map(|()| host.create("core.layer", None, &[]).unwrap());
    let cubes = [(); 10].map(|()| host.create("core.mesh", None, &[]).unwrap());
    let mut seen = [0; 2];
    for round in 0..600 {
        let exists = |id: &Id| host.document().world().contains(*id);
        let steps = (0..=dice.usize(..3)).map(|_| (dice.usize(..10), dice.usize(..10), dice.usize(..3), dice.u8(..3)));
        let mut undos = 0;
        for (kind, at, layer, choice) in steps.collect::<Vec<_>>() {
            let (cube, layer) = (cubes[at], Some(layers[layer]).filter(exists));
            let put = |id: Id, name, value: Option<Value>| host.set(&[id], name, value, Space::Local).unwrap();
            let (flag, parent) = ((choice == 0).then(|| true.into()), cubes[(at + round) % 10]);
            let is_loop = host.document().world().lineage(Some(parent)).any(|one| one.id == cube);
            match (kind, layer) {
                (0, _) => put(cube, names::HIDDEN, flag),
                (1, _) => put(cube, names::LOCKED, flag),
                (2, Some(layer)) => put(layer, names::HIDDEN, flag),
                (3, Some(layer)) => put(layer, names::LOCKED, flag),
                (4 | 5, _) => put(cube, names::LAYER, layer.filter(|_| choice > 0).map(Value::from)),
                (6 | 7, _) => host.reparent(&[cube], Some(parent).filter(|_| !is_loop && choice > 0), None).unwrap(),
                (8, Some(layer)) if undos == 0 => {
                    undos = 1;
                    host.delete(&[layer]).unwrap();
                    break;
                }
                _ => {}
            }
        }
        for undo in 0..=undos {
            assert!(undo == 0 || host.edit(Document::undo));
            let (stage, document) = (host.stage(), host.document());
            for record in cubes.map(|id| document.world().record(id).unwrap()) {
                let expected = [names::HIDDEN, names::LOCKED].map(|flag| inherits(document.world(), record.id, flag));
                let found = [stage.get(record.id).is_none(), host.is_locked(document.world(), record)];
                assert_eq!(found, expected, "round {round}");
                seen[usize::from(expected[0])] += 1;
            }
        }
    }
    assert!(seen.iter().all(|&count| count > 500), "{seen:?}");
}
