//! Decodes images, once for each distinct content.

use std::collections::VecDeque;
use std::hash::BuildHasher;
use std::io::Cursor;
use std::path::Path;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError, Weak};

use foldhash::HashMap;
use image::{DynamicImage, ImageFormat, ImageReader, Limits, RgbaImage};
use maquette_model::Colour;
use maquette_model::geometry::Image;

/// An image with a longer side is refused.
const LONGEST_READ: u32 = 16_384;
/// An image with a longer side is scaled down, since not every GL can hold it.
const LONGEST_KEPT: u32 = 8_192;
/// The most bytes in an image's file, and in its decoded pixels.
const BYTES: u64 = 1 << 30;
/// Bytes of pixels kept after their last user has gone, so that previewing a kit piece by piece decodes once.
const RECENT_BYTES: usize = 32 << 20;

/// Decoded pixels.
pub struct Bitmap {
    size: [u32; 2],
    rgba: Vec<u8>,
    opaque: bool,
    /// The PNG or JPEG file that it was decoded from, which an export passes on as it is, and its extension.
    file: Option<(Vec<u8>, &'static str)>,
}

impl Bitmap {
    fn new(mut image: RgbaImage, file: Option<&[u8]>) -> Result<Self, String> {
        if image.is_empty() {
            return Err("it has no pixels".into());
        }
        if image.width().max(image.height()) > LONGEST_KEPT {
            let (width, height) = (image.width().min(LONGEST_KEPT), image.height().min(LONGEST_KEPT));
            image = DynamicImage::ImageRgba8(image).thumbnail_exact(width, height).into_rgba8();
        }
        let size = [image.width(), image.height()];
        let rgba = image.into_raw();
        let file = file.and_then(|bytes| match image::guess_format(bytes) {
            Ok(ImageFormat::Png) => Some((bytes.to_vec(), "png")),
            Ok(ImageFormat::Jpeg) => Some((bytes.to_vec(), "jpg")),
            _ => None,
        });
        Ok(Self { size, opaque: rgba.as_chunks::<4>().0.iter().all(|pixel| pixel[3] == 255), rgba, file })
    }

    /// Pixels that a plugin has made, or why they are no image.
    pub fn from_pixels([width, height]: [u32; 2], rgba: &[u8]) -> Result<Self, String> {
        if rgba.len() as u128 != u128::from(width) * u128::from(height) * 4 {
            return Err(format!("it has {} bytes, not four for each of {width} by {height} pixels", rgba.len()));
        }
        Self::new(wrap(width, rgba)?, None)
    }

    /// A copy in which one colour is transparent.
    pub fn without(&self, colour: [u8; 3]) -> Self {
        let pixels = self.rgba.as_chunks::<4>().0.iter();
        let rgba: Vec<u8> = pixels.flat_map(|&pixel| if pixel[..3] == colour { [0; 4] } else { pixel }).collect();
        Self { size: self.size, opaque: self.opaque && rgba == self.rgba, rgba, file: None }
    }

    /// Its colour from afar, in linear RGBA, judged from a few hundred pixels.
    pub fn mean(&self) -> [f32; 4] {
        let pixels = self.rgba.as_chunks::<4>().0;
        let sample = pixels.iter().step_by((pixels.len() / 251) | 1);
        let count = sample.len() as f32;
        let linear = sample.map(|pixel| Colour(pixel.map(|byte| f64::from(byte) / 255.0)).to_linear());
        linear.fold([0.0; 4], |sum, one| std::array::from_fn(|channel| sum[channel] + one[channel] / count))
    }

    /// Magenta and near black squares, which stand for something missing. The first is magenta.
    pub(crate) fn checker() -> Arc<Self> {
        static CHECKER: LazyLock<Arc<Bitmap>> = LazyLock::new(|| {
            let colour =
                |i: u32| if (i % 64 / 8 + i / 512).is_multiple_of(2) { [255, 0, 255, 255] } else { [20, 0, 20, 255] };
            Arc::new(Bitmap { size: [64, 64], rgba: (0..64 * 64).flat_map(colour).collect(), opaque: true, file: None })
        });
        CHECKER.clone()
    }

    /// Its width and height, neither of which is zero.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Four bytes for each pixel, top row first.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    /// The contents of a PNG or JPEG file that shows it, and that file's extension.
    pub fn to_file(&self) -> Result<(Vec<u8>, &'static str), String> {
        if let Some(file) = &self.file {
            return Ok(file.clone());
        }
        let (mut png, [width, height]) = (Cursor::new(Vec::new()), self.size);
        image::write_buffer_with_format(&mut png, &self.rgba, width, height, image::ColorType::Rgba8, ImageFormat::Png)
            .map_err(|error| format!("a texture cannot be written as a PNG: {error}"))?;
        Ok((png.into_inner(), "png"))
    }

    /// Whether every pixel's alpha is full.
    pub fn is_opaque(&self) -> bool {
        self.opaque
    }
}

impl std::fmt::Debug for Bitmap {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Bitmap({} by {})", self.size[0], self.size[1])
    }
}

