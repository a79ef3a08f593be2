//! A plugin that changes a few chunks of a blob.

use maquette_document::Document;
use maquette_host::{Host, Options, Result};
use maquette_model::Value;
use maquette_tests::{Sandbox, library};

fn mosaic(sandbox: &Sandbox) -> Host {
    let host = Host::new(&Options { libraries: vec![library("maquette-test-plugin")], ..sandbox.options() }).unwrap();
    host.select(&[host.create("test.mosaic", None, &[]).unwrap()]);
    host
}

fn lay(host: &Host, from: i64, count: i64, bytes: &str) -> Result {
    host.run_command(
        "test.lay",
        Some(Value::map([("from", from.into()), ("count", count.into()), ("bytes", bytes.into())])),
    )
}

fn survey(host: &Host) -> Vec<String> {
    host.console().take();
    host.run_command("test.survey", None).unwrap();
    host.console().take().into_iter().map(|message| message.text).collect()
}

#[test]
fn only_the_chunks_that_changed_get_new_stamps_and_undo_restores_them() {
    let sandbox = Sandbox::default();
    let host = mosaic(&sandbox);
    lay(&host, 0, 3, "aa").unwrap();
    let before = survey(&host);
    lay(&host, 0, 1, "aa").unwrap();
    assert_eq!(survey(&host), before);
    lay(&host, 1, 1, "bb").unwrap();
    let after = survey(&host);
    assert_eq!(before.iter().zip(&after).map(|(a, b)| a == b).collect::<Vec<_>>(), [false, true, false, true]);
    assert!(after[2].contains("1 bb "), "{after:?}");
    assert!(host.edit(Document::undo));
    assert_eq!(survey(&host), before);
    lay(&host, 1, 2, "").unwrap();
    assert_eq!(survey(&host)[1..], before[1..2]);
}

#[test]
fn a_ragged_chunk_or_a_property_that_is_no_blob_is_refused() {
    let sandbox = Sandbox::default();
    let host = mosaic(&sandbox);
    assert!(lay(&host, 0, 1, "odd").unwrap_err().to_string().contains("whole number of elements"));
    let refusal = host.run_command("test.lay", Some(Value::map([("name", "name".into())]))).unwrap_err();
    assert!(refusal.to_string().contains("has no blob called \"name\""), "{refusal}");
    assert_eq!(survey(&host).len(), 1);
}

#[test]
fn history_counts_a_stroke_by_its_chunks_and_not_by_the_whole_blob() {
    let sandbox = Sandbox::default();
    let host = mosaic(&sandbox);
    // A hundred whole copies would be more than the history keeps.
    lay(&host, 0, 1000, &"a".repeat(4096)).unwrap();
    (0..100).for_each(|at| lay(&host, at, 1, "bb").unwrap());
    assert_eq!(host.document().step_counts(), (102, 0));
}
