//! The command palette: every command, found by a few letters of its name.

use std::cmp::Reverse;
use std::rc::Rc;

use egui::text::LayoutJob;
use egui::{Align2, FontId, Key, Modifiers, Sense, TextFormat, Ui, WidgetInfo, WidgetType, vec2};
use maquette_host::{Command, Host};
use maquette_model::{Text, Value};
use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32String};

use crate::desk::{Desk, Request};
use crate::{menus, shortcuts, theme};

pub const COMMAND: &str = "help.palette";
const RECENT: &str = "palette.recent";
const RECENT_KEPT: usize = 8;
/// What being recent adds to a match's score: about as much as one more letter.
const RECENT_BONUS: u32 = 16;
const WIDTH: f32 = 560.0;
const ROW: f32 = 26.0;
const ROWS_SHOWN: usize = 12;

struct Match {
    command: Rc<Command>,
    /// Which letters of its label were typed.
    letters: Vec<u32>,
    is_recent: bool,
}

pub struct Palette {
    query: String,
    matches: Vec<Match>,
    chosen: usize,
    /// The first match in sight.
    top: usize,
    /// How far the wheel has turned since it last moved a row, in points.
    wheel: f32,
}

fn recent(host: &Host) -> Vec<Text> {
    let Some(Value::List(ids)) = host.setting(RECENT) else { return Vec::new() };
    ids.iter().filter_map(Value::to).collect()
}

/// The commands that answer to `query`: those whose label does, and then those whose menu or id has to help.
fn search(host: &Host, query: &str) -> Vec<Match> {
    let pattern = Pattern::new(query, CaseMatching::Ignore, Normalization::Smart, AtomKind::Fuzzy);
    let (mut matcher, recent) = (Matcher::new(Config::DEFAULT), recent(host));
    let rank = |command: Rc<Command>| {
        let (mut letters, age) = (Vec::new(), recent.iter().position(|id| *id == command.id));
        let label = Utf32String::from(command.label.as_str());
        let by_label = pattern.indices(label.slice(..), &mut matcher, &mut letters);
        let whole = Utf32String::from(format!("{} {} {}", command.menu, command.label, command.id));
        let score = by_label.map(|score| score + RECENT_BONUS).or_else(|| {
            letters.clear();
            pattern.score(whole.slice(..), &mut matcher)
        })?;
        let is_exact = command.label.trim_end_matches('…').eq_ignore_ascii_case(query.trim());
        let score = Reverse((is_exact, score + age.map_or(0, |_| RECENT_BONUS)));
        let brevity = if query.trim().is_empty() { 0 } else { label.len() };
        let order =
            (score, age.unwrap_or(usize::MAX), command.state(host).disabled, brevity, menus::rank(&command.menu));
        Some((order, Match { command, letters, is_recent: age.is_some() }))
    };
    let offered = host.commands().into_iter().filter(|command| !command.needs_arguments && command.id != COMMAND);
    let mut found: Vec<_> = offered.filter_map(rank).collect();
    found.sort_by(|(a, _), (b, _)| a.cmp(b));
    found.into_iter().map(|(_, found)| found).collect()
}

impl Palette {
    pub fn new(host: &Host) -> Self {
        Self { query: String::new(), matches: search(host, ""), chosen: 0, top: 0, wheel: 0.0 }
    }

    /// Says whether it is still open.
    pub fn show(&mut self, ctx: &egui::Context, host: &Host, desk: &Desk) -> bool {
        let id = egui::Id::new("palette");
        let area = egui::Modal::default_area(id).anchor(Align2::CENTER_TOP, [0.0, 44.0]).fade_in(false);
        let frame = egui::Frame::popup(&ctx.global_style()).inner_margin(8);
        let modal = egui::Modal::new(id).area(area).frame(frame).backdrop_color(egui::Color32::from_black_alpha(50));
        let shown = modal.show(ctx, |ui| {
            ui.set_width(WIDTH.min(ctx.content_rect().width() - 40.0));
            let rows = (((ctx.content_rect().height() - 160.0) / ROW) as usize).clamp(1, ROWS_SHOWN);
            let entered = ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
            self.walk(ui, rows);
            self.field(ui, host);
            let clicked = self.list(ui, host, rows);
            self.footer(ui);
            self.matches.get(self.chosen).filter(|_| entered || clicked).map(|found| found.command.clone())
        });
        let closed = shown.should_close();
        let Some(command) = shown.inner.filter(|command| !command.state(host).disabled) else { return !closed };
        let older = recent(host).into_iter().filter(|id| *id != command.id);
        let ids = Value::list(std::iter::once(command.id.clone()).chain(older).take(RECENT_KEPT));
        host.console().report(host.set_setting(RECENT, Some(&ids)));
        desk.request(Request::Run(command.id.clone()));
        false
    }

