//! What each call does.

use std::collections::BTreeSet;

use maquette_document::Document;
use maquette_host::plain_json::to_json;
use maquette_host::{Command, Error, Host, Level, ObjectType, Orphan, Overwrite};
use maquette_model::{Id, Property, Record, Value, names};
use serde_json::{Value as Json, json};

use super::parameters::Parameters;
use super::{Failure, NO_SUCH_METHOD};

type Method = fn(&Host, &Parameters<'_>) -> Result<Json, Failure>;

/// Each with the names of its parameters.
const METHODS: &[(&str, &[&str], Method)] = &[
    ("open", &["path", "recover"], |host, given| Ok(open(host, given)?.into())),
    ("save", &["path", "overwrite"], |host, given| {
        let overwrite = if given.flag("overwrite")? { Overwrite::Always } else { Overwrite::Never };
        Ok(host.save(given.optional_path()?, overwrite)?.into())
    }),
    ("recoverable", &[], |host, _| Ok(host.recoverable()?.iter().map(describe_orphan).collect())),
    ("types", &[], |host, _| Ok(host.types().iter().map(|one| describe_type(one)).collect())),
    ("components", &[], |host, _| Ok(host.components().iter().map(|one| describe_type(one)).collect())),
    ("plugins", &[], |host, _| Ok(crate::plugins::to_json(host))),
    ("objects", &[], |host, _| Ok(host.document().world().descendants(None).map(describe_object).collect())),
    ("create", &["type", "name", "parent", "properties"], |host, given| {
        let mut properties = given.named_values("properties")?;
        properties.extend(given.optional_text("name")?.map(|name| (names::NAME, name.into())));
        Ok(host.create(given.text("type")?, given.optional_id("parent")?, &properties)?.to_string().into())
    }),
    ("delete", &["ids"], |host, given| Ok(host.delete(&given.ids()?)?.into())),
    ("duplicate", &["ids"], |host, given| {
        let ids = given.ids()?;
        Ok(id_list(&host.edit(|document| document.duplicate(&ids)).map_err(Error::from)?))
    }),
    ("reparent", &["ids", "parent", "before"], |host, given| {
        Ok(host.reparent(&given.ids()?, given.optional_id("parent")?, given.optional_id("before")?)?.into())
    }),
    ("get", &["id", "property", "space"], |host, given| {
        Ok(host.get(given.id()?, given.text("property")?, given.space()?)?.as_ref().map(to_json).into())
    }),
    ("set", &["ids", "property", "value", "space"], |host, given| {
        Ok(host.set(&given.ids()?, given.text("property")?, given.value()?, given.space()?)?.into())
    }),
    ("select", &["ids"], |host, given| {
        let ids = given.ids()?;
        ids.iter().try_for_each(|&id| host.document().world().require(id).map(drop)).map_err(Error::from)?;
        host.select(&ids);
        Ok(id_list(&host.selection()))
    }),
    ("selection", &[], |host, _| Ok(id_list(&host.selection()))),
    ("undo", &[], |host, _| Ok(host.edit(Document::undo).into())),
    ("redo", &[], |host, _| Ok(host.edit(Document::redo).into())),
    ("commands", &[], |host, _| Ok(host.commands().iter().map(|one| describe_command(host, one)).collect())),
    ("command", &["id", "arguments"], command),
];

pub(super) fn call(host: &Host, method: &str, given: &Json) -> Result<Json, Failure> {
    let found = METHODS.iter().find(|(name, ..)| *name == method);
    let (_, known, run) =
        found.ok_or_else(|| Failure::new(NO_SUCH_METHOD, format!("there is no method {method:?}")))?;
    run(host, &Parameters::only(given, known)?)
}

fn open(host: &Host, given: &Parameters<'_>) -> Result<(), Failure> {
    let (path, recover) = (given.optional_path()?, given.flag("recover")?);
    if !recover {
        let path = given.text("path")?.as_ref();
        let left_behind = host.console().report(host.recoverable_for(Some(path))).flatten();
        host.open(path)?;
        if let Some(orphan) = left_behind {
            let title = orphan.origin.title;
            host.console()
                .write(Level::Warning, format!("{title} has unsaved edits in a journal: open it with `recover`"));
        }
        return Ok(());
    }
    Ok(match (host.recoverable_for(path)?, path) {
        (Some(orphan), _) => host.recover(&orphan),
        (None, Some(path)) => host.open(path),
        (None, None) => Err(Error::refused("there is no untitled scene to recover")),
    }?)
}

/// Runs a command, and says what it did to the scene.
fn command(host: &Host, given: &Parameters<'_>) -> Result<Json, Failure> {
    let (id, arguments) = (given.text("id")?, Value::map(given.named_values("arguments")?));
    // What came before is not the command's doing.
    host.console().report(host.tick());
    host.run_command(id, Some(arguments))?;
    let changes = host.changes_since_tick();
    let changed: BTreeSet<Id> = changes.changed().map(|(id, _)| id).chain(changes.moved()).collect();
    Ok(json!({
        "created": id_list(changes.created.iter()),
        "deleted": id_list(changes.deleted.iter()),
        "changed": id_list(&changed),
        "selection": id_list(&host.selection()),
        "replaced": changes.reset,
    }))
}

fn id_list<'a>(ids: impl IntoIterator<Item = &'a Id>) -> Json {
    ids.into_iter().map(Id::to_string).collect()
}

fn describe_orphan(orphan: &Orphan) -> Json {
    let path = orphan.origin.path.as_ref().map(|path| path.display().to_string());
    json!({ "path": path, "title": orphan.origin.title, "steps": orphan.steps })
}

fn describe_object(record: &Record) -> Json {
    let (id, parent) = (record.id.to_string(), record.parent.map(|id| id.to_string()));
    json!({ "id": id, "type": record.type_id.as_str(), "name": record.name(), "parent": parent })
}

fn describe_type(one: &ObjectType) -> Json {
    let properties: Json = one.properties.iter().map(describe_property).collect();
    json!({ "id": one.id.as_str(), "label": one.label.as_str(), "help": one.help.as_str(), "properties": properties })
}

fn describe_command(host: &Host, one: &Command) -> Json {
    let (id, label, help) = (one.id.as_str(), one.label.as_str(), one.help.as_str());
    json!({ "id": id, "label": label, "help": help, "enabled": !one.state(host).disabled })
}

fn describe_property(property: &Property) -> Json {
    let (name, kind) = (property.name.as_str(), property.default.kind().name());
    let mut json = json!({ "name": name, "kind": kind, "default": to_json(&property.default) });
    for (key, bound) in [("min", property.range.0), ("max", property.range.1)] {
        if bound.is_finite() {
            json[key] = bound.into();
        }
    }
    if !property.choices.is_empty() {
        json["choices"] = property.choices.iter().map(|choice| choice.as_str()).collect();
    }
    json
}
