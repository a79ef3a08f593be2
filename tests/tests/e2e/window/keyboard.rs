//! The window with no mouse.

use egui::{Event, Key, Modifiers, Pos2, Shape};
use egui_kittest::kittest::Queryable;

use super::designer::{CTRL, Designer};

fn press(modifiers: Modifiers, key: Key) -> Event {
    Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }
}

impl Designer {
    /// Presses a key until the control with this name has the keyboard.
    #[track_caller]
    fn walk_to(&mut self, key: Key, name: &str) {
        let mut passed = Vec::new();
        while self.focused().as_deref() != Some(name) {
            assert!(passed.len() < 60, "{key:?} never reached {name:?}, only {passed:?}");
            self.window.key_press(key);
            self.window.step();
            passed.push(self.focused());
        }
    }

    /// As a slow window would get them. The harness leaves out the hook that paces them.
    fn in_one_frame(&mut self, events: impl IntoIterator<Item = Event>) {
        self.window.input_mut().events.extend(events);
        let mut quiet = 0;
        while quiet < 5 {
            let (mut input, ctx) = (self.window.input().clone(), self.window.ctx.clone());
            eframe::App::raw_input_hook(self.window.state_mut(), &ctx, &mut input);
            quiet = if input.events.is_empty() { quiet + 1 } else { 0 };
            self.window.input_mut().events = input.events;
            self.window.step();
        }
    }

    /// Presses and releases each of some keys, such as `Alt+M Space`, all within one slow frame.
    pub fn tap(&mut self, keys: &str) {
        let events = keys.split_whitespace().flat_map(|chord| {
            let held = |name| chord.contains(name);
            let modifiers =
                Modifiers { alt: held("Alt+"), shift: held("Shift+"), command: held("Ctrl+"), ..Modifiers::NONE };
            let key = Key::from_name(chord.rsplit('+').next().unwrap()).unwrap();
            let release = Event::Key { key, physical_key: None, pressed: false, repeat: false, modifiers };
            [
                Event::ModifiersChanged(modifiers),
                press(modifiers, key),
                release,
                Event::ModifiersChanged(Modifiers::NONE),
            ]
        });
        self.in_one_frame(events);
    }

    /// Takes the keys' pointer to within two points of a place.
    pub fn steer_to(&mut self, place: Pos2) {
        let way = (place - self.window.ctx.pointer_latest_pos().unwrap()) / 4.0;
        let arrows = |steps: f32, keys: [&str; 2]| keys[usize::from(steps > 0.0)].repeat(steps.abs().round() as usize);
        let (across, down) = (arrows(way.x, ["Left ", "Right "]), arrows(way.y, ["Up ", "Down "]));
        self.tap(&format!("Comma Comma {across} {down} Period Period"));
    }

    fn next_panel(&mut self) {
        self.press_with(CTRL, Key::F6);
    }

    /// Whether an outline is drawn round this control.
    fn rings(&self, name: &str) -> bool {
        let rect = self.rect(name);
        let is_ring = |shape: &Shape| matches!(shape, Shape::Rect(one) if one.rect == rect && one.stroke.width >= 2.0);
        self.window.output().shapes.iter().any(|clipped| is_ring(&clipped.shape))
    }
}

#[test]
fn the_keys_go_from_panel_to_panel_wherever_the_pointer_rests() {
    let mut designer = Designer::with_cubes(&["Crate", "Barrel"]);
    designer.point_at(designer.rect("3D view").center());
    designer.press_with(CTRL | Modifiers::SHIFT, Key::F6);
    [Key::ArrowDown; 2].into_iter().for_each(|key| designer.press(key));
    assert_eq!(designer.selected(), ["Barrel"]);

    designer.next_panel();
    designer.press(Key::ArrowRight);
    let nudged = designer.position("Barrel");
    assert_ne!(nudged, [3.0, 0.0, 0.0]);

    (0..2).for_each(|_| designer.next_panel());
    designer.walk_to(Key::Tab, "Position Y");
    designer.write("2");
    designer.press(Key::Enter);
    assert_eq!(designer.position("Barrel"), [nudged[0], 2.0, nudged[2]]);
    designer.press(Key::Tab);
    assert_eq!(designer.focused().unwrap(), "Position Z");

    designer.press_with(CTRL, Key::PageDown);
    designer.press(Key::ArrowUp);
    designer.walk_to(Key::ArrowUp, "Step 0: Start");
    assert!(designer.rings("Step 0: Start"));
    designer.press(Key::Enter);
    assert_eq!(designer.position("Barrel"), [3.0, 0.0, 0.0]);
}

