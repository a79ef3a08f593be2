//! A unit, a building or a resource site in a battle.

use std::collections::VecDeque;

use glam::DVec2;

use crate::Footprint;
use crate::combat::Swing;
use crate::walking::Route;

/// An actor's place in [`Battle::actors`](crate::Battle::actors), which it keeps even when it is dead.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct Handle(pub usize);

/// What a unit has been told to do.
#[derive(Clone, PartialEq, Debug, Default)]
pub enum Order {
    /// Nothing, so it guards where it stands.
    #[default]
    Stop,
    /// Go there, past any enemy.
    Move(DVec2),
    /// Go there, and fight on the way.
    Advance(DVec2),
    /// Go round these points, and fight on the way.
    Patrol(VecDeque<DVec2>),
    /// Fight this one.
    Attack(Handle),
    /// Cut wood at this site, and then at those near it.
    Harvest(Handle),
    /// Finish this building.
    Construct(Handle),
    /// Look for enemies, starting at a place if one is given, until there are none.
    SearchAndDestroy(Option<DVec2>),
}

/// What a unit's body is doing.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Motion {
    /// It stands as its model does.
    Still,
    /// It loops the clip of this state.
    State(usize),
    /// It plays the clip of this ability once.
    Ability(usize),
    /// It falls.
    Dying,
}

/// A unit, a building or a resource site.
#[derive(Clone, PartialEq, Debug)]
pub struct Actor {
    /// Its place in [`Rules::kinds`](crate::Rules::kinds).
    pub kind: usize,
    /// From 1, or 0 for nobody's.
    pub team: usize,
    /// The name by which missions give it orders.
    pub squad: String,
    /// Its middle.
    pub position: DVec2,
    /// Where that was a tick ago.
    pub was_at: DVec2,
    /// A unit vector.
    pub facing: DVec2,
    /// A unit's, or half the side of anything else.
    pub radius: f64,
    /// The cells that it blocks, unless it is a unit.
    pub footprint: Option<Footprint>,
    /// The damage that it can still take.
    pub health: f64,
    /// What a unit carries, or a site has left.
    pub wood: u32,
    /// The share of a building that is done.
    pub built: f64,
    /// The tick on which it was last hit.
    pub hurt_at: Option<u32>,
    /// The tick on which it died, fell or ran out.
    pub died_at: Option<u32>,
    /// What it has been told.
    pub order: Order,
    /// The states that it is in, from the outermost.
    pub states: Vec<usize>,
    /// What its body is doing, and since which tick.
    pub motion: (Motion, u32),
    /// The kinds that a building is to train.
    pub queue: VecDeque<usize>,
    /// The share that is done of the first of those, or of the load that a worker is cutting.
    pub progress: f64,
    /// Where a building sends those that it trains.
    pub rally: Option<DVec2>,
    pub(crate) route: Route,
    /// The share of its speed at which it keeps its place among those that it was sent with.
    pub(crate) pace: f64,
    /// The step that it wants to take in this tick.
    pub(crate) stride: DVec2,
    /// Where it was when it last had no enemy.
    pub(crate) post: DVec2,
    pub(crate) foe: Option<Handle>,
    /// It looks for no enemy before this tick, having found one out of reach.
    pub(crate) calm_until: u32,
    pub(crate) swing: Option<Swing>,
    /// The next ability of its chain, if it is part of the way through.
    pub(crate) chain: Option<usize>,
}

impl Actor {
    pub(crate) fn new(kind: usize, team: usize, position: DVec2, radius: f64, health: f64) -> Self {
        Self {
            kind,
            team,
            squad: String::new(),
            position,
            was_at: position,
            facing: DVec2::Y,
            radius,
            footprint: None,
            health,
            wood: 0,
            built: 1.0,
            hurt_at: None,
            died_at: None,
            order: Order::Stop,
            states: Vec::new(),
            motion: (Motion::Still, 0),
            queue: VecDeque::new(),
            progress: 0.0,
            rally: None,
            route: Route::default(),
            pace: 1.0,
            stride: DVec2::ZERO,
            post: position,
            foe: None,
            calm_until: 0,
            swing: None,
            chain: None,
        }
    }

    /// Whether it is still in the battle.
    pub fn is_alive(&self) -> bool {
        self.died_at.is_none()
    }

    /// Whether it walks.
    pub fn is_unit(&self) -> bool {
        self.footprint.is_none()
    }

    /// Whether it is alive and of another team than this one.
    pub fn is_enemy_of(&self, team: usize) -> bool {
        self.is_alive() && self.team != 0 && self.team != team
    }

    /// How far a point is from its edge. It is at most zero inside.
    pub fn distance(&self, point: DVec2) -> f64 {
        match self.footprint {
            Some(_) => ((point - self.position).abs() - self.radius).max(DVec2::ZERO).length(),
            None => point.distance(self.position) - self.radius,
        }
    }

    /// How far a unit's edge is from another actor's.
    pub fn gap(&self, other: &Self) -> f64 {
        other.distance(self.position) - self.radius
    }

    /// Its path as it was found, and the part of the smoothed one that is still to walk.
    pub fn path(&self) -> (&[DVec2], &[DVec2]) {
        (&self.route.path.raw, &self.route.path.smooth[self.route.leg..])
    }

    /// Turns some of the way to a direction.
    pub(crate) fn turn(&mut self, to: DVec2) {
        let to = to.normalize_or(self.facing);
        let nudge = if to.dot(self.facing) < -0.7 { self.facing.perp() } else { to };
        self.facing = (self.facing + nudge * 0.45).normalize_or(to);
    }
}
