//! A small map to play, drawn in letters. A cell is a metre, and the top left is the origin.

use maquette_host::{Host, Level as Severity, PlayOptions};
use maquette_model::glam::{DVec2, DVec3, IVec2, dvec2};
use maquette_model::{Id, Space, Value};
use maquette_tests::Sandbox;
use maquette_tiles::{Cell, Cells, Obstruction, schema};

pub const TOP_DOWN: &str = "flat.top_down";
pub const SIDE_VIEW: &str = "flat.side_view";

pub struct Level {
    pub host: Host,
    pub sandbox: Sandbox,
    pub map: Id,
    pub walls: Id,
    pub zones: Id,
    pub player: Id,
    pub graph: Id,
}

/// A point as columns and rows, so that Y runs down as the letters do.
pub fn at(x: f64, y: f64) -> Value {
    DVec3::new(x, -y, 0.0).into()
}

pub fn pair(x: f64, y: f64) -> Value {
    dvec2(x, y).into()
}

impl Level {
    /// `#` is solid, `=` one-way, `/` and `\` slopes, `,` and `'` a gentle slope, a digit a zone, and `@` the player.
    pub fn new(character: &str, letters: &str) -> Self {
        let rows: Vec<&str> = letters.split_whitespace().collect();
        let placed =
            (0..).zip(&rows).flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, one)| (IVec2::new(x, y), one)));
        let cells = |cell: fn(char) -> Option<Cell>| {
            placed.clone().filter_map(|(at, one)| Some((at, cell(one)?))).collect::<Cells>().to_value()
        };
        let obstruction = |letter| match letter {
            '#' => Some(Obstruction::Solid.cell()),
            '=' => Some(Obstruction::OneWay.cell()),
            '/' => Some(Obstruction::Slope.cell()),
            '\\' => Some(Obstruction::Slope.cell().with_flags(Cell::FLIP_X)),
            ',' => Some(Obstruction::SlopeLow.cell()),
            '\'' => Some(Obstruction::SlopeHigh.cell()),
            _ => None,
        };
        let sandbox = Sandbox::default();
        let host = sandbox.host();
        host.open(&sandbox.write("level.mq.json", r#"{"format": "maquette-scene", "version": 1, "objects": []}"#))
            .unwrap();
        let map = host.create(schema::MAP, None, &[("size", pair(rows[0].len() as f64, rows.len() as f64))]).unwrap();
        let layer = |type_id, cells| {
            host.create(type_id, Some(map), &[("name", "Layer".into()), (schema::CELLS, cells)]).unwrap()
        };
        let walls = layer(schema::OBSTRUCTIONS, cells(obstruction));
        let zones = layer(schema::ZONES, cells(|letter| letter.to_digit(10).map(Cell::number)));
        let start = placed.clone().find(|(_, letter)| *letter == '@').unwrap().0.as_dvec2();
        let feet = start + dvec2(0.5, if character == SIDE_VIEW { 1.0 } else { 0.75 });
        let player = host.create(character, None, &[("position", at(feet.x, feet.y))]).unwrap();
        let graph = host.create("logic.graph", None, &[]).unwrap();
        Self { host, sandbox, map, walls, zones, player, graph }
    }

    pub fn add(&self, type_id: &str, parent: Id, properties: &[(&str, Value)]) -> Id {
        self.host.create(type_id, Some(parent), properties).unwrap()
    }

    /// A rectangle in the map, by its top left and size in cells, with a collider of some kind.
    pub fn rectangle(&self, [x, y, width, height]: [f64; 4], kind: &str) -> Id {
        let properties =
            [("position", at(x, y)), ("size", pair(width * 16.0, height * 16.0)), ("flat.collider/kind", kind.into())];
        self.add(schema::SHAPE, self.map, &properties)
    }

    pub fn node(&self, type_id: &str, properties: &[(&str, Value)]) -> Id {
        self.add(type_id, self.graph, properties)
    }

    pub fn wire(&self, from: Id, from_pin: &str, to: Id, to_pin: &str) {
        self.node(
            "logic.wire",
            &[("from", from.into()), ("from_pin", from_pin.into()), ("to", to.into()), ("to_pin", to_pin.into())],
        );
    }

    /// A variable that counts an event of an object.
    pub fn count(&self, event: &str, object: Id) -> Id {
        let variable = self.node("logic.variable", &[("value", Value::Int(0))]);
        let add = self.node("logic.add_to_variable", &[("variable", variable.into())]);
        self.wire(self.node(event, &[("object", object.into())]), "then", add, "in");
        variable
    }

    /// Has logic carry an object once from where it is, at 2 m/s.
    pub fn carry(&self, object: Id, from: [f64; 2], to: [f64; 2]) {
        let path = self.add("core.group", self.map, &[]);
        for [x, y] in [from, to] {
            self.add("core.group", path, &[("position", at(x, y))]);
        }
        self.node("logic.mover", &[("object", object.into()), ("path", path.into()), ("mode", "once".into())]);
    }

    pub fn set(&self, id: Id, name: &str, value: impl Into<Value>) {
        self.host.set(&[id], name, Some(value.into()), Space::Local).unwrap();
    }

    pub fn get<T: for<'a> TryFrom<&'a Value>>(&self, id: Id, name: &str) -> T {
        self.host.get(id, name, Space::Local).unwrap().unwrap().to().unwrap()
    }

    pub fn play(&self) -> &Self {
        self.host.start_play(PlayOptions::default()).unwrap();
        self.hold("", 2);
        self
    }

    /// Runs some ticks with only these keys down, and gives where the feet were after each.
    pub fn hold(&self, keys: &str, ticks: usize) -> Vec<DVec2> {
        keys.split_whitespace().for_each(|key| self.host.press_in_play(key, true));
        let path = (0..ticks).map(|_| self.host.tick_play().map(|()| self.feet()).unwrap()).collect();
        keys.split_whitespace().for_each(|key| self.host.press_in_play(key, false));
        self.host.tick_play().unwrap();
        path
    }

    /// As columns and rows.
    pub fn feet(&self) -> DVec2 {
        self.get::<DVec3>(self.player, "position").truncate() * dvec2(1.0, -1.0)
    }

    #[track_caller]
    pub fn assert_feet(&self, x: f64, y: f64) {
        assert!(self.feet().abs_diff_eq(dvec2(x, y), 1e-4), "the feet are at {}, not at [{x}, {y}]", self.feet());
    }

    pub fn complaints(&self) -> Vec<String> {
        let messages = self.host.console().take().into_iter();
        messages.filter(|message| message.level != Severity::Info).map(|message| message.text).collect()
    }
}
