//! Giving a tileset, a tile, a zone or a terrain another number, along with all that holds the old one.
//!
//! Before a merge, their side gives up the numbers that ours has taken too. See `merging::MAKE_WAY`.

use std::collections::BTreeMap;

use maquette_sdk::prelude::*;
use maquette_tiles::schema::{self, CELLS};
use maquette_tiles::{Cell, Field, Slot, Source, Sprite, Stored, Terrain, TerrainSet, Tile, TileId, Values, Zone};
use maquette_tiling::Scene;

/// What a map, a tileset or a zone layer does when `merging::MAKE_WAY` is set.
pub fn make_way(object: Object<'_>, rival: &Value) -> Result {
    if rival.entry("base").and(rival.entry("other")).is_none() {
        return Err(Error::new("only a merge sets this, to a map of `base` and `other`"));
    }
    match Scene(object.editor()).type_of(object.id()).as_deref() {
        Some(schema::MAP) => move_slots(object, Rival(rival)),
        Some(schema::TILESET) => move_images(object, Rival(rival)),
        _ => move_zones(object, Rival(rival)),
    }
}

/// The value of `merging::MAKE_WAY`.
#[derive(Clone, Copy)]
struct Rival<'a>(&'a Value);

impl Rival<'_> {
    fn part(self, side: &str, part: &str) -> Values {
        self.0.entry(side).and_then(|side| Values::from_value(side.entry(part)?)).unwrap_or_default()
    }

    /// The values of each child that the other side has, and whether it has added that child.
    fn children(self) -> Vec<(Value, bool)> {
        let base = self.part("base", "children");
        self.part("other", "children").into_iter().map(|(id, values)| (values, !base.contains_key(&id))).collect()
    }

    /// The children of a type that only this side has.
    fn own_children<'o>(self, parent: Object<'o>, type_id: &str) -> Vec<Object<'o>> {
        let (editor, known) = (parent.editor(), ["base", "other"].map(|side| self.part(side, "children")));
        let is_own =
            |id: &Id| Scene(editor).is(*id, type_id) && known.iter().all(|all| !all.contains_key(&*id.to_string()));
        editor.children(Some(parent.id())).into_iter().filter(is_own).map(|id| editor.object(id)).collect()
    }
}

fn move_slots(map: Object<'_>, rival: Rival<'_>) -> Result {
    let (scene, [base, other]) = (Scene(map.editor()), ["base", "other"].map(|side| rival.part(side, "values")));
    for (slot, tileset) in scene.slots(map.id()) {
        let name = slot.property();
        if base.contains_key(&*name) || other.get(&*name).is_none_or(|theirs| theirs.to() == Some(tileset)) {
            continue;
        }
        let is_taken = |slot: Slot| {
            let name = slot.property();
            map.value(&name).is_some() || base.contains_key(&*name) || other.contains_key(&*name)
        };
        let free = Slot::free(tileset, is_taken);
        let free = free.ok_or_else(|| Error::new(format!("a map can have at most {} tilesets", Slot::LAST.0)))?;
        map.store(&free.property(), map.value(&name))?;
        map.store(&name, None)?;
        change_map(map, |cell| (cell.slot() == slot).then(|| Cell::new(free, cell.tile())))?;
    }
    Ok(())
}

fn move_zones(layer: Object<'_>, rival: Rival<'_>) -> Result {
    let (editor, scene) = (layer.editor(), Scene(layer.editor()));
    let number = |values: &Value| Zone::read(&|name| values.entry(name).cloned()).number;
    let others = Vec::from_iter(rival.children().iter().map(|(values, is_new)| (number(values), *is_new)));
    let own = editor.children(Some(layer.id())).into_iter().map(|id| scene.stored::<Zone>(id).number);
    let mut last = own.chain(others.iter().map(|other| other.0)).max().unwrap_or_default();
    for zone in rival.own_children(layer, schema::ZONE) {
        let old = scene.stored::<Zone>(zone.id()).number;
        if others.contains(&(old, true)) {
            last = last.saturating_add(1);
            zone.set("number", last.to_value())?;
            change_cells(layer, &|cell| (cell == Cell::number(old)).then(|| Cell::number(last)))?;
            editor.log(
                Level::Warning,
                format!("Both sides added zone {old}, so their {:?} is now zone {last}", zone.name()),
            );
        }
    }
    Ok(())
}

/// In a sheet the same number is the same tile, which the merge joins.
fn move_images(tileset: Object<'_>, rival: Rival<'_>) -> Result {
    let (editor, scene) = (tileset.editor(), Scene(tileset.editor()));
    let whole = scene.tileset(tileset.id());
    let which = |tile: Option<Value>| tile.and_then(|tile| TileId::from_value(&tile)).unwrap_or_default();
    let others = rival.children();
    let others = Vec::from_iter(others.iter().filter_map(|(values, is_new)| {
        Some((which(values.entry("tile").cloned()), values.entry("image")?.as_str()?, *is_new))
    }));
    let mut last = whole.tiles.keys().copied().chain(others.iter().map(|other| other.0)).max().unwrap_or_default();
    let mut moves = BTreeMap::new();
    for tile in rival.own_children(tileset, schema::TILE).into_iter().filter(|_| !whole.is_sheet()) {
        let (old, image) = (which(tile.value("tile")), tile.text("image"));
        if others.iter().any(|&(number, other, is_new)| is_new && number == old && other != image) {
            last = Some(TileId(last.0 + 1))
                .filter(|next| *next < TileId::LAST)
                .ok_or_else(|| Error::new("the tileset is full"))?;
            tile.set("tile", last.to_value())?;
            moves.insert(old, last);
            let (name, [old, new]) = (tile.name(), [old.0, last.0]);
            editor.log(Level::Warning, format!("Both sides added tile {old}, so their {name:?} is now tile {new}"));
        }
    }
    if moves.is_empty() { Ok(()) } else { follow_tiles(tileset, &moves) }
}

