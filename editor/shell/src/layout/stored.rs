//! Keeping the layout between runs, as the setting `window.layout`. Its form is our own, so that it outlives any version
//! of the dock.

use egui::{Rect, pos2, vec2};
use egui_dock::{Node, NodeIndex, Surface, Tree};
use maquette_host::plain_json::{from_json, to_json};
use maquette_host::{Error, Host, Level, Result};
use maquette_model::Text;
use serde::{Deserialize, Serialize};

use super::{Layout, dock_of, retain_tabs, windows};
use crate::tabs::VIEWPORT;

const SETTING: &str = "window.layout";
/// The dock keeps its tree in an array that doubles with each level.
const MAX_DEPTH: usize = 12;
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

impl Layout {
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
