//! One episode: a copy of a sample, an editor, and the steps that are taken in it.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use maquette_host::{Host, Level, Options, Overwrite, Result};
use maquette_model::Id;
use maquette_tests::{Sandbox, workspace};

use super::coverage::{offered, used};
use super::dice::Dice;
use super::keeper::STEP;
use super::ledger::{Ledger, files_below};
use crate::window::designer::Designer;

/// A scene that has grown by this many objects is thinned out.
const GROWTH: usize = 300;
/// Most episodes first cut their sample down to this many objects, which keeps steps cheap.
const SMALL: usize = 150;
/// One episode in this many ends by showing its scene in each panel.
const SHOWN: u64 = 7;

/// How often each step comes up, and its name.
type Step = (usize, &'static str, fn(&mut Monkey));
const STEPS: [Step; 23] = [
    (340, "command", |monkey| monkey.any_command()),
    (260, "set", |monkey| monkey.set_property()),
    (50, "create", |monkey| monkey.create()),
    (20, "component", |monkey| monkey.toggle_component()),
    (20, "reparent", |monkey| monkey.reparent()),
    (25, "drop", |monkey| monkey.drop_asset()),
    (25, "wire", |monkey| monkey.wire()),
    (15, "fix", |monkey| monkey.fix_problem()),
    (10, "setting", |monkey| monkey.change_setting()),
    (10, "query", |monkey| monkey.query()),
    (80, "stroke", |monkey| monkey.stroke()),
    (25, "look", |monkey| monkey.look()),
    (60, "travel", |monkey| monkey.travel()),
    (25, "prefab", |monkey| monkey.command_of("prefab")),
    (25, "edit", |monkey| monkey.command_of("edit")),
    (10, "chore", |monkey| monkey.chore()),
    (20, "play", |monkey| monkey.play()),
    (20, "save", |monkey| monkey.save_and_reopen()),
    (15, "export", |monkey| monkey.export()),
    (4, "ship", |monkey| monkey.ship()),
    (5, "tab", |monkey| monkey.change_tab()),
    (8, "plugin", |monkey| monkey.reload_plugin()),
    (4, "crash", Monkey::crash_and_recover),
];

pub struct Monkey {
    pub host: Host,
    /// A second editor, which opens what the first has saved.
    pub witness: Host,
    pub dice: Dice,
    /// The share of values that are extreme.
    pub wildness: f64,
    /// The families of ids, such as `terrain`, that this episode keeps coming back to.
    pub favourites: Vec<String>,
    pub ledger: RefCell<Ledger>,
    pub sandbox: Sandbox,
}

/// `terrain` for `terrain.generate`, and for `create.terrain.heightfield` too.
pub fn family(id: &str) -> &str {
    let id = ["create.", "tool.", "component.add."].iter().find_map(|start| id.strip_prefix(start)).unwrap_or(id);
    id.split('.').next().unwrap_or(id)
}

/// Writes a line of the account that a failure comes with.
pub fn note(what: impl Display) {
    eprintln!("  {}", what.to_string().chars().take(400).collect::<String>());
}

pub fn editor(sandbox: &Sandbox) -> Host {
    Host::new(&Options { safeguards: true, trust: true, ..sandbox.options() }).unwrap()
}

/// Takes the whole process over.
pub fn run(seed: u64, steps: u64) {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        usual(panic);
        // Unwinding would let the host catch it, or else delete the files that show what happened.
        std::process::exit(101);
    }));
    let mut monkey = Monkey::new(seed);
    let most = monkey.host.document().world().len() + GROWTH;
    for number in 1..=steps {
        let mut left = monkey.dice.below(STEPS.iter().map(|step| step.0).sum());
        let is_drawn = |step: &&Step| left.checked_sub(step.0).map(|rest| left = rest).is_none();
        let (_, name, step) = STEPS.iter().find(is_drawn).unwrap();
        eprintln!("{STEP}{number}: {name}");
        step(&mut monkey);
        monkey.go_on_playing();
        monkey.thin_out(most);
    }
    monkey.travel_all_the_way();
    monkey.save_and_reopen();
    monkey.report_registries();
    std::env::set_current_dir(std::env::temp_dir()).unwrap();
    if seed % SHOWN == 1 {
        monkey.look_in_window();
    }
}

