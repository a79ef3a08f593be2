//! Turns user data into properties.

use maquette_sdk::model::limits;
use maquette_sdk::prelude::*;

use super::spelling::{decimal, truth};
use super::tree::is_ours;
use super::{Draft, Reading};
use crate::kept;
use crate::xml::{Element, excerpt};

/// The elements that hold it. Older versions of blender2ogre wrote the second, once for each value.
pub const DATA: [&str; 2] = ["userData", "user_data"];

/// A type's own properties. Those with a kind are beyond what OGRE's elements say, so our own user data restores them.
fn declared(type_id: &str) -> &'static [(&'static str, Option<Kind>)] {
    const ASSET: Option<Kind> = Some(Kind::Asset);
    const COLOUR: Option<Kind> = Some(Kind::Colour);
    const NUMBER: Option<Kind> = Some(Kind::Number);
    const PAIR: Option<Kind> = Some(Kind::Vec2);
    match type_id {
        "core.mesh" => &[
            ("mesh", ASSET),
            ("material", ASSET),
            ("texture", ASSET),
            ("colour", COLOUR),
            ("team", COLOUR),
            ("uv_offset", PAIR),
            ("uv_rotation", NUMBER),
            ("uv_scale", PAIR),
        ],
        "core.light" => &[
            ("kind", None),
            ("colour", None),
            ("intensity", None),
            ("range", None),
            ("inner_angle", None),
            ("outer_angle", None),
            ("shadows", None),
        ],
        "core.camera" => {
            &[("projection", None), ("field_of_view", None), ("height", NUMBER), ("near", None), ("far", None)]
        }
        "core.environment" => &[
            ("ambient_colour", COLOUR),
            ("bounce_colour", COLOUR),
            ("ambient_level", NUMBER),
            ("visibility", NUMBER),
            ("sky_colour", COLOUR),
            ("horizon_colour", COLOUR),
            ("ground_colour", COLOUR),
        ],
        _ => &[],
    }
}

impl Reading<'_> {
    pub(super) fn user_data(&mut self, draft: &mut Draft<'_>, parent: &Element) {
        let ours = is_ours(parent);
        for all in parent.children.iter().filter(|child| DATA.contains(&child.name.as_str())) {
            let entries = if all.get("name").is_some() { std::slice::from_ref(all) } else { &all.children[..] };
            for entry in entries {
                let text = entry.get("data").or(entry.get("value")).unwrap_or(&entry.text);
                let name = entry.get("name").unwrap_or_default();
                if !(ours && restore(draft, name, text)) {
                    let value = self.typed(entry, text);
                    self.custom(draft, entry, name, value);
                }
            }
            // OgreMax writes free text.
            if all.get("name").is_none() && !all.text.is_empty() {
                self.custom(draft, all, "user_data", all.text.as_str().into());
            }
        }
    }

    fn typed(&mut self, entry: &Element, text: &str) -> Value {
        let kind = entry.get("type").unwrap_or_default().to_ascii_lowercase();
        let value = match kind.as_str() {
            "bool" | "boolean" => truth(text).map(Value::Bool),
            "int" | "integer" => text.trim().parse().ok().map(Value::Int),
            "float" | "real" | "double" => decimal(text).map(Value::Number),
            _ => Some(text.into()),
        };
        value.unwrap_or_else(|| {
            self.warn(entry, format!("holds {:?}, which is no {kind}, so it is kept as text", excerpt(text)));
            text.into()
        })
    }

    fn custom(&mut self, draft: &mut Draft<'_>, entry: &Element, name: &str, value: Value) {
        let is_taken = is_reserved(draft, name) || draft.properties.get(name).is_some_and(|held| *held != value);
        let free = if is_taken { format!("user_{name}") } else { name.into() };
        let fits = (1..=limits::NAME_BYTES).contains(&free.len()) && draft.properties.len() + 16 < limits::PROPERTIES;
        if !fits || is_taken && draft.properties.get(&free).is_some() {
            return self.warn(entry, format!("is left out: there is no room for the name {:?}", excerpt(name)));
        }
        if is_taken {
            self.warnings.add(format!(
                "the user data {:?} is called {:?} where its name is taken",
                excerpt(name),
                excerpt(&free)
            ));
        }
        draft.set(&free, value);
    }
}

/// Whether the editor, the object's type or the writer gives a name its own meaning.
fn is_reserved(draft: &Draft<'_>, name: &str) -> bool {
    names::has_meaning(name)
        || declared(draft.type_id).iter().any(|(taken, _)| *taken == name)
        || name.starts_with(kept::PREFIX)
}

/// Deals with user data that Maquette wrote, unless it is an ordinary custom property.
fn restore(draft: &mut Draft<'_>, name: &str, text: &str) -> bool {
    let kind = declared(draft.type_id).iter().find(|(one, _)| *one == name).and_then(|(_, kind)| *kind);
    let numbers: Option<Vec<f64>> = text.split(' ').map(decimal).collect();
    let mesh = draft.properties.get("mesh").and_then(Value::as_str).unwrap_or_default();
    let value = match (name, kind, numbers.as_deref()) {
        (kept::OUR_ID, ..) => return true,
        (kept::OUR_TYPE, ..) => return text == draft.type_id,
        (kept::OUR_NAME, ..) => {
            draft.set(names::NAME, text);
            return true;
        }
        // Someone has since given the entity another mesh.
        ("mesh", Some(_), _) if !mesh.ends_with(kept::OUR_MESH) && !text.ends_with(mesh) => return true,
        (_, Some(Kind::Asset), _) => Value::asset(text),
        (_, Some(Kind::Number), Some(&[number])) => number.into(),
        (_, Some(Kind::Vec2), Some(&[x, y])) => DVec2::new(x, y).into(),
        (_, Some(Kind::Colour), Some(&[r, g, b, a])) => Colour([r, g, b, a]).into(),
        _ => return is_reserved(draft, name),
    };
    draft.set(name, value);
    true
}
