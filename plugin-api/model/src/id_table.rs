//! Tables of ids that keep consecutive ones together.
//!
//! Objects that were made together have consecutive serials, and are mostly visited together. In an ordinary hash table
//! each would cost a cache miss, which is most of the time of any work on a whole scene.

use foldhash::HashMap;

use crate::Id;

const PAGE: u64 = 8;
const ABSENT: u32 = u32::MAX;

/// A run, and a serial divided by the length of a page.
type PageKey = (u64, u64);

/// A place, such as an index, for each of some ids. A place is less than `u32::MAX`.
#[derive(Clone, Default, Debug)]
pub struct IdPlaces {
    pages: HashMap<PageKey, [u32; PAGE as usize]>,
    len: usize,
}

#[inline]
fn split(id: Id, page: u64) -> (PageKey, usize) {
    ((id.run(), id.serial() / page), (id.serial() % page) as usize)
}

impl IdPlaces {
    /// How many ids have a place.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether none has.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The place of `id`.
    #[inline]
    pub fn get(&self, id: Id) -> Option<u32> {
        let (key, at) = split(id, PAGE);
        Some(self.pages.get(&key)?[at]).filter(|&place| place != ABSENT)
    }

    /// Gives `id` a place, and returns the one that it had.
    #[inline]
    pub fn insert(&mut self, id: Id, place: u32) -> Option<u32> {
        let (key, at) = split(id, PAGE);
        let old = std::mem::replace(&mut self.pages.entry(key).or_insert([ABSENT; PAGE as usize])[at], place);
        self.len += usize::from(old == ABSENT);
        Some(old).filter(|&old| old != ABSENT)
    }

    /// Takes away the place of `id`, and returns it.
    pub fn remove(&mut self, id: Id) -> Option<u32> {
        let (key, at) = split(id, PAGE);
        let page = self.pages.get_mut(&key)?;
        let old = Some(std::mem::replace(&mut page[at], ABSENT)).filter(|&old| old != ABSENT)?;
        if page.iter().all(|&place| place == ABSENT) {
            self.pages.remove(&key);
        }
        self.len -= 1;
        Some(old)
    }
}

/// Some ids, in no order.
#[derive(Clone, Default, Debug)]
pub struct IdSet(HashMap<PageKey, u64>);

impl IdSet {
    /// Whether it holds `id`.
    #[inline]
    pub fn contains(&self, id: Id) -> bool {
        let (key, at) = split(id, u64::BITS.into());
        self.0.get(&key).is_some_and(|bits| bits >> at & 1 == 1)
    }

    /// Adds `id`, and says whether it is new.
    #[inline]
    pub fn insert(&mut self, id: Id) -> bool {
        let (key, at) = split(id, u64::BITS.into());
        let bits = self.0.entry(key).or_default();
        std::mem::replace(bits, *bits | 1 << at) >> at & 1 == 0
    }

    /// The ids that it has and `other` lacks.
    pub fn difference<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Id> + 'a {
        self.0.iter().flat_map(|(key @ &(run, page), bits)| {
            let mut bits = bits & !other.0.get(key).copied().unwrap_or(0);
            std::iter::from_fn(move || {
                let at = std::num::NonZeroU64::new(bits)?.trailing_zeros();
                bits &= bits - 1;
                Id::new(run, page * u64::from(u64::BITS) + u64::from(at))
            })
        })
    }
}

impl FromIterator<Id> for IdSet {
    fn from_iter<I: IntoIterator<Item = Id>>(ids: I) -> Self {
        let mut set = Self::default();
        ids.into_iter().for_each(|id| _ = set.insert(id));
        set
    }
}

/// Some ids, once each, in the order that they first came.
#[derive(Clone, Default, Debug)]
pub struct IdList {
    ids: Vec<Id>,
    set: IdSet,
}

impl IdList {
    /// Whether it holds `id`.
    #[inline]
    pub fn contains(&self, id: &Id) -> bool {
        self.set.contains(*id)
    }

