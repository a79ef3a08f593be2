//! A linked pair of shaders, and its uniforms by name.

use foldhash::HashMap;
use maquette_model::glam::{DAffine2, DMat4, Vec4};
use three_d::context::{self as glow, HasContext};

use super::{Gl, Texture, driver};
use crate::RenderError;

/// Its setters apply to the program in use, and skip a uniform that this variant of the shader does without.
pub struct Program {
    gl: Gl,
    name: glow::Program,
    uniforms: HashMap<String, glow::UniformLocation>,
}

impl Program {
    /// Compiles `source` twice, with `VERTEX` and then `FRAGMENT` defined.
    pub fn new(gl: &Gl, source: &str) -> Result<Self, RenderError> {
        let context = &gl.context;
        // SAFETY: see the parent module. A shader that is deleted while attached lives as long as its program.
        unsafe {
            let name = context.create_program().map_err(driver)?;
            let mut program = Self { gl: gl.clone(), name, uniforms: HashMap::default() };
            for (kind, stage, passed) in
                [(glow::VERTEX_SHADER, "VERTEX", "out"), (glow::FRAGMENT_SHADER, "FRAGMENT", "in")]
            {
                let shader = context.create_shader(kind).map_err(driver)?;
                let header = format!("#version 330 core\n#define {stage}\n#define PASSED {passed}\n");
                context.shader_source(shader, &(header + source));
                context.compile_shader(shader);
                context.attach_shader(name, shader);
                let failure = (!context.get_shader_compile_status(shader)).then(|| context.get_shader_info_log(shader));
                context.delete_shader(shader);
                if let Some(log) = failure {
                    return Err(driver(format!("a shader does not compile: {log}")));
                }
            }
            context.link_program(name);
            if !context.get_program_link_status(name) {
                return Err(driver(format!("a shader does not link: {}", context.get_program_info_log(name))));
            }
            for uniform in (0..context.get_active_uniforms(name)).filter_map(|i| context.get_active_uniform(name, i)) {
                if let Some(location) = context.get_uniform_location(name, &uniform.name) {
                    program.uniforms.insert(uniform.name.trim_end_matches("[0]").to_owned(), location);
                }
            }
            Ok(program)
        }
    }

    /// Makes it the program in use.
    pub fn bind(&self) -> &Self {
        // SAFETY: see the parent module.
        unsafe { self.gl.context.use_program(Some(self.name)) };
        self
    }

    pub fn vector(&self, name: &str, value: impl Into<Vec4>) {
        self.vectors(name, &[value.into().to_array()]);
    }

    pub fn vectors(&self, name: &str, values: &[[f32; 4]]) {
        if let Some(location) = self.uniforms.get(name) {
            // SAFETY: see the parent module. GL ignores values past the end of the uniform.
            unsafe { self.gl.context.uniform_4_f32_slice(Some(location), values.as_flattened()) }
        }
    }

    /// Sets two vectors to its rows.
    pub fn mapping(&self, name: &str, value: DAffine2) {
        let columns = value.to_cols_array_2d();
        let rows = [0, 1].map(|row| [columns[0][row], columns[1][row], columns[2][row], 0.0].map(|value| value as f32));
        self.vectors(name, &rows);
    }

    pub fn matrix(&self, name: &str, value: &DMat4) {
        if let Some(location) = self.uniforms.get(name) {
            // SAFETY: see the parent module.
            unsafe { self.gl.context.uniform_matrix_4_f32_slice(Some(location), false, value.as_mat4().as_ref()) }
        }
    }

    pub fn texture(&self, name: &str, unit: u32, texture: &Texture) {
        if let Some(location) = self.uniforms.get(name) {
            texture.bind(unit);
            // SAFETY: see the parent module.
            unsafe { self.gl.context.uniform_1_i32(Some(location), unit as i32) }
        }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // SAFETY: see the parent module.
        unsafe { self.gl.context.delete_program(self.name) }
    }
}
