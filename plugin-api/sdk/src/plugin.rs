//! What a plugin adds.

pub(crate) mod entry;

use std::path::{Path, PathBuf};

use maquette_abi::*;
use maquette_marshal::{Arena, Lend};
use maquette_model::geometry::Model;
use maquette_model::{Property, Text, Value};

use crate::call::{Context, lasting_callback, lend, tables};
use crate::{
    Changes, Command, Editor, Error, Format, Loader, ModelFile, ObjectType, Result, Tool, Ui, Viewport, Window,
};

type Check = Box<dyn Fn(Editor<'_>) -> Result>;

/// Collects what a plugin adds. Functions that share state can hold it in an `Rc<RefCell<_>>`.
pub struct Plugin {
    /// The context of `start`. A plugin only ever borrows this struct, so it cannot outlive that.
    ctx: *mut MqContext,
    added: Added,
}

#[derive(Default)]
struct Added {
    components: Vec<ObjectType>,
    editors: Vec<(Text, crate::property_editor::Edit)>,
    settings: Vec<Property>,
    stops: Vec<Box<dyn FnOnce()>>,
    failure: Option<Error>,
    types: Vec<ObjectType>,
    commands: Vec<Command>,
    windows: Vec<Window>,
    formats: Vec<Format>,
    loaders: Vec<Loader>,
    nodes: Vec<crate::pack::NodeType>,
    tools: Vec<Tool>,
    listeners: Vec<crate::changes::Listener>,
    checks: Vec<(Text, Check)>,
    systems: Vec<(Text, crate::system::Shared)>,
}

impl Plugin {
    /// Adds a type of object, such as `dungeon.door`.
    pub fn object_type(&mut self, id: &str) -> &mut ObjectType {
        self.added.types.push_mut(ObjectType::new(id))
    }

    /// Adds a command. It runs as one undo step, and is given a map of the arguments that it
    /// [`takes`](Command::takes).
    ///
    /// ```
    /// # use maquette_sdk::prelude::*;
    /// # fn register(plugin: &mut Plugin) {
    /// plugin
    ///     .command("dungeon.raise", "Raise by a metre", |editor, _arguments| {
    ///         for id in editor.selection_roots() {
    ///             let position = editor.object(id).pose(Space::World).position;
    ///             editor.set(&[id], names::POSITION, position + DVec3::Y, Space::World)?;
    ///         }
    ///         Ok(())
    ///     })
    ///     .menu("Arrange")
    ///     .shortcut("Ctrl+Alt+U");
    /// # }
    /// ```
    pub fn command(
        &mut self,
        id: &str,
        label: &str,
        run: impl FnMut(Editor<'_>, &Value) -> Result + 'static,
    ) -> &mut Command {
        self.added.commands.push_mut(Command::new(id, label, Box::new(run)))
    }

    /// Adds a tool window, which is drawn on each frame that it is visible.
    ///
    /// ```
    /// # use maquette_sdk::prelude::*;
    /// # fn register(plugin: &mut Plugin) {
    /// plugin.window("dungeon.roots", "Top level", |ui| {
    ///     let editor = ui.editor();
    ///     for id in editor.children(None) {
    ///         if ui.button(editor.object(id).name().as_str()).clicked() {
    ///             editor.select(&[id])?;
    ///         }
    ///     }
    ///     Ok(())
    /// });
    /// # }
    /// ```
    pub fn window(&mut self, id: &str, title: &str, draw: impl FnMut(&mut Ui<'_>) -> Result + 'static) -> &mut Window {
        self.added.windows.push_mut(Window::new(id, title, Box::new(draw)))
    }

    /// Adds a format for files whose names end in one of `endings`, such as `.level`.
    ///
    /// ```
    /// # use maquette_sdk::prelude::*;
    /// # fn register(plugin: &mut Plugin) {
    /// use std::io::Write;
    ///
    /// plugin.format("dungeon.spots", "Spots", &[".spots"]).export(|out| {
    ///     for object in &out.scene()?.objects {
    ///         writeln!(out.output(), "{:?} {}", object.record.name(), object.world_from_object.translation)?;
    ///     }
    ///     Ok(())
    /// });
    /// # }
    /// ```
    pub fn format(&mut self, id: &str, label: &str, endings: &[&str]) -> &mut Format {
        self.added.formats.push_mut(Format::new(id, label, endings))
    }

    /// Adds a model loader. What it returns is drawn, picked, counted and previewed with no more help.
    pub fn loader(
        &mut self,
        id: &str,
        load: impl Fn(ModelFile<'_>) -> Result<Model> + Send + Sync + 'static,
    ) -> &mut Loader {
        self.added.loaders.push_mut(Loader::new(id, Box::new(load)))
    }

    /// Adds a gizmo or viewport tool, which is called for each viewport on each frame.
    ///
    /// It returns true to claim the pointer. A claim as the button goes down captures the pointer up to and including
    /// the frame on which it comes up, and that click selects nothing.
    pub fn tool(&mut self, id: &str, update: impl FnMut(Viewport<'_>) -> Result<bool> + 'static) -> &mut Tool {
        self.added.tools.push_mut(Tool::new(id, Box::new(update)))
    }

    /// Adds a node or an actor to logic. A node is also a type of object, whose properties are its inputs.
    ///
    /// ```
    /// # use maquette_sdk::prelude::*;
    /// # fn register(plugin: &mut Plugin) {
    /// use maquette_sdk::pack::{NodeType, Pin};
    ///
    /// let coin = NodeType::new("dungeon.coin", "Toss a coin")
    ///     .input(Pin::flow("toss"))
    ///     .output(Pin::flow("heads"))
    ///     .output(Pin::flow("tails"))
    ///     .run(|run, _wake| {
    ///         let side = if run.random() < 0.5 { "heads" } else { "tails" };
    ///         run.fire(side);
    ///         Ok(())
    ///     });
    /// plugin.node(coin);
    /// # }
    /// ```
    pub fn node(&mut self, node_type: crate::pack::NodeType) {
        self.added.nodes.push(node_type);
    }

    /// Hears of creation, deletion, change and selection, after the edit is over. It may not edit.
    pub fn on_changes(&mut self, listener: impl FnMut(Editor<'_>, Changes<'_>) + 'static) {
        self.added.listeners.push(Box::new(listener));
    }

    /// Adds a check, which looks at the scene and calls [`Editor::report`]. It may not edit.
    ///
    /// ```
    /// # use maquette_sdk::prelude::*;
    /// # fn register(plugin: &mut Plugin) {
    /// plugin.check("dungeon.sunken", |editor| {
    ///     for id in editor.descendants(None) {
    ///         if editor.object(id).pose(Space::World).position.y < -100.0 {
    ///             editor.report(Level::Warning, Some(id), "it is far below the level")?;
    ///         }
    ///     }
    ///     Ok(())
    /// });
    /// # }
    /// ```
    pub fn check(&mut self, id: &str, check: impl Fn(Editor<'_>) -> Result + 'static) {
        self.added.checks.push((id.into(), Box::new(check)));
    }

    /// Adds a system to play mode, such as physics.
    pub fn system(&mut self, id: &str, system: impl crate::play::System) {
        self.added.systems.push((id.into(), std::rc::Rc::new(std::cell::RefCell::new(system))));
    }

    /// Adds a component, such as `dungeon.health`: a group of properties that a designer can add to any object.
    ///
    /// It is declared as a type is, and its functions are called for each object that has it. On an object, and in
    /// those functions, its property `max` is called `dungeon.health/max`.
    pub fn component(&mut self, id: &str) -> &mut ObjectType {
        self.added.components.push_mut(ObjectType::new(id))
    }

    /// Adds an editor for the properties that name it with [`Property::editor`]. It changes the value that it is
    /// given, and returns true while more changes may follow as part of the same edit, as during a drag.
    pub fn property_editor(
        &mut self,
        id: &str,
        edit: impl Fn(&mut Ui<'_>, &Property, &mut Value) -> Result<bool> + 'static,
    ) {
        self.added.editors.push((id.into(), Box::new(edit)));
    }

    /// Puts a setting, such as `dungeon.show_hints`, on the options page. [`Editor::setting`] gives it, or its default.
    pub fn setting(&mut self, setting: Property) {
        self.added.settings.push(setting);
    }

    /// The folder of the project that is open. A plugin that asks is started again for each project.
    pub fn project_folder(&self) -> Option<PathBuf> {
        // SAFETY: the context is valid, and the sink outlasts the call.
        let folder = Editor(self.context()).value(|sink| unsafe { (tables().registry.project_folder)(self.ctx, sink) });
        Some(folder?.as_str()?.into())
    }

    /// The folder of the user's settings, for a file that holds in every project. It may not exist yet.
    pub fn settings_folder(&self) -> Option<PathBuf> {
        // SAFETY: the context is valid, and the sink outlasts the call.
        let folder =
            Editor(self.context()).value(|sink| unsafe { (tables().registry.settings_folder)(self.ctx, sink) });
        Some(folder?.as_str()?.into())
    }

    /// Has the plugin started again when a file changes, appears or goes.
    pub fn restart_on_change(&mut self, path: &Path) {
        let path = path.to_string_lossy();
        // SAFETY: the context is valid.
        self.context().or_log(unsafe { (tables().registry.restart_on_change)(self.ctx, lend(&path)) });
    }

    /// Says that the plugin cannot start. If it is being restarted or reloaded, what it added before stays in use.
    pub fn fail(&mut self, error: impl std::fmt::Display) {
        self.added.failure.get_or_insert_with(|| Error::new(error));
    }

    /// Calls `stop` when the plugin is unloaded or has been replaced, which is the time to end any thread. The editor
    /// first waits for the plugin's formats and loaders to return.
    pub fn on_stop(&mut self, stop: impl FnOnce() + 'static) {
        self.added.stops.push(Box::new(stop));
    }

    fn context(&self) -> Context<'_> {
        // SAFETY: see the field.
        unsafe { Context::new(self.ctx) }
    }
}

impl Added {
    fn submit(self, ctx: Context<'_>) -> Result {
        let registry = tables().registry;
        self.failure.map_or(Ok(()), Err)?;
        self.types.into_iter().try_for_each(|object_type| object_type.submit(ctx, registry.add_type))?;
        crate::pack::submit(ctx, self.nodes)?;
        self.components.into_iter().try_for_each(|component| component.submit(ctx, registry.add_component))?;
        self.editors.into_iter().try_for_each(|(id, edit)| crate::property_editor::submit(ctx, &id, edit))?;
        for setting in &self.settings {
            let arena = &mut Arena::default();
            // SAFETY: the context is valid, and the arena outlasts the call.
            ctx.done(unsafe { (registry.add_setting)(ctx.raw, &setting.lend(arena)) })?;
        }
        // The editor waits for a plugin's loaders before it calls one, and otherwise need not.
        if !self.stops.is_empty() {
            let stops = std::cell::Cell::new(self.stops);
            let stop = lasting_callback(move |_| {
                stops.take().into_iter().for_each(|stop| stop());
                Ok(())
            });
            // SAFETY: the context is valid.
            ctx.done(unsafe { (registry.on_stop)(ctx.raw, stop) })?;
        }
        self.commands.into_iter().try_for_each(|command| command.submit(ctx))?;
        self.windows.into_iter().try_for_each(|window| window.submit(ctx))?;
        self.formats.into_iter().try_for_each(|format| format.submit(ctx))?;
        self.loaders.into_iter().try_for_each(|loader| loader.submit(ctx))?;
        self.tools.into_iter().try_for_each(|tool| tool.submit(ctx))?;
        self.listeners.into_iter().try_for_each(|listener| crate::changes::submit(ctx, listener))?;
        self.systems.into_iter().try_for_each(|(id, system)| crate::system::submit(ctx, &id, system))?;
        self.checks.into_iter().try_for_each(|(id, check)| {
            let run = lasting_callback(move |ctx| check(Editor(ctx)));
            let abi = MqCheck { size: size_of::<MqCheck>() as u32, id: lend(&id), run };
            // SAFETY: the context is valid.
            ctx.done(unsafe { (tables().registry.add_check)(ctx.raw, &abi) })
        })
    }
}
