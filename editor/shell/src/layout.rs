//! The docking layout: its default, and keeping it between runs.
//!
//! It is stored in a form of our own, as the setting `window.layout`, so that it outlives any version of the dock.

use egui::{Rect, pos2, vec2};
use egui_dock::{DockState, Node, NodeIndex, Surface, Tree};
use maquette_abi::{MQ_PLACE_BOTTOM, MQ_PLACE_CENTRE, MQ_PLACE_LEFT, MQ_PLACE_RIGHT, MqPlace};
use maquette_host::plain_json::{from_json, to_json};
use maquette_host::{Error, Host, Level, Result};
use maquette_model::Text;
use serde::{Deserialize, Serialize};

use crate::tabs::{CONSOLE, HISTORY, VIEWPORT};

const SETTING: &str = "window.layout";
/// The dock keeps its tree in an array that doubles with each level.
const MAX_DEPTH: usize = 12;
/// The share of its column that the viewport has, above the bottom pane.
const ABOVE_BOTTOM: f32 = 0.68;
/// The margin and outline round a floating window's tabs, in points.
const WINDOW_EDGE: f32 = 7.0;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Pane {
    Tabs { ids: Vec<String>, active: usize },
    Split { stacked: bool, fraction: f32, panes: Box<[Pane; 2]> },
}

#[derive(Serialize, Deserialize)]
struct Stored {
    main: Pane,
    /// Each with its left, top, width and height.
    floating: Vec<(Pane, [f32; 4])>,
    /// Every window that there was, open or not. One that is not here is new, and is given its default place.
    known: Vec<String>,
}

pub struct Layout {
    pub dock: DockState<Text>,
    /// What was last written to the settings.
    stored: serde_json::Value,
}

/// Every tab but the viewport, with its default place and whether it starts closed. Front tabs come first.
fn windows(host: &Host) -> Vec<(Text, MqPlace, bool)> {
    let mut windows = host.windows();
    windows.sort_by_key(|window| !window.in_front);
    let own = [(CONSOLE.into(), MQ_PLACE_BOTTOM, false), (HISTORY.into(), MQ_PLACE_RIGHT, false)];
    windows.iter().map(|window| (window.id.clone(), window.place, window.closed)).chain(own).collect()
}

fn dock_of(tabs: Vec<Text>) -> DockState<Text> {
    let mut dock = DockState::new(tabs);
    dock.translations.tab_context_menu.eject_button = "Float".into();
    dock
}

impl Layout {
    pub fn standard(host: &Host) -> Self {
        let mut layout = Self { dock: dock_of(vec![VIEWPORT.into()]), stored: Default::default() };
        let mut open: Vec<_> = windows(host).into_iter().filter(|(_, _, closed)| !closed).collect();
        open.sort_by_key(|(_, place, _)| {
            [MQ_PLACE_RIGHT, MQ_PLACE_LEFT].iter().position(|outer| outer == place).unwrap_or(2)
        });
        open.iter().for_each(|(id, _, _)| layout.add(host, id));
        layout
    }

    pub fn restore(host: &Host) -> Self {
        let Some(setting) = host.setting(SETTING) else { return Self::standard(host) };
        let stored: Stored = match serde_json::from_value(to_json(&setting)) {
            Ok(stored) => stored,
            Err(error) => {
                host.console().write(
                    Level::Warning,
                    format!("The setting {SETTING} is unreadable, so the layout was reset: {error}"),
                );
                return Self::standard(host);
            }
        };
        let mut dock = dock_of(Vec::new());
        *dock.main_surface_mut() = grow(&stored.main);
        for (pane, [x, y, width, height]) in &stored.floating {
            let surface = dock.add_window(Vec::new());
            dock[surface] = grow(pane);
            dock.get_window_state_mut(surface)
                .map(|window| window.set_position(pos2(*x, *y)).set_size(vec2(*width, *height)));
        }
        let windows = windows(host);
        let mut missing: Vec<Text> = windows.iter().map(|(id, ..)| id.clone()).chain([VIEWPORT.into()]).collect();
        // A tab goes if its plugin is gone, or if it has already been seen.
        retain_tabs(&mut dock, |tab| missing.iter().position(|id| id == tab).map(|at| missing.remove(at)).is_some());
        if missing.iter().any(|id| id == VIEWPORT) {
            return Self::standard(host);
        }
        let mut layout = Self { dock, stored: to_json(&setting) };
        for (id, ..) in windows
            .iter()
            .filter(|(id, _, closed)| !closed && missing.contains(id) && !stored.known.contains(&id.to_string()))
        {
            layout.add(host, id);
        }
        layout
    }

    /// Writes the setting, if the layout has changed.
    pub fn store(&mut self, host: &Host) -> Result {
        let Some(main) = describe(self.dock.main_surface(), NodeIndex::root()) else { return Ok(()) };
        let floating = self.dock.iter_surfaces().filter_map(|surface| {
            let Surface::Window(tree, _) = surface else { return None };
            let rect = tree.root_node()?.rect().filter(Rect::is_finite)?.expand(WINDOW_EDGE);
            Some((describe(tree, NodeIndex::root())?, [rect.left(), rect.top(), rect.width(), rect.height()]))
        });
        let known = windows(host).into_iter().map(|(id, ..)| id.into()).collect();
        let json =
            serde_json::to_value(Stored { main, floating: floating.collect(), known }).map_err(Error::refused)?;
        if std::mem::replace(&mut self.stored, json) == self.stored {
            return Ok(());
        }
        host.set_setting(SETTING, Some(&from_json(&self.stored)?))
    }

