//! A unit's switch that makes its body and attachments into child objects, and takes them back with any edits.

use maquette_sdk::model::asset;
use maquette_sdk::model::visual::ModelVisual;
use maquette_sdk::prelude::*;

use crate::library::Library;
use crate::look::{self, Part};
use crate::reading;

pub const EXPOSED: &str = "expose_parts";
/// A unit's parts as a list of maps. It is empty while they are its kind's own, so that it follows the data files.
pub const CHANGED: &str = "parts";
const PART: &str = "skirmish.part";

pub fn register(plugin: &mut Plugin) {
    plugin
        .object_type(PART)
        .label("Unit's part")
        .icon("shield")
        .hidden()
        .placeable()
        .property(Property::asset("model", asset::MODEL, "").help("The first part is the body"))
        .property(Property::text("bone", "").help("The bone of the body that it will move with"))
        .visuals(|part, draw| {
            let unit = part.info().and_then(|info| info.parent).map(|unit| part.editor().object(unit));
            let team = look::team_colour(unit.map_or(0, |unit| look::team_named(&unit.text("team"))));
            draw.model(&ModelVisual { team, ..ModelVisual::new(part.text("model")) });
        });
}

/// All that this does is in the same undo step as the switch.
pub fn on_set(unit: Object<'_>, name: &str, value: &Value, library: &Library) -> Result<OnSet> {
    let is_exposed = unit.get(EXPOSED) == Some(true);
    let own = || -> Result<Vec<Part>> {
        let kinds = &library.data(unit.editor())?.rules.kinds;
        let kind = kinds.find(&unit.text("kind")).ok_or_else(|| Error::new("its kind is not in the data files"))?;
        Ok(Part::of(&kinds[kind]))
    };
    match name {
        _ if unit.value(name).as_ref() == Some(value) => {}
        EXPOSED if is_exposed => take_back(unit, &own().unwrap_or_default())?,
        EXPOSED => expose(unit, &changed(unit).map_or_else(own, Ok)?)?,
        "kind" if is_exposed => return Err(Error::new("turn off Expose parts before changing its kind")),
        "kind" => unit.store(CHANGED, None)?,
        _ => {}
    }
    Ok(OnSet::Store)
}

/// The parts that a designer has given a unit, if they have.
pub fn changed(unit: Object<'_>) -> Option<Vec<Part>> {
    let Some(Value::List(parts)) = unit.value(CHANGED) else { return None };
    let part = |part: &Value| {
        let text = |name| Text::from(part.entry(name).and_then(Value::as_str).unwrap_or_default());
        let pose = Pose {
            position: part.entry(names::POSITION).and_then(Value::to).unwrap_or(DVec3::ZERO),
            rotation: part.entry(names::ROTATION).and_then(Value::to).unwrap_or(DQuat::IDENTITY),
            scale: part.entry(names::SCALE).and_then(Value::to).unwrap_or(DVec3::ONE),
        };
        Part { model: text("model"), bone: text("bone"), pose }
    };
    (!parts.is_empty()).then(|| parts.iter().map(part).collect())
}

fn values(part: &Part, pose: Pose) -> Vec<(&'static str, Value)> {
    vec![
        ("model", Value::Asset(part.model.clone())),
        ("bone", part.bone.as_str().into()),
        (names::POSITION, pose.position.into()),
        (names::ROTATION, pose.rotation.into()),
        (names::SCALE, pose.scale.into()),
    ]
}

/// Where a part's bone is in the unit, with the body at rest.
fn unit_from_bone(editor: Editor<'_>, body: &Part, part: &Part) -> Result<DAffine3> {
    if part.bone.is_empty() {
        return Ok(DAffine3::IDENTITY);
    }
    let bone = editor.rig(&body.model)?.bones.into_iter().find(|(name, _)| *name == part.bone);
    let (_, rest) = bone.ok_or_else(|| Error::new(format!("{} has no bone {:?}", body.model, part.bone)))?;
    Ok(body.pose.to_affine() * rest.to_affine())
}

fn expose(unit: Object<'_>, parts: &[Part]) -> Result {
    let editor = unit.editor();
    for part in parts {
        let place = unit_from_bone(editor, &parts[0], part)? * part.pose.to_affine();
        let mut values = values(part, Pose::from_affine(place, part.pose));
        values.push((names::NAME, asset::stem(&part.model).into()));
        editor.create(PART, Some(unit.id()), &values)?;
    }
    unit.store(CHANGED, None)
}

fn take_back(unit: Object<'_>, own: &[Part]) -> Result {
    let editor = unit.editor();
    let mut children = editor.children(Some(unit.id()));
    children.retain(|&id| reading::is(editor.object(id), PART));
    let mut parts: Vec<Part> = Vec::new();
    for child in children.iter().map(|&id| editor.object(id)) {
        let part = Part { model: child.text("model"), bone: child.text("bone"), pose: child.pose(Space::Local) };
        let place = unit_from_bone(editor, parts.first().unwrap_or(&part), &part)?.inverse() * part.pose.to_affine();
        parts.push(Part { pose: Pose::from_affine(place, Pose::IDENTITY).tidied(), ..part });
        // What hangs from a part stays in the scene.
        editor.reparent(&editor.children(Some(child.id())), Some(unit.id()), None)?;
    }
    editor.delete(&children)?;
    let is_same = |(a, b): (&Part, &Part)| {
        asset::stem(&a.model) == asset::stem(&b.model)
            && a.bone == b.bone
            && a.pose.to_affine().abs_diff_eq(b.pose.to_affine(), 1e-4)
    };
    let is_own = parts.len() == own.len() && parts.iter().zip(own).all(is_same);
    let stored = || Value::list(parts.iter().map(|part| Value::map(values(part, part.pose))));
    unit.store(CHANGED, (!is_own).then(stored))
}