fn samples() -> Vec<PathBuf> {
    let folders = workspace().join("samples").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut projects: Vec<PathBuf> = folders.filter(|folder| folder.join("maquette.toml").exists()).collect();
    projects.sort();
    projects
}

fn cut_down(host: &Host, dice: &Dice) {
    while host.document().world().len() > SMALL {
        let world = host.document().world().clone();
        let some = world.descendants(None).filter(|one| !world.is_part(one.id) && dice.chance(0.05));
        host.delete(&some.map(|record| record.id).collect::<Vec<_>>()).unwrap();
    }
    host.edit(|document| document.forget_history());
}

impl Monkey {
    fn new(seed: u64) -> Self {
        let (sandbox, dice, samples) = (Sandbox::default(), Dice::new(seed), samples());
        // An untitled scene's files go to the working folder.
        std::env::set_current_dir(sandbox.path("")).unwrap();
        let (host, sample) = (editor(&sandbox), &samples[seed as usize % samples.len()]);
        let (start, root) =
            (dice.one_of(&["its scene", "its scene", "a new scene", "a new project"]), sandbox.path(""));
        note(format_args!("starting in {start}, with the files of {}", sample.display()));
        let is_scene = |path: &Path| host.formats().iter().any(|format| format.is_lossless() && format.matches(path));
        for path in files_below(sample).iter().map(|path| path.strip_prefix(sample).unwrap()) {
            let is_left_out = start == "a new project" && (is_scene(path) || path.ends_with("maquette.toml"));
            if !is_left_out && !path.starts_with("code") && !path.starts_with("export") {
                sandbox.write(path, std::fs::read(sample.join(path)).unwrap());
            }
        }
        match start {
            "its scene" => host.open(&host.project_scenes(&root).unwrap().unwrap()[0]).unwrap(),
            "a new scene" => host.save(Some(&root.join("fresh.mq.json")), Overwrite::Never).unwrap(),
            _ => host.new_project(&root).unwrap(),
        }
        host.return_to_project();
        if dice.chance(0.9) {
            cut_down(&host, &dice);
        }
        let commands = host.commands();
        let any_family = |_| family(&dice.any_evenly(&commands, |one| family(&one.id)).unwrap().id).to_owned();
        let mut favourites: Vec<String> = (0..3).map(any_family).collect();
        let present = dice.any(host.document().world().descendants(None).map(|record| record.type_id));
        favourites.extend(present.map(|type_id| family(&type_id).to_owned()));
        let (wildness, witness) = (dice.one_of(&[0.0, 0.05, 0.3]), sandbox.host());
        let monkey = Self { host, witness, dice, wildness, favourites, ledger: RefCell::default(), sandbox };
        monkey.attempt("open", || Ok(())).unwrap();
        monkey
    }

    /// Does one thing, lets the editor catch up as it would after a frame, and checks all that must then hold.
    pub fn attempt<T>(&self, what: impl Display, action: impl FnOnce() -> Result<T>) -> Result<T, String> {
        note(what);
        let before = self.moment();
        let result = action().map_err(|refusal| refusal.to_string());
        result.as_ref().err().inspect(|refusal| note(format_args!("  refused: {refusal}")));
        let created: Vec<Id> = self.host.changes_since_tick().created.iter().copied().collect();
        let types: BTreeSet<String> = created.into_iter().filter_map(|id| self.type_id(id)).collect();
        types.iter().for_each(|type_id| used("type", type_id));
        let stirred = self.host.tick().unwrap();
        drop(self.host.stage());
        let mut said: Vec<_> = result.as_ref().err().cloned().into_iter().collect();
        for message in self.host.console().take() {
            (message.level == Level::Error).then(|| note(format_args!("  console: {}", message.text)));
            said.push(message.text);
        }
        assert_eq!(said.iter().find(|text| text.contains("misuse of the plugin ABI")), None);
        assert_eq!(said.iter().find(|text| text.contains("there is no command \"window.")), None);
        for plugin in self.host.plugins().iter().chain(self.witness.plugins().iter()) {
            assert!(!plugin.has_panicked(), "{} was switched off: {:?}", plugin.id, plugin.stopped());
        }
        assert!(!self.host.document().in_transaction(), "a transaction was left open");
        self.check(&before, result.is_err(), stirred, &said);
        result
    }

