//! The tree as a flat list of rows, and what clicks and drops on them mean.

use std::collections::HashSet;

use maquette_sdk::DropZone;
use maquette_sdk::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Row {
    pub id: Id,
    pub depth: u32,
}

/// The rows that show. It asks for the children of the root and of expanded rows only.
pub fn flatten(children: impl Fn(Option<Id>) -> Vec<Id>, expanded: &HashSet<Id>) -> Vec<Row> {
    let (mut rows, mut levels) = (Vec::new(), vec![children(None).into_iter()]);
    while let Some(level) = levels.last_mut() {
        let Some(id) = level.next() else {
            levels.pop();
            continue;
        };
        rows.push(Row { id, depth: levels.len() as u32 - 1 });
        if expanded.contains(&id) {
            levels.push(children(Some(id)).into_iter());
        }
    }
    rows
}

pub fn index_of(rows: &[Row], id: Option<Id>) -> Option<usize> {
    let id = id?;
    rows.iter().position(|row| row.id == id)
}

/// The objects of the rows from one to another, in that direction, so that `to` is the one selected last.
pub fn span(rows: &[Row], from: usize, to: usize) -> Vec<Id> {
    let ids = rows[from.min(to)..=from.max(to)].iter().map(|row| row.id);
    if from <= to { ids.collect() } else { ids.rev().collect() }
}

/// The row that something is dropped on.
pub struct DropSite {
    pub id: Id,
    pub parent: Option<Id>,
    /// Whether its children show below it.
    pub open: bool,
}

impl DropSite {
    /// The new parent of `dragged` and the child that they go ahead of, or `None` if they are dropped on themselves.
    pub fn landing(
        &self,
        zone: DropZone,
        dragged: &[Id],
        children: impl Fn(Option<Id>) -> Vec<Id>,
    ) -> Option<(Option<Id>, Option<Id>)> {
        let dragged: HashSet<&Id> = dragged.iter().collect();
        let stays = |id: &Id| !dragged.contains(id);
        stays(&self.id).then(|| match zone {
            DropZone::Onto => (Some(self.id), None),
            DropZone::Above => (self.parent, Some(self.id)),
            DropZone::Below if self.open => (Some(self.id), children(Some(self.id)).into_iter().find(stays)),
            DropZone::Below => {
                (self.parent, children(self.parent).into_iter().skip_while(|&id| id != self.id).skip(1).find(stays))
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn id(serial: u64) -> Id {
        Id::derived(b"tree", serial)
    }

    /// 1, 2 and 3 are at the root. The children of 1 are 11, 12 and 13, and so on down without end.
    fn children(parent: Option<Id>) -> Vec<Id> {
        (1..=3).map(|child| id(parent.map_or(0, Id::serial) * 10 + child)).collect()
    }

    #[test]
    fn only_rows_whose_ancestors_are_all_expanded_show() {
        let rows = flatten(children, &[id(2), id(11)].into());
        let rows: Vec<_> = rows.iter().map(|row| (row.id.serial(), row.depth)).collect();
        assert_eq!(rows, [(1, 0), (2, 0), (21, 1), (22, 1), (23, 1), (3, 0)]);
    }

    #[test]
    fn a_very_deep_tree_flattens() {
        let chain = |parent: Option<Id>| vec![id(parent.map_or(0, |parent| parent.serial() + 1))];
        let rows = flatten(chain, &(0..100_000).map(id).collect());
        assert_eq!(rows.last(), Some(&Row { id: id(100_000), depth: 100_000 }));
    }

    #[test]
    fn a_span_ends_at_the_row_that_was_clicked() {
        let rows = flatten(children, &HashSet::new());
        assert_eq!([span(&rows, 0, 1), span(&rows, 2, 0)], [vec![id(1), id(2)], vec![id(3), id(2), id(1)]]);
    }

    #[test]
    fn a_drop_below_a_row_lands_ahead_of_the_next_row_that_stays() {
        let landing = |open, dragged: &[Id]| {
            DropSite { id: id(1), parent: None, open }.landing(DropZone::Below, dragged, children)
        };
        assert_eq!(landing(false, &[id(2)]), Some((None, Some(id(3)))));
        assert_eq!(landing(false, &[id(2), id(3)]), Some((None, None)));
        assert_eq!(landing(true, &[id(11)]), Some((Some(id(1)), Some(id(12)))));
    }

    #[test]
    fn a_drop_on_a_dragged_row_does_nothing() {
        let site = DropSite { id: id(1), parent: None, open: false };
        assert_eq!(site.landing(DropZone::Onto, &[id(2), id(1)], children), None);
        assert_eq!(site.landing(DropZone::Onto, &[id(2)], children), Some((Some(id(1)), None)));
    }
}
