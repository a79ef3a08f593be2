//! The ending of a new file's name, which chooses its format.

use std::sync::Arc;

use egui::{Button, RichText, Ui, WidgetInfo, WidgetType};
use maquette_host::Format;
use maquette_model::Text;

use crate::theme;

/// Gives a name a format's ending: `room` gets the usual one, and `room.xml` becomes `room.mq.xml`.
pub fn completed(name: &str, formats: &[Arc<Format>]) -> String {
    let usual = formats.first().map_or("", |format| format.endings[0].as_str());
    meant(name, formats).unwrap_or_else(|| format!("{name}{usual}"))
}

/// The name with the whole of the ending that it has the last part of.
pub fn meant(name: &str, formats: &[Arc<Format>]) -> Option<String> {
    let (stem, last) = name.rsplit_once('.')?;
    let last = format!(".{}", last.to_lowercase());
    let mut endings = formats.iter().map(|format| &format.endings[0]);
    endings.find(|ending| ending.ends_with(&last)).map(|ending| format!("{stem}{ending}"))
}

/// The longest of the formats' endings that a name has.
fn ending_of<'a>(name: &str, formats: &'a [Arc<Format>]) -> Option<&'a Text> {
    let endings = formats.iter().flat_map(|format| &format.endings);
    let has = |ending: &&Text| {
        let tail = name.len().checked_sub(ending.len()).and_then(|start| name.get(start..));
        tail.is_some_and(|tail| tail.eq_ignore_ascii_case(ending))
    };
    endings.filter(has).max_by_key(|ending| ending.len())
}

/// A name without its format's ending.
pub fn stem<'a>(name: &'a str, formats: &[Arc<Format>]) -> &'a str {
    &name[..name.len() - ending_of(name, formats).map_or(0, |ending| ending.len())]
}

/// Lists the endings, with that of `name` marked. Gives the one that is clicked.
pub fn list(ui: &mut Ui, formats: &[Arc<Format>], name: &str) -> Option<Text> {
    let mut rows: Vec<_> =
        formats.iter().flat_map(|format| format.endings.iter().map(move |one| (format, one))).collect();
    rows.sort_by_cached_key(|(format, _)| (!format.is_lossless(), format.label.to_lowercase()));
    let (present, mut seen, mut chosen) = (ending_of(name, formats), Vec::new(), None);
    ui.set_min_width(240.0);
    ui.add_space(6.0);
    ui.weak("Format");
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (format, ending) in rows {
            if seen.contains(&ending) {
                continue;
            }
            seen.push(ending);
            let (is_present, size) = (present == Some(ending), egui::vec2(ui.available_width(), theme::ROW));
            let button = Button::selectable(is_present, format.label.as_str());
            let response = ui.add(
                button
                    .right_text(RichText::new(ending.as_str()).color(if is_present {
                        theme::strong()
                    } else {
                        theme::weak()
                    }))
                    .truncate()
                    .min_size(size),
            );
            let name = || format!("{} {ending}", format.label);
            response.widget_info(|| WidgetInfo::selected(WidgetType::SelectableLabel, true, is_present, name()));
            chosen = response.clicked().then(|| ending.clone()).or(chosen.take());
        }
    });
    chosen
}
