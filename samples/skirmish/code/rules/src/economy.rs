//! Wood, and what it buys: buildings, and the units that they train.

use std::fmt;

use glam::DVec2;

use crate::data::Role;
use crate::{Actor, Battle, Handle, Order, TICK};

/// The most units that a building has waiting.
pub const LONGEST_QUEUE: usize = 5;
/// The share of its health that a building has when it is begun.
const FOUNDATION: f64 = 0.1;

/// Why something cannot be built or trained.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[expect(missing_docs, reason = "each one's text says it")]
pub enum Refusal {
    Wood,
    Population,
    Queue,
    Room,
    Maker,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Wood => "There is not enough wood",
            Self::Population => "There is no room for more people",
            Self::Queue => "The queue is full",
            Self::Room => "It does not fit there",
            Self::Maker => "None of them can make that",
        })
    }
}

impl Battle {
    /// The room that a team's units take, with those that are waiting, and the room that its buildings give.
    pub fn population(&self, team: usize) -> (u32, u32) {
        let room = |kind: usize| u32::from(self.rules.kinds[kind].population);
        self.owned_by(team).fold((0, 0), |(taken, given), (_, actor)| match actor.is_unit() {
            true => (taken + room(actor.kind), given),
            false => (
                taken + actor.queue.iter().map(|&kind| room(kind)).sum::<u32>(),
                given + room(actor.kind) * u32::from(actor.built >= 1.0),
            ),
        })
    }

    /// Where a building would stand if it were put at a point, and whether it fits there.
    pub fn plot(&self, kind: usize, at: DVec2) -> (DVec2, bool) {
        let footprint = self.grid.footprint(at, self.rules.kinds[kind].size);
        (self.grid.middle(footprint), self.grid.is_free(footprint))
    }

    /// Pays for a building, lays its foundation and sends workers to it.
    pub fn build(&mut self, workers: &[Handle], kind: usize, at: DVec2) -> Result<Handle, Refusal> {
        let builder = workers.iter().find(|&&one| self[one].is_unit() && self.can_make(one, kind));
        let team = self[*builder.ok_or(Refusal::Maker)?].team;
        if !self.plot(kind, at).1 {
            return Err(Refusal::Room);
        }
        self.pay(team, kind)?;
        let site = self.add(kind, team, at);
        (self[site].built, self[site].health) = (0.0, self[site].health * FOUNDATION);
        self.grid.survey();
        self.order(workers, &Order::Construct(site));
        Ok(site)
    }

    /// Pays for a unit, and adds it to the shortest queue of some buildings.
    pub fn train(&mut self, buildings: &[Handle], kind: usize) -> Result<(), Refusal> {
        let able = buildings.iter().copied().filter(|&one| !self[one].is_unit() && self.can_make(one, kind));
        let building = able.min_by_key(|&one| self[one].queue.len()).ok_or(Refusal::Maker)?;
        let (taken, given) = self.population(self[building].team);
        if self[building].queue.len() >= LONGEST_QUEUE {
            return Err(Refusal::Queue);
        } else if taken + u32::from(self.rules.kinds[kind].population) > given {
            return Err(Refusal::Population);
        }
        self.pay(self[building].team, kind)?;
        self[building].queue.push_back(kind);
        Ok(())
    }

    /// Takes a unit out of a queue, and gives the wood back.
    pub fn cancel(&mut self, building: Handle, place: usize) {
        let building = &mut self.actors[building.0];
        if let Some(kind) = building.queue.remove(place) {
            building.progress *= f64::from(place > 0);
            let wood = &mut self.teams[building.team].wood;
            *wood = wood.saturating_add(self.rules.kinds[kind].cost.into());
        }
    }

    /// Whether an actor can build or train a kind now, were there the wood.
    pub fn can_make(&self, maker: Handle, kind: usize) -> bool {
        let is_ready = self[maker].is_alive() && self[maker].built >= 1.0;
        is_ready && self.kind_of(maker).makes.iter().any(|made| made.index == kind)
    }

