//! Scattering trees and rocks over a whole terrain.

use std::collections::HashMap;

use fastrand::Rng;
use maquette_drafting::{Options, number};
use maquette_sdk::model::asset;
use maquette_sdk::model::glam::IVec2;
use maquette_sdk::prelude::*;
use maquette_terrain::noise::Noise;
use maquette_terrain::{Area, gather};

use crate::riders::Riders;
use crate::terrain::{Terrain, Terrains};

pub const COMMAND: &str = "terrain.scatter";
pub const NAMES: [&str; 10] =
    ["count", "spacing", "clumping", "size", "vary", "min_slope", "max_slope", "min_height", "max_height", "seed"];
/// Places tried for each prop.
const TRIES: i64 = 60;

pub fn options() -> Options {
    Options::new([
        Property::int("count", 200).range(1.0..=50_000.0).help("How many to add, where there is room"),
        number("spacing", 3.0, 0.01..=1_000.0, "m", "The least distance to anything else inside the terrain"),
        number("clumping", 0.6, 0.0..=1.0, "", "From an even spread to woods and clearings"),
        number("size", 1.0, 0.01..=100.0, "×", "The usual size of a prop"),
        number("vary", 25.0, 0.0..=90.0, "%", "How much larger or smaller one may be"),
        number("min_slope", 0.0, 0.0..=90.0, "°", "Flatter ground is left bare"),
        number("max_slope", 30.0, 0.0..=90.0, "°", "Steeper ground is left bare"),
        number("min_height", 1.5, -10_000.0..=10_000.0, "m", "Above the water level. Lower ground is left bare"),
        number("max_height", 10_000.0, -10_000.0..=10_000.0, "m", "Above the water level. Higher ground is left bare"),
        Property::int("seed", 1).help("The same seed always puts the same props in the same places"),
    ])
}

pub fn register(plugin: &mut Plugin, terrains: &Terrains) {
    let terrains = terrains.clone();
    let run = move |editor: Editor<'_>, given: &Value| {
        let options = options();
        let arguments = Arguments::of(given);
        options.take(arguments)?;
        let name = arguments.optional("name")?.unwrap_or_else(|| Text::new("Plants"));
        plant(&terrains.named(editor, arguments)?, &arguments.required::<Vec<Text>>("assets")?, name, &options)
    };
    plugin
        .command(COMMAND, "Scatter over terrain", run)
        .takes(["id", "assets", "name"])
        .takes(options().names())
        .needs_arguments();
}

fn plant(terrain: &Terrain<'_>, assets: &[Text], name: Text, options: &Options) -> Result {
    let editor = terrain.object.editor();
    if let Some(other) = assets.iter().find(|one| !is_prop(editor, one)) {
        return Err(Error::new(format!("{other} is not a model or a prefab")));
    }
    let builtin = editor.builtin_assets();
    let exists = |one: &Text| editor.asset_path(one).map_or_else(|| builtin.contains(one), |path| path.is_file());
    if let Some(missing) = assets.iter().find(|one| !exists(one)) {
        return Err(Error::new(format!("there is no {missing} to scatter")));
    }
    if assets.is_empty() {
        return Err(Error::new("choose something to scatter"));
    }
    let mut random = Rng::with_seed(options.get::<i64>("seed") as u64);
    let places = places(terrain, options, &mut random);
    if places.is_empty() {
        return Err(Error::new("no free ground has such a slope and height: widen the limits, or lower the spacing"));
    }
    if (places.len() as i64) < options.get("count") {
        editor.log(Level::Info, format!("There was room for only {} props", places.len()));
    }
    let folder = editor.create("core.group", Some(terrain.object.id()), &[(names::NAME, name.into())])?;
    for place in places {
        let asset = &assets[random.u32(..assets.len() as u32) as usize];
        let prop = editor.object(editor.create_from_asset(asset, Some(folder))?);
        let larger = ((random.f64() * 2.0 - 1.0) * options.get::<f64>("vary")).round();
        let pose = Pose {
            position: (terrain.under(place) * 1e3).round() / 1e3,
            rotation: DQuat::from_rotation_y(f64::from(random.u32(..360)).to_radians()),
            scale: DVec3::splat(options.get::<f64>("size") * (100.0 + larger) / 100.0),
        };
        let Pose { position, rotation, scale } = pose.tidied();
        prop.set(names::POSITION, position)?;
        prop.set(names::ROTATION, rotation)?;
        prop.set(names::SCALE, scale)?;
    }
    Ok(())
}

pub fn is_prop(editor: Editor<'_>, reference: &str) -> bool {
    matches!(editor.asset_kind(reference).as_deref(), Some(asset::MODEL | asset::PREFAB))
}

/// Ground that has been painted with any layer but the first is left bare, which keeps paths clear.
fn places(terrain: &Terrain<'_>, options: &Options, random: &mut Rng) -> Vec<DVec2> {
    let (grid, number, water) = (terrain.grid, |name| options.get::<f64>(name), terrain.water_level());
    let (slopes, heights) = (number("min_slope")..=number("max_slope"), number("min_height")..=number("max_height"));
    let (count, spacing, clumping) = (options.get::<i64>("count"), number("spacing"), number("clumping"));
    let (woods, square) = (Noise::new(options.get("seed")), |place: DVec2| (place / spacing).floor().as_ivec2());
    let (mut taken, mut found) = (HashMap::<IVec2, Vec<DVec2>>::new(), Vec::new());
    Riders::of(terrain.object).places().for_each(|place| taken.entry(square(place)).or_default().push(place));
    for _ in 0..count * TRIES {
        let place = ((DVec2::new(random.f64(), random.f64()) - 0.5) * grid.size * 100.0).trunc() / 100.0;
        let is_wooded = f64::from(woods.at((place / (spacing * 14.0)).as_vec2())) * 3.0 + 0.3 > random.f64();
        let slope = terrain.with_ground(|ground| ground.normal(place)).y.min(1.0).acos().to_degrees();
        let [columns, rows] = place.to_array().map(|middle| {
            [-0.5, 0.0, 0.5].map(|way| grid.index(DVec2::splat(middle + way * spacing)).x.round() as i32)
        });
        let paint: Vec<[u8; 4]> = gather(&|key| terrain.mirror.paint.chunk(terrain.object, key), &columns, &rows);
        let around = Area { min: square(place), max: square(place) }.grown(1).places();
        if (random.f64() >= clumping || is_wooded)
            && slopes.contains(&slope)
            && heights.contains(&(terrain.under(place).y - water))
            && paint.iter().flat_map(|shares| &shares[1..]).all(|&share| share < 32)
            && around.filter_map(|near| taken.get(&near)).flatten().all(|other| other.distance(place) >= spacing)
        {
            taken.entry(square(place)).or_default().push(place);
            found.push(place);
            if found.len() as i64 == count {
                break;
            }
        }
    }
    found
}
