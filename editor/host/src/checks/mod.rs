//! Looking for what is wrong with a scene.

mod fixes;

use std::cell::{LazyCell, RefCell};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use foldhash::HashMap;
use maquette_model::{Fact, Id, Key, Record, Text, Value, World, asset, names, prefab};

use crate::call::Call;
use crate::objects::adopt::misfit;
use crate::{Host, Level, PropState, paths};

/// Something wrong with the scene.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Problem {
    /// How serious it is.
    pub level: Level,
    /// The object that it is about, if any.
    pub object: Option<Id>,
    /// The id of the check that found it.
    pub check: Text,
    /// What is wrong.
    pub message: String,
    /// What would mend it.
    pub fixes: Vec<Fix>,
}

/// A command that mends a problem.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Fix {
    /// What it does, for a button.
    pub label: Text,
    /// The command's id.
    pub command: Text,
    /// A map.
    pub arguments: Value,
}

impl Problem {
    pub(crate) fn new(level: Level, object: Option<Id>, check: &str, message: String) -> Self {
        Self { level, object, check: check.into(), message, fixes: Vec::new() }
    }
}

/// The scope of a plugin's check.
pub(crate) struct Checking {
    pub check: Text,
    pub found: RefCell<Vec<Problem>>,
}

impl Host {
    /// Runs the editor's own checks and then the plugins'.
    #[allow(unsafe_code)]
    pub fn problems(&self) -> Vec<Problem> {
        let repairs = self.files.borrow().repairs.clone();
        let mended = |repair: &maquette_model::Repair| Problem {
            fixes: vec![Fix::new("Save it as mended", "file.save", [])],
            ..Problem::new(Level::Error, Some(repair.object()), "tree", repair.to_string())
        };
        let mut problems: Vec<Problem> = repairs.iter().map(mended).chain(self.project_problems()).collect();
        {
            let document = self.document();
            problems.extend(self.unknown_types(document.world()));
            self.check_values(document.world(), &mut problems);
        }
        problems.extend(self.prefab_problems());
        for (reference, warning) in &self.asset_warnings() {
            if !problems.iter().any(|problem| problem.message.ends_with(warning)) {
                let fixes = self.relinks_inside(reference, warning);
                problems.push(Problem { fixes, ..Problem::new(Level::Warning, None, "model", warning.clone()) });
            }
        }
        let checks = self.registry.borrow().checks.clone();
        for check in checks {
            let scope = Checking { check: check.id.clone(), found: RefCell::default() };
            // SAFETY: the callback is the plugin's, and lasts as long as it runs.
            let ran = unsafe { Call::reading(self, &check.plugin).within(&scope).run(check.abi) };
            problems.extend(scope.found.into_inner());
            problems.extend(
                ran.err()
                    .map(|error| Problem::new(Level::Error, None, &check.id, format!("the check failed: {error}"))),
            );
        }
        problems
    }

    /// One problem for each type or component, and version, that no running plugin understands.
    pub(crate) fn unknown_types(&self, world: &World) -> Vec<Problem> {
        let mut unknown: BTreeMap<(Key, u32), (Id, usize)> = BTreeMap::new();
        let mut known = None;
        for record in world.records() {
            let kind = (record.type_id, record.version);
            if known == Some(kind) || self.type_of(record).is_some() {
                known = Some(kind);
            } else {
                unknown.entry(kind).or_insert((record.id, 0)).1 += 1;
            }
        }
        let problem = |((type_id, version), (first, count)): ((Key, u32), (Id, usize))| {
            let cause = match self.registry.borrow().types.get(&type_id) {
                Some(running) => {
                    format!("{type_id} was saved at version {version}, and its plugin has {}", running.version)
                }
                None => format!("unknown type {type_id}: no loaded plugin has it"),
            };
            let objects = if count == 1 {
                "1 object is a placeholder".into()
            } else {
                format!("{count} objects are placeholders")
            };
            Problem::new(
                Level::Warning,
                Some(first),
                "type",
                format!("{cause}. {objects}, and will be saved unchanged"),
            )
        };
        unknown.into_iter().map(problem).chain(self.unknown_components(world)).collect()
    }

    fn check_values(&self, world: &World, problems: &mut Vec<Problem>) {
        let mut troubles: HashMap<(Text, bool), Option<Trouble>> = HashMap::default();
        let files = LazyCell::new(|| self.assets_of_kind(""));
        for record in world.descendants(None) {
            let owners: Vec<_> = self.owners_of(record).collect();
            for (name, value) in
                record.properties.iter().filter(|(name, _)| name.as_str() != maquette_model::conflict::PROPERTY)
            {
                let mut report = |check: &str, cause: String, fixes| {
                    let problem = Problem::new(Level::Error, Some(record.id), check, format!("{name}: {cause}"));
                    problems.push(Problem { fixes, ..problem });
                };
                if let Some(cause) = wrong_kind(world, record, name, value) {
                    report("kind", cause, vec![Fix::reset(record.id, name)]);
                } else if let Some(cause) = owners.iter().find_map(|owner| misfit(&owner.properties, name, value)) {
                    report("value", cause, vec![Fix::reset(record.id, name)]);
                }
                value.visit_leaves(&mut |leaf| match leaf {
                    Value::Object(Some(path))
                        if !world.contains(path.target()) && !self.is_weak(world, record, name) =>
                    {
                        let cause = format!("dangling reference to {path}, which is not in the scene");
                        report("reference", cause, vec![Fix::clear(record.id, name, leaf)]);
                    }
                    Value::Asset(reference) if !reference.is_empty() => {
                        let mut declared = owners.iter().filter_map(|owner| owner.property(&name));
                        let is_image = declared.any(|property| property.asset_kind == asset::IMAGE);
                        let look = || self.asset_trouble(reference, is_image, &|| (*files).clone());
                        if let Some(trouble) = troubles.entry((reference.clone(), is_image)).or_insert_with(look) {
                            let clear = trouble.is_missing.then(|| Fix::clear(record.id, name, leaf));
                            let fixes = trouble.fixes.iter().cloned().chain(clear).collect();
                            report(trouble.check, trouble.cause.clone(), fixes);
                        }
                    }
                    _ => {}
                });
            }
        }
    }

