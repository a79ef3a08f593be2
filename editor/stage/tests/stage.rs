//! The stage's behaviour through its public API.

use std::sync::Arc;

use maquette_model::geometry::{Fragment, Image, Material, Mesh, Model, Placement, Texture};
use maquette_model::glam::{DAffine3, DQuat, DVec2, DVec3, Vec3};
use maquette_model::visual::{Camera, Projection, Sprite};
use maquette_model::{Colour, Id};
use maquette_stage::{Bounds, ImageCache, LoadedModel, Part, Prop, Ray, Stage, View};

struct Random(u64);

impl Random {
    /// From -1 to 1.
    fn number(&mut self) -> f64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 11) as f64 / (1_u64 << 52) as f64 - 1.0
    }

    fn vector(&mut self) -> DVec3 {
        DVec3::new(self.number(), self.number(), self.number())
    }

    fn pose(&mut self, spread: f64) -> DAffine3 {
        let rotation = DQuat::from_scaled_axis(self.vector() * 3.0);
        DAffine3::from_scale_rotation_translation(self.vector() * 3.0, rotation, self.vector() * spread)
    }
}

fn id(serial: u64) -> Id {
    Id::derived(b"test", serial)
}

fn model(mesh: Mesh) -> Model {
    let placements = vec![Placement { mesh: 0, model_from_mesh: DAffine3::IDENTITY }];
    Model { meshes: vec![mesh], fragments: vec![Fragment { name: "".into(), placements }], ..Model::default() }
}

/// Faces +Z, and has a far vertex that no triangle uses.
fn triangle() -> Mesh {
    let positions = vec![[-1.0, -1.0, 0.0], [1.0, -1.0, 0.0], [0.0, 1.0, 0.0], [99.0; 3]];
    Mesh { positions, indices: vec![0, 1, 2], ..Mesh::default() }
}

fn textured(image: Image) -> Model {
    let materials = vec![Material { base_texture: Some(Texture::new(0)), ..Material::default() }];
    Model { materials, images: vec![image], ..model(Mesh { material: Some(0), ..triangle() }) }
}

fn load(model: Model, images: &ImageCache) -> (Arc<Prop>, Vec<String>) {
    let (loaded, warnings) = LoadedModel::new(model, images).expect("the model is sound");
    (loaded.fragment("").expect("the model has a whole"), warnings)
}

fn prop(model: Model) -> Arc<Prop> {
    load(model, &ImageCache::default()).0
}

fn parts(prop: &Arc<Prop>, guide: bool) -> Vec<Part> {
    vec![Part::Model { prop: prop.clone(), object_from_model: DAffine3::IDENTITY, tint: Colour::WHITE, guide }]
}

fn along_z(z: f64) -> Ray {
    Ray { origin: DVec3::Z * z, direction: DVec3::Z * -z }
}

/// By another method than the stage's: meet the plane in the mesh's space, then check the side of each edge.
fn brute_force(ray: Ray, mesh: &Mesh, pose: DAffine3) -> Option<f64> {
    let inverse = pose.inverse();
    let ray = Ray { origin: inverse.transform_point3(ray.origin), direction: inverse.transform_vector3(ray.direction) };
    let hits = mesh.positions.chunks(3).filter_map(|corners| {
        let [a, b, c] = [0, 1, 2].map(|i| Vec3::from(corners[i]).as_dvec3());
        let normal = (b - a).cross(c - a);
        let distance = (a - ray.origin).dot(normal) / ray.direction.dot(normal);
        let inside = |(p, q): (DVec3, DVec3)| (q - p).cross(ray.at(distance) - p).dot(normal) >= 0.0;
        let front = ray.direction.dot(normal) < 0.0;
        (front && distance >= 0.0 && [(a, b), (b, c), (c, a)].into_iter().all(inside)).then_some(distance)
    });
    hits.min_by(f64::total_cmp)
}

