//! A world with its selection and history, changed only in transactions.

use std::sync::Arc;

use maquette_model::{Declaration, EditError, Id, IdList, IdSource, Key, Op, PartChange, Record, Value, World};

use crate::history::History;
use crate::step::{Applied, OpenStep};
use crate::{Change, FileChange, Past, State};

/// The selected objects, with the most recently selected last.
pub type Selection = Arc<IdList>;

/// Names a drag, stroke or slide. Never zero, and never used twice in a process.
pub type GestureId = u64;

/// An open transaction. Give it to [`Document::commit`] or [`Document::rollback`], innermost first.
#[must_use]
pub struct Savepoint {
    applied: usize,
    files: usize,
    selection: Selection,
}

/// An open scene.
pub struct Document {
    pub(crate) world: World,
    pub(crate) ids: IdSource,
    selection: Selection,
    history: History,
    step: Option<OpenStep>,
    /// How many savepoints are out.
    depth: usize,
    /// The gesture that keeps `step` open between transactions.
    gesture: Option<GestureId>,
    changes: Vec<Change>,
    committed: Vec<Vec<Op>>,
    file_changes: Vec<FileChange>,
}

impl Document {
    /// A document with no history, whose new objects take their ids from `ids`.
    pub fn new(world: World, ids: IdSource) -> Self {
        Self {
            world,
            ids,
            selection: Selection::default(),
            history: History::default(),
            step: None,
            depth: 0,
            gesture: None,
            changes: Vec::new(),
            committed: Vec::new(),
            file_changes: Vec::new(),
        }
    }

    /// The objects, including the effect of any edit in progress.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The objects, without the history.
    pub fn into_world(self) -> World {
        self.world
    }

    /// The selected objects. Each exists.
    pub fn selection(&self) -> &Selection {
        &self.selection
    }

    /// Names the committed contents, to compare with those that were saved.
    pub fn state(&self) -> State {
        self.history.state()
    }

    /// The label of the step that [`undo`](Self::undo) would take back.
    pub fn next_undo(&self) -> Option<&str> {
        let open = self.step.as_ref().filter(|step| !step.is_empty());
        open.map(|step| step.label.as_str()).or(self.history.next_undo())
    }

    /// The label of the step that [`redo`](Self::redo) would make again.
    pub fn next_redo(&self) -> Option<&str> {
        self.history.next_redo()
    }

    /// How many steps can be undone, and how many redone.
    pub fn step_counts(&self) -> (usize, usize) {
        self.history.counts()
    }

    /// The label of a step, counting from the oldest through those that are undone.
    pub fn step_label(&self, index: usize) -> Option<&str> {
        self.history.label(index)
    }

    /// A number that rises with each new step, and that undo and redo leave alone.
    pub fn steps_made(&self) -> u64 {
        self.history.steps_made()
    }

    /// The gesture in progress.
    pub fn gesture(&self) -> Option<GestureId> {
        self.gesture
    }

    /// Whether a transaction is open.
    pub fn in_transaction(&self) -> bool {
        self.depth > 0
    }

    /// Every change since the last call, in order, including those that were rolled back.
    pub fn take_changes(&mut self) -> Vec<Change> {
        std::mem::take(&mut self.changes)
    }

    /// The operations of each commit, undo and redo since the last call, for the journal.
    pub fn take_committed(&mut self) -> Vec<Vec<Op>> {
        std::mem::take(&mut self.committed)
    }

    /// Makes a change that has just been made to a file part of the undo step.
    pub fn note_file_change(&mut self, label: &str, change: FileChange) {
        let savepoint = self.begin(label);
        if let Some(step) = &mut self.step {
            step.files.push(change);
        }
        self.commit(savepoint);
    }

    /// What undo, redo and rollback need done to files since the last call, in order.
    pub fn take_file_changes(&mut self) -> Vec<FileChange> {
        std::mem::take(&mut self.file_changes)
    }

    /// Adds or replaces a type's declaration. This is no edit.
    pub fn declare(&mut self, declaration: Declaration) {
        self.world.declare(declaration);
    }

    /// Makes the present contents the oldest that undo can reach.
    pub fn forget_history(&mut self) {
        self.history.forget();
    }

    /// Respells values in the world and in the history, as when asset paths become relative to another folder.
    pub fn respell(&mut self, mut replace: impl FnMut(&Value) -> Option<Value>) {
        self.finish_gesture(true);
        self.world.replace_leaves(&mut replace);
        self.history.replace_leaves(&mut replace);
    }

    /// The same for a move that is a step of this history. The steps to redo were made after it, and stay as they are.
    pub fn respell_until_now(&mut self, replace: impl FnMut(&Value) -> Option<Value>) {
        let undone = std::mem::take(&mut self.history.undone);
        self.respell(replace);
        self.history.undone = undone;
    }

    /// The `wanted` records that undo and redo would pass through. No edit may be in progress.
    pub fn past(&self, wanted: impl Fn(&Record) -> bool) -> Past {
        Past::gather(&self.world, self.history.ways(), wanted)
    }

