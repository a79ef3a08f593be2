//! Asks types for their scenery, view by view, and keeps the pieces that they list.

use std::cell::{Cell, Ref, RefCell};
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;
use std::sync::Arc;

use foldhash::HashMap;
use maquette_marshal::Misuse;
use maquette_model::glam::{DAffine3, DVec2};
use maquette_model::visual::{Sight, Visual};
use maquette_model::{Id, Key, Record};
use maquette_stage::{Body, Part, Scenery, Stage, View};

use super::clock;
use crate::{Host, ObjectType, Result};

/// How many views' listings are kept: four viewports and the game's.
const VIEWS: usize = 5;
/// How many triangles an object keeps in pieces that its latest listing has left out.
const SPARE_TRIANGLES: u64 = 1_000_000;
/// What a piece costs to keep besides its triangles, in triangles.
const OVERHEAD: u64 = 200;

/// The type that listed a piece, and the piece's key and version.
type PieceKey = (Key, u64, u64);
type Take = dyn FnMut(&Host, Visual);
/// Pieces, and where each is in its object.
pub(super) type Placed = Vec<(Body, DAffine3)>;

/// An object that shows scenery.
#[derive(Default)]
struct Source {
    /// Changes whenever it is described again.
    epoch: u64,
    /// Each with the number of the listing that last had it, and its weight in triangles.
    pieces: HashMap<PieceKey, (Body, u64, u64)>,
}

/// What an object listed for a view, and what that depended on.
#[derive(Clone)]
struct Listing {
    pieces: Placed,
    /// If not, it serves every view.
    has_looked: bool,
    epoch: u64,
    pose: DAffine3,
    then: f64,
    until: Option<f64>,
}

struct Viewed {
    view: (View, [u32; 2]),
    listings: HashMap<Id, Listing>,
    /// With a hash of which objects were outlined when it was put together.
    scenery: Option<(u64, Arc<Scenery>)>,
}

/// What is done with the pieces that a type lists.
pub(super) enum Taker {
    /// They are kept, and only new ones are described.
    Keep(Placed),
    /// Each is described, and its visuals are handed over in the object's space.
    Each(Box<Take>),
}

#[derive(Default)]
pub(crate) struct Listings {
    sources: RefCell<BTreeMap<Id, Source>>,
    /// The latest first.
    views: RefCell<VecDeque<Viewed>>,
    /// The listing in progress, unless one of its pieces is being described.
    open: RefCell<Option<(Id, Key, Taker)>>,
    count: Cell<u64>,
    /// Whether the listing in progress depends on the view.
    pub has_looked: Cell<bool>,
}

impl Listings {
    fn next(&self) -> u64 {
        self.count.replace(self.count.get() + 1) + 1
    }

    /// Has an object's scenery listed afresh, or not shown at all.
    pub(super) fn renew(&self, id: Id, is_shown: bool) {
        let mut sources = self.sources.borrow_mut();
        match is_shown {
            true => sources.entry(id).or_default().epoch = self.next(),
            false => drop(sources.remove(&id)),
        }
    }

    /// Has its pieces described afresh too, as when a model that they show has arrived.
    pub(super) fn drop_pieces(&self, id: Id) {
        self.sources.borrow_mut().entry(id).and_modify(|source| source.pieces.clear());
    }

    pub(super) fn forget(&self) {
        drop((self.sources.take(), self.views.take()));
    }

    /// The objects that show scenery.
    pub(super) fn ids(&self) -> Vec<Id> {
        self.sources.borrow().keys().copied().collect()
    }

    pub(super) fn has(&self, id: Id) -> bool {
        self.sources.borrow().contains_key(&id)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.sources.borrow().is_empty()
    }

    /// The time until which the latest view's scenery stays as it is.
    pub(super) fn until(&self) -> f64 {
        let views = self.views.borrow();
        let listings = views.front().into_iter().flat_map(|viewed| viewed.listings.values());
        listings.filter_map(|listing| listing.until).fold(f64::INFINITY, f64::min)
    }

