//! `mq.loader/1`.

use std::cell::RefCell;

use maquette_abi::*;
use maquette_marshal::{FromAbi, sized, sized_array, slice, text};
use maquette_model::geometry::{Fragment, Model, Placement};
use maquette_model::glam::DAffine3;
use maquette_model::rig::{Binding, Clip, Follows, Joint, Track};

use crate::call::Call;
use crate::{Result, table};

table! {
    pub(super) static TABLE: MqLoaderTable {
        fn add_image(call, image: *const MqImage) {
            add(call, |model| &mut model.images, FromAbi::from_abi(&sized(image)?)?)
        }
        fn add_material(call, material: *const MqMaterial) {
            add(call, |model| &mut model.materials, FromAbi::from_abi(&sized(material)?)?)
        }
        fn add_mesh(call, mesh: *const MqMesh) {
            add(call, |model| &mut model.meshes, FromAbi::from_abi(&sized(mesh)?)?)
        }
        fn add_fragment(call, name: MqText, placements: *const MqPlacement, count: usize) {
            let placements = sized_array(placements, count).map(|one| Placement::from_abi(&one?)).collect::<Result<_, _>>()?;
            add(call, |model| &mut model.fragments, Fragment { name: FromAbi::from_abi(&name)?, placements })
        }
        fn add_piece(call, fragment: MqText, label: MqText) {
            add(call, |model| &mut model.pieces, (text(fragment)?.into(), text(label)?.into()))
        }
        fn add_file(call, path: MqText) {
            add(call, |model| &mut model.files, text(path)?.into())
        }
        fn add_bone(call, bone: *const MqBone) {
            add(call, |model| &mut model.rig.bones, FromAbi::from_abi(&sized(bone)?)?)
        }
        fn add_skin(call, joints: *const MqJoint, count: usize) {
            let joints = slice(joints, count)?.iter().map(|one| Joint::from_abi(one)).collect::<Result<_, _>>()?;
            add(call, |model| &mut model.rig.skins, joints)
        }
        fn add_clip(call, name: MqText, seconds: f32, tracks: *const MqTrack, count: usize) {
            let tracks = sized_array(tracks, count).map(|one| Track::from_abi(&one?)).collect::<Result<_, _>>()?;
            add(call, |model| &mut model.rig.clips, Clip { name: text(name)?.into(), seconds, tracks })
        }
        fn bind(call, fragment: MqText, fragment_from_rig: *const f64, follows: *const MqFollows, count: usize) {
            let follows = slice(follows, count)?.iter().map(|one| Follows::from_abi(one)).collect::<Result<_, _>>()?;
            let fragment_from_rig = DAffine3::from_cols_array(&super::array(fragment_from_rig)?);
            add(call, |model| &mut model.rig.bindings, Binding { fragment: text(fragment)?.into(), fragment_from_rig, follows })
        }
    }
}

fn add<T>(call: &Call<'_>, list: fn(&mut Model) -> &mut Vec<T>, item: T) -> Result<bool> {
    list(&mut call.scope::<RefCell<Model>>()?.borrow_mut()).push(item);
    Ok(true)
}
