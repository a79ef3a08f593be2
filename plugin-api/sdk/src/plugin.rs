//! What a plugin adds, and its entry point.

use maquette_abi::*;
use maquette_model::geometry::Model;
use maquette_model::{Text, Value};

use crate::call::{Context, answer, lasting_callback, lend, tables};
use crate::{Changes, Command, Editor, Format, Loader, ModelFile, ObjectType, Result, Ui, Viewport, Window};

type Check = Box<dyn Fn(Editor<'_>) -> Result>;

/// Collects what a plugin adds. Functions that share state can hold it in an `Rc<RefCell<_>>`.
#[derive(Default)]
pub struct Plugin {
    types: Vec<ObjectType>,
    commands: Vec<Command>,
    windows: Vec<Window>,
    formats: Vec<Format>,
    loaders: Vec<Loader>,
    tools: Vec<(Text, crate::tool::Update)>,
    listeners: Vec<crate::changes::Listener>,
    checks: Vec<(Text, Check)>,
}

impl Plugin {
    /// Adds a type of object, such as `dungeon.door`.
    pub fn object_type(&mut self, id: &str) -> &mut ObjectType {
        self.types.push_mut(ObjectType::new(id))
    }

    /// Adds a command. It runs as one undo step, and is given its arguments as a map.
    pub fn command(
        &mut self,
        id: &str,
        label: &str,
        run: impl FnMut(Editor<'_>, &Value) -> Result + 'static,
    ) -> &mut Command {
        self.commands.push_mut(Command::new(id, label, Box::new(run)))
    }

    /// Adds a tool window, which is drawn on each frame that it is visible.
    pub fn window(&mut self, id: &str, title: &str, draw: impl FnMut(&mut Ui<'_>) -> Result + 'static) -> &mut Window {
        self.windows.push_mut(Window::new(id, title, Box::new(draw)))
    }

    /// Adds a format for files whose names end in one of `endings`, such as `.level`.
    pub fn format(&mut self, id: &str, label: &str, endings: &[&str]) -> &mut Format {
        self.formats.push_mut(Format::new(id, label, endings))
    }

    /// Adds a model loader. What it returns is drawn, picked, counted and previewed with no more help.
    pub fn loader(
        &mut self,
        id: &str,
        load: impl Fn(ModelFile<'_>) -> Result<Model> + Send + Sync + 'static,
    ) -> &mut Loader {
        self.loaders.push_mut(Loader::new(id, Box::new(load)))
    }

    /// Adds a gizmo or viewport tool, which is called for each viewport on each frame.
    ///
    /// It returns true to claim the pointer. A claim as the button goes down captures the pointer up to and including
    /// the frame on which it comes up, and that click selects nothing.
    pub fn tool(&mut self, id: &str, update: impl FnMut(Viewport<'_>) -> Result<bool> + 'static) {
        self.tools.push((id.into(), Box::new(update)));
    }

    /// Hears of creation, deletion, change and selection, after the edit is over. It may not edit.
    pub fn on_changes(&mut self, listener: impl FnMut(Editor<'_>, Changes<'_>) + 'static) {
        self.listeners.push(Box::new(listener));
    }

    /// Adds a check, which looks at the scene and calls [`Editor::report`]. It may not edit.
    pub fn check(&mut self, id: &str, check: impl Fn(Editor<'_>) -> Result + 'static) {
        self.checks.push((id.into(), Box::new(check)));
    }

    fn submit(self, ctx: Context<'_>) -> Result {
        self.types.into_iter().try_for_each(|object_type| object_type.submit(ctx))?;
        self.commands.into_iter().try_for_each(|command| command.submit(ctx))?;
        self.windows.into_iter().try_for_each(|window| window.submit(ctx))?;
        self.formats.into_iter().try_for_each(|format| format.submit(ctx))?;
        self.loaders.into_iter().try_for_each(|loader| loader.submit(ctx))?;
        self.tools.into_iter().try_for_each(|(id, update)| crate::tool::submit(ctx, &id, update))?;
        self.listeners.into_iter().try_for_each(|listener| crate::changes::submit(ctx, listener))?;
        self.checks.into_iter().try_for_each(|(id, check)| {
            let run = lasting_callback(move |ctx| check(Editor(ctx)));
            let abi = MqCheck { size: size_of::<MqCheck>() as u32, id: lend(&id), run };
            // SAFETY: the context is valid.
            ctx.done(unsafe { (tables().registry.add_check)(ctx.raw, &abi) })
        })
    }
}

/// Runs a plugin's `register` and hands the result to the editor.
///
/// # Safety
///
/// `ctx` must be the context of the plugin's `start`.
pub unsafe fn start(ctx: *mut MqContext, register: fn(&mut Plugin)) -> MqStatus {
    // SAFETY: promised by the caller.
    unsafe {
        answer(ctx, |ctx| {
            ctx.find_tables()?;
            let mut plugin = Plugin::default();
            register(&mut plugin);
            plugin.submit(ctx).map(|()| true)
        })
    }
}

/// Text that lasts as long as the library.
pub const fn text(text: &'static str) -> MqText {
    MqText { ptr: text.as_ptr().cast(), len: text.len() }
}

/// A plugin's descriptor, fit to be a static.
pub struct Descriptor(MqPlugin);

// SAFETY: it points only at constants.
unsafe impl Sync for Descriptor {}

impl Descriptor {
    /// The descriptor of a plugin built with this SDK.
    pub const fn new(
        id: &'static str,
        version: &'static str,
        dependencies: &'static [MqText],
        start: unsafe extern "C" fn(*mut MqContext) -> MqStatus,
    ) -> Self {
        Self(MqPlugin {
            size: size_of::<MqPlugin>() as u32,
            abi_version: MQ_ABI_VERSION,
            id: text(id),
            version: text(version),
            dependencies: MqTexts { ptr: dependencies.as_ptr(), len: dependencies.len() },
            start: Some(start),
        })
    }

    /// What the entry point returns.
    pub const fn as_ptr(&'static self) -> *const MqPlugin {
        &self.0
    }
}
