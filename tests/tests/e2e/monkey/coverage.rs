//! What the registries offered, and how much of it the monkey managed to use.

use std::collections::BTreeMap;
use std::fmt;

/// The least percentage of each sort that a run of the usual length must use.
const FLOORS: [(&str, usize); 6] =
    [("command", 35), ("component", 25), ("format", 15), ("property", 7), ("tool", 25), ("type", 15)];

/// Tells the keeper that something is registered.
pub fn offered(sort: &str, id: &str) {
    eprintln!("offered {sort} {id}");
}

/// Tells the keeper that something was used, and did not refuse.
pub fn used(sort: &str, id: &str) {
    eprintln!("used {sort} {id}");
}

/// Whether each thing was used, by sort and id.
#[derive(Default)]
pub struct Coverage(BTreeMap<String, BTreeMap<String, bool>>);

impl Coverage {
    /// False if the line is about something else.
    pub fn hear(&mut self, line: &str) -> bool {
        let [news @ ("offered" | "used"), sort, id] = line.splitn(3, ' ').collect::<Vec<_>>()[..] else { return false };
        *self.0.entry(sort.into()).or_default().entry(id.into()).or_default() |= news == "used";
        true
    }

    pub fn require_breadth(&self) {
        for (sort, floor) in FLOORS {
            let (all, used) = (self.0[sort].len(), self.0[sort].values().filter(|used| **used).count());
            assert!(used * 100 >= all * floor, "{sort}: only {used} of {all} were used, which is under {floor}%");
        }
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(sort, all)| {
            let unused: Vec<&str> = all.iter().filter(|(_, used)| !**used).map(|(id, _)| id.as_str()).collect();
            writeln!(f, "{sort}: used {} of {}. Never: {}", all.len() - unused.len(), all.len(), unused.join(" "))
        })
    }
}
