//! The scatter brush.

use maquette_model::glam::DVec3;
use serde_json::{Value as Json, json};

use super::stamp::positions;
use crate::blockout::bench::Bench;

fn scatter(bench: &Bench, changes: Json) {
    let mut arguments =
        json!({"assets": ["builtin:cone", "builtin:sphere"], "points": [[0, 0, 0]], "radius": 4, "density": 1});
    arguments.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    bench.run("kits.scatter", arguments);
}

#[test]
fn props_keep_to_the_radius_density_spacing_and_range_of_sizes() {
    let bench = Bench::default();
    scatter(&bench, json!({"spacing": 0}));
    assert!((42..=58).contains(&bench.objects().len()), "{} in 50 m²", bench.objects().len());
    bench.order("edit.undo");
    scatter(&bench, json!({"spacing": 1.5}));
    let places: Vec<DVec3> = positions(&bench).into_iter().map(DVec3::from).collect();
    for (index, place) in places.iter().enumerate() {
        assert!(place.length() <= 4.001 && places[..index].iter().all(|other| other.distance(*place) >= 1.499));
    }
    let kinds = |name| {
        bench
            .objects()
            .iter()
            .map(|&id| bench.get(id, name).to_string())
            .collect::<std::collections::HashSet<_>>()
            .len()
    };
    assert!(kinds("mesh") == 2 && kinds("rotation") > 5 && kinds("scale") > 5);
    assert!(bench.objects().iter().all(|&id| (0.799..1.201).contains(&bench.get(id, "scale")[0].as_f64().unwrap())));
}

#[test]
fn a_seed_always_gives_the_same_props_and_painting_again_adds_none() {
    let [first, again, other] = [7, 7, 8].map(|seed| {
        let bench = Bench::default();
        scatter(&bench, json!({"seed": seed, "spacing": 0}));
        let once = positions(&bench);
        scatter(&bench, json!({"seed": seed, "spacing": 0}));
        assert_eq!(positions(&bench), once);
        once
    });
    assert!(first == again && first != other);
}

#[test]
fn props_stand_on_surfaces_that_are_not_too_steep() {
    let bench = Bench::default();
    bench.shape("ramp", [-5.0, 0.0, -5.0], [5.0, 5.0, 5.0]);
    scatter(&bench, json!({"points": [[0, 2.5, 0]], "slope": 20}));
    assert_eq!(bench.objects().len(), 1);
    scatter(&bench, json!({"points": [[0, 2.5, 0]], "slope": 30}));
    let places = positions(&bench);
    assert!(places.len() > 20 && places[1..].iter().all(|[_, y, z]| (y - (2.5 - z / 2.0)).abs() < 1e-3), "{places:?}");
}

#[test]
fn props_do_not_fall_off_the_edge_of_a_floor() {
    let bench = Bench::default();
    bench.shape("box", [-2.0, -1.0, -2.0], [2.0, 0.0, 2.0]);
    scatter(&bench, json!({}));
    let places = positions(&bench);
    assert!(places.len() > 8 && places.iter().all(|[x, _, z]| x.abs() <= 2.0 && z.abs() <= 2.0), "{places:?}");
}

#[test]
fn a_stroke_is_one_step_and_shift_erases_only_the_props_in_hand() {
    let mut bench = Bench::default();
    let other = bench.host.create("core.mesh", None, &[]).unwrap();
    bench.run("kits.scatter", json!({"assets": ["builtin:cone"], "density": 2, "spacing": 0.5}));
    bench.drag([-6.0, 0.0, 3.0], [6.0, 0.0, 3.0]);
    let painted = bench.objects();
    assert!(painted.len() > 40);
    bench.keys.shift = true;
    bench.drag([-1.0, 0.0, 1.5], [8.0, 0.0, 1.5]);
    assert!(bench.objects().contains(&other) && (10..painted.len() - 10).contains(&bench.objects().len()));
    bench.order("edit.undo");
    assert_eq!(bench.objects(), painted);
    bench.order("edit.undo");
    assert_eq!(bench.objects(), [other]);
}

#[test]
fn a_brush_out_of_range_is_refused() {
    let bench = Bench::default();
    let refusal = |radius, density| {
        bench.refusal(
            "kits.scatter",
            json!({"assets": ["builtin:cone"], "points": [[0, 0, 0]], "radius": radius, "density": density}),
        )
    };
    assert!(refusal(-1, 1).contains("`radius` must be from 0.05 to 200"));
    assert!(refusal(200, 100).contains("too many props"));
    let points = [[0, 0, 0], [9000, 0, 0]];
    let long = json!({"assets": ["builtin:cone"], "points": points, "radius": 2, "density": 100, "spacing": 100});
    assert!(bench.refusal("kits.scatter", long).contains("too many props"));
}

#[test]
fn undo_during_a_stroke_cancels_all_of_it() {
    let bench = Bench::default();
    bench.run("kits.scatter", json!({"assets": ["builtin:cone"]}));
    bench.pull([-6.0, 0.0, 0.0], [0.0; 3]);
    assert!(!bench.objects().is_empty());
    bench.order("edit.undo");
    bench.hover([6.0, 0.0, 0.0]);
    assert_eq!(bench.objects(), []);
}
