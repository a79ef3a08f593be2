//! The kinds of volume and their colours, from `volumes.toml` in the settings folder and in the project.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use maquette_sdk::prelude::*;
use toml::de::DeTable;

/// The property editor that offers the kinds.
pub const EDITOR: &str = "core.volume_kind";
const FILE: &str = "volumes.toml";
const VERSION: u32 = 1;
const STARTER: &str = include_str!("volumes.toml");
const COMMAND: &str = "objects.edit_volume_kinds";
/// Writing the starter restarts the plugin, and the news of that would hide where the file is. So it is said again.
const TO_SAY: &str = "~volume.kinds.to_say";
const MOST_BYTES: u64 = 1 << 20;
/// For a kind that no file lists.
const SPARE: [u32; 6] = [0xe58fb1, 0xa5c95b, 0x8f9be5, 0xe0a070, 0x62bfd9, 0xc98fe0];

/// A mistake in a file costs only that line or file: every scene needs this plugin, so it always starts.
#[derive(Default)]
pub struct Kinds {
    colours: Vec<(String, Colour)>,
    mistakes: Vec<String>,
}

impl Kinds {
    pub fn colour_of(&self, kind: &str) -> Colour {
        let kind = kind.trim().to_lowercase();
        let known = self.colours.iter().find(|(name, _)| name.to_lowercase() == kind);
        let spare = || SPARE[kind.bytes().map(usize::from).sum::<usize>() % SPARE.len()];
        known.map_or_else(|| Colour::hex(spare()), |(_, colour)| *colour)
    }

    fn add_file(&mut self, path: &Path) {
        let mistakes = maquette_codec::text::read_if_there(path, MOST_BYTES)
            .map_or_else(|cause| vec![cause.to_string()], |text| self.add(&text));
        self.mistakes.extend(mistakes.into_iter().map(|cause| format!("{}: {cause}", path.display())));
    }

    /// Adds or recolours the kinds that a file lists, and gives its mistakes.
    fn add(&mut self, text: &str) -> Vec<String> {
        let line = |at: usize| text.bytes().take(at).filter(|&byte| byte == b'\n').count() + 1;
        let table = match DeTable::parse(text) {
            Ok(table) => table.into_inner(),
            Err(error) => {
                let (line, cause) = (line(error.span().map_or(0, |span| span.start)), error.message().trim_end());
                return vec![format!("line {line}: {cause}. A line looks like water = \"#3d8fe0\"")];
            }
        };
        let (mut entries, mut mistakes): (Vec<_>, _) = (table.iter().collect(), Vec::new());
        if let Some(at) = entries.iter().position(|(key, _)| key.get_ref() == "version") {
            let (key, value) = entries.remove(at);
            let stated =
                value.get_ref().as_integer().and_then(|one| u64::from_str_radix(one.as_str(), one.radix()).ok());
            if let Err(cause) = maquette_codec::version::check(stated.unwrap_or(0), VERSION) {
                return vec![format!("line {}: {cause}", line(key.span().start))];
            }
        }
        entries.sort_by_key(|(name, _)| name.span().start);
        for (key, value) in entries {
            let name = key.get_ref().trim();
            let known = self.colours.iter_mut().find(|(known, _)| known.to_lowercase() == name.to_lowercase());
            match (value.get_ref().as_str().and_then(colour), known) {
                (Some(colour), Some(known)) => known.1 = colour,
                (Some(colour), None) => self.colours.push((name.into(), colour)),
                (None, _) => mistakes.push(format!(
                    "line {}: `{name}` must be a colour in quotes, such as \"#3d8fe0\"",
                    line(key.span().start)
                )),
            }
        }
        mistakes
    }
}

/// `#rgb`, `#rrggbb` or `#rrggbbaa`.
fn colour(text: &str) -> Option<Colour> {
    let digits: Vec<u32> =
        text.trim().trim_start_matches('#').chars().map(|one| one.to_digit(16)).collect::<Option<_>>()?;
    let bytes: Vec<u32> = match digits.len() {
        3 => digits.iter().map(|digit| digit * 17).collect(),
        6 | 8 => digits.chunks(2).map(|pair| pair[0] * 16 + pair[1]).collect(),
        _ => return None,
    };
    Some(Colour([0, 1, 2, 3].map(|channel| f64::from(*bytes.get(channel).unwrap_or(&255)) / 255.0)))
}

