//! An element's tie to a property of another object.

use maquette_sdk::prelude::*;

pub fn properties() -> [Property; 2] {
    [
        Property::object("source").help("The object or variable whose value it shows"),
        Property::text("property", "value").help("Which of that object's properties"),
    ]
}

pub fn value(element: Object<'_>) -> Option<Value> {
    element.editor().object(element.get("source")?).value(&element.text("property"))
}

pub fn number(element: Object<'_>) -> Option<f64> {
    match value(element)? {
        Value::Int(whole) => Some(whole as f64),
        Value::Bool(yes) => Some(yes.into()),
        other => other.to(),
    }
}

/// The element's `text`, with the value in place of each `{}`.
pub fn text(element: Object<'_>) -> Text {
    let spelled = match value(element) {
        Some(Value::Number(number)) => {
            format!("{number:.*}", element.get::<i64>("decimals").unwrap_or(0).clamp(0, 9) as usize)
        }
        Some(Value::Text(text)) => text.into(),
        Some(other) => other.to_string(),
        None => "-".into(),
    };
    element.text("text").replace("{}", &spelled).into()
}

/// A source that lacks the property would show nothing, with no hint of why.
pub fn check(element: Object<'_>) -> Result {
    let (editor, name) = (element.editor(), element.text("property"));
    match element.get::<Id>("source").map(|id| editor.object(id)).filter(|source| source.info().is_some()) {
        Some(source) if source.value(&name).is_none() => editor.report(
            Level::Warning,
            Some(element.id()),
            format!("its source, {:?}, has no {name:?}", source.name()),
        ),
        _ => Ok(()),
    }
}
