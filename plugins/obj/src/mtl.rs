//! Reads MTL material libraries as metallic-roughness materials.

use std::path::{Path, PathBuf};

use foldhash::HashMap;
use maquette_sdk::model::geometry::{Alpha, Image, Material, Texture, Wrap};
use maquette_sdk::model::glam::Vec2;
use maquette_sdk::{Error, Result};

use crate::files;
use crate::text::{self, first_word, number, quoted, words};

/// A texture's `-s` and `-o` options, which are baked into the UVs.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Tiling {
    pub scale: Vec2,
    pub offset: Vec2,
}

impl Default for Tiling {
    fn default() -> Self {
        Self { scale: Vec2::ONE, offset: Vec2::ZERO }
    }
}

struct Map {
    file: String,
    tiling: Tiling,
    wrap: Wrap,
}

/// A material as its library spells it.
#[derive(Default)]
pub(crate) struct Definition {
    /// The library's folder.
    folder: PathBuf,
    diffuse: Option<[f32; 3]>,
    emissive: Option<[f32; 3]>,
    shininess: Option<f32>,
    roughness: Option<f32>,
    metallic: Option<f32>,
    opacity: Option<f32>,
    transparency: Option<f32>,
    diffuse_map: Option<Map>,
    emissive_map: Option<Map>,
    normal_map: Option<Map>,
    opacity_map: Option<Map>,
}

/// A library's materials by name. A line that makes no sense is skipped with a warning.
pub(crate) fn parse(bytes: &[u8], folder: &Path, warn: &mut dyn FnMut(String)) -> Result<Vec<(String, Definition)>> {
    let mut definitions: Vec<(String, Definition)> = Vec::new();
    let mut has_conflict = false;
    text::statements(&text::decode(bytes), |line, keyword, rest| {
        let keyword = keyword.to_ascii_lowercase();
        if text::is_conflict_marker(&keyword) {
            if !has_conflict {
                warn(format!("line {line}: {}", text::CONFLICT));
            }
            has_conflict = true;
        } else if keyword == "newmtl" {
            definitions.push((rest.to_owned(), Definition { folder: folder.to_owned(), ..Definition::default() }));
        } else if let Some((_, definition)) = definitions.last_mut()
            && let Err(error) = definition.statement(&keyword, rest)
        {
            warn(format!("line {line}: {error}, so the line is left out"));
        }
        Ok(())
    })?;
    Ok(definitions)
}

impl Definition {
    fn statement(&mut self, keyword: &str, rest: &str) -> Result {
        let scalar = || number(words(rest).find(|word| *word != "-halo").unwrap_or_default()).map(Some);
        match keyword {
            "kd" => self.diffuse = Some(colour(rest)?),
            "ke" => self.emissive = Some(colour(rest)?),
            "ns" => self.shininess = scalar()?,
            "pr" => self.roughness = scalar()?,
            "pm" => self.metallic = scalar()?,
            "d" => self.opacity = scalar()?,
            "tr" => self.transparency = scalar()?,
            "map_kd" => self.diffuse_map = map(rest),
            "map_ke" => self.emissive_map = map(rest),
            "map_d" => self.opacity_map = map(rest),
            "norm" | "map_kn" => self.normal_map = map(rest),
            // These should hold heights, but exporters put normal maps here too, and only the name tells which.
            "bump" | "map_bump" if self.normal_map.is_none() => {
                self.normal_map = map(rest).filter(|map| {
                    let name = map.file.rsplit(['/', '\\']).next().unwrap_or_default().to_ascii_lowercase();
                    ["norm", "nrm", "_nor", "_n.", "_ddn"].iter().any(|hint| name.contains(hint))
                });
            }
            _ => {}
        }
        Ok(())
    }

