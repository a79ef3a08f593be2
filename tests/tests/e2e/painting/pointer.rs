//! Tiled's habits, with the mouse and keys in the window.

use egui::{Key, Modifiers, PointerButton, Pos2};
use maquette_model::Id;
use maquette_model::glam::{DVec2, IVec2};
use maquette_tests::Sandbox;
use maquette_tiles::{Cell, Source, schema};
use serde_json::{Value as Json, json};

use super::sheet::{self, Sheet, every_grid};
use crate::window::designer::{CTRL, Designer};

pub const PALETTE: &str = "Tiles of the tileset";

/// A designer with a map of 12 by 8 cells, whose layer is selected.
pub struct Painter {
    pub designer: Designer,
    pub layer: Id,
    pub tileset: Id,
}

impl Painter {
    pub fn new(mut grid: Json) -> Self {
        let mut designer = Designer::with_cubes(&[]);
        grid["size"] = json!([12, 8]);
        let Sheet { layer, tileset, map, .. } = Sheet::new(designer.host(), &designer.sandbox, &json!({}));
        for (name, value) in grid.as_object().unwrap() {
            let value = serde_json::from_value::<[f64; 2]>(value.clone()).map(|pair| DVec2::from(pair).into());
            let value = value.unwrap_or_else(|_| grid[name].as_str().unwrap().into());
            designer.host().set(&[map], name, Some(value), maquette_model::Space::Local).unwrap();
        }
        designer.settle();
        designer.press_with(Modifiers::SHIFT, Key::F);
        Self { designer, layer, tileset }
    }

    /// Where a cell is in the window.
    pub fn cell(&self, at: [i32; 2]) -> Pos2 {
        let grid = self.designer.host().document().world().grid_of(self.layer);
        self.designer.at(grid.to_metres(grid.centre(IVec2::from(at))))
    }

    /// Where a place in the sheet is in the window, counted in tiles.
    pub fn in_sheet(&self, [column, row]: [f32; 2]) -> Pos2 {
        let rect = self.designer.rect(PALETTE).shrink(4.0);
        rect.min + egui::vec2(column, row) * rect.width() / 16.0
    }

    /// Picks tiles of the top row.
    pub fn pick(&mut self, first: u8, last: u8) {
        let [from, to] = [first, last].map(|column| self.in_sheet([f32::from(column) + 0.5, 0.5]));
        self.designer.drag(from, to);
    }

    pub fn click(&mut self, at: [i32; 2]) {
        self.designer.click_at(self.cell(at));
    }

    pub fn drag(&mut self, from: [i32; 2], to: [i32; 2]) {
        self.designer.drag(self.cell(from), self.cell(to));
    }

    fn right_drag(&mut self, from: [i32; 2], to: [i32; 2]) {
        self.designer.pull_with(PointerButton::Secondary, self.cell(from), self.cell(to));
        self.designer.button(PointerButton::Secondary, false);
        self.designer.settle();
    }

    pub fn picture(&self, size: [i32; 2]) -> String {
        sheet::picture(self.designer.host(), self.layer, size)
    }
}

#[test]
fn a_fast_stroke_has_no_gaps_and_is_one_step_which_esc_cancels() {
    let mut painter = Painter::new(json!({}));
    painter.pick(3, 3);
    painter.drag([0, 0], [11, 0]);
    assert_eq!(painter.picture([12, 1]), "333333333333");
    assert!(painter.designer.host().active_tool().is_some());
    painter.designer.pull(painter.cell([0, 1]), painter.cell([5, 1]));
    assert_eq!(painter.picture([7, 2]), "3333333 333333.");
    painter.designer.press(Key::Escape);
    painter.designer.point_at(painter.cell([6, 1]));
    painter.designer.let_go();
    assert_eq!(painter.picture([7, 2]), "3333333 .......");
    assert!(painter.designer.host().active_tool().is_some());
    painter.designer.undo();
    assert_eq!(painter.picture([12, 1]), "............");
    painter.designer.press(Key::Escape);
    assert_eq!(painter.designer.host().active_tool(), None);
}

#[test]
fn a_click_paints_the_cell_under_it_on_every_orientation() {
    for grid in every_grid().into_iter().skip(1).step_by(3) {
        let mut painter = Painter::new(grid);
        painter.pick(1, 1);
        [[2, 1], [3, 2]].into_iter().for_each(|at| painter.click(at));
        assert_eq!(painter.picture([5, 4]), "..... ..1.. ...1. .....");
    }
}

#[test]
fn the_keys_choose_rectangle_fill_erase_and_lines() {
    let mut painter = Painter::new(json!({}));
    painter.pick(1, 1);
    painter.designer.press(Key::P);
    painter.drag([1, 0], [2, 7]);
    painter.pick(2, 2);
    painter.designer.press(Key::F);
    painter.click([0, 0]);
    painter.designer.press(Key::E);
    painter.click([1, 0]);
    painter.right_drag([0, 2], [1, 3]);
    painter.designer.press(Key::L);
    painter.drag([3, 0], [6, 3]);
    painter.designer.press(Key::B);
    painter.designer.hold(Modifiers::SHIFT);
    [[7, 0], [9, 0], [9, 2]].into_iter().for_each(|at| painter.click(at));
    assert_eq!(painter.picture([10, 4]), "2.12...222 211.2....2 ..1..2...2 ..1...2...");
}

