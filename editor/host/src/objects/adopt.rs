//! Bringing a scene as it was saved into line with the running plugins, without changing what any value means.

use std::rc::Rc;

use foldhash::HashMap;
use maquette_document::Document;
use maquette_model::{Declaration, Id, Key, Op, Property, Value, World, component};

use crate::objects::sieve::Sieve;
use crate::plain_json::convert;
use crate::{Host, ObjectType, Result};

/// How the records of one saved type become those of a running one.
struct Plan {
    object_type: Rc<ObjectType>,
    /// The scene's defaults that the running type no longer has. Objects that relied on one get it as their own.
    old_defaults: Vec<(Key, Value)>,
}

impl Host {
    /// Declares the running plugins' types in `world`, and migrates its objects to them. What cannot be migrated is
    /// left as it was saved, with a warning.
    pub(crate) fn adopt(&self, world: World, warnings: &mut Vec<String>) -> World {
        self.adopt_and_tell(world, None, warnings).0
    }

    /// The same, and whether any type or component may still be unknown, which spares a large scene a search.
    pub(crate) fn adopt_and_tell(
        &self,
        mut world: World,
        sieve: Option<Sieve>,
        warnings: &mut Vec<String>,
    ) -> (World, bool) {
        let plans = self.plans(&world);
        for plan in plans.values() {
            world.declare(plan.object_type.declaration(&world));
        }
        let needs_work = |record: &&maquette_model::Record| {
            plans.get(&record.type_id).is_some_and(|Plan { object_type, old_defaults }| {
                let outdated = record.type_id != object_type.id || record.version < object_type.version;
                let loose = || {
                    record.properties.iter().any(|(name, value)| misfit(&object_type.properties, name, value).is_some())
                };
                record.version <= object_type.version && (outdated || !old_defaults.is_empty() || loose())
            })
        };
        let (mut work, mut with_components, mut has_components) = (Vec::new(), Vec::new(), false);
        let is_current = |(id, version): (Key, u32)| {
            plans.get(&id).is_none_or(|Plan { object_type, old_defaults }| {
                id == object_type.id && version >= object_type.version && old_defaults.is_empty()
            })
        };
        let suspects = sieve.and_then(|one| one.caught(self)).filter(|_| world.stored_types().all(is_current));
        let all = suspects.is_none().then(|| world.records()).into_iter().flatten();
        for record in all.chain(suspects.into_iter().flatten().filter_map(|id| world.record(id))) {
            work.extend(needs_work(&record).then_some((record.id, record.type_id)));
            if component::of(record).next().is_some() {
                has_components = true;
                with_components.extend((!self.outdated_components(record).is_empty()).then_some(record.id));
            }
        }
        if work.is_empty() && with_components.is_empty() {
            let has_strangers = world.stored_types().any(|(id, version)| self.running_type(id, version).is_none());
            return (world, has_components || has_strangers);
        }
        (self.visit(world, || self.migrate_all(&work, with_components, &plans, warnings)).1, true)
    }

    fn migrate_all(
        &self,
        work: &[(Id, Key)],
        with_components: Vec<Id>,
        plans: &HashMap<Key, Plan>,
        warnings: &mut Vec<String>,
    ) {
        let mut failures: HashMap<Key, (usize, String)> = HashMap::default();
        for &(id, type_id) in work {
            let plan = &plans[&type_id];
            let migrated =
                self.pin_defaults(id, plan).and_then(|pins| self.transact("Migrate", || self.migrate(id, plan, pins)));
            if let Err(error) = migrated {
                failures.entry(type_id).or_insert_with(|| (0, format!("{id}: {error}"))).0 += 1;
            }
            self.edit(Document::take_committed);
        }
        let failed: Vec<_> =
            with_components.into_iter().filter_map(|id| Some((id, self.migrate_components(id).err()?))).collect();
        warnings.extend(failed.first().map(|(id, error)| {
            format!(
                "a component of {} of the objects could not be migrated, and is kept as it was ({id}: {error})",
                failed.len()
            )
        }));
        warnings.extend(failures.iter().map(|(type_id, (count, first))| {
            format!(
                "{count} of the objects of type {type_id} could not be migrated, and are kept as placeholders ({first})"
            )
        }));
        warnings.extend(self.first_misfit(work.iter().map(|&(id, _)| id)));
    }