    /// Brings a tab to the front, opening it if need be.
    pub fn show(&mut self, host: &Host, id: &Text) {
        self.add(host, id);
        if let Some(path) = self.dock.find_tab(id) {
            host.console().report(self.dock.set_active_tab(path));
        }
    }

    /// The tab that is `step` along from this one in its pane, going round at the ends.
    pub fn tab_along(&self, id: &Text, step: isize) -> Option<Text> {
        let tabs = &self.dock.iter_leaves().find(|(_, leaf)| leaf.tabs.contains(id))?.1.tabs;
        let place = tabs.iter().position(|tab| tab == id)? as isize + step;
        tabs.get(place.rem_euclid(tabs.len() as isize) as usize).cloned()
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

    pub fn close(&mut self, id: &Text) {
        retain_tabs(&mut self.dock, |tab| tab != id);
    }

    /// Opens a tab behind the others of its place, or else beside the viewport. One that is open stays where it is.
    pub fn add(&mut self, host: &Host, id: &Text) {
        if self.dock.find_tab(id).is_some() {
            return;
        }
        let windows = windows(host);
        let place = windows.iter().find(|(known, ..)| known == id).map_or(MQ_PLACE_RIGHT, |(_, place, _)| *place);
        let mut neighbours = windows.iter().filter(|(_, other, _)| *other == place);
        let neighbour = neighbours.find_map(|(id, ..)| self.dock.find_main_surface_tab(id));
        let viewport = self.dock.find_main_surface_tab(&VIEWPORT.into());
        let neighbour = neighbour.or(viewport.filter(|_| place == MQ_PLACE_CENTRE));
        let (tree, tabs) = (self.dock.main_surface_mut(), vec![id.clone()]);
        match (neighbour.and_then(|(node, _)| tree[node].get_leaf_mut()), viewport, place) {
            (Some(leaf), ..) => leaf.tabs.extend(tabs),
            (_, None, _) => tree.push_to_first_leaf(id.clone()),
            (_, Some((node, _)), MQ_PLACE_LEFT) => drop(tree.split_left(node, 0.22, tabs)),
            (_, Some((node, _)), MQ_PLACE_BOTTOM) => drop(tree.split_below(node, ABOVE_BOTTOM, tabs)),
            (_, Some((node, _)), _) => drop(tree.split_right(node, 0.765, tabs)),
        }
    }
}

/// The dock's own `retain_tabs` leaves a floating window with no tabs, which it then panics on drawing.
fn retain_tabs(dock: &mut DockState<Text>, mut keep: impl FnMut(&Text) -> bool) {
    dock.iter_all_tabs_mut().filter(|(_, tab)| !keep(tab)).for_each(|(_, tab)| *tab = Text::default());
    while let Some(path) = dock.find_tab(&Text::default()) {
        dock.remove_tab(path);
    }
}

fn describe(tree: &Tree<Text>, node: NodeIndex) -> Option<Pane> {
    match tree.iter().nth(node.0)? {
        Node::Empty => None,
        Node::Leaf(leaf) => {
            Some(Pane::Tabs { ids: leaf.tabs.iter().map(Text::to_string).collect(), active: leaf.active.0 })
        }
        whole @ (Node::Vertical(split) | Node::Horizontal(split)) => {
            let panes = Box::new([describe(tree, node.left())?, describe(tree, node.right())?]);
            Some(Pane::Split { stacked: matches!(whole, Node::Vertical(_)), fraction: split.fraction, panes })
        }
    }
}

fn grow(pane: &Pane) -> Tree<Text> {
    // The dock refuses an empty leaf. This tab names no window, so it is dropped with any others that do not.
    fn filler() -> Vec<Text> {
        vec![Text::default()]
    }
    fn fill(tree: &mut Tree<Text>, node: NodeIndex, pane: &Pane) {
        match pane {
            Pane::Split { stacked, fraction, panes } if node.level() < MAX_DEPTH => {
                let split = if *stacked { Tree::split_below } else { Tree::split_right };
                let halves = split(tree, node, fraction.clamp(0.05, 0.95), filler());
                halves.into_iter().zip(panes.iter()).for_each(|(half, pane)| fill(tree, half, pane));
            }
            Pane::Tabs { ids, active } if !ids.is_empty() => {
                if let Some(leaf) = tree[node].get_leaf_mut() {
                    (leaf.tabs, leaf.active.0) = (ids.iter().map(Text::from).collect(), (*active).min(ids.len() - 1));
                }
            }
            _ => {}
        }
    }
    let mut tree = Tree::new(filler());
    fill(&mut tree, NodeIndex::root(), pane);
    tree
}