    /// Migrates the present by `ops`, which may only set and retype, and the history to `past`. This is no undo step.
    pub fn restate(&mut self, ops: Vec<Op>, past: Past) -> Result<(), EditError> {
        if !ops.is_empty() {
            let mut world = self.world.clone();
            ops.iter().try_for_each(|op| world.apply(op.clone()).map(drop))?;
            self.world = world;
            self.changes.extend(ops.iter().map(Change::of));
            self.follow_parts();
            self.committed.push(ops);
        }
        past.rewrite(self.history.steps_mut());
        Ok(())
    }

    /// Opens a transaction, inside any that is open. The outermost gives the undo step its label. A gesture that is
    /// between updates is committed first.
    pub fn begin(&mut self, label: &str) -> Savepoint {
        self.finish_gesture(true);
        self.step.get_or_insert_with(|| OpenStep::new(label, self.selection.clone()));
        self.savepoint()
    }

    /// Keeps a transaction's edits. The outermost makes them an undo step, unless they changed nothing.
    pub fn commit(&mut self, _: Savepoint) {
        self.depth -= 1;
        match (self.depth, self.gesture, &mut self.step) {
            (0, Some(_), Some(step)) => step.fold(),
            (0, None, _) => self.close_step(),
            _ => {}
        }
    }

    /// Takes back a transaction's edits and its changes to the selection.
    pub fn rollback(&mut self, savepoint: Savepoint) {
        self.revert_to(savepoint.applied, savepoint.files, savepoint.selection.clone());
        self.commit(savepoint);
    }

    /// Runs `body` in a transaction, and rolls it back if it fails.
    pub fn transact<T, E>(&mut self, label: &str, body: impl FnOnce(&mut Self) -> Result<T, E>) -> Result<T, E> {
        let savepoint = self.begin(label);
        let result = body(self);
        if result.is_ok() {
            self.commit(savepoint)
        } else {
            self.rollback(savepoint)
        }
        result
    }

    /// Applies operations as one transaction.
    pub fn apply(&mut self, label: &str, ops: impl IntoIterator<Item = Op>) -> Result<(), EditError> {
        self.transact(label, |document| {
            let mut deselect = false;
            for op in ops {
                deselect |= matches!(op, Op::Delete(id) if document.selection.contains(&id));
                let forward = op.clone();
                let inverse = document.world.apply(op)?;
                document.changes.push(Change::of(&forward));
                deselect |= document.follow_parts();
                if let Some(step) = &mut document.step {
                    step.applied.push(Applied { forward, inverse });
                }
            }
            if deselect {
                document.select(document.selection.clone().iter().copied());
            }
            Ok(())
        })
    }

    /// Applies an operation past the history and the journal, as a running game does to its fork.
    pub fn overwrite(&mut self, op: Op) -> Result<(), EditError> {
        if !matches!(op, Op::Set { .. }) {
            // The inverses of earlier steps may no longer apply.
            self.finish_gesture(true);
            self.history.forget();
        }
        let change = Change::of(&op);
        self.world.apply(op)?;
        self.changes.push(change);
        if matches!(change, Change::Deleted(id) if self.selection.contains(&id)) {
            self.deselect_missing();
        }
        Ok(())
    }

    /// Stores a value, or removes it for `None`. A value equal to the default is not stored. On a part of a prefab,
    /// this sets or reverts an override.
    pub fn store(&mut self, id: Id, name: Key, value: Option<Value>) -> Result<(), EditError> {
        let value = value.map(|value| self.with_full_paths(value));
        if self.world.is_part(id) {
            return self.store_override(id, name, value);
        }
        let record = self.world.require(id)?;
        let value = value.filter(|value| self.world.default_of(record, &name) != Some(value));
        if record.properties.get(&name) == value.as_ref() {
            return Ok(());
        }
        self.apply("Set", [Op::Set { id, name, value }])
    }

    /// Replaces the selection with those of `ids` that exist.
    pub fn select(&mut self, ids: impl IntoIterator<Item = Id>) {
        let selection = Arc::new(ids.into_iter().filter(|&id| self.world.contains(id)).collect::<IdList>());
        if selection.as_slice() != self.selection.as_slice() {
            self.finish_gesture(true);
            self.restore_selection(selection);
        }
    }

    /// Starts an undo step that stays open between transactions. `None` inside a transaction.
    pub fn begin_gesture(&mut self, label: &str) -> Option<GestureId> {
        static NEXT: std::sync::atomic::AtomicU64 = std::sync::atomic::AtomicU64::new(1);
        if self.in_transaction() {
            return None;
        }
        self.finish_gesture(true);
        self.step = Some(OpenStep::new(label, self.selection.clone()));
        self.gesture = Some(NEXT.fetch_add(1, std::sync::atomic::Ordering::Relaxed));
        self.gesture
    }

    /// Opens a transaction that is part of a gesture, or gives `None` if that gesture is over.
    pub fn resume_gesture(&mut self, gesture: GestureId) -> Option<Savepoint> {
        (self.gesture == Some(gesture)).then(|| self.savepoint())
    }

