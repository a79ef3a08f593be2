//! Finding a terrain, and reading and writing its samples.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use maquette_drafting::Census;
use maquette_sdk::model::Blob;
use maquette_sdk::model::glam::Vec3Swizzles;
use maquette_sdk::prelude::*;
use maquette_terrain::names::{HEIGHTS, PAINT, TERRAIN, WATER, WATER_LEVEL};
use maquette_terrain::{Grid, Ground, Patch, Sample, chunks_of};

use crate::mirror::Mirror;
use crate::riders::Riders;

/// The scene's terrains.
#[derive(Clone)]
pub struct Terrains {
    census: Census,
    mirrors: Rc<RefCell<HashMap<Id, Rc<Mirror>>>>,
    /// The one that was last selected or worked on.
    latest: Rc<Cell<Option<Id>>>,
}

fn is_terrain(object: Object<'_>) -> bool {
    object.info().is_some_and(|info| info.type_id == TERRAIN)
}

impl Terrains {
    pub fn new(plugin: &mut Plugin) -> Self {
        let census = Census::new(plugin, |object| is_terrain(object).then(Text::default));
        let terrains = Self { census, mirrors: Rc::default(), latest: Rc::default() };
        let mirrors = terrains.mirrors.clone();
        plugin.on_changes(move |editor, changes| {
            if changes.tree() {
                mirrors.borrow_mut().retain(|&id, _| is_terrain(editor.object(id)));
            }
        });
        terrains
    }

    pub fn open<'a>(&self, object: Object<'a>) -> Terrain<'a> {
        let (grid, fresh) = (Grid::read(|name| object.value(name)), |grid| Rc::new(Mirror::new(grid)));
        let mirror = {
            let mut mirrors = self.mirrors.borrow_mut();
            let mirror = mirrors.entry(object.id()).or_insert_with(|| fresh(grid));
            if mirror.grid != grid {
                *mirror = fresh(grid);
            }
            mirror.clone()
        };
        mirror.catch_up(object);
        Terrain { object, grid, mirror }
    }

    pub fn all(&self, editor: Editor<'_>) -> Vec<Id> {
        self.census.find(editor, |_| true)
    }

    pub fn remember(&self, id: Id) {
        self.latest.set(Some(id));
    }

    /// The one that is selected, or else the latest, or else any.
    pub fn current(&self, editor: Editor<'_>) -> Option<Id> {
        let all = self.all(editor);
        let selected = all.iter().copied().find(|&id| editor.object(id).info().is_some_and(|info| info.selected));
        self.latest.set(selected.or(self.latest.get().filter(|id| all.contains(id))).or(all.first().copied()));
        self.latest.get()
    }

    /// A selected terrain outlines every tree inside it, which hides what a brush does. It stays the current one.
    pub fn deselect(&self, editor: Editor<'_>) -> Result {
        let current = self.current(editor);
        if current.is_some_and(|id| editor.selection() == [id]) { editor.select(&[]) } else { Ok(()) }
    }

    /// The one that a command's `id` names, or else the current one.
    pub fn named<'a>(&self, editor: Editor<'a>, arguments: Arguments<'_>) -> Result<Terrain<'a>> {
        let id = arguments.optional("id")?.or_else(|| self.current(editor));
        let id = id.ok_or_else(|| Error::new("the scene has no terrain: add one with Create > Terrain"))?;
        match editor.object(id).info() {
            Some(info) if info.type_id == TERRAIN => Ok(self.open(editor.object(id))),
            Some(info) => Err(Error::new(format!("object {id} is of the type {}, and not a terrain", info.type_id))),
            None => Err(Error::new(format!("there is no object {id}"))),
        }
    }
}

/// One terrain, during one call.
pub struct Terrain<'a> {
    pub object: Object<'a>,
    pub grid: Grid,
    pub mirror: Rc<Mirror>,
}

impl Terrain<'_> {
    pub fn with_ground<T>(&self, read: impl FnOnce(Ground<'_>) -> T) -> T {
        read(Ground { grid: self.grid, heights: &|key| self.mirror.heights.chunk(self.object, key) })
    }

    /// The point of the ground at an X and Z, in its own space.
    pub fn under(&self, place: DVec2) -> DVec3 {
        place.extend(self.with_ground(|ground| ground.height(place))).xzy()
    }

    pub fn world_from_local(&self) -> DAffine3 {
        self.object.pose(Space::World).to_affine()
    }

    pub fn local_from_world(&self) -> Result<DAffine3> {
        Some(self.world_from_local().inverse())
            .filter(DAffine3::is_finite)
            .ok_or_else(|| Error::new("the terrain's scale is zero"))
    }

    pub fn water_level(&self) -> f64 {
        self.object.get(WATER_LEVEL).unwrap_or_default()
    }

    /// Its level, if there is any.
    pub fn water(&self) -> Option<f64> {
        (self.object.get(WATER) == Some(true)).then(|| self.water_level())
    }

    pub fn all_heights(&self) -> Patch<f32> {
        self.with_ground(|ground| Patch::read(ground.heights, self.grid.all()))
    }

    pub fn all_paint(&self) -> Patch<[u8; 4]> {
        Patch::read(&|key| self.mirror.paint.chunk(self.object, key), self.grid.all())
    }

    /// Replaces every height, on the same grid or another. The paint and what stands on the ground keep their places.
    pub fn reshape(&self, terrains: &Terrains, grid: Grid, heights: Option<&Patch<f32>>) -> Result {
        let (object, riders) = (self.object, Riders::of(self.object).standing(self, self.grid.all()));
        let is_resampled = grid.resolution != self.grid.resolution;
        let has = |name| !object.chunk_stamps(name, [0; 3], [i32::MAX; 3]).is_empty();
        let resampled =
            (is_resampled && heights.is_none() && has(HEIGHTS)).then(|| self.all_heights().resampled(grid.resolution));
        if is_resampled && has(PAINT) {
            object.store(PAINT, Some(blob(&self.all_paint().resampled(grid.resolution))))?;
        }
        heights.or(resampled.as_ref()).map(|heights| object.store(HEIGHTS, Some(blob(heights)))).transpose()?;
        object.store(maquette_terrain::names::RESOLUTION, Some(i64::from(grid.resolution).into()))?;
        object.store(maquette_terrain::names::SIZE, Some(grid.size.into()))?;
        riders.follow(&terrains.open(object), grid.size / self.grid.size)
    }
}

fn blob<T: Sample>(patch: &Patch<T>) -> Value {
    Value::Blob(Arc::new(Blob { element_size: 4, chunks: chunks_of(patch).collect() }))
}
