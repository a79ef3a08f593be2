//! A battle, and the order of one tick.

use std::ops::{Index, IndexMut};
use std::rc::Rc;

use glam::DVec2;

use crate::crowd::Crowd;
use crate::data::{Kind, Role};
use crate::map::{Commander, Piece};
use crate::{Actor, Fog, Grid, Handle, Map, Missile, Motion, Order, Pathfinder, Rules, TEAMS};

/// One side.
#[derive(Clone, Debug)]
pub struct Team {
    /// Who gives its orders.
    pub commander: Commander,
    /// Its player start, if it has one.
    pub start: Option<DVec2>,
    /// What it has to spend.
    pub wood: u32,
    /// What it sees and remembers.
    pub fog: Fog,
    /// How many attacks the computer has sent.
    pub(crate) waves: u32,
}

/// Something that has happened.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Event {
    /// A unit died or a building fell.
    Died(Handle),
    /// A blow or a missile with splash landed here, with this radius.
    Burst(DVec2, f64),
    /// This team has won, or nobody has for 0.
    Ended(usize),
}

/// The whole state of a game.
pub struct Battle {
    /// It may be replaced by [a retuning](Rules::is_retuning) between ticks.
    pub rules: Rc<Rules>,
    /// The ground.
    pub grid: Grid,
    /// The map's pieces in their order, and then all that came later.
    pub actors: Vec<Actor>,
    /// Those in the air.
    pub missiles: Vec<Missile>,
    /// By number, so the first is nobody's.
    pub teams: Vec<Team>,
    /// How many ticks have run.
    pub tick: u32,
    /// The team that has won, or 0 if the battle is over and none has.
    pub winner: Option<usize>,
    /// What has happened since it was last emptied.
    pub events: Vec<Event>,
    pub(crate) random: fastrand::Rng,
    pub(crate) pathfinder: Pathfinder,
    pub(crate) crowd: Crowd,
    /// Whether it ends when one team is left.
    is_contest: bool,
}

impl Battle {
    /// Sets a map out, or says what is wrong with it.
    pub fn new(map: &Map, rules: Rc<Rules>) -> Result<Self, String> {
        map.check()?;
        let grid = Grid::new(map);
        let team = |number| {
            let start = map.starts.iter().find(|start| start.team == number);
            Team {
                commander: start.map_or(Commander::Nobody, |start| start.commander),
                start: start.map(|start| start.at.into()),
                wood: start.map_or(0, |start| start.wood),
                fog: Fog::new(&grid),
                waves: 0,
            }
        };
        let mut battle = Self {
            teams: (0..=TEAMS).map(team).collect(),
            crowd: Crowd::new(&grid),
            rules,
            grid,
            actors: Vec::new(),
            missiles: Vec::new(),
            tick: 0,
            winner: None,
            events: Vec::new(),
            random: fastrand::Rng::with_seed(map.seed as u64),
            pathfinder: Pathfinder::default(),
            is_contest: false,
        };
        map.pieces.iter().try_for_each(|piece| battle.set_out(piece))?;
        battle.is_contest = !map.mission && battle.standing().count() > 1;
        battle.grid.survey();
        battle.look_around();
        Ok(battle)
    }

    /// Runs one tick.
    pub fn advance(&mut self) {
        self.tick += 1;
        self.pathfinder.effort = 0;
        self.crowd.gather(&self.actors);
        self.let_computers_play();
        for me in self.handles() {
            match (self[me].is_alive(), self[me].is_unit()) {
                (true, true) => self.think(me),
                (true, false) => self.produce(me),
                _ => {}
            }
        }
        self.move_crowd();
        self.fly_missiles();
        if self.tick.is_multiple_of(Fog::PERIOD) {
            self.look_around();
            if self.is_contest && self.standing().count() < 2 {
                let last = self.standing().next();
                self.end(last.unwrap_or(0));
            }
        }
    }

    /// Ends the battle with a winner, or with none for 0, unless it has ended already.
    pub fn end(&mut self, winner: usize) {
        if self.winner.is_none() {
            self.winner = Some(winner);
            self.events.push(Event::Ended(winner));
        }
    }

    /// Every actor that there has been.
    pub fn handles(&self) -> impl Iterator<Item = Handle> + use<> {
        (0..self.actors.len()).map(Handle)
    }

