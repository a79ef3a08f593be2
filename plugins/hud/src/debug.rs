//! Debug shapes that logic puts on any object, which then follow it.

use maquette_sdk::pack::{NodeType, Pin};
use maquette_sdk::play::{DebugShape, System};
use maquette_sdk::prelude::*;

/// Any actor may emit it too, with the node's inputs as its details.
const EFFECT: &str = "debug_shape";
const SHAPES: [&str; 5] = ["cylinder", "circle", "box", "label", "none"];

pub fn register(plugin: &mut Plugin) {
    plugin.node(
        NodeType::new("hud.debug_shape", "Show a debug shape")
            .category("Game")
            .icon("bounding-box")
            .help("Draws a shape or a label on an object, until this node gives that object another.")
            .input(Pin::flow("show"))
            .input(Property::object("object"))
            .input(Property::choice("shape", &SHAPES))
            .input(Property::vec3("size", DVec3::new(1.0, 2.0, 1.0)).help("A label is at this height"))
            .input(Property::text("text", "").help("For a label"))
            .input(Property::colour("colour", Colour::hex(0xffe066)))
            .output(Pin::flow("then"))
            .run(|run, _| {
                let object = run.object("object")?;
                let [shape, size, text, colour] =
                    ["shape", "size", "text", "colour"].map(|name| (name, run.input(name)));
                run.emit(EFFECT, [("object", object.into()), shape, size, text, colour]);
                run.fire("then");
                Ok(())
            }),
    );
    plugin.system("hud.debug_shapes", Shapes::default());
}

struct Shown {
    node: Option<Id>,
    object: Id,
    lift: f64,
    shape: DebugShape,
    colour: Colour,
}

#[derive(Default)]
struct Shapes(Vec<Shown>);

impl System for Shapes {
    fn effect(&mut self, _: Editor<'_>, name: &str, details: &Value, node: Option<Id>) -> Result {
        let Some(object) = details.entry("object").and_then(Value::to).filter(|_| name == EFFECT) else {
            return Ok(());
        };
        self.0.retain(|shown| (shown.node, shown.object) != (node, object));
        let text = |name| details.entry(name).and_then(Value::as_str).unwrap_or_default();
        let size = details.entry("size").and_then(Value::to).unwrap_or(DVec3::ONE);
        let (shape, lift) = match text("shape") {
            "cylinder" => (DebugShape::Cylinder { radius: size.x / 2.0, height: size.y }, 0.0),
            "circle" => (DebugShape::Circle { radius: size.x / 2.0 }, 0.0),
            "box" => (DebugShape::Box { size }, 0.0),
            "label" => (DebugShape::Label(text("text").into()), size.y),
            _ => return Ok(()),
        };
        let colour = details.entry("colour").and_then(Value::to).unwrap_or(Colour::WHITE);
        self.0.push(Shown { node, object, lift, shape, colour });
        Ok(())
    }

    fn draw(&mut self, editor: Editor<'_>) -> Result {
        self.0.retain(|shown| editor.object(shown.object).info().is_some());
        self.0.iter().try_for_each(|shown| {
            let at = editor.object(shown.object).pose(Space::World).position + DVec3::Y * shown.lift;
            editor.show_debug_shape(at, &shown.shape, shown.colour)
        })
    }

    fn stop(&mut self) {
        self.0.clear();
    }
}
