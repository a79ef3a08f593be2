//! What each tab of the dock shows.

use std::rc::Rc;

use egui::{Margin, Ui, WidgetText};
use egui_dock::{TabStyle, TabViewer};
use maquette_host::{Host, Window};
use maquette_model::Text;

use crate::console::Console;
use crate::desk::Desk;
use crate::focus::Focus;
use crate::history::History;
use crate::viewport::Viewport;
use crate::{captions, theme, widgets};

pub const VIEWPORT: &str = "viewport";
pub const CONSOLE: &str = "console";
pub const HISTORY: &str = "history";
/// The tabs that no plugin adds, each with its title and icon.
pub const OWN: [(&str, &str, &str); 3] = [
    (VIEWPORT, "Viewport", "cube"),
    (CONSOLE, "Console", "terminal-window"),
    (HISTORY, "History", "clock-counter-clockwise"),
];

pub fn exists(host: &Host, tab: &str) -> bool {
    OWN.iter().any(|(id, ..)| *id == tab) || host.windows().iter().any(|window| window.id == tab)
}

pub struct Tabs<'a> {
    pub focus: &'a mut Focus,
    pub host: &'a Host,
    pub desk: &'a Rc<Desk>,
    pub viewport: &'a mut Viewport,
    pub game: &'a mut crate::game::Game,
    pub console: &'a mut Console,
    pub history: &'a mut History,
}

impl Tabs<'_> {
    fn window(&self, id: &str) -> Option<Rc<Window>> {
        self.host.windows().into_iter().find(|window| window.id == id)
    }

    /// A tab's icon and title.
    fn heading(&self, tab: &str) -> (Text, String) {
        match (OWN.iter().find(|(id, ..)| *id == tab), self.window(tab)) {
            (Some(&(_, title, icon)), _) => (icon.into(), title.into()),
            (_, Some(window)) => (window.icon.clone(), window.title.to_string()),
            (_, None) => ("plugs".into(), tab.into()),
        }
    }
}

impl TabViewer for Tabs<'_> {
    type Tab = Text;

    fn id(&mut self, tab: &mut Text) -> egui::Id {
        egui::Id::new(("tab", tab.as_str()))
    }

    fn title(&mut self, tab: &mut Text) -> WidgetText {
        let (icon, title) = self.heading(tab);
        format!("{} {title}", theme::icon(&icon)).into()
    }

    fn on_tab_button(&mut self, tab: &mut Text, response: &egui::Response) {
        let name = || format!("{} tab", self.heading(tab).1);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, name()));
        if response.clicked() {
            self.desk.active_tab.replace(tab.clone());
        }
        let close = response.ctx.read_response(response.id.with("close-button")).filter(|_| self.is_closeable(tab));
        if let Some(close) = close {
            crate::focus::mark(&close, crate::focus::Kind::Aside);
            captions::named(close, &format!("Close the {} panel", self.heading(tab).1));
        }
    }

    fn ui(&mut self, ui: &mut Ui, tab: &mut Text) {
        if ui.input(|input| input.pointer.any_pressed()) && ui.rect_contains_pointer(ui.max_rect()) {
            self.desk.active_tab.replace(tab.clone());
        }
        if tab == VIEWPORT {
            let by_keyboard = self.desk.by_keyboard.get().then(|| *self.desk.active_tab.borrow() == VIEWPORT);
            self.desk.over_viewport.set(by_keyboard.unwrap_or_else(|| ui.rect_contains_pointer(ui.max_rect())));
        }
        let window = self.window(tab);
        self.focus.panel(ui, tab, |ui| match (tab.as_str(), window) {
            // Drawing the game would take more of each frame than the tests do.
            (VIEWPORT, _) if self.host.level_test_progress().is_some() => {}
            (VIEWPORT, _) if crate::progress::preparing(ui, self.host) => {}
            (VIEWPORT, _) => self.game.show(ui, self.host, self.desk, |ui| {
                self.viewport.show(ui, self.host, self.desk);
                self.viewport.current_rect()
            }),
            (CONSOLE, _) => self.console.show(ui),
            (HISTORY, _) => self.history.show(ui, self.host),
            (_, Some(window)) => {
                self.host.console().report(widgets::draw_window(ui, self.host, self.desk, &window));
            }
            (_, None) => {
                drop(ui.centered_and_justified(|ui| ui.weak("This window's plugin has stopped. The console says why.")))
            }
        });
    }

    fn is_closeable(&self, tab: &Text) -> bool {
        tab != VIEWPORT
    }

    fn tab_style_override(&self, tab: &Text, usual: &TabStyle) -> Option<TabStyle> {
        let mut edge_to_edge = (tab == VIEWPORT).then(|| usual.clone())?;
        edge_to_edge.tab_body.inner_margin = Margin::ZERO;
        Some(edge_to_edge)
    }

    fn scroll_bars(&self, _: &Text) -> [bool; 2] {
        [false; 2]
    }
}
