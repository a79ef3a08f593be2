//! The scene's props by the plot of ground that they stand over, so that a brush asks only about those near it.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use maquette_sdk::prelude::*;

/// Metres along each side of a plot.
const SIDE: f64 = 8.0;

pub type Plot = [i64; 2];

fn plot(place: DVec3) -> Plot {
    [place.x, place.z].map(|metres| (metres / SIDE).floor() as i64)
}

/// The plots that come within `reach` metres of a place, and some more.
pub fn around(place: DVec3, reach: f64) -> impl Iterator<Item = Plot> {
    let (min, max) = (plot(place - reach), plot(place + reach));
    (min[0]..=max[0]).flat_map(move |x| (min[1]..=max[1]).map(move |z| [x, z]))
}

/// It asks every object once when first used, and then only those that have changed.
#[derive(Clone)]
pub struct Plots(Rc<RefCell<Option<Survey>>>);

#[derive(Default)]
struct Survey {
    stale: HashSet<Id>,
    /// Those that have carried what is inside them along.
    moved: HashSet<Id>,
    plots: HashMap<Id, Plot>,
    props: HashMap<Plot, BTreeSet<Id>>,
}

impl Plots {
    pub fn new(plugin: &mut Plugin) -> Self {
        let plots = Self(Rc::default());
        let heard = plots.clone();
        plugin.on_changes(move |_, changes| {
            let mut survey = heard.0.borrow_mut();
            survey.take_if(|_| changes.reset());
            let Some(survey) = survey.as_mut() else { return };
            let is_pose = |name| ["", names::POSITION, names::ROTATION, names::SCALE].contains(&name);
            survey.moved.extend(changes.changed().filter(|one| is_pose(one.1)).map(|one| one.0).chain(changes.moved()));
            survey.stale.extend(changes.created().chain(changes.deleted()).chain(changes.changed().map(|one| one.0)));
        });
        plots
    }

    /// Counts an object that has just been made, of which listeners hear only after the edit.
    pub fn note(&self, id: Id) {
        self.0.borrow_mut().iter_mut().for_each(|survey| survey.stale.extend([id]));
    }

    /// The props on a plot. `place_of` says where an object is, if it is a prop.
    pub fn on(&self, editor: Editor<'_>, wanted: Plot, place_of: impl Fn(Object<'_>) -> Option<DVec3>) -> Vec<Id> {
        let mut survey = self.0.borrow_mut();
        let Survey { stale, moved, plots, props } = survey.get_or_insert_with(|| Survey {
            stale: editor.descendants(None).into_iter().collect(),
            ..Survey::default()
        });
        stale.extend(
            std::mem::take(moved).into_iter().flat_map(|id| editor.descendants(Some(id)).into_iter().chain([id])),
        );
        for id in std::mem::take(stale) {
            if let Some(neighbours) = plots.remove(&id).and_then(|old| props.get_mut(&old)) {
                neighbours.remove(&id);
            }
            if let Some(new) = place_of(editor.object(id)).map(plot) {
                props.entry(new).or_default().insert(id);
                plots.insert(id, new);
            }
        }
        props.get(&wanted).into_iter().flatten().copied().collect()
    }
}
