//! Values of each kind: mostly ones that a designer might choose, and sometimes extreme ones.
//!
//! Any text may be taken for a path, so none starts with `/` or has `..` in it: the monkey stays in its sandbox.

use std::sync::Arc;

use maquette_model::glam::{DQuat, DVec2, DVec3};
use maquette_model::{Blob, Colour, Id, Kind, Property, Text, Value};

use super::episode::Monkey;

const EXTREME_NUMBERS: [f64; 14] =
    [0.0, -0.0, -1.0, 1e-9, 1e-300, 5e-324, 1e4, 1e6, 3e9, 1e19, 1e39, 1e300, f64::MAX, f64::NAN];
const EXTREME_WHOLES: [i64; 10] = [0, -1, 255, 256, 65_536, 1 << 31, (1 << 31) - 1, 1 << 32, i64::MAX, i64::MIN];
const WORDS: [&str; 8] = ["gate", "Gate 2", "a, b", "position", "number", "E", "idle", "player"];
const ODD_TEXTS: [&str; 12] =
    ["", " ", "a/b", "é漢🙂", "<&\"'>]]>", "two\r\nlines\t", "\0\u{1b}", "{x} {", "#", "+", "-1e999", "\u{feff}"];
const ODD_ASSETS: [&str; 6] = ["", "missing.glb", "missing.png", "builtin:nothing", "maquette.toml", "a.mq.json#x"];

impl Monkey {
    pub fn is_wild(&self) -> bool {
        self.dice.chance(self.wildness)
    }

    /// Near `usual`, unless it is wild.
    pub fn number(&self, usual: f64, (least, most): (f64, f64)) -> f64 {
        if self.is_wild() {
            let extreme = self.dice.one_of(&EXTREME_NUMBERS) * self.dice.one_of(&[1.0, 1.0, -1.0]);
            return if self.dice.chance(0.9) { extreme.clamp(least, most) } else { extreme };
        }
        let number = match self.dice.below(3) {
            0 => usual * self.dice.between(0.25, 2.0),
            1 => self.dice.between(-6.0, 10.0).round(),
            _ => self.dice.between(least.max(-6.0), most.min(10.0)),
        };
        number.clamp(least, most)
    }

    pub fn whole(&self, usual: i64, (least, most): (f64, f64)) -> i64 {
        let whole = match self.dice.below(2) {
            _ if self.is_wild() => self.dice.one_of(&EXTREME_WHOLES),
            0 => usual.saturating_add(self.dice.below(5) as i64 - 2),
            _ => self.dice.below(8) as i64,
        };
        whole.clamp(least as i64, most as i64)
    }

    pub fn point(&self) -> DVec3 {
        DVec3::from_array([(); 3].map(|()| self.number(1.0, (f64::MIN, f64::MAX))))
    }

    pub fn text(&self) -> Text {
        match self.dice.below(20) {
            0 if self.is_wild() => "long ".repeat(400).into(),
            _ if self.is_wild() => self.dice.one_of(&ODD_TEXTS).into(),
            _ => self.dice.one_of(&WORDS).into(),
        }
    }

    /// Of a kind, or of any for `""`.
    pub fn asset(&self, kind: &str) -> Text {
        let known = self.host.assets_of_kind(if self.is_wild() { "" } else { kind });
        let known = self.dice.any_evenly(known.iter(), |asset| self.host.asset_kind(asset)).filter(|_| !self.is_wild());
        known.cloned().unwrap_or_else(|| self.dice.one_of(&ODD_ASSETS).into())
    }

    /// Often to an object whose type is called what the reference is, such as a `tiles.tileset` for `tileset`.
    pub fn reference(&self, name: &str) -> Value {
        let namesake = self.object_where(|type_id| type_id.ends_with(name)).filter(|_| self.dice.chance(0.9));
        match self.dice.below(2) {
            0 if self.is_wild() => Id::derived(b"nobody", 1).into(),
            1 if self.is_wild() => Value::Object(None),
            _ => namesake.or_else(|| self.object()).map_or(Value::Object(None), Value::from),
        }
    }

    pub fn any_value(&self) -> Value {
        self.value(&Property::new("anything", self.dice.one_of(&Kind::ALL).blank()), None)
    }

    /// One for a property, which holds `now`.
    pub fn value(&self, property: &Property, now: Option<&Value>) -> Value {
        let number = |usual: f64| self.number(usual, property.range);
        let like = |item: &Value| self.value(&Property::new(&property.name, item.clone()), None);
        match now.filter(|_| self.dice.chance(0.8)).unwrap_or(&property.default) {
            Value::Bool(_) => self.dice.chance(0.5).into(),
            Value::Int(usual) => self.whole(*usual, property.range).into(),
            Value::Number(usual) => number(*usual).into(),
            Value::Text(_) => self.dice.any(&property.choices).cloned().unwrap_or_else(|| self.text()).into(),
            Value::Vec2(usual) => DVec2::from_array(usual.to_array().map(number)).into(),
            Value::Vec3(usual) => DVec3::from_array(usual.to_array().map(number)).into(),
            Value::Quat(usual) if self.is_wild() => DQuat::from_array(usual.to_array().map(number)).into(),
            Value::Quat(_) => {
                DQuat::from_scaled_axis(DVec3::from_array([(); 3].map(|()| self.dice.between(-2.0, 2.0)))).into()
            }
            Value::Colour(usual) if self.is_wild() => Colour(usual.0.map(number)).into(),
            Value::Colour(_) => Colour([(); 4].map(|()| self.dice.between(0.0, 1.0))).into(),
            Value::Object(_) => self.reference(&property.name),
            Value::Asset(_) => Value::asset(self.asset(&property.asset_kind)),
            Value::List(items) => {
                let (mut items, at) = (items.to_vec(), self.dice.below(items.len()));
                match (self.dice.below(4), items.get(at).cloned()) {
                    (_, None) => items.push(self.any_value()),
                    (0, _) if self.is_wild() => items.truncate(self.dice.below(2)),
                    (0, _) => drop(items.remove(at)),
                    (1, Some(item)) => items.insert(at, item),
                    (_, Some(item)) => items[at] = if self.is_wild() { self.any_value() } else { like(&item) },
                }
                Value::list(items)
            }
            Value::Map(entries) => {
                let old = self.dice.any(entries.iter()).map(|(name, item)| (name.clone(), like(item)));
                let new = old.unwrap_or_else(|| (self.text(), self.any_value()));
                Value::map((**entries).clone().into_iter().chain([new]))
            }
            Value::Blob(blob) => Value::Blob(Arc::new(self.blob(blob))),
        }
    }

    /// With one chunk changed, as a bad merge or a script might leave it.
    fn blob(&self, old: &Blob) -> Blob {
        let (mut blob, size) = (old.clone(), old.element_size as usize);
        let chunk = self.dice.any(old.chunks.iter()).map(|(key, bytes)| (*key, bytes.to_vec()));
        let (mut key, mut bytes) = chunk.unwrap_or(([0; 3], vec![1; size * 4]));
        match self.dice.below(4) {
            0 => bytes.truncate(self.dice.below(bytes.len() / size) * size),
            1 => key[self.dice.below(3)] = self.whole(0, (i32::MIN.into(), i32::MAX.into())) as i32,
            _ => bytes.iter_mut().skip(self.dice.below(64)).take(8).for_each(|byte| *byte = self.dice.below(256) as u8),
        }
        blob.chunks.insert(key, bytes.into());
        blob
    }
}
