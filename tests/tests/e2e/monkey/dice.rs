//! The one source of chance in an episode.

use std::cell::RefCell;

pub struct Dice(RefCell<fastrand::Rng>);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed).into())
    }

    pub fn below(&self, bound: usize) -> usize {
        self.0.borrow_mut().usize(..bound.max(1))
    }

    pub fn between(&self, least: f64, most: f64) -> f64 {
        least + self.0.borrow_mut().f64() * (most - least)
    }

    pub fn chance(&self, share: f64) -> bool {
        self.between(0.0, 1.0) < share
    }

    pub fn any<T>(&self, items: impl IntoIterator<Item = T>) -> Option<T> {
        let items: Vec<T> = items.into_iter().collect();
        let at = self.below(items.len());
        items.into_iter().nth(at)
    }

    pub fn one_of<T: Clone>(&self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    /// Each key is as likely as another, so the hundred kinds of node do not crowd the rest out.
    pub fn any_evenly<T, K: Ord>(&self, items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> K) -> Option<T> {
        let mut groups = std::collections::BTreeMap::<K, Vec<T>>::new();
        items.into_iter().for_each(|item| groups.entry(key(&item)).or_default().push(item));
        self.any(self.any(groups.into_values())?)
    }
}
