//! The command that generates land.

use maquette_drafting::{Options, number};
use maquette_sdk::prelude::*;
use maquette_terrain::Grid;
use maquette_terrain::generator::{Recipe, Shape};
use maquette_terrain::names::{WATER, WATER_LEVEL};

use crate::terrain::{Terrain, Terrains};

pub const NAMES: [&str; 5] = ["shape", "seed", "height", "feature_size", "roughness"];
/// The most samples a side that a preview works out.
const ROUGH: i32 = 513;

pub fn options() -> Options {
    Options::new([
        Property::choice("shape", &Shape::ALL.map(|shape| shape.1)).help("Islands turn the water on"),
        Property::int("seed", 1).help("The same seed always gives the same land"),
        number("height", 30.0, 0.0..=10_000.0, "m", "Of the highest peaks, roughly"),
        number("feature_size", 90.0, 1.0..=100_000.0, "m", "From one hill to the next"),
        number("roughness", 0.5, 0.0..=1.0, "", "From smooth to craggy"),
    ])
}

pub fn recipe(options: &Options) -> Recipe {
    let shape = Shape::ALL.into_iter().find(|shape| options.get::<Text>("shape") == shape.1);
    Recipe {
        shape: shape.map_or(Shape::Hills, |shape| shape.0),
        seed: options.get("seed"),
        height: options.get("height"),
        feature_size: options.get("feature_size"),
        roughness: options.get("roughness"),
    }
}

/// A preview of a large terrain leaves out the finest detail, to be quick.
pub fn generate(terrains: &Terrains, terrain: &Terrain<'_>, recipe: Recipe, is_preview: bool) -> Result {
    let heights = match terrain.grid {
        grid if is_preview && grid.resolution > ROUGH => {
            recipe.generate(Grid { resolution: ROUGH, ..grid }).resampled(grid.resolution)
        }
        grid => recipe.generate(grid),
    };
    terrain.reshape(terrains, terrain.grid, Some(&heights))?;
    if recipe.shape == Shape::Islands && terrain.water().is_none() {
        terrain.object.set(WATER, true)?;
        terrain.object.set(WATER_LEVEL, 0.0)?;
    }
    Ok(())
}

pub fn register(plugin: &mut Plugin, terrains: &Terrains) {
    let terrains = terrains.clone();
    let run = move |editor: Editor<'_>, given: &Value| {
        let options = options();
        let arguments = Arguments::of(given);
        options.take(arguments)?;
        generate(&terrains, &terrains.named(editor, arguments)?, recipe(&options), false)
    };
    plugin
        .command("terrain.generate", "Generate terrain", run)
        .takes(["id"])
        .takes(options().names())
        .needs_arguments();
}
