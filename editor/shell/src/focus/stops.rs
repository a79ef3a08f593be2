//! The controls that the keyboard can rest on, and which of them a key leads to.

use egui::{Context, Id, IdMap, Key, LayerId, Rangef, Rect};

use super::marks::Kind;
use crate::captions::is_ground;

#[derive(Clone, Copy)]
pub struct Stop {
    pub id: Id,
    pub kind: Kind,
    /// How many widgets its layer had before it.
    pub place: usize,
    /// Some of it is scrolled out of sight.
    pub is_clipped: bool,
    rect: Rect,
}

impl Stop {
    pub fn is_member(&self) -> bool {
        matches!(self.kind, Kind::Member { .. })
    }

    fn shares_line(&self, other: &Self) -> bool {
        self.rect.y_range().contains(other.rect.center().y) && other.rect.y_range().contains(self.rect.center().y)
    }
}

/// Those that a layer had on the last frame, in the order drawn, but with each line from left to right.
pub fn of(ctx: &Context, layer: LayerId, marks: &IdMap<Kind>) -> Vec<Stop> {
    let screen = ctx.content_rect();
    let mut stops: Vec<Stop> = ctx.viewport(|viewport| {
        let widgets = viewport.prev_pass.widgets.get_layer(layer).enumerate();
        let usable = widgets.filter(|(_, one)| one.enabled && one.sense.is_focusable() && !is_ground(screen, one));
        let stop = |(place, widget): (usize, &egui::WidgetRect)| Stop {
            id: widget.id,
            kind: marks.get(&widget.id).copied().unwrap_or_default(),
            place,
            is_clipped: !widget.interact_rect.expand(1.0).contains_rect(widget.rect),
            rect: widget.rect,
        };
        usable.map(stop).filter(|stop| stop.rect.is_positive()).collect()
    });
    for line in stops.chunk_by_mut(Stop::shares_line) {
        line.sort_by(|a, b| a.rect.left().total_cmp(&b.rect.left()));
    }
    stops
}

/// Where a run of stops is entered: at what is selected in it, or else at its start.
pub fn entrance(run: &[Stop]) -> Option<Stop> {
    run.iter().find(|stop| stop.kind == Kind::Member { selected: true }).or(run.first()).copied()
}

/// Where Tab leads, going round at the ends.
pub fn along(stops: &[Stop], from: Option<Id>, backwards: bool, skips_asides: bool) -> Option<Stop> {
    let mut runs: Vec<&[Stop]> = stops.chunk_by(|a, b| a.is_member() && b.is_member()).collect();
    if backwards {
        runs.reverse();
    }
    let next = runs.iter().position(|run| run.iter().any(|stop| Some(stop.id) == from)).map_or(0, |at| at + 1);
    runs.rotate_left(next);
    runs.into_iter().filter_map(entrance).find(|stop| !(skips_asides && stop.kind == Kind::Aside))
}

/// The nearest stop that an arrow points at.
pub fn towards(stops: &[Stop], from: &Stop, arrow: Key) -> Option<Stop> {
    let gap = |a: Rangef, b: Rangef| (a.min.max(b.min) - a.max.min(b.max)).max(0.0);
    let cost = |to: &Stop| {
        let (here, there) = (from.rect, to.rect);
        let (across, down) = (there.left() - here.left(), there.center().y - here.center().y);
        let is_level = there.y_range().shrink(2.0).intersects(here.y_range().shrink(2.0));
        let aside = 4.0 * gap(here.x_range(), there.x_range()) + 0.01 * across.abs();
        match (arrow, is_level) {
            (Key::ArrowRight, true) if across > 0.0 => Some(across + 0.1 * down.abs()),
            (Key::ArrowLeft, true) if across < 0.0 => Some(0.1 * down.abs() - across),
            (Key::ArrowDown, false) if down > 0.0 => Some(gap(here.y_range(), there.y_range()) + aside),
            (Key::ArrowUp, false) if down < 0.0 => Some(gap(here.y_range(), there.y_range()) + aside),
            _ => None,
        }
    };
    stops.iter().filter_map(|to| Some((cost(to)?, *to))).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, to)| to)
}
