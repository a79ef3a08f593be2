//! Lists a terrain's tiles for a view, and makes their meshes.

use maquette_sdk::model::geometry::Mesh;
use maquette_sdk::model::glam::{Vec3, Vec3Swizzles};
use maquette_sdk::model::visual::{Layer, ModelVisual, Sight};
use maquette_sdk::prelude::*;
use maquette_sdk::{Scenery, fingerprint};
use maquette_terrain::detail::{Outlook, Seams, Tile};
use maquette_terrain::gather;
use maquette_terrain::layers::Rules;
use maquette_terrain::noise::{Noise, ease};

use crate::terrain::Terrain;
use crate::textures::STOCK;
use crate::water::Water;

pub const DETAIL: &str = "detail";
pub const EXPORT_RESOLUTION: &str = "export_resolution";

/// All that a tile's look depends on, besides its samples.
#[derive(Debug)]
struct Look {
    /// Each layer's image, and the metres after which it repeats.
    textures: [(Text, f64); 4],
    rules: Rules,
    water_level: f32,
    water: Option<Water>,
}

pub fn list(terrain: &Terrain<'_>, scenery: Scenery<'_>) {
    let (object, grid, sight) = (terrain.object, terrain.grid, scenery.sight());
    let texture = |[image, size]: [&str; 2]| (object.text(image), object.get(size).unwrap_or(1.0).max(0.01));
    let look = Look {
        textures: STOCK.each_ref().map(|stock| texture(stock.properties)),
        rules: Rules::read(|name| object.value(name)),
        water_level: terrain.water_level() as f32,
        // It is no part of the ground that is exported, counted or collided with.
        water: sight.and_then(|_| Water::of(terrain)),
    };
    let style = fingerprint(format!("{look:?} {grid:?}"));
    let tiles = match sight {
        Some(sight) => outlook(terrain, sight).tiles(grid),
        None => {
            let most = object.get::<i64>(EXPORT_RESOLUTION).unwrap_or_default().max(2) - 1;
            let level = (grid.cells() as u64).div_ceil(most as u64).next_power_of_two().ilog2();
            Tile::over(grid.all(), level, grid).map(|tile| (tile, Seams::default())).collect()
        }
    };
    for (tile, seams) in tiles {
        scenery.piece(key(tile, seams), style ^ terrain.mirror.version(tile).unwrap_or_default(), |draw| {
            let mesh = mesh(terrain, &look, tile, seams);
            let layers = layers(object.editor(), &look);
            draw.triangles(&mesh, &ModelVisual { layers, outlined: false, ..ModelVisual::new("") });
            look.water.inspect(|water| water.draw_over(grid, &mesh, draw));
        });
    }
    if let Some(water) = look.water {
        scenery.piece(u64::MAX, style, |draw| water.draw_beyond(grid, draw));
    }
}

fn key(tile: Tile, seams: Seams) -> u64 {
    let place = u64::from(tile.level) << 32 | (tile.place.x as u64) << 16 | tile.place.y as u64;
    seams.into_iter().fold(place, |key, seam| key << 1 | u64::from(seam))
}

fn outlook(terrain: &Terrain<'_>, sight: Sight) -> Outlook {
    let detail = terrain.object.get(DETAIL).unwrap_or(1.0).min(8.0);
    if sight.perspective {
        let (over, altitude) = (sight.eye.xz(), (sight.eye.y - terrain.under(sight.eye.xz()).y).abs());
        return Outlook { over, altitude, detail };
    }
    // The eye of a plan may be anywhere, so its zoom stands for its distance.
    let middle = Some(sight.eye - sight.forward * (sight.eye.y / sight.forward.y)).filter(|point| point.is_finite());
    let middle = middle.filter(|_| sight.forward.y.abs() > 0.05).unwrap_or(sight.eye.reject_from(sight.forward));
    Outlook { over: middle.xz(), altitude: sight.pixel_size(middle, middle) * sight.size.y / 2.0, detail }
}

/// The four layers, and then the first again at another size and in another shade, which hides how it repeats.
fn layers(editor: Editor<'_>, look: &Look) -> Vec<Layer> {
    let layer = |at: usize| {
        let (own, size) = &look.textures[at];
        let texture = if own.is_empty() { editor.make_image(at as u64, 0, || STOCK[at].pixels()) } else { own.clone() };
        Layer { texture, tint: Colour::WHITE, repeat: size.recip() }
    };
    let patches = Layer { tint: Colour::hex(0xc4d2c8), repeat: layer(0).repeat * 0.61, ..layer(0) };
    (0..STOCK.len()).map(layer).chain([patches]).collect()
}

/// Its coordinates are metres, and its colours the shares of every layer but the first.
fn mesh(terrain: &Terrain<'_>, look: &Look, tile: Tile, seams: Seams) -> Mesh {
    let (mut mesh, [columns, rows]) =
        (terrain.with_ground(|ground| tile.mesh(ground, seams)), tile.lines(terrain.grid));
    let paint: Vec<[u8; 4]> = gather(&|key| terrain.mirror.paint.chunk(terrain.object, key), &columns, &rows);
    let (broad, fine) = (Noise::new(1), Noise::new(2));
    for ((&position, normal), painted) in mesh.positions.iter().zip(&mesh.normals).zip(paint) {
        // The layers' edges wander, or they would be contour lines.
        let place = Vec3::from(position).xz();
        let (patch, wander) = (broad.at(place / 31.0), fine.at(place / 5.3));
        let (slope, height) = (normal[1].min(1.0).acos().to_degrees(), position[1] - look.water_level);
        let height = height + (wander + patch) * (0.25 + height.abs().min(100.0) * 0.05);
        let [first, second, third, fourth] = look.rules.weights(slope + wander * 3.0, height, painted);
        mesh.colours.push([second, third, fourth, first * ease(-0.5, 0.7, patch + wander * 0.35)]);
        mesh.uvs.push(place.into());
    }
    mesh
}
