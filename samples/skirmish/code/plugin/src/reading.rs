//! Turning a scene's objects into the game's [`Map`], for play, checks, the overlay and the exporter alike.

use maquette_sdk::prelude::*;
use skirmish_rules::Map;
use skirmish_rules::map::{Commander, Obstacle, Piece, SIZES, Start};

use crate::look::{flat, raised, team_named};

pub const FIELD: &str = "skirmish.field";
pub const START: &str = "skirmish.start";
pub const UNIT: &str = "skirmish.unit";
pub const BUILDING: &str = "skirmish.building";
pub const SITE: &str = "skirmish.site";
pub const OBSTACLE: &str = "skirmish.obstacle";
/// The field's computed property, by which an exporter gets what only a query can say.
pub const SURVEY: &str = "survey";

/// The open scene as a map, and the object behind each thing in it.
pub struct Reading {
    pub map: Map,
    pub field: Id,
    pub starts: Vec<Id>,
    pub pieces: Vec<Id>,
}

pub fn is(object: Object<'_>, type_id: &str) -> bool {
    object.info().is_some_and(|info| info.type_id == type_id && !info.placeholder)
}

/// The scene's objects of a type, in the order of the tree.
pub fn all(editor: Editor<'_>, type_id: &str) -> Vec<Id> {
    editor.descendants(None).into_iter().filter(|&id| is(editor.object(id), type_id)).collect()
}

/// `None` if the scene has no battlefield.
pub fn read_scene(editor: Editor<'_>) -> Result<Option<Reading>> {
    let Some(&field) = all(editor, FIELD).first() else { return Ok(None) };
    let mut reading = Reading { map: Map::default(), field, starts: Vec::new(), pieces: Vec::new() };
    let survey = survey(editor.object(field))?;
    for object in editor.descendants(None).into_iter().map(|id| editor.object(id)) {
        let Some(info) = object.info().filter(|info| info.type_id.starts_with("skirmish.")) else { continue };
        if info.type_id != FIELD || object.id() == field {
            let get = |name: &str| if name == SURVEY { Some(survey.clone()) } else { object.value(name) };
            add(&mut reading.map, &info.type_id, &get, object.pose(Space::World).to_affine());
            reading.starts.resize(reading.map.starts.len(), object.id());
            reading.pieces.resize(reading.map.pieces.len(), object.id());
        }
    }
    Ok(Some(reading))
}

/// The field's size and corner, and what its ground says of its heights and water.
pub fn survey(field: Object<'_>) -> Result<Value> {
    let size = field.get::<i64>("size").unwrap_or(0).clamp(*SIZES.start() as i64, *SIZES.end() as i64);
    let (editor, ground) = (field.editor(), field.get::<Id>("ground"));
    let middle = ground.map_or(DVec2::ZERO, |ground| flat(editor.object(ground).pose(Space::World).position));
    let corner = (middle - size as f64 / 2.0).round();
    let mut survey = vec![("size", size.into()), ("corner", corner.into())];
    if let Some(ground) = ground {
        let (from, side) = (raised(corner, 0.0).into(), Value::from(size + 1));
        let area = [("from", from), ("step", 1.0.into()), ("columns", side.clone()), ("rows", side)];
        survey.extend(editor.ask(ground, "heights", &area)?.map(|heights| ("heights", heights)));
        survey.extend(editor.ask(ground, "water", &[])?.map(|water| ("water", water)));
    }
    Ok(Value::map(survey))
}

/// Adds an object to a map, if it is one of the game's.
pub fn add(map: &mut Map, type_id: &str, get: &dyn Fn(&str) -> Option<Value>, world_from_object: DAffine3) {
    let text = |name| get(name).as_ref().and_then(Value::as_str).unwrap_or_default().to_owned();
    let number = |name| get(name).and_then(|value| value.to::<f64>()).unwrap_or_default();
    let whole = |name| get(name).and_then(|value| value.to::<i64>()).unwrap_or_default();
    let tidy = |number: f64| (number * 1000.0).round() / 1000.0;
    let point = |point: DVec3| flat(point).to_array().map(tidy);
    let way = |own: DVec3| point(world_from_object.transform_vector3(own).with_y(0.0).normalize_or(own));
    let (at, team) = (point(world_from_object.translation), || team_named(&text("team")));
    match type_id {
        FIELD => {
            let Some(survey) = get(SURVEY) else { return };
            (map.seed, map.mission) = (whole("seed"), text("ends") == "by logic");
            map.size = survey.entry("size").and_then(Value::to::<i64>).unwrap_or_default() as usize;
            map.corner = survey.entry("corner").and_then(Value::to::<DVec2>).unwrap_or_default().into();
            map.water = survey.entry("water").and_then(Value::to);
            map.heights = list(survey.entry("heights")).map(tidy).collect();
        }
        START => {
            let commander = match text("commander").as_str() {
                "player" => Commander::Player,
                "computer" => Commander::Computer,
                _ => Commander::Nobody,
            };
            map.starts.push(Start { team: team(), commander, wood: whole("wood").clamp(0, 1_000_000) as u32, at });
        }
        UNIT | BUILDING | SITE => map.pieces.push(Piece {
            kind: text("kind"),
            team: if type_id == SITE { 0 } else { team() },
            at,
            facing: way(DVec3::NEG_Z),
            share: number(if type_id == SITE { "wood" } else { "health" }) / 100.0,
            squad: text("squad"),
            patrol: list(get("patrol").as_ref()).map(point).collect(),
        }),
        OBSTACLE => {
            let size = get("size").and_then(|size| size.to::<DVec2>()).unwrap_or_default();
            map.obstacles.push(Obstacle { at, along: way(DVec3::X), size: size.into() });
        }
        _ => {}
    }
}

/// The items of a list that are of one kind.
pub fn list<T: for<'v> TryFrom<&'v Value>>(value: Option<&Value>) -> impl Iterator<Item = T> {
    let items = if let Some(Value::List(items)) = value { &items[..] } else { &[] };
    items.iter().filter_map(Value::to)
}
