//! Every control has a name and can be reached by keys, and every button with no words has a tooltip.

use std::collections::BTreeSet;

use egui::accesskit::{Action, Role};
use egui::{Key, Order, PointerButton, Pos2, Rect, Shape};
use egui_kittest::kittest::{NodeT, Queryable, by};
use maquette_model::Value;

use super::designer::{CTRL, Designer, LEVEL};

struct Control {
    name: String,
    role: Role,
    rect: Rect,
    opens_menu: bool,
    takes_focus: bool,
}

/// Walks the window, and notes what is amiss.
struct Inspector {
    designer: Designer,
    faults: BTreeSet<String>,
    hovered: BTreeSet<String>,
    opened: BTreeSet<String>,
    /// How many of those were passed over.
    usual: usize,
}

fn has_words(text: &str) -> bool {
    text.chars().any(char::is_alphanumeric)
}

impl Inspector {
    fn new(designer: Designer) -> Self {
        designer.window.ctx.all_styles_mut(|style| {
            (style.interaction.tooltip_delay, style.interaction.show_tooltips_only_when_still) = (0.0, false);
        });
        Self { designer, faults: BTreeSet::new(), hovered: BTreeSet::new(), opened: BTreeSet::new(), usual: 0 }
    }

    /// In a window that is tall enough to show long panels whole.
    fn tall(mut designer: Designer) -> Self {
        designer.window.set_size(egui::vec2(1600.0, 1400.0));
        designer.settle();
        Self::new(designer)
    }

    fn controls(&self) -> Vec<Control> {
        let nodes = self.designer.window.query_all(by()).filter_map(|shown| {
            let node = shown.accesskit_node();
            let (data, role) = (node.data(), node.role());
            let takes_focus = data.supports_action(Action::Focus);
            let is_control = takes_focus || data.supports_action(Action::Click);
            (is_control && !node.is_disabled() && ![Role::Label, Role::ScrollBar, Role::Window].contains(&role)).then(
                || Control {
                    name: node.label().unwrap_or_default(),
                    role,
                    rect: shown.rect(),
                    opens_menu: data.has_popup().is_some() || [Role::ComboBox, Role::ColorWell].contains(&role),
                    takes_focus,
                },
            )
        });
        nodes.collect()
    }

    /// Whether the pointer would reach a control in its middle, with no menu in the way.
    fn is_in_reach(&self, rect: Rect) -> bool {
        let (ctx, middle) = (&self.designer.window.ctx, rect.center());
        let top = ctx.layer_id_at(middle).unwrap_or(egui::LayerId::background());
        if egui::Popup::is_any_open(ctx) && top.order != Order::Foreground {
            return false;
        }
        let is_it = |widget: &egui::WidgetRect| widget.rect == rect && widget.interact_rect.contains(middle);
        ctx.viewport(|viewport| viewport.prev_pass.widgets.get_layer(top).any(is_it))
    }

    fn shows_a_tooltip(&mut self, at: Pos2) -> bool {
        // The last tooltip must have gone first.
        self.designer.point_at(Pos2::ZERO);
        self.designer.point_at(at);
        (0..4).any(|_| {
            self.designer.window.step();
            self.designer.window.ctx.viewport(|viewport| {
                let mut layers = viewport.prev_pass.widgets.layers();
                layers.any(|(layer, held)| layer.order == Order::Tooltip && !held.is_empty())
            })
        })
    }

    /// Checks what is in sight.
    fn look(&mut self, place: &str) {
        let words: Vec<Rect> = (self.designer.window.output().shapes.iter())
            .flat_map(|clipped| match &clipped.shape {
                Shape::Vec(shapes) => shapes.as_slice(),
                shape => std::slice::from_ref(shape),
            })
            .filter_map(|shape| match shape {
                Shape::Text(text) if has_words(text.galley.text()) => Some(text.visual_bounding_rect()),
                _ => None,
            })
            .collect();
        let controls = self.controls();
        // A list that a search field walks needs no focus of its own.
        let is_searching = self.designer.window.ctx.text_edit_focused();
        for (index, Control { name, role, rect, takes_focus, .. }) in controls.iter().enumerate() {
            if !has_words(name) {
                let before = controls[..index].iter().rfind(|other| has_words(&other.name)).map(|other| &other.name);
                if self.hovered.insert(format!("{role:?} {name} {before:?}")) {
                    self.faults.insert(format!("{place}: a {role:?} {name:?} after {before:?} at {rect} has no name"));
                }
            } else if !takes_focus && *role != Role::Unknown && !is_searching && self.hovered.insert(format!("{name}!"))
            {
                self.faults.insert(format!("{place}: keys cannot reach {name:?}"));
            }
            let is_icon = *role == Role::Button && !words.iter().any(|word| word.intersects(rect.shrink(2.0)));
            let is_icon = is_icon && self.is_in_reach(*rect);
            if is_icon && self.hovered.insert(self.sort_of(name)) && !self.shows_a_tooltip(rect.center()) {
                self.faults.insert(format!("{place}: {name:?} has no words and no tooltip"));
            }
        }
    }

