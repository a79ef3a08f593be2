//! Sets a text object's words in DejaVu Sans, as an image.

use ab_glyph::{Font, FontRef, PxScale, PxScaleFont, ScaleFont};
use maquette_sdk::model::visual::Pixels;
use maquette_sdk::prelude::*;
use maquette_tiles::{Across, Down, Lettering};

/// Texels along the image's longer side, at most.
const MOST_TEXELS: f64 = 2048.0;
/// Texels to a pixel of the map, which keeps letters clean when zoomed in.
const SHARPNESS: f64 = 4.0;

pub struct Page<'a> {
    words: &'a Lettering,
    font: PxScaleFont<FontRef<'static>>,
    /// The size of the font. A file may ask for more than is drawn.
    em: f32,
    lines: Vec<String>,
    /// In pixels of the map.
    pub size: DVec2,
}

impl<'a> Page<'a> {
    /// Breaks the words into lines. A side of `size` that is zero fits them. `None` if there is nothing to show.
    pub fn set(words: &'a Lettering, size: DVec2) -> Option<Self> {
        let face = if words.bold { dejavu::sans::bold() } else { dejavu::sans::regular() };
        let font = FontRef::try_from_slice(face).ok()?;
        let em = words.font_size.clamp(1, 1024) as f32;
        let scale = em * font.height_unscaled() / font.units_per_em()?;
        let mut page = Self { words, font: font.into_scaled(PxScale::from(scale)), em, lines: Vec::new(), size };
        for paragraph in words.text.lines() {
            let mut line = String::new();
            for word in paragraph.split_inclusive(' ') {
                let is_full = || f64::from(page.width(format!("{line}{word}").trim_end())) > size.x;
                if words.wrap && size.x > 0.0 && !line.is_empty() && is_full() {
                    page.lines.push(std::mem::take(&mut line).trim_end().into());
                }
                line.push_str(word);
            }
            page.lines.push(line);
        }
        let widest = page.lines.iter().map(|line| page.width(line)).fold(0.0, f32::max);
        let fitted = DVec2::new(f64::from(widest) + 2.0, page.height().into()).ceil();
        page.size = DVec2::select(size.cmpgt(DVec2::ZERO), size, fitted);
        (!words.text.trim().is_empty()).then_some(page)
    }

    fn height(&self) -> f32 {
        self.lines.len() as f32 * self.font.height()
    }

    /// Each letter, with where it starts and ends.
    fn places(&self, line: &str) -> Vec<(char, f32, f32)> {
        let (mut pen, mut before) = (0.0, None);
        let place = |letter: char| {
            let glyph = self.font.glyph_id(letter);
            let kern =
                before.replace(glyph).filter(|_| self.words.kerning).map_or(0.0, |last| self.font.kern(last, glyph));
            let start = pen + kern;
            pen = start + self.font.h_advance(glyph);
            (letter, start, pen)
        };
        line.chars().map(place).collect()
    }

    fn width(&self, line: &str) -> f32 {
        self.places(line).last().map_or(0.0, |last| last.2)
    }

    /// White, with the letters in its alpha.
    pub fn pixels(&self) -> Pixels {
        let sharpness = SHARPNESS.min(MOST_TEXELS / self.size.max_element());
        let texels = (self.size * sharpness).ceil().max(DVec2::ONE).as_uvec2();
        let (words, zoom, size) = (self.words, sharpness as f32, self.size.as_vec2());
        let mut rgba = vec![[255, 255, 255, 0]; (texels.x * texels.y) as usize];
        let mut ink = |x: f32, y: f32, cover: f32| {
            if (0.0..texels.x as f32).contains(&x) && (0.0..texels.y as f32).contains(&y) {
                let alpha = &mut rgba[y as usize * texels.x as usize + x as usize][3];
                *alpha = (*alpha).max((cover * 255.0) as u8);
            }
        };
        let em = self.em * zoom;
        let slant = if words.italic { 0.2 } else { 0.0 };
        let top = (size.y - self.height())
            * [0.0, 0.5, 1.0][[Down::Top, Down::Centre].iter().position(|down| *down == words.down).unwrap_or(2)];
        for (row, line) in self.lines.iter().enumerate() {
            let baseline = (top + row as f32 * self.font.height() + self.font.ascent()) * zoom;
            if baseline < -em || baseline > texels.y as f32 + em {
                continue;
            }
            let (spare, gaps) = (size.x - self.width(line), line.matches(' ').count());
            let is_spread = words.across == Across::Justify && row + 1 < self.lines.len() && gaps > 0;
            let left = spare
                * match words.across {
                    Across::Centre => 0.5,
                    Across::Right => 1.0,
                    _ => 0.0,
                };
            let (mut shift, mut right) = (left, left);
            for (letter, start, end) in self.places(line).into_iter().take_while(|place| left + place.1 < size.x) {
                shift += if is_spread && letter == ' ' { spare / gaps as f32 } else { 0.0 };
                right = shift + end;
                let glyph = self
                    .font
                    .glyph_id(letter)
                    .with_scale_and_position(self.font.scale.y * zoom, ((shift + start) * zoom, baseline));
                let Some(outline) = self.font.font.outline_glyph(glyph) else { continue };
                let corner = outline.px_bounds().min;
                outline.draw(|x, y, cover| {
                    let (x, y) = (corner.x + x as f32, corner.y + y as f32);
                    ink(x + (baseline - y) * slant, y, cover);
                });
            }
            for (_, rise) in [(words.underline, -0.12), (words.strikeout, 0.28)].into_iter().filter(|rule| rule.0) {
                for x in (left.max(0.0) * zoom) as u32..((right * zoom) as u32).min(texels.x) {
                    (0..=(em / 16.0) as u32).for_each(|y| ink(x as f32, baseline - rise * em + y as f32, 1.0));
                }
            }
        }
        Pixels { width: texels.x, height: texels.y, rgba: rgba.into_flattened() }
    }
}
