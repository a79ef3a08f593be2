//! Commands: what menus, shortcuts, plugins and calls all run.

pub(crate) mod clipboard;
pub(crate) mod create_menu;
pub(crate) mod edit;

use std::rc::Rc;
use std::sync::Arc;

use maquette_abi::*;
use maquette_marshal::{Arena, FromAbi, Lend};
use maquette_model::{Arguments, Kind, Text, Value};

use crate::call::Call;
use crate::{Error, Host, Plugin, Result};

/// How a command is shown.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct CommandState {
    /// It is greyed out.
    pub disabled: bool,
    /// It is ticked in a menu and pressed in the toolbar.
    pub checked: bool,
}

/// What the window asks for before it runs a command, and passes as the argument `path`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Asks {
    /// A folder.
    Folder,
    /// A file to read.
    File,
    /// A file to write.
    NewFile,
    /// A folder, which need not exist, to make a project of. Such a command is a template.
    NewProject,
}

type Run = Box<dyn Fn(&Host, &Value) -> Result>;
type State = Box<dyn Fn(&Host) -> CommandState>;
type Subject = fn(&Host) -> Option<String>;

/// Something that the designer can ask for.
pub struct Command {
    /// Such as `edit.undo`.
    pub id: Text,
    /// Its name for people.
    pub label: Text,
    /// Where it is listed, such as `Create/Lights`. Empty for nowhere.
    pub menu: Text,
    /// A menu draws a line between neighbours of different sections.
    pub section: Text,
    /// The name of a Phosphor icon.
    pub icon: Text,
    /// Such as `Ctrl+D`. Several are separated by spaces.
    pub shortcut: Text,
    /// A sentence for its tooltip.
    pub help: Text,
    /// Whether it has a button above the viewport.
    pub toolbar: bool,
    /// Whether it builds the scene that the window starts with.
    pub startup: bool,
    /// What the window asks for first.
    pub asks: Option<Asks>,
    /// Whether the window first asks what to call the selection, and passes that as the argument `name`.
    pub asks_name: bool,
    /// The modal tool that must be in hand, or nothing. Its shortcut then comes before any other's.
    pub tool: Text,
    /// Whether its shortcut comes before any other's while it is enabled, but for those of the tool in hand.
    pub borrows_shortcut: bool,
    /// What it takes to enable it, such as `a selection`.
    pub needs: Text,
    /// Whether it does nothing without arguments, which leaves it out of the palette.
    pub needs_arguments: bool,
    /// The names of its arguments; it refuses any other. `None` for a plugin's command, which sees to that itself.
    pub takes: Option<Vec<Text>>,
    pub(crate) plugin: Option<Arc<Plugin>>,
    run: Run,
    state: State,
    subject: Subject,
}

impl Command {
    /// A command of the editor's own. Unlike a plugin's, it is not wrapped in a transaction.
    pub fn new(id: &str, label: &str, run: impl Fn(&Host, &Value) -> Result + 'static) -> Self {
        let [menu, section, icon, shortcut, help] = <[Text; 5]>::default();
        let (run, state) = (Box::new(run), Box::new(|_: &Host| CommandState::default()));
        let (id, label) = (id.into(), label.into());
        Self {
            id,
            label,
            menu,
            section,
            icon,
            shortcut,
            help,
            toolbar: false,
            startup: false,
            asks: None,
            asks_name: false,
            tool: Text::default(),
            borrows_shortcut: false,
            needs: Text::default(),
            needs_arguments: false,
            takes: Some(Vec::new()),
            plugin: None,
            run,
            state,
            subject: |_| None,
        }
    }

    /// Lists it in a section of a menu, with an icon and a shortcut, either of which may be empty.
    pub fn listed(self, menu: &str, section: &str, icon: &str, shortcut: &str) -> Self {
        Self { menu: menu.into(), section: section.into(), icon: icon.into(), shortcut: shortcut.into(), ..self }
    }

    /// Gives it a sentence for its tooltip.
    pub fn with_help(self, help: &str) -> Self {
        Self { help: help.into(), ..self }
    }

    /// Says what it takes to enable it, such as `a selection`.
    pub fn needing(self, needs: &str) -> Self {
        Self { needs: needs.into(), ..self }
    }

    /// Adds to the names of its arguments.
    pub fn taking(mut self, names: &[&str]) -> Self {
        self.takes.get_or_insert_default().extend(names.iter().map(Text::new));
        self
    }

    /// Says that it does nothing without arguments.
    pub fn needing_arguments(self) -> Self {
        Self { needs_arguments: true, ..self }
    }

    /// Has the window ask for the argument `name`.
    pub fn naming(self) -> Self {
        Self { asks_name: true, ..self }
    }

    /// Has a menu say what it would act on, after its label.
    pub fn with_subject(self, subject: Subject) -> Self {
        Self { subject, ..self }
    }

    /// Its label, and what it would act on now.
    pub fn caption(&self, host: &Host) -> String {
        (self.subject)(host).map_or_else(|| self.label.to_string(), |subject| format!("{} {subject}", self.label))
    }

    /// Has it go when a plugin stops.
    pub fn owned_by(self, plugin: &Arc<Plugin>) -> Self {
        Self { plugin: Some(plugin.clone()), ..self }
    }

    /// Says how to show it.
    pub fn with_state(self, state: impl Fn(&Host) -> CommandState + 'static) -> Self {
        Self { state: Box::new(state), ..self }
    }

    /// Greys it out unless `enabled` says yes.
    pub fn enabled_if(self, enabled: impl Fn(&Host) -> bool + 'static) -> Self {
        self.with_state(move |host| CommandState { disabled: !enabled(host), checked: false })
    }

