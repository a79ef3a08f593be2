//! A terrain's resolution or size, changed under someone's strokes.

use super::*;

fn land() -> Team {
    Team::new(|_, editor| drop(editor.create("terrain.heightfield", "Land", json!({"resolution": 33, "size": 64}))))
}

fn stroke(editor: &mut Rpc) {
    editor.command("terrain.sculpt", json!({"points": [[20, 0, 9]], "radius": 6}));
    editor.command("terrain.paint", json!({"points": [[20, 0, 9]], "radius": 6}));
}

fn refine(editor: &mut Rpc) {
    set(editor, "Land", "resolution", json!(65));
}

#[test]
fn strokes_are_resampled_to_the_resolution_that_the_other_side_chose() {
    let mut team = land();
    let elsewhere: Edits<'_> = &|editor| {
        refine(editor);
        editor.command("terrain.sculpt", json!({"points": [[-20, 0, -9]], "radius": 6}));
    };
    let wanted = team.branch("both", &[&stroke, elsewhere]);
    let both_refine: Edits<'_> = &|editor| [stroke, refine].iter().for_each(|edit| edit(editor));
    let pairs: [[Edits<'_>; 2]; 3] = [[&stroke, elsewhere], [elsewhere, &stroke], [both_refine, elsewhere]];
    for [ours, theirs] in pairs {
        team.merge(ours, theirs, &[]).exits(0);
        assert_same(&team.sandbox.read("ours.mq.json"), &wanted);
    }
}

#[test]
fn unsaved_strokes_follow_a_resolution_that_was_changed_on_disk() {
    let mut team = land();
    let (wanted, refined) = (team.branch("both", &[&stroke, &refine]), team.branch("theirs", &[&refine]));
    team.editor.open("base.mq.json");
    stroke(&mut team.editor);
    team.sandbox.write("base.mq.json", refined);
    team.editor.command("file.merge", json!({}));
    team.editor.ask("save");
    assert_same(&team.sandbox.read("base.mq.json"), &wanted);
}

#[test]
fn strokes_on_a_terrain_in_a_prefab_are_resampled_too() {
    let mut team = land();
    team.branch("base", &[&|editor| make_prefab(editor, "Land", "Isle")]);
    let wanted = team.branch("both", &[&stroke, &refine]);
    team.merge(&refine, &stroke, &[]).exits(0);
    assert_same(&team.sandbox.read("ours.mq.json"), &wanted);
}

#[test]
fn a_new_tree_keeps_its_place_on_a_terrain_that_the_other_side_widened() {
    let mut team = land();
    let plant: Edits<'_> = &|editor| drop(add(editor, "core.mesh", "Tree", "Land", json!({"position": [10, 0, -4]})));
    team.merge(&|editor| set(editor, "Land", "size", json!(128)), plant, &[]).exits(0);
    near(&get(&mut team.editor, "Tree", "position"), json!([20, 0, -8]));
}

#[test]
fn without_the_plugin_or_with_two_new_resolutions_each_side_is_kept_whole() {
    let mut team = land();
    let coarsen: Edits<'_> = &|editor| {
        stroke(editor);
        set(editor, "Land", "resolution", json!(17));
    };
    let cases: [(Edits<'_>, &[&str]); 2] = [(&stroke, &["--without-plugin", "core.terrain"]), (coarsen, &[])];
    for (theirs, options) in cases {
        let wanted = [team.branch("a", &[&refine]), team.branch("b", &[theirs])];
        mentions(&team.merge(&refine, theirs, options).exits(1).stdout, &["resolution:", "heights:", "paint:"]);
        assert_same(&team.take("ours"), &wanted[0]);
        assert_same(&team.take("theirs"), &wanted[1]);
    }
}

#[test]
fn without_the_plugin_a_new_resolution_still_merges_with_a_change_that_it_does_not_measure() {
    let (mut team, flood): (_, Edits<'_>) = (land(), &|editor| set(editor, "Land", "water", json!(true)));
    let wanted = team.branch("both", &[&refine, flood]);
    team.merge(&refine, flood, &["--without-plugin", "core.terrain"]).exits(0);
    assert_same(&team.sandbox.read("ours.mq.json"), &wanted);
}

#[test]
fn taking_a_side_on_a_unit_takes_it_for_the_positions_inside_with_the_plugin_or_without() {
    let mut team = land();
    team.branch("base", &[&|editor| drop(add(editor, "core.mesh", "Tree", "Land", json!({"position": [10, 0, 0]})))]);
    let widen = |editor: &mut Rpc, size: i32| set(editor, "Land", "size", json!(size));
    for options in [&[][..], &["--without-plugin", "core.terrain"]] {
        team.merge(&|editor| widen(editor, 128), &|editor| widen(editor, 32), &[]).exits(1);
        let mut editor = Rpc::start(team.sandbox.command(maquette_tests::program()).arg("rpc").args(options));
        editor.open("ours.mq.json");
        let id = named(&mut editor, "Land");
        editor.command("conflicts.resolve", json!({"side": "theirs", "id": id}));
        editor.ask("save");
        assert_same(&team.sandbox.read("ours.mq.json"), &team.sandbox.read("theirs.mq.json"));
    }
}
