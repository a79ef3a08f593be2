//! Lending a scene's records to a format, a few at a time.

use maquette_abi::MqRecord;
use maquette_marshal::Arena;
use maquette_model::Record;

use crate::Result;

/// Few enough records to stay in the cache between being lent and being written.
const BATCH: usize = 128;
/// With more records than this, the next batches are made ready on another thread.
const MANY: usize = 4096;
/// How many batches that thread hands over at a time, since waking it costs as much as lending one.
const BUNDLE: usize = 16;

pub(crate) struct Batch {
    pub records: *const MqRecord,
    pub count: usize,
    _arena: Arena,
}

#[allow(unsafe_code)]
// SAFETY: it holds only plain arrays of the ABI's structs, which point into each other and into shared records.
unsafe impl Send for Batch {}

impl Batch {
    fn of(records: &[&Record]) -> Self {
        let mut arena = Arena::default();
        let (records, count) = arena.records(records.iter().copied());
        Self { records, count, _arena: arena }
    }
}

pub(crate) fn lend_in_batches(all: &[&Record], mut take: impl FnMut(&Batch) -> Result) -> Result {
    if all.len() <= MANY {
        return all.chunks(BATCH).try_for_each(|records| take(&Batch::of(records)));
    }
    std::thread::scope(|scope| {
        let (sender, ready) = std::sync::mpsc::sync_channel(2);
        let bundles = all.chunks(BATCH * BUNDLE).map(|bundle| {
            Vec::from_iter(bundle.chunks(BATCH).map(|records| (Batch::of(records), starts_of_texts(records))))
        });
        scope.spawn(move || { bundles }.try_for_each(|bundle| sender.send(bundle).ok()));
        ready.into_iter().flatten().try_for_each(|(batch, texts)| {
            // Texts are lent where they lie. This core fetches them far sooner together than one by one.
            std::hint::black_box(texts.into_iter().fold(0, |mixed, byte| mixed ^ byte));
            take(&batch)
        })
    })
}

fn starts_of_texts<'a>(records: &[&'a Record]) -> Vec<&'a u8> {
    let texts = records.iter().flat_map(|record| {
        record.properties.iter().filter_map(|(_, value)| value.as_str()).chain([record.order.as_str()])
    });
    texts.filter_map(|text| text.as_bytes().first()).collect()
}
