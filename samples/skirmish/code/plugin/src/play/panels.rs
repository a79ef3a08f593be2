//! Where the panels and their buttons are. The controls and the drawing both go by this.

use maquette_sdk::prelude::*;
use skirmish_rules::Handle;
use skirmish_rules::data::ORDER_KEYS;

use super::Game;

const MARGIN: f64 = 8.0;
const MINIMAP: f64 = 176.0;
const BUTTON: f64 = 62.0;
const PORTRAIT: f64 = 46.0;

/// A rectangle of the screen.
#[derive(Clone, Copy)]
pub struct Area {
    pub least: DVec2,
    pub size: DVec2,
}

impl Area {
    pub fn new(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self { least: DVec2::new(x, y), size: DVec2::new(width, height) }
    }

    pub fn contains(self, point: DVec2) -> bool {
        point.cmpge(self.least).all() && point.cmplt(self.least + self.size).all()
    }

    pub fn grown(self, by: f64) -> Self {
        Self { least: self.least - by, size: self.size + 2.0 * by }
    }

    /// A rectangle that is placed from this one's top left.
    pub fn part(self, x: f64, y: f64, width: f64, height: f64) -> Self {
        Self::new(self.least.x + x, self.least.y + y, width, height)
    }

    /// Squares, row by row, for as many as fit.
    fn squares(self, side: f64) -> impl Iterator<Item = Self> {
        let fit = ((self.size + 4.0) / (side + 4.0)).as_uvec2();
        let step = move |count: u32| f64::from(count) * (side + 4.0);
        (0..fit.x * fit.y).map(move |at| self.part(step(at % fit.x), step(at / fit.x), side, side))
    }
}

/// What a button does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Move,
    Attack,
    Stop,
    Patrol,
    Hunt,
    Build(usize),
    Train(usize),
    /// Takes this place out of a building's queue.
    Cancel(Handle, usize),
    Select(Handle),
}

pub struct Button {
    pub area: Area,
    pub action: Action,
    /// Its hotkey, or nothing.
    pub key: String,
}

pub struct Panels {
    pub resources: Area,
    pub minimap: Area,
    pub selection: Area,
    pub sheet: Area,
    pub buttons: Vec<Button>,
}

impl Panels {
    pub fn new(game: &Game, screen: DVec2) -> Self {
        let (wide, bottom) = (4.0 * BUTTON + 12.0, screen.y - MARGIN);
        // The sheet grows upwards, since the data files may give a kind any number of things to make.
        let actions = actions(game);
        let high = actions.len().div_ceil(4).max(2) as f64 * (BUTTON + 4.0) - 4.0;
        let sheet = Area::new(screen.x - MARGIN - wide, bottom - high, wide, high);
        let left = MINIMAP + 3.0 * MARGIN;
        let selection = Area::new(left, bottom - 96.0, (sheet.least.x - 2.0 * MARGIN - left).max(0.0), 96.0);
        let button = |(area, (action, key))| Button { area, action, key };
        let mut buttons: Vec<_> = sheet.squares(BUTTON).zip(actions).map(button).collect();
        let plain = |(area, action)| Button { area, action, key: String::new() };
        match game.hand.selection[..] {
            [one] if Some(game.battle[one].team) == game.team => {
                let queue = (0..game.battle[one].queue.len()).map(|place| Action::Cancel(one, place));
                buttons.extend(
                    selection
                        .part(108.0, 50.0, selection.size.x - 108.0, PORTRAIT)
                        .squares(PORTRAIT)
                        .zip(queue)
                        .map(plain),
                );
            }
            [_] => {}
            ref many => {
                buttons.extend(selection.squares(PORTRAIT).zip(many.iter().map(|&one| Action::Select(one))).map(plain))
            }
        }
        Self {
            resources: Area::new(screen.x - MARGIN - 350.0, MARGIN, 350.0, 20.0),
            minimap: Area::new(MARGIN, bottom - MINIMAP, MINIMAP, MINIMAP),
            selection,
            sheet,
            buttons,
        }
    }

    /// The backs of the panels.
    pub fn backs(&self) -> [Area; 4] {
        [self.resources, self.minimap, self.selection, self.sheet].map(|area| area.grown(MARGIN))
    }

    pub fn covers(&self, point: DVec2) -> bool {
        self.backs().iter().any(|back| back.contains(point))
    }

    pub fn button_at(&self, point: DVec2) -> Option<&Button> {
        self.buttons.iter().find(|button| button.area.contains(point))
    }
}

/// The action sheet of what is selected, with each hotkey.
fn actions(game: &Game) -> Vec<(Action, String)> {
    let (battle, selection) = (&game.battle, game.commanded());
    let has_units = selection.iter().any(|&one| battle[one].is_unit());
    let mut makers = selection.iter().filter(|&&one| battle[one].is_unit() == has_units && battle[one].built >= 1.0);
    let made = makers.find_map(|&one| Some(&battle.kind_of(one).makes).filter(|makes| !makes.is_empty()));
    let making = made.into_iter().flatten().map(|kind| {
        let action = if has_units { Action::Build } else { Action::Train };
        (action(kind.index), battle.rules.kinds[kind.index].key())
    });
    let orders = [Action::Move, Action::Attack, Action::Stop, Action::Patrol, Action::Hunt].into_iter().zip(ORDER_KEYS);
    let orders = orders.filter(|&(action, _)| has_units && (action != Action::Hunt || made.is_none()));
    orders.map(|(action, key)| (action, key.into())).chain(making).collect()
}
