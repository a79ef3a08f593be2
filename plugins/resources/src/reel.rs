//! The preview of a model that has clips, which plays them.

use std::time::{Duration, Instant};

use maquette_sdk::model::visual::ModelVisual;
use maquette_sdk::prelude::*;
use maquette_skeleton::Set;

#[derive(Default)]
pub struct Reel {
    /// The model that was last previewed, and the revision of the files then.
    read: Option<(Text, u64)>,
    /// `None` if it has no clips.
    set: Option<Result<Set, String>>,
    clip: usize,
    time: f64,
    /// When the time was last moved on.
    ticked: Option<Instant>,
    is_paused: bool,
}

impl Reel {
    /// Shows any model.
    pub fn show(&mut self, ui: &mut Ui<'_>, model: &str) -> Result {
        self.read(ui.editor(), model)?;
        let set = self.set.as_ref().filter(|_| self.read.as_ref().is_some_and(|(read, _)| read == model));
        if let Some(Err(cause)) = set {
            ui.label(Widget::new(cause).warning(true));
        }
        let clips = set.and_then(|set| set.as_ref().ok()).map_or(&[][..], Set::clips);
        let Some(clip) = clips.get(self.clip).or(clips.first()) else {
            ui.preview(Widget::default().id("model"), model);
            return Ok(());
        };
        ui.row(Widget::default().id("reel"), |ui| {
            let (icon, tooltip) = if self.is_paused { ("play", "Play the clip") } else { ("pause", "Pause the clip") };
            self.is_paused ^= ui.button(Widget::default().id("play").icon(icon).tooltip(tooltip)).clicked();
            ui.menu(Widget::new(&clip.name).id("clip").tooltip("Choose a clip"), |ui| {
                for (at, other) in clips.iter().enumerate() {
                    if ui.button(Widget::new(&other.name).selected(other.name == clip.name)).clicked() {
                        (self.clip, self.time, self.is_paused) = (at, 0.0, false);
                    }
                }
                Ok(())
            })
        })?;
        if let Some(ticked) = self.ticked.replace(Instant::now()).filter(|_| !self.is_paused) {
            // One that does not loop is held for a moment before it is played again.
            let lap = clip.length() + if clip.looping { 0.0 } else { 0.5 };
            self.time = (self.time + ticked.elapsed().as_secs_f64().min(0.5)) % lap.max(1e-3);
        }
        if !self.is_paused {
            ui.repaint_after(Duration::from_millis(33));
        }
        let posed = ModelVisual { cues: vec![clip.still(self.time)], ..ModelVisual::new(model) };
        ui.view(Widget::new("Preview").id(model), |draw| draw.model(&posed))
    }

    /// Waits for the model to load in the background. If it cannot, the plain preview says why.
    fn read(&mut self, editor: Editor<'_>, model: &str) -> Result {
        let now = Some((Text::new(model), editor.files_revision()?));
        if self.read == now || matches!(editor.pieces_of(model), Ok(None)) {
            return Ok(());
        }
        if self.read.as_ref().is_none_or(|(read, _)| read != model) {
            (self.clip, self.time) = (0, 0.0);
        }
        let has_bones = editor.rig(model).is_ok_and(|rig| !rig.bones.is_empty());
        self.set = has_bones.then(|| Set::load(model, |asset| editor.rig(asset), |asset| editor.read_asset(asset)));
        self.read = now;
        Ok(())
    }
}