#[test]
fn picking_agrees_with_brute_force_through_any_edits() {
    let mut random = Random(7);
    let meshes = [2, 50].map(|triangles| Mesh {
        positions: (0..triangles * 3).map(|_| random.vector().as_vec3().into()).collect(),
        indices: (0..triangles * 3).collect(),
        ..Mesh::default()
    });
    let props = meshes.clone().map(|mesh| prop(model(mesh)));
    let kind = |serial: u64| usize::from(serial.is_multiple_of(10));
    let (mut stage, mut poses, mut hits) = (Stage::default(), std::collections::BTreeMap::new(), 0);
    // Large batches sort the chunks afresh, and runs of small ones split them.
    for edits in [900, 400, 400, 400, 400, 400, 400, 400, 1, 1, 3000, 20] {
        for _ in 0..edits {
            let (serial, pose, choice) = ((random.number().abs() * 5000.0) as u64, random.pose(25.0), random.number());
            if choice < -0.8 {
                stage.remove(id(serial));
                poses.remove(&serial);
            } else if choice < -0.4 {
                stage.set_pose(id(serial), pose);
                poses.entry(serial).and_modify(|old| *old = pose);
            } else {
                stage.set(id(serial), pose, parts(&props[kind(serial)], false));
                poses.insert(serial, pose);
            }
        }
        stage.settle();
        assert_eq!(stage.chunks().flat_map(|chunk| chunk.objects()).count(), poses.len());
        assert_eq!(stage.triangles(), poses.keys().map(|&serial| props[kind(serial)].triangles()).sum::<u64>());
        for _ in 0..20 {
            let ray = Ray { origin: random.vector() * 20.0, direction: random.vector().normalize() };
            let expected = (poses.iter())
                .filter_map(|(&serial, &pose)| Some((brute_force(ray, &meshes[kind(serial)], pose)?, id(serial))))
                .min_by(|a, b| a.0.total_cmp(&b.0));
            let hit = stage.pick(ray, &|_| true);
            assert_eq!(hit.map(|hit| hit.id), expected.map(|(_, id)| id));
            if let Some((hit, (distance, _))) = hit.zip(expected) {
                assert!((hit.distance - distance).abs() < 1e-8 && hit.normal.dot(ray.direction) < 0.0);
                hits += 1;
            }
        }
    }
    assert!(hits > 40, "only {hits} rays hit anything");
}

#[test]
fn backs_are_picked_only_where_they_are_drawn() {
    let materials = vec![Material { double_sided: true, ..Material::default() }];
    let both = prop(Model { materials, ..model(Mesh { material: Some(0), ..triangle() }) });
    let mut stage = Stage::default();
    for (prop, normal) in [(prop(model(triangle())), None), (both, Some(DVec3::NEG_Z))] {
        stage.set(id(1), DAffine3::IDENTITY, parts(&prop, false));
        stage.settle();
        assert_eq!(stage.pick(along_z(-5.0), &|_| true).map(|hit| hit.normal), normal);
    }
}

#[test]
fn guides_are_picked_only_from_outside_and_never_counted() {
    let mut stage = Stage::default();
    stage.set(id(1), DAffine3::IDENTITY, parts(&prop(model(triangle())), false));
    stage.set(id(2), DAffine3::from_scale(DVec3::splat(4.0)), parts(&Prop::placeholder(), true));
    stage.settle();
    assert_eq!(
        stage.pick(along_z(5.0), &|_| true).map(|hit| (hit.id, hit.guide, hit.distance)),
        Some((id(2), true, 3.0))
    );
    assert_eq!(stage.pick(along_z(1.0), &|_| true).unwrap().id, id(1));
    assert_eq!(stage.search(along_z(5.0), &|_| true, false, &[], &[]).unwrap().id, id(1));
    assert_eq!(stage.pick(along_z(5.0), &|other| other != id(2)).unwrap().id, id(1));
    assert_eq!(stage.triangles(), 1);
}

#[test]
fn triangle_bounds_are_tight_and_leave_out_placeholders_and_sprites() {
    let mut stage = Stage::default();
    let far = DVec3::X * 1e9;
    stage.set(id(1), DAffine3::from_translation(far + 0.125), parts(&prop(model(triangle())), false));
    stage.set(id(2), DAffine3::IDENTITY, parts(&Prop::placeholder(), false));
    let sprite = Part::Sprite(Sprite { icon: "sun".into(), colour: Colour::WHITE });
    stage.set(id(3), DAffine3::from_translation(DVec3::Y * 50.0), vec![sprite]);
    stage.settle();
    let half = DVec3::new(1.0, 1.0, 0.0);
    assert_eq!(stage.triangle_bounds(), Some(Bounds { min: far + 0.125 - half, max: far + 0.125 + half }));
    assert_eq!((stage.bounds().unwrap().max.y, stage.triangles(), stage.sprites().count()), (50.0, 1, 1));
    assert_eq!(stage.bounds_of([id(2), id(9)]), Some(Bounds { min: DVec3::splat(-0.5), max: DVec3::splat(0.5) }));
    (1..=3).for_each(|serial| stage.remove(id(serial)));
    stage.settle();
    assert_eq!((stage.bounds(), stage.sprites().count()), (None, 0));
}