    /// The ids.
    pub fn as_slice(&self) -> &[Id] {
        &self.ids
    }
}

impl std::ops::Deref for IdList {
    type Target = [Id];

    fn deref(&self) -> &[Id] {
        &self.ids
    }
}

impl PartialEq for IdList {
    fn eq(&self, other: &Self) -> bool {
        self.ids == other.ids
    }
}

impl Eq for IdList {}

impl FromIterator<Id> for IdList {
    fn from_iter<I: IntoIterator<Item = Id>>(ids: I) -> Self {
        let mut set = IdSet::default();
        Self { ids: ids.into_iter().filter(|&id| set.insert(id)).collect(), set }
    }
}

/// Some ids, once each, any of which can be taken out. The last then takes its place.
#[derive(Clone, Default, Debug)]
pub struct IdBag {
    ids: Vec<Id>,
    places: IdPlaces,
}

impl IdBag {
    /// Whether it holds `id`.
    #[inline]
    pub fn contains(&self, id: Id) -> bool {
        self.places.get(id).is_some()
    }

    /// Adds `id`, and says whether it is new.
    pub fn insert(&mut self, id: Id) -> bool {
        let is_new = !self.contains(id);
        if is_new {
            self.places.insert(id, self.ids.len() as u32);
            self.ids.push(id);
        }
        is_new
    }

    /// Takes `id` out, and says whether it was there.
    pub fn remove(&mut self, id: Id) -> bool {
        let Some(place) = self.places.remove(id) else { return false };
        self.ids.swap_remove(place as usize);
        if let Some(&moved) = self.ids.get(place as usize) {
            self.places.insert(moved, place);
        }
        true
    }
}

impl std::ops::Deref for IdBag {
    type Target = [Id];

    fn deref(&self) -> &[Id] {
        &self.ids
    }
}

impl Extend<Id> for IdBag {
    fn extend<I: IntoIterator<Item = Id>>(&mut self, ids: I) {
        ids.into_iter().for_each(|id| _ = self.insert(id));
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn id() -> impl Strategy<Value = Id> {
        (1..3_u64, prop_oneof![0..70_u64, u64::MAX - 3..=u64::MAX])
            .prop_map(|(run, serial)| Id::new(run, serial).unwrap())
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(11), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn places_agree_with_a_plain_map(edits in vec((id(), proptest::option::of(0..9_u32), id()), 0..200)) {
            let (mut places, mut plain) = (IdPlaces::default(), BTreeMap::new());
            for (id, place, other) in edits {
                match place {
                    Some(place) => prop_assert_eq!(places.insert(id, place), plain.insert(id, place)),
                    None => prop_assert_eq!(places.remove(id), plain.remove(&id)),
                }
                prop_assert_eq!((places.get(other), places.len()), (plain.get(&other).copied(), plain.len()));
            }
        }

        #[test]
        fn a_bag_agrees_with_a_plain_set(edits in vec((id(), any::<bool>()), 0..200)) {
            let (mut bag, mut plain) = (IdBag::default(), BTreeSet::new());
            for (id, adds) in edits {
                match adds {
                    true => prop_assert_eq!(bag.insert(id), plain.insert(id)),
                    false => prop_assert_eq!(bag.remove(id), plain.remove(&id)),
                }
                prop_assert!(bag.len() == plain.len() && bag.iter().all(|id| plain.contains(id)));
            }
        }

        #[test]
        fn a_difference_agrees_with_that_of_plain_sets(a in vec(id(), 0..80), b in vec(id(), 0..80)) {
            let [ours, theirs] = [&a, &b].map(|ids| ids.iter().copied().collect::<IdSet>());
            let expected: BTreeSet<Id> = a.iter().copied().filter(|id| !b.contains(id)).collect();
            prop_assert_eq!(ours.difference(&theirs).collect::<BTreeSet<_>>(), expected);
            prop_assert!(a.iter().all(|&id| theirs.contains(id) == b.contains(&id)));
        }
    }
}