    /// The resource site nearest to a point, of those that a unit can walk up to.
    pub(crate) fn site_for(&self, unit: Handle, point: DVec2) -> Option<Handle> {
        self.nearest(point, |one, _| self.kind_of(one).role == Role::Resource && self.doorstep(unit, one).is_some())
    }

    fn pay(&mut self, team: usize, kind: usize) -> Result<(), Refusal> {
        let wood = &mut self.teams[team].wood;
        *wood = wood.checked_sub(self.rules.kinds[kind].cost.into()).ok_or(Refusal::Wood)?;
        Ok(())
    }

    /// Takes a building's queue on by a tick.
    pub(crate) fn produce(&mut self, me: Handle) {
        let building = &mut self.actors[me.0];
        let Some(&kind) = building.queue.front() else { return };
        building.progress += TICK / self.rules.kinds[kind].time;
        if building.progress < 1.0 {
            return;
        }
        building.queue.pop_front();
        building.progress = 0.0;
        let (team, rally, middle, outside) = (building.team, building.rally, building.position, building.radius + 1.0);
        let way = rally.map_or(DVec2::Y, |rally| (rally - middle).normalize_or(DVec2::Y));
        let trained = self.spawn(kind, team, middle + way / way.abs().max_element() * outside, 1);
        if let Some(rally) = rally {
            let is_site = |one, actor: &Actor| self.kind_of(one).role == Role::Resource && actor.distance(rally) <= 0.0;
            self.send(&trained, rally, self.nearest(rally, is_site));
        }
    }

    /// The site that a worker is cutting, or another within `radius` of it if that has run out or is hemmed in. With
    /// neither, the worker has only its last load to bring in.
    pub(crate) fn choose_site(&mut self, me: Handle, site: Handle, radius: f64) -> Option<Option<Handle>> {
        let from = self[site].position;
        let is_good = self[site].is_alive() && self.doorstep(me, site).is_some();
        let site = if is_good { Some(site) } else { self.site_for(me, from) };
        match site.filter(|&site| self[site].distance(from) <= radius) {
            Some(site) => {
                self[me].order = Order::Harvest(site);
                Some(Some(site))
            }
            None if self[me].wood > 0 => Some(None),
            None => {
                self[me].order = Order::Stop;
                None
            }
        }
    }

    /// The nearest finished building of a worker's team that it can walk up to, if it has wood to bring there.
    pub(crate) fn store_for(&self, me: Handle) -> Option<Handle> {
        let unit = Some(&self[me]).filter(|unit| unit.wood > 0)?;
        let is_store = |one: &Actor| one.team == unit.team && !one.is_unit() && one.built >= 1.0;
        self.nearest(unit.position, |store, one| is_store(one) && self.doorstep(me, store).is_some())
    }

    pub(crate) fn chop(&mut self, me: Handle, site: Handle, seconds: f64) {
        let room = self.kind_of(me).wood.saturating_sub(self[me].wood);
        self[me].progress += TICK / seconds;
        if self[me].progress >= 1.0 && self.kind_of(site).role == Role::Resource {
            let load = room.min(self[site].wood);
            self[me].progress = 0.0;
            self[me].wood += load;
            self[site].wood -= load;
            if self[site].wood == 0 {
                self.remove(site);
            }
        }
    }

    pub(crate) fn unload(&mut self, me: Handle) {
        let unit = &mut self.actors[me.0];
        let wood = &mut self.teams[unit.team].wood;
        *wood = wood.saturating_add(std::mem::take(&mut unit.wood));
    }

    pub(crate) fn hammer(&mut self, site: Handle, pace: f64) {
        let site = &mut self.actors[site.0];
        let kind = &self.rules.kinds[site.kind];
        let built = (site.built + TICK * pace / kind.time).min(1.0);
        site.health = (site.health + (built - site.built) * (1.0 - FOUNDATION) * kind.health).min(kind.health);
        site.built = built;
    }
}
