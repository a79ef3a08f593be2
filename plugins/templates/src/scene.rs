//! The scene as a template sees it. An object's values are made only when they are asked for.

use std::collections::{BTreeSet, HashMap};
use std::fmt;
use std::sync::Arc;

use maquette_sdk::model::export::{self, Scene};
use maquette_sdk::model::glam::{DMat4, Vec3};
use maquette_sdk::model::{Id, Kind, Pose, Record, Value as Held, component, names};
use minijinja::value::{Enumerator, Object};
use minijinja::{Value, context};

use crate::values::{camera, light, value};

/// What a loop over an object, or a filter given one, finds. `children` and `triangles` must be asked for by name.
const FIELDS: &[&str] = &[
    "id",
    "type",
    "name",
    "index",
    "parent",
    "depth",
    "prefab",
    "position",
    "rotation",
    "scale",
    "world_position",
    "world_rotation",
    "world_scale",
    "world_matrix",
    "sheared",
    "properties",
    "components",
    "models",
    "lights",
    "cameras",
];

/// A scene, with what makes it quick to look through.
pub struct Listing {
    scene: Scene,
    /// The roots come first, and then each object's children.
    children: Vec<Vec<usize>>,
    depths: Vec<u32>,
    indices: HashMap<Id, usize>,
    property_names: BTreeSet<&'static str>,
}

impl Listing {
    pub fn new(scene: Scene) -> Arc<Self> {
        let (mut children, mut depths) = (vec![Vec::new(); scene.objects.len() + 1], Vec::<u32>::new());
        let mut property_names = BTreeSet::new();
        for (index, object) in scene.objects.iter().enumerate() {
            let parent = object.parent.map(|parent| parent as usize);
            children[parent.map_or(0, |parent| parent + 1)].push(index);
            depths.push(parent.map_or(0, |parent| depths[parent] + 1));
            property_names.extend(properties(&object.record).map(|(name, _)| name));
        }
        let indices = scene.objects.iter().map(|object| object.record.id).zip(0..).collect();
        Arc::new(Self { scene, children, depths, indices, property_names })
    }

    /// How many steps a template may take: plenty to write all that the scene holds, several times over.
    pub fn fuel(&self) -> u64 {
        let Scene { objects, meshes, .. } = &self.scene;
        let held = objects.iter().flat_map(|one| one.record.properties.iter()).map(|(_, held)| held.heap_bytes());
        let pieces = objects.iter().flat_map(|one| self.models(one)).flat_map(|(model, _)| &model.pieces);
        let corners: usize = pieces.map(|piece| meshes[piece.mesh as usize].indices.len()).sum();
        let each = 1_000 + 40 * self.property_names.len();
        (2_000_000 + objects.len() * each + 20 * held.sum::<usize>() + 40 * corners) as u64
    }

    /// The variables that a template starts with.
    pub fn context(self: &Arc<Self>) -> Value {
        let (convention, listing) = (self.scene.convention, self.clone());
        let find = move |id: Option<&str>| {
            let index = id.and_then(|id| listing.indices.get(&id.parse::<Id>().ok()?));
            Value::from(index.map(|&index| listing.object(index)))
        };
        context! {
            scene => context! {
                name => self.scene.name.as_str(),
                up => if convention.z_up { "z" } else { "y" },
                handedness => if convention.left_handed { "left" } else { "right" },
                unit => convention.unit,
            },
            objects => Value::from_iter((0..self.scene.objects.len()).map(|index| self.object(index))),
            roots => self.list(0),
            property_names => Value::from_iter(self.property_names.iter().copied()),
            find => Value::from_function(find),
        }
    }

    fn object(self: &Arc<Self>, index: usize) -> Value {
        Value::from_object(Listed { listing: self.clone(), index })
    }

    fn list(self: &Arc<Self>, slot: usize) -> Value {
        self.children[slot].iter().map(|&index| self.object(index)).collect()
    }

