//! Queries for where cells are, and what they hold.

use maquette_model::glam::{DVec2, DVec3, IVec2};
use maquette_model::{Id, Property, Value};
use maquette_pack::{NodeType, Outcome, Run};
use maquette_tiles::{CHUNK, Cell, Field, Slot, Source, chunk_origin, schema};

use crate::layer::*;
use crate::records::Records;

pub fn queries() -> Vec<NodeType> {
    let on_grid = |subject| {
        [
            NodeType::query("cell_at", subject).input(Property::vec3("at", DVec3::ZERO)).answer(|run, id| {
                let at = run.vector("at").truncate();
                Ok(Some(Layer::new(Records(run), id).cell_at(at).as_dvec2().into()))
            }),
            NodeType::query("cell_centre", subject).input(cell_pin()).answer(|run, id| {
                let at = place(run, "cell");
                Ok(Some(centre(&Layer::new(Records(run), id), at).into()))
            }),
            NodeType::query("extent", subject).answer(|run, id| Ok(Some(extent(&Layer::new(Records(run), id))))),
        ]
    };
    let cells =
        WITH_CELLS.map(|subject| NodeType::query("cell", subject).input(cell_pin()).input(time_pin()).answer(cell));
    WITH_CELLS.into_iter().chain([schema::MAP]).flat_map(on_grid).chain(cells).collect()
}

pub fn centre(layer: &Layer<'_, '_>, at: IVec2) -> DVec3 {
    layer.centre(at).extend(layer.scene.0.world_from_local(Some(layer.id)).translation.z)
}

fn extent(layer: &Layer<'_, '_>) -> Value {
    let (least, most) = if layer.grid.infinite { painted(layer) } else { layer.grid.bounds() };
    let [least, most] = around(corners([least, most]).map(|at| layer.world_from_pixels.transform_point2(at)));
    let density = layer.world_from_pixels.matrix2.x_axis.length().max(1e-9).recip();
    Value::map([
        ("least", least.into()),
        ("most", most.into()),
        ("infinite", layer.grid.infinite.into()),
        ("pixels_per_metre", density.into()),
    ])
}

/// The pixels around every chunk of a layer, or of the layers in a map.
fn painted(layer: &Layer<'_, '_>) -> (DVec2, DVec2) {
    let (scene, mut waiting, mut origins) = (layer.scene, vec![layer.id], Vec::new());
    while let Some(id) = waiting.pop() {
        origins
            .extend(scene.0.chunk_keys(id, schema::CELLS, [i32::MIN; 3], [i32::MAX; 3]).into_iter().map(chunk_origin));
        if scene.is(id, schema::MAP) || scene.is(id, schema::GROUP) {
            waiting.extend(scene.children(Some(id)));
        }
    }
    let [first, last] = [IVec2::min, IVec2::max].map(|pick| origins.iter().copied().reduce(pick).unwrap_or_default());
    layer.grid.box_of(first, last + (CHUNK - 1))
}

fn cell(run: &mut Run<'_>, id: Id) -> Outcome<Option<Value>> {
    let (at, time) = (place(run, "cell"), run.number("time"));
    Ok(describe(&mut Layer::new(Records(run), id), at, time))
}

/// What a cell holds, unless it is empty.
pub fn describe(layer: &mut Layer<'_, '_>, at: IVec2, time: f64) -> Option<Value> {
    let (cell, scene) = (Some(layer.cell(at)).filter(|cell| !cell.is_empty())?, layer.scene);
    let flags = [
        ("flip_x", Cell::FLIP_X),
        ("flip_y", Cell::FLIP_Y),
        ("flip_diagonal", Cell::FLIP_DIAGONAL),
        ("turn_120", Cell::TURN_120),
    ];
    let mut entries = flags.map(|(name, flag)| (name, Value::Bool(cell.0 & flag != 0))).to_vec();
    let record = if cell.slot() == Slot(0) {
        entries.push(("number", cell.tile().0.to_value()));
        layer.zones().get(&cell.tile()).copied()
    } else {
        let mut sheet = layer.sheet(cell.slot());
        let shown = sheet.as_mut().map_or(cell.tile(), |sheet| sheet.shown(scene, cell.tile(), time));
        entries.push(("tileset", reference(sheet.as_ref().map(|sheet| sheet.id))));
        entries.extend([("tile", cell.tile().to_value()), ("shown", shown.to_value())]);
        sheet.and_then(|sheet| sheet.read(scene, cell.tile()))
    };
    let class = record.map(|record| scene.text(record, "class")).unwrap_or_default();
    entries.extend([("object", reference(record)), ("class", Value::Text(class))]);
    Some(Value::map(entries))
}