    /// One warning for all the values that their types cannot use, which are kept as they are.
    fn first_misfit(&self, ids: impl Iterator<Item = Id>) -> Option<String> {
        let document = self.document();
        let records = ids.filter_map(|id| document.world().record(id));
        let mut misfits =
            records.filter_map(|record| Some((record, self.type_of(record)?))).flat_map(|(record, object_type)| {
                record.properties.iter().filter_map(move |(name, value)| {
                    Some((record, name, misfit(&object_type.properties, name, value)?))
                })
            });
        let (record, name, cause) = misfits.next()?;
        let others = match misfits.count() {
            0 => String::new(),
            count => format!(" (and {count} more, which a check lists)"),
        };
        Some(format!("{}: {name}: {cause}{others}", record.describe()))
    }

    fn plans(&self, world: &World) -> HashMap<Key, Plan> {
        let mut plans = HashMap::default();
        let types = self.types();
        let former = types.iter().flat_map(|one| one.former_ids.iter().map(move |id| (Key::new(id), one)));
        for (saved_id, object_type) in former.chain(types.iter().map(|one| (one.id, one))) {
            let is_newer = |id| world.declaration(id).is_some_and(|saved| saved.version > object_type.version);
            if is_newer(saved_id) || is_newer(object_type.id) {
                continue;
            }
            let Declaration { defaults, .. } = object_type.declaration(world);
            let saved = world.declaration(saved_id).into_iter().flat_map(|saved| saved.defaults.iter());
            let saved =
                saved.map(|(name, value)| (name, tightened(object_type, name, value).unwrap_or_else(|| value.clone())));
            let old_defaults = saved.filter(|(name, value)| defaults.get(name) != Some(value)).collect();
            plans.insert(saved_id, Plan { object_type: object_type.clone(), old_defaults });
        }
        plans
    }

    /// Stores the old defaults that an object relied on, and gives them. They stay even if its migration fails.
    fn pin_defaults<'a>(&self, id: Id, plan: &'a Plan) -> Result<Vec<&'a (Key, Value)>> {
        self.edit(|document| {
            let record = document.world().require(id)?;
            let pins: Vec<_> =
                plan.old_defaults.iter().filter(|(name, _)| record.properties.get(name).is_none()).collect();
            document.apply(
                "Migrate",
                pins.iter().map(|(name, value)| Op::Set { id, name: *name, value: Some(value.clone()) }),
            )?;
            Ok(pins)
        })
    }

    fn migrate(&self, id: Id, Plan { object_type, .. }: &Plan, pins: Vec<&(Key, Value)>) -> Result {
        let from_version = self.document().world().require(id)?.version;
        let retype = Op::Retype { id, type_id: object_type.id, version: object_type.version };
        self.edit(|document| document.apply("Migrate", [retype]))?;
        if from_version < object_type.version {
            object_type.migrate(self, id, from_version)?;
        }
        self.edit(|document| {
            let Some(record) = document.world().record(id).cloned() else { return Ok(()) };
            for (name, value) in record.properties.iter() {
                // The default of a property that is gone was never the designer's, so it does not linger as custom.
                if object_type.property(&name).is_none() && pins.iter().any(|pin| pin.0 == name && pin.1 == *value) {
                    document.store(id, name, None)?;
                } else if let Some(tight) = tightened(object_type, name, value) {
                    document.store(id, name, Some(tight))?;
                }
            }
            Ok(())
        })
    }
}

/// Why a stored value is not one that its property declares, if it is not.
pub(crate) fn misfit(declared: &[Property], name: Key, value: &Value) -> Option<String> {
    let property = declared.iter().find(|property| property.name == name)?;
    let (found, declared) = (value.kind(), property.default.kind());
    if found != declared {
        return Some(format!("its value is of the kind {found}, where its type declares {declared}"));
    }
    crate::objects::allowed(Some(property), value).err()
}

/// A value as its property declares it, if it was written loosely: `2` for `2.0`, text for an asset, or a choice in
/// another letter case.
fn tightened(object_type: &ObjectType, name: Key, value: &Value) -> Option<Value> {
    let Property { default, choices, .. } = object_type.properties.iter().find(|property| property.name == name)?;
    match value {
        _ if value.kind() != default.kind() => convert(value, default.kind()),
        Value::Text(text) if !choices.contains(text) => {
            choices.iter().find(|choice| choice.eq_ignore_ascii_case(text.trim())).cloned().map(Value::Text)
        }
        _ => None,
    }
}
