//! Keeping the panes beside the viewport wide enough to use in a narrow window.

use egui_dock::{Node, NodeIndex};

use super::Layout;
use crate::tabs::VIEWPORT;

/// The width of window, in points, below which the default shares leave the side panes too little.
const NARROW: f32 = 900.0;
/// The least widths of a pane to the viewport's left and of one to its right.
const LEAST: [f32; 2] = [136.0, 208.0];
/// The most that a pane is given of what it shares with the viewport.
const MOST: f32 = 0.4;

/// Whether the window is so narrow that panels should spend height to save width.
pub fn is_narrow(ctx: &egui::Context) -> bool {
    ctx.content_rect().width() < NARROW
}

/// The dividers that are moved for one frame: each with its own share, and the one that it is shown at.
#[must_use]
pub struct Widened(Vec<(NodeIndex, f32, f32)>);

impl Layout {
    /// Moves the dividers beside the viewport inwards, where a narrow window needs that.
    pub fn widen_sides(&mut self, ctx: &egui::Context) -> Widened {
        let viewport = self.dock.find_main_surface_tab(&VIEWPORT.into()).filter(|_| is_narrow(ctx));
        let path: Vec<_> = std::iter::successors(viewport.map(|(node, _)| node), |node| node.parent()).collect();
        let (mut moved, mut width) = (Vec::new(), ctx.content_rect().width());
        for (&inner, &outer) in path.iter().zip(path.iter().skip(1)).rev() {
            let Node::Horizontal(split) = &mut self.dock.main_surface_mut()[outer] else { continue };
            let ([left, right], own) = (LEAST.map(|least| (least / width).min(MOST)), split.fraction);
            let viewport_is_first = inner == outer.left();
            split.fraction = if viewport_is_first { own.min(1.0 - right) } else { own.max(left) };
            width *= if viewport_is_first { split.fraction } else { 1.0 - split.fraction };
            moved.push((outer, own, split.fraction));
        }
        Widened(moved)
    }

    /// Puts back those that were not dragged meanwhile, so that a wider window has the layout that it had.
    pub fn restore_sides(&mut self, Widened(moved): Widened) {
        for (index, own, shown) in moved {
            if let Some(Node::Horizontal(split)) = self.dock.main_surface_mut().iter_mut().nth(index.0)
                && split.fraction == shown
            {
                split.fraction = own;
            }
        }
    }
}
