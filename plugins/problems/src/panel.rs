//! The Problems window.

use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;
use std::time::Instant;

use maquette_sdk::prelude::*;
use maquette_sdk::{Fix, Problem};

use crate::findings::Findings;
use crate::pace::PAUSE;

/// Each level's noun, icon and colour, the worst first.
const LEVELS: [(Level, &str, &str, u32); 3] = [
    (Level::Error, "error", "x-circle", 0xe5575f),
    (Level::Warning, "warning", "warning", 0xd9a521),
    (Level::Info, "note", "info", 0x5f9bd6),
];
/// A row has buttons for this many fixes, and its menu has them all.
const BUTTONS: usize = 3;

/// A list of problems, and the indices in it that pass the filters.
type Filtered = (Rc<Vec<Problem>>, Rc<[usize]>);

#[derive(Default)]
pub struct Panel {
    /// Never borrowed while a fix runs, which may be any command.
    findings: Rc<RefCell<Findings>>,
    query: String,
    hidden_levels: Vec<Level>,
    shown: Option<Filtered>,
    scrolled_to: Option<usize>,
}

impl Panel {
    pub fn new(findings: Rc<RefCell<Findings>>) -> Self {
        Self { findings, ..Self::default() }
    }

    pub fn draw(&mut self, ui: &mut Ui<'_>) -> Result {
        let (editor, mut findings) = (ui.editor(), self.findings.borrow_mut());
        findings.follow_files(editor)?;
        let large = findings.is_large(editor);
        if !large && findings.pace.is_due(Instant::now()) {
            findings.check(editor)?;
        } else if !large && !findings.pace.up_to_date {
            ui.repaint_after(PAUSE);
        }
        let (found, visited, is_stale) = (findings.found.clone(), findings.visited, large && !findings.pace.up_to_date);
        drop(findings);
        self.bar(ui, found.as_deref().map_or(&[], Vec::as_slice), is_stale && found.is_some())?;
        ui.separator();
        let advice = match found.map(|found| (self.filter(editor, &found), found)) {
            Some((shown, found)) if !shown.is_empty() => {
                let is_new = std::mem::replace(&mut self.scrolled_to, visited) != visited;
                let reveal = visited.filter(|_| is_new).and_then(|index| shown.binary_search(&index).ok());
                let row = |ui: &mut Ui<'_>, at: usize| self.row(ui, &found, shown[at], visited == Some(shown[at]));
                return ui.rows(Widget::default().id("problems"), shown.len(), reveal, row).map(drop);
            }
            Some((_, found)) if found.is_empty() => "No problems were found.",
            Some(_) => "The filters above hide every problem.",
            None if large => "This scene is large, so it is checked only when you click Check now.",
            None => "The checks could not run. The console says why.",
        };
        ui.label(Widget::new(advice).dim(true).centred(true));
        Ok(())
    }

    fn bar(&mut self, ui: &mut Ui<'_>, found: &[Problem], is_stale: bool) -> Result {
        ui.row(Widget::default().id("bar"), |ui| {
            if ui.button(Widget::new("Check now").icon("arrow-clockwise")).clicked() {
                self.findings.borrow_mut().check(ui.editor())?;
            }
            for (level, noun, icon, colour) in LEVELS {
                let count =
                    found.partition_point(|one| one.level >= level) - found.partition_point(|one| one.level > level);
                let (text, on) = (
                    format!("{count} {noun}{}", if count == 1 { "" } else { "s" }),
                    !self.hidden_levels.contains(&level),
                );
                let look = Widget::new(&text).id(noun).icon(icon).colour(on.then(|| Colour::hex(colour))).dim(!on);
                if ui.button(look.tooltip(if on { "Hide these" } else { "Show these" })).clicked() {
                    self.hidden_levels.retain(|&hidden| hidden != level);
                    self.hidden_levels.extend(on.then_some(level));
                    self.shown = None;
                }
            }
            let search = Widget::new("Filter problems").icon("magnifying-glass").width(180.0);
            if ui.text_field(search, &mut self.query).changed() {
                self.shown = None;
            }
            if is_stale {
                ui.label(Widget::new("The scene has changed since the last check").warning(true));
            }
            Ok(())
        })
    }

