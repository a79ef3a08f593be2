//! The node-graph widget's nodes, wires and events.

use maquette_abi::*;
use maquette_model::glam::DVec2;
use maquette_model::graph::{Choice, End, Event, Loose, Marks, Node, Pin, Shape, Wire};
use maquette_model::{Id, Property, Text, Value};

use crate::{Arena, FromAbi, Lend, Misuse, colour_or_none, colour_or_zero, sized, sized_array};

/// Further out, single precision could no longer place a node on the screen.
const REACH: f64 = 1e6;

fn bits(flags: impl IntoIterator<Item = (bool, u32)>) -> u32 {
    flags.into_iter().map(|(on, bit)| u32::from(on) * bit).sum()
}

fn lend_marks(marks: Marks) -> u32 {
    bits([
        (marks.breakpoint, MQ_GRAPH_MARK_BREAKPOINT),
        (marks.stopped, MQ_GRAPH_MARK_STOPPED),
        (marks.warning, MQ_GRAPH_MARK_WARNING),
        (marks.error, MQ_GRAPH_MARK_ERROR),
        (marks.dim, MQ_GRAPH_MARK_DIM),
        (marks.expanded.is_some(), MQ_GRAPH_MARK_EXPANDABLE),
        (marks.expanded == Some(true), MQ_GRAPH_MARK_EXPANDED),
    ])
}

fn marks(bits: u32) -> Marks {
    let has = |bit: u32| bits & bit != 0;
    Marks {
        breakpoint: has(MQ_GRAPH_MARK_BREAKPOINT),
        stopped: has(MQ_GRAPH_MARK_STOPPED),
        warning: has(MQ_GRAPH_MARK_WARNING),
        error: has(MQ_GRAPH_MARK_ERROR),
        dim: has(MQ_GRAPH_MARK_DIM),
        expanded: has(MQ_GRAPH_MARK_EXPANDABLE).then_some(has(MQ_GRAPH_MARK_EXPANDED)),
    }
}

fn point(numbers: [f64; 2]) -> Result<DVec2, Misuse> {
    let point = Some(DVec2::from(numbers)).filter(|point| point.is_finite());
    Ok(point.ok_or(Misuse("a point in a graph is not finite"))?.clamp(DVec2::splat(-REACH), DVec2::splat(REACH)))
}

impl Lend for Pin {
    type Abi = MqGraphPin;

    fn lend(&self, arena: &mut Arena) -> MqGraphPin {
        let property = self.editor.as_ref().map(|(property, _)| property.lend(arena));
        MqGraphPin {
            size: size_of::<MqGraphPin>() as u32,
            flags: bits([(self.flow, MQ_GRAPH_PIN_FLOW), (self.fixed, MQ_GRAPH_PIN_FIXED)]),
            name: self.name.lend(arena),
            label: self.label.lend(arena),
            tooltip: self.tooltip.lend(arena),
            colour: colour_or_zero(self.colour),
            property: property.map_or(std::ptr::null(), |property| arena.keep(vec![property]).0),
            value: arena.optional(self.editor.as_ref().map(|(_, value)| value)),
        }
    }
}

impl FromAbi<MqGraphPin> for Pin {
    unsafe fn from_abi(abi: &MqGraphPin) -> Result<Self, Misuse> {
        // SAFETY: promised by the caller.
        unsafe {
            let property = (!abi.property.is_null()).then(|| Property::from_abi(&sized(abi.property)?)).transpose()?;
            Ok(Self {
                name: Text::from_abi(&abi.name)?,
                label: Text::from_abi(&abi.label)?,
                tooltip: Text::from_abi(&abi.tooltip)?,
                colour: colour_or_none(abi.colour),
                flow: abi.flags & MQ_GRAPH_PIN_FLOW != 0,
                fixed: abi.flags & MQ_GRAPH_PIN_FIXED != 0,
                editor: property.zip(Option::<Value>::from_abi(&abi.value)?),
            })
        }
    }
}

/// A node with its id, valid while both it and `arena` are.
pub fn lend_node(id: Id, node: &Node, arena: &mut Arena) -> MqGraphNode {
    let [(inputs, input_count), (outputs, output_count)] = [&node.inputs, &node.outputs].map(|pins| {
        let pins = pins.iter().map(|pin| pin.lend(arena)).collect();
        arena.keep(pins)
    });
    let (shape, extent) = match node.shape {
        Shape::Card => (MQ_GRAPH_SHAPE_CARD, DVec2::ZERO),
        Shape::Chip => (MQ_GRAPH_SHAPE_CHIP, DVec2::ZERO),
        Shape::Bead => (MQ_GRAPH_SHAPE_BEAD, DVec2::ZERO),
        Shape::Frame(extent) => (MQ_GRAPH_SHAPE_FRAME, extent),
    };
    MqGraphNode {
        size: size_of::<MqGraphNode>() as u32,
        shape,
        marks: lend_marks(node.marks),
        id: Some(id).lend(arena),
        position: node.position.into(),
        extent: extent.into(),
        title: node.title.lend(arena),
        detail: node.detail.lend(arena),
        note: node.note.lend(arena),
        icon: node.icon.lend(arena),
        tooltip: node.tooltip.lend(arena),
        colour: colour_or_zero(node.colour),
        inputs,
        input_count,
        outputs,
        output_count,
    }
}

