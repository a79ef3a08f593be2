//! A layer that can be worked on.

use maquette_sdk::prelude::*;
use maquette_tiles::{Grid, Source, schema};
use maquette_tiling::Scene;

use crate::lattice::Lattice;
use crate::stamp::Piece;

/// What a layer holds.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Holds {
    Tiles,
    Obstructions,
    Zones,
    Objects,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Layer {
    pub id: Id,
    pub map: Id,
    pub holds: Holds,
    pub grid: Grid,
}

impl Layer {
    /// `None` if the object is no such layer, or is in no map.
    pub fn of(editor: Editor<'_>, id: Id) -> Option<Self> {
        let scene = Scene(editor);
        let holds = match scene.type_of(id)?.as_str() {
            schema::TILE_LAYER => Holds::Tiles,
            schema::OBSTRUCTIONS => Holds::Obstructions,
            schema::ZONES => Holds::Zones,
            schema::OBJECT_LAYER => Holds::Objects,
            _ => return None,
        };
        Some(Self { id, map: scene.map_of(id)?, holds, grid: scene.grid_of(id) })
    }

    /// The layer that an object is, or is in.
    pub fn around(editor: Editor<'_>, id: Id) -> Option<Self> {
        editor.lineage(id).find_map(|id| Self::of(editor, id))
    }

    pub fn lattice(self) -> Lattice {
        Lattice(self.grid)
    }

    pub fn has_cells(self) -> bool {
        self.holds != Holds::Objects
    }

    pub fn accepts(self, piece: Piece) -> bool {
        match self.holds {
            Holds::Tiles | Holds::Objects => !piece.is_number(),
            Holds::Zones => piece.is_number(),
            Holds::Obstructions => true,
        }
    }

    pub fn require_unlocked(self, editor: Editor<'_>) -> Result {
        let layer = editor.object(self.id);
        match layer.info().is_some_and(|info| info.locked) {
            true => Err(Error::new(format!("{} is locked. Unlock it to paint on it", layer.name()))),
            false => Ok(()),
        }
    }
}

/// The layers of a map or group with their depths, from the front to the back, each group before what is in it.
pub fn outline(editor: Editor<'_>, parent: Id) -> Vec<(Id, u32)> {
    let (scene, mut found) = (Scene(editor), Vec::new());
    let mut waiting: Vec<(Id, u32)> = editor.children(Some(parent)).into_iter().map(|id| (id, 0)).collect();
    while let Some((id, depth)) = waiting.pop() {
        let Some(type_id) = scene.type_of(id).filter(|own| schema::LAYERS.contains(&own.as_str())) else { continue };
        found.push((id, depth));
        if type_id == schema::GROUP {
            waiting.extend(editor.children(Some(id)).into_iter().map(|id| (id, depth + 1)));
        }
    }
    found
}
