//! Sorts objects into chunks of neighbours, so that an edit, a pick or an upload touches only a few hundred.
//!
//! A k-d tree over the objects' centres says which chunk an object belongs in. A BVH over what each chunk really
//! covers answers rays.

use maquette_model::glam::Vec3;
use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::partitioning::Bvh;

use crate::{Bounds, fresh_revision};

/// The most objects in a newly made chunk. A chunk splits when it has grown to twice this.
const FILL: usize = 512;
/// The chunk of an object that is in none.
const NOWHERE: u32 = u32::MAX;

/// An object's slot in the stage, and its box.
type Member = (u32, Aabb);

enum Node {
    Split { axis: usize, at: f32, below: usize, above: usize },
    Leaf(usize),
}

/// One chunk.
pub(crate) struct Cell {
    pub members: Vec<Member>,
    pub bounds: Option<Bounds>,
    pub revision: u64,
    pub highlight_revision: u64,
    /// The centres that belong here.
    region: [Vec3; 2],
    node: usize,
    dirty: bool,
    /// `bounds` may be wrong, and must be found from the members again.
    unmeasured: bool,
    /// The box that the BVH has for it.
    listed: Option<Bounds>,
}

#[derive(Default)]
pub(crate) struct Chunks {
    pub cells: Vec<Cell>,
    /// Its leaves are indices into `cells`.
    pub bvh: Bvh,
    nodes: Vec<Node>,
    /// For each slot, its cell and its index there. The cell is `NOWHERE` for one in `waiting`, and both are for
    /// one that is absent.
    homes: Vec<[u32; 2]>,
    waiting: Vec<Member>,
    dirty: Vec<usize>,
    /// How many cells the last full sort made.
    sorted_cells: usize,
    len: usize,
}

impl Chunks {
    /// Adds the object in `slot`, or notes that it has changed.
    pub fn put(&mut self, slot: u32, aabb: Aabb) {
        if self.homes.len() <= slot as usize {
            self.homes.resize(slot as usize + 1, [NOWHERE; 2]);
        }
        let [home, index] = self.homes[slot as usize].map(|number| number as usize);
        if let Some(cell) = self.cells.get_mut(home)
            && aabb.center().cmpge(cell.region[0]).all()
            && aabb.center().cmple(cell.region[1]).all()
        {
            let (old, new) = (std::mem::replace(&mut cell.members[index].1, aabb), Bounds::from_aabb(aabb));
            // A member that stood clear of every side held none of them out, so the box can only have grown.
            let was_clear = |bounds: &Bounds| {
                let old = Bounds::from_aabb(old);
                old.min.cmpgt(bounds.min).all() && old.max.cmplt(bounds.max).all()
            };
            let grown =
                cell.bounds.filter(|bounds| !cell.unmeasured && was_clear(bounds)).map(|bounds| bounds.union(new));
            self.touch(home);
            if grown.is_some() {
                (self.cells[home].bounds, self.cells[home].unmeasured) = (grown, false);
            }
            return;
        }
        self.take(slot);
        self.homes[slot as usize] = [NOWHERE, self.waiting.len() as u32];
        self.waiting.push((slot, aabb));
        self.len += 1;
    }

    /// Removes the object in `slot`, if it is here.
    pub fn take(&mut self, slot: u32) {
        let Some(&[home, index]) = self.homes.get(slot as usize).filter(|[_, index]| *index != NOWHERE) else { return };
        let members = if home == NOWHERE {
            &mut self.waiting
        } else {
            self.touch(home as usize);
            &mut self.cells[home as usize].members
        };
        members.swap_remove(index as usize);
        if let Some(&(moved, _)) = members.get(index as usize) {
            self.homes[moved as usize][1] = index;
        }
        self.homes[slot as usize] = [NOWHERE; 2];
        self.len -= 1;
    }

    /// Notes that the object in `slot` has gained or lost its outline.
    pub fn highlight_changed(&mut self, slot: u32, revision: u64) {
        if let Some(cell) = self.homes.get(slot as usize).and_then(|home| self.cells.get_mut(home[0] as usize)) {
            cell.highlight_revision = revision;
        }
    }

