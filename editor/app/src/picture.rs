//! `maquette render`.

use std::path::Path;

use image::ImageEncoder;
use maquette_host::{Error, Host, Result, paths};
use maquette_model::glam::DVec3;
use maquette_render::{Style, render_image};
use maquette_stage::{Bounds, View};
use maquette_storage::{Expect, Replacement};

pub fn render(host: &Host, file: &Path, output: &Path, [width, height]: [u32; 2]) -> Result {
    if !output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
        return Err(Error::file(output, "a picture is written as PNG, so its name must end in .png"));
    }
    host.open(file)?;
    let stage = host.stage();
    if host.draws_from(&paths::locate(output)?) {
        return Err(Error::file(
            output,
            "the scene draws from this file, so it cannot be replaced. Choose another name",
        ));
    }
    let framed = || {
        let bounds =
            stage.triangle_bounds().or(stage.bounds()).unwrap_or(Bounds { min: DVec3::NEG_ONE, max: DVec3::ONE });
        View::framing(bounds, f64::from(width) / f64::from(height))
    };
    let view = stage.cameras().first().map_or_else(framed, |(_, view)| *view);
    let pixels =
        render_image(&stage, &view, [width, height], &Style::FINAL).map_err(|error| Error::file(output, error))?;
    let mut png = Replacement::begin(output)?;
    image::codecs::png::PngEncoder::new(&mut png)
        .write_image(&pixels, width, height, image::ExtendedColorType::Rgba8)
        .map_err(|error| Error::file(output, error))?;
    png.commit(Expect::Anything, None)?;
    Ok(())
}
