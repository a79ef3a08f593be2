//! The checks that run the plugin in an editor. Each gives a summary of what it tried.

use maquette_document::Document;
use maquette_host::{Error, Result};
use maquette_model::{Kind, Property, Space, Value};

use super::trial::{Look, Subject, Trial};

pub fn starts(trial: &Trial) -> Result<String> {
    let subjects = trial.subjects()?;
    for subject in &subjects {
        trial.during(&format!("reading and drawing a {}", subject.label), || trial.look(subject))?;
    }
    Ok(format!("types and components created and drawn: {}", subjects.len()))
}

pub fn names_are_its_own(trial: &Trial) -> Result<String> {
    match trial.host.naming_faults(&trial.plugin).as_slice() {
        [] => Ok("no command, tool, window or check can meet another plugin's".into()),
        faults => Err(Error::refused(faults.join("; "))),
    }
}

pub fn get_and_set_agree(trial: &Trial) -> Result<String> {
    let (mut set, mut vetoed) = (0, 0);
    for_each_value(trial, |subject, property, value| {
        let get = || {
            let got = trial.host.get(subject.id, &property.name, Space::Local)?;
            match got {
                Some(got) if got.kind() == property.default.kind() => Ok(got),
                Some(got) => Err(Error::refused(format!("get gives {got}, which is no {}", property.default.kind()))),
                None => Err(Error::refused("get gives nothing for this property")),
            }
        };
        let before = get()?;
        let accepted = trial.set(subject, property, value)?;
        *(if accepted { &mut set } else { &mut vetoed }) += 1;
        match get()? {
            after if accepted && !is_close(&after, value) => {
                Err(Error::refused(format!("it was accepted, but get then gives {after}. Store the value or veto it")))
            }
            after if !accepted && after != before => {
                Err(Error::refused(format!("it was vetoed, but get changed from {before} to {after}")))
            }
            _ => Ok(()),
        }
    })?;
    Ok(format!("values set and read back: {set}; vetoed or read-only: {vetoed}"))
}

pub fn recreating_is_unobservable(trial: &Trial) -> Result<String> {
    let states = for_each_value(trial, |subject, property, value| {
        trial.set(subject, property, value)?;
        let before = trial.look(subject)?;
        trial.host.close_caches();
        before.require_same(&trial.look(subject)?, "once its cache is closed and opened again")?;
        trial.host.edit(|document| document.delete(&[subject.id]))?;
        // The stage must see it go, or it would keep the visuals that it has.
        drop(trial.host.stage());
        trial.host.edit(Document::undo);
        before.require_same(&trial.look(subject)?, "once it is deleted and brought back")
    })?;
    Ok(format!("states whose properties, commands and visuals came back the same: {states}"))
}

pub fn undo_restores(trial: &Trial) -> Result<String> {
    let edits = for_each_value(trial, |subject, property, value| {
        trial.host.edit(Document::forget_history);
        let before = trial.look(subject)?;
        trial.set(subject, property, value)?;
        let after = trial.look(subject)?;
        trial.host.edit(Document::undo);
        before.require_same(&trial.look(subject)?, "after undo")?;
        trial.host.edit(Document::redo);
        after.require_same(&trial.look(subject)?, "after redo")
    })?;
    Ok(format!("edits undone and redone: {edits}"))
}

pub fn values_round_trip(trial: &Trial) -> Result<String> {
    let host = &trial.host;
    // A plugin may bring a format and no type, so there is also an object with a value of every kind.
    let every_kind = Kind::ALL.map(|kind| Property::new(&format!("sample_{kind}"), kind.blank()));
    let mut objects: Vec<Subject> = Vec::new();
    for round in 0.. {
        let (mut subjects, mut more) = (trial.subjects()?, false);
        subjects.push(trial.plain_subject(every_kind.to_vec(), objects.last().map(|parent| parent.id))?);
        for subject in &subjects {
            for property in &subject.properties {
                if let Some(value) = trial.values(property).get(round) {
                    more = true;
                    trial.setting(subject, property, value, || trial.set(subject, property, value))?;
                }
            }
        }
        objects.extend(subjects);
        if !more {
            break;
        }
    }
    let looks: Vec<Look> = objects.iter().map(|subject| trial.look(subject)).collect::<Result<_>>()?;
    let world = host.document().world().clone();

    let formats: Vec<_> = host.formats().into_iter().filter(|format| format.is_lossless()).collect();
    if formats.is_empty() {
        return Err(Error::refused("no lossless format is loaded, so nothing can be saved"));
    }
    for format in &formats {
        trial.during(&format!("saving and opening as {}", format.id), || {
            let path = host.folder().join(format!("scene{}", format.endings[0]));
            host.write_world(&world, &path, format.clone())?;
            host.open(&path)?;
            let read = host.document().world().clone();
            for record in world.records() {
                let lost = |what: &str| Err(Error::refused(format!("{} came back {what}", record.describe())));
                let Some(twin) = read.record(record.id) else {
                    return Err(Error::refused(format!("{} did not come back", record.describe())));
                };
                for (name, value) in record.properties.iter() {
                    match twin.properties.get(&name) {
                        Some(twin) if twin == value => {}
                        Some(twin) => return lost(&format!("with {name} as {twin}, not {value}")),
                        None => return lost(&format!("without {name}")),
                    }
                }
                if twin != record {
                    return lost("with another type, version, parent or order, or with more values");
                }
            }
            if read.len() != world.len() {
                return Err(Error::refused(format!("{} objects came back as {}", world.len(), read.len())));
            }
            objects.iter().zip(&looks).try_for_each(|(subject, look)| {
                look.require_same_values(&trial.look(subject)?, &format!("when {} is read back", subject.label))
            })
        })?;
    }
    let ids: Vec<&str> = formats.iter().map(|format| format.id.as_str()).collect();
    Ok(format!("{} objects through {}", world.len(), ids.join(", ")))
}

/// Calls `attempt` with each value of each property of each subject, and says how many there were.
fn for_each_value(trial: &Trial, mut attempt: impl FnMut(&Subject, &Property, &Value) -> Result) -> Result<usize> {
    let mut count = 0;
    for subject in &trial.subjects()? {
        for property in &subject.properties {
            for value in &trial.values(property) {
                trial.setting(subject, property, value, || attempt(subject, property, value))?;
                count += 1;
            }
        }
    }
    Ok(count)
}

/// A computed property may have been through other units, or through single precision.
fn is_close(got: &Value, set: &Value) -> bool {
    let ((a, count), (b, _)) = (got.floats(), set.floats());
    let agree = |sign: f64| (0..count).all(|at| (a[at] * sign - b[at]).abs() <= 1e-6 * b[at].abs().max(1.0));
    got == set || (count > 0 && (agree(1.0) || (got.kind() == Kind::Quat && agree(-1.0))))
}
