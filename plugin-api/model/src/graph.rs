//! What the node-graph widget shows, and what it reports. Lengths are in points at full zoom, and Y goes down.

use glam::DVec2;

use crate::{Colour, Id, Property, Text, Value};

/// The height of a node's heading.
pub const HEADING: f64 = 26.0;
/// The height of a row of pins.
pub const ROW: f64 = 24.0;
/// The room between a node's side and its text.
pub const MARGIN: f64 = 12.0;

/// An input or an output.
#[derive(Clone, PartialEq, Debug, Default)]
pub struct Pin {
    /// Unique on its side of the node.
    pub name: Text,
    /// Shown beside it.
    pub label: Text,
    /// Shown when the pointer rests on it.
    pub tooltip: Text,
    /// `None` for the theme's.
    pub colour: Option<Colour>,
    /// It carries flow, and is drawn as an arrow.
    pub flow: bool,
    /// It takes no wire.
    pub fixed: bool,
    /// What an input lets the designer edit while it has no wire.
    pub editor: Option<(Property, Value)>,
}

impl Pin {
    /// The room that its editor takes.
    pub fn editor_width(&self) -> f64 {
        match self.editor.as_ref().map(|(_, value)| value) {
            None | Some(Value::List(_) | Value::Map(_) | Value::Blob(_)) => 0.0,
            Some(Value::Bool(_)) => 22.0,
            Some(Value::Int(_) | Value::Number(_)) => 64.0,
            Some(Value::Vec3(_) | Value::Quat(_)) => 156.0,
            Some(Value::Object(_) | Value::Asset(_)) => 148.0,
            Some(_) => 124.0,
        }
    }
}

/// How a node is drawn.
#[derive(Clone, Copy, PartialEq, Debug, Default)]
pub enum Shape {
    /// A heading, then a row for each input and output side by side.
    #[default]
    Card,
    /// A heading alone, with the pins at its ends.
    Chip,
    /// A small bead for a wire to pass through.
    Bead,
    /// A titled frame of this size behind the others, which carries the nodes inside it.
    Frame(DVec2),
}

/// What is drawn on or round a node. A wire shows only `error` and `dim`.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Marks {
    /// A red dot.
    pub breakpoint: bool,
    /// A run has stopped here.
    pub stopped: bool,
    /// Probably a mistake.
    pub warning: bool,
    /// Certainly one.
    pub error: bool,
    /// It is of less weight.
    pub dim: bool,
    /// An arrow, and whether it is open.
    pub expanded: Option<bool>,
}

/// A box in a graph.
#[derive(Clone, PartialEq, Debug, Default)]
pub struct Node {
    /// How it is drawn.
    pub shape: Shape,
    /// What is drawn on or round it.
    pub marks: Marks,
    /// Its top left corner.
    pub position: DVec2,
    /// Its heading.
    pub title: Text,
    /// Dimmed, after the title.
    pub detail: Text,
    /// Under the node, in the colour of its warning or error.
    pub note: Text,
    /// The name of a Phosphor icon.
    pub icon: Text,
    /// Shown when the pointer rests on it.
    pub tooltip: Text,
    /// Tints its heading.
    pub colour: Option<Colour>,
    /// Down its left side.
    pub inputs: Vec<Pin>,
    /// Down its right side.
    pub outputs: Vec<Pin>,
}

/// The room for a text. It does not depend on a font, so a plugin can lay nodes out with no window.
fn text_width(text: &str) -> f64 {
    let letter = |letter: char| match letter {
        'i' | 'l' | 'j' | 't' | 'f' | 'r' | ' ' | '.' | ',' => 4.6,
        'm' | 'w' | 'A'..='Z' => 10.0,
        _ => 7.4,
    };
    text.chars().take(32).map(letter).sum()
}

impl Node {
    /// How far from its left side the editors start.
    pub fn editor_indent(&self) -> f64 {
        let edited = self.inputs.iter().filter(|pin| pin.editor_width() > 0.0);
        MARGIN + edited.map(|pin| text_width(&pin.label) + 6.0).fold(0.0, f64::max)
    }

