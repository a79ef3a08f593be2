//! `maquette render`.

use std::path::Path;

use image::ImageEncoder;
use maquette_host::{Error, Host, Result, paths};
use maquette_model::glam::{DQuat, DVec3};
use maquette_render::{RenderError, Style, render_image};
use maquette_stage::{Bounds, Stage, View};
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
    let pixels = draw(&stage, [width, height]).map_err(|error| Error::file(output, error))?;
    let mut png = Replacement::begin(output)?;
    image::codecs::png::PngEncoder::new(&mut png)
        .write_image(&pixels, width, height, image::ExtendedColorType::Rgba8)
        .map_err(|error| Error::file(output, error))?;
    png.commit(Expect::Anything, None)?;
    Ok(())
}

fn draw(stage: &Stage, size: [u32; 2]) -> Result<Vec<u8>, RenderError> {
    let draw = |stage: &Stage, view: &View| render_image(stage, view, size, &Style::FINAL);
    if let Some((_, view)) = stage.cameras().first() {
        return draw(stage, view);
    }
    let bounds = stage.triangle_bounds().or(stage.bounds()).unwrap_or(Bounds { min: DVec3::NEG_ONE, max: DVec3::ONE });
    let front = View::framing(bounds, f64::from(size[0]) / f64::from(size[1]));
    let pixels = draw(stage, &front)?;
    // A flat model with one side is invisible if it faces away.
    let is_flat = (bounds.max - bounds.min).min_element() <= bounds.radius() * 1e-3;
    if !is_flat || pixels != draw(&Stage::default(), &front)? {
        return Ok(pixels);
    }
    let rotation = front.rotation * DQuat::from_rotation_y(std::f64::consts::PI);
    // Perspective is not symmetrical, so it stands back a little to keep every corner in view.
    let position = bounds.centre() + (bounds.centre() - front.position) * 1.2;
    draw(stage, &View { position, rotation, ..front })
}
