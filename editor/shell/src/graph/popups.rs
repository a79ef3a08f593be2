//! What opens over a graph: the search, the menu, and a frame's title to type in.

use egui::{Align, Frame, Key, Layout, Popup, PopupAnchor, PopupCloseBehavior, PopupKind, Pos2, TextEdit, Ui};
use maquette_model::Id;
use maquette_model::graph::{Choice, Event, Loose};

use super::board::Board;
use super::camera::Camera;
use super::search::Search;
use crate::widgets;

enum Open {
    /// At a point of the graph, perhaps with a wire that waits there.
    Search(Pos2, Option<Loose>, Search),
    Menu(Pos2),
    /// A frame, what has been typed, and whether the field has had the keyboard yet.
    Title(Id, String, bool),
}

#[derive(Default)]
pub struct Popups {
    open: Option<Open>,
    /// Gives each a new id, so that the click that opens one is not taken as a click outside the last.
    count: u32,
}

impl Popups {
    fn open(&mut self, open: Open) {
        (self.open, self.count) = (Some(open), self.count.wrapping_add(1));
    }

    pub fn open_search(&mut self, at: Pos2, wire: Option<Loose>, choices: Vec<Choice>) {
        self.open(Open::Search(at, wire, Search::new(choices)));
    }

    pub fn open_menu(&mut self, at: Pos2) {
        self.open(Open::Menu(at));
    }

    pub fn open_title(&mut self, frame: Id, title: &str) {
        self.open(Open::Title(frame, title.into(), false));
    }

    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub fn waiting_wire(&self) -> Option<(&Loose, Pos2)> {
        if let Some(Open::Search(at, Some(wire), _)) = &self.open { Some((wire, *at)) } else { None }
    }

    fn popup<'a>(&self, ui: &Ui, id: egui::Id, at: Pos2) -> Popup<'a> {
        Popup::new(id.with(("popup", self.count)), ui.ctx().clone(), PopupAnchor::Position(at), ui.layer_id())
    }

    /// Shows the search or the title.
    pub fn show(&mut self, ui: &Ui, id: egui::Id, camera: &Camera, board: &Board, events: &mut Vec<Event>) {
        let (mut stays, screen_from_graph) = (true, camera.screen_from_graph());
        let mut open = self.open.take();
        match &mut open {
            Some(Open::Search(at, _, search)) => {
                let popup = self.popup(ui, id, screen_from_graph * *at).open_bool(&mut stays);
                let shown = popup.close_behavior(PopupCloseBehavior::IgnoreClicks).show(|ui| search.show(ui));
                let outside = |rect: egui::Rect| {
                    ui.input(|input| {
                        input.pointer.any_pressed() && input.pointer.latest_pos().is_some_and(|at| !rect.contains(at))
                    })
                };
                if let Some(shown) = shown {
                    events.extend(shown.inner.map(Event::Chose));
                    stays &= shown.inner.is_none() && !outside(shown.response.rect);
                }
            }
            Some(Open::Title(frame, title, begun)) => {
                let Some(heading) = board.get(*frame).map(|placed| screen_from_graph * placed.heading()) else {
                    return;
                };
                let field = id.with(("title", self.count));
                let area = egui::Area::new(field.with("area")).order(egui::Order::Foreground).fixed_pos(heading.min);
                area.show(ui.ctx(), |ui| {
                    let edit = TextEdit::singleline(title).id(field).desired_width(heading.width().clamp(160.0, 480.0));
                    let response = Frame::menu(ui.style()).inner_margin(2).show(ui, |ui| ui.add(edit)).inner;
                    *begun |= response.has_focus();
                    if !*begun {
                        response.request_focus();
                        widgets::select_all(ui.ctx(), field, title);
                    }
                    stays = !*begun || response.has_focus();
                });
                if !stays && !ui.input(|input| input.key_pressed(Key::Escape)) {
                    events.push(Event::Renamed(*frame, title.trim().into()));
                }
            }
            Some(Open::Menu(_)) | None => {}
        }
        self.open = open.filter(|_| stays);
    }

    /// The menu, if it is open. It clears `stays` when it closes.
    pub fn menu<'a>(&self, ui: &Ui, id: egui::Id, camera: &Camera, stays: &'a mut bool) -> Option<Popup<'a>> {
        let Some(Open::Menu(at)) = self.open else { return None };
        let popup = self.popup(ui, id, camera.screen_from_graph() * at).kind(PopupKind::Menu).open_bool(stays);
        Some(popup.layout(Layout::top_down_justified(Align::Min)).style(egui::containers::menu::menu_style))
    }

    pub fn close_menu(&mut self) {
        self.open.take_if(|open| matches!(open, Open::Menu(_)));
    }
}
