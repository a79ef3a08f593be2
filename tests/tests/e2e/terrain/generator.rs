//! The seeded generator.

use serde_json::json;

use super::land::{Land, TERRAIN, assert_close};

#[test]
fn a_seed_always_gives_the_same_land_and_each_seed_and_shape_another() {
    let land = Land::new(65);
    let made = [(7, "hills"), (8, "hills"), (7, "ridges"), (7, "islands"), (7, "hills")].map(|(seed, shape)| {
        land.bench.run("terrain.generate", json!({"id": land.id.to_string(), "seed": seed, "shape": shape}));
        land.blob("heights")
    });
    assert!(made[0] == made[4]);
    assert!((0..4).all(|at| made[..at].iter().all(|other| *other != made[at])));
}

#[test]
fn the_land_is_the_same_at_a_finer_resolution() {
    let (coarse, fine) = (Land::new(33), Land::new(33));
    fine.bench.set(fine.id, "resolution", 257_i64);
    [&coarse, &fine]
        .into_iter()
        .for_each(|land| land.bench.run("terrain.generate", json!({"seed": 2, "shape": "ridges"})));
    [-16.0, -3.0, 11.0].into_iter().for_each(|at| assert_close(coarse.height(at, 5.0), fine.height(at, 5.0), 1e-6));
}

#[test]
fn islands_turn_the_water_on_and_have_sea_all_round() {
    let land = Land::new(129);
    assert_eq!(land.bench.host.ask(land.id, "water", &[]).unwrap(), None);
    for seed in 1..6 {
        land.bench.run("terrain.generate", json!({"seed": seed, "shape": "islands", "feature_size": 40}));
        let along = || (-8..=8).map(|step| f64::from(step) * 8.0);
        let mut rim = along().flat_map(|at| [[at, 64.0], [at, -64.0], [64.0, at], [-64.0, at]]);
        assert!(rim.all(|[x, z]| land.height(x, z) < -5.0));
        assert!(along().any(|x| along().any(|z| land.height(x, z) > 5.0)), "seed {seed} has no land");
    }
    assert_eq!(land.bench.host.ask(land.id, "water", &[]).unwrap(), Some(0.0.into()));
}

#[test]
fn a_script_is_told_plainly_of_a_wrong_resolution_and_of_only_the_data_that_gltf_leaves_out() {
    let sandbox = maquette_tests::Sandbox::default();
    let refusal = sandbox.host().create(TERRAIN, None, &[("resolution", 65.5.into())]).unwrap_err();
    assert!(refusal.to_string().contains("it needs a whole number, such as 257, and not 65.5"), "{refusal}");
    let mut editor = sandbox.rpc();
    let id = editor.create(TERRAIN, "Land", json!({"resolution": 33}));
    editor.command("terrain.generate", json!({"id": id, "seed": 7}));
    editor.save_as("land.mq.json");
    let warnings = sandbox.run(["convert", "land.mq.json", "land.glb"]).exits(0).stderr;
    assert!(warnings.contains("`heights`") && !warnings.contains("`paint`"), "{warnings}");
}
