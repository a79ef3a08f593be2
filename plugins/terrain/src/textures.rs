//! The stock textures of the four layers, which are made when first drawn and repeat with no seam.

use maquette_sdk::model::glam::{IVec2, Vec2, Vec3};
use maquette_sdk::model::visual::Pixels;
use maquette_terrain::noise::{Noise, ease};
use maquette_terrain::{Area, Patch};

const SIDE: i32 = 256;

pub struct Stock {
    pub label: &'static str,
    /// Its swatch.
    pub colour: u32,
    /// The properties that hold the layer's image, and how soon that repeats.
    pub properties: [&'static str; 2],
    /// In metres.
    pub size: f64,
    /// The sRGB colour at a place from 0 to 1 each way.
    shade: fn(Vec2) -> Vec3,
}

pub static STOCK: [Stock; 4] = [
    Stock { label: "Grass", colour: 0x7fa347, properties: ["texture_1", "texture_size_1"], size: 5.0, shade: grass },
    Stock { label: "Sand", colour: 0xd2bb8c, properties: ["texture_2", "texture_size_2"], size: 4.0, shade: sand },
    Stock { label: "Rock", colour: 0x8b857d, properties: ["texture_3", "texture_size_3"], size: 12.0, shade: rock },
    Stock { label: "Snow", colour: 0xeef3fa, properties: ["texture_4", "texture_size_4"], size: 8.0, shade: snow },
];

impl Stock {
    pub fn pixels(&self) -> Pixels {
        let pixel = |at: IVec2| (self.shade)(at.as_vec2() / SIDE as f32).extend(255.0).to_array().map(|one| one as u8);
        let rgba = Patch::make(Area { min: IVec2::ZERO, max: IVec2::splat(SIDE - 1) }, pixel).samples.concat();
        Pixels { width: SIDE as u32, height: SIDE as u32, rgba }
    }
}

fn rgb(hex: u32) -> Vec3 {
    Vec3::from_array([16, 8, 0].map(|shift| f32::from((hex >> shift) as u8)))
}

/// With `count` bumps across the image.
fn bumps(seed: i64, at: Vec2, count: i32, octaves: u32) -> f32 {
    Noise::new(seed).repeating(count).fractal(at * count as f32, octaves, 0.55)
}

/// Of `count` by `count` scattered points: the way from the nearest, how much farther the next is, and two numbers
/// that are the nearest's own.
fn cells(seed: i64, at: Vec2, count: i32) -> (Vec2, f32, Vec2) {
    let (noise, at) = (Noise::new(seed).repeating(count), at * count as f32);
    let (mut nearest, mut next) = ((Vec2::splat(9.0), IVec2::ZERO), f32::MAX);
    for cell in (Area { min: at.floor().as_ivec2(), max: at.floor().as_ivec2() }).grown(1).places() {
        let way = at - cell.as_vec2() - 0.5 - noise.pair(cell) * 0.45;
        next = next.min(way.length().max(nearest.0.length()));
        if way.length() < nearest.0.length() {
            nearest = (way, cell);
        }
    }
    (nearest.0, next - nearest.0.length(), noise.other(1).pair(nearest.1))
}

fn grass(at: Vec2) -> Vec3 {
    let turf = rgb(0x6c953f).lerp(rgb(0x8fab4f), ease(-0.9, 0.9, bumps(1, at, 8, 4)));
    let (way, _, own) = cells(2, at, 64);
    let blade = ease(0.24, 0.08, way.dot(own.normalize_or_zero()).abs()) * ease(0.75, 0.3, way.length());
    turf * (0.96 + blade * (0.08 + own.x * 0.14) + bumps(3, at, 64, 2) * 0.07)
}

fn sand(at: Vec2) -> Vec3 {
    let dune = rgb(0xc8ae7e).lerp(rgb(0xdcc898), ease(-1.0, 1.0, bumps(4, at, 4, 4)));
    let (way, _, own) = cells(5, at, 32);
    let pebble = ease(0.24, 0.14, way.length()) * ease(0.55, 0.7, own.x);
    dune.lerp(rgb(0x9c8c74) * (1.0 + own.y * 0.2 - way.y * 0.7), pebble) * (1.0 + bumps(6, at, 128, 1) * 0.045)
}

fn rock(at: Vec2) -> Vec3 {
    let bent = at + Vec2::new(bumps(7, at, 8, 3), bumps(8, at, 8, 3)) * 0.018;
    let slabs = |seed, count, crack: f32| {
        let (way, gap, own) = cells(seed, bent, count);
        (1.0 + own.x * 0.07 + way.dot(own) * 0.18) * (1.0 - crack * ease(0.09, 0.0, gap))
    };
    let stone = rgb(0x837f7b).lerp(rgb(0x9c9285), ease(-0.8, 0.8, bumps(9, at, 4, 3)));
    stone * slabs(10, 8, 0.24) * slabs(11, 16, 0.08) * (1.0 + bumps(12, at, 32, 3) * 0.08)
}

fn snow(at: Vec2) -> Vec3 {
    rgb(0xdde6f3).lerp(rgb(0xf8fafd), ease(-1.1, 0.6, bumps(13, at, 4, 4))) * (0.99 + bumps(14, at, 128, 1) * 0.015)
}