    /// Drops the pieces that have gone unused for longest, while they weigh too much.
    fn sweep(&self, id: Id, since: u64) {
        let mut sources = self.sources.borrow_mut();
        let Some(Source { pieces, .. }) = sources.get_mut(&id) else { return };
        let spare = || pieces.values().filter(|(_, used, _)| *used < since).map(|&(_, used, weight)| (used, weight));
        let mut total: u64 = spare().map(|(_, weight)| weight).sum();
        if total > SPARE_TRIANGLES {
            let mut spare: Vec<(u64, u64)> = spare().collect();
            spare.sort_unstable();
            let is_enough = |&(_, weight): &(u64, u64)| {
                total -= weight;
                total <= SPARE_TRIANGLES * 3 / 4
            };
            let last = spare.into_iter().find(is_enough).map_or(0, |(used, _)| used);
            pieces.retain(|_, (_, used, _)| *used > last);
        }
    }
}

impl Host {
    /// The stage, with the scenery for a view in a picture of `size`. No other borrow of the stage may be held.
    pub fn stage_for(&self, view: &View, size: [u32; 2]) -> Ref<'_, Stage> {
        drop(self.stage());
        let mut views = self.listings.views.take();
        let known = views.iter().position(|viewed| viewed.view == (*view, size)).and_then(|index| views.remove(index));
        let mut viewed = known.unwrap_or_else(|| {
            let latest = views.front().into_iter().flat_map(|latest| &latest.listings);
            let listings = latest.filter(|(_, one)| !one.has_looked).map(|(&id, one)| (id, one.clone())).collect();
            Viewed { view: (*view, size), listings, scenery: None }
        });
        let scenery = self.scenery_for(&mut viewed);
        views.truncate(VIEWS - 1);
        views.push_front(viewed);
        self.listings.views.replace(views);
        self.stage.borrow_mut().set_scenery(scenery);
        self.stage.borrow()
    }

    fn scenery_for(&self, viewed: &mut Viewed) -> Arc<Scenery> {
        let (document, now, (view, size)) = (self.document(), self.scene_time(), viewed.view);
        let (world, ids) = (document.world(), self.listings.ids());
        let mut is_stale = viewed.listings.extract_if(|&id, _| !self.listings.has(id)).count() > 0;
        for record in ids.iter().filter_map(|&id| world.record(id)) {
            let epoch = self.listings.sources.borrow().get(&record.id).map_or(0, |source| source.epoch);
            let pose = self.shown_pose(record.id);
            let holds = |old: &Listing| {
                (old.epoch, old.pose) == (epoch, pose)
                    && old.until.is_none_or(|until| clock::holds(old.then, until, now))
            };
            if !viewed.listings.get(&record.id).is_some_and(holds) {
                let sight = view.sight(DVec2::from(size.map(f64::from)), pose);
                let list = |sight| self.kept_pieces(record, self.scenic_types(record), Some(&sight));
                self.listings.has_looked.set(false);
                let (pieces, until) = self.clock.noting(|| sight.map(list).unwrap_or_default());
                let has_looked = self.listings.has_looked.get();
                viewed.listings.insert(record.id, Listing { pieces, has_looked, epoch, pose, then: now, until });
                is_stale = true;
            }
        }
        let stage = self.stage.borrow();
        // Selecting an object that has only scenery changes nothing else on the stage.
        let revision = ids.iter().fold(0, |hash: u64, &id| hash.wrapping_mul(31) ^ u64::from(stage.is_highlighted(id)));
        viewed.scenery.take_if(|(then, _)| is_stale || *then != revision);
        let put_together = || {
            let listings = ids.iter().filter_map(|&id| Some((id, viewed.listings.get(&id)?, stage.is_highlighted(id))));
            let patches = listings.flat_map(|(id, listing, highlighted)| {
                listing.pieces.iter().map(move |(body, place)| body.placed(id, listing.pose * *place, highlighted))
            });
            (revision, Arc::new(Scenery::new(patches.collect())))
        };
        viewed.scenery.get_or_insert_with(put_together).1.clone()
    }

    /// Where the stage has an object, which a bone may have carried from where the scene has it.
    pub(super) fn shown_pose(&self, id: Id) -> DAffine3 {
        let shown = self.stage.borrow().get(id).map(|object| object.world_from_local);
        shown.unwrap_or_else(|| self.document().world().world_from_local(Some(id)))
    }

    /// Those of an object's type and components that have scenery.
    pub(super) fn scenic_types(&self, record: &Record) -> Vec<Rc<ObjectType>> {
        self.owners_of(record).filter(|one| one.has_scenery()).collect()
    }

    /// What some of an object's types list for a sight, or for everything.
    pub(super) fn kept_pieces(&self, record: &Record, types: Vec<Rc<ObjectType>>, sight: Option<&Sight>) -> Placed {
        let (since, mut all) = (self.listings.next(), Vec::new());
        for one in types {
            let listed = self.watching(record.id, || self.list(&one, record.id, sight, Taker::Keep(Vec::new())));
            if let Some((Taker::Keep(pieces), loose)) = self.console.report(listed) {
                all.extend(pieces);
                all.extend(
                    (!loose.is_empty()).then(|| (Body::new(self.parts_for(record.id, loose)), DAffine3::IDENTITY)),
                );
            }
        }
        self.listings.sweep(record.id, since);
        all
    }

    /// Calls a type's `scenery`. Gives back the taker, and the visuals that were in no piece.
    pub(super) fn list(
        &self,
        one: &Rc<ObjectType>,
        id: Id,
        sight: Option<&Sight>,
        taker: Taker,
    ) -> Result<(Taker, Vec<Visual>)> {
        let outer = self.listings.open.replace(Some((id, one.id, taker)));
        let loose = one.scenery(self, id, sight);
        let taker = self.listings.open.replace(outer).map_or(Taker::Keep(Vec::new()), |(.., taker)| taker);
        Ok((taker, loose?))
    }

    /// Takes a piece of the listing in progress. `describe` calls the piece's body.
    pub(crate) fn take_piece(
        &self,
        (key, version): (u64, u64),
        place: DAffine3,
        describe: impl FnOnce() -> Result<Vec<Visual>>,
    ) -> Result {
        let open = self.listings.open.take();
        let (id, type_id, mut taker) =
            open.ok_or(Misuse("a piece is listed in `scenery`, and not in another piece"))?;
        let taken = match &mut taker {
            Taker::Keep(pieces) => {
                self.body(id, (type_id, key, version), describe).map(|body| pieces.push((body, place)))
            }
            Taker::Each(take) => describe().map(|all| all.into_iter().for_each(|one| take(self, moved(one, place)))),
        };
        self.listings.open.replace(Some((id, type_id, taker)));
        taken
    }

    fn body(&self, id: Id, key: PieceKey, describe: impl FnOnce() -> Result<Vec<Visual>>) -> Result<Body> {
        let now = self.listings.next();
        if let Some((body, used, _)) =
            self.listings.sources.borrow_mut().get_mut(&id).and_then(|one| one.pieces.get_mut(&key))
        {
            *used = now;
            return Ok(body.clone());
        }
        let body = Body::new(self.parts_for(id, describe()?));
        let kept = (body.clone(), now, OVERHEAD + body.parts().iter().map(weight).sum::<u64>());
        self.listings.sources.borrow_mut().entry(id).and_modify(|source| drop(source.pieces.insert(key, kept)));
        Ok(body)
    }
}

/// About what a part costs to keep, in triangles. Models and images that others share cost little.
fn weight(part: &Part) -> u64 {
    let Part::Model { prop, .. } = part else { return 0 };
    let base = prop.skin().and_then(|skin| skin.base.as_ref());
    let maps = base.into_iter().chain(prop.finish().ground.as_ref().and_then(|ground| ground.weights.as_ref()));
    let own_bytes = maps.filter(|map| Arc::strong_count(&map.bitmap) <= 2).map(|map| map.bitmap.rgba().len() as u64);
    2 + own_bytes.sum::<u64>() / 32 + if Arc::strong_count(prop) == 1 { prop.triangles() } else { 0 }
}

fn moved(mut visual: Visual, by: DAffine3) -> Visual {
    if let Visual::Model(look) | Visual::Mesh(_, look) = &mut visual {
        look.object_from_model = by * look.object_from_model;
    }
    visual
}
