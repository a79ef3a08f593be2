//! Restates poses in one parent's space before they are merged.
//!
//! Reparenting rewrites an object's position, rotation and scale so that it stays where it is. Merged as plain
//! values, that would clash with a real move on the other side, or put that move's numbers under the wrong parent.

use maquette_model::glam::{DAffine3, DQuat};
use maquette_model::{Id, Pose, Record, Value, World, names};

use super::Inputs;

const PARTS: [&str; 3] = [names::POSITION, names::ROTATION, names::SCALE];
/// Well above the rounding of a few matrix products, and well below anything that a designer means.
const TOLERANCE: f64 = 1e-8;

/// One input's state of the object.
#[derive(Clone, Copy)]
struct Posed<'a> {
    world: &'a World,
    record: &'a Record,
    pose: Pose,
}

/// The base's, our and their record with poses relative to `parent`, which is ours or theirs. `None` leaves them as
/// they are.
pub(super) fn align(inputs: &Inputs<'_>, records: [&Record; 3], parent: Option<Id>) -> Option<[Record; 3]> {
    if records.iter().all(|record| record.parent == parent) {
        return None;
    }
    let worlds = [inputs.base, inputs.ours, inputs.theirs];
    let all =
        [0, 1, 2].map(|at| Posed { world: worlds[at], record: records[at], pose: worlds[at].local_pose(records[at]) });
    // The lead is the side that is already under the parent.
    let (lead_at, other_at) = if records[1].parent == parent { (1, 2) } else { (2, 1) };
    let (base, lead, other) = (all[0], all[lead_at], all[other_at]);
    if all.iter().any(|posed| posed.has_odd_part()) || other.is_placed_like(base) || other.is_placed_like(lead) {
        return None;
    }
    let (lead_from_base, other_from_base) = (lead.change_of_space(base), other.change_of_space(base));
    if [lead_from_base, other_from_base] == [DAffine3::IDENTITY; 2] {
        return None;
    }
    let lead_from_other =
        if other.record.parent == parent { DAffine3::IDENTITY } else { lead_from_base * other_from_base.inverse() };

    let (if_lead_still, if_other_still) = (restate(lead_from_base, base.pose), restate(other_from_base, base.pose));
    let others = restate(lead_from_other, other.pose);
    let (leads, others_own) = (parts(lead.pose), parts(other.pose));
    let mut aligned = records.map(Record::clone);
    for (part, name) in PARTS.into_iter().enumerate() {
        others[part].validate().and(if_lead_still[part].validate()).ok()?;
        // Values that are equal but for rounding are spelled alike, so that the plain merge sees no change in them.
        let stored = |value: &Value| match is_near(value, &leads[part]) {
            true => lead.record.properties.get(name).cloned(),
            false => (lead.world.default_of(lead.record, name) != Some(value)).then(|| value.clone()),
        };
        let was = stored(&if_lead_still[part]);
        let is_other_still = other.value(name).is_none() || is_near(&others_own[part], &if_other_still[part]);
        aligned[other_at].properties.set(name.into(), if is_other_still { was.clone() } else { stored(&others[part]) });
        aligned[0].properties.set(name.into(), was);
    }
    Some(aligned)
}

impl<'a> Posed<'a> {
    fn value(self, name: &str) -> Option<&'a Value> {
        self.world.value(self.record, name)
    }

    /// Whether the type uses one of these names for something else.
    fn has_odd_part(self) -> bool {
        let mut pairs = PARTS.into_iter().zip(parts(self.pose));
        pairs.any(|(name, usual)| self.value(name).is_some_and(|value| value.kind() != usual.kind()))
    }

    fn is_placed_like(self, other: Self) -> bool {
        self.record.parent == other.record.parent && PARTS.iter().all(|name| self.value(name) == other.value(name))
    }

    /// The matrix that this side's reparenting applied to the pose that `base` has.
    ///
    /// Either parent may also have been moved on this side, before or after. If one of those histories accounts for
    /// the whole pose then it is what happened. Otherwise the object was moved too, and is compared in world space.
    fn change_of_space(self, base: Self) -> DAffine3 {
        if self.record.parent == base.record.parent {
            return DAffine3::IDENTITY;
        }
        let frames = |parent: Option<Id>, worlds: [&'a World; 2]| {
            let knowing = worlds.into_iter().filter(move |world| parent.is_none_or(|id| world.contains(id)));
            knowing.map(move |world| world.world_from_local(parent))
        };
        let mut histories = frames(self.record.parent, [self.world, base.world])
            .flat_map(|new| frames(base.record.parent, [base.world, self.world]).map(move |old| new.inverse() * old));
        let own = parts(self.pose);
        let accounts_for_pose = |matrix: &DAffine3| {
            let expected = restate(*matrix, base.pose);
            (0..PARTS.len()).all(|part| self.value(PARTS[part]).is_none() || is_near(&own[part], &expected[part]))
        };
        let exact = std::iter::once(DAffine3::IDENTITY).chain(histories.clone()).find(accounts_for_pose);
        exact.or_else(|| histories.next()).filter(DAffine3::is_finite).unwrap_or(DAffine3::IDENTITY)
    }
}

fn parts(pose: Pose) -> [Value; 3] {
    [pose.position.into(), pose.rotation.into(), pose.scale.into()]
}

fn restate(matrix: DAffine3, pose: Pose) -> [Value; 3] {
    parts(if matrix == DAffine3::IDENTITY { pose } else { Pose::from_affine(matrix * pose.to_affine(), pose).tidied() })
}

fn is_near(a: &Value, b: &Value) -> bool {
    let is_within = |b: [f64; 4]| {
        let mut pairs = a.floats().0.into_iter().zip(b);
        pairs.all(|(a, b)| (a - b).abs() <= TOLERANCE * a.abs().max(1.0))
    };
    // A quaternion and its negative are the same rotation.
    is_within(b.floats().0) || b.to::<DQuat>().is_some_and(|rotation| is_within((-rotation).to_array()))
}
