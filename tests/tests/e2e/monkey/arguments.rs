//! Finding a command's arguments. No registry lists them, so the monkey guesses, and learns from each refusal.

use std::collections::BTreeMap;

use maquette_host::{Asks, Command};
use maquette_model::glam::DVec2;
use maquette_model::{Property, Text, Value};

use super::episode::Monkey;

pub type Arguments = BTreeMap<Text, Value>;

const UNBOUNDED: (f64, f64) = (f64::MIN, f64::MAX);
/// It is kept small, since asking for years of play is no fault of the editor's.
const TICKS: &str = "ticks";
/// Optional ones, which no refusal would ask for.
const COMMON: [&str; 12] =
    ["id", "ids", "name", "on", "asset", "properties", "type", "value", "seed", "copy", "texture", TICKS];
/// How a command that knows its arguments goes on to list them.
const LISTING: &str = "; there are ";

/// The words in backticks or double quotes that could be an argument's name.
fn names_in(refusal: &str) -> Vec<&str> {
    let is_name = |word: &&str| !word.is_empty() && word.chars().all(|one| one.is_ascii_lowercase() || one == '_');
    let quoted = refusal.split("argument \"").skip(1).filter_map(|rest| rest.split('"').next());
    refusal.split('`').skip(1).step_by(2).chain(quoted).filter(is_name).collect()
}

impl Monkey {
    pub fn first_guess(&self, command: &Command) -> Arguments {
        let guesses = command.needs_arguments || self.dice.chance(0.3);
        let common = COMMON.into_iter().filter(|_| guesses && self.dice.chance(0.4));
        let names = common.chain(command.asks.map(|_| "path")).chain(command.asks_name.then_some("name"));
        names.map(|name| (name.into(), self.by_name(command, name))).collect()
    }

    /// Changes the arguments to suit a refusal. False if that is not about them.
    pub fn take_advice(&self, command: &Command, arguments: &mut Arguments, refusal: &str) -> bool {
        if refusal.ends_with("the command takes none") {
            arguments.clear();
            return true;
        }
        if let Some((_, known)) = refusal.split_once(LISTING) {
            let some = known.split(", ").filter(|_| self.dice.chance(0.2));
            *arguments = some.map(|name| (name.into(), self.by_name(command, name))).collect();
            return true;
        }
        let names = names_in(refusal);
        let wanted = refusal.split_once("must be ").map(|(_, wanted)| wanted.split(", and ").next().unwrap_or(wanted));
        if names.len() > 1 && refusal.contains("one of `") {
            arguments.retain(|name, _| !names.contains(&name.as_str()));
            let name = self.dice.one_of(&names);
            arguments.insert(name.into(), self.by_name(command, name));
            return true;
        }
        for &name in &names {
            let value = wanted.and_then(|wanted| self.by_description(command, name, wanted));
            arguments.insert(name.into(), value.unwrap_or_else(|| self.by_name(command, name)));
        }
        !names.is_empty()
    }

    /// The same with some of their numbers changed.
    pub fn varied(&self, arguments: &Arguments) -> Arguments {
        let vary = |(name, value): (&Text, &Value)| {
            let mut other = |leaf: &Value| {
                let is_number = matches!(leaf, Value::Int(_)) || leaf.floats().1 > 0;
                (is_number && name != TICKS && self.dice.chance(0.5))
                    .then(|| self.value(&Property::new(name, leaf.clone()), None))
            };
            (name.clone(), value.replace_leaves(&mut other).unwrap_or_else(|| value.clone()))
        };
        arguments.iter().map(vary).collect()
    }

