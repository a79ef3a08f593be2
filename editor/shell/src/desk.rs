//! What every part of the window shares.

use std::cell::{Cell, RefCell};
use std::path::PathBuf;
use std::rc::Rc;

use maquette_host::Command;
use maquette_model::Text;

use crate::graphics::Graphics;

/// Something to do once the frame has been drawn, when nothing is borrowed.
pub enum Request {
    /// Run a command as the designer chose it, asking first for any path that it needs.
    Run(Text),
    New,
    /// With no path, ask for one.
    Open(Option<PathBuf>),
    OpenProject,
    Sample(&'static maquette_host::Sample),
    Welcome,
    /// Bring the scene with this serial to the front.
    Switch(u64),
    /// Close the scenes with these serials.
    Close(Vec<u64>),
    SaveAll,
    Save,
    SaveAs,
    Export,
    ExportTargets,
    Recover,
    Backups,
    Quit,
    Show(Text),
    ResetLayout,
    /// Move the panel that has the keys this way, or with no way float it.
    MovePanel(Option<egui::Vec2>),
    /// Shows the windows that follow running logic together with the viewport, or puts them back.
    WatchLogic,
    Options,
    /// The options, at the page of shortcuts.
    Rebind,
    ListShortcuts,
    Palette,
    Focus(crate::focus::Move),
    /// Frame the selection, or everything if there is none or for `true`.
    Frame(bool),
    LookThroughCamera,
}

#[derive(Default)]
pub struct Desk {
    requests: RefCell<Vec<Request>>,
    /// `None` without OpenGL, as in tests.
    pub graphics: RefCell<Option<Graphics>>,
    pub graphs: crate::graph::Graphs,
    /// The tab that was last clicked in or moved to, which gets the keys.
    pub active_tab: RefCell<Text>,
    /// The pointer is over the viewport, so a command's shortcut comes before that tab's keys.
    pub over_viewport: Cell<bool>,
    /// Keys are for a text field, a dialog or flying, and not for shortcuts.
    pub keys_taken: Cell<bool>,
    /// A control or a menu had the keys at the end of the last frame, so Esc is for that.
    pub escape_taken: Cell<bool>,
    /// The focus has been moved by keys since the mouse was last touched.
    pub by_keyboard: Cell<bool>,
    pub key_pointer: RefCell<crate::focus::KeyPointer>,
    /// A key has asked for the first menu of the bar.
    pub opens_menus: Cell<bool>,
    /// The reference field that is waiting for a click on an object.
    pub picking: Cell<Option<egui::Id>>,
    /// That field, and the object that was clicked.
    pub picked: Cell<Option<(egui::Id, maquette_model::Id)>>,
}

impl Desk {
    pub fn request(&self, request: Request) {
        self.requests.borrow_mut().push(request);
    }

    /// A command that only makes a request.
    pub fn command(self: &Rc<Self>, id: &str, label: &str, request: impl Fn() -> Request + 'static) -> Command {
        let desk = self.clone();
        Command::new(id, label, move |_, _| {
            desk.request(request());
            Ok(())
        })
    }

    pub fn take_requests(&self) -> Vec<Request> {
        self.requests.take()
    }
}

/// What is being dragged from one place in the window to another.
pub struct Payload {
    pub label: String,
    pub value: maquette_model::Value,
}
