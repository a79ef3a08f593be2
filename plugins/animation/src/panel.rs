//! The Animation panel. It plays and scrubs the selection's clips in the viewports, and edits its set.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use maquette_sdk::model::asset;
use maquette_sdk::prelude::*;
use maquette_skeleton::{Clip, player};

use crate::editing::Editing;
use crate::form::Form;
use crate::sets::{Sets, model_of};
use crate::timeline::Timeline;

/// How many of the objects in the selection are looked at for a model.
const SEARCHED: usize = 2000;

#[derive(Default)]
struct Panel {
    sets: Sets,
    /// The model, and the objects in the selection that draw it. `None` until it is looked for.
    subject: Option<Option<(Text, Vec<Id>)>>,
    /// The revision of the files when it was.
    revision: u64,
    clip: Text,
    time: f64,
    /// While it plays, when the time was last moved on.
    ticked: Option<Instant>,
    /// Whether the subject shows the clip, or rests.
    is_showing: bool,
    posed: Vec<Id>,
    timeline: Timeline,
    form: Form,
}

pub fn register(plugin: &mut Plugin, sets: &Sets) {
    let panel = Rc::new(RefCell::new(Panel { sets: sets.clone(), ..Panel::default() }));
    let listening = panel.clone();
    plugin.on_changes(move |editor, changes| {
        let Ok(mut panel) = listening.try_borrow_mut() else { return };
        if changes.selection()
            || changes.tree()
            || changes.changed().any(|(_, name)| ["", "mesh", player::MODEL].contains(&name))
        {
            panel.subject = None;
        }
        // A panel that is out of sight is not asked to draw, and so could not let go.
        if changes.selection()
            && let Err(error) = panel.pose(editor, &[], None)
        {
            editor.log(Level::Error, error);
        }
    });
    let draw = move |ui: &mut Ui<'_>| panel.borrow_mut().draw(ui);
    plugin.window("animation", "Animation", draw).icon("person-simple-run").place(Place::Bottom);
}

impl Panel {
    fn draw(&mut self, ui: &mut Ui<'_>) -> Result {
        let editor = ui.editor();
        let revision = editor.files_revision()?;
        if self.subject.is_none() || std::mem::replace(&mut self.revision, revision) != revision {
            self.subject = Some(self.find_subject(editor));
        }
        let Some(Some((model, objects))) = self.subject.clone() else {
            (self.ticked, self.is_showing) = (None, false);
            ui.label(Widget::new("Select a model that has clips, to play and edit them.").dim(true).centred(true));
            return self.pose(editor, &[], None);
        };
        let set = match self.sets.of(editor, &model) {
            Ok(set) => set,
            Err(cause) => {
                ui.label(Widget::new(&cause).error(true).centred(true));
                return self.pose(editor, &[], None);
            }
        };
        let editing = Editing { editor, model: &model, set: &set };
        let own = || set.clip(&editor.object(*objects.first()?).text(player::CLIP)).or(set.clips().first());
        let Some(clip) = set.clips().iter().find(|clip| clip.name == self.clip).or(set.clip(&self.clip)).or_else(own)
        else {
            return ui.side(Widget::new("Details").width(320.0), |ui| self.form.whole_set(ui, editing)).map(|()| {
                let advice = format!("{} has bones, but no clips. Append those of another file.", asset::stem(&model));
                ui.label(Widget::new(&advice).dim(true).centred(true));
            });
        };
        self.clip = clip.name.clone();
        self.run(ui, clip);
        ui.side(Widget::new("Details").width(320.0), |ui| {
            self.form.show(ui, editing, clip).map(|renamed| renamed.into_iter().for_each(|name| self.clip = name))
        })?;
        self.transport(ui, editing, clip, &objects)?;
        if self.timeline.show(ui, editing, clip, &mut self.time)? {
            (self.ticked, self.is_showing) = (None, true);
        }
        ui.scroll(Widget::default().id("clips"), |ui| self.list(ui, editing))?;
        let shown = Some(clip).filter(|_| self.is_showing && editor.play_status().is_none());
        self.pose(editor, &objects, shown.map(|clip| &**clip))
    }

    /// The first model with bones in the selection, or else the one that the selection is inside.
    fn find_subject(&self, editor: Editor<'_>) -> Option<(Text, Vec<Id>)> {
        let roots = editor.selection_roots();
        let inside = roots.iter().flat_map(|&id| [id].into_iter().chain(editor.descendants(Some(id))));
        let around = roots.first().and_then(|&id| editor.object(id).info()?.parent);
        let candidates = inside.take(SEARCHED).chain(around).map(|id| editor.object(id));
        let mut rigged = candidates.filter(|&object| !self.sets.rig(object).bones.is_empty());
        let file = |object| Some(Text::new(asset::split_fragment(&model_of(object)?).0));
        let first = rigged.next()?;
        let (model, others) = (file(first)?, rigged.filter(|&other| file(other) == file(first)));
        Some((model, [first].into_iter().chain(others).map(Object::id).collect()))
    }