    /// Its width and height.
    pub fn size(&self) -> DVec2 {
        let arrow = if self.marks.expanded.is_some() { 20.0 } else { 0.0 };
        let heading = text_width(&self.title) + text_width(&self.detail) + arrow + 48.0;
        let rounded = |width: f64| (width / 8.0).ceil() * 8.0;
        match self.shape {
            Shape::Frame(size) => size.max(DVec2::new(80.0, 2.0 * HEADING)),
            Shape::Bead => DVec2::new(40.0, HEADING),
            Shape::Chip => DVec2::new(rounded(heading), HEADING),
            Shape::Card => {
                let (rows, indent) = (self.inputs.len().max(self.outputs.len()), self.editor_indent());
                let row = |row: usize| {
                    let left = self.inputs.get(row).map_or(0.0, |pin| match pin.editor_width() {
                        0.0 => MARGIN + text_width(&pin.label),
                        editor => indent + editor,
                    });
                    left + self.outputs.get(row).map_or(0.0, |pin| text_width(&pin.label) + 14.0) + MARGIN
                };
                let width = (0..rows).map(row).fold(heading.max(96.0), f64::max);
                DVec2::new(rounded(width), HEADING + rows as f64 * ROW + 4.0)
            }
        }
    }

    /// How far below its top a wire meets this row of pins, or its heading for `None`.
    pub fn pin_drop(&self, row: Option<usize>) -> f64 {
        match (self.shape, row) {
            (Shape::Card, Some(row)) => HEADING + 2.0 + (row as f64 + 0.5) * ROW,
            // Like a row, it is a whole number of grid steps down, so that a wire through it can be level.
            (Shape::Bead, _) => 16.0,
            _ => HEADING / 2.0,
        }
    }
}

/// One end of a wire.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct End {
    /// The node.
    pub node: Id,
    /// The name of its pin.
    pub pin: Text,
}

impl End {
    /// This pin of this node.
    pub fn new(node: Id, pin: &str) -> Self {
        Self { node, pin: pin.into() }
    }
}

/// A line from an output to an input.
#[derive(Clone, PartialEq, Debug)]
pub struct Wire {
    /// The output.
    pub from: End,
    /// The input.
    pub to: End,
    /// Shown halfway along.
    pub label: Text,
    /// `None` for the colour of its output.
    pub colour: Option<Colour>,
    /// Whether it is broken, or of less weight.
    pub marks: Marks,
    /// How brightly it is lit, from 0 to 1.
    pub glow: f64,
}

impl Wire {
    /// A plain wire.
    pub fn new(from: End, to: End) -> Self {
        Self { from, to, label: Text::default(), colour: None, marks: Marks::default(), glow: 0.0 }
    }
}

/// The end that a half-drawn wire hangs from.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub enum Loose {
    /// An output, so it needs an input.
    From(End),
    /// An input, so it needs an output.
    To(End),
}

/// An entry of the search.
#[derive(Clone, PartialEq, Debug, Default)]
pub struct Choice {
    /// What it is called.
    pub label: Text,
    /// Shown beside it, and searched too.
    pub group: Text,
    /// The name of a Phosphor icon.
    pub icon: Text,
    /// Shown while it is the one in hand, and searched last.
    pub help: Text,
    /// Its icon's colour.
    pub colour: Option<Colour>,
}

/// What the designer did. The widget changes nothing by itself, other than its selection and its camera.
#[derive(Clone, PartialEq, Debug)]
#[non_exhaustive]
pub enum Event {
    /// Chose these nodes and wires as the selection.
    Selected(Vec<Id>),
    /// Dragged these nodes this far, and let go.
    Moved(Vec<Id>, DVec2),
    /// Gave a frame this size.
    Resized(Id, DVec2),
    /// Gave a frame this title.
    Renamed(Id, Text),
    /// Drew a wire from an output to an input, in place of another if one is given.
    Connected(End, End, Option<Id>),
    /// Cut these wires.
    Cut(Vec<Id>),
    /// Asked for a node here, perhaps to take a wire.
    Searched(DVec2, Option<Loose>),
    /// Took the entry of the search that has this index.
    Chose(usize),
    /// Finished editing an input.
    Edited(End, Value),
    /// Dropped something from another window here.
    Dropped(Value, DVec2),
    /// Double-clicked a node or a wire here.
    Opened(Id, DVec2),
    /// Clicked a node's arrow.
    Toggled(Id),
    /// Opened the menu here, perhaps on a node or a wire.
    Menu(Option<Id>, DVec2),
    /// Asked for one of the commands that the graph takes over, while pointing here.
    Command(Text, DVec2),
}
