//! What the checks last found, kept in step with the scene.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::rc::Rc;
use std::time::Instant;

use maquette_sdk::Problem;
use maquette_sdk::prelude::*;

use crate::pace::Pace;

/// Above this many objects, the checks run only on request.
const LARGE: usize = 20_000;

#[derive(Default)]
pub struct Findings {
    /// The worst first. `None` until this scene has been checked.
    pub found: Option<Rc<Vec<Problem>>>,
    pub pace: Pace,
    /// The problem that was last gone to.
    pub visited: Option<usize>,
    /// How many objects the scene has, once they have been counted.
    objects: Option<usize>,
    /// The revision of the project's files when they were last looked at.
    files: Option<u64>,
}

impl Findings {
    pub fn hear(&mut self, changes: Changes<'_>) {
        if changes.reset() {
            *self = Self::default();
        } else if changes.tree() || changes.changed().next().is_some() {
            self.pace.note_change(Instant::now());
            let (created, deleted) = (changes.created().count(), changes.deleted().collect::<HashSet<Id>>());
            self.objects = self.objects.map(|count| (count + created).saturating_sub(deleted.len()));
            if !deleted.is_empty() {
                self.forget(|problem| problem.object.is_some_and(|id| deleted.contains(&id)));
            }
        }
    }

    /// A missing asset may have come back, or one gone, with no edit to the scene.
    pub fn follow_files(&mut self, editor: Editor<'_>) -> Result {
        let revision = editor.files_revision()?;
        if self.files.replace(revision).is_some_and(|seen| seen != revision) {
            self.pace.note_change(Instant::now());
        }
        Ok(())
    }

    /// Drops what is known to be mended, since a large scene will not be checked again by itself.
    pub fn forget(&mut self, is_mended: impl Fn(&Problem) -> bool) {
        self.found.iter_mut().for_each(|found| Rc::make_mut(found).retain(|problem| !is_mended(problem)));
    }

    pub fn is_large(&mut self, editor: Editor<'_>) -> bool {
        *self.objects.get_or_insert_with(|| editor.descendants(None).len()) > LARGE
    }

    pub fn check(&mut self, editor: Editor<'_>) -> Result {
        let (start, checked) = (Instant::now(), editor.problems());
        // Even if they failed, or they would be tried on every frame.
        self.pace.note_check(start.elapsed());
        self.found = None;
        let mut found = checked?;
        found.sort_by_key(|problem| Reverse(problem.level));
        self.found = Some(found.into());
        Ok(())
    }

    /// Goes to the next problem that is about an object, or round to the first.
    pub fn visit_next(&mut self, editor: Editor<'_>) -> Result {
        if self.found.is_none() || !(self.pace.up_to_date || self.is_large(editor)) {
            self.check(editor)?;
        }
        let found = self.found.clone().unwrap_or_default();
        let first = self.visited.map_or(0, |index| index + 1);
        let next =
            (0..found.len()).map(|step| (first + step) % found.len()).find(|&index| found[index].object.is_some());
        let index = next.ok_or_else(|| Error::new("no object has a problem"))?;
        self.visit(editor, index, &found[index])
    }

    /// Selects a problem's object and brings it into view.
    pub fn visit(&mut self, editor: Editor<'_>, index: usize, problem: &Problem) -> Result {
        self.visited = Some(index);
        let Some(id) = problem.object.filter(|&id| editor.object(id).info().is_some()) else { return Ok(()) };
        editor.select(&[id])?;
        if editor.has_command("view.frame") { editor.run_command("view.frame", &[]) } else { Ok(()) }
    }
}