impl FromAbi<MqGraphNode> for Node {
    unsafe fn from_abi(abi: &MqGraphNode) -> Result<Self, Misuse> {
        // SAFETY: promised by the caller.
        unsafe {
            let pins = |pins, count| sized_array(pins, count).map(|pin| Pin::from_abi(&pin?)).collect::<Result<_, _>>();
            Ok(Self {
                shape: match abi.shape {
                    MQ_GRAPH_SHAPE_CARD => Shape::Card,
                    MQ_GRAPH_SHAPE_CHIP => Shape::Chip,
                    MQ_GRAPH_SHAPE_BEAD => Shape::Bead,
                    MQ_GRAPH_SHAPE_FRAME => Shape::Frame(point(abi.extent)?),
                    _ => return Err(Misuse("a node has no known shape")),
                },
                marks: marks(abi.marks),
                position: point(abi.position)?,
                title: Text::from_abi(&abi.title)?,
                detail: Text::from_abi(&abi.detail)?,
                note: Text::from_abi(&abi.note)?,
                icon: Text::from_abi(&abi.icon)?,
                tooltip: Text::from_abi(&abi.tooltip)?,
                colour: colour_or_none(abi.colour),
                inputs: pins(abi.inputs, abi.input_count)?,
                outputs: pins(abi.outputs, abi.output_count)?,
            })
        }
    }
}

impl Lend for End {
    type Abi = MqGraphEnd;

    fn lend(&self, arena: &mut Arena) -> MqGraphEnd {
        MqGraphEnd { node: Some(self.node).lend(arena), pin: self.pin.lend(arena) }
    }
}

impl FromAbi<MqGraphEnd> for End {
    unsafe fn from_abi(abi: &MqGraphEnd) -> Result<Self, Misuse> {
        // SAFETY: promised by the caller.
        unsafe { Ok(Self { node: Id::from_abi(&abi.node)?, pin: Text::from_abi(&abi.pin)? }) }
    }
}

/// A wire with its id, valid while both it and `arena` are.
pub fn lend_wire(id: Id, wire: &Wire, arena: &mut Arena) -> MqGraphWire {
    MqGraphWire {
        size: size_of::<MqGraphWire>() as u32,
        marks: lend_marks(wire.marks),
        id: Some(id).lend(arena),
        from: wire.from.lend(arena),
        to: wire.to.lend(arena),
        label: wire.label.lend(arena),
        colour: colour_or_zero(wire.colour),
        glow: wire.glow,
    }
}

impl FromAbi<MqGraphWire> for Wire {
    unsafe fn from_abi(abi: &MqGraphWire) -> Result<Self, Misuse> {
        // SAFETY: promised by the caller.
        unsafe {
            Ok(Self {
                from: End::from_abi(&abi.from)?,
                to: End::from_abi(&abi.to)?,
                label: Text::from_abi(&abi.label)?,
                colour: colour_or_none(abi.colour),
                marks: marks(abi.marks),
                glow: if abi.glow > 0.0 { abi.glow.min(1.0) } else { 0.0 },
            })
        }
    }
}

impl Lend for Choice {
    type Abi = MqGraphChoice;

    fn lend(&self, arena: &mut Arena) -> MqGraphChoice {
        let [label, group, icon, help] = [&self.label, &self.group, &self.icon, &self.help].map(|one| one.lend(arena));
        let (size, colour) = (size_of::<MqGraphChoice>() as u32, colour_or_zero(self.colour));
        MqGraphChoice { size, label, group, icon, help, colour }
    }
}

impl FromAbi<MqGraphChoice> for Choice {
    unsafe fn from_abi(abi: &MqGraphChoice) -> Result<Self, Misuse> {
        // SAFETY: promised by the caller.
        let [label, group, icon, help] =
            [abi.label, abi.group, abi.icon, abi.help].map(|one| unsafe { Text::from_abi(&one) });
        Ok(Self { label: label?, group: group?, icon: icon?, help: help?, colour: colour_or_none(abi.colour) })
    }
}

