//! The sets of a running scene, each loaded once however many characters share it.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use maquette_model::rig::Outline;
use maquette_model::{Text, asset};
use maquette_pack::{Outcome, Run};

use crate::{Set, gltf};

/// Where actors get their sets. What it has not been stocked with, it reads from the scene's files.
#[derive(Clone, Default)]
pub struct Shelf(Arc<Mutex<Stock>>);

#[derive(Default)]
struct Stock {
    sets: HashMap<Text, Outcome<Arc<Set>>>,
    /// The models whose sets' problems have been told.
    told: HashSet<Text>,
    /// Whether the scene that they are of has ticked.
    is_under_way: bool,
}

impl Shelf {
    /// Replaces all that it has, for a scene that is about to start. The editor knows models that a game cannot read.
    pub fn stock(&self, sets: impl IntoIterator<Item = (Text, Outcome<Arc<Set>>)>) {
        let sets = sets.into_iter().map(|(model, set)| (asset::split_fragment(&model).0.into(), set)).collect();
        *self.lock() = Stock { sets, ..Stock::default() };
    }

    /// The scene has ticked, so the next actor to start at time 0 is of another, where a reference may be another file.
    pub(crate) fn note_tick(&self) {
        self.lock().is_under_way = true;
    }

    pub(crate) fn take(&self, run: &mut Run<'_>, model: &str) -> Outcome<Arc<Set>> {
        let (model, stock) = (Text::from(asset::split_fragment(model).0), &mut *self.lock());
        if stock.is_under_way && run.about().time == 0.0 {
            *stock = Stock::default();
        }
        let load = || Set::load(&model, |asset| outline(run, asset), |asset| run.file(asset)).map(Arc::new);
        let set = stock.sets.entry(model.clone()).or_insert_with(load).clone()?;
        if stock.told.insert(model) {
            set.problems.iter().for_each(|problem| run.problem(problem));
        }
        Ok(set)
    }

    fn lock(&self) -> MutexGuard<'_, Stock> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Of a model that is not glTF, only that it may have a timeline for frame ranges.
fn outline(run: &Run<'_>, model: &str) -> Outcome<Outline> {
    let clips = if [".gltf", ".glb"].iter().any(|ending| model.to_lowercase().ends_with(ending)) {
        let bytes = run.file(model)?.ok_or_else(|| format!("{model}: there is no such file"))?;
        gltf::clips_in(&bytes).map_err(|cause| format!("{model}: {cause}"))?
    } else {
        vec![("timeline".into(), 1e9)]
    };
    Ok(Outline { bones: Vec::new(), clips })
}
