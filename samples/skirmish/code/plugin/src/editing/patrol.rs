//! A tool that draws the selected units' patrol paths. They show whenever a unit is selected.

use maquette_sdk::model::Argument;
use maquette_sdk::prelude::*;

use crate::look;
use crate::reading::{self, UNIT};

pub const PATROL: &str = "patrol";
/// Points on the screen within which the pointer is on a waypoint.
const GRIP: f64 = 12.0;

pub fn property() -> Property {
    Property::new(PATROL, Kind::List.blank())
        .help("Points in the world that it walks round. The patrol tool draws them")
}

/// A script gives each point as a list of three numbers, and the inspector adds one as a blank.
pub fn on_set(unit: Object<'_>, value: &Value) -> Result<OnSet> {
    let Value::List(items) = value else { return Ok(OnSet::Store) };
    let point = |item: &Value| match item {
        blank if *blank == blank.kind().blank() => Ok(blank.to().unwrap_or(unit.pose(Space::World).position)),
        item => DVec3::read(item).ok_or_else(|| Error::new("each point of a patrol must be three numbers")),
    };
    let points: Vec<DVec3> = items.iter().map(point).collect::<Result<_>>()?;
    unit.store(PATROL, Some(Value::list(points))).map(|()| OnSet::Handled)
}

pub fn register(plugin: &mut Plugin) {
    plugin.tool("skirmish.patrols", |viewport| {
        units(viewport.editor()).into_iter().for_each(|unit| show(viewport, viewport.editor().object(unit)));
        Ok(false)
    });
    let mut drag = None;
    plugin
        .tool("skirmish.patrol", move |viewport| update(viewport, &mut drag))
        .modal("Patrol path", "path", "Shift+O")
        .help("Click a unit, then the ground: add a waypoint   Drag: move one   Ctrl+click: remove one");
}

fn units(editor: Editor<'_>) -> Vec<Id> {
    editor.selection().into_iter().filter(|&id| reading::is(editor.object(id), UNIT)).collect()
}

fn waypoints(unit: Object<'_>) -> Vec<DVec3> {
    reading::list(unit.value(PATROL).as_ref()).collect()
}

fn show(viewport: Viewport<'_>, unit: Object<'_>) {
    let (points, home) = (waypoints(unit), unit.pose(Space::World).position);
    let round: Vec<_> = [home].iter().chain(&points).chain([&home]).copied().collect();
    round.windows(2).for_each(|ends| viewport.line(ends[0], ends[1], look::SELECTED, 2.0));
    for (number, &point) in (1..).zip(&points) {
        viewport.line(point, point + DVec3::Y, look::SELECTED, 3.0);
        viewport.project(point).inspect(|&place| viewport.label(place + 4.0, &format!("{number}")));
    }
}

/// `drag` is the undo step under way, and the waypoint that it moves.
fn update(viewport: Viewport<'_>, drag: &mut Option<(Gesture, usize)>) -> Result<bool> {
    let (editor, units) = (viewport.editor(), units(viewport.editor()));
    let Some((pointer, &unit)) = viewport.pointer().zip(units.last()) else { return Ok(false) };
    let (mut points, hit) = (waypoints(editor.object(unit)), viewport.pick(pointer.ray_origin, pointer.ray_direction));
    let is_gripped = |&point: &DVec3| viewport.project(point).is_some_and(|at| at.distance(pointer.position) < GRIP);
    let store = |points: Vec<DVec3>| editor.set(&units, PATROL, Value::list(points), Space::Local);
    if pointer.pressed {
        match (points.iter().position(is_gripped), hit) {
            (Some(at), _) if pointer.ctrl => {
                points.remove(at);
                return editor.transact("Remove waypoint", || store(points)).map(|()| true);
            }
            (Some(at), _) => *drag = Some((Gesture::begin(editor, "Move waypoint")?, at)),
            (None, Some(hit)) if !reading::is(editor.object(hit.object), UNIT) => {
                *drag = Some((Gesture::begin(editor, "Add waypoint")?, points.len()));
            }
            // A click on another unit selects it.
            _ => return Ok(false),
        }
    }
    let Some((gesture, at)) = drag else { return Ok(false) };
    if let Some(hit) = hit {
        let place = (hit.point * 100.0).round() / 100.0;
        points.resize(points.len().max(*at + 1), place);
        points[*at] = place;
        gesture.update(editor, || store(points))?;
    }
    drag.take_if(|_| !pointer.down).map_or(Ok(()), |(gesture, _)| gesture.commit(editor)).map(|()| true)
}
