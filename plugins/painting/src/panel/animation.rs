//! The page for a tile's frames, and for the strand that it is in.

use std::time::{Duration, Instant};

use maquette_sdk::canvas::{Framing, Ink};
use maquette_sdk::prelude::*;
use maquette_tiles::{Field, Frame, Strand, Tile, TileId, schema};

use super::edits::{Edits, declared};
use super::{Shown, advise, bar, icon_button};
use crate::art::{Batch, CHOSEN};
use crate::layer::Holds;
use crate::making::{create, tile_record, unused_name};
use crate::stamp::{Piece, Stamp};

/// Points across a frame in the strip, and from one to the next.
const FRAME: f64 = 36.0;
const PITCH: f64 = 40.0;

pub struct Animation {
    /// Which of the tile's frames is being edited.
    chosen: usize,
    started: Instant,
}

impl Default for Animation {
    fn default() -> Self {
        Self { chosen: 0, started: Instant::now() }
    }
}

fn own_frames<'a>(shown: Shown<'a>, tile: TileId) -> &'a [Frame] {
    shown.tileset.tiles.get(&tile).map_or(&[], |own| &own.frames)
}

fn write(editor: Editor<'_>, shown: Shown<'_>, tile: TileId, frames: Vec<Frame>) -> Result {
    tile_record(editor, shown.id, tile)?.set("frames", frames.to_value())
}

/// A tile that had no frames gets itself as the first.
pub fn add_frame(editor: Editor<'_>, shown: Shown<'_>, tile: TileId, added: TileId) -> Result {
    let mut frames = own_frames(shown, tile).to_vec();
    let milliseconds = frames.last().map_or(Strand::default().milliseconds, |last| last.milliseconds);
    frames.extend((frames.is_empty() && added != tile).then_some(Frame { tile, milliseconds }));
    frames.push(Frame { tile: added, milliseconds });
    editor.transact("Add frame", || write(editor, shown, tile, frames))
}

impl Animation {
    pub fn show(&mut self, ui: &mut Ui<'_>, shown: Shown<'_>, edits: &mut Edits, tile: TileId) -> Result {
        let (editor, frames) = (ui.editor(), own_frames(shown, tile));
        let strand = shown.tileset.strands.iter().find(|strand| (strand.first..=strand.last).contains(&tile));
        self.strip(ui, shown, tile)?;
        if !frames.is_empty() {
            return self.frames(ui, shown, edits, tile);
        }
        if let Some(id) = strand.and_then(|strand| strand.about.id) {
            edits.properties(ui, id, &["playback", "milliseconds", "first", "last"])?;
            let deleted = ui.button(Widget::new("Delete the strand").icon("trash")).clicked();
            return if deleted { editor.transact("Delete strand", || editor.delete(&[id])) } else { Ok(()) };
        }
        let (several, last) = (shown.picked.len() > 1, shown.picked.last().copied().unwrap_or(tile));
        ui.row(Widget::default().id("makers"), |ui| {
            let help = "The first picked tile shows each of them in turn, for a time of its own";
            if ui.button(Widget::new("Make frames").tooltip(help).disabled(!several)).clicked() {
                let frames =
                    shown.picked.iter().map(|&tile| Frame { tile, milliseconds: Strand::default().milliseconds });
                editor.transact("Make frames", || write(editor, shown, tile, frames.collect()))?;
                // It is that one tile that is then to be painted.
                shown.studio.choices().picked.replace(vec![tile]);
                shown.studio.set_stamp(Holds::Tiles, Stamp::of(Piece::tile(shown.id, tile)));
            }
            let help = "Every tile from the first picked to the last animates, each starting from itself";
            if ui.button(Widget::new("Make a strand").tooltip(help).disabled(!several)).clicked() {
                let name = unused_name(editor, "Strand", editor.children(Some(shown.id)).into_iter());
                let strand = Strand { first: tile, last, ..Strand::default() };
                editor.transact("Make strand", || create(editor, schema::STRAND, Some(shown.id), &name, &strand))?;
            }
            Ok(())
        })?;
        advise(ui, "Drag over the tiles that are to play in turn, or right-click one to add it as a frame.");
        Ok(())
    }

