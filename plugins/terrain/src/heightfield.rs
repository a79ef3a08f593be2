//! The type of a terrain.

use std::sync::Arc;

use maquette_sdk::model::glam::Vec3Swizzles;
use maquette_sdk::model::{Blob, asset};
use maquette_sdk::prelude::*;
use maquette_sdk::{Bounds, Touch};
use maquette_terrain::Grid;
use maquette_terrain::layers::Rules;
use maquette_terrain::names::{HEIGHTS, PAINT, RESOLUTION, SIZE, TERRAIN, WATER, WATER_LEVEL};

use crate::height_map::ENDS;
use crate::terrain::Terrains;
use crate::textures::STOCK;
use crate::{scenery, water};

const RESOLUTION_EDITOR: &str = "terrain.resolution";

pub fn register(plugin: &mut Plugin, terrains: &Terrains) {
    let [drawn, measured, cast, changed] = std::array::from_fn(|_| terrains.clone());
    let terrain = plugin.object_type(TERRAIN).help("Ground to sculpt, paint and plant");
    terrain.label("Terrain").icon("mountains").colour(Colour::hex(0x8fc26b)).placeable().ability(abilities::HOLD_PROPS);
    for property in properties() {
        terrain.property(property);
    }
    terrain
        .scenery(move |object, list| scenery::list(&drawn.open(object), list))
        .bounds(move |object| {
            let terrain = measured.open(object);
            let ([least, most], half) = (terrain.mirror.span(object).map(f64::from), terrain.grid.size / 2.0);
            Some(Bounds { min: DVec3::new(-half, least, -half), max: DVec3::new(half, most, half) })
        })
        .cast(move |object, origin, direction| {
            cast.open(object).with_ground(|ground| {
                ground.cast(origin, direction).map(|point| Touch { point, normal: ground.normal(point.xz()) })
            })
        })
        .on_set(move |object, name, value| {
            if name != RESOLUTION && name != SIZE {
                return Ok(OnSet::Store);
            }
            let grid = Grid::read(|other| if other == name { Some(value.clone()) } else { object.value(other) });
            changed.open(object).reshape(&changed, grid, None).map(|()| OnSet::Handled)
        });
    // A menu, since sliding through the numbers would resample at each.
    plugin.property_editor(RESOLUTION_EDITOR, |ui, _, value| choose_resolution(ui, value).map(|()| false));
}

pub fn choose_resolution(ui: &mut Ui<'_>, value: &mut Value) -> Result {
    let now = value.to::<i64>().unwrap_or_default();
    ui.menu(Widget::new(&format!("{now} × {now}")).id(RESOLUTION), |ui| {
        for samples in (5..=12).map(|power| (1_i64 << power) + 1) {
            if ui.button(Widget::new(&format!("{samples} × {samples}")).selected(samples == now)).clicked() {
                *value = samples.into();
            }
        }
        Ok(())
    })
}

pub fn properties() -> Vec<Property> {
    let resolutions = f64::from(*Grid::RESOLUTIONS.start())..=f64::from(*Grid::RESOLUTIONS.end());
    let blob = |name| Property::new(name, Value::Blob(Arc::new(Blob { element_size: 4, chunks: Default::default() })));
    let mut all = vec![
        Property::number(SIZE, Grid::USUAL.size)
            .range(Grid::SIZES)
            .measures()
            .unit("m")
            .help("The length of each side"),
        Property::int(RESOLUTION, Grid::USUAL.resolution.into())
            .range(resolutions.clone())
            .measures()
            .editor(RESOLUTION_EDITOR)
            .help("Samples along each side. Changing it resamples the ground"),
        Property::bool(WATER, false).help("Fills what is below the water level"),
        Property::number(WATER_LEVEL, -4.0).range(-1e6..=1e6).unit("m").help("The layers' heights count from here too"),
        Property::colour(water::COLOUR, Colour::hex(0x1f6689)).help("Where it is deep"),
        Property::number(water::REACH, 0.0).range(0.0..=100_000.0).unit("m").help("Open sea beyond the edge"),
        Property::number(scenery::DETAIL, 2.0).range(1.0..=8.0).help("How far from the eye the ground stays fine"),
        Property::int(scenery::EXPORT_RESOLUTION, 1025)
            .range(resolutions)
            .editor(RESOLUTION_EDITOR)
            .help("The most samples along each side of its mesh in an export, such as glTF"),
        Property::number(ENDS[0], 0.0)
            .range(-1e6..=1e6)
            .unit("m")
            .hidden()
            .help("What black stands for in a height map"),
        Property::number(ENDS[1], 64.0).range(-1e6..=1e6).unit("m").hidden().help("What white stands for"),
        blob(HEIGHTS).hidden(),
        blob(PAINT).hidden(),
    ];
    for stock in &STOCK {
        let [texture, size] = stock.properties;
        all.extend([
            Property::asset(texture, asset::IMAGE, "").hidden().help("An image that repeats. Empty for the stock one"),
            Property::number(size, stock.size).range(0.01..=10_000.0).unit("m").hidden().help("How soon it repeats"),
        ]);
    }
    for ([slopes, heights], usual) in Rules::NAMES.into_iter().zip(Rules::USUAL.0) {
        all.extend([Property::new(slopes, usual.slopes).hidden(), Property::new(heights, usual.heights).hidden()]);
    }
    all
}