    /// Moves the time on, if it is playing.
    fn run(&mut self, ui: &mut Ui<'_>, clip: &Clip) {
        if let Some(ticked) = &mut self.ticked {
            self.time += std::mem::replace(ticked, Instant::now()).elapsed().as_secs_f64().min(0.5);
            if clip.looping && clip.length() > 0.0 {
                self.time %= clip.length();
            } else if self.time >= clip.length() {
                self.ticked = None;
            }
            ui.repaint_after(Duration::from_millis(15));
        }
        self.time = self.time.min(clip.length());
    }

    fn start(&mut self, ui: &mut Ui<'_>, time: f64) {
        (self.time, self.ticked, self.is_showing) = (time, Some(Instant::now()), true);
        ui.repaint_after(Duration::ZERO);
    }

    fn transport(&mut self, ui: &mut Ui<'_>, editing: Editing<'_>, clip: &Clip, objects: &[Id]) -> Result {
        let (editor, is_in_play) = (editing.editor, editing.editor.play_status().is_some());
        ui.row(Widget::default().id("transport"), |ui| {
            let (icon, tooltip) =
                if self.ticked.is_some() { ("pause", "Pause the clip") } else { ("play", "Play the clip") };
            let is_pressed =
                ui.button(Widget::default().id("play").icon(icon).tooltip(tooltip).disabled(is_in_play)).clicked();
            if (is_pressed || (!is_in_play && ui.key_pressed("Space"))) && self.ticked.take().is_none() {
                self.start(ui, if self.time < clip.length() { self.time } else { 0.0 });
            }
            let rest =
                Widget::default().id("rest").icon("stop").tooltip("Back to the rest pose").disabled(!self.is_showing);
            if ui.button(rest).clicked() || is_in_play {
                (self.time, self.ticked, self.is_showing) = (0.0, None, false);
            }
            let title = format!("{} · {}", asset::stem(editing.model), clip.name);
            ui.label(Widget::new(&title).tooltip(editing.model).strong(true));
            ui.label(Widget::new(&format!("{:.2} / {:.2} s", self.time, clip.length())).dim(true));
            ui.row(Widget::default().id("actions").rightmost_first(true), |ui| {
                if ui
                    .button(
                        Widget::new("Range").icon("scissors").tooltip("Names some frames of the timeline as a clip"),
                    )
                    .clicked()
                {
                    self.clip = editing.add_range()?;
                }
                if ui.button(Widget::new("Marker").icon("flag").tooltip("Adds a marker at the playhead")).clicked() {
                    editing.add_marker(clip, self.time)?;
                }
                let plays_it =
                    |&id: &Id| editor.object(id).get::<Text>(player::CLIP).is_some_and(|own| own == clip.family);
                let button = Widget::new("Use").icon("check").tooltip("Has the selection play this clip in the game");
                if ui.button(button.disabled(objects.iter().all(plays_it))).clicked() {
                    editor.transact("Use clip", || {
                        objects.iter().try_for_each(|&id| editor.object(id).add_component(player::COMPONENT))?;
                        editor.set(objects, player::CLIP, clip.family.clone(), Space::Local)
                    })?;
                }
                Ok(())
            })
        })
    }

    fn list(&mut self, ui: &mut Ui<'_>, editing: Editing<'_>) -> Result {
        editing.set.problems.iter().for_each(|problem| ui.label(Widget::new(problem).warning(true)));
        for clip in editing.set.clips() {
            let from = if clip.file.is_empty() { String::new() } else { format!(", from {}", clip.file) };
            let (icon, tooltip) =
                (if clip.looping { "repeat" } else { "arrow-line-right" }, format!("{:.2} s{from}", clip.length()));
            let is_range = matches!(
                clip.line.and_then(|line| editing.entry(line)),
                Some(maquette_skeleton::sheet::Entry::Range { .. })
            );
            let item = Widget::new(&clip.name).icon(icon).tooltip(&tooltip).selected(clip.name == self.clip);
            if ui.item(item.buttons(is_range.into()).quiet(true)).clicked() {
                self.clip = clip.name.clone();
                self.start(ui, 0.0);
            }
            if is_range
                && ui
                    .item_button(Widget::default().id("remove").icon("trash").tooltip("Remove the range").quiet(true))
                    .clicked()
            {
                editing.remove_clip(clip)?;
            }
        }
        Ok(())
    }

    /// Poses these objects with a clip, and lets all others go.
    fn pose(&mut self, editor: Editor<'_>, objects: &[Id], clip: Option<&Clip>) -> Result {
        let (objects, cues) = clip.map_or((&[][..], Vec::new()), |clip| (objects, vec![clip.still(self.time)]));
        let old = std::mem::replace(&mut self.posed, objects.to_vec());
        old.into_iter().filter(|id| !objects.contains(id)).try_for_each(|id| editor.preview_pose(id, &[]))?;
        objects.iter().try_for_each(|&id| editor.preview_pose(id, &cues))
    }
}
