//! Declaring a command.

use std::cell::RefCell;
use std::ffi::c_void;

use maquette_abi::*;
use maquette_marshal::FromAbi;
use maquette_model::{Arguments, Kind, Text, Value};

use crate::call::{Context, answer, exclusive, keep, kept, lend, tables};
use crate::{Editor, Result};

/// How a command is shown.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct CommandState {
    /// It is greyed out and does not run.
    pub disabled: bool,
    /// It is ticked in a menu and pressed in the toolbar.
    pub checked: bool,
}

type Run = dyn FnMut(Editor<'_>, &Value) -> Result;
type State = dyn Fn(Editor<'_>) -> CommandState;

struct Hooks {
    run: RefCell<Box<Run>>,
    takes: Vec<Text>,
    state: Option<Box<State>>,
}

/// A command being declared.
pub struct Command {
    id: Text,
    label: Text,
    menu: Text,
    icon: Text,
    shortcut: Text,
    help: Text,
    tool: Text,
    section: Text,
    needs: Text,
    flags: u32,
    hooks: Hooks,
}

impl Command {
    pub(crate) fn new(id: &str, label: &str, run: Box<Run>) -> Self {
        let [menu, icon, shortcut, help, tool, section, needs] = <[Text; 7]>::default();
        let hooks = Hooks { run: RefCell::new(run), takes: Vec::new(), state: None };
        Self { id: id.into(), label: label.into(), menu, icon, shortcut, help, tool, section, needs, flags: 0, hooks }
    }

    /// Lists it in a menu, such as `Edit` or `Create/Lights`.
    pub fn menu(&mut self, menu: &str) -> &mut Self {
        self.menu = menu.into();
        self
    }

    /// Puts it in a group of its menu, such as `selection`, and not with the plugin's other commands.
    pub fn section(&mut self, section: &str) -> &mut Self {
        self.section = section.into();
        self
    }

    /// What it takes to enable it, such as `two selected objects`. It is shown after `Needs` while it is disabled.
    pub fn needs(&mut self, needs: &str) -> &mut Self {
        self.needs = needs.into();
        self
    }

    /// Adds to the names of its arguments. Given any other, it is refused and does not run.
    pub fn takes(&mut self, names: impl IntoIterator<Item = impl Into<Text>>) -> &mut Self {
        for name in names.into_iter().map(Into::into) {
            if !self.hooks.takes.contains(&name) {
                self.hooks.takes.push(name);
            }
        }
        self
    }

    /// Says that it does nothing without arguments, which leaves it out of the palette.
    pub fn needs_arguments(&mut self) -> &mut Self {
        self.flags |= MQ_COMMAND_NEEDS_ARGUMENTS;
        self
    }

    /// Its icon, by the name of a Phosphor icon.
    pub fn icon(&mut self, icon: &str) -> &mut Self {
        self.icon = icon.into();
        self
    }

    /// Such as `W` or `Ctrl+Shift+D`. Ctrl is Cmd on a Mac.
    pub fn shortcut(&mut self, shortcut: &str) -> &mut Self {
        self.shortcut = shortcut.into();
        self
    }

    /// A sentence for its tooltip.
    pub fn help(&mut self, help: &str) -> &mut Self {
        self.help = help.into();
        self
    }

    /// Enables it only while a modal tool is in hand, and then puts its shortcut before any other's.
    pub fn for_tool(&mut self, tool: &str) -> &mut Self {
        self.tool = tool.into();
        self
    }

    /// Puts its shortcut before any other's while it is enabled, but for those of the tool in hand.
    pub fn borrows_shortcut(&mut self) -> &mut Self {
        self.flags |= MQ_COMMAND_BORROWS_SHORTCUT;
        self
    }

    /// Gives it a button above the viewport.
    pub fn toolbar(&mut self) -> &mut Self {
        self.flags |= MQ_COMMAND_TOOLBAR;
        self
    }

    /// Run from the window, it first asks for a folder, and gets it as the argument `path`.
    pub fn asks_folder(&mut self) -> &mut Self {
        self.flags |= MQ_COMMAND_ASKS_FOLDER;
        self.takes(["path"])
    }

    /// Run from the window, it first asks for a file to read, and gets it as the argument `path`.
    pub fn asks_file(&mut self) -> &mut Self {
        self.flags |= MQ_COMMAND_ASKS_FILE;
        self.takes(["path"])
    }

    /// The same for a file to write. The designer has agreed to replace one that exists.
    pub fn asks_new_file(&mut self) -> &mut Self {
        self.flags |= MQ_COMMAND_ASKS_NEW_FILE;
        self.takes(["path"])
    }

    /// It builds the scene that the window starts with when it is given no file.
    pub fn startup(&mut self) -> &mut Self {
        self.flags |= MQ_COMMAND_STARTUP;
        self
    }

    /// Has the editor open an untitled scene, and run it in that.
    pub fn starts_scene(&mut self) -> &mut Self {
        self.flags |= MQ_COMMAND_STARTS_SCENE;
        self
    }

    /// Makes it a template, which the welcome screen offers. The editor makes the folder in the argument `path` a
    /// project, runs this in its first scene, and saves that.
    pub fn starts_project(&mut self) -> &mut Self {
        self.flags |= MQ_COMMAND_STARTS_PROJECT;
        self.takes(["path"])
    }

    /// Says how to show it. It is asked whenever the command is shown, so keep it quick.
    pub fn state(&mut self, state: impl Fn(Editor<'_>) -> CommandState + 'static) -> &mut Self {
        self.hooks.state = Some(Box::new(state));
        self
    }

    pub(crate) fn submit(self, ctx: Context<'_>) -> Result {
        let abi = MqCommand {
            size: size_of::<MqCommand>() as u32,
            flags: self.flags,
            id: lend(&self.id),
            label: lend(&self.label),
            menu: lend(&self.menu),
            icon: lend(&self.icon),
            shortcut: lend(&self.shortcut),
            help: lend(&self.help),
            tool: lend(&self.tool),
            section: lend(&self.section),
            needs: lend(&self.needs),
            run: Some(run),
            state: self.hooks.state.is_some().then_some(state),
            user: keep(self.hooks),
        };
        // SAFETY: the context is valid, and all that `abi` borrows outlasts the call.
        ctx.done(unsafe { (tables().registry.add_command)(ctx.raw, &abi) })
    }
}

unsafe extern "C" fn run(user: *mut c_void, ctx: *mut MqContext, arguments: *const MqValue) -> MqStatus {
    // SAFETY: `user` is from `submit`, and the editor promises the rest.
    unsafe {
        answer(ctx, |ctx| {
            let arguments = Option::<Value>::from_abi(&arguments)?.unwrap_or_else(|| Kind::Map.blank());
            let hooks = kept::<Hooks>(user);
            Arguments::only(&arguments, &hooks.takes)?;
            exclusive(&hooks.run)?(Editor(ctx), &arguments).map(|()| true)
        })
    }
}

unsafe extern "C" fn state(user: *mut c_void, ctx: *mut MqContext, bits: *mut u32) -> MqStatus {
    // SAFETY: as above.
    unsafe {
        answer(ctx, |ctx| {
            let state = kept::<Hooks>(user).state.as_ref().map(|state| state(Editor(ctx))).unwrap_or_default();
            *bits = (u32::from(state.disabled) * MQ_COMMAND_STATE_DISABLED)
                | (u32::from(state.checked) * MQ_COMMAND_STATE_CHECKED);
            Ok(true)
        })
    }
}
