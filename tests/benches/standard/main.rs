//! Times large scenes through the real plugin libraries, with the crash journal and backups on, beside each peer that
//! is installed.
//!
//! `cargo bench --workspace --bench standard [-- SCENE... PART...]`. A scene is a number of objects, or the name of a
//! shape, and a part is one of `PARTS`. `docs/performance.md` has the method and the figures.

#![allow(clippy::unwrap_used, reason = "a benchmark's own set-up may panic")]

mod blender;
#[path = "../../tests/e2e/window/designer.rs"]
#[allow(dead_code, reason = "it is the tests' driver")]
mod designer;
mod drawing;
mod editing;
mod figures;
mod files;
mod godot;
mod process;
mod scenes;
mod window;

use maquette_host::{Host, Options, Overwrite};
use maquette_tests::Sandbox;

use figures::Column;
use scenes::Shape;

/// The scene, as each part finds it in the sandbox.
const SCENE: &str = "scene.mqb";

type Part = fn(&Sandbox, Shape, &mut Column);

const PARTS: [(&str, Part); 8] = [
    ("files", files::measure),
    ("merging", files::measure_merging),
    ("drawing", drawing::measure),
    ("editing", editing::measure),
    ("everything", editing::measure_everything),
    ("endurance", editing::measure_endurance),
    ("panels", window::measure_panels),
    ("window", window::measure_program),
];

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    let is_part = |word: &&String| *word == "peers" || PARTS.iter().any(|(name, _)| name == word);
    let (parts, shapes): (Vec<_>, Vec<_>) = words.iter().partition(is_part);
    let wants = |name: &str| parts.is_empty() || parts.iter().any(|part| *part == name);
    let shapes =
        if shapes.is_empty() { Shape::usual() } else { shapes.into_iter().map(|word| Shape::named(word)).collect() };

    let mut columns = Vec::new();
    for shape in shapes {
        let (sandbox, mut column) = (Sandbox::default(), Column::new(shape.to_string()));
        let host = sandbox.host();
        host.save(Some(&sandbox.path(SCENE)), Overwrite::Never).unwrap();
        shape.build(&host, &sandbox).unwrap();
        host.save(None, Overwrite::Never).unwrap();
        drop(host);
        PARTS.iter().filter(|(name, _)| wants(name)).for_each(|(_, part)| part(&sandbox, shape, &mut column));
        let peers = [godot::measure, blender::measure].into_iter().filter(|_| wants("peers"));
        let peers = peers.filter_map(|measure| measure(&sandbox, shape));
        let beside: Vec<Column> =
            peers.map(|peer| (column.against(&peer), peer)).flat_map(|(ratios, peer)| [peer, ratios]).collect();
        columns.push(column);
        columns.extend(beside);
    }
    figures::print(&columns);
}

/// A host as the window has it, with the scene open.
fn editor(sandbox: &Sandbox) -> Host {
    let host = Host::new(&Options { safeguards: true, ..sandbox.options() }).unwrap();
    host.open(&sandbox.path(SCENE)).unwrap();
    host
}
