//! Lua tables, as LuaJIT reads them.

use maquette_tests::{Run, Sandbox};
use serde_json::{Value as Json, json};

use super::{AWKWARD, convert, room, with_scene};
use crate::headless::expect::mentions;
use crate::headless::scenes::TRIANGLE;

/// Runs `checks` with `a.lua` loaded as `scene`, and gives what they print.
#[track_caller]
fn check(sandbox: &Sandbox, checks: &str) -> String {
    let start = "local scene = dofile('a.lua')\nlocal function near(a, b) return math.abs(a - b) < 1e-9 end\n";
    sandbox.write("check.lua", [start, checks].concat());
    Run::of(sandbox.command("luajit").arg("check.lua")).exits(0).stdout
}

#[test]
fn a_scene_is_a_tree_of_plain_tables() {
    let sandbox = with_scene(room());
    convert(&sandbox, "a.lua", &[]);
    check(
        &sandbox,
        "local room, chest, lamp, eye = unpack(scene.objects)
        assert(#scene.roots == 3 and room.children[1] == chest and scene.by_id[chest.parent] == room)
        assert(chest.name == 'Chest' and chest.type == 'core.mesh' and chest.position.z == -2)
        assert(near(chest.world_position.x, 8) and near(chest.world_matrix[4], 8))
        assert(chest.properties.gold == -5 and chest.properties.colour[2] == 0.5)
        assert(chest.properties.uv_scale.x == 1, 'a default')
        assert(chest.components['game.health'].max == 30 and chest.properties['game.health/max'] == nil)
        assert(scene.by_id[lamp.properties.target] == chest)
        assert(lamp.lights[1].kind == 'spot' and near(lamp.lights[1].outer, math.rad(45)))
        assert(near(eye.cameras[1].field_of_view, math.rad(50)))
        local piece = scene.models[chest.draws[1].model].pieces[1]
        local mesh = scene.meshes[piece.mesh]
        assert(#mesh.indices == 36 and math.min(unpack(mesh.indices)) == 1 and #mesh.vertices[1] == 8)
        assert(math.abs(scene.materials[piece.material].colour[2] - 0.5) < 1e-4)",
    );
}

#[test]
fn any_text_is_a_value_or_a_key() {
    let names = ["end", "goto", "nil", "2nd", "two words", "é", AWKWARD];
    let mut object = json!({ "@id": "1-1", "@type": "core.group", "name": AWKWARD,
        "keys": { "map": { "": 1, "1": 2, "while": 3 } }, "list": { "list": [{ "ref": null }, 2] },
        "bulk": { "blob": { "-1,0,2": "AP8iXDE=", "element_size": 1 } } });
    names.iter().for_each(|name| object[name] = json!(name));
    let sandbox = with_scene(json!([object]));
    convert(&sandbox, "a.lua", &[]);
    let printed = check(
        &sandbox,
        r#"local object = scene.objects[1]
        local all, count = object.properties, 0
        for key, value in pairs(all) do count = count + (key == value and 1 or 0) end
        assert(all.keys[''] == 1 and all.keys['1'] == 2 and all.keys['while'] == 3)
        assert(#all.list == 2 and all.list[1] == false)
        assert(all.bulk.chunks[1].at.x == -1 and all.bulk.chunks[1].data == string.char(0, 255, 34, 92, 49))
        io.write(count, object.name)"#,
    );
    assert_eq!(printed, format!("{}{AWKWARD}", names.len()));
}

#[test]
fn every_number_is_exact_and_the_largest_integers_are_reported() {
    let sandbox = with_scene(json!([{ "@id": "1-1", "@type": "core.group", "least": i64::MIN, "most": i64::MAX,
        "odd": (1_i64 << 53) + 1, "safe": (1_i64 << 53) - 1, "tiny": 5e-324, "huge": f64::MAX, "zero": -0.0 }]));
    let warnings = convert(&sandbox, "a.lua", &[]);
    mentions(&warnings, &["\"least\"", "\"most\"", "\"odd\" holds 9007199254740993", "LuaJIT"]);
    assert!(!warnings.contains("safe"), "{warnings}");
    let printed = check(
        &sandbox,
        "local all = scene.objects[1].properties
        assert(type(all.safe) == 'number' and all.safe == 2^53 - 1)
        assert(all.tiny > 0 and all.tiny / 2 == 0 and all.huge < math.huge and 1 / all.zero < 0)
        print(all.least, all.most, all.odd)",
    );
    assert_eq!(printed.trim(), "-9223372036854775808LL\t9223372036854775807LL\t9007199254740993LL");
}

#[test]
fn luajit_loads_100_000_objects() {
    let object = |n: u32| {
        let parent = (!n.is_multiple_of(100)).then(|| format!("1-{:x}", n - n % 100 + 1));
        json!({ "@id": format!("1-{:x}", n + 1), "@type": "core.group", "@parent": parent, "name": format!("n{n}"),
            "position": [f64::from(n) + 0.25, 0.0, 0.0], "weight": f64::from(n) + 0.5 })
    };
    let sandbox = with_scene((0..100_000).map(object).collect());
    convert(&sandbox, "a.lua", &[]);
    check(
        &sandbox,
        "assert(#scene.objects == 100000 and #scene.roots == 1000 and #scene.roots[1000].children == 99)
        for index, object in ipairs(scene.objects) do
          local n = index - 1
          assert(object.name == 'n' .. n and object.position.x == n + 0.25 and object.properties.weight == n + 0.5)
          assert(scene.by_id[object.id] == object)
        end
        assert(scene.objects[100000].world_position.x == 99900.25 + 99999.25)",
    );
}

#[test]
fn one_value_that_is_too_large_for_a_function_is_split() {
    let points: Json = (0..70_000).map(|n| json!([f64::from(n), 0.5, 0.0])).collect();
    let keyed: serde_json::Map<_, _> = (0..70_000).map(|n| (format!("k{n}"), json!({ "list": [n] }))).collect();
    let nested = json!({ "list": [1, { "list": points }, { "map": keyed }, 4] });
    let sandbox = with_scene(json!([{ "@id": "1-1", "@type": "core.group", "nested": nested }]));
    convert(&sandbox, "a.lua", &[]);
    check(
        &sandbox,
        "local first, points, keyed, last = unpack(scene.objects[1].properties.nested)
        assert(first == 1 and last == 4 and #points == 70000)
        for n = 0, 69999 do assert(points[n + 1].x == n and keyed['k' .. n][1] == n) end",
    );
}

#[test]
fn a_model_is_a_path_unless_its_triangles_are_asked_for() {
    let sandbox = with_scene(json!([{ "@id": "1-1", "@type": "core.mesh", "mesh": { "asset": "kit/sail.obj" } }]));
    sandbox.write("kit/sail.obj", TRIANGLE);
    convert(&sandbox, "a.lua", &[]);
    check(&sandbox, "assert(scene.models[1].asset == 'kit/sail.obj' and #scene.meshes == 0)");
    convert(&sandbox, "a.lua", &["--option", "triangles=all"]);
    check(&sandbox, "local all = scene.meshes[1].vertices assert(#all == 3 and all[1][8] == 1, 'it faces +Z')");
}
