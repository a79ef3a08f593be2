//! The hierarchical state machine of `ai.toml`: when each state can start, and what it does.

use glam::DVec2;

use crate::data::{Behaviour, State};
use crate::walking::Walk;
use crate::{Battle, Grid, Handle, Motion, Order, RATE};

/// Whom or what a state is about, which the states inside it share.
type Target = Option<Handle>;

impl Battle {
    /// Goes down from a unit's topmost state, taking the first child that can start each time. The last one acts.
    pub(crate) fn think(&mut self, me: Handle) {
        let rules = self.rules.clone();
        let mut states = std::mem::take(&mut self[me].states);
        let (mut choices, mut target) = (rules.kinds[self[me].kind].brain.as_slice(), None);
        let before = states.last().copied();
        states.clear();
        while let Some((index, own)) =
            choices.iter().find_map(|one| Some((one.index, self.can_start(me, &rules.states[one.index], target)?)))
        {
            states.push(index);
            (choices, target) = (&rules.states[index].children, own);
        }
        let (tick, unit, innermost) = (self.tick, &mut self[me], states.last().copied());
        if innermost != before {
            (unit.route, unit.progress, unit.swing) = (Default::default(), 0.0, None);
            unit.motion = (innermost.map_or(Motion::Still, Motion::State), tick);
        }
        unit.states = states;
        innermost.inspect(|&state| self.act(me, &rules.states[state], target));
    }

    /// The state's target, if it can start or go on.
    fn can_start(&mut self, me: Handle, state: &State, given: Target) -> Option<Target> {
        let unit = &self[me];
        let is_near = || given.is_some_and(|target| unit.gap(&self[target]) <= state.radius);
        let can = match (state.does, &unit.order) {
            (Behaviour::Choose | Behaviour::Idle, _) => true,
            (Behaviour::Walk, order) => matches!(order, Order::Move(_) | Order::Advance(_) | Order::Patrol(_)),
            (Behaviour::Approach, _) => given.is_some(),
            (Behaviour::Strike, _) => unit.swing.is_some() || given.is_some_and(|foe| self.is_in_range(me, foe, 0.0)),
            (Behaviour::Chop | Behaviour::Unload | Behaviour::Hammer, _) => is_near(),
            (Behaviour::SearchAndDestroy | Behaviour::Search, order) => matches!(order, Order::SearchAndDestroy(_)),
            (Behaviour::Combat, _) => return self.choose_foe(me, state).map(Some),
            (Behaviour::Deliver, _) => return self.store_for(me).map(Some),
            (Behaviour::Harvest, &Order::Harvest(site)) => return self.choose_site(me, site, state.radius),
            (Behaviour::Construct, &Order::Construct(site)) if self.can_follow(me, &unit.order) => {
                return Some(Some(site));
            }
            (Behaviour::Construct, Order::Construct(_)) => {
                self[me].order = Order::Stop;
                false
            }
            (Behaviour::Harvest | Behaviour::Construct, _) => false,
        };
        can.then_some(given)
    }

    fn act(&mut self, me: Handle, state: &State, target: Target) {
        if let Some(target) = target.filter(|_| state.does != Behaviour::Approach) {
            let towards = self[target].position - self[me].position;
            self[me].turn(towards);
        }
        match (state.does, target) {
            (Behaviour::Walk, _) => self.march(me, state.pace * self[me].pace),
            (Behaviour::Search, _) => self.search(me, state),
            (Behaviour::Approach, Some(target)) => self.approach(me, target, state.pace),
            (Behaviour::Strike, Some(foe)) => self.strike(me, foe),
            (Behaviour::Chop, Some(site)) => self.chop(me, site, state.seconds),
            (Behaviour::Unload, Some(_)) => self.unload(me),
            (Behaviour::Hammer, Some(site)) => self.hammer(site, state.pace),
            _ => {}
        }
    }

    fn march(&mut self, me: Handle, pace: f64) {
        let goal = match &self[me].order {
            Order::Move(to) | Order::Advance(to) => Some(*to),
            Order::Patrol(points) => points.front().copied(),
            _ => None,
        };
        let is_there = goal.is_none_or(|goal| self.walk(me, goal, pace) != Walk::Going);
        let unit = &mut self[me];
        unit.post = unit.position;
        match &mut unit.order {
            Order::Patrol(points) if is_there && !points.is_empty() => points.rotate_left(1),
            order if is_there => *order = Order::Stop,
            _ => {}
        }
    }

    /// Gives up on what the ground does not let it reach.
    fn approach(&mut self, me: Handle, target: Handle, pace: f64) {
        if self.walk_up_to(me, target, pace) == Walk::Over {
            let (tick, unit) = (self.tick, &mut self[me]);
            (unit.foe, unit.calm_until) = (None, tick + 3 * RATE);
            if matches!(unit.order, Order::Attack(_) | Order::Harvest(_) | Order::Construct(_)) {
                unit.order = Order::Stop;
            }
        }
    }

    fn search(&mut self, me: Handle, state: &State) {
        let Order::SearchAndDestroy(goal) = self[me].order else { return };
        let goal = goal.unwrap_or_else(|| self.likeliest_place(me));
        let is_there =
            self[me].position.distance(goal) <= state.radius || self.walk(me, goal, state.pace) != Walk::Going;
        let unit = &mut self[me];
        (unit.order, unit.post) = (Order::SearchAndDestroy((!is_there).then_some(goal)), unit.position);
    }

    /// The nearest enemy building that the team remembers, or an enemy's start that it has not seen for a minute, or
    /// else somewhere that it has not seen for long.
    fn likeliest_place(&mut self, me: Handle) -> DVec2 {
        let (unit, grid) = (&self.actors[me.0], &self.grid);
        let (fog, room) = (&self.teams[unit.team].fog, Grid::room_for(unit.radius));
        let away = |point: &DVec2| point.distance(unit.position);
        let enemies = self.teams.iter().enumerate().filter(|(team, _)| *team != unit.team);
        let starts = enemies.filter_map(|(_, team)| team.start);
        let starts = starts.filter(|&start| fog.last_seen(start).is_none_or(|tick| self.tick - tick > 60 * RATE));
        let known = fog.remembered.values().map(|sighting| sighting.position).chain(starts);
        let known = known.filter(|point| away(point) > 6.0).min_by(|a, b| away(a).total_cmp(&away(b)));
        let region = grid.region(grid.cell(unit.position), room);
        let cells = (0..32).map(|_| [(); 2].map(|()| self.random.i32(0..grid.size)).into());
        let places = cells.filter(|&cell| grid.region(cell, room) == region).map(|cell| grid.centre(cell));
        known.or_else(|| places.min_by_key(|&place| fog.last_seen(place))).unwrap_or(unit.position)
    }
}
