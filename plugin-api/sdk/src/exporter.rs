//! Writing a scene for a game.

use std::path::Path;

use maquette_abi::*;
use maquette_marshal::{Arena, FromAbi, Lend, Misuse, Names, blank};
use maquette_model::Text;
use maquette_model::export::{Convention, Image, Model, Object, Scene};
use maquette_model::geometry::{Material, Mesh};

use crate::call::{Context, lend};
use crate::{Output, Result};

/// One scene being exported. See [`Format::export`](crate::Format::export).
#[derive(Clone, Copy)]
pub struct Export<'a> {
    pub(crate) ctx: Context<'a>,
    pub(crate) path: &'a Path,
}

impl<'a> Export<'a> {
    /// The absolute path that the main file will have.
    pub fn path(self) -> &'a Path {
        self.path
    }

    /// Where the main file's bytes go. It is buffered.
    pub fn output(self) -> Output<'a> {
        Output(self.ctx)
    }

    /// Writes a companion file. `name` is relative to the main file's folder, with `/` and no `..`.
    pub fn add_file(self, name: &str, bytes: &[u8]) -> Result {
        let (table, bytes) = (self.ctx.table::<MqExportTable>()?, bytes.lend(&mut Arena::default()));
        // SAFETY: the context is valid, and the arguments outlast the call.
        self.ctx.done(unsafe { (table.add_file)(self.ctx.raw, lend(name), bytes) })
    }

    /// Tells the designer of something that the format could not hold.
    pub fn warn(self, message: impl std::fmt::Display) {
        self.ctx.log(MQ_LEVEL_WARNING, &message.to_string());
    }

    /// A copy of the whole scene.
    pub fn scene(self) -> Result<Scene> {
        let (table, mut names) = (self.ctx.table::<MqExportTable>()?, Names::default());
        // SAFETY: the context is valid, and what the editor lends is copied before it is asked again.
        unsafe {
            let all = self.outline()?;
            Ok(Scene {
                objects: self.list(all.object_count, table.object, |abi| names.exported(abi))?,
                models: self.list(all.model_count, table.model, |abi| Model::from_abi(abi))?,
                meshes: self.list(all.mesh_count, table.mesh, |abi| Mesh::from_abi(abi))?,
                materials: self.list(all.material_count, table.material, |abi| Material::from_abi(abi))?,
                images: self.list(all.image_count, table.image, |abi| Image::from_abi(abi))?,
                ..self.settings()?
            })
        }
    }

    /// How many objects the scene has.
    pub fn object_count(self) -> Result<u32> {
        Ok(self.outline()?.object_count)
    }

    /// A copy of one of [`Scene::objects`], for an exporter that would not hold the whole scene at once.
    pub fn object(self, index: u32) -> Result<Object> {
        let table = self.ctx.table::<MqExportTable>()?;
        // SAFETY: the context is valid, and what the editor lends is copied before it is asked again.
        unsafe {
            let mut abi: MqExportObject = blank();
            self.ctx.done((table.object)(self.ctx.raw, index.saturating_add(1), &mut abi))?;
            Ok(Names::default().exported(&abi)?)
        }
    }

    /// The scene's name, convention and options, with its lists left empty.
    pub fn settings(self) -> Result<Scene> {
        let all = self.outline()?;
        // SAFETY: the editor has just lent these, and is not asked again before they are copied.
        unsafe {
            Ok(Scene {
                name: Text::from_abi(&all.name)?,
                convention: Convention { z_up: all.z_up != 0, left_handed: all.left_handed != 0, unit: all.unit },
                options: Names::default().properties(all.options)?,
                ..Scene::default()
            })
        }
    }

    fn outline(self) -> Result<MqExportScene> {
        let table = self.ctx.table::<MqExportTable>()?;
        // SAFETY: the context is valid, and the struct starts with its size.
        unsafe {
            let mut all: MqExportScene = blank();
            self.ctx.done((table.scene)(self.ctx.raw, &mut all)).map(|()| all)
        }
    }

    /// # Safety
    ///
    /// `get` must be a function of the editor's table.
    unsafe fn list<Abi: Copy, T>(
        self,
        count: u32,
        get: unsafe extern "C" fn(*mut MqContext, u32, *mut Abi) -> MqStatus,
        mut copy: impl FnMut(&Abi) -> Result<T, Misuse>,
    ) -> Result<Vec<T>> {
        let fetch = |number| {
            // SAFETY: the context is valid, and each of the table's structs starts with its size.
            unsafe {
                let mut abi = blank();
                self.ctx.done(get(self.ctx.raw, number, &mut abi))?;
                Ok(copy(&abi)?)
            }
        };
        (1..=count).map(fetch).collect()
    }
}