#[test]
fn the_right_button_picks_up_a_stamp_which_flips_and_turns() {
    let mut painter = Painter::new(json!({}));
    painter.pick(1, 3);
    painter.click([1, 0]);
    painter.pick(9, 9);
    let before = painter.cell([0, 0]);
    painter.right_drag([2, 0], [0, 0]);
    assert_eq!(painter.cell([0, 0]), before, "the camera stays");
    painter.designer.press(Key::X);
    painter.click([1, 1]);
    painter.designer.press(Key::Z);
    painter.click([4, 1]);
    painter.designer.press(Key::Y);
    painter.click([5, 1]);
    assert_eq!(painter.picture([6, 3]), "123.31 321.22 ....13");
    assert_eq!(sheet::cells(painter.designer.host(), painter.layer)[&[0, 1]].flags(), Cell::FLIP_X);
}

#[test]
fn selected_cells_confine_painting_and_can_be_moved_cut_and_pasted() {
    let mut painter = Painter::new(json!({}));
    painter.pick(1, 2);
    painter.designer.press(Key::R);
    painter.drag([0, 0], [2, 0]);
    painter.designer.press(Key::F);
    painter.click([0, 0]);
    assert_eq!(painter.picture([5, 2]), "121.. .....");
    painter.designer.press(Key::R);
    painter.drag([0, 0], [1, 1]);
    assert_eq!(painter.picture([5, 2]), "..... .121.");
    painter.designer.press_with(CTRL, Key::X);
    assert_eq!(painter.picture([5, 2]), "..... .....");
    painter.designer.press_with(CTRL, Key::V);
    painter.click([3, 0]);
    assert_eq!(painter.picture([5, 2]), "..121 .....");
    painter.designer.press(Key::W);
    painter.click([3, 0]);
    painter.designer.press(Key::Delete);
    assert_eq!(painter.picture([5, 1]), "..1.1");
    painter.designer.press(Key::Delete);
    assert!(painter.designer.names().contains(&"Ground".into()));
}

#[test]
fn the_keys_keep_their_other_meanings_away_from_a_tile_layer() {
    let mut painter = Painter::new(json!({}));
    let tool = |painter: &Painter| painter.designer.host().active_tool().unwrap_or_default();
    painter.designer.press(Key::E);
    assert_eq!(tool(&painter), "painting");
    painter.designer.press(Key::Escape);
    let cube = painter.designer.host().create("core.mesh", None, &[]).unwrap();
    painter.designer.host().select(&[cube]);
    painter.designer.press(Key::E);
    assert_eq!(tool(&painter), "");
    painter.designer.press(Key::B);
    assert_eq!(tool(&painter), "blockout.draw");

    let mut designer = Designer::launch(Sandbox::default(), None, &[]);
    designer.press(Key::B);
    assert_eq!(designer.host().active_tool().unwrap(), "blockout.draw");
    assert!(!designer.window.state().open_tabs().contains(&"painting.tiles".into()));
}

#[test]
fn a_locked_layer_is_left_alone_and_an_object_layer_takes_sprites() {
    let mut painter = Painter::new(json!({}));
    painter.pick(1, 1);
    painter.designer.click("Lock layer Ground");
    painter.click([0, 0]);
    assert_eq!(painter.picture([1, 1]), ".");
    painter.designer.choose(&["Add a layer", "Object layer"]);
    [[2, 3], [5, 3]].into_iter().for_each(|at| painter.click(at));
    assert_eq!(
        [painter.designer.position("Sprite"), painter.designer.position("Sprite 2")],
        [[2.0, -4.0, 0.0], [5.0, -4.0, 0.0]]
    );
    painter.designer.press(Key::E);
    painter.click([2, 3]);
    assert_eq!(painter.designer.host().document().world().all(schema::SPRITE), [painter.designer.id("Sprite 2")]);
}

#[test]
fn keys_alone_pick_tiles_from_the_palette_and_paint_with_them() {
    let mut painter = Painter::new(json!({}));
    painter.designer.tap("Ctrl+F6 Ctrl+F6 Alt+M");
    assert!(painter.designer.rect(PALETTE).contains(painter.designer.window.ctx.pointer_latest_pos().unwrap()));
    painter.designer.steer_to(painter.in_sheet([3.5, 0.5]));
    painter.designer.tap("Space");
    painter.designer.steer_to(painter.cell([1, 0]));
    painter.designer.tap("J");
    painter.designer.steer_to(painter.cell([4, 0]));
    painter.designer.tap("J");
    assert_eq!(painter.picture([6, 2]), ".3333. ......");
    painter.designer.steer_to(painter.cell([0, 1]));
    painter.designer.tap("J Right Right Escape Right Right");
    assert_eq!(painter.picture([6, 2]), ".3333. ......");
    painter.designer.tap("Space");
    assert_eq!(painter.picture([12, 2]).matches('3').count(), 5);
}
