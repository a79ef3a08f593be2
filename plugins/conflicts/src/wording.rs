//! Conflicts as a designer reads them.

use maquette_sdk::model::conflict::{Conflict, Side};
use maquette_sdk::model::glam::EulerRot;
use maquette_sdk::model::prefab;
use maquette_sdk::prelude::*;

pub fn of<T>(side: Side, ours: T, theirs: T) -> T {
    if side == Side::Ours { ours } else { theirs }
}

pub fn name(object: Object<'_>) -> String {
    match (object.name(), object.info()) {
        (_, None) => format!("the deleted object {}", object.id()),
        (name, Some(info)) if name.is_empty() => info.type_label.into(),
        (name, _) => name.into(),
    }
}

/// What the two sides disagree on.
pub fn subject(object: Object<'_>, conflict: &Conflict) -> String {
    match conflict {
        Conflict::Property { name: key, .. } => match prefab::overridden(key) {
            Some((path, property)) => {
                let part = name(object.editor().object(object.id().part(path.target())));
                format!("{} of {part}", if property == prefab::REMOVED { "removal" } else { property })
            }
            None => key.to_string(),
        },
        Conflict::Parent { .. } => "parent".into(),
        Conflict::Type { .. } => "type".into(),
        Conflict::Deleted { .. } => "deletion".into(),
    }
}

/// What one side has. `name` names an object.
pub fn side(conflict: &Conflict, side: Side, name: impl Fn(Id) -> String) -> String {
    match conflict {
        Conflict::Property { ours, theirs, .. } => match of(side, ours, theirs) {
            None => "not set".into(),
            Some(Value::Object(Some(path))) => name(path.object()),
            Some(Value::Quat(rotation)) => {
                let (y, x, z) = rotation.normalize().to_euler(EulerRot::YXZ);
                let [x, y, z] = [x, y, z].map(|angle| (angle.to_degrees() * 1e3).round() / 1e3 + 0.0);
                format!("[{x}°, {y}°, {z}°]")
            }
            Some(Value::Colour(colour)) => {
                let channels = &colour.0[..if colour.0[3] == 1.0 { 3 } else { 4 }];
                channels.iter().fold("#".into(), |hex, channel| format!("{hex}{:02x}", (channel * 255.0).round() as u8))
            }
            Some(value) => value.to_string(),
        },
        Conflict::Parent { ours, theirs } => of(side, ours, theirs).map_or_else(|| "the top level".into(), name),
        Conflict::Type { ours, theirs } => {
            let (id, version) = of(side, ours, theirs);
            format!("{id} version {version}")
        }
        Conflict::Deleted { by, .. } => if *by == side { "deleted" } else { "kept" }.into(),
    }
}

/// On one line, and at most `length` characters.
pub fn shortened(text: &str, length: usize) -> String {
    let kept = if text.chars().nth(length).is_some() { length - 1 } else { length };
    let letters = text.chars().take(kept).map(|letter| if letter.is_control() { ' ' } else { letter });
    letters.chain((kept < length).then_some('…')).collect()
}

pub fn problem(object: Object<'_>, conflict: &Conflict) -> String {
    let editor = object.editor();
    let [ours, theirs] =
        [Side::Ours, Side::Theirs].map(|one| shortened(&side(conflict, one, |id| name(editor.object(id))), 80));
    format!("unresolved merge conflict over {}: ours is {ours}, and theirs is {theirs}", subject(object, conflict))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sides(conflict: Conflict) -> [String; 2] {
        [Side::Ours, Side::Theirs].map(|one| side(&conflict, one, |_| "Tower".into()))
    }

    #[test]
    fn each_side_is_told_as_a_designer_sees_it() {
        let property = |ours: Value, theirs| Conflict::Property { name: "p".into(), ours: Some(ours), theirs };
        let turn = DQuat::from_rotation_y(90_f64.to_radians());
        assert_eq!(sides(property(turn.into(), None)), ["[0°, 90°, 0°]", "not set"]);
        assert_eq!(sides(property(Colour::hex(0xe5570f).into(), Some(2.5.into()))), ["#e5570f", "2.5"]);
        assert_eq!(sides(Conflict::Parent { ours: None, theirs: Id::new(1, 1) }), ["the top level", "Tower"]);
        assert_eq!(sides(Conflict::Deleted { by: Side::Theirs, spared: Vec::new() }), ["kept", "deleted"]);
    }

    #[test]
    fn long_text_is_cut_between_characters() {
        assert_eq!([shortened("åäöü", 4), shortened("åäöüé", 4), shortened("a\nb", 4)], ["åäöü", "åäö…", "a b"]);
    }
}