    fn filter(&mut self, editor: Editor<'_>, found: &Rc<Vec<Problem>>) -> Rc<[usize]> {
        self.shown.take_if(|(list, _)| !Rc::ptr_eq(list, found));
        let (_, shown) = self.shown.get_or_insert_with(|| {
            let query = self.query.to_lowercase();
            let passes = |problem: &Problem| {
                let has = |word| caption(editor, problem).to_lowercase().contains(word);
                !self.hidden_levels.contains(&problem.level) && query.split_whitespace().all(has)
            };
            (found.clone(), (0..found.len()).filter(|&index| passes(&found[index])).collect())
        });
        shown.clone()
    }

    fn row(&self, ui: &mut Ui<'_>, found: &[Problem], index: usize, is_visited: bool) -> Result {
        let (editor, problem) = (ui.editor(), &found[index]);
        ui.row(Widget::default().id(&index.to_string()).rightmost_first(true), |ui| {
            for (place, fix) in problem.fixes.iter().take(BUTTONS).enumerate().rev() {
                if ui.button(Widget::new(&fix.label).id(&place.to_string()).icon("wrench")).clicked() {
                    self.mend(editor, &[(problem, fix)])?;
                }
            }
            let (.., icon, colour) =
                LEVELS.into_iter().find(|(level, ..)| *level == problem.level).unwrap_or(LEVELS[0]);
            let text = caption(editor, problem);
            let look =
                Widget::new(&text).id("problem").icon(icon).colour(Colour::hex(colour)).tooltip(&problem.message);
            let is_selected =
                problem.object.is_some_and(|id| editor.object(id).info().is_some_and(|info| info.selected));
            if ui.item(look.selected(is_visited && is_selected)).clicked() {
                self.findings.borrow_mut().visit(editor, index, problem)?;
            }
            ui.context_menu(|ui| self.menu(ui, found, problem))
        })
    }

    fn menu(&self, ui: &mut Ui<'_>, found: &[Problem], problem: &Problem) -> Result {
        let editor = ui.editor();
        let alike = || found.iter().filter(|other| other.check == problem.check);
        for fix in &problem.fixes {
            if ui.button(Widget::new(&fix.label).icon("wrench")).clicked() {
                self.mend(editor, &[(problem, fix)])?;
            }
            let is_same = |theirs: &&Fix| (&theirs.label, &theirs.command) == (&fix.label, &fix.command);
            let all: Vec<_> = alike().filter_map(|other| Some((other, other.fixes.iter().find(is_same)?))).collect();
            // One that asks a question cannot be answered for many at once.
            let text = format!("{}, for all {}", fix.label, all.len());
            if all.len() > 1 && !fix.label.ends_with('…') && ui.button(Widget::new(&text).icon("toolbox")).clicked() {
                self.mend(editor, &all)?;
            }
        }
        let select = Widget::new("Select all with this kind of problem").icon("selection-all");
        if ui.button(select.disabled(problem.object.is_none())).clicked() {
            editor.select(&alike().filter_map(|other| other.object).collect::<Vec<_>>())?;
        }
        Ok(())
    }

    /// Runs fixes of one label as one undo step.
    fn mend(&self, editor: Editor<'_>, fixes: &[(&Problem, &Fix)]) -> Result {
        match fixes {
            [] => {}
            [(_, fix)] => fix.run(editor)?,
            [(_, first), ..] => {
                // One relinking mends every user of an asset, and a second would find none.
                let mut run = HashSet::new();
                let mut distinct = fixes.iter().filter(|(_, fix)| run.insert(format!("{:?}", fix.arguments)));
                editor.transact(&first.label, || distinct.try_for_each(|(_, fix)| fix.run(editor)))?;
            }
        }
        let done = fixes.iter().filter(|(_, fix)| !fix.label.ends_with('…'));
        let mended: HashSet<_> = done.map(|(problem, _)| (problem.object, &problem.message)).collect();
        let mut findings = self.findings.borrow_mut();
        findings.forget(|problem| mended.contains(&(problem.object, &problem.message)));
        // A fix may change only a file, of which no listener hears.
        findings.pace.note_change(Instant::now());
        Ok(())
    }
}

fn caption(editor: Editor<'_>, problem: &Problem) -> String {
    let message = problem.message.chars().take(300).map(|letter| if letter.is_control() { ' ' } else { letter });
    let place = problem.object.map(|id| editor.object(id)).and_then(|object| {
        let name = Some(object.name()).filter(|name| !name.is_empty()).or_else(|| Some(object.info()?.type_label))?;
        Some(format!("{name}  ·  "))
    });
    place.unwrap_or_default().chars().chain(message).collect()
}