/// Locked while its image is decoded, so that a second thread waits for the first one's result.
type Entry = Arc<Mutex<Weak<Bitmap>>>;

/// Gives equal images the same [`Bitmap`]. Threads share it by reference.
#[derive(Default)]
pub struct ImageCache {
    hasher: foldhash::quality::RandomState,
    entries: Mutex<HashMap<(u64, usize), Entry>>,
    recent: Mutex<VecDeque<Arc<Bitmap>>>,
}

impl ImageCache {
    /// The pixels of `image`, or why there are none.
    pub fn get(&self, image: &Image) -> Result<Arc<Bitmap>, String> {
        match image {
            Image::File(path) => {
                let bytes = read(path)?;
                self.shared(&bytes, None, || decode(&bytes, ImageFormat::from_path(path).ok()))
            }
            Image::Encoded(bytes) => self.shared(bytes, None, || decode(bytes, None)),
            Image::Pixels { width, rgba } => self.shared(rgba, Some(*width), || wrap(*width, rgba)),
        }
    }

    fn shared(
        &self,
        content: &[u8],
        width: Option<u32>,
        make: impl FnOnce() -> Result<RgbaImage, String>,
    ) -> Result<Arc<Bitmap>, String> {
        let key = (self.hasher.hash_one((width, content)), content.len());
        let entry = {
            let mut entries = lock(&self.entries);
            if entries.len() == entries.capacity() {
                entries.retain(|_, entry| Arc::strong_count(entry) > 1 || lock(entry).strong_count() > 0);
            }
            entries.entry(key).or_default().clone()
        };
        let mut entry = lock(&entry);
        if let Some(bitmap) = entry.upgrade() {
            return Ok(bitmap);
        }
        let bitmap = Arc::new(Bitmap::new(make()?, width.is_none().then_some(content))?);
        *entry = Arc::downgrade(&bitmap);
        let mut recent = lock(&self.recent);
        recent.push_back(bitmap.clone());
        while recent.len() > 16 || recent.iter().map(|kept| kept.rgba.len()).sum::<usize>() > RECENT_BYTES {
            recent.pop_front();
        }
        Ok(bitmap)
    }
}

/// No update under these locks can be left half done, so a panic elsewhere spoils nothing.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn read(path: &Path) -> Result<Vec<u8>, String> {
    let describe = |error: std::io::Error| match error.kind() {
        std::io::ErrorKind::NotFound => "there is no such file".to_owned(),
        _ => error.to_string(),
    };
    let metadata = std::fs::metadata(path).map_err(describe)?;
    if !metadata.is_file() {
        return Err("it is not an ordinary file".into());
    }
    if metadata.len() > BYTES {
        return Err(format!("it is larger than {} MB", BYTES >> 20));
    }
    std::fs::read(path).map_err(describe)
}

fn decode(bytes: &[u8], named: Option<ImageFormat>) -> Result<RgbaImage, String> {
    if bytes.starts_with(b"version https://git-lfs") {
        return Err("it is a Git LFS pointer, not the image. Run `git lfs pull`".into());
    }
    let known = image::guess_format(bytes).ok().or(named);
    // TGA has no signature, so it is what remains.
    let mut reader = ImageReader::with_format(Cursor::new(bytes), known.unwrap_or(ImageFormat::Tga));
    let mut limits = Limits::default();
    limits.max_image_width = Some(LONGEST_READ);
    limits.max_image_height = Some(LONGEST_READ);
    limits.max_alloc = Some(BYTES);
    reader.limits(limits);
    reader.decode().map(DynamicImage::into_rgba8).map_err(|error| match error {
        _ if known.is_none() => "it is not a PNG, JPEG, TGA, BMP or WebP image".into(),
        image::ImageError::Limits(_) => too_large(),
        error => error.to_string(),
    })
}

fn wrap(width: u32, rgba: &[u8]) -> Result<RgbaImage, String> {
    let ragged = || format!("its {} bytes are not whole rows of {width} pixels", rgba.len());
    let (row, bytes) = (u64::from(width) * 4, rgba.len() as u64);
    if row == 0 || !bytes.is_multiple_of(row) {
        return Err(ragged());
    }
    if u64::from(width).max(bytes / row) > u64::from(LONGEST_READ) {
        return Err(too_large());
    }
    RgbaImage::from_raw(width, (bytes / row) as u32, rgba.to_vec()).ok_or_else(ragged)
}

fn too_large() -> String {
    format!("it is larger than {LONGEST_READ} pixels a side or {} MB", BYTES >> 20)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_git_lfs_pointer_is_named_whatever_image_it_stands_for() {
        let pointer = b"version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n";
        for named in [Some(ImageFormat::Png), Some(ImageFormat::Tga), None] {
            assert_eq!(
                decode(pointer, named).unwrap_err(),
                "it is a Git LFS pointer, not the image. Run `git lfs pull`"
            );
        }
    }
}
