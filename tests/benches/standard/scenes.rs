//! The shapes of scene that are measured.

use std::fmt::{self, Write};
use std::path::PathBuf;

use maquette_host::{Host, Overwrite, Result};
use maquette_model::glam::{DQuat, DVec3};
use maquette_model::{Id, Value, limits};
use maquette_tests::Sandbox;

const GROUP: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// So many cubes of eight sizes in groups of a hundred, each with a name, a pose and two custom properties.
    Standard(usize),
    /// 100,000 of those cubes at the root.
    Siblings,
    /// Each inside the last, to the limit.
    Chain,
    /// 10,000 instances of a prefab of four cubes.
    Prefabs,
    /// 10,000 models of the corpus's dungeon kit, under 200 point lights.
    Kit,
    /// One mesh of 2,000,000 triangles.
    Mesh,
}

const NAMED: [(&str, Shape); 5] = [
    ("siblings", Shape::Siblings),
    ("chain", Shape::Chain),
    ("prefabs", Shape::Prefabs),
    ("kit", Shape::Kit),
    ("mesh", Shape::Mesh),
];

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Standard(objects) => objects.fmt(f),
            _ => NAMED.iter().filter(|(_, shape)| shape == self).try_for_each(|(name, _)| f.write_str(name)),
        }
    }
}

impl Shape {
    pub fn usual() -> Vec<Self> {
        let others = NAMED.map(|(_, shape)| shape).into_iter().filter(|&shape| shape != Self::Kit || kit().is_some());
        [0, 1_000, 10_000, 100_000, 1_000_000].map(Self::Standard).into_iter().chain(others).collect()
    }

    pub fn named(word: &str) -> Self {
        let named = NAMED.iter().find(|(name, _)| *name == word).map(|(_, shape)| *shape);
        named.or(word.parse().ok().map(Self::Standard)).unwrap_or_else(|| panic!("{word} is no scene and no part"))
    }

    /// Fewer runs of the largest.
    pub fn runs(self) -> usize {
        if matches!(self, Self::Standard(500_000..) | Self::Mesh) { 3 } else { 5 }
    }

    pub fn is_empty(self) -> bool {
        self == Self::Standard(0)
    }

    pub fn build(self, host: &Host, sandbox: &Sandbox) -> Result {
        if self != Self::Kit {
            let sun = [("kind", "directional".into()), ("intensity", 1.0.into()), ("shadows", false.into())];
            host.create("core.light", None, &sun)?;
        }
        host.transact("Build", || match self {
            Self::Standard(objects) => standard(host, objects),
            Self::Siblings => {
                (0..100_000).try_for_each(|index| cube(host, index, None, on_grid(index, 317, 2.0)).map(drop))
            }
            Self::Chain => chain(host),
            Self::Prefabs => prefabs(host, sandbox),
            Self::Kit => dungeon(host),
            Self::Mesh => {
                host.create_from_asset(&sandbox.write("hills.obj", hills(1000)).to_string_lossy(), None).map(drop)
            }
        })
    }
}

fn on_grid(index: usize, side: usize, spacing: f64) -> DVec3 {
    DVec3::new((index % side) as f64, 0.0, (index / side) as f64) * spacing
}

pub fn groups_a_side(objects: usize) -> usize {
    (objects as f64 / GROUP as f64).sqrt().ceil() as usize
}

fn cube(host: &Host, index: usize, parent: Option<Id>, ground: DVec3) -> Result<Id> {
    let properties = [
        ("name", format!("prop{index}").into()),
        ("position", ground.with_y((index % 7) as f64 * 0.37).into()),
        ("rotation", DQuat::from_rotation_y(index as f64 * 0.1).into()),
        ("scale", DVec3::splat(0.5 + (index % 8) as f64 * 0.1).into()),
        ("health", (index as i64 % 100).into()),
        ("tag", format!("tag{}", index % 16).into()),
    ];
    host.create("core.mesh", parent, &properties)
}

fn standard(host: &Host, objects: usize) -> Result {
    for group in 0..objects / GROUP {
        let position = on_grid(group, groups_a_side(objects), 20.0);
        let parent = host.create(
            "core.group",
            None,
            &[("name", format!("group{group}").into()), ("position", position.into())],
        )?;
        for place in 0..GROUP {
            cube(host, group * GROUP + place, Some(parent), on_grid(place, 10, 2.0))?;
        }
    }
    Ok(())
}

fn chain(host: &Host) -> Result {
    let link = |parent, index| {
        let turn = DQuat::from_rotation_y(0.5 / (1.0 + index as f64).sqrt());
        let properties =
            [("name", format!("prop{index}").into()), ("position", DVec3::X.into()), ("rotation", turn.into())];
        host.create("core.mesh", parent, &properties).map(Some)
    };
    (0..limits::TREE_DEPTH).try_fold(None, link).map(drop)
}

fn prefabs(host: &Host, sandbox: &Sandbox) -> Result {
    let maker = sandbox.host();
    (0..4).try_for_each(|index| cube(&maker, index, None, on_grid(index, 2, 1.5)).map(drop))?;
    maker.save(Some(&sandbox.path("pile.mq.json")), Overwrite::Never)?;
    (0..10_000).try_for_each(|index| {
        let (name, position) = (format!("prop{index}"), on_grid(index, 100, 4.0));
        let properties =
            [("name", name.into()), ("instance_of", Value::asset("pile.mq.json")), ("position", position.into())];
        host.create("core.prefab", None, &properties).map(drop)
    })
}

fn kit() -> Option<PathBuf> {
    Some(PathBuf::from(std::env::var_os("MAQUETTE_CORPUS")?).join("gltf/kit_kaykit_dungeon"))
}

fn dungeon(host: &Host) -> Result {
    let files = std::fs::read_dir(kit().expect("MAQUETTE_CORPUS is set")).unwrap().map(|entry| entry.unwrap().path());
    let mut models: Vec<PathBuf> =
        files.filter(|path| path.extension().is_some_and(|ending| ending == "glb")).collect();
    models.sort();
    for (index, model) in models.iter().cycle().take(10_000).enumerate() {
        let (name, position) = (format!("prop{index}"), on_grid(index, 100, 4.0));
        let properties =
            [("name", name.into()), ("mesh", Value::asset(model.to_string_lossy())), ("position", position.into())];
        host.create("core.mesh", None, &properties)?;
    }
    (0..200).try_for_each(|index| {
        let position = on_grid(index, 15, 28.0) + DVec3::Y * 5.0;
        host.create(
            "core.light",
            None,
            &[("position", position.into()), ("intensity", 60.0.into()), ("range", 30.0.into())],
        )
        .map(drop)
    })
}

/// An OBJ file of so many squares a side.
fn hills(side: usize) -> String {
    let mut text = String::new();
    for index in 0..(side + 1) * (side + 1) {
        let DVec3 { x, z, .. } = on_grid(index, side + 1, 0.1);
        writeln!(text, "v {x:.1} {:.3} {z:.1}", (x * 0.3).sin() * (z * 0.2).cos() * 3.0).unwrap();
    }
    for corner in (0..side * side).map(|square| square + square / side + 1) {
        writeln!(text, "f {corner} {} {} {}", corner + side + 1, corner + side + 2, corner + 1).unwrap();
    }
    text
}
