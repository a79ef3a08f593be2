//! Other tools' maps, played by adding a character.

use maquette_host::{Host, PlayOptions};
use maquette_model::glam::{DVec2, DVec3};
use maquette_model::{Space, Value};
use maquette_tests::{Sandbox, corpus};

use super::level::{SIDE_VIEW, TOP_DOWN};

/// The middle of the highest level edge, wider than a character, that has something solid beneath it and room above.
fn ledge(host: &Host) -> Option<DVec2> {
    let objects: Vec<_> = host.document().world().descendants(None).map(|record| record.id).collect();
    let list = |value: Option<&Value>| if let Some(Value::List(items)) = value { items.to_vec() } else { Vec::new() };
    let shapes = objects.into_iter().flat_map(|id| list(host.ask(id, "shapes", &[]).unwrap().as_ref()));
    let outlines: Vec<Vec<DVec2>> = shapes
        .filter(|shape| shape.entry("kind") == Some(&"solid".into()))
        .map(|shape| list(shape.entry("points")).iter().map(|point| point.to().unwrap()).collect())
        .collect();
    let has_room = |at: &DVec2| {
        let blocks = |points: &Vec<DVec2>| {
            let [least, most] = [DVec2::min, DVec2::max].map(|pick| points.iter().copied().reduce(pick).unwrap());
            least.x < at.x + 0.45 && most.x > at.x - 0.45 && least.y < at.y + 2.0 && most.y > at.y + 0.01
        };
        at.y < -2.0 && !outlines.iter().any(blocks)
    };
    let edges = outlines.iter().flat_map(|points| points.iter().zip(points.iter().cycle().skip(1)));
    let tops = edges.filter(|(a, b)| a.y == b.y && a.x - b.x > 0.7).map(|(a, b)| a.midpoint(*b));
    tops.filter(has_room).max_by(|a, b| a.y.total_cmp(&b.y))
}

#[test]
#[ignore = "needs MAQUETTE_CORPUS"]
fn what_each_tool_means_to_be_solid_stops_a_character() {
    for (file, character) in [
        ("ldtk/platformer/Typical_2D_platformer_example.ldtk", SIDE_VIEW),
        ("ldtk/top_down/Typical_TopDown_example.ldtk", TOP_DOWN),
        ("tiled/sticker_knight/sandbox.tmx", SIDE_VIEW),
        ("verge3/lichen_overworld/oworld.map", TOP_DOWN),
        ("sphere/astral/astral.rmp", TOP_DOWN),
    ] {
        let sandbox = Sandbox::default();
        let host = sandbox.host();
        host.open(&corpus().join(file)).unwrap();
        let ledge = ledge(&host).unwrap_or_else(|| panic!("{file} has nothing solid"));
        let player = host.create(character, None, &[("position", (ledge + DVec2::Y).extend(0.0).into())]).unwrap();
        host.start_play(PlayOptions::default()).unwrap();
        host.press_in_play("S", true);
        (0..30).for_each(|_| host.tick_play().unwrap());
        let feet = host.get(player, "position", Space::World).unwrap().unwrap().to::<DVec3>().unwrap().truncate();
        assert!(feet.abs_diff_eq(ledge, 1e-4), "{file}: it is at {feet}, and not on {ledge}");
    }
}
