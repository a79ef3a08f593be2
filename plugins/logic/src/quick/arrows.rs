//! Arrows in the viewport, from what sets logic off to what it acts on.

use std::collections::{BTreeMap, BTreeSet};

use maquette_sdk::pack::names::GRAPH;
use maquette_sdk::prelude::*;

use crate::library::Library;
use crate::sheet::Sheet;

/// More arrows than this would hide the scene.
const MOST: usize = 200;

/// The pairs of objects that flow joins in the scene's own graphs.
pub fn linked(editor: Editor<'_>, library: &Library) -> Result<Vec<(Id, Id)>> {
    let (catalogue, mut pairs) = (library.catalogue(editor)?, BTreeSet::new());
    for graph in library.own(editor, |type_id| type_id == GRAPH).into_iter().take(MOST) {
        let sheet = Sheet::read(editor, &catalogue, graph);
        let object = |node: &Id| {
            sheet.steps.get(node)?.subject().filter(|&id| editor.object(id).value(names::POSITION).is_some())
        };
        let mut onward: BTreeMap<Id, Vec<Id>> = BTreeMap::new();
        for link in sheet.links.values().filter(|link| sheet.output(&link.from).is_some_and(|pin| pin.is_flow())) {
            onward.entry(link.from.node).or_default().push(link.to.node);
        }
        for (source, next) in onward.iter().filter_map(|(node, next)| Some((object(node)?, next))).take(MOST) {
            let (mut seen, mut waiting) = (BTreeSet::new(), next.clone());
            while let Some(node) = waiting.pop() {
                match object(&node) {
                    Some(target) => _ = pairs.insert((source, target)),
                    None if seen.insert(node) => waiting.extend(onward.get(&node).into_iter().flatten()),
                    None => {}
                }
            }
        }
    }
    Ok(pairs.into_iter().take(MOST).collect())
}

/// The middle of an object, in the viewport.
pub fn anchor(viewport: Viewport<'_>, id: Id) -> Option<DVec2> {
    let editor = viewport.editor();
    let origin = || editor.object(id).value_in(names::POSITION, None, Space::World)?.to();
    viewport.project(editor.bounds(&[id]).map(|bounds| bounds.centre()).or_else(origin)?)
}

fn rgba(colour: Colour) -> [u8; 4] {
    let [r, g, b, a] = colour.0;
    [r * a, g * a, b * a, a].map(|channel| (channel * 255.0) as u8)
}

fn ribbon(viewport: Viewport<'_>, points: &[DVec2], width: f64, colour: Colour) {
    let sides = (0..points.len()).flat_map(|at| {
        let along = points[(at + 1).min(points.len() - 1)] - points[at.saturating_sub(1)];
        let across = along.normalize_or_zero().perp() * width / 2.0;
        [points[at] + across, points[at] - across]
    });
    let indices: Vec<u32> = (0..2 * points.len() as u32 - 2).flat_map(|at| [at, at + 1, at + 2]).collect();
    viewport.triangles(sides.map(|point| (point.as_vec2().into(), rgba(colour))), &indices);
}

/// A line with a dark edge, so that it shows on anything.
fn stroke(viewport: Viewport<'_>, points: &[DVec2], width: f64, colour: Colour) {
    ribbon(viewport, points, width + 2.0, Colour([0.0, 0.0, 0.0, 0.5]));
    ribbon(viewport, points, width, colour);
}

pub fn ring(viewport: Viewport<'_>, centre: DVec2, radius: f64, colour: Colour) {
    let points: Vec<_> = (0..=24)
        .map(|step| centre + DVec2::from_angle(f64::from(step) / 24.0 * std::f64::consts::TAU) * radius)
        .collect();
    stroke(viewport, &points, 2.0, colour);
}

/// Draws an arrow that arches upwards, and gives its middle.
pub fn arrow(viewport: Viewport<'_>, from: DVec2, to: DVec2, width: f64, colour: Colour) -> DVec2 {
    ring(viewport, from, 4.0, colour);
    if from.distance(to) < 12.0 {
        ring(viewport, from, 12.0, colour);
        return from;
    }
    let crown = from.midpoint(to) - DVec2::Y * from.distance(to) * 0.25;
    let (heading, size) = ((to - crown).normalize_or_zero(), 8.0 + 2.0 * width);
    let neck = to - heading * size;
    let points: Vec<_> =
        (0..=24).map(|step| f64::from(step) / 24.0).map(|t| from.lerp(crown, t).lerp(crown.lerp(neck, t), t)).collect();
    stroke(viewport, &points, width, colour);
    let head = [to, neck + heading.perp() * size / 2.0, neck - heading.perp() * size / 2.0];
    viewport.triangles(head.map(|point| (point.as_vec2().into(), rgba(colour))), &[0, 1, 2]);
    points[12]
}
