//! The strip that shows a clip's time and markers, and scrubs it.

use maquette_sdk::canvas::{Canvas, Framing, Ink};
use maquette_sdk::prelude::*;
use maquette_skeleton::Clip;

use crate::editing::Editing;

/// Points between each end of the clip and the edge.
const MARGIN: f64 = 14.0;
const RULER: f64 = 22.0;
const HEIGHT: f64 = 68.0;
/// Where markers sit, and how near a press must be to take one.
const MARKER_LEVEL: f64 = 38.0;
const GRIP: f64 = 9.0;
const GREY: Colour = Colour::hex(0x8a909c);
const PLAYHEAD: Colour = Colour::hex(0x5aa9ff);

#[derive(Default)]
pub struct Timeline {
    /// The line of the marker that is held, where it was taken hold of, and whether it has been moved.
    held: Option<(usize, f64, bool)>,
}

impl Timeline {
    /// Says whether the designer has moved the playhead.
    pub fn show(&mut self, ui: &mut Ui<'_>, editing: Editing<'_>, clip: &Clip, time: &mut f64) -> Result<bool> {
        let mut is_scrubbing = false;
        let widget = Widget::new("Timeline").tooltip("Drag to scrub, or drag a marker. Double-click to add one");
        ui.canvas(widget, Framing::points().height(HEIGHT), |canvas| {
            let scale = (canvas.size().x - 2.0 * MARGIN).max(1.0) / clip.length().max(1e-3);
            let across = |seconds: f64| MARGIN + seconds * scale;
            let pointer = canvas.pointer().filter(|pointer| !pointer.right);
            if let Some(pointer) = pointer.filter(|pointer| pointer.down || pointer.pressed) {
                let (at, mut seconds) =
                    (pointer.position, ((pointer.position.x - MARGIN) / scale).clamp(0.0, clip.length()));
                if pointer.pressed {
                    let reach = |marker: &&maquette_skeleton::Marker| {
                        at.distance(DVec2::new(across(marker.time), MARKER_LEVEL))
                    };
                    let nearest = clip.markers.iter().min_by(|a, b| reach(a).total_cmp(&reach(b)));
                    self.held = nearest.filter(|marker| reach(marker) <= GRIP).map(|marker| (marker.line, at.x, false));
                    if pointer.double && self.held.is_none() {
                        editing.add_marker(clip, seconds)?;
                    }
                }
                if let Some((line, taken, has_moved)) = &mut self.held {
                    *has_moved |= (at.x - *taken).abs() > 3.0;
                    let unmoved = clip.markers.iter().find(|marker| marker.line == *line && !*has_moved);
                    seconds = unmoved.map_or(seconds, |marker| marker.time);
                }
                (*time, is_scrubbing) = (seconds, true);
            }
            let dragged = self.held.map(|(line, ..)| line);
            if let Some((line, _, true)) = self.held.take_if(|_| !is_scrubbing) {
                editing.alter_marker(line, None, Some(*time))?;
            }
            ruler(canvas, clip.length(), scale);
            for marker in &clip.markers {
                let middle =
                    DVec2::new(across(if dragged == Some(marker.line) { *time } else { marker.time }), MARKER_LEVEL);
                let diamond = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].map(|corner| middle + corner * 6.0);
                canvas.polygon(&diamond, Ink::fill(crate::COLOUR));
                let width = marker.name.chars().count() as f64 * 6.5;
                let left = (middle.x - width / 2.0).min(canvas.size().x - width - 2.0).max(2.0);
                canvas.text(DVec2::new(left, MARKER_LEVEL + 9.0), &marker.name, crate::COLOUR);
            }
            let x = across(*time);
            canvas.line(&[DVec2::new(x, 0.0), DVec2::new(x, HEIGHT)], Ink::line(PLAYHEAD, 1.5));
            canvas.polygon(
                &[DVec2::new(x - 5.0, 0.0), DVec2::new(x + 5.0, 0.0), DVec2::new(x, 7.0)],
                Ink::fill(PLAYHEAD),
            );
            Ok(())
        })?;
        Ok(is_scrubbing)
    }
}

/// `scale` is in points a second.
fn ruler(canvas: Canvas<'_>, length: f64, scale: f64) {
    let corners = [DVec2::new(MARGIN, RULER), DVec2::new(canvas.size().x - MARGIN, HEIGHT - 2.0)];
    canvas.rectangle(corners[0], corners[1], Ink::fill(GREY.with_alpha(0.12)));
    let least = 56.0 / scale;
    let decade = 10.0_f64.powf(least.log10().floor());
    let step =
        [1.0, 2.0, 5.0].map(|times| times * decade).into_iter().find(|&step| step >= least).unwrap_or(decade * 10.0);
    let decimals = (-step.log10().floor()).max(0.0) as usize;
    for seconds in (0..=(length / step + 1e-4) as u32).map(|tick| f64::from(tick) * step) {
        let x = MARGIN + seconds * scale;
        canvas.line(&[DVec2::new(x, RULER - 6.0), DVec2::new(x, HEIGHT - 2.0)], Ink::line(GREY.with_alpha(0.3), 1.0));
        if x + 30.0 < canvas.size().x {
            canvas.text(DVec2::new(x + 4.0, 4.0), &format!("{seconds:.decimals$}"), GREY);
        }
    }
}
