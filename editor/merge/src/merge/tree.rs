//! Decides which objects the result has and who their parents are, leaving no orphan and no cycle.

use foldhash::{HashMap, HashSet};
use maquette_model::conflict::Side;
use maquette_model::{Id, Record, World};

use super::references::Removals;
use super::{Inputs, properties, three_way};

/// Where an object ends up. Its parent is always one that a side gave it.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub parent: Option<Id>,
    /// Both sides' parents cannot hold, and this is ours.
    pub is_contested: bool,
    /// The side that deleted it. In the result of [`merge`], it is `None` if this would go with an outer one.
    pub deleted_by: Option<Side>,
}

#[derive(Clone, Copy)]
enum Visit {
    Waiting,
    /// At this index of the path that is being walked.
    OnPath(usize),
    Rooted,
}

struct Tree<'a> {
    inputs: &'a Inputs<'a>,
    nodes: HashMap<Id, (Place, Visit)>,
    /// The keys of `nodes`, in an order that depends only on the inputs.
    kept: Vec<Id>,
    /// Objects that must be in the result, and have yet to be traced to the root.
    wanted: Vec<Id>,
}

/// Every object of the result.
pub(super) fn merge(inputs: &Inputs<'_>, removals: &[Removals<'_>; 2]) -> Vec<(Id, Place)> {
    let Inputs { base, ours, theirs, .. } = *inputs;
    let stands_alone = |world: &World, record: &Record| {
        base.record(record.id).is_none_or(|was| is_changed(inputs, was, world, record))
    };
    let from_ours = ours.descendants(None).filter(|record| theirs.contains(record.id) || stands_alone(ours, record));
    let from_theirs =
        theirs.descendants(None).filter(|record| !ours.contains(record.id) && stands_alone(theirs, record));

    let mut tree = Tree { inputs, nodes: HashMap::default(), kept: Vec::new(), wanted: Vec::new() };
    tree.nodes.reserve(ours.len());
    let mut path = Vec::new();
    for record in from_ours.chain(from_theirs) {
        tree.wanted.push(record.id);
        while let Some(id) = tree.wanted.pop() {
            tree.trace(id, &mut path);
        }
    }
    let mut asked = 0;
    while tree.contest_what_blocks_theirs() || tree.want_what_is_referred_to(removals, &mut asked) {
        while let Some(id) = tree.wanted.pop() {
            tree.trace(id, &mut path);
        }
    }
    tree.kept.iter().map(|&id| (id, tree.finished_place(id))).collect()
}

/// Whether deleting the object would lose someone's work. Editors renumber siblings and update versions unasked.
fn is_changed(inputs: &Inputs<'_>, was: &Record, world: &World, record: &Record) -> bool {
    let views = &inputs.declarations;
    (was.parent, was.type_id) != (record.parent, record.type_id)
        || (was.properties != record.properties
            && properties::is_edited(views.view(inputs.base, was), views.view(world, record)))
}

