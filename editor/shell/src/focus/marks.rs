//! What widgets say of themselves, so that the keyboard can treat them rightly.

use egui::{Context, Id, IdMap, Popup, Response, SetOpenCommand};

#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub enum Kind {
    #[default]
    Plain,
    /// A row or tile of a list, or a button in one. Tab stops once in a list, and the arrows walk it.
    Member { selected: bool },
    /// A small button beside a value. Tab passes it by on the way from one value to the next.
    Aside,
    /// It opens a menu.
    Opener,
}

#[derive(Clone, Default)]
struct Marks(IdMap<Kind>);

/// The widget whose context menu a key has asked for.
#[derive(Clone, Copy, PartialEq)]
struct Asked(Id);

pub fn mark(response: &Response, kind: Kind) {
    response.ctx.data_mut(|data| data.get_temp_mut_or_default::<Marks>(Id::NULL).0.insert(response.id, kind));
    if kind == Kind::Opener {
        response.ctx.accesskit_node_builder(response.id, |node| node.set_has_popup(egui::accesskit::HasPopup::Menu));
    }
}

/// Ends a frame, and gives its marks.
pub(super) fn take(ctx: &Context) -> IdMap<Kind> {
    ctx.data_mut(|data| {
        data.remove::<Asked>(Id::NULL);
        data.remove_temp::<Marks>(Id::NULL).unwrap_or_default().0
    })
}

pub(super) fn ask_for_menu(ctx: &Context, widget: Id) {
    ctx.data_mut(|data| data.insert_temp(Id::NULL, Asked(widget)));
}

/// Whether a key has just done to this widget what the right button would.
pub fn wants_menu(response: &Response) -> bool {
    response.ctx.data(|data| data.get_temp(Id::NULL)) == Some(Asked(response.id))
}

/// The menu that the right button opens at the pointer, and a key under the widget.
pub fn context_menu(response: &Response) -> Popup<'static> {
    let (id, asked) = (response.id.with("opened by key"), wants_menu(response));
    if asked || response.secondary_clicked() {
        response.ctx.data_mut(|data| data.insert_temp(id, asked));
    }
    let popup = Popup::context_menu(response);
    match response.ctx.data(|data| data.get_temp(id)) {
        Some(true) if asked => popup.anchor(response.rect).open_memory(SetOpenCommand::Bool(true)),
        Some(true) => popup.anchor(response.rect),
        _ => popup,
    }
}
