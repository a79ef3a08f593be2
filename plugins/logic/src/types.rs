//! The types that logic is stored as, other than nodes, and the colours that go with them.

pub use maquette_sdk::pack::names::FOLDED;
use maquette_sdk::pack::{Pin, names::*};
use maquette_sdk::prelude::*;

/// On a comment, its width and height.
pub const SIZE: &str = "size";
/// On a comment.
pub const COLOUR: &str = "colour";
pub const LOGIC: Colour = Colour::hex(0xb48cf0);
pub const EVENTS: &str = "Events";
pub const BLOCKS: &str = "Blocks";
pub const TESTS: &str = "Tests";
pub const SET_PROPERTY: &str = "logic.set_property";
/// The kinds that a variable is offered, and their names for people.
pub const KINDS: [(Kind, &str); 9] = [
    (Kind::Number, "Number"),
    (Kind::Int, "Whole number"),
    (Kind::Bool, "Yes or no"),
    (Kind::Text, "Text"),
    (Kind::Vec3, "Vector"),
    (Kind::Quat, "Rotation"),
    (Kind::Colour, "Colour"),
    (Kind::Object, "Object"),
    (Kind::List, "List"),
];

pub fn is_graph(type_id: &str) -> bool {
    [GRAPH, SUBGRAPH, TEST].contains(&type_id)
}

pub fn kind_colour(kind: Kind) -> Colour {
    Colour::hex(match kind {
        Kind::Bool => 0xf07886,
        Kind::Int => 0x4fd1b5,
        Kind::Number => 0x8fd460,
        Kind::Text | Kind::Asset => 0xe884d8,
        Kind::Vec2 | Kind::Vec3 => 0xf0cc52,
        Kind::Quat => 0xa99cf5,
        Kind::Colour => 0xf5995a,
        Kind::Object => 0x5aa9f0,
        Kind::List | Kind::Map | Kind::Blob => 0xc9a87c,
    })
}

pub fn pin_colour(pin: &Pin) -> Option<Colour> {
    pin.kind().map(kind_colour).or((!pin.is_flow()).then_some(Colour::hex(0x98a1b0)))
}

/// Any category has one, and always the same.
pub fn category_colour(category: &str) -> Colour {
    const OTHERS: [u32; 5] = [0xd97aa6, 0x3fb5b0, 0xc77fd6, 0x8d86ee, 0xc2a548];
    Colour::hex(match category {
        EVENTS => 0xe8555d,
        BLOCKS => 0xe8923a,
        "Flow" => 0x8f9bb0,
        "Objects" => 0x4f9be8,
        "Maths" => 0x62b85a,
        other => OTHERS[(Id::derived(other.as_bytes(), 0).run() % OTHERS.len() as u64) as usize],
    })
}

/// None has a position or visuals, so none shows in a viewport or gets a gizmo.
pub fn register(plugin: &mut Plugin) {
    let mut add = |id, label, icon, properties: Vec<Property>| {
        let added = plugin.object_type(id).label(label).icon(icon).colour(LOGIC).hidden();
        properties.into_iter().for_each(|property| _ = added.property(property));
        if [TEST, COMMENT].contains(&id) {
            added.editor_only();
        }
    };
    add(GRAPH, "Logic graph", "flow-arrow", vec![Property::bool(ENABLED, true).help("Whether it runs")]);
    add(SUBGRAPH, "Subgraph", "package", vec![]);
    let time_limit =
        Property::number(TIME_LIMIT, 30.0).at_least(0.0).unit("s").help("It fails if it has not passed by then");
    add(
        TEST,
        "Level test",
        "test-tube",
        vec![time_limit, Property::int(SEED, 0).help("Decides what random nodes give")],
    );
    let ends = vec![
        Property::object(FROM).tied(),
        Property::text(FROM_PIN, ""),
        Property::object(TO).tied(),
        Property::text(TO_PIN, ""),
    ];
    add(WIRE, "Wire", "bezier-curve", ends);
    add(VARIABLE, "Variable", "brackets-curly", vec![]);
    let frame = [Property::new(AT, DVec2::ZERO), Property::new(SIZE, DVec2::new(320.0, 200.0))].map(Property::hidden);
    add(
        COMMENT,
        "Comment",
        "chat-text",
        [Property::colour(COLOUR, Colour::hex(0x8f9bb0))].into_iter().chain(frame).collect(),
    );
}