impl Tree<'_> {
    /// Walks from `start` to the root, keeping each object on the way. A cycle is broken, and the walk is queued again.
    fn trace(&mut self, start: Id, path: &mut Vec<Id>) {
        let (mut next, mut outcome) = (Some(start), Visit::Rooted);
        while let Some(id) = next {
            match self.keep(id) {
                (_, Visit::Rooted) => break,
                (place, visit @ Visit::Waiting) => {
                    *visit = Visit::OnPath(path.len());
                    path.push(id);
                    next = place.parent;
                }
                &mut (_, Visit::OnPath(index)) => {
                    path[index..].iter().for_each(|&id| self.uncross(id));
                    self.wanted.extend(path.iter());
                    outcome = Visit::Waiting;
                    break;
                }
            }
        }
        path.drain(..).for_each(|id| self.keep(id).1 = outcome);
    }

    /// The node of an object that at least one side has, made on first need.
    fn keep(&mut self, id: Id) -> &mut (Place, Visit) {
        let Self { inputs, nodes, kept, wanted } = self;
        nodes.entry(id).or_insert_with(|| {
            kept.push(id);
            (first_place(inputs, id, wanted), Visit::Waiting)
        })
    }

    /// Contests a link in a cycle, if the sides differ on it.
    ///
    /// Neither side has a cycle, so each cycle has a link that only theirs made to an object that both have. That
    /// link becomes ours for good, so this ends. Our own links in it are contested too, or theirs could never be chosen.
    fn uncross(&mut self, id: Id) {
        if let Some((ours, theirs)) = self.inputs.ours.record(id).zip(self.inputs.theirs.record(id))
            && ours.parent != theirs.parent
        {
            self.keep(id).0 = Place { parent: ours.parent, is_contested: true, deleted_by: None };
            self.wanted.extend(theirs.parent);
        }
    }

    /// Contests our links in each cycle that taking all of their parents would make. False if there are none.
    fn contest_what_blocks_theirs(&mut self) -> bool {
        let their_parent = |id| Some(self.inputs.theirs.record(id)?.parent);
        let if_theirs = |id: &Id| match self.nodes[id].0 {
            Place { is_contested: true, .. } => their_parent(*id).flatten(),
            place => place.parent,
        };
        let (mut seen, mut blocking) = (HashSet::default(), Vec::new());
        for &start in self.kept.iter().filter(|id| self.nodes[*id].0.is_contested) {
            let path: Vec<Id> =
                std::iter::successors(Some(start), if_theirs).take_while(|&id| seen.insert(id)).collect();
            let end = path.last().and_then(if_theirs);
            let cycle = path.into_iter().skip_while(|&id| Some(id) != end);
            blocking.extend(cycle.filter(|id| their_parent(*id).is_some_and(|parent| parent != if_theirs(id))));
        }
        blocking.iter().for_each(|&id| self.uncross(id));
        !blocking.is_empty()
    }

    /// Wants the deleted objects that are linked to kept ones, of which `asked` have had their turn. False if there
    /// are none.
    fn want_what_is_referred_to(&mut self, removals: &[Removals<'_>; 2], asked: &mut usize) -> bool {
        let is_kept = |id| self.nodes.contains_key(&id);
        let unasked = &self.kept[std::mem::replace(asked, self.kept.len())..];
        let needed = removals.iter().flat_map(|removals| unasked.iter().flat_map(|&id| removals.needed_by(id)));
        self.wanted = needed.filter(|&id| !is_kept(id)).collect();
        if self.wanted.is_empty() {
            self.wanted = removals.iter().flat_map(|removals| removals.tied(is_kept)).collect();
        }
        !self.wanted.is_empty()
    }

    fn finished_place(&self, id: Id) -> Place {
        let place = self.nodes[&id].0;
        let goes_with_outer = |by| {
            let deleter = if by == Side::Ours { self.inputs.ours } else { self.inputs.theirs };
            // An object that the deleting side has outlasts the deletions above it, and so does what it holds.
            let above = std::iter::successors(place.parent, |outer| self.nodes[outer].0.parent);
            above.take_while(|&outer| !deleter.contains(outer)).any(|outer| self.nodes[&outer].0.deleted_by == Some(by))
        };
        Place { deleted_by: place.deleted_by.filter(|&by| !goes_with_outer(by)), ..place }
    }
}

/// An object's place before cycles are broken. Adds to `wanted` what must be kept with it, apart from its parent.
fn first_place(inputs: &Inputs<'_>, id: Id, wanted: &mut Vec<Id>) -> Place {
    let Inputs { base, ours, theirs, .. } = *inputs;
    let [was, our_parent, their_parent] = [base, ours, theirs].map(|world| Some(world.record(id)?.parent));
    if let Some((our_parent, their_parent)) = our_parent.zip(their_parent) {
        let agreed = three_way(was, Some(our_parent), Some(their_parent)).flatten();
        if agreed.is_none() {
            // Choosing theirs needs their parent, even if we deleted it.
            wanted.extend(their_parent);
        }
        return Place { parent: agreed.unwrap_or(our_parent), is_contested: agreed.is_none(), deleted_by: None };
    }
    let (keeper, deleter, by) =
        if our_parent.is_some() { (ours, theirs, Side::Theirs) } else { (theirs, ours, Side::Ours) };
    if was.is_some() {
        // Choosing to keep it must give all of it, so the children that were deleted with it come back too.
        wanted.extend(keeper.children(Some(id)).map(|child| child.id).filter(|&child| !deleter.contains(child)));
    }
    Place { parent: our_parent.or(their_parent).flatten(), is_contested: false, deleted_by: was.map(|_| by) }
}
