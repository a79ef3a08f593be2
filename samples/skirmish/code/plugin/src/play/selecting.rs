//! What the player has selected: by a click, a box or a control group.

use maquette_sdk::prelude::*;
use skirmish_rules::Handle;

use super::Game;
use crate::look::flat;

/// A press that moves less than this many points is a click.
pub const CLICK: f64 = 5.0;

impl Game {
    /// The selection, if it is the player's to command.
    pub(super) fn commanded(&self) -> Vec<Handle> {
        self.hand.selection.iter().copied().filter(|&one| Some(self.battle[one].team) == self.team).collect()
    }

    /// What is shown at a point of the screen. A unit comes before anything else, as it is harder to hit.
    pub(super) fn pick(&self, editor: Editor<'_>, point: DVec2) -> Option<Handle> {
        let (origin, direction) = editor.ray_through(point).filter(|(_, direction)| direction.y < -0.01)?;
        let miss = |one: Handle| {
            let (actor, height) = (&self.battle[one], self.battle.kind_of(one).height);
            let ground = self.battle.grid.height(actor.position);
            let at = |share: f64| flat(origin + direction * (ground + height * share - origin.y) / direction.y);
            [0.0, 0.2, 0.4, 0.6, 0.8].map(|share| actor.distance(at(share))).into_iter().fold(f64::MAX, f64::min)
        };
        let misses =
            self.battle.living().map(|(one, actor)| (one, miss(one) - if actor.is_unit() { 0.35 } else { 0.0 }));
        misses.filter(|&(one, miss)| miss <= 0.0 && self.shows(one)).min_by(|a, b| a.1.total_cmp(&b.1)).map(|hit| hit.0)
    }

    /// The player's units and buildings between two corners of the screen.
    pub(super) fn boxed(&self, editor: Editor<'_>, [a, b]: [DVec2; 2]) -> Vec<Handle> {
        let is_inside = |&one: &Handle| {
            let chest = self.place(one) + DVec3::Y * self.battle.kind_of(one).height / 2.0;
            editor.on_screen(chest).is_some_and(|at| at.clamp(a.min(b), a.max(b)).distance(at) < 2.0 * CLICK)
        };
        let own =
            self.battle.living().filter(|(_, one)| one.team != 0 && self.team.is_none_or(|team| team == one.team));
        own.map(|(one, _)| one).filter(is_inside).collect()
    }

    /// With `adds`, what is the player's joins the selection, and one that is in it already leaves.
    pub(super) fn select(&mut self, mut chosen: Vec<Handle>, adds: bool) {
        if adds && chosen.iter().all(|&one| Some(self.battle[one].team) == self.team) {
            let mut kept = self.commanded();
            match chosen[..] {
                [one] if kept.contains(&one) => kept.retain(|&other| other != one),
                _ => kept.append(&mut chosen),
            }
            chosen = kept;
        }
        chosen.sort_by_key(|&one| (self.battle[one].kind, one));
        chosen.dedup();
        (self.hand.selection, self.hand.aiming) = (chosen, None);
        self.forget_the_lost();
    }

    /// Takes the dead and the hidden out of the selection.
    pub(super) fn forget_the_lost(&mut self) {
        let mut selection = std::mem::take(&mut self.hand.selection);
        selection.retain(|&one| self.battle[one].is_alive() && self.sees(one));
        self.hand.selection = selection;
    }

    /// Selects a control group, or looks at it if it is selected already.
    pub(super) fn recall(&mut self, group: usize, adds: bool) {
        let before = self.hand.selection.clone();
        if self.hand.groups[group].iter().any(|&one| self.battle[one].is_alive()) {
            self.select(self.hand.groups[group].clone(), adds);
            if self.hand.selection == before && !before.is_empty() {
                self.camera.focus =
                    before.iter().map(|&one| self.battle[one].position).sum::<DVec2>() / before.len() as f64;
            }
        }
    }
}
