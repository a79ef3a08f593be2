//! The window as a whole: one frame, from input to requests.

mod plugin_windows;
mod requests;

use std::rc::Rc;
use std::time::Duration;

use egui::{Frame, Key, Margin, Panel, ViewportCommand};
use maquette_host::{Error, Host, Options, Result};

use crate::appearance::WindowShape;
use crate::console::Console;
use crate::desk::{Desk, Request};
use crate::files::Files;
use crate::focus::Focus;
use crate::graphics::Graphics;
use crate::history::History;
use crate::layout::Layout;
use crate::options::OptionsPage;
use crate::pacing::Pacing;
use crate::palette::Palette;
use crate::shortcuts::Clipboard;
use crate::tabs::Tabs;
use crate::viewport::Viewport;
use crate::welcome::{self, Welcome};
use crate::{Launch, Remote, appearance, captions, commands, help, menus, progress, shortcuts, theme, widgets};
use plugin_windows::PluginWindows;

/// How much of a frame may go to level tests.
const TESTING: Duration = Duration::from_millis(100);

/// The editor's window.
pub struct Shell {
    host: Host,
    desk: Rc<Desk>,
    layout: Layout,
    viewport: Viewport,
    game: crate::game::Game,
    console: Console,
    files: Files,
    focus: Focus,
    remote: Option<Remote>,
    pacing: Pacing,
    options: OptionsPage,
    history: History,
    palette: Option<Palette>,
    welcome: Option<Welcome>,
    lists_shortcuts: bool,
    clipboard: Clipboard,
    shape: WindowShape,
    windows: PluginWindows,
    title: String,
}

impl Shell {
    /// Starts the plugins and opens the first scene. With no OpenGL context everything works but the 3D pictures.
    pub fn new(context: &eframe::CreationContext<'_>, launch: Launch) -> Result<Self> {
        let host = Host::new(&Options {
            safeguards: true,
            ui_table: Some(&widgets::TABLE),
            graph_table: Some(&crate::graph::TABLE),
            ..launch.options
        })?;
        appearance::install(&context.egui_ctx, &host);
        let ctx = context.egui_ctx.clone();
        host.work_in_background(move || ctx.request_repaint());
        let desk = Rc::<Desk>::default();
        desk.graphics.replace(context.gl.clone().map(Graphics::new).transpose().map_err(Error::refused)?);
        commands::add(&host, &desk);
        let mut files = Files::new(&desk);
        if launch.file.is_none() {
            host.return_to_project();
        }
        let is_idle = launch.file.is_none() && launch.remote.is_none();
        files.start(&host, launch.file, launch.remote.is_some());
        let is_welcome = is_idle && !files.is_asking() && welcome::is_wanted_at_start(&host);
        let welcome = is_welcome.then(|| Welcome::new(&context.egui_ctx, &host));
        let (layout, viewport, console) = (Layout::restore(&host), Viewport::default(), Console::default());
        viewport.add_commands(&host, &desk);
        commands::add_for_windows(&host, &desk);
        let windows = PluginWindows::new(&host);
        let (pacing, options, title, history, clipboard, shape) = Default::default();
        Ok(Self {
            host,
            desk,
            layout,
            viewport,
            game: Default::default(),
            console,
            files,
            focus: Focus::default(),
            remote: launch.remote,
            pacing,
            options,
            history,
            palette: None,
            welcome,
            lists_shortcuts: false,
            clipboard,
            shape,
            windows,
            title,
        })
    }

    /// The editor behind the window.
    pub fn host(&self) -> &Host {
        &self.host
    }

    /// Where a point of the scene was in the window on the last frame, unless it was behind the camera.
    pub fn project(&self, point: maquette_model::glam::DVec3) -> Option<egui::Pos2> {
        self.viewport.project(point)
    }

    /// The ids of the open tabs.
    pub fn open_tabs(&self) -> Vec<String> {
        self.layout.dock.iter_all_tabs().map(|(_, tab)| tab.to_string()).collect()
    }

    fn keys(&mut self, ctx: &egui::Context) {
        if ctx.input(|input| input.key_pressed(Key::Escape)) {
            let is_wanted = self.desk.escape_taken.get() || self.desk.picking.get().is_some() || self.host.is_playing();
            self.desk.key_pointer.borrow_mut().escape(!is_wanted && self.host.active_tool().is_none());
            self.host.edit(|document| document.finish_gesture(false));
        }
        self.focus.begin(ctx, &self.desk);
        let blocked = self.files.is_asking()
            || self.viewport.is_flying()
            || self.palette.is_some()
            || self.host.level_test_progress().is_some()
            || self.options.wants_keys()
            || self.focus.is_in_a_menu(ctx);
        self.game.advance(ctx, &self.host, &self.desk, blocked);
        if let Some(paste) = self.clipboard.receive(ctx, &self.host, ctx.text_edit_focused()) {
            self.desk.request(Request::Run(paste));
        }
        self.desk.keys_taken.set(blocked || ctx.text_edit_focused() || self.welcome.is_some());
        if !self.options.wants_keys() {
            self.focus.steer(ctx, &self.desk);
        }
        if !blocked {
            self.viewport.take_keys(ctx);
            shortcuts::dispatch(ctx, &self.host, &self.desk);
        }
    }

    /// Lets the host catch up, and says whether the next frame would look different.
    fn tick(&mut self, ctx: &egui::Context) -> bool {
        let changed = self.host.console().report(self.host.tick()).unwrap_or(true);
        self.windows.follow(&self.host, &self.desk, &mut self.layout) | self.console.collect(ctx, &self.host) | changed
    }