    fn models<'a>(
        &'a self,
        object: &'a export::Object,
    ) -> impl Iterator<Item = (&'a export::Model, &'a export::Placement)> {
        object.placements.iter().map(|placement| (&self.scene.models[placement.model as usize], placement))
    }

    /// In the world, each anticlockwise from its front.
    fn triangles(&self, object: &export::Object) -> Vec<Value> {
        let mut all = Vec::new();
        for (model, placement) in self.models(object) {
            for piece in &model.pieces {
                let world_from_mesh = object.world_from_object * placement.object_from_model * piece.model_from_mesh;
                let (mesh, mirrors) =
                    (&self.scene.meshes[piece.mesh as usize], world_from_mesh.matrix3.determinant() < 0.0);
                let corner = |index: u32| {
                    let point = world_from_mesh.transform_point3(Vec3::from(mesh.positions[index as usize]).into());
                    value(&(point + 0.0).into())
                };
                let triangles = mesh.indices.as_chunks::<3>().0.iter();
                let triangles = triangles.map(|&[a, b, c]| if mirrors { [a, c, b] } else { [a, b, c] });
                all.extend(triangles.map(|corners| Value::from_iter(corners.map(corner))));
            }
        }
        all
    }
}

/// Those that are not among an object's own fields.
fn properties(record: &Record) -> impl Iterator<Item = (&'static str, &Held)> {
    let is_field = |name: &str, kind| match (name, kind) {
        (names::NAME, Kind::Text) | (names::POSITION | names::SCALE, Kind::Vec3) | (names::ROTATION, Kind::Quat) => {
            true
        }
        _ => component::marked(name).is_some_and(|marked| component::of(record).any(|(id, _)| id == marked)),
    };
    let all = record.properties.iter().map(|(name, held)| (name.as_str(), held));
    all.filter(move |(name, held)| !is_field(name, held.kind()))
}

struct Listed {
    listing: Arc<Listing>,
    index: usize,
}

impl fmt::Debug for Listed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.listing.scene.objects[self.index].record.describe())
    }
}

impl Object for Listed {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let (listing, objects) = (&self.listing, &self.listing.scene.objects);
        let (object, record) = (&objects[self.index], &objects[self.index].record);
        let world = || match object.parent {
            Some(_) => Pose::from_affine(object.world_from_object, object.pose()).tidied(),
            None => object.pose(),
        };
        let given = |text: &str| Value::from(Some(text).filter(|text| !text.is_empty()));
        let members = |id| {
            let all = properties(record).filter_map(|(name, held)| Some((component::split(name)?, held)));
            Value::from_pairs(all.filter(|((of, _), _)| *of == id).map(|((_, member), held)| (member, value(held))))
        };
        Some(match key.as_str()? {
            "id" => record.id.to_string().into(),
            "type" => record.type_id.as_str().into(),
            "name" => record.name().into(),
            "index" => self.index.into(),
            "parent" => object.parent.map(|parent| objects[parent as usize].record.id.to_string()).into(),
            "children" => listing.list(self.index + 1),
            "depth" => listing.depths[self.index].into(),
            "prefab" => given(&object.prefab),
            "position" => value(&object.pose().position.into()),
            "rotation" => value(&object.pose().rotation.into()),
            "scale" => value(&object.pose().scale.into()),
            "world_position" => value(&world().position.into()),
            "world_rotation" => value(&world().rotation.into()),
            "world_scale" => value(&world().scale.into()),
            "world_matrix" => {
                Value::from_iter(DMat4::from(object.world_from_object).transpose().to_cols_array().map(|one| one + 0.0))
            }
            "sheared" => {
                let (pose, matrix) = (world(), object.world_from_object.matrix3);
                (!pose.to_affine().matrix3.abs_diff_eq(matrix, 1e-6 * pose.scale.abs().max_element())).into()
            }
            "properties" => Value::from_pairs(properties(record).map(|(name, held)| (name, value(held)))),
            "components" => Value::from_pairs(component::of(record).map(|(id, _)| (id, members(id)))),
            "models" => listing.models(object).map(|(model, _)| given(&model.asset)).collect(),
            "triangles" => Value::from_iter(listing.triangles(object)),
            "lights" => object.lights.iter().map(light).collect(),
            "cameras" => object.cameras.iter().map(camera).collect(),
            _ => return None,
        })
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Str(FIELDS)
    }
}
