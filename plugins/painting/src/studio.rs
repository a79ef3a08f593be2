//! What the designer has chosen to paint with, and where. The tool, the window and the keys share it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use maquette_drafting::Census;
use maquette_sdk::model::glam::IVec2;
use maquette_sdk::prelude::*;
use maquette_tiles::{Obstruction, Orientation, Source, TerrainSet, TileId, Tileset, Zone, schema};
use maquette_tiling::{Scene, tileset};

use crate::board::Board;
use crate::brush::Brush;
use crate::layer::{Holds, Layer, outline};
use crate::panel::Page;
use crate::region::Region;
use crate::stamp::{Piece, Stamp};
use crate::terrain::{Reach, Rules, TerrainBrush};
use crate::tool::{Drag, TOOL};

/// What the left button does.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum Mode {
    #[default]
    Freehand,
    Line,
    Rectangle,
    Fill,
    Erase,
    Select,
    /// Selects the cells that are joined to one and hold the same.
    Wand,
}

impl Mode {
    pub fn selects(self) -> bool {
        matches!(self, Self::Select | Self::Wand)
    }
}

/// What belongs to one scene.
#[derive(Default)]
pub struct Choices {
    /// The layer that was last selected.
    layer: Cell<Option<Id>>,
    /// For tiles, obstructions and zones.
    stamps: RefCell<[Option<Rc<Stamp>>; 3]>,
    /// A terrain set, and one of its terrains counted from 1.
    pub terrain: Cell<Option<(Id, u8)>>,
    /// The brush is that terrain, and not the stamp.
    pub uses_terrain: Cell<bool>,
    /// The selected cells of a map.
    selection: RefCell<Option<(Id, Rc<Region>)>>,
    pub drag: RefCell<Option<Drag>>,
    /// Where the next line with Shift starts.
    pub anchor: Cell<Option<IVec2>>,
    /// The tileset that the window shows, and the tiles that are picked in it.
    pub tileset: Cell<Option<Id>>,
    pub picked: RefCell<Vec<TileId>>,
    pub page: Cell<Page>,
    /// The window has been brought to the front for this scene.
    pub introduced: Cell<bool>,
    /// The scene, and the present selection, have been searched for a reason to do that.
    pub surveyed: Cell<bool>,
    pub selection_seen: Cell<bool>,
}

/// A terrain set and how the map's cells lie, the tileset as it then was, and the rules that follow from those.
type KeptRules = ((Id, Orientation), Arc<Tileset>, Rc<Rules>);

pub struct Studio {
    pub mode: Cell<Mode>,
    pub random: Cell<bool>,
    /// Counts strokes, so that the random brush gives each another pattern.
    pub strokes: Cell<u64>,
    pub copied: RefCell<Option<Rc<Stamp>>>,
    choices: RefCell<Rc<Choices>>,
    census: Census,
    rules: RefCell<Option<KeptRules>>,
}

