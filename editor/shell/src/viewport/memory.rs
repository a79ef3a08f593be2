//! What the viewports keep for each scene's tab, and between runs.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

use maquette_host::plain_json::{from_json, to_json};
use maquette_host::{Error, Host, Level, Result};
use maquette_model::Id;
use maquette_model::glam::DVec3;
use maquette_render::Shading;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Camera;
use super::split::{PANES, Split};

const ARRANGEMENT: &str = "view.arrangement";
const SCENES: &str = "view.scenes";
/// Scenes without bookmarks are forgotten once this many others have been used since.
const RECENT_SCENES: usize = 12;

#[derive(Serialize, Deserialize)]
#[serde(remote = "Shading", rename_all = "snake_case")]
enum ShadingName {
    Shaded,
    Unlit,
    Wireframe,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct StoredShading(#[serde(with = "ShadingName")] pub Shading);

/// What is the same for every scene.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Arrangement {
    pub split: Split,
    /// Where the splitters cross, as shares of the width and height.
    pub shares: [f32; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    pub maximised: Option<usize>,
    pub shadings: [StoredShading; PANES],
}

impl Default for Arrangement {
    fn default() -> Self {
        let shadings = [Shading::Shaded, Shading::Shaded, Shading::Wireframe, Shading::Wireframe].map(StoredShading);
        Self { split: Split::default(), shares: [0.5; 2], maximised: None, shadings }
    }
}

impl Arrangement {
    pub fn restore(host: &Host) -> Self {
        read(host, ARRANGEMENT)
    }

    pub fn store(&self, host: &Host) -> Result {
        write(host, ARRANGEMENT, self)
    }
}

/// One scene's cameras.
#[derive(Clone, Serialize, Deserialize)]
pub struct Sights {
    pub cameras: [Camera; PANES],
    /// The camera of the scene that each viewport looks through in place of its own.
    #[serde(skip)]
    pub through: [Option<Id>; PANES],
    pub bookmarks: BTreeMap<u8, Camera>,
}

impl Default for Sights {
    fn default() -> Self {
        let mut cameras = [Camera::default(); PANES];
        for (camera, axis) in cameras[1..].iter_mut().zip([DVec3::Y, DVec3::Z, DVec3::X]) {
            camera.look_from(axis);
        }
        Self { cameras, through: [None; PANES], bookmarks: BTreeMap::new() }
    }
}

impl Sights {
    /// For a scene that has not been seen before. Orthographic viewports face as they did in `other`.
    pub fn facing_like(other: &Self) -> Self {
        let cameras = other
            .cameras
            .map(|camera| if camera.is_orthographic() && !camera.is_flat() { camera } else { Camera::default() });
        Self { cameras, ..Self::default() }
    }

    /// Those of the scene that was used last.
    pub fn restore_last(host: &Host) -> Self {
        stored(host).into_iter().next().map(|scene| scene.sights).unwrap_or_default()
    }
}

#[derive(Serialize, Deserialize)]
struct StoredScene {
    /// Empty for an untitled scene.
    path: String,
    sights: Sights,
}

#[derive(Default)]
pub struct Memory {
    /// The open scene's serial and file.
    open: Option<(u64, Option<PathBuf>)>,
    /// Those of the other tabs, by serial.
    parked: HashMap<u64, Sights>,
}

impl Memory {
    /// If another scene has come to the front, keeps `leaving` and gives what is known of the newcomer.
    pub fn change_scene(&mut self, host: &Host, leaving: &Sights) -> Option<Option<Sights>> {
        let (serial, left) = (host.scene_serial(), self.open.as_ref().map(|(serial, _)| *serial));
        if let Some(left) = left.filter(|&left| left != serial) {
            host.console().report(self.store(host, leaving));
            self.parked.insert(left, leaving.clone());
            let tabs = host.scenes();
            self.parked.retain(|serial, _| tabs.iter().any(|tab| tab.serial == *serial));
        }
        self.open = Some((serial, host.path()));
        if left == Some(serial) {
            return None;
        }
        let path = self.path();
        let mut known = self.parked.remove(&serial).or_else(|| {
            stored(host).into_iter().find(|scene| !path.is_empty() && scene.path == path).map(|scene| scene.sights)
        });
        // A prefab that is edited in place is seen from where its instance was.
        if let Some(context) = host.prefab_context().filter(|context| Some(context.scene) == left) {
            let cameras = leaving.cameras.map(|camera| camera.transformed(&context.prefab_from_scene));
            known = Some(Sights { cameras, ..known.unwrap_or_default() });
        }
        Some(known)
    }

    pub fn store(&self, host: &Host, sights: &Sights) -> Result {
        let (path, mut scenes, mut seen) = (self.path(), stored(host), 0);
        scenes.retain(|scene| {
            seen += 1;
            scene.path != path && (seen < RECENT_SCENES || !scene.sights.bookmarks.is_empty())
        });
        scenes.insert(0, StoredScene { path, sights: sights.clone() });
        write(host, SCENES, &scenes)
    }

    fn path(&self) -> String {
        self.open.as_ref().and_then(|(_, path)| Some(path.as_ref()?.display().to_string())).unwrap_or_default()
    }
}

fn stored(host: &Host) -> Vec<StoredScene> {
    let mut scenes: Vec<StoredScene> = read(host, SCENES);
    scenes.retain(|StoredScene { sights, .. }| {
        sights.cameras.iter().chain(sights.bookmarks.values()).all(Camera::is_sound)
    });
    scenes
}

fn read<T: DeserializeOwned + Default>(host: &Host, name: &str) -> T {
    let Some(setting) = host.setting(name) else { return T::default() };
    serde_json::from_value(to_json(&setting)).unwrap_or_else(|error| {
        host.console().write(Level::Warning, format!("The setting {name} is unreadable, so it is ignored: {error}"));
        T::default()
    })
}

fn write(host: &Host, name: &str, value: &impl Serialize) -> Result {
    host.set_setting(name, Some(&from_json(&serde_json::to_value(value).map_err(Error::refused)?)?))
}