fn follow_tiles(tileset: Object<'_>, moves: &BTreeMap<TileId, TileId>) -> Result {
    let (editor, scene) = (tileset.editor(), Scene(tileset.editor()));
    let moved = |tile: TileId| moves.get(&tile).copied().unwrap_or(tile);
    let update = |id: Id, name: &str, value: Value| match editor.object(id) {
        object if object.value(name).as_ref() == Some(&value) => Ok(()),
        object => object.store(name, Some(value)),
    };
    for map in scene.all(schema::MAP) {
        for (slot, _) in scene.slots(map).into_iter().filter(|(_, linked)| *linked == tileset.id()) {
            change_map(editor.object(map), |cell| (cell.slot() == slot).then(|| Cell::new(slot, moved(cell.tile()))))?;
        }
    }
    for (id, sprite) in scene.all(schema::SPRITE).into_iter().map(|id| (id, scene.stored::<Sprite>(id))) {
        if sprite.tileset == Some(tileset.id()) {
            update(id, "tile", moved(sprite.tile).to_value())?;
        }
    }
    for id in editor.children(Some(tileset.id())) {
        match scene.type_of(id).as_deref() {
            Some(schema::TILE) => {
                let mut frames = scene.stored::<Tile>(id).frames;
                frames.iter_mut().for_each(|frame| frame.tile = moved(frame.tile));
                update(id, "frames", frames.to_value())?;
            }
            Some(schema::STRAND) => {
                let strand: maquette_tiles::Strand = scene.stored(id);
                update(id, "first", moved(strand.first).to_value())?;
                update(id, "last", moved(strand.last).to_value())?;
            }
            Some(schema::TERRAIN_SET) => {
                let marks = scene.stored::<TerrainSet>(id).marks.into_iter();
                update(id, "marks", BTreeMap::from_iter(marks.map(|(tile, marks)| (moved(tile), marks))).to_value())?;
            }
            _ => {}
        }
    }
    Ok(())
}

fn change_map(map: Object<'_>, change: impl Fn(Cell) -> Option<Cell>) -> Result {
    let (editor, scene) = (map.editor(), Scene(map.editor()));
    let own = editor.descendants(Some(map.id())).into_iter().filter(|&id| scene.map_of(id) == Some(map.id()));
    own.into_iter().try_for_each(|id| change_cells(editor.object(id), &change))
}

/// Replaces each cell that `change` answers for. It neither sees nor changes flags.
fn change_cells(layer: Object<'_>, change: &dyn Fn(Cell) -> Option<Cell>) -> Result {
    for (key, _) in layer.chunk_stamps(CELLS, [i32::MIN; 3], [i32::MAX; 3]) {
        let Some(old) = layer.chunk(CELLS, key) else { continue };
        let mut new = old.to_vec();
        for bytes in new.as_chunks_mut().0 {
            let cell = Cell(u32::from_le_bytes(*bytes));
            *bytes = change(cell.with_flags(0)).map_or(cell, |new| new.with_flags(cell.0)).0.to_le_bytes();
        }
        if *new != *old {
            layer.store_chunks(CELLS, &[(key, Some(&new[..]))])?;
        }
    }
    Ok(())
}

/// Keeps each mark on its terrain when the list of terrains changes. The marks of one that has gone are cleared.
pub fn follow_terrains(record: Object<'_>, terrains: &Value) -> Result {
    let (set, new) = (Scene(record.editor()).stored::<TerrainSet>(record.id()), Vec::<Terrain>::from_value(terrains));
    let (old, Some(new)) = (&set.terrains, new) else { return Ok(()) };
    let likenesses: [&dyn Fn(usize, usize) -> bool; 4] = [
        &|from, to| old[from] == new[to],
        &|from, to| old[from].name == new[to].name,
        &|from, to| old[from].colour == new[to].colour,
        &|from, to| from == to && old.len() <= new.len(),
    ];
    let mut places: Vec<Option<usize>> = vec![None; old.len().min(u8::MAX.into())];
    for is_alike in likenesses {
        for from in 0..places.len() {
            let mut free = (0..new.len().min(u8::MAX.into())).filter(|&to| !places.contains(&Some(to)));
            places[from] = places[from].or_else(|| free.find(|&to| is_alike(from, to)));
        }
    }
    let follow = |mark: u8| match usize::from(mark).checked_sub(1).and_then(|from| places.get(from)) {
        Some(place) => place.map_or(0, |to| to as u8 + 1),
        None => mark,
    };
    let mut marks = BTreeMap::from_iter(set.marks.iter().map(|(tile, marks)| (*tile, marks.map(follow))));
    marks.retain(|tile, marks| *marks != [0; 8] || set.marks[tile] == [0; 8]);
    if marks == set.marks { Ok(()) } else { record.store("marks", Some(marks.to_value())) }
}
