//! The joints of a batch's posed instances, in a texture that the vertex shader reads.

use maquette_model::glam::Affine3A;

use crate::RenderError;
use crate::gl::{Format, Gl, Program, Texture};

/// Joints in a row of the texture. The shader has the same number.
const ROW: usize = 256;
const UNIT: u32 = 7;

pub struct Palette {
    texture: Texture,
    /// Of each instance.
    joints: usize,
}

impl Palette {
    /// Each pose has `joints` of them.
    pub fn new<'a>(gl: &Gl, joints: usize, poses: impl Iterator<Item = &'a [Affine3A]>) -> Result<Self, RenderError> {
        let rows = |joint: &Affine3A| {
            let columns = joint.to_cols_array_2d();
            [0, 1, 2].map(|row| columns.map(|column| column[row]))
        };
        let mut texels: Vec<[[f32; 4]; 3]> = poses.flatten().map(rows).collect();
        texels.resize(texels.len().max(1).next_multiple_of(ROW), Default::default());
        let texture = Texture::new(gl, Format::Vectors)?;
        texture.fill([ROW as u32 * 3, (texels.len() / ROW) as u32], Some(bytemuck::cast_slice(&texels)))?;
        Ok(Self { texture, joints })
    }

    /// For a draw call that starts at the instance `first`.
    pub fn apply(&self, program: &Program, first: u32) {
        program.texture("palette", UNIT, &self.texture);
        program.vector("palette_layout", [first as f32, self.joints as f32, 0.0, 0.0]);
    }
}
