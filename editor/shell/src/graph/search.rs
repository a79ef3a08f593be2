//! The list that a node is chosen from by typing.

use egui::{Align2, Key, Modifiers, ScrollArea, Sense, TextEdit, Ui, WidgetInfo, WidgetType, vec2};
use maquette_model::graph::Choice;
use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Matcher, Utf32Str};

use super::ink;
use crate::shortcuts::worded;
use crate::theme::{self, ROW};

const WIDTH: f32 = 300.0;
const ROWS: f32 = 11.0;

pub struct Search {
    choices: Vec<Choice>,
    query: String,
    /// Indices of `choices`, with the best match first.
    found: Vec<usize>,
    /// The one of `found` that Enter takes.
    cursor: usize,
}

impl Search {
    pub fn new(choices: Vec<Choice>) -> Self {
        Self { found: (0..choices.len()).collect(), choices, query: String::new(), cursor: 0 }
    }

    /// The label counts for more than the group, that for more than the help, and letters in order count least.
    fn find(&mut self) {
        let query = self.query.trim().to_lowercase();
        let pattern = Pattern::new(&query, CaseMatching::Ignore, Normalization::Smart, AtomKind::Fuzzy);
        let (mut matcher, mut buffer) = (Matcher::default(), Vec::new());
        let has_words = |text: &str| query.split_whitespace().all(|word| text.contains(word));
        let mut rank = |choice: &Choice| {
            let [label, group, help] = [&choice.label, &choice.group, &choice.help].map(|text| text.to_lowercase());
            let scattered = pattern.score(Utf32Str::new(&label, &mut buffer), &mut matcher).is_some();
            let (in_group, in_help) = (has_words(&format!("{label} {group}")), has_words(&format!("{label} {help}")));
            [label == query, label.starts_with(&query), has_words(&label), in_group, in_help, scattered]
                .iter()
                .position(|fits| *fits)
        };
        let mut ranked: Vec<_> =
            self.choices.iter().enumerate().filter_map(|(index, one)| Some((rank(one)?, index))).collect();
        ranked.sort_unstable();
        (self.found, self.cursor) = (ranked.into_iter().map(|(_, index)| index).collect(), 0);
    }

    /// Gives the index of a choice on the frame that it is taken.
    pub fn show(&mut self, ui: &mut Ui) -> Option<usize> {
        ui.set_width(WIDTH);
        let [down, up, enter] = [Key::ArrowDown, Key::ArrowUp, Key::Enter]
            .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
        let hint = format!("{} Search", theme::icon("magnifying-glass"));
        let field =
            ui.add(TextEdit::singleline(&mut self.query).hint_text(hint).desired_width(WIDTH).margin(vec2(6.0, 4.0)));
        if !field.has_focus() {
            field.request_focus();
        }
        if field.changed() {
            self.find();
        }
        self.cursor = (self.cursor + down).saturating_sub(up).min(self.found.len().saturating_sub(1));
        let mut list = ScrollArea::vertical().auto_shrink(false).max_height(ROWS * ROW).min_scrolled_height(ROWS * ROW);
        if field.changed() || down + up > 0 {
            list = list.vertical_scroll_offset(((self.cursor as f32 - ROWS / 2.0).ceil() * ROW).max(0.0));
        }
        let mut taken = self.found.get(self.cursor).copied().filter(|_| enter > 0);
        let spacing = std::mem::take(&mut ui.spacing_mut().item_spacing.y);
        list.show_rows(ui, ROW, self.found.len(), |ui, rows| {
            rows.for_each(|row| taken = taken.or(self.row(ui, row)));
        });
        ui.add_space(spacing);
        let help =
            self.found.get(self.cursor).map_or("Nothing here has those words.", |&index| &self.choices[index].help);
        let (_, foot) = ui.allocate_space(vec2(WIDTH, 48.0));
        let galley = ui.painter().layout(
            worded(ui.ctx(), help).into(),
            egui::FontId::proportional(12.0),
            theme::weak(),
            WIDTH - 12.0,
        );
        ui.painter().hline(foot.x_range(), foot.top(), ui.visuals().widgets.noninteractive.bg_stroke);
        ui.painter_at(foot).galley(foot.min + vec2(6.0, 5.0), galley, theme::weak());
        taken
    }

    fn row(&mut self, ui: &mut Ui, row: usize) -> Option<usize> {
        let index = *self.found.get(row)?;
        let (choice, (rect, response)) = (&self.choices[index], ui.allocate_exact_size(vec2(WIDTH, ROW), Sense::CLICK));
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &choice.label));
        if response.hovered() && ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO) {
            self.cursor = row;
        }
        let painter = ui.painter();
        if row == self.cursor {
            painter.rect_filled(rect, theme::RADIUS, theme::selected());
        }
        let (left, right) = (rect.left_center(), rect.right_center() - vec2(12.0, 0.0));
        let group = ink::line(painter, right, Align2::RIGHT_CENTER, &choice.group, 11.0, 100.0, theme::weak());
        ink::line(
            painter,
            left + vec2(6.0, 0.0),
            Align2::LEFT_CENTER,
            theme::icon(&choice.icon),
            14.0,
            20.0,
            ink::tone(choice.colour),
        );
        ink::line(
            painter,
            left + vec2(26.0, 0.0),
            Align2::LEFT_CENTER,
            &choice.label,
            13.0,
            group.left() - left.x - 32.0,
            theme::text(),
        );
        response.clicked().then_some(index)
    }
}
