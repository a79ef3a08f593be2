//! What objects have to say of themselves in `maquette info`. See [`names::SUMMARY`].

use std::collections::BTreeMap;

use maquette_host::plain_json::to_json;
use maquette_host::{Host, Level};
use maquette_model::{Id, Space, Text, Value, names};
use serde_json::{Map, Value as Json};

/// Each list by its name, with its entries in tree order. Warnings go to the console, unless the reader has
/// `said` them.
pub fn lists(host: &Host, said: &[String]) -> BTreeMap<Text, Vec<Map<String, Json>>> {
    let ids: Vec<Id> = host.document().world().descendants(None).map(|record| record.id).collect();
    let mut lists = BTreeMap::<Text, Vec<_>>::new();
    for id in ids {
        let Some(Some(Value::Map(summary))) = host.console().report(host.get(id, names::SUMMARY, Space::Local)) else {
            continue;
        };
        let Some(record) = host.document().world().record(id).cloned() else { continue };
        for (list, entry) in summary.iter() {
            match (list.as_str(), to_json(entry)) {
                ("warnings", Json::Array(warnings)) => {
                    let is_news = |warning: &&str| !said.iter().any(|one| one.ends_with(warning));
                    for warning in warnings.iter().filter_map(Json::as_str).filter(is_news) {
                        host.console().write(Level::Warning, format!("{}: {warning}", record.describe()));
                    }
                }
                (_, Json::Object(mut facts)) => {
                    facts.insert(names::NAME.into(), record.name().into());
                    lists.entry(list.clone()).or_default().push(facts);
                }
                _ => {}
            }
        }
    }
    lists
}

/// One entry as a line of text.
pub fn line(facts: &Map<String, Json>) -> String {
    let others = facts.iter().filter(|(name, _)| *name != names::NAME).map(|(name, value)| format!("{value} {name}"));
    let name = facts.get(names::NAME).and_then(Json::as_str).unwrap_or_default();
    format!("  {name}: {}", others.collect::<Vec<_>>().join(", "))
}