    /// The same, and inside each menu that has not been opened yet.
    fn explore(&mut self, place: &str) {
        self.look(place);
        let depth = place.matches(" > ").count();
        for control in self.controls().into_iter().filter(|one| one.opens_menu) {
            let key = format!("{:?} {}", control.role, if control.role == Role::Button { &control.name } else { "" });
            let layer = self.designer.window.ctx.layer_id_at(control.rect.center());
            let is_in_a_menu = layer.is_some_and(|layer| layer.order == Order::Foreground);
            if is_in_a_menu == (depth > 0) && self.is_in_reach(control.rect) && self.opened.insert(key) {
                self.toggle(&control, 3);
                self.explore(&format!("{place} > {}", control.name));
                self.toggle(&control, 1);
            }
        }
    }

    fn toggle(&mut self, menu: &Control, frames: usize) {
        let window = &mut self.designer.window;
        let is_it = |node: &egui_kittest::Node<'_>| node.accesskit_node().has_bounds() && node.rect() == menu.rect;
        window.query_all(by().role(menu.role)).filter(is_it).for_each(|node| node.click_accesskit());
        window.run_steps(frames);
    }

    /// Leaves what every window shows to the one test that does not call this.
    fn past_the_usual(mut self) -> Self {
        for Control { name, role, .. } in self.controls() {
            self.opened.insert(format!("{role:?} {name}"));
            self.hovered.insert(self.sort_of(&name));
        }
        self.usual = self.hovered.len() + self.opened.len();
        self
    }

    /// The buttons of each row of a list are alike.
    fn sort_of(&self, name: &str) -> String {
        self.designer.names().iter().fold(name.to_owned(), |sort, object| sort.replace(object, ""))
    }

    fn run(&mut self, command: &str) {
        self.designer.host().run_command(command, None).unwrap();
        self.designer.window.run_steps(2);
    }

    fn commands(&self, prefix: &str) -> Vec<String> {
        let ids = self.designer.host().commands().into_iter().map(|command| command.id.to_string());
        ids.filter(|id| id.starts_with(prefix)).collect()
    }

    #[track_caller]
    fn finds_nothing_amiss(&self, least_seen: usize) {
        assert!(self.faults.is_empty(), "{:#?}", self.faults);
        let seen = self.hovered.len() + self.opened.len() - self.usual;
        assert!(seen >= least_seen, "it met only {seen} icons and menus");
    }
}

#[test]
fn the_controls_of_every_type_and_component_are_named() {
    let mut inspector = Inspector::tall(Designer::with_cubes(&["Crate"])).past_the_usual();
    for kind in inspector.designer.host().types() {
        let id = inspector.designer.host().create(&kind.id, None, &[]).unwrap();
        inspector.designer.host().select(&[id]);
        // A tile map brings its own panel to the front.
        inspector.designer.window.step();
        inspector.run("window.properties");
        inspector.explore(&kind.id);
        inspector.designer.host().run_command("edit.undo", None).unwrap();
    }
    let (host, object) = (inspector.designer.host(), inspector.designer.id("Crate"));
    host.select(&[object]);
    for command in inspector.commands("component.add.") {
        host.run_command(&command, None).unwrap();
    }
    for kind in maquette_model::Kind::ALL {
        let nested = Value::map([("list", Value::list([kind.blank()]))]);
        host.set(&[object], &format!("own_{}", kind.name()), Some(nested), maquette_model::Space::Local).unwrap();
    }
    inspector.run("window.properties");
    inspector.explore("Components");
    inspector.finds_nothing_amiss(20);
}