    /// The tile as it plays, and then each of its frames.
    fn strip(&mut self, ui: &mut Ui<'_>, shown: Shown<'_>, tile: TileId) -> Result {
        let (frames, is_own) = (shown.tileset.frames_of(tile), !own_frames(shown, tile).is_empty());
        self.chosen = self.chosen.min(frames.len().saturating_sub(1));
        if !frames.is_empty() {
            ui.repaint_after(Duration::from_millis(33));
        }
        let corner = |place: usize| DVec2::X * (PITCH * place as f64 + if place > 0 { 12.0 } else { 0.0 });
        let framing = Framing::around(DVec2::ZERO, corner(frames.len().max(5) + 1) + DVec2::Y * (FRAME + 14.0));
        let drawn = ui.canvas("Frames", framing.height(FRAME + 22.0).movable(), |canvas| {
            let (mut batch, size) = (Batch::new(shown.tileset), DVec2::splat(FRAME));
            batch.add_within(shown.tileset.shown(tile, self.started.elapsed().as_secs_f64()), corner(0), size);
            for (index, frame) in frames.iter().enumerate() {
                let at = corner(index + 1);
                batch.add_within(frame.tile, at, size);
                if canvas.zoom().x * PITCH > 24.0 {
                    canvas.text(at + DVec2::Y * (FRAME + 1.0), &frame.milliseconds.to_string(), None);
                }
                if canvas.pointer().is_some_and(|one| one.pressed && (at.x..at.x + PITCH).contains(&one.position.x)) {
                    self.chosen = index;
                }
            }
            batch.draw(canvas, Colour::WHITE);
            if is_own {
                canvas.rectangle(corner(self.chosen + 1), corner(self.chosen + 1) + size, Ink::line(CHOSEN, 2.0));
            }
            Ok(())
        });
        drawn.map(drop)
    }

    fn frames(&mut self, ui: &mut Ui<'_>, shown: Shown<'_>, edits: &mut Edits, tile: TileId) -> Result {
        let (editor, frames, chosen) = (ui.editor(), own_frames(shown, tile), self.chosen);
        let change = |body: &dyn Fn(&mut Vec<Frame>)| {
            let mut frames = frames.to_vec();
            body(&mut frames);
            write(editor, shown, tile, frames)
        };
        let same = |ui: &mut Ui<'_>| {
            let time = frames[chosen].milliseconds;
            let clicked =
                ui.button(Widget::new("Same time for all").disabled(frames.iter().all(|one| one.milliseconds == time)));
            let all = || change(&|frames| frames.iter_mut().for_each(|one| one.milliseconds = time));
            if clicked.clicked() { editor.transact("Set durations", all) } else { Ok(()) }
        };
        bar(ui, "frames", same, |ui| {
            if icon_button(ui, "trash", "Delete the frame", true) {
                editor.transact("Delete frame", || change(&|frames| drop(frames.drain(chosen..=chosen))))?;
            }
            let later = Some(chosen + 1).filter(|next| *next < frames.len());
            for (icon, name, to) in
                [("arrow-right", "Show it later", later), ("arrow-left", "Show it sooner", chosen.checked_sub(1))]
            {
                if let (true, Some(to)) = (icon_button(ui, icon, name, to.is_some()), to) {
                    editor.transact("Move frame", || change(&|frames| frames.swap(chosen, to)))?;
                    self.chosen = to;
                }
            }
            Ok(())
        })?;
        let duration =
            Property::int("duration", 0).range(0.0..=3.6e6).unit("ms").help("How long the frame shows. Zero holds it");
        edits.field(ui, &duration, &frames[chosen].milliseconds, |time| {
            change(&|frames| frames[chosen].milliseconds = time)
        })?;
        let loop_from = shown.tileset.tiles.get(&tile).map_or(0, |own| own.loop_from);
        edits.field(ui, &declared::<Tile>("loop_from"), &loop_from, |from| {
            tile_record(editor, shown.id, tile)?.set("loop_from", from.to_value())
        })?;
        advise(ui, "Right-click a tile to add it as a frame.");
        Ok(())
    }
}
