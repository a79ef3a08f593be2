//! The tool that paints a layer in the viewport.

mod easel;
mod painting;
mod selecting;
mod sprites;

use std::rc::{Rc, Weak};

use maquette_drafting::overlay::hint;
use maquette_sdk::Pointer;
use maquette_sdk::model::glam::IVec2;
use maquette_sdk::prelude::*;
use maquette_tiles::{Grid, Source, schema};
use maquette_tiling::Scene;

use crate::art::CHOSEN;
use crate::brush::Brush;
use crate::layer::Layer;
use crate::region::Region;
use crate::studio::{Mode, Studio};
use easel::Easel;

pub const TOOL: &str = "painting";
/// A scene is taken to be about tiles if a map is among this many of its first objects.
const FIRST_OBJECTS: usize = 64;

/// What the button that is down is doing.
pub enum Drag {
    /// Painting as it goes, from `origin`. The trail so far ends at `last`.
    Stroke {
        gesture: Gesture,
        brush: Brush,
        origin: IVec2,
        last: IVec2,
        moved: bool,
    },
    /// Painting a line or a rectangle from a cell, when it comes up.
    Shape(Mode, Brush, IVec2),
    /// The right button, from a cell.
    PickUp(IVec2),
    Select(IVec2),
    /// Carrying the selected cells by one of them.
    Carry(IVec2),
}

/// The pointer over a layer, on one frame.
#[derive(Clone, Copy)]
struct Hand<'a> {
    studio: &'a Studio,
    easel: Easel<'a>,
    editor: Editor<'a>,
    layer: Layer,
    pointer: Pointer,
    pixel: DVec2,
    cell: IVec2,
}

impl Hand<'_> {
    fn hint(self, text: &str) {
        hint(self.easel.viewport, self.pointer.position, text);
    }

    fn hint_size(self, from: IVec2, to: IVec2) {
        let size = (to - from).abs() + 1;
        self.hint(&format!("{} × {}", size.x, size.y));
    }
}

/// What the tool keeps from frame to frame.
#[derive(Default)]
struct Kept {
    /// Where the pointer last was on the layer.
    pixel: DVec2,
    /// The selection's border, and what it was made from.
    border: (Weak<Region>, Grid, Vec<[DVec2; 2]>),
}

pub fn register(plugin: &mut Plugin, studio: &Rc<Studio>) {
    let (painter, mut kept, bar) = (studio.clone(), Kept::default(), studio.clone());
    plugin
        .tool(TOOL, move |viewport| update(&painter, &mut kept, viewport).map(|()| true))
        .modal("Paint tiles", "paint-brush", "")
        .takes_right_button()
        .help("Right-drag: pick up   Shift: line   X, Y: flip   Z: turn")
        .options(move |ui| {
            crate::keys::bar(ui);
            let name = bar.layer(ui.editor()).map(|layer| ui.editor().object(layer.id).name()).unwrap_or_default();
            ui.label(Widget::new(&name).icon("stack").dim(true).tooltip("The layer that is being painted"));
            Ok(())
        });
    let usher = studio.clone();
    plugin.tool("painting.introduction", move |viewport| introduce(&usher, viewport.editor()).map(|()| false));
}

/// Brings the window to the front, once for each scene that is found to have a map.
fn introduce(studio: &Studio, editor: Editor<'_>) -> Result {
    let (choices, scene) = (studio.choices(), Scene(editor));
    if choices.introduced.get() || choices.selection_seen.replace(true) {
        return Ok(());
    }
    let is_in_map = editor.selection().pop().is_some_and(|id| scene.map_of(id).is_some());
    let opens_with_map = || editor.children(None).iter().take(FIRST_OBJECTS).any(|id| scene.is(*id, schema::MAP));
    let is_new = !choices.surveyed.replace(true);
    if is_in_map || (is_new && opens_with_map()) {
        crate::panel::show(studio, editor)?;
    } else if is_new {
        crate::panel::withdraw(editor)?;
    }
    Ok(())
}

fn update(studio: &Studio, kept: &mut Kept, viewport: Viewport<'_>) -> Result {
    let (editor, choices) = (viewport.editor(), studio.choices());
    let layer = studio.layer(editor);
    if viewport.is_fresh() {
        choices.drag.take();
        if layer.is_none_or(|layer| studio.brush(editor, layer).is_none()) {
            crate::panel::show(studio, editor)?;
        }
    }
    let Some(layer) = layer else {
        let advice = "There is no layer to paint. Add one in the Tiles window";
        viewport.pointer().inspect(|pointer| hint(viewport, pointer.position, advice));
        return Ok(());
    };
    maquette_tiling::draw_grid(viewport, layer.id);
    let easel = Easel::new(viewport, layer);
    if let Some(pointer) = viewport.pointer() {
        let is_dragging = choices.drag.borrow().is_some();
        if let Some(pixel) = easel.pixel(pointer).or(is_dragging.then_some(kept.pixel)) {
            kept.pixel = pixel;
            act(Hand { studio, easel, editor, layer, pointer, pixel, cell: layer.grid.cell_at(pixel) })?;
        }
    }
    if let Some(selection) = studio.selection(layer).filter(|_| layer.has_cells()) {
        if kept.border.0.as_ptr() != Rc::as_ptr(&selection) || kept.border.1 != layer.grid {
            kept.border = (Rc::downgrade(&selection), layer.grid, easel::border(layer, &selection));
        }
        easel.lines(kept.border.2.iter().copied(), CHOSEN);
    }
    Ok(())
}

fn act(hand: Hand<'_>) -> Result {
    let Hand { studio, layer, pointer, cell, .. } = hand;
    let choices = studio.choices();
    hand.easel.viewport.label(DVec2::new(8.0, 34.0), &format!("{}, {}", cell.x, cell.y));
    let info = hand.editor.object(layer.id).info();
    let barrier =
        info.and_then(|info| [(info.locked, "locked"), (info.hidden, "hidden")].into_iter().find(|one| one.0));
    if let Some((_, barrier)) = barrier.filter(|_| !pointer.right) {
        choices.drag.take();
        hand.hint(&format!("{} is {barrier}", hand.editor.object(layer.id).name()));
        return Ok(());
    }
    if !layer.has_cells() {
        return sprites::update(hand);
    }
    choices.anchor.update(|anchor| anchor.filter(|_| pointer.shift));
    let selects = studio.mode.get().selects();
    let drag = match choices.drag.take() {
        _ if pointer.pressed && selects => selecting::press(hand)?,
        _ if pointer.pressed => painting::press(hand)?,
        drag => drag,
    };
    let goes_on = match drag {
        None => {
            if selects {
                selecting::hover(hand)
            } else {
                painting::hover(hand)
            }
            None
        }
        Some(Drag::Stroke { gesture, brush, origin, last, moved }) => {
            painting::stroke(hand, gesture, brush, [origin, last], moved)?
        }
        Some(Drag::Shape(mode, brush, from)) => painting::shape(hand, mode, brush, from)?,
        Some(Drag::PickUp(from)) => painting::pick_up(hand, from)?,
        Some(Drag::Select(from)) => selecting::select(hand, from)?,
        Some(Drag::Carry(from)) => selecting::carry(hand, from)?,
    };
    choices.drag.replace(goes_on);
    Ok(())
}
