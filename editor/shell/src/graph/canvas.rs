//! One graph in a window: what it remembers, and the order of a frame.

use egui::{DragAndDrop, Key, Pos2, Sense, Ui};
use egui_snarl::Snarl;
use maquette_abi::*;
use maquette_model::graph::{Choice, End, Event, Loose, Node, Wire};
use maquette_model::{Id, Property, Text, Value};

use super::board::{Board, Spot, in_model};
use super::camera::Camera;
use super::hand::Grasp;
use super::popups::Popups;
use super::wiring::Veto;
use crate::desk::Payload;

/// Shows the editor's control for a value.
pub type Edit<'a> = &'a mut dyn FnMut(&mut Ui, &Property, &mut Value) -> MqResponse;

/// An `MqGraph`, checked.
pub struct Update {
    pub flags: u32,
    pub advice: Text,
    pub nodes: Vec<(Id, Node)>,
    pub wires: Vec<(Id, Wire)>,
    pub removed: Vec<Id>,
    pub selection: Vec<Id>,
    pub shown: Vec<Id>,
    pub choices: Vec<Choice>,
    pub commands: Vec<Text>,
}

#[derive(Default)]
pub struct Canvas {
    pub board: Board,
    pub camera: Camera,
    pub editable: bool,
    /// Only the nodes that are in view and near enough to read.
    pub snarl: Snarl<Id>,
    pub popups: Popups,
    pub grasp: Grasp,
    /// Where the pointer is in the graph, and what is there.
    pub point: Pos2,
    pub spot: Spot,
    /// Where the designer is working.
    pub focus: Pos2,
    /// What the last click was on.
    pub clicked: Option<Spot>,
    /// Where the plugin was last asked for a node, and for which wire.
    pub asked: Option<(Pos2, Option<Loose>)>,
    /// Why the last wire was refused, and where.
    pub refusal: Option<(Pos2, Text)>,
    /// The value that is being slid or typed. The plugin hears of it when that ends.
    pub draft: Option<(End, Value)>,
    pub events: Vec<Event>,
    /// The commands that it takes over, and the frame on which it was last shown.
    pub commands: Vec<Text>,
    pub shown_on: Option<u64>,
}

impl Canvas {
    pub fn show(&mut self, ui: &mut Ui, id: egui::Id, update: Update, edit: Edit<'_>, veto: Veto<'_>) -> Vec<Event> {
        self.camera.window = ui.available_rect_before_wrap();
        let (advice, over) = (update.advice.clone(), ui.rect_contains_pointer(self.camera.window));
        self.apply(update);
        self.shown_on = Some(ui.ctx().cumulative_frame_nr());
        self.follow(ui, over, veto);
        self.focus = match over {
            true => self.point,
            false if self.popups.is_open() && self.camera.view().contains(self.focus) => self.focus,
            false => self.camera.view().center(),
        };
        let held = self.draw(ui, id, edit);
        if ui.input(|input| input.key_pressed(Key::Escape)) {
            self.draft = None;
        }
        self.events.extend(self.draft.take_if(|_| !held).map(|(end, value)| Event::Edited(end, value)));
        self.annotate(ui, id, &advice);
        self.popups.show(ui, id, &self.camera, &self.board, &mut self.events);
        self.take_drop(ui, over);
        ui.input(|input| self.take_buttons(input, over));
        ui.allocate_rect(self.camera.window, Sense::hover());
        if !self.events.is_empty() {
            ui.ctx().request_repaint();
        }
        std::mem::take(&mut self.events)
    }

    fn apply(&mut self, update: Update) {
        let has = |flag: u32| update.flags & flag != 0;
        if has(MQ_GRAPH_CLEAR) {
            (self.board, self.grasp, self.popups, self.draft, self.refusal) = Default::default();
        }
        (self.editable, self.commands) = (has(MQ_GRAPH_EDITABLE), update.commands);
        self.board.change(update.nodes, update.wires, &update.removed);
        if has(MQ_GRAPH_SELECT) && !matches!(self.grasp, Grasp::Boxing(..)) {
            self.board.select(&update.selection);
        }
        if self.shown_on.is_none() {
            self.board.bounds(&[]).inspect(|all| self.camera.fit(*all));
        }
        match (has(MQ_GRAPH_FIT), has(MQ_GRAPH_REVEAL) && !update.shown.is_empty()) {
            (true, _) => drop(self.board.bounds(&update.shown).map(|bounds| self.camera.fit(bounds))),
            (_, true) => drop(self.board.bounds(&update.shown).map(|bounds| self.camera.reveal(bounds))),
            _ => {}
        }
        let stopped = update.shown.first().and_then(|&id| self.board.get(id)).filter(|one| one.node.marks.stopped);
        if let Some(point) = stopped.map(|one| one.rect.center()) {
            self.camera.approach(point);
        }
        if let Some(&frame) = update.shown.first().filter(|_| has(MQ_GRAPH_RENAME)) {
            self.rename(frame);
        }
        let asked = self.asked.take();
        if has(MQ_GRAPH_SEARCH) {
            let (at, wire) = asked.unwrap_or((self.focus, None));
            self.popups.open_search(at, wire, update.choices);
        }
    }

    /// Whether it was shown on this frame or the last.
    pub fn is_showing(&self, ctx: &egui::Context) -> bool {
        self.shown_on.is_some_and(|shown| shown + 1 >= ctx.cumulative_frame_nr())
    }

    pub fn rename(&mut self, frame: Id) {
        if let Some(placed) = self.board.get(frame).filter(|placed| placed.is_frame()) {
            self.popups.open_title(frame, &placed.node.title);
        }
    }

    fn take_drop(&mut self, ui: &Ui, over: bool) {
        if over && self.editable && ui.input(|input| input.pointer.any_released()) {
            let dropped = DragAndDrop::take_payload::<Payload>(ui.ctx());
            self.events.extend(dropped.map(|one| Event::Dropped(one.value.clone(), in_model(self.point.to_vec2()))));
        }
    }
}
