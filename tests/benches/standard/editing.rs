//! Edits to one object and to all. Each is journalled, told to listeners and put on the stage, but not drawn.

use maquette_document::Document;
use maquette_host::{Host, Options};
use maquette_model::glam::{DVec2, DVec3};
use maquette_model::{Id, Space, Value, names};
use maquette_tests::{Sandbox, library};

use crate::drawing::{FRAME, overhead};
use crate::figures::{Column, Figure, median, medians, timed};
use crate::scenes::Shape;
use crate::{SCENE, editor, process};

/// The objects that hold no other. In a chain that is the deepest alone.
pub fn movable(host: &Host) -> Vec<Id> {
    let document = host.document();
    let world = document.world();
    let is_end = |id: &Id| !world.is_part(*id) && world.children(Some(*id)).all(|child| world.is_part(child.id));
    world
        .descendants(None)
        .filter(|record| record.type_id.as_str() != "core.light")
        .map(|record| record.id)
        .filter(is_end)
        .collect()
}

fn shown(host: &Host, edit: impl FnOnce()) -> f64 {
    timed(|| {
        edit();
        host.tick().unwrap();
        drop(host.stage());
    })
}

fn nudge(host: &Host, id: Id) -> f64 {
    let position: DVec3 = host.get(id, "position", Space::Local).unwrap().unwrap().to().unwrap();
    shown(host, || host.set(&[id], "position", Some((position + 0.125).into()), Space::Local).unwrap())
}

fn undo(host: &Host) -> f64 {
    shown(host, || assert!(host.edit(Document::undo)))
}

pub fn measure(sandbox: &Sandbox, shape: Shape, column: &mut Column) {
    if shape.is_empty() {
        return;
    }
    let host = editor(sandbox);
    let objects = movable(&host);
    let spread = |run: usize| objects[run * 7919 % objects.len()];
    shown(&host, || {});
    column.time("one edit", median(201, |run| nudge(&host, spread(run))));
    column.time("its undo", median(201, |_| undo(&host)));
    column.time("one more edit to one object", median(201, |_| nudge(&host, spread(0))));
    let (view, size) = (overhead(&host, shape, 0), DVec2::from(FRAME.map(f64::from)));
    let mut hits = 0;
    let pick = median(201, |run| {
        let first_part = host.document().world().child(Some(spread(run)), 0).map(|part| part.id);
        let bounds = host.stage().bounds_of([first_part.unwrap_or(spread(run))]).unwrap();
        let ray = view.ray(view.project(bounds.min.midpoint(bounds.max), size).unwrap(), size);
        timed(|| hits += usize::from(host.pick(ray, &|id| host.is_pickable(id)).is_some()))
    });
    assert!(hits > 100);
    column.time("one pick", pick);
    let removal = median(21, |run| shown(&host, || host.delete(&[spread(run)]).unwrap()) + undo(&host));
    column.time("deleting one, and undoing that", removal);

    let host = Host::new(&Options { libraries: vec![library("maquette-test-plugin")], ..sandbox.options() }).unwrap();
    host.open(&sandbox.path(SCENE)).unwrap();
    host.select(&(0..100).map(spread).collect::<Vec<_>>());
    let (times, gets) = (Value::map([("times", 10_000_i64.into())]), 10_000 * host.selection().len());
    let get = median(5, |_| timed(|| host.run_command("test.get_often", Some(times.clone())).unwrap()));
    column.time("a get through the ABI", get / gets as f64);
}

pub fn measure_everything(sandbox: &Sandbox, shape: Shape, column: &mut Column) {
    if shape.is_empty() {
        return;
    }
    let host = editor(sandbox);
    let last = *movable(&host).last().unwrap();
    let holder = host.create("core.group", None, &[(names::LOCKED, true.into())]).unwrap();
    let command = |id, arguments| shown(&host, || host.run_command(id, arguments).unwrap());
    let objects = host.document().world().len();
    let shown_at = || host.bounds_of(&[last]).unwrap().centre();
    let home = shown_at();
    let [select, shift, unshift, group, delete, undelete] = medians(shape.runs(), |_| {
        host.select(&[]);
        shown(&host, || {});
        let select = command("edit.select_all", None);
        let shift = command("gizmos.transform", Some(Value::map([("move", DVec3::X.into())])));
        assert!(shown_at().distance(home + DVec3::X) < 0.01, "not all were moved");
        let (unshift, all) = (undo(&host), host.selection());
        assert!(shown_at().distance(home) < 0.01, "not all were put back");
        // A chain has no room for one more level.
        let group = shown(&host, || host.reparent(&all, Some(holder).filter(|_| shape != Shape::Chain), None).unwrap());
        undo(&host);
        let delete = command("edit.delete", None);
        assert_eq!(host.stage().triangles(), 0);
        let undelete = undo(&host);
        assert_eq!(host.document().world().len(), objects);
        [select, shift, unshift, group, delete, undelete]
    });
    column.time("select all", select);
    column.time("move all", shift);
    column.time("undo that", unshift);
    column.time("give all another parent", group);
    column.time("delete all", delete);
    column.time("undo the deletion", undelete);
}

/// The history is full after 50,000 edits, so from then on the program should not grow.
pub fn measure_endurance(sandbox: &Sandbox, shape: Shape, column: &mut Column) {
    if shape != Shape::Standard(100_000) {
        return;
    }
    let objects = movable(&editor(sandbox));
    let mut program = sandbox.rpc();
    program.call("open", serde_json::json!({ "path": SCENE }));
    for done in 1..=200_000 {
        let id = objects[done * 7919 % objects.len()].to_string();
        program.call("set", serde_json::json!({ "ids": [id], "property": "position", "value": [done, 0, 0] }));
        if let Some(bytes) = (done % 50_000 == 0).then(|| process::memory(program.child.id(), "VmRSS:")).flatten() {
            column.add(&format!("memory after {done} edits"), Figure::Bytes(bytes));
        }
    }
}
