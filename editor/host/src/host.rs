//! The host: plugins and one open scene.

use std::cell::{Cell, Ref, RefCell};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use foldhash::HashMap;
use maquette_abi::{MqGraphTable, MqUiTable};
use maquette_document::{Change, Changes, Document, GestureId};
use maquette_model::glam::DVec3;
use maquette_model::{Id, IdSource, World};
use maquette_stage::Stage;

use crate::assets::Assets;
use crate::files::Files;
use crate::object_type::Cache;
use crate::registry::Registry;
use crate::settings::Settings;
use crate::{Console, Folders, Plugin, Result, Window};

/// How to set a host up.
#[derive(Clone)]
pub struct Options {
    /// The folder whose `maquette_plugin` libraries, and whose `plugins` folder, are trusted.
    pub program_folder: Option<PathBuf>,
    /// More folders, all of whose libraries are trusted.
    pub plugin_folders: Vec<PathBuf>,
    /// Single libraries, which are trusted.
    pub libraries: Vec<PathBuf>,
    /// Plugins inside the program, which are trusted. See [`Self::falling_back_on`].
    pub linked: &'static [crate::Linked],
    /// The sample projects inside the program.
    pub samples: &'static [crate::Sample],
    /// Whether any project's own libraries may run.
    pub trust: bool,
    /// Whether plugins run from copies and reload when rebuilt, assets reload when changed, and a plugin that crashes
    /// is left out of the next start.
    pub live: bool,
    /// The `maquette` program, to try a rebuilt library in before it is loaded here, and to export with.
    pub prober: Option<PathBuf>,
    /// The ids of plugins to leave out.
    pub without: Vec<String>,
    /// Where the user's own files are.
    pub folders: Folders,
    /// Whether someone is editing: edits go to a crash journal, saves keep backups, what is hidden is left off the
    /// stage, and a new object is stood on the ground.
    pub safeguards: bool,
    /// The widgets that a window lends to plugins.
    pub ui_table: Option<&'static MqUiTable>,
    /// The node-graph widget that it lends them.
    pub graph_table: Option<&'static MqGraphTable>,
}