    /// Those that are alive.
    pub fn living(&self) -> impl Iterator<Item = (Handle, &Actor)> {
        self.handles().zip(&self.actors).filter(|(_, actor)| actor.is_alive())
    }

    /// Those of them that are a team's.
    pub fn owned_by(&self, team: usize) -> impl Iterator<Item = (Handle, &Actor)> {
        self.living().filter(move |(_, actor)| actor.team == team)
    }

    /// What an actor is.
    pub fn kind_of(&self, actor: Handle) -> &Kind {
        &self.rules.kinds[self[actor].kind]
    }

    /// The living actor nearest to a point, of those that suit.
    pub fn nearest(&self, point: DVec2, suits: impl Fn(Handle, &Actor) -> bool) -> Option<Handle> {
        let distances = self.living().filter(|(one, actor)| suits(*one, actor));
        distances.map(|(one, actor)| (one, actor.distance(point))).min_by(|a, b| a.1.total_cmp(&b.1)).map(|one| one.0)
    }

    /// Adds units of a kind in formation about a point.
    pub fn spawn(&mut self, kind: usize, team: usize, at: DVec2, count: usize) -> Vec<Handle> {
        let units: Vec<_> = (0..count).map(|_| self.add(kind, team, at)).collect();
        for (&unit, place) in units.iter().zip(self.formation(&units, at)) {
            let room = Grid::room_for(self[unit].radius);
            let nearest = || self.grid.nearest(place, room, None).map_or(place, |cell| self.grid.centre(cell));
            let place = if self.grid.fits(place, room) { place } else { nearest() };
            let unit = &mut self[unit];
            (unit.position, unit.was_at, unit.post) = (place, place, place);
        }
        units
    }

    /// The grid needs a survey after anything but a unit.
    pub(crate) fn add(&mut self, index: usize, team: usize, at: DVec2) -> Handle {
        let kind = &self.rules.kinds[index];
        self.actors.push(if kind.role == Role::Unit {
            Actor::new(index, team, self.grid.clamp(at), kind.radius, kind.health)
        } else {
            let footprint = self.grid.footprint(at, kind.size);
            self.grid.block(footprint, 1);
            let (team, wood) = if kind.role == Role::Resource { (0, kind.wood) } else { (team, 0) };
            let actor = Actor::new(index, team, self.grid.middle(footprint), f64::from(kind.size) / 2.0, kind.health);
            Actor { footprint: Some(footprint), wood, facing: DVec2::NEG_Y, ..actor }
        });
        Handle(self.actors.len() - 1)
    }

    /// Takes an actor out of the battle, and frees the ground that it took.
    pub(crate) fn remove(&mut self, gone: Handle) {
        let (tick, actor) = (self.tick, &mut self.actors[gone.0]);
        (actor.died_at, actor.health, actor.motion) = (Some(tick), 0.0, (Motion::Dying, tick));
        (actor.was_at, actor.route, actor.states, actor.queue) =
            (actor.position, Default::default(), Vec::new(), Default::default());
        if let Some(footprint) = actor.footprint {
            self.grid.block(footprint, -1);
            self.grid.survey();
        }
    }

    fn set_out(&mut self, piece: &Piece) -> Result<(), String> {
        let kind = self.rules.kinds.find(&piece.kind);
        let kind = kind.ok_or_else(|| format!("the data files have nothing called {:?}", piece.kind))?;
        let added = self.add(kind, piece.team, piece.at.into());
        let (actor, share) = (&mut self[added], piece.share.clamp(0.01, 1.0));
        actor.squad.clone_from(&piece.squad);
        actor.facing = DVec2::from(piece.facing).normalize_or(DVec2::Y);
        (actor.health, actor.wood) = (actor.health * share, (f64::from(actor.wood) * share).ceil() as u32);
        if !piece.patrol.is_empty() {
            actor.order = Order::Patrol(piece.patrol.iter().map(|&point| point.into()).chain([actor.post]).collect());
        }
        Ok(())
    }

    /// The teams that have anything left.
    fn standing(&self) -> impl Iterator<Item = usize> {
        (1..=TEAMS).filter(|&team| self.owned_by(team).next().is_some())
    }
}

impl Index<Handle> for Battle {
    type Output = Actor;

    fn index(&self, handle: Handle) -> &Actor {
        &self.actors[handle.0]
    }
}

impl IndexMut<Handle> for Battle {
    fn index_mut(&mut self, handle: Handle) -> &mut Actor {
        &mut self.actors[handle.0]
    }
}
