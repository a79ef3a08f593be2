//! A designer at the window: hands that click by label, and eyes on the scene. All but the 3D picture is real.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::accesskit::Role;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable, by};
use maquette_host::{Host, Options, Overwrite};
use maquette_model::glam::DVec3;
use maquette_model::{Id, Space, Value};
use maquette_shell::{Launch, Shell};
use maquette_tests::Sandbox;

pub const CTRL: Modifiers = Modifiers::COMMAND;
pub const LEVEL: &str = "level.mq.json";
pub const WELCOME: &str = "Welcome to Maquette";
/// An OBJ model: a square two metres wide, lying on the ground.
pub const SLAB: &str = "v -1 0 -1\nv -1 0 1\nv 1 0 1\nv 1 0 -1\nf 1 2 3 4\n";

/// Polls until something that another thread or process does has happened. The deadline only turns a hang into a failure.
pub fn eventually(mut has_happened: impl FnMut() -> bool) -> bool {
    let deadline = Instant::now() + Duration::from_secs(90);
    while !has_happened() {
        if Instant::now() > deadline {
            return false;
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    true
}

pub struct Designer {
    pub window: Harness<'static, Shell>,
    pointer: Pos2,
    modifiers: Modifiers,
    /// Last, so that it outlasts the window.
    pub sandbox: Sandbox,
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &std::path::Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

impl Designer {
    pub fn launch(sandbox: Sandbox, file: Option<&str>, without: &[&str]) -> Self {
        let options = Options { without: without.iter().map(|&id| id.into()).collect(), ..sandbox.options() };
        Self::launch_with(sandbox, file, options)
    }

    /// Past the welcome screen.
    pub fn launch_with(sandbox: Sandbox, file: Option<&str>, options: Options) -> Self {
        let mut designer = Self::arrive(sandbox, file, options);
        if designer.sees(WELCOME) {
            designer.press(Key::Escape);
        }
        designer
    }

    pub fn arrive(sandbox: Sandbox, file: Option<&str>, options: Options) -> Self {
        let launch = Launch { options, file: file.map(|name| sandbox.path(name)), remote: None };
        let builder = Harness::builder().with_size([1280.0, 720.0]).with_step_dt(0.1);
        let window = builder.build_eframe(|context| Shell::new(context, launch).unwrap());
        let mut designer = Self { window, pointer: Pos2::ZERO, modifiers: Modifiers::NONE, sandbox };
        designer.settle();
        designer
    }

    /// In a saved scene of cubes with these names, three metres apart along X from the origin.
    pub fn with_cubes(names: &[&str]) -> Self {
        let sandbox = Sandbox::default();
        let host = sandbox.host();
        for (index, &name) in names.iter().enumerate() {
            let position = DVec3::X * 3.0 * index as f64;
            host.create("core.mesh", None, &[("name", name.into()), ("position", position.into())]).unwrap();
        }
        host.save(Some(&sandbox.path(LEVEL)), Overwrite::Never).unwrap();
        Self::launch(sandbox, Some(LEVEL), &[])
    }

    /// Drops the window with no chance to tidy up, as a crash would, and gives what is left on disk.
    pub fn crash(self) -> Sandbox {
        self.sandbox
    }

    pub fn host(&self) -> &Host {
        self.window.state().host()
    }

    /// Runs enough frames for an input to take effect, and for the next click not to count as a double one.
    pub fn settle(&mut self) {
        self.window.run_steps(4);
    }

    #[track_caller]
    pub fn wait_until(&mut self, condition: impl Fn(&Self) -> bool) {
        let happened = eventually(|| {
            self.window.step();
            condition(self)
        });
        assert!(happened, "it never happened. The window says {:#?}", self.texts());
        self.settle();
    }

    fn texts(&self) -> Vec<String> {
        let nodes = self.window.query_all(by()).map(|node| node.accesskit_node());
        nodes.filter(|node| node.role() != Role::TextRun).filter_map(|node| node.label().or(node.value())).collect()
    }

    /// Whether any text in the window contains this.
    pub fn sees(&self, text: &str) -> bool {
        self.texts().iter().any(|shown| shown.contains(text))
    }

    /// Where the controls with this label are, with those of menus and dialogs last.
    pub fn controls(&self, label: &str) -> Vec<Rect> {
        let nodes = self.window.query_all_by_label(label).filter(|node| node.accesskit_node().role() != Role::Label);
        nodes.map(|node| node.rect()).collect()
    }

    #[track_caller]
    pub fn rect(&self, label: &str) -> Rect {
        self.controls(label).pop().unwrap_or_else(|| panic!("no control {label:?} among {:#?}", self.texts()))
    }

    /// The name of the control that has the keyboard.
    pub fn focused(&self) -> Option<String> {
        self.window.query_all(by()).find(|node| node.is_focused())?.accesskit_node().label()
    }

    /// Where a point of the scene is in the window.
    pub fn at(&self, point: impl Into<DVec3>) -> Pos2 {
        self.window.state().project(point.into()).unwrap()
    }

    pub fn point_at(&mut self, position: Pos2) {
        self.pointer = position;
        self.window.hover_at(position);
        self.window.step();
    }

    pub fn button(&mut self, button: PointerButton, pressed: bool) {
        self.window.event(Event::PointerButton { pos: self.pointer, button, pressed, modifiers: self.modifiers });
        self.window.step();
    }

    /// Holds these modifiers until told otherwise.
    pub fn hold(&mut self, modifiers: Modifiers) {
        self.modifiers = modifiers;
        self.window.event(Event::ModifiersChanged(modifiers));
    }

    pub fn click_with(&mut self, button: PointerButton, position: Pos2) {
        self.point_at(position);
        self.button(button, true);
        self.button(button, false);
        self.settle();
    }

    pub fn click_at(&mut self, position: Pos2) {
        self.click_with(PointerButton::Primary, position);
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.click_at(self.rect(label).center());
    }

    /// Clicks each in turn, as through a menu.
    #[track_caller]
    pub fn choose(&mut self, labels: &[&str]) {
        for label in labels {
            self.click(label);
        }
    }

    /// Presses a button and moves, without letting go.
    pub fn pull_with(&mut self, button: PointerButton, from: Pos2, to: Pos2) {
        self.point_at(from);
        self.button(button, true);
        (1..=4).for_each(|step| self.point_at(from.lerp(to, step as f32 / 4.0)));
        self.settle();
    }

    pub fn pull(&mut self, from: Pos2, to: Pos2) {
        self.pull_with(PointerButton::Primary, from, to);
    }

    pub fn let_go(&mut self) {
        self.button(PointerButton::Primary, false);
        self.settle();
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.pull(from, to);
        self.let_go();
    }

    pub fn press(&mut self, key: Key) {
        self.press_with(Modifiers::NONE, key);
    }

    pub fn press_with(&mut self, modifiers: Modifiers, key: Key) {
        self.window.key_press_modifiers(modifiers, key);
        self.settle();
    }

    pub fn undo(&mut self) {
        self.press_with(CTRL, Key::Z);
    }

    /// Types a letter on each frame.
    pub fn write(&mut self, text: &str) {
        text.chars().for_each(|letter| self.window.event(Event::Text(letter.into())));
        self.settle();
    }

    /// Replaces what a field holds, and presses Enter.
    #[track_caller]
    pub fn fill(&mut self, label: &str, text: &str) {
        self.click(label);
        self.press_with(CTRL, Key::A);
        self.write(text);
        self.press(Key::Enter);
    }

    /// Drops a file of the sandbox on the window.
    pub fn drop_file(&mut self, name: &str) {
        self.window.input_mut().dropped_files.push(Arc::new(Dropped(self.sandbox.path(name))));
        self.settle();
        let path = self.sandbox.path(name).to_string_lossy().into_owned();
        if self.host().asset_kind(&path) == Some(maquette_model::asset::MODEL) {
            self.wait_until(|designer| designer.host().look_of(&path).is_some());
        }
    }

    pub fn save(&mut self) {
        self.press_with(CTRL, Key::S);
        self.wait_until(|designer| !designer.host().is_saving());
    }

    #[track_caller]
    pub fn id(&self, name: &str) -> Id {
        let found = self.host().document().world().descendants(None).find(|one| one.name() == name).map(|one| one.id);
        found.unwrap_or_else(|| panic!("no {name} in {:?}", self.names()))
    }

    /// In tree order.
    pub fn names(&self) -> Vec<String> {
        self.host().document().world().descendants(None).map(|record| record.name().into()).collect()
    }

    pub fn selected(&self) -> Vec<String> {
        let document = self.host().document();
        document.selection().iter().map(|&id| document.world().record(id).unwrap().name().into()).collect()
    }

    /// In world space.
    #[track_caller]
    pub fn value(&self, name: &str, property: &str) -> Option<Value> {
        self.host().get(self.id(name), property, Space::World).unwrap()
    }

    #[track_caller]
    pub fn position(&self, name: &str) -> [f64; 3] {
        self.value(name, "position").unwrap().to::<DVec3>().unwrap().into()
    }

    pub fn can_undo(&self) -> bool {
        self.host().document().next_undo().is_some()
    }

    /// The scene's file as it is on disk.
    pub fn saved(&self) -> String {
        String::from_utf8(self.sandbox.read(LEVEL)).unwrap()
    }

    /// Changes the scene's file, as a pull or another editor would.
    pub fn change_on_disk(&self, from: &str, to: &str) {
        let changed = self.sandbox.write("incoming", self.saved().replace(from, to));
        std::fs::rename(changed, self.sandbox.path(LEVEL)).unwrap();
    }
}