impl Options {
    /// The plugins beside the running program and the user's usual folders, with no safeguards and no window.
    pub fn usual() -> Self {
        let program = std::env::current_exe().ok().map(|program| dunce::canonicalize(&program).unwrap_or(program));
        Self {
            program_folder: program.and_then(|program| Some(program.parent()?.into())),
            libraries: Vec::new(),
            linked: &[],
            samples: &[],
            trust: false,
            live: false,
            prober: None,
            plugin_folders: Vec::new(),
            without: Vec::new(),
            folders: Folders::usual(),
            safeguards: false,
            ui_table: None,
            graph_table: None,
        }
    }
}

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
    pub(crate) copies: RefCell<Option<crate::copies::Copies>>,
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
    pub(crate) revisions: RefCell<crate::revisions::Revisions>,
    pub(crate) assets: RefCell<Assets>,
    pub(crate) stage: RefCell<Stage>,
    /// What listeners have yet to hear.
    pub(crate) unheard: RefCell<Changes>,
    /// What the stage has yet to show.
    pub(crate) unshown: RefCell<Changes>,
    pub(crate) gesture_owner: RefCell<Option<(GestureId, Arc<Plugin>)>>,
    pub(crate) tools: RefCell<crate::tools::Tools>,
    pub(crate) tabs: RefCell<crate::scenes::Tabs>,
    pub(crate) prefabs: RefCell<crate::prefabs::Library>,
    pub(crate) watchers: crate::scenery::Watchers,
    pub(crate) clock: crate::scenery::Clock,
    pub(crate) listings: crate::scenery::Listings,
    pub(crate) posing: crate::posing::Posing,
    pub(crate) veil: RefCell<crate::visibility::Veil>,
    pub(crate) clipboard: RefCell<crate::clipboard::Clipboard>,
    pub(crate) play: crate::play::Play,
    pub(crate) run: crate::link::Run,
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

    /// Changes the document directly, past the objects' types. `change` must not call the host.
    pub fn edit<T>(&self, change: impl FnOnce(&mut Document) -> T) -> T {
        let (result, changes, file_changes, wants_prefabs) = {
            let mut document = self.document.borrow_mut();
            let result = change(&mut document);
            (result, document.take_changes(), document.take_file_changes(), document.world().wanted_prefab().is_some())
        };
        for change in changes {
            if let Change::Deleted(id) | Change::Property(id, _) = change {
                let closed = self.caches.borrow_mut().remove(&id);
                drop(closed);
            }
            self.note_tweak(change);
            self.revise(change);
            self.unheard.borrow_mut().add(change);
            self.unshown.borrow_mut().add(change);
        }
        for change in file_changes {
            self.console.report(self.replay_file_change(&change));
        }
        if wants_prefabs {
            self.supply_prefabs();
        }
        result
    }

    /// Runs `body` with `world` as the open scene, which is all that types' functions can see, and gives it back.
    /// No borrow of the document may be held. Reading a prefab may come here, to migrate it.
    pub(crate) fn visit<T>(&self, world: World, body: impl FnOnce() -> T) -> (T, World) {
        let open = self.document.replace(Document::new(world, IdSource::random()));
        let aside = (self.caches.take(), self.unheard.take(), self.unshown.take(), self.elsewhere.replace(true));
        let revisions = self.revisions.take();
        // Even after a panic the designer's scene must be back, or the next save would write this one over it.
        let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(body));
        self.revisions.replace(revisions);
        drop((self.caches.replace(aside.0), self.unheard.replace(aside.1), self.unshown.replace(aside.2)));
        self.elsewhere.set(aside.3);
        let world = self.document.replace(open).into_world();
        (result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)), world)
    }

    /// Runs `body` as one undo step, and rolls all of it back if it fails.
    pub fn transact<T>(&self, label: &str, body: impl FnOnce() -> Result<T>) -> Result<T> {
        let savepoint = self.edit(|document| document.begin(label));
        self.conclude(savepoint, body)
    }

    /// Runs `body` as part of a gesture. False, with `body` not run, if the gesture is over.
    pub fn update_gesture(&self, gesture: GestureId, body: impl FnOnce() -> Result) -> Result<bool> {
        let savepoint = self.edit(|document| document.resume_gesture(gesture));
        Ok(savepoint.map(|savepoint| self.conclude(savepoint, body)).transpose()?.is_some())
    }

    /// Commits or cancels a gesture. False if it was already over.
    pub fn end_gesture(&self, gesture: GestureId, commit: bool) -> bool {
        self.edit(|document| document.gesture() == Some(gesture) && document.finish_gesture(commit))
    }

    /// Fails inside a transaction. `refusal` says what cannot be done there.
    pub(crate) fn require_between_edits(&self, refusal: &str) -> Result {
        match self.document().in_transaction() {
            true => Err(crate::Error::refused(format!("{refusal} in the middle of an edit"))),
            false => Ok(()),
        }
    }

    /// Sets where the Create menu puts new objects.
    pub fn set_focus(&self, point: DVec3) {
        self.focus.set(point);
    }

    /// A panic of our own inside a transaction must not leave it open, or nothing after it would be committed.
    fn conclude<T>(&self, savepoint: maquette_document::Savepoint, body: impl FnOnce() -> Result<T>) -> Result<T> {
        let result = maquette_marshal::catch(body)
            .unwrap_or_else(|panic| Err(crate::Error::refused(format!("the edit was rolled back: {panic}"))));
        self.edit(|document| if result.is_ok() { document.commit(savepoint) } else { document.rollback(savepoint) });
        result
    }

    /// Destroys every EditorObject's cache. Each is made again when it is next needed.
    pub fn close_caches(&self) {
        drop(self.caches.take());
    }

    /// Tells the stage and the listeners to read everything again.
    pub(crate) fn reset_caches(&self) {
        self.close_caches();
        self.revisions.take();
        self.unheard.replace(Changes::everything());
        self.unshown.replace(Changes::everything());
    }

    pub(crate) fn count_running(&self) -> usize {
        self.plugins().iter().filter(|plugin| plugin.is_running()).count()
    }
}