    /// Commits or cancels the gesture that is between updates, and says whether there was one.
    pub fn finish_gesture(&mut self, commit: bool) -> bool {
        if self.in_transaction() || self.gesture.take().is_none() {
            return false;
        }
        if let Some(step) = self.step.as_ref().filter(|_| !commit) {
            self.revert_to(0, 0, step.selection_before.clone());
        }
        self.close_step();
        true
    }

    /// Cancels the gesture in progress, or else takes back the last step. False if there is neither, or if an open
    /// transaction has edits.
    pub fn undo(&mut self) -> bool {
        if self.finish_gesture(false) {
            return true;
        }
        let Some(mut step) = self.is_settled().then(|| self.history.pop_done()).flatten() else { return false };
        self.travel(&mut step.ops, step.selection_before.clone());
        self.file_changes.extend(step.files.iter().rev().map(FileChange::reversed));
        self.history.push_undone(step);
        true
    }

    /// Makes the last undone step again. False if there is none, or if an edit is in progress.
    pub fn redo(&mut self) -> bool {
        let Some(mut step) = self.is_settled().then(|| self.history.pop_undone()).flatten() else { return false };
        self.travel(&mut step.ops, step.selection_after.clone());
        self.file_changes.extend(step.files.iter().cloned());
        self.history.push_done(step);
        true
    }

    fn is_settled(&self) -> bool {
        self.gesture.is_none() && self.step.as_ref().is_none_or(OpenStep::is_empty)
    }

    fn savepoint(&mut self) -> Savepoint {
        self.depth += 1;
        Savepoint {
            applied: self.step.as_ref().map_or(0, |step| step.applied.len()),
            files: self.step.as_ref().map_or(0, |step| step.files.len()),
            selection: self.selection.clone(),
        }
    }

    /// Applies `ops` from last to first, and leaves in their place those that reverse that.
    fn travel(&mut self, ops: &mut Vec<Op>, selection: Selection) {
        ops.reverse();
        let inverses = ops.iter().map(|op| self.apply_inverse(op.clone())).collect();
        self.committed.extend(Some(std::mem::replace(ops, inverses)).filter(|ops| !ops.is_empty()));
        // A part may have left its prefab since.
        let selection = self.existing(selection);
        if let Some(step) = &mut self.step {
            step.selection_before = selection.clone();
        }
        self.restore_selection(selection);
    }

    fn revert_to(&mut self, applied: usize, files: usize, selection: Selection) {
        let files = self.step.as_mut().map(|step| step.files.split_off(files)).unwrap_or_default();
        self.file_changes.extend(files.iter().rev().map(FileChange::reversed));
        let undone = self.step.as_mut().map(|step| step.applied.split_off(applied)).unwrap_or_default();
        for Applied { inverse, .. } in undone.into_iter().rev() {
            self.apply_inverse(inverse);
        }
        // An undo inside the transaction may have removed some of what was selected as it began.
        self.restore_selection(self.existing(selection));
    }

    fn existing(&self, selection: Selection) -> Selection {
        match selection.iter().all(|&id| self.world.contains(id)) {
            true => selection,
            false => Arc::new(selection.iter().copied().filter(|&id| self.world.contains(id)).collect()),
        }
    }

    /// Lists what has happened to the parts of prefabs, and says whether any that is selected has gone.
    pub(crate) fn follow_parts(&mut self) -> bool {
        let mut deselect = false;
        for change in self.world.take_part_changes() {
            self.changes.push(match change {
                PartChange::Created(id) => Change::Created(id),
                PartChange::Set(id, name) => Change::Property(id, Some(name)),
                PartChange::Deleted(id) => {
                    deselect |= self.selection.contains(&id) && !self.world.contains(id);
                    Change::Deleted(id)
                }
            });
        }
        deselect
    }

    pub(crate) fn deselect_missing(&mut self) {
        self.restore_selection(self.existing(self.selection.clone()));
    }

    fn apply_inverse(&mut self, op: Op) -> Op {
        self.changes.push(Change::of(&op));
        let inverse = self.world.apply(op).expect("an inverse applies to the world that its operation left");
        self.follow_parts();
        inverse
    }

    fn restore_selection(&mut self, selection: Selection) {
        if !Arc::ptr_eq(&selection, &self.selection) {
            self.selection = selection;
            self.changes.push(Change::Selection);
        }
    }

    fn close_step(&mut self) {
        let Some(step) = self.step.take() else { return };
        let effective = step.applied.into_iter().filter(|applied| applied.forward != applied.inverse);
        let (forward, inverse): (Vec<Op>, Vec<Op>) = effective.map(|one| (one.forward, one.inverse)).unzip();
        if !forward.is_empty() || !step.files.is_empty() {
            let bytes = inverse.iter().zip(&forward).map(|(inverse, forward)| inverse.bytes_beside(forward)).sum();
            self.committed.extend(Some(forward).filter(|ops| !ops.is_empty()));
            self.history.record(
                step.label,
                (inverse, bytes),
                step.files,
                step.selection_before,
                self.selection.clone(),
            );
        }
    }
}