#[test]
fn wild_transforms_hide_nothing_else() {
    let mut stage = Stage::default();
    let camera = Part::Camera(Camera { projection: Projection::Perspective(1.0), near: 0.1, far: 10.0 });
    let wild = [0.0, 1e-300, 1e14, 1e300, f64::INFINITY, f64::NAN];
    for serial in 1..2000 {
        let (scale, shift) = (wild[serial % 6], wild[serial / 6 % 6]);
        let pose = DAffine3::from_translation(DVec3::splat(shift) + 9.0) * DAffine3::from_scale(DVec3::splat(scale));
        stage.set(id(serial as u64), pose, [parts(&Prop::placeholder(), false), vec![camera.clone()]].concat());
    }
    stage.set(id(0), DAffine3::from_scale(DVec3::new(1.0, 1.0, 0.0)), parts(&Prop::placeholder(), false));
    stage.settle();
    assert_eq!(stage.pick(along_z(5.0), &|_| true).map(|hit| (hit.id, hit.distance)), Some((id(0), 5.0)));
    assert!(stage.bounds().unwrap().is_finite());
    assert!(stage.cameras().iter().all(|(_, view)| view.view_from_world().is_finite()));
    assert_eq!(stage.pick(Ray { origin: DVec3::NAN, direction: DVec3::ZERO }, &|_| true), None);
}

#[test]
fn an_edit_changes_one_chunk_and_an_idle_edit_changes_nothing() {
    let (mut stage, cube) = (Stage::default(), Prop::placeholder());
    let place = |serial: u64| DAffine3::from_translation(DVec3::new((serial % 70) as f64, 0.0, (serial / 70) as f64));
    (0..4900).for_each(|serial| stage.set(id(serial), place(serial), parts(&cube, false)));
    stage.set_highlighted([id(0)]);
    stage.settle();
    let before: Vec<u64> = stage.chunks().map(|chunk| chunk.revision()).collect();
    let revision = stage.revision();
    stage.set(id(0), place(0), parts(&cube, false));
    stage.set_highlighted([id(0)]);
    stage.settle();
    assert_eq!(stage.revision(), revision);
    stage.set(id(0), place(1), parts(&cube, true));
    stage.settle();
    assert!(before.len() > 8 && stage.revision() != revision && stage.get(id(0)).unwrap().highlighted);
    assert_eq!(stage.chunks().zip(before).filter(|(chunk, old)| chunk.revision() != *old).count(), 1);
}

#[test]
fn a_removed_object_lets_go_of_its_prop() {
    let (mut stage, prop) = (Stage::default(), prop(model(triangle())));
    stage.set(id(1), DAffine3::IDENTITY, parts(&prop, false));
    stage.set(id(1), DAffine3::IDENTITY, Vec::new());
    assert_eq!((Arc::strong_count(&prop), stage.len()), (1, 0));
}

