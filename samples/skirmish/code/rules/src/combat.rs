//! Choosing an enemy, striking it on a clip's marker, missiles, and damage.

use glam::DVec2;

use crate::data::{Harm, State};
use crate::{Battle, Event, Handle, Motion, Order, RATE, TICK, ticks};

/// A unit looks for a nearer enemy once in this many ticks.
const GLANCE: usize = 8;
/// How far beyond its range a blow still lands, on one who has stepped back during it.
const LUNGE: f64 = 1.0;

/// An ability that is under way.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) struct Swing {
    ability: usize,
    lands: u32,
    ends: u32,
}

#[derive(Clone, Copy, PartialEq, Debug)]
struct Blow {
    by: Handle,
    damage: f64,
    harm: Harm,
    splash: f64,
}

/// An arrow or a spell in the air.
#[derive(Clone, PartialEq, Debug)]
pub struct Missile {
    /// The ability that threw it.
    pub ability: usize,
    /// Where it was thrown from.
    pub origin: DVec2,
    /// Where it is.
    pub position: DVec2,
    /// A unit vector.
    pub heading: DVec2,
    /// Where it is going.
    pub aim: DVec2,
    target: Handle,
    age: u32,
    blow: Blow,
}

impl Battle {
    /// The enemy that it was told to fight, or the one that it is fighting, or the nearest within the state's radius.
    pub(crate) fn choose_foe(&mut self, me: Handle, state: &State) -> Option<Handle> {
        self.kind_of(me).weapon.as_ref()?;
        let (tick, unit) = (self.tick, &self[me]);
        let is_fair = |foe: Handle| self[foe].is_enemy_of(unit.team) && self.is_known_to(unit.team, foe);
        let strays = state.leash > 0.0 && unit.position.distance(unit.post) > state.leash;
        let foe = match unit.order {
            Order::Attack(foe) if is_fair(foe) => Some(foe),
            // It follows to where its enemy was last seen.
            Order::Attack(foe) => {
                let order = if self[foe].is_alive() { Order::Advance(self[foe].position) } else { Order::Stop };
                (self[me].order, self[me].post) = (order, self[me].position);
                None
            }
            Order::Move(_) | Order::Harvest(_) | Order::Construct(_) => None,
            _ if unit.swing.is_some() && unit.foe.is_some() => unit.foe,
            _ if strays && unit.foe.is_some() => {
                let unit = &mut self[me];
                unit.calm_until = tick + 2 * RATE;
                if unit.order == Order::Stop {
                    unit.order = Order::Move(unit.post);
                }
                None
            }
            _ if tick < unit.calm_until => None,
            _ => {
                let current = unit.foe.filter(|&foe| is_fair(foe));
                let is_engaged = current.is_some_and(|foe| self[foe].is_unit() && self.is_in_range(me, foe, 0.0));
                let looks = current != unit.foe || (tick as usize + me.0).is_multiple_of(GLANCE);
                if looks && !is_engaged { self.nearest_enemy(me, state.radius).or(current) } else { current }
            }
        };
        let unit = &mut self[me];
        if std::mem::replace(&mut unit.foe, foe) != foe {
            (unit.chain, unit.swing) = (None, None);
        }
        foe
    }

