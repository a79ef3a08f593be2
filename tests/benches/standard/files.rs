//! Saving, loading, comparing and merging.

use maquette_host::Overwrite;
use maquette_model::Space;
use maquette_model::glam::DVec3;
use maquette_tests::{Rpc, Sandbox, program};
use serde_json::json;

use crate::figures::{Column, Figure, median, timed};
use crate::scenes::Shape;
use crate::{SCENE, editing, editor, process};

pub fn measure(sandbox: &Sandbox, shape: Shape, column: &mut Column) {
    let host = editor(sandbox);
    let objects = host.document().world().len();
    let first = host.document().world().child(None, 0).unwrap().id;
    for (format, name) in [("text", "copy.mq.json"), ("binary", "copy.mqb"), ("XML", "copy.mq.xml")] {
        let path = sandbox.path(name);
        // An edit waits for the journal's copy of the scene, which would otherwise share the machine with what is timed.
        // It also makes each file differ from the last, so that each is backed up.
        let edit = |run: usize| {
            host.set(&[first], "run", Some((run as i64).into()), Space::Local).unwrap();
            host.tick().unwrap();
        };
        let save = median(shape.runs(), |run| {
            edit(run);
            timed(|| host.save(Some(&path), Overwrite::Never).unwrap())
        });
        let load = median(shape.runs(), |run| {
            host.new_scene().unwrap();
            let seconds = timed(|| host.open(&path).unwrap());
            edit(run);
            host.save(None, Overwrite::Never).unwrap();
            seconds
        });
        assert_eq!(host.document().world().len(), objects);
        column.time(&format!("load {format}"), load);
        column.time(&format!("save {format}"), save);
        column.add(&format!("{format} file"), Figure::Bytes(std::fs::metadata(&path).unwrap().len() as f64));

        measure_memory(sandbox.rpc(), name, &format!("from {format}"), column);
    }
    // With no libraries beside it, as after `cargo install`, it runs the plugins that are linked in.
    let alone = sandbox.path("maquette");
    std::fs::copy(program(), &alone).unwrap();
    measure_memory(Rpc::start(sandbox.command(alone).arg("rpc")), "copy.mqb", "with plugins linked in", column);
}

fn measure_memory(mut program: Rpc, scene: &str, how: &str, column: &mut Column) {
    program.call("open", json!({ "path": scene }));
    program.call("create", json!({ "type": "core.group" }));
    for (row, field) in [("memory", "VmRSS:"), ("peak memory", "VmHWM:")] {
        if let Some(bytes) = process::memory(program.child.id(), field) {
            column.add(&format!("{row}, {how}"), Figure::Bytes(bytes));
        }
    }
}

/// Each side has moved one object in a hundred. These are whole runs of the program, on text files.
pub fn measure_merging(sandbox: &Sandbox, shape: Shape, column: &mut Column) {
    let host = sandbox.host();
    for (side, name) in ["base.mq.json", "ours.mq.json", "theirs.mq.json"].into_iter().enumerate() {
        host.open(&sandbox.path(SCENE)).unwrap();
        let moved: Vec<_> = editing::movable(&host).into_iter().skip(side).step_by(100).filter(|_| side > 0).collect();
        host.set(&moved, "position", Some(DVec3::splat(side as f64).into()), Space::Local).unwrap();
        host.save(Some(&sandbox.path(name)), Overwrite::Never).unwrap();
    }
    drop(host);
    let run = |arguments: &[&str]| timed(|| sandbox.run(arguments).exits(0));
    column.time("diff", median(shape.runs(), |_| run(&["diff", "base.mq.json", "ours.mq.json"])));
    let merge = |_| {
        std::fs::copy(sandbox.path("ours.mq.json"), sandbox.path("merged.mq.json")).unwrap();
        run(&["merge", "base.mq.json", "merged.mq.json", "theirs.mq.json"])
    };
    column.time("merge", median(shape.runs(), merge));
    let bytes = |name: &str| sandbox.read(format!("{name}.mq.json"));
    assert!(bytes("merged") != bytes("ours") || bytes("theirs") == bytes("base"), "their edits were not merged");
}
