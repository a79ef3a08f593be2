//! `mq.format/1`.

use std::cell::RefCell;
use std::io::{self, Write};

use maquette_abi::*;
use maquette_marshal::{Arena, FromAbi, Lend, Names, sized, sized_array, slice};
use maquette_model::{Declaration, Snapshot, Value, WorldBuilder};
use maquette_storage::Replacement;

use crate::export::Exporting;
use crate::files::batches::{Batch, lend_in_batches};
use crate::objects::sieve::Sieve;
use crate::{Error, table};

/// In a `RefCell`, the scope of a format's `read`.
pub(crate) struct Reading {
    pub builder: WorldBuilder,
    pub sieve: Option<Sieve>,
}

/// The scope of a format's `write`.
pub(crate) struct Writing {
    pub scene: Snapshot,
    /// The first failure takes the file's place, so that a plugin that ignores one cannot leave a file with a gap.
    pub file: RefCell<io::Result<Replacement>>,
}

table! {
    pub(super) static TABLE: MqFormatTable {
        fn declare(call, declaration: *const MqDeclaration) {
            let declaration = Declaration::from_abi(&sized(declaration)?)?;
            let (type_id, scope) = (declaration.type_id, call.scope::<RefCell<Reading>>()?);
            scope.borrow_mut().builder.declare(declaration).map_err(|error| Error::refused(format!("type {type_id:?}: {error}")))?;
            Ok(true)
        }
        fn add_records(call, records: *const MqRecord, count: usize) {
            let (mut scope, mut names) = (call.scope::<RefCell<Reading>>()?.borrow_mut(), Names::default());
            for abi in sized_array(records, count) {
                let mut record = names.record(&abi?)?;
                record.properties.replace_leaves(&mut |value| match value {
                    Value::Asset(path) if path.contains('\\') => Some(Value::asset(path.replace('\\', "/"))),
                    _ => None,
                });
                let id = record.id;
                if let Some(sieve) = &mut scope.sieve {
                    sieve.sift(&record);
                }
                scope.builder.add(record).map_err(|error| Error::refused(format!("object {id}: {error}")))?;
            }
            call.progress.map_or(Ok(()), |progress| progress.count(count, "objects"))?;
            Ok(true)
        }
        fn scene(call, sink: MqSceneSink) {
            let exported = call.scope::<Exporting>().ok().and_then(|export| export.records.as_ref());
            let scene = exported.map_or_else(|| call.scope().map(|Writing { scene, .. }| scene), Ok)?;
            let passed = |status| if status >= MQ_OK { Ok(()) } else { Err(Error::Refused(call.failure.take())) };
            if let Some(put) = sink.declarations {
                let arena = &mut Arena::default();
                let declarations: Vec<MqDeclaration> = scene.declarations().into_iter().map(|one| one.lend(arena)).collect();
                passed(put(sink.user, declarations.as_ptr(), declarations.len()))?;
            }
            if let Some(put) = sink.records {
                let all = scene.records();
                let mut done = 0;
                lend_in_batches(&all, |Batch { records, count, .. }| {
                    call.progress.map_or(Ok(()), |progress| progress.report(Some(done as f64 / all.len() as f64), ""))?;
                    done += count;
                    passed(put(sink.user, *records, *count))
                })?;
            }
            Ok(true)
        }
        fn output(call, bytes: MqBytes) {
            if let Ok(export) = call.scope::<Exporting>() {
                export.written.borrow_mut().main.extend_from_slice(slice(bytes.ptr, bytes.len)?);
                return Ok(true);
            }
            let (mut file, bytes) = (call.scope::<Writing>()?.file.borrow_mut(), slice(bytes.ptr, bytes.len)?);
            if let Ok(Err(error)) = file.as_mut().map(|file| file.write_all(bytes)) {
                *file = Err(error);
            }
            file.as_ref().map(|_| true).map_err(Error::refused)
        }
    }
}
