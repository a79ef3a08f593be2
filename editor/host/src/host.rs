//! The host: plugins and one open scene.

use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use foldhash::HashMap;
use maquette_document::{Changes, Document, GestureId};
use maquette_model::glam::DVec3;
use maquette_model::{Id, IdSource, World};
use maquette_stage::Stage;

use crate::assets::Assets;
use crate::files::Files;
use crate::objects::object_type::Cache;
use crate::plugins::registry::Registry;
use crate::settings::Settings;
use crate::{Console, Folders, Options, Plugin, Result, Window};

/// The editor without its window.
///
/// Plugins call back into it while it calls them, so its parts are in cells, and no method holds a mutable borrow of
/// one across a call that may edit.
pub struct Host {
    pub(crate) options: Options,
    pub(crate) console: Console,
    pub(crate) project: RefCell<Option<crate::project::Project>>,
    /// Whether the project was entered for the sake of a scene that is not open yet.
    pub(crate) visiting: Cell<bool>,
    pub(crate) watcher: RefCell<Option<crate::watch::Watcher>>,
    pub(crate) copies: RefCell<Option<crate::plugins::copies::Copies>>,
    pub(crate) plugin_revision: Cell<u64>,
    /// The revision of the plugins that the scene was last brought into line with.
    pub(crate) adopted_revision: Cell<u64>,
    pub(crate) plugins: RefCell<Vec<Arc<Plugin>>>,
    /// How many plugins were running when the registry was last swept.
    pub(crate) running: Cell<usize>,
    pub(crate) registry: RefCell<Registry>,
    pub(crate) settings: RefCell<Settings>,
    pub(crate) document: RefCell<Document>,
    pub(crate) files: RefCell<Files>,
    pub(crate) caches: RefCell<HashMap<Id, Vec<Rc<Cache>>>>,
    pub(crate) revisions: RefCell<crate::objects::revisions::Revisions>,
    pub(crate) untied: RefCell<crate::objects::ties::Untied>,
    pub(crate) assets: RefCell<Assets>,
    pub(crate) stage: RefCell<Stage>,
    /// What listeners have yet to hear.
    pub(crate) unheard: RefCell<Changes>,
    /// What the stage has yet to show.
    pub(crate) unshown: RefCell<Changes>,
    pub(crate) gesture_owner: RefCell<Option<(GestureId, Arc<Plugin>)>>,
    pub(crate) tools: RefCell<crate::tools::Tools>,
    pub(crate) tabs: RefCell<crate::files::tabs::Tabs>,
    pub(crate) prefabs: RefCell<crate::prefabs::Prefabs>,
    pub(crate) watchers: crate::staging::Watchers,
    pub(crate) clock: crate::staging::Clock,
    pub(crate) listings: crate::staging::Listings,
    pub(crate) posing: crate::staging::posing::Posing,
    pub(crate) veil: RefCell<crate::staging::visibility::Veil>,
    pub(crate) clipboard: RefCell<crate::commands::clipboard::Clipboard>,
    pub(crate) play: crate::play::Play,
    pub(crate) run: crate::link::GameRun,
    pub(crate) tasks: RefCell<crate::tasks::Tasks>,
    /// The command and arguments that would do the last step again.
    pub(crate) repeatable: RefCell<Option<(maquette_model::Text, maquette_model::Value)>>,
    /// Another world stands in for the open scene, for a moment.
    pub(crate) elsewhere: Cell<bool>,
    /// Where the Create menu puts new objects.
    pub(crate) focus: Cell<DVec3>,
}

impl Host {
    /// Starts the plugins, and an empty scene. A plugin that cannot start is a warning on the console.
    pub fn new(options: &Options) -> Result<Self> {
        let host = Self {
            options: options.clone(),
            console: Console::default(),
            project: RefCell::default(),
            visiting: Cell::default(),
            watcher: RefCell::default(),
            copies: RefCell::default(),
            plugin_revision: Cell::default(),
            adopted_revision: Cell::default(),
            plugins: RefCell::default(),
            running: Cell::default(),
            registry: RefCell::default(),
            settings: RefCell::default(),
            document: RefCell::new(Document::new(World::default(), IdSource::random())),
            files: RefCell::default(),
            caches: RefCell::default(),
            revisions: RefCell::default(),
            untied: RefCell::default(),
            assets: RefCell::default(),
            stage: RefCell::default(),
            unheard: RefCell::default(),
            unshown: RefCell::default(),
            gesture_owner: RefCell::default(),
            tools: Default::default(),
            tabs: Default::default(),
            prefabs: Default::default(),
            watchers: Default::default(),
            clock: Default::default(),
            listings: Default::default(),
            posing: Default::default(),
            veil: Default::default(),
            clipboard: Default::default(),
            play: Default::default(),
            run: Default::default(),
            tasks: Default::default(),
            repeatable: Default::default(),
            elsewhere: Default::default(),
            focus: Cell::default(),
        };
        host.add_file_commands();
        host.add_export_commands();
        host.add_edit_commands();
        host.add_clipboard_commands();
        host.add_prefab_commands();
        host.add_visibility_commands();
        host.add_play_commands();
        host.add_game_commands();
        host.add_tool_commands();
        host.add_asset_commands();
        host.add_fix_commands();
        host.add_project_commands();
        host.add_plugin_commands();
        host.start_plugins()?;
        host.new_scene()?;
        Ok(host)
    }

    /// From now on models load in the background and the scene's file is watched. `wake` is called, from any thread,
    /// when [`tick`](Self::tick) has something new.
    pub fn work_in_background(&self, wake: impl Fn() + Send + Sync + 'static) {
        self.console.set_waker(Box::new(wake));
        self.tasks.borrow_mut().in_background = true;
        self.assets.borrow_mut().start_worker(self.console.clone());
        self.start_watching();
    }

    /// Whether [`work_in_background`](Self::work_in_background) has been called, as it is by a window.
    pub(crate) fn is_in_background(&self) -> bool {
        self.tasks.borrow().in_background
    }

    /// Messages for the designer.
    pub fn console(&self) -> &Console {
        &self.console
    }

    /// The user's folders.
    pub fn folders(&self) -> &Folders {
        &self.options.folders
    }

    /// Every plugin that was found.
    pub fn plugins(&self) -> Ref<'_, [Arc<Plugin>]> {
        Ref::map(self.plugins.borrow(), Vec::as_slice)
    }

    /// The tool windows of running plugins.
    pub fn windows(&self) -> Vec<Rc<Window>> {
        self.registry.borrow().windows.clone()
    }

    /// The open scene. Drop the borrow before changing anything.
    pub fn document(&self) -> Ref<'_, Document> {
        self.document.borrow()
    }

    /// Sets where the Create menu puts new objects.
    pub fn set_focus(&self, point: DVec3) {
        self.focus.set(point);
    }

    pub(crate) fn count_running(&self) -> usize {
        self.plugins().iter().filter(|plugin| plugin.is_running()).count()
    }
}
