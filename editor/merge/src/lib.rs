//! Compares and merges scenes by object and property.

mod diff;
mod imports;
mod merge;
mod ops;
mod rebuild;
mod units;
mod wording;

pub use diff::{Change, Difference, Setting, diff};
pub use imports::{in_order_of, set_apart};
pub use merge::{Merged, merge};
pub use ops::ops_between;
pub use units::{Restatement, restatements};
pub use wording::{Prefabs, describe, name_parts};

use maquette_model::{Key, Properties};

/// Every name in any of `sets`, sorted, once each.
fn names_in<'a>(sets: impl IntoIterator<Item = &'a Properties>) -> Vec<Key> {
    let mut names: Vec<Key> = sets.into_iter().flat_map(Properties::iter).map(|(name, _)| name).collect();
    names.sort();
    names.dedup();
    names
}
