//! Comparisons, yes and no, and text.

use maquette_model::{Kind, Property, Text, Value};
use maquette_pack::{NodeType, Pin, Run, convert};

use crate::pins::*;

const TESTS: [&str; 6] = ["=", "!=", "<", "<=", ">", ">="];

/// The setting that says how to compare.
pub fn test() -> Property {
    Property::choice("test", &TESTS).help("Only numbers have an order")
}

pub fn tolerance() -> Property {
    Property::number("tolerance", 0.001).at_least(0.0).help("Numbers that are this near count as equal")
}

/// Whether `a` and `b` pass one of the [`test`]s. Only numbers have an order.
pub fn holds(a: &Value, test: &str, b: &Value, tolerance: f64) -> bool {
    let number = |value| convert(value, Kind::Number)?.to::<f64>();
    match number(a).zip(number(b)) {
        Some((a, b)) => numbers_hold(a, test, b, tolerance),
        None if same(a, b, tolerance) => test == "=",
        None => test == "!=",
    }
}

fn numbers_hold(a: f64, test: &str, b: f64, tolerance: f64) -> bool {
    let is_same = (a - b).abs() <= tolerance;
    match test {
        "!=" => !is_same,
        "<" => a < b && !is_same,
        "<=" => a < b || is_same,
        ">" => a > b && !is_same,
        ">=" => a > b || is_same,
        _ => is_same,
    }
}

/// Whether [`holds`] could ever say anything but that they differ.
pub fn comparable(a: &Value, test: &str, b: &Value) -> bool {
    let both = |kind| convert(a, kind).is_some() && convert(b, kind).is_some();
    both(Kind::Number) || (["=", "!="].contains(&test) && (both(a.kind()) || both(b.kind())))
}

fn same(a: &Value, b: &Value, tolerance: f64) -> bool {
    let near = |a: [f64; 4], b: [f64; 4]| a.iter().zip(b).all(|(a, b)| (a - b).abs() <= tolerance);
    let both = |kind| convert(a, kind).zip(convert(b, kind));
    match (a, b) {
        (Value::Text(_), _) | (_, Value::Text(_)) => both(Kind::Text).is_some_and(|(a, b)| a == b),
        (Value::Quat(a), Value::Quat(b)) => near(a.to_array(), b.to_array()) || near(a.to_array(), (-*b).to_array()),
        _ if a.kind() == b.kind() && a.floats().1 > 0 => near(a.floats().0, b.floats().0),
        _ => both(Kind::Number).map_or(a == b, |(a, b)| near(a.floats().0, b.floats().0)),
    }
}

pub fn nodes() -> Vec<NodeType> {
    let pair = |node: NodeType| node.input(flag("a")).input(flag("b"));
    vec![
        node("compare", "Compare", "greater-than-or-equal", "Whether two numbers pass a test.")
            .input(number("a"))
            .setting(test())
            .input(number("b"))
            .input(tolerance())
            .gives(flag("result"), |run| {
                Ok(numbers_hold(run.number("a"), &run.text("test"), run.number("b"), run.number("tolerance")))
            }),
        node("equal", "Equal", "equals", "Whether two values of any kind are the same.")
            .input(Pin::any("a"))
            .input(Pin::any("b"))
            .gives(flag("result"), |run| Ok(same(&run.input("a"), &run.input("b"), 1e-9))),
        pair(node("and", "And", "intersect", "Whether both are so."))
            .gives(flag("result"), |run| Ok(run.flag("a") && run.flag("b"))),
        pair(node("or", "Or", "unite", "Whether either is so."))
            .gives(flag("result"), |run| Ok(run.flag("a") || run.flag("b"))),
        node("not", "Not", "prohibit", "The opposite.")
            .input(flag("value"))
            .gives(flag("result"), |run| Ok(!run.flag("value"))),
        node(
            "select",
            "Select",
            "git-merge",
            "One value if the condition holds, and the other if not. Both are computed.",
        )
        .input(flag("condition"))
        .input(Pin::any("yes"))
        .input(Pin::any("no"))
        .gives(Pin::any("result"), |run| Ok(if run.flag("condition") { run.input("yes") } else { run.input("no") })),
    ]
}

pub fn text() -> Vec<NodeType> {
    use crate::pins::text;
    vec![
        node("join", "Join text", "text-aa", "A followed by B. Any value can be wired in as text.")
            .input(text("a"))
            .input(text("b"))
            .gives(text("result"), |run| Ok([run.text("a"), run.text("b")].concat())),
        node("format", "Fill in text", "brackets-curly", "The pattern, with values in place of {a}, {b} and {c}.")
            .input(Property::text("pattern", "{a} of {b}"))
            .input(text("a"))
            .input(text("b"))
            .input(text("c"))
            .gives(text("result"), |run| Ok(fill_in(run))),
        node("text_length", "Text length", "ruler", "How many characters there are.")
            .input(text("text"))
            .gives(Property::int("result", 0), |run| Ok(run.text("text").chars().count() as i64)),
        node("contains", "Text contains", "magnifying-glass", "Whether the part is in the text.")
            .input(text("text"))
            .input(text("part"))
            .gives(flag("result"), |run| Ok(run.text("text").contains(&*run.text("part")))),
    ]
}

/// In one pass, so that braces in a value stay as they are.
fn fill_in(run: &mut Run<'_>) -> String {
    let pattern: Text = run.text("pattern");
    let mut pieces = pattern.split('{');
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.split_once('}') {
            Some((name @ ("a" | "b" | "c"), rest)) => filled.extend([&*run.text(name), rest]),
            _ => filled.extend(["{", piece]),
        }
    }
    filled
}