    /// Units come before buildings.
    fn nearest_enemy(&self, me: Handle, radius: f64) -> Option<Handle> {
        let unit = &self[me];
        let nearest = |among: &mut dyn Iterator<Item = Handle>| {
            let enemies = among.filter(|&one| self[one].is_enemy_of(unit.team)).map(|one| (one, unit.gap(&self[one])));
            let seen = enemies.filter(|&(one, gap)| gap <= radius && self.is_seen_by(unit.team, one));
            seen.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(one, _)| one)
        };
        nearest(&mut self.crowd.around(unit.position, unit.radius + radius))
            .or_else(|| nearest(&mut self.teams[unit.team].fog.remembered.keys().copied()))
    }

    pub(crate) fn is_in_range(&self, me: Handle, foe: Handle, extra: f64) -> bool {
        self.rules.weapon_of(self[me].kind).is_some_and(|weapon| self[me].gap(&self[foe]) <= weapon.range + extra)
    }

    /// Takes a unit's chain of abilities on by a tick.
    pub(crate) fn strike(&mut self, me: Handle, foe: Handle) {
        let (rules, tick, unit) = (self.rules.clone(), self.tick, &mut self.actors[me.0]);
        let Some(weapon) = rules.weapon_of(unit.kind) else { return };
        if unit.swing.is_none() {
            let index = unit.chain.take().unwrap_or(weapon.ability.index);
            let Some(timing) = rules.kinds[unit.kind].timings.get(&index) else { return };
            let ability = &rules.abilities[index];
            let (lands, ends) = (timing.marker / ability.speed, timing.length / ability.speed + ability.rest);
            unit.swing = Some(Swing { ability: index, lands: tick + ticks(lands), ends: tick + ticks(ends) });
            unit.motion = (Motion::Ability(index), tick);
        }
        let Some(swing) = unit.swing else { return };
        let (ability, from) = (&rules.abilities[swing.ability], unit.position);
        if tick >= swing.ends {
            (unit.swing, unit.chain) = (None, ability.then.as_ref().map(|next| next.index));
        }
        if tick != swing.lands || !self[foe].is_enemy_of(self[me].team) {
            return;
        }
        let blow = Blow { by: me, damage: weapon.damage * ability.power, harm: weapon.deals, splash: ability.splash };
        let aim = self[foe].position;
        if let Some(flight) = &ability.missile {
            // One that homes is thrown wide, and curls in.
            let wide = if flight.homing { self.random.f64() * 2.0 - 1.0 } else { 0.0 };
            let heading = (aim - from + (aim - from).perp() * wide).normalize_or(DVec2::Y);
            let (ability, origin) = (swing.ability, from);
            self.missiles.push(Missile { ability, origin, position: from, heading, aim, target: foe, age: 0, blow });
        } else if self.is_in_range(me, foe, LUNGE) {
            self.land(blow, Some(foe), aim);
        }
    }

    pub(crate) fn fly_missiles(&mut self) {
        let (rules, mut missiles) = (self.rules.clone(), std::mem::take(&mut self.missiles));
        missiles.retain_mut(|missile| {
            let Some(flight) = &rules.abilities[missile.ability].missile else { return false };
            let (target, step) = (&self[missile.target], flight.speed * TICK);
            missile.age += 1;
            if flight.homing {
                missile.aim = target.position;
                // It turns ever harder, so it cannot circle for good.
                let pull = (missile.aim - missile.position).normalize_or_zero() * f64::from(missile.age) * 0.02;
                missile.heading = (missile.heading + pull).normalize_or(missile.heading);
            }
            // One that a retuning has stopped from homing may be headed wide of its aim, and would fly for good.
            let has_passed = !flight.homing && missile.heading.dot(missile.aim - missile.position) < 0.0;
            let has_come = has_passed || missile.position.distance(missile.aim) <= step;
            missile.position = if has_come { missile.aim } else { missile.position + missile.heading * step };
            let hits = target.is_alive() && target.distance(missile.position) <= 0.5;
            if hits || has_come {
                self.land(missile.blow, hits.then_some(missile.target), missile.position);
            }
            !hits && !has_come
        });
        self.missiles = missiles;
    }

    fn land(&mut self, blow: Blow, target: Option<Handle>, at: DVec2) {
        target.inspect(|&target| self.hurt(target, blow));
        if blow.splash > 0.0 {
            let is_caught = |&one: &Handle| {
                Some(one) != target
                    && self[one].is_enemy_of(self[blow.by].team)
                    && self[one].distance(at) <= blow.splash
            };
            for one in self.crowd.around(at, blow.splash).filter(is_caught).collect::<Vec<_>>() {
                self.hurt(one, Blow { damage: blow.damage / 2.0, ..blow });
            }
            self.events.push(Event::Burst(at, blow.splash));
        }
    }

    fn hurt(&mut self, target: Handle, blow: Blow) {
        let (tick, actor) = (self.tick, &mut self.actors[target.0]);
        actor.health -= self.rules.damage_to(actor.kind, blow.damage, blow.harm);
        actor.hurt_at = Some(tick);
        actor.foe.get_or_insert(blow.by);
        if actor.health <= 0.0 {
            self.remove(target);
            self.events.push(Event::Died(target));
        }
    }
}