    /// How to show it now.
    pub fn state(&self, host: &Host) -> CommandState {
        let state = (self.state)(host);
        let lacks_tool = !self.tool.is_empty() && host.active_tool().as_ref() != Some(&self.tool);
        CommandState { disabled: state.disabled || lacks_tool, ..state }
    }

    /// Runs it with a map of arguments.
    pub fn run(&self, host: &Host, arguments: &Value) -> Result {
        if let Some(known) = &self.takes {
            Arguments::only(arguments, known)?;
        }
        (self.run)(host, arguments)
    }

    /// # Safety
    ///
    /// As for [`FromAbi::from_abi`].
    #[allow(unsafe_code)]
    pub(crate) unsafe fn from_plugin(plugin: &Arc<Plugin>, abi: MqCommand) -> Result<Self> {
        // SAFETY: promised by the caller.
        let copy = |text: MqText| unsafe { Text::from_abi(&text) };
        let has = |flag: u32| abi.flags & flag != 0;
        let function = abi.run.ok_or(maquette_marshal::Misuse("a command has no `run`"))?;
        let (label, runner, asker) = (copy(abi.label)?, plugin.clone(), plugin.clone());
        let step = label.trim_end_matches('…').to_owned();
        let run = move |host: &Host, arguments: &Value| {
            let arena = &mut Arena::default();
            let lent = arguments.lend(arena);
            // SAFETY: the function is the plugin's, and the arguments outlast the call.
            let call = || Call::editing(host, &runner).invoke(|ctx| unsafe { function(abi.user, ctx, &lent) });
            let edit = || host.transact(&step, call).map(drop);
            if abi.flags & MQ_COMMAND_STARTS_PROJECT != 0 {
                return host.new_project_from(crate::project::new::folder_in(arguments)?, edit);
            }
            if abi.flags & MQ_COMMAND_STARTS_SCENE != 0 {
                return host.in_new_scene(edit);
            }
            edit()
        };
        let state = move |host: &Host| {
            let mut bits = if asker.is_running() { 0 } else { MQ_COMMAND_STATE_DISABLED };
            if let Some(state) = abi.state.filter(|_| asker.is_running()) {
                // SAFETY: as above.
                host.console
                    .report(Call::reading(host, &asker).invoke(|ctx| unsafe { state(abi.user, ctx, &mut bits) }));
            }
            CommandState {
                disabled: bits & MQ_COMMAND_STATE_DISABLED != 0,
                checked: bits & MQ_COMMAND_STATE_CHECKED != 0,
            }
        };
        let asks = [
            (MQ_COMMAND_STARTS_PROJECT, Asks::NewProject),
            (MQ_COMMAND_ASKS_FOLDER, Asks::Folder),
            (MQ_COMMAND_ASKS_FILE, Asks::File),
            (MQ_COMMAND_ASKS_NEW_FILE, Asks::NewFile),
        ];
        let command = Self {
            help: copy(abi.help)?,
            tool: copy(abi.tool)?,
            borrows_shortcut: has(MQ_COMMAND_BORROWS_SHORTCUT),
            needs: copy(abi.needs)?,
            needs_arguments: has(MQ_COMMAND_NEEDS_ARGUMENTS),
            takes: None,
            toolbar: has(MQ_COMMAND_TOOLBAR),
            startup: has(MQ_COMMAND_STARTUP),
            asks: asks.into_iter().find_map(|(flag, asks)| has(flag).then_some(asks)),
            plugin: Some(plugin.clone()),
            ..Self::new(&copy(abi.id)?, &label, run)
        };
        let section = Some(copy(abi.section)?).filter(|name| !name.is_empty()).unwrap_or(plugin.id.as_str().into());
        Ok(command.listed(&copy(abi.menu)?, &section, &copy(abi.icon)?, &copy(abi.shortcut)?).with_state(state))
    }
}

impl Host {
    /// Adds a command, or replaces the one with its id.
    pub fn add_command(&self, command: Command) {
        self.registry.borrow_mut().commands.insert(command.id.clone(), Rc::new(command));
    }

    /// Every command, in the order added.
    pub fn commands(&self) -> Vec<Rc<Command>> {
        self.registry.borrow().commands.values().cloned().collect()
    }

    /// The command with this id.
    pub fn command(&self, id: &str) -> Option<Rc<Command>> {
        self.registry.borrow().commands.get(id).cloned()
    }

    /// Runs a command. `arguments` is a map, if there are any.
    pub fn run_command(&self, id: &str, arguments: Option<Value>) -> Result {
        let command = self.command(id).ok_or_else(|| Error::refused(format!("there is no command {id:?}")))?;
        match arguments.unwrap_or_else(|| Kind::Map.blank()) {
            arguments @ Value::Map(_) => {
                let (scene, steps) = (self.scene_serial(), self.document().steps_made());
                // Repeating needs to find the last step, and then leaves what that step's command names.
                let earlier =
                    if id == "edit.repeat" { self.repeatable.borrow().clone() } else { self.repeatable.take() };
                let result = command.run(self, &arguments);
                let edited = (self.scene_serial(), self.document().steps_made()) == (scene, steps + 1);
                let own = (edited && !id.starts_with("file.") && id != "edit.repeat").then(|| (id.into(), arguments));
                let named = self.repeatable.take().filter(|_| result.is_ok());
                self.repeatable.replace(named.or(own).or(earlier));
                result
            }
            _ => Err(Error::refused(format!("the arguments of {id} must be given by name"))),
        }
    }
}
