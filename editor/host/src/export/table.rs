//! Calling an exporter, and `mq.export/1`.

#![allow(unsafe_code)]

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use maquette_abi::*;
use maquette_marshal::{Arena, Lend, Misuse, put_sized, slice, text};
use maquette_model::Snapshot;
use maquette_model::export::Scene;

use super::places;
use crate::call::Call;
use crate::tasks::Progress;
use crate::{Error, Format, Result, table};

const OBJECTS_PER_REPORT: u32 = 1024;

/// What an exporter has made, none of which is on disk yet.
#[derive(Default)]
pub(crate) struct Written {
    pub main: Vec<u8>,
    /// Relative to the main file's folder.
    pub companions: BTreeMap<PathBuf, Vec<u8>>,
}

/// The scope of a format's `export_scene`, or of the `write` that stands in for it.
pub(crate) struct Exporting {
    scene: Scene,
    /// For `write`.
    pub records: Option<Snapshot>,
    pub written: RefCell<Written>,
    name: PathBuf,
    /// What `scene`, `object` and `model` last lent. The other functions lend only from the scene itself.
    arenas: [RefCell<Arena>; 3],
}

impl Exporting {
    fn lend<T: Lend>(&self, function: usize, item: &T) -> T::Abi {
        let arena = &mut *self.arenas[function].borrow_mut();
        *arena = Arena::default();
        item.lend(arena)
    }
}

fn numbered<T>(items: &[T], number: u32) -> Result<&T, Misuse> {
    let item = number.checked_sub(1).and_then(|index| items.get(index as usize));
    item.ok_or(Misuse("an export's lists are numbered from 1 to their counts"))
}

table! {
    pub(crate) static TABLE: MqExportTable {
        fn scene(call, out: *mut MqExportScene) {
            let export = call.scope::<Exporting>()?;
            Ok(put_sized(out, export.lend(0, &export.scene)).map(|()| true)?)
        }
        fn object(call, number: u32, out: *mut MqExportObject) {
            let export = call.scope::<Exporting>()?;
            if let Some(progress) = call.progress.filter(|_| number.is_multiple_of(OBJECTS_PER_REPORT)) {
                progress.report(Some(f64::from(number) / export.scene.objects.len() as f64), "")?;
            }
            Ok(put_sized(out, export.lend(1, numbered(&export.scene.objects, number)?)).map(|()| true)?)
        }
        fn model(call, number: u32, out: *mut MqExportModel) {
            let export = call.scope::<Exporting>()?;
            Ok(put_sized(out, export.lend(2, numbered(&export.scene.models, number)?)).map(|()| true)?)
        }
        fn mesh(call, number: u32, out: *mut MqMesh) {
            let mesh = numbered(&call.scope::<Exporting>()?.scene.meshes, number)?;
            Ok(put_sized(out, mesh.lend(&mut Arena::default())?).map(|()| true)?)
        }
        fn material(call, number: u32, out: *mut MqMaterial) {
            let material = numbered(&call.scope::<Exporting>()?.scene.materials, number)?;
            Ok(put_sized(out, material.lend(&mut Arena::default())).map(|()| true)?)
        }
        fn image(call, number: u32, out: *mut MqExportImage) {
            let image = numbered(&call.scope::<Exporting>()?.scene.images, number)?;
            Ok(put_sized(out, image.lend(&mut Arena::default())).map(|()| true)?)
        }
        fn add_file(call, name: MqText, bytes: MqBytes) {
            let (export, name, bytes) = (call.scope::<Exporting>()?, text(name)?, slice(bytes.ptr, bytes.len)?);
            let (place, companions) = (PathBuf::from(name), &mut export.written.borrow_mut().companions);
            if !places::stays_inside(&place) {
                return Err(Error::refused(format!("the companion file {name:?} is not inside the main file's folder")));
            }
            if place == export.name || companions.get(&place).is_some_and(|earlier| earlier != bytes) {
                return Err(Error::refused(format!("the file {name:?} is written twice")));
            }
            companions.insert(place, bytes.to_vec());
            Ok(true)
        }
    }
}

impl Format {
    /// The error does not name the file.
    pub(super) fn export(
        &self,
        path: &Path,
        scene: Scene,
        records: Option<Snapshot>,
        warnings: &mut Vec<String>,
        progress: Option<&Progress>,
    ) -> Result<Written> {
        let hook = self.hooks.export_scene.or(self.hooks.write);
        let hook = hook.ok_or_else(|| Error::refused("this format cannot be written"))?;
        let name = path.file_name().unwrap_or_default().into();
        let scope = Exporting { scene, records, written: RefCell::default(), name, arenas: Default::default() };
        let (path, its_warnings) = (path.to_string_lossy(), RefCell::default());
        let (path, call) =
            (path.lend(&mut Arena::default()), Call::detached(&self.plugin, &its_warnings).reporting(progress));
        // SAFETY: the function is the plugin's, and the arguments outlast the call.
        let outcome = call.within(&scope).invoke(|ctx| unsafe { hook(self.hooks.user, ctx, path) });
        warnings.extend(its_warnings.take());
        // An exporter may have ignored the news that it was cancelled.
        progress.map_or(Ok(()), |progress| progress.report(Some(1.0), ""))?;
        outcome.map(|_| scope.written.into_inner())
    }
}
