//! What the pointer does to a graph.

use std::collections::BTreeSet;

use egui::{CursorIcon, InputState, Key, Modifiers, PointerButton, Pos2, Rect, Ui, Vec2, vec2};
use maquette_model::Id;
use maquette_model::graph::{Event, Loose};

use super::board::{Placed, Spot, in_model};
use super::canvas::Canvas;
use super::wiring::{Landing, Veto, Wiring};

/// Dragged nodes land on a grid of this size.
const SNAP: f32 = 8.0;
/// How far the pointer goes, on the screen, before a press is a drag.
const SLOP: f32 = 4.0;

#[derive(Default)]
pub enum Grasp {
    #[default]
    Nothing,
    /// The left button went down here, in the graph, and may yet be a click.
    Pressed(Spot, Pos2),
    Panning,
    /// By this node, from this point.
    Moving(Id, Pos2),
    Stretching(Id),
    /// From this corner, adding to this selection.
    Boxing(Pos2, BTreeSet<Id>),
    Wiring(Wiring),
}

fn snapped(offset: Vec2) -> Vec2 {
    (offset / SNAP).round() * SNAP
}

impl Canvas {
    /// Follows the pointer, before the graph is drawn. `over` is whether nothing covers the graph there.
    pub fn follow(&mut self, ui: &Ui, over: bool, veto: Veto<'_>) {
        let Some(pointer) = ui.input(|input| input.pointer.latest_pos()) else { return self.spot = Spot::Nothing };
        ui.input(|input| self.steer(input, pointer, over));
        self.point = self.camera.to_graph(pointer);
        self.spot = match self.grasp {
            Grasp::Nothing | Grasp::Pressed(..) | Grasp::Wiring(_) if over => self.spot_at(self.point),
            _ => Spot::Nothing,
        };
        if let Grasp::Pressed(spot, from) = &self.grasp
            && from.distance(self.point) * self.camera.zoom > SLOP
        {
            self.grasp = self.take_hold(spot.clone(), *from, ui.input(|input| input.modifiers));
        }
        let (board, point) = (&mut self.board, self.point);
        match &mut self.grasp {
            Grasp::Moving(id, from) => {
                let corner = board.get(*id).map_or(Vec2::ZERO, |placed| placed.rect.min.to_vec2() - board.carried.1);
                board.carried.1 = snapped(corner + (point - *from)) - corner;
            }
            Grasp::Stretching(id) => {
                let size = |placed: Placed<'_>| (*id, snapped(point - placed.rect.min).max(vec2(80.0, 56.0)));
                board.stretched = board.get(*id).map(size);
            }
            Grasp::Boxing(corner, before) => {
                let area = Rect::from_two_pos(*corner, point);
                let caught = |one: &Placed<'_>| {
                    if one.is_frame() { area.contains_rect(one.rect) } else { area.intersects(one.rect) }
                };
                board.selection = board.all().filter(caught).map(|one| one.id).chain(before.iter().copied()).collect();
            }
            Grasp::Wiring(wiring) => {
                wiring.survey(board, veto);
                wiring.aim(board, &self.spot, veto);
            }
            Grasp::Panning => return ui.ctx().set_cursor_icon(CursorIcon::Grabbing),
            Grasp::Nothing | Grasp::Pressed(..) => {
                return match self.spot {
                    Spot::Grip(_) if self.editable => ui.ctx().set_cursor_icon(CursorIcon::ResizeNwSe),
                    Spot::Pin(_) => ui.ctx().set_cursor_icon(CursorIcon::Crosshair),
                    _ => {}
                };
            }
        }
        // A drag that leaves the window pulls the view after it.
        let beyond = (self.camera.window.clamp(pointer) - pointer).clamp(Vec2::splat(-80.0), Vec2::splat(80.0));
        if beyond != Vec2::ZERO {
            self.camera.pan(beyond * 10.0 * ui.input(|input| input.stable_dt.min(0.05)));
            ui.ctx().request_repaint();
        }
    }

    fn spot_at(&self, point: Pos2) -> Spot {
        self.board.spot(point, self.editable && self.camera.is_near(), 5.0 / self.camera.zoom)
    }

    fn steer(&mut self, input: &InputState, pointer: Pos2, over: bool) {
        let buttons = [PointerButton::Middle, PointerButton::Secondary];
        if matches!(self.grasp, Grasp::Panning) {
            self.camera.pan(input.pointer.delta());
        } else if over
            && matches!(self.grasp, Grasp::Nothing)
            && buttons.iter().any(|&one| input.pointer.button_pressed(one))
        {
            self.grasp = Grasp::Panning;
        }
        if over {
            let scroll = input.smooth_scroll_delta();
            self.camera.zoom_about(pointer, input.zoom_delta() * (scroll.y / 300.0).exp());
            self.camera.pan(vec2(scroll.x, 0.0));
        }
    }

    fn take_hold(&mut self, spot: Spot, from: Pos2, keys: Modifiers) -> Grasp {
        let adding = keys.command || keys.shift;
        match spot {
            Spot::Pin(pin) => Grasp::Wiring(Wiring::begin(&self.board, pin)),
            Spot::Grip(id) if self.editable => Grasp::Stretching(id),
            Spot::Node(id) | Spot::Arrow(id) if self.editable => {
                if !self.board.selection.contains(&id) {
                    self.pick(Some(id), adding);
                }
                let chosen = || self.board.selection.iter().filter_map(|id| self.board.get(*id));
                let frames: Vec<Rect> = chosen().filter(Placed::is_frame).map(|frame| frame.rect).collect();
                let inside = self.board.all().filter(|one| frames.iter().any(|frame| frame.contains_rect(one.rect)));
                self.board.carried = (chosen().chain(inside).map(|one| one.id).collect(), Vec2::ZERO);
                Grasp::Moving(id, from)
            }
            Spot::Nothing | Spot::Wire(_) if !keys.alt => {
                Grasp::Boxing(from, if adding { self.board.selection.clone() } else { BTreeSet::new() })
            }
            _ => Grasp::Panning,
        }
    }

    /// Selects as a click does.
    fn pick(&mut self, id: Option<Id>, toggle: bool) {
        let selection = &mut self.board.selection;
        if !toggle {
            selection.clear();
        }
        let added = id.filter(|id| !selection.remove(id));
        self.events.push(Event::Selected(selection.iter().copied().chain(added).collect()));
        selection.extend(added);
    }

    /// Takes presses and releases, once the graph is drawn, so that what is let go of does not jump back for a frame.
    pub fn take_buttons(&mut self, input: &InputState, over: bool) {
        let (pointer, at) = (&input.pointer, in_model(self.point.to_vec2()));
        if over && pointer.any_pressed() {
            self.refusal = None;
        }
        if over && pointer.primary_pressed() && matches!(self.grasp, Grasp::Nothing) {
            let from = pointer.press_origin().map_or(self.point, |origin| self.camera.to_graph(origin));
            self.grasp = match self.spot_at(from) {
                Spot::Editor(_) => Grasp::Nothing,
                spot => Grasp::Pressed(spot, from),
            };
        }
        let cancelled = input.key_pressed(Key::Escape);
        if pointer.any_down() && !cancelled {
            return;
        }
        let (carried, stretched) = (std::mem::take(&mut self.board.carried), self.board.stretched.take());
        match std::mem::take(&mut self.grasp) {
            Grasp::Boxing(_, before) => {
                if cancelled {
                    self.board.selection = before;
                }
                self.pick(None, true);
            }
            _ if cancelled => self.refusal = None,
            Grasp::Pressed(spot, _) => self.click(spot, input),
            Grasp::Panning if pointer.secondary_clicked() => match self.spot_at(self.point).owner() {
                None if self.editable => self.ask_for_node(None),
                target => {
                    if target.is_some_and(|id| !self.board.selection.contains(&id)) {
                        self.pick(target, false);
                    }
                    self.popups.open_menu(self.point);
                    self.events.push(Event::Menu(target, at));
                }
            },
            Grasp::Moving(..) if carried.1 != Vec2::ZERO => {
                self.events.push(Event::Moved(carried.0.into_iter().collect(), in_model(carried.1)));
            }
            Grasp::Stretching(_) => self.events.extend(stretched.map(|(id, size)| Event::Resized(id, in_model(size)))),
            Grasp::Wiring(wiring) => self.land(wiring, over),
            Grasp::Nothing | Grasp::Panning | Grasp::Moving(..) => {}
        }
    }

    fn click(&mut self, spot: Spot, input: &InputState) {
        let (keys, at) = (input.modifiers, in_model(self.point.to_vec2()));
        let again = self.clicked.replace(spot.clone()).is_some_and(|last| last == spot);
        let double = again && input.pointer.button_double_clicked(PointerButton::Primary);
        match spot {
            Spot::Arrow(id) => self.events.push(Event::Toggled(id)),
            Spot::Pin(pin) if keys.alt => self.events.push(Event::Cut(self.board.wires_at(&pin))),
            Spot::Wire(id) if keys.alt && self.editable => self.events.push(Event::Cut(vec![id])),
            Spot::Nothing if double && self.editable => self.ask_for_node(None),
            Spot::Node(id) if double && self.editable && self.board.get(id).is_some_and(|one| one.is_frame()) => {
                self.rename(id);
            }
            Spot::Node(id) | Spot::Wire(id) if double => self.events.push(Event::Opened(id, at)),
            spot => self.pick(spot.owner(), keys.command || keys.shift),
        }
    }

    fn land(&mut self, wiring: Wiring, over: bool) {
        match (&wiring.landing, wiring.lifted) {
            (Landing::On(pin), lifted) => {
                let old = lifted.and_then(|id| self.board.wires.get(&id));
                let ends = wiring.ends(pin).filter(|(_, to)| old.is_none_or(|old| old.to != **to));
                self.events.extend(ends.map(|(from, to)| Event::Connected(from.clone(), to.clone(), lifted)));
            }
            (Landing::Refused(reason), _) => self.refusal = Some((self.point, reason.clone())),
            (Landing::Nowhere, Some(lifted)) => self.events.push(Event::Cut(vec![lifted])),
            (Landing::Nowhere, None) if over => self.ask_for_node(Some(wiring.anchor)),
            (Landing::Nowhere | Landing::Home, _) => {}
        }
    }

    fn ask_for_node(&mut self, wire: Option<Loose>) {
        self.events.push(Event::Searched(in_model(self.point.to_vec2()), wire.clone()));
        self.asked = Some((self.point, wire));
    }
}