#[test]
fn the_menus_are_walked_with_the_arrows_and_close_once_enter_has_chosen() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    designer.press_with(Modifiers::ALT, Key::F);
    assert!(designer.focused().unwrap() == "New" && designer.rings("New"));
    (0..2).for_each(|_| designer.press(Key::ArrowRight));
    designer.walk_to(Key::ArrowDown, "Lights");
    designer.press(Key::ArrowRight);
    assert_eq!(designer.focused().unwrap(), "Point light");
    designer.press(Key::ArrowLeft);
    assert!(designer.focused().unwrap() == "Lights" && !designer.sees("Point light"));
    designer.press(Key::Enter);
    designer.walk_to(Key::ArrowDown, "Sun");
    designer.press(Key::Enter);
    assert_eq!(designer.selected(), ["Sun"]);
    assert!(designer.focused().is_none() && !designer.sees("Point light") && !designer.sees("Lights"));
}

#[test]
fn a_plugins_tiles_scroll_under_the_arrows_and_answer_to_enter_and_to_the_menu_key() {
    let mut designer = Designer::with_cubes(&[]);
    (0..40).for_each(|number| drop(designer.sandbox.write(format!("slab{number:02}.obj"), super::designer::SLAB)));
    designer.choose(&["work", "Read the folder again"]);
    designer.press(Key::Tab);
    designer.walk_to(Key::Tab, "level");
    designer.press(Key::ArrowRight);
    assert_eq!(designer.focused().unwrap(), "slab00");
    (0..10).for_each(|_| designer.press(Key::ArrowDown));
    let last = designer.focused().unwrap();
    assert!(last.as_str() > "slab30" && designer.rect(&last).bottom() < 720.0, "{last}");
    designer.press(Key::Enter);
    designer.wait_until(|designer| designer.names().len() == 1);

    designer.press_with(Modifiers::ALT, Key::Enter);
    assert_eq!(designer.focused().unwrap(), "Place");
    designer.press(Key::Escape);
    assert_eq!(designer.focused(), Some(last));
}

#[test]
fn tab_stops_once_in_a_list_and_comes_round_to_where_it_began() {
    let mut designer = Designer::with_cubes(&["Crate", "Barrel", "Chest"]);
    designer.click("Barrel");
    designer.press(Key::Tab);
    let mut met = vec![designer.focused().unwrap()];
    while met.len() < 200 && !met.ends_with(&["File".into()]) {
        designer.window.key_press(Key::Tab);
        designer.window.step();
        met.push(designer.focused().unwrap_or_else(|| panic!("a stop with no name follows {met:?}")));
    }
    let count = |name: &str| met.iter().filter(|one| *one == name).count();
    assert_eq!(["Crate", "Barrel", "Chest", "File"].map(count), [0, 1, 0, 1], "{met:?}");
    designer.walk_to(Key::Tab, "Help");
    designer.press_with(Modifiers::SHIFT, Key::Tab);
    assert_eq!(designer.focused().unwrap(), "Window");
}

#[test]
fn keys_that_come_faster_than_frames_wait_for_the_menu_and_nudge_nothing() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    designer.click("Crate");
    designer.point_at(designer.rect("3D view").center());
    designer.in_one_frame([press(Modifiers::ALT, Key::F), press(Modifiers::NONE, Key::ArrowDown)]);
    assert!(designer.focused().unwrap() == "Open…" && !designer.can_undo());
}