    /// The material, and how its meshes' UVs are to be tiled.
    pub fn to_material(&self, images: &mut Images<'_>, warn: &mut dyn FnMut(String)) -> (Material, Tiling) {
        let fraction = |number: f32| number.clamp(0.0, 1.0);
        // Exporters write black where a texture takes the colour's place.
        let tint = |colour: Option<[f32; 3]>, map: &Option<Map>| match map {
            Some(_) => colour.filter(|colour| *colour != [0.0; 3]).or(Some([1.0; 3])),
            None => colour,
        };
        let [red, green, blue] = tint(self.diffuse, &self.diffuse_map).unwrap_or([1.0; 3]).map(fraction);
        // Some write `Tr 1` for opaque, and nobody means a surface to be invisible by it.
        let from_transparency = self.transparency.filter(|&amount| amount < 1.0).map(|amount| 1.0 - amount);
        let opacity = fraction(self.opacity.or(from_transparency).unwrap_or(1.0));
        let from_shininess = self.shininess.map(|shininess| 1.0 - fraction(shininess / 1000.0).sqrt());
        if let Some(map) = &self.opacity_map
            && self.diffuse_map.as_ref().is_none_or(|diffuse| diffuse.file != map.file)
        {
            warn(format!("its opacity map {} is left out; put it in the colour map's alpha", quoted(&map.file)));
        }
        let maps = [&self.diffuse_map, &self.emissive_map, &self.normal_map];
        let [base_texture, emissive_texture, normal_texture] = maps.map(|map| {
            map.as_ref()
                .map(|map| Texture { wrap: [map.wrap; 2], ..Texture::new(images.add(&map.file, &self.folder, warn)) })
        });
        let material = Material {
            base_colour: [red, green, blue, opacity],
            emissive: tint(self.emissive, &self.emissive_map).unwrap_or_default().map(|channel| channel.max(0.0)),
            metallic: fraction(self.metallic.unwrap_or(0.0)),
            roughness: fraction(self.roughness.or(from_shininess).unwrap_or(1.0)),
            base_texture,
            emissive_texture,
            normal_texture,
            alpha: match self.opacity_map {
                _ if opacity < 1.0 => Alpha::Blend,
                Some(_) => Alpha::Mask(0.5),
                None => Alpha::Opaque,
            },
            ..Material::default()
        };
        (material, maps.into_iter().flatten().next().map_or_else(Tiling::default, |map| map.tiling))
    }
}

/// A model's images, each listed once.
pub(crate) struct Images<'a> {
    pub list: Vec<Image>,
    known: HashMap<PathBuf, u32>,
    model_folder: &'a Path,
}

impl<'a> Images<'a> {
    pub fn new(model_folder: &'a Path) -> Self {
        Self { list: Vec::new(), known: HashMap::default(), model_folder }
    }

    /// One that is not found is listed as written, for the editor to warn of.
    fn add(&mut self, name: &str, folder: &Path, warn: &mut dyn FnMut(String)) -> u32 {
        let found = [folder, self.model_folder].into_iter().find_map(|folder| {
            let found = files::find(name, folder)?;
            files::wrong_case(name, folder, &found).into_iter().for_each(&mut *warn);
            Some(found)
        });
        *self.known.entry(found.unwrap_or_else(|| files::as_written(name, folder))).or_insert_with_key(|path| {
            self.list.push(Image::File(path.clone()));
            self.list.len() as u32 - 1
        })
    }
}

fn colour(rest: &str) -> Result<[f32; 3]> {
    match words(rest).take(3).map(number).collect::<Result<Vec<f32>>>()?[..] {
        [grey] => Ok([grey; 3]),
        [red, green, blue] => Ok([red, green, blue]),
        _ => Err(Error::new("a colour needs 1 or 3 numbers")),
    }
}

/// A texture's options and then its file, whose name may hold spaces. `None` if it names no file.
fn map(statement: &str) -> Option<Map> {
    let mut rest = statement.split_once(" # ").map_or(statement, |(before, _comment)| before.trim_ascii());
    let (mut tiling, mut wrap) = (Tiling::default(), Wrap::Repeat);
    loop {
        let (option, after) = first_word(rest);
        rest = match option {
            "-s" => numbers(after, 3, &mut tiling.scale.as_mut()[..]),
            "-o" => numbers(after, 3, &mut tiling.offset.as_mut()[..]),
            "-t" => numbers(after, 3, &mut []),
            "-mm" => numbers(after, 2, &mut []),
            "-clamp" => {
                let (switch, after) = first_word(after);
                wrap = if switch == "on" { Wrap::Clamp } else { Wrap::Repeat };
                after
            }
            "-bm" | "-blendu" | "-blendv" | "-boost" | "-cc" | "-colorspace" | "-imfchan" | "-texres" | "-type" => {
                first_word(after).1
            }
            // Blender writes a full stop for an image that was never saved.
            _ => return (!matches!(rest, "" | ".")).then(|| Map { file: rest.to_owned(), tiling, wrap }),
        };
    }
}

/// Reads up to `most` numbers, keeps those that fit in `kept`, and returns what follows them.
fn numbers<'t>(mut rest: &'t str, most: usize, kept: &mut [f32]) -> &'t str {
    for at in 0..most {
        let (word, after) = first_word(rest);
        let Ok(number) = number(word) else { break };
        if let Some(slot) = kept.get_mut(at) {
            *slot = number;
        }
        rest = after;
    }
    rest
}
