//! What the search offers: every node, those that fit a wire, or those that have a use for an object.

use maquette_sdk::graph::{Choice, End, Loose};
use maquette_sdk::pack::{Carries, Catalogue, NodeType, Objects, Pin, Pins, fits, names::*};
use maquette_sdk::prelude::*;

use crate::faults::calls;
use crate::library::{Library, Wish, caption, is_part, label};
use crate::look::{self, properties_of};
use crate::sheet::{Sheet, object_inputs, snapped};
use crate::types::{BLOCKS, EVENTS, SET_PROPERTY, TESTS, category_colour};
use crate::wiring::{self, add_node, add_variable, kind_setting};

/// The input by which a node gets or sets a variable.
const VARIABLE_PIN: &str = "variable";

/// A node that is not there yet.
#[derive(Clone)]
pub struct Offer {
    pub choice: Choice,
    type_id: Text,
    values: Vec<(&'static str, Value)>,
    /// The pin that takes the waiting wire.
    pin: Option<&'static str>,
    /// The name and value of a variable to make for it.
    variable: Option<(String, Value)>,
}

/// The scene as it would be with an offer's node, so that the catalogue can work out its pins.
struct Sketch<'a>(Editor<'a>, Id, &'a Offer);

fn sketched() -> Id {
    Id::derived(b"a node that is not there yet", 0)
}

impl Objects for Sketch<'_> {
    fn type_of(&self, object: Id) -> Option<Text> {
        if object == sketched() { Some(self.2.type_id.clone()) } else { self.0.type_of(object) }
    }

    fn property(&self, object: Id, name: &str) -> Option<Value> {
        let given = || self.2.values.iter().find(|(given, _)| *given == name).map(|(_, value)| value.clone());
        if object == sketched() { given() } else { self.0.property(object, name) }
    }

    fn parent_of(&self, object: Id) -> Option<Id> {
        if object == sketched() { Some(self.1) } else { self.0.parent_of(object) }
    }

    fn children_of(&self, object: Id) -> Vec<Id> {
        self.0.children_of(object)
    }
}

pub fn has_setting(node_type: &NodeType, name: &str) -> bool {
    node_type.inputs.iter().any(|pin| pin.setting && pin.name() == name)
}

fn uses_variable(node_type: &NodeType) -> bool {
    object_inputs(&node_type.inputs).next().is_some_and(|pin| pin.name() == VARIABLE_PIN)
}

/// Events first, then the ready blocks, then flow, then the rest as their packs list them.
pub fn by_category(catalogue: &Catalogue) -> Vec<&NodeType> {
    let mut types: Vec<&NodeType> = catalogue.nodes().iter().collect();
    types.sort_by_key(|one| [EVENTS, BLOCKS, "Flow"].iter().position(|first| one.category == *first).unwrap_or(3));
    types
}

impl Offer {
    fn new(node_type: &NodeType) -> Self {
        let NodeType { label, category, icon, help, id, .. } = node_type.clone();
        let choice = Choice { colour: Some(category_colour(&category)), label, group: category, icon, help };
        Self { choice, type_id: id, values: Vec::new(), pin: None, variable: None }
    }

    fn called(mut self, label: impl Into<Text>) -> Self {
        self.choice.label = label.into();
        self
    }

    fn with(mut self, name: &'static str, value: impl Into<Value>) -> Self {
        self.values.push((name, value.into()));
        self
    }

    /// Whether it is the same node, though perhaps for another object.
    pub fn is_like(&self, other: &Self) -> bool {
        let property = |offer: &Self| offer.values.iter().find(|(name, _)| *name == PROPERTY).cloned();
        self.type_id == other.type_id && property(self) == property(other)
    }

    fn pins(&self, editor: Editor<'_>, catalogue: &Catalogue, graph: Id) -> Pins {
        catalogue.pins(&Sketch(editor, graph, self), sketched()).unwrap_or_default()
    }

