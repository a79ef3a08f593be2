//! Tiled's Lua layout, as LÖVE's map libraries load it.

use super::*;

/// Prints each value of the table that a file returns, with its path, in order.
const FLATTEN: &str = r#"
local lines = {}
local function walk(path, value)
  if type(value) ~= "table" then return table.insert(lines, path .. " = " .. string.format("%q", tostring(value))) end
  table.insert(lines, path)
  for key, inner in pairs(value) do walk(path .. "." .. key, inner) end
end
walk("", dofile(arg[1]))
table.sort(lines)
print(table.concat(lines, "\n"))
"#;

fn flattened(sandbox: &Sandbox, name: &str) -> String {
    sandbox.write("flatten.lua", FLATTEN);
    Run::of(sandbox.command("luajit").args(["flatten.lua", name])).exits(0).stdout
}

/// Asserts that our Lua for a map has the values that Tiled's has.
#[track_caller]
fn assert_as_tiled_writes_it(sandbox: &Sandbox, name: &str) {
    convert(sandbox, name, "ours.lua");
    run_tiled(sandbox, "tiled", &["--embed-tilesets", "--detach-templates", "--export-map", "lua", name, "theirs.lua"]);
    // Tiled 1.8 has no type for a terrain set, and forgets that an image repeats as it detaches templates.
    let is_shared =
        |line: &&str| ![".version", ".tiledversion", ".wangsettype", ".repeatx"].iter().any(|key| line.contains(key));
    let shared = |name| Vec::from_iter(flattened(sandbox, name).lines().filter(is_shared)).join("\n");
    assert_same_lines(&shared("ours.lua"), &shared("theirs.lua"), name);
}

#[test]
fn the_lua_has_the_values_that_tiled_exports() {
    let sandbox = with_everything();
    assert_as_tiled_writes_it(&sandbox, "everything.tmx");
    assert_says(&flattened(&sandbox, "ours.lua"), &[".layers.2.layers.1.repeatx = \"true\""]);
    let hexagonal = r#"orientation="hexagonal" hexsidelength="6" staggeraxis="x" staggerindex="even""#;
    let infinite = EVERYTHING[0].1.replace(r#"infinite="0""#, r#"infinite="1""#);
    sandbox
        .write("hexagons.tmx", infinite.replace(r#"orientation="orthogonal" render"#, &format!("{hexagonal} render")));
    assert_as_tiled_writes_it(&sandbox, "hexagons.tmx");
}

#[test]
fn a_lua_file_has_tileds_layout_only_if_the_scene_has_a_map_and_no_format_is_named() {
    let sandbox = ponds::sandbox();
    let written = |arguments: &[&str]| {
        sandbox.run([&["convert"], arguments].concat()).exits(0);
        String::from_utf8_lossy(&sandbox.read("out.lua")).into_owned()
    };
    convert(&sandbox, "pond.tmx", "pond.mqb");
    convert(&sandbox, "pond.tmx", "alone.tsx");
    assert_says(&written(&["pond.mqb", "out.lua"]), &["luaversion", "tilelayer"]);
    assert_says(&written(&["pond.mqb", "out.lua", "--format", "lua"]), &["scene.by_id"]);
    assert_says(&written(&["alone.tsx", "out.lua"]), &["scene.by_id"]);
}

#[test]
fn an_export_target_writes_the_lua_with_every_picture_that_it_names() {
    let sandbox = ponds::sandbox();
    sandbox.write("maquette.toml", "[export.love]\nformat = \"tiled_lua\"\nfolder = \"game\"\n");
    convert(&sandbox, "pond.map", "verge.mq.json");
    convert(&sandbox, "pond.tmx", "tiled.mq.json");
    sandbox.run(["export", "."]).exits(0);
    for (name, pictures) in [("game/verge.lua", 3), ("game/tiled.lua", 1)] {
        let all = flattened(&sandbox, name);
        assert_says(
            &all,
            &[".layers.1.data.6 = \"3\"", ".layers.2.objects.1.y = \"16\"", ".animation.2.tileid = \"3\""],
        );
        let named = all.lines().filter_map(|line| line.split_once(".image = ")).map(|(_, file)| file.trim_matches('"'));
        assert_eq!(
            named.filter(|file| image::open(sandbox.path("game").join(file)).is_ok()).count(),
            pictures,
            "{all}"
        );
    }
}
