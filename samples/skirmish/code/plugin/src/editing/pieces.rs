//! Units, buildings, resource sites and player starts.

use maquette_sdk::ObjectType;
use maquette_sdk::model::visual::ModelVisual;
use maquette_sdk::prelude::*;

use super::{kinds, parts, patrol};
use crate::library::Library;
use crate::look::{self, Part};
use crate::reading::{BUILDING, SITE, START, UNIT};

/// True in play, when the game draws everything from its own state.
pub const PLAYED: &str = "played";

pub fn register(plugin: &mut Plugin, library: &Library) {
    let squad = || Property::text("squad", "").help("The name by which missions give it orders, or hear of its death");
    let health = || Property::number("health", 100.0).range(0.0..=100.0).unit("%");
    let exposing = library.clone();
    piece(plugin, library, UNIT, ("swordsman", kinds::UNITS))
        .icon("sword")
        .property(look::team_property())
        .property(health())
        .property(squad())
        .property(patrol::property())
        .property(Property::bool(parts::EXPOSED, false).help("Makes its body and each attachment a child to edit"))
        .property(Property::new(parts::CHANGED, Kind::List.blank()).hidden())
        .on_set(move |unit, name, value| match name {
            patrol::PATROL => patrol::on_set(unit, value),
            _ => parts::on_set(unit, name, value, &exposing),
        });
    piece(plugin, library, BUILDING, ("barracks", kinds::BUILDINGS))
        .icon("castle-turret")
        .property(look::team_property())
        .property(health())
        .property(squad());
    piece(plugin, library, SITE, ("grove", kinds::SITES))
        .label("Resource site")
        .icon("tree-evergreen")
        .property(Property::number("wood", 100.0).range(0.0..=100.0).unit("%").help("Of what its kind starts with"));
    standing(plugin.object_type(START))
        .label("Team start")
        .icon("flag-banner")
        .property(look::team_property())
        .property(Property::choice("commander", &["player", "computer", "nobody"]).help("Who gives the team orders"))
        .property(Property::int("wood", 300).range(0.0..=1e6))
        .property(Property::int("population", 0).hidden())
        .property(Property::int("buildings", 0).hidden())
        .property(Property::bool(PLAYED, false).hidden())
        .visuals(|start, draw| {
            // An enemy's banner would show through the fog.
            if start.get(PLAYED) == Some(true) && start.text("commander") != "player" {
                return;
            }
            let team = look::team_colour(look::team_named(&start.text("team")));
            draw.model(&ModelVisual { team, ..ModelVisual::new("models/banner.glb") });
        });
}

/// It moves and turns, but its size is the game's to say.
pub fn standing(object_type: &mut ObjectType) -> &mut ObjectType {
    object_type
        .colour(Colour::hex(0xe0b060))
        .property(Property::vec3(names::POSITION, DVec3::ZERO).unit("m"))
        .property(Property::rotation(names::ROTATION))
        .ability(abilities::MOVE)
        .ability(abilities::ROTATE)
}

/// The hidden properties are written in play, for logic and level tests to read.
fn piece<'a>(plugin: &'a mut Plugin, library: &Library, id: &str, (kind, editor): (&str, &str)) -> &'a mut ObjectType {
    let library = library.clone();
    standing(plugin.object_type(id))
        .property(Property::text("kind", kind).editor(editor).classifies().help("An entry in the data files"))
        .property(Property::bool(PLAYED, false).hidden())
        .property(Property::text("state", "").hidden())
        .property(Property::bool("shown", false).hidden())
        .visuals(move |piece, draw| describe(piece, draw, &library))
}

fn describe(piece: Object<'_>, draw: Draw<'_>, library: &Library) {
    if piece.get(PLAYED) == Some(true) || piece.get(parts::EXPOSED) == Some(true) {
        return;
    }
    let data = library.data(piece.editor()).ok();
    let Some((data, kind)) = data.as_ref().and_then(|data| Some((data, data.rules.kinds.find(&piece.text("kind"))?)))
    else {
        return draw.sprite("question", look::BAD);
    };
    let parts = parts::changed(piece).unwrap_or_else(|| Part::of(&data.rules.kinds[kind]));
    let idle = parts.first().and_then(|body| Some(data.sets.get(body.model.as_str())?.clip("root")?.still(0.0)));
    look::draw_parts(draw, &parts, DAffine3::IDENTITY, look::team_named(&piece.text("team")), idle.as_slice());
}
