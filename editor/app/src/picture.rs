//! `maquette render`.

use std::path::Path;

use image::ImageEncoder;
use maquette_host::{Error, Host, PlayOptions, Result, paths};
use maquette_model::glam::{DQuat, DVec3};
use maquette_render::{Background, RenderError, Style, render_image};
use maquette_runtime::TICK_RATE;
use maquette_stage::{Bounds, Object, Part, Stage, View};
use maquette_storage::{Expect, Replacement};

const USUAL_SIZE: [u32; 2] = [1280, 720];
/// Pixels along a side, past which a flat scene is not given the size of its art.
const LARGEST_UNASKED: f64 = 8192.0;

pub fn render(host: &Host, file: &Path, output: &Path, size: Option<[u32; 2]>, time: Option<f64>) -> Result {
    if !output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
        return Err(Error::file(output, "a picture is written as PNG, so its name must end in .png"));
    }
    host.open(file)?;
    host.set_play_size(size.unwrap_or(USUAL_SIZE).map(f64::from).into());
    // Framing only what is there at that time would follow what moves, and so hide that it does.
    let at_rest = time.and_then(|_| subject(&host.stage()));
    time.map(|time| play_until(host, time)).transpose()?;
    let [width, height] = size.or_else(|| size_of_art(host)).unwrap_or(USUAL_SIZE);
    let pixels = draw(host, [width, height], at_rest).map_err(|error| Error::file(output, error))?;
    if host.draws_from(&paths::locate(output)?) {
        return Err(Error::file(
            output,
            "the scene draws from this file, so it cannot be replaced. Choose another name",
        ));
    }
    let mut png = Replacement::begin(output)?;
    image::codecs::png::PngEncoder::new(&mut png)
        .write_image(&pixels, width, height, image::ExtendedColorType::Rgba8)
        .map_err(|error| Error::file(output, error))?;
    png.commit(Expect::Anything, None)?;
    Ok(())
}

/// Leaves the scene playing, with nobody at the controls, at that time or wherever the game ends before it.
fn play_until(host: &Host, seconds: f64) -> Result {
    let ticks = (seconds * f64::from(TICK_RATE)).round() as u64;
    host.start_play(PlayOptions::default())?;
    let goes_on = || host.play_state().is_some_and(|state| !state.over);
    (0..ticks).take_while(|_| goes_on()).try_for_each(|_| host.tick_play())?;
    if goes_on() {
        host.hold_scene_time(seconds);
    }
    Ok(())
}

/// The scene's own view, if it has one.
fn own_view(host: &Host) -> Option<View> {
    let camera = host.stage().cameras().first().map(|(_, view)| *view);
    camera.or_else(|| host.player_view())
}

/// The size at which a pixel of a flat scene's art is a pixel of the picture.
fn size_of_art(host: &Host) -> Option<[u32; 2]> {
    let frame = host.flat_frame().filter(|_| own_view(host).is_none())?;
    let size = ((frame.max - frame.min).truncate() * host.stated_density()?).round();
    (size.min_element() >= 1.0 && size.max_element() <= LARGEST_UNASKED).then(|| size.as_uvec2().to_array())
}

fn draw(host: &Host, size: [u32; 2], at_rest: Option<Bounds>) -> Result<Vec<u8>, RenderError> {
    let (aspect, frame) = (f64::from(size[0]) / f64::from(size[1]), host.flat_frame());
    let style = Style { antialias: frame.is_none(), ..Style::FINAL };
    let draw = |view: &View, style: &Style| render_image(&host.stage_for(view, size), view, size, style);
    if let Some(view) = own_view(host) {
        return draw(&view, &style);
    }
    if let Some(frame) = frame {
        return draw(&View::facing(frame, aspect), &Style { background: Background::Clear, ..style }).map(straightened);
    }
    let bounds = subject(&host.stage()).into_iter().chain(at_rest).reduce(Bounds::union);
    let bounds = bounds.unwrap_or(Bounds { min: DVec3::NEG_ONE, max: DVec3::ONE });
    let front = View::framing(bounds, aspect);
    let pixels = draw(&front, &style)?;
    // A flat model with one side is invisible if it faces away.
    let is_flat = (bounds.max - bounds.min).min_element() <= bounds.radius() * 1e-3;
    if !is_flat || pixels != render_image(&Stage::default(), &front, size, &style)? {
        return Ok(pixels);
    }
    let rotation = front.rotation * DQuat::from_rotation_y(std::f64::consts::PI);
    // Perspective is not symmetrical, so it stands back a little to keep every corner in view.
    let position = bounds.centre() + (bounds.centre() - front.position) * 1.2;
    draw(&View { position, rotation, ..front }, &style)
}

/// Divides each colour by its alpha, as PNG wants it.
fn straightened(mut pixels: Vec<u8>) -> Vec<u8> {
    for [red, green, blue, alpha] in
        pixels.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| !matches!(pixel, [.., 0 | 255]))
    {
        let alpha = u32::from(*alpha);
        for channel in [red, green, blue] {
            *channel = ((u32::from(*channel) * 255 + alpha / 2) / alpha).min(255) as u8;
        }
    }
    pixels
}

/// Around all that the picture shows, or else around the objects' positions.
fn subject(stage: &Stage) -> Option<Bounds> {
    let objects = stage.chunks().flat_map(|chunk| chunk.objects());
    let uncounted = objects.flat_map(|object| placeholders(object).chain(object.reach()));
    uncounted.chain(stage.triangle_bounds()).reduce(Bounds::union).or(stage.bounds())
}

/// The boxes that stand for an object's missing models. They are drawn, but count as no triangles.
fn placeholders(object: &Object) -> impl Iterator<Item = Bounds> {
    object.parts.iter().filter_map(|part| match part {
        Part::Model { prop, object_from_model, guide: false, .. } if prop.triangles() == 0 => {
            Some(prop.bounds()?.transformed(&(object.world_from_local * *object_from_model)))
        }
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use maquette_model::geometry::{Fragment, Mesh, Model, Placement};
    use maquette_model::glam::DAffine3;
    use maquette_model::{Colour, Id};
    use maquette_stage::{ImageCache, LoadedModel, Prop};

    use super::*;

    #[test]
    fn a_missing_models_placeholder_is_framed_but_a_guide_is_not() {
        let positions = vec![[0.0; 3], [1.0, 0.0, 0.0], [0.0, 2.0, 0.0]];
        let meshes = vec![Mesh { positions, indices: vec![0, 1, 2], ..Mesh::default() }];
        let placements = vec![Placement { mesh: 0, model_from_mesh: DAffine3::IDENTITY }];
        let model = Model { meshes, fragments: vec![Fragment { name: "".into(), placements }], ..Model::default() };
        let triangle = LoadedModel::new(model, &ImageCache::default()).unwrap().0.fragment("").unwrap();
        let objects = [(triangle, 0.0, false), (Prop::placeholder(), 10.0, false), (Prop::placeholder(), -50.0, true)];
        let mut stage = Stage::default();
        for (serial, (prop, x, guide)) in (1..).zip(objects) {
            let part = Part::Model { prop, object_from_model: DAffine3::IDENTITY, tint: Colour::WHITE, guide };
            stage.set(Id::derived(b"test", serial), DAffine3::from_translation(DVec3::X * x), vec![part]);
        }
        stage.settle();
        assert_eq!(subject(&stage), Some(Bounds { min: DVec3::new(0.0, -0.5, -0.5), max: DVec3::new(10.5, 2.0, 0.5) }));
    }
}
