//! Transactions, gestures, undo and the tree, with no plugin.

use maquette_document::{Changes, Document, to_local, value_in};
use maquette_model::glam::{DQuat, DVec3};
use maquette_model::{Declaration, EditError, Id, IdSource, Op, Order, Space, Value, World};

fn document() -> Document {
    let mut document = Document::new(World::default(), IdSource::seeded(1));
    let defaults =
        [("position", DVec3::ZERO.into()), ("rotation", DQuat::IDENTITY.into()), ("scale", DVec3::ONE.into())];
    document.declare(Declaration::new("thing", 1, defaults.into_iter().collect()));
    document
}

fn thing(document: &mut Document, parent: Option<Id>) -> Id {
    document.create("thing".into(), 1, parent).expect("the parent exists")
}

fn set(document: &mut Document, id: Id, name: &str, value: impl Into<Value>) {
    document.store(id, name.into(), Some(value.into())).expect("the value is valid");
}

fn get(document: &Document, id: Id, name: &str, space: Space) -> Option<Value> {
    value_in(document.world(), document.world().record(id)?, name, space)
}

fn children(document: &Document, parent: Option<Id>) -> Vec<Id> {
    document.world().children(parent).map(|record| record.id).collect()
}

fn drag(document: &mut Document, id: Id, steps: &[f64]) -> u64 {
    let gesture = document.begin_gesture("Move").expect("no transaction is open");
    for &x in steps {
        let savepoint = document.resume_gesture(gesture).expect("the gesture is open");
        set(document, id, "position", DVec3::X * x);
        document.commit(savepoint);
    }
    gesture
}

#[test]
fn a_drag_is_one_step_of_one_operation() {
    let mut document = document();
    let id = thing(&mut document, None);
    document.take_committed();
    drag(&mut document, id, &[1.0, 2.0, 3.0]);
    assert!(document.take_committed().is_empty());
    document.finish_gesture(true);
    let set = Op::Set { id, name: "position".into(), value: Some((DVec3::X * 3.0).into()) };
    assert_eq!(document.take_committed(), [[set]]);
    assert!(document.undo());
    assert_eq!(get(&document, id, "position", Space::Local), Some(DVec3::ZERO.into()));
    assert_eq!(document.next_undo(), Some("Create"));
}

#[test]
fn undo_during_a_drag_cancels_the_drag() {
    let mut document = document();
    let id = thing(&mut document, None);
    let gesture = drag(&mut document, id, &[1.0, 2.0]);
    assert!(document.undo());
    assert_eq!(get(&document, id, "position", Space::Local), Some(DVec3::ZERO.into()));
    assert!(document.resume_gesture(gesture).is_none());
    assert_eq!((document.next_undo(), document.next_redo()), (Some("Create"), None));
}

#[test]
fn a_drag_that_ends_where_it_began_is_no_step() {
    let mut document = document();
    let id = thing(&mut document, None);
    let state = document.state();
    drag(&mut document, id, &[1.0, 0.0]);
    document.finish_gesture(true);
    assert_eq!(document.state(), state);
}

#[test]
fn another_edit_commits_the_drag_first() {
    let mut document = document();
    let id = thing(&mut document, None);
    drag(&mut document, id, &[4.0]);
    set(&mut document, id, "health", 3_i64);
    document.undo();
    assert_eq!(get(&document, id, "position", Space::Local), Some((DVec3::X * 4.0).into()));
    assert_eq!(document.next_undo(), Some("Move"));
}

#[test]
fn an_inner_failure_rolls_back_only_the_inner_transaction() {
    let mut document = document();
    let id = thing(&mut document, None);
    let outer = document.transact("Outer", |document| {
        set(document, id, "kept", true);
        let inner = document.transact("Inner", |document| {
            set(document, id, "lost", true);
            document.store(id, "bad".into(), Some(f64::NAN.into()))
        });
        Ok::<_, EditError>(inner.is_err())
    });
    assert_eq!(outer, Ok(true));
    assert_eq!(["kept", "lost"].map(|name| get(&document, id, name, Space::Local)), [Some(true.into()), None]);
    assert_eq!(document.next_undo(), Some("Outer"));
}

#[test]
fn undoing_a_delete_restores_ids_order_and_selection() {
    let mut document = document();
    let [a, b, c] = [(); 3].map(|()| thing(&mut document, None));
    let child = thing(&mut document, Some(b));
    document.select([child, b, a]);
    document.delete(&[b, child]).unwrap();
    assert_eq!(document.selection().as_slice(), &[a]);
    document.undo();
    assert_eq!((children(&document, None), children(&document, Some(b))), (vec![a, b, c], vec![child]));
    assert_eq!(document.selection().as_slice(), &[child, b, a]);
}

