//! The welcome screen: new projects, the samples and recent files.

mod cards;

use std::path::{Path, PathBuf};

use egui::{Align, Button, Layout, RichText, TextureHandle, Ui, vec2};
use maquette_host::{Asks, Host, paths, project_root};
use maquette_model::Value;

use crate::desk::{Desk, Request};
use crate::files::recent;
use crate::{captions, palette, shortcuts, theme};
use cards::Card;

const AT_START: &str = "window.welcome";
const WIDEST: f32 = 940.0;
/// The width of the column of things to start and open.
const START_WIDTH: f32 = 316.0;
const NARROWEST_SAMPLE: f32 = 160.0;
const GAP: f32 = 10.0;
const RECENT_SHOWN: usize = 4;

pub struct Welcome {
    /// The scene behind it, and how many edits that has had. Once either changes, the designer is at work.
    behind: (u64, u64),
    /// Each file, with its project or else its folder.
    recent: Vec<(PathBuf, String)>,
    /// One for each sample.
    pictures: Vec<Option<TextureHandle>>,
    /// Whether its first card has been given the keyboard.
    begun: bool,
}

pub fn is_wanted_at_start(host: &Host) -> bool {
    host.setting(AT_START) != Some(Value::Bool(false))
}

fn behind(host: &Host) -> (u64, u64) {
    (host.scene_serial(), host.document().steps_made())
}

fn texture(ctx: &egui::Context, bytes: &[u8]) -> Result<TextureHandle, image::ImageError> {
    let picture = image::load_from_memory(bytes)?.into_rgb8();
    let size = [picture.width(), picture.height()].map(|side| side as usize);
    Ok(ctx.load_texture("sample", egui::ColorImage::from_rgb(size, &picture), egui::TextureOptions::LINEAR))
}

impl Welcome {
    pub fn new(ctx: &egui::Context, host: &Host) -> Self {
        let placed = |file: PathBuf| {
            let folder = file.parent().unwrap_or(Path::new(""));
            let home = paths::file_name(&project_root(folder).unwrap_or(folder.into()));
            (file, home)
        };
        let recent = recent::list(host).into_iter().filter(|file| file.is_file()).take(RECENT_SHOWN).map(placed);
        let pictures = host.samples().iter().map(|sample| host.console().report(texture(ctx, sample.picture()?)));
        Self { behind: behind(host), recent: recent.collect(), pictures: pictures.collect(), begun: false }
    }

    pub fn is_overtaken(&self, host: &Host) -> bool {
        self.behind != behind(host) || host.play_state().is_some()
    }

    /// It has been behind a dialog, and takes the keyboard again when that has gone.
    pub fn wait(&mut self) {
        self.begun = false;
    }

