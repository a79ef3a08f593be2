//! Declaring a model loader.

use std::ffi::c_void;
use std::path::Path;

use maquette_abi::*;
use maquette_marshal::{Arena, Lend, slice, text};
use maquette_model::Text;
use maquette_model::geometry::Model;

use crate::Result;
use crate::call::{Context, answer, keep, kept, lend, tables};

type Load = Box<dyn Fn(ModelFile<'_>) -> Result<Model> + Send + Sync>;

/// A model loader being declared. It runs on any thread, and cannot reach the open scene.
pub struct Loader {
    id: Text,
    endings: Vec<Text>,
    builtins: Vec<Text>,
    asset_kind: Text,
    load: Load,
}

impl Loader {
    pub(crate) fn new(id: &str, load: Load) -> Self {
        Self { id: id.into(), endings: Vec::new(), builtins: Vec::new(), asset_kind: Text::default(), load }
    }

    /// How the names of its files end, in lower case, such as `.glb`.
    pub fn endings(&mut self, endings: &[&str]) -> &mut Self {
        self.endings.extend(endings.iter().map(Text::new));
        self
    }

    /// Assets that it makes with no file, such as `builtin:cube`.
    pub fn builtins(&mut self, builtins: &[&str]) -> &mut Self {
        self.builtins.extend(builtins.iter().map(Text::new));
        self
    }

    /// Says that it reads materials: the first one of each model that it returns, whose meshes are only a preview.
    pub fn reads_materials(&mut self) -> &mut Self {
        self.asset_kind = maquette_model::asset::MATERIAL.into();
        self
    }

    /// Says that it reads images: `file` is the first image of the model that it returns, and `file#image/N` the one
    /// at index N.
    pub fn reads_images(&mut self) -> &mut Self {
        self.asset_kind = maquette_model::asset::IMAGE.into();
        self
    }

    pub(crate) fn submit(self, ctx: Context<'_>) -> Result {
        let arena = &mut Arena::default();
        let abi = MqLoader {
            size: size_of::<MqLoader>() as u32,
            id: lend(&self.id),
            endings: self.endings.lend(arena),
            builtins: self.builtins.lend(arena),
            user: keep(self.load),
            load: Some(load),
            asset_kind: lend(&self.asset_kind),
        };
        // SAFETY: the context is valid, and all that `abi` borrows outlasts the call.
        ctx.done(unsafe { (tables().registry.add_loader)(ctx.raw, &abi) })
    }
}

/// The file that a loader is asked for.
#[derive(Clone, Copy)]
pub struct ModelFile<'a> {
    ctx: Context<'a>,
    name: &'a str,
    bytes: &'a [u8],
}

impl<'a> ModelFile<'a> {
    /// Its absolute path.
    pub fn path(self) -> &'a Path {
        Path::new(self.name)
    }

    /// The same as text, or the name of one of the loader's built-in assets.
    pub fn name(self) -> &'a str {
        self.name
    }

    /// Its contents, which are empty for a built-in asset.
    pub fn bytes(self) -> &'a [u8] {
        self.bytes
    }

    /// Tells the designer of something in the file that was left out or guessed at.
    pub fn warn(self, message: impl std::fmt::Display) {
        self.ctx.log(MQ_LEVEL_WARNING, &message.to_string());
    }
}

fn hand_over(ctx: Context<'_>, model: &Model) -> Result {
    let (table, arena) = (tables().loader, &mut Arena::default());
    // SAFETY: the context is valid, and the model and arena outlast each call.
    unsafe {
        for image in &model.images {
            ctx.done((table.add_image)(ctx.raw, &image.lend(arena)))?;
        }
        for material in &model.materials {
            ctx.done((table.add_material)(ctx.raw, &material.lend(arena)))?;
        }
        for mesh in &model.meshes {
            ctx.done((table.add_mesh)(ctx.raw, &mesh.lend(arena)?))?;
        }
        for fragment in &model.fragments {
            let placements: Vec<MqPlacement> = fragment.placements.iter().map(|one| one.lend(arena)).collect();
            ctx.done((table.add_fragment)(ctx.raw, lend(&fragment.name), placements.as_ptr(), placements.len()))?;
        }
        for (fragment, label) in &model.pieces {
            ctx.done((table.add_piece)(ctx.raw, lend(fragment), lend(label)))?;
        }
        for file in &model.files {
            ctx.done((table.add_file)(ctx.raw, lend(&file.to_string_lossy())))?;
        }
        for bone in &model.rig.bones {
            ctx.done((table.add_bone)(ctx.raw, &bone.lend(arena)))?;
        }
        for skin in &model.rig.skins {
            let joints: Vec<MqJoint> = skin.iter().map(|joint| joint.lend(arena)).collect();
            ctx.done((table.add_skin)(ctx.raw, joints.as_ptr(), joints.len()))?;
        }
        for clip in &model.rig.clips {
            let tracks: Vec<MqTrack> = clip.tracks.iter().map(|track| track.lend(arena)).collect::<Result<_, _>>()?;
            ctx.done((table.add_clip)(ctx.raw, lend(&clip.name), clip.seconds, tracks.as_ptr(), tracks.len()))?;
        }
        for binding in &model.rig.bindings {
            let follows: Vec<MqFollows> = binding.follows.iter().map(|one| one.lend(arena)).collect();
            let matrix = binding.fragment_from_rig.to_cols_array();
            ctx.done((table.bind)(ctx.raw, lend(&binding.fragment), matrix.as_ptr(), follows.as_ptr(), follows.len()))?;
        }
    }
    Ok(())
}

unsafe extern "C" fn load(user: *mut c_void, ctx: *mut MqContext, path: MqText, bytes: MqBytes) -> MqStatus {
    // SAFETY: `user` is from `submit`, and the editor promises the rest.
    unsafe {
        answer(ctx, |ctx| {
            let file = ModelFile { ctx, name: text(path)?, bytes: slice(bytes.ptr, bytes.len)? };
            hand_over(ctx, &kept::<Load>(user)(file)?).map(|()| true)
        })
    }
}
