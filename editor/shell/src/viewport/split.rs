//! The eight ways to divide a 2×2 grid into viewports, and the splitters between them.

use egui::emath::GuiRounding;
use egui::{CursorIcon, Rect, Sense, Ui, WidgetInfo, WidgetType, pos2, vec2};
use serde::{Deserialize, Serialize};

use crate::theme;

/// The most viewports that there can be.
pub const PANES: usize = 4;
/// Points between viewports.
const GAP: f32 = 2.0;
/// The least share of the width or height that a splitter leaves on either side.
const LEAST: f32 = 0.1;

/// Those of three are named for the side that has the large viewport.
#[derive(Clone, Copy, PartialEq, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Split {
    #[default]
    Single,
    Columns,
    Rows,
    Left,
    Right,
    Top,
    Bottom,
    Four,
}

impl Split {
    /// Each with its id and label.
    pub const ALL: [(Self, &str, &str); 8] = [
        (Self::Single, "single", "One viewport"),
        (Self::Columns, "columns", "Two viewports, side by side"),
        (Self::Rows, "rows", "Two viewports, stacked"),
        (Self::Left, "left", "Three viewports, large on the left"),
        (Self::Right, "right", "Three viewports, large on the right"),
        (Self::Top, "top", "Three viewports, large on top"),
        (Self::Bottom, "bottom", "Three viewports, large at the bottom"),
        (Self::Four, "four", "Four viewports"),
    ];

    /// Which viewport has each cell, row by row.
    fn cells(self) -> [[usize; 2]; 2] {
        match self {
            Self::Single => [[0, 0], [0, 0]],
            Self::Columns => [[0, 1], [0, 1]],
            Self::Rows => [[0, 0], [1, 1]],
            Self::Left => [[0, 1], [0, 2]],
            Self::Right => [[1, 0], [2, 0]],
            Self::Top => [[0, 0], [1, 2]],
            Self::Bottom => [[1, 2], [0, 0]],
            Self::Four => [[0, 1], [2, 3]],
        }
    }

    pub fn count(self) -> usize {
        self.cells().into_iter().flatten().fold(0, usize::max) + 1
    }

    /// Each viewport's place in `area`, when the splitters cross at these shares of its width and height.
    pub fn rects(self, area: Rect, shares: [f32; 2], pixels_per_point: f32) -> Vec<Rect> {
        let mut rects = vec![Rect::NOTHING; self.count()];
        for (row, panes) in self.cells().into_iter().enumerate() {
            for (column, pane) in panes.into_iter().enumerate() {
                rects[pane] |= cell(area, shares, [column, row]).round_to_pixels(pixels_per_point);
            }
        }
        rects
    }

    /// Lets the splitters be dragged, or put back in the middle by a double click.
    pub fn splitters(self, ui: &Ui, area: Rect, shares: &mut [f32; 2]) {
        let (cells, crossing) = (self.cells(), crossing(area, *shares));
        let mut lines = [Rect::NOTHING; 2];
        for half in 0..2 {
            let end = [area.min, area.max][half];
            if cells[half][0] != cells[half][1] {
                lines[0] |= Rect::from_two_pos(crossing, pos2(crossing.x, end.y));
            }
            if cells[0][half] != cells[1][half] {
                lines[1] |= Rect::from_two_pos(crossing, pos2(end.x, crossing.y));
            }
        }
        let handles: [(_, &[usize], _, _); 3] = [
            ("Vertical splitter", &[0], lines[0].expand2(vec2(3.0, 0.0)), CursorIcon::ResizeHorizontal),
            ("Horizontal splitter", &[1], lines[1].expand2(vec2(0.0, 3.0)), CursorIcon::ResizeVertical),
            ("Both splitters", &[0, 1], Rect::from_center_size(crossing, vec2(12.0, 12.0)), CursorIcon::Move),
        ];
        for (label, axes, rect, cursor) in handles {
            if !axes.iter().all(|&axis| lines[axis].is_finite()) {
                continue;
            }
            let response = ui.interact(rect, ui.id().with(label), Sense::CLICK | Sense::DRAG);
            let response = response.on_hover_and_drag_cursor(cursor);
            response.widget_info(|| WidgetInfo::labeled(WidgetType::ResizeHandle, true, label));
            for &axis in axes {
                if response.hovered() || response.dragged() {
                    let colour = if response.dragged() { theme::accent() } else { theme::weak() };
                    ui.painter().rect_filled(lines[axis].expand(GAP / 2.0), 0, colour);
                }
                if response.double_clicked() {
                    shares[axis] = 0.5;
                } else if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.dragged()) {
                    shares[axis] = ((pointer - area.min) / area.size())[axis].clamp(LEAST, 1.0 - LEAST);
                }
            }
        }
    }
}

fn crossing(area: Rect, shares: [f32; 2]) -> egui::Pos2 {
    area.lerp_inside(egui::Vec2::from(shares.map(|share| share.clamp(LEAST, 1.0 - LEAST))))
}

fn cell(area: Rect, shares: [f32; 2], place: [usize; 2]) -> Rect {
    let (crossing, mut cell) = (crossing(area, shares), area);
    for axis in 0..2 {
        match place[axis] {
            0 => cell.max[axis] = crossing[axis] - GAP / 2.0,
            _ => cell.min[axis] = crossing[axis] + GAP / 2.0,
        }
    }
    cell
}
