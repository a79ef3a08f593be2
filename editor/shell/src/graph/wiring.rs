//! A wire that is being drawn: where it would land, and why it may not.

use std::collections::HashMap;

use maquette_model::graph::{End, Loose};
use maquette_model::{Id, Text};

use super::board::{Board, Side, Spot};

/// Asks the plugin about a wire from an output to an input, and gives its reason for refusing.
pub type Veto<'a> = &'a mut dyn FnMut(&End, &End) -> Option<Text>;

pub enum Landing {
    Nowhere,
    /// Back where it came from.
    Home,
    On(Loose),
    Refused(Text),
}

pub struct Wiring {
    pub anchor: Loose,
    /// The wire that was pulled off its input, if this is not a new one.
    pub lifted: Option<Id>,
    pub landing: Landing,
    /// So that the plugin is asked about each pin once.
    refusals: HashMap<Loose, Option<Text>>,
}

impl Wiring {
    /// A value's input takes one wire, so dragging from it lifts the one that it has.
    pub fn begin(board: &Board, pin: Loose) -> Self {
        let (side, end) = Side::of(&pin);
        let takes_one = side == Side::Input && matches!(board.socket(side, end), Some((_, Some(pin))) if !pin.flow);
        let lifted = board.wires_at(&pin).pop().filter(|_| takes_one);
        let anchor = lifted.and_then(|id| board.wires.get(&id)).map_or(pin, |wire| Loose::From(wire.from.clone()));
        Self { anchor, lifted, landing: Landing::Nowhere, refusals: HashMap::new() }
    }

    /// The output and the input of a wire to `pin`, unless both are on the same side.
    pub fn ends<'a>(&'a self, pin: &'a Loose) -> Option<(&'a End, &'a End)> {
        match (&self.anchor, pin) {
            (Loose::From(from), Loose::To(to)) | (Loose::To(to), Loose::From(from)) => Some((from, to)),
            _ => None,
        }
    }

    fn refusal(&mut self, pin: &Loose, veto: Veto<'_>) -> Option<Text> {
        if let Some(known) = self.refusals.get(pin) {
            return known.clone();
        }
        let refusal = match self.ends(pin) {
            Some((from, to)) => veto(from, to),
            None => Some("A wire goes from an output, on the right of a node, to an input, on the left".into()),
        };
        self.refusals.insert(pin.clone(), refusal.clone());
        refusal
    }

    pub fn refuses(&self, pin: &Loose) -> bool {
        *pin != self.anchor && matches!(self.refusals.get(pin), Some(Some(_)))
    }

    /// Finds out about every pin in view, so that those that do not fit can be dimmed.
    pub fn survey(&mut self, board: &Board, veto: Veto<'_>) {
        for placed in board.stack.iter().filter_map(|id| board.get(*id)) {
            for side in Side::BOTH {
                side.pins(placed.node).iter().for_each(|pin| drop(self.refusal(&side.loose(placed.id, pin), veto)));
            }
        }
    }

    /// On the body of a node it takes the first pin that fits, and a free one if it can.
    pub fn aim(&mut self, board: &Board, spot: &Spot, veto: Veto<'_>) {
        let (side, anchor) = Side::of(&self.anchor);
        let facing = if side == Side::Input { Side::Output } else { Side::Input };
        let mut pins = match (spot, spot.owner().and_then(|id| board.get(id)).filter(|placed| !placed.is_frame())) {
            (Spot::Pin(pin), _) if *pin != self.anchor => vec![pin.clone()],
            (_, Some(placed)) if placed.id == anchor.node => return self.landing = Landing::Home,
            (Spot::Editor(end), _) if facing == Side::Input => vec![Loose::To(end.clone())],
            (_, Some(placed)) => {
                let open = facing.pins(placed.node).iter().filter(|pin| !pin.fixed);
                open.map(|pin| facing.loose(placed.id, pin)).collect()
            }
            (_, None) => return self.landing = Landing::Nowhere,
        };
        pins.sort_by_key(|pin| facing == Side::Input && board.is_wired(pin));
        let fitting = pins.iter().find(|pin| self.refusal(pin, veto).is_none());
        self.landing = match (fitting, pins.as_slice()) {
            (Some(pin), _) => Landing::On(pin.clone()),
            (None, [only]) => Landing::Refused(self.refusal(only, veto).unwrap_or_default()),
            (None, _) => Landing::Refused("No pin of this node takes that wire".into()),
        };
    }
}
