//! The computer opponent. It gathers, builds and attacks with the orders, the wood and the fog that a player has.

use glam::DVec2;

use crate::data::{Kind, Role};
use crate::map::Commander;
use crate::{Actor, Battle, Handle, Order, RATE, Refusal, TEAMS};

const WORKERS: usize = 8;
/// The soldiers in its first attack. Each later one has two more.
const FIRST_WAVE: u32 = 5;
const LARGEST_WAVE: u32 = 15;
/// The wood that it does not leave lying, but spends on another barracks.
const PLENTY: u32 = 600;

/// What a team has.
struct Forces {
    workers: Vec<Handle>,
    soldiers: Vec<Handle>,
    buildings: Vec<Handle>,
}

impl Battle {
    /// Each takes a turn once a second.
    pub(crate) fn let_computers_play(&mut self) {
        let team = (self.tick % RATE) as usize;
        if (1..=TEAMS).contains(&team) && self.teams[team].commander == Commander::Computer && self.winner.is_none() {
            let (units, buildings): (Vec<_>, _) =
                self.owned_by(team).map(|(one, _)| one).partition(|&one| self[one].is_unit());
            let (workers, soldiers) = units.into_iter().partition(|&one| self.kind_of(one).wood > 0);
            let forces = Forces { workers, soldiers, buildings };
            let has_income = self.gather(&forces);
            // What it is refused, it asks for again on its next turn.
            let is_growing = self.spend(team, &forces).is_ok() || has_income;
            self.wage_war(team, &forces, is_growing);
        }
    }

    /// Whether more wood will come in.
    fn gather(&mut self, forces: &Forces) -> bool {
        for &site in &forces.buildings {
            let order = Order::Construct(site);
            if self[site].built < 1.0 && !forces.workers.iter().any(|&worker| self[worker].order == order) {
                self.order(self.spare_workers(forces).as_slice(), &order);
            }
        }
        for &worker in forces.workers.iter().filter(|_| !forces.buildings.is_empty()) {
            if self[worker].order == Order::Stop
                && let Some(site) = self.site_for(worker, self[worker].position)
            {
                self.order(&[worker], &Order::Harvest(site));
            }
        }
        let is_working = |&worker: &Handle| matches!(self[worker].order, Order::Harvest(_) | Order::Construct(_));
        !forces.buildings.is_empty() && forces.workers.iter().any(is_working)
    }

    /// Buys the one thing that it needs most.
    fn spend(&mut self, team: usize, forces: &Forces) -> Result<(), Refusal> {
        let rules = self.rules.clone();
        let is_barracks = |kind: &Kind| kind.makes.iter().any(|unit| rules.kinds[unit.index].wood == 0);
        let barracks = forces.buildings.iter().filter(|&&one| is_barracks(self.kind_of(one))).count();
        let is_building = forces.buildings.iter().any(|&one| self[one].built < 1.0);
        let (taken, given) = self.population(team);
        let plans = || rules.kinds_of(Role::Building);
        let plan = if is_building || forces.workers.is_empty() {
            None
        } else if taken + 2 > given {
            plans().max_by_key(|&kind| (rules.kinds[kind].makes.is_empty(), rules.kinds[kind].population))
        } else if (barracks == 0 && forces.workers.len() >= WORKERS / 2) || self.teams[team].wood > PLENTY {
            plans().find(|&kind| is_barracks(&rules.kinds[kind]))
        } else {
            None
        };
        if let Some(kind) = plan {
            let plot = self.find_plot(team, forces, kind).ok_or(Refusal::Room)?;
            return self.build(&self.spare_workers(forces), kind, plot).map(drop);
        }
        let idle: Vec<_> = forces.buildings.iter().copied().filter(|&one| self[one].queue.is_empty()).collect();
        let (workers, soldiers): (Vec<_>, Vec<_>) = (rules.kinds_of(Role::Unit))
            .filter(|&kind| idle.iter().any(|&building| self.can_make(building, kind)))
            .partition(|&kind| rules.kinds[kind].wood > 0);
        let choices = if forces.workers.len() < WORKERS && !workers.is_empty() { workers } else { soldiers };
        let kind = self.random.choice(choices).ok_or(Refusal::Maker)?;
        self.train(&idle, kind)
    }

    fn wage_war(&mut self, team: usize, forces: &Forces, is_growing: bool) {
        let waiting: Vec<_> = forces.soldiers.iter().copied().filter(|&one| self[one].order == Order::Stop).collect();
        let is_hurt = |one: &&Actor| one.hurt_at.is_some_and(|tick| self.tick - tick < RATE);
        let raid = forces.buildings.iter().chain(&forces.workers).map(|&one| &self[one]).find(is_hurt);
        let is_training = forces.buildings.iter().any(|&one| !self[one].queue.is_empty());
        if let Some(at) = raid.map(|victim| victim.position).filter(|_| !waiting.is_empty()) {
            self.order(&waiting, &Order::Advance(at));
        } else if waiting.len() as u32 >= (FIRST_WAVE + 2 * self.teams[team].waves).min(LARGEST_WAVE) {
            self.teams[team].waves += 1;
            self.order(&waiting, &Order::SearchAndDestroy(None));
        } else if !is_growing && !is_training {
            let is_hunting = |one: &Handle| matches!(self[*one].order, Order::SearchAndDestroy(_));
            let rest: Vec<_> = forces.workers.iter().chain(&waiting).copied().filter(|one| !is_hunting(one)).collect();
            self.order(&rest, &Order::SearchAndDestroy(None));
        }
    }

    fn spare_workers(&self, forces: &Forces) -> Vec<Handle> {
        forces.workers.iter().copied().filter(|&worker| self[worker].wood == 0).take(2).collect()
    }

    /// A place near home with room to walk all round.
    fn find_plot(&mut self, team: usize, forces: &Forces, kind: usize) -> Option<DVec2> {
        let home = forces.buildings.first().map(|&one| self[one].position).or(self.teams[team].start)?;
        let (grid, size, worker) = (&self.grid, self.rules.kinds[kind].size, self[*forces.workers.first()?].position);
        let mut scatter = |reach: f64| home + DVec2::from([(); 2].map(|()| self.random.f64() * 2.0 - 1.0)) * reach;
        (0..100).map(|tries| scatter(8.0 + f64::from(tries) / 5.0)).find(|&at| {
            let footprint = grid.footprint(at, size);
            grid.is_free(footprint.grown(3)) && grid.doorstep(footprint, worker, 1).is_some()
        })
    }
}
