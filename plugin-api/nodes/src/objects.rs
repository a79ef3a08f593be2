//! Objects, their properties, and variables.

use maquette_model::{Id, Kind, Property, Value};
use maquette_pack::{Address, Carries, Message, NodeType, Outcome, Pin, Run, convert, names};

use crate::pins::*;

pub fn nodes() -> Vec<NodeType> {
    vec![
        node("get_property", "Get property", "export", "Any property of any object.")
            .input(subject())
            .setting(property_name())
            .gives(held(), |run| {
                let (object, property) = (run.object("object")?, run.text("property"));
                required(run, object, &property)
            }),
        action("set_property", "Set property", "pencil-simple", "Changes a property that an object has.")
            .input(subject())
            .setting(property_name())
            .input(held())
            .does(|run| {
                let (object, property) = (run.object("object")?, run.text("property"));
                assign(run, object, &property)
            }),
        node("object", "Object", "cube", "An object of the scene.")
            .setting(subject())
            .gives(Property::object("object"), |run| Ok(run.input("object"))),
        node("player", "Player", "person", "The player's object.")
            .gives(Property::object("player"), |run| Ok(reference(run.about().player))),
        node("exists", "Exists", "question", "Whether an object is still in the game.")
            .input(subject())
            .gives(flag("result"), |run| Ok(run.input("object").to().is_some_and(|object| run.exists(object)))),
        node("children", "Children", "tree-structure", "The objects directly inside one, as a list.")
            .input(subject())
            .gives(list("children"), |run| run.object("object").map(|object| Value::list(run.children(object)))),
        node(
            "world_position",
            "World position",
            "crosshair",
            "Where an object is in the scene, whatever it is inside.",
        )
        .input(subject())
        .gives(vector("position"), |run| {
            run.object("object").map(|object| run.world_from_local(Some(object)).translation)
        }),
        action("spawn", "Spawn", "magic-wand", "Copies an object as the scene began with it, and all inside it.")
            .input(Property::object("original").help("Any object, such as an instance of a prefab"))
            .input(Pin::optional("place").help("Where the copy goes. Empty for where the original is"))
            .input(vector("offset").unit("m").help("From that place, in the world"))
            .output(Property::object("copy").help("The object that was made"))
            .does(|run| {
                let offset = run.vector("offset");
                spawn(run, offset).map(drop)
            }),
        action("remove", "Remove", "trash", "Deletes (destroys) an object, once the current flow has finished.")
            .input(subject())
            .does(|run| {
                let object = run.input("object").to().ok_or("its `object` is empty: choose an object")?;
                run.remove(object);
                Ok(())
            }),
        action("push", "Push", "wind", "Gives a body a shove. The game's physics has to apply it.")
            .input(subject())
            .input(vector("impulse").unit("N s"))
            .does(|run| {
                let details = [("object", run.object("object")?.into()), ("impulse", run.input("impulse"))];
                run.emit(names::effect::PUSH, details);
                Ok(())
            }),
        action(
            "send",
            "Send message",
            "paper-plane-tilt",
            "Tells one object, all of a name, or everyone. It arrives at the end of the tick.",
        )
        .input(Pin::optional("object").help("Empty for all of a name, or for everyone"))
        .input(text("message").help("The name that On message listens for"))
        .input(Pin::any("value").help("Anything to send with it"))
        .input(text("named").help("The name of the objects that it is for"))
        .input(text("scene").help("The name of another running scene. Empty for this one"))
        .does(send),
    ]
}

pub fn variables() -> Vec<NodeType> {
    let variable = || Pin::optional("variable");
    vec![
        node("get_variable", "Get variable", "export", "What a variable holds.")
            .input(variable())
            .gives(held(), |run| run.object("variable").and_then(|variable| required(run, variable, names::VALUE))),
        action("set_variable", "Set variable", "pencil-simple", "Changes what a variable holds.")
            .input(variable())
            .input(held())
            .does(|run| run.object("variable").and_then(|variable| assign(run, variable, names::VALUE))),
        action("add_to_variable", "Add to variable", "plus-circle", "Adds to a variable that holds a number.")
            .input(variable())
            .input(Property::number("amount", 1.0))
            .output(number("total").help("What the variable now holds"))
            .does(|run| {
                let variable = run.object("variable")?;
                add_amount(run, variable).map(|total| run.output("total", total))
            }),
    ]
}

fn held() -> Pin {
    Pin::carrying("value", Carries::Property)
}

fn assign(run: &mut Run<'_>, object: Id, property: &str) -> Outcome {
    let value = run.input("value");
    required(run, object, property)?;
    run.set(object, property, value)
}

/// Adds the input `amount` to a variable, and gives the total.
pub fn add_amount(run: &mut Run<'_>, variable: Id) -> Outcome<f64> {
    let before = convert(&required(run, variable, names::VALUE)?, Kind::Number).and_then(|value| value.to::<f64>());
    let total =
        before.ok_or_else(|| format!("{} does not hold a number", run.describe(variable)))? + run.number("amount");
    run.set(variable, names::VALUE, total).map(|()| total)
}

/// Copies the input `original` to the input `place`, and gives it as the output `copy`.
pub fn spawn(run: &mut Run<'_>, offset: maquette_model::glam::DVec3) -> Outcome<Option<Id>> {
    let original = run.input("original").to().ok_or("its `original` is empty: choose an object")?;
    let place = run.optional("place")?.map(|place| run.world_pose(place));
    let copy = run.spawn(original);
    run.output("copy", reference(copy));
    if let Some(copy) = copy.filter(|&copy| run.get(copy, maquette_model::names::POSITION).is_some()) {
        let pose = place.unwrap_or_else(|| run.pose(copy));
        run.place_in_world(copy, pose.position + offset, place.map(|place| place.rotation))?;
    }
    Ok(copy)
}

fn send(run: &mut Run<'_>) -> Outcome {
    let to = match (run.input("object").to(), run.text("named")) {
        (Some(object), _) => Address::Object(object),
        (None, name) if name.is_empty() => Address::Everyone,
        (None, name) => Address::Named(name),
    };
    let (scene, message) = (run.text("scene"), Message::new(&run.text("message"), run.input("value"), to));
    run.send(&scene, message);
    Ok(())
}
