//! What the editor of one value shares with its parts.

use std::cell::Cell;
use std::rc::Rc;

use egui::Ui;
use maquette_abi::*;
use maquette_host::Host;
use maquette_model::{Adjustment, Operation};

use crate::desk::Desk;

/// Shown in place of values that differ.
pub const MIXED: &str = "Mixed";

pub struct Editing<'a> {
    pub host: &'a Host,
    pub desk: &'a Rc<Desk>,
    /// A bit for each axis in which the values that this one stands for differ.
    mixed: u32,
    /// What was done to a number on this frame.
    pub adjusted: Cell<Option<Adjustment>>,
}

impl<'a> Editing<'a> {
    pub fn new(host: &'a Host, desk: &'a Rc<Desk>, mixed: u32) -> Self {
        Self { host, desk, mixed, adjusted: Cell::default() }
    }

    /// For an item of a list or a map, whose adjustments say nothing about the whole.
    pub fn inner(&self) -> Self {
        Self::new(self.host, self.desk, 0)
    }

    pub fn is_mixed(&self) -> bool {
        self.mixed != 0
    }

    pub fn is_mixed_in(&self, axis: usize) -> bool {
        self.mixed >> axis & 1 != 0
    }

    /// For an editor that has no way of its own to show it.
    pub fn note_if_mixed(&self, ui: &mut Ui) {
        if self.is_mixed() {
            ui.weak(MIXED).on_hover_text("This is the value of the last one selected. An edit gives it to all.");
        }
    }

    pub fn adjustment(&self) -> MqAdjustment {
        let size = size_of::<MqAdjustment>() as u32;
        let Some(Adjustment { axis, operation, operand }) = self.adjusted.get() else {
            return MqAdjustment { size, operation: MQ_OPERATION_NONE, axis: 0, operand: 0.0 };
        };
        let operation = match operation {
            Operation::Set => MQ_OPERATION_SET,
            Operation::Add => MQ_OPERATION_ADD,
            Operation::Multiply => MQ_OPERATION_MULTIPLY,
            Operation::Divide => MQ_OPERATION_DIVIDE,
        };
        MqAdjustment { size, operation, axis: axis as u32, operand }
    }
}