    /// Something with an id, most often of a favourite family.
    pub fn choose<T>(&self, mut items: Vec<T>, id: impl Fn(&T) -> &str) -> Option<T> {
        let is_favourite = |item: &T| self.favourites.iter().any(|one| one == family(id(item)));
        if self.dice.chance(0.4) && items.iter().any(is_favourite) {
            items.retain(is_favourite);
        }
        match self.dice.chance(0.6) {
            true => self.dice.any_evenly(items, |item| family(id(item)).to_owned()),
            false => self.dice.any(items),
        }
    }

    /// An object whose type passes a test. Each family is as likely as another, and each type within it.
    pub fn object_where(&self, fits: impl Fn(&str) -> bool) -> Option<Id> {
        let document = self.host.document();
        let fitting = document.world().descendants(None).filter(|record| fits(&record.type_id));
        let fitting: Vec<(&str, Id)> = fitting.map(|record| (record.type_id.as_str(), record.id)).collect();
        let types: BTreeSet<&str> = fitting.iter().map(|one| one.0).collect();
        let type_id = self.dice.any_evenly(types, |&type_id| family(type_id))?;
        self.dice.any(fitting.into_iter().filter(|one| one.0 == type_id)).map(|one| one.1)
    }

    /// Any object, but often the selected one or a favourite, so that edits build on each other.
    pub fn object(&self) -> Option<Id> {
        let likely = match self.dice.below(3) {
            0 => self.host.selection().pop(),
            1 => self.object_where(|type_id| self.favourites.iter().any(|one| one == family(type_id))),
            _ => None,
        };
        likely.or_else(|| self.object_where(|_| true))
    }

    fn type_id(&self, id: Id) -> Option<String> {
        Some(self.host.document().world().record(id)?.type_id.to_string())
    }

    pub fn describe(&self, id: Id) -> String {
        self.type_id(id).map(|type_id| format!("{type_id} {id}")).unwrap_or_default()
    }

    fn thin_out(&self, most: usize) {
        if self.host.document().world().len() > most {
            let mut roots: Vec<Id> = self.host.document().world().children(None).map(|record| record.id).collect();
            roots.retain(|_| self.dice.chance(0.5));
            self.attempt("delete half the scene", || self.host.delete(&roots)).ok();
        }
    }

    fn report_registries(&self) {
        for command in self.host.commands() {
            offered("command", &command.id);
        }
        self.modal_tools().iter().for_each(|tool| offered("tool", tool));
        self.host.formats().iter().filter(|format| format.exports()).for_each(|format| offered("format", &format.id));
        for (sort, owners) in [("type", self.host.types()), ("component", self.host.components())] {
            for owner in owners {
                offered(sort, &owner.id);
                let settable = owner.properties.iter().filter(|one| !one.computed && one.name.as_str() != "name");
                settable.for_each(|property| offered("property", &format!("{}:{}", owner.id, property.name)));
            }
        }
    }

    /// Has each panel draw what the monkey has made, with one object after another selected.
    fn look_in_window(self) {
        let Some(scene) = self.host.path() else { return };
        let objects: Vec<Id> = (0..6).filter_map(|_| self.object()).collect();
        drop((self.host, self.witness));
        note(format_args!("opening {} in the window", scene.display()));
        // The unsaved work of earlier scenes would be asked about.
        std::fs::remove_dir_all(self.sandbox.options().folders.journals).ok();
        let mut designer = Designer::launch(self.sandbox, scene.to_str(), &[]);
        designer.wait_until(|designer| designer.host().path().is_some());
        for (window, id) in designer.host().windows().into_iter().zip(objects.into_iter().cycle()) {
            note(format_args!("showing {id} in {}", window.id));
            designer.host().select(&[id]);
            designer.host().run_command(&format!("window.{}", window.id), None).unwrap();
            designer.window.run_steps(2);
        }
        if designer.host().run_command("tree.rename", None).is_ok() {
            designer.window.run_steps(2);
            used("command", "tree.rename");
        }
    }
}
