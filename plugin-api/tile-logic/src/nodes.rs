//! Nodes that find, read and set cells.

use maquette_model::glam::{DVec2, DVec3, IVec2};
use maquette_model::{Id, Property, Value};
use maquette_pack::{NodeType, Outcome, Pin, Run, Wake};
use maquette_tiles::{Cell, Cells, Field, Slot, Source, TileId, locate, schema};

use crate::cells::{centre, describe};
use crate::layer::*;
use crate::records::Records;

pub fn nodes() -> Vec<NodeType> {
    let node = |id: &str, label, icon, help| {
        NodeType::new(&format!("tiles.{id}"), label).category("Tile maps").icon(icon).help(help)
    };
    let layer =
        || Property::object("layer").help("Of tiles, obstructions or zones. Empty for the one that the graph is in");
    let tile = || TileId(0).property("tile").at_least(0.0).help("Its column and row in the tileset");
    vec![
        node("cell_at", "Cell at", "crosshair-simple", "The cell of a layer that a point in the world is in.")
            .input(layer())
            .input(Property::vec3("point", DVec3::ZERO).unit("m"))
            .output(cell_pin())
            .output(Property::vec3("centre", DVec3::ZERO))
            .run(cell_at),
        node("get_cell", "Get cell", "grid-four", "What a cell holds: a tile, or the number of a zone or obstruction.")
            .input(layer())
            .input(cell_pin())
            .output(Property::bool("is_empty", true))
            .output(tile())
            .output(Property::int("number", 0))
            .output(Property::text("class", ""))
            .output(Property::object("object").help("The tile or zone, which has its properties"))
            .run(get_cell),
        node(
            "set_cell",
            "Set cell",
            "paint-brush",
            "Fills or empties cells, as a door does. Collision follows at once.",
        )
        .input(Pin::flow("in"))
        .input(layer())
        .input(cell_pin())
        .input(Property::new("size", DVec2::ONE).at_least(1.0).help("How many columns and rows, right and down"))
        .setting(Property::choice("put", &["nothing", "tile", "number"]))
        .input(Pin {
            optional: true,
            ..Property::object("tileset")
                .help("Empty for the one that the cell has, or the map's first")
                .shown_when("put", &["tile"])
                .into()
        })
        .input(tile().shown_when("put", &["tile"]))
        .input(
            Property::int("number", 1)
                .range(0.0..=f64::from(TileId::LAST.0))
                .help("A zone's number, or 1 for a solid obstruction and 2 for a one-way one")
                .shown_when("put", &["number"]),
        )
        .output(Pin::flow("then"))
        .run(|run, _| {
            run.fire("then");
            set_cell(run)
        }),
    ]
}

fn cell_at(run: &mut Run<'_>, _: Wake<'_>) -> Outcome {
    let (id, point) = (run.object("layer")?, run.vector("point"));
    let layer = Layer::chosen(Records(run), id)?;
    let at = layer.cell_at(point.truncate());
    let centre = centre(&layer, at);
    run.output("cell", at.as_dvec2());
    run.output("centre", centre);
    Ok(())
}

fn get_cell(run: &mut Run<'_>, _: Wake<'_>) -> Outcome {
    let (id, at) = (run.object("layer")?, place(run, "cell"));
    let held = describe(&mut Layer::chosen(Records(run), id)?, at, 0.0);
    run.output("is_empty", held.is_none());
    let blanks =
        [("tile", DVec2::NEG_ONE.into()), ("number", Value::Int(0)), ("class", "".into()), ("object", reference(None))];
    for (name, blank) in blanks {
        run.output(name, held.as_ref().and_then(|held| held.entry(name)).cloned().unwrap_or(blank));
    }
    Ok(())
}

fn set_cell(run: &mut Run<'_>) -> Outcome {
    let (id, first, size) = (run.object("layer")?, place(run, "cell"), place(run, "size").max(IVec2::ONE));
    let layer = Layer::chosen(Records(run), id)?;
    let (last, old) = (first + size - 1, layer.cell(first));
    if let Some(outside) = [first, last].into_iter().find(|&at| !layer.grid.contains(at)) {
        return Err(format!("{} has no cell {outside}", run.describe(id)));
    }
    if size.as_i64vec2().element_product() > MOST_CELLS as i64 {
        return Err(format!("it can set at most {MOST_CELLS} cells at once"));
    }
    let cell = match run.text("put").as_str() {
        "tile" => Cell::new(slot(run, id, old.slot())?, TileId::from_value(&run.input("tile")).unwrap_or_default()),
        "number" => Cell::number(run.int("number") as u32),
        _ => Cell::EMPTY,
    };
    let Some(before) = run.chunks(id, schema::CELLS, locate(first).0, locate(last).0) else {
        return Err(format!("{} has no cells", run.describe(id)));
    };
    let (mut cells, row) = (Cells::from_blob(&before), vec![cell; size.x as usize]);
    (first.y..=last.y).for_each(|y| cells.set_row(first.with_y(y), &row));
    let emptied = before.chunks.keys().map(|key| (*key, None));
    let chunks: Vec<_> = emptied.chain(cells.chunks().map(|(key, chunk)| (key, Some(&**chunk)))).collect();
    run.store_chunks(id, schema::CELLS, &chunks)
}

/// The map's slot for the chosen tileset, which it is given if it has none.
fn slot(run: &mut Run<'_>, layer: Id, old: Slot) -> Outcome<Slot> {
    let (chosen, scene) = (run.optional("tileset")?, Records(run));
    let map = scene.map_of(layer).ok_or_else(|| format!("{} is in no map", run.describe(layer)))?;
    let held = |slot: Slot| scene.value(map, &slot.property()).and_then(|value| value.to::<Id>());
    let mut slots = [old].into_iter().chain((1..=Slot::LAST.0).map(Slot));
    if let Some(slot) = slots.find(|&slot| held(slot).is_some_and(|held| chosen.is_none_or(|chosen| chosen == held))) {
        return Ok(slot);
    }
    let tileset = chosen.filter(|&id| scene.is(id, schema::TILESET)).ok_or("choose a tileset for its `tileset`")?;
    let slot = Slot::free(tileset, |slot| held(slot).is_some()).ok_or("the map has as many tilesets as it can")?;
    run.set(map, &slot.property(), tileset).map(|()| slot)
}
