//! Converts Maquette's model to and from its C ABI. The SDK and the host share it; plugins need not see it.
//!
//! [`Lend`] goes from the model to the ABI by borrowing, and [`FromAbi`] goes back by checking and copying.

#![allow(unsafe_code)]

mod description;
mod export;
mod geometry;
pub mod graph;
mod hud;
mod raw;
mod record;
mod rig;
mod value;
mod visual;

pub use description::{colour_or_none, colour_or_zero};
pub use raw::{Misuse, blank, catch, put_sized, sized, sized_array, slice, text};
pub use record::Names;
pub use value::{abi_kind, id_sink, model_kind, put_ids, put_value, typed_sink, value_sink};

/// Keeps the arrays that lent values point into.
#[derive(Default)]
pub struct Arena(Vec<Box<dyn std::any::Any>>);

impl Arena {
    /// Keeps `items` until the arena is dropped, and gives their address and count.
    pub fn keep<T: 'static>(&mut self, items: Vec<T>) -> (*const T, usize) {
        let kept = (items.as_ptr(), items.len());
        if !items.is_empty() {
            self.0.push(Box::new(items));
        }
        kept
    }
}

/// Has a form in the ABI that borrows from it.
pub trait Lend {
    /// That form.
    type Abi;

    /// The result is valid while both `self` and `arena` are.
    fn lend(&self, arena: &mut Arena) -> Self::Abi;
}

/// Can be made from its form in the ABI.
pub trait FromAbi<Abi>: Sized {
    /// Checks what can be checked, and copies.
    ///
    /// # Safety
    ///
    /// Each pointer in `abi` that is not null must be valid for its length.
    unsafe fn from_abi(abi: &Abi) -> Result<Self, Misuse>;
}