#[test]
fn what_is_typed_in_the_same_frame_as_the_palettes_shortcut_goes_into_the_palette() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    designer.click("Crate");
    let letter = [press(Modifiers::NONE, Key::H), Event::Text("h".into())];
    designer.in_one_frame([press(CTRL, Key::P)].into_iter().chain(letter));
    assert!(designer.focused().unwrap() == "Find a command" && !designer.can_undo());
    assert_eq!(designer.window.get_by_label("Find a command").value().unwrap(), "h");
}

#[test]
fn keys_alone_pick_an_object_link_it_to_another_and_draw_a_shape() {
    let mut designer = Designer::with_cubes(&["Lever", "Gate"]);
    designer.tap("Alt+M");
    assert_eq!(designer.window.ctx.pointer_latest_pos(), Some(designer.rect("3D view").center()));
    designer.steer_to(designer.at([0.0; 3]));
    designer.tap("Space Right Left");
    assert!(designer.selected() == ["Lever"] && !designer.can_undo());

    designer.tap("Shift+L J");
    designer.steer_to(designer.at([3.0, 0.0, 0.0]));
    designer.tap("J Enter Escape");
    let has = |designer: &Designer, kind: &str| {
        designer.host().document().world().descendants(None).any(|one| one.type_id.as_str() == kind)
    };
    assert!(has(&designer, "logic.door"));

    designer.tap("B");
    designer.steer_to(designer.at([-1.0, 0.0, 1.0]));
    designer.in_one_frame([Key::Space, Key::Space].map(|key| press(Modifiers::NONE, key)));
    designer.steer_to(designer.at([1.0, 0.0, 2.0]));
    designer.tap("Space Up Up Up Space");
    let size: maquette_model::glam::DVec3 = designer.value("Box", "size").unwrap().to().unwrap();
    assert!((size.x, size.z) == (2.0, 1.0) && designer.host().document().gesture().is_none(), "{size}");
}

#[test]
fn the_keys_pointer_has_a_right_button_and_gives_way_to_typing_to_esc_and_to_the_mouse() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    designer.tap("Ctrl+A Alt+M N Space");
    assert!(designer.sees("Create here") && designer.sees("Space: right button"));
    designer.tap("Escape N N");
    designer.steer_to(designer.rect("Name").center());
    designer.in_one_frame([press(Modifiers::NONE, Key::Space), Event::Text(" ".into())]);
    designer.tap("Space End");
    designer.in_one_frame([press(Modifiers::NONE, Key::Space), Event::Text(" 2".into())]);
    designer.tap("Enter");
    assert_eq!(designer.names(), ["Crate 2"]);

    designer.tap("Escape");
    assert!(!designer.sees("Space: left button"));
    designer.tap("Alt+M J");
    assert!(designer.sees("J: let go") && designer.window.ctx.input(|input| input.pointer.primary_down()));
    designer.in_one_frame([Event::PointerMoved(designer.rect("3D view").center())]);
    assert!(!designer.sees("Space: left button") && !designer.window.ctx.input(|input| input.pointer.any_down()));
}

#[test]
fn commands_move_the_panel_that_has_the_keys_from_pane_to_pane_and_float_it() {
    let mut designer = Designer::with_cubes(&["Crate"]);
    let tab = |designer: &Designer| designer.rect("History tab").center();
    let run = |designer: &mut Designer, label: &str| {
        designer.press_with(CTRL, Key::P);
        designer.write(label);
        designer.press(Key::Enter);
    };
    run(&mut designer, "History");
    run(&mut designer, "Move the panel down");
    assert!(tab(&designer).y > 300.0 && tab(&designer).x > designer.rect("3D view").right());
    run(&mut designer, "Move the panel left");
    assert_eq!(tab(&designer).y, designer.rect("Console tab").center().y);
    run(&mut designer, "Float the panel");
    assert!(designer.rect("3D view").contains(tab(&designer)));
    run(&mut designer, "Move the panel left");
    let docked = tab(&designer);
    assert!(docked.x < designer.rect("3D view").left() && designer.sees("Each edit will be listed"));
    assert_eq!(tab(&Designer::launch(designer.crash(), Some(super::designer::LEVEL), &[])).y, docked.y);
}
