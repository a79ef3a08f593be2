//! Declaring a tool window.

use std::cell::RefCell;

use maquette_abi::*;
use maquette_marshal::{Arena, Lend};
use maquette_model::Text;

use crate::call::{Context, exclusive, lasting_callback, lend, tables};
use crate::{Result, Ui};

/// Where a window goes in the default layout.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[repr(u32)]
#[non_exhaustive]
pub enum Place {
    /// With the properties.
    Right = MQ_PLACE_RIGHT,
    /// With the scene tree.
    Left = MQ_PLACE_LEFT,
    /// With the resources and the console.
    Bottom = MQ_PLACE_BOTTOM,
    /// Behind the viewport, where there is most room.
    Centre = MQ_PLACE_CENTRE,
}

pub(crate) type Paint = Box<dyn FnMut(&mut Ui<'_>) -> Result>;

pub(crate) fn painter(draw: Paint) -> MqCallback {
    let draw = RefCell::new(draw);
    lasting_callback(move |ctx| exclusive(&draw)?(&mut Ui::new(ctx, ctx.table()?)))
}

/// A tool window being declared. The command `window.` followed by its id brings it to the front.
pub struct Window {
    id: Text,
    title: Text,
    icon: Text,
    place: Place,
    flags: u32,
    occasions: Vec<Text>,
    draw: Paint,
}

impl Window {
    pub(crate) fn new(id: &str, title: &str, draw: Paint) -> Self {
        let (icon, occasions) = Default::default();
        Self { id: id.into(), title: title.into(), icon, place: Place::Right, flags: 0, occasions, draw }
    }

    /// Its icon, by the name of a Phosphor icon.
    pub fn icon(&mut self, icon: &str) -> &mut Self {
        self.icon = icon.into();
        self
    }

    /// Where it goes at first.
    pub fn place(&mut self, place: Place) -> &mut Self {
        self.place = place;
        self
    }

    /// Makes it the front tab of its place in the default layout.
    pub fn in_front(&mut self) -> &mut Self {
        self.flags |= MQ_WINDOW_IN_FRONT;
        self
    }

    /// Leaves it out of the default layout. It is still in the Window menu.
    pub fn closed(&mut self) -> &mut Self {
        self.flags |= MQ_WINDOW_CLOSED;
        self
    }

    /// Brings it to the front on one of the [`occasions`](crate::model::occasions).
    pub fn raised_on(&mut self, occasion: &str) -> &mut Self {
        self.occasions.push(occasion.into());
        self
    }

    pub(crate) fn submit(self, ctx: Context<'_>) -> Result {
        let arena = &mut Arena::default();
        let abi = MqWindow {
            size: size_of::<MqWindow>() as u32,
            flags: self.flags,
            id: lend(&self.id),
            title: lend(&self.title),
            icon: lend(&self.icon),
            place: self.place as MqPlace,
            occasions: self.occasions.lend(arena),
            draw: painter(self.draw),
        };
        // SAFETY: the context is valid, and all that `abi` borrows outlasts the call.
        ctx.done(unsafe { (tables().registry.add_window)(ctx.raw, &abi) })
    }
}
