//! The eye, the padlock and the prefab's marks on a row.

use maquette_sdk::ObjectInfo;
use maquette_sdk::prelude::*;

/// The colour of whatever comes from a prefab.
const PREFAB: Colour = Colour::hex(0x5aa5f0);

struct Toggle {
    flag: &'static str,
    command: &'static str,
    state: &'static str,
    /// Each for when it is off and on.
    verbs: [&'static str; 2],
    icons: [&'static str; 2],
}

const EYE: Toggle = Toggle {
    flag: names::HIDDEN,
    command: "layers.hide",
    state: "Hidden",
    verbs: ["Hide", "Show"],
    icons: ["eye", "eye-slash"],
};
const PADLOCK: Toggle = Toggle {
    flag: names::LOCKED,
    command: "layers.lock",
    state: "Locked",
    verbs: ["Lock", "Unlock"],
    icons: ["lock-simple-open", "lock-simple"],
};

/// Hiding and locking are about viewports, so what has no place in one is offered them only to switch them off.
fn has_switches(object: Object<'_>, info: &ObjectInfo) -> bool {
    object.value(names::POSITION).is_some()
        || (info.hidden && EYE.is_on(object))
        || (info.locked && PADLOCK.is_on(object))
}

/// Has a row leave room for what [`draw`] adds.
pub fn make_room<'a>(row: Widget<'a>, object: Object<'_>, info: &ObjectInfo) -> Widget<'a> {
    let from_prefab = info.part || info.instance;
    row.buttons(2 * usize::from(has_switches(object, info)) + usize::from(from_prefab))
        .quiet(!(from_prefab || info.hidden || info.locked || info.selected))
}

/// Adds the buttons to the row that was just drawn.
pub fn draw(ui: &mut Ui<'_>, object: Object<'_>, info: &ObjectInfo, caption: &str) -> Result {
    if has_switches(object, info) {
        EYE.draw(ui, object, info, caption, info.hidden)?;
        PADLOCK.draw(ui, object, info, caption, info.locked)?;
    }
    let (icon, colour, news) = match (info.overridden, info.instance, info.part) {
        (true, ..) => ("asterisk-simple", None, "overrides its prefab"),
        (_, true, _) => ("link-simple", Some(PREFAB), "is an instance of a prefab"),
        (_, _, true) => ("puzzle-piece", Some(PREFAB), "is a part of a prefab"),
        _ => return Ok(()),
    };
    let tooltip = format!("{caption} {news}");
    ui.item_button(Widget::default().icon(icon).colour(colour).tooltip(&tooltip).accent(true).disabled(true));
    Ok(())
}

impl Toggle {
    /// `applies` is whether it is hidden or locked for any reason.
    fn draw(&self, ui: &mut Ui<'_>, object: Object<'_>, info: &ObjectInfo, caption: &str, applies: bool) -> Result {
        let (editor, own) = (ui.editor(), self.is_on(object));
        let name = format!("{} {caption}", self.verbs[usize::from(own)]);
        let tooltip = if applies && !own { format!("{} {}", self.state, self.cause(object)) } else { name };
        let look = Widget::default().icon(self.icons[usize::from(applies)]).tooltip(&tooltip);
        let faint = (applies && !own).then_some(Colour([0.5, 0.52, 0.56, 0.6]));
        if !ui.item_button(look.colour(faint).dim(!own).quiet(!applies && !info.selected)).clicked() {
            return Ok(());
        }
        let ids = if info.selected { editor.selection() } else { vec![object.id()] };
        let arguments = [("ids", Value::list(ids)), ("on", (!own).into())];
        editor.transact(self.verbs[usize::from(own)], || editor.run_command(self.command, &arguments))
    }

    fn is_on(&self, object: Object<'_>) -> bool {
        object.get(self.flag) == Some(true)
    }

    /// Where an object's state comes from, when that is not itself.
    fn cause(&self, object: Object<'_>) -> String {
        let editor = object.editor();
        let mut lineage = editor.lineage(object.id()).map(|id| editor.object(id));
        let cause = lineage.find_map(|one| match one.get::<Id>(names::LAYER).map(|layer| editor.object(layer)) {
            _ if self.is_on(one) => Some(format!("with {}", one.name())),
            layer => layer.filter(|&layer| self.is_on(layer)).map(|layer| format!("with the layer {}", layer.name())),
        });
        cause.unwrap_or_else(|| "by isolation, or with its type".into())
    }
}
