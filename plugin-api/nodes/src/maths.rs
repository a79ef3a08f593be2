//! Numbers.

use maquette_model::Property;
use maquette_pack::NodeType;

use crate::pins::*;

pub fn nodes() -> Vec<NodeType> {
    vec![
        binary(node("add", "Add", "plus", "A plus B."), 0.0, |a, b| a + b),
        binary(node("subtract", "Subtract", "minus", "A minus B."), 0.0, |a, b| a - b),
        binary(node("multiply", "Multiply", "x", "A times B."), 1.0, |a, b| a * b),
        binary(node("divide", "Divide", "divide", "A divided by B. Dividing by zero is a problem."), 1.0, |a, b| a / b),
        binary(
            node("remainder", "Remainder", "percent", "What is left of A after dividing by B. It is never negative."),
            2.0,
            f64::rem_euclid,
        ),
        binary(node("power", "Power", "text-superscript", "A to the power of B."), 2.0, libm::pow),
        binary(node("minimum", "Minimum", "caret-down", "The lesser of A and B."), 0.0, f64::min),
        binary(node("maximum", "Maximum", "caret-up", "The greater of A and B."), 0.0, f64::max),
        unary(node("absolute", "Absolute", "plus-minus", "The number without its sign."), f64::abs),
        unary(node("round", "Round", "approximate-equals", "The nearest whole number."), f64::round),
        unary(node("floor", "Round down", "arrow-line-down", "The whole number at or below it."), f64::floor),
        unary(node("square_root", "Square root", "radical", "The number that gives this one when squared."), f64::sqrt),
        unary(node("sine", "Sine", "wave-sine", "The sine of an angle in degrees."), |a| libm::sin(a.to_radians())),
        unary(node("cosine", "Cosine", "wave-sine", "The cosine of an angle in degrees."), |a| {
            libm::cos(a.to_radians())
        }),
        between(
            node("clamp", "Clamp", "arrows-in-line-horizontal", "The value, held between two others.")
                .input(number("value")),
        )
        .gives(number("result"), |run| Ok(run.number("value").max(run.number("least")).min(run.number("most")))),
        node("mix", "Mix", "sliders-horizontal", "A at 0, B at 1, and in proportion between and beyond.")
            .input(number("a"))
            .input(Property::number("b", 1.0))
            .input(Property::number("amount", 0.5))
            .gives(number("result"), |run| {
                let (a, b) = (run.number("a"), run.number("b"));
                Ok(a + (b - a) * run.number("amount"))
            }),
        between(node(
            "random_number",
            "Random number",
            "dice-five",
            "A new number for each node that reads it, from the run's seed.",
        ))
        .setting(flag("whole").help("Whole numbers only, including both ends"))
        .gives(number("result"), |run| {
            let (least, most, share) = (run.number("least"), run.number("most"), run.random());
            Ok(match run.flag("whole") {
                true => least.ceil() + ((most.floor() - least.ceil() + 1.0).max(1.0) * share).floor(),
                false => least + (most - least) * share,
            })
        }),
        node("time", "Time", "clock", "Seconds played, without pauses.")
            .gives(number("seconds"), |run| Ok(run.about().time)),
    ]
}

fn unary(node: NodeType, work: impl Fn(f64) -> f64 + Copy + Send + Sync + 'static) -> NodeType {
    node.input(number("value")).gives(number("result"), move |run| Ok(work(run.number("value"))))
}

fn binary(node: NodeType, b: f64, work: impl Fn(f64, f64) -> f64 + Copy + Send + Sync + 'static) -> NodeType {
    let node = node.input(number("a")).input(Property::number("b", b));
    node.gives(number("result"), move |run| Ok(work(run.number("a"), run.number("b"))))
}

fn between(node: NodeType) -> NodeType {
    node.input(number("least")).input(Property::number("most", 1.0))
}
