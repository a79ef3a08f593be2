//! Putting a whole scene on the stage, which a window spreads over several frames.

use std::time::{Duration, Instant};

use maquette_document::{Change, Changes};
use maquette_model::Id;
use maquette_model::glam::DAffine3;

use crate::Host;

/// How many objects are described between looks at the clock.
const STRIDE: usize = 2048;

/// The objects that the stage has yet to be given, in the order of the tree.
#[derive(Default)]
pub(super) struct Backlog {
    ids: Vec<Id>,
    done: usize,
}

impl Host {
    /// Spends about `budget` on a scene that must be put on the stage afresh. Gives how far that is, from 0 to 1, or
    /// `None` once [`stage`](Self::stage) has no more of it to do. The scene may be edited between calls.
    pub fn prepare_stage(&self, budget: Duration) -> Option<f64> {
        if self.unshown.borrow().reset {
            self.clear_stage();
        }
        if self.watchers.backlog.borrow().ids.is_empty() {
            return None;
        }
        let (start, Backlog { ids, mut done }) = (Instant::now(), self.watchers.backlog.take());
        let (document, mut stage) = (self.document(), self.stage.borrow_mut());
        let (world, mut ancestors) = (document.world(), Vec::<(Option<Id>, DAffine3)>::new());
        for stride in ids[done..].chunks(STRIDE) {
            for record in stride.iter().filter_map(|&id| world.record(id)) {
                while ancestors.pop_if(|(id, _)| *id != record.parent).is_some() {}
                if ancestors.is_empty() {
                    ancestors.push((record.parent, world.world_from_local(record.parent)));
                }
                let pose = ancestors[ancestors.len() - 1].1 * world.local_pose(record).to_affine();
                stage.set(record.id, pose, self.shown(world, record));
                ancestors.push((Some(record.id), pose));
            }
            done += stride.len();
            if done < ids.len() && start.elapsed() >= budget {
                let fraction = done as f64 / ids.len() as f64;
                self.watchers.backlog.replace(Backlog { ids, done });
                return Some(fraction);
            }
        }
        None
    }

    fn clear_stage(&self) {
        self.posing.follow(&self.unshown.replace(Changes::default()));
        // The selection is outlined, and the stage settled, when it is next asked for.
        self.unshown.borrow_mut().add(Change::Selection);
        self.watchers.of.take();
        self.watchers.of_layer.take();
        self.clock.forget();
        self.listings.forget();
        let (document, mut stage) = (self.document(), self.stage.borrow_mut());
        stage.clear();
        self.prefab_context().inspect(|context| context.show_surroundings(&mut stage));
        let ids = document.world().descendants(None).map(|record| record.id).collect();
        self.watchers.backlog.replace(Backlog { ids, done: 0 });
    }
}
