//! The skeleton, and postures of it. Legs are placed by their feet, so that those stay on the ground.

use glam::{EulerRot, Quat, Vec3};

/// The length of a thigh, and of a shin.
const LEG: f32 = 0.4;

/// One of the character's bones.
#[derive(Clone, Copy, PartialEq)]
pub struct Bone(pub(crate) usize);

/// The root bone.
pub const HIPS: Bone = Bone(0);
pub const CHEST: Bone = Bone(1);
pub const HEAD: Bone = Bone(2);
pub const CAPE: Bone = Bone(4);

/// The bones of the left side, or of the right.
#[derive(Clone, Copy)]
pub struct Side {
    /// Which way it lies along X.
    pub sign: f32,
    pub shoulder: Bone,
    pub forearm: Bone,
    pub hand: Bone,
    pub thigh: Bone,
    pub shin: Bone,
    pub foot: Bone,
}

const fn side(sign: f32, at: usize) -> Side {
    let (shoulder, forearm, hand) = (Bone(at), Bone(at + 1), Bone(at + 2));
    Side { sign, shoulder, forearm, hand, thigh: Bone(at + 3), shin: Bone(at + 4), foot: Bone(at + 5) }
}

pub const SIDES: [Side; 2] = [side(-1.0, 5), side(1.0, 11)];

/// Each bone's name, its parent, and where it rests in the model. None is turned at rest.
pub const BONES: [(&str, Option<usize>, [f32; 3]); 17] = [
    ("hips", None, [0.0, 0.92, 0.0]),
    ("chest", Some(0), [0.0, 1.06, 0.0]),
    ("head", Some(1), [0.0, 1.47, 0.0]),
    ("back", Some(1), [0.0, 1.28, 0.17]),
    ("cape", Some(1), [0.0, 1.43, 0.14]),
    ("shoulder.L", Some(1), [-0.28, 1.37, 0.0]),
    ("forearm.L", Some(5), [-0.31, 1.11, 0.0]),
    ("hand.L", Some(6), [-0.32, 0.84, 0.0]),
    ("thigh.L", Some(0), [-0.11, 0.9, 0.0]),
    ("shin.L", Some(8), [-0.11, 0.5, 0.0]),
    ("foot.L", Some(9), [-0.11, 0.1, 0.0]),
    ("shoulder.R", Some(1), [0.28, 1.37, 0.0]),
    ("forearm.R", Some(11), [0.31, 1.11, 0.0]),
    ("hand.R", Some(12), [0.32, 0.84, 0.0]),
    ("thigh.R", Some(0), [0.11, 0.9, 0.0]),
    ("shin.R", Some(14), [0.11, 0.5, 0.0]),
    ("foot.R", Some(15), [0.11, 0.1, 0.0]),
];

impl Bone {
    pub(crate) fn rest(self) -> Vec3 {
        BONES[self.0].2.into()
    }
}

/// What a posture sets. Turns are degrees about X, Y and Z: a hanging limb swings forwards about X, and outwards about
/// Z on either side. A side is 0 for the left and 1 for the right.
#[derive(Clone, Copy)]
pub enum Dial {
    /// Metres by which the hips are moved.
    Shift,
    Hips,
    Chest,
    Head,
    Cape,
    Arm(usize),
    Elbow(usize),
    Wrist(usize),
    /// Metres by which an ankle is moved.
    Step(usize),
    Toe(usize),
}

#[derive(Clone, Copy, Default)]
pub struct Posture([Vec3; 15]);

impl Dial {
    fn place(self) -> usize {
        match self {
            Self::Shift => 0,
            Self::Hips => 1,
            Self::Chest => 2,
            Self::Head => 3,
            Self::Cape => 4,
            Self::Arm(side) => 5 + side,
            Self::Elbow(side) => 7 + side,
            Self::Wrist(side) => 9 + side,
            Self::Step(side) => 11 + side,
            Self::Toe(side) => 13 + side,
        }
    }
}

fn turn(degrees: Vec3) -> Quat {
    Quat::from_euler(EulerRot::YXZ, degrees.y.to_radians(), degrees.x.to_radians(), degrees.z.to_radians())
}

impl Posture {
    pub fn with(mut self, dial: Dial, x: f32, y: f32, z: f32) -> Self {
        self.0[dial.place()] = Vec3::new(x, y, z);
        self
    }

    pub fn mix(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|at| self.0[at].lerp(other.0[at], share)))
    }

    /// Where the hips are, and each bone's turn in its parent.
    pub fn solve(&self) -> (Vec3, [Quat; BONES.len()]) {
        let dial = |dial: Dial| self.0[dial.place()];
        let mut turns = [Quat::IDENTITY; BONES.len()];
        for (bone, its) in [(HIPS, Dial::Hips), (CHEST, Dial::Chest), (HEAD, Dial::Head), (CAPE, Dial::Cape)] {
            turns[bone.0] = turn(dial(its));
        }
        let (hips, pelvis) = (HIPS.rest() + dial(Dial::Shift), turns[HIPS.0]);
        let heading = turn(dial(Dial::Hips) * Vec3::Y);
        for (at, side) in SIDES.into_iter().enumerate() {
            for (bone, its) in
                [(side.shoulder, Dial::Arm(at)), (side.forearm, Dial::Elbow(at)), (side.hand, Dial::Wrist(at))]
            {
                turns[bone.0] = turn(dial(its) * Vec3::new(1.0, 1.0, side.sign));
            }
            let reach = side.foot.rest() + dial(Dial::Step(at)) - hips - pelvis * (side.thigh.rest() - HIPS.rest());
            let bend = (reach.length() / (2.0 * LEG)).min(1.0).acos();
            let thigh = Quat::from_rotation_arc(Vec3::NEG_Y, reach.normalize()) * heading * Quat::from_rotation_x(bend);
            let knee = Quat::from_rotation_x(-2.0 * bend);
            turns[side.thigh.0] = pelvis.inverse() * thigh;
            turns[side.shin.0] = knee;
            turns[side.foot.0] = (thigh * knee).inverse() * heading * turn(dial(Dial::Toe(at)));
        }
        (hips, turns)
    }
}
