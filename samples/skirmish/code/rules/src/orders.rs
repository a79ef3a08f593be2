//! Giving units orders. Players, computers and missions all come through here.

use glam::DVec2;

use crate::data::Role;
use crate::formation::{self, Member};
use crate::{Battle, Handle, Order};

/// A weapon that reaches farther than this is used from behind the others.
const MELEE: f64 = 2.5;

impl Battle {
    /// Gives an order to those of some actors that can follow it. Each gets its own place in a formation, and
    /// marches at the pace of the slowest.
    pub fn order(&mut self, actors: &[Handle], order: &Order) {
        let units: Vec<_> = actors.iter().copied().filter(|&unit| self.can_follow(unit, order)).collect();
        let places = match order {
            Order::Move(to) | Order::Advance(to) => self.formation(&units, *to),
            Order::Patrol(points) if !points.is_empty() => self.formation(&units, points[0]),
            _ => vec![DVec2::ZERO; units.len()],
        };
        let slowest = units.iter().map(|&unit| self.kind_of(unit).speed).fold(f64::MAX, f64::min);
        for (unit, place) in units.into_iter().zip(places) {
            let (pace, unit) = (slowest / self.kind_of(unit).speed, &mut self[unit]);
            unit.pace = pace;
            unit.order = match order {
                Order::Move(_) => Order::Move(place),
                Order::Advance(_) => Order::Advance(place),
                Order::Patrol(points) => {
                    let shifted = points.iter().map(|&point| point + place - points[0]);
                    Order::Patrol(shifted.chain([unit.position]).collect())
                }
                other => other.clone(),
            };
            (unit.foe, unit.post, unit.calm_until, unit.route) = (None, unit.position, 0, Default::default());
        }
    }

    /// Sends actors to a point, to do what suits whatever is there: to fight it, cut it or finish it. For a
    /// building, it is the rally point.
    pub fn send(&mut self, actors: &[Handle], to: DVec2, target: Option<Handle>) {
        let orders = target.map(|target| [Order::Attack, Order::Harvest, Order::Construct].map(|order| order(target)));
        let mut rest = actors.to_vec();
        for order in orders.into_iter().flatten() {
            self.order(&rest, &order);
            rest.retain(|&actor| !self.can_follow(actor, &order));
        }
        self.order(&rest, &Order::Move(to));
        for actor in rest {
            self[actor].rally = (!self[actor].is_unit() && !self.kind_of(actor).makes.is_empty()).then_some(to);
        }
    }

    /// Whether an order makes sense for an actor.
    pub fn can_follow(&self, unit: Handle, order: &Order) -> bool {
        let (actor, kind) = (&self[unit], self.kind_of(unit));
        let suits = match *order {
            Order::Attack(foe) => kind.weapon.is_some() && self[foe].is_enemy_of(actor.team),
            Order::Harvest(site) => kind.wood > 0 && self[site].is_alive() && self.kind_of(site).role == Role::Resource,
            Order::Construct(site) => {
                let site = &self[site];
                !kind.makes.is_empty() && site.is_alive() && site.team == actor.team && site.built < 1.0
            }
            _ => true,
        };
        suits && actor.is_alive() && actor.is_unit()
    }

    pub(crate) fn formation(&self, units: &[Handle], centre: DVec2) -> Vec<DVec2> {
        let member = |&unit: &Handle| Member {
            position: self[unit].position,
            radius: self[unit].radius,
            is_ranged: self.rules.weapon_of(self[unit].kind).is_some_and(|weapon| weapon.range > MELEE),
        };
        formation::places(&units.iter().map(member).collect::<Vec<_>>(), centre)
    }
}
