//! A gizmo: rings for the range and the sight of what is selected, and the cells that a building will take.

use maquette_sdk::prelude::*;

use crate::library::Library;
use crate::look::{self, circle, flat, raised};
use crate::reading::{self, BUILDING, SITE, UNIT};

const SIGHT: Colour = Colour::hex(0x8fd0ff);
/// With more selected than this, rings would hide the map.
const MOST: usize = 12;

pub fn register(plugin: &mut Plugin, library: &Library) {
    let library = library.clone();
    plugin.tool("skirmish.reach", move |viewport| {
        let editor = viewport.editor();
        let selected = editor.selection().into_iter().rev().take(MOST).map(|id| editor.object(id));
        let pieces =
            selected.filter(|&one| [UNIT, BUILDING, SITE].into_iter().any(|type_id| reading::is(one, type_id)));
        pieces.enumerate().for_each(|(at, piece)| _ = show(viewport, piece, &library, at == 0));
        Ok(false)
    });
}

fn show(viewport: Viewport<'_>, piece: Object<'_>, library: &Library, labels: bool) -> Option<()> {
    let rules = library.data(viewport.editor()).ok()?.rules.clone();
    let index = rules.kinds.find(&piece.text("kind"))?;
    let (kind, at) = (&rules.kinds[index], piece.pose(Space::World).position);
    let outline = |points: Vec<DVec2>, colour| {
        points.windows(2).for_each(|ends| viewport.line(raised(ends[0], at.y), raised(ends[1], at.y), colour, 2.0));
    };
    let range = rules.weapon_of(index).map(|weapon| ("Range", weapon.range, kind.radius, look::BAD));
    for (name, metres, from, colour) in
        range.into_iter().chain((kind.sight > 0.0).then_some(("Sight", kind.sight, 0.0, SIGHT)))
    {
        outline(circle(flat(at), from + metres).collect(), colour);
        if let Some(place) = viewport.project(at + DVec3::new(0.7, 0.0, 0.7) * (from + metres)).filter(|_| labels) {
            viewport.label(place + 4.0, &format!("{name} {metres} m"));
        }
    }
    if kind.size > 0 {
        let (side, corners) = (f64::from(kind.size), [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y, DVec2::ZERO]);
        let least = (flat(at) - side / 2.0 + 0.5).floor();
        outline(corners.map(|corner| least + corner * side).into(), look::SELECTED);
    }
    Some(())
}
