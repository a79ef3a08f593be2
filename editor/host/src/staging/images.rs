//! The images that plugins make.

use std::sync::Arc;

use foldhash::HashMap;
use maquette_model::Text;
use maquette_stage::Bitmap;

/// How a made image's reference starts.
pub(crate) const MADE: &str = "made:";
/// Bytes kept of images that nothing shows.
const SPARE_BYTES: usize = 128 << 20;
/// So many of the latest are never dropped, since what will show them may still be being described.
const LATEST: u64 = 256;

#[derive(Default)]
pub(crate) struct MadeImages {
    /// By reference: the version, the pixels, and `count` when it was last asked for.
    images: HashMap<Text, (u64, Arc<Bitmap>, u64)>,
    count: u64,
    /// Bytes made since the last sweep.
    made: usize,
}

impl MadeImages {
    /// Whether this version is here.
    pub(crate) fn has(&mut self, reference: &str, version: u64) -> bool {
        self.count += 1;
        let image = self.images.get_mut(reference).filter(|(kept, ..)| *kept == version);
        image.map(|(.., used)| *used = self.count).is_some()
    }

    pub(crate) fn insert(&mut self, reference: Text, version: u64, bitmap: Bitmap) {
        self.made += bitmap.rgba().len();
        if self.made > SPARE_BYTES {
            self.made = 0;
            self.images.retain(|_, (_, bitmap, used)| Arc::strong_count(bitmap) > 1 || *used + LATEST > self.count);
        }
        self.images.insert(reference, (version, Arc::new(bitmap), self.count));
    }

    pub(crate) fn get(&self, reference: &str) -> Option<Arc<Bitmap>> {
        self.images.get(reference).map(|(_, bitmap, _)| bitmap.clone())
    }
}