pub fn register(plugin: &mut Plugin) -> Rc<Kinds> {
    let folders = [plugin.settings_folder(), plugin.project_folder()];
    let mut paths: Vec<PathBuf> = folders.into_iter().flatten().map(|folder| folder.join(FILE)).collect();
    let mut kinds = Kinds::default();
    kinds.mistakes = kinds.add(STARTER);
    for path in &paths {
        plugin.restart_on_change(path);
        kinds.add_file(path);
    }
    let (kinds, nearest) = (Rc::new(kinds), paths.pop());

    let (checked, heard, told) = (kinds.clone(), kinds.clone(), Cell::new(false));
    plugin.check("objects.volume_kinds", move |editor| {
        checked.mistakes.iter().try_for_each(|mistake| editor.report(Level::Warning, None, mistake))
    });
    plugin.on_changes(move |editor, _| {
        if told.replace(true) {
            return;
        }
        if let Some(Value::Text(whereabouts)) = editor.setting(TO_SAY) {
            editor.log(Level::Info, whereabouts);
            editor.set_setting(TO_SAY, false).unwrap_or_else(|error| editor.log(Level::Error, error));
        }
        heard.mistakes.iter().for_each(|mistake| editor.log(Level::Warning, mistake));
    });

    let starter = kinds.starter();
    let show = move |editor: Editor<'_>, _: &Value| {
        let path = nearest.as_deref().ok_or_else(|| Error::new("the editor has no folder for settings"))?;
        let whereabouts = format!("The kinds of volume are in {}. It reloads when it is saved", path.display());
        if !path.try_exists().map_err(|error| Error::new(format!("{}: {error}", path.display())))? {
            editor.write_file(path, Some(starter.as_bytes()))?;
            editor.set_setting(TO_SAY, whereabouts.as_str())?;
        }
        editor.log(Level::Info, whereabouts);
        Ok(())
    };
    plugin
        .command(COMMAND, "Edit volume kinds", show)
        .menu("Tools")
        .icon("palette")
        .help("Writes volumes.toml, which lists the kinds of volume and their colours, and says where it is");

    let offered = kinds.clone();
    plugin.property_editor(EDITOR, move |ui, property, value| offered.edit(ui, property, value));
    kinds
}

impl Kinds {
    /// A file that changes nothing: the starter's comments, and each kind as it is now.
    fn starter(&self) -> String {
        let comments = STARTER.lines().take_while(|line| line.starts_with('#')).map(|line| format!("{line}\n"));
        let lines = self.colours.iter().filter(|(name, _)| name != "version").map(|(name, colour)| {
            let channels = &colour.0[..if colour.0[3] < 1.0 { 4 } else { 3 }];
            let hex: String =
                channels.iter().map(|channel| format!("{:02x}", (channel * 255.0).round() as u8)).collect();
            let is_bare = !name.is_empty() && name.chars().all(|one| one.is_ascii_alphanumeric() || "_-".contains(one));
            let key = if is_bare { name.clone() } else { toml::Value::from(name.as_str()).to_string() };
            format!("{key} = \"#{hex}\"\n")
        });
        comments.chain([format!("\nversion = {VERSION}\n\n")]).chain(lines).collect()
    }

    /// A menu of the kinds, beside a field that takes any other.
    fn edit(&self, ui: &mut Ui<'_>, property: &Property, value: &mut Value) -> Result<bool> {
        let (present, mut held) = (value.to::<Text>().unwrap_or_default(), false);
        let opener = Widget::default().id("kinds").tooltip("Choose a kind").icon("caret-down");
        ui.row(Widget::new("kind").rightmost_first(true), |ui| {
            ui.menu(opener, |ui| {
                for (name, colour) in &self.colours {
                    let entry = Widget::new(name).icon("bounding-box").colour(*colour).selected(*name == present);
                    if ui.button(entry).clicked() {
                        *value = name.as_str().into();
                    }
                }
                ui.separator();
                ui.command(COMMAND);
                Ok(())
            })?;
            held = ui.value_editor(Widget::default().id("typed"), property, value).held();
            Ok(())
        })?;
        Ok(held)
    }
}