/// Gives `hear` an event as the ABI has it.
pub fn with_event(event: &Event, hear: impl FnOnce(&MqGraphEvent)) {
    let on = |id: &Id| Some(End::new(*id, ""));
    let (mut ids, mut from, mut to, mut point, mut value) = (&[][..], None, None, DVec2::ZERO, None);
    let (kind, ()) = match event {
        Event::Selected(all) => (MQ_GRAPH_EVENT_SELECTED, ids = all),
        Event::Moved(all, by) => (MQ_GRAPH_EVENT_MOVED, (ids, point) = (all, *by)),
        Event::Resized(id, size) => (MQ_GRAPH_EVENT_RESIZED, (from, point) = (on(id), *size)),
        Event::Renamed(id, title) => (MQ_GRAPH_EVENT_RENAMED, (from, value) = (on(id), Some(title.clone().into()))),
        Event::Connected(output, input, old) => {
            (MQ_GRAPH_EVENT_CONNECTED, (from, to, ids) = (Some(output.clone()), Some(input.clone()), old.as_slice()))
        }
        Event::Cut(all) => (MQ_GRAPH_EVENT_CUT, ids = all),
        Event::Searched(at, None) => (MQ_GRAPH_EVENT_SEARCHED, point = *at),
        Event::Searched(at, Some(Loose::From(end))) => {
            (MQ_GRAPH_EVENT_SEARCHED, (from, point) = (Some(end.clone()), *at))
        }
        Event::Searched(at, Some(Loose::To(end))) => (MQ_GRAPH_EVENT_SEARCHED, (to, point) = (Some(end.clone()), *at)),
        Event::Chose(index) => (MQ_GRAPH_EVENT_CHOSE, value = Some(Value::Int(*index as i64))),
        Event::Edited(end, new) => (MQ_GRAPH_EVENT_EDITED, (to, value) = (Some(end.clone()), Some(new.clone()))),
        Event::Dropped(what, at) => (MQ_GRAPH_EVENT_DROPPED, (value, point) = (Some(what.clone()), *at)),
        Event::Opened(id, at) => (MQ_GRAPH_EVENT_OPENED, (from, point) = (on(id), *at)),
        Event::Toggled(id) => (MQ_GRAPH_EVENT_TOGGLED, from = on(id)),
        Event::Menu(id, at) => (MQ_GRAPH_EVENT_MENU, (from, point) = (id.as_ref().and_then(on), *at)),
        Event::Command(id, at) => (MQ_GRAPH_EVENT_COMMAND, (value, point) = (Some(id.clone().into()), *at)),
        _ => return,
    };
    let arena = &mut Arena::default();
    let none = MqGraphEnd { node: MqId { run: 0, serial: 0 }, pin: "".lend(arena) };
    let [from, to] = [&from, &to].map(|end| end.as_ref().map_or(none, |end| end.lend(arena)));
    let (size, ids, value) = (size_of::<MqGraphEvent>() as u32, ids.lend(arena), arena.optional(value.as_ref()));
    hear(&MqGraphEvent { size, kind, ids, from, to, point: point.into(), value });
}

/// The event, unless it is of a kind that a newer editor has added.
///
/// # Safety
///
/// As for [`FromAbi::from_abi`].
pub unsafe fn read_event(abi: &MqGraphEvent) -> Option<Event> {
    // SAFETY: promised by the caller.
    let (ids, from, to, value) = unsafe {
        let (from, to) = (End::from_abi(&abi.from).ok(), End::from_abi(&abi.to).ok());
        (Vec::<Id>::from_abi(&abi.ids).ok()?, from, to, Option::<Value>::from_abi(&abi.value).ok()?)
    };
    let at = DVec2::from(abi.point);
    Some(match abi.kind {
        MQ_GRAPH_EVENT_SELECTED => Event::Selected(ids),
        MQ_GRAPH_EVENT_MOVED => Event::Moved(ids, at),
        MQ_GRAPH_EVENT_RESIZED => Event::Resized(from?.node, at),
        MQ_GRAPH_EVENT_RENAMED => Event::Renamed(from?.node, value?.to()?),
        MQ_GRAPH_EVENT_CONNECTED => Event::Connected(from?, to?, ids.first().copied()),
        MQ_GRAPH_EVENT_CUT => Event::Cut(ids),
        MQ_GRAPH_EVENT_SEARCHED => Event::Searched(at, from.map(Loose::From).or(to.map(Loose::To))),
        MQ_GRAPH_EVENT_CHOSE => Event::Chose(value?.to::<i64>()?.try_into().ok()?),
        MQ_GRAPH_EVENT_EDITED => Event::Edited(to?, value?),
        MQ_GRAPH_EVENT_DROPPED => Event::Dropped(value?, at),
        MQ_GRAPH_EVENT_OPENED => Event::Opened(from?.node, at),
        MQ_GRAPH_EVENT_TOGGLED => Event::Toggled(from?.node),
        MQ_GRAPH_EVENT_MENU => Event::Menu(from.map(|end| end.node), at),
        MQ_GRAPH_EVENT_COMMAND => Event::Command(value?.to()?, at),
        _ => return None,
    })
}
