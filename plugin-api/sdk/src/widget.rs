//! What a widget is given, and what it gives back.

use maquette_abi::*;
use maquette_marshal::colour_or_zero;
use maquette_model::Colour;

use crate::call::lend;

/// Describes any widget. Each uses the parts that make sense for it. A `&str` is a widget with that text.
#[derive(Clone, Copy, Default, Debug)]
pub struct Widget<'a> {
    id: &'a str,
    text: &'a str,
    icon: &'a str,
    tooltip: &'a str,
    colour: Option<Colour>,
    flags: u32,
    depth: u32,
    width: f32,
    buttons: usize,
}

macro_rules! flags {
    ($($(#[$doc:meta])* $name:ident = $flag:ident;)*) => {$(
        $(#[$doc])*
        pub fn $name(self, on: bool) -> Self {
            Self { flags: (self.flags & !$flag) | (u32::from(on) * $flag), ..self }
        }
    )*};
}

impl<'a> Widget<'a> {
    /// A widget with this text.
    pub fn new(text: &'a str) -> Self {
        Self { text, ..Self::default() }
    }

    /// Keeps its state, such as focus, from frame to frame. Unique within its container. Without one, its text serves.
    pub fn id(self, id: &'a str) -> Self {
        Self { id, ..self }
    }

    /// Its icon, by the name of a Phosphor icon.
    pub fn icon(self, icon: &'a str) -> Self {
        Self { icon, ..self }
    }

    /// Its tooltip, which is also the accessible name of a widget with no text.
    pub fn tooltip(self, tooltip: &'a str) -> Self {
        Self { tooltip, ..self }
    }

    /// Its icon's colour.
    pub fn colour(self, colour: impl Into<Option<Colour>>) -> Self {
        Self { colour: colour.into(), ..self }
    }

    /// Levels of indentation.
    pub fn depth(self, depth: u32) -> Self {
        Self { depth, ..self }
    }

    /// In points.
    pub fn width(self, width: f32) -> Self {
        Self { width, ..self }
    }

    /// How many [buttons](crate::Ui::item_button) an item leaves room for.
    pub fn buttons(self, buttons: usize) -> Self {
        Self { buttons, ..self }
    }

    flags! {
        /// Dims it: a hint, or something of less weight.
        dim = MQ_WIDGET_DIM;
        /// Brightens it.
        strong = MQ_WIDGET_STRONG;
        /// Colours it as a warning.
        warning = MQ_WIDGET_WARNING;
        /// Colours it as an error.
        error = MQ_WIDGET_ERROR;
        /// Shows it as selected.
        selected = MQ_WIDGET_SELECTED;
        /// Greys it out.
        disabled = MQ_WIDGET_DISABLED;
        /// Gives an item an arrow.
        expandable = MQ_WIDGET_EXPANDABLE;
        /// Points an item's arrow down.
        expanded = MQ_WIDGET_EXPANDED;
        /// Gives a text field the keyboard on this frame, with its text selected.
        focus = MQ_WIDGET_FOCUS;
        /// Fills a row from the right.
        rightmost_first = MQ_WIDGET_RIGHTMOST_FIRST;
        /// Centres a label in all the room that is left, as an empty panel's advice is.
        centred = MQ_WIDGET_CENTRED;
        /// Shows an item's button, or leaves room in an item for its buttons, only while the pointer is over the item.
        quiet = MQ_WIDGET_QUIET;
        /// Gives it the theme's accent colour: it departs from its source.
        accent = MQ_WIDGET_ACCENT;
    }

    pub(crate) fn abi(self) -> MqWidget {
        MqWidget {
            size: size_of::<MqWidget>() as u32,
            flags: self.flags,
            id: lend(self.id),
            text: lend(self.text),
            icon: lend(self.icon),
            tooltip: lend(self.tooltip),
            colour: colour_or_zero(self.colour),
            depth: self.depth,
            width: self.width,
            buttons: self.buttons,
        }
    }
}

impl<'a> From<&'a str> for Widget<'a> {
    fn from(text: &'a str) -> Self {
        Self::new(text)
    }
}

impl<'a> From<&'a String> for Widget<'a> {
    fn from(text: &'a String) -> Self {
        Self::new(text)
    }
}

/// What the user did to a widget on this frame.
#[derive(Clone, Copy, PartialEq, Eq, Default, Debug)]
pub struct Response(pub(crate) MqResponse);

macro_rules! responses {
    ($($(#[$doc:meta])* $name:ident = $flag:ident;)*) => {
        impl Response {$(
            $(#[$doc])*
            pub fn $name(self) -> bool {
                self.0 & $flag != 0
            }
        )*}
    };
}

responses! {
    /// With the left button, or the keyboard.
    clicked = MQ_RESPONSE_CLICKED;
    /// The second click is also a click.
    double_clicked = MQ_RESPONSE_DOUBLE_CLICKED;
    /// With the right button.
    right_clicked = MQ_RESPONSE_RIGHT_CLICKED;
    /// An item's arrow, or a field's icon, was clicked.
    toggled = MQ_RESPONSE_TOGGLED;
    /// Its value is different.
    changed = MQ_RESPONSE_CHANGED;
    /// It is being dragged or typed in, so more changes may follow as part of the same edit.
    held = MQ_RESPONSE_HELD;
    /// Typing ended with Enter or a click elsewhere.
    committed = MQ_RESPONSE_COMMITTED;
    /// Typing ended with Enter.
    entered = MQ_RESPONSE_ENTERED;
    /// Typing ended with Esc.
    cancelled = MQ_RESPONSE_CANCELLED;
    /// An item or tile began to be dragged: call [`Ui::start_drag`](crate::Ui::start_drag).
    drag_started = MQ_RESPONSE_DRAG_STARTED;
    /// Ctrl, or Cmd on a Mac, is down.
    ctrl = MQ_RESPONSE_CTRL;
    /// Shift is down.
    shift = MQ_RESPONSE_SHIFT;
}