    /// It stands aside for any dialog, and comes back if that is cancelled.
    fn show_welcome(&mut self, ctx: &egui::Context) {
        let Some(welcome) = &mut self.welcome else { return };
        if self.files.is_asking() {
            welcome.wait();
        } else if welcome.is_overtaken(&self.host) || !welcome.show(ctx, &self.host, &self.desk) {
            self.welcome = None;
            ctx.request_repaint();
        }
    }

    /// They play in the scene's place, so nothing can be edited meanwhile.
    fn show_level_tests(&self, ctx: &egui::Context) {
        let Some(tests) = self.host.level_test_progress() else { return };
        if progress::wait_for(ctx, &tests) {
            self.host.console().report(self.host.stop_play());
        }
        ctx.request_repaint();
    }

    fn update_title(&mut self, ctx: &egui::Context) {
        let title = format!("{}{} - Maquette", self.host.title(), if self.host.is_modified() { " *" } else { "" });
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            ctx.request_repaint();
            self.title = title;
        }
    }
}

impl eframe::App for Shell {
    fn raw_input_hook(&mut self, ctx: &egui::Context, input: &mut egui::RawInput) {
        self.pacing.allow_for_slow_frames(ctx);
        // The game keeps its own input in order, and spreading a double click over slow frames would break it.
        if self.game.is_under_pointer() {
            self.pacing.admit_all(input);
        } else {
            self.pacing.admit(input, self.focus.keys);
        }
        let is_in_game = self.host.play_state().is_some_and(|state| !state.ejected);
        let are_free = ctx.memory(|memory| memory.focused().is_none()) && !self.options.wants_keys() && !is_in_game;
        self.pacing.put_back(self.desk.key_pointer.borrow_mut().translate(ctx, &mut input.events, are_free));
        if self.pacing.is_behind() {
            ctx.request_repaint();
        }
    }

    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        if let Some(remote) = &mut self.remote {
            remote(&self.host);
        }
        appearance::follow(ctx, &self.host);
        self.files.poll(ctx, &self.host);
        self.host.console().report(self.host.advance_level_tests(TESTING));
        self.windows.answer_news(&self.host, &mut self.layout);
        self.tick(ctx);
    }

    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut eframe::Frame) {
        let ctx = &ui.ctx().clone();
        let typing = ctx.text_edit_focused();
        self.keys(ctx);
        // A field that a shortcut has interrupted is drawn first, so that what was typed in it is saved too.
        if !typing && self.serve_requests(ctx) {
            self.tick(ctx);
        }
        let bar = Frame::NONE.fill(theme::frame()).inner_margin(Margin::symmetric(8, 2));
        Panel::top("menus").frame(bar).show_separator_line(false).show(ui, |ui| menus::bar(ui, &self.host, &self.desk));
        let status = Panel::bottom("status").frame(bar).show_separator_line(false).exact_size(theme::ROW + 4.0);
        status.show(ui, |ui| self.console.status_bar(ui, &self.host, &self.desk));
        self.focus.forget_panels();
        let mut tabs = Tabs {
            focus: &mut self.focus,
            host: &self.host,
            desk: &self.desk,
            viewport: &mut self.viewport,
            game: &mut self.game,
            console: &mut self.console,
            history: &mut self.history,
        };
        self.desk.over_viewport.set(false);
        let widened = self.layout.widen_sides(ctx);
        egui_dock::DockArea::new(&mut self.layout.dock)
            .style(theme::dock(ui.style()))
            .show_leaf_collapse_buttons(false)
            .show_leaf_close_all_buttons(false)
            .show_inside(ui, &mut tabs);
        self.layout.restore_sides(widened);
        self.options.show(ctx, &self.host, &self.desk);
        help::show(ctx, &self.host, &self.desk, &mut self.lists_shortcuts);
        self.palette.take_if(|palette| !palette.show(ctx, &self.host, &self.desk)).inspect(|_| ctx.request_repaint());
        self.show_welcome(ctx);
        self.files.show(ctx, &self.host);
        self.show_level_tests(ctx);
        widgets::show_payload(ctx);
        widgets::end_abandoned_pick(ctx, &self.desk);
        self.focus.end(ctx, &self.desk);
        captions::describe_furniture(ctx);

        if self.serve_requests(ctx) | self.tick(ctx) {
            ctx.request_repaint();
        }
        Clipboard::send(ctx, &self.host);
        self.shape.observe(ctx);
        let is_key_up = |event: &egui::Event| matches!(event, egui::Event::Key { pressed: false, .. });
        let by_keyboard = self.desk.by_keyboard.get();
        if ctx.input(|input| input.pointer.any_released() || (by_keyboard && input.events.iter().any(is_key_up))) {
            self.host.console().report(self.layout.store(&self.host).and_then(|()| self.shape.store(&self.host)));
        }
        if let Some(graphics) = self.desk.graphics.borrow_mut().as_mut() {
            graphics.end_frame(ctx, frame, &self.host);
        }
        self.update_title(ctx);
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        // Its GL objects must go while the context is still there.
        self.desk.graphics.take();
        let results = [
            self.host.finish_save().map(drop),
            self.layout.store(&self.host),
            self.shape.store(&self.host),
            self.viewport.store(&self.host),
        ];
        for error in results.into_iter().filter_map(Result::err) {
            eprintln!("error: {error}");
        }
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        theme::frame().to_normalized_gamma_f32()
    }
}
