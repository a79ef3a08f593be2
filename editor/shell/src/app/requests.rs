//! Carrying out what the parts of the window ask for.

use maquette_model::occasions;

use super::Shell;
use crate::desk::Request;
use crate::focus::Move;
use crate::layout::Layout;
use crate::palette::Palette;
use crate::tabs;
use crate::welcome::Welcome;

impl Shell {
    /// Carries out what was asked for, and what that asks for in turn. Says whether there was anything.
    pub(super) fn serve_requests(&mut self, ctx: &egui::Context) -> bool {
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
                Some(_) if id == "file.reload" => self.files.take_in(ctx, host, maquette_host::Intake::Reload, None),
                Some(_) if id == "file.merge" => self.files.take_in(ctx, host, maquette_host::Intake::Merge, None),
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
            Request::MovePanel(way) => self.move_panel(ctx, *way),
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
            Move::Pointer => {
                desk.key_pointer.borrow_mut().toggle();
                self.focus.panel_along(desk, 0)
            }
            Move::Menus => return desk.opens_menus.set(true),
            Move::ContextMenu => return self.focus.open_context_menu(ctx, desk),
        };
        if let Some(tab) = tab {
            self.layout.show(&self.host, &tab);
            self.focus.enter_panel(ctx, desk, &tab);
        }
    }

    fn move_panel(&mut self, ctx: &egui::Context, way: Option<egui::Vec2>) {
        let Some(tab) = self.focus.panel_along(&self.desk, 0) else { return };
        self.desk.by_keyboard.set(true);
        match way {
            Some(way) => self.layout.move_tab(&tab, way),
            None => self.layout.float(&tab, ctx.content_rect()),
        }
        self.layout.show(&self.host, &tab);
        self.focus.enter_panel(ctx, &self.desk, &tab);
    }
}