    /// Finds a chunk for each waiting object and brings the boxes up to date. Says whether there was work to do.
    pub fn settle(&mut self) -> bool {
        if self.waiting.is_empty() && self.dirty.is_empty() {
            return false;
        }
        // Each of these takes a number of edits in proportion to the scene, which pays for sorting it afresh.
        let many_moved = self.waiting.len() > FILL.max(self.len / 4);
        let lopsided = self.cells.len() > self.sorted_cells * 2 + 8;
        let sparse = self.cells.len() > self.len / (FILL / 16) + 8;
        if self.nodes.is_empty() || many_moved || lopsided || sparse {
            self.sort_afresh();
        }
        for member in std::mem::take(&mut self.waiting) {
            self.insert(member);
        }
        for index in std::mem::take(&mut self.dirty) {
            let cell = &mut self.cells[index];
            if std::mem::take(&mut cell.unmeasured) {
                cell.bounds =
                    cell.members.iter().map(|member| member.1).reduce(|a, b| a.merged(&b)).map(Bounds::from_aabb);
            }
            cell.revision = fresh_revision();
            cell.highlight_revision = cell.revision;
            cell.dirty = false;
            if std::mem::replace(&mut cell.listed, cell.bounds) != cell.bounds {
                self.bvh.remove(index as u32);
                cell.bounds.inspect(|bounds| self.bvh.insert(bounds.to_aabb(), index as u32));
            }
        }
        true
    }

    fn touch(&mut self, cell: usize) {
        self.cells[cell].unmeasured = true;
        if !std::mem::replace(&mut self.cells[cell].dirty, true) {
            self.dirty.push(cell);
        }
    }

    fn sort_afresh(&mut self) {
        let mut members = std::mem::take(&mut self.waiting);
        members.extend(self.cells.drain(..).flat_map(|cell| cell.members));
        self.dirty.clear();
        self.bvh = Bvh::new();
        self.nodes = vec![Node::Leaf(0)];
        self.divide(&mut members, 0, [Vec3::NEG_INFINITY, Vec3::INFINITY], &mut None);
        self.sorted_cells = self.cells.len();
    }

    fn insert(&mut self, member: Member) {
        let mut node = 0;
        let index = loop {
            match self.nodes[node] {
                Node::Split { axis, at, below, above } => {
                    node = if member.1.center()[axis] < at { below } else { above }
                }
                Node::Leaf(index) => break index,
            }
        };
        self.touch(index);
        let cell = &mut self.cells[index];
        self.homes[member.0 as usize] = [index as u32, cell.members.len() as u32];
        cell.members.push(member);
        if cell.members.len() >= FILL * 2 {
            let (mut members, node, region) = (std::mem::take(&mut cell.members), cell.node, cell.region);
            self.divide(&mut members, node, region, &mut Some(index));
        }
    }

    /// Makes `node` a tree over `members`. Its first leaf takes over the dirty cell `spare`, if there is one.
    fn divide(&mut self, members: &mut [Member], node: usize, region: [Vec3; 2], spare: &mut Option<usize>) {
        if members.len() <= FILL {
            let members = members.to_vec();
            let cell = Cell {
                members,
                bounds: None,
                revision: 0,
                highlight_revision: 0,
                region,
                node,
                dirty: true,
                unmeasured: true,
                listed: None,
            };
            let index = spare.take().unwrap_or(self.cells.len());
            for (place, &(slot, _)) in cell.members.iter().enumerate() {
                self.homes[slot as usize] = [index as u32, place as u32];
            }
            self.nodes[node] = Node::Leaf(index);
            if index < self.cells.len() {
                self.cells[index] = cell;
            } else {
                self.cells.push(cell);
                self.dirty.push(index);
            }
            return;
        }
        // A sample is enough to tell the longest axis.
        let sample = members.iter().step_by(members.len() / 61).map(|member| member.1.center());
        let axis = Aabb::from_points(sample).extents().max_position();
        let half = members.len() / 2;
        let along = |member: &Member| (member.1.mins[axis] + member.1.maxs[axis]) * 0.5;
        let at = along(members.select_nth_unstable_by(half, |a, b| along(a).total_cmp(&along(b))).1);
        let (below, above) = (self.nodes.len(), self.nodes.len() + 1);
        self.nodes.extend([Node::Leaf(0), Node::Leaf(0)]);
        self.nodes[node] = Node::Split { axis, at, below, above };
        let (mut lower, mut upper) = (region, region);
        (lower[1][axis], upper[0][axis]) = (at, at);
        let (first, second) = members.split_at_mut(half);
        self.divide(first, below, lower, spare);
        self.divide(second, above, upper, spare);
    }
}