    /// Follows the arrow keys and the wheel.
    fn walk(&mut self, ui: &Ui, rows: usize) {
        let (count, page) = (self.matches.len().max(1), rows as isize);
        for (key, step) in [(Key::ArrowDown, 1), (Key::ArrowUp, -1), (Key::PageDown, page), (Key::PageUp, -page)] {
            for _ in 0..ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)) {
                let next = self.chosen as isize + step;
                let next = if step.abs() == 1 { next.rem_euclid(count as isize) } else { next.max(0) };
                self.chosen = (next as usize).min(count - 1);
                self.top = self.top.clamp((self.chosen + 1).saturating_sub(rows), self.chosen);
            }
        }
        self.wheel -= ui.input(|input| input.smooth_scroll_delta.y);
        self.top = self.top.saturating_add_signed((self.wheel / ROW) as isize).min(count.saturating_sub(rows));
        self.wheel %= ROW;
        self.chosen = self.chosen.clamp(self.top, self.top + rows - 1);
    }

    fn field(&mut self, ui: &mut Ui, host: &Host) {
        let id = ui.id().with("query");
        if !ui.memory(|memory| memory.has_focus(id)) {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let field = egui::TextEdit::singleline(&mut self.query).id(id).hint_text("Type a command's name");
        let field = field.font(FontId::proportional(15.0)).margin(vec2(8.0, 6.0)).desired_width(f32::INFINITY);
        let response = ui.add(field.prefix(theme::icon("magnifying-glass")));
        ui.ctx().accesskit_node_builder(id, |node| node.set_label("Find a command"));
        if response.changed() {
            (self.matches, self.chosen, self.top) = (search(host, &self.query), 0, 0);
        }
    }

    /// Says whether the chosen row was clicked.
    fn list(&mut self, ui: &mut Ui, host: &Host, rows: usize) -> bool {
        ui.add_space(2.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        let (moved, mut clicked) = (ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO), false);
        for (index, found) in self.matches.iter().enumerate().skip(self.top).take(rows) {
            let response = row(ui, host, found, index == self.chosen);
            if response.clicked() || (response.hovered() && moved) {
                (self.chosen, clicked) = (index, response.clicked());
                ui.ctx().request_repaint();
            }
        }
        clicked
    }

    fn footer(&self, ui: &mut Ui) {
        let Some(Match { command, .. }) = self.matches.get(self.chosen) else {
            ui.add_sized([ui.available_width(), 2.0 * ROW], egui::Label::new("No command has such a name"));
            return;
        };
        ui.add_space(4.0);
        ui.separator();
        let about = if command.help.is_empty() { &command.id } else { &command.help };
        egui::Sides::new().shrink_left().truncate().show(
            ui,
            |ui| ui.weak(shortcuts::worded(ui.ctx(), about)),
            |ui| ui.weak(format!("{} of {}", self.chosen + 1, self.matches.len())),
        );
    }
}

fn row(ui: &mut Ui, host: &Host, Match { command, letters, is_recent }: &Match, is_chosen: bool) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::CLICK);
    let (state, font, painter) = (command.state(host), FontId::proportional(13.0), ui.painter_at(rect));
    if is_chosen {
        painter.rect_filled(rect, theme::RADIUS, if state.disabled { theme::hovered() } else { theme::selected() });
    }
    let colour = if state.disabled { theme::weak() } else { theme::strong() };
    let icon = theme::icon(if state.checked { "check" } else { &command.icon });
    painter.text(rect.left_center() + vec2(15.0, 0.0), Align2::CENTER_CENTER, icon, font.clone(), colour);
    let keys = shortcuts::shown_for(ui.ctx(), host, command);
    let keys_at =
        painter.text(rect.right_center() - vec2(8.0, 0.0), Align2::RIGHT_CENTER, &keys, font.clone(), theme::text());

    let mut job = LayoutJob::default();
    for (index, letter) in command.label.chars().enumerate() {
        let colour = if letters.contains(&(index as u32)) { theme::accent() } else { colour };
        job.append(letter.encode_utf8(&mut [0; 4]), 0.0, TextFormat::simple(font.clone(), colour));
    }
    let notes = [
        command.menu.replace('/', " › "),
        if state.disabled { menus::why_disabled(host, command) } else { String::new() },
        if *is_recent { "recent".into() } else { String::new() },
    ];
    let notes = notes.into_iter().filter(|note| !note.is_empty()).collect::<Vec<_>>().join("  ·  ");
    job.append(&notes, 12.0, TextFormat::simple(font, theme::weak()));
    job.wrap = egui::text::TextWrapping::truncate_at_width(keys_at.left() - rect.left() - 40.0);
    let galley = painter.layout_job(job);
    painter.galley(rect.left_center() + vec2(30.0, -galley.size().y / 2.0), galley, colour);
    let name = || format!("{} ({notes}) {keys}", command.label);
    response.widget_info(|| WidgetInfo::selected(WidgetType::SelectableLabel, !state.disabled, is_chosen, name()));
    response
}
