//! CSV, and formats made from a project's templates.

use maquette_tests::{Run, Sandbox};
use serde_json::{Value as Json, json};

use super::{AWKWARD, convert, room, with_scene};
use crate::headless::expect::mentions;
use crate::headless::scenes::text;

const OPTION: [&str; 2] = ["--option", "template=t.j2"];

/// What a template makes of `a.mq.json`, and the warnings.
#[track_caller]
fn render(sandbox: &Sandbox, template: impl AsRef<[u8]>) -> (String, String) {
    sandbox.write("t.j2", template);
    let warnings = convert(sandbox, "a.txt", &OPTION);
    (text(sandbox, "a.txt"), warnings)
}

#[test]
fn csv_has_a_row_for_each_object_and_a_column_for_each_property() {
    let sandbox = with_scene(json!([
        { "@id": "1-1", "@type": "core.group", "name": "-Room", "position": [-1.5, 0.0, 0.0], "x": "a,\"b\"\nc" },
        { "@id": "1-2", "@type": "core.group", "@parent": "1-1", "name": "@home", "position": [0.0, 2.0, 0.0],
          "=debt": -5, "open": true, "sum": " +1", "way": [1.0, -2.0, 3.0] },
    ]));
    let warnings = convert(&sandbox, "a.csv", &[]);
    let wanted = [
        "id,type,name,parent,prefab,x,y,z,rotation_x,rotation_y,rotation_z,rotation_w,scale_x,scale_y,scale_z,",
        "components,\"'=debt\",\"open\",\"sum\",\"way\",\"property.x\"\n",
        "\"1-1\",\"core.group\",\"'-Room\",,,-1.5,0,0,0,0,0,1,1,1,1,,,,,,\"a,\"\"b\"\"\nc\"\n",
        "\"1-2\",\"core.group\",\"'@home\",\"1-1\",,-1.5,2,0,0,0,0,1,1,1,1,,-5,true,\"' +1\",\"[1, -2, 3]\",\n",
    ];
    assert_eq!(text(&sandbox, "a.csv").replace("0000000000000001-", "1-"), wanted.concat());
    mentions(&warnings, &["\"-Room\" has an apostrophe"]);
}

#[test]
fn a_template_sees_the_tree_and_what_objects_show() {
    let template = "{% for one in roots recursive %}{{ one.name }}({{ loop(one.children) }}){% endfor %}\n\n\
        {% set chest = find(objects[2].properties.target) %}\n\
        {{ chest.world_position.x }} {{ chest.properties.colour.g }} {{ chest.components['game.health'].max }} \
        {{ chest.triangles | length }} {{ objects[2].lights[0].kind }} {{ chest.sheared }}{{ find(none) }}\n\
        {{ warn('no sound') }}";
    let (made, warnings) = render(&with_scene(room()), template);
    assert_eq!(made, "Room(Chest())Lamp()Eye()\n8.0 0.5 30 12 spot false\n");
    mentions(&warnings, &["no sound"]);
}

#[test]
fn each_filters_text_is_read_back_by_its_own_language() {
    let sandbox = with_scene(json!([{ "@id": "1-1", "@type": "core.group", "name": AWKWARD, "end": i64::MIN }]));
    let output = |program: &str, arguments: &[&str]| Run::of(sandbox.command(program).args(arguments)).exits(0).stdout;

    let object: Json = serde_json::from_str(&render(&sandbox, "{{ objects[0] | json }}").0).unwrap();
    assert_eq!((&object["name"], &object["properties"]["end"]), (&json!(AWKWARD), &json!(i64::MIN)));

    render(&sandbox, "local it = {{ objects[0] | lua }} io.write(it.name, tostring(it.properties['end']))");
    assert_eq!(output("luajit", &["a.txt"]), format!("{AWKWARD}{}LL", i64::MIN));

    let program = "#include <stdio.h>\nconst char name[] = {{ objects[0].name | c }};\n\
        const long long least = {{ objects[0].properties.end | c }};\n\
        int main(void) { fwrite(name, 1, sizeof name - 1, stdout); printf(\"%lld\", least); }\n";
    mentions(&render(&sandbox, program).1, &["NUL"]);
    output("gcc", &["-std=c99", "-Wall", "-Werror", "-x", "c", "a.txt", "-o", "program"]);
    assert_eq!(output(sandbox.path("program").to_str().unwrap(), &[]), format!("{AWKWARD}{}", i64::MIN));

    let warnings = render(&sandbox, "<a b='{{ objects[0].name | xml }}'>{{ objects[0].name | xml }}</a>").1;
    mentions(&warnings, &["XML cannot hold"]);
    for place in ["string(/a)", "string(/a/@b)"] {
        let found = output("xmllint", &["--xpath", place, "a.txt"]);
        assert_eq!(found.trim_end_matches('\n'), AWKWARD.replace(['\0', '\x1b'], "\u{fffd}"));
    }
}