    /// Adds the node at `at`, or with the pin that takes `wire` there.
    pub fn take(
        &self,
        editor: Editor<'_>,
        library: &Library,
        sheet: &Sheet,
        at: DVec2,
        wire: Option<&Loose>,
    ) -> Result<Id> {
        let catalogue = library.catalogue(editor)?;
        if self.type_id == COMMENT {
            let comment = wiring::add_comment(editor, &catalogue, sheet, &[], at)?;
            library.wish(Wish::Rename(comment));
            return Ok(comment);
        }
        let mut values = self.values.clone();
        if let Some((name, value)) = &self.variable {
            let variable = add_variable(editor, sheet.id, name, value.clone())?;
            library.wish(Wish::Rename(variable));
            values.push((VARIABLE_PIN, variable.into()));
        }
        let id = add_node(editor, sheet.id, &self.type_id, at, &values)?;
        let Some((wire, pin)) = wire.zip(self.pin) else { return Ok(id) };
        let (node, end) = (look::fresh(editor, &catalogue, sheet.id, id), End::new(id, pin));
        let (x, pins, from, to) = match wire {
            Loose::From(from) => (0.0, &node.inputs, from, &end),
            Loose::To(to) => (node.size().x, &node.outputs, &end, to),
        };
        let drop = node.pin_drop(pins.iter().position(|one| one.name == pin));
        editor.object(id).set(AT, snapped(at - DVec2::new(x, drop)))?;
        wiring::connect(editor, &catalogue, from, to).map(|_| id)
    }
}

/// The nodes that get and set a variable, or the call of a subgraph.
fn about_logic(editor: Editor<'_>, catalogue: &Catalogue, id: Id) -> Vec<Offer> {
    let (name, nodes) = (caption(editor, id), catalogue.nodes().iter());
    match editor.type_of(id).as_deref() {
        Some(SUBGRAPH) => nodes
            .filter(|one| one.id == CALL)
            .map(|one| Offer::new(one).called(name.clone()).with(CALLED, id))
            .collect(),
        Some(VARIABLE) => {
            let offer =
                |one: &NodeType| Offer::new(one).called(one.label.replace("variable", &name)).with(VARIABLE_PIN, id);
            nodes.filter(|one| uses_variable(one)).map(offer).collect()
        }
        _ => Vec::new(),
    }
}

/// Every node that could go in a graph.
pub fn all(editor: Editor<'_>, library: &Library, sheet: &Sheet) -> Result<Vec<Offer>> {
    let catalogue = library.catalogue(editor)?;
    let suits = |one: &&NodeType| match one.id.as_str() {
        INPUT | OUTPUT => sheet.type_id == SUBGRAPH,
        id => id != CALL && !uses_variable(one),
    };
    let mut offers: Vec<Offer> = by_category(&catalogue).into_iter().filter(suits).map(Offer::new).collect();
    offers.sort_by_key(|offer| (offer.choice.group == TESTS) != (sheet.type_id == TEST));
    let mut own = library.all(editor, |type_id| type_id == VARIABLE || type_id == SUBGRAPH);
    let would_loop = |id| sheet.type_id == SUBGRAPH && calls(editor, id, sheet.id);
    own.retain(|&id| !is_part(editor, id) && !would_loop(id));
    own.sort_by_key(|id| !sheet.variables.contains(id));
    offers.extend(own.into_iter().flat_map(|id| about_logic(editor, &catalogue, id)));
    let comment =
        NodeType::new(COMMENT, "Comment").icon("chat-text").help("A titled frame that carries the nodes inside it");
    offers.push(Offer::new(&comment));
    Ok(offers)
}

