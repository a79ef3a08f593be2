//! The undo step that is being made.

use foldhash::HashMap;
use maquette_model::{Id, Key, Op};

use crate::{FileChange, Selection};

/// An operation that has been applied, and the one that takes it back.
pub(crate) struct Applied {
    pub forward: Op,
    pub inverse: Op,
}

pub(crate) struct OpenStep {
    pub label: String,
    pub selection_before: Selection,
    pub applied: Vec<Applied>,
    pub files: Vec<FileChange>,
    /// How much of `applied` has been folded.
    folded: usize,
    /// Where the last `Set` of each property is, since the last change of another sort.
    sets: HashMap<(Id, Key), usize>,
}

impl OpenStep {
    pub(crate) fn new(label: &str, selection_before: Selection) -> Self {
        Self {
            label: label.into(),
            selection_before,
            applied: Vec::new(),
            files: Vec::new(),
            folded: 0,
            sets: HashMap::default(),
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.applied.is_empty() && self.files.is_empty()
    }

    /// Folds each new `Set` into an earlier one of the same property, so that a long drag stays small.
    pub(crate) fn fold(&mut self) {
        self.files.dedup_by(|next, earlier| earlier.absorb(next));
        for new in self.applied.split_off(self.folded) {
            if let Op::Set { id, name, .. } = new.forward {
                let at = *self.sets.entry((id, name)).or_insert(self.applied.len());
                if let Some(earlier) = self.applied.get_mut(at) {
                    earlier.forward = new.forward;
                    continue;
                }
            } else {
                self.sets.clear();
            }
            self.applied.push(new);
        }
        self.folded = self.applied.len();
    }
}
