//! A scene as an exporter gets it: prefabs expanded, defaults filled in, and what it draws listed once.

use glam::{DAffine3, DMat3, DQuat, DVec3};

use crate::geometry::{Material, Mesh};
use crate::visual::{Camera, Light};
use crate::{Pose, Properties, Record, Text, Value, names};

/// The axes and the unit that a game uses. X always stays X.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Convention {
    /// Whether Z is up, and not Y.
    pub z_up: bool,
    /// Whether the level axis that is not X is reversed.
    pub left_handed: bool,
    /// How long one unit is, in metres.
    pub unit: f64,
}

impl Default for Convention {
    fn default() -> Self {
        Self::EDITOR
    }
}

impl Convention {
    /// Right-handed with Y up, in metres.
    pub const EDITOR: Self = Self { z_up: false, left_handed: false, unit: 1.0 };

    /// A direction of the editor's, in these axes.
    pub fn direction(self, DVec3 { x, y, z }: DVec3) -> DVec3 {
        // Subtracting from zero never gives -0.0, which files would spell out.
        match (self.z_up, self.left_handed) {
            (false, false) => DVec3::new(x, y, z),
            (false, true) => DVec3::new(x, y, 0.0 - z),
            (true, false) => DVec3::new(x, 0.0 - z, y),
            (true, true) => DVec3::new(x, z, y),
        }
    }

    /// The way that lights and cameras face in their objects.
    pub fn forward(self) -> DVec3 {
        self.direction(DVec3::NEG_Z)
    }

    /// The way up.
    pub fn up(self) -> DVec3 {
        self.direction(DVec3::Y)
    }

    /// Metres, in this unit.
    pub fn length(self, metres: f64) -> f64 {
        // Multiplying makes 0.07 m as near 7 cm as it can be, where dividing by an inexact 0.01 would not.
        metres * self.unit.recip()
    }

    /// A position or an offset.
    pub fn point(self, point: DVec3) -> DVec3 {
        self.direction(point).map(|metres| self.length(metres))
    }

    /// One number for each axis that has no direction, such as a scale.
    pub fn per_axis(self, DVec3 { x, y, z }: DVec3) -> DVec3 {
        if self.z_up { DVec3::new(x, z, y) } else { DVec3::new(x, y, z) }
    }

    /// A rotation.
    pub fn rotation(self, rotation: DQuat) -> DQuat {
        let axis = self.direction(rotation.xyz());
        let axis = if self.left_handed { DVec3::ZERO - axis } else { axis };
        DQuat::from_xyzw(axis.x, axis.y, axis.z, rotation.w)
    }

    /// A matrix from one space to another, both of which change.
    pub fn matrix(self, matrix: DAffine3) -> DAffine3 {
        let [x, y, z] = DVec3::AXES.map(|axis| self.direction(axis));
        let change = DMat3::from_cols(x, y, z);
        DAffine3::from_mat3_translation(change * matrix.matrix3 * change.transpose(), self.point(matrix.translation))
    }
}

/// Everything that an export holds. Its lists refer to each other by index.
#[derive(Clone, Default, PartialEq, Debug)]
pub struct Scene {
    /// Its file's name, with no ending.
    pub name: Text,
    /// The space that everything here is already in.
    pub convention: Convention,
    /// A value for each of the format's options. An asset is an absolute path, or empty.
    pub options: Properties,
    /// In the order of the scene tree, each before its children.
    pub objects: Vec<Object>,
    /// What objects draw.
    pub models: Vec<Model>,
    /// No two are equal, and none has a material, since each piece gives it one.
    pub meshes: Vec<Mesh>,
    /// With tints applied. Repeats and mappings are in the meshes' texture coordinates.
    pub materials: Vec<Material>,
    /// What the materials' textures show.
    pub images: Vec<Image>,
}

/// An object, and what it shows in a game. Icons, lines and guides are the editor's, and are not here.
#[derive(Clone, PartialEq, Debug)]
pub struct Object {
    /// With every default filled in. Each reference is one id, of an object that is listed. Asset paths are relative
    /// to the file being written.
    pub record: Record,
    /// An index into [`Scene::objects`].
    pub parent: Option<u32>,
    /// The name of the prefab whose objects are its children, or empty.
    pub prefab: Text,
    /// Where it is.
    pub world_from_object: DAffine3,
    /// The models that it draws.
    pub placements: Vec<Placement>,
    /// They shine along [`Convention::forward`].
    pub lights: Vec<Light>,
    /// They look along [`Convention::forward`].
    pub cameras: Vec<Camera>,
}

impl Object {
    /// Its pose in its parent. What it has no property for changes nothing.
    pub fn pose(&self) -> Pose {
        let get = |name| self.record.properties.get(name);
        let rotation = get(names::ROTATION).and_then(Value::to::<DQuat>);
        let rotation = rotation.and_then(|rotation| glam::DVec4::from(rotation).try_normalize());
        Pose {
            position: get(names::POSITION).and_then(Value::to).unwrap_or(DVec3::ZERO),
            rotation: rotation.map_or(DQuat::IDENTITY, DQuat::from_vec4),
            scale: get(names::SCALE).and_then(Value::to).unwrap_or(DVec3::ONE),
        }
    }
}

/// One use of a model.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Placement {
    /// An index into [`Scene::models`].
    pub model: u32,
    /// Where it sits in the object.
    pub object_from_model: DAffine3,
}

/// Triangles that any number of objects draw.
#[derive(Clone, PartialEq, Debug)]
pub struct Model {
    /// Where it came from, spelled as in records. Empty for triangles that a plugin has made.
    pub asset: Text,
    /// None if the asset could not be read.
    pub pieces: Vec<Piece>,
    /// The same reference with an absolute path, for an exporter that reads more from the file, such as its clips. A
    /// model with bones is given as it rests.
    pub source: Text,
}

/// One use of a mesh.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Piece {
    /// An index into [`Scene::meshes`].
    pub mesh: u32,
    /// An index into [`Scene::materials`].
    pub material: u32,
    /// Where it sits in the model. It may mirror or shear.
    pub model_from_mesh: DAffine3,
}

/// A PNG or JPEG file.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Image {
    /// A name that follows from its bytes, and ends in `.png` or `.jpg`.
    pub name: Text,
    /// Its contents.
    pub bytes: Vec<u8>,
}