#[test]
fn an_error_names_the_template_line_and_cause_and_spares_the_last_export() {
    let sandbox = with_scene(room());
    render(&sandbox, "good");
    sandbox.write("part.j2", "\n\n{{ objects[0].nmae }}");
    let cases: [(&str, &[&str]); 9] = [
        ("\n{% for %}", &["t.j2, line 2", "syntax"]),
        ("\n\n{{ 1 | yaml }}", &["t.j2, line 3", "yaml"]),
        ("{% include 'part.j2' %}", &["part.j2, line 3", "nmae"]),
        ("\n{{ objects[0].nmae | csv }}", &["t.j2, line 2", "undefined"]),
        ("{% include '../a.j2' %}", &["t.j2, line 1", "own folder"]),
        ("\n{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}", &["line 2", "runaway"]),
        ("{% set n = namespace(a='ab') %}{% for _ in range(99) %}{% set n.a = n.a ~ n.a %}{% endfor %}", &["line 1"]),
        (
            "{% set n = namespace(a=1) %}{% for _ in range(60) %}{% set n.a = [n.a, n.a] %}{% endfor %}{{ n.a | c }}",
            &["runaway"],
        ),
        ("{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}", &["t.j2, line 1", "recursion"]),
    ];
    for (template, wanted) in cases {
        sandbox.write("t.j2", template);
        mentions(&sandbox.run([&["convert", "a.mq.json", "a.txt"][..], &OPTION].concat()).exits(1).stderr, wanted);
        assert_eq!(text(&sandbox, "a.txt"), "good");
    }
    mentions(&sandbox.run(["convert", "a.mq.json", "a.txt"]).exits(1).stderr, &["no template is chosen"]);
}

#[test]
fn a_template_saved_on_windows_gives_the_same_text() {
    let sandbox = with_scene(room());
    let template = "\u{feff}{% if true %}\r\né {{ scene.name }}\r\n{% endif %}\r\n";
    assert_eq!(render(&sandbox, template).0, "é a\n");
    assert_eq!(render(&sandbox, template.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>()).0, "é a\n");
}

#[test]
fn a_new_template_lists_the_objects_and_each_edit_counts_at_once() {
    let sandbox = with_scene(room());
    sandbox.write("maquette.toml", "");
    let mut editor = sandbox.rpc();
    editor.open("a.mq.json");
    editor.command("templates.new", json!({}));
    convert(&sandbox, "a.objects.csv", &[]);
    let listed = text(&sandbox, "a.objects.csv");
    assert!(
        listed.starts_with("name,type,x,y,z\n\"Room\",\"core.group\",10") && listed.lines().count() == 5,
        "{listed}"
    );

    let mut editor = sandbox.rpc();
    editor.open("a.mq.json");
    sandbox.write("templates/objects.csv.j2", "{% include '_part.j2' %}");
    for word in ["one", "two"] {
        sandbox.write("templates/_part.j2", word);
        editor.command("file.export", json!({ "path": sandbox.path("a.objects.csv") }));
        assert_eq!(text(&sandbox, "a.objects.csv"), word);
    }
}

#[test]
fn a_target_names_its_template_and_notices_an_edit() {
    let sandbox = with_scene(room());
    let target = "[export.c]\nformat = \"template\"\nfolder = \"out\"\nending = \".h\"\nunit = \"cm\"\n";
    sandbox.write("maquette.toml", format!("{target}options = {{ template = \"t/a.j2\" }}\n"));
    sandbox.write("t/a.j2", "{% include 'b.j2' %}");
    for (part, wanted) in [("{{ objects[0].position | c }}", "{1000.0, 0.0, 0.0}"), ("{{ scene.unit }}", "0.01")] {
        sandbox.write("t/b.j2", part);
        sandbox.run(["export", "."]).exits(0);
        assert_eq!(text(&sandbox, "out/a.h"), wanted);
    }
}