#[test]
fn unsound_models_are_refused_with_the_place_and_cause() {
    let cases = [
        (model(Mesh { indices: vec![0, 1, 4], ..triangle() }), "mesh 0 uses vertex 4, but there are only 4"),
        (model(Mesh { indices: vec![0, 1], ..triangle() }), "mesh 0 has 2 indices"),
        (model(Mesh { normals: vec![[0.0; 3]], ..triangle() }), "1 normals for 4 positions"),
        (model(Mesh { positions: vec![[f32::NAN; 3]; 3], ..triangle() }), "vertex 0 of mesh 0"),
        (model(Mesh { material: Some(2), ..triangle() }), "uses material 2"),
        (Model { meshes: Vec::new(), ..model(triangle()) }, "the model uses mesh 0"),
        (Model { images: Vec::new(), ..textured(Image::Encoded(Vec::new())) }, "material 0 uses image 0"),
    ];
    for (model, expected) in cases {
        let error = LoadedModel::new(model, &ImageCache::default()).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn an_unreadable_image_is_a_warning_and_a_checker() {
    let cases = [
        (Image::File("no/such/wall.png".into()), "wall.png: there is no such file"),
        (Image::Encoded(b"not a picture at all, just words".to_vec()), "image 0: it is not a PNG"),
        (Image::Pixels { width: 3, rgba: vec![0; 8] }, "not whole rows"),
        (Image::Pixels { width: 20_000, rgba: vec![0; 80_000] }, "larger than 16384"),
    ];
    for (image, expected) in cases {
        let (prop, warnings) = load(textured(image), &ImageCache::default());
        assert!(warnings.len() == 1 && warnings[0].contains(expected), "{warnings:?}");
        assert_eq!(prop.pieces()[0].shape.surface().base.as_ref().unwrap().bitmap.rgba()[..4], [255, 0, 255, 255]);
    }
}

#[test]
fn equal_images_are_decoded_once() {
    let cache = ImageCache::default();
    let [a, b, c] = [1, 1, 2].map(|shade| {
        let mut png = std::io::Cursor::new(Vec::new());
        image::RgbImage::from_pixel(2, 3, image::Rgb([shade; 3])).write_to(&mut png, image::ImageFormat::Png).unwrap();
        let (prop, _) = load(textured(Image::Encoded(png.into_inner())), &cache);
        prop.pieces()[0].shape.surface().base.clone().unwrap().bitmap
    });
    assert!(Arc::ptr_eq(&a, &b) && !Arc::ptr_eq(&a, &c));
    assert_eq!((c.size(), &c.rgba()[..4]), ([2, 3], &[2, 2, 2, 255][..]));
}

#[test]
fn rays_projections_and_matrices_agree() {
    let (size, point) = (DVec2::new(800.0, 400.0), DVec2::new(200.0, 100.0));
    for projection in [Projection::Perspective(1.0), Projection::Orthographic(6.0)] {
        let rotation = DQuat::from_scaled_axis(DVec3::new(0.3, 1.0, -0.2));
        let view = View { position: DVec3::new(1.0, 2.0, 3.0), rotation, projection, near: 0.5, far: 40.0 };
        let world = view.ray(point, size).at(7.0);
        assert!(view.project(world, size).unwrap().abs_diff_eq(point, 1e-9));
        assert_eq!(view.project(view.position - view.forward(), size), None);
        let clip = |world| (view.clip_from_view(2.0) * view.view_from_world()).project_point3(world);
        assert!(clip(world).truncate().abs_diff_eq(DVec2::new(-0.5, 0.5), 1e-9));
        for (distance, depth) in [(0.5, -1.0), (40.0, 1.0)] {
            assert!((clip(view.position + view.forward() * distance).z - depth).abs() < 1e-9);
        }
    }
}

#[test]
fn framing_fills_the_picture_at_any_scale() {
    for (scale, aspect) in [(1e-6, 1.0), (1.0, 0.4), (1e7, 2.5)] {
        let bounds = Bounds { min: DVec3::splat(scale), max: DVec3::new(5.0, 2.0, 3.0) * scale };
        let view = View::framing(bounds, aspect);
        let seen = bounds.corners().map(|p| (view.clip_from_view(aspect) * view.view_from_world()).project_point3(p));
        assert!(seen.iter().all(|corner| corner.abs().max_element() < 1.0));
        assert!(seen.iter().any(|corner| corner.truncate().abs().max_element() > 0.85));
    }
    assert!(View::framing(Bounds::point(DVec3::ONE), f64::NAN).clip_from_view(0.0).is_finite());
}

#[test]
fn stages_and_caches_cross_threads() {
    let (mut stage, cache) = (Stage::default(), ImageCache::default());
    std::thread::scope(|scope| {
        scope.spawn(|| stage.set(id(1), DAffine3::IDENTITY, parts(&load(model(triangle()), &cache).0, false)));
    });
    assert_eq!(std::thread::scope(|scope| scope.spawn(|| stage.triangles()).join().unwrap()), 1);
}
