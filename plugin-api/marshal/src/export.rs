//! A scene being exported. The ABI numbers its lists from 1.

use maquette_abi::*;
use maquette_model::Text;
use maquette_model::export::{Image, Model, Object, Piece, Placement, Scene};
use maquette_model::glam::DAffine3;
use maquette_model::visual::{Camera, Light};

use crate::{Arena, FromAbi, Lend, Misuse, Names, sized, sized_array, slice};

fn index(number: u32) -> Result<u32, Misuse> {
    number.checked_sub(1).ok_or(Misuse("an export's lists are numbered from 1"))
}

impl Lend for Scene {
    type Abi = MqExportScene;

    fn lend(&self, arena: &mut Arena) -> MqExportScene {
        MqExportScene {
            size: size_of::<MqExportScene>() as u32,
            z_up: self.convention.z_up.into(),
            left_handed: self.convention.left_handed.into(),
            unit: self.convention.unit,
            name: self.name.lend(arena),
            options: self.options.lend(arena),
            object_count: self.objects.len() as u32,
            model_count: self.models.len() as u32,
            mesh_count: self.meshes.len() as u32,
            material_count: self.materials.len() as u32,
            image_count: self.images.len() as u32,
        }
    }
}

impl Lend for Object {
    type Abi = MqExportObject;

    fn lend(&self, arena: &mut Arena) -> MqExportObject {
        let place = |one: &Placement| MqExportPlacement {
            size: size_of::<MqExportPlacement>() as u32,
            model: one.model + 1,
            object_from_model: one.object_from_model.to_cols_array(),
        };
        let (placements, placement_count) = arena.keep(self.placements.iter().map(place).collect());
        let lights = self.lights.iter().map(|light| light.lend(arena)).collect();
        let cameras = self.cameras.iter().map(|camera| camera.lend(arena)).collect();
        let ((lights, light_count), (cameras, camera_count)) = (arena.keep(lights), arena.keep(cameras));
        MqExportObject {
            size: size_of::<MqExportObject>() as u32,
            parent: self.parent.map_or(0, |parent| parent + 1),
            record: arena.records(std::iter::once(&self.record)).0,
            prefab: self.prefab.lend(arena),
            world_from_object: self.world_from_object.to_cols_array(),
            placements,
            placement_count,
            lights,
            light_count,
            cameras,
            camera_count,
        }
    }
}

impl Names {
    /// Checks and copies an object of an export.
    ///
    /// # Safety
    ///
    /// As for [`FromAbi::from_abi`].
    pub unsafe fn exported(&mut self, abi: &MqExportObject) -> Result<Object, Misuse> {
        let place = |one: Result<MqExportPlacement, Misuse>| {
            let one = one?;
            let object_from_model = DAffine3::from_cols_array(&one.object_from_model);
            Ok(Placement { model: index(one.model)?, object_from_model })
        };
        // SAFETY: promised by the caller.
        unsafe {
            // A newer editor may have kinds of light that this exporter was not written for.
            let is_known = |light: &Result<MqLight, Misuse>| !light.is_ok_and(|light| light.kind > MQ_LIGHT_SKY);
            let lights =
                sized_array(abi.lights, abi.light_count).filter(is_known).map(|light| Light::from_abi(&light?));
            let cameras = sized_array(abi.cameras, abi.camera_count).map(|camera| Camera::from_abi(&camera?));
            Ok(Object {
                record: self.record(&sized(abi.record)?)?,
                parent: abi.parent.checked_sub(1),
                prefab: Text::from_abi(&abi.prefab)?,
                world_from_object: DAffine3::from_cols_array(&abi.world_from_object),
                placements: sized_array(abi.placements, abi.placement_count).map(place).collect::<Result<_, _>>()?,
                lights: lights.collect::<Result<_, _>>()?,
                cameras: cameras.collect::<Result<_, _>>()?,
            })
        }
    }
}

impl Lend for Model {
    type Abi = MqExportModel;

    fn lend(&self, arena: &mut Arena) -> MqExportModel {
        let piece = |one: &Piece| MqExportPiece {
            size: size_of::<MqExportPiece>() as u32,
            mesh: one.mesh + 1,
            material: one.material + 1,
            model_from_mesh: one.model_from_mesh.to_cols_array(),
        };
        let (pieces, piece_count) = arena.keep(self.pieces.iter().map(piece).collect());
        MqExportModel {
            size: size_of::<MqExportModel>() as u32,
            asset: self.asset.lend(arena),
            pieces,
            piece_count,
            source: self.source.lend(arena),
        }
    }
}

impl FromAbi<MqExportModel> for Model {
    unsafe fn from_abi(abi: &MqExportModel) -> Result<Self, Misuse> {
        let piece = |one: Result<MqExportPiece, Misuse>| {
            let one = one?;
            let model_from_mesh = DAffine3::from_cols_array(&one.model_from_mesh);
            Ok(Piece { mesh: index(one.mesh)?, material: index(one.material)?, model_from_mesh })
        };
        // SAFETY: promised by the caller.
        let (asset, pieces) = unsafe { (Text::from_abi(&abi.asset)?, sized_array(abi.pieces, abi.piece_count)) };
        // SAFETY: as above.
        let source = unsafe { Text::from_abi(&abi.source) }?;
        Ok(Self { asset, source, pieces: pieces.map(piece).collect::<Result<_, _>>()? })
    }
}

impl Lend for Image {
    type Abi = MqExportImage;

    fn lend(&self, arena: &mut Arena) -> MqExportImage {
        let (name, bytes) = (self.name.lend(arena), self.bytes.lend(arena));
        MqExportImage { size: size_of::<MqExportImage>() as u32, name, bytes }
    }
}

impl FromAbi<MqExportImage> for Image {
    unsafe fn from_abi(abi: &MqExportImage) -> Result<Self, Misuse> {
        // SAFETY: promised by the caller.
        unsafe { Ok(Self { name: Text::from_abi(&abi.name)?, bytes: slice(abi.bytes.ptr, abi.bytes.len)?.to_vec() }) }
    }
}
