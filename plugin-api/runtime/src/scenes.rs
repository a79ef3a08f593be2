//! Several scenes that run side by side.

use std::sync::Arc;

use maquette_model::{Text, Value, World};
use maquette_pack::Catalogue;
use maquette_pack::names::effect;

use crate::{Input, Options, Scene};

/// Running scenes by name. It carries their messages to each other, and switches them.
pub struct Scenes {
    catalogue: Arc<Catalogue>,
    scenes: Vec<Scene>,
}

impl Scenes {
    /// None yet.
    pub fn new(catalogue: Arc<Catalogue>) -> Self {
        Self { catalogue, scenes: Vec::new() }
    }

    /// Starts a scene, in place of any that has the name.
    pub fn start(&mut self, name: &str, world: &World, options: Options) -> &mut Scene {
        let mut scene = Scene::new(world, self.catalogue.clone(), options);
        scene.name = name.into();
        let at = self.place(name).unwrap_or(self.scenes.len());
        self.scenes.splice(at..(at + 1).min(self.scenes.len()), [scene]);
        self.introduce();
        &mut self.scenes[at]
    }

    /// Ends a scene, and gives it back.
    pub fn stop(&mut self, name: &str) -> Option<Scene> {
        let scene = self.scenes.remove(self.place(name)?);
        self.introduce();
        Some(scene)
    }

    /// The scene of this name.
    pub fn scene(&mut self, name: &str) -> Option<&mut Scene> {
        self.scenes.iter_mut().find(|scene| scene.name == name)
    }

    /// Every scene with its name, in the order that they tick.
    pub fn scenes(&mut self) -> impl Iterator<Item = (Text, &mut Scene)> {
        self.scenes.iter_mut().map(|scene| (scene.name.clone(), scene))
    }

    /// Ticks every scene. Messages between them arrive in the next tick.
    ///
    /// A scene that asks to switch is replaced, under the same name, by the world that `load` gives for the asset.
    /// The result has each scene that was replaced, with its name, and with its last effects and problems untaken.
    pub fn tick(&mut self, mut load: impl FnMut(&str) -> Result<World, String>) -> Vec<(Text, Scene)> {
        self.scenes.iter_mut().for_each(Scene::tick);
        let mut replaced = Vec::new();
        for at in 0..self.scenes.len() {
            let scene = &mut self.scenes[at];
            let Some(switch) = scene.effects.extract_if(.., |one| one.name == effect::SWITCH_SCENE).last() else {
                continue;
            };
            let asset = switch.details.entry("scene").and_then(Value::as_str).unwrap_or_default();
            match load(asset) {
                Ok(world) => {
                    let player = scene.player().filter(|&player| world.contains(player));
                    let options = Options { player, test: None, ..scene.options.clone() };
                    let mut next = Scene::new(&world, self.catalogue.clone(), options);
                    (next.name, next.neighbours) = (scene.name.clone(), scene.neighbours.clone());
                    next.departing = std::mem::take(&mut scene.departing);
                    replaced.push((scene.name.clone(), std::mem::replace(scene, next)));
                }
                Err(cause) => scene.report(switch.node, &format!("it cannot switch to {asset:?}: {cause}")),
            }
        }
        let posted: Vec<_> = self.scenes.iter_mut().flat_map(|scene| std::mem::take(&mut scene.departing)).collect();
        for (name, message) in posted {
            self.scene(&name).into_iter().for_each(|scene| scene.input(Input::Message(message.clone())));
        }
        replaced
    }

    fn place(&self, name: &str) -> Option<usize> {
        self.scenes.iter().position(|scene| scene.name == name)
    }

    fn introduce(&mut self) {
        let names: Vec<Text> = self.scenes.iter().map(|scene| scene.name.clone()).collect();
        self.scenes.iter_mut().for_each(|scene| scene.neighbours.clone_from(&names));
    }
}
