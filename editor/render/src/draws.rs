//! Chooses what an eye can see of the uploaded chunks, as a list of draw calls.

use std::ops::Range;

use maquette_model::glam::DVec3;
use maquette_stage::Bounds;

use crate::batch::{Batch, Form, Manner, UploadedChunk};
use crate::eye::Eye;

/// Pixels of radius above which a software rasteriser saves more by drawing an instance in order than a call costs.
const PROMINENT: f64 = 24.0;

/// One draw call.
pub struct Draw<'a> {
    pub batch: &'a Batch,
    /// Its chunk's.
    pub origin: DVec3,
    /// Instances, or the triangles of a merged batch.
    pub range: Range<u32>,
    pub depth: f64,
}

/// What to look for.
#[derive(Clone, Copy, Default)]
pub struct Wanted {
    pub guides: bool,
    /// Only highlighted objects.
    pub outlined: bool,
    /// Triangles that face away too.
    pub backs: bool,
    /// A call for each large instance, so that near ones can hide far ones before those are shaded.
    pub singly: bool,
}

/// The draws for all that `eye` may see, nearest first.
pub fn visible<'a>(chunks: &[&'a UploadedChunk], eye: &Eye, wanted: Wanted) -> Vec<Draw<'a>> {
    let mut draws = Vec::new();
    for chunk in chunks.iter().filter(|chunk| chunk.bounds.is_some_and(|bounds| eye.sees(bounds))) {
        let batches = if wanted.outlined { chunk.outlined() } else { &chunk.batches };
        let is_wanted = |manner: Manner| (wanted.guides || !manner.guide) && (manner.outlined || !wanted.outlined);
        for batch in batches.iter().filter(|batch| is_wanted(batch.manner) && eye.sees(batch.bounds)) {
            let mut add = |range, bounds: Bounds| {
                draws.push(Draw { batch, origin: chunk.origin, range, depth: eye.depth(bounds.centre()) });
            };
            match &batch.form {
                Form::Merged(merged) if wanted.backs || batch.resident.material.double_sided => {
                    add(0..merged.geometry.triangles(), batch.bounds);
                }
                Form::Merged(merged) => {
                    merged.facing(eye.ways_from(batch.bounds)).into_iter().for_each(|range| add(range, batch.bounds));
                }
                Form::Instanced { count, boxes, .. } if boxes.is_empty() => add(0..*count, batch.bounds),
                Form::Instanced { boxes, .. } => {
                    let prominent = |bounds: Bounds| bounds.radius() * eye.pixels_per_metre(bounds) > PROMINENT;
                    let mut run = 0..0;
                    for (index, &bounds) in (0..).zip(boxes).filter(|(_, bounds)| eye.sees(**bounds)) {
                        if batch.manner.blended || wanted.singly && prominent(bounds) {
                            add(index..index + 1, bounds);
                        } else if run.end == index {
                            run.end += 1;
                        } else {
                            add(std::mem::replace(&mut run, index..index + 1), batch.bounds);
                        }
                    }
                    add(run, batch.bounds);
                }
            }
        }
    }
    draws.retain(|draw| !draw.range.is_empty());
    draws.sort_by(|a, b| a.depth.total_cmp(&b.depth));
    draws
}
