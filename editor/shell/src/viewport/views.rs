//! What each viewport looks at, which commands and the window both change.

use maquette_host::{Error, Host, Result};
use maquette_model::glam::DVec3;
use maquette_model::{Id, Text};
use maquette_render::Shading;
use maquette_stage::{Bounds, Ray, View};

use super::memory::{Arrangement, Memory, Sights};
use super::split::PANES;
use super::{Camera, flat};

/// Plugins can run commands, so nothing may hold this borrowed while it calls a tool or draws a menu.
pub struct Views {
    pub arrangement: Arrangement,
    /// The open scene's.
    pub sights: Sights,
    /// Each viewport's width over its height.
    pub aspects: [f64; PANES],
    /// Each one's size in pixels.
    pub pixels: [[u32; 2]; PANES],
    /// The viewport that was last used.
    pub active: usize,
    /// The one under the pointer.
    pub hovered: Option<usize>,
    /// Files from the desktop that wait to learn where the pointer is.
    pub dropped: Vec<Text>,
    memory: Memory,
    /// The scene is new here, and its models have yet to arrive.
    unframed: bool,
}

impl Default for Views {
    fn default() -> Self {
        let (arrangement, sights, active, hovered, dropped, memory, unframed) = Default::default();
        Self {
            arrangement,
            sights,
            aspects: [1.0; PANES],
            pixels: [[800; 2]; PANES],
            active,
            hovered,
            dropped,
            memory,
            unframed,
        }
    }
}

impl Views {
    /// The viewports that show.
    pub fn shown(&self) -> std::ops::Range<usize> {
        let count = self.arrangement.split.count();
        self.arrangement.maximised.filter(|&pane| pane < count).map_or(0..count, |pane| pane..pane + 1)
    }

    /// The viewport that commands act on.
    pub fn current(&self) -> usize {
        let shown = self.shown();
        self.hovered.into_iter().chain([self.active]).find(|pane| shown.contains(pane)).unwrap_or(shown.start)
    }

    pub fn shading(&self, pane: usize) -> Shading {
        self.arrangement.shadings[pane].0
    }

    /// The scene's camera that a viewport looks through, while that exists.
    pub fn through(&self, host: &Host, pane: usize) -> Option<(Id, View)> {
        let wanted = self.sights.through[pane]?;
        host.stage().cameras().into_iter().find(|(id, _)| *id == wanted)
    }

    pub fn view(&self, host: &Host, pane: usize) -> View {
        self.through(host, pane).map_or_else(|| self.sights.cameras[pane].view(host.stage().bounds()), |(_, view)| view)
    }

    /// A viewport's own camera, or one that stands where the scene's camera does.
    pub fn camera(&self, host: &Host, pane: usize) -> Camera {
        self.through(host, pane).map_or(self.sights.cameras[pane], |(_, view)| camera_like(host, &view))
    }

    /// Moves a viewport's camera, which leaves any camera of the scene.
    pub fn steer(&mut self, host: &Host, pane: usize, change: impl FnOnce(&mut Camera)) {
        let mut camera = self.camera(host, pane);
        change(&mut camera);
        camera.resize(self.pixels[pane]);
        (self.sights.cameras[pane], self.sights.through[pane], self.active) = (camera, None, pane);
        self.unframed = false;
    }

    /// Frames the selection, or everything if there is none, in each viewport that is free to move.
    pub fn frame(&mut self, host: &Host, everything: bool) {
        let roots = if everything { Vec::new() } else { host.document().world().outermost(&host.selection()) };
        let origins = || {
            let document = host.document();
            Bounds::around(roots.iter().map(|&id| document.world().world_from_local(Some(id)).translation))
        };
        let bounds = if roots.is_empty() { level_bounds(host) } else { host.bounds_of(&roots).or_else(origins) };
        self.steer(host, self.current(), |_| {});
        (0..PANES).for_each(|pane| self.frame_pane(host, pane, bounds));
    }

    /// Keeps the cameras of the scene that was open, and takes up those of the one that is.
    pub fn follow_scene(&mut self, host: &Host) {
        if let Some(known) = self.memory.change_scene(host, &self.sights) {
            self.unframed = known.is_none();
            self.sights = known.unwrap_or_else(|| Sights::facing_like(&self.sights));
        }
        self.sights.cameras.iter_mut().zip(self.pixels).for_each(|(camera, pixels)| camera.resize(pixels));
        if self.unframed {
            let (bounds, is_flat) = (level_bounds(host), host.flat_frame().is_some());
            self.sights.cameras[0].set_flat(is_flat);
            (0..PANES).for_each(|pane| self.frame_pane(host, pane, bounds));
            if let Some((_, view)) = chosen_camera(host).ok().filter(|_| !self.sights.cameras[0].is_orthographic()) {
                self.sights.cameras[0] = camera_like(host, &view);
            }
            self.unframed = host.is_loading_scene_models();
        }
    }

    /// Reads what the last run left.
    pub fn restore(&mut self, host: &Host) {
        (self.arrangement, self.sights) = (Arrangement::restore(host), Sights::restore_last(host));
    }

    /// Writes the open scene's cameras and bookmarks for the next run.
    pub fn store(&self, host: &Host) -> Result {
        self.memory.store(host, &self.sights)
    }

    fn frame_pane(&mut self, host: &Host, pane: usize, bounds: Option<Bounds>) {
        let camera = &mut self.sights.cameras[pane];
        camera.resize(self.pixels[pane]);
        match bounds {
            Some(bounds) => camera.frame(bounds, self.aspects[pane]),
            None => (camera.target, camera.distance) = (DVec3::ZERO, Camera::default().distance),
        }
        if camera.is_flat() {
            flat::round_zoom(host, camera);
        }
    }
}

/// The selected camera, or else the first.
pub fn chosen_camera(host: &Host) -> Result<(Id, View)> {
    let cameras = host.stage().cameras();
    let selected = cameras.iter().find(|(id, _)| host.document().selection().contains(id));
    selected.or(cameras.first()).copied().ok_or_else(|| Error::refused("The scene has no camera"))
}

/// A camera that stands where `view` does, and turns about the first thing ahead.
pub fn camera_like(host: &Host, view: &View) -> Camera {
    let ahead = host.cast(Ray { origin: view.position, direction: view.forward() }, &|_| true);
    Camera::like(view, ahead.map_or(Camera::default().distance, |hit| hit.distance))
}

/// The box around everything but what is locked at the top level, which is how a backdrop is kept out of the way.
fn level_bounds(host: &Host) -> Option<Bounds> {
    let document = host.document();
    let world = document.world();
    let free: Vec<_> = world.children(None).filter(|one| !host.is_locked(world, one)).map(|one| one.id).collect();
    let has_backdrop = free.len() < world.children(None).len();
    drop(document);
    has_backdrop.then(|| host.bounds_of(&free)).flatten().or_else(|| host.stage().bounds())
}
