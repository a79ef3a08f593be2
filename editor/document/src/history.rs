//! The steps that can be undone and redone, capped by their size.

use std::collections::VecDeque;
use std::sync::Arc;

use maquette_model::{Id, Op, Value};

use crate::{FileChange, Selection};

/// The oldest steps are forgotten beyond this. The newest is kept whatever its size.
const MAX_BYTES: usize = 256 << 20;
/// Keeps memory level through a long day of small edits.
const MAX_STEPS: usize = 50_000;

/// Names the contents of a document at one point in its history. Undo and redo return to the same state.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct State(u64);

pub(crate) struct Step {
    pub label: String,
    /// What undoes the step while it is done, and redoes it while it is undone. Applied from last to first.
    pub ops: Vec<Op>,
    /// As they were first made.
    pub files: Vec<FileChange>,
    pub selection_before: Selection,
    pub selection_after: Selection,
    state_after: State,
    bytes: usize,
}

#[derive(Default)]
pub(crate) struct History {
    done: VecDeque<Step>,
    pub undone: Vec<Step>,
    /// The state before the oldest step.
    floor: State,
    newest: State,
    /// The size of `done`.
    bytes: usize,
}

impl History {
    pub(crate) fn state(&self) -> State {
        self.done.back().map_or(self.floor, |step| step.state_after)
    }

    pub(crate) fn record(
        &mut self,
        label: String,
        (ops, ops_bytes): (Vec<Op>, usize),
        files: Vec<FileChange>,
        selection_before: Selection,
        after: Selection,
    ) {
        self.undone.clear();
        self.newest.0 += 1;
        let last = self.done.back().map(|step| &step.selection_after);
        let unshared = |selection: &Selection, other: Option<&Selection>| {
            if other.is_some_and(|other| Arc::ptr_eq(selection, other)) {
                0
            } else {
                selection.len() * 2 * size_of::<Id>()
            }
        };
        let selections = unshared(&selection_before, last) + unshared(&after, Some(&selection_before));
        let bytes = size_of::<Step>() + selections + ops_bytes;
        let bytes = bytes + files.iter().map(FileChange::bytes).sum::<usize>();
        // A step that changes only other files leaves the scene as saved as it was.
        let state_after = if ops.is_empty() { self.state() } else { self.newest };
        self.push_done(Step { label, ops, files, selection_before, selection_after: after, state_after, bytes });
        while self.done.len() > MAX_STEPS || (self.bytes > MAX_BYTES && self.done.len() > 1) {
            if let Some(oldest) = self.done.pop_front() {
                self.floor = oldest.state_after;
                self.bytes -= oldest.bytes;
            }
        }
    }

    pub(crate) fn pop_done(&mut self) -> Option<Step> {
        self.done.pop_back().inspect(|step| self.bytes -= step.bytes)
    }

    pub(crate) fn push_done(&mut self, step: Step) {
        self.bytes += step.bytes;
        self.done.push_back(step);
    }

    pub(crate) fn pop_undone(&mut self) -> Option<Step> {
        self.undone.pop()
    }

    pub(crate) fn push_undone(&mut self, step: Step) {
        self.undone.push(step);
    }

    pub(crate) fn next_undo(&self) -> Option<&str> {
        self.done.back().map(|step| step.label.as_str())
    }

    pub(crate) fn next_redo(&self) -> Option<&str> {
        self.undone.last().map(|step| step.label.as_str())
    }

    pub(crate) fn steps_made(&self) -> u64 {
        self.newest.0
    }

    pub(crate) fn counts(&self) -> (usize, usize) {
        (self.done.len(), self.undone.len())
    }

    pub(crate) fn label(&self, index: usize) -> Option<&str> {
        let undone = || self.undone.iter().rev().nth(index - self.done.len());
        self.done.get(index).or_else(undone).map(|step| step.label.as_str())
    }

    pub(crate) fn forget(&mut self) {
        *self = Self { floor: self.state(), newest: self.newest, ..Self::default() };
    }

    /// The operations of the steps to undo and of those to redo, each nearest first.
    pub(crate) fn ways(&self) -> [Vec<&[Op]>; 2] {
        fn ops(step: &Step) -> &[Op] {
            &step.ops
        }
        [self.done.iter().rev().map(ops).collect(), self.undone.iter().rev().map(ops).collect()]
    }

    /// The same, one way after the other.
    pub(crate) fn steps_mut(&mut self) -> impl Iterator<Item = &mut Vec<Op>> {
        self.done.iter_mut().rev().chain(self.undone.iter_mut().rev()).map(|step| &mut step.ops)
    }

    pub(crate) fn replace_leaves(&mut self, replace: &mut impl FnMut(&Value) -> Option<Value>) {
        let steps = self.done.iter_mut().chain(&mut self.undone);
        steps.flat_map(|step| &mut step.ops).for_each(|op| op.replace_leaves(replace));
    }
}