#[test]
fn the_controls_of_every_panel_tool_and_menu_are_named() {
    let mut inspector = Inspector::tall(Designer::with_cubes(&["Crate"]));
    inspector.designer.click("Crate");
    for command in [inspector.commands("window."), inspector.commands("tool.")].concat() {
        inspector.run(&command);
        inspector.explore(&command);
    }
    ["tool.none", "window.reset_layout"].into_iter().for_each(|command| inspector.run(command));
    for owner in ["Crate", "3D view", "Scene tab", "level.mq.json tab", "cube"] {
        let Some(rect) = inspector.designer.controls(owner).pop() else { continue };
        inspector.designer.click_with(PointerButton::Secondary, rect.center());
        inspector.look(&format!("The menu of {owner}"));
        inspector.designer.press(Key::Escape);
    }
    inspector.finds_nothing_amiss(100);
}

#[test]
fn the_controls_of_a_2d_project_are_named() {
    let mut inspector = Inspector::tall(Designer::with_cubes(&[])).past_the_usual();
    inspector.designer.choose(&["Help", "Welcome screen"]);
    inspector.look("Welcome");
    inspector.designer.click("New 2D project…");
    inspector.explore("New project");
    inspector.designer.click("Create");
    for page in ["Terrains", "Collision", "Animation", "Tile", "Tileset", "Pick"] {
        inspector.designer.click(page);
        inspector.explore(page);
    }
    inspector.finds_nothing_amiss(15);
}

#[test]
fn the_controls_of_every_dialog_are_named() {
    let mut inspector = Inspector::new(Designer::with_cubes(&["Crate"])).past_the_usual();
    inspector.designer.click("Crate");
    inspector.designer.press_with(CTRL, Key::D);
    inspector.designer.save();
    inspector.designer.press_with(CTRL, Key::D);
    inspector.look("The window");
    let dialogs = "file.open file.save_as file.open_project file.backups file.recover file.close help.palette \
                   help.shortcuts help.rebind";
    for command in dialogs.split_whitespace() {
        inspector.run(command);
        inspector.designer.settle();
        inspector.hovered.remove("Close window");
        inspector.look(command);
        inspector.designer.press(Key::Escape);
    }
    inspector.designer.press_with(CTRL | egui::Modifiers::SHIFT, Key::G);
    inspector.look("Make prefab");
    inspector.designer.press(Key::Escape);
    inspector.designer.press_with(CTRL, Key::Comma);
    for page in ["Appearance", "Show and hide", "core.gizmos"] {
        inspector.designer.click(page);
        inspector.look(page);
    }
    inspector.finds_nothing_amiss(10);
}

#[test]
fn the_controls_of_the_questions_about_trust_files_and_exports_are_named() {
    let sandbox = Designer::with_cubes(&["Crate"]).crash();
    let target = "[export.game]\nformat = \"glb\"\nfolder = \"out\"\n";
    sandbox.write("maquette.toml", format!("{target}[game]\ncommand = [\"true\"]\n"));
    sandbox.write(format!("plugins/unbuilt{}", std::env::consts::DLL_SUFFIX), "");
    let mut inspector = Inspector::new(Designer::launch(sandbox, Some(LEVEL), &[]));
    let meet = |inspector: &mut Inspector, words: &str, answer: &str| {
        inspector.designer.wait_until(|designer| designer.sees(words));
        inspector.look(words);
        inspector.designer.click(answer);
    };
    meet(&mut inspector, "has plugins of its own", "Not now");
    inspector.designer.press(Key::F10);
    meet(&mut inspector, "starts its game with this command", "Not now");
    inspector.designer.choose(&["File", "Export targets…", "Add a target"]);
    meet(&mut inspector, "Lua tables", "Add a target");
    meet(&mut inspector, "Each writes", "Settings…");
    meet(&mut inspector, "Export target: game", "Scenes");
    meet(&mut inspector, "Export target: game", "Scenes");
    inspector.designer.choose(&["Cancel", "Close"]);
    inspector.designer.change_on_disk("Crate", "Chest");
    meet(&mut inspector, "has changed on disk", "Reload");
    std::fs::remove_file(inspector.designer.sandbox.path(LEVEL)).unwrap();
    inspector.designer.sandbox.write(format!("{LEVEL}/in the way"), "");
    inspector.designer.press_with(CTRL, Key::S);
    meet(&mut inspector, "The scene was not saved", "OK");
    inspector.finds_nothing_amiss(0);
}
