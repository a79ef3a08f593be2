//! The docking layout, and where a panel goes when it opens.

mod moving;
mod narrow;
mod stored;

use egui_dock::DockState;
use maquette_abi::{MQ_PLACE_BOTTOM, MQ_PLACE_CENTRE, MQ_PLACE_LEFT, MQ_PLACE_RIGHT, MqPlace};
use maquette_host::Host;
use maquette_model::Text;

use crate::tabs::{CONSOLE, HISTORY, VIEWPORT};
pub use moving::commands;
pub use narrow::is_narrow;

/// The share of its column that the viewport has, above the bottom pane.
const ABOVE_BOTTOM: f32 = 0.68;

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
