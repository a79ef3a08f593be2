//! The answer to Find usages, as a list to click through.

use maquette_sdk::model::asset;
use maquette_sdk::prelude::*;

pub struct Usages {
    title: String,
    rows: Vec<Row>,
}

/// A file, or an object in the file above it.
struct Row {
    text: String,
    tooltip: String,
    icon: &'static str,
    depth: u32,
    /// For `asset.show_use`. Empty if there is nowhere to go.
    arguments: Vec<(&'static str, Value)>,
}

fn list<'a>(map: &'a Value, name: &str) -> &'a [Value] {
    if let Some(Value::List(items)) = map.entry(name) { items } else { &[] }
}

fn text<'a>(map: &'a Value, name: &str) -> &'a str {
    map.entry(name).and_then(Value::as_str).unwrap_or_default()
}

impl Usages {
    /// The answer, if it is newer than the revision `seen`.
    pub fn since(editor: Editor<'_>, seen: &mut Option<Value>) -> Option<Self> {
        let revision = editor.setting(settings::ASSET_USAGES_REVISION)?;
        if seen.replace(revision.clone()) == Some(revision) {
            return None;
        }
        let answer = editor.setting(settings::ASSET_USAGES)?;
        let mut rows = Vec::new();
        for file in list(&answer, "files") {
            let (label, count) = (text(file, "label"), file.entry("count").and_then(Value::to::<i64>).unwrap_or(1));
            let kind = editor.asset_kind(text(file, "path"));
            let (icon, is_scene) = match kind.as_deref() {
                Some(asset::MODEL) => ("cube", false),
                Some(asset::MATERIAL) => ("sphere", false),
                _ => ("map-trifold", true),
            };
            let place = ["scene", "path"].into_iter().filter_map(|name| Some((name, file.entry(name)?.clone())));
            let place: Vec<_> = place.filter(|_| is_scene).collect();
            let title = format!("{} ({count})", asset::stem(label));
            rows.push(Row { text: title, tooltip: label.into(), icon, depth: 0, arguments: place.clone() });
            rows.extend(list(file, "objects").iter().filter(|_| is_scene).map(|object| Row {
                text: text(object, "name").into(),
                tooltip: format!("As its {}", text(object, "property")),
                icon: "",
                depth: 1,
                arguments: place.iter().cloned().chain([("id", text(object, "id").into())]).collect(),
            }));
        }
        Some(Self { title: format!("Usages of {}", asset::stem(text(&answer, "asset"))), rows })
    }

    /// Says whether it stays open.
    pub fn draw(&self, ui: &mut Ui<'_>) -> Result<bool> {
        let mut closed = false;
        ui.row(Widget::default().id("heading"), |ui| {
            closed = ui.button(Widget::default().id("close").icon("x").tooltip("Close the usages")).clicked();
            ui.label(Widget::new(&self.title).strong(true));
            Ok(())
        })?;
        if self.rows.is_empty() {
            ui.label(Widget::new("Nothing in the project uses it.").dim(true).centred(true));
            return Ok(!closed);
        }
        ui.rows(Widget::default().id("usages"), self.rows.len(), None, |ui, index| {
            let (Row { text, tooltip, icon, depth, arguments }, id) = (&self.rows[index], index.to_string());
            let clicked = ui.item(Widget::new(text).id(&id).icon(icon).tooltip(tooltip).depth(*depth)).clicked();
            if clicked && !arguments.is_empty() { ui.editor().run_command("asset.show_use", arguments) } else { Ok(()) }
        })?;
        Ok(!closed)
    }
}