    /// Says whether it is still open.
    pub fn show(&mut self, ctx: &egui::Context, host: &Host, desk: &Desk) -> bool {
        let frame = egui::Frame::popup(&ctx.global_style()).inner_margin(22).corner_radius(8);
        let modal = egui::Modal::new("welcome".into()).frame(frame).backdrop_color(egui::Color32::from_black_alpha(90));
        let shown = modal.show(ctx, |ui| {
            let room = ctx.content_rect().size() - vec2(80.0, 190.0);
            let has_samples = !host.samples().is_empty();
            ui.set_width(if has_samples { WIDEST } else { 1.4 * START_WIDTH }.min(room.x));
            let closed = header(ui);
            egui::ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y).show(ui, |ui| {
                ui.horizontal_top(|ui| {
                    let width = if has_samples { START_WIDTH } else { ui.available_width() };
                    column(ui, width, |ui| self.start(ui, host, desk));
                    if has_samples {
                        ui.add_space(2.0 * GAP);
                        column(ui, ui.available_width(), |ui| self.samples(ui, host, desk));
                    }
                });
            });
            footer(ui, host);
            closed
        });
        !(shown.should_close() || shown.inner)
    }

    fn start(&mut self, ui: &mut Ui, host: &Host, desk: &Desk) {
        heading(ui, "Start");
        let mut templates = host.commands();
        templates.retain(|command| command.asks == Some(Asks::NewProject) && !command.state(host).disabled);
        // The one that plugins declared last is the most particular, and the editor's empty one the least.
        templates.reverse();
        for command in templates {
            let help = crate::shortcuts::worded(ui.ctx(), &command.help);
            let card = Card { icon: &command.icon, title: &command.label, detail: &help }.large(ui);
            if !self.begun && !ui.is_sizing_pass() {
                self.begun = true;
                card.request_focus();
            }
            if card.on_hover_text(&*help).clicked() {
                desk.request(Request::Run(command.id.clone()));
            }
        }
        ui.add_space(GAP);
        heading(ui, "Open");
        ui.spacing_mut().item_spacing.y = 0.0;
        for (file, home) in &self.recent {
            let card = Card { icon: "clock-counter-clockwise", title: home, detail: &paths::file_name(file) }.line(ui);
            if card.on_hover_text(file.display().to_string()).clicked() {
                desk.request(Request::Open(Some(file.clone())));
            }
        }
        for (id, title) in [("file.open_project", "A project…"), ("file.open", "A scene or model…")] {
            let Some(command) = host.command(id) else { continue };
            let keys = shortcuts::shown_for(ui.ctx(), host, &command);
            if (Card { icon: &command.icon, title, detail: &keys }).line(ui).clicked() {
                desk.request(Request::Run(command.id.clone()));
            }
        }
    }

    fn samples(&self, ui: &mut Ui, host: &Host, desk: &Desk) {
        heading(ui, "Take a sample apart");
        let columns = ((ui.available_width() + GAP) / (NARROWEST_SAMPLE + GAP)).max(1.0) as usize;
        let width = ((ui.available_width() + GAP) / columns as f32 - GAP).floor();
        let samples: Vec<_> = host.samples().iter().zip(&self.pictures).collect();
        for row in samples.chunks(columns) {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = GAP;
                for (sample, picture) in row {
                    let card = Card { icon: "image", title: sample.title, detail: sample.summary };
                    let card = card.pictured(ui, width, picture.as_ref());
                    if card.on_hover_text(format!("{}\nOpens a copy of your own", sample.summary)).clicked() {
                        desk.request(Request::Sample(sample));
                    }
                }
            });
            ui.add_space(4.0);
        }
    }
}

fn column(ui: &mut Ui, width: f32, body: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(vec2(width, 0.0), Layout::top_down(Align::Min), |ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing.y = 6.0;
        body(ui);
    });
}

fn heading(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).color(theme::weak()));
}

/// Says whether its button was clicked.
fn header(ui: &mut Ui) -> bool {
    let title = |ui: &mut Ui| {
        ui.label(RichText::new("Welcome to Maquette").size(24.0).color(theme::strong()));
        ui.add_space(6.0);
        ui.weak(env!("CARGO_PKG_VERSION"));
    };
    let close = |ui: &mut Ui| {
        let button = Button::new(RichText::new(theme::icon("x")).size(15.0)).frame_when_inactive(false);
        captions::named(ui.add(button), "Close the welcome screen").clicked()
    };
    let ((), closed) = egui::Sides::new().height(32.0).show(ui, title, close);
    ui.add_space(GAP);
    closed
}

fn footer(ui: &mut Ui, host: &Host) {
    ui.add_space(4.0);
    ui.separator();
    let choice = |ui: &mut Ui| {
        let mut wanted = is_wanted_at_start(host);
        if ui.checkbox(&mut wanted, "Show this at start").changed() {
            host.console().report(host.set_setting(AT_START, (!wanted).then_some(&Value::Bool(false))));
        }
    };
    let hint = |ui: &mut Ui| {
        let keys = host.command(palette::COMMAND).map(|command| shortcuts::shown_for(ui.ctx(), host, &command));
        keys.filter(|keys| !keys.is_empty()).map(|keys| ui.weak(format!("{keys} finds any command")))
    };
    egui::Sides::new().height(theme::ROW).shrink_right().truncate().show(ui, choice, hint);
}
