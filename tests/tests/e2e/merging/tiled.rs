//! Comparing and merging Tiled's own files.

use super::*;

const ROCKS: &str = r#"<tileset firstgid="1" name="Rocks" tilewidth="8" tileheight="8" tilecount="4" columns="2"><image source="a.png" width="16" height="16"/></tileset>"#;

fn base() -> String {
    format!(
        r#"<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8" nextlayerid="3" nextobjectid="3">
{ROCKS}
<tileset firstgid="5" name="Grass" tilewidth="8" tileheight="8" tilecount="4" columns="2"><image source="a.png" width="16" height="16"/></tileset>
<layer id="1" name="Ground" width="3" height="1"><data encoding="csv">5,0,0</data></layer>
<objectgroup id="2" name="Things">
<object id="1" name="Door" x="0" y="0"/>
<object id="2" name="Well" x="8" y="0"/>
</objectgroup>
</map>"#
    )
}

fn edited(changes: &[(&str, &str)]) -> String {
    changes.iter().fold(base(), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    })
}

fn files(ours: &str, theirs: &str) -> Sandbox {
    let sandbox = Sandbox::default();
    for (name, text) in [("base.tmx", &*base()), ("ours.tmx", ours), ("theirs.tmx", theirs)] {
        sandbox.write(name, text);
    }
    image::RgbaImage::new(16, 16).save(sandbox.path("a.png")).unwrap();
    sandbox
}

fn merge(sandbox: &Sandbox) -> Run {
    sandbox.run(["merge", "base.tmx", "ours.tmx", "theirs.tmx"])
}

#[test]
fn diff_lists_only_what_changed_whatever_the_files_are_called() {
    let sky = r#"<imagelayer id="3" name="Sky"/><layer id="1""#;
    let door = r#"<object id="1" name="Door" x="0" y="0"/>"#;
    let sandbox = files(&edited(&[(r#"<layer id="1""#, sky), (door, ""), ("5,0,0", "5,6,0")]), &base());
    sandbox.run(["convert", "theirs.tmx", "same.tmj"]).exits(0);
    for same in ["theirs.tmx", "same.tmj"] {
        assert_eq!(sandbox.run(["diff", "base.tmx", same]).exits(0).stdout, "");
    }
    let listed = sandbox.run(["diff", "base.tmx", "ours.tmx"]).exits(0).stdout;
    assert_eq!(listed.lines().count(), 3, "{listed}");
    mentions(&listed, &["- \"Door\"", "+ \"Sky\"", "~ \"Ground\"", "1 element"]);
}

#[test]
fn strokes_and_new_objects_merge_though_one_side_renumbered_every_tile() {
    let ours = edited(&[
        (ROCKS, ""),
        (r#"firstgid="5""#, r#"firstgid="1""#),
        ("5,0,0", "1,2,0"),
        ("</objectgroup>", r#"<object id="3" name="Cat" x="1" y="1"/></objectgroup>"#),
        (r#"nextobjectid="3""#, r#"nextobjectid="4""#),
    ]);
    let pets = r#"<object id="3" name="Dog" x="2" y="2"/>
<object id="4" name="Lead" x="2" y="2"><properties><property name="on" type="object" value="3"/></properties></object>
<object id="2""#;
    let theirs = edited(&[(r#"<object id="2""#, pets), (r#"nextobjectid="3""#, r#"nextobjectid="5""#)]);
    let sandbox = files(&ours, &theirs);
    merge(&sandbox).exits(0);
    let mut editor = sandbox.rpc();
    editor.open("ours.tmx");
    assert_eq!(editor.names(), ["ours", "Grass", "Ground", "Things", "Door", "Dog", "Lead", "Well", "Cat"]);
    mentions(&get(&mut editor, "Lead", "on").to_string(), &[&named(&mut editor, "Dog")]);
    mentions(&String::from_utf8_lossy(&sandbox.read("ours.tmx")), &["1,2,0", r#"nextobjectid="6""#]);
}

#[test]
fn a_stroke_keeps_its_tile_when_the_other_side_puts_the_tilesets_in_another_order() {
    let last = ROCKS.replace(r#"firstgid="1""#, r#"firstgid="5""#) + "<layer";
    let ours = edited(&[(ROCKS, ""), (r#"firstgid="5""#, r#"firstgid="1""#), ("<layer", &last), ("5,0,0", "1,0,0")]);
    let sandbox = files(&ours, "");
    // As git names them.
    sandbox.write("a", base());
    sandbox.write("b", ours);
    sandbox.write("c", edited(&[("5,0,0", "5,2,7")]));
    sandbox.run(["merge", "a", "b", "c", "--name", "town.tmx"]).exits(0);
    mentions(&String::from_utf8_lossy(&sandbox.read("b")), &["1,6,3"]);
}

#[test]
fn a_conflict_leaves_our_file_alone_and_is_resolved_in_a_scene_beside_it() {
    let ours = edited(&[("5,0,0", "6,0,0")]);
    let sandbox = files(&ours, &edited(&[("5,0,0", "7,0,8")]));
    let merged = merge(&sandbox).exits(1);
    mentions(&(merged.stdout + &merged.stderr), &["\"Ground\"", "cells", "ours-merge-1.mq.json"]);
    assert_eq!(sandbox.read("ours.tmx"), ours.as_bytes());
    let mut editor = sandbox.rpc();
    editor.open("ours-merge-1.mq.json");
    editor.command("conflicts.resolve", json!({"side": "ours"}));
    editor.ask("save");
    sandbox.run(["convert", "ours-merge-1.mq.json", "ours.tmx"]).exits(0);
    mentions(&String::from_utf8_lossy(&sandbox.read("ours.tmx")), &["6,0,8"]);
}

#[test]
fn a_resize_that_may_have_shifted_the_cells_is_a_conflict_with_a_stroke() {
    let sandbox =
        files(&edited(&[(r#"width="3""#, r#"width="4""#), ("5,0,0", "0,5,0,0")]), &edited(&[("5,0,0", "5,0,6")]));
    mentions(&merge(&sandbox).exits(1).stdout, &["size: ours is [4.0, 1.0]"]);
}

#[test]
fn a_file_with_something_that_would_be_lost_is_not_merged() {
    let sandbox = files(&base(), &edited(&[("</map>", "<weather/></map>")]));
    mentions(&merge(&sandbox).exits(1).stderr, &["not merged", "<weather>"]);
    assert_eq!(sandbox.read("ours.tmx"), base().as_bytes());
}
