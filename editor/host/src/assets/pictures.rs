//! Image assets: ordinary image files, and pictures that a plugin's loader finds inside other files.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use maquette_model::geometry::Image;
use maquette_model::{Text, asset};
use maquette_stage::{Bitmap, ImageCache};
use xxhash_rust::xxh3::xxh3_64;

use super::Loader;
use crate::{Host, Level};

/// Where an image's pixels are, to be read on any thread.
pub struct ImageSource {
    path: PathBuf,
    fragment: Text,
    loader: Option<Arc<Loader>>,
}

impl ImageSource {
    /// The file that holds it.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its pixels, or why there are none. The cause does not name the file.
    pub fn read(&self, images: &ImageCache) -> Result<Arc<Bitmap>, String> {
        let Some(loader) = &self.loader else { return images.get(&Image::File(self.path.clone())) };
        let name = self.path.to_string_lossy();
        let model = maquette_marshal::catch(|| loader.read(&name, &RefCell::default()))?.map_err(|error| {
            let cause = error.to_string();
            cause.strip_prefix(&format!("{name}: ")).unwrap_or(&cause).to_owned()
        })?;
        let index = match self.fragment.as_str() {
            "" => Some(0),
            fragment => fragment.strip_prefix("image/").and_then(|index| index.parse::<usize>().ok()),
        };
        let image = index.and_then(|index| model.images.get(index));
        images.get(image.ok_or_else(|| format!("it has no picture called {:?}", self.fragment))?)
    }
}

impl Host {
    /// Where the image that a reference names is, or `None` if it names no file.
    pub fn image_source(&self, reference: &str) -> Option<ImageSource> {
        let (file, fragment) = asset::split_fragment(reference);
        let loader = self.loader_for(file).filter(|loader| loader.kind == asset::IMAGE);
        Some(ImageSource { path: self.resolve_asset(reference)?, fragment: fragment.into(), loader })
    }

    /// The pixels of an image asset, or why there are none. Each call reads the file.
    pub fn read_image(&self, reference: &str) -> Result<Arc<Bitmap>, String> {
        let images = self.assets.borrow().images.clone();
        self.image_source(reference).ok_or("it is not a file")?.read(&images)
    }

    /// A picture that only a plugin can read, as a file that a game can: a name that follows from its pixels, and its
    /// bytes. `None` for any other asset, and with a warning for one that cannot be read.
    pub(crate) fn image_as_companion(&self, reference: &str) -> Option<(Text, Vec<u8>)> {
        self.loader_for(asset::split_fragment(reference).0).filter(|loader| loader.kind == asset::IMAGE)?;
        let warn = |cause: &String| {
            self.console.write(Level::Warning, format!("{reference}: its picture cannot be exported: {cause}"));
        };
        let (bytes, ending) = self.read_image(reference).and_then(|bitmap| bitmap.to_file()).inspect_err(warn).ok()?;
        Some((format!("{}-{:08x}.{ending}", asset::stem(reference), xxh3_64(&bytes) as u32).into(), bytes))
    }
}