/// The nodes that could take a wire. Those with a pin of just its kind come before those that would convert it.
pub fn fitting(editor: Editor<'_>, library: &Library, sheet: &Sheet, wire: &Loose) -> Result<Vec<Offer>> {
    let catalogue = library.catalogue(editor)?;
    let (needs_input, held, end) = match wire {
        Loose::From(end) => (true, sheet.output(end), end),
        Loose::To(end) => (false, sheet.input(end), end),
    };
    let Some(held) = held else { return Ok(Vec::new()) };
    let mut offers = all(editor, library, sheet)?;
    let passes_value =
        |one: &NodeType| if needs_input { &one.inputs } else { &one.outputs }.iter().any(|pin| pin.name() == VALUE);
    for node_type in catalogue.nodes().iter().filter(|one| !held.is_flow() && uses_variable(one) && passes_value(one)) {
        let value = editor
            .property(end.node, &end.pin)
            .filter(|_| !needs_input)
            .unwrap_or_else(|| held.property.default.clone());
        let offer = Offer::new(node_type).called(node_type.label.replace("variable", "a new variable"));
        offers.push(Offer { variable: Some((end.pin.to_string(), value)), ..offer });
    }
    let mut ranked = Vec::new();
    for mut offer in offers {
        let kinds = catalogue
            .get(&offer.type_id)
            .and_then(|one| one.inputs.iter().find(|pin| pin.setting && pin.name() == KIND));
        let adapts =
            kinds.is_some_and(|pin| pin.property.choices.iter().any(|kind| kind_setting(held).as_str() == Some(kind)));
        if adapts {
            offer = offer.with(KIND, kind_setting(held));
        }
        if [INPUT, OUTPUT].contains(&offer.type_id.as_str()) {
            offer = offer.with(names::NAME, end.pin.clone());
        }
        let pins = offer.pins(editor, &catalogue, sheet.id);
        let is_free = |pin: &&Pin| {
            pin.name() != VARIABLE_PIN && offer.values.iter().all(|(name, _)| !needs_input || *name != pin.name())
        };
        let takes = |pin: &&Pin| if needs_input { fits(held, pin) } else { fits(pin, held) }.is_ok();
        let mut taking: Vec<&Pin> =
            if needs_input { &pins.inputs } else { &pins.outputs }.iter().filter(is_free).filter(takes).collect();
        let rank = |pin: &Pin| match pin.kind() {
            kind if kind == held.kind() && !adapts => 0,
            kind if kind.is_none() || adapts => 1,
            _ => 2,
        };
        taking.sort_by_key(|pin| rank(pin));
        // Each way into or out of a block is a thing of its own to ask for, such as to open a door or to close it.
        let by_pin = held.is_flow() && taking.len() > 1 && offer.choice.group == BLOCKS;
        for pin in taking.into_iter().take(if by_pin { usize::MAX } else { 1 }) {
            let name = format!("{}: {}", offer.choice.label, label(pin.name()).to_lowercase());
            let offer = Offer { pin: Some(pin.name()), ..offer.clone() };
            // A value is more often wanted from a sum or a variable than from the side of a block.
            let is_aside = !needs_input && !held.is_flow() && pins.outputs.iter().any(Pin::is_flow);
            ranked.push(((rank(pin), is_aside), if by_pin { offer.called(name) } else { offer }));
        }
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    Ok(ranked.into_iter().map(|(_, offer)| offer).collect())
}

/// The nodes that have a use for something that was dragged in, each set up for it.
pub fn about(editor: Editor<'_>, catalogue: &Catalogue, sheet: &Sheet, dropped: &Value) -> Vec<Offer> {
    let id = dropped.to::<Id>();
    if let Some(offers) = id.map(|id| about_logic(editor, catalogue, id)).filter(|offers| !offers.is_empty()) {
        return offers;
    }
    let asset_kind = dropped.as_str().and_then(|asset| editor.asset_kind(asset));
    let takes = |pin: &&Pin| {
        let wanted = &pin.property.asset_kind;
        pin.kind() == Some(dropped.kind()) && (wanted.is_empty() || asset_kind.as_ref() == Some(wanted))
    };
    let (mut offers, mut by_property) = (Vec::new(), Vec::new());
    for node_type in by_category(catalogue).into_iter().filter(|one| one.id != CALL && !uses_variable(one)) {
        let Some(pin) = node_type.inputs.iter().find(takes).filter(|_| id.is_some() || dropped.kind() == Kind::Asset)
        else {
            continue;
        };
        let offer = Offer::new(node_type).with(pin.name(), dropped.clone());
        let Some(object) = id.filter(|_| has_setting(node_type, PROPERTY)).map(|id| editor.object(id)) else {
            // The node that only hands the object on is the plainest thing to want.
            let is_plain = node_type.inputs.len() == 1 && node_type.outputs.iter().map(Pin::name).eq([pin.name()]);
            offers.insert(if is_plain { 0 } else { offers.len() }, offer);
            continue;
        };
        for property in properties_of(object).into_iter().filter(|one| !one.computed || node_type.id != SET_PROPERTY) {
            let (words, name) = (property.label().to_lowercase(), &node_type.label);
            let name =
                if name.contains("property") { name.replace("property", &words) } else { format!("{name}: {words}") };
            let offer = offer.clone().called(name).with(PROPERTY, property.name.as_str());
            let present = object
                .value(&property.name)
                .filter(|_| node_type.inputs.iter().any(|pin| pin.name() == VALUE && pin.carries == Carries::Property));
            by_property.push(present.into_iter().fold(offer, |offer, value| offer.with(VALUE, value)));
        }
    }
    offers.extend(by_property);
    offers.retain(|offer| sheet.type_id == TEST || offer.choice.group != TESTS);
    offers
}
