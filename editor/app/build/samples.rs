//! The sample projects.

use crate::{Result, files, whole_path};

/// Each one's folder in `samples`, title and summary, in the order to offer them.
const SAMPLES: [(&str, &str, &str); 6] = [
    ("harbour", "Harbour", "A town of blockout, prefabs and kits"),
    ("island", "Island", "Terrain, scattered woods and a rigged figure"),
    ("tidewater", "Tidewater", "A 2D game of two tile maps"),
    ("boulder-puzzle", "Boulder puzzle", "Gameplay wired without code, and its tests"),
    ("skirmish", "Skirmish", "A strategy game with a plugin of its own"),
    ("dungeon", "Dungeon", "A room that shows what plugins can add"),
];

/// A plugin's code builds only in the checkout, and a README's links lead into it.
fn is_wanted(name: &str) -> bool {
    name == ".preview.jpg" || !(name.starts_with('.') || ["code", "export", "README.md"].contains(&name))
}

/// A slice of `Sample`s.
pub fn table() -> Result<String> {
    let mut samples = Vec::new();
    for (name, title, summary) in SAMPLES {
        let row =
            |file: &String| format!("({file:?}, include_bytes!({}))", whole_path(&format!("samples/{name}/{file}")));
        let files = files(&format!("samples/{name}"), is_wanted)?.iter().map(row).collect::<Vec<_>>().join(",\n");
        samples.push(format!("Sample {{ name: {name:?}, title: {title:?}, summary: {summary:?}, files: &[{files}] }}"));
    }
    Ok(format!("&[{}]", samples.join(",\n")))
}
