//! Writes the project's models, and has the editor render its portraits from them.
//!
//! `cargo build && cargo run -p skirmish-art --example skirmish-art -- samples/skirmish`

mod buildings;
mod portraits;
mod prop;
mod scenery;

use std::error::Error;
use std::path::PathBuf;

fn main() -> Result<(), Box<dyn Error>> {
    let project = PathBuf::from(std::env::args_os().nth(1).ok_or("give the project's folder")?);
    let props = buildings::all().into_iter().chain(scenery::all());
    let props = props.map(|(name, prop)| (format!("{name}.glb"), prop.0.model(name)));
    std::fs::create_dir_all(project.join("models"))?;
    for (name, bytes) in maquette_figure::files().into_iter().chain(props) {
        std::fs::write(project.join("models").join(name), bytes)?;
    }
    portraits::render(&project)
}
