//! A tool's options: declared once, shown in its row, and taken from its command's arguments.

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::rc::Rc;

use maquette_sdk::Command;
use maquette_sdk::prelude::*;

/// An option that is a number.
pub fn number(name: &str, default: f64, range: RangeInclusive<f64>, unit: &str, help: &str) -> Property {
    Property::number(name, default).range(range).unit(unit).help(help)
}

/// Values by name. Clones share them.
#[derive(Clone)]
pub struct Options(Rc<RefCell<Vec<(Property, Value)>>>);

impl Options {
    /// Each at its default. They may be bools, numbers, choices or assets.
    pub fn new(properties: impl IntoIterator<Item = Property>) -> Self {
        Self(Rc::new(RefCell::new(properties.into_iter().map(|one| (one.clone(), one.default)).collect())))
    }

    /// A separate set at its defaults, so that what a script does never depends on the state of a tool.
    pub fn defaults(&self) -> Self {
        Self::new(self.0.borrow().iter().map(|(property, _)| property.clone()))
    }

    /// Their names, for a command that takes them as arguments.
    pub fn names(&self) -> Vec<Text> {
        self.0.borrow().iter().map(|(property, _)| property.name.as_str().into()).collect()
    }

    /// An option's value.
    pub fn get<T: maquette_sdk::model::Argument + Default>(&self, name: &str) -> T {
        let options = self.0.borrow();
        options
            .iter()
            .find(|(one, _)| one.name.as_str() == name)
            .and_then(|(_, value)| T::read(value))
            .unwrap_or_default()
    }

    /// Changes an option to a value of its own kind.
    pub fn set(&self, name: &str, value: impl Into<Value>) {
        if let Some((_, old)) = self.0.borrow_mut().iter_mut().find(|(one, _)| one.name.as_str() == name) {
            *old = value.into();
        }
    }

    /// Takes those that are among the arguments, or none if one is of the wrong kind or out of range.
    pub fn take(&self, arguments: Arguments<'_>) -> Result {
        let given: Vec<_> = self.0.borrow().iter().map(|(one, _)| checked(one, arguments)).collect::<Result<_>>()?;
        for ((_, value), given) in self.0.borrow_mut().iter_mut().zip(given) {
            given.into_iter().for_each(|given| *value = given);
        }
        Ok(())
    }

    /// Adds a command that switches a bool option while `tool` is in hand.
    pub fn switch<'p>(&self, plugin: &'p mut Plugin, tool: &str, name: &'static str, label: &str) -> &'p mut Command {
        let (changed, shown) = (self.clone(), self.clone());
        let switch = move |_: Editor<'_>, _: &Value| {
            changed.set(name, !changed.get::<bool>(name));
            Ok(())
        };
        let state = move |_: Editor<'_>| CommandState { disabled: false, checked: shown.get(name) };
        plugin.command(&format!("{tool}.{name}"), label, switch).for_tool(tool).state(state)
    }

    /// Draws the options with these names, one after another.
    pub fn show(&self, ui: &mut Ui<'_>, names: &[&str]) {
        for (property, value) in self.0.borrow_mut().iter_mut().filter(|(one, _)| names.contains(&one.name.as_str())) {
            let label = property.label();
            let widget = Widget::new(&label).id(property.name.as_str()).tooltip(&property.help);
            if let Value::Bool(on) = value {
                *on ^= ui.button(widget.selected(*on)).clicked();
                continue;
            }
            let width = match value.kind() {
                Kind::Asset => 180.0,
                Kind::Text => 90.0,
                _ => 56.0,
            };
            ui.label(Widget::new(&label).tooltip(&property.help).dim(true));
            ui.value_editor(widget.width(width), property, value);
        }
    }

    /// The same as the rows of a panel.
    pub fn show_fields(&self, ui: &mut Ui<'_>, names: &[&str]) -> Result {
        for (property, value) in self.0.borrow_mut().iter_mut().filter(|(one, _)| names.contains(&one.name.as_str())) {
            let label = property.label();
            ui.field(Widget::new(&label).tooltip(&property.help), |ui| {
                ui.value_editor(&label, property, value);
                Ok(())
            })?;
        }
        Ok(())
    }
}

fn checked(property: &Property, arguments: Arguments<'_>) -> Result<Option<Value>> {
    let (name, (least, most)) = (property.name.as_str(), property.range);
    if let Kind::Int | Kind::Number = property.default.kind()
        && arguments.optional::<f64>(name)?.is_some_and(|number| !(least..=most).contains(&number))
    {
        return Err(Error::new(format!("`{name}` must be from {least} to {most}")));
    }
    Ok(match property.default.kind() {
        Kind::Bool => arguments.optional::<bool>(name)?.map(Value::from),
        Kind::Int => arguments.optional::<i64>(name)?.map(Value::from),
        Kind::Number => arguments.optional::<f64>(name)?.map(Value::from),
        Kind::Asset => arguments.optional::<Text>(name)?.map(Value::asset),
        _ => match arguments.optional::<Text>(name)? {
            Some(text) if !property.choices.is_empty() && !property.choices.contains(&text) => {
                return Err(Error::new(format!("`{name}` must be one of {}", property.choices.join(", "))));
            }
            text => text.map(Value::from),
        },
    })
}
