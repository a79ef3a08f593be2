//! Draws batches, each with the cheapest variant of the surface shader that gives its picture.

use std::collections::hash_map::Entry;

use foldhash::HashMap;
use maquette_model::Colour;
use maquette_model::geometry::{Alpha, Material};
use maquette_model::glam::{DVec3, Vec3};
use three_d::core::Cull;

use crate::RenderError;
use crate::batch::{Batch, Form};
use crate::draws::Draw;
use crate::eye::Eye;
use crate::flats::Flats;
use crate::gl::{Gl, Program, Texture};
use crate::lighting::{Lamps, Lighting};
use crate::overlays::Overlays;
use crate::shadow::Shadow;
use crate::tiles::Tiles;
use crate::variant::Variant;

const MAPS: [&str; 4] = ["base_map", "emissive_map", "normal_map", "metallic_roughness_map"];
/// Each layer of blended ground, and its texture unit. The first has the base map's, which it stands in for.
const LAYERS: [(&str, u32); 5] = [("layer_0", 0), ("layer_1", 12), ("layer_2", 13), ("layer_3", 14), ("layer_4", 15)];
const WEIGHTS_UNIT: u32 = 11;
/// A software rasteriser fills pixels on other threads only once it is flushed, which is done this often.
const FLUSH_TRIANGLES: u64 = 12_000;

/// What the drawing is for.
pub enum Pass<'a> {
    /// `soft` spreads the edges of shadows, for four times the lookups.
    Colour {
        lighting: &'a Lighting,
        tiles: &'a Tiles,
        shadow: &'a Shadow,
        soft: bool,
    },
    /// Each surface's own colour.
    Unlit,
    /// Only the edges of what is not merged, in one colour.
    Edges(Colour),
    Depth,
    /// Red where anything is drawn, and green where that is not behind `depth`.
    Silhouette {
        depth: &'a Texture,
    },
}

/// The variants compiled so far.
pub struct Surfaces {
    pub gl: Gl,
    pub flats: Flats,
    /// Those of the picture that is being drawn.
    pub overlays: Overlays,
    programs: HashMap<Variant, Program>,
}

impl Surfaces {
    pub fn new(gl: &Gl) -> Self {
        Self { gl: gl.clone(), flats: Flats::default(), overlays: Overlays::default(), programs: HashMap::default() }
    }

    /// Draws in order, with the target, depth test and blending that are set. Returns the triangles sent.
    pub fn draw<'a>(
        &mut self,
        draws: impl IntoIterator<Item = &'a Draw<'a>>,
        eye: &Eye,
        pass: &Pass,
    ) -> Result<u64, RenderError> {
        let (mut sent, mut flushed) = (0, 0);
        let mut last: Option<(&Batch, Variant)> = None;
        for draw in draws {
            let batch = draw.batch;
            if !last.is_some_and(|(last, _)| std::ptr::eq(last, batch)) {
                let variant = Variant::new(batch, eye, pass, &self.overlays);
                let program = match self.programs.entry(variant) {
                    Entry::Occupied(entry) => entry.into_mut(),
                    Entry::Vacant(entry) => entry.insert(Program::new(&self.gl, &variant.source())?),
                };
                if last.is_none_or(|(_, last)| last != variant) {
                    apply_pass(program.bind(), eye, pass);
                    self.overlays.apply(program);
                }
                apply_batch(program, batch);
                program.vector("origin", eye.relative(draw.origin));
                let backs = batch.resident.material.double_sided || matches!(pass, Pass::Depth);
                self.gl.cull(if backs { Cull::None } else { Cull::Back });
                self.gl.mirror(batch.manner.mirrored);
                last = Some((batch, variant));
            }
            if let (Some(palette), Some((_, variant))) = (&batch.palette, &last) {
                palette.apply(&self.programs[variant], draw.range.start);
            }
            let (geometry, count) = (&batch.resident.geometry, draw.range.len() as u64);
            match &batch.form {
                Form::Merged(merged) => {
                    merged.geometry.draw(draw.range.clone());
                    sent += count;
                }
                Form::Instanced { instances, .. } if matches!(pass, Pass::Edges(_)) => {
                    let edges = batch.resident.edges(&self.gl)?;
                    edges.inspect(|edges| edges.draw_line_instances(instances, draw.range.clone()));
                }
                Form::Instanced { instances, .. } => {
                    if batch.manner.blended && batch.resident.material.double_sided {
                        // The far side of a glass goes under its near side.
                        self.gl.cull(Cull::Front);
                        geometry.draw_instances(instances, draw.range.clone());
                        self.gl.cull(Cull::Back);
                    }
                    geometry.draw_instances(instances, draw.range.clone());
                    sent += count * u64::from(geometry.triangles());
                }
            }
            if self.gl.software && sent - flushed > FLUSH_TRIANGLES {
                self.gl.flush();
                flushed = sent;
            }
        }
        Ok(sent)
    }
}

fn apply_pass(program: &Program, eye: &Eye, pass: &Pass) {
    program.matrix("clip_from_relative", &eye.clip_from_relative);
    match pass {
        Pass::Depth | Pass::Unlit => {}
        Pass::Edges(colour) => program.vector("plain", colour.0.map(|channel| channel as f32)),
        Pass::Silhouette { depth } => program.texture("scene_depth", 4, depth),
        Pass::Colour { lighting, tiles, shadow, .. } => {
            let eye_place = if eye.perspective { DVec3::ZERO.extend(1.0) } else { (-eye.view.forward()).extend(0.0) };
            program.vector("eye", eye_place.as_vec4());
            program.vectors("ambient_light", &lighting.ambient.map(|colour| colour.extend(0.0).into()));
            let suns = lighting.suns.iter().flat_map(|sun| [sun.towards.as_vec3(), sun.colour]);
            program.vectors("suns", &suns.map(|vector| vector.extend(0.0).into()).collect::<Vec<_>>());
            if let Lamps::Few(slots) = lighting.lookup {
                let mut vectors: Vec<_> = lighting.lamps.iter().flat_map(|lamp| lamp.vectors).collect();
                vectors.resize(usize::from(slots) * 3, [0.0; 4]);
                program.vectors("lamps", &vectors);
            }
            tiles.apply(program);
            shadow.apply(program, eye);
        }
    }
}

fn apply_batch(program: &Program, batch: &Batch) {
    let Material { mut base_colour, emissive, metallic, roughness, alpha, .. } = batch.resident.material;
    let cutoff = if let Alpha::Mask(cutoff) = alpha { cutoff } else { 0.0 };
    base_colour[3] = base_colour[3].min(1.0);
    program.vector("base_colour", base_colour);
    program.vector("emissive", Vec3::from(emissive).extend(0.0));
    program.vector("finish", [metallic, roughness, cutoff, f32::from(alpha == Alpha::Blend)]);
    if let Form::Merged(merged) = &batch.form {
        program.vector("tint", merged.tint);
    }
    program.mapping("image_from_uv", batch.image_from_uv);
    if let Some(ground) = &batch.ground {
        program.vectors("layers", &ground.vectors);
        LAYERS.iter().zip(&ground.layers).for_each(|(&(name, unit), layer)| program.texture(name, unit, layer));
        ground.weights.as_ref().inspect(|weights| program.texture("weight_map", WEIGHTS_UNIT, weights));
    }
    for (unit, (name, map)) in (0..).zip(MAPS.iter().zip(batch.maps())) {
        if let Some(map) = map {
            program.texture(name, unit, map);
        }
    }
}
