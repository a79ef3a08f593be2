//! Waiting for the models that load in the background, and giving up on them.

use maquette_document::Change;

use super::{Assets, Outcome, Worker};
use crate::{Host, paths};

impl Host {
    /// Whether any object on the stage is still waiting for its model.
    pub fn is_loading_scene_models(&self) -> bool {
        !self.assets.borrow().waiting.is_empty()
    }

    /// The names of the files that they are waiting for, in order.
    pub fn awaited_models(&self) -> Vec<String> {
        let Assets { waiting, used, models, .. } = &*self.assets.borrow();
        if waiting.is_empty() {
            return Vec::new();
        }
        let awaited = used.iter().filter(|name| matches!(models.get(*name), Some(None)));
        let mut names: Vec<String> = awaited.map(|name| paths::file_name(name.as_str().as_ref())).collect();
        names.sort();
        names
    }

    /// Stops loading models. Those that the scene waits for show as placeholders, until
    /// [`load_cancelled_models`](Self::load_cancelled_models).
    pub fn cancel_loading_models(&self) {
        let assets = &mut *self.assets.borrow_mut();
        if assets.worker.is_some() {
            // A loader cannot be interrupted, so the old thread is left to end its call unheard.
            assets.start_worker(self.console.clone());
        }
        assets.models.retain(|name, outcome| outcome.is_some() || assets.used.contains(name));
        for (name, outcome) in assets.models.iter_mut().filter(|(_, outcome)| outcome.is_none()) {
            *outcome = Some(Outcome::failed(format!("{name}: its loading was cancelled")));
            assets.cancelled.insert(name.clone());
        }
        self.describe_waiting_again(assets);
    }

    /// How many models have had their loading cancelled.
    pub fn cancelled_models(&self) -> usize {
        self.assets.borrow().cancelled.len()
    }

    /// Has those models load after all. Exports and play do so first, since a placeholder would change their result.
    pub fn load_cancelled_models(&self) {
        let mut assets = self.assets.borrow_mut();
        let cancelled = std::mem::take(&mut assets.cancelled);
        if !cancelled.is_empty() {
            cancelled.iter().for_each(|name| drop(assets.models.remove(name)));
            drop(assets);
            self.forget_stale_assets(true);
        }
    }

    /// Runs `body` with no model left to the background, so that none is still loading when it is asked for.
    pub(crate) fn loading_at_once<T>(&self, body: impl FnOnce() -> T) -> T {
        let worker = self.assets.borrow_mut().worker.take();
        self.assets.borrow_mut().models.retain(|_, outcome| outcome.is_some());
        let result = body();
        let assets = &mut *self.assets.borrow_mut();
        assets.worker = worker;
        self.describe_waiting_again(assets);
        result
    }

    /// Takes in what the background has loaded, and says whether there was any.
    pub(crate) fn receive_models(&self) -> bool {
        let assets = &mut *self.assets.borrow_mut();
        let arrived = assets.worker.as_mut().map(Worker::take_arrivals).unwrap_or_default();
        if arrived.iter().any(|(name, _)| assets.used.contains(name)) {
            self.describe_waiting_again(assets);
        }
        let any = !arrived.is_empty();
        for (name, outcome) in arrived {
            let Some(slot @ None) = assets.models.get_mut(&name) else { continue };
            // What happened before the watch began is not heard of, but it shows in the stamps.
            self.watch_sources(&outcome);
            match outcome.is_stale() {
                true => drop(assets.models.remove(&name)),
                false => *slot = Some(outcome),
            }
        }
        any
    }

    fn describe_waiting_again(&self, assets: &mut Assets) {
        let mut unshown = self.unshown.borrow_mut();
        assets.waiting.drain().for_each(|id| unshown.add(Change::Property(id, None)));
    }
}
