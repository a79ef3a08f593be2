//! Moving a panel to another place by command.

use std::rc::Rc;

use egui::{Rect, Vec2, vec2};
use egui_dock::{Node, Split, TabInsert};
use maquette_host::{Command, Host};
use maquette_model::Text;

use super::{ABOVE_BOTTOM, Layout};
use crate::desk::{Desk, Request};
use crate::tabs::VIEWPORT;

const MENU: &str = "Window/Move the panel";
const WAYS: [(Vec2, Split, &str); 4] = [
    (Vec2::LEFT, Split::Left, "left"),
    (Vec2::RIGHT, Split::Right, "right"),
    (Vec2::UP, Split::Above, "up"),
    (Vec2::DOWN, Split::Below, "down"),
];
/// Of a panel that has just been floated, in points.
const FLOATING: Vec2 = vec2(460.0, 420.0);

pub fn commands(desk: &Rc<Desk>) -> Vec<Command> {
    let moves = WAYS.map(|(way, _, word)| {
        let (id, label) = (format!("window.move_{word}"), format!("Move the panel {word}"));
        desk.command(&id, &label, move || Request::MovePanel(Some(way)))
            .listed(MENU, "move", &format!("arrow-{word}"), "")
            .with_help("Puts the panel that has the keys in the next pane that way, or at the edge in one of its own")
    });
    let float = desk.command("window.float", "Float the panel", || Request::MovePanel(None));
    let float = float.with_help("Gives the panel that has the keys a window. Moving it any way docks it again");
    moves.into_iter().chain([float.listed(MENU, "move", "app-window", "")]).collect()
}

/// How far `to` is from `from` that way, if it lies that way. Of two that touch it, the one more in line is nearer.
fn distance(from: Rect, to: Rect, way: Vec2) -> Option<f32> {
    let (offset, reach, aside) = (to.center() - from.center(), (from.size() + to.size()) / 2.0, way.rot90().abs());
    let (gap, slip) = (offset.dot(way) - reach.dot(way.abs()), offset.dot(aside).abs());
    (gap > -1.0 && slip < reach.dot(aside)).then_some(gap + 0.01 * slip)
}

impl Layout {
    /// Moves a tab to the next pane, or splits it off if there is none. One that floats goes to the furthest pane.
    pub fn move_tab(&mut self, id: &Text, way: Vec2) {
        let Some(path) = self.dock.find_tab(id) else { return };
        let Ok(own) = self.dock.leaf(path.node_path()).map(|leaf| leaf.rect) else { return };
        let cost = |to: Rect| match path.surface.is_main() {
            true => distance(own, to, way),
            false => Some(-to.center().to_vec2().dot(way)),
        };
        let others = self.dock.iter_leaves().filter(|(at, _)| at.surface.is_main() && *at != path.node_path());
        let next = others.filter_map(|(at, leaf)| Some((cost(leaf.rect)?, at))).min_by(|a, b| a.0.total_cmp(&b.0));
        let split = WAYS.into_iter().find(|one| one.0 == way).map(|one| (path.node_path(), TabInsert::Split(one.1)));
        if let Some(destination) = next.map(|(_, pane)| (pane, TabInsert::Append)).or(split) {
            self.dock.move_tab(path, destination);
        }
    }

    /// Floats a tab in the middle of `window`, unless it is the last that is docked.
    pub fn float(&mut self, id: &Text, window: Rect) {
        let is_last = self.dock.main_surface().num_tabs() == 1;
        if let Some(path) = self.dock.find_tab(id).filter(|path| path.surface.is_main() && !is_last) {
            self.dock.detach_tab(path, Rect::from_center_size(window.center(), FLOATING.min(window.size())));
        }
    }

    /// Moves a tab from behind the viewport to below it, so that both show, or else back again.
    pub fn toggle_below(&mut self, host: &Host, id: &Text) {
        let node_of = |layout: &Self, id: &Text| layout.dock.find_main_surface_tab(id).map(|(node, _)| node);
        let viewport = Text::from(VIEWPORT);
        let comes_out = self.dock.find_tab(id).is_none() || node_of(self, id) == node_of(self, &viewport);
        self.close(id);
        let Some(node) = node_of(self, &viewport) else { return self.show(host, id) };
        let tree = self.dock.main_surface_mut();
        // A pane that is below the viewport already is shared, since a third would leave no room for any.
        let column =
            node.parent().filter(|&up| tree[up].is_vertical() && up.left() == node && tree[up.right()].is_leaf());
        if let Some(Node::Vertical(split)) = column.map(|up| &mut tree[up]) {
            split.fraction = if comes_out { 0.5 } else { ABOVE_BOTTOM };
        }
        let home = if comes_out { column.map(|up| up.right()) } else { Some(node) };
        match home.and_then(|home| tree[home].get_leaf_mut()) {
            Some(leaf) => leaf.tabs.push(id.clone()),
            None => drop(tree.split_below(node, 0.5, vec![id.clone()])),
        }
        self.show(host, id);
        self.show(host, &viewport);
    }
}
