//! Moving about the window by keys, in place of egui's own way, which knows nothing of panels, lists or menus.

mod commands;
mod marks;
mod overlays;
mod panels;
mod pointer;
mod ring;
mod steering;
mod stops;

use egui::{Context, Event, FocusDirection, Id, IdMap, Key, LayerId, Modifiers};

use crate::desk::Desk;
use crate::pacing::Keys;
pub use commands::{MENU, Move, commands};
pub use marks::{Kind, context_menu, mark, wants_menu};
use overlays::{Overlay, foreground};
use panels::Panel;
pub use pointer::KeyPointer;

#[derive(Default)]
pub struct Focus {
    panels: Vec<Panel>,
    /// The newest last.
    overlays: Vec<Overlay>,
    marks: IdMap<Kind>,
    /// Where Tab goes on from after Enter or Esc has ended some typing.
    last: Option<Id>,
    /// Enter is choosing an entry of a menu on this frame.
    choosing: bool,
    ring: ring::Ring,
    /// For how many frames a menu has been opening or closing.
    unsettled: u8,
    pub keys: Keys,
}

fn focused(ctx: &Context) -> Option<Id> {
    ctx.memory(|memory| memory.focused())
}

/// Whether a control that is no text field has the focus, and so the arrows, Enter and Space.
pub fn is_on_a_control(ctx: &Context) -> bool {
    focused(ctx).is_some() && !ctx.text_edit_focused()
}

/// The layer that a widget was in on the last frame.
fn layer_of(ctx: &Context, id: Id) -> Option<LayerId> {
    ctx.viewport(|viewport| viewport.prev_pass.widgets.get(id).map(|widget| widget.layer_id))
}

/// The modifiers of the frame's first press of this key.
fn press(ctx: &Context, wanted: Key) -> Option<Modifiers> {
    let held = |event: &Event| match event {
        Event::Key { key, pressed: true, modifiers, .. } if *key == wanted => Some(*modifiers),
        _ => None,
    };
    ctx.input(|input| input.events.iter().find_map(held))
}

impl Focus {
    /// Starts a frame. It comes before any widget, and before anything else reads the keys.
    pub fn begin(&mut self, ctx: &Context, desk: &Desk) {
        ctx.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        let (pressed, moved) =
            ctx.input(|input| (input.pointer.any_pressed(), input.pointer.delta() != egui::Vec2::ZERO));
        let activates = [Key::Enter, Key::Space].into_iter().any(|key| press(ctx, key).is_some());
        desk.by_keyboard.update(|led| (led || (activates && is_on_a_control(ctx))) && !pressed && !moved);
        self.last = focused(ctx).or(self.last).filter(|_| !pressed);
        self.follow_overlays(ctx, desk);
        self.choosing = self.is_in_a_menu(ctx) && press(ctx, Key::Enter).is_some_and(|held| held.is_none());
    }

    /// Ends a frame, after every widget.
    pub fn end(&mut self, ctx: &Context, desk: &Desk) {
        self.marks = marks::take(ctx);
        let open = ctx.viewport(|viewport| foreground(&viewport.this_pass.widgets));
        self.settle_overlays(ctx, desk, &open);
        desk.key_pointer.borrow_mut().show(ctx, self.active_panel(desk));
        let is_in_panels = desk.by_keyboard.get() && open.is_empty() && !desk.keys_taken.get();
        if let Some(panel) = self.active_panel(desk).filter(|_| is_in_panels) {
            ring::round_panel(ctx, panel.layer, panel.rect);
        }
        self.ring.paint(ctx);
        desk.escape_taken.set(focused(ctx).is_some() || !open.is_empty());
    }
}
