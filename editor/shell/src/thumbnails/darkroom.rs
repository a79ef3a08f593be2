//! The part of making thumbnails that needs no GL, on a thread of its own: the cache on disk, and shrinking images.

use std::io::Cursor;
use std::path::PathBuf;
use std::sync::mpsc;

use image::{ImageFormat, RgbaImage, imageops};
use maquette_host::{Host, ImageSource, Level, Stamp, ThumbnailCache};
use maquette_stage::ImageCache;

use super::PIXELS;

const CACHE_BYTES: u64 = 128 << 20;

pub type Sources = Vec<(PathBuf, Stamp)>;

pub enum Job {
    /// `known` is what the picture in hand was made from. `image` is its source, if the asset is an image.
    Find {
        asset: String,
        key: String,
        known: Sources,
        image: Option<ImageSource>,
    },
    Keep {
        key: String,
        picture: RgbaImage,
        sources: Sources,
    },
}

pub enum Answer {
    /// The picture in hand is still right.
    Same,
    Found(RgbaImage, Sources),
    /// It has to be drawn.
    Missing,
    Failed(String),
}

pub struct Darkroom {
    jobs: mpsc::Sender<Job>,
    pub answers: mpsc::Receiver<(String, Answer)>,
}

impl Darkroom {
    pub fn start(ctx: &egui::Context, host: &Host) -> Self {
        let ((jobs, inbox), (outbox, answers)) = (mpsc::channel(), mpsc::channel());
        let (ctx, console, folder) = (ctx.clone(), host.console().clone(), host.folders().thumbnails.clone());
        std::thread::spawn(move || {
            let (mut cache, mut warned) = (ThumbnailCache::new(folder.clone(), CACHE_BYTES), false);
            let mut keep = |cache: &mut ThumbnailCache, key: &str, picture: &RgbaImage, sources: &Sources| {
                let mut png = Cursor::new(Vec::new());
                let encoded = picture.write_to(&mut png, ImageFormat::Png).map_err(std::io::Error::other);
                if let Err(error) = encoded.and_then(|()| cache.put(key, png.get_ref(), sources))
                    && !std::mem::replace(&mut warned, true)
                {
                    console.write(Level::Warning, format!("{}: thumbnails cannot be kept: {error}", folder.display()));
                }
            };
            for job in inbox {
                match job {
                    Job::Keep { key, picture, sources } => keep(&mut cache, &key, &picture, &sources),
                    Job::Find { asset, key, known, image } => {
                        let mut answer = recall(&cache, &key, &known);
                        if let (Answer::Missing, Some(image)) = (&answer, image) {
                            let sources = vec![(image.path().to_owned(), Stamp::of(image.path()))];
                            let shrunk = shrink(&image).inspect(|picture| keep(&mut cache, &key, picture, &sources));
                            answer = shrunk.map_or_else(Answer::Failed, |picture| Answer::Found(picture, sources));
                        }
                        if outbox.send((asset, answer)).is_ok() {
                            ctx.request_repaint();
                        }
                    }
                }
            }
        });
        Self { jobs, answers }
    }

    /// False if its thread has ended.
    pub fn ask(&self, job: Job) -> bool {
        self.jobs.send(job).is_ok()
    }
}

fn recall(cache: &ThumbnailCache, key: &str, known: &Sources) -> Answer {
    if !known.is_empty() && known.iter().all(|(path, stamp)| Stamp::of(path) == *stamp) {
        return Answer::Same;
    }
    let decode = |(png, sources): (Vec<u8>, Sources)| {
        let picture = image::load_from_memory_with_format(&png, ImageFormat::Png).ok()?.into_rgba8();
        (picture.width().max(picture.height()) <= PIXELS).then_some(Answer::Found(picture, sources))
    };
    cache.get(key).and_then(decode).unwrap_or(Answer::Missing)
}

fn shrink(image: &ImageSource) -> Result<RgbaImage, String> {
    let bitmap = image.read(&ImageCache::default()).map_err(|cause| format!("{}: {cause}", image.path().display()))?;
    let [width, height] = bitmap.size();
    let whole = RgbaImage::from_raw(width, height, bitmap.rgba().to_vec()).ok_or("its pixels are cut short")?;
    let longest = width.max(height);
    let [width, height] = [width, height].map(|side| (side * PIXELS / longest).max(1));
    // Pixel art stays crisp.
    let grown = || imageops::resize(&whole, width, height, imageops::FilterType::Nearest);
    Ok(if longest < PIXELS { grown() } else { imageops::thumbnail(&whole, width, height) })
}
