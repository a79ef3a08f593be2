//! Pins, and the rule for which may be wired together.

use maquette_model::{Kind, Property, Text, Value};

/// What a pin carries.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Carries {
    /// Values of the kind of its default.
    Value,
    /// Flow.
    Flow,
    /// Values of any kind.
    Any,
    /// Values of the kind of a property of the node's first object input: the one that the node's setting `property`
    /// names, or `value` if it has no such setting.
    Property,
    /// What the node's setting `kind` names: `flow`, `any` or a kind of value.
    Chosen,
}

/// An input, a setting or an output. A [`Property`] converts into the pin for its kind.
#[derive(Clone, PartialEq, Debug)]
pub struct Pin {
    /// Its name, help and default.
    pub property: Property,
    /// What may pass through it.
    pub carries: Carries,
    /// It takes no wire.
    pub setting: bool,
    /// An empty object input means no object, rather than the graph's owner.
    pub optional: bool,
    /// On the last output, the name of a setting that repeats it: a whole number gives the pins `name_1` and so on,
    /// and a text gives one for each of its comma-separated items.
    pub repeat: Text,
}

impl From<Property> for Pin {
    fn from(property: Property) -> Self {
        Self { property, carries: Carries::Value, setting: false, optional: false, repeat: Text::default() }
    }
}

impl Pin {
    /// A pin for flow.
    pub fn flow(name: &str) -> Self {
        Self::carrying(name, Carries::Flow)
    }

    /// A pin for values of any kind.
    pub fn any(name: &str) -> Self {
        Self::carrying(name, Carries::Any)
    }

    /// A pin whose kind is not that of a default.
    pub fn carrying(name: &str, carries: Carries) -> Self {
        Self { carries, ..Property::number(name, 0.0).into() }
    }

    /// An object input that means no object while it is empty.
    pub fn optional(name: &str) -> Self {
        Self { optional: true, ..Property::object(name).into() }
    }

    /// Sets the tooltip.
    pub fn help(self, help: &str) -> Self {
        Self { property: self.property.help(help), ..self }
    }

    /// See the field `repeat`.
    pub fn repeated_by(self, setting: &str) -> Self {
        Self { repeat: setting.into(), ..self }
    }

    /// The name that wires use.
    #[inline]
    pub fn name(&self) -> &'static str {
        self.property.name.as_str()
    }

    /// Whether it carries flow.
    pub fn is_flow(&self) -> bool {
        self.carries == Carries::Flow
    }

    /// The one kind of value that it carries, if there is one.
    pub fn kind(&self) -> Option<Kind> {
        (self.carries == Carries::Value).then(|| self.property.default.kind())
    }

    /// The same pin, for what a `kind` setting names.
    pub(crate) fn chosen(mut self, kind: &str) -> Self {
        self.carries = match (kind, Kind::named(kind)) {
            ("flow", _) => Carries::Flow,
            (_, None) => Carries::Any,
            (_, Some(kind)) => {
                self.property.default = kind.blank();
                Carries::Value
            }
        };
        self
    }
}

/// Whether a wire from `output` to `input` fits, or the sentence that says why not.
pub fn fits(output: &Pin, input: &Pin) -> Result<(), String> {
    let (from, to) = (output.property.label(), input.property.label());
    match (output.is_flow(), input.is_flow(), output.kind().zip(input.kind())) {
        _ if input.setting => Err(format!("{to} is a setting, so it takes no wire")),
        (true, false, _) => Err(format!("{from} says when something happens, but {to} needs a value")),
        (false, true, _) => Err(format!("{from} gives a value, but {to} needs flow, which says when to act")),
        (_, _, Some((given, needed))) if convert(&given.blank(), needed).is_none() => {
            Err(format!("{from} gives {}, but {to} needs {}", in_words(given), in_words(needed)))
        }
        _ => Ok(()),
    }
}

/// The value as another kind, where a wire may do that: between numbers, from yes or no to a number, between text
/// and asset, and from anything to text.
pub fn convert(value: &Value, kind: Kind) -> Option<Value> {
    Some(match (value, kind) {
        _ if value.kind() == kind => value.clone(),
        (Value::Int(whole), Kind::Number) => Value::Number(*whole as f64),
        (Value::Number(number), Kind::Int) => Value::Int(number.round() as i64),
        (Value::Bool(yes), Kind::Number) => Value::Number(f64::from(u8::from(*yes))),
        (Value::Bool(yes), Kind::Int) => Value::Int(i64::from(*yes)),
        (Value::Text(text), Kind::Asset) => Value::Asset(text.clone()),
        (Value::Asset(path), Kind::Text) => Value::Text(path.clone()),
        // Players read these, so a score is `3` and a sum is not `0.30000000000000004`.
        (Value::Number(number), Kind::Text) => {
            let tidy = if number.abs() < 1e9 { (number * 1e6).round() / 1e6 + 0.0 } else { *number };
            tidy.to_string().into()
        }
        (_, Kind::Text) => value.to_string().into(),
        _ => return None,
    })
}

/// A kind as a sentence names it.
pub fn in_words(kind: Kind) -> &'static str {
    match kind {
        Kind::Bool => "yes or no",
        Kind::Int => "a whole number",
        Kind::Number => "a number",
        Kind::Text => "text",
        Kind::Vec2 => "a 2D vector",
        Kind::Vec3 => "a vector",
        Kind::Quat => "a rotation",
        Kind::Colour => "a colour",
        Kind::Object => "an object",
        Kind::Asset => "an asset",
        Kind::List => "a list",
        Kind::Map => "a map",
        Kind::Blob => "a blob",
    }
}