impl Studio {
    pub fn new(plugin: &mut Plugin) -> Rc<Self> {
        let sort = |object: Object<'_>| {
            Some(object.info()?.type_id).filter(|own| [schema::MAP, schema::TILESET].contains(&own.as_str()))
        };
        let (mode, random, strokes, copied, choices, rules) = Default::default();
        let census = Census::new(plugin, sort);
        let studio = Rc::new(Self { mode, random, strokes, copied, choices, census, rules });
        let listener = studio.clone();
        plugin.on_changes(move |editor, changes| listener.hear(editor, changes));
        studio
    }

    fn hear(&self, editor: Editor<'_>, changes: Changes<'_>) {
        // Play, and a plugin that is loaded again, also reset the scene, which is then still the same one.
        let is_still_here = || self.choices().tileset.get().is_some_and(|id| Scene(editor).is(id, schema::TILESET));
        if changes.reset() && !is_still_here() {
            self.choices.take();
        }
        if changes.selection()
            && let Some(selected) = editor.selection().pop()
        {
            let choices = self.choices();
            choices.selection_seen.set(false);
            choices.layer.update(|old| Layer::around(editor, selected).map(|layer| layer.id).or(old));
            if Scene(editor).is(selected, schema::TILESET) {
                self.show_tileset(selected);
            }
        }
    }

    pub fn choices(&self) -> Rc<Choices> {
        self.choices.borrow().clone()
    }

    /// Every map or every tileset in the scene.
    pub fn all(&self, editor: Editor<'_>, type_id: &str) -> Vec<Id> {
        self.census.find(editor, |sort| sort == type_id)
    }

    /// The map that is selected or holds the selection, or else the last that did, or else the first.
    pub fn map(&self, editor: Editor<'_>) -> Option<Id> {
        let mut known = editor.selection().pop().into_iter().chain(self.choices().layer.get());
        known.find_map(|id| Scene(editor).map_of(id)).or_else(|| self.all(editor, schema::MAP).first().copied())
    }

    /// The layer of that map that is selected, or else the last that was, or else the front one that has tiles.
    pub fn layer(&self, editor: Editor<'_>) -> Option<Layer> {
        let map = self.map(editor)?;
        let known = editor.selection().pop().into_iter().chain(self.choices().layer.get());
        known.filter_map(|id| Layer::around(editor, id)).find(|layer| layer.map == map).or_else(|| {
            let layers = outline(editor, map).into_iter().filter_map(|(id, _)| Layer::of(editor, id));
            layers.min_by_key(|layer| layer.holds != Holds::Tiles)
        })
    }

    /// A draft for a layer, kept within the selected cells.
    pub fn board<'a>(&self, editor: Editor<'a>, layer: Layer) -> Board<'a> {
        let mut board = Board::new(editor, layer);
        board.within = self.selection(layer);
        board
    }

    pub fn selection(&self, layer: Layer) -> Option<Rc<Region>> {
        self.choices().selection.borrow().clone().filter(|(map, _)| *map == layer.map).map(|(_, region)| region)
    }

    pub fn select(&self, layer: Layer, region: Region) {
        self.choices().selection.replace((!region.is_empty()).then(|| (layer.map, region.into())));
    }

    pub fn show_tileset(&self, tileset: Id) {
        let choices = self.choices();
        if choices.tileset.replace(Some(tileset)) != Some(tileset) {
            choices.picked.take();
        }
    }

    fn place_of_stamp(holds: Holds) -> usize {
        match holds {
            Holds::Tiles | Holds::Objects => 0,
            Holds::Obstructions => 1,
            Holds::Zones => 2,
        }
    }

    /// An obstruction or zone layer starts with its first.
    pub fn stamp(&self, editor: Editor<'_>, layer: Layer) -> Option<Rc<Stamp>> {
        let chosen = self.choices().stamps.borrow()[Self::place_of_stamp(layer.holds)].clone();
        let first = || match layer.holds {
            Holds::Obstructions => Some(Obstruction::Solid.cell().0),
            Holds::Zones => zones(editor, layer.id).first().map(|(_, zone)| zone.number),
            _ => None,
        };
        chosen.or_else(|| first().map(|number| Stamp::of(Piece::number(number)).into()))
    }

    pub fn set_stamp(&self, holds: Holds, stamp: Stamp) {
        let choices = self.choices();
        choices.stamps.borrow_mut()[Self::place_of_stamp(holds)] = Some(stamp.into());
        self.leave_terrain();
    }

    /// The window leaves its page of terrains too, where a click on a tile would mark it and not pick it.
    pub fn leave_terrain(&self) {
        let choices = self.choices();
        choices.uses_terrain.set(false);
        choices.page.update(|page| if page == Page::Terrain { Page::Paint } else { page });
    }

    /// Takes up the tool, ready to paint with a brush that has just been chosen.
    pub fn start_painting(&self, editor: Editor<'_>) -> Result {
        self.mode.update(|mode| if mode.selects() || mode == Mode::Erase { Mode::Freehand } else { mode });
        self.take_up(editor)
    }

    /// Takes up the tool, and selects the layer that it would paint if the selection is elsewhere.
    pub fn take_up(&self, editor: Editor<'_>) -> Result {
        let selected = editor.selection().pop().and_then(|id| Layer::around(editor, id));
        if let Some(layer) = self.layer(editor).filter(|_| selected.is_none()) {
            editor.select(&[layer.id])?;
        }
        maquette_drafting::take_up(editor, TOOL)
    }

    /// The terrain sets of every tileset, each with its tileset.
    pub fn terrain_sets(&self, editor: Editor<'_>) -> Vec<(Id, Id)> {
        let sets_of = |id: Id| -> Vec<(Id, Id)> {
            tileset(editor, id).terrain_sets.iter().filter_map(|set| Some((id, set.about.id?))).collect()
        };
        self.all(editor, schema::TILESET).into_iter().flat_map(sets_of).collect()
    }

    pub fn terrain_brush(&self, editor: Editor<'_>, layer: Layer, (id, terrain): (Id, u8)) -> Option<TerrainBrush> {
        let (owner, key) = (Scene(editor).parent(id)?, (id, layer.grid.orientation));
        let whole = tileset(editor, owner);
        let rules = match self.rules.take() {
            Some((kept, from, rules)) if kept == key && Arc::ptr_eq(&from, &whole) => rules,
            _ => Rules::new(&whole, terrain_set(&whole, id)?, key.1).into(),
        };
        self.rules.replace(Some((key, whole, rules.clone())));
        Some(TerrainBrush { reach: Reach::usual(rules.kind), rules, tileset: owner, terrain })
    }

    /// What the left button would paint a layer with.
    pub fn brush(&self, editor: Editor<'_>, layer: Layer) -> Option<Brush> {
        let (choices, erases) = (self.choices(), self.mode.get() == Mode::Erase);
        let terrain = choices.terrain.get().filter(|_| choices.uses_terrain.get() && layer.holds == Holds::Tiles);
        match terrain {
            Some((set, terrain)) => {
                self.terrain_brush(editor, layer, (set, if erases { 0 } else { terrain })).map(Brush::Terrain)
            }
            None if erases => Some(Brush::Erase),
            None if self.random.get() => Some(Brush::random(editor, self.stamp(editor, layer)?, self.strokes.get())),
            None => self.stamp(editor, layer).map(Brush::Stamp),
        }
    }
}

pub fn terrain_set(tileset: &Tileset, id: Id) -> Option<&TerrainSet> {
    tileset.terrain_sets.iter().find(|set| set.about.id == Some(id))
}

pub fn zones(editor: Editor<'_>, layer: Id) -> Vec<(Id, Zone)> {
    let (scene, children) = (Scene(editor), editor.children(Some(layer)));
    children.into_iter().filter(|id| scene.is(*id, schema::ZONE)).map(|id| (id, scene.stored(id))).collect()
}