#[test]
fn copies_refer_to_each_other_and_keep_outside_references() {
    let mut document = document();
    let [door, key, outside] = [(); 3].map(|()| thing(&mut document, None));
    set(&mut document, door, "links", Value::list([key, outside]));
    let copies = document.duplicate(&[key, door]).unwrap();
    assert_eq!(get(&document, copies[1], "links", Space::Local), Some(Value::list([copies[0], outside])));
    assert_eq!(children(&document, None), [door, key, copies[1], copies[0], outside]);
}

#[test]
fn reparenting_keeps_the_world_pose_under_a_mirrored_parent() {
    let mut document = document();
    let [parent, id] = [(); 2].map(|()| thing(&mut document, None));
    set(&mut document, parent, "scale", DVec3::new(-2.0, 2.0, 2.0));
    set(&mut document, parent, "rotation", DQuat::from_rotation_z(0.4));
    set(&mut document, id, "position", DVec3::new(1.0, 2.0, 3.0));
    set(&mut document, id, "rotation", DQuat::from_rotation_y(1.0));
    let before = document.world().world_from_local(Some(id));
    assert_eq!(document.reparent(&[id], Some(parent), None), Ok(vec![]));
    assert!(document.world().world_from_local(Some(id)).abs_diff_eq(before, 1e-9));
}

#[test]
fn reparenting_says_when_the_pose_cannot_be_kept() {
    let mut document = document();
    let [parent, id] = [(); 2].map(|()| thing(&mut document, None));
    set(&mut document, id, "rotation", DQuat::from_rotation_y(0.7));
    set(&mut document, parent, "scale", DVec3::new(0.0, 1.0, 1.0));
    assert_eq!(document.reparent(&[id], Some(parent), None), Err(EditError::FlatParent));
    set(&mut document, parent, "scale", DVec3::new(3.0, 1.0, 1.0));
    assert_eq!(document.reparent(&[id], Some(parent), None), Ok(vec![id]));
    assert_eq!(document.reparent(&[parent], Some(id), None), Err(EditError::Cycle));
}

#[test]
fn a_value_set_in_world_space_reads_back_under_any_parent() {
    for parent_scale in [DVec3::splat(2.0), DVec3::new(1.0, -3.0, 0.5)] {
        let mut document = document();
        let parent = thing(&mut document, None);
        let id = thing(&mut document, Some(parent));
        set(&mut document, parent, "scale", parent_scale);
        set(&mut document, parent, "rotation", DQuat::from_rotation_x(0.3));
        let rotation = DQuat::from_rotation_y(1.1).into();
        for (name, value) in
            [("position", DVec3::ONE.into()), ("rotation", rotation), ("scale", DVec3::splat(4.0).into())]
        {
            let local = to_local(document.world(), document.world().require(id).unwrap(), name, Value::clone(&value));
            set(&mut document, id, name, local.unwrap());
            let read = get(&document, id, name, Space::World).unwrap().floats().0;
            // A mirror may land on any axis, and a quaternion and its negative are one rotation.
            let close = read.iter().zip(value.floats().0).all(|(a, b)| (a.abs() - b.abs()).abs() < 1e-9);
            assert!(close, "{name} under {parent_scale}: {read:?} is not {value}");
        }
    }
}

#[test]
fn siblings_with_equal_keys_are_renumbered_to_make_room() {
    let mut document = document();
    let [a, b, c] = [(); 3].map(|()| thing(&mut document, None));
    document.apply("Tie", [Op::Move { id: b, parent: None, order: Order::nth(0) }]).unwrap();
    document.reparent(&[c], None, Some(b)).unwrap();
    assert_eq!(children(&document, None), [a, c, b]);
}

#[test]
fn an_object_that_came_and_went_is_not_announced() {
    let mut document = document();
    let [kept, gone] = [(); 2].map(|()| thing(&mut document, None));
    set(&mut document, gone, "health", 1_i64);
    document.delete(&[gone]).unwrap();
    let mut changes = Changes::default();
    document.take_changes().into_iter().for_each(|change| changes.add(change));
    assert_eq!(*changes.created, [kept]);
    assert_eq!((changes.deleted.len(), changes.changed().count()), (0, 0));
}