    /// Whether a property, or the one that it overrides, may refer to an object that is gone.
    fn is_weak(&self, world: &World, record: &Record, name: Key) -> bool {
        let overridden = prefab::overrides(record).find(|one| one.name == name);
        let part = overridden.and_then(|one| Some((world.record(record.id.part(one.part.target()))?, one.property)));
        let (record, name) = part.unwrap_or((record, name.as_str()));
        // Components are not declared in the scene, so only their plugins can say.
        name == names::LAYER
            || world.declaration(record.type_id).is_some_and(|one| one.says(Fact::Weak, name))
            || self.owner_of(record, name).is_some_and(|owner| owner.property(name).is_some_and(|one| one.weak))
    }

    fn asset_trouble(&self, reference: &str, is_image: bool, files: &dyn Fn() -> Rc<[Text]>) -> Option<Trouble> {
        let (file, _) = asset::split_fragment(reference);
        let unreadable = || match self.prop(reference) {
            PropState::Failed(cause) => Some(cause),
            _ => None,
        };
        let trouble = |cause, fixes| Trouble { check: "asset", cause, fixes, is_missing: false };
        let missing = |cause, fixes| Trouble { is_missing: true, ..trouble(cause, fixes) };
        let Some(path) = self.resolve_asset(reference) else {
            return unreadable().map(|cause| missing(format!("missing asset: {cause}"), Vec::new()));
        };
        let cause = self
            .asset_kind(reference)
            .filter(|kind| [asset::MODEL, asset::MATERIAL].contains(kind))
            .and_then(|_| unreadable());
        // A file that a plugin can find pictures in may be named for another reason.
        let is_image = is_image || (self.asset_kind(file) == Some(asset::IMAGE) && self.loader_for(file).is_none());
        let cause = cause.or_else(|| (is_image && path.exists()).then(|| self.image_fault(reference))?);
        match as_on_disk(&path) {
            None => Some(missing(
                format!("missing asset {file:?}: {}", cause.unwrap_or_else(|| path.display().to_string())),
                self.relinks(reference, &path, &files()),
            )),
            Some(real) if real != path => {
                let differs =
                    format!("the letter case of {file:?} works only on Windows: on disk it is {}", real.display());
                let cause = cause.map_or(differs.clone(), |cause| format!("{differs}; {cause}"));
                let fix = Fix::relink("Spell it as on disk", reference, &real);
                Some(Trouble { check: "case", ..trouble(cause, vec![fix]) })
            }
            Some(_) if cause.is_none() && Path::new(file).is_absolute() => {
                let (advice, fixes) = match Path::new(&paths::stored(&self.folder(), file)).is_absolute() {
                    true => ("It is on another drive than the scene, so copy it into the project", Vec::new()),
                    false => {
                        ("Set it again to make it relative", vec![Fix::relink("Make it relative", reference, &path)])
                    }
                };
                Some(trouble(
                    format!("{file:?} is an absolute path, which works only on this machine. {advice}"),
                    fixes,
                ))
            }
            Some(_) => cause.map(|cause| trouble(cause, Vec::new())),
        }
    }
}

/// What is wrong with one asset reference, wherever it is.
struct Trouble {
    check: &'static str,
    cause: String,
    fixes: Vec<Fix>,
    is_missing: bool,
}

fn wrong_kind(world: &World, record: &Record, name: Key, value: &Value) -> Option<String> {
    let declared = world.declaration(record.type_id).filter(|declaration| declaration.version == record.version)?;
    let kind = declared.defaults.get(&name)?.kind();
    (kind != value.kind()).then(|| format!("its value is of the kind {}, where its type declares {kind}", value.kind()))
}

/// The path with each part spelled as its folder lists it, or `None` if there is no such file in any letter case.
fn as_on_disk(path: &Path) -> Option<PathBuf> {
    // Where letter case matters, a path that exists is spelled right.
    if cfg!(target_os = "linux") && path.exists() {
        return Some(path.into());
    }
    let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { return Some(path.into()) };
    let (folder, lower) = (as_on_disk(folder)?, name.to_string_lossy().to_lowercase());
    let names = std::fs::read_dir(&folder).into_iter().flatten().flatten().map(|entry| entry.file_name());
    let listed =
        names.filter(|listed| listed.to_string_lossy().to_lowercase() == lower).max_by_key(|listed| listed == name);
    // A Mac may list an accent in another form, Windows has short names, and not every folder may be listed.
    listed.map(|listed| folder.join(listed)).or_else(|| Some(folder.join(name)).filter(|path| path.exists()))
}