    fn by_description(&self, command: &Command, name: &str, wanted: &str) -> Option<Value> {
        let numbers: Vec<f64> = wanted.split([' ', ',']).filter_map(|word| word.parse().ok()).collect();
        let cell = || Value::list([(); 2].map(|()| self.whole(2, UNBOUNDED)));
        let after = |start| wanted.strip_prefix(start);
        Some(if let Some(item) = after("a list, each item ") {
            Value::list((0..1 + self.dice.below(4)).filter_map(|_| self.by_description(command, name, item)))
        } else if let Some(choices) = after("one of ") {
            self.dice.any(choices.split(", "))?.split(' ').next()?.into()
        } else if let (Some(_), &[least, most, ..]) = (after("from "), &numbers[..]) {
            self.number(least, (least, most.max(least))).round().into()
        } else {
            match wanted {
                "true or false" => self.dice.chance(0.5).into(),
                "text" => {
                    let likely = self.by_name(command, name.trim_end_matches('s'));
                    likely.as_str().map_or_else(|| self.text().into(), Value::from)
                }
                _ if wanted.contains("three numbers") => self.point().into(),
                _ if wanted.starts_with("two ") => cell(),
                _ if wanted.starts_with("a whole number") => self.whole(1, UNBOUNDED).into(),
                _ if wanted.starts_with("a number") => self.number(1.0, UNBOUNDED).into(),
                _ if wanted.contains("object") => self.reference(name),
                _ => self.dice.any(wanted.split('"').skip(1).step_by(2))?.into(),
            }
        })
    }

    fn by_name(&self, command: &Command, name: &str) -> Value {
        let selected = self.host.selection().pop();
        let subject = selected.and_then(|id| self.host.type_of(self.host.document().world().record(id)?));
        let any_property = || subject.as_ref().and_then(|subject| self.dice.any(&subject.properties));
        let files = command.id.starts_with("asset.");
        match name {
            "id" => selected.map_or_else(|| self.reference(name), Value::from),
            "ids" | "targets" => Value::list([self.reference(name), self.reference(name)]),
            "layer" | "map" | "tileset" | "terrain_set" | "parent" | "graph" => self.reference(name),
            "name" | "key" => self.text().into(),
            "on" | "copy" | "erase" => self.dice.chance(0.7).into(),
            "asset" => self.asset(self.dice.one_of(&["", "model", "material"])).into(),
            "material" | "texture" => self.asset(name).into(),
            "assets" => Value::list([self.asset("model")]),
            "from" if files => self.asset("").into(),
            "to" if files => self.path(Some(Asks::NewFile)),
            "path" => self.path(command.asks),
            "type" => self.dice.any(self.host.types()).unwrap().id.as_str().into(),
            "property" => any_property().map_or_else(|| self.text().into(), |one| one.name.as_str().into()),
            "properties" => {
                let made = self.host.types().into_iter().find(|one| command.id.ends_with(one.id.as_str()));
                let some = made.iter().flat_map(|made| &made.properties).filter(|_| self.dice.chance(0.3));
                Value::map(some.map(|property: &Property| (property.name.as_str(), self.value(property, None))))
            }
            "value" => self.any_value(),
            TICKS => (self.dice.below(5) as i64).into(),
            "from" | "to" | "point" | "move" | "scale" => self.point().into(),
            "at" => DVec2::new(2.0, 3.0).into(),
            _ => self.whole(1, UNBOUNDED).into(),
        }
    }

    fn path(&self, asks: Option<Asks>) -> Value {
        let folder = self.sandbox.path(self.dice.one_of(&["", "art", "textures", "more", "more/deeper"]));
        let path = match asks.unwrap_or_else(|| self.dice.one_of(&[Asks::File, Asks::NewFile, Asks::Folder])) {
            Asks::File => return self.asset("").into(),
            Asks::NewFile => {
                let format = self.dice.any(self.host.formats()).unwrap();
                let ending = self.dice.one_of(&[format.endings[0].as_str(), ".mq.json", ".png", ".raw"]).to_owned();
                folder.join(format!("new{}{ending}", self.dice.below(3)))
            }
            _ => folder,
        };
        path.to_string_lossy().as_ref().into()
    }
}
