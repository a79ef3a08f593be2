//! The Problems window, which shows what the checks find.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::rc::Rc;
use std::time::{Duration, Instant};

use maquette_sdk::Problem;
use maquette_sdk::prelude::*;

use crate::{visit, wording};

/// Above this many objects, the checks run only on request.
const LARGE: usize = 20_000;
/// Changes that are closer together than this are taken to be one drag or stretch of typing.
const PAUSE: Duration = Duration::from_millis(400);

/// Decides when to check again: at once after a lone edit, and otherwise at the next pause.
#[derive(Default)]
struct Pace {
    last_change: Option<Instant>,
    in_a_burst: bool,
    up_to_date: bool,
}

impl Pace {
    fn note_change(&mut self, now: Instant) {
        self.in_a_burst = !self.paused(now);
        (self.last_change, self.up_to_date) = (Some(now), false);
    }

    fn is_due(&self, now: Instant) -> bool {
        !self.up_to_date && (!self.in_a_burst || self.paused(now))
    }

    fn paused(&self, now: Instant) -> bool {
        self.last_change.is_none_or(|then| now - then >= PAUSE)
    }
}

#[derive(Default)]
struct Problems {
    /// `None` until this scene has been checked.
    found: Option<Vec<Problem>>,
    pace: Pace,
    /// How many objects the scene has, once they have been counted.
    objects: Option<usize>,
}

pub fn register(plugin: &mut Plugin) {
    let problems = Rc::new(RefCell::new(Problems::default()));
    plugin.on_changes({
        let problems = problems.clone();
        move |_, changes| problems.borrow_mut().hear(changes)
    });
    plugin
        .window("core.problems", "Problems", move |ui| problems.borrow_mut().draw(ui))
        .icon("warning")
        .place(Place::Bottom);
}

impl Problems {
    fn hear(&mut self, changes: Changes<'_>) {
        if changes.reset() {
            *self = Self::default();
        } else if changes.tree() || changes.changed().next().is_some() {
            self.pace.note_change(Instant::now());
            self.objects =
                self.objects.map(|count| (count + changes.created().count()).saturating_sub(changes.deleted().count()));
        }
    }

    fn check(&mut self, editor: Editor<'_>) -> Result {
        // First, so that a check that fails is not tried on every frame.
        self.pace.up_to_date = true;
        self.found = None;
        self.found.insert(editor.problems()?).sort_by_key(|problem| Reverse(problem.level));
        Ok(())
    }

    fn draw(&mut self, ui: &mut Ui<'_>) -> Result {
        let editor = ui.editor();
        let large = *self.objects.get_or_insert_with(|| editor.descendants(None).len()) > LARGE;
        if !large && self.pace.is_due(Instant::now()) {
            self.check(editor)?;
        } else if !large && !self.pace.up_to_date {
            ui.repaint_after(PAUSE);
        }
        ui.row(Widget::default().id("bar"), |ui| {
            if ui.button(Widget::new("Check now").icon("arrow-clockwise")).clicked() {
                self.check(editor)?;
            }
            if let Some(found) = &self.found {
                ui.label(Widget::new(&summary(found, self.pace.up_to_date)).weak(true));
            }
            Ok(())
        })?;
        ui.separator();
        let advice = match &self.found {
            Some(found) if !found.is_empty() => {
                return ui
                    .rows(Widget::default().id("problems"), found.len(), None, |ui, index| {
                        row(ui, index, &found[index])
                    })
                    .map(drop);
            }
            Some(_) => "No problems were found.",
            None if large => "This scene is large, so it is checked only when you click Check now.",
            None => "The checks could not run. The console says why.",
        };
        ui.label(Widget::new(advice).weak(true).centred(true));
        Ok(())
    }
}

fn summary(found: &[Problem], up_to_date: bool) -> String {
    let counted = |level, noun| match found.iter().filter(|problem| problem.level == level).count() {
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    };
    let caveat = if up_to_date { "" } else { ", before the latest edits" };
    format!("{} and {}{caveat}", counted(Level::Error, "error"), counted(Level::Warning, "warning"))
}

fn row(ui: &mut Ui<'_>, index: usize, problem: &Problem) -> Result {
    let editor = ui.editor();
    let object = problem.object.map(|id| editor.object(id)).and_then(|object| Some((object, object.info()?)));
    let (icon, colour) = match problem.level {
        Level::Error => ("x-circle", 0xe5575f),
        Level::Warning => ("warning", 0xf2c45a),
        Level::Info => ("info", 0x8fb8de),
    };
    let place = object.as_ref().map(|(object, _)| format!("{}  ·  ", wording::name(*object))).unwrap_or_default();
    let (id, text) = (index.to_string(), place + &wording::shortened(&problem.message, 300));
    let item = Widget::new(&text).id(&id).icon(icon).colour(Colour::hex(colour)).tooltip(&problem.message);
    let clicked = ui.item(item.selected(object.as_ref().is_some_and(|(_, info)| info.selected))).clicked();
    object.filter(|_| clicked).map_or(Ok(()), |(object, _)| visit(editor, object.id()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lone_edit_is_checked_at_once_and_a_drag_when_it_pauses() {
        let start = Instant::now();
        let frame = |number: u32| start + PAUSE / 10 * number;
        let mut pace = Pace::default();
        pace.note_change(frame(0));
        assert!(pace.is_due(frame(0)));
        for number in 1..50 {
            pace.note_change(frame(number));
            assert!(!pace.is_due(frame(number + 1)));
        }
        assert!(pace.is_due(frame(60)));
        pace.up_to_date = true;
        assert!(!pace.is_due(frame(90)));
    }
}
