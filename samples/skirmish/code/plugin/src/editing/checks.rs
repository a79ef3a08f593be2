//! Checks, which run in the Problems window and in `maquette check`.

use std::collections::BTreeSet;

use maquette_sdk::prelude::*;
use skirmish_rules::data::Role;
use skirmish_rules::map::{Commander, Piece};
use skirmish_rules::{Battle, Grid, Rules};

use crate::library::Library;
use crate::reading::{self, BUILDING, FIELD, Reading, SITE, START, UNIT};

pub fn register(plugin: &mut Plugin, library: &Library) {
    let library = library.clone();
    plugin.check("skirmish.map", move |editor| {
        let Some(reading) = reading::read_scene(editor)? else { return lacks_a_field(editor) };
        for &extra in &reading::all(editor, FIELD)[1..] {
            editor.report(Level::Warning, Some(extra), "only the scene's first battlefield is used")?;
        }
        library.read_again(editor);
        let data = library.data(editor);
        library.mistake().map_or(Ok(()), |mistake| editor.report(Level::Error, Some(reading.field), mistake))?;
        let Ok(data) = data else { return Ok(()) };
        if pieces_are_known(editor, &reading, &data.rules)? {
            let battle = Battle::new(&reading.map, data.rules.clone()).map_err(Error::new)?;
            check_pieces(editor, &reading, &battle)?;
            check_starts(editor, &reading, &battle)?;
        }
        Ok(())
    });
}

fn lacks_a_field(editor: Editor<'_>) -> Result {
    let Some(&start) = reading::all(editor, START).first() else { return Ok(()) };
    editor.report(Level::Warning, Some(start), "the scene has no battlefield, so nothing will play. Create one")
}

fn pieces_are_known(editor: Editor<'_>, reading: &Reading, rules: &Rules) -> Result<bool> {
    let mut are_known = true;
    for (&id, piece) in reading.pieces.iter().zip(&reading.map.pieces) {
        let type_id = rules.kinds.find(&piece.kind).map(|kind| [UNIT, BUILDING, SITE][rules.kinds[kind].role as usize]);
        if !type_id.is_some_and(|type_id| reading::is(editor.object(id), type_id)) {
            editor.report(Level::Error, Some(id), format!("the data files have no such kind as {:?}", piece.kind))?;
            are_known = false;
        }
    }
    Ok(are_known)
}

fn check_pieces(editor: Editor<'_>, reading: &Reading, battle: &Battle) -> Result {
    let (bare, mut taken) = (Grid::new(&reading.map), BTreeSet::new());
    for ((&id, Piece { at, patrol, .. }), actor) in reading.pieces.iter().zip(&reading.map.pieces).zip(&battle.actors) {
        let region = |point: [f64; 2]| battle.grid.region(battle.grid.cell(point.into()), Grid::room_for(actor.radius));
        let fault = match actor.footprint {
            Some(footprint) if !bare.is_free(footprint) => {
                "it is on water, a cliff or an obstacle, or off the map".into()
            }
            Some(footprint) if footprint.cells().filter(|cell| !taken.insert(cell.to_array())).count() > 0 => {
                "it overlaps another building or resource site".into()
            }
            Some(_) => continue,
            None if region(*at).is_none() => "it stands where it cannot walk".into(),
            None => match patrol.iter().position(|&point| region(point) != region(*at)) {
                Some(point) => format!("it cannot reach point {} of its patrol", point + 1),
                None => continue,
            },
        };
        editor.report(Level::Warning, Some(id), fault)?;
    }
    Ok(())
}

fn check_starts(editor: Editor<'_>, reading: &Reading, battle: &Battle) -> Result {
    let (grid, starts) = (&battle.grid, &reading.map.starts);
    let region = |point: [f64; 2]| grid.region(grid.nearest(point.into(), 1, None)?, 1);
    for (place, (&id, start)) in reading.starts.iter().zip(starts).enumerate() {
        let sites = battle.living().filter(|(site, _)| battle.kind_of(*site).role == Role::Resource);
        let mut doors = sites.filter_map(|(_, site)| grid.doorstep(site.footprint?, start.at.into(), 1));
        let has_workers = battle.owned_by(start.team).any(|(one, _)| {
            let kind = battle.kind_of(one);
            kind.wood > 0 || kind.makes.iter().any(|made| battle.rules.kinds[made.index].wood > 0)
        });
        let (earlier, is_played) = (&starts[..place], start.commander != Commander::Nobody);
        let is_second_player =
            start.commander == Commander::Player && earlier.iter().any(|one| one.commander == start.commander);
        let faults = [
            (earlier.iter().any(|one| one.team == start.team), "its team has a start already, which is the one used"),
            (is_second_player, "another team is the player's already, so nobody commands this one"),
            (grid.index(grid.cell(start.at.into())).is_none(), "this start is off the map"),
            (is_played && has_workers && doors.next().is_none(), "this start cannot reach any resource"),
            (is_played && battle.owned_by(start.team).next().is_none(), "its team has no unit or building"),
            (
                !reading.map.mission && earlier.iter().any(|other| region(other.at) != region(start.at)),
                "this start cannot reach another team's, so the battle may never end",
            ),
        ];
        faults
            .into_iter()
            .filter(|(is_so, _)| *is_so)
            .try_for_each(|(_, fault)| editor.report(Level::Warning, Some(id), fault))?;
    }
    Ok(())
}
