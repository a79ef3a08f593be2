//! The window as a whole: one frame, from input to requests.

use std::rc::Rc;

use egui::{Frame, Key, Margin, Panel, ViewportCommand};
use maquette_host::{Error, Host, Options, Result};
use maquette_model::{Text, occasions};

use crate::appearance::WindowShape;
use crate::console::Console;
use crate::desk::{Desk, Payload, Request};
use crate::files::Files;
use crate::focus::{Focus, Move};
use crate::graphics::Graphics;
use crate::history::History;
use crate::layout::Layout;
use crate::options::OptionsPage;
use crate::pacing::Pacing;
use crate::palette::Palette;
use crate::shortcuts::Clipboard;
use crate::tabs::{self, Tabs};
use crate::viewport::Viewport;
use crate::welcome::{self, Welcome};
use crate::{Launch, Remote, appearance, captions, commands, help, menus, shortcuts, theme, widgets};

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
    /// The windows that plugins have added, each with its plugin's id, and the revision that they are from.
    windows: (Vec<(Text, String)>, u64),
    title: String,
    /// The node that play was stopped at on the last frame.
    stopped_at: Option<maquette_model::Id>,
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
        let windows = (owned_windows(&host), host.plugin_revision());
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
            stopped_at: None,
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
            self.host.edit(|document| document.finish_gesture(false));
        }
        self.focus.begin(ctx, &self.desk);
        let blocked = self.files.is_asking()
            || self.viewport.is_flying()
            || self.palette.is_some()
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

    /// Carries out what was asked for, and what that asks for in turn. Says whether there was anything.
    fn serve_requests(&mut self, ctx: &egui::Context) -> bool {
        let mut any = false;
        while let requests @ [_, ..] = self.desk.take_requests().as_mut_slice() {
            any = true;
            for request in requests {
                self.serve(ctx, request);
            }
        }
        any
    }

    fn serve(&mut self, ctx: &egui::Context, request: &Request) {
        let host = &self.host;
        match request {
            Request::Run(id) if self.clipboard.defers(ctx, id) => {}
            Request::Run(id) if crate::graph::take_over(ctx, &self.desk, id) => {}
            Request::Run(id) => match host.command(id).filter(|command| !command.state(host).disabled) {
                Some(command) if command.asks.is_some() || command.asks_name => self.files.ask_for(host, &command),
                Some(_) => {
                    host.console().report(host.run_command(id, None));
                    // A panel that the designer asks for gets the keys, and one that a plugin shows does not.
                    if let Some(tab) = id.strip_prefix("window.").filter(|tab| tabs::exists(host, tab)) {
                        self.focus.enter_panel(ctx, &self.desk, &tab.into());
                    }
                }
                None => {}
            },
            Request::Show(id) => self.layout.show(host, id),
            Request::Options => self.options.open = true,
            Request::Rebind => {
                self.lists_shortcuts = false;
                self.options.open_at_shortcuts();
            }
            Request::ListShortcuts => self.lists_shortcuts ^= true,
            Request::Palette => (self.palette, self.welcome) = (Some(Palette::new(host)), None),
            Request::Welcome => {
                host.console().report(host.stop_play());
                self.welcome = Some(Welcome::new(ctx, host));
            }
            Request::Focus(wanted) => self.move_focus(ctx, *wanted),
            Request::ResetLayout => self.layout = Layout::standard(host),
            Request::WatchLogic => {
                let wanted = host.windows().into_iter().filter(|window| window.is_raised_on(occasions::BREAKPOINT));
                wanted.for_each(|window| self.layout.toggle_below(host, &window.id));
            }
            Request::Frame(everything) => self.viewport.frame(host, *everything),
            Request::LookThroughCamera => drop(host.console().report(self.viewport.look_through_camera(host))),
            other => self.files.serve(ctx, host, other),
        }
    }

    fn move_focus(&mut self, ctx: &egui::Context, wanted: Move) {
        self.welcome = None;
        let desk = &self.desk;
        desk.by_keyboard.set(true);
        let tab = match wanted {
            Move::Panel(step) => self.focus.panel_along(desk, step),
            Move::Tab(step) => self.focus.panel_along(desk, 0).and_then(|tab| self.layout.tab_along(&tab, step)),
            Move::Menus => return desk.opens_menus.set(true),
            Move::ContextMenu => return self.focus.open_context_menu(ctx, desk),
        };
        if let Some(tab) = tab {
            self.layout.show(&self.host, &tab);
            self.focus.enter_panel(ctx, desk, &tab);
        }
    }

    /// Lets the host catch up, and says whether the next frame would look different.
    fn tick(&mut self, ctx: &egui::Context) -> bool {
        let changed = self.host.console().report(self.host.tick()).unwrap_or(true);
        self.follow_plugins() | self.console.collect(ctx, &self.host) | changed
    }

    /// Opens the windows of plugins that have arrived, and closes those of plugins that have left with their project.
    /// One that is only stopped keeps its place. Says whether anything about the plugins has changed.
    fn follow_plugins(&mut self) -> bool {
        let (host, (seen, revision)) = (&self.host, &mut self.windows);
        // Another project's scene may yet fail to open, and then every window must still be in its place.
        if !host.is_in_scenes_project() || std::mem::replace(revision, host.plugin_revision()) == host.plugin_revision()
        {
            return false;
        }
        commands::add_for_windows(host, &self.desk);
        for (gone, _) in seen.extract_if(.., |(_, owner)| host.plugins().iter().all(|plugin| plugin.id != *owner)) {
            self.layout.close(&gone);
        }
        for window in host.windows() {
            if seen.iter().all(|(id, _)| *id != window.id) {
                seen.push((window.id.clone(), window.plugin.id.clone()));
                (!window.closed).then(|| self.layout.add(host, &window.id));
            }
        }
        true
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
        } else if self.pacing.admit(input, self.focus.keys) {
            ctx.request_repaint();
        }
    }

    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        if let Some(remote) = &mut self.remote {
            remote(&self.host);
        }
        appearance::follow(ctx, &self.host);
        self.files.poll(ctx, &self.host);
        let stopped_at = self.host.play_state().and_then(|state| state.stopped_at);
        if std::mem::replace(&mut self.stopped_at, stopped_at) != stopped_at && stopped_at.is_some() {
            let wanted = self.host.windows().into_iter().filter(|window| window.is_raised_on(occasions::BREAKPOINT));
            wanted.for_each(|window| self.layout.show(&self.host, &window.id));
        }
        if self.host.take_news_of_conflicts() {
            let wanted = self.host.windows().into_iter().filter(|window| window.is_raised_on(occasions::CONFLICTS));
            wanted.for_each(|window| self.layout.show(&self.host, &window.id));
        }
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
        egui_dock::DockArea::new(&mut self.layout.dock)
            .style(theme::dock(ui.style()))
            .show_leaf_collapse_buttons(false)
            .show_leaf_close_all_buttons(false)
            .show_inside(ui, &mut tabs);
        self.options.show(ctx, &self.host, &self.desk);
        help::show(ctx, &self.host, &self.desk, &mut self.lists_shortcuts);
        self.palette.take_if(|palette| !palette.show(ctx, &self.host, &self.desk)).inspect(|_| ctx.request_repaint());
        self.show_welcome(ctx);
        self.files.show(ctx, &self.host);
        show_payload(ctx);
        widgets::end_abandoned_pick(ctx, &self.desk);
        self.focus.end(ctx, &self.desk);
        captions::describe_furniture(ctx);

        if self.serve_requests(ctx) | self.tick(ctx) {
            ctx.request_repaint();
        }
        Clipboard::send(ctx, &self.host);
        self.shape.observe(ctx);
        if ctx.input(|input| input.pointer.any_released()) {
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

fn owned_windows(host: &Host) -> Vec<(Text, String)> {
    host.windows().iter().map(|window| (window.id.clone(), window.plugin.id.clone())).collect()
}

/// Names what is being dragged, beside the pointer.
fn show_payload(ctx: &egui::Context) {
    let (Some(payload), Some(pointer)) = (egui::DragAndDrop::payload::<Payload>(ctx), ctx.pointer_latest_pos()) else {
        return;
    };
    let painter = ctx.layer_painter(egui::LayerId::new(egui::Order::Tooltip, "payload".into()));
    widgets::paint_tag(&painter, pointer + egui::vec2(18.0, 14.0), &payload.label);
}
